//! Find and replace, in any letter case.

use mmbasic_cmm2::Time;

use super::Editor;
use super::document::Position;
use crate::shell::field::Field;
use crate::shell::find_text;
use crate::shell::frontend::Failure;
use crate::shell::full_screen::{FullScreen, Message};
use crate::shell::input::{Event, key};
use crate::text::format_count;

const FIND_KEYS: &str = "Up/Down=Previous/Next  F5=Replace with clipboard  Enter=Stay  ESC=Cancel";

impl Editor<'_> {
    /// Returns the first match of `needle` at or after `start`.
    fn find_forward(&self, needle: &[u8], start: Position) -> Option<Position> {
        (start.line..self.document.line_count()).find_map(|index| {
            let skipped = if index == start.line { start.offset } else { 0 };
            let offset = find_text(self.document.line(index).get(skipped..)?, needle).next()?;
            Some(Position::new(index, skipped + offset))
        })
    }

    /// Returns the last match of `needle` that starts before `end`.
    fn find_backward(&self, needle: &[u8], end: Position) -> Option<Position> {
        (0..=end.line).rev().find_map(|index| {
            let offsets = find_text(self.document.line(index), needle);
            offsets.map(|offset| Position::new(index, offset)).rfind(|&position| position < end)
        })
    }

    /// Draws the text with the `length` bytes at the cursor highlighted.
    fn draw_match(&mut self, screen: &mut FullScreen, length: usize) {
        self.anchor = Some(Position::new(self.cursor.line, self.cursor.offset + length));
        self.draw(screen);
        self.anchor = None;
    }

    /// The board's find mode, which searches as the text is typed and wraps around.
    pub(super) fn find(&mut self, screen: &mut FullScreen) -> Result<(), Failure> {
        let (mut origin, original_top) = (self.cursor, self.top);
        let (mut field, mut found) = (Field::default(), None::<Position>);
        loop {
            self.draw_match(screen, found.map_or(0, |_| field.text().len()));
            let is_missing = found.is_none() && !field.text().is_empty();
            screen.set_field("Find: ", &field, if is_missing { "Not found" } else { FIND_KEYS });
            let event = screen.read_event(Time::NEVER)?;
            let is_repeat =
                matches!(event, Event::Key(key::UP | key::DOWN | key::F3 | key::CTRL_F));
            if is_repeat && field.text().is_empty() {
                field = Field::new(&self.memory.needle);
            }
            let start = match (event, found) {
                (Event::Key(key::ENTER), _) => return Ok(()),
                (Event::Key(key::ESCAPE | key::CTRL_C), _) => {
                    self.top = original_top;
                    self.jump_to(origin);
                    return Ok(());
                }
                (Event::Key(key::F5 | key::CTRL_V), Some(start)) => {
                    let end = Position::new(start.line, start.offset + field.text().len());
                    self.document.close_step();
                    self.replace_range(start..end, &self.memory.clipboard.clone())?;
                    origin = self.cursor;
                    origin
                }
                (Event::Key(key::UP), _) => self.cursor,
                (_, Some(start)) if is_repeat => Position::new(start.line, start.offset + 1),
                _ => {
                    let previous_text = field.text().to_vec();
                    field.handle_event(event);
                    if field.text() == previous_text { self.cursor } else { origin }
                }
            };
            let needle = field.text();
            found = match event {
                Event::Key(key::UP) => self
                    .find_backward(needle, start)
                    .or_else(|| self.find_backward(needle, self.document.end())),
                _ => self
                    .find_forward(needle, start)
                    .or_else(|| self.find_forward(needle, Position::default())),
            };
            if !needle.is_empty() {
                self.memory.needle = needle.to_vec();
            }
            self.jump_to(found.unwrap_or(origin));
            self.cursor = found.unwrap_or(self.cursor);
        }
    }

    /// Asks about each match from the start of the text. The replacements are one undo step.
    pub(super) fn replace_matches(&mut self, screen: &mut FullScreen) -> Result<(), Failure> {
        let needle = screen.ask_text("Replace: ", b"")?;
        let Some(needle) = needle.filter(|needle| !needle.is_empty()) else { return Ok(()) };
        let Some(replacement) = screen.ask_text("With: ", b"")? else { return Ok(()) };
        let (mut start, mut replaces_all, mut replaced_count) = (Position::default(), false, 0);
        while let Some(found) = self.find_forward(&needle, start) {
            start = Position::new(found.line, found.offset + needle.len());
            if !replaces_all {
                self.jump_to(found);
                self.draw_match(screen, needle.len());
                match screen
                    .ask_letter("Replace this one? Y=Yes  N=No  A=All the rest  ESC=Stop", "YNA")?
                {
                    None => break,
                    Some('N') => continue,
                    Some(letter) => replaces_all = letter == 'A',
                }
            }
            self.replace_range(found..start, &replacement)?;
            (start, replaced_count) = (self.cursor, replaced_count + 1);
        }
        self.jump_to(self.cursor);
        self.message =
            Some(Message::note(format!("Made {}", format_count(replaced_count, "replacement"))));
        Ok(())
    }
}
