//! A front end's message, drawn over a finished frame so that it works in any mode and changes no
//! page.

use super::sheets;
use crate::video::Frame;

const BACKGROUND: u32 = 0x80_0000;
const FOREGROUND: u32 = 0xff_ffff;
/// The cell of font 1, whose glyphs have one byte for each row.
const CELL_WIDTH: usize = 8;
const CELL_HEIGHT: usize = 12;
const MARGIN: usize = 4;
/// The text grows by one times its size for each multiple of this frame width.
const WIDTH_PER_SCALE: usize = 800;

impl Frame {
    /// Draws `text` in a band across the bottom, at most half the frame high. Long lines wrap, and
    /// a character outside ASCII is drawn as `?`.
    pub fn draw_banner(&mut self, text: &str) {
        let scale = (self.width / WIDTH_PER_SCALE).max(1);
        let column_count = (self.width / scale).saturating_sub(2 * MARGIN) / CELL_WIDTH;
        let max_row_count = (self.height / scale / 2).saturating_sub(2 * MARGIN) / CELL_HEIGHT;
        let lines = text.lines().flat_map(|line| wrap_line(line, column_count.max(1)));
        let rows: Vec<_> = lines.take(max_row_count).collect();
        let band_height = (rows.len() * CELL_HEIGHT + 2 * MARGIN) * scale;
        let glyphs = sheets::glyphs(0);
        let is_ink = |x: usize, y: usize| {
            let (x, y) = ((x / scale).checked_sub(MARGIN)?, (y / scale).checked_sub(MARGIN)?);
            let code = rows.get(y / CELL_HEIGHT)?.get(x / CELL_WIDTH)?;
            let bits = glyphs[usize::from(code - b' ') * CELL_HEIGHT + y % CELL_HEIGHT];
            Some(bits << (x % CELL_WIDTH) & 0x80 != 0)
        };
        let top = self.height.saturating_sub(band_height);
        for (index, pixel) in self.pixels[top * self.width..].iter_mut().enumerate() {
            let is_lit = is_ink(index % self.width, index / self.width) == Some(true);
            *pixel = if is_lit { FOREGROUND } else { BACKGROUND };
        }
    }
}

/// Splits `line` into printable ASCII rows of at most `column_count` bytes, after spaces if it can.
fn wrap_line(line: &str, column_count: usize) -> Vec<Vec<u8>> {
    let to_code = |character: char| match character {
        ' '..='~' => character as u8,
        '\t' => b' ',
        _ => b'?',
    };
    let codes: Vec<u8> = line.chars().map(to_code).collect();
    let mut rows = vec![Vec::new()];
    for word in codes.split_inclusive(|&code| code == b' ').flat_map(|w| w.chunks(column_count)) {
        match rows.last_mut().filter(|row| row.len() + word.len() <= column_count) {
            Some(row) => row.extend(word),
            None => rows.push(word.to_vec()),
        }
    }
    rows
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_wraps_after_a_space_or_inside_a_long_word() {
        assert_eq!(wrap_line("a bc déf ghijklm", 5), [&b"a bc "[..], b"d?f ", b"ghijk", b"lm"]);
    }

    #[test]
    fn a_banner_covers_its_rows_and_at_most_half_the_frame() {
        for (text, band_height) in [("one\ntwo".into(), 32), ("word ".repeat(999), 92)] {
            let pixels = vec![1; 320 * 200];
            let mut frame = Frame { width: 320, height: 200, pixels, aspect: 1.6 };
            frame.draw_banner(&text);
            let (picture, band) = frame.pixels.split_at(320 * (200 - band_height));
            assert!(picture.iter().all(|&pixel| pixel == 1));
            assert!(band.contains(&FOREGROUND) && !band.contains(&1));
        }
    }
}
