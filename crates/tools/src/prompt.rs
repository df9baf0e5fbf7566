//! The commands that every prompt has, their help, and the loop that executes them.

mod repl;

use mmbasic_syntax::{Kind, Program};
pub use repl::{CommandResult, Frontend, PromptState, Reading, Transition, run_prompt};

use crate::completion::is_in_word;
use crate::{debugger, manual};

const COMMAND_HELP: &str = "\
Type a statement to run it, or one of these:
    RUN [\"file\"] [, text]  Run a file, or the current one as it now is on disk
    LIST [\"file\"]          Show a file, or the current one
    CONTINUE               Resume after an error or Ctrl-C
    NEW                    Forget the program and its variables
    DEBUG [\"file\"]         Run under the debugger, whose commands HELP DEBUG lists
";
const HELP_HELP: &str =
    "    HELP name              Explain a command or function, or list one of these sections:\n";

#[derive(Debug, PartialEq, Eq)]
pub enum Command<'a> {
    Run { file: Option<&'a [u8]>, command_line: &'a [u8] },
    Debug { file: Option<&'a [u8]>, command_line: &'a [u8] },
    List(Option<&'a [u8]>),
    Edit(Option<&'a [u8]>),
    Help(&'a [u8]),
    Continue,
    New,
    Quit,
}

pub(crate) const COMMAND_NAMES: [&str; 11] = [
    "DEBUG", "BREAK", "WATCH", "UNBREAK", "RUN", "LIST", "EDIT", "HELP", "CONTINUE", "NEW", "QUIT",
];

impl<'a> Command<'a> {
    /// Returns `None` if `line` is a BASIC statement, such as `RUN name$` or `new = 1`.
    pub fn parse(line: &'a [u8]) -> Option<Self> {
        let (word, rest) = split_word(line);
        let (file, after_file) = split_quoted(rest);
        Some(match (word.as_slice(), after_file) {
            (b"RUN", []) => Self::Run { file, command_line: b"" },
            (b"RUN", [b',', text @ ..]) => Self::Run { file, command_line: text.trim_ascii() },
            (b"DEBUG", []) => Self::Debug { file, command_line: b"" },
            (b"DEBUG", [b',', text @ ..]) => Self::Debug { file, command_line: text.trim_ascii() },
            (b"LIST", []) => Self::List(file),
            (b"EDIT", []) => Self::Edit(file),
            (b"HELP", _) if !rest.contains(&b'=') => Self::Help(file.unwrap_or(rest)),
            (b"CONTINUE", _) if rest.is_empty() => Self::Continue,
            (b"NEW", _) if rest.is_empty() => Self::New,
            (b"QUIT", _) if rest.is_empty() => Self::Quit,
            _ => return None,
        })
    }
}

/// Returns the text of `HELP topic`, or the overview if `topic` is empty. `own_help` is
/// [`Frontend::COMMAND_HELP`].
fn render_help(topic: &str, own_help: &str) -> Option<String> {
    let overview = [COMMAND_HELP, own_help, HELP_HELP].concat();
    if topic.is_empty() {
        let sections = manual::section_names().into_iter().map(|name| format!("        {name}\n"));
        return Some(overview + &sections.collect::<String>());
    }
    if debugger::COMMAND_NAMES.contains(&&*topic.to_uppercase()) {
        return Some(
            debugger::COMMAND_HELP.to_owned() + &manual::render_help(topic).unwrap_or_default(),
        );
    }
    let entry = manual::render_help(topic);
    let is_topic = |line: &&str| line.split_whitespace().next() == Some(&topic.to_uppercase());
    match overview.lines().find(is_topic) {
        Some(line) => Some(format!("{}\n{}", line.trim(), entry.unwrap_or_default())),
        None => entry,
    }
}

/// Whether `block` has an unclosed FOR, DO, IF or SELECT, and so needs more lines.
fn has_open_block(block: &Program) -> bool {
    (0..block.len()).any(|index| match block.statement(index).kind {
        Kind::For => block.find_matching_next(index).is_none(),
        Kind::Do => block.find_matching_loop(index).is_none(),
        Kind::If => block.find_end_if(index).is_none(),
        Kind::Select => block.find_end_select(index).is_none(),
        _ => false,
    })
}

/// Splits `text` into its first word, in upper case, and the rest without surrounding spaces.
pub(crate) fn split_word(text: &[u8]) -> (Vec<u8>, &[u8]) {
    let text = text.trim_ascii();
    let (word, rest) =
        text.split_at(text.iter().take_while(|&&byte| is_in_word(byte.into())).count());
    (word.to_ascii_uppercase(), rest.trim_ascii_start())
}

/// Splits `text` into a leading string literal, whose closing quote is optional, and the rest.
pub(crate) fn split_quoted(text: &[u8]) -> (Option<&[u8]>, &[u8]) {
    let Some(text) = text.strip_prefix(b"\"") else { return (None, text) };
    let mut parts = text.splitn(2, |&byte| byte == b'"');
    (parts.next(), parts.next().unwrap_or_default().trim_ascii_start())
}

#[cfg(test)]
mod tests {
    use super::Command;

    #[test]
    fn run_takes_a_file_and_a_command_line() {
        let run = Command::Run { file: Some(b"my game"), command_line: b"level 2" };
        assert_eq!(Command::parse(b" run\"my game\" , level 2\r"), Some(run));
    }

    #[test]
    fn basic_that_starts_like_a_command_is_left_to_the_interpreter() {
        for line in
            ["new = 1", "help(2) = 1", "running = 1", "RUN f$", "LIST FILES", "CONTINUE FOR"]
        {
            assert_eq!(Command::parse(line.as_bytes()), None, "{line}");
        }
    }
}
