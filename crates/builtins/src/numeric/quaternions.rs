//! The MATH Q_ commands, on quaternions of five floats.

use super::SECTION;
use super::linear::{read_fixed_vector, store_fixed_vector};
use crate::algorithms::quaternion::{self, Quaternion};
use crate::prelude::*;

fn combine_quaternions(
    a: Array,
    b: Array,
    to: Array,
    combine: fn(Quaternion, Quaternion) -> Quaternion,
) -> Result<()> {
    store_fixed_vector(to, 3, combine(read_fixed_vector(a, 1)?, read_fixed_vector(b, 2)?))
}

builtins!(
    #![missing_arguments("Argument count")]

    /// Stores in `to()` the quaternion for a rotation by `angle` about the axis `x`, `y`, `z`. A
    /// quaternion is five floats: w, x, y, z and a magnitude.
    #[command("MATH Q_CREATE angle, x, y, z, to()")]
    fn make_from_axis_angle(
        vm: &mut Vm,
        angle: f64,
        x: f64,
        y: f64,
        z: f64,
        to: Array,
    ) -> Result<()> {
        store_fixed_vector(
            to,
            5,
            quaternion::from_axis_angle(vm.program.options.to_radians(angle), [x, y, z]),
        )
    }

    /// Stores in `to()` the five-float quaternion for a `yaw` about y, a `pitch` about x and a
    /// `roll` about z.
    #[command("MATH Q_EULER yaw, pitch, roll, to()")]
    fn make_from_euler_angles(
        vm: &mut Vm,
        yaw: f64,
        pitch: f64,
        roll: f64,
        to: Array,
    ) -> Result<()> {
        let [yaw, pitch, roll] =
            [yaw, pitch, roll].map(|angle| vm.program.options.to_radians(angle));
        store_fixed_vector(to, 4, quaternion::from_euler(yaw, pitch, roll))
    }

    /// Stores in `to()` the five-float quaternion for the vector `x`, `y`, `z`: its direction, and
    /// its length as the magnitude.
    #[command("MATH Q_VECTOR x, y, z, to()")]
    fn make_from_vector(x: f64, y: f64, z: f64, to: Array) -> Result<()> {
        store_fixed_vector(to, 4, quaternion::from_vector([x, y, z]))
    }

    /// Stores the inverse of the five-float quaternion `from()` in `to()`.
    #[command("MATH Q_INVERT from(), to()")]
    fn invert_quaternion(from: Array, to: Array) -> Result<()> {
        store_fixed_vector(to, 2, quaternion::invert(read_fixed_vector(from, 1)?))
    }

    /// Stores the product of the five-float quaternions `a()` and `b()` in `to()`.
    #[command("MATH Q_MULT a(), b(), to()")]
    fn multiply_quaternions(a: Array, b: Array, to: Array) -> Result<()> {
        combine_quaternions(a, b, to, quaternion::multiply)
    }

    /// Rotates `vector()` by `rotation()`, and stores the result in `to()`. All are five-float
    /// quaternions.
    #[command("MATH Q_ROTATE rotation(), vector(), to()")]
    fn rotate_quaternion(rotation: Array, vector: Array, to: Array) -> Result<()> {
        combine_quaternions(rotation, vector, to, quaternion::rotate)
    }
);
