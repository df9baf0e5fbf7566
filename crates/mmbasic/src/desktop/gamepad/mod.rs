//! The host's first gamepad, as the machine's Wii controller.
//!
//! Buttons map by position, so the right face button is the Classic's A regardless of its label.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "portable.rs")]
mod driver;
#[cfg(target_os = "linux")]
mod layout;

use mmbasic_cmm2::input::{Event, PadState};

#[derive(Default)]
pub struct Gamepad {
    driver: driver::Driver,
    /// The last state sent to the machine, if any. The inner `None` means that no pad is attached.
    reported_state: Option<Option<PadState>>,
}

impl Gamepad {
    /// Returns the events since the last call, including attachment and detachment.
    pub fn poll_events(&mut self) -> impl Iterator<Item = Event> {
        let state = self.driver.read_state();
        let previous = self.reported_state.replace(state);
        let has_attachment_changed = previous.map(|state| state.is_some()) != Some(state.is_some());
        let attachment = has_attachment_changed.then_some(Event::PadAttached(state.is_some()));
        attachment.into_iter().chain(state.filter(|_| previous != Some(state)).map(Event::Pad))
    }

    /// Makes the next `poll_events` report the full state, for a new run.
    pub fn reset_reported_state(&mut self) {
        self.reported_state = None;
    }
}
