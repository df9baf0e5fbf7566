//! The host's mouse, attached to whichever port a program opens.

use super::buttons::Buttons;
use crate::{BasicError, Result, Time};
use std::mem;
use std::ops::RangeInclusive;

const DOUBLE_CLICK: RangeInclusive<Time> = Time::from_millis(100)..=Time::from_millis(500);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MouseButton {
    Left = 1,
    Right = 2,
    Wheel = 4,
}

/// A change that can call a handler, in order of priority.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MouseInterrupt {
    LeftDown,
    RightDown,
    LeftUp,
}

#[derive(Debug, Default)]
pub struct Mouse {
    attached: bool,
    /// Port 0 is PS/2 and 1 to 3 are I2C.
    open: [bool; 4],
    position: Option<(i32, i32)>,
    pub(super) buttons: Buttons,
    wheel: i32,
    last_click: Option<Time>,
    double_clicked: bool,
    pending: [bool; 3],
}

impl Mouse {
    pub fn is_attached(&self) -> bool {
        self.attached
    }

    pub fn is_open(&self, port: usize) -> bool {
        self.open.get(port) == Some(&true)
    }

    /// Closing a port that is not open is no error.
    pub fn close(&mut self, port: usize) {
        if let Some(open) = self.open.get_mut(port) {
            *open = false;
        }
    }

    /// Returns the pointer's position, clamped to `width` by `height`.
    pub fn position(&self, width: i32, height: i32) -> (i32, i32) {
        let (x, y) = self.position.unwrap_or_default();
        (x.min(width - 1).max(0), y.min(height - 1).max(0))
    }

    pub fn is_pressed(&self, button: MouseButton, now: Time) -> bool {
        self.buttons.visible(now) & button as u16 != 0
    }

    /// The wheel's steps since they were last taken.
    pub fn wheel(&self) -> i32 {
        self.wheel
    }

    pub fn take_wheel(&mut self) -> i32 {
        mem::take(&mut self.wheel)
    }

    pub fn take_double_click(&mut self) -> bool {
        mem::take(&mut self.double_clicked)
    }

    /// Removes and returns the highest-priority pending interrupt.
    pub fn take_interrupt(&mut self) -> Option<MouseInterrupt> {
        if !self.open.contains(&true) {
            return None;
        }
        [MouseInterrupt::LeftDown, MouseInterrupt::RightDown, MouseInterrupt::LeftUp]
            .into_iter()
            .find(|&interrupt| mem::take(&mut self.pending[interrupt as usize]))
    }

    pub(super) fn open(&mut self, port: usize, centre: (i32, i32)) -> Result<()> {
        match self.open.get_mut(port) {
            Some(open) if self.attached => *open = true,
            _ if port == 0 => return Err(BasicError::new("Mouse timeout 1 ")),
            _ => return Err(BasicError::new("Mouse not connected")),
        }
        self.position.get_or_insert(centre);
        (self.wheel, self.double_clicked, self.pending) = Default::default();
        Ok(())
    }

    pub(super) fn close_all(&mut self) {
        self.open = Default::default();
    }

    pub(super) fn set_attached(&mut self, attached: bool) {
        self.attached = attached;
    }

    pub(super) fn release_all(&mut self) {
        self.buttons = Buttons::default();
    }

    pub(super) fn move_to(&mut self, x: i32, y: i32) {
        self.position = Some((x, y));
    }

    pub(super) fn turn_wheel(&mut self, steps: i32) {
        self.wheel = self.wheel.saturating_add(steps);
    }

    pub(super) fn set_button(&mut self, button: MouseButton, down: bool, now: Time) {
        let (before, bit) = (self.buttons.held(), button as u16);
        if (before & bit != 0) == down {
            return;
        }
        self.buttons.set(before ^ bit, now);
        let interrupt = match (button, down) {
            (MouseButton::Left, true) => {
                let previous = self.last_click.replace(now);
                self.double_clicked |=
                    previous.is_some_and(|time| DOUBLE_CLICK.contains(&(now - time)));
                MouseInterrupt::LeftDown
            }
            (MouseButton::Left, false) => MouseInterrupt::LeftUp,
            (MouseButton::Right, true) => MouseInterrupt::RightDown,
            _ => return,
        };
        self.pending[interrupt as usize] = true;
    }
}
