//! The drawing commands.
//!
//! A [`Canvas`] is the write page in program coordinates: it takes colours, and applies
//! `OPTION Y_AXIS`. The shapes have the firmware's pixels, rounding included, because programs
//! detect collisions with `PIXEL()`. They are computed in closed form and filled in spans, so that
//! drawing can start where a shape enters the page.
//!
//! Invariant: the time a shape takes depends on the page's size, never on its own.

mod antialias;
mod arc;
mod bezier;
mod boxes;
mod circle;
mod extents;
mod flood;
mod line;
mod polygon;

use std::ops::RangeInclusive;

pub(super) use bezier::evaluate_cubic;
pub use circle::Circle;

use super::plotter::with_plotter;
use super::{Colour, DrawCause, Pixel, Rect, Surface, Video};

/// A position on or off the page. It is within the range of `i32`, so that sums cannot overflow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Point {
    x: i64,
    y: i64,
}

#[inline]
fn clamp_to_i32(value: i64) -> i64 {
    value.clamp(i32::MIN.into(), i32::MAX.into())
}

/// Returns `a * b + c` without rounding the product, as the board's fused instruction does.
/// `f32::mul_add` is a library call on baseline x86-64.
#[inline]
fn multiply_add(a: f32, b: f32, c: f32) -> f32 {
    (f64::from(a) * f64::from(b) + f64::from(c)) as f32
}

impl Point {
    #[inline]
    pub fn new(x: i64, y: i64) -> Self {
        Self { x: clamp_to_i32(x), y: clamp_to_i32(y) }
    }

    /// Rounds `x` and `y` towards zero.
    #[inline]
    pub fn truncated(x: f64, y: f64) -> Self {
        Self::new(x as i64, y as i64)
    }

    pub fn x(self) -> i64 {
        self.x
    }

    pub fn y(self) -> i64 {
        self.y
    }

    pub fn offset_by(self, dx: i64, dy: i64) -> Self {
        Self::new(self.x.saturating_add(dx), self.y.saturating_add(dy))
    }

    /// Returns the number of steps in a thin line to `other`.
    #[inline]
    fn count_steps_to(self, other: Self) -> i64 {
        (other.x - self.x).abs().max((other.y - self.y).abs())
    }

    /// Returns the opposite corner of a box of `width` by `height`, or `None` if either is 0. A
    /// negative size extends towards lower coordinates.
    pub fn opposite_corner(self, width: i64, height: i64) -> Option<Self> {
        let offset = |size: i64| size - size.signum();
        (width != 0 && height != 0).then(|| self.offset_by(offset(width), offset(height)))
    }
}

/// The colours of a closed shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Paint {
    pub outline: Colour,
    pub fill: Option<Colour>,
}

impl Paint {
    pub fn outline(outline: Colour) -> Self {
        Self { outline, fill: None }
    }

    pub fn solid(colour: Colour) -> Self {
        Self { outline: colour, fill: Some(colour) }
    }
}

/// A predicate that selects the pixels of a patterned fill.
pub(super) type Stencil = fn(x: i64, y: i64) -> bool;

/// The write page, ready for shapes.
pub struct Canvas<'a> {
    surface: Surface<'a>,
    y_up: bool,
    pub(super) stencil: Option<Stencil>,
}

impl Video {
    #[inline]
    pub fn canvas(&mut self) -> Canvas<'_> {
        Canvas { y_up: self.y_up, surface: self.surface(), stencil: None }
    }

    /// The `PIXEL()` function.
    #[inline]
    pub fn read_colour(&mut self, page: super::Page, point: Point) -> Colour {
        self.counters.add(DrawCause::Pixel, &page, 1);
        let row = to_page_row(point.y, page.height, self.y_up);
        self.view(page).colour(point.x as i32, row)
    }
}

/// Converts the program coordinate `y` to a page row.
#[inline]
fn to_page_row(y: i64, height: i32, y_up: bool) -> i32 {
    clamp_to_i32(to_top_down(y, height, y_up)) as i32
}

/// Like [`to_page_row`], but not clamped to `i32`.
#[inline]
fn to_top_down(y: i64, height: i32, y_up: bool) -> i64 {
    if y_up { i64::from(height) - 1 - y } else { y }
}

/// The values from `a` to `b`, in either order, that are in `0..size`.
#[inline]
fn clip_range(a: i64, b: i64, size: i64) -> RangeInclusive<i64> {
    a.min(b).max(0)..=a.max(b).min(size - 1)
}

impl Canvas<'_> {
    #[inline]
    pub fn width(&self) -> i64 {
        self.surface.page.width.into()
    }

    #[inline]
    pub fn height(&self) -> i64 {
        self.surface.page.height.into()
    }

    pub fn clear(&mut self, colour: Colour) {
        self.surface.clear(self.encode(colour));
    }

    #[inline]
    pub fn draw_pixel(&mut self, point: Point, colour: Colour) {
        self.plot(point.x, point.y, self.encode(colour));
    }

    /// Draws one pixel for each of `colours`, at the point that `get_point` returns for its index.
    #[inline]
    pub fn draw_pixels(&mut self, colours: &[Colour], get_point: impl Fn(usize) -> Point) {
        let (page, y_up) = (self.surface.page, self.y_up);
        with_plotter!(self.surface, DrawCause::Pixel, |plotter| for (index, &colour) in
            colours.iter().enumerate()
        {
            let point = get_point(index);
            plotter.plot(
                point.x,
                to_top_down(point.y, page.height, y_up),
                page.depth.encode(colour),
            );
        });
    }

    /// Counts `amount` of `cause`. The amount is limited, so that no coordinates overflow the clock.
    #[inline]
    pub(super) fn count(&mut self, cause: DrawCause, amount: i64) {
        const MAX_AMOUNT: i64 = 1 << 24;
        self.surface.counters.add(cause, &self.surface.page, amount.clamp(0, MAX_AMOUNT) as u64);
    }

    #[inline]
    fn encode(&self, colour: Colour) -> Pixel {
        self.surface.page.depth.encode(colour)
    }

    /// Returns the pixels of the outline and of the fill.
    #[inline]
    fn encode_paint(&self, paint: Paint) -> (Pixel, Option<Pixel>) {
        (self.encode(paint.outline), paint.fill.map(|fill| self.encode(fill)))
    }

    #[inline]
    fn to_row(&self, y: i64) -> i32 {
        to_page_row(y, self.surface.page.height, self.y_up)
    }

    #[inline]
    pub(super) fn read_pixel(&self, x: i64, y: i64) -> Pixel {
        self.surface.view().pixel(clamp_to_i32(x) as i32, self.to_row(y))
    }

    #[inline]
    pub(super) fn plot(&mut self, x: i64, y: i64, pixel: Pixel) {
        self.surface.plot(clamp_to_i32(x) as i32, self.to_row(y), pixel);
    }

    /// Fills part of a row. It is empty if `right` is less than `left`.
    #[inline]
    fn fill_span(&mut self, y: i64, left: i64, right: i64, pixel: Pixel) {
        if self.stencil.is_none() {
            let columns = clamp_to_i32(left) as i32..clamp_to_i32(right.saturating_add(1)) as i32;
            self.surface.fill_span(self.to_row(y), columns, pixel);
        } else if left <= right {
            self.fill_rect(left, y, right, y, pixel);
        }
    }

    /// Fills the rectangle with these opposite corners, both included.
    #[inline]
    fn fill_rect(&mut self, x1: i64, y1: i64, x2: i64, y2: i64, pixel: Pixel) {
        let Some(stencil) = self.stencil else {
            return self.surface.fill(self.clip_corners(x1, y1, x2, y2), pixel);
        };
        for y in clip_range(y1, y2, self.height()) {
            for x in clip_range(x1, x2, self.width()).filter(|&x| stencil(x, y)) {
                self.plot(x, y, pixel);
            }
        }
    }

    /// The part of the page between these opposite corners.
    #[inline]
    fn clip_corners(&self, x1: i64, y1: i64, x2: i64, y2: i64) -> Rect {
        let (left, right) = clip_range(x1, x2, self.width()).into_inner();
        let (top, bottom) =
            clip_range(self.to_row(y1).into(), self.to_row(y2).into(), self.height()).into_inner();
        if left > right || top > bottom {
            return Rect::default();
        }
        Rect::new(left as i32, top as i32, (right - left + 1) as i32, (bottom - top + 1) as i32)
    }

    /// The part of the page between two opposite corners, in the page's own coordinates.
    pub(super) fn clip_points(&self, a: Point, b: Point) -> Rect {
        self.clip_corners(a.x, a.y, b.x, b.y)
    }
}
