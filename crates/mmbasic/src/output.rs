//! The tool's own text on standard output and standard error. ANSI styles are stripped unless the
//! stream is a terminal and NO_COLOR is unset.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use mmbasic_syntax::LoadError;
use mmbasic_tools::error_report::render_load_error;
use mmbasic_tools::text::{format_path, to_printable};

/// A closed pipe is not an error, since its reader needs no more output.
pub fn print_to_stdout(text: &str) -> Result<()> {
    match anstream::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
    }
}

/// Writes `report` and a newline to standard error. A failure is ignored, as it cannot be reported.
pub fn print_report(report: &str) {
    let _ = writeln!(anstream::stderr(), "{report}");
}

/// Writes `mmbasic: message` to standard error.
pub fn print_message(message: &str) {
    print_report(&format!("mmbasic: {}", to_printable(message)));
}

pub fn print_load_error(error: &LoadError) {
    print_report(&render_load_error(error, &get_base_directory()));
}

/// Returns the directory that paths in messages are relative to.
pub fn get_base_directory() -> PathBuf {
    std::env::current_dir().unwrap_or_default()
}

/// Returns `path` as printable text, relative to the current directory if it is inside it.
pub fn display_path(path: &Path) -> String {
    format_path(path, &get_base_directory())
}
