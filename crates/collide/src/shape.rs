//! The shapes, and the one exact test that every method uses.

use crate::Error;

/// Something that can collide with another of its kind.
pub trait Shape: Copy + Send + Sync {
    /// Whether the two share more than an edge.
    fn overlaps(&self, other: &Self) -> bool;

    /// A rectangle such that shapes which overlap have bounds that overlap, even after rounding.
    fn bounds(&self) -> Rectangle;

    /// Fails with `index` if a number is not finite or a size is negative.
    fn check(&self, index: usize) -> Result<(), Error>;
}

/// A disc, given by its centre.
#[derive(Clone, Copy, Debug)]
pub struct Circle {
    pub x: f64,
    pub y: f64,
    pub radius: f64,
}

impl Shape for Circle {
    #[inline]
    fn overlaps(&self, other: &Self) -> bool {
        let (dx, dy, radius_sum) = (self.x - other.x, self.y - other.y, self.radius + other.radius);
        if (1e-150..1e150).contains(&radius_sum) {
            dx * dx + dy * dy < radius_sum * radius_sum
        } else {
            // The squares would overflow or vanish.
            let (dx, dy) = (dx / radius_sum, dy / radius_sum);
            dx * dx + dy * dy < 1.0
        }
    }

    #[inline]
    fn bounds(&self) -> Rectangle {
        // The margin outweighs every rounding error. A point gets none, as two never collide.
        let Self { x, y, radius } = *self;
        let tolerance = if radius > 0.0 { 1e-15 } else { 0.0 };
        let extent = |centre: f64| radius * (1.0 + 1e-9) + centre.abs() * tolerance;
        let (half_width, half_height) = (extent(x), extent(y));
        Rectangle {
            left: x - half_width,
            top: y - half_height,
            right: x + half_width,
            bottom: y + half_height,
        }
        .finite()
    }

    fn check(&self, index: usize) -> Result<(), Error> {
        check(&[self.x, self.y, self.radius], self.radius < 0.0, index)
    }
}

/// A box whose sides follow the axes.
#[derive(Clone, Copy, Debug)]
pub struct Rectangle {
    pub(crate) left: f64,
    pub(crate) top: f64,
    pub(crate) right: f64,
    pub(crate) bottom: f64,
}

impl Rectangle {
    /// The identity of [`Self::union`].
    pub(crate) const EMPTY: Self =
        Self { left: f64::MAX, top: f64::MAX, right: f64::MIN, bottom: f64::MIN };

    /// The box with its top left corner at `x`, `y`.
    pub fn new(x: f64, y: f64, width: f64, height: f64) -> Self {
        Self { left: x, top: y, right: x + width, bottom: y + height }
    }

    #[inline]
    pub(crate) fn point(x: f64, y: f64) -> Self {
        Self { left: x, top: y, right: x, bottom: y }
    }

    #[inline]
    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            left: fast_min(self.left, other.left),
            top: fast_min(self.top, other.top),
            right: fast_max(self.right, other.right),
            bottom: fast_max(self.bottom, other.bottom),
        }
    }

    #[inline]
    pub(crate) fn centre(&self) -> (f64, f64) {
        (self.left * 0.5 + self.right * 0.5, self.top * 0.5 + self.bottom * 0.5)
    }

    /// Half the width and half the height, which unlike the whole cannot overflow.
    #[inline]
    pub(crate) fn half_size(&self) -> (f64, f64) {
        (self.right * 0.5 - self.left * 0.5, self.bottom * 0.5 - self.top * 0.5)
    }

    #[inline]
    fn finite(self) -> Self {
        Self {
            left: fast_max(self.left, f64::MIN),
            top: fast_max(self.top, f64::MIN),
            right: fast_min(self.right, f64::MAX),
            bottom: fast_min(self.bottom, f64::MAX),
        }
    }
}

impl Shape for Rectangle {
    #[inline]
    fn overlaps(&self, other: &Self) -> bool {
        // `&` rather than `&&`: four comparisons cost less than one mispredicted branch.
        (self.left < other.right)
            & (other.left < self.right)
            & (self.top < other.bottom)
            & (other.top < self.bottom)
    }

    #[inline]
    fn bounds(&self) -> Rectangle {
        *self
    }

    fn check(&self, index: usize) -> Result<(), Error> {
        let Self { left, top, right, bottom } = *self;
        check(&[left, top, right, bottom], right < left || bottom < top, index)
    }
}

#[inline]
fn check(numbers: &[f64], negative: bool, index: usize) -> Result<(), Error> {
    match numbers.iter().all(|number| number.is_finite()) {
        false => Err(Error::NotFinite(index)),
        true if negative => Err(Error::NegativeSize(index)),
        true => Ok(()),
    }
}

/// Compiles to one instruction. `f64::min` also handles NaN, which validation has excluded.
#[inline]
pub(crate) fn fast_min(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

#[inline]
pub(crate) fn fast_max(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}
