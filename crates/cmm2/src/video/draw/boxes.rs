//! Boxes with square and rounded corners.

use super::circle::Disc;
use super::{Canvas, Paint, Point};
use crate::video::DrawCause;

/// The left, top, right and bottom of the box with these opposite corners.
fn get_edges(a: Point, b: Point) -> [i64; 4] {
    [a.x.min(b.x), a.y.min(b.y), a.x.max(b.x), a.y.max(b.y)]
}

impl Canvas<'_> {
    /// `BOX`, between two opposite corners. The outline lies inside them.
    pub fn draw_rectangle(&mut self, a: Point, b: Point, width: i64, paint: Paint) {
        let [left, top, right, bottom] = get_edges(a, b);
        let is_solid = paint.fill == Some(paint.outline);
        let width = if is_solid { 0 } else { width.min(right - left).min(bottom - top) };
        if width > 0 {
            let (outline, extra) = (self.encode(paint.outline), width - 1);
            self.fill_rect(left, top, right, top + extra, outline);
            self.fill_rect(left, bottom - extra, right, bottom, outline);
            self.fill_rect(left, top, left + extra, bottom, outline);
            self.fill_rect(right - extra, top, right, bottom, outline);
        }
        if let Some(fill) = paint.fill {
            // Where the outline's sides overlap, these corners cross, and the board fills between them.
            self.fill_rect(
                left + width,
                top + width,
                right - width,
                bottom - width,
                self.encode(fill),
            );
        }
    }

    /// `RBOX`. Corners too big for the box cross each other.
    ///
    /// Each pixel of a corner is followed by the fill of its row. As on a board, that covers the
    /// outline's earlier pixels on the row.
    pub fn draw_rounded_rectangle(&mut self, a: Point, b: Point, radius: i64, paint: Paint) {
        let [left, top, right, bottom] = get_edges(a, b);
        // The centres of the corners.
        let [x1, y1, x2, y2] = [left + radius, top + radius, right - radius, bottom - radius];
        let (outline, fill) = self.encode_paint(paint);
        for (short, long) in Disc::new(radius, 1.0).octant() {
            self.count(DrawCause::CornerStep, 1);
            let rows = [(short, long), (long, short)];
            let rows = rows.map(|(dx, dy)| [y1 - dy, y2 + dy].map(|y| (x1 - dx, x2 + dx, y)));
            for &(start, end, y) in rows.as_flattened() {
                self.plot(start, y, outline);
                self.plot(end, y, outline);
            }
            let Some(fill) = fill else { continue };
            for &(start, end, y) in rows.as_flattened() {
                self.fill_span(y, (start + 1).min(end - 1), (start + 1).max(end - 1), fill);
            }
        }
        if let Some(fill) = fill {
            self.fill_rect(left + 1, y1, right - 1, y2, fill);
        }
        for (x, y) in [(left, top), (right, bottom)] {
            self.fill_rect(x1 - 1, y, x2 + 1, y, outline);
            self.fill_rect(x, y1, x, y2, outline);
        }
    }
}
