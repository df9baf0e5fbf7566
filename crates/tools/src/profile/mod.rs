//! Profile reports as text, HTML and JSON, and the comparison of profiles.
//!
//! `summary`, `tables` and `explanation` build a report's content once, and `text` and `html` lay it
//! out. `json` has the raw figures.
//!
//! Invariant: source lines and file names are escaped in every format.

mod advice;
pub mod compare;
mod explanation;
pub mod html;
pub mod json;
mod numbers;
mod summary;
mod tables;
pub mod text;

use std::cell::OnceCell;
use std::path::Path;

use mmbasic_cmm2::Board;
use mmbasic_interp::RunOutcome;
use mmbasic_interp::profile::{LineId, Profile};

use crate::text::{bytes_to_printable, format_path};

/// A profile and the circumstances of its run.
pub struct Report {
    name: String,
    board: Board,
    outcome: RunOutcome,
    profile: Profile,
    /// The path of each of the profile's sources, relative to the program's directory if inside it.
    files: Vec<String>,
    advice: OnceCell<Vec<advice::Advice>>,
}

impl Report {
    /// `program_path` is shown relative to `base_directory`.
    pub fn new(
        profile: Profile,
        outcome: RunOutcome,
        board: Board,
        program_path: &Path,
        base_directory: &Path,
    ) -> Self {
        let program_directory = program_path.parent().unwrap_or(Path::new(""));
        let format_name = |path: &Path| {
            format_path(path.strip_prefix(program_directory).unwrap_or(path), base_directory)
        };
        let files = profile.sources.iter().map(|source| format_name(&source.file().path)).collect();
        let name = format_path(program_path, base_directory);
        Self { name, board, outcome, profile, files, advice: OnceCell::new() }
    }

    pub fn outcome(&self) -> &RunOutcome {
        &self.outcome
    }

    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// Formats `line` as `game.bas:12`.
    fn format_location(&self, line: LineId) -> String {
        format!("{}:{}", self.files[line.source], line.number)
    }

    /// Returns the source of `line` as printable text, without indentation or tabs.
    fn format_source(&self, line: LineId) -> String {
        bytes_to_printable(self.source_line(line).trim_ascii()).replace('\t', " ")
    }

    fn source_line(&self, line: LineId) -> &[u8] {
        self.profile.sources[line.source].file().line(line.number)
    }
}
