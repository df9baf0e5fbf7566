//! Standard input when it is a pipe or a file.
//!
//! A thread does the blocking reads, so that a program waiting for input still notices Ctrl-C, a
//! closed window and `--for`. It starts at the program's first read, so a program that reads
//! nothing leaves the input for the shell's next command.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, TryRecvError};
use std::time::{Duration, Instant};

use mmbasic_interp::StdinRead;

use super::{POLL_INTERVAL, signals};
use crate::exit_status::ExitStatus;
use crate::output;

const MAX_LINE_BYTES: usize = 64 * 1024;
const MAX_REWIND_BYTES: usize = 64 << 20;
/// The minimum timeout of the first read, for a writer that the same shell command has just started.
const STARTUP_TIMEOUT: Duration = Duration::from_millis(50);
/// A pipe with no data for this long is taken to be one that a parent process left open.
pub const IDLE_TIMEOUT: Duration = Duration::from_secs(2);
pub const NO_TIMEOUT: Duration = Duration::MAX;

#[derive(Default)]
pub struct PipedInput {
    /// The reader thread's output. `None` before the first read.
    chunks: Option<Receiver<Vec<u8>>>,
    buffer: VecDeque<u8>,
    last_byte: u8,
    /// Whether the last read timed out.
    is_idle: bool,
    /// The bytes read since the last `rewind`, up to `MAX_REWIND_BYTES`. `None` before the first.
    history: Option<Vec<u8>>,
}

impl PipedInput {
    /// Returns the next byte, waiting up to `timeout` or until a signal arrives. After one read has
    /// timed out, only `NO_TIMEOUT` waits, until more data arrives. `before_waiting` can flush a
    /// prompt that the writer is waiting for.
    pub fn read_byte(&mut self, timeout: Duration, before_waiting: impl FnOnce()) -> StdinRead {
        if self.buffer.is_empty() {
            let timeout = match self.chunks {
                None => timeout.max(STARTUP_TIMEOUT),
                Some(_) if self.is_idle && timeout != NO_TIMEOUT => Duration::ZERO,
                Some(_) => timeout,
            };
            let chunks = self.chunks.get_or_insert_with(spawn_reader);
            match receive_chunk(chunks, timeout, before_waiting) {
                Ok(chunk) => (self.buffer, self.is_idle) = (chunk.into(), false),
                Err(TryRecvError::Disconnected) => return StdinRead::EndOfInput,
                Err(TryRecvError::Empty) => self.is_idle = true,
            }
        }
        let Some(byte) = self.buffer.pop_front() else { return StdinRead::WouldBlock };
        self.last_byte = byte;
        self.history
            .iter_mut()
            .filter(|it| it.len() < MAX_REWIND_BYTES)
            .for_each(|it| it.push(byte));
        StdinRead::Byte(byte)
    }

    /// Makes the bytes read since the previous call readable again.
    pub fn rewind(&mut self) {
        let history = self.history.replace(Vec::new()).unwrap_or_default();
        history.into_iter().rev().for_each(|byte| self.buffer.push_front(byte));
    }

    /// Consumes the LF of a CR LF, so that an INPUT in the line just read does not get an empty
    /// line.
    fn skip_line_feed(&mut self) {
        if let StdinRead::Byte(byte) = self.read_byte(IDLE_TIMEOUT, || {})
            && byte != b'\n'
        {
            self.buffer.push_front(byte);
        }
    }

    /// Returns the next line without its ending, or the exit status at the end of the input.
    pub fn read_line(&mut self) -> Result<Vec<u8>, ExitStatus> {
        let mut line = Vec::new();
        loop {
            let follows_cr = self.last_byte == b'\r';
            match self.read_byte(NO_TIMEOUT, || {}) {
                StdinRead::Byte(b'\n') if follows_cr => {}
                StdinRead::Byte(b'\n') => return Ok(line),
                StdinRead::Byte(b'\r') => {
                    self.skip_line_feed();
                    return Ok(line);
                }
                StdinRead::Byte(_) if line.len() >= MAX_LINE_BYTES => {
                    output::print_message("a line of the script is longer than 64 KB");
                    return Err(ExitStatus::UsageError);
                }
                StdinRead::Byte(byte) => line.push(byte),
                StdinRead::EndOfInput if line.is_empty() => return Err(ExitStatus::Success),
                StdinRead::EndOfInput => return Ok(line),
                StdinRead::WouldBlock => return Err(ExitStatus::Interrupted),
            }
        }
    }
}

fn receive_chunk(
    chunks: &Receiver<Vec<u8>>,
    timeout: Duration,
    before_waiting: impl FnOnce(),
) -> Result<Vec<u8>, TryRecvError> {
    match chunks.try_recv() {
        Err(TryRecvError::Empty) if !timeout.is_zero() => before_waiting(),
        result => return result,
    }
    let start = Instant::now();
    while start.elapsed() < timeout && !signals::is_pending() {
        match chunks.recv_timeout(4 * POLL_INTERVAL) {
            Ok(chunk) => return Ok(chunk),
            Err(RecvTimeoutError::Disconnected) => return Err(TryRecvError::Disconnected),
            Err(RecvTimeoutError::Timeout) => {}
        }
    }
    Err(TryRecvError::Empty)
}

fn spawn_reader() -> Receiver<Vec<u8>> {
    let (sender, chunks) = mpsc::sync_channel(1);
    std::thread::spawn(move || {
        let mut buffer = vec![0; 16 * 1024];
        while let Ok(count @ 1..) = io::stdin().read(&mut buffer) {
            if sender.send(buffer[..count].to_vec()).is_err() {
                break;
            }
        }
    });
    chunks
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_first_of_consecutive_empty_reads_waits() {
        let (sender, chunks) = mpsc::channel();
        let mut input = PipedInput { chunks: Some(chunks), ..PipedInput::default() };
        let mut does_wait = |timeout| {
            let mut has_waited = false;
            input.read_byte(timeout, || has_waited = true);
            has_waited
        };
        let timeout = Duration::from_nanos(1);
        assert_eq!([does_wait(timeout), does_wait(timeout)], [true, false]);
        sender.send(vec![b'a']).unwrap();
        assert_eq!([does_wait(timeout), does_wait(timeout)], [false, true]);

        let byte = input.read_byte(NO_TIMEOUT, || sender.send(vec![b'b']).unwrap());
        assert!(matches!(byte, StdinRead::Byte(b'b')));
    }
}
