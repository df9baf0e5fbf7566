//! The files that `--save-input` writes and `--replay` reads.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use mmbasic_cmm2::card::SdCard;
use mmbasic_interp::{RunOutcome, Settings, StoppedProgram};
use mmbasic_tools::replay::{FileRecorder, MAX_REPLAY_BYTES, Replay, has_replay_header};
use mmbasic_tools::text::to_printable;

use super::output_file::{OutputFile, OutputGuard, OutputOption};
use crate::options::{Clock, MachineOptions, RunOptions};
use crate::output;

const SAVE_INPUT: OutputOption = OutputOption { name: "--save-input", extensions: &[] };
/// More than the longest first line of a replay file.
const MAX_HEADER_BYTES: u64 = 1 << 20;

fn read_start(path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(max_bytes).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn read_replay(path: &Path) -> Result<Replay> {
    let parse = || {
        let bytes = read_start(path, MAX_REPLAY_BYTES + 1)?;
        ensure!(
            bytes.len() as u64 <= MAX_REPLAY_BYTES,
            "it is over {} MiB",
            MAX_REPLAY_BYTES >> 20
        );
        Ok(Replay::parse(&bytes)?)
    };
    parse().with_context(|| format!("cannot replay {}", path.display()))
}

/// Makes `settings` and `card` repeat the run that `--replay` names, for the program at
/// `program_path`. Without that option, returns an empty replay.
pub fn start_replay(
    options: &MachineOptions,
    program_path: &Path,
    settings: &mut Settings,
    card: &mut SdCard,
) -> Result<Replay> {
    let Some(path) = &options.replay else { return Ok(Replay::default()) };
    let replay = read_replay(path)?;
    replay.configure(settings, false);
    if options.has_board() {
        settings.board = options.board();
    }
    let restored = replay.files.restore(card, program_path);
    restored.with_context(|| format!("cannot restore the files in {}", path.display()))?;
    Ok(replay)
}

/// The state of `--replay` and `--save-input` in one run. Either or both can be absent.
pub struct ReplayFiles {
    replay: Replay,
    /// The output of `--save-input`, and the recorder of the program's files.
    recording: Option<(OutputFile, Rc<FileRecorder>)>,
}

impl ReplayFiles {
    /// Makes `settings` and `card` replay or record the run of the first of `source_paths`.
    pub fn open(
        options: &RunOptions,
        source_paths: &[PathBuf],
        output_guard: &mut OutputGuard,
        settings: &mut Settings,
        card: &mut SdCard,
    ) -> Result<Self> {
        ensure!(
            !(options.uses_input_log() && matches!(options.clock, Some(Clock::Host))),
            "--save-input and --replay need the cmm2 clock"
        );
        let program_path = source_paths.first().map_or(Path::new(""), PathBuf::as_path);
        let Some(file) = output_guard.open_optional(SAVE_INPUT, options.save_input.as_deref())?
        else {
            let replay = start_replay(&options.machine, program_path, settings, card)?;
            return Ok(Self { replay, recording: None });
        };
        // No extension identifies a replay, so the contents do.
        if file.path().is_file() {
            let start = read_start(file.path(), MAX_HEADER_BYTES)?;
            ensure!(
                start.is_empty() || has_replay_header(&start),
                "--save-input will not overwrite {}, which is not a replay",
                file.path().display()
            );
        }
        let replay = Replay::from_settings(settings);
        replay.configure(settings, true);
        Ok(Self { replay, recording: Some((file, FileRecorder::attach(card, program_path))) })
    }

    /// Returns `command_line`, or the replay's if that is empty, and records the result.
    pub fn resolve_command_line(&mut self, command_line: &[u8]) -> &[u8] {
        self.replay.command_line = self.replay.resolve_command_line(command_line).to_vec();
        &self.replay.command_line
    }

    /// Records the input of a `program` that has ended with `outcome`.
    pub fn capture_inputs(&mut self, program: &mut StoppedProgram, outcome: &RunOutcome) {
        self.replay.capture_inputs(program, outcome);
    }

    /// Writes the file of `--save-input`, unless no run has been captured.
    pub fn commit(&mut self) -> Result<()> {
        let recording = self.recording.take().filter(|_| !self.replay.inputs.is_empty());
        let Some((file, file_recorder)) = recording else { return Ok(()) };
        for name in file_recorder.omitted_names() {
            let name = to_printable(&name);
            output::print_message(&format!("{name} is too large to store: a replay reads it anew"));
        }
        self.replay.files = file_recorder.snapshot();
        file.commit_bytes(self.replay.render().as_bytes())
    }
}
