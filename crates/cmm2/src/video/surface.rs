//! Reading and painting a page.
//!
//! Coordinates here are the page's own: y runs down whatever `OPTION Y_AXIS` says, and values are
//! stored pixels rather than colours.

use std::ops::Range;

use super::plotter::{Plotter, with_plotter};
use super::{Colour, DrawCause, DrawCounters, Page, Pixel, Rect, Video};

/// A page to read from.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub page: Page,
    bytes: &'a [u8],
    palette: &'a [Colour; 256],
}

impl<'a> View<'a> {
    /// The bytes of part of a row, which must lie on the page.
    #[inline]
    pub fn row(&self, y: i32, columns: Range<i32>) -> &'a [u8] {
        &self.bytes[self.page.offset_of(columns.start, y)..self.page.offset_of(columns.end, y)]
    }

    /// The stored pixel, or zero off the page.
    #[inline]
    pub fn pixel(&self, x: i32, y: i32) -> Pixel {
        if !is_on_page(&self.page, x, y) {
            return 0;
        }
        self.page.depth.load(&self.bytes[self.page.offset_of(x, y)..])
    }

    /// What `PIXEL()` reports.
    #[inline]
    pub fn colour(&self, x: i32, y: i32) -> Colour {
        self.page.depth.decode(self.pixel(x, y), self.palette)
    }
}

#[inline]
fn is_on_page(page: &Page, x: i32, y: i32) -> bool {
    (x as u32) < page.width as u32 && (y as u32) < page.height as u32
}

/// A page to paint on.
pub struct Surface<'a> {
    pub page: Page,
    /// Plotting and filling count themselves. The caller of any other method counts its work.
    pub counters: &'a mut DrawCounters,
    bytes: &'a mut [u8],
    palette: &'a [Colour; 256],
}

impl Surface<'_> {
    #[inline]
    pub fn view(&self) -> View<'_> {
        View { page: self.page, bytes: self.bytes, palette: self.palette }
    }

    #[inline(always)]
    pub(super) fn plotter<const N: usize>(&mut self) -> Plotter<'_, N> {
        Plotter::new(&self.page, self.bytes)
    }

    /// Sets one pixel, if it is on the page.
    #[inline]
    pub fn plot(&mut self, x: i32, y: i32, pixel: Pixel) {
        with_plotter!(self, DrawCause::Pixel, |plotter| plotter.plot(x.into(), y.into(), pixel));
    }

    /// Fills the part of a row that is on the page.
    #[inline]
    pub fn fill_span(&mut self, y: i32, columns: Range<i32>, pixel: Pixel) {
        let (left, right) = (columns.start.max(0), columns.end.min(self.page.width));
        if left < right && is_on_page(&self.page, left, y) {
            self.fill_on_page(Rect::new(left, y, right - left, 1), pixel);
        }
    }

    /// Fills the part of `area` that is on the page.
    #[inline]
    pub fn fill(&mut self, area: Rect, pixel: Pixel) {
        self.fill_on_page(area.intersection(self.page.bounds()), pixel);
    }

    pub fn clear(&mut self, pixel: Pixel) {
        self.fill_on_page(self.page.bounds(), pixel);
    }

    #[inline(always)]
    fn fill_on_page(&mut self, area: Rect, pixel: Pixel) {
        let page = &self.page;
        let (start, pitch) = (page.offset_of(area.x, area.y), page.row_bytes());
        let length = area.width as usize * page.depth.bytes();
        let stored_rows = (area.height as usize) << u32::from(page.doubled);
        if length == pitch {
            page.depth.fill(&mut self.bytes[start..][..length * stored_rows], pixel);
        } else {
            for row in 0..stored_rows {
                page.depth.fill(&mut self.bytes[start + row * pitch..][..length], pixel);
            }
        }
        self.counters.add(DrawCause::Rectangle, page, 1);
        self.counters.add(DrawCause::FilledRow, page, stored_rows as u64);
        self.counters.add(DrawCause::FilledByte, page, (length * stored_rows) as u64);
    }

    /// Lets `edit` change the bytes of part of a row, which must lie on the page.
    #[inline]
    pub fn edit_row(&mut self, y: i32, columns: Range<i32>, edit: impl FnOnce(&mut [u8])) {
        let page = &self.page;
        let part = page.offset_of(columns.start, y)..page.offset_of(columns.end, y);
        edit(&mut self.bytes[part.clone()]);
        if page.doubled {
            self.bytes.copy_within(part.clone(), part.start + page.row_bytes());
        }
    }

    /// Copies stored pixels to part of a row on the page, or only those that are not transparent.
    #[inline]
    pub fn put_row(&mut self, x: i32, y: i32, pixels: &[u8], skip_transparent: bool) {
        let depth = self.page.depth;
        let width = (pixels.len() / depth.bytes()) as i32;
        if skip_transparent {
            self.edit_row(y, x..x + width, |row| depth.overlay(row, pixels, 0));
        } else {
            self.edit_row(y, x..x + width, |row| row.copy_from_slice(pixels));
        }
    }

    /// Calls `get_pixel` for each pixel of `area` on the page, with coordinates relative to `area`,
    /// and stores each result that is not `None`. Returns the number of calls.
    #[inline]
    pub fn paint_each(&mut self, area: Rect, get_pixel: impl Fn(i32, i32) -> Option<Pixel>) -> u64 {
        let (visible, depth) = (area.intersection(self.page.bounds()), self.page.depth);
        for y in visible.rows() {
            self.edit_row(y, visible.columns(), |row| {
                for (bytes, x) in row.chunks_exact_mut(depth.bytes()).zip(visible.x - area.x..) {
                    if let Some(pixel) = get_pixel(x, y - area.y) {
                        depth.store(bytes, pixel);
                    }
                }
            });
        }
        visible.width as u64 * visible.height as u64
    }

    /// Copies `area` of a page of the same depth to (x, y). Both rectangles must lie on their pages.
    pub fn copy(&mut self, from: &View, area: Rect, x: i32, y: i32) {
        let to = &self.page;
        let whole_rows = area.width == to.width && area.width == from.page.width;
        if whole_rows && to.doubled == from.page.doubled {
            let length = area.height as usize * to.stride();
            let source = &from.bytes[from.page.offset_of(0, area.y)..][..length];
            self.bytes[to.offset_of(0, y)..][..length].copy_from_slice(source);
            return;
        }
        self.combine_rows(from, area, x, y, copy_row);
    }

    /// Like [`Self::edit_row`] for each row under `area`, with the offsets computed only once.
    #[inline(always)]
    fn combine_rows(
        &mut self,
        from: &View,
        area: Rect,
        x: i32,
        y: i32,
        join: impl Fn(&mut [u8], &[u8]),
    ) {
        let (page, bytes) = (self.page, &mut *self.bytes);
        let (length, height) = (area.width as usize * page.depth.bytes(), area.height as usize);
        let (mut source, mut target) = (from.page.offset_of(area.x, area.y), page.offset_of(x, y));
        let (source_stride, stride) = (from.page.stride(), page.stride());
        for _ in 0..height {
            join(&mut bytes[target..][..length], &from.bytes[source..][..length]);
            if page.doubled {
                bytes.copy_within(target..target + length, target + stride / 2);
            }
            (source, target) = (source + source_stride, target + stride);
        }
    }

    /// Copies `area` of this page to (x, y). Both rectangles must lie on it, and may overlap.
    pub fn move_area(&mut self, area: Rect, x: i32, y: i32) {
        let page = &self.page;
        let (from, to) = (page.offset_of(area.x, area.y), page.offset_of(x, y));
        let (pitch, length) = (page.row_bytes(), area.width as usize * page.depth.bytes());
        let stored_rows = (area.height as usize) << u32::from(page.doubled);
        let (rows, run) =
            if length == pitch { (1, length * stored_rows) } else { (stored_rows, length) };
        for row in 0..rows {
            let offset = pitch * if to > from { rows - 1 - row } else { row };
            self.bytes.copy_within(from + offset..from + offset + run, to + offset);
        }
    }

    /// Like [`Self::copy`], but skips the pixels that equal `key`.
    pub fn overlay(&mut self, from: &View, area: Rect, x: i32, y: i32, key: Pixel) {
        let depth = self.page.depth;
        self.combine_rows(from, area, x, y, |row, source| depth.overlay(row, source, key));
    }
}

/// A row of a glyph or a sprite is too short to be worth a call of `memcpy`.
#[inline(always)]
pub(super) fn copy_row(to: &mut [u8], from: &[u8]) {
    /// Copies the first and the last `N` bytes, which may overlap.
    #[inline(always)]
    fn copy_ends<const N: usize>(to: &mut [u8], from: &[u8]) {
        let last = to.len() - N;
        to[..N].copy_from_slice(&from[..N]);
        to[last..].copy_from_slice(&from[last..][..N]);
    }
    match to.len() {
        8..=16 => copy_ends::<8>(to, from),
        17..=32 => copy_ends::<16>(to, from),
        _ => to.copy_from_slice(from),
    }
}

impl Video {
    /// The write page, to paint on.
    #[inline]
    pub fn surface(&mut self) -> Surface<'_> {
        self.surface_of(self.write_page)
    }

    #[inline]
    pub fn surface_of(&mut self, page: Page) -> Surface<'_> {
        self.prepare_write(&page);
        let bytes = self.memory.bytes_mut(&page);
        Surface { page, bytes, palette: &self.palette.pending, counters: &mut self.counters }
    }

    #[inline]
    pub fn view(&mut self, page: Page) -> View<'_> {
        self.flush_text();
        self.flushed_view(page)
    }

    /// Like [`Self::view`], for a caller that has already called [`Self::flush_text`].
    #[inline]
    pub(super) fn flushed_view(&self, page: Page) -> View<'_> {
        View { page, bytes: self.memory.bytes(&page), palette: &self.palette.pending }
    }

    /// A page to read `area` from and a page to paint on.
    ///
    /// They may be the same page. The view then holds `area` as it was, and nothing else.
    pub fn begin_transfer(&mut self, from: Page, area: Rect, to: Page) -> (View<'_>, Surface<'_>) {
        self.prepare_write(&to);
        let area = area.intersection(from.bounds());
        let length = area.width as usize * from.depth.bytes();
        let [source, bytes] = if from.address == to.address {
            if self.scratch.len() < from.byte_count() {
                self.scratch = vec![0; from.byte_count()];
            }
            let original = self.memory.bytes(&from);
            let copies = 1 + usize::from(from.doubled);
            for row in 0..area.height as usize * copies {
                let offset = from.offset_of(area.x, area.y) + row * from.row_bytes();
                self.scratch[offset..][..length].copy_from_slice(&original[offset..][..length]);
            }
            [&mut self.scratch[..], self.memory.bytes_mut(&to)]
        } else {
            self.memory.bytes_pair_mut(&from, &to)
        };
        let palette = &self.palette.pending;
        let view = View { page: from, bytes: source, palette };
        (view, Surface { page: to, bytes, palette, counters: &mut self.counters })
    }

    #[inline]
    fn prepare_write(&mut self, page: &Page) {
        self.flush_text();
        self.revision += u64::from(self.shown.iter().any(|shown| shown.address == page.address));
    }
}
