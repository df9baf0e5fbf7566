//! Runs one test program, with an in-memory console.

use std::cell::RefCell;
use std::io;
use std::rc::Rc;
use std::time::Instant;

use anyhow::{Result, ensure};
use mmbasic_cmm2::Time;
use mmbasic_cmm2::video::Frame;
use mmbasic_interp::{Host, HostEvent, Interpreter, RunOutcome, StdinRead};
use mmbasic_syntax::LoadError;
use mmbasic_tools::error_report::{render_load_error, render_uncaught_error};
use mmbasic_tools::shell::{Shell, Start};

use super::discovery::TestCase;
use super::options::{TestOptions, read_text};
use super::temporary_card::TemporaryCard;
use crate::desktop::replay_file::start_replay;
use crate::desktop::{LineEndingConverter, drive};
use crate::exit_status::ExitStatus;
use crate::output;
use crate::session::create_deterministic_settings;

/// The output and outcome of a test program.
pub struct TestRun {
    pub text: Vec<u8>,
    /// `None` if the program did not load, or if it drew nothing and `is_screen_needed` was false.
    pub screen: Option<Frame>,
    pub status: ExitStatus,
    pub error: Option<TestError>,
}

pub struct TestError {
    pub message: String,
    pub report: String,
}

pub fn run_program(
    case: &TestCase,
    options: &TestOptions,
    is_screen_needed: bool,
) -> Result<TestRun> {
    let original = match drive::load_program(&case.files.program, None) {
        Ok(program) => program,
        Err(error) => return Ok(describe_load_failure(&error)),
    };
    // Reload from the temporary card, so that the program's own path is on it.
    let temporary_card = TemporaryCard::create(case, &original)?;
    let program = match drive::load_program(&temporary_card.program, None) {
        Ok(program) => program,
        Err(error) => return Ok(describe_load_failure(&error)),
    };
    let input = match &case.files.input {
        path if path.exists() => read_text(path)?,
        _ => Vec::new(),
    };
    let mut settings = create_deterministic_settings(&options.machine);
    let mut card = temporary_card.open_card()?;
    let replay = start_replay(&options.machine, &temporary_card.program, &mut settings, &mut card)?;
    let budget = options.budget + replay.duration();
    let output = Rc::new(RefCell::new(Output::default()));
    let host = TestHost {
        output: Rc::clone(&output),
        input: input.into_iter(),
        deadline: options.machine.stop_after.map_or(budget, |_| Time::NEVER),
        started: Instant::now(),
    };
    let mut interpreter =
        Interpreter::new(mmbasic_builtins::table(), settings, card, Box::new(host));
    let outcome = if options.prompt {
        temporary_card.reset_file_times()?;
        Shell::new(Start::Prompt).run(&mut interpreter)
    } else {
        interpreter.start(program, replay.resolve_command_line(options.args.as_bytes()));
        interpreter.run()
    };
    ensure!(
        !matches!(outcome, RunOutcome::Quit),
        "still running after {} s of CMM2 time: end it with `' test: --for SECONDS`, \
         or allow more with `' test: --budget SECONDS`",
        budget.seconds()
    );
    let Output { mut text, mut line_endings } = output.take();
    line_endings.finish(&mut text)?;
    let screen =
        (is_screen_needed || interpreter.stopped().needs_window()).then(|| interpreter.screen());
    Ok(TestRun {
        text,
        screen,
        status: ExitStatus::from(&outcome),
        error: describe_error(outcome, &temporary_card),
    })
}

fn describe_load_failure(error: &LoadError) -> TestRun {
    let report = TestError {
        message: error.message.to_string(),
        report: render_load_error(error, &output::get_base_directory()),
    };
    TestRun { text: Vec::new(), screen: None, status: error.into(), error: Some(report) }
}

fn describe_error(outcome: RunOutcome, temporary_card: &TemporaryCard) -> Option<TestError> {
    let RunOutcome::Failed(mut failure) = outcome else { return None };
    let callers = failure.backtrace.iter_mut().map(|invocation| &mut invocation.location);
    for location in failure.location.iter_mut().chain(callers) {
        temporary_card.restore_original_path(&mut location.path);
    }
    Some(TestError {
        report: render_uncaught_error(&failure, &output::get_base_directory()),
        message: failure.firmware_line,
    })
}

#[derive(Default)]
struct Output {
    text: Vec<u8>,
    line_endings: LineEndingConverter,
}

struct TestHost {
    output: Rc<RefCell<Output>>,
    input: std::vec::IntoIter<u8>,
    deadline: Time,
    started: Instant,
}

impl Host for TestHost {
    fn write_console(&mut self, bytes: &[u8]) -> io::Result<()> {
        let Output { text, line_endings } = &mut *self.output.borrow_mut();
        line_endings.write(bytes, text)
    }

    fn read_stdin_byte(&mut self, _patient: bool) -> StdinRead {
        self.input.next().map_or(StdinRead::EndOfInput, StdinRead::Byte)
    }

    fn poll_event(&mut self, now: Time) -> Option<HostEvent> {
        (now > self.deadline).then_some(HostEvent::Quit)
    }

    fn real_time(&mut self) -> Time {
        Time(self.started.elapsed().as_nanos() as i64)
    }

    /// Only the host clock sleeps, and no test runs on that.
    fn sleep(&mut self, _duration: Time) {}
}
