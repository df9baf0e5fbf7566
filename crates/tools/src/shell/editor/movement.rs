//! Moving the cursor and selecting, with keys and with the mouse.

use std::ops::Range;

use super::Editor;
use super::document::Position;
use crate::completion::is_in_word;
use crate::shell::frontend::Failure;
use crate::shell::full_screen::{BODY_ROW_COUNT, COLUMN_COUNT, FullScreen};
use crate::shell::input::{Event, MouseAction, is_ctrl_held, is_shift_held, key};
use crate::shell::viewer::to_row_offset;

impl Editor<'_> {
    /// Returns false if `event` neither moves nor selects.
    pub(super) fn handle_movement(&mut self, screen: &mut FullScreen, event: Event) -> bool {
        let (cursor, has_selection) = (self.cursor, self.anchor.is_some());
        let goal_column = self.goal_column.take();
        let jumps = is_ctrl_held(screen.stopped);
        match event {
            Event::Key(key::ESCAPE) | Event::Mouse(MouseAction::RightClick, _) if has_selection => {
                // This Esc does not count towards discarding the text.
                (self.anchor, self.previous_event) = (None, Event::Timeout);
            }
            Event::Key(key::F4 | key::CTRL_S) if !has_selection => self.anchor = Some(cursor),
            Event::Key(key::CTRL_A) => {
                (self.anchor, self.cursor) = (Some(Position::default()), self.document.end())
            }
            _ if let Some(offset) = to_row_offset(event) => {
                self.move_vertically(offset, goal_column)
            }
            Event::Mouse(action, position) => self.handle_mouse(action, position),
            Event::Key(key::LEFT) if jumps => {
                self.cursor = self.skip_word(Self::find_previous_position)
            }
            Event::Key(key::RIGHT | key::SHIFT_RIGHT) if jumps => {
                self.cursor = self.skip_word(Self::find_next_position);
            }
            Event::Key(key::LEFT) => self.cursor = self.find_previous_position(cursor),
            Event::Key(key::RIGHT | key::SHIFT_RIGHT) => {
                self.cursor = self.find_next_position(cursor)
            }
            Event::Key(key::HOME) if jumps || self.repeat_count > 1 => {
                self.cursor = Position::default()
            }
            Event::Key(key::END) if jumps || self.repeat_count > 1 => {
                self.cursor = self.document.end()
            }
            Event::Key(key::HOME) => self.cursor.offset = 0,
            Event::Key(key::END | key::CTRL_K) => self.cursor = self.document.line_end(cursor.line),
            _ => return false,
        }
        let is_shifted = match event {
            Event::Key(key::SHIFT_DOWN | key::SHIFT_RIGHT) => true,
            Event::Key(key::UP..=key::PAGE_DOWN) => is_shift_held(screen.stopped),
            _ => false,
        };
        if is_shifted {
            self.anchor.get_or_insert(cursor);
        }
        true
    }

    /// Moves down by `offset` lines. More than one line also scrolls by as much.
    fn move_vertically(&mut self, offset: isize, goal_column: Option<usize>) {
        let (layout, last_line) = (self.layout(), self.document.line_count() - 1);
        let column = goal_column.unwrap_or_else(|| self.cursor_column());
        let line = self.cursor.line.saturating_add_signed(offset).min(last_line);
        if offset.unsigned_abs() > 1 {
            self.top = self.top.saturating_add_signed(offset);
        }
        self.cursor = Position::new(line, layout.find_offset(self.document.line(line), column));
        self.goal_column = Some(column);
    }

    fn handle_mouse(&mut self, action: MouseAction, position: (i32, i32)) {
        let (column, row) = FullScreen::locate_cell(position);
        if row >= BODY_ROW_COUNT && action != MouseAction::Drag {
            return;
        }
        let index = (self.top + row).min(self.document.line_count() - 1);
        let line = self.document.line(index);
        let target = Position::new(index, self.layout().find_offset(line, self.left + column));
        (self.anchor, self.cursor) = match action {
            MouseAction::Drag => {
                let anchor = self.anchor.unwrap_or(self.cursor);
                (Some(anchor).filter(|&anchor| anchor != target), target)
            }
            // Two quick clicks on different lines are not a double click.
            _ if action != MouseAction::DoubleClick || index != self.cursor.line => (None, target),
            _ if column == 0 && self.left > 0 => (None, Position::new(index, 0)),
            _ if column == COLUMN_COUNT - 1 => (None, self.document.line_end(index)),
            _ => {
                let word = find_word(line, target.offset);
                let start = Position::new(index, word.start);
                ((!word.is_empty()).then_some(start), Position::new(index, word.end))
            }
        };
    }

    pub(super) fn cursor_column(&self) -> usize {
        self.layout().find_column(self.document.line(self.cursor.line), self.cursor.offset)
    }

    /// Returns the position before `position`, or `position` itself at the start of the text.
    pub(super) fn find_previous_position(&self, position: Position) -> Position {
        match position {
            Position { line: 0, offset: 0 } => position,
            Position { line, offset: 0 } => self.document.line_end(line - 1),
            Position { line, offset } => Position::new(
                line,
                self.layout().find_character(self.document.line(line), offset - 1).start,
            ),
        }
    }

    /// Returns the position after `position`, or `position` itself at the end of the text.
    pub(super) fn find_next_position(&self, position: Position) -> Position {
        let Position { line, offset } = position;
        if offset < self.document.line(line).len() {
            Position::new(line, self.layout().find_character(self.document.line(line), offset).end)
        } else {
            Position::new(line + 1, 0).min(self.document.end())
        }
    }

    /// Repeats `step` from the cursor up to the start of a word or either end of a line.
    fn skip_word(&self, step: fn(&Self, Position) -> Position) -> Position {
        let mut position = self.cursor;
        loop {
            position = step(self, position);
            let (before, after) = self.document.line(position.line).split_at(position.offset);
            let (Some(&before), Some(&after)) = (before.last(), after.first()) else {
                return position;
            };
            if is_in_word(after.into()) && !is_in_word(before.into()) {
                return position;
            }
        }
    }

    /// Moves to the valid position nearest to `position`, and centres it if it is off the screen.
    pub(super) fn jump_to(&mut self, position: Position) {
        let line = position.line.min(self.document.line_count() - 1);
        let offset = self.layout().find_character(self.document.line(line), position.offset).start;
        (self.cursor, self.anchor) = (Position::new(line, offset), None);
        if !(self.top..self.top + BODY_ROW_COUNT).contains(&line) {
            self.top = line.saturating_sub(BODY_ROW_COUNT / 2);
        }
    }

    pub(super) fn go_to_line(&mut self, screen: &mut FullScreen) -> Result<(), Failure> {
        let Some(text) = screen.ask_text("Go to line: ", b"")? else { return Ok(()) };
        let number = String::from_utf8_lossy(&text).trim().parse::<usize>();
        let number = number.map_err(|_| "That is not a line number".to_owned())?;
        self.jump_to(Position::new(number.saturating_sub(1), 0));
        Ok(())
    }
}

/// Returns the word of `line` that contains `offset` or ends there.
pub(super) fn find_word(line: &[u8], offset: usize) -> Range<usize> {
    let is_word_byte = |byte: &&u8| is_in_word((**byte).into());
    let (before, after) = line.split_at(offset);
    offset - before.iter().rev().take_while(is_word_byte).count()
        ..offset + after.iter().take_while(is_word_byte).count()
}
