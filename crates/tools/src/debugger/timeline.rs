//! Everything that determines the debugged run: its launch, its input, its files and the user's
//! edits. Each power-on replays the same timeline.
//!
//! The first run uses the real card. Later ones use the card as it was at the launch, in memory,
//! and their changes reach the real card only once they are past the end of every earlier run.

use std::io;
use std::path::Path;
use std::rc::Rc;

use mmbasic_cmm2::Time;
use mmbasic_cmm2::card::SdCard;
use mmbasic_interp::debug::Evaluation;
use mmbasic_interp::{Interpreter, RecordedInput, RunOutcome, Settings, StoppedProgram};

use super::expression::{self, Expression};
use super::{Launch, MutedHost};
use crate::replay::FileRecorder;

/// A change that the user made to the stopped program.
pub(super) enum Edit {
    /// Stores `value` in `variable`, both evaluated in the call `frame_index`.
    Assign {
        frame_index: usize,
        variable: Expression,
        value: Expression,
    },
    /// Evaluates an expression that has side effects.
    Evaluate(Expression),
    Execute(Vec<u8>),
}

struct TimedEdit {
    time: Time,
    /// Whether it was made before a statement, and not inside one.
    is_at_statement: bool,
    edit: Edit,
}

pub(super) struct Timeline {
    /// Its `replay` grows with the live input.
    launch: Launch,
    /// The number of input records at the launch.
    launch_record_count: usize,
    /// Whether those end where the user stopped the recorded run.
    has_replay_stop: bool,
    is_past_replay: bool,
    edits: Vec<TimedEdit>,
    /// The number of `edits` that the current run has applied.
    applied_count: usize,
    /// `None` before the first run, and for a launch with a replay, which changes no file.
    file_recorder: Option<Rc<FileRecorder>>,
    is_card_in_memory: bool,
    /// The time up to which the real card has the program's changes.
    written_until: Time,
    /// The saved variables at that time.
    written_variables: Option<Vec<u8>>,
}

impl Edit {
    /// Returns the value, if this is an evaluation or an assignment.
    fn apply(&self, program: &mut StoppedProgram) -> Result<Option<Evaluation>, String> {
        match self {
            Self::Assign { frame_index, variable, value } => {
                expression::assign(program, *frame_index, variable, value).map(Some)
            }
            Self::Evaluate(expression) => expression.evaluate(program, 0).map(Some),
            Self::Execute(line) => match program.execute_off_clock(line) {
                RunOutcome::Failed(error) => Err(error.firmware_line),
                RunOutcome::TimeLimitReached => Err("the statement took too long".into()),
                _ => Ok(None),
            },
        }
    }
}

impl Timeline {
    pub fn new(launch: Launch) -> Self {
        let last_input = launch.replay.inputs.last().map(|record| record.input);
        Self {
            launch_record_count: launch.replay.inputs.len(),
            has_replay_stop: last_input == Some(RecordedInput::Stop),
            is_past_replay: false,
            launch,
            edits: Vec::new(),
            applied_count: 0,
            file_recorder: None,
            is_card_in_memory: false,
            written_until: Time::ZERO,
            written_variables: None,
        }
    }

    /// Returns a muted machine that is ready to run the program.
    pub fn power_on(&mut self) -> Result<Interpreter, String> {
        (self.applied_count, self.is_past_replay) = (0, false);
        let card = self.create_card().map_err(|error| format!("cannot restore {error}"))?;
        let Launch { program, replay, keys, stop_after, .. } = &self.launch;
        let mut settings =
            Settings { keys: keys.clone(), stop_after: *stop_after, ..Settings::default() };
        replay.configure(&mut settings, true);
        let mut interpreter =
            Interpreter::new(mmbasic_builtins::table(), settings, card, Box::new(MutedHost));
        if self.launch.opens_window {
            interpreter.stopped().open_window();
        }
        interpreter.start(Rc::clone(program), &replay.command_line);
        if self.launch.keeps_directory {
            interpreter.stopped().machine_mut().card.change_dir_to_match(&self.launch.card);
        }
        Ok(interpreter)
    }

    fn create_card(&mut self) -> io::Result<SdCard> {
        let mut card = self.launch.card.clone();
        let main_file = self.launch.program.files().first();
        let path = main_file.map_or(Path::new(""), |file| &file.path);
        if self.launch_record_count > 0 {
            self.launch.replay.files.restore(&mut card, path)?;
        } else if let Some(recorder) = &mut self.file_recorder {
            recorder.snapshot().restore(&mut card, path)?;
            (*recorder, self.is_card_in_memory) = (recorder.reattach(&mut card), true);
        } else {
            self.file_recorder = Some(FileRecorder::attach(&mut card, path));
        }
        Ok(card)
    }

    /// Adds the live input of the run that has just ended.
    pub fn capture_inputs(&mut self, program: &mut StoppedProgram) {
        // A stop makes the replay release the keys that the user held there. A script's stay held.
        let is_scripted = self.launch.keys.next_due().is_some();
        let outcome = if is_scripted { RunOutcome::Finished } else { RunOutcome::Quit };
        self.launch.replay.capture_inputs(program, &outcome);
    }

    /// Brings the real card up to date, unless the program is at an earlier time than that is.
    pub fn write_files(&mut self, program: &mut StoppedProgram) -> io::Result<()> {
        program.flush_files();
        let now = program.now();
        let Some(recorder) = self.file_recorder.as_ref().filter(|_| now >= self.written_until)
        else {
            return Ok(());
        };
        self.written_until = now;
        let variables = program.card().backup_ram.read().ok().flatten();
        let previous_variables = std::mem::replace(&mut self.written_variables, variables);
        if !self.is_card_in_memory {
            return Ok(());
        }
        recorder.copy_changes_to(&*self.launch.card.file_system())?;
        if self.written_variables == previous_variables {
            return Ok(());
        }
        let backup_ram = &self.launch.card.backup_ram;
        let result = match &self.written_variables {
            Some(contents) => backup_ram.write(contents),
            None => backup_ram.clear(b"{}"),
        };
        result.map_err(|error| io::Error::other(error.to_string()))
    }

    /// Returns true once in each run, when it reaches the point where the recorded play stopped.
    pub fn take_end_of_replay(&mut self, program: &mut StoppedProgram) -> bool {
        let delivered_count = program.input_log().map_or(0, |log| log.delivered_count());
        self.has_replay_stop
            && delivered_count >= self.launch_record_count
            && !std::mem::replace(&mut self.is_past_replay, true)
    }

    /// Whether the run is past its replay, and no live input can follow.
    pub fn is_exhausted(&self) -> bool {
        self.is_past_replay && self.launch.ends_with_replay
    }

    /// Applies and records `edit`. It replaces whatever the user did later in an earlier run.
    pub fn add_edit(
        &mut self,
        program: &mut StoppedProgram,
        edit: Edit,
        is_at_statement: bool,
    ) -> Result<Option<Evaluation>, String> {
        let (time, result) = (program.now(), edit.apply(program));
        // A failed assignment has changed nothing, but a failed statement may have.
        if result.is_ok() || !matches!(edit, Edit::Assign { .. }) {
            self.edits.truncate(self.applied_count);
            self.edits.push(TimedEdit { time, is_at_statement, edit });
            (self.applied_count, self.written_until) = (self.edits.len(), time);
            program.input_log().into_iter().for_each(|log| log.truncate(self.launch_record_count));
        }
        result
    }

    #[inline]
    pub fn has_edit_due(&self, now: Time) -> bool {
        self.edits.get(self.applied_count).is_some_and(|edit| edit.time <= now)
    }

    /// Repeats the edits that were made at this point, and returns whether there were any.
    pub fn apply_due_edits(&mut self, program: &mut StoppedProgram, is_at_statement: bool) -> bool {
        let (first_index, now) = (self.applied_count, program.now());
        while let Some(timed) = self.edits.get(self.applied_count)
            && timed.time <= now
            && (is_at_statement || !timed.is_at_statement)
        {
            // The user has seen the result already.
            let _ = timed.edit.apply(program);
            self.applied_count += 1;
        }
        self.applied_count > first_index
    }
}
