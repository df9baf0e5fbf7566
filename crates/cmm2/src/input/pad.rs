//! The host's gamepad, plugged into the front socket as a Wii Classic Controller.
//!
//! OPEN does not check the kind of controller, so the same pad can also be opened as a Nunchuk.

use super::buttons::Buttons;
use crate::{BasicError, Result, Time};

/// A Classic Controller's button. Its value is its bit number in CLASSIC(B).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PadButton {
    R,
    Start,
    Home,
    Select,
    L,
    Down,
    Right,
    Up,
    Left,
    Zr,
    X,
    A,
    Y,
    B,
    Zl,
}

impl PadButton {
    pub const fn mask(self) -> u16 {
        1 << self as u16
    }
}

/// Everything a gamepad reports. Sticks are `[x, y]`, 128 at rest, higher to the right and up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PadState {
    /// The [`PadButton::mask`] of each pressed button.
    pub buttons: u16,
    pub left_stick: [u8; 2],
    pub right_stick: [u8; 2],
    /// Left and right, 0 when released.
    pub triggers: [u8; 2],
}

impl Default for PadState {
    fn default() -> Self {
        Self { buttons: 0, left_stick: [128; 2], right_stick: [128; 2], triggers: [0; 2] }
    }
}

impl PadState {
    /// The buttons that stand for a Nunchuk's Z.
    pub const NUNCHUK_Z: u16 = PadButton::A.mask() | PadButton::Zl.mask() | PadButton::Zr.mask();
    /// The buttons that stand for a Nunchuk's C.
    pub const NUNCHUK_C: u16 = PadButton::B.mask() | PadButton::L.mask() | PadButton::R.mask();

    /// Converts a `position` from 0 to 1 to an axis value, with 128 at the centre.
    pub fn scale_axis(position: f32) -> u8 {
        (position * 255.0).round() as u8
    }

    /// A Nunchuk has no direction pad, so that moves its stick too.
    pub fn nunchuk_stick(&self) -> [u8; 2] {
        let axis = |low: PadButton, high: PadButton, stick: u8| match self.buttons {
            buttons if buttons & low.mask() != 0 => 0,
            buttons if buttons & high.mask() != 0 => 255,
            _ => stick,
        };
        [
            axis(PadButton::Left, PadButton::Right, self.left_stick[0]),
            axis(PadButton::Down, PadButton::Up, self.left_stick[1]),
        ]
    }
}

/// How a program opened the controller.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PadKind {
    Classic,
    Nunchuk,
}

/// A press that can call a handler.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PadInterrupt {
    ClassicButton,
    NunchukZ,
    NunchukC,
}

/// The three Wii ports, of which only the front one can hold a controller.
#[derive(Debug, Default)]
pub struct Pads {
    attached: bool,
    opened_as: Option<PadKind>,
    state: PadState,
    pub(super) buttons: Buttons,
    watched: u16,
    pending: u16,
}

impl Pads {
    /// The I2C port of the front socket.
    pub const FRONT_PORT: usize = 3;

    pub fn is_open(&self, port: usize) -> bool {
        port == Self::FRONT_PORT && self.opened_as.is_some()
    }

    pub fn close(&mut self, port: usize) -> Result<()> {
        if !self.is_open(port) {
            return Err(BasicError::new("Not open"));
        }
        self.close_all();
        Ok(())
    }

    /// What the controller on `port` reports, if it was opened as `kind`.
    pub fn read(&self, port: usize, kind: PadKind, now: Time) -> Result<PadState> {
        if port != Self::FRONT_PORT || self.opened_as != Some(kind) {
            return Err(BasicError::new("Not open"));
        }
        Ok(PadState { buttons: self.buttons.visible(now), ..self.state })
    }

    /// Removes and returns one pending interrupt.
    pub fn take_interrupt(&mut self) -> Option<PadInterrupt> {
        let sources: &[_] = match self.opened_as? {
            PadKind::Classic => &[(u16::MAX, PadInterrupt::ClassicButton)],
            PadKind::Nunchuk => &[
                (PadState::NUNCHUK_Z, PadInterrupt::NunchukZ),
                (PadState::NUNCHUK_C, PadInterrupt::NunchukC),
            ],
        };
        let &(mask, interrupt) = sources.iter().find(|(mask, _)| self.pending & mask != 0)?;
        self.pending &= !mask;
        Some(interrupt)
    }

    pub(super) fn open(&mut self, port: usize, kind: PadKind, watched: u16) -> Result<()> {
        if port != Self::FRONT_PORT || !self.attached {
            return Err(BasicError::new(format!("{kind:?} not connected")));
        }
        (self.opened_as, self.watched, self.pending) = (Some(kind), watched, 0);
        Ok(())
    }

    pub(super) fn close_all(&mut self) {
        self.opened_as = None;
    }

    pub(super) fn set_attached(&mut self, attached: bool) {
        self.attached = attached;
        if !attached {
            (self.state, self.buttons) = Default::default();
        }
    }

    pub(super) fn update(&mut self, state: PadState, now: Time) {
        self.state = state;
        self.pending |= self.buttons.set(state.buttons, now) & self.watched;
    }
}
