//! The static checker: finds what would fail on a CMM2, without running the program.
//!
//! It uses the interpreter's own AST, block matching and builtin table. `outline` and `declarations`
//! index the program, `reachability` excludes code that is meant for other machines, and `rules`
//! then checks one statement at a time.
//!
//! Invariant: an error is certain to fail if it runs. Code that may be intended gets at most a warning.

pub(crate) mod declarations;
mod diagnostic;
pub(crate) mod nodes;
pub(crate) mod outline;
mod reachability;
mod report;
mod rules;
mod suggest;
#[cfg(test)]
mod tests;
pub(crate) mod types;

pub use diagnostic::{Diagnostic, DiagnosticCode, Severity, remove_duplicates};
pub use report::{render_json, render_text};
pub use rules::check_program;
