//! The comparison of several programs, each run once for every value of a sweep.
//!
//! `verdict` ranks one round of runs, `output` checks that they did the same job, `crossovers` finds
//! where the ranking changes along the sweep, and `differences` builds the tables. `text`, `html`
//! and `json` lay those out.

mod crossovers;
mod differences;
pub mod html;
pub mod json;
mod output;
mod plot;
mod summary;
pub mod text;
mod verdict;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use mmbasic_cmm2::Time;
use mmbasic_cmm2::video::Frame;
use mmbasic_interp::RunOutcome;

use super::Report;
use crate::text::to_printable;

/// One program's run.
pub struct Run {
    report: Report,
    screen_hash: Option<u64>,
    /// In ascending order.
    host_times: Vec<Time>,
}

/// The runs of all programs for one value of the sweep.
pub struct Round {
    /// The value of `MM.CMDLINE$`, or `None` without a sweep.
    pub value: Option<String>,
    pub runs: Vec<Run>,
}

pub struct Comparison {
    rounds: Vec<Round>,
    uses_host_clock: bool,
    /// Whether the mean work in a frame is compared, instead of the total work.
    is_per_frame: bool,
}

impl Comparison {
    /// `rounds` must not be empty, and each must have the same programs, of which there are at least
    /// two.
    pub fn new(rounds: Vec<Round>, uses_host_clock: bool) -> Self {
        let runs = || rounds.iter().flat_map(|round| &round.runs);
        // The total of a run that was cut short reflects its time limit, and that of a run with a
        // menu reflects how long the player took.
        let has_arbitrary_total = |run: &Run| {
            !run.is_complete() || run.report.profile.frames.as_ref().is_some_and(|it| it.has_menu)
        };
        let is_per_frame = runs().all(|run| run.report.profile.within_frames.is_some())
            && runs().any(has_arbitrary_total);
        Self { rounds, uses_host_clock, is_per_frame }
    }

    fn is_sweep(&self) -> bool {
        self.rounds[0].value.is_some()
    }

    /// The round that the tables of differences describe.
    fn last_round(&self) -> &Round {
        self.rounds.last().expect("a comparison has a round")
    }
}

impl Run {
    /// `screen` is the last one, if the program drew anything. `host_times` are the real times of any
    /// further runs without the profiler, for a verdict on the host clock.
    pub fn new(report: Report, screen: Option<&Frame>, mut host_times: Vec<Time>) -> Self {
        let hasher = BuildHasherDefault::<DefaultHasher>::new();
        let screen_hash = screen.map(|screen| hasher.hash_one((screen.width, &screen.pixels)));
        host_times.sort();
        Self { report, screen_hash, host_times }
    }

    /// Whether the profile covers the program from its start to its own end.
    fn is_complete(&self) -> bool {
        matches!(self.report.outcome, RunOutcome::Finished) && !self.report.profile.is_partial
    }
}

impl Round {
    /// Returns the sweep's value as printable text.
    fn format_value(&self) -> String {
        to_printable(self.value.as_deref().unwrap_or_default())
    }

    /// Returns the sweep's value, if it is a positive number.
    fn parse_value(&self) -> Option<f64> {
        let number: f64 = self.value.as_ref()?.trim().parse().ok()?;
        (number.is_finite() && number > 0.0).then_some(number)
    }
}

/// Returns the label of the program at `index`: A to Z, then AA and so on.
fn format_label(index: usize) -> String {
    let prefix = (index / 26).checked_sub(1).map(format_label).unwrap_or_default();
    format!("{prefix}{}", char::from(b'A' + (index % 26) as u8))
}

/// Returns the labels of `indexes` as `A, B and C`.
fn list_labels(indexes: impl IntoIterator<Item = usize>) -> String {
    let mut labels: Vec<_> = indexes.into_iter().map(format_label).collect();
    let last = labels.pop().unwrap_or_default();
    if labels.is_empty() { last } else { format!("{} and {last}", labels.join(", ")) }
}
