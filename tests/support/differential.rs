//! Runs a program with and without the engine's optimisations, and compares the two runs.

use std::cell::RefCell;
use std::io;
use std::rc::Rc;

use mmbasic_cmm2::Time;
use mmbasic_cmm2::card::SdCard;
use mmbasic_interp::{Host, Interpreter, RunOutcome, Settings};
use mmbasic_vfs::MemoryFileSystem;

/// Emulated time for some tens of thousands of statements.
const TIME_LIMIT: Time = Time::from_millis(100);

#[derive(Clone, Default)]
struct RecordingHost(Rc<RefCell<Vec<u8>>>);

impl Host for RecordingHost {
    fn write_console(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.borrow_mut().extend(bytes);
        Ok(())
    }

    fn real_time(&mut self) -> Time {
        Time::ZERO
    }

    fn sleep(&mut self, _duration: Time) {}
}

/// Returns what `source` prints, followed by how and when it ended.
fn record_run(source: &str, disable_optimizations: bool) -> String {
    let host = RecordingHost::default();
    let settings =
        Settings { disable_optimizations, stop_after: Some(TIME_LIMIT), ..Settings::default() };
    let file_system = MemoryFileSystem::with_files([("main.bas", source)]).unwrap();
    let program = mmbasic_builtins::load(&file_system, "main.bas".as_ref()).unwrap();
    let card = SdCard::new(Rc::new(file_system));
    let mut interpreter =
        Interpreter::new(mmbasic_builtins::table(), settings, card, Box::new(host.clone()));
    interpreter.start(program, b"");
    let ending = match interpreter.run() {
        RunOutcome::Failed(failure) => failure.firmware_line,
        outcome => format!("{outcome:?}"),
    };
    format!("{}\n{ending} at {:?}", String::from_utf8_lossy(&host.0.take()), interpreter.now())
}

/// Describes the first line of output that the optimisations change, if there is one.
fn find_difference(source: &str) -> Option<String> {
    let (actual, expected) = (record_run(source, false), record_run(source, true));
    let (actual, expected) = actual.lines().zip(expected.lines()).find(|(a, b)| a != b)?;
    Some(format!("expected {expected:?}, got {actual:?}"))
}

/// Panics if the optimisations change the run of `source`, with the lines that are needed for that.
pub fn assert_optimizations_are_invisible(source: &str) {
    let Some(mut difference) = find_difference(source) else { return };
    let mut lines: Vec<_> = source.lines().collect();
    for index in (0..lines.len()).rev() {
        let removed = lines.remove(index);
        match find_difference(&lines.join("\n")) {
            Some(remaining) => difference = remaining,
            None => lines.insert(index, removed),
        }
    }
    panic!("{difference} from\n{}", lines.join("\n"));
}
