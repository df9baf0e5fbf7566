//! Triangles and polygons.

use std::ops::RangeInclusive;

use super::extents::RowExtents;
use super::line::{LineStepper, clip_steps};
use super::{Canvas, Paint, Point, clamp_to_i32, clip_range, multiply_add};
use crate::video::DrawCause;
use crate::video::{Colour, Pixel};

/// The last row of the firmware's table of row extents.
const LAST_TRACED_ROW: i64 = 1079;

/// Each side of a closed figure.
fn sides<T: Copy>(corners: &[T]) -> impl Iterator<Item = (T, T)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

impl Canvas<'_> {
    /// `TRIANGLE`.
    pub fn draw_triangle(&mut self, corners: [Point; 3], paint: Paint) {
        let mut sorted = corners;
        sorted.sort_by_key(|corner| corner.y);
        let [a, b, c] = sorted;
        let product = |dx: i64, dy: i64| i128::from(dx) * i128::from(dy);
        if product(b.x - a.x, c.y - a.y) == product(c.x - a.x, b.y - a.y) {
            self.draw_line(a, c, 1, paint.outline);
        } else {
            // The direction of a side decides its ties, and filling orders the corners by y.
            self.draw_convex(if paint.fill.is_some() { &sorted } else { &corners }, paint);
        }
    }

    /// `POLYGON`. Four corners are filled as two triangles, and more by the even-odd rule, which
    /// alone uses the fractions of the coordinates.
    pub fn draw_polygon(&mut self, vertices: &[[f64; 2]], paint: Paint) {
        let Some(fill) = paint.fill else {
            let corners = vertices.iter().map(|&[x, y]| Point::truncated(x, y));
            return self.draw_outline(&Vec::from_iter(corners), 1, paint.outline);
        };
        let mut vertices = Vec::from_iter(vertices.iter().map(|xy| xy.map(|value| value as f32)));
        if vertices.len() > 3 && vertices.first() == vertices.last() {
            vertices.pop();
        }
        let corners = vertices.iter().map(|&[x, y]| Point::truncated(x.into(), y.into()));
        let corners = Vec::from_iter(corners);
        match corners[..] {
            [a, b, c] => return self.draw_triangle([a, b, c], paint),
            [a, b, c, d] => self.fill_quadrilateral([a, b, c, d], fill),
            _ => self.fill_interior(&vertices, &corners, fill),
        }
        if corners.len() > 4 || fill != paint.outline {
            self.draw_outline(&corners, 1, paint.outline);
        }
    }

    /// Draws one face of a `DRAW3D` object. More than four corners are filled as a convex polygon.
    pub fn draw_face(&mut self, corners: &[Point], paint: Paint) {
        match (corners, paint.fill) {
            (&[a, b, c], Some(_)) => self.draw_triangle([a, b, c], paint),
            (&[a, b, c, d], Some(fill)) => {
                self.fill_quadrilateral([a, b, c, d], fill);
                if fill != paint.outline {
                    self.draw_polyline(corners, 1, paint.outline);
                    self.draw_line(a, d, 1, paint.outline);
                }
            }
            _ => self.draw_convex(corners, paint),
        }
    }

    /// Joins each of `corners` to the next, and the last to the first.
    pub fn draw_outline(&mut self, corners: &[Point], width: i64, colour: Colour) {
        self.count(DrawCause::Side, corners.len() as i64);
        for (from, to) in sides(corners) {
            self.draw_line(from, to, width, colour);
        }
    }

    fn draw_convex(&mut self, corners: &[Point], paint: Paint) {
        if let Some(fill) = paint.fill {
            self.fill_convex(corners, self.encode(fill));
        }
        if paint.fill != Some(paint.outline) {
            self.draw_outline(corners, 1, paint.outline);
        }
    }

    fn fill_quadrilateral(&mut self, [a, b, c, d]: [Point; 4], colour: Colour) {
        self.draw_triangle([a, b, c], Paint::solid(colour));
        self.draw_triangle([a, c, d], Paint::solid(colour));
    }

    /// Returns the rows of the page from the lowest y of `corners` to the highest plus `overshoot`.
    fn get_row_range(&self, corners: &[Point], overshoot: i64) -> RangeInclusive<i64> {
        let heights = || corners.iter().map(|corner| corner.y);
        let (low, high) = (heights().min().unwrap_or(-1), heights().max().unwrap_or(-1));
        let rows = clip_range(low, high, self.height());
        *rows.start()..=(high + overshoot).min(*rows.end())
    }

    /// Fills each row between the outermost pixels that the sides have there.
    ///
    /// As on a board, a corner at a negative y moves to row 0 first, which changes the slope of its
    /// sides. So does one past [`LAST_TRACED_ROW`].
    fn fill_convex(&mut self, corners: &[Point], pixel: Pixel) {
        let rows = self.get_row_range(corners, 0);
        self.count(DrawCause::TracedRow, rows.end() - rows.start() + 1);
        let mut extents = RowExtents::new(rows);
        let last_row = LAST_TRACED_ROW.max(self.height() - 1);
        for side in sides(corners) {
            let mut ends = <[Point; 2]>::from(side);
            ends.sort_by_key(|end| end.y);
            let [top, bottom] = ends.map(|end| Point { y: end.y.clamp(0, last_row), ..end });
            self.count(DrawCause::TracedPixel, top.count_steps_to(bottom) + 1);
            trace_side(bottom, top, self.height(), &mut extents);
        }
        extents.fill(self, pixel);
    }

    /// Fills the pixels strictly between each odd crossing of a row and the next. Where there is
    /// none, a board fills from the pixel before the crossings to the pixel after them.
    fn fill_interior(&mut self, vertices: &[[f32; 2]], corners: &[Point], colour: Colour) {
        // A crossing is `2 * x` if exactly at x, and `2 * x + 1` if between x and the next column.
        let find_crossing = |[x1, y1]: [f32; 2], [x2, y2]: [f32; 2], row: i64| {
            let y = row as f32;
            ((y1 < y) != (y2 < y)).then(|| {
                let x = multiply_add((y - y2) / (y1 - y2), x1 - x2, x2);
                let column = clamp_to_i32(x as i64);
                2 * column + i64::from(x > column as f32) - i64::from(x < column as f32)
            })
        };
        let to_columns = |enter: i64, leave: i64| ((enter >> 1) + 1, (leave - 1) >> 1);
        let rows = self.get_row_range(corners, -1);
        self.fill_even_odd(vertices, rows, colour, find_crossing, to_columns);
    }

    /// The turtle's fill: from each odd crossing of a row to the next, both included. A side
    /// crosses all its rows but the one with the highest y, at an x rounded towards its start.
    pub(in crate::video) fn fill_path(&mut self, corners: &[Point], colour: Colour) {
        let find_crossing = |from: Point, to: Point, y: i64| {
            ((from.y <= y) != (to.y <= y)).then(|| {
                let offset = (y - from.y) as f64 * (to.x - from.x) as f64 / (to.y - from.y) as f64;
                from.x + offset as i64
            })
        };
        let rows = self.get_row_range(corners, -1);
        self.fill_even_odd(corners, rows, colour, find_crossing, |enter, leave| (enter, leave));
    }

    /// Sorts the crossings of each of `rows`, and fills between the `to_columns` of each pair.
    #[inline]
    fn fill_even_odd<T: Copy>(
        &mut self,
        corners: &[T],
        rows: RangeInclusive<i64>,
        colour: Colour,
        find_crossing: impl Fn(T, T, i64) -> Option<i64>,
        to_columns: impl Fn(i64, i64) -> (i64, i64),
    ) {
        let (pixel, sides) = (self.encode(colour), Vec::from_iter(sides(corners)));
        self.count(DrawCause::EdgeTest, (rows.end() - rows.start() + 1) * sides.len() as i64);
        let mut crossings = Vec::with_capacity(sides.len());
        for y in rows {
            crossings.clear();
            crossings.extend(sides.iter().filter_map(|&(from, to)| find_crossing(from, to, y)));
            crossings.sort_unstable();
            for &[enter, leave] in crossings.as_chunks().0 {
                let (a, b) = to_columns(enter, leave);
                self.fill_span(y, a.min(b), a.max(b), pixel);
            }
        }
    }
}

/// Adds to `extents` the rows in `0..height` of a line up from `bottom`, whose ties round towards
/// `bottom`.
#[inline]
fn trace_side(bottom: Point, top: Point, height: i64, extents: &mut RowExtents) {
    let Some((first, last)) = clip_steps(bottom.y, top.y, height) else { return };
    let (run, rise) = ((top.x - bottom.x).abs(), bottom.y - top.y);
    if rise == 0 {
        return extents.include(top.y, top.x, bottom.x);
    }
    let x_at = |steps: i64| bottom.x + steps.clamp(0, run) * (top.x - bottom.x).signum();
    let is_shallow = run > rise;
    // A shallow line enters a row on the first step past half a row before it.
    let offset = if is_shallow { run / 2 - run + rise } else { (rise - 1) / 2 };
    let mut stepper = LineStepper::new(offset, run, rise, first);
    for row in first..last + 1 {
        let enter = stepper.value;
        stepper.advance();
        let leave = if is_shallow { stepper.value - 1 } else { enter };
        extents.include(bottom.y - row, x_at(enter), x_at(leave));
    }
}
