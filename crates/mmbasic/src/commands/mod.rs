//! One module for each command, with its arguments and a `run` function.

pub mod calibrate;
pub mod check;
pub mod compare;
pub mod completions;
pub mod dap;
pub mod examples;
pub mod export;
pub mod licenses;
pub mod lsp;
pub mod profile;
pub mod prompt;
pub mod reference;
mod report_options;
pub mod run;
pub mod shell;
pub mod test;
pub mod watch;
