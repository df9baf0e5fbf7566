//! The computer as a user drives it: with keys, on a card in memory. `tests/shell` has pictures.

mod editor;
mod file_manager;
mod prompt;

use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};
use std::io;
use std::rc::Rc;

use mmbasic_cmm2::card::SdCard;
use mmbasic_cmm2::video::{Frame, Video};
use mmbasic_cmm2::{Board, Time};
use mmbasic_interp::{Host, HostEvent, Interpreter, RunOutcome, Settings, StdinRead};
use mmbasic_vfs::{FileSystem, MemoryFileSystem};

use super::console::draw_text;
use super::styled::colour;
use super::{Shell, Start};

type Action = Box<dyn FnOnce(&MemoryFileSystem) -> Option<HostEvent>>;

/// The set-up of one run.
struct Computer {
    file_system: Rc<MemoryFileSystem>,
    start: Start,
    /// What the host does, each at a time in milliseconds.
    actions: VecDeque<(i64, Action)>,
    /// Text that is pasted from a time in milliseconds on.
    paste: (i64, VecDeque<u8>),
}

struct TestHost {
    computer: Computer,
    now: Time,
    output: Rc<RefCell<Output>>,
}

#[derive(Default)]
struct Output {
    serial: Vec<u8>,
    audible_sample_count: usize,
}

struct Run {
    file_system: Rc<MemoryFileSystem>,
    outcome: RunOutcome,
    frame: Frame,
    /// The serial console's text, with LF line endings.
    serial: String,
    audible_sample_count: usize,
}

impl Computer {
    fn new(files: &[(&str, &str)]) -> Self {
        Self::with_file_system(Rc::new(
            MemoryFileSystem::with_files(files.iter().copied()).unwrap(),
        ))
    }

    fn with_file_system(file_system: Rc<MemoryFileSystem>) -> Self {
        Self {
            file_system,
            start: Start::Prompt,
            actions: VecDeque::new(),
            paste: Default::default(),
        }
    }

    fn add_file(self, name: &str, contents: &[u8]) -> Self {
        self.file_system.replace(name.as_ref(), contents).unwrap();
        self
    }

    fn send_event(mut self, millis: i64, event: HostEvent) -> Self {
        self.actions.push_back((millis, Box::new(|_| Some(event))));
        self
    }

    fn change_file(mut self, millis: i64, name: &'static str, contents: &'static str) -> Self {
        let write = move |file_system: &MemoryFileSystem| {
            file_system.replace(name.as_ref(), contents.as_bytes()).unwrap();
            None
        };
        self.actions.push_back((millis, Box::new(write)));
        self
    }

    fn paste_text(self, millis: i64, text: &str) -> Self {
        Self { paste: (millis, text.bytes().collect()), ..self }
    }

    /// Plays the key script `keys`, whose first item is at 100 ms, and switches off after the last.
    fn run(mut self, keys: &str) -> Run {
        let (file_system, output) =
            (Rc::clone(&self.file_system), Rc::<RefCell<Output>>::default());
        let start = std::mem::replace(&mut self.start, Start::Prompt);
        let host = TestHost { computer: self, now: Time::ZERO, output: Rc::clone(&output) };
        let settings =
            Settings { keys: format!("0:type{{}},{keys}").parse().unwrap(), ..Settings::default() };
        let card = SdCard::new(file_system.clone());
        let mut interpreter =
            Interpreter::new(mmbasic_builtins::table(), settings, card, Box::new(host));
        let outcome = Shell::new(start).run(&mut interpreter);
        let Output { serial, audible_sample_count } = output.take();
        let serial = String::from_utf8_lossy(&serial).replace("\r\n", "\n");
        Run { file_system, outcome, frame: interpreter.screen(), serial, audible_sample_count }
    }
}

impl Host for TestHost {
    fn write_console(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.output.borrow_mut().serial.extend(bytes);
        Ok(())
    }

    fn read_stdin_byte(&mut self, _blocking: bool) -> StdinRead {
        match &mut self.computer.paste {
            (millis, _) if self.now < Time::from_millis(*millis) => StdinRead::WouldBlock,
            (_, text) => text.pop_front().map_or(StdinRead::EndOfInput, StdinRead::Byte),
        }
    }

    fn poll_event(&mut self, now: Time) -> Option<HostEvent> {
        assert!(now < Time::from_millis(60_000), "the computer is still running");
        self.now = now;
        let (_, action) =
            self.computer.actions.pop_front_if(|(millis, _)| Time::from_millis(*millis) <= now)?;
        action(&self.computer.file_system)
    }

    fn real_time(&mut self) -> Time {
        Time::ZERO
    }

    fn sleep(&mut self, _duration: Time) {}

    fn needs_audio(&mut self) -> bool {
        true
    }

    fn write_audio(&mut self, samples: &[i16], _now: Time) {
        self.output.borrow_mut().audible_sample_count +=
            samples.iter().filter(|&&sample| sample != 0).count();
    }
}

/// Returns which pixels of a cell differ from its first, above the rows of a cursor or an underline.
fn read_cell(frame: &Frame, column: usize, row: usize) -> u128 {
    let origin = row * 12 * frame.width + column * 8;
    let pixels = (0..10).flat_map(|y| &frame.pixels[origin + y * frame.width..][..8]);
    pixels.fold(0, |bits, &pixel| bits << 1 | u128::from(pixel != frame.pixels[origin]))
}

impl Run {
    fn read_file(&self, name: &str) -> Option<Vec<u8>> {
        self.file_system.read(name.as_ref(), u64::MAX).ok()
    }

    fn read_text(&self, name: &str) -> String {
        String::from_utf8(self.read_file(name).unwrap_or_else(|| panic!("{name} does not exist")))
            .unwrap()
    }

    /// Recognises the 50 rows of text on the screen. An unknown shape becomes `#`.
    fn read_screen(&self) -> Vec<String> {
        let (mut video, mut sheet) = (Video::new(Board::G2), Frame::default());
        let alphabet: Vec<_> = (b' '..=b'~').collect();
        draw_text(&mut video, (0, 0), &alphabet, [colour::WHITE, colour::BLACK]);
        video.scan_out(&mut sheet);
        let shapes = alphabet.iter().enumerate().rev();
        let glyphs: HashMap<_, _> =
            shapes.map(|(column, &byte)| (read_cell(&sheet, column, 0), byte as char)).collect();
        let read_row = |row| -> String {
            (0..100)
                .map(|column| glyphs.get(&read_cell(&self.frame, column, row)).unwrap_or(&'#'))
                .collect()
        };
        (0..50).map(|row| read_row(row).trim_end().to_owned()).collect()
    }

    #[track_caller]
    fn assert_screen_contains(&self, expected: &[&str]) -> &Self {
        let screen = self.read_screen().join("\n");
        for text in expected {
            assert!(screen.contains(text), "expected {text:?} in:\n{screen}");
        }
        self
    }

    #[track_caller]
    fn assert_serial_contains(&self, expected: &str) -> &Self {
        assert!(self.serial.contains(expected), "expected {expected:?} in:\n{}", self.serial);
        self
    }
}
