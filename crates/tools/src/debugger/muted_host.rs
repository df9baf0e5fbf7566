//! The host of a machine that must not be seen or heard.

use std::io;

use mmbasic_cmm2::Time;
use mmbasic_interp::{Host, StdinRead};

/// Discards all output, provides no input and never waits. It needs the `cmm2` clock.
pub struct MutedHost;

impl Host for MutedHost {
    fn write_console(&mut self, _bytes: &[u8]) -> io::Result<()> {
        Ok(())
    }

    fn read_stdin_byte(&mut self, _blocking: bool) -> StdinRead {
        StdinRead::WouldBlock
    }

    fn real_time(&mut self) -> Time {
        Time::ZERO
    }

    fn sleep(&mut self, _duration: Time) {}
}
