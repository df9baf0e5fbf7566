//! `mmbasic test`: runs programs and compares their text and last screen with golden files.
//!
//! A test runs headless on the `cmm2` clock, with a fixed seed and date and a temporary SD card. It
//! is therefore deterministic, and cannot change its own directory.

mod discovery;
mod evaluate;
mod image_diff;
mod image_file;
mod options;
mod run;
mod temporary_card;
mod text_diff;

use std::io::Write;
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;

use anyhow::{Result, ensure};
use clap::{Args, ValueHint};
use mmbasic_tools::error_report::{ERROR_STYLE, SUCCESS_STYLE};
use mmbasic_tools::text::to_printable;

use crate::desktop::window::spawn_interpreter_thread;
use crate::exit_status::ExitStatus;
use crate::output::{self, display_path};
use discovery::{Discovery, TestCase};
use evaluate::TestResult;

const HELP: &str = "\
x.bas is compared with x.out (its text) and x.png (its last screen), whichever exist.
If x.png is one of the program's own images, its last screen is x.expected.png.
x.in is its standard input. Comments in the program set its options:

  ' test: --for 2 --keys 500:space --seed 7 --board g1
  ' test: --error \"Divide by zero\"     it must end with this error
  ' test: --status 130                 it must end with this exit status
  ' test: --budget 600                 seconds of CMM2 time allowed (120 by default)
  ' test: --args \"level 2\"             its MM.CMDLINE$
  ' test: --replay x.replay            the run that --save-input saved
  ' test: --skip                       it is not a test, even for --update";

#[derive(Args)]
#[command(after_help = HELP)]
pub struct Arguments {
    /// Save what each program does as what is expected of it
    #[arg(long)]
    update: bool,

    /// Give every test the run that --save-input saved
    #[arg(long, value_name = "F", value_hint = ValueHint::FilePath)]
    replay: Option<PathBuf>,

    /// Programs, or directories to search
    #[arg(required = true, value_name = "PATH", value_hint = ValueHint::AnyPath)]
    paths: Vec<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<ExitStatus> {
    let Discovery { cases, ignored_images } =
        discovery::find_tests(&arguments.paths, arguments.update)?;
    for image in ignored_images {
        output::print_message(&format!(
            "{} is not compared, because `mmbasic test` did not write it \
             (if it is an expected screen, rename it to {})",
            display_path(&image),
            display_path(&image.with_extension("expected.png"))
        ));
    }
    ensure!(
        !cases.is_empty(),
        "found no tests: x.bas needs x.out or x.png beside it, which --update writes"
    );
    let mut out = anstream::stdout();
    let mut failed_count = 0;
    run_all_tests(&cases, arguments, |case, result| {
        let name = display_path(&case.files.program);
        failed_count += usize::from(matches!(result, TestResult::Failed(_)));
        // If standard output is closed, the exit status still reports the result.
        let _ = match result {
            TestResult::Passed => Ok(()),
            TestResult::Updated(paths) => {
                let paths: Vec<_> = paths.iter().map(|path| display_path(path)).collect();
                writeln!(
                    out,
                    "{SUCCESS_STYLE}updated{SUCCESS_STYLE:#} {name}: wrote {}",
                    paths.join(" and ")
                )
            }
            TestResult::Failed(reason) => {
                writeln!(out, "{ERROR_STYLE}FAILED{ERROR_STYLE:#} {name}\n{}\n", reason.trim_end())
            }
        };
    })?;
    let (style, status) = if failed_count == 0 {
        (SUCCESS_STYLE, ExitStatus::Success)
    } else {
        (ERROR_STYLE, ExitStatus::Failure)
    };
    let _ = writeln!(
        out,
        "{style}{} passed, {failed_count} failed{style:#}",
        cases.len() - failed_count
    );
    Ok(status)
}

/// Runs the cases on every core, and reports them in order.
fn run_all_tests(
    cases: &[TestCase],
    arguments: &Arguments,
    mut report: impl FnMut(&TestCase, TestResult),
) -> Result<()> {
    let worker_count =
        std::thread::available_parallelism().map_or(1, NonZero::get).min(cases.len());
    let (senders, receivers): (Vec<_>, Vec<_>) = cases.iter().map(|_| mpsc::channel()).unzip();
    let next_index = AtomicUsize::new(0);
    let work = || {
        let mut indices = std::iter::repeat_with(|| next_index.fetch_add(1, Relaxed));
        while let Some(index) = indices.next().filter(|&index| index < cases.len()) {
            let _ = senders[index].send(run_isolated_test(&cases[index], arguments));
        }
    };
    std::thread::scope(|scope| {
        for _ in 0..worker_count {
            spawn_interpreter_thread(scope, work)?;
        }
        for (case, result) in cases.iter().zip(receivers) {
            report(case, result.recv()?);
        }
        Ok(())
    })
}

/// Converts an error or a panic to a failed result, so that the other tests still run.
fn run_isolated_test(case: &TestCase, arguments: &Arguments) -> TestResult {
    let (update, replay) = (arguments.update, arguments.replay.as_deref());
    match std::panic::catch_unwind(|| evaluate::run_test(case, update, replay)) {
        Ok(Ok(result)) => result,
        Ok(Err(error)) => TestResult::Failed(to_printable(&format!("{error:#}"))),
        Err(_) => TestResult::Failed("mmbasic crashed, which is a bug in mmbasic".into()),
    }
}
