//! The read-eval-print loop of both prompts. A [`Frontend`] supplies the input, output and files.
//!
//! When a program stops at an error or Ctrl-C, the interpreter's stop handler runs a nested loop
//! while the program's calls and locals are live. CONTINUE returns from it into the program. RUN,
//! NEW and QUIT abandon the program, and the outer loop then executes them.

mod debugging;

use std::cell::{Cell, RefCell};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use mmbasic_builtins as builtins;
use mmbasic_interp::{Interpreter, ResumeAction, RunOutcome, StoppedProgram};
use mmbasic_syntax::{Location, Program};

use super::{Command, has_open_block, render_help};
use crate::debugger::{Breakpoints, execute_breakpoint_command};

/// The whole block is parsed again after each line, so its length is bounded.
const MAX_BLOCK_LINES: usize = 1000;

/// A command that leaves the read-eval-print loop.
pub enum Transition {
    /// Runs [`PromptState::current_file`].
    Run {
        command_line: Vec<u8>,
    },
    /// Runs it under the debugger.
    Debug {
        command_line: Vec<u8>,
        stops_on_entry: bool,
    },
    Continue,
    New,
    Quit,
}

/// The transition that a command requests, or its error message.
pub type CommandResult = Result<Option<Transition>, String>;

/// The result of [`Frontend::read_line`].
pub enum Reading {
    Line(Vec<u8>),
    /// Discards the lines of the open block.
    Cancelled,
    /// The input has ended. An open block still runs, so that the interpreter reports it.
    EndOfInput,
    /// Discards the lines of the open block, and runs the current file again.
    Restart {
        command_line: Vec<u8>,
    },
    Quit,
}

#[derive(Default)]
pub struct PromptState {
    /// The default file for RUN, LIST and EDIT.
    pub current_file: Option<PathBuf>,
    /// Where the last error in a file was.
    pub error_location: Option<Location>,
}

impl PromptState {
    pub fn require_current_file(&self) -> Result<PathBuf, String> {
        self.current_file.clone().ok_or_else(|| "there is no program yet: name a \"file\"".into())
    }

    /// Ignores a `location` in a typed line, which has no file to edit.
    pub fn record_error(&mut self, location: Option<&Location>) {
        if let Some(location) = location.filter(|location| !location.path.as_os_str().is_empty()) {
            self.error_location = Some(location.clone());
        }
    }
}

/// What differs between the prompt in a terminal and the one on the emulated screen.
pub trait Frontend {
    /// The lines of HELP for EDIT, FILES, QUIT and the front end's own commands.
    const COMMAND_HELP: &str;
    /// Whether the prompt is drawn on the emulated screen.
    const IS_ON_SCREEN: bool = false;

    /// Whether RUN leaves the current directory as it is, as a board does. Otherwise a program starts
    /// in its own.
    const KEEPS_DIRECTORY: bool = false;

    /// Shows `prompt` and reads one line.
    fn read_line(
        &mut self,
        stopped: &mut StoppedProgram,
        state: &PromptState,
        prompt: &'static str,
    ) -> Reading;

    /// Executes `line` if it is a command of this front end alone. Otherwise returns `None`.
    fn execute_own_command(
        &mut self,
        _stopped: &mut StoppedProgram,
        _state: &mut PromptState,
        _line: &[u8],
    ) -> Option<CommandResult> {
        None
    }

    /// Prints whole lines of `text`, which can contain ANSI styles.
    fn print(&mut self, stopped: &mut StoppedProgram, text: &str);

    /// Prints the `text` of HELP, which also has Markdown code spans.
    fn print_help(&mut self, stopped: &mut StoppedProgram, text: &str) {
        self.print(stopped, text);
    }

    /// Reports that a command of the prompt failed.
    fn print_error(&mut self, stopped: &mut StoppedProgram, message: &str);

    /// Returns the path of the program `name`. The `.bas` extension is optional.
    fn find_program(&self, stopped: &mut StoppedProgram, name: &[u8]) -> Result<PathBuf, String>;

    fn list_file(&mut self, stopped: &mut StoppedProgram, path: &Path) -> Result<(), String>;

    /// Edits the file `name`. Without one, edits the file of the last error or the current one.
    fn edit_file(
        &mut self,
        stopped: &mut StoppedProgram,
        state: &mut PromptState,
        name: Option<&[u8]>,
    ) -> CommandResult;

    /// Loads the program at `path` and prepares to run it. On failure, reports the error, records
    /// it in `state` and returns `None`.
    fn begin_program(
        &mut self,
        stopped: &mut StoppedProgram,
        state: &mut PromptState,
        path: &Path,
    ) -> Option<Program>;

    /// Called when the program of `begin_program` has ended or has been abandoned.
    fn end_program(&mut self, stopped: &mut StoppedProgram);

    /// Called before a typed line runs, and before a stopped program continues.
    fn begin_run(&mut self, stopped: &mut StoppedProgram);

    /// Reports the `outcome` of a program or a typed line. Returns whether the prompt has to quit.
    fn finish_run(
        &mut self,
        stopped: &mut StoppedProgram,
        state: &mut PromptState,
        outcome: &RunOutcome,
    ) -> bool;

    /// Called when a program stops in a state that can be continued, before `finish_run`.
    fn suspend_program(&mut self, _stopped: &mut StoppedProgram) {}

    /// Called before the first line is read while a program is stopped.
    fn announce_stop(&mut self, _stopped: &mut StoppedProgram) {}

    /// Called when the suspended program continues, before `begin_run`.
    fn resume_program(&mut self, _stopped: &mut StoppedProgram) {}
}

/// No `RefCell` stays borrowed while the interpreter runs, which may call the stop handler.
struct Repl<F> {
    frontend: Rc<RefCell<F>>,
    state: RefCell<PromptState>,
    /// False while a typed line runs, which cannot be stopped and continued.
    is_program_running: Cell<bool>,
    /// A transition from the nested loop, for the outer loop to execute.
    pending_transition: RefCell<Option<Transition>>,
    breakpoints: RefCell<Breakpoints>,
}

/// Executes `first_transition`, and then the lines that `frontend` reads, until it quits.
pub fn run_prompt<F: Frontend + 'static>(
    interpreter: &mut Interpreter,
    frontend: Rc<RefCell<F>>,
    state: PromptState,
    first_transition: Option<Transition>,
) {
    let repl = Rc::new(Repl {
        frontend,
        state: RefCell::new(state),
        is_program_running: Cell::new(false),
        pending_transition: RefCell::new(first_transition),
        breakpoints: RefCell::default(),
    });
    let handler_repl = Rc::clone(&repl);
    interpreter.on_stop(move |stopped, outcome| handler_repl.handle_stop(stopped, outcome));
    unload_program(interpreter);
    loop {
        match repl.run_loop(&mut interpreter.stopped()) {
            Transition::Run { command_line } if repl.breakpoints.borrow().entries().is_empty() => {
                repl.run_file(interpreter, &command_line);
            }
            Transition::Run { command_line } => repl.debug_file(interpreter, &command_line, false),
            Transition::Debug { command_line, stops_on_entry } => {
                repl.debug_file(interpreter, &command_line, stops_on_entry);
            }
            Transition::Continue => repl.frontend.borrow_mut().print_error(
                &mut interpreter.stopped(),
                "no program is stopped, so none can continue",
            ),
            Transition::New => {
                repl.state.take();
                repl.breakpoints.take();
                unload_program(interpreter);
            }
            Transition::Quit => return,
        }
    }
}

fn unload_program(interpreter: &mut Interpreter) {
    interpreter.start(Program::empty(builtins::keyword_table()), b"");
}

impl<F: Frontend> Repl<F> {
    /// Executes lines until one requests a transition.
    fn run_loop(&self, stopped: &mut StoppedProgram) -> Transition {
        loop {
            if let Some(transition) = self.pending_transition.take() {
                return transition;
            }
            let line = match self.read_statement(stopped, "> ") {
                Ok(line) => line,
                Err(transition) => return transition,
            };
            match self.execute_line(stopped, &line) {
                Ok(Some(transition)) => return transition,
                Ok(None) => {}
                Err(message) => self.frontend.borrow_mut().print_error(stopped, &message),
            }
        }
    }

    /// Reads one line, or all the lines of a multi-line FOR, DO, IF or SELECT. Returns a transition
    /// at the end of the input or for a restart.
    fn read_statement(
        &self,
        stopped: &mut StoppedProgram,
        first_prompt: &'static str,
    ) -> Result<Vec<u8>, Transition> {
        let mut text = Vec::new();
        for _ in 0..MAX_BLOCK_LINES {
            let prompt = if text.is_empty() { first_prompt } else { ". " };
            match self.frontend.borrow_mut().read_line(stopped, &self.state.borrow(), prompt) {
                Reading::Line(line) => text.extend(line),
                Reading::Cancelled => return Ok(Vec::new()),
                Reading::Restart { command_line } => return Err(Transition::Run { command_line }),
                Reading::EndOfInput if !text.is_empty() => break,
                Reading::EndOfInput | Reading::Quit => return Err(Transition::Quit),
            }
            if !stopped.program().load_fragment(&text).is_ok_and(|block| has_open_block(&block)) {
                break;
            }
            text.push(b'\n');
        }
        Ok(text)
    }

    fn execute_line(&self, stopped: &mut StoppedProgram, line: &[u8]) -> CommandResult {
        if let Some(result) = self.execute_command(stopped, line) {
            return result;
        }
        let text = String::from_utf8_lossy(line);
        let breakpoints = &self.breakpoints;
        if let Some(result) =
            execute_breakpoint_command(&mut breakpoints.borrow_mut(), stopped.program(), &text)
        {
            return result
                .map(|text| self.frontend.borrow_mut().print(stopped, &text))
                .map(|()| None);
        }
        self.frontend.borrow_mut().begin_run(stopped);
        let outcome = stopped.execute_line(line);
        self.finish_run(stopped, &outcome);
        Ok(None)
    }

    /// Returns `None` if `line` is a BASIC statement.
    fn execute_command(&self, stopped: &mut StoppedProgram, line: &[u8]) -> Option<CommandResult> {
        let (frontend, state) = (&mut *self.frontend.borrow_mut(), &mut *self.state.borrow_mut());
        if let Some(result) = frontend.execute_own_command(stopped, state, line) {
            return Some(result);
        }
        let is_callable = |name| stopped.program().find_routine(name).is_some();
        let command = Command::parse(line).filter(|command| {
            !(matches!(command, Command::Debug { .. }) && is_callable("DEBUG"))
        })?;
        let mut resolve_file = |name: Option<&[u8]>| match name {
            Some(name) => frontend.find_program(stopped, name),
            None => state.require_current_file(),
        };
        Some(match command {
            Command::Run { file, command_line } => resolve_file(file).map(|path| {
                state.current_file = Some(path);
                Some(Transition::Run { command_line: command_line.to_vec() })
            }),
            Command::Debug { file, command_line } => resolve_file(file).map(|path| {
                state.current_file = Some(path);
                Some(Transition::Debug {
                    command_line: command_line.to_vec(),
                    stops_on_entry: true,
                })
            }),
            Command::List(file) => resolve_file(file)
                .and_then(|path| frontend.list_file(stopped, &path))
                .map(|()| None),
            Command::Edit(file) => frontend.edit_file(stopped, state, file),
            Command::Help(topic) => {
                let topic = String::from_utf8_lossy(topic);
                render_help(&topic, F::COMMAND_HELP)
                    .map(|text| frontend.print_help(stopped, &text))
                    .map_or_else(|| Err(format!("there is no help on {topic}")), |()| Ok(None))
            }
            Command::Continue => Ok(Some(Transition::Continue)),
            Command::New => Ok(Some(Transition::New)),
            Command::Quit => Ok(Some(Transition::Quit)),
        })
    }

    fn load_current_file(&self, interpreter: &mut Interpreter) -> Option<Program> {
        let state = &mut *self.state.borrow_mut();
        let path = state.current_file.clone()?;
        state.error_location = None;
        self.frontend.borrow_mut().begin_program(&mut interpreter.stopped(), state, &path)
    }

    fn run_file(&self, interpreter: &mut Interpreter, command_line: &[u8]) {
        let Some(program) = self.load_current_file(interpreter) else { return };
        let directory = interpreter.stopped().card().current_dir();
        interpreter.start(program, command_line);
        if F::KEEPS_DIRECTORY {
            // If the directory has been deleted, the program's own stays current.
            let _ = interpreter.stopped().machine_mut().card.change_dir(&directory);
        }
        self.is_program_running.set(true);
        let outcome = interpreter.run();
        self.frontend.borrow_mut().end_program(&mut interpreter.stopped());
        // If the nested loop abandoned the program, it has already reported the outcome.
        if self.is_program_running.replace(false) {
            self.finish_run(&mut interpreter.stopped(), &outcome);
        }
    }

    fn handle_stop(&self, stopped: &mut StoppedProgram, outcome: &RunOutcome) -> ResumeAction {
        if !self.is_program_running.replace(false) {
            return ResumeAction::Abort;
        }
        self.frontend.borrow_mut().suspend_program(stopped);
        self.finish_run(stopped, outcome);
        self.frontend.borrow_mut().announce_stop(stopped);
        match self.run_loop(stopped) {
            Transition::Continue => {
                let frontend = &mut *self.frontend.borrow_mut();
                frontend.resume_program(stopped);
                frontend.begin_run(stopped);
                self.is_program_running.set(true);
                ResumeAction::Continue
            }
            transition => {
                self.pending_transition.replace(Some(transition));
                ResumeAction::Abort
            }
        }
    }

    fn finish_run(&self, stopped: &mut StoppedProgram, outcome: &RunOutcome) {
        let state = &mut *self.state.borrow_mut();
        if let RunOutcome::Failed(failure) = outcome {
            state.record_error(failure.location.as_ref());
        }
        if self.frontend.borrow_mut().finish_run(stopped, state, outcome) {
            self.pending_transition.replace(Some(Transition::Quit));
        }
    }
}
