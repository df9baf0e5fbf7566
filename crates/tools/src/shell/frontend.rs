//! The prompt on the emulated screen, as a front end of the shared read-eval-print loop.

use std::path::{Path, PathBuf};

use mmbasic_builtins as builtins;
use mmbasic_cmm2::BasicError;
use mmbasic_cmm2::card::with_default_extension;
use mmbasic_interp::{RunOutcome, StoppedProgram, UncaughtError};
use mmbasic_syntax::Program;

use super::command_line::CommandLine;
use super::console::{self, measure_console};
use super::editor::EditorMemory;
use super::get_preferences;
use super::input::Exit;
use super::styled::{
    colour, parse_ansi_line, replace_backticks, style_code_spans, style_text, wrap_ansi_text,
};
use super::suspension::{PromptScreen, SuspendedDevices, reset_devices};
use crate::error_report::render_uncaught_error;
use crate::prompt::{CommandResult, Frontend, PromptState, Reading};

/// Why a command did not complete.
pub enum Failure {
    Message(String),
    Exit(Exit),
}

impl From<Exit> for Failure {
    fn from(exit: Exit) -> Self {
        Self::Exit(exit)
    }
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self::Message(message)
    }
}

impl From<BasicError> for Failure {
    fn from(error: BasicError) -> Self {
        Self::Message(error.message().into())
    }
}

#[derive(Default)]
pub struct ScreenFrontend {
    exits_on_host_break: bool,
    /// Once this is set, the prompt quits.
    exit: Option<Exit>,
    command_line: CommandLine,
    pub editor_memory: EditorMemory,
    /// The message of the error at `PromptState::error_location`.
    pub error_message: String,
    suspended_devices: Option<SuspendedDevices>,
    prompt_screen: Option<PromptScreen>,
    /// The main file of the loaded program when a typed line began to run. If it differs afterwards,
    /// a program has run.
    started_file: Option<PathBuf>,
}

impl ScreenFrontend {
    pub fn new(exits_on_host_break: bool) -> Self {
        Self { exits_on_host_break, ..Self::default() }
    }

    pub fn outcome(&self) -> RunOutcome {
        match self.exit {
            None | Some(Exit::EndOfInput) => RunOutcome::Finished,
            Some(Exit::TimeLimit) => RunOutcome::TimeLimitReached,
            Some(Exit::Quit) => RunOutcome::Quit,
            Some(Exit::HostBreak) => RunOutcome::Break,
        }
    }

    fn report_failure(
        &mut self,
        stopped: &mut StoppedProgram,
        state: &PromptState,
        failure: &UncaughtError,
    ) {
        if failure.location == state.error_location {
            self.error_message = failure.firmware_line.clone();
        }
        let root = stopped.card().resolve_path(b"A:/").unwrap_or_default();
        let mut report = render_uncaught_error(failure, &root);
        for hint in failure.hint.iter().flat_map(|hint| hint.lines()) {
            report = report.replace(hint, &replace_backticks(hint));
        }
        for line in report.lines() {
            console::print_line(stopped, &parse_ansi_line(line));
        }
    }

    /// Returns the value or the error message of `result`. An exit is recorded instead.
    pub fn record_exit<T: Default>(&mut self, result: Result<T, Failure>) -> Result<T, String> {
        result.or_else(|failure| match failure {
            Failure::Message(message) => Err(message),
            Failure::Exit(exit) => {
                if exit != Exit::HostBreak || self.exits_on_host_break {
                    self.exit = Some(exit);
                }
                Ok(T::default())
            }
        })
    }
}

/// Returns the card's name for the file at `path`, in the form `A:/directory/name`.
pub fn find_card_name(stopped: &StoppedProgram, path: &Path) -> Result<Vec<u8>, String> {
    stopped.card().find_name(path).ok_or_else(|| {
        format!("{} is no longer on the card", path.file_name().unwrap_or_default().display())
    })
}

fn get_main_file(stopped: &StoppedProgram) -> Option<PathBuf> {
    stopped.program().files().first().map(|file| file.path.clone())
}

impl Frontend for ScreenFrontend {
    const IS_ON_SCREEN: bool = true;
    const COMMAND_HELP: &str = "    \
    EDIT [\"file\"]          Edit a file, or the current one at its last error
    FILES                  Open the file manager
    LS [\"pattern\"]         List the current directory, as LIST FILES does
    *file [text]           Run a file, as RUN \"file\", text does
    AUTOSAVE \"file\"        Save what is typed or pasted next
    QUIT                   Switch off
";

    const KEEPS_DIRECTORY: bool = true;

    fn read_line(
        &mut self,
        stopped: &mut StoppedProgram,
        state: &PromptState,
        prompt: &'static str,
    ) -> Reading {
        if self.exit.is_some() {
            return Reading::Quit;
        }
        let name = state.current_file.as_ref().and_then(|path| stopped.card().find_name(path));
        let mut status_text = name.unwrap_or_default();
        if self.suspended_devices.is_some() {
            status_text.extend(b" (stopped)");
        }
        let line = self.command_line.read_line(stopped, prompt, &status_text);
        match self.record_exit(line.map_err(Failure::Exit)) {
            Ok(Some(line)) => Reading::Line(line),
            _ if self.exit.is_some() => Reading::Quit,
            _ => {
                reset_devices(stopped);
                Reading::Cancelled
            }
        }
    }

    fn execute_own_command(
        &mut self,
        stopped: &mut StoppedProgram,
        state: &mut PromptState,
        line: &[u8],
    ) -> Option<CommandResult> {
        let result = self.execute_screen_command(stopped, state, line)?;
        Some(self.record_exit(result))
    }

    fn print(&mut self, stopped: &mut StoppedProgram, text: &str) {
        let rows = wrap_ansi_text(text, measure_console(&stopped.machine_mut().video).0);
        let result = console::print_paged(stopped, rows);
        // Paging has no error message.
        let _ = self.record_exit(result.map_err(Failure::Exit));
    }

    fn print_help(&mut self, stopped: &mut StoppedProgram, text: &str) {
        self.print(stopped, &style_code_spans(text));
    }

    fn print_error(&mut self, stopped: &mut StoppedProgram, message: &str) {
        let mut text = format!("Error: {message}").into_bytes();
        if let Some(first_letter) = text.get_mut("Error: ".len()) {
            first_letter.make_ascii_uppercase();
        }
        console::print_line(stopped, &style_text(&text, Some(colour::RED)));
    }

    fn find_program(&self, stopped: &mut StoppedProgram, name: &[u8]) -> Result<PathBuf, String> {
        let name = with_default_extension(name, "bas");
        let searched_name = [&get_preferences(stopped).search_path[..], &name].concat();
        let card = stopped.card();
        let path = card
            .resolve_path(&name)
            .or_else(|error| card.resolve_path(&searched_name).or(Err(error)));
        path.map_err(|error| format!("{}: {}", error.message(), String::from_utf8_lossy(&name)))
    }

    fn list_file(&mut self, stopped: &mut StoppedProgram, path: &Path) -> Result<(), String> {
        let result = super::commands::list_file(stopped, path, true);
        self.record_exit(result)
    }

    fn edit_file(
        &mut self,
        stopped: &mut StoppedProgram,
        state: &mut PromptState,
        name: Option<&[u8]>,
    ) -> CommandResult {
        let result = self.open_editor(stopped, state, name);
        self.record_exit(result)
    }

    fn begin_program(
        &mut self,
        stopped: &mut StoppedProgram,
        state: &mut PromptState,
        path: &Path,
    ) -> Option<Program> {
        match builtins::load(&*stopped.card().include_file_system, path) {
            Ok(program) => {
                self.started_file = None;
                Some(program)
            }
            Err(error) => {
                state.record_error(error.location.as_ref());
                self.report_failure(stopped, state, &error.into());
                None
            }
        }
    }

    /// An abandoned program's devices are dropped, and the prompt keeps its own.
    fn end_program(&mut self, _stopped: &mut StoppedProgram) {
        (self.suspended_devices, self.prompt_screen, self.started_file) = (None, None, None);
    }

    fn begin_run(&mut self, stopped: &mut StoppedProgram) {
        self.started_file = get_main_file(stopped);
        // The statement is not charged for what the prompt has drawn.
        stopped.machine_mut().video.counters_mut().reset();
    }

    fn finish_run(
        &mut self,
        stopped: &mut StoppedProgram,
        state: &mut PromptState,
        outcome: &RunOutcome,
    ) -> bool {
        // After a chain of RUNs, the last program is the current one.
        let main_file = get_main_file(stopped);
        let has_program_run = main_file != self.started_file;
        if has_program_run {
            state.current_file = main_file;
        }
        match outcome {
            RunOutcome::TimeLimitReached => self.exit = Some(Exit::TimeLimit),
            RunOutcome::Quit => self.exit = Some(Exit::Quit),
            RunOutcome::Finished if !has_program_run => {}
            RunOutcome::Finished | RunOutcome::Break => reset_devices(stopped),
            RunOutcome::Failed(failure) => {
                reset_devices(stopped);
                self.report_failure(stopped, state, failure);
            }
        }
        self.exit.is_some()
    }

    fn suspend_program(&mut self, stopped: &mut StoppedProgram) {
        self.suspended_devices =
            Some(SuspendedDevices::suspend(stopped, self.prompt_screen.take()));
    }

    fn resume_program(&mut self, stopped: &mut StoppedProgram) {
        self.prompt_screen = self.suspended_devices.take().map(|devices| devices.resume(stopped));
    }
}
