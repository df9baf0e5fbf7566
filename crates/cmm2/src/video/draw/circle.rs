//! Circles, ellipses and rings.

use std::ops::{Range, RangeInclusive};

use super::{Canvas, Paint, Point, clamp_to_i32, clip_range, to_top_down};
use crate::video::DrawCause;
use crate::video::plotter::with_plotter;
use crate::video::{Colour, Pixel};

/// The firmware holds a circle's aspect as a multiple of 1/1024.
const UNIT_SCALE: i64 = 1024;

const FILL_CAUSES: [DrawCause; 3] =
    [DrawCause::Rectangle, DrawCause::FilledRow, DrawCause::FilledByte];

/// Where a `CIRCLE` is and how big.
#[derive(Clone, Copy, Debug)]
pub struct Circle {
    pub centre: Point,
    pub radius: i64,
    /// Multiplies distances across the page.
    pub aspect: f64,
}

impl Circle {
    pub fn round(centre: Point, radius: i64) -> Self {
        Self { centre, radius, aspect: 1.0 }
    }
}

/// The pixels inside the midpoint circle of a radius, as distances from the centre.
#[derive(Clone, Copy)]
pub(super) struct Disc {
    radius: i64,
    x_scale: i64,
    /// Added before dividing by [`UNIT_SCALE`]. A negative aspect rounds distances up.
    x_bias: i64,
}

impl Disc {
    pub fn new(radius: i64, aspect: f64) -> Self {
        let scale = clamp_to_i32((aspect * UNIT_SCALE as f64) as i64);
        let x_bias = if scale < 0 { UNIT_SCALE - 1 } else { 0 };
        Self { radius: clamp_to_i32(radius), x_scale: scale.abs(), x_bias }
    }

    /// Returns the disc inside an outline of `width`, which is as thick at the sides as at the top.
    fn inside_outline(Circle { radius, aspect, .. }: Circle, width: i64) -> Self {
        let radius = clamp_to_i32(radius);
        let half_width = libm::fma(aspect, radius as f64, -width as f64);
        Self::new(radius - width, half_width / (radius - width) as f64)
    }

    /// Returns the unscaled half-width of the row `dy` from the centre, or -1 if it is outside.
    ///
    /// The midpoint rule keeps the pixel (long, short) while `long² - long + short² < radius²`.
    #[inline]
    fn row_extent(self, dy: i64) -> i64 {
        let dy = dy.abs();
        if self.radius <= 0 || dy > self.radius {
            return -1;
        }
        let squared_extent = self.radius * self.radius - dy * dy;
        if dy * dy - dy < squared_extent {
            let root = square_root(squared_extent);
            root + i64::from(root * root + root < squared_extent)
        } else {
            square_root(squared_extent + dy - 1)
        }
    }

    /// Returns the outline's unscaled (short, long) distances, from beside an axis to the first
    /// pixel on or past the diagonal.
    pub fn octant(self) -> impl Iterator<Item = (i64, i64)> {
        let next = move |&(short, long): &(i64, i64)| {
            (short < long).then(|| (short + 1, self.row_extent(short + 1)))
        };
        std::iter::successors(Some((0, self.radius)), next).skip(1)
    }

    fn scale_x(self, dx: i64) -> i64 {
        if dx < 0 { -1 } else { (dx * self.x_scale + self.x_bias) / UNIT_SCALE }
    }

    fn half_width(self, dy: i64) -> i64 {
        self.scale_x(self.row_extent(dy))
    }

    /// Like [`Self::half_width`], for the hole in a ring. A negative radius or aspect leaves only
    /// the disc's top and bottom pixels.
    fn hole_half_width(self, dy: i64) -> i64 {
        if self.radius > 0 && self.x_bias == 0 {
            self.half_width(dy)
        } else {
            -i64::from(dy.abs() != self.radius.abs())
        }
    }
}

/// Returns the outline's distances on a row of half-width `extent`. `next` is that of the next row
/// out.
#[inline]
fn outline_range(extent: i64, next: i64) -> RangeInclusive<i64> {
    extent.min(next + 1)..=extent
}

/// `isqrt`, several times as fast. The float's root is never too small, and at most one too large.
#[inline]
fn square_root(n: i64) -> i64 {
    let root = (n as f64).sqrt() as i64;
    root - i64::from(root * root > n)
}

/// Returns half the width of a circle on row `dy` from its centre, rounded down, or 0 outside it.
#[inline]
pub(super) fn get_half_chord(radius: i64, dy: i64) -> i64 {
    square_root((radius * radius - dy * dy).max(0))
}

impl Canvas<'_> {
    /// `CIRCLE`. The outline runs inward from the radius, and width 0 has none.
    pub fn draw_circle(&mut self, circle: Circle, width: i64, paint: Paint) {
        let (centre, outer) = (circle.centre, Disc::new(circle.radius, circle.aspect));
        let (outline, fill) = self.encode_paint(paint);
        let rows = self.get_visible_rows(centre, outer);
        let filled_before = self.get_fill_amounts();
        match (fill, width) {
            _ if rows.is_empty() => {}
            (None, 2..) => self.draw_ring(circle, width, rows, outline),
            (Some(fill), 2..) => {
                let inner = Disc::inside_outline(circle, width);
                for y in rows {
                    let [far, near] = [outer, inner].map(|disc| disc.half_width(y - centre.y));
                    self.fill_span(y, centre.x - near, centre.x + near, fill);
                    self.fill_span(y, centre.x - far, centre.x - near - 1, outline);
                    self.fill_span(y, centre.x + near.max(0) + 1, centre.x + far, outline);
                }
            }
            _ => {
                if let Some(fill) = fill {
                    self.fill_symmetric(centre, rows.clone(), fill, |dy| outer.half_width(dy));
                }
                if width == 1 && fill != Some(outline) {
                    self.plot_outline(centre, outer, rows, outline);
                }
            }
        }
        self.count_circle(circle, width, paint, filled_before);
    }

    #[inline]
    fn get_fill_amounts(&self) -> [i64; 3] {
        FILL_CAUSES.map(|cause| self.surface.counters.get(cause).into_iter().sum::<u64>() as i64)
    }

    /// Counts the firmware's steps for a circle, beyond the spans that have been counted since
    /// `get_fill_amounts` returned `filled_before`.
    ///
    /// The firmware fills a disc by octants, with 41% more spans and 14% more bytes than it has.
    /// It fills two discs for an outline of any width, and builds an unfilled thick one in a bitmap.
    #[inline]
    fn count_circle(&mut self, circle: Circle, width: i64, paint: Paint, filled_before: [i64; 3]) {
        let radius = circle.radius.clamp(0, i16::MAX.into());
        let (disc_count, extra_percentages) = match (paint.fill, width) {
            (None, 2..) => {
                let row_bits = 2 * (radius as f64 * circle.aspect.clamp(1.0, 1e3)) as i64 + 1;
                self.count(DrawCause::RingRow, 2 * radius + 1);
                return self.count(DrawCause::RingBit, (2 * radius + 1) * ((row_bits + 31) & !31));
            }
            (None, _) => return self.count(DrawCause::CircleStep, radius * 1414 / 1000),
            (_, 2..) => (2, [0, 0, 100]),
            (_, 1) => (2, [182, 182, 128]),
            _ => (1, [41, 41, 14]),
        };
        self.count(DrawCause::CircleStep, disc_count * radius * 707 / 1000);
        let filled = self.get_fill_amounts();
        for (index, cause) in FILL_CAUSES.into_iter().enumerate() {
            let amount = filled[index] - filled_before[index];
            self.count(cause, amount * extra_percentages[index] / 100);
        }
    }

    /// Fills the pixels at most `radius` from `centre`, which are fewer than a midpoint circle has.
    pub(in crate::video) fn fill_euclidean_disc(
        &mut self,
        centre: Point,
        radius: i64,
        colour: Colour,
    ) {
        let disc = Disc::new(radius, 1.0);
        let rows = self.get_visible_rows(centre, disc);
        self.fill_symmetric(centre, rows, self.encode(colour), |dy| {
            get_half_chord(disc.radius, dy)
        });
    }

    /// Fills each of `rows` to both sides of `centre`, by the `get_half_width` of its offset.
    #[inline]
    fn fill_symmetric(
        &mut self,
        centre: Point,
        rows: Range<i64>,
        pixel: Pixel,
        get_half_width: impl Fn(i64) -> i64,
    ) {
        for y in rows {
            let half_width = get_half_width(y - centre.y);
            self.fill_span(y, centre.x - half_width, centre.x + half_width, pixel);
        }
    }

    /// Draws a thick outline with no fill. As on a board, each span has an extra pixel on its right,
    /// and the centre moves left if the half-width is fractional.
    fn draw_ring(&mut self, circle: Circle, width: i64, rows: Range<i64>, pixel: Pixel) {
        let Circle { centre, radius, aspect } = circle;
        let (outer, inner) = (Disc::new(radius, aspect), Disc::inside_outline(circle, width));
        let radius = outer.radius as f64;
        let [shifted, half_width] =
            [libm::fma(radius, 1.0 - aspect, centre.x as f64), radius * aspect]
                .map(|value| clamp_to_i32(value as i64));
        let middle = shifted - outer.radius + half_width;
        for y in rows {
            let (far, near) = (outer.half_width(y - centre.y), inner.hole_half_width(y - centre.y));
            if near < 0 {
                self.fill_span(y, middle - far, middle + far + 1, pixel);
            } else if near < far {
                self.fill_span(y, middle - far, middle - near, pixel);
                self.fill_span(y, middle + near + 1, middle + far + 1, pixel);
            }
        }
    }

    fn get_visible_rows(&self, centre: Point, disc: Disc) -> Range<i64> {
        let rows = clip_range(centre.y - disc.radius, centre.y + disc.radius, self.height());
        if disc.radius > 0 { *rows.start()..rows.end() + 1 } else { 0..0 }
    }

    /// Plots the outline on `rows`. Each pixel is computed once for all four quadrants.
    fn plot_outline(&mut self, centre: Point, disc: Disc, rows: Range<i64>, pixel: Pixel) {
        let (width, height, y_up) = (self.width(), self.surface.page.height, self.y_up);
        let (row_distances, across) =
            (get_distance_range(centre.y, rows), get_distance_range(centre.x, 0..width));
        let mut extent = disc.row_extent(row_distances.start);
        with_plotter!(self.surface, DrawCause::OutlinePixel, |plotter| for dy in row_distances {
            let outer = std::mem::replace(&mut extent, disc.row_extent(dy + 1));
            let (near, far) = outline_range(outer, extent).into_inner();
            let (near, far) = (disc.scale_x(near), disc.scale_x(far));
            let [above, below] = [-dy, dy].map(|dy| to_top_down(centre.y + dy, height, y_up));
            for dx in near.max(across.start)..across.end.min(far + 1) {
                // Stretching spreads the pixels out and leaves gaps, as it does on the board.
                let unstretched =
                    || (dx * UNIT_SCALE - disc.x_bias + disc.x_scale - 1) / disc.x_scale;
                if disc.x_scale > UNIT_SCALE && disc.scale_x(unstretched()) != dx {
                    continue;
                }
                for x in [centre.x - dx, centre.x + dx] {
                    plotter.plot(x, above, pixel);
                    if dy > 0 {
                        plotter.plot(x, below, pixel);
                    }
                }
            }
        });
    }
}

/// The distances from `middle` of the values in a range that is not empty.
fn get_distance_range(middle: i64, values: Range<i64>) -> Range<i64> {
    let (first, last) = (values.start - middle, values.end - 1 - middle);
    first.max(-last).max(0)..first.abs().max(last.abs()) + 1
}
