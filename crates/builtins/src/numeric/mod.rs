//! The MATH commands and functions.

mod array;
mod bytes;
mod checksums;
mod collide;
mod complex;
mod elementwise;
mod encoding;
mod encryption;
mod linear;
mod neural;
mod pid;
mod quaternions;
mod scalar;
mod sensor_fusion;
mod signal;
mod statistics;

pub(super) use array::NumericArray;

use super::Table;

const SECTION: &str = "MATH";

pub(super) fn register(table: &mut Table) {
    elementwise::register(table);
    statistics::register(table);
    scalar::register(table);
    linear::register(table);
    neural::register(table);
    quaternions::register(table);
    signal::register(table);
    complex::register(table);
    checksums::register(table);
    encoding::register(table);
    encryption::register(table);
    pid::register(table);
    sensor_fusion::register(table);
    collide::register(table);
}
