//! The arithmetic and text processing behind the larger builtins.
//!
//! Invariant: these modules work on plain slices, and do not use variables, arguments or the
//! machine.

pub mod attitude;
pub mod calendar;
pub mod cipher;
pub mod crc;
pub mod json;
mod json_parser;
pub mod matrix;
pub mod pattern;
mod pattern_dialect;
pub mod pid;
pub mod printf;
pub mod quaternion;
pub mod signal;
pub mod statistics;
pub mod twister;
