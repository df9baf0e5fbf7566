//! Replays: everything outside a program that determines its run.
//!
//! The engine records and schedules the input ([`InputLog`]). This module adds the power-on state
//! and the program's files, and the file format, which `docs/replay.md` specifies.

mod files;
mod format;
#[cfg(test)]
mod tests;

use mmbasic_cmm2::{Board, Time};
use mmbasic_interp::{
    ClockKind, InputLog, InputRecord, RecordedInput, RunOutcome, Settings, StoppedProgram,
};

pub use files::{FileRecorder, FileSnapshot};
pub use format::{MAX_REPLAY_BYTES, ParseError, has_replay_header};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Replay {
    pub board: Board,
    pub seed: u64,
    /// As `Settings::start_date`.
    pub start_date: i64,
    /// `MM.CMDLINE$`.
    pub command_line: Vec<u8>,
    pub files: FileSnapshot,
    pub inputs: Vec<InputRecord>,
}

impl Replay {
    /// Returns a replay with the power-on state of `settings`, and no input yet.
    pub fn from_settings(settings: &Settings) -> Self {
        let Settings { board, seed, start_date, .. } = *settings;
        Self { board, seed, start_date, ..Self::default() }
    }

    /// Makes `settings` replay the run. With `continues_live`, live input is accepted and recorded
    /// after its end.
    pub fn configure(&self, settings: &mut Settings, continues_live: bool) {
        let create_log = if continues_live { InputLog::record } else { InputLog::replay };
        settings.input_log = Some(create_log(self.inputs.clone()));
        settings.clock = ClockKind::Cmm2;
        (settings.board, settings.seed) = (self.board, self.seed);
        settings.start_date = self.start_date;
    }

    /// Takes the input of `program`, which has ended with `outcome` or is stopped.
    pub fn capture_inputs(&mut self, program: &mut StoppedProgram, outcome: &RunOutcome) {
        let ending = match outcome {
            RunOutcome::Finished | RunOutcome::Failed(_) => RecordedInput::Exit,
            _ => RecordedInput::Stop,
        };
        let now = program.now();
        if let Some(log) = program.input_log() {
            self.inputs = log.to_records(ending, now);
        }
    }

    /// Returns `command_line`, or the recorded one if that is empty.
    pub fn resolve_command_line<'a>(&'a self, command_line: &'a [u8]) -> &'a [u8] {
        if command_line.is_empty() { &self.command_line } else { command_line }
    }

    /// The length of the recorded run.
    pub fn duration(&self) -> Time {
        self.inputs.last().map_or(Time::ZERO, |record| record.time)
    }
}
