//! Madgwick's and Mahony's filters, which estimate an attitude from motion sensors.

use std::array;

use super::matrix::{cross, dot, magnitude};
use super::quaternion::{self, Quaternion};

/// One reading of an accelerometer, a gyroscope (in radians a second) and a magnetometer.
pub struct Motion {
    pub gravity: [f64; 3],
    pub angular_velocity: [f64; 3],
    pub magnetic_field: [f64; 3],
    /// The time since the previous reading.
    pub seconds: f64,
}

/// The estimated orientation of the sensor.
pub struct Attitude {
    rotation: Quaternion,
    error_integral: [f64; 3],
}

impl Default for Attitude {
    fn default() -> Self {
        Self { rotation: [1.0, 0.0, 0.0, 0.0, 1.0], error_integral: [0.0; 3] }
    }
}

impl Attitude {
    /// Applies Madgwick's filter: a gradient-descent correction at the fixed rate `beta`.
    pub fn apply_madgwick(&mut self, motion: &Motion, beta: f64) {
        if let Some(error) = self.compute_error(motion) {
            let direction = normalise_vector(error).unwrap_or_default();
            self.integrate(
                array::from_fn(|i| motion.angular_velocity[i] + 2.0 * beta * direction[i]),
                motion,
            );
        }
    }

    /// Applies Mahony's filter: a correction of `kp` times the error plus `ki` times its integral.
    pub fn apply_mahony(&mut self, motion: &Motion, kp: f64, ki: f64) {
        if let Some(error) = self.compute_error(motion) {
            let integral =
                array::from_fn(|i| if ki > 0.0 { self.error_integral[i] + error[i] } else { 0.0 });
            self.error_integral = integral;
            self.integrate(
                array::from_fn(|i| motion.angular_velocity[i] + kp * error[i] + ki * integral[i]),
                motion,
            );
        }
    }

    /// Returns the pitch, roll and yaw, in radians.
    pub fn angles(&self) -> [f64; 3] {
        let [w, x, y, z, _] = self.rotation;
        [
            libm::asin((2.0 * (w * y - z * x)).clamp(-1.0, 1.0)),
            libm::atan2(2.0 * (w * x + y * z), 1.0 - 2.0 * (x * x + y * y)),
            libm::atan2(2.0 * (w * z + x * y), 1.0 - 2.0 * (y * y + z * z)),
        ]
    }

    /// Returns the rotation from the expected directions of gravity and north to the measured ones.
    fn compute_error(&self, motion: &Motion) -> Option<[f64; 3]> {
        let (gravity, magnetic_field) =
            (normalise_vector(motion.gravity)?, normalise_vector(motion.magnetic_field)?);
        let [east, north, up] = rotate_vector(self.rotation, magnetic_field);
        let expected = |on_earth| rotate_vector(quaternion::invert(self.rotation), on_earth);
        let tilt = cross(gravity, expected([0.0, 0.0, 1.0]));
        let heading = cross(magnetic_field, expected([libm::hypot(east, north), 0.0, up]));
        Some(array::from_fn(|i| tilt[i] + heading[i]))
    }

    fn integrate(&mut self, angular_velocity: [f64; 3], motion: &Motion) {
        let [x, y, z] = angular_velocity.map(|rate| rate * motion.seconds / 2.0);
        let [w, x, y, z, _] = quaternion::multiply(self.rotation, [1.0, x, y, z, 1.0]);
        self.rotation = quaternion::normalise([w, x, y, z]);
    }
}

fn normalise_vector(vector: [f64; 3]) -> Option<[f64; 3]> {
    (dot(&vector, &vector) > 0.0).then(|| vector.map(|part| part / magnitude(&vector)))
}

fn rotate_vector(rotation: Quaternion, [x, y, z]: [f64; 3]) -> [f64; 3] {
    let [_, x, y, z, _] = quaternion::rotate(rotation, [0.0, x, y, z, 1.0]);
    [x, y, z]
}
