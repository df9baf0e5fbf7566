//! The console on the screen: PRINT, `PRINT @`, wrapping, scrolling and the input cursor.
//!
//! There is no character grid, only a position in pixels.

use super::{Ink, MAX_COORDINATE};
use crate::video::{Frame, Rect, Video};
use crate::{BasicError, Result, Time};

const BACKSPACE: u8 = 8;
/// This built-in font gets two more rows between lines than its cell has.
const SMALL_FONT: u8 = 7;
const BLINK_PERIOD: Time = Time::from_millis(1000);
const BLINK_ON: Time = Time::from_millis(650);

pub(super) struct Console {
    /// The third argument of `@(`, until the PRINT ends.
    style: i64,
    tab_cells: i32,
    /// While input is awaited, whether the cursor is in the lit part of its blink.
    cursor: Option<bool>,
}

impl Default for Console {
    fn default() -> Self {
        Self { style: 0, tab_cells: 2, cursor: None }
    }
}

fn is_control(code: u8) -> bool {
    matches!(code, BACKSPACE | b'\t' | b'\n' | b'\r')
}

impl Video {
    /// Writes console output on the write page. A new line is CR and then LF.
    pub fn print(&mut self, mut bytes: &[u8]) {
        while let [code, ..] = *bytes {
            let plain = bytes.iter().position(|code| is_control(*code)).unwrap_or(bytes.len());
            match code {
                b'\r' => self.text.x = 0,
                b'\n' => self.advance_line(),
                BACKSPACE => self.text.x = (self.text.x - self.font_size().0).max(0),
                b'\t' => {
                    let tab = self.text.console.tab_cells;
                    let spaces = tab - (self.text.x / self.font_size().0).rem_euclid(tab);
                    self.print_plain(&[b' '; 8][..spaces as usize]);
                }
                _ => self.print_plain(&bytes[..plain]),
            }
            bytes = &bytes[plain.max(1)..];
        }
        if self.is_write_page_shown() {
            self.revision += 1;
        } else {
            self.flush_text();
        }
    }

    fn is_write_page_shown(&self) -> bool {
        self.shown.iter().any(|page| page.address == self.write_page.address)
    }

    fn print_plain(&mut self, mut text: &[u8]) {
        let (foreground, background) = (self.foreground, self.background);
        let (foreground, background) = match self.text.console.style {
            1 => (foreground, None),
            2 => (background, Some(foreground)),
            5 => (background, None),
            _ => (foreground, Some(background)),
        };
        let pen = self.pen(self.text.font, Ink { foreground, background });
        let (width, page_width) = (self.font_size().0, self.write_page.width);
        while !text.is_empty() {
            if self.text.x + width > page_width {
                self.text.x = 0;
                self.advance_line();
            }
            let available_width = (page_width - self.text.x.max(0)).max(width) as usize;
            // Most text fits, and a division takes as long as all the rest.
            let fits = text.len() * width as usize <= available_width;
            let (line, rest) =
                text.split_at(if fits { text.len() } else { available_width / width as usize });
            self.defer_text(self.text.x, self.text.y, line, pen);
            self.text.x += width * line.len() as i32;
            text = rest;
        }
    }

    fn advance_line(&mut self) {
        let (font, (_, height)) = (self.text.font, self.font_size());
        let pitch = height + if font.number == SMALL_FONT { 2 * font.scale } else { 0 };
        self.text.y += pitch;
        let overhang = self.text.y + pitch - self.write_page.height;
        if overhang > 0 {
            self.defer_scroll(overhang, self.depth.encode(self.background));
            self.text.y -= overhang;
        }
    }

    /// `@(x, y, style)`. The style lasts until [`Self::end_print`].
    pub fn print_at(&mut self, x: i32, y: Option<i32>, style: i64) -> Result<()> {
        if !(0..=7).contains(&style) {
            return Err(BasicError::new("Number out of bounds"));
        }
        self.text.console.style = style;
        self.text.x = x.clamp(-MAX_COORDINATE, MAX_COORDINATE);
        self.text.y = y.map_or(self.text.y, |y| self.text_origin(x, y).1);
        Ok(())
    }

    /// Ends a PRINT statement, and with it any style that `@(` chose.
    pub fn end_print(&mut self) {
        self.text.console.style = 0;
    }

    /// `OPTION TAB`: from 1 to 8 cells.
    pub fn set_tab_cells(&mut self, cells: u8) {
        self.text.console.tab_cells = cells.clamp(1, 8).into();
    }

    /// Shows or removes the blinking underline that marks where typing will appear.
    pub fn show_input_cursor(&mut self, show: bool) {
        if show != self.is_input_cursor_shown() {
            self.text.console.cursor = show.then_some(true);
            self.revision += 1;
        }
    }

    pub(in crate::video) fn is_input_cursor_shown(&self) -> bool {
        self.text.console.cursor.is_some()
    }

    pub(in crate::video) fn blink_input_cursor(&mut self, now: Time) {
        if let Some(lit) = &mut self.text.console.cursor {
            let is_lit = now.0 % BLINK_PERIOD.0 < BLINK_ON.0;
            self.revision += u64::from(std::mem::replace(lit, is_lit) != is_lit);
        }
    }

    /// The cursor is composited into `frame`, not drawn on the page, so it never has to be erased.
    pub(in crate::video) fn overlay_input_cursor(&self, frame: &mut Frame) {
        if self.text.console.cursor == Some(true) && self.is_write_page_shown() {
            let (width, height) = self.font_size();
            let thickness = 1 + i32::from(height > 12);
            let line = Rect::new(self.text.x, self.text.y + height - thickness, width, thickness);
            self.overlay_rect(frame, line, self.foreground);
        }
    }
}
