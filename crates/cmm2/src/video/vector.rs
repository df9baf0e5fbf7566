//! Vector and quaternion arithmetic in `f32`, rounded as on the board.
//!
//! The board's processor fuses multiplications with additions. The order of the terms here is the
//! one that reproduces its results bit for bit, which decides a vertex that projects to a half pixel.

pub type Vector = [f32; 3];

/// Returns `a * b + c` without rounding the product.
///
/// `f32::mul_add` is a library call on a baseline x86-64. This form vectorises, and differs from it
/// only by a double rounding, in about one case in 2^29.
#[inline(always)]
pub(super) fn multiply_add(a: f32, b: f32, c: f32) -> f32 {
    (f64::from(a) * f64::from(b) + f64::from(c)) as f32
}

/// Adds up the products of `factors` in order, with one rounding for each.
#[inline]
fn sum_products<const N: usize>(factors: [(f32, f32); N]) -> f32 {
    factors.into_iter().fold(0.0, |sum, (a, b)| multiply_add(a, b, sum))
}

pub(super) fn subtract(a: Vector, b: Vector) -> Vector {
    [0, 1, 2].map(|axis| a[axis] - b[axis])
}

pub(super) fn dot(a: Vector, b: Vector) -> f32 {
    sum_products([1, 0, 2].map(|axis| (a[axis], b[axis])))
}

pub(super) fn cross(a: Vector, b: Vector) -> Vector {
    [(1, 2), (2, 0), (0, 1)].map(|(i, j)| sum_products([(-a[j], b[i]), (a[i], b[j])]))
}

/// Returns the length of `vector`, adding the squares in the order of `axes`.
pub(super) fn compute_length(vector: Vector, axes: [usize; 3]) -> f32 {
    sum_products(axes.map(|axis| (vector[axis], vector[axis]))).sqrt()
}

/// A unit quaternion and a magnitude. With `w` at 0 it is a position.
#[derive(Clone, Copy, Debug)]
pub(super) struct Quaternion {
    pub w: f32,
    pub direction: Vector,
    pub magnitude: f32,
}

impl Quaternion {
    /// `axes` is the order in which the length of `position` is summed.
    pub fn from_position(position: Vector, axes: [usize; 3]) -> Self {
        let length = compute_length(position, axes);
        let magnitude = if length == 0.0 { 1.0 } else { length };
        Self { w: 0.0, direction: position.map(|component| component / magnitude), magnitude }
    }

    /// Returns the position that this represents, moved by `offset`.
    pub fn translate(&self, offset: Vector) -> Vector {
        [0, 1, 2].map(|axis| multiply_add(self.direction[axis], self.magnitude, offset[axis]))
    }

    /// Rotates this by `rotation`, and scales it by the square of that magnitude.
    pub fn rotate(&self, rotation: &Self) -> Self {
        let direction = rotation.direction.map(|component| -component);
        rotation.multiply(self).multiply(&Self { direction, ..*rotation })
    }

    /// The Hamilton product.
    fn multiply(&self, other: &Self) -> Self {
        let (w, [x, y, z]) = (self.w, self.direction);
        let (s, [i, j, k]) = (other.w, other.direction);
        Self {
            w: sum_products([(-x, i), (w, s), (-y, j), (-z, k)]),
            direction: [
                sum_products([(x, s), (w, i), (y, k), (-z, j)]),
                sum_products([(-x, k), (w, j), (y, s), (z, i)]),
                sum_products([(x, j), (w, k), (-y, i), (z, s)]),
            ],
            magnitude: self.magnitude * other.magnitude,
        }
    }
}
