//! The debugger's text commands, for both prompts and for an editor's debug console.

use std::path::PathBuf;

use mmbasic_cmm2::video::{Frame, Viewport};
use mmbasic_syntax::ast::{PrintItem, Span, Stmt};
use mmbasic_syntax::{Location, Program, TokenKind};

use super::{
    Breakpoint, Breakpoints, Container, ImageId, Item, Resume, Site, StopReason, Target, Trigger,
    WatchedVariable,
};
use crate::completion::is_in_word;
use crate::text::{bytes_to_printable, to_printable};

pub const COMMAND_HELP: &str = "\
With a breakpoint or a watch set, RUN also starts the debugger.
    DEBUG [\"file\"] [, text]  Start the debugger, stopped at the first statement
    BREAK [\"file\",] line     Stop at a line. BREAK name stops in a routine, and BREAK lists
    WATCH variable           Stop when it changes
      Each can end in IF condition, HITS count and LOG \"text {expression}\"
    UNBREAK [number]         Remove one breakpoint or watch, or all
While the debugger has stopped a program:
    CONTINUE, FRAME          Run on, or to the next frame
    STEP, OVER, OUT          Run one line, into or over calls, or to the caller
    BACK [INTO]              Go back one line, or one statement
    RCONTINUE                Go back to the previous breakpoint or change
    STACK, UP, DOWN          Show the calls, or select one
    LOCALS, GLOBALS          List variables. PRINT shows one, and an assignment sets it
    SPRITES, PAGES           List them
    VIEW [PAGE n|SPRITE n]   Show it, the FRAMEBUFFER or the screen
    RESTART, END             Start again, or leave the debugger
";

pub const COMMAND_NAMES: [&str; 19] = [
    "DEBUG",
    "BREAK",
    "WATCH",
    "UNBREAK",
    "FRAME",
    "STEP",
    "OVER",
    "OUT",
    "BACK",
    "RCONTINUE",
    "STACK",
    "UP",
    "DOWN",
    "LOCALS",
    "GLOBALS",
    "SPRITES",
    "PAGES",
    "VIEW",
    "RESTART",
];

/// The result of a line in the debugger.
pub enum Reply {
    /// Whole lines, or nothing.
    Text(String),
    Value(Item),
    /// The program's state has changed.
    Changed,
    /// A frame with the size of the screen, to show until the user has seen it.
    Image(Frame),
    Resume(Resume),
}

/// Splits `line` into its first word, in upper case, and the rest. Returns `None` if it is an
/// assignment, or a call of one of the routines of `program`.
fn split_command<'a>(program: &Program, line: &'a str) -> Option<(String, &'a str)> {
    let line = line.trim();
    let (word, rest) = line.split_at(line.find(|c| !is_in_word(c)).unwrap_or(line.len()));
    let (word, rest) = (word.to_ascii_uppercase(), rest.trim_start());
    (!rest.starts_with(['=', '(']) && program.find_routine(&word).is_none()).then_some((word, rest))
}

/// Splits the arguments of BREAK or WATCH into the site and the clauses that follow it.
fn parse_trigger(arguments: &str) -> (&str, Trigger) {
    let (mut trigger, mut end) = (Trigger::default(), arguments.len());
    let tokens: Vec<_> = mmbasic_syntax::tokens(arguments.as_bytes()).collect();
    for (index, token) in tokens.iter().enumerate().rev() {
        let is_message = tokens.get(index + 1).is_some_and(|next| next.text.starts_with(b"\""));
        let clause = match token.kind {
            _ if index == 0 => break,
            TokenKind::Word if token.is("IF") => &mut trigger.condition,
            TokenKind::Word if token.is("HITS") => &mut trigger.hit_condition,
            TokenKind::Word if token.is("LOG") && is_message => &mut trigger.log_message,
            _ => continue,
        };
        let text = arguments.get(token.span.end as usize..end).unwrap_or_default().trim();
        *clause = if is_message && token.is("LOG") { text.trim_matches('"') } else { text }.into();
        end = token.span.start as usize;
    }
    (arguments.get(..end).unwrap_or_default().trim(), trigger)
}

/// Parses `line`, `"file", line` or a routine's name. `default_path` is the file for a lone line.
fn parse_site(text: &str, default_path: PathBuf) -> Result<Site, String> {
    let (path, line) = match text.strip_prefix('"').and_then(|text| text.split_once('"')) {
        Some((path, line)) => (path.into(), line.trim_start_matches([',', ' '])),
        None if text.starts_with(char::is_alphabetic) => return Ok(Site::Routine(text.into())),
        None => (default_path, text),
    };
    let line = line.parse().map_err(|_| "expected a line number, \"file\", line or a name")?;
    Ok(Site::Line { path, line })
}

fn format_file_name(path: &std::path::Path) -> String {
    to_printable(&path.file_name().unwrap_or_default().to_string_lossy())
}

fn format_position(location: &Location) -> String {
    format!("{} line {}", format_file_name(&location.path), location.line)
}

fn format_breakpoint(breakpoint: &Breakpoint) -> String {
    let Breakpoint { id, site, trigger, .. } = breakpoint;
    let mut text = match site {
        Site::Line { path, line } if path.as_os_str().is_empty() => {
            format!("Breakpoint {id} at line {line}")
        }
        Site::Line { path, line } => {
            format!("Breakpoint {id} at {} line {line}", format_file_name(path))
        }
        Site::Routine(name) => format!("Breakpoint {id} in {name}"),
        Site::Variable(watched) => format!("Watch {id} on {}", watched.expression),
    };
    let Trigger { condition, hit_condition, log_message } = trigger;
    for (keyword, clause) in [("IF", condition), ("HITS", hit_condition), ("LOG", log_message)] {
        if !clause.is_empty() {
            text += &format!(" {keyword} {clause}");
        }
    }
    to_printable(&text) + "\n"
}

/// Executes `line` if it is BREAK, WATCH or UNBREAK, and returns its output. `program` only
/// supplies the keywords and the names of routines, so the sites are not verified.
pub fn execute_breakpoint_command(
    breakpoints: &mut Breakpoints,
    program: &Program,
    line: &str,
) -> Option<Result<String, String>> {
    let (word, arguments) = split_command(program, line)?;
    let (site_text, trigger) = parse_trigger(arguments);
    let site = match &*word {
        "BREAK" | "WATCH" if arguments.is_empty() => {
            return Some(Ok(breakpoints.entries().iter().map(format_breakpoint).collect()));
        }
        "BREAK" => parse_site(site_text, PathBuf::new()),
        "WATCH" => super::expression::Expression::parse_read_only(program, site_text)
            .map(|parsed| Site::Variable(WatchedVariable { expression: parsed.text, owner: None })),
        "UNBREAK" => {
            let is_selected =
                |entry: &Breakpoint| arguments.is_empty() || arguments.parse() == Ok(entry.id);
            return Some(match breakpoints.remove(is_selected) {
                0 if !arguments.is_empty() => Err(format!("there is no breakpoint {arguments}")),
                _ => Ok(String::new()),
            });
        }
        _ if arguments.is_empty() && COMMAND_NAMES.contains(&&*word) => {
            return Some(Err(format!(
                "{word} needs a program that the debugger has stopped: see HELP DEBUG"
            )));
        }
        _ => return None,
    };
    Some(
        trigger
            .validate(program)
            .and(site)
            .map(|site| format_breakpoint(breakpoints.add(site, trigger))),
    )
}

/// The state of the commands during one stop.
#[derive(Default)]
pub struct Console {
    /// The call in which names are looked up.
    pub frame_index: usize,
}

impl Console {
    /// Returns the lines that announce a stop.
    pub fn describe_stop(&self, target: &mut Target, reason: &StopReason) -> String {
        let heading = match reason {
            StopReason::Step => String::new(),
            StopReason::Error { message, hint: Some(hint) } => format!("{message} ({hint})"),
            _ => reason.describe(),
        };
        let heading = heading.lines().map(|line| to_printable(line) + "\n").collect::<String>();
        heading + &self.describe_position(target)
    }

    fn describe_position(&self, target: &mut Target) -> String {
        let call = target.collect_calls().swap_remove(self.frame_index);
        let Some(location) = call.location else { return "At the end of the program\n".into() };
        let (position, seconds) = (format_position(&location), target.program.now().seconds());
        let source = bytes_to_printable(location.text.trim_ascii());
        format!("{position}, in {}, at {seconds:.3} s\n    {source}\n", call.name)
    }

    /// Executes a command, evaluates an expression, or executes BASIC statements.
    pub fn execute(&mut self, target: &mut Target, line: &str) -> Result<Reply, String> {
        let Some((word, arguments)) = split_command(target.program.program(), line) else {
            return self.execute_basic(target, line);
        };
        let resume = |request| Ok(Reply::Resume(request));
        match (&*word, &*arguments.to_ascii_uppercase()) {
            ("CONTINUE", "") => resume(Resume::Continue),
            ("STEP", "") => resume(Resume::StepIn),
            ("OVER", "") => resume(Resume::StepOver),
            ("OUT", "") => resume(Resume::StepOut),
            ("FRAME", "") => resume(Resume::NextFrame),
            ("BACK", "") => resume(Resume::StepBack),
            ("BACK", "INTO") => resume(Resume::StepBackInto),
            ("RCONTINUE", "") => resume(Resume::ReverseContinue),
            ("RESTART", "") => resume(Resume::Restart),
            ("END", "") => resume(Resume::Quit),
            ("HELP", "") => Ok(Reply::Text(COMMAND_HELP.into())),
            ("STACK", "") => Ok(Reply::Text(self.format_stack(target))),
            ("UP", "") => self.select_frame(target, self.frame_index.checked_add(1)),
            ("DOWN", "") => self.select_frame(target, self.frame_index.checked_sub(1)),
            ("LOCALS", "") => Ok(list_children(target, &Container::Locals(self.frame_index))),
            ("GLOBALS", "") => Ok(list_children(target, &Container::Globals)),
            ("SPRITES", "") => Ok(list_children(target, &Container::Sprites)),
            ("PAGES", "") => Ok(list_children(target, &Container::Pages)),
            ("VIEW", name) => render_view(target, name.parse()?).map(Reply::Image),
            ("BREAK" | "WATCH", text) if !text.is_empty() => {
                self.add_breakpoint(target, word == "WATCH", arguments).map(Reply::Text)
            }
            _ => {
                match execute_breakpoint_command(target.breakpoints, target.program.program(), line)
                {
                    Some(result) => result.map(Reply::Text),
                    None => self.execute_basic(target, line),
                }
            }
        }
    }

    fn format_stack(&self, target: &mut Target) -> String {
        let lines = target.collect_calls().into_iter().enumerate().map(|(index, call)| {
            let marker = if index == self.frame_index { '>' } else { ' ' };
            let position = call.location.as_ref().map(format_position).unwrap_or_default();
            format!("{marker} {}, {position}\n", call.name)
        });
        lines.collect()
    }

    fn select_frame(&mut self, target: &mut Target, index: Option<usize>) -> Result<Reply, String> {
        let index = index.filter(|&index| index < target.collect_calls().len());
        self.frame_index = index.ok_or("there is no further call")?;
        Ok(Reply::Text(self.describe_position(target)))
    }

    fn add_breakpoint(
        &self,
        target: &mut Target,
        is_watch: bool,
        arguments: &str,
    ) -> Result<String, String> {
        let (text, trigger) = parse_trigger(arguments);
        let location = target.collect_calls().swap_remove(self.frame_index).location;
        let program = std::rc::Rc::clone(target.program.shared_program());
        let mut files = program.files().iter();
        let file = files.find(|file| location.as_ref().is_some_and(|at| at.path == file.path));
        let site = match is_watch {
            true => Site::Variable(target.resolve_watch(self.frame_index, text)?),
            false => parse_site(text, file.map(|f| f.canonical_path.clone()).unwrap_or_default())?,
        };
        trigger.validate(&program).and(site.find_statement(&program))?;
        Ok(format_breakpoint(target.breakpoints.add(site, trigger)))
    }

    /// PRINT and a lone expression only evaluate, so they draw nothing and declare nothing.
    fn execute_basic(&self, target: &mut Target, line: &str) -> Result<Reply, String> {
        let frame_index = self.frame_index;
        let fragment = target.program.program().load_fragment(line.as_bytes());
        let fragment = fragment.map_err(|error| error.message)?;
        if fragment.is_empty() {
            return Ok(Reply::Text(String::new()));
        }
        let get_text = |span: Span| String::from_utf8_lossy(span.of(fragment.line_text(0)));
        match fragment.parse_statement(0).as_ref() {
            _ if fragment.len() > 1 => {}
            Ok(Stmt::Print { file: None, items }) => {
                let mut values = Vec::new();
                for item in items {
                    if let PrintItem::Value(expr) = item {
                        values.push(target.evaluate(frame_index, &get_text(expr.span))?);
                    }
                }
                return Ok(match <[Item; 1]>::try_from(values) {
                    Ok([value]) => Reply::Value(value),
                    Err(values) => {
                        let texts: Vec<_> = values.into_iter().map(|item| item.value).collect();
                        Reply::Text(texts.join("  ") + "\n")
                    }
                });
            }
            Ok(Stmt::Assign { target: variable, value }) => {
                // A new variable, or a value with side effects, needs the statement itself.
                match target.assign(frame_index, &get_text(variable.span), &get_text(value.span)) {
                    Err(_) if frame_index == 0 => {}
                    result => return result.map(|_| Reply::Changed),
                }
            }
            Ok(Stmt::CallSub { name, .. }) if is_sub(target, &name.text) => {}
            Ok(Stmt::CallSub { .. }) | Err(_) => {
                return target.evaluate(frame_index, line).map(Reply::Value);
            }
            Ok(
                Stmt::Goto(_) | Stmt::Gosub(_) | Stmt::On { .. } | Stmt::Return | Stmt::EndFunction,
            ) => {
                return Err("the debugger cannot jump to another line".into());
            }
            Ok(_) => {
                // TIMER, RND and others are commands too.
                if let Ok(item) = target.inspect(frame_index, line) {
                    return Ok(Reply::Value(item));
                }
            }
        }
        target.execute(frame_index, line.as_bytes()).map(|()| Reply::Changed)
    }
}

fn is_sub(target: &Target, name: &str) -> bool {
    let program = target.program.program();
    let routine = program.find_routine(name).map(|index| &program.routines()[index]);
    routine.is_some_and(|routine| routine.kind != mmbasic_syntax::RoutineKind::Function)
}

fn list_children(target: &mut Target, container: &Container) -> Reply {
    let items = target.collect_children(container, 0..usize::MAX).into_iter();
    let text: String = items.map(|item| format!("{} = {}\n", item.name, item.value)).collect();
    Reply::Text(if text.is_empty() { "None\n".into() } else { text })
}

/// Returns the image `id`, scaled to the size of the screen so that the window keeps its size.
fn render_view(target: &mut Target, id: ImageId) -> Result<Frame, String> {
    let (screen, image) =
        (target.program.screen(), id.render(&mut target.program.machine_mut().video)?);
    let (size, mut pixels) = ((screen.width, screen.height), Vec::new());
    Viewport::fit(image.width as f32 / image.height as f32, size).draw(&image, &mut pixels);
    Ok(Frame { pixels, ..screen })
}

#[cfg(test)]
mod tests {
    use super::{Trigger, parse_trigger};

    #[test]
    fn clauses_end_at_the_next_keyword_outside_quotes() {
        let text = r#""if.inc", 12 IF LOG(x) > 1 hits >= 3 LOG "if {x} hits""#;
        let [condition, hit_condition, log_message] =
            ["LOG(x) > 1", ">= 3", "if {x} hits"].map(String::from);
        let trigger = Trigger { condition, hit_condition, log_message };
        assert_eq!(parse_trigger(text), (r#""if.inc", 12"#, trigger));
    }
}
