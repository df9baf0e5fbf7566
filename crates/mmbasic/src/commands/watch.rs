//! `mmbasic --watch`: runs a program again, in the same window, each time one of its files is saved.

use anyhow::{Context, Result};
use mmbasic_interp::RunOutcome;

use crate::desktop::window::WindowProxy;
use crate::desktop::{Desktop, signals};
use crate::exit_status::ExitStatus;
use crate::options::{Invocation, RunOptions};
use crate::output::{self, display_path};
use crate::session::{Session, collect_source_paths};

pub fn run(
    options: &RunOptions,
    invocation: &Invocation,
    window: WindowProxy,
) -> Result<ExitStatus> {
    let file = invocation.file().context("name a program to watch")?;
    let desktop = Desktop::new(options, window, false)?;
    desktop.start_watching(file, options)?;
    let mut is_first = true;
    loop {
        let status_text = match desktop.load_program(file, options.sd.as_deref()) {
            Ok(program) => {
                let mut session =
                    Session::open(options, &desktop, &collect_source_paths(&program))?;
                let outcome = session.run(program, &invocation.command_line());
                session.finish()?;
                match outcome {
                    RunOutcome::Failed(failure) => failure.firmware_line,
                    RunOutcome::Break => return Ok(ExitStatus::Interrupted),
                    RunOutcome::Quit if !signals::is_restart_requested() => {
                        return Ok(ExitStatus::Success);
                    }
                    RunOutcome::Finished | RunOutcome::TimeLimitReached | RunOutcome::Quit => {
                        "ended".into()
                    }
                }
            }
            Err(error) if error.unreadable && is_first => return Ok(ExitStatus::from(&error)),
            Err(error) => error.message,
        };
        is_first = false;
        if !signals::is_restart_requested() {
            output::print_message(&format!(
                "waiting for {} to be saved (Ctrl-C quits)",
                display_path(file)
            ));
            match desktop.wait_for_stop(&format!("{status_text} (save to run again)")) {
                RunOutcome::Break => return Ok(ExitStatus::Interrupted),
                _ if !signals::is_restart_requested() => return Ok(ExitStatus::Success),
                _ => {}
            }
        }
        output::print_message(&format!("restarting {}", display_path(file)));
    }
}
