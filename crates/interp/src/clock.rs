//! The program's clock, and the fuel counter that schedules safepoints.
//!
//! Each statement subtracts its estimated CMM2 cost from `fuel`, which is set to run out at the
//! next deadline: a tick, a vertical blank or a poll of the host. The hot path therefore has one
//! subtraction and one branch, whichever clock is selected and whichever timers are armed.
//!
//! Invariant: this module never reads host time. The scheduler passes it in.

use mmbasic_cmm2::Time;

/// Far more than any fuel or any cost.
const FUEL_BIAS: i64 = 1 << 60;

#[derive(Clone, Default)]
pub(crate) struct Clock {
    /// The busy time until the next safepoint, in nanoseconds.
    pub fuel: i64,
    /// The total busy time at which `fuel` reaches zero.
    deadline: i64,
    /// On the `cmm2` clock, the current time minus the busy time. Most of it is time spent waiting.
    idle_time: Time,
    /// The last reading of the host clock, or `None` on the `cmm2` clock.
    host_reading: Option<Time>,
}

impl Clock {
    /// Returns the estimated time that a board would have been busy so far, excluding waits.
    #[inline]
    pub fn busy_time(&self) -> Time {
        Time(self.deadline - self.fuel)
    }

    /// Returns the current time. On the host clock, that is the last `set_host_time` reading.
    #[inline]
    pub fn now(&self) -> Time {
        self.host_reading.unwrap_or_else(|| self.busy_time() + self.idle_time)
    }

    #[inline]
    pub fn uses_host_time(&self) -> bool {
        self.host_reading.is_some()
    }

    /// Selects the host clock, and sets its current time to `reading`.
    pub fn set_host_time(&mut self, reading: Time) {
        self.host_reading = Some(reading);
    }

    /// Selects the `cmm2` clock. `now` is continuous across the switch.
    pub fn switch_to_emulated_time(&mut self) {
        if let Some(reading) = self.host_reading.take() {
            self.idle_time = reading - self.busy_time();
        }
    }

    /// Advances the `cmm2` clock by `duration` without adding busy time.
    pub fn add_idle_time(&mut self, duration: Time) {
        self.idle_time += duration;
    }

    /// Schedules the next safepoint after `budget` more busy time. `busy_time` is unchanged.
    #[inline]
    pub fn set_fuel(&mut self, budget: Time) {
        self.deadline = self.busy_time().0 + budget.0;
        self.fuel = budget.0;
    }

    /// Makes the fuel negative until it is next set, without changing the time or losing the budget.
    pub fn bias_fuel(&mut self) {
        self.fuel -= FUEL_BIAS;
        self.deadline -= FUEL_BIAS;
    }

    /// Whether the fuel is biased, and would otherwise suffice for `cost`.
    #[inline]
    pub fn has_biased_fuel_for(&self, cost: i64) -> bool {
        (cost - FUEL_BIAS..-FUEL_BIAS / 2).contains(&self.fuel)
    }

    /// Exhausts the fuel, so that the next statement reaches a safepoint.
    #[inline]
    pub fn request_safepoint(&mut self) {
        self.set_fuel(Time(-1));
    }
}
