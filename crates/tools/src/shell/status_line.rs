//! The prompt's status line: the current directory, the current program, and the time and date.

use mmbasic_cmm2::Time;
use mmbasic_cmm2::video::Video;
use mmbasic_interp::StoppedProgram;

use super::console::{draw_text, measure_console};
use super::format_timestamp;
use super::styled::{colour, to_glyph};

/// A status line that is on the screen, with the rows of pixels that it covers.
pub struct StatusLine {
    covered_rows: Vec<(i32, Vec<u8>)>,
}

impl StatusLine {
    /// The rows that the prompt leaves free for it.
    pub const ROW_COUNT: usize = 2;

    /// Draws the line with `centre_text` in its middle. This moves the text position.
    pub fn show(stopped: &mut StoppedProgram, centre_text: &[u8]) -> Self {
        let clock = format_timestamp(read_calendar_millis(stopped).div_euclid(1000));
        let directory = stopped.card().current_dir();
        let video = &mut stopped.machine_mut().video;
        let (page, width) = (video.write_page(), measure_console(video).0);
        let top = (page.height - video.font_size().1).max(0);
        let view = video.view(page);
        let covered_rows = (top..page.height).map(|y| (y, view.row(y, 0..page.width).to_vec()));
        let covered_rows = covered_rows.collect();

        // Where the line is too narrow, the later parts lose their place.
        let (mut text, mut used_width) = (vec![b' '; width], 0);
        let parts = [
            (0, &directory[..]),
            (width.saturating_sub(centre_text.len()) / 2, centre_text),
            (width.saturating_sub(clock.len()), clock.as_bytes()),
        ];
        for (column, part) in parts.into_iter().filter(|(_, part)| !part.is_empty()) {
            let column = column.max(used_width);
            if let Some(cells) = text.get_mut(column..column + part.len()) {
                cells.iter_mut().zip(part).for_each(|(cell, &byte)| *cell = to_glyph(byte));
                used_width = column + part.len() + 2;
            }
        }
        draw_text(video, (0, top), &text, [colour::BROWN, video.background]);
        Self { covered_rows }
    }

    pub fn hide(self, video: &mut Video) {
        let mut surface = video.surface();
        self.covered_rows.iter().for_each(|(y, pixels)| surface.put_row(0, *y, pixels, false));
    }

    /// Returns when the time that it shows next changes.
    pub fn find_next_update(stopped: &mut StoppedProgram) -> Time {
        stopped.now() + Time::from_millis(1000 - read_calendar_millis(stopped).rem_euclid(1000))
    }
}

fn read_calendar_millis(stopped: &mut StoppedProgram) -> i64 {
    stopped.machine_mut().calendar_origin + stopped.now().0 / 1_000_000
}
