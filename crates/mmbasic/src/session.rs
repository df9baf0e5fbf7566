//! Builds an interpreter from command-line options, and connects it to the desktop.
//!
//! Every command except `test` runs its program through a [`Session`]: `open`, `run`, then
//! `finish`.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use mmbasic_cmm2::Board;
use mmbasic_interp::profile::ProfileOptions;
use mmbasic_interp::{ClockKind, Interpreter, RunOutcome, Settings};
use mmbasic_syntax::Program;
use mmbasic_tools::profile::Report;

use crate::desktop::output_file::OutputGuard;
use crate::desktop::recording::Recordings;
use crate::desktop::replay_file::ReplayFiles;
use crate::desktop::{Desktop, drive};
use crate::exit_status::ExitStatus;
use crate::options::{Clock, MachineOptions, RunOptions};
use crate::output;

/// 2020-01-01 00:00:00, in seconds since 1970.
pub const DETERMINISTIC_START_DATE: i64 = 1_577_836_800;

pub struct Session {
    pub interpreter: Interpreter,
    pub desktop: Desktop,
    board: Board,
    replay_files: ReplayFiles,
    /// Opens any further output of this session.
    pub output_guard: OutputGuard,
}

impl Session {
    /// Creates the interpreter and validates the output files. `source_paths` are the program and
    /// then its includes, which determine the SD card.
    pub fn open(options: &RunOptions, desktop: &Desktop, source_paths: &[PathBuf]) -> Result<Self> {
        let mut output_guard = OutputGuard::new(source_paths);
        desktop.set_recordings(Recordings::open(options, &mut output_guard)?);
        let mut card = drive::open_card(source_paths, options.sd.as_deref())?;
        desktop.observe_card(&mut card);
        let mut settings = create_settings(options, desktop.is_profiling());
        let replay_files =
            ReplayFiles::open(options, source_paths, &mut output_guard, &mut settings, &mut card)?;
        let board = settings.board;
        let mut interpreter =
            Interpreter::new(mmbasic_builtins::table(), settings, card, Box::new(desktop.clone()));
        if options.forces_window() {
            interpreter.stopped().open_window();
        }
        Ok(Self { interpreter, desktop: desktop.clone(), board, replay_files, output_guard })
    }

    /// Runs a program to its end, and reports an uncaught error.
    pub fn run(&mut self, program: Program, command_line: &[u8]) -> RunOutcome {
        self.desktop.begin_run(&collect_source_paths(&program), self.interpreter.now());
        self.interpreter.start(program, self.replay_files.resolve_command_line(command_line));
        let outcome = self.interpreter.run();
        self.replay_files.capture_inputs(&mut self.interpreter.stopped(), &outcome);
        self.desktop.end_run(&mut self.interpreter.stopped(), &outcome);
        outcome
    }

    /// Runs a program and returns its report. The desktop must have been created for profiling.
    pub fn run_profiled(
        &mut self,
        program: Program,
        command_line: &[u8],
        options: ProfileOptions,
    ) -> Result<Report> {
        self.interpreter.configure_profiler(Some(options));
        let program_path = program.files()[0].path.clone();
        let outcome = self.run(program, command_line);
        self.desktop.end_line();
        let profile = self.interpreter.take_profile().context("the run was not profiled")?;
        Ok(Report::new(profile, outcome, self.board, &program_path, &output::get_base_directory()))
    }

    /// Flushes standard output, and writes the screenshot and the recordings.
    pub fn finish(&mut self) -> Result<()> {
        self.replay_files.commit().and(self.desktop.finish(&mut self.interpreter))
    }
}

/// Loads the program at `path`. On failure, prints the error and returns the exit status.
pub fn load_or_report(path: &Path, options: &RunOptions) -> Result<Program, ExitStatus> {
    drive::load_program(path, options.sd.as_deref()).map_err(|error| {
        output::print_load_error(&error);
        ExitStatus::from(&error)
    })
}

/// Returns the path of the main file, then those of its includes.
pub fn collect_source_paths(program: &Program) -> Vec<PathBuf> {
    program.files().iter().map(|file| file.path.clone()).collect()
}

/// Returns settings that make a run identical on every host.
pub fn create_deterministic_settings(machine: &MachineOptions) -> Settings {
    Settings {
        board: machine.board(),
        clock: ClockKind::Cmm2,
        seed: machine.seed.unwrap_or(1),
        start_date: DETERMINISTIC_START_DATE,
        stop_after: machine.stop_after,
        keys: machine.keys.clone().unwrap_or_default(),
        ..Settings::default()
    }
}

pub fn create_settings(options: &RunOptions, profile: bool) -> Settings {
    let mut settings = Settings { profile, ..create_deterministic_settings(&options.machine) };
    settings.clock = match options.clock {
        Some(Clock::Host) => ClockKind::Host,
        None if !options.headless && !profile => ClockKind::HostUntilWindow,
        Some(Clock::Cmm2) | None => ClockKind::Cmm2,
    };
    if options.machine.seed.is_none() {
        settings.seed = RandomState::new().hash_one(());
    }
    if !options.is_deterministic() {
        settings.start_date = chrono::Local::now().naive_local().and_utc().timestamp();
    }
    settings
}
