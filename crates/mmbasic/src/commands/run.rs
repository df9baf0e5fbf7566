//! `mmbasic FILE`.

use anyhow::{Context, Result};
use mmbasic_interp::RunOutcome;
use mmbasic_tools::shell::Start;

use super::shell;
use crate::desktop::window::WindowProxy;
use crate::desktop::{Desktop, drive};
use crate::exit_status::ExitStatus;
use crate::options::{Invocation, RunOptions};
use crate::session::{Session, collect_source_paths};

/// Whether the file manager could get keys. A replay has to know its program from the start.
fn can_choose_program(options: &RunOptions) -> bool {
    (!options.headless || options.machine.keys.is_some()) && !options.uses_input_log()
}

pub fn run(
    options: &RunOptions,
    invocation: &Invocation,
    window: WindowProxy,
) -> Result<ExitStatus> {
    let file = invocation.file().context("name a program to run")?;
    if can_choose_program(options)
        && let Some(card) = drive::open_ambiguous_zip(file, options.sd.as_deref())?
    {
        return shell::run_on_card(options, window, (card, file), Start::FileManager);
    }
    // Loading comes before the signal handlers, so that Ctrl-C can end a read from a pipe.
    let loaded = drive::load_program(file, options.sd.as_deref());
    let desktop = Desktop::new(options, window, false)?;
    let (status, keeps_window) = match loaded {
        Ok(program) => {
            let mut session = Session::open(options, &desktop, &collect_source_paths(&program))?;
            let outcome = session.run(program, &invocation.command_line());
            session.finish()?;
            let has_ended = matches!(outcome, RunOutcome::Finished | RunOutcome::Failed(_));
            (ExitStatus::from(&outcome), has_ended)
        }
        Err(error) => {
            desktop.report_load_error(&error);
            (ExitStatus::from(&error), true)
        }
    };
    // With `--for` the process has to exit without user input.
    if keeps_window && options.machine.stop_after.is_none() {
        desktop.wait_for_key_in_window();
    }
    Ok(status)
}
