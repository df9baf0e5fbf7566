//! Programming tools that every front end can use: the checker, the manual, completion, and
//! error and profile reports.
//!
//! Invariant: this crate performs no I/O and starts no thread. It returns strings, which can contain
//! ANSI styles for the front end to show or strip. A program's source, messages and file names
//! pass through [`text::to_printable`], so they cannot send a terminal a control sequence.

pub mod analysis;
pub mod archive;
pub mod calibration;
pub mod check;
pub mod completion;
pub mod debugger;
pub mod error_report;
pub mod export;
pub mod highlight;
pub mod manual;
pub mod paste;
pub mod profile;
pub mod prompt;
pub mod replay;
pub mod shell;
pub mod text;
pub mod throttle;
