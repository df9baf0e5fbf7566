//! Connects the input devices to `Settings::input_log`. Without a log, input passes through.

use mmbasic_cmm2::Time;
use mmbasic_cmm2::input::{Event, Input};

use super::Vm;
use crate::error::Eval;
use crate::input_log::{InputLog, RecordedInput};
use crate::profile::Poll;

impl Vm {
    /// The input devices, for a builtin that returns their state to the program.
    #[inline]
    pub fn read_input(&mut self) -> &mut Input {
        self.record_poll(Poll::Input);
        if self.settings.input_log.is_some() {
            self.advance_progress(InputLog::count_read);
        }
        &mut self.machine.input
    }

    /// Counts the end of a frame, if input could have affected that frame.
    pub(super) fn count_input_frame(&mut self) {
        if let Some(log) = &self.settings.input_log
            && (log.has_read_in_frame() || self.program.interrupts.has_input_handler())
        {
            self.advance_progress(InputLog::count_frame);
        }
    }

    #[inline(never)]
    fn advance_progress(&mut self, count: fn(&mut InputLog, Time)) {
        let now = self.clock.now();
        let has_delivered = self.deliver_recorded_input(now, true);
        let Some(log) = &mut self.settings.input_log else { return };
        let previous_deadline = log.next_deadline().unwrap_or(Time::NEVER);
        count(log, now);
        if has_delivered || log.is_stop_pending() {
            self.request_poll();
        } else if log.next_deadline().is_some_and(|deadline| deadline < previous_deadline) {
            self.request_safepoint();
        }
    }

    /// Applies the recorded events that are due, and returns whether there were any.
    pub(super) fn deliver_recorded_input(&mut self, now: Time, is_progressing: bool) -> bool {
        let Some(log) = &mut self.settings.input_log else { return false };
        let (mut lag, mut has_delivered) = (log.lag(), false);
        while let Some(event) = log.pop_due_event(now, is_progressing) {
            // In a program that has become faster, a release must not be delayed by more frames.
            self.machine.input.shift_timers(log.lag() - lag);
            self.machine.input.apply(event, now);
            (lag, has_delivered) = (log.lag(), true);
        }
        has_delivered
    }

    /// Applies and records an `event` from the host or a key script, except during a replay.
    pub(crate) fn apply_live_input(&mut self, event: Event, now: Time) {
        let log = self.settings.input_log.as_mut();
        if log.is_none_or(|log| log.append(RecordedInput::Event(event), now)) {
            self.machine.input.apply(event, now);
        }
    }

    /// Waits for `end` or the next deadline, for a caller that cannot progress without a key.
    pub(super) fn idle_until_input(&mut self, end: Time) -> Eval<()> {
        self.settings.input_log.iter_mut().for_each(|log| log.set_blocked(true));
        let result = self.idle_until(end);
        self.settings.input_log.iter_mut().for_each(|log| log.set_blocked(false));
        result
    }

    /// The input log, while it is the only source of input.
    pub(super) fn replaying_log(&mut self) -> Option<&mut InputLog> {
        self.settings.input_log.as_mut().filter(|log| !log.is_live())
    }
}
