//! The on-screen computer: the prompt, the editor and the file manager.
//!
//! Everything is drawn on the emulated screen, and every wait is `StoppedProgram::wait_for_key`,
//! so time and sound go on, and a key script can drive it all. Files are reached only through the
//! emulated SD card. The commands that the terminal's prompt has too are in [`crate::prompt`].

mod command_line;
mod commands;
mod console;
mod editor;
mod field;
mod file_manager;
mod frontend;
mod full_screen;
mod input;
mod listing;
mod status_line;
mod styled;
mod suspension;
#[cfg(test)]
mod tests;
mod viewer;

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

use mmbasic_builtins::Preferences;
use mmbasic_interp::{Interpreter, RunOutcome, StoppedProgram};

use crate::prompt::{PromptState, run_prompt};
use frontend::ScreenFrontend;

/// What the computer does when it is switched on. Each leads to the prompt.
pub enum Start {
    /// Runs AUTORUN.BAS, if the card's current directory has one.
    Prompt,
    FileManager,
    /// Runs nothing, and makes the program at this path the one that RUN and EDIT mean.
    Select(PathBuf),
    /// Runs the program `name` on the card in its own directory, with `command_line` as its `MM.CMDLINE$`.
    Program {
        name: Vec<u8>,
        command_line: Vec<u8>,
    },
}

pub struct Shell {
    start: Start,
    exits_on_host_break: bool,
}

impl Shell {
    pub fn new(start: Start) -> Self {
        Self { start, exits_on_host_break: false }
    }

    /// Makes `run` return at a `HostEvent::Break` that comes while no program is running.
    pub fn exit_on_host_break(self) -> Self {
        Self { exits_on_host_break: true, ..self }
    }

    /// Runs until QUIT or the end of all input, which are `Finished`, or until the host or the time
    /// limit stops it. Errors are shown on the screen, so the outcome is never `Failed`.
    ///
    /// This replaces the stop handler of `interpreter`.
    pub fn run(self, interpreter: &mut Interpreter) -> RunOutcome {
        interpreter.stopped().open_window();
        let mut frontend = ScreenFrontend::new(self.exits_on_host_break);
        let mut state = PromptState::default();
        let first_transition =
            frontend.power_on(&mut interpreter.stopped(), &mut state, self.start);
        let frontend = Rc::new(RefCell::new(frontend));
        run_prompt(interpreter, Rc::clone(&frontend), state, first_transition);
        frontend.borrow().outcome()
    }
}

fn get_preferences<'a>(stopped: &'a mut StoppedProgram) -> &'a Preferences {
    stopped.builtin_state_mut().get_or_default()
}

/// Whether the file `name` ends in one of `extensions`, in any letter case.
fn has_extension(name: &[u8], extensions: &[&str]) -> bool {
    let extension = split_extension(name).1;
    extensions.iter().any(|candidate| extension.eq_ignore_ascii_case(candidate.as_bytes()))
}

/// Splits `name` at its last dot, which belongs to neither part.
fn split_extension(name: &[u8]) -> (&[u8], &[u8]) {
    let dot = name.iter().rposition(|&byte| byte == b'.');
    dot.map_or((name, &[]), |dot| (&name[..dot], &name[dot + 1..]))
}

fn is_basic_source(name: &[u8]) -> bool {
    has_extension(name, &["bas", "inc"])
}

/// Returns the offset of each occurrence of `needle` in `text`, in any letter case. An empty
/// `needle` has none.
fn find_text(text: &[u8], needle: &[u8]) -> impl DoubleEndedIterator<Item = usize> {
    let windows = text.windows(needle.len().max(1)).enumerate();
    windows.filter(|(_, window)| window.eq_ignore_ascii_case(needle)).map(|(offset, _)| offset)
}

/// Formats a time in seconds since 1970 as `hh:mm:ss dd-mm-yyyy`.
fn format_timestamp(timestamp: i64) -> String {
    use chrono::{Datelike, Timelike};
    let time = chrono::DateTime::from_timestamp_secs(timestamp).unwrap_or_default();
    let (day, month, year) = (time.day(), time.month(), time.year());
    format!(
        "{:02}:{:02}:{:02} {day:02}-{month:02}-{year}",
        time.hour(),
        time.minute(),
        time.second()
    )
}
