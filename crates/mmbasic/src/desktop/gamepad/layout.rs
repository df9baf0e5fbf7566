//! Maps an evdev device's buttons and axes to the Wii Classic Controller's.
//!
//! Few drivers follow the kernel's gamepad specification (`Documentation/input/gamepad.rst`), so
//! the layout is inferred from the device's vendor and capabilities.

use evdev::{AbsoluteAxisCode as Axis, KeyCode as Code};
use mmbasic_cmm2::input::{PadButton, PadState};

/// Sony and Nintendo, whose drivers report the top face button as `BTN_NORTH`. The others follow
/// the Xbox labels: the left button is `BTN_X`, which is the same code.
const POSITIONAL_VENDORS: [u16; 2] = [0x054c, 0x057e];

/// Each button's code on a gamepad, then on a generic USB joystick.
const BUTTONS: [(PadButton, [Code; 2]); 11] = [
    (PadButton::X, [Code::BTN_NORTH, Code::BTN_TRIGGER]),
    (PadButton::A, [Code::BTN_EAST, Code::BTN_THUMB]),
    (PadButton::B, [Code::BTN_SOUTH, Code::BTN_THUMB2]),
    (PadButton::Y, [Code::BTN_WEST, Code::BTN_TOP]),
    (PadButton::L, [Code::BTN_TL, Code::BTN_TOP2]),
    (PadButton::R, [Code::BTN_TR, Code::BTN_PINKIE]),
    (PadButton::Zl, [Code::BTN_TL2, Code::BTN_BASE]),
    (PadButton::Zr, [Code::BTN_TR2, Code::BTN_BASE2]),
    (PadButton::Select, [Code::BTN_SELECT, Code::BTN_BASE3]),
    (PadButton::Start, [Code::BTN_START, Code::BTN_BASE4]),
    (PadButton::Home, [Code::BTN_MODE, Code::BTN_BASE5]),
];

const DIRECTIONS: [PadButton; 4] =
    [PadButton::Left, PadButton::Right, PadButton::Up, PadButton::Down];
/// The codes of `DIRECTIONS` in the specification, then in the xpad driver.
const DPAD_BUTTONS: [[Code; 4]; 2] = [
    [Code::BTN_DPAD_LEFT, Code::BTN_DPAD_RIGHT, Code::BTN_DPAD_UP, Code::BTN_DPAD_DOWN],
    [
        Code::BTN_TRIGGER_HAPPY1,
        Code::BTN_TRIGGER_HAPPY2,
        Code::BTN_TRIGGER_HAPPY3,
        Code::BTN_TRIGGER_HAPPY4,
    ],
];

const MAIN_AXES: [Axis; 2] = [Axis::ABS_X, Axis::ABS_Y];
const HAT_AXES: [Axis; 2] = [Axis::ABS_HAT0X, Axis::ABS_HAT0Y];
const ROTATION_AXES: [Axis; 2] = [Axis::ABS_RX, Axis::ABS_RY];
const Z_AXES: [Axis; 2] = [Axis::ABS_Z, Axis::ABS_RZ];
/// The triggers of a Bluetooth pad that follows Android's convention.
const PEDAL_AXES: [Axis; 2] = [Axis::ABS_BRAKE, Axis::ABS_GAS];

#[derive(Clone, Copy)]
pub struct AxisReading {
    pub axis: Axis,
    pub value: i32,
    pub minimum: i32,
    pub maximum: i32,
}

enum DirectionSource {
    Axes([Axis; 2]),
    Buttons([Code; 4]),
}

pub struct Layout {
    has_xbox_face_buttons: bool,
    directions: DirectionSource,
    right_stick: Option<[Axis; 2]>,
    triggers: Option<[Axis; 2]>,
}

impl Layout {
    pub fn detect(vendor: u16, has_button: impl Fn(Code) -> bool, axes: &[AxisReading]) -> Self {
        let range = |axis| find_axis(axes, axis).map(|reading| (reading.minimum, reading.maximum));
        let has_axes = |pair: &[Axis; 2]| pair.iter().all(|&axis| range(axis).is_some());
        // The generic HID driver numbers the buttons consecutively. Its pads have the right stick
        // on Z and RZ even when RX and RY exist, unless Z's range differs from the left stick's.
        let is_generic = has_button(Code::BTN_C) || has_button(Code::BTN_TRIGGER);
        let is_z_a_stick = has_axes(&Z_AXES)
            && (!has_axes(&ROTATION_AXES)
                || (is_generic && range(Axis::ABS_Z) == range(Axis::ABS_X)));
        let right_stick = Some(if is_z_a_stick { Z_AXES } else { ROTATION_AXES }).filter(has_axes);
        let triggers = [PEDAL_AXES, Z_AXES];
        let directions = match DPAD_BUTTONS.into_iter().find(|codes| has_button(codes[0])) {
            _ if has_axes(&HAT_AXES) => DirectionSource::Axes(HAT_AXES),
            Some(codes) => DirectionSource::Buttons(codes),
            None => DirectionSource::Axes(MAIN_AXES),
        };
        Self {
            has_xbox_face_buttons: !POSITIONAL_VENDORS.contains(&vendor),
            directions,
            right_stick,
            triggers: triggers
                .into_iter()
                .find(|pair| has_axes(pair) && Some(*pair) != right_stick),
        }
    }

    pub fn map_state(&self, is_down: impl Fn(Code) -> bool, axes: &[AxisReading]) -> PadState {
        // From 0 to 1, increasing rightwards and downwards.
        let position = |axis| find_axis(axes, axis).map_or(0.5, AxisReading::normalize);
        let stick = |[x, y]: [Axis; 2]| [position(x), 1.0 - position(y)].map(PadState::scale_axis);
        let triggers =
            self.triggers.map_or([0; 2], |pair| pair.map(position).map(PadState::scale_axis));
        let directions = match self.directions {
            DirectionSource::Buttons(codes) => codes.map(&is_down),
            DirectionSource::Axes(pair) => {
                let [x, y] = pair.map(position);
                [x < 0.25, x > 0.75, y < 0.25, y > 0.75]
            }
        };
        let is_down_by_position = |code| match code {
            Code::BTN_NORTH if self.has_xbox_face_buttons => is_down(Code::BTN_WEST),
            Code::BTN_WEST if self.has_xbox_face_buttons => is_down(Code::BTN_NORTH),
            code => is_down(code),
        };
        let buttons = BUTTONS
            .map(|(button, codes)| (button, codes.into_iter().any(is_down_by_position)))
            .into_iter()
            .chain(DIRECTIONS.into_iter().zip(directions))
            .chain([PadButton::Zl, PadButton::Zr].into_iter().zip(triggers.map(|t| t > 128)))
            .filter(|&(_, is_pressed)| is_pressed)
            .fold(0, |mask, (button, _)| mask | button.mask());
        let right_stick = self.right_stick.map_or([128; 2], stick);
        PadState { buttons, left_stick: stick(MAIN_AXES), right_stick, triggers }
    }
}

impl AxisReading {
    fn normalize(self) -> f32 {
        let (minimum, maximum) = (self.minimum as f32, self.maximum as f32);
        (self.value as f32 - minimum) / (maximum - minimum).max(1.0)
    }
}

fn find_axis(axes: &[AxisReading], axis: Axis) -> Option<AxisReading> {
    axes.iter().copied().find(|reading| reading.axis == axis)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Minimum, rest value and maximum.
    type Range = [i32; 3];
    const STICK: Range = [0, 100, 200];
    const TRIGGER: Range = [0, 0, 200];
    const WIDE_TRIGGER: Range = [0, 0, 1023];
    const HAT: Range = [-1, 0, 1];

    struct Pad {
        vendor: u16,
        /// The button that identifies the driver's convention.
        button: Code,
        axes: &'static [([Axis; 2], Range)],
    }

    const XBOX_USB: Pad = Pad {
        vendor: 0x045e,
        button: Code::BTN_SOUTH,
        axes: &[
            (MAIN_AXES, STICK),
            (ROTATION_AXES, STICK),
            (Z_AXES, WIDE_TRIGGER),
            (HAT_AXES, HAT),
        ],
    };
    const XBOX_GENERIC_HID: Pad = Pad { button: Code::BTN_C, ..XBOX_USB };
    const XBOX_BLUETOOTH: Pad = Pad {
        axes: &[(MAIN_AXES, STICK), (Z_AXES, STICK), (PEDAL_AXES, WIDE_TRIGGER), (HAT_AXES, HAT)],
        ..XBOX_GENERIC_HID
    };
    const DUALSHOCK: Pad = Pad {
        vendor: 0x054c,
        button: Code::BTN_DPAD_LEFT,
        axes: &[(MAIN_AXES, STICK), (ROTATION_AXES, STICK), (Z_AXES, TRIGGER)],
    };
    const SNES_CLONE: Pad =
        Pad { vendor: 0x0079, button: Code::BTN_TRIGGER, axes: &[(MAIN_AXES, STICK)] };
    const TWIN_STICK_CLONE: Pad = Pad {
        axes: &[(MAIN_AXES, STICK), (Z_AXES, STICK), (ROTATION_AXES, TRIGGER), (HAT_AXES, HAT)],
        ..SNES_CLONE
    };

    impl Pad {
        /// Returns the state with `pressed` down and each of `moved` at its maximum.
        fn read_state(&self, pressed: &[Code], moved: &[Axis]) -> PadState {
            let read_pair = |&(pair, [minimum, rest, maximum]): &([Axis; 2], Range)| {
                pair.map(|axis| {
                    let value = if moved.contains(&axis) { maximum } else { rest };
                    AxisReading { axis, value, minimum, maximum }
                })
            };
            let axes: Vec<_> = self.axes.iter().flat_map(read_pair).collect();
            let layout = Layout::detect(self.vendor, |code| code == self.button, &axes);
            layout.map_state(|code| pressed.contains(&code), &axes)
        }
    }

    #[test]
    fn every_pad_at_rest_has_the_default_state() {
        for pad in [XBOX_USB, XBOX_BLUETOOTH, DUALSHOCK, SNES_CLONE, TWIN_STICK_CLONE] {
            assert_eq!(pad.read_state(&[], &[]), PadState::default());
        }
    }

    #[test]
    fn the_top_face_button_is_x_and_the_left_is_y() {
        for (pad, top, left) in [
            (XBOX_USB, Code::BTN_WEST, Code::BTN_NORTH),
            (DUALSHOCK, Code::BTN_NORTH, Code::BTN_WEST),
            (SNES_CLONE, Code::BTN_TRIGGER, Code::BTN_TOP),
        ] {
            assert_eq!(pad.read_state(&[top], &[]).buttons, PadButton::X.mask());
            assert_eq!(pad.read_state(&[left], &[]).buttons, PadButton::Y.mask());
        }
    }

    #[test]
    fn the_main_axes_set_directions_only_without_another_dpad() {
        let right_and_down = PadButton::Right.mask() | PadButton::Down.mask();
        assert_eq!(SNES_CLONE.read_state(&[], &MAIN_AXES).buttons, right_and_down);
        assert_eq!(XBOX_USB.read_state(&[], &HAT_AXES).buttons, right_and_down);
        let pressed = [Code::BTN_DPAD_RIGHT, Code::BTN_DPAD_DOWN];
        assert_eq!(DUALSHOCK.read_state(&pressed, &[]).buttons, right_and_down);
        for pad in [XBOX_USB, DUALSHOCK] {
            let state = pad.read_state(&[], &MAIN_AXES);
            assert_eq!((state.buttons, state.left_stick), (0, [255, 0]));
        }
    }

    #[test]
    fn a_right_stick_on_z_and_rz_presses_no_trigger() {
        for pad in [XBOX_BLUETOOTH, TWIN_STICK_CLONE] {
            let expected = PadState { right_stick: [255, 0], ..PadState::default() };
            assert_eq!(pad.read_state(&[], &Z_AXES), expected);
        }
    }

    #[test]
    fn analog_triggers_press_zl_and_zr() {
        let buttons = PadButton::Zl.mask() | PadButton::Zr.mask();
        let expected = PadState { buttons, triggers: [255; 2], ..PadState::default() };
        for pad in [XBOX_USB, XBOX_GENERIC_HID, DUALSHOCK] {
            assert_eq!(pad.read_state(&[], &Z_AXES), expected);
        }
        assert_eq!(XBOX_BLUETOOTH.read_state(&[], &PEDAL_AXES), expected);
    }
}
