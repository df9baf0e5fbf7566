//! The console: output to the screen and the serial port, and keys from either.

use mmbasic_cmm2::input::Event;
use mmbasic_cmm2::{BasicError, Time};

use crate::error::{Eval, Result, RunOutcome, UnwindReason};
use crate::host::StdinRead;
use crate::input_log::RecordedInput;
use crate::profile::Activity;
use crate::value::MAX_STRING;
use crate::vm::Vm;

const BACKSPACE: u8 = 8;
const DELETE: u8 = 127;
/// The time that reading a key at a prompt takes, so that endless input cannot stall the devices.
const MIN_KEY_TIME: Time = Time::from_micros(10);

/// How a wait for a key ended.
#[derive(Debug)]
pub enum KeyWait {
    /// The firmware's code of the key. Enter is 13.
    Key(u8),
    Timeout,
    /// No key can arrive any more.
    EndOfInput,
    /// The host sent a break or quit event, or a time limit expired.
    Stopped(RunOutcome),
}

impl KeyWait {
    fn key(self) -> Option<u8> {
        if let Self::Key(key) = self { Some(key) } else { None }
    }
}

#[derive(Default)]
pub(crate) struct Console {
    column: u32,
    /// A reusable buffer for PRINT, which takes it and puts it back.
    pub scratch: Vec<u8>,
}

impl Vm {
    /// The console's column, 0 at the start of a line.
    pub fn column(&self) -> u32 {
        self.console.column
    }

    /// Writes `bytes` to the devices that OPTION CONSOLE selects.
    pub fn print(&mut self, bytes: &[u8]) -> Result<()> {
        for &byte in bytes {
            match byte {
                b' '.. => self.console.column = self.console.column.saturating_add(1),
                b'\r' => self.console.column = 0,
                _ => {}
            }
        }
        self.record_output(bytes);
        if self.program.options.to_screen {
            self.console_video().print(bytes);
        }
        if self.program.options.to_serial && self.host.write_console(bytes).is_err() {
            return Err(self.unwind(UnwindReason::Exit(RunOutcome::Quit)).into());
        }
        Ok(())
    }

    /// Writes `bytes` to the open file number `file`, or to the console if that is 0.
    pub fn write(&mut self, file: i64, bytes: &[u8]) -> Result<()> {
        if file == 0 {
            return self.print(bytes);
        }
        self.machine.files.write(file, bytes)?;
        self.program.errors.clear();
        Ok(())
    }

    /// Reads redirected input until the key queue is not empty. Returns false at the end of input.
    fn read_stdin_byte(&mut self, blocking: bool) -> bool {
        if self.replaying_log().is_some() && self.deliver_recorded_input(self.clock.now(), false) {
            self.request_safepoint();
        }
        if let Some(log) = self.replaying_log() {
            return log.may_deliver_input();
        }
        while !self.machine.input.has_byte() {
            match self.host.read_stdin_byte(blocking) {
                StdinRead::Byte(byte) => {
                    self.apply_live_input(Event::SerialByte(byte), self.clock.now());
                    // The byte may be the break key, trigger ON KEY, or start a sequence that times
                    // out.
                    self.request_safepoint();
                }
                StdinRead::WouldBlock => break,
                StdinRead::EndOfInput => return false,
            }
        }
        true
    }

    /// Returns whether INKEY$ would return a key.
    pub fn has_key(&mut self) -> bool {
        self.read_stdin_byte(false);
        self.machine.input.has_byte()
    }

    /// Removes and returns the next byte of console input, without blocking.
    pub fn take_key(&mut self) -> Option<u8> {
        self.read_stdin_byte(false);
        self.read_input().take_byte().inspect(|_| self.reset_backoff())
    }

    /// Blocks until a key arrives or the clock reaches `deadline`.
    fn wait_for_key(&mut self, deadline: Time) -> Eval<KeyWait> {
        loop {
            let may_arrive = self.sample_as(Activity::Waiting, |vm| vm.read_stdin_byte(true))
                || self.settings.keys.next_due().is_some()
                || self.machine.input.next_event().is_some();
            if self.machine.input.has_byte()
                && let Some(key) = self.read_input().queue.take_key()
            {
                return Ok(KeyWait::Key(key));
            }
            if !may_arrive && self.settings.stop_after.is_none() {
                if let Some(log) = &mut self.settings.input_log {
                    log.append(RecordedInput::EndOfInput, self.clock.now());
                }
                return Ok(KeyWait::EndOfInput);
            }
            if self.clock.now() >= deadline {
                return Ok(KeyWait::Timeout);
            }
            self.idle_until_input(deadline)?;
        }
    }

    /// Calls `read` with the input set up for a prompt: no interrupt handler or stop handler runs,
    /// and the break key is an ordinary key.
    pub(crate) fn read_at_prompt<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let was_masked = self.program.interrupts.set_masked(true);
        let was_at_prompt = std::mem::replace(&mut self.at_prompt, true);
        let break_key = std::mem::take(&mut self.machine.input.queue.break_key);
        let result = read(self);
        self.machine.input.queue.break_key = break_key;
        self.at_prompt = was_at_prompt;
        self.program.interrupts.set_masked(was_masked);
        result
    }

    /// Waits for a key while no program runs.
    pub(crate) fn wait_at_prompt(&mut self, deadline: Time) -> KeyWait {
        let result = self.read_at_prompt(|vm| {
            let ready_time = vm.now() + MIN_KEY_TIME;
            vm.idle_until(ready_time)?;
            vm.wait_for_key(deadline)
        });
        result.unwrap_or_else(|_| match self.cancel_unwind() {
            Some(UnwindReason::Exit(outcome)) => KeyWait::Stopped(outcome),
            Some(UnwindReason::Run { .. }) | None => unreachable!("only a statement can RUN"),
        })
    }

    /// Takes the pending unwind request of a call that no statement made.
    pub(crate) fn cancel_unwind(&mut self) -> Option<UnwindReason> {
        self.pending_error.unwound_at = None;
        self.pending_error.unwind_reason.take()
    }

    /// Reads a line, with echo and backspace. Interrupts are masked meanwhile.
    pub(crate) fn read_console_line(&mut self) -> Result<Vec<u8>> {
        let was_masked = self.program.interrupts.set_masked(true);
        let line = self.edit_line();
        self.program.interrupts.set_masked(was_masked);
        self.request_safepoint();
        line
    }

    fn edit_line(&mut self) -> Result<Vec<u8>> {
        let mut line = Vec::new();
        loop {
            self.machine.video.show_input_cursor(self.program.options.to_screen);
            let key = self.wait_for_key(Time::NEVER);
            self.machine.video.show_input_cursor(false);
            match key?.key() {
                None if line.is_empty() => {
                    let hint = "the program asked for a line after the end of standard input";
                    return Err(BasicError::new("End of input").with_hint(hint).into());
                }
                None | Some(b'\r') => return self.print(b"\r\n").map(|()| line),
                Some(BACKSPACE | DELETE) => {
                    if line.pop().is_some() {
                        self.print(b"\x08 \x08")?;
                        self.console.column = self.console.column.saturating_sub(2);
                    }
                }
                Some(_) if line.len() == MAX_STRING => {
                    return Err(BasicError::new("Line is too long").into());
                }
                Some(b'\t') => {
                    let spaces = &b"  "[line.len() % 2..];
                    line.extend(spaces.iter().take(MAX_STRING - line.len()));
                    self.print(spaces)?;
                }
                Some(byte @ b' '..) => {
                    line.push(byte);
                    if !ends_with_key_code(&line) {
                        self.print(&[byte])?;
                    }
                }
                Some(_) => {}
            }
        }
    }
}

/// Whether the last byte is an arrow's or a function key's code, which INPUT keeps but does not
/// echo. The same bytes after a UTF-8 lead byte are text from a terminal or a pipe.
fn ends_with_key_code(line: &[u8]) -> bool {
    let is_code = |byte: &u8| (0x80..0xC0).contains(byte);
    let before_codes = line.iter().rfind(|byte| !is_code(byte));
    line.last().is_some_and(is_code) && before_codes.is_none_or(u8::is_ascii)
}
