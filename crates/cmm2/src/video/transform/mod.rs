//! IMAGE: copying a rectangle at another size, at an angle, or to a trapezoid.
//!
//! Each command maps a target pixel back to a source position. The arithmetic has the board's
//! precision, `f32` and 16.16 fixed point, because its rounding selects the source pixel. Rows are
//! counted in program coordinates, so from the bottom under `OPTION Y_AXIS UP`.

mod interpolation;
mod resize;
mod rotate;
mod warp;

pub use warp::Parallel;

use super::counters::count_pixels;
use super::{DrawCause, Page, Pixel, Rect, Video, View};
use crate::{Result, check_range};

const FRACTION_BITS: u32 = 16;

/// Converts `value` to 16.16 fixed point, rounding towards zero.
fn to_fixed_point(value: f32) -> i32 {
    (value * (1 << FRACTION_BITS) as f32) as i32
}

/// Returns the number of source pixels per target pixel.
fn compute_ratio(source_size: i32, target_size: i32) -> f32 {
    source_size as f32 / target_size as f32
}

/// What an IMAGE command copies.
#[derive(Clone, Copy, Debug)]
pub struct ImageSource {
    page: Page,
    /// In page coordinates.
    area: Rect,
    y_up: bool,
    /// Transparent pixels are skipped.
    skips_transparent: bool,
}

impl ImageSource {
    /// Converts a row of a rectangle of `height` rows between program order and page order.
    #[inline]
    fn flip_row(&self, row: i32, height: i32) -> i32 {
        if self.y_up { height - 1 - row } else { row }
    }

    /// Returns the page row that holds `row` of the source.
    #[inline]
    fn to_page_row(self, row: i32) -> i32 {
        self.area.y + self.flip_row(row, self.area.height)
    }

    #[inline]
    fn read_pixel(&self, view: &View, column: i32, row: i32) -> Pixel {
        view.pixel(self.area.x + column, self.to_page_row(row))
    }

    /// Like [`Self::read_pixel`], but returns `None` for a pixel that is skipped.
    #[inline]
    fn read_visible_pixel(&self, view: &View, column: i32, row: i32) -> Option<Pixel> {
        Some(self.read_pixel(view, column, row)).filter(|&pixel| !self.is_skipped(pixel))
    }

    #[inline]
    fn is_skipped(&self, pixel_or_colour: u32) -> bool {
        self.skips_transparent && pixel_or_colour == 0
    }
}

/// How a pixel is chosen when it falls between those of the source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sampling {
    Nearest,
    Smooth,
}

/// A program's `x, y, width, height`, which must lie wholly on `page`.
pub(super) fn validate_area(page: Page, [x, y, width, height]: [i64; 4]) -> Result<Rect> {
    let (page_width, page_height) = (i64::from(page.width), i64::from(page.height));
    let (x, y) = (check_range(x, 0, page_width - 1)?, check_range(y, 0, page_height - 1)?);
    let width = check_range(width, 1, page_width - x)?;
    let height = check_range(height, 1, page_height - y)?;
    Ok(Rect::new(x as i32, y as i32, width as i32, height as i32))
}

impl Video {
    /// Checks the source rectangle of an IMAGE command.
    pub fn image_source(
        &self,
        page: Page,
        area: [i64; 4],
        skips_transparent: bool,
    ) -> Result<ImageSource> {
        let area = self.to_page_rect(page, validate_area(page, area)?);
        Ok(ImageSource { page, area, y_up: self.y_up, skips_transparent })
    }

    /// Counts reading `from` into a buffer, and `pixel_count` target pixels of `cause`.
    fn count_nearest(&mut self, from: ImageSource, cause: DrawCause, pixel_count: u64) {
        /// A smaller source is read into the firmware's line buffer.
        const MIN_ALLOCATED_BYTES: u64 = 6400;
        if count_pixels(from.area) * self.depth.bytes() as u64 >= MIN_ALLOCATED_BYTES {
            self.counters.count_allocation(&from.page, from.area);
        }
        self.count_buffer_read(from.page, from.area);
        self.counters.count_pixel_loop(cause, &self.write_page, pixel_count);
    }

    /// Counts splitting `from` into channels, and the pixels of `target` as `cause`.
    fn count_smooth(&mut self, from: ImageSource, cause: DrawCause, target: Rect) {
        let (page, row_count) = (&self.write_page, from.area.height + target.height);
        self.counters.add(DrawCause::SplitPixel, page, count_pixels(from.area));
        self.counters.add(DrawCause::ChannelRow, page, row_count as u64);
        self.counters.add(DrawCause::Allocation, page, 3 * row_count as u64);
        self.counters.add(cause, page, count_pixels(target));
    }

    /// Paints each pixel of `target` with the source pixel whose column and row `map_to_source`
    /// returns. `target` is in program coordinates, and the arguments are relative to it.
    fn remap_pixels(
        &mut self,
        from: ImageSource,
        target: Rect,
        map_to_source: impl Fn(i32, i32) -> Option<(i32, i32)>,
    ) {
        let target = self.to_page_rect(self.write_page, target);
        let (source, mut surface) = self.begin_transfer(from.page, from.area, self.write_page);
        surface.paint_each(target, |x, y| {
            let (column, row) = map_to_source(x, from.flip_row(y, target.height))?;
            from.read_visible_pixel(&source, column, row)
        });
    }
}
