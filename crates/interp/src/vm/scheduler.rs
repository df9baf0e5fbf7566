//! The event scheduler: it polls the devices and the host, and sets the fuel to their next
//! deadline.

use mmbasic_cmm2::audio::Mixer;
use mmbasic_cmm2::video::{Frame, Video};
use mmbasic_cmm2::{BasicError, Time};

use super::{DebugEvent, InterruptSource};
use crate::error::{Eval, RunOutcome, UnwindReason};
use crate::host::{ClockKind, HostEvent};
use crate::input_log::InputLog;
use crate::profile::Activity;
use crate::vm::Vm;

/// The longest emulated time between two polls of the host.
const POLL_INTERVAL: Time = Time::from_millis(16);
/// The most fuel for one chain of handlers. An unoptimised build makes no tail calls, and every
/// active FUNCTION can have a chain on the native stack.
const MAX_CHAIN_FUEL: Time =
    if cfg!(debug_assertions) { Time::from_micros(200) } else { POLL_INTERVAL };

pub(super) struct Scheduler {
    /// The host's time at power-on.
    origin: Time,
    /// The time of the next poll.
    due: Time,
    /// The busy time by which the host must be polled again.
    poll_busy_time: Time,
    pub next_vblank: Time,
    /// When the running idle loop began to wait.
    pub waiting_since: Option<Time>,
    needs_window: bool,
    /// Whether the running builtin may have drawn, so that the video work has to be charged.
    pub has_drawn: bool,
    /// Whether the debugger is evaluating an expression, which must not advance the devices.
    is_polling_suspended: bool,
    shown_revision: Option<u64>,
    frame: Frame,
    samples: Vec<i16>,
}

impl Scheduler {
    pub fn new(origin: Time) -> Self {
        Self {
            origin,
            due: Time::ZERO,
            poll_busy_time: Time::ZERO,
            next_vblank: Time::NEVER,
            waiting_since: None,
            needs_window: false,
            has_drawn: false,
            is_polling_suspended: false,
            shown_revision: None,
            frame: Frame::default(),
            samples: Vec::new(),
        }
    }
}

impl Vm {
    /// The time on the program's clock.
    #[inline]
    pub fn now(&mut self) -> Time {
        if self.clock.uses_host_time() {
            self.clock.set_host_time(self.host.real_time() - self.scheduler.origin);
        }
        self.clock.now()
    }

    /// Whether the program has done anything that needs the window.
    pub fn needs_window(&self) -> bool {
        self.scheduler.needs_window
    }

    /// The video device, for a builtin that needs the window. Its drawing is charged afterwards.
    #[inline]
    pub fn video(&mut self) -> &mut Video {
        if !self.scheduler.needs_window {
            self.open_window();
        }
        self.console_video()
    }

    /// The video device, for CLS, COLOUR and other builtins that do not open the window.
    #[inline]
    pub fn console_video(&mut self) -> &mut Video {
        self.scheduler.has_drawn = true;
        &mut self.machine.video
    }

    #[cold]
    pub fn open_window(&mut self) {
        if !std::mem::replace(&mut self.scheduler.needs_window, true) {
            let now = self.now();
            if self.settings.clock == ClockKind::HostUntilWindow {
                self.clock.switch_to_emulated_time();
            }
            self.host.open_window(now);
            self.scheduler.next_vblank = self.machine.video.next_vblank(now);
            self.request_safepoint();
        }
    }

    /// The mixer, advanced to the current time.
    pub fn mixer(&mut self) -> &mut Mixer {
        let now = self.now();
        self.advance_mixer(now);
        self.request_safepoint();
        &mut self.machine.mixer
    }

    fn advance_mixer(&mut self, now: Time) {
        let has_listener = self.machine.mixer.is_in_use() && self.host.needs_audio();
        self.machine.mixer.advance(now, has_listener.then_some(&mut self.scheduler.samples));
        if !self.scheduler.samples.is_empty() {
            self.host.write_audio(&self.scheduler.samples, now);
            self.scheduler.samples.clear();
        }
    }

    /// Makes the next statement enter a safepoint, for instance because a deadline has changed.
    #[inline]
    pub fn request_safepoint(&mut self) {
        self.clock.request_safepoint();
    }

    /// Makes the next statement poll the devices and the host.
    pub(super) fn request_poll(&mut self) {
        self.scheduler.due = Time::ZERO;
        self.request_safepoint();
    }

    /// The earliest deadline of the host, the devices and the timers.
    pub(super) fn next_deadline(&self) -> Time {
        let scheduled = [
            self.machine.input.next_event(),
            self.settings.input_log.as_ref().and_then(InputLog::next_deadline),
            self.machine.mixer.next_event(),
            self.program.interrupts.next_deadline(),
            self.program.interrupts.watchdog_due,
            self.program.interrupts.hook_due,
        ];
        scheduled
            .into_iter()
            .flatten()
            .fold(self.scheduler.due.min(self.scheduler.next_vblank), Time::min)
    }

    pub(super) fn refill_fuel(&mut self) {
        let until_poll = self.scheduler.poll_busy_time - self.clock.busy_time();
        let left = if self.clock.uses_host_time() {
            until_poll
        } else {
            // A statement that ends exactly at the deadline has to exhaust the fuel, because an
            // unbound successor has no cost yet.
            let deadline = self.next_deadline().min(self.next_profile_boundary());
            until_poll.min(deadline - self.clock.now() - Time(1))
        };
        self.clock.set_fuel(left.clamp(Time::ZERO, MAX_CHAIN_FUEL));
        if self.debug_hook.is_some() {
            self.clock.bias_fuel();
        }
    }

    /// Polls the devices only if a deadline has passed, since a safepoint may follow every
    /// statement.
    pub(super) fn poll_devices_if_due(&mut self) -> Eval<()> {
        // The statement about to run may cost more than the fuel that was left.
        let cost = Time(self.current_statement.cost());
        let is_due = self.clock.busy_time() + cost >= self.scheduler.poll_busy_time
            || self.clock.now() >= self.next_deadline();
        if is_due { self.poll_devices() } else { Ok(()) }
    }

    /// Lets Ctrl-C, `--for` and the window act during a long-running builtin.
    #[inline(never)]
    pub fn poll_during_builtin(&mut self) -> Eval<()> {
        self.charge_drawing();
        if self.scheduler.is_polling_suspended { Ok(()) } else { self.poll_devices_if_due() }
    }

    /// The time of the next poll of the host.
    pub(super) fn next_poll_time(&self) -> Time {
        self.scheduler.due
    }

    /// Schedules the polls anew, after the clock has been set back.
    pub(super) fn reschedule(&mut self) {
        if self.scheduler.needs_window {
            let next_vblank = self.machine.video.next_vblank(self.clock.now());
            self.scheduler.next_vblank = self.scheduler.next_vblank.min(next_vblank);
        }
        self.request_poll();
    }

    /// Calls `work`, during which a long-running builtin does not poll.
    pub(crate) fn run_without_polling<T>(&mut self, work: impl FnOnce(&mut Vm) -> T) -> T {
        self.scheduler.is_polling_suspended = true;
        let result = work(self);
        self.scheduler.is_polling_suspended = false;
        result
    }

    /// Advances the devices to the current time, and handles the host's events.
    pub(super) fn poll_devices(&mut self) -> Eval<()> {
        self.sample_as(Activity::Devices, Self::update_devices)?;
        self.run_millisecond_hook()
    }

    fn update_devices(&mut self) -> Eval<()> {
        let now = self.now();
        self.advance_mixer(now);
        // Throttling comes before the frame, so that the frame is shown at its own time.
        if !self.clock.uses_host_time() {
            self.sample_as(Activity::Waiting, |vm| vm.host.throttle_to(now));
        }
        if now >= self.scheduler.next_vblank {
            self.handle_vblank(now);
        }
        while let Some(event) = self.settings.keys.pop_due(now) {
            self.apply_live_input(event, now);
        }
        // This follows the script, whose events until the last record are in the log already.
        self.deliver_recorded_input(now, false);
        let mut is_break = false;
        while let Some(event) = self.host.poll_event(now) {
            match event {
                HostEvent::Input(event) => self.apply_live_input(event, now),
                HostEvent::Break => {
                    is_break = true;
                    break;
                }
                HostEvent::StartProfile => self.request_profile_boundary(true),
                HostEvent::StopProfile => self.request_profile_boundary(false),
                HostEvent::Quit => return Err(self.unwind(UnwindReason::Exit(RunOutcome::Quit))),
            }
        }
        self.machine.input.advance(now);
        let stop_after = self.settings.stop_after.unwrap_or(Time::NEVER);
        self.scheduler.due = (now + POLL_INTERVAL)
            .min(stop_after)
            .min(self.settings.keys.next_due().unwrap_or(Time::NEVER));
        self.scheduler.poll_busy_time = self.clock.busy_time() + POLL_INTERVAL;
        if self.program.interrupts.watchdog_due.take_if(|due| *due <= now).is_some() {
            let error = BasicError::new("Watchdog timeout").with_hint("a board would restart here");
            return Err(
                self.unwind(UnwindReason::Exit(super::lifecycle::fail_without_location(&error)))
            );
        }
        if now >= stop_after || self.replaying_log().is_some_and(|log| log.is_stop_pending()) {
            return Err(self.unwind(UnwindReason::Exit(RunOutcome::TimeLimitReached)));
        }
        if self.machine.input.take_break() || is_break {
            self.stop(RunOutcome::Break, self.current_statement)?;
        }
        self.call_debug_hook(DebugEvent::Poll, self.current_statement)
    }

    /// Adds `elapsed` to the `cmm2` clock while no statement runs, and advances the sound and the
    /// video. No input is read, and a stopped program's watchdog does not count the time.
    pub(crate) fn advance_while_stopped(&mut self, elapsed: Time) {
        if !self.clock.uses_host_time() {
            self.clock.add_idle_time(elapsed);
        }
        if let Some(due) = &mut self.program.interrupts.watchdog_due {
            *due += elapsed;
        }
        let now = self.now();
        self.advance_mixer(now);
        if now >= self.scheduler.next_vblank {
            self.handle_vblank(now);
        }
        self.request_safepoint();
    }

    /// Sends `frame` to the host, and no other until the screen changes.
    pub(crate) fn present_in_place_of_screen(&mut self, frame: &mut Frame) {
        let now = self.now();
        self.scheduler.shown_revision = Some(self.machine.video.revision());
        self.host.present_frame(frame, now);
    }

    fn handle_vblank(&mut self, now: Time) {
        let (x, y) = self
            .machine
            .input
            .mouse
            .position(self.machine.video.mode().width, self.machine.video.mode().height);
        self.machine.video.follow_mouse(x, y);
        if self.machine.video.has_vblank_work() {
            self.machine.video.handle_vblank(now);
            // The board does this by DMA, while the program runs on.
            self.machine.video.counters_mut().reset();
        }
        self.program.interrupts.is_frame_pending |=
            self.program.interrupts.handler(InterruptSource::Frame).is_some();
        self.scheduler.next_vblank = self.machine.video.next_vblank(now);
        if self.scheduler.shown_revision != Some(self.machine.video.revision())
            && self.host.needs_frame(now)
        {
            self.machine.video.scan_out(&mut self.scheduler.frame);
            self.scheduler.shown_revision = Some(self.machine.video.revision());
            self.host.present_frame(&mut self.scheduler.frame, now);
        }
    }
}
