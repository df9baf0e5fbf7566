//! The `Host` implementation: the page's devices, reached through messages.
//!
//! Requests arrive only while the module is suspended, so it suspends every `POLL_INTERVAL` even
//! when it is behind real time.

use std::cell::RefCell;
use std::io;
use std::rc::Rc;

use mmbasic_cmm2::Time;
use mmbasic_cmm2::video::Frame;
use mmbasic_interp::{Host, HostEvent, StdinRead};
use mmbasic_syntax::Program;

use crate::connection::Connection;
use crate::protocol::Notification;
use crate::worker;

/// A shared handle to the page. The interpreter holds one clone as its `Host`.
#[derive(Clone)]
pub struct Browser(pub Rc<RefCell<Connection>>);

impl Host for Browser {
    fn write_console(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.0.borrow().is_headless {
            worker::post(&Notification::Console, bytes);
        }
        Ok(())
    }

    /// Pasted text is read from here, because it can be longer than the machine's key queue.
    fn read_stdin_byte(&mut self, _blocking: bool) -> StdinRead {
        let connection = &mut *self.0.borrow_mut();
        match connection.pasted_text.pop_front() {
            Some(byte) => StdinRead::Byte(byte),
            None if connection.is_headless => StdinRead::EndOfInput,
            None => StdinRead::WouldBlock,
        }
    }

    fn poll_event(&mut self, now: Time) -> Option<HostEvent> {
        self.0.borrow_mut().poll_event(now)
    }

    fn real_time(&mut self) -> Time {
        self.0.borrow().throttle.real_time()
    }

    fn sleep(&mut self, duration: Time) {
        self.0.borrow_mut().exchange_messages(duration.to_duration());
    }

    fn throttle_to(&mut self, now: Time) {
        let connection = &mut *self.0.borrow_mut();
        if !connection.is_headless
            && let Some(duration) = connection.throttle.compute_sleep(now)
        {
            connection.exchange_messages(duration);
        }
    }

    fn begin_program(&mut self, program: &Program) {
        if let Some(file) = program.files().first() {
            self.0.borrow_mut().program_path = Some(file.path.clone());
        }
    }

    fn needs_frame(&mut self, _now: Time) -> bool {
        self.0.borrow().needs_frame()
    }

    fn present_frame(&mut self, frame: &mut Frame, _now: Time) {
        self.0.borrow_mut().post_frame(frame);
    }

    fn needs_audio(&mut self) -> bool {
        !self.0.borrow().is_headless
    }

    fn write_audio(&mut self, samples: &[i16], _now: Time) {
        self.0
            .borrow_mut()
            .audio_bytes
            .extend(samples.iter().flat_map(|sample| sample.to_le_bytes()));
    }
}
