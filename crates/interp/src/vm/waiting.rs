//! Waiting: PAUSE, vertical blanking and idle loops. Devices are polled meanwhile.

use mmbasic_cmm2::Time;

use super::{StatementRef, Vm};
use crate::error::Eval;
use crate::profile::{Activity, FrameEnd};

/// The longest sleep between two polls on the host clock.
const MAX_HOST_SLEEP: Time = Time::from_millis(8);

impl Vm {
    /// Lets time pass until `end` or the next deadline, whichever is first, and polls the devices.
    pub(super) fn idle_until(&mut self, end: Time) -> Eval<()> {
        let start = self.now();
        let duration = (self.next_deadline().min(end) - start).max(Time::ZERO);
        if self.clock.uses_host_time() {
            self.sample_as(Activity::Waiting, |vm| vm.host.sleep(duration.min(MAX_HOST_SLEEP)));
        } else {
            self.clock.add_idle_time(duration);
        }
        self.record_wait(start);
        self.poll_devices()
    }

    /// Sleeps between two iterations of an idle loop, for a sixteenth of the time waited so far. A
    /// short wait stays exact, and a long one ends at most 1 ms late.
    pub(crate) fn sleep_with_backoff(&mut self, current: StatementRef) -> Eval<()> {
        const MILLISECOND: Time = Time::from_millis(1);
        if !self.clock.uses_host_time() {
            return Ok(());
        }
        let now = self.now();
        let waited = now - *self.scheduler.waiting_since.get_or_insert(now);
        if waited < MILLISECOND {
            return Ok(());
        }
        self.current_statement = current;
        self.request_safepoint();
        self.idle_until(now + Time(waited.0 / 16).min(MILLISECOND))
    }

    /// Restarts the back-off, because the event that an idle loop waited for may have occurred.
    #[inline]
    pub(crate) fn reset_backoff(&mut self) {
        self.scheduler.waiting_since = None;
    }

    fn wait(&mut self, end: Time, takes_interrupts: bool) -> Eval<()> {
        self.charge_drawing();
        let (current, was_masked) =
            (self.current_statement, self.program.interrupts.set_masked(true));
        self.program.interrupts.set_masked(was_masked || !takes_interrupts);
        let mut waited = Ok(());
        while waited.is_ok() && self.now() < end {
            waited = self.dispatch_interrupts(current).and_then(|()| self.idle_until(end));
        }
        self.program.interrupts.set_masked(was_masked);
        self.request_safepoint();
        waited
    }

    /// Waits until `end`, with interrupts masked.
    pub fn wait_until(&mut self, end: Time) -> Eval<()> {
        self.wait(end, false)
    }

    /// Waits until `end` and runs interrupt handlers meanwhile, as PAUSE does. Only a command may
    /// call this.
    pub fn pause_until(&mut self, end: Time) -> Eval<()> {
        self.wait(end, true)
    }

    /// Ends a frame, and waits for the start of the next vertical blanking.
    pub fn wait_for_vblank(&mut self) -> Eval<()> {
        self.open_window();
        self.record_frame_end(FrameEnd::VerticalBlank);
        self.synchronize_with_display()
    }

    /// Waits for the start of the next vertical blanking, without ending a frame.
    pub fn synchronize_with_display(&mut self) -> Eval<()> {
        self.charge_drawing();
        let now = self.now();
        let vblank = self.machine.video.next_vblank(now);
        self.scheduler.next_vblank = self.scheduler.next_vblank.min(vblank);
        self.wait_until(vblank)
    }
}
