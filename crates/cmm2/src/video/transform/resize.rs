//! IMAGE RESIZE and IMAGE RESIZE_FAST.
//!
//! Both align the first pixels of the source and the target, not their centres.

use super::interpolation::{Channels, decode_colour, interpolate, join_channels, split_channels};
use super::{FRACTION_BITS, ImageSource, Sampling, compute_ratio, to_fixed_point, validate_area};
use crate::Result;
use crate::video::DrawCause;
use crate::video::counters::count_pixels;
use crate::video::vector::multiply_add;
use crate::video::{BlitFlags, Depth, Rect, Video};

/// Fills `to` with the pixels of `from` at multiples of the fixed-point `step`.
fn stretch_row(depth: Depth, to: &mut [u8], from: &[u8], step: i32) {
    fn stretch<const N: usize>(to: &mut [u8], from: &[u8], step: usize) {
        let from = from.as_chunks::<N>().0;
        let Some(last) = from.len().checked_sub(1) else { return };
        for (index, pixel) in to.as_chunks_mut().0.iter_mut().enumerate() {
            *pixel = from[(index.wrapping_mul(step) >> FRACTION_BITS).min(last)];
        }
    }
    match depth.bytes() {
        1 => stretch::<1>(to, from, step as usize),
        2 => stretch::<2>(to, from, step as usize),
        _ => stretch::<4>(to, from, step as usize),
    }
}

/// Returns the two source pixels that target pixel `index` lies between, and the second's weight.
fn find_neighbours(index: i32, source_size: i32, target_size: i32) -> ([i32; 2], f32) {
    let position = index as f32 * compute_ratio(source_size, target_size);
    let first = position as i32;
    ([first, first + 1].map(|index| index.min(source_size - 1)), position - first as f32)
}

impl Video {
    /// `IMAGE RESIZE` and `RESIZE_FAST`.
    pub fn resize_image(
        &mut self,
        from: ImageSource,
        to: [i64; 4],
        sampling: Sampling,
    ) -> Result<()> {
        let to = self.to_page_rect(self.write_page, validate_area(self.write_page, to)?);
        match sampling {
            Sampling::Nearest => self.resize_nearest(from, to),
            Sampling::Smooth => self.resize_smooth(from, to),
        }
        Ok(())
    }

    fn resize_nearest(&mut self, from: ImageSource, to: Rect) {
        let area = from.area;
        let column_step = to_fixed_point(compute_ratio(area.width, to.width));
        let row_ratio = compute_ratio(area.height, to.height);
        // Between two pages and at the same width, the board selects rows in floating point.
        let copies_rows = area.width == to.width && from.page != self.write_page;
        let first_row = self.to_page_rect(from.page, area).y;
        let find_source_row = |row: i32| {
            if copies_rows {
                multiply_add(row as f32, row_ratio, first_row as f32) as i32 - first_row
            } else {
                (row * to_fixed_point(row_ratio)) >> FRACTION_BITS
            }
        };
        let mut stretched = std::mem::take(&mut self.row_buffer);
        stretched.resize(to.width as usize * self.depth.bytes(), 0);
        let (source, mut surface) = self.begin_transfer(from.page, area, self.write_page);
        let mut cached_y = None;
        for row in 0..to.height {
            let y = from.to_page_row(find_source_row(row).min(area.height - 1));
            if cached_y.replace(y) != Some(y) {
                let pixels = source.row(y, area.columns());
                stretch_row(from.page.depth, &mut stretched, pixels, column_step);
            }
            let target_y = to.y + from.flip_row(row, to.height);
            surface.put_row(to.x, target_y, &stretched, from.skips_transparent);
        }
        if copies_rows {
            let flags = BlitFlags { transparent: from.skips_transparent, ..BlitFlags::default() };
            self.count_blit(from.page, area, to, flags);
        } else {
            self.count_nearest(from, DrawCause::ResizedPixel, count_pixels(to));
        }
        self.row_buffer = stretched;
    }

    /// Interpolates each source row horizontally once, and then vertically for each target row.
    fn resize_smooth(&mut self, from: ImageSource, to: Rect) {
        self.count_smooth(from, DrawCause::SmoothResizedPixel, to);
        let (area, depth, palette) = (from.area, self.depth, self.palette.to_blending_colours());
        let columns: Vec<_> =
            (0..to.width).map(|column| find_neighbours(column, area.width, to.width)).collect();
        let (source, mut surface) = self.begin_transfer(from.page, area, self.write_page);
        let mut cached_rows: [(Option<i32>, Vec<Channels>); 2] = Default::default();
        for row in 0..to.height {
            let (source_rows, weight) = find_neighbours(row, area.height, to.height);
            if cached_rows[1].0 == Some(source_rows[0]) {
                cached_rows.swap(0, 1);
            }
            for ((cached_row, colours), source_row) in cached_rows.iter_mut().zip(source_rows) {
                if cached_row.replace(source_row) != Some(source_row) {
                    let read_channels = |column| {
                        let pixel = from.read_pixel(&source, column, source_row);
                        split_channels(decode_colour(depth, pixel, &palette))
                    };
                    colours.clear();
                    colours.extend(columns.iter().map(|&([left, right], weight)| {
                        interpolate(read_channels(left), read_channels(right), weight)
                    }));
                }
            }
            let [(_, first), (_, second)] = &cached_rows;
            let target = Rect { y: to.y + from.flip_row(row, to.height), height: 1, ..to };
            surface.paint_each(target, |x, _| {
                let channels = interpolate(first[x as usize], second[x as usize], weight);
                from.encode_colour(join_channels(channels))
            });
        }
    }
}
