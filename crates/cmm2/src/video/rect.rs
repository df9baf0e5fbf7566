//! Rectangles of pixels.

use std::ops::Range;

/// A rectangle anywhere in the plane. One whose width or height is below 1 is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    pub const fn is_empty(self) -> bool {
        self.width < 1 || self.height < 1
    }

    pub fn columns(self) -> Range<i32> {
        self.x..self.x.saturating_add(self.width)
    }

    pub fn rows(self) -> Range<i32> {
        self.y..self.y.saturating_add(self.height)
    }

    pub fn contains(self, x: i32, y: i32) -> bool {
        self.columns().contains(&x) && self.rows().contains(&y)
    }

    /// The part that both cover: all zeros if there is none.
    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let width = self.columns().end.min(other.columns().end).saturating_sub(x);
        let height = self.rows().end.min(other.rows().end).saturating_sub(y);
        let shared = Self { x, y, width, height };
        if shared.is_empty() { Self::default() } else { shared }
    }
}
