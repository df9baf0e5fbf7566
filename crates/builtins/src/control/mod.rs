//! The builtins that control the interpreter itself.

mod data;
mod debugging;
mod errors;
mod evaluation;
mod listing;

pub(super) use debugging::enable_trace_recording;

const SECTION: &str = "Program control";

pub(super) fn register(table: &mut super::Table) {
    evaluation::register(table);
    errors::register(table);
    data::register(table);
    debugging::register(table);
    listing::register(table);
}
