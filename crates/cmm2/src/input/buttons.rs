//! The state of up to 16 buttons. A short press stays visible long enough to be polled.

use super::MIN_PRESS_DURATION;
use crate::Time;

#[derive(Debug, Default)]
pub(super) struct Buttons {
    held: u16,
    visible_until: [Time; 16],
}

impl Buttons {
    /// Records the bit mask `held`, and returns the newly pressed bits.
    pub fn set(&mut self, held: u16, now: Time) -> u16 {
        let pressed = held & !self.held;
        self.held = held;
        for (bit, until) in self.visible_until.iter_mut().enumerate() {
            if pressed >> bit & 1 == 1 {
                *until = now + MIN_PRESS_DURATION;
            }
        }
        pressed
    }

    pub fn shift_timers(&mut self, offset: Time) {
        self.visible_until.iter_mut().for_each(|until| *until += offset);
    }

    pub fn held(&self) -> u16 {
        self.held
    }

    pub fn visible(&self, now: Time) -> u16 {
        let recent = self.visible_until.iter().enumerate().filter(|(_, until)| now < **until);
        recent.fold(self.held, |bits, (bit, _)| bits | 1 << bit)
    }
}
