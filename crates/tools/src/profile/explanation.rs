//! Why each of the costliest lines is slow, with the advice for it.

use mmbasic_interp::profile::{Line, LinePart};

use super::Report;
use super::advice::{Advice, find_advice};
use super::numbers::{format_duration, format_percent, fraction};

const MAX_EXPLAINED_LINES: usize = 25;
const MIN_POLLS_PER_FRAME: u64 = 20;
/// A line with a smaller share of the work is not explained.
const MIN_LINE_SHARE: f64 = 0.005;
/// A smaller share of a line's time is not named as a cause.
const MIN_CAUSE_SHARE: f64 = 0.1;
/// The amount of an operation's costliest work is named if it has this share of the operation's time.
const MIN_WORK_SHARE: f64 = 0.3;

pub struct Explanation<'a> {
    pub line: &'a Line,
    pub cause: String,
    /// The greatest saving first.
    pub advice: Vec<&'a Advice>,
}

impl Report {
    /// Returns the explanations of the costliest lines, the costliest first.
    pub(super) fn explain_lines(&self) -> Vec<Explanation<'_>> {
        let mut lines = self.rank_lines(MAX_EXPLAINED_LINES);
        lines.retain(|line| self.share(line.timings.busy) >= MIN_LINE_SHARE);
        let advice = self.advice.get_or_init(|| {
            let working_lines: Vec<_> =
                lines.iter().copied().filter(|it| !self.is_busy_wait(it)).collect();
            find_advice(&self.profile, self.board, &working_lines)
        });
        let explain = |line| Explanation {
            line,
            cause: match self.is_busy_wait(line) {
                true => {
                    "It polls in a busy wait, so a faster test would only run more often.".into()
                }
                false => self.describe_cause(line),
            },
            advice: advice.iter().filter(|advice| advice.line == line.id).collect(),
        };
        lines.into_iter().map(explain).collect()
    }

    /// Whether `line` tests the clock or the keyboard many times in each frame.
    fn is_busy_wait(&self, line: &Line) -> bool {
        let frame_count = self.profile.frames.as_ref().map_or(1, |frames| frames.count);
        let repeats = |names: &[&str]| {
            line.parts.iter().any(|part| {
                part.call_count >= MIN_POLLS_PER_FRAME * frame_count
                    && names.contains(&&*self.profile.operations[part.operation].name)
            })
        };
        repeats(&["TIMER", "INKEY$", "GETSCANLINE"]) && repeats(&["IF", "LOOP"])
    }

    fn describe_cause(&self, line: &Line) -> String {
        let get_share = |part: &LinePart| fraction(part.busy_time, line.timings.busy);
        let describe_part = |part: &LinePart| {
            let name = &*self.profile.operations[part.operation].name;
            let runs = line.execution_count.max(1);
            let count = (part.call_count + runs / 2) / runs;
            let describe_count = |verb: &str, noun: &str| match count {
                0 => format!("{verb} {noun}s"),
                _ => format!("{verb} {}", crate::text::format_count(count as usize, noun)),
            };
            let activity = match name {
                "variables" => describe_count("looking up", "name"),
                "subscripts" => describe_count("indexing", "element"),
                "literals" => describe_count("parsing", "literal"),
                "statements" => describe_count("dispatching", "statement"),
                "routine calls" => describe_count("making", "call"),
                "skipped text" => "scanning past skipped text".to_owned(),
                "IF" | "ELSEIF" => format!("splitting the {name}'s text"),
                _ if count > 1 => format!("in {count} uses of {name}"),
                _ => format!("in {name}"),
            };
            let main_cause = part
                .causes
                .iter()
                .max_by_key(|cause| cause.time)
                .filter(|cause| fraction(cause.time, part.busy_time) >= MIN_WORK_SHARE)
                .map(|cause| (cause.amount as u64 / runs, cause.name))
                .filter(|&(amount, _)| amount > 1);
            let detail = main_cause.map(|(amount, name)| format!(" ({amount} {name})"));
            format!("{:.0}% {activity}{}", 100.0 * get_share(part), detail.unwrap_or_default())
        };
        let major_count = line.parts.iter().filter(|it| get_share(it) >= MIN_CAUSE_SHARE).count();
        let parts: Vec<_> =
            line.parts.iter().take(major_count.clamp(1, 4)).map(describe_part).collect();
        format!("Its time is {}.", parts.join(", "))
    }

    pub(super) fn describe_saving(&self, advice: &Advice) -> String {
        let share = format_percent(self.share(advice.saving));
        format!("Save {} ({share})", format_duration(advice.saving))
    }
}
