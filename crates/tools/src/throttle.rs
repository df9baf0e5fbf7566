//! Throttles the emulated clock to real time, and measures its speed.

use std::time::Duration;

use mmbasic_cmm2::Time;

// A CMM2 ignores Ctrl on a function key, so no program uses these combinations.
const FULL_SPEED_KEY: &str = "Ctrl+Shift+F1";
const PAUSE_KEY: &str = "Ctrl+Shift+F2";

/// A shorter sleep has more overhead than benefit.
const MIN_SLEEP: Time = Time::from_millis(2);
/// Beyond this drift, after a stall or a restart, the clocks are resynchronised instead of catching
/// up.
const MAX_DRIFT: Time = Time::from_millis(200);
const SPEED_SAMPLE_INTERVAL: Time = Time::from_millis(1000);

pub struct Throttle {
    read_clock: fn() -> Time,
    /// The origin of real time. It advances by the length of each pause, which excludes pauses.
    epoch: Time,
    paused_at: Option<Time>,
    is_full_speed: bool,
    /// Real time minus emulated time. `None` until the emulated clock is throttled.
    offset: Option<Time>,
    /// Real and emulated time at the last speed measurement.
    measured_at: (Time, Time),
    speed: f64,
    is_status_current: bool,
}

impl Throttle {
    /// `read_clock` returns the host's monotonic time, from any origin.
    pub fn new(read_clock: fn() -> Time) -> Self {
        Self {
            read_clock,
            epoch: read_clock(),
            paused_at: None,
            is_full_speed: false,
            offset: None,
            measured_at: (Time::ZERO, Time::ZERO),
            speed: 1.0,
            is_status_current: false,
        }
    }

    pub fn real_time(&self) -> Time {
        self.paused_at.unwrap_or_else(self.read_clock) - self.epoch
    }

    /// Resynchronises at the emulated time `now`, after an interval in which no program ran.
    pub fn restart(&mut self, now: Time) {
        let real = self.real_time();
        (self.offset, self.measured_at) = (None, (real, now));
        self.is_status_current = false;
    }

    /// Returns how long to sleep for real time to reach the emulated time `now`, if at all.
    pub fn compute_sleep(&mut self, now: Time) -> Option<Duration> {
        let real = self.real_time();
        let lead = now + *self.offset.get_or_insert(real - now) - real;
        if self.is_full_speed || lead.0.abs() > MAX_DRIFT.0 {
            self.offset = Some(real - now);
            return None;
        }
        (lead >= MIN_SLEEP).then(|| lead.to_duration())
    }

    /// Makes the next `take_status_text` return a text.
    pub fn invalidate_status(&mut self) {
        self.is_status_current = false;
    }

    pub fn toggle_full_speed(&mut self) {
        self.is_full_speed ^= true;
        self.is_status_current = false;
    }

    pub fn is_full_speed(&self) -> bool {
        self.is_full_speed
    }

    pub fn toggle_pause(&mut self) {
        match self.paused_at.take() {
            Some(instant) => self.epoch += (self.read_clock)() - instant,
            None => self.paused_at = Some((self.read_clock)()),
        }
        self.is_status_current = false;
    }

    pub fn is_paused(&self) -> bool {
        self.paused_at.is_some()
    }

    /// Returns the text for the window title, if it may have changed since the last call.
    pub fn take_status_text(&mut self, now: Time) -> Option<String> {
        let (real, (previous_real, previous_emulated)) = (self.real_time(), self.measured_at);
        if real - previous_real >= SPEED_SAMPLE_INTERVAL {
            self.speed = (now - previous_emulated).seconds() / (real - previous_real).seconds();
            self.measured_at = (real, now);
        } else if self.is_status_current {
            return None;
        }
        self.is_status_current = true;
        let speed = self.speed;
        Some(match self.is_full_speed {
            _ if self.is_paused() => format!("paused ({PAUSE_KEY} resumes)"),
            // Only the `cmm2` clock is throttled.
            _ if self.offset.is_none() => "host clock".into(),
            true => format!("{speed:.1}x CMM2 speed ({FULL_SPEED_KEY}: board speed)"),
            false => format!("{speed:.1}x CMM2 speed ({FULL_SPEED_KEY}: full speed)"),
        })
    }
}
