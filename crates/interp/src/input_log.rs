//! Recording of a run's input, and the schedule on which a recording is replayed.
//!
//! Each record has a time and the program's [`Progress`]. Against the same program the two agree,
//! and the replay is exact. Against an edited program progress wins: a record is delivered after
//! the same number of frames and input reads, and its time only positions it between two reads.
//!
//! Invariant: progress depends only on the statements executed, never on where safepoints fall.

use std::cmp::Ordering;

use mmbasic_cmm2::Time;
use mmbasic_cmm2::input::Event;

/// A program that reads input for this long without ending a frame is taken to have no frames.
const FRAME_TIMEOUT: Time = Time::from_millis(2_000);
/// After this long without progress, records are delivered by their times alone.
const PROGRESS_TIMEOUT: Time = Time::from_millis(60_000);
/// How long a program may continue to read input after the point at which the recorded one exited.
const EXIT_TIMEOUT: Time = Time::from_millis(10_000);

/// How far a program has advanced, in units that do not depend on its speed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Progress {
    /// The completed frames in which the program read input or had an input interrupt enabled.
    pub frame_count: u64,
    /// The reads of the keyboard, a controller or the mouse since the last such frame.
    pub read_count: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecordedInput {
    Event(Event),
    /// The program waited for a key when none could arrive any more.
    EndOfInput,
    /// The user or a time limit stopped the run.
    Stop,
    /// The program ended by itself.
    Exit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InputRecord {
    pub time: Time,
    pub progress: Progress,
    pub input: RecordedInput,
}

/// The input of one run on the `cmm2` clock. While records remain, live input is discarded.
#[derive(Debug, Default)]
pub struct InputLog {
    records: Vec<InputRecord>,
    /// The index of the next record to deliver.
    next_index: usize,
    /// Whether live input is accepted and appended once the records are exhausted.
    is_recording: bool,
    progress: Progress,
    /// The delivery time of the last record minus its recorded time.
    lag: Time,
    last_progress_time: Time,
    /// The time of the first read in the current frame.
    first_read_time: Option<Time>,
    /// Whether the program is blocked until a key arrives.
    is_blocked: bool,
    is_input_ended: bool,
    /// When [`RecordedInput::Exit`] was delivered.
    exit_time: Option<Time>,
    is_stop_pending: bool,
}

impl InputLog {
    /// Returns a log that replays `records`, and then ends as the recorded run did.
    pub fn replay(records: Vec<InputRecord>) -> Self {
        Self { records, ..Self::default() }
    }

    /// Returns a log that replays `records`, which may be empty, and then appends live input. Keys
    /// that are held at a final [`RecordedInput::Stop`] are released there.
    pub fn record(mut records: Vec<InputRecord>) -> Self {
        records.pop_if(|last| last.input == RecordedInput::Exit);
        if let Some(last) = records.last_mut().filter(|last| last.input == RecordedInput::Stop) {
            last.input = RecordedInput::Event(Event::ReleaseAll);
        }
        Self { records, is_recording: true, ..Self::default() }
    }

    /// Returns all the records. If live input has taken over, the last one is `ending` at `now`.
    pub fn to_records(&self, ending: RecordedInput, now: Time) -> Vec<InputRecord> {
        let last = InputRecord { time: now, progress: self.progress, input: ending };
        self.records.iter().copied().chain(self.is_live().then_some(last)).collect()
    }

    /// Whether the host's input is accepted.
    pub fn is_live(&self) -> bool {
        self.is_recording && self.next_index == self.records.len()
    }

    /// The number of records that have been delivered or appended.
    pub fn delivered_count(&self) -> usize {
        self.next_index
    }

    /// Discards the records that have not been delivered, except the first `kept_count`.
    pub fn truncate(&mut self, kept_count: usize) {
        self.records.truncate(self.next_index.max(kept_count));
    }

    /// Appends live `input`, and returns whether the machine should receive it.
    pub(crate) fn append(&mut self, input: RecordedInput, now: Time) -> bool {
        let is_live = self.is_live();
        if is_live {
            self.records.push(InputRecord { time: now, progress: self.progress, input });
            self.next_index += 1;
        }
        is_live
    }

    /// Returns the time from which the next record is due, unless the program progresses first.
    pub(crate) fn next_deadline(&self) -> Option<Time> {
        let record = self.records.get(self.next_index)?;
        let scheduled = record.time + self.lag;
        let timeout = match (record.progress.cmp(&self.progress), self.first_read_time) {
            (Ordering::Less, _) => return Some(Time::ZERO),
            (Ordering::Equal, _) => return Some(scheduled),
            _ if self.is_blocked => Time::ZERO,
            (_, Some(time)) if record.progress.frame_count > self.progress.frame_count => {
                time + FRAME_TIMEOUT
            }
            _ => self.last_progress_time + PROGRESS_TIMEOUT,
        };
        // An unedited program can still reach the record's progress at the scheduled time itself.
        Some(timeout.max(scheduled + Time(1)))
    }

    /// Delivers the records that are due at `now`, up to the first event, which it returns. With
    /// `is_progressing`, those of the current progress are due whatever their time.
    pub(crate) fn pop_due_event(&mut self, now: Time, is_progressing: bool) -> Option<Event> {
        loop {
            let record = *self.records.get(self.next_index)?;
            let is_forced = is_progressing && record.progress <= self.progress;
            if !is_forced && self.next_deadline()? > now {
                return None;
            }
            self.next_index += 1;
            self.progress = self.progress.max(record.progress);
            (self.lag, self.is_blocked) = (now - record.time, false);
            match record.input {
                RecordedInput::Event(event) => return Some(event),
                RecordedInput::EndOfInput => self.is_input_ended = true,
                RecordedInput::Stop => self.is_stop_pending = true,
                RecordedInput::Exit => self.exit_time = Some(now),
            }
        }
    }

    pub(crate) fn lag(&self) -> Time {
        self.lag
    }

    pub(crate) fn count_read(&mut self, now: Time) {
        self.progress.read_count += 1;
        self.last_progress_time = now;
        self.first_read_time.get_or_insert(now);
        self.is_stop_pending |= self.exit_time.is_some_and(|time| now > time + EXIT_TIMEOUT);
    }

    pub(crate) fn has_read_in_frame(&self) -> bool {
        self.first_read_time.is_some()
    }

    pub(crate) fn count_frame(&mut self, now: Time) {
        self.progress = Progress { frame_count: self.progress.frame_count + 1, read_count: 0 };
        (self.last_progress_time, self.first_read_time) = (now, None);
    }

    /// Whether a wait for a key can still end, with a key or with the run.
    pub(crate) fn may_deliver_input(&self) -> bool {
        self.is_stop_pending || (!self.is_input_ended && self.next_index < self.records.len())
    }

    pub(crate) fn set_blocked(&mut self, is_blocked: bool) {
        self.is_blocked = is_blocked;
    }

    pub(crate) fn is_stop_pending(&self) -> bool {
        self.is_stop_pending
    }
}
