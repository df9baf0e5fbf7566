//! Sectors of rings.

use std::ops::Range;

use super::circle::get_half_chord;
use super::{Canvas, Point, clamp_to_i32, clip_range};
use crate::video::Colour;
use crate::video::DrawCause;
use crate::{BasicError, Result};

impl Canvas<'_> {
    /// `ARC`: the ring between two radii, clockwise between two bearings in degrees. Each row runs
    /// between the half-chords of the two circles, rounded down, and includes both.
    pub fn draw_arc(
        &mut self,
        centre: Point,
        radii: [i64; 2],
        bearings: [i64; 2],
        colour: Colour,
    ) -> Result<()> {
        if radii[1] < radii[0] {
            return Err(BasicError::new("Inner radius < outer"));
        }
        if bearings[0] == bearings[1] {
            return Err(BasicError::new("Radials"));
        }
        let [inner, outer] = radii.map(clamp_to_i32);
        if outer < 0 {
            return Ok(());
        }
        let ring_area = std::f64::consts::PI * ((outer * outer) as f64 - (inner * inner) as f64);
        self.count(DrawCause::ArcPixel, ring_area as i64);
        self.count(DrawCause::ArcRow, 2 * outer + 1);
        let (sector, pixel) = (Sector::new(bearings, outer), self.encode(colour));
        for y in clip_range(centre.y - outer, centre.y + outer, self.height()) {
            let dy = y - centre.y;
            let (near, far) = (get_half_chord(inner, dy), get_half_chord(outer, dy));
            for (left, right) in [(-far, -near), (near.max(1), far)] {
                let visible = left.max(-centre.x)..(right + 1).min(self.width() - centre.x);
                sector.for_each_run(visible, dy, |run| {
                    self.fill_span(y, centre.x + run.start, centre.x + run.end - 1, pixel);
                });
            }
        }
        // The centre has no bearing, and belongs to every sector.
        if inner == 0 {
            self.plot(centre.x, centre.y, pixel);
        }
        Ok(())
    }
}

/// A direction from the centre.
struct Ray {
    degrees: i64,
    sin: f64,
    cos: f64,
    /// Within this distance of the ray, the rounding of a bearing can decide a pixel's side.
    tolerance: f64,
}

impl Ray {
    fn new(degrees: i64, radius: i64) -> Self {
        /// Exceeds the rounding error of an `f32` bearing, in radians.
        const MAX_BEARING_ERROR: f64 = 2e-6;
        let (sin, cos) = libm::sincos((degrees as f64).to_radians());
        Self { degrees, sin, cos, tolerance: MAX_BEARING_ERROR * radius as f64 }
    }

    /// Whether the bearing of (`dx`, `dy`) is from 0 to less than 180 degrees clockwise of the ray.
    #[inline]
    fn precedes(&self, dx: i64, dy: i64) -> bool {
        let cross_product = self.sin * dy as f64 + self.cos * dx as f64;
        if cross_product.abs() > self.tolerance {
            return cross_product > 0.0;
        }
        self.precedes_bearing(dx, dy)
    }

    /// Like [`Self::precedes`], with the bearing as a board computes it: in `f32`, rounded down.
    #[cold]
    fn precedes_bearing(&self, dx: i64, dy: i64) -> bool {
        let bearing = libm::atan2f(dx as f32, -dy as f32).to_degrees().rem_euclid(360.0) as i64;
        (bearing - self.degrees).rem_euclid(360) < 180
    }
}

/// The pixels whose bearing, rounded down, is clockwise from one bearing to another, inclusive.
struct Sector {
    start: Ray,
    /// The first direction past the sector.
    end: Ray,
    is_reflex: bool,
}

impl Sector {
    fn new(bearings: [i64; 2], radius: i64) -> Self {
        let [from, to] = bearings.map(|bearing| bearing.rem_euclid(360));
        let sweep = if from == to { 360 } else { (to - from).rem_euclid(360) + 1 };
        Self {
            start: Ray::new(from, radius),
            end: Ray::new((from + sweep) % 360, radius),
            is_reflex: sweep > 180,
        }
    }

    /// Calls `visit` with each contiguous run of `columns` in the sector, on row `dy` from the
    /// centre.
    #[inline]
    fn for_each_run(&self, columns: Range<i64>, dy: i64, mut visit: impl FnMut(Range<i64>)) {
        if columns.is_empty() {
            return;
        }
        let a = find_matching_range(columns.clone(), |dx| self.start.precedes(dx, dy));
        let b = find_matching_range(columns, |dx| !self.end.precedes(dx, dy));
        let both = a.start.max(b.start)..a.end.min(b.end);
        if !self.is_reflex {
            visit(both);
        } else if both.start <= both.end {
            visit(a.start.min(b.start)..a.end.max(b.end));
        } else {
            visit(a);
            visit(b);
        }
    }
}

/// Returns the part of `columns` that satisfies `predicate`, which must be monotonic over them.
#[inline]
fn find_matching_range(columns: Range<i64>, predicate: impl Fn(i64) -> bool) -> Range<i64> {
    let first_passes = predicate(columns.start);
    let (mut same, mut changed) = (columns.start, columns.end);
    if predicate(columns.end - 1) != first_passes {
        while changed - same > 1 {
            let middle = same.midpoint(changed);
            *if predicate(middle) == first_passes { &mut same } else { &mut changed } = middle;
        }
    }
    if first_passes { columns.start..changed } else { changed..columns.end }
}
