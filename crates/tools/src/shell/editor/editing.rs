//! The keys that change the text: typing, deleting, indenting, the clipboard and undo.

use std::ops::Range;

use super::Editor;
use super::document::Position;
use crate::shell::full_screen::Message;
use crate::shell::input::{Event, key};

impl Editor<'_> {
    /// Returns false if `event` is not one of these keys.
    pub(super) fn handle_editing(&mut self, event: Event) -> Result<bool, String> {
        let code = match event {
            Event::Character(character) => return self.type_character(character).map(|()| true),
            Event::Key(code) => code,
            Event::Mouse(..) | Event::Timeout => return Ok(false),
        };
        let (cursor, line) = (self.cursor, self.document.line(self.cursor.line));
        let count_spaces =
            || line[cursor.offset..].iter().take_while(|&&byte| byte == b' ').count();
        let extend_cursor = |length| cursor..Position::new(cursor.line, cursor.offset + length);
        match (code, self.selection()) {
            (key::F5 | key::CTRL_C | key::F4 | key::CTRL_X, Some(selection)) => {
                self.memory.clipboard = self.document.extract(selection.clone());
                self.anchor = None;
                if matches!(code, key::F4 | key::CTRL_X) {
                    self.replace_range(selection, b"")?;
                }
            }
            (key::BACKSPACE | key::DELETE | key::SHIFT_DELETE, Some(_)) => self.insert_text(b"")?,
            (key::TAB | key::SHIFT_TAB, Some(selection)) => {
                self.indent_lines(selection, code == key::TAB)?
            }
            (key::F5 | key::CTRL_V, _) => self.insert_text(&self.memory.clipboard.clone())?,
            (key::F11, _) => self.insert_text(&self.memory.help_text.clone())?,
            (key::ENTER, _) => self.insert_text(b"\n")?,
            (key::TAB, _) => {
                self.insert_text(&vec![
                    b' ';
                    self.tab_width - self.cursor_column() % self.tab_width
                ])?;
            }
            (key::SHIFT_TAB, _) => {
                self.replace_range(extend_cursor(count_spaces().min(self.tab_width)), b"")?
            }
            (key::SHIFT_DELETE, _) if cursor.offset == 0 && count_spaces() > 0 => {
                self.replace_range(extend_cursor(count_spaces()), b"")?;
            }
            (key::DELETE | key::SHIFT_DELETE, _) => {
                self.replace_range(cursor..self.find_next_position(cursor), b"")?
            }
            (key::BACKSPACE, _) => {
                self.replace_range(self.find_previous_position(cursor)..cursor, b"")?
            }
            (key::INSERT, _) => self.is_overwriting ^= true,
            (key::CTRL_Z, _) => match self.document.undo(cursor) {
                Some(position) => self.jump_to(position),
                None => self.message = Some(Message::note("There is nothing to undo")),
            },
            (key::CTRL_Y, _) => match self.document.redo(cursor) {
                Some(position) => self.jump_to(position),
                None => self.message = Some(Message::note("There is nothing to redo")),
            },
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn type_character(&mut self, character: char) -> Result<(), String> {
        if self.is_overwriting && self.anchor.is_none() {
            let line_end = self.document.line_end(self.cursor.line);
            self.anchor = Some(self.find_next_position(self.cursor).min(line_end));
        }
        self.insert_text(character.encode_utf8(&mut [0; 4]).as_bytes())
    }

    /// Inserts `text` at the cursor, in place of any selection.
    pub(super) fn insert_text(&mut self, text: &[u8]) -> Result<(), String> {
        self.replace_range(self.selection().unwrap_or(self.cursor..self.cursor), text)
    }

    /// Replaces `range` with `text`, and leaves the cursor after it.
    pub(super) fn replace_range(
        &mut self,
        range: Range<Position>,
        text: &[u8],
    ) -> Result<(), String> {
        self.anchor = None;
        self.cursor = self.document.replace(range, text, self.cursor)?;
        Ok(())
    }

    /// Moves the lines of `selection` one tab stop, and selects them whole.
    fn indent_lines(
        &mut self,
        selection: Range<Position>,
        is_rightward: bool,
    ) -> Result<(), String> {
        let Range { start, end } = selection;
        let last_line =
            if end.offset == 0 && end.line > start.line { end.line - 1 } else { end.line };
        let range = Position::new(start.line, 0)..self.document.line_end(last_line);
        let indentation = vec![b' '; self.tab_width];
        let indent = |index| match self.document.line(index) {
            [] => Vec::new(),
            line if is_rightward => [&indentation, line].concat(),
            [b'\t', rest @ ..] => rest.to_vec(),
            line => line
                [line.iter().take(self.tab_width).take_while(|&&byte| byte == b' ').count()..]
                .to_vec(),
        };
        let text = (start.line..=last_line).map(indent).collect::<Vec<_>>().join(&b'\n');
        self.replace_range(range.clone(), &text)?;
        self.anchor = Some(range.start);
        Ok(())
    }
}
