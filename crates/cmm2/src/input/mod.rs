//! The keyboard, the serial console's receiver, Wii controllers and the mouse.
//!
//! A host reports user input as [`Event`]s. The firmware's behaviour (key codes, auto-repeat, the
//! break key, double clicks) is derived here on the emulated clock, so scripted and interactive
//! runs use the same code.

mod buttons;
mod key;
mod keyboard;
mod mouse;
mod pad;
mod queue;
mod script;
mod serial;
#[cfg(test)]
mod tests;

pub use key::{Key, Lock, Modifier};
pub use keyboard::Keyboard;
pub use mouse::{Mouse, MouseButton, MouseInterrupt};
pub use pad::{PadButton, PadInterrupt, PadKind, PadState, Pads};
pub use queue::{ByteQueue, EnterSends};
pub use script::{KeyScript, ScriptError};

use crate::{BasicError, Result, Time};
use serial::SerialDecoder;

/// A press stays visible at least this long, so that a game polling once a frame sees every tap.
const MIN_PRESS_DURATION: Time = Time::from_millis(60);

/// An input event from the host.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// `id` is any number that names the physical key, and ties the release to this press.
    /// A second press with no release between is the host's own repeat, and is ignored.
    KeyDown {
        id: u32,
        key: Key,
    },
    KeyUp {
        id: u32,
    },
    /// The window lost the focus, so no release will come for what is held.
    ReleaseAll,
    /// A byte from the serial console. Line ends and VT100 key sequences are decoded.
    SerialByte(u8),
    MouseAttached(bool),
    /// The pointer's position in emulated screen pixels.
    MouseMoved {
        x: i32,
        y: i32,
    },
    MouseButton {
        button: MouseButton,
        down: bool,
    },
    /// Wheel steps, positive away from the user.
    MouseWheel(i32),
    PadAttached(bool),
    Pad(PadState),
}

/// Every input device.
#[derive(Debug, Default)]
pub struct Input {
    pub keyboard: Keyboard,
    pub queue: ByteQueue,
    pub pads: Pads,
    pub mouse: Mouse,
    serial: SerialDecoder,
    press_count: u64,
}

impl Input {
    pub fn apply(&mut self, event: Event, now: Time) {
        self.advance(now);
        self.press_count += u64::from(matches!(
            event,
            Event::KeyDown { .. }
                | Event::SerialByte(_)
                | Event::MouseButton { down: true, .. }
                | Event::Pad(PadState { buttons: 1.., .. })
        ));
        match event {
            Event::KeyDown { id, key } => self.keyboard.press(id, key, now, &mut self.queue),
            Event::KeyUp { id } => self.keyboard.release(id, now, &mut self.queue),
            Event::ReleaseAll => {
                self.keyboard.release_all();
                self.mouse.release_all();
            }
            Event::SerialByte(byte) => self.serial.receive(byte, now, &mut self.queue),
            Event::MouseAttached(attached) => self.mouse.set_attached(attached),
            Event::MouseMoved { x, y } => self.mouse.move_to(x, y),
            Event::MouseButton { button, down } => self.mouse.set_button(button, down, now),
            Event::MouseWheel(steps) => self.mouse.turn_wheel(steps),
            Event::PadAttached(attached) => self.pads.set_attached(attached),
            Event::Pad(state) => self.pads.update(state, now),
        }
    }

    /// The number of events so far in which a key or a button was down.
    pub fn press_count(&self) -> u64 {
        self.press_count
    }

    /// Handles the timers that have expired by `now`: auto-repeat and the escape-sequence timeout.
    pub fn advance(&mut self, now: Time) {
        self.keyboard.advance(now, &mut self.queue);
        self.serial.advance(now, &mut self.queue);
    }

    /// Moves the time until which each short press stays visible by `offset`, which may be negative.
    pub fn shift_timers(&mut self, offset: Time) {
        self.keyboard.shift_timers(offset);
        self.pads.buttons.shift_timers(offset);
        self.mouse.buttons.shift_timers(offset);
    }

    /// Returns the next deadline of [`advance`](Self::advance).
    pub fn next_event(&self) -> Option<Time> {
        self.keyboard.next_repeat().into_iter().chain(self.serial.deadline()).min()
    }

    /// Resets the state that RUN resets. Held keys, attached devices and type-ahead are kept.
    pub fn reset(&mut self) {
        self.queue.reset();
        self.keyboard.cancel_repeat();
        self.pads.close_all();
        self.mouse.close_all();
    }

    /// Removes the oldest queued byte, for INKEY$.
    pub fn take_byte(&mut self) -> Option<u8> {
        self.queue.take()
    }

    pub fn has_byte(&self) -> bool {
        !self.queue.is_empty()
    }

    /// Whether the break key was pressed since the last call.
    pub fn take_break(&mut self) -> bool {
        self.queue.take_break()
    }

    /// KEYDOWN(`n`) for `n` from 0 to 8. Like the firmware's, it empties the byte queue.
    pub fn read_keydown(&mut self, n: usize, now: Time) -> u8 {
        self.queue.clear();
        match n {
            0 => self.keyboard.held_codes(now).count() as u8,
            7 => self.keyboard.modifiers(now),
            8 => self.keyboard.locks(),
            _ => self.keyboard.held_codes(now).nth(n - 1).unwrap_or(0),
        }
    }

    /// Opens a Wii controller on I2C `port`, unless the mouse is there.
    pub fn open_pad(&mut self, port: usize, kind: PadKind, watched: u16) -> Result<()> {
        if self.mouse.is_open(port) || self.pads.is_open(port) {
            return Err(BasicError::new("I2C already OPEN"));
        }
        self.pads.open(port, kind, watched)
    }

    /// Opens the mouse on `port` (0 is PS/2), with the pointer at `centre` until it first moves.
    pub fn open_mouse(&mut self, port: usize, centre: (i32, i32)) -> Result<()> {
        if self.mouse.is_open(port) || self.pads.is_open(port) {
            return Err(match port {
                0 => BasicError::new("Already open"),
                _ => BasicError::new(format!("I2C{port} already OPEN")),
            });
        }
        self.mouse.open(port, centre)
    }
}
