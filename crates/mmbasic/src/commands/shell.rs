//! `mmbasic DIRECTORY`: the on-screen computer.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use mmbasic_cmm2::card::SdCard;
use mmbasic_tools::shell::{Shell, Start};

use crate::desktop::window::WindowProxy;
use crate::desktop::{Desktop, drive};
use crate::exit_status::ExitStatus;
use crate::options::{Invocation, RunOptions};
use crate::session::Session;

pub fn run(
    options: &RunOptions,
    invocation: &Invocation,
    window: WindowProxy,
) -> Result<ExitStatus> {
    let directory = invocation.file().context("name a directory")?;
    ensure!(!options.uses_input_log(), "--save-input and --replay take a program, not a directory");
    let card = drive::open_directory_card(directory, options.sd.as_deref())?;
    run_on_card(options, window, (card, directory), Start::Prompt)
}

/// Switches on with `card` as drive `A:`. `card_path` is its directory or zip file.
pub fn run_on_card(
    options: &RunOptions,
    window: WindowProxy,
    (card, card_path): (SdCard, &Path),
    start: Start,
) -> Result<ExitStatus> {
    let desktop = Desktop::new(options, window, false)?;
    let mut session = Session::open(options, &desktop, &[])?;
    let interpreter = &mut session.interpreter;
    interpreter.stopped().replace_card(card);
    desktop.begin_run(&[card_path.into()], interpreter.now());
    // Ctrl-C in the terminal is the way to end the process from there.
    let outcome = Shell::new(start).exit_on_host_break().run(interpreter);
    desktop.end_run(&mut interpreter.stopped(), &outcome);
    session.finish()?;
    Ok(ExitStatus::from(&outcome))
}
