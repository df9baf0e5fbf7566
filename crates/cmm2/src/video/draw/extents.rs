//! Filling a convex shape from the pixels of its perimeter.

use std::ops::RangeInclusive;

use super::Canvas;
use crate::video::Pixel;

/// The leftmost and rightmost column of a shape on each of a range of rows.
pub(super) struct RowExtents {
    first_row: i64,
    extents: Vec<(i64, i64)>,
}

impl RowExtents {
    pub fn new(rows: RangeInclusive<i64>) -> Self {
        Self { first_row: *rows.start(), extents: vec![(i64::MAX, i64::MIN); rows.count()] }
    }

    /// Widens row `y` to include the columns `a` and `b`. A row outside the range is ignored.
    #[inline]
    pub fn include(&mut self, y: i64, a: i64, b: i64) {
        if let Some((left, right)) = self.extents.get_mut((y - self.first_row) as usize) {
            (*left, *right) = (a.min(b).min(*left), a.max(b).max(*right));
        }
    }

    pub fn fill(self, canvas: &mut Canvas, pixel: Pixel) {
        for (y, (left, right)) in (self.first_row..).zip(self.extents) {
            canvas.fill_span(y, left, right, pixel);
        }
    }
}
