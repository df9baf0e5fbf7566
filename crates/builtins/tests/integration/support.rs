//! Runs BASIC programs in this process, on an SD card in memory.

use mmbasic_cmm2::Time;
use mmbasic_cmm2::card::SdCard;
use mmbasic_cmm2::input::Event;
use mmbasic_interp::{Host, HostEvent, Interpreter, RunOutcome, Settings};
use mmbasic_vfs::MemoryFileSystem;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::io;
use std::rc::Rc;

/// Returns a file system whose only file is `main.bas`, with this `source`.
pub fn create_file_system(source: &str) -> MemoryFileSystem {
    MemoryFileSystem::with_files([("main.bas", source)]).unwrap()
}

/// Runs `main.bas` of `file_system`, which is also the SD card.
pub fn run_program(
    file_system: MemoryFileSystem,
    settings: Settings,
    host: impl Host + 'static,
) -> RunOutcome {
    let program = mmbasic_builtins::load(&file_system, "main.bas".as_ref()).unwrap();
    let card = SdCard::new(Rc::new(file_system));
    let mut interpreter =
        Interpreter::new(mmbasic_builtins::table(), settings, card, Box::new(host));
    interpreter.start(program, b"");
    interpreter.run()
}

/// Runs `main.bas` of `file_system` for up to 5 emulated seconds, delivering each of `events` at its
/// time in milliseconds. Returns the console output if the program finishes, and otherwise the
/// outcome as text.
pub fn capture_output(
    file_system: MemoryFileSystem,
    events: &[(i64, Event)],
) -> Result<String, String> {
    let output = Rc::default();
    let host =
        ScriptedHost { events: events.iter().copied().collect(), output: Rc::clone(&output) };
    let settings = Settings { stop_after: Some(Time::from_millis(5000)), ..Settings::default() };
    match run_program(file_system, settings, host) {
        RunOutcome::Finished => Ok(String::from_utf8(output.take()).unwrap()),
        outcome => Err(format!("{outcome:?}")),
    }
}

struct ScriptedHost {
    /// The input events, each with its time in milliseconds.
    events: VecDeque<(i64, Event)>,
    output: Rc<RefCell<Vec<u8>>>,
}

impl Host for ScriptedHost {
    fn write_console(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.output.borrow_mut().extend(bytes);
        Ok(())
    }

    fn poll_event(&mut self, now: Time) -> Option<HostEvent> {
        let expired = self.events.pop_front_if(|(millis, _)| Time::from_millis(*millis) <= now);
        expired.map(|(_, event)| HostEvent::Input(event))
    }

    fn real_time(&mut self) -> Time {
        Time::ZERO
    }

    fn sleep(&mut self, _duration: Time) {}
}
