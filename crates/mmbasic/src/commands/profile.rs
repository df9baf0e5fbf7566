//! `mmbasic profile`.

use anyhow::{Context, Result};
use clap::Args;
use mmbasic_tools::profile::{html, json, text};

use super::report_options::ReportOptions;
use crate::desktop::{Desktop, window};
use crate::exit_status::ExitStatus;
use crate::options::{Invocation, RunOptions};
use crate::output;
use crate::session::{self, Session};

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    report: ReportOptions,

    #[command(flatten)]
    run: RunOptions,

    #[command(flatten)]
    program: Invocation,
}

pub fn run(arguments: &Arguments) -> Result<ExitStatus> {
    let mut options = arguments.run.clone();
    let profile_options = arguments.report.resolve_range(&mut options)?;
    window::run_with_window(|window| {
        let file = arguments.program.file().context("name a program to profile")?;
        let program = match session::load_or_report(file, &options) {
            Ok(program) => program,
            Err(status) => return Ok(status),
        };
        let desktop = Desktop::new(&options, window, true)?;
        let mut session =
            Session::open(&options, &desktop, &session::collect_source_paths(&program))?;
        let report_files = arguments.report.open_files(&mut session.output_guard)?;
        let report =
            session.run_profiled(program, &arguments.program.command_line(), profile_options)?;
        let recordings = session.finish();
        output::print_report(&text::render(&report, arguments.report.detail()));
        recordings.and(report_files.write(&report, [json::render, html::render]))?;
        Ok(ExitStatus::from(report.outcome()))
    })
}
