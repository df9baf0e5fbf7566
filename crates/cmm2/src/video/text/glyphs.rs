//! Painting a run of glyphs.
//!
//! The visible part of the run is first rasterised to a stencil of one byte per pixel, which
//! applies scale and orientation. Rows are then painted through it, in a loop that vectorises.

use super::Typeface;
use crate::video::DrawCause;
use crate::video::counters::count_pixels;
use crate::video::surface::copy_row;
use crate::video::{Depth, Page, Pixel, Rect, Video};

/// Which way text runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Orientation {
    #[default]
    Normal,
    /// Upright letters, one under another.
    Stacked,
    /// Upside down, running left.
    Inverted,
    /// Rotated anticlockwise.
    Upward,
    /// Rotated clockwise.
    Downward,
}

impl Orientation {
    /// In the order of TEXT's letters N, V, I, U and D.
    pub(super) const ALL: [Self; 5] =
        [Self::Normal, Self::Stacked, Self::Inverted, Self::Upward, Self::Downward];
}

/// A font and its colours as stored pixels.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Pen {
    pub font: Typeface,
    pub foreground: Pixel,
    pub background: Option<Pixel>,
}

/// A row or column of character cells.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub area: Rect,
    /// The size of a cell on the page, after scaling and rotation.
    cell: (i32, i32),
    count: i32,
    orientation: Orientation,
}

impl Run {
    /// `count` cells, each of the upright size given, with the top left of them all at (x, y).
    pub fn new(x: i32, y: i32, size: (i32, i32), count: usize, orientation: Orientation) -> Self {
        use Orientation::*;
        let (count, (width, height)) = (count as i32, size);
        let (cell, total_size) = match orientation {
            Normal | Inverted => (size, (width * count, height)),
            Stacked => (size, (width, height * count)),
            Upward | Downward => ((height, width), (height, width * count)),
        };
        Self { area: Rect::new(x, y, total_size.0, total_size.1), cell, count, orientation }
    }

    fn get_cell(&self, index: i32) -> Rect {
        let (across, down) = match self.orientation {
            Orientation::Normal => (index, 0),
            Orientation::Inverted => (self.count - 1 - index, 0),
            Orientation::Stacked | Orientation::Downward => (0, index),
            Orientation::Upward => (0, self.count - 1 - index),
        };
        let (width, height) = self.cell;
        Rect::new(self.area.x + across * width, self.area.y + down * height, width, height)
    }

    /// Returns the index of the glyph dot at the cell's top left, and the strides right and down.
    fn get_glyph_strides(&self, scale: i32) -> (i32, i32, i32) {
        let (width, height) = (self.cell.0 / scale, self.cell.1 / scale);
        match self.orientation {
            Orientation::Normal | Orientation::Stacked => (0, 1, width),
            Orientation::Inverted => (width * height - 1, -1, -width),
            Orientation::Upward => (height - 1, height, -1),
            Orientation::Downward => ((width - 1) * height, -height, 1),
        }
    }
}

/// No less than the largest scale.
const MAX_SCALE: usize = 16;

/// Scratch buffers, reused to avoid allocating for each run.
#[derive(Default)]
pub(super) struct Stencil {
    glyph: Vec<[u8; 8]>,
    rows: Vec<u8>,
    /// One row of a glyph, scaled.
    widened: Vec<u8>,
}

impl Stencil {
    fn rasterize(
        &mut self,
        run: &Run,
        scale: i32,
        visible: Rect,
        unpack: impl Fn(usize, &mut [[u8; 8]]),
    ) {
        let pitch = visible.width as usize;
        self.rows.resize(pitch * visible.height as usize, 0);
        let dots = (run.cell.0 / scale) * (run.cell.1 / scale);
        self.glyph.resize((dots as usize).div_ceil(8), [0; 8]);
        self.widened.resize(run.cell.0 as usize + MAX_SCALE, 0);
        let (corner, right, down) = run.get_glyph_strides(scale);
        for index in 0..run.count {
            let cell = run.get_cell(index);
            let part = cell.intersection(visible);
            if part.is_empty() {
                continue;
            }
            unpack(index as usize, &mut self.glyph);
            let (glyph, length) = (self.glyph.as_flattened(), part.width as usize);
            let mut offset = (part.y - visible.y) as usize * pitch + (part.x - visible.x) as usize;
            let (left, top) = (part.x - cell.x, part.y - cell.y);
            let (mut start, mut repeats) = (corner + top / scale * down, scale - top % scale);
            if scale == 1 && right == 1 {
                for y in 0..part.height {
                    let from = (start + y * down + left) as usize;
                    copy_row(&mut self.rows[offset..][..length], &glyph[from..][..length]);
                    offset += pitch;
                }
                continue;
            }
            let mut rows_left = part.height;
            while rows_left > 0 {
                // Each dot is written `MAX_SCALE` wide, and the next overwrites the excess.
                let mut dot = start;
                for x in (0..run.cell.0 as usize).step_by(scale as usize) {
                    self.widened[x..][..MAX_SCALE].fill(glyph[dot as usize]);
                    dot += right;
                }
                for _ in 0..repeats.min(rows_left) {
                    copy_row(
                        &mut self.rows[offset..][..length],
                        &self.widened[left as usize..][..length],
                    );
                    offset += pitch;
                }
                (start, rows_left, repeats) = (start + down, rows_left - repeats, scale);
            }
        }
    }
}

fn paint_masked(depth: Depth, row: &mut [u8], stencil: &[u8], pen: Pen) {
    // Plain integers and an unconditional store are what the vectoriser needs.
    macro_rules! paint {
        ($pixel:ty) => {{
            let (foreground, background) = (pen.foreground as $pixel, pen.background.unwrap_or(0));
            let kept = if pen.background.is_some() { 0 } else { <$pixel>::MAX };
            for (pixel, dot) in row.as_chunks_mut().0.iter_mut().zip(stencil) {
                let behind = <$pixel>::from_le_bytes(*pixel) & kept | background as $pixel;
                let set_bits = <$pixel>::from(*dot).wrapping_neg();
                *pixel = (foreground & set_bits | behind & !set_bits).to_le_bytes();
            }
        }};
    }
    match depth.bytes() {
        1 => paint!(u8),
        2 => paint!(u16),
        _ => paint!(u32),
    }
}

impl Video {
    /// Counts the work of painting `run` on the write page, whether that is done now or later.
    #[inline]
    pub(super) fn count_run(&mut self, run: &Run, pen: Pen) {
        let (page, counters) = (&self.write_page, &mut self.counters);
        let pixel_count = count_pixels(run.area.intersection(page.bounds()));
        counters.add(DrawCause::Glyph, page, run.count as u64);
        counters.count_pixel_loop(DrawCause::GlyphPixel, page, pixel_count);
        if !matches!(run.orientation, Orientation::Normal | Orientation::Stacked) {
            let dot_count = count_pixels(run.area) / pen.font.scale.pow(2) as u64;
            counters.add(DrawCause::RotatedDot, page, dot_count);
        }
    }

    /// Paints characters, one for each cell of `run`. Counts nothing.
    pub(super) fn paint_text(&mut self, page: Page, run: Run, text: &[u8], pen: Pen) {
        self.paint_run(page, run, pen, |video, index, dots| {
            video.unpack_glyph(pen.font.number, text[index], dots);
        });
    }

    /// Paints the glyph that `unpack` writes for each cell of `run`. Counts nothing.
    pub(super) fn paint_run(
        &mut self,
        page: Page,
        run: Run,
        pen: Pen,
        unpack: impl Fn(&Self, usize, &mut [[u8; 8]]),
    ) {
        let visible = run.area.intersection(page.bounds());
        if visible.is_empty() {
            return;
        }
        let mut stencil = std::mem::take(&mut self.text.stencil);
        stencil.rasterize(&run, pen.font.scale, visible, |index, dots| unpack(self, index, dots));
        let mut surface = self.surface_of(page);
        for (y, dots) in visible.rows().zip(stencil.rows.chunks_exact(visible.width as usize)) {
            surface.edit_row(y, visible.columns(), |row| paint_masked(page.depth, row, dots, pen));
        }
        self.text.stencil = stencil;
    }
}
