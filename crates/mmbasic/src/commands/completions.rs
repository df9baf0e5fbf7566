//! `mmbasic completions`.

use anyhow::Result;
use clap_complete::Shell;

use crate::exit_status::ExitStatus;
use crate::output;

pub fn run(shell: Shell, mut command: clap::Command) -> Result<ExitStatus> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "mmbasic", &mut script);
    output::print_to_stdout(&String::from_utf8(script)?)?;
    Ok(ExitStatus::Success)
}
