//! The ranking of one round, and whether its gaps exceed the errors of the times.

use mmbasic_cmm2::Time;
use mmbasic_interp::RunOutcome;
use mmbasic_interp::profile::Profile;

use super::{Comparison, Round, Run, format_label};
use crate::profile::numbers::{format_duration, format_percent, fraction};

/// The least relative error of a repeated host measurement.
const MIN_HOST_ERROR: f64 = 0.05;
/// The least relative error of a sampled host time, which includes the profiler's own work.
const MIN_SAMPLED_ERROR: f64 = 0.3;

/// The time by which a run is ranked.
#[derive(Clone, Copy)]
pub struct Measurement {
    pub time: Time,
    /// The error bound, as a fraction of `time`.
    pub relative_error: f64,
}

impl Measurement {
    /// Whether the slower of the two exceeds the faster by no more than the larger error.
    pub fn is_tied_with(self, other: Self) -> bool {
        let (faster, slower) = (self.time.min(other.time), self.time.max(other.time));
        (slower - faster).0 as f64
            <= faster.0 as f64 * self.relative_error.max(other.relative_error)
    }
}

pub struct Ranking {
    /// By program index.
    pub measurements: Vec<Measurement>,
    /// The index of the program with the least time.
    pub fastest: usize,
}

impl Ranking {
    /// Returns the fastest program and those that tie with it, in order of index.
    pub fn list_leaders(&self) -> Vec<usize> {
        let best = self.measurements[self.fastest];
        (0..self.measurements.len())
            .filter(|&it| self.measurements[it].is_tied_with(best))
            .collect()
    }
}

impl Comparison {
    /// Returns the part of the profile of `run` that is compared, and the number to divide it by.
    pub(super) fn select_profile<'a>(&self, run: &'a Run) -> (&'a Profile, u64) {
        let profile = &run.report.profile;
        match (&profile.within_frames, &profile.frames) {
            (Some(within_frames), Some(frames)) if self.is_per_frame => {
                (within_frames, frames.count)
            }
            _ => (profile, 1),
        }
    }

    fn measure(&self, run: &Run) -> Option<Measurement> {
        let (profile, divisor) = self.select_profile(run);
        let (total, relative_error) = match run.host_times[..] {
            _ if !self.uses_host_clock => (profile.total.busy, profile.evidence().relative_error()),
            [best, second, ..] if !self.is_per_frame => {
                (best, fraction(second - best, best).max(MIN_HOST_ERROR))
            }
            _ => {
                // There is one sample a millisecond, and their count has a Poisson distribution.
                let sample_count = Some(profile.total.host.millis()).filter(|&it| it >= 1.0)?;
                (profile.total.host, (2.0 / sample_count.sqrt()).max(MIN_SAMPLED_ERROR))
            }
        };
        Some(Measurement { time: Time(total.0 / divisor as i64), relative_error })
    }

    /// Returns the ranking of `round`, or the reason that there is none.
    pub(super) fn rank(&self, round: &Round) -> Result<Ranking, &'static str> {
        if round.runs.iter().any(|run| matches!(run.report.outcome, RunOutcome::Failed(_))) {
            return Err("a program was stopped by an error");
        }
        if !self.is_per_frame && !round.runs.iter().all(Run::is_complete) {
            return Err("a program was cut short, and there are no frames to compare");
        }
        let measurements: Option<Vec<_>> = round.runs.iter().map(|run| self.measure(run)).collect();
        let measurements = measurements.ok_or("a program did too little work to be sampled")?;
        let fastest = (0..measurements.len()).min_by_key(|&it| measurements[it].time).unwrap_or(0);
        Ok(Ranking { measurements, fastest })
    }

    /// Returns one statement for each program but the fastest, from the closest to the slowest.
    pub(super) fn describe_verdict(&self, round: &Round) -> Vec<String> {
        let ranking = match self.rank(round) {
            Ok(ranking) => ranking,
            Err(reason) => return vec![format!("No verdict: {reason}.")],
        };
        let mut others: Vec<_> =
            (0..round.runs.len()).filter(|&it| it != ranking.fastest).collect();
        others.sort_by_key(|&index| ranking.measurements[index].time);
        others.into_iter().map(|other| self.describe_gap(&ranking, other)).collect()
    }

    fn describe_gap(&self, ranking: &Ranking, other: usize) -> String {
        let [best, worse] = [ranking.fastest, other].map(|index| ranking.measurements[index]);
        let [winner, loser] = [ranking.fastest, other].map(format_label);
        let quantity = if self.is_per_frame { "work a frame" } else { "work" };
        let (error_name, article, machine) = match self.uses_host_clock {
            true => ("the measurement's error", "", "this computer"),
            false => ("the model's error", "an estimated ", "a CMM2"),
        };
        let result = format!(
            "{winner} does {} less {quantity} than {loser} ({} against {})",
            format_percent(fraction(worse.time - best.time, worse.time)),
            format_duration(best.time),
            format_duration(worse.time)
        );
        if best.time == worse.time {
            format!(
                "{winner} and {loser} do the same {quantity}: no gap, well within {error_name}."
            )
        } else if best.is_tied_with(worse) {
            let percent = 100.0 * best.relative_error.max(worse.relative_error);
            format!(
                "{result}: too close to call. That gap is within {error_name} of {percent:.0}%."
            )
        } else if best.time == Time::ZERO {
            format!("{result}.")
        } else {
            let ratio = fraction(worse.time, best.time);
            format!("{result}: {article}{ratio:.2} times as fast on {machine}.")
        }
    }
}
