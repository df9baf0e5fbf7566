//! The USB keyboard: which keys are held, and the bytes and repeats they make.

use super::MIN_PRESS_DURATION;
use super::key::{Key, SHIFT};
use super::queue::ByteQueue;
use crate::Time;

/// A USB keyboard reports at most this many keys besides the modifiers.
const MAX_REPORTED_KEYS: usize = 6;

#[derive(Debug)]
pub struct Keyboard {
    /// The delay before a held key first repeats.
    pub first_repeat: Time,
    /// The interval between later repeats.
    pub repeat_interval: Time,
    /// Oldest first, including taps that have ended but may still be visible.
    presses: Vec<Press>,
    locks: u8,
    repeat_deadline: Option<Time>,
}

#[derive(Clone, Copy, Debug)]
struct Press {
    id: u32,
    key: Key,
    with_shift: bool,
    held: bool,
    visible_until: Time,
}

impl Press {
    fn is_visible(&self, now: Time) -> bool {
        self.held || now < self.visible_until
    }

    /// A letter changes case if Shift has changed since the host named it.
    fn code(&self, modifiers: u8) -> Option<u8> {
        let shift_changed = self.with_shift != (modifiers & SHIFT != 0);
        match self.key {
            Key::Char(c) if shift_changed && c.is_ascii_alphabetic() => Key::Char(c ^ 0x20),
            key => key,
        }
        .code(modifiers)
    }
}

impl Default for Keyboard {
    fn default() -> Self {
        Self {
            first_repeat: Time::from_millis(500),
            repeat_interval: Time::from_millis(75),
            presses: Vec::new(),
            locks: 0,
            repeat_deadline: None,
        }
    }
}

impl Keyboard {
    /// Stops the held key from repeating, as opening a file or changing the mode does.
    pub fn cancel_repeat(&mut self) {
        self.repeat_deadline = None;
    }

    pub(super) fn press(&mut self, id: u32, key: Key, now: Time, queue: &mut ByteQueue) {
        if self.presses.iter().any(|press| press.held && press.id == id) {
            return;
        }
        self.presses.retain(|press| press.id != id && press.is_visible(now));
        if let Key::Lock(lock) = key {
            self.locks ^= lock as u8;
        }
        let modifiers = self.held_modifiers();
        let with_shift = modifiers & SHIFT != 0;
        let visible_until = now + MIN_PRESS_DURATION;
        self.presses.push(Press { id, key, with_shift, held: true, visible_until });
        if self.find_typing_id() == Some(id) {
            self.type_key(now + self.first_repeat, queue);
        } else if let Some(code) = key.code(modifiers) {
            // A second key queues no byte, but the break key must work while another is held.
            queue.check_break_key(code);
        }
    }

    pub(super) fn release(&mut self, id: u32, now: Time, queue: &mut ByteQueue) {
        let was_typing = self.find_typing_id() == Some(id);
        for press in self.presses.iter_mut().filter(|press| press.id == id) {
            press.held = false;
        }
        if was_typing {
            self.type_key(now + self.first_repeat, queue);
        }
    }

    pub(super) fn release_all(&mut self) {
        self.presses.clear();
        self.cancel_repeat();
    }

    pub(super) fn advance(&mut self, now: Time, queue: &mut ByteQueue) {
        if self.repeat_deadline.is_some_and(|deadline| deadline <= now) {
            self.type_key(now + self.repeat_interval, queue);
        }
    }

    pub(super) fn shift_timers(&mut self, offset: Time) {
        self.presses.iter_mut().for_each(|press| press.visible_until += offset);
    }

    pub(super) fn next_repeat(&self) -> Option<Time> {
        self.repeat_deadline
    }

    pub(super) fn held_codes(&self, now: Time) -> impl Iterator<Item = u8> {
        let modifiers = self.modifiers(now);
        self.presses
            .iter()
            .filter(move |press| press.is_visible(now))
            .filter_map(move |press| press.code(modifiers))
            .take(MAX_REPORTED_KEYS)
    }

    /// The bits of KEYDOWN(7).
    pub fn modifiers(&self, now: Time) -> u8 {
        modifier_bits(self.presses.iter().filter(|press| press.is_visible(now)))
    }

    pub(super) fn locks(&self) -> u8 {
        self.locks
    }

    fn held_modifiers(&self) -> u8 {
        modifier_bits(self.presses.iter().filter(|press| press.held))
    }

    /// Returns the oldest held key, which is the only one that queues bytes.
    fn find_typing_press(&self) -> Option<&Press> {
        self.presses.iter().find(|press| press.held && press.key.code(0).is_some())
    }

    fn find_typing_id(&self) -> Option<u32> {
        self.find_typing_press().map(|press| press.id)
    }

    fn type_key(&mut self, repeat_deadline: Time, queue: &mut ByteQueue) {
        self.repeat_deadline = None;
        let modifiers = self.held_modifiers();
        let Some(&press) = self.find_typing_press() else { return };
        match press.code(modifiers) {
            _ if press.key == Key::Enter => queue.push_enter(),
            Some(code) => queue.push(code),
            None => {}
        }
        self.repeat_deadline = press.key.repeats(modifiers).then_some(repeat_deadline);
    }
}

fn modifier_bits<'a>(presses: impl Iterator<Item = &'a Press>) -> u8 {
    presses.fold(0, |bits, press| match press.key {
        Key::Modifier(modifier) => bits | modifier as u8,
        _ => bits,
    })
}
