//! The headline figures of a report, and its caveats.

use mmbasic_cmm2::{Board, Time};
use mmbasic_interp::RunOutcome;
use mmbasic_interp::cost::Evidence;
use mmbasic_interp::profile::{FrameEnd, Frames, Timings};

use super::Report;
use super::numbers::{format_duration, format_percent, fraction, group_digits};
use super::tables::describe_evidence;

/// If frames hold a smaller share of the work, the report says that its tables cover more.
const MIN_FRAME_SHARE: f64 = 0.8;

/// One entry of the summary.
pub struct SummaryItem {
    pub label: &'static str,
    pub value: String,
    pub remark: String,
}

fn describe_frame_end(end: FrameEnd) -> &'static str {
    match end {
        FrameEnd::VerticalBlank => "a wait for blanking",
        FrameEnd::PageCopy => "a copy to page 0",
        FrameEnd::Pause => "a PAUSE",
    }
}

impl Report {
    /// Describes the board that the estimates are for, and the run's outcome.
    pub(super) fn describe_run(&self) -> String {
        format!("estimated for {}; {}", self.describe_board(), self.describe_outcome())
    }

    pub(super) fn describe_board(&self) -> String {
        let generation = if self.board == Board::G1 { 1 } else { 2 };
        format!("a generation {generation} CMM2 at {} MHz", self.board.megahertz())
    }

    pub(super) fn describe_outcome(&self) -> &'static str {
        match self.outcome {
            RunOutcome::Finished => "ran to its end",
            RunOutcome::TimeLimitReached => "stopped at its time limit",
            RunOutcome::Quit => "closed before its end",
            RunOutcome::Break => "stopped by Ctrl-C",
            RunOutcome::Failed(_) => "stopped by an error",
        }
    }

    pub(super) fn summarize(&self) -> Vec<SummaryItem> {
        let profile = &self.profile;
        let Timings { busy, waiting, host } = profile.total;
        let item = |label, value, remark| SummaryItem { label, value, remark };
        let busy_percent = format_percent(fraction(busy, busy + waiting));
        let sampling = match profile.host_sample_count {
            0 => "not sampled: too short a run, or a browser's".to_owned(),
            samples => format!(
                "{} samples; besides, {} on devices and {} waiting",
                group_digits(samples),
                format_duration(profile.host_devices),
                format_duration(profile.host_waiting)
            ),
        };
        let mut items = vec![
            item("CMM2 work", format_duration(busy), self.describe_error()),
            item(
                "Waiting",
                format_duration(waiting),
                format!("the board is busy {busy_percent} of the time"),
            ),
            item("This computer", format_duration(host), sampling),
        ];
        items.extend(profile.frames.iter().flat_map(summarize_frames));
        items
    }

    /// Returns what a reader has to know in order to interpret the tables.
    pub(super) fn list_caveats(&self) -> Vec<String> {
        let (profile, mut caveats) = (&self.profile, Vec::new());
        if profile.is_partial {
            let [from, to] = [profile.range.start, profile.range.end].map(Time::seconds);
            caveats.push(match profile.range.is_empty() {
                true => format!("The run ended at {to:.3} s, before the part to be profiled."),
                false => format!("This covers part of the run: --from {from:.3} --to {to:.3}"),
            });
        }
        if let Some(frames) = &profile.frames
            && self.share(frames.busy_time) < MIN_FRAME_SHARE
        {
            caveats.push(format!(
                "Only {} of the work is in frames. The tables also cover loading, title screens \
                 and menus. To begin at the first frame, use --from {:.3}",
                format_percent(self.share(frames.busy_time)),
                frames.started_at.seconds()
            ));
        }
        caveats.extend(profile.is_truncated.then(|| {
            "The run had more call paths or chained programs than are kept apart, so inclusive \
             times are lower bounds."
                .to_owned()
        }));
        caveats
    }

    /// Describes the error bound of the total, and the evidence that it follows from.
    fn describe_error(&self) -> String {
        let times = self.profile.evidence();
        let describe_part = |evidence| {
            let percent = (100.0 * self.share(times.get(evidence))).round();
            (percent > 0.0).then(|| format!("{percent}% from {}", describe_evidence(evidence)))
        };
        let parts: Vec<_> = Evidence::ALL.into_iter().filter_map(describe_part).collect();
        let bound = format!("give or take {:.0}%", 100.0 * times.relative_error());
        if parts.is_empty() { bound } else { format!("{bound}: {}", parts.join(", ")) }
    }
}

pub fn frames_per_second(frames: &Frames) -> f64 {
    fraction(Time::from_millis(1000), frames.elapsed) * frames.count as f64
}

fn summarize_frames(frames: &Frames) -> [SummaryItem; 3] {
    let (rate, end) = (frames_per_second(frames), describe_frame_end(frames.end));
    let over = format_percent(frames.over_budget_count as f64 / frames.count as f64);
    let [median, high, worst, budget] =
        [frames.median, frames.percentile_99, frames.slowest[0].busy_time, frames.budget]
            .map(format_duration);
    [
        ("Frames", group_digits(frames.count), format!("{rate:.1} a second, each ending at {end}")),
        (
            "Work a frame",
            format_duration(frames.mean()),
            format!("median {median}, 99th percentile {high}, worst {worst}"),
        ),
        (
            "Over budget",
            group_digits(frames.over_budget_count),
            format!("{over} took more than {budget}"),
        ),
    ]
    .map(|(label, value, remark)| SummaryItem { label, value, remark })
}
