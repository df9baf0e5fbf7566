//! The console's byte queue, which the keyboard and the serial port share.

use std::collections::VecDeque;
use std::mem;

const CAPACITY: usize = 1024;
const CTRL_C: u8 = 3;

/// What the Enter key queues: OPTION CRLF.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EnterSends {
    #[default]
    CrLf,
    Cr,
    Lf,
}

#[derive(Debug)]
pub struct ByteQueue {
    pub enter_sends: EnterSends,
    /// The code that stops the program, or 0 for none: OPTION BREAK.
    pub break_key: u8,
    bytes: VecDeque<u8>,
    watched: Option<u8>,
    watched_pressed: bool,
    break_pressed: bool,
}

impl Default for ByteQueue {
    fn default() -> Self {
        Self {
            enter_sends: EnterSends::default(),
            break_key: CTRL_C,
            bytes: VecDeque::new(),
            watched: None,
            watched_pressed: false,
            break_pressed: false,
        }
    }
}

impl ByteQueue {
    pub fn take(&mut self) -> Option<u8> {
        self.bytes.pop_front()
    }

    /// The next key for a line editor: Enter is a single 13 whatever OPTION CRLF says.
    pub fn take_key(&mut self) -> Option<u8> {
        let byte = self.take()?;
        if byte == b'\r' {
            self.bytes.pop_front_if(|next| *next == b'\n');
        }
        Some(if byte == b'\n' { b'\r' } else { byte })
    }

    pub fn len(&self) -> usize {
        self.bytes.len()
    }

    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    pub fn clear(&mut self) {
        self.bytes.clear();
    }

    /// Latches presses of `code` instead of queueing them, for `ON KEY code, handler`.
    pub fn watch(&mut self, code: Option<u8>) {
        self.watched = code;
        self.watched_pressed = false;
    }

    /// Whether the watched key was pressed since the last call.
    pub fn take_watched(&mut self) -> bool {
        mem::take(&mut self.watched_pressed)
    }

    pub(super) fn take_break(&mut self) -> bool {
        mem::take(&mut self.break_pressed)
    }

    pub(super) fn reset(&mut self) {
        *self = Self { bytes: mem::take(&mut self.bytes), ..Self::default() };
    }

    pub(super) fn push(&mut self, code: u8) {
        if self.watched == Some(code) {
            self.watched_pressed = true;
        } else if !self.check_break_key(code) {
            if self.bytes.len() == CAPACITY {
                self.bytes.pop_front();
            }
            self.bytes.push_back(code);
        }
    }

    pub(super) fn push_enter(&mut self) {
        if self.enter_sends != EnterSends::Lf {
            self.push(b'\r');
        }
        if self.enter_sends != EnterSends::Cr {
            self.push(b'\n');
        }
    }

    /// Requests a break if `code` is the break key, and returns whether it is.
    pub(super) fn check_break_key(&mut self, code: u8) -> bool {
        let is_break = code != 0 && code == self.break_key && self.watched != Some(code);
        if is_break {
            self.break_pressed = true;
            self.bytes.clear();
        }
        is_break
    }
}
