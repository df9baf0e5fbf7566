//! Straight lines.

use super::extents::RowExtents;
use super::{Canvas, Point, clamp_to_i32, clip_range, multiply_add, to_top_down};
use crate::video::DrawCause;
use crate::video::plotter::with_plotter;
use crate::video::{Colour, Pixel};

/// The samples across a thick line, for each pixel of its width.
const SAMPLES_PER_PIXEL: i64 = 4;

/// The values of `(offset + k * step) / divisor`, rounded down, for k from `first` on.
///
/// This is Bresenham's error term, able to start at any k.
pub(super) struct LineStepper {
    pub value: i64,
    remainder: i64,
    integer_step: i64,
    fraction_step: i64,
    divisor: i64,
}

impl LineStepper {
    #[inline]
    pub fn new(offset: i64, step: i64, divisor: i64, first: i64) -> Self {
        let start = i128::from(offset) + i128::from(first) * i128::from(step);
        let value = match i64::try_from(start) {
            Ok(start) => start.div_euclid(divisor),
            Err(_) => start.div_euclid(divisor.into()) as i64,
        };
        let remainder = (start - i128::from(value) * i128::from(divisor)) as i64;
        Self {
            value,
            remainder,
            integer_step: step / divisor,
            fraction_step: step % divisor,
            divisor,
        }
    }

    /// Steps the minor-axis offset of a line of `long` by `short` pixels. Ties round up.
    #[inline]
    pub fn for_line(long: i64, short: i64, first: i64) -> Self {
        Self::new(long, 2 * short, 2 * long, first)
    }

    #[inline]
    pub fn advance(&mut self) {
        self.remainder += self.fraction_step;
        let carry = i64::from(self.remainder >= self.divisor);
        self.remainder -= carry * self.divisor;
        self.value += self.integer_step + carry;
    }
}

/// The first and last of the steps from `from` to `to` that land in `0..size`.
#[inline]
pub(super) fn clip_steps(from: i64, to: i64, size: i64) -> Option<(i64, i64)> {
    let (low, high) = clip_range(from, to, size).into_inner();
    (low <= high)
        .then(|| if from <= to { (low - from, high - from) } else { (from - high, from - low) })
}

impl Canvas<'_> {
    /// `LINE`. A negative width centres the line on its ends.
    pub fn draw_line(&mut self, from: Point, to: Point, width: i64, colour: Colour) {
        let pixel = self.encode(colour);
        match width {
            0 => {}
            -1 | 1 => self.draw_thin_line(from, to, pixel),
            2.. if from.y == to.y => self.fill_rect(from.x, from.y, to.x, to.y + width - 1, pixel),
            2.. if from.x == to.x => self.fill_rect(from.x, from.y, to.x + width - 1, to.y, pixel),
            _ if from == to => {}
            _ => self.draw_thick_line(from, to, width, pixel),
        }
    }

    /// Sets the pixels nearest to a grid of `f32` samples, one pixel apart along the line and
    /// [`SAMPLES_PER_PIXEL`] to a pixel across it, with both edges included.
    ///
    /// The grid leaves no holes, so the samples on its perimeter determine each row's span.
    fn draw_thick_line(&mut self, from: Point, to: Point, width: i64, pixel: Pixel) {
        let (dx, dy) = ((to.x - from.x) as f32, (to.y - from.y) as f32);
        let length = multiply_add(dx, dx, dy * dy).sqrt();
        let (unit_x, unit_y) = (dx / length, dy / length);
        let (first_visible, last_visible) = self.project_page(from, [unit_x, unit_y]);
        let (first, last) = (first_visible.max(0), last_visible.min(length as i64));
        if first > last {
            return;
        }
        let sample_count = width.abs() * SAMPLES_PER_PIXEL;
        self.count(
            DrawCause::ThickLineSample,
            (length as i64 + 1).saturating_mul(sample_count + 1),
        );
        let near_edge = if width < 0 { -sample_count / 2 } else { 0 };
        let far_edge = near_edge + sample_count;
        let (top, bottom) = (from.y.min(to.y) - width.abs(), from.y.max(to.y) + width.abs());
        let mut extents = RowExtents::new(clip_range(top, bottom, self.height()));
        let mut include_sample = |step: i64, sample: i64| {
            let (along, across) = (step as f32, sample as f32 / SAMPLES_PER_PIXEL as f32);
            let x = multiply_add(across, -unit_y, multiply_add(along, unit_x, from.x as f32));
            let y = multiply_add(across, unit_x, multiply_add(along, unit_y, from.y as f32));
            let column = round_to_coordinate(x);
            extents.include(round_to_coordinate(y), column, column);
        };
        for step in first..last + 1 {
            include_sample(step, near_edge);
            include_sample(step, far_edge);
        }
        for sample in near_edge + 1..far_edge {
            include_sample(first, sample);
            include_sample(last, sample);
        }
        extents.fill(self, pixel);
    }

    /// Returns distances from `origin` in `direction` between which the whole page lies.
    fn project_page(&self, origin: Point, direction: [f32; 2]) -> (i64, i64) {
        const MARGIN: f64 = 2.0;
        let [x, y] = direction.map(f64::from);
        let (half_width, half_height) = (self.width() as f64 / 2.0, self.height() as f64 / 2.0);
        let middle = (half_width - origin.x as f64) * x + (half_height - origin.y as f64) * y;
        let extent = half_width * x.abs() + half_height * y.abs() + MARGIN;
        ((middle - extent) as i64, (middle + extent) as i64)
    }

    fn draw_thin_line(&mut self, from: Point, to: Point, pixel: Pixel) {
        let pixel_count = from.count_steps_to(to) + 1;
        if from.x == to.x || from.y == to.y {
            self.count(DrawCause::VerticalPixel, (to.y - from.y).abs());
            return self.fill_rect(from.x, from.y, to.x, to.y, pixel);
        }
        let columns = [from.x, to.x];
        let rows = [from.y, to.y].map(|y| to_top_down(y, self.surface.page.height, self.y_up));
        let (width, height) = (self.width(), self.height());
        let plotted = if (to.x - from.x).abs() >= (to.y - from.y).abs() {
            with_plotter!(self.surface, DrawCause::Pixel, |plotter| for (x, y) in
                rasterize_line(columns, rows, width)
            {
                plotter.plot(x, y, pixel);
            })
        } else {
            with_plotter!(self.surface, DrawCause::Pixel, |plotter| for (y, x) in
                rasterize_line(rows, columns, height)
            {
                plotter.plot(x, y, pixel);
            })
        };
        self.count(DrawCause::ClippedPixel, pixel_count - plotted as i64);
    }

    /// Joins each point to the next.
    pub fn draw_polyline(&mut self, points: &[Point], width: i64, colour: Colour) {
        self.count(DrawCause::Side, points.len() as i64 - 1);
        for pair in points.windows(2) {
            self.draw_line(pair[0], pair[1], width, colour);
        }
    }
}

/// Rounds halves away from zero. `f32::round` is a library call on baseline x86-64.
#[inline]
fn round_to_coordinate(value: f32) -> i64 {
    clamp_to_i32((f64::from(value) + 0.5f64.copysign(value.into())) as i64)
}

/// Returns the pixels of a line whose major-axis coordinate is in `0..size`.
#[inline]
fn rasterize_line(long: [i64; 2], short: [i64; 2], size: i64) -> impl Iterator<Item = (i64, i64)> {
    let (first, last) = clip_steps(long[0], long[1], size).unwrap_or((0, -1));
    let (run, rise) = (long[1] - long[0], short[1] - short[0]);
    let mut stepper = LineStepper::for_line(run.abs(), rise.abs(), first);
    (first..last + 1).map(move |step| {
        let position = (long[0] + step * run.signum(), short[0] + stepper.value * rise.signum());
        stepper.advance();
        position
    })
}
