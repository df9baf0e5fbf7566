//! Drawing the text, the status bar and the bottom row.

use std::ops::Range;

use mmbasic_syntax::MAX_LINE_BYTES;

use super::Editor;
use super::document::Position;
use crate::shell::full_screen::{
    BODY_ROW_COUNT, COLUMN_COUNT, Cell, FullScreen, Message, shorten_name,
};
use crate::shell::is_basic_source;
use crate::shell::styled::{REPLACEMENT_GLYPH, StyledLine, colour, style_source, style_text};
use crate::shell::viewer::scroll_to_row;

const KEYS: &str =
    "ESC=Quit  F1=Save  F2=Run  F3=Find  F4=Select  F5=Paste  F10=Next problem  F12=Help  ^Z=Undo";
const SELECT_KEYS: &str = "Select: F5 or ^C=Copy  F4 or ^X=Cut  DEL=Delete  TAB=Indent  ESC=Cancel";

impl Editor<'_> {
    pub(super) fn draw(&mut self, screen: &mut FullScreen) {
        let (column, line_count) = (self.cursor_column(), self.document.line_count());
        self.top = scroll_to_row(self.top, self.cursor.line, line_count);
        // A column stays visible on each side, so that a click at an edge scrolls.
        self.left = match column < COLUMN_COUNT - 1 && self.left >= column {
            true => 0,
            false => {
                self.left.clamp((column + 2).saturating_sub(COLUMN_COUNT), column.saturating_sub(1))
            }
        };
        for (row, index) in (self.top..self.top + BODY_ROW_COUNT).enumerate() {
            let cells = if index < line_count { self.lay_out_line(index) } else { Vec::new() };
            let cells = screen.set_row(row, cells);
            if index == self.cursor.line {
                cells[column - self.left].highlight(if self.is_overwriting {
                    colour::BROWN
                } else {
                    colour::WHITE
                });
            }
        }

        let mut title = shorten_name(&self.request.name, 36);
        if self.is_modified() {
            title.extend(b" (modified)");
        } else if self.storage.is_new() {
            title.extend(b" (new)");
        }
        title.extend(
            self.findings
                .summarize()
                .map(|summary| format!(" | {summary}"))
                .unwrap_or_default()
                .bytes(),
        );
        let mode = if self.is_overwriting { "OVR" } else { "INS" };
        screen.set_status(
            &title,
            &format!("| {mode} | Ln {}/{line_count} Col {}", self.cursor.line + 1, column + 1),
        );

        let finding = self.findings.get_on_line(self.cursor.line, self.document.revision()).first();
        screen.set_message(&match (&self.message, finding) {
            (Some(message), _) => message.clone(),
            _ if self.anchor.is_some() => Message::keys(SELECT_KEYS),
            (None, Some(finding)) => finding.to_message(),
            (None, None) => Message::keys(KEYS),
        });
    }

    /// Returns the visible cells of the line `index`.
    fn lay_out_line(&self, index: usize) -> Vec<Cell> {
        let (line, layout) = (self.document.line(index), self.layout());
        let styled = self.style_line(index, layout.find_offset(line, self.left + COLUMN_COUNT));
        let selection = self.selection().unwrap_or_default();
        let findings = self.findings.get_on_line(index, self.document.revision());
        let decorate = |mut cell: Cell, offset| {
            let contains = |range: &Range<Position>| range.contains(&Position::new(index, offset));
            if contains(&selection) {
                cell.background = colour::DARK_BLUE;
            }
            let finding =
                findings.iter().find(|finding| finding.range.as_ref().is_some_and(contains));
            cell.underline =
                finding.map(|finding| if finding.is_error { colour::RED } else { colour::YELLOW });
            cell
        };
        let mut cells = Vec::with_capacity(COLUMN_COUNT + 1);
        let characters = layout.iterate_characters(line);
        for character in characters.take_while(|character| character.bytes.start < styled.len()) {
            let (glyph, colour) = styled[character.bytes.start];
            let glyph = if character.bytes.len() > 1 { REPLACEMENT_GLYPH } else { glyph };
            let visible_columns = character.columns.start.max(self.left)..character.columns.end;
            cells.extend(
                visible_columns.map(|_| decorate(Cell::new(glyph, colour), character.bytes.start)),
            );
        }
        // This cell shows whether the line ending is selected.
        cells.push(decorate(Cell::new(b' ', None), line.len()));
        cells
    }

    /// Styles the line `index`. Of a line that is too long to be BASIC, only the bytes up to
    /// `visible_end` are returned.
    fn style_line(&self, index: usize, visible_end: usize) -> StyledLine {
        let line = self.document.line(index);
        if !self.is_coloured || !is_basic_source(&self.request.name) || line.len() > MAX_LINE_BYTES
        {
            style_text(&line[..visible_end], None)
        } else if self.findings.is_in_block_comment(index) {
            style_text(line, Some(colour::YELLOW))
        } else {
            style_source(Some(&self.findings.program), line)
        }
    }
}
