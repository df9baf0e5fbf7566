//! Maps the Gamepad API's standard layout to the Wii Classic Controller's, by position.

use mmbasic_cmm2::input::PadButton::*;
use mmbasic_cmm2::input::{PadButton, PadState};

use crate::protocol::PadReading;

/// The button at each index of the standard layout. The Classic's sticks cannot be pressed.
#[rustfmt::skip]
const BUTTONS: [Option<PadButton>; 17] = [
    Some(B), Some(A), Some(Y), Some(X), Some(L), Some(R), Some(Zl), Some(Zr), Some(Select),
    Some(Start), None, None, Some(Up), Some(Down), Some(Left), Some(Right), Some(Home),
];
const TRIGGER_INDICES: [usize; 2] = [6, 7];

pub fn map_pad_state(PadReading { buttons, axes }: &PadReading) -> PadState {
    let read = |values: &[f32], index: usize| values.get(index).copied().unwrap_or_default();
    let read_stick = |index| {
        [read(axes, index), -read(axes, index + 1)]
            .map(|axis| PadState::scale_axis((axis + 1.0) / 2.0))
    };
    let pressed = BUTTONS.iter().zip(buttons).filter(|&(_, &value)| value > 0.5);
    PadState {
        buttons: pressed
            .flat_map(|(button, _)| button)
            .fold(0, |mask, button| mask | button.mask()),
        left_stick: read_stick(0),
        right_stick: read_stick(2),
        triggers: TRIGGER_INDICES.map(|index| PadState::scale_axis(read(buttons, index))),
    }
}
