//! IMAGE WARP_H and IMAGE WARP_V.
//!
//! A trapezoid is drawn as strips that are parallel to its two given sides. The source advances
//! faster where the strips are shorter, which gives the texture perspective. The strips start on the
//! first side and end one pixel before the second.

use std::ops::Range;

use super::{FRACTION_BITS, ImageSource, compute_ratio, to_fixed_point, validate_area};
use crate::video::DrawCause;
use crate::video::{Rect, Video};
use crate::{Result, check_range};

/// Which two sides of a warp's trapezoid are parallel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parallel {
    /// `WARP_H`.
    LeftAndRight,
    /// `WARP_V`.
    TopAndBottom,
}

impl Parallel {
    /// Swaps the axes for `WARP_H`, so that the strips can be computed as rows.
    #[inline]
    fn transpose<T>(self, (x, y): (T, T)) -> (T, T) {
        if self == Self::LeftAndRight { (y, x) } else { (x, y) }
    }

    fn transpose_rect(self, area: Rect) -> Rect {
        let (x, y) = self.transpose((area.x, area.y));
        let (width, height) = self.transpose((area.width, area.height));
        Rect::new(x, y, width, height)
    }
}

/// One row of the trapezoid.
struct Strip {
    columns: Range<i32>,
    source_row: i32,
    /// Source columns per column, in fixed point.
    step: i32,
}

/// Returns the strips that map `source` to the trapezoid between the rows `top` and `bottom`.
fn compute_strips(source: Rect, top: Rect, bottom: Rect) -> Vec<Strip> {
    let strip_count = bottom.y - top.y;
    let row_ratio = compute_ratio(source.height, strip_count + 1);
    let column_ratio = compute_ratio(source.width, bottom.width);
    let compute_strip = |index: i32| {
        let fraction = index as f32 / (strip_count - 1).max(1) as f32;
        let interpolate = |first: i32, last: i32| first + (fraction * (last - first) as f32) as i32;
        let (left, width) = (interpolate(top.x, bottom.x), interpolate(top.width, bottom.width));
        let perspective = compute_ratio(bottom.width, width);
        Strip {
            columns: left..left + width,
            source_row: ((index as f32 * perspective * row_ratio) as i32).min(source.height - 1),
            step: to_fixed_point(column_ratio * perspective),
        }
    };
    (0..strip_count).map(compute_strip).collect()
}

impl Video {
    /// `IMAGE WARP_H` and `WARP_V`. Each side is given as `x, y, length`.
    pub fn warp_image(
        &mut self,
        from: ImageSource,
        [first_side, second_side]: [[i64; 3]; 2],
        parallel: Parallel,
    ) -> Result<()> {
        let page = self.write_page;
        let validate_side = |[x, y, length]: [i64; 3]| {
            let (width, height) = parallel.transpose((length, 1));
            validate_area(page, [x, y, width, height]).map(|side| parallel.transpose_rect(side))
        };
        let top = validate_side(first_side)?;
        let last_row = parallel.transpose_rect(page.bounds()).height - 1;
        let (_, bottom_row) = parallel.transpose((second_side[0], second_side[1]));
        check_range(bottom_row, i64::from(top.y) + 1, last_row.into())?;
        let bottom = validate_side(second_side)?;

        let source = parallel.transpose_rect(from.area);
        let strips = compute_strips(source, top, bottom);
        let left = top.x.min(bottom.x);
        let right = strips.iter().map(|strip| strip.columns.end).fold(left, i32::max);
        let bounds = Rect::new(left, top.y, right - left, bottom.y - top.y);
        let pixel_count = strips.iter().map(|strip| strip.columns.len() as u64).sum();
        self.count_nearest(from, DrawCause::WarpedPixel, pixel_count);
        self.remap_pixels(from, parallel.transpose_rect(bounds), |x, y| {
            let (offset, index) = parallel.transpose((x, y));
            let Strip { columns, source_row, step } = &strips[index as usize];
            columns.contains(&(left + offset)).then(|| {
                let source_column = ((left + offset - columns.start) * step) >> FRACTION_BITS;
                parallel.transpose((source_column.min(source.width - 1), *source_row))
            })
        });
        Ok(())
    }
}
