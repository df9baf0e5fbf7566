//! `mmbasic compare`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::{Args, ValueHint};
use mmbasic_cmm2::Time;
use mmbasic_interp::RunOutcome;
use mmbasic_interp::profile::ProfileOptions;
use mmbasic_syntax::Program;
use mmbasic_tools::profile::compare::{Comparison, Round, Run, html, json, text};
use mmbasic_tools::replay::Replay;

use super::report_options::ReportOptions;
use crate::desktop::output_file::OutputGuard;
use crate::desktop::{Desktop, drive, signals, window};
use crate::exit_status::ExitStatus;
use crate::options::{Clock, RunOptions};
use crate::output;
use crate::session::{self, Session, collect_source_paths};

/// On the host clock a program is timed at least twice, and then until either limit is reached.
const MAX_TIMED_RUNS: usize = 9;
const MAX_TIMED_TOTAL: Time = Time::from_millis(500);

#[derive(Args)]
pub struct Arguments {
    /// Run each program once for each of these values, which it reads from MM.CMDLINE$
    #[arg(long, value_name = "V,V,...", value_delimiter = ',', allow_hyphen_values = true)]
    sweep: Vec<String>,

    #[command(flatten)]
    report: ReportOptions,

    #[command(flatten)]
    run: RunOptions,

    /// Two or more programs
    #[arg(value_name = "FILE", required = true, value_hint = ValueHint::FilePath)]
    files: Vec<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<ExitStatus> {
    let mut options = arguments.run.clone();
    ensure!(arguments.files.len() > 1, "name at least two programs to compare");
    ensure!(
        options.screenshot.is_none() && options.record.is_none() && options.wav.is_none(),
        "compare runs several programs, so it takes no --screenshot, --record or --wav"
    );
    ensure!(
        options.save_input.is_none(),
        "compare runs several programs, so it takes no --save-input"
    );
    ensure!(
        arguments.sweep.len() < 2 || !arguments.files.iter().any(|file| is_stream(file)),
        "--sweep reads each program several times, so it cannot take one from a pipe"
    );
    let profile_options =
        ProfileOptions { is_for_comparison: true, ..arguments.report.resolve_range(&mut options)? };
    // Every program gets the same random sequence.
    options.machine.seed.get_or_insert(1);
    let uses_host_clock = matches!(options.clock, Some(Clock::Host));
    let mut values: Vec<_> = arguments.sweep.iter().cloned().map(Some).collect();
    values.resize(values.len().max(1), None);
    window::run_with_window(|window| {
        let desktop = Desktop::new(&options, window, true)?;
        let runner = Runner { options: &options, profile_options, desktop, uses_host_clock };
        let (mut rounds, mut report_files, mut status) = (Vec::new(), None, ExitStatus::Success);
        let is_stopped = |status| status == ExitStatus::Interrupted || signals::is_terminating();
        'sweep: for value in values {
            let programs = arguments.files.iter().map(|it| session::load_or_report(it, &options));
            let programs = match programs.collect::<Result<Vec<_>, _>>() {
                Ok(programs) => programs,
                Err(status) => return Ok(status),
            };
            if report_files.is_none() {
                let source_paths: Vec<_> = programs.iter().flat_map(collect_source_paths).collect();
                report_files =
                    Some(arguments.report.open_files(&mut OutputGuard::new(&source_paths))?);
            }
            let mut runs = Vec::new();
            for (program, file) in programs.into_iter().zip(&arguments.files) {
                if is_stopped(status) {
                    break 'sweep;
                }
                let command_line = value.as_deref().unwrap_or_default().as_bytes();
                let (run, run_status) = runner.measure_program(program, file, command_line)?;
                status = if run_status == ExitStatus::Success { status } else { run_status };
                runs.push(run);
            }
            rounds.push(Round { value, runs });
        }
        if rounds.is_empty() {
            output::print_message(
                "stopped before the last program, so there is nothing to compare",
            );
            return Ok(status);
        }
        let comparison = Comparison::new(rounds, uses_host_clock);
        output::print_report(&text::render(&comparison, arguments.report.detail()));
        report_files
            .map_or(Ok(()), |files| files.write(&comparison, [json::render, html::render]))?;
        Ok(status)
    })
}

/// Whether `path` is a pipe or a device, which can be read only once.
fn is_stream(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
}

struct Runner<'a> {
    options: &'a RunOptions,
    profile_options: ProfileOptions,
    desktop: Desktop,
    uses_host_clock: bool,
}

impl Runner<'_> {
    /// Profiles `program`, which was loaded from `file`, and on the host clock also times it.
    fn measure_program(
        &self,
        program: Program,
        file: &Path,
        command_line: &[u8],
    ) -> Result<(Run, ExitStatus)> {
        self.desktop.rewind_input();
        let mut session =
            Session::open(self.options, &self.desktop, &collect_source_paths(&program))?;
        let report = session.run_profiled(program, command_line, self.profile_options)?;
        let has_drawn = session.interpreter.stopped().needs_window();
        let screen = has_drawn.then(|| session.interpreter.screen());
        session.finish()?;
        let (profile, mut status) = (report.profile(), ExitStatus::from(report.outcome()));
        // A run's elapsed time is its work only if it neither waits nor serves a window.
        let is_timeable = matches!(report.outcome(), RunOutcome::Finished)
            && !profile.is_partial
            && profile.total.waiting == Time::ZERO
            && (self.options.headless || !has_drawn)
            && !is_stream(file);
        let mut host_times = Vec::new();
        // The timeout ends a run that waits for a key that only the first run received.
        let timeout = profile.range.end * 4 + Time::from_millis(1000);
        let needs_more = |times: &[Time]| {
            let total = times.iter().fold(Time::ZERO, |sum, &time| sum + time);
            times.len() < 2 || (times.len() < MAX_TIMED_RUNS && total < MAX_TIMED_TOTAL)
        };
        while self.uses_host_clock && is_timeable && needs_more(&host_times) {
            let (outcome, time) = self.time_program(file, command_line, timeout)?;
            if !matches!(outcome, RunOutcome::Finished) {
                host_times.clear();
                status = ExitStatus::from(&outcome);
                break;
            }
            host_times.push(time);
        }
        Ok((Run::new(report, screen.as_ref(), host_times), status))
    }

    /// Runs the program in `file` without the profiler, and returns its outcome and its real time.
    /// The run prints nothing and changes no file.
    fn time_program(
        &self,
        file: &Path,
        command_line: &[u8],
        timeout: Time,
    ) -> Result<(RunOutcome, Time)> {
        let mut options = self.options.clone();
        options.machine.stop_after = Some(timeout);
        let program = drive::load_program(file, options.sd.as_deref())?;
        let source_paths = collect_source_paths(&program);
        let mut card = drive::open_card(&source_paths, options.sd.as_deref())?;
        // An empty replay keeps all writes in memory.
        Replay::default().files.restore(&mut card, &source_paths[0])?;
        let mut interpreter = Session::open(&options, &self.desktop, &source_paths)?.interpreter;
        interpreter.stopped().replace_card(card);
        interpreter.configure_profiler(None);
        interpreter.start(program, command_line);
        self.desktop.rewind_input();
        self.desktop.set_console_muted(true);
        let start = interpreter.now();
        let outcome = interpreter.run();
        self.desktop.set_console_muted(false);
        Ok((outcome, interpreter.now() - start))
    }
}
