//! The prompt in a terminal, or reading a redirected script.

mod editor;
mod files;

use std::cell::RefCell;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};
use mmbasic_cmm2::card::SdCard;
use mmbasic_interp::{RunOutcome, StoppedProgram};
use mmbasic_syntax::Program;
use mmbasic_tools::prompt::{
    CommandResult, Frontend, PromptState, Reading, Transition, run_prompt,
};

use crate::desktop::window::WindowProxy;
use crate::desktop::{Desktop, drive, signals};
use crate::exit_status::ExitStatus;
use crate::options::{Invocation, RunOptions};
use crate::output::{self, display_path};
use crate::session::{Session, collect_source_paths};
use editor::Editor;

struct TerminalFrontend {
    desktop: Desktop,
    /// The value of `--sd`.
    sd_directory: Option<PathBuf>,
    /// Absent for a script.
    editor: Option<Editor>,
    /// The `MM.CMDLINE$` with which `--watch` restarts the program.
    command_line: Vec<u8>,
    /// The card of typed lines, while a program has its own mounted.
    prompt_card: Option<SdCard>,
    status: ExitStatus,
}

/// `mmbasic`, and `mmbasic -i FILE`.
pub fn run(
    options: &RunOptions,
    invocation: &Invocation,
    window: WindowProxy,
) -> Result<ExitStatus> {
    run_on_desktop(options, invocation, || Desktop::new(options, window, false))
}

/// `mmbasic -i --watch FILE`.
pub fn run_watching(
    options: &RunOptions,
    invocation: &Invocation,
    window: WindowProxy,
) -> Result<ExitStatus> {
    ensure!(io::stdin().is_terminal(), "--watch with -i needs a terminal as standard input");
    run_on_desktop(options, invocation, || {
        let desktop = Desktop::new(options, window, false)?;
        desktop.start_watching(invocation.file().context("name a program to watch")?, options)?;
        Ok(desktop)
    })
}

fn run_on_desktop(
    options: &RunOptions,
    invocation: &Invocation,
    create_desktop: impl FnOnce() -> Result<Desktop>,
) -> Result<ExitStatus> {
    let sources =
        match invocation.file().map(|file| drive::load_program(file, options.sd.as_deref())) {
            Some(Ok(program)) => collect_source_paths(&program),
            Some(Err(error)) if error.unreadable => bail!("{}", error.message),
            // RUN loads it again, which reports the error and records its location for EDIT.
            Some(Err(_)) | None => invocation.file().into_iter().map(Into::into).collect(),
        };
    let desktop = create_desktop()?;
    let mut session = Session::open(options, &desktop, &sources)?;
    let editor = io::stdin().is_terminal().then(|| Editor::new(!options.headless)).transpose()?;
    if sources.is_empty() && editor.is_some() {
        let version = env!("CARGO_PKG_VERSION");
        desktop.print(&format!("mmbasic {version}. Type HELP for help, or QUIT to leave.\n"));
    }
    let frontend = Rc::new(RefCell::new(TerminalFrontend {
        desktop,
        sd_directory: options.sd.clone(),
        editor,
        command_line: invocation.command_line(),
        prompt_card: None,
        status: ExitStatus::Success,
    }));
    let state = PromptState { current_file: sources.first().cloned(), error_location: None };
    let first_transition =
        invocation.file().map(|_| Transition::Run { command_line: invocation.command_line() });
    run_prompt(&mut session.interpreter, Rc::clone(&frontend), state, first_transition);
    session.finish()?;
    // Errors set the exit status of a script only, since an interactive user has seen them.
    let frontend = frontend.borrow();
    Ok(if frontend.is_script() { frontend.status } else { ExitStatus::Success })
}

impl TerminalFrontend {
    fn is_script(&self) -> bool {
        self.editor.is_none()
    }

    /// Records `status` as a script's exit status, unless it is `Success`.
    fn record_status(&mut self, status: ExitStatus) {
        if status != ExitStatus::Success {
            self.status = status;
        }
    }
}

fn describe_error(error: anyhow::Error) -> String {
    format!("{error:#}")
}

impl Frontend for TerminalFrontend {
    const COMMAND_HELP: &str = "    \
    EDIT [\"file\"]          Open it in $VISUAL or $EDITOR, at the last error
    FILES                  List the current directory
    QUIT                   Leave, as Ctrl-D does
";

    fn read_line(
        &mut self,
        stopped: &mut StoppedProgram,
        state: &PromptState,
        prompt: &'static str,
    ) -> Reading {
        let line = match &mut self.editor {
            Some(editor) => {
                self.desktop.end_line();
                editor.read_line(prompt, stopped)
            }
            None => self.desktop.read_script_line(),
        };
        if signals::is_restart_requested() && !signals::is_terminating() {
            if let Some(path) = &state.current_file {
                output::print_message(&format!("restarting {}", display_path(path)));
                return Reading::Restart { command_line: self.command_line.clone() };
            }
            signals::take_restart_request();
        }
        match line {
            Ok(line) => Reading::Line(line),
            Err(ExitStatus::Interrupted) if !self.is_script() => Reading::Cancelled,
            Err(ExitStatus::Success) => Reading::EndOfInput,
            Err(status) => {
                self.record_status(status);
                Reading::Quit
            }
        }
    }

    fn print(&mut self, _stopped: &mut StoppedProgram, text: &str) {
        self.desktop.print(text);
    }

    fn print_error(&mut self, _stopped: &mut StoppedProgram, message: &str) {
        output::print_message(message);
        self.record_status(ExitStatus::Failure);
    }

    fn find_program(&self, stopped: &mut StoppedProgram, name: &[u8]) -> Result<PathBuf, String> {
        files::find_program(stopped.card(), name).map_err(describe_error)
    }

    fn list_file(&mut self, stopped: &mut StoppedProgram, path: &Path) -> Result<(), String> {
        let listing = files::render_listing(path, self.sd_directory.as_deref(), stopped.program())
            .map_err(describe_error)?;
        self.desktop.print(&listing);
        Ok(())
    }

    fn edit_file(
        &mut self,
        stopped: &mut StoppedProgram,
        state: &mut PromptState,
        name: Option<&[u8]>,
    ) -> CommandResult {
        if let Some(name) = name {
            let path = files::find_or_name_program(stopped.card(), name).map_err(describe_error)?;
            *state = PromptState { current_file: Some(path), error_location: None };
        }
        let error_location =
            state.error_location.as_ref().filter(|location| location.path.is_file());
        let (path, line) = match error_location {
            Some(location) => (location.path.clone(), Some(location.line)),
            None => (state.require_current_file()?, None),
        };
        files::open_in_editor(&path, line)
            .with_context(|| format!("cannot edit {}", display_path(&path)))
            .map_err(describe_error)?;
        Ok(None)
    }

    fn begin_program(
        &mut self,
        stopped: &mut StoppedProgram,
        state: &mut PromptState,
        path: &Path,
    ) -> Option<Program> {
        let program = match self.desktop.load_program(path, self.sd_directory.as_deref()) {
            Ok(program) => program,
            Err(error) => {
                state.record_error(error.location.as_ref());
                self.record_status(ExitStatus::from(&error));
                return None;
            }
        };
        // The program gets the card that it would have if it were named on the command line.
        let sources = collect_source_paths(&program);
        match drive::open_card(&sources, self.sd_directory.as_deref()) {
            Ok(mut card) => {
                self.desktop.observe_card(&mut card);
                self.prompt_card = Some(stopped.replace_card(card));
            }
            Err(error) => {
                self.print_error(stopped, &describe_error(error));
                return None;
            }
        }
        self.desktop.begin_run(&[], stopped.now());
        Some(program)
    }

    fn end_program(&mut self, stopped: &mut StoppedProgram) {
        if let Some(mut prompt_card) = self.prompt_card.take() {
            prompt_card.change_dir_to_match(stopped.card());
            stopped.replace_card(prompt_card);
        }
    }

    fn begin_run(&mut self, stopped: &mut StoppedProgram) {
        self.desktop.begin_run(&[], stopped.now());
    }

    fn finish_run(
        &mut self,
        stopped: &mut StoppedProgram,
        _state: &mut PromptState,
        outcome: &RunOutcome,
    ) -> bool {
        self.desktop.end_run(stopped, outcome);
        let must_quit = match outcome {
            RunOutcome::TimeLimitReached => true,
            RunOutcome::Break | RunOutcome::Quit => self.is_script(),
            RunOutcome::Finished | RunOutcome::Failed(_) => false,
        };
        if must_quit || matches!(outcome, RunOutcome::Failed(_)) {
            self.record_status(outcome.into());
        }
        must_quit
    }

    fn announce_stop(&mut self, _stopped: &mut StoppedProgram) {
        if !self.is_script() {
            output::print_message(
                "stopped: variables can be printed and changed, and CONTINUE resumes",
            );
        }
    }
}
