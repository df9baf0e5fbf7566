//! Quaternions as the `MATH Q_` commands store them: w, x, y, z and then a magnitude.

use super::matrix::magnitude;

pub type Quaternion = [f64; 5];

pub fn multiply(
    [a, b, c, d, scale]: Quaternion,
    [w, x, y, z, other_scale]: Quaternion,
) -> Quaternion {
    [
        a * w - b * x - c * y - d * z,
        a * x + b * w + c * z - d * y,
        a * y - b * z + c * w + d * x,
        a * z + b * y - c * x + d * w,
        scale * other_scale,
    ]
}

pub fn invert([w, x, y, z, scale]: Quaternion) -> Quaternion {
    [w, -x, -y, -z, scale]
}

pub fn rotate(rotation: Quaternion, vector: Quaternion) -> Quaternion {
    multiply(multiply(rotation, vector), invert(rotation))
}

/// Returns the pure unit quaternion in the vector's direction, with its length as the magnitude.
pub fn from_vector([x, y, z]: [f64; 3]) -> Quaternion {
    let length = magnitude(&[x, y, z]);
    [0.0, x / length, y / length, z / length, length]
}

/// Returns the rotation by `angle` radians about `axis`.
pub fn from_axis_angle(angle: f64, axis: [f64; 3]) -> Quaternion {
    let (sine, cosine) = libm::sincos(angle / 2.0);
    let [x, y, z] = axis.map(|component| component * sine);
    normalise([cosine, x, y, z])
}

/// Returns the rotation by `pitch` about x, then `yaw` about y, then `roll` about z.
pub fn from_euler(yaw: f64, pitch: f64, roll: f64) -> Quaternion {
    let roll_and_yaw =
        multiply(from_axis_angle(roll, [0.0, 0.0, 1.0]), from_axis_angle(-yaw, [0.0, 1.0, 0.0]));
    multiply(roll_and_yaw, from_axis_angle(pitch, [1.0, 0.0, 0.0]))
}

pub fn normalise(components: [f64; 4]) -> Quaternion {
    let length = magnitude(&components);
    let [w, x, y, z] = components.map(|component| component / length);
    [w, x, y, z, 1.0]
}
