//! A one-line text field, for the prompt and for dialogs.

use super::input::{Event, key};

/// As on a board.
const MAX_LENGTH: usize = 255;

#[derive(Default)]
pub struct Field {
    text: Vec<u8>,
    cursor: usize,
    is_overwriting: bool,
}

impl Field {
    pub fn new(text: &[u8]) -> Self {
        let mut field = Self::default();
        field.replace_before_cursor(0, text);
        field
    }

    pub fn text(&self) -> &[u8] {
        &self.text
    }

    pub fn cursor(&self) -> usize {
        self.cursor
    }

    /// Replaces the bytes from `start` up to the cursor with as much of `text` as fits.
    pub fn replace_before_cursor(&mut self, start: usize, text: &[u8]) {
        let capacity = MAX_LENGTH - (self.text.len() - (self.cursor - start));
        let text = &text[..text.len().min(capacity)];
        self.text.splice(start..self.cursor, text.iter().copied());
        self.cursor = start + text.len();
    }

    /// Applies `event`, if it is a character or an editing key.
    pub fn handle_event(&mut self, event: Event) {
        match event {
            Event::Character(character) => {
                if self.is_overwriting {
                    self.delete_at_cursor();
                }
                self.replace_before_cursor(self.cursor, character.to_string().as_bytes());
            }
            Event::Key(key::BACKSPACE) => {
                self.replace_before_cursor(self.cursor.saturating_sub(1), b"");
            }
            Event::Key(key::DELETE | key::SHIFT_DELETE) => self.delete_at_cursor(),
            Event::Key(key::LEFT | key::CTRL_S) => self.cursor = self.cursor.saturating_sub(1),
            Event::Key(key::RIGHT | key::SHIFT_RIGHT | key::CTRL_D) => {
                self.cursor = self.text.len().min(self.cursor + 1);
            }
            Event::Key(key::HOME | key::CTRL_U) => self.cursor = 0,
            Event::Key(key::END | key::CTRL_K) => self.cursor = self.text.len(),
            Event::Key(key::INSERT | key::CTRL_N) => self.is_overwriting ^= true,
            _ => {}
        }
    }

    fn delete_at_cursor(&mut self) {
        if self.cursor < self.text.len() {
            self.text.remove(self.cursor);
        }
    }
}
