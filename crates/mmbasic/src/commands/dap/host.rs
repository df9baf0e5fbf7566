//! The desktop's window and sound, with the editor's debug console as the serial console.

use std::io;
use std::rc::Rc;
use std::time::Duration;

use mmbasic_cmm2::Time;
use mmbasic_cmm2::video::Frame;
use mmbasic_interp::{Host, HostEvent, StdinRead};
use mmbasic_syntax::Program;

use super::connection::Connection;
use crate::desktop::Desktop;

/// A headless run is not throttled, so each poll of its wait for input sleeps for this long.
const INPUT_POLL_INTERVAL: Duration = Duration::from_millis(5);

pub struct AdapterHost {
    desktop: Desktop,
    connection: Rc<Connection>,
    is_headless: bool,
}

impl AdapterHost {
    pub fn new(desktop: Desktop, connection: Rc<Connection>, is_headless: bool) -> Self {
        Self { desktop, connection, is_headless }
    }
}

impl Host for AdapterHost {
    fn write_console(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.connection.write_console(bytes)
    }

    fn read_stdin_byte(&mut self, blocking: bool) -> StdinRead {
        let byte = self.connection.typed_bytes.borrow_mut().pop_front();
        if byte.is_none() && blocking && self.is_headless {
            std::thread::sleep(INPUT_POLL_INTERVAL);
        }
        byte.map_or(StdinRead::WouldBlock, StdinRead::Byte)
    }

    fn poll_event(&mut self, now: Time) -> Option<HostEvent> {
        self.desktop.poll_event(now)
    }

    fn real_time(&mut self) -> Time {
        self.desktop.real_time()
    }

    fn sleep(&mut self, duration: Time) {
        self.desktop.sleep(duration);
    }

    fn throttle_to(&mut self, now: Time) {
        self.desktop.throttle_to(now);
    }

    fn begin_program(&mut self, program: &Program) {
        self.desktop.begin_program(program);
    }

    fn open_window(&mut self, now: Time) {
        self.desktop.open_window(now);
    }

    fn needs_frame(&mut self, now: Time) -> bool {
        self.desktop.needs_frame(now)
    }

    fn present_frame(&mut self, frame: &mut Frame, now: Time) {
        self.desktop.present_frame(frame, now);
    }

    fn needs_audio(&mut self) -> bool {
        self.desktop.needs_audio()
    }

    fn write_audio(&mut self, samples: &[i16], now: Time) {
        self.desktop.write_audio(samples, now);
    }
}
