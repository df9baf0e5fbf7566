//! What the debugger remembers of the statements that have run, which is where it can go back to.

use mmbasic_cmm2::Time;
use mmbasic_interp::debug::StatementEntry;
use mmbasic_interp::profile::FrameEnd;

use super::StopReason;

/// A kind of frame end that has not occurred for this long does not delimit the program's frames.
const FRAME_END_TIMEOUT: Time = Time::from_millis(1_000);
const DEPTH_COUNT: usize = u8::MAX as usize + 1;

/// A statement entry at which a breakpoint applied.
#[derive(Clone)]
pub(super) struct Hit {
    pub time: Time,
    pub reason: StopReason,
}

/// The history of one power-on.
pub(super) struct History {
    /// By depth, the time of the last statement entry.
    statement_times: [Option<Time>; DEPTH_COUNT],
    /// The same, for statements that start a line.
    line_times: [Option<Time>; DEPTH_COUNT],
    /// The last hit since the breakpoints had the revision `hits_revision`.
    last_hit: Option<Hit>,
    hits_revision: u64,
    /// Whether that revision has applied since power-on.
    has_all_hits: bool,
    /// Each kind of frame end that has occurred, with its last time.
    frame_ends: Vec<(FrameEnd, Time)>,
}

fn find_latest(times: &[Option<Time>; DEPTH_COUNT], max_depth: u8) -> Option<Time> {
    times[..=usize::from(max_depth)].iter().copied().max().flatten()
}

impl History {
    pub fn new(breakpoints_revision: u64) -> Self {
        Self {
            statement_times: [None; DEPTH_COUNT],
            line_times: [None; DEPTH_COUNT],
            last_hit: None,
            hits_revision: breakpoints_revision,
            has_all_hits: true,
            frame_ends: Vec::new(),
        }
    }

    #[inline]
    pub fn record_entry(&mut self, entry: &StatementEntry) {
        self.statement_times[usize::from(entry.depth)] = Some(entry.time);
        if entry.starts_line {
            self.line_times[usize::from(entry.depth)] = Some(entry.time);
        }
    }

    /// Returns the time of the last statement entry at `max_depth` or shallower.
    pub fn find_previous_statement(&self, max_depth: u8) -> Option<Time> {
        find_latest(&self.statement_times, max_depth)
    }

    /// Returns the time at which the last line at `max_depth` or shallower started.
    pub fn find_previous_line(&self, max_depth: u8) -> Option<Time> {
        find_latest(&self.line_times, max_depth)
    }

    pub fn record_hit(&mut self, hit: Hit) {
        if self.last_hit.as_ref().is_none_or(|last| last.time <= hit.time) {
            self.last_hit = Some(hit);
        }
    }

    /// Discards the last hit if the breakpoints have changed to `revision`.
    pub fn track_breakpoints(&mut self, revision: u64) {
        if std::mem::replace(&mut self.hits_revision, revision) != revision {
            (self.last_hit, self.has_all_hits) = (None, false);
        }
    }

    /// Returns the last hit, or the program's entry if there was none. Returns `None` if only a
    /// replay with the current breakpoints can tell.
    pub fn find_previous_hit(&self) -> Option<Hit> {
        let entry = || Hit { time: Time::ZERO, reason: StopReason::Entry };
        self.last_hit.clone().or_else(|| self.has_all_hits.then(entry))
    }

    /// Records a frame end, and returns whether it is of the most reliable kind that is in use.
    pub fn record_frame_end(&mut self, end: FrameEnd, now: Time) -> bool {
        self.frame_ends.retain(|&(other, time)| other != end && now < time + FRAME_END_TIMEOUT);
        let is_most_reliable = self.frame_ends.iter().all(|&(other, _)| other as u8 > end as u8);
        self.frame_ends.push((end, now));
        is_most_reliable
    }

    /// The time from which the program is taken to have no frame ends.
    pub fn frameless_time(&self) -> Time {
        self.frame_ends.last().map_or(Time::ZERO, |&(_, time)| time) + FRAME_END_TIMEOUT
    }
}
