//! Bézier curves.

use super::{Canvas, Point, multiply_add};
use crate::video::Colour;
use crate::video::DrawCause;

/// The precision of the parameter and the weights of a `BEZIER`.
const FRACTION_BITS: u32 = 24;

impl Canvas<'_> {
    /// `BEZIER`: one curve over up to 16 `controls`, as a polyline with three chords for each pixel
    /// of their bounding box's diagonal.
    pub fn draw_bezier(&mut self, controls: &[Point], colour: Colour) {
        let [width, height] = [Point::x, Point::y].map(|get_coordinate| {
            let values = || controls.iter().copied().map(get_coordinate);
            (values().max().unwrap_or(0) - values().min().unwrap_or(0)).min(i16::MAX.into())
        });
        let chord_count = (3 * (width * width + height * height).isqrt()).clamp(10, 2000);
        self.count(DrawCause::BezierTerm, chord_count * controls.len() as i64);
        let parameters = (0..=chord_count).map(|chord| (chord << FRACTION_BITS) / chord_count);
        let mut curve = Vec::from_iter(parameters.map(|t| evaluate_fixed_point(controls, t)));
        curve.dedup();
        if let [point] = curve[..] {
            self.draw_pixel(point, colour);
        }
        self.draw_polyline(&curve, 1, colour);
    }
}

/// Returns the point at `t` of the turtle's cubic curve, in `f32` as on a board.
pub(in crate::video) fn evaluate_cubic([a, b, c, d]: &[[f32; 2]; 4], t: f32) -> [f32; 2] {
    let rest = 1.0 - t;
    let weights = [rest * rest * rest, 3.0 * rest * rest * t, 3.0 * rest * t * t, t * t * t];
    [0, 1].map(|axis| {
        let terms = [(weights[0], a), (weights[2], c), (weights[3], d)];
        let add_term =
            |sum, (weight, point): (f32, &[f32; 2])| multiply_add(weight, point[axis], sum);
        terms.into_iter().fold(weights[1] * b[axis], add_term)
    })
}

/// Returns the nearest pixel to a curve at `t`, which is in fixed point. Each product in a
/// Bernstein weight is rounded down.
fn evaluate_fixed_point(controls: &[Point], t: i64) -> Point {
    let (one, degree) = (1 << FRACTION_BITS, controls.len() as i64 - 1);
    let raise = |base: i64, exponent: i64| {
        (0..exponent).fold(one, |power, _| (power * base) >> FRACTION_BITS)
    };
    let (mut x, mut y, mut binomial) = (one / 2, one / 2, 1);
    for (index, point) in (0..).zip(controls) {
        let weight =
            binomial * ((raise(t, index) * raise(one - t, degree - index)) >> FRACTION_BITS);
        (x, y) = (x + weight * point.x, y + weight * point.y);
        binomial = binomial * (degree - index) / (index + 1);
    }
    Point::new(x >> FRACTION_BITS, y >> FRACTION_BITS)
}
