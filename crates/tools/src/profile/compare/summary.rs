//! The sentences that introduce and conclude a comparison.

use super::{Comparison, Run};
use crate::profile::numbers::{format_duration, group_digits};

impl Comparison {
    /// Describes what the times are.
    pub(super) fn describe_basis(&self) -> String {
        let quantity = if self.is_per_frame { "mean work in a frame" } else { "total work" };
        match self.uses_host_clock {
            true => format!("{quantity}, measured on this computer"),
            false => {
                let board = self.rounds[0].runs[0].report.describe_board();
                format!("{quantity}, estimated for {board}")
            }
        }
    }

    /// Describes the outcome and the totals of `run`.
    pub(super) fn describe_run(&self, run: &Run) -> String {
        let (profile, outcome) = (&run.report.profile, run.report.describe_outcome());
        if self.uses_host_clock {
            return match run.host_times.len() {
                0 => {
                    format!("{outcome}; sampled {} times", group_digits(profile.host_sample_count))
                }
                count => format!("{outcome}; the best of {count} runs counts"),
            };
        }
        let [work, waiting] = [profile.total.busy, profile.total.waiting].map(format_duration);
        let frames = profile.frames.as_ref().map(|frames| {
            let [count, over] = [frames.count, frames.over_budget_count].map(group_digits);
            format!(
                "; {count} frames of {} each, {over} over budget",
                format_duration(frames.mean())
            )
        });
        format!("{outcome}; {work} of work, {waiting} waiting{}", frames.unwrap_or_default())
    }

    /// Returns the crossovers, and then the verdict on the last round.
    pub(super) fn list_conclusions(&self) -> Vec<String> {
        let round = self.last_round();
        let prefix = self.is_sweep().then(|| format!("At {}: ", round.format_value()));
        let prefix = prefix.unwrap_or_default();
        let verdict = self.describe_verdict(round).into_iter().map(|it| format!("{prefix}{it}"));
        self.describe_crossovers().into_iter().chain(verdict).collect()
    }

    /// Returns a warning that describes the first round in which the programs' output differs.
    pub(super) fn warn_of_output(&self) -> Option<String> {
        self.rounds.iter().find_map(|round| {
            let differences = round.list_output_differences();
            let value = self.is_sweep().then(|| format!(" at {}", round.format_value()));
            (!differences.is_empty()).then(|| {
                format!(
                    "Warning: the programs' output differs{}, so they may not do the same job. {}",
                    value.unwrap_or_default(),
                    differences.join(" ")
                )
            })
        })
    }
}
