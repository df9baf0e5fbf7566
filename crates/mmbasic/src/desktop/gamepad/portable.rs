//! Gamepads through gilrs, on every system but Linux, where it would need libudev.

use std::cell::LazyCell;

use gilrs::{Axis, Button, Gilrs};
use mmbasic_cmm2::input::{PadButton, PadState};

const BUTTONS: [(PadButton, Button); 15] = [
    (PadButton::X, Button::North),
    (PadButton::A, Button::East),
    (PadButton::B, Button::South),
    (PadButton::Y, Button::West),
    (PadButton::L, Button::LeftTrigger),
    (PadButton::R, Button::RightTrigger),
    (PadButton::Zl, Button::LeftTrigger2),
    (PadButton::Zr, Button::RightTrigger2),
    (PadButton::Select, Button::Select),
    (PadButton::Start, Button::Start),
    (PadButton::Home, Button::Mode),
    (PadButton::Left, Button::DPadLeft),
    (PadButton::Right, Button::DPadRight),
    (PadButton::Up, Button::DPadUp),
    (PadButton::Down, Button::DPadDown),
];

pub struct Driver(LazyCell<Option<Gilrs>>);

impl Default for Driver {
    fn default() -> Self {
        Self(LazyCell::new(|| Gilrs::new().ok()))
    }
}

impl Driver {
    /// The pad's state, or `None` while there is no pad.
    pub fn read_state(&mut self) -> Option<PadState> {
        let gilrs = self.0.as_mut()?;
        while gilrs.next_event().is_some() {}
        let (_, pad) = gilrs.gamepads().next()?;
        let stick =
            |axes: [Axis; 2]| axes.map(|axis| PadState::scale_axis((pad.value(axis) + 1.0) / 2.0));
        let travel =
            |button| PadState::scale_axis(pad.button_data(button).map_or(0.0, |data| data.value()));
        let pressed = BUTTONS.into_iter().filter(|&(_, button)| pad.is_pressed(button));
        Some(PadState {
            buttons: pressed.fold(0, |buttons, (button, _)| buttons | button.mask()),
            left_stick: stick([Axis::LeftStickX, Axis::LeftStickY]),
            right_stick: stick([Axis::RightStickX, Axis::RightStickY]),
            triggers: [Button::LeftTrigger2, Button::RightTrigger2].map(travel),
        })
    }
}
