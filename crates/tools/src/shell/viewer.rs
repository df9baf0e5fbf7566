//! Scrolling through lines that are read but not edited.

use super::full_screen::{BODY_ROW_COUNT, Cell, FullScreen};
use super::input::{Event, MouseAction, key};
use super::styled::StyledLine;

/// The rows that one step of the mouse wheel moves.
const WHEEL_ROWS: isize = 3;

/// Returns by how many rows `event` moves down, if it is a vertical movement.
pub fn to_row_offset(event: Event) -> Option<isize> {
    const PAGE: isize = BODY_ROW_COUNT as isize;
    Some(match event {
        Event::Key(key::UP) => -1,
        Event::Key(key::DOWN | key::SHIFT_DOWN) => 1,
        Event::Key(key::PAGE_UP) => -PAGE,
        Event::Key(key::PAGE_DOWN) => PAGE,
        Event::Mouse(MouseAction::Wheel(steps), _) => (steps as isize).saturating_mul(-WHEEL_ROWS),
        Event::Mouse(MouseAction::RightClick, position) => {
            if FullScreen::locate_cell(position).1 < BODY_ROW_COUNT / 2 { -PAGE } else { PAGE }
        }
        _ => return None,
    })
}

/// Returns the `top` row of a list of `row_count` rows, adjusted to show the row `index`.
pub fn scroll_to_row(top: usize, index: usize, row_count: usize) -> usize {
    let top = top.clamp((index + 1).saturating_sub(BODY_ROW_COUNT), index);
    top.min(row_count.saturating_sub(BODY_ROW_COUNT))
}

#[derive(Default)]
pub struct Viewer {
    top: usize,
    pub left: usize,
}

impl Viewer {
    /// Scrolls as `event` asks. Returns false if it is no vertical movement.
    pub fn scroll(&mut self, event: Event) -> bool {
        to_row_offset(event).map(|offset| self.scroll_by(offset)).is_some()
    }

    pub fn scroll_by(&mut self, offset: isize) {
        self.top = self.top.saturating_add_signed(offset);
    }

    /// Fills the body and the status bar of `screen`.
    pub fn draw(
        &mut self,
        screen: &mut FullScreen,
        title: &[u8],
        line_count: usize,
        get_line: impl Fn(usize) -> StyledLine,
    ) {
        self.top = self.top.min(line_count.saturating_sub(BODY_ROW_COUNT));
        for (row, index) in (self.top..self.top + BODY_ROW_COUNT).enumerate() {
            let line = if index < line_count { get_line(index) } else { StyledLine::new() };
            screen.set_row(row, line.iter().skip(self.left).map(|cell| Cell::new(cell.0, cell.1)));
        }
        let last_line = line_count.min(self.top + BODY_ROW_COUNT);
        screen.set_status(title, &format!("{last_line}/{line_count}"));
    }
}
