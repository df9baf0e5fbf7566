//! Standard input as a terminal, in raw mode.
//!
//! The terminal's mode is unchanged until a program first reads a key.

use std::collections::VecDeque;
use std::time::Duration;

use crossterm::event::{self, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::terminal::{disable_raw_mode, enable_raw_mode};
use mmbasic_cmm2::input::{Event, Key};
use mmbasic_interp::HostEvent;

/// The key id of every terminal key, outside the range of the window's ids.
const KEY_ID: u32 = 1 << 30;

#[derive(Default)]
pub struct Terminal {
    is_captured: bool,
}

impl Terminal {
    pub fn capture(&mut self) {
        if !self.is_captured && is_in_foreground() && enable_raw_mode().is_ok() {
            self.is_captured = true;
            enable_output_processing();
        }
    }

    pub fn release(&mut self) {
        if std::mem::take(&mut self.is_captured) {
            restore();
        }
    }

    /// Waits up to `timeout` for a key, then appends all available keys to `pending`.
    pub fn read_keys(&mut self, mut timeout: Duration, pending: &mut VecDeque<HostEvent>) {
        if !self.is_captured {
            return std::thread::sleep(timeout);
        }
        while event::poll(std::mem::take(&mut timeout)).unwrap_or(false) {
            match event::read() {
                Ok(event::Event::Key(key)) if key.kind != KeyEventKind::Release => {
                    pending.extend(translate_key(key));
                }
                Ok(_) => {}
                Err(_) => break,
            }
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.release();
    }
}

/// The terminal's mode before the line editor changed it, while the line editor is reading.
#[cfg(unix)]
static MODE_BEFORE_EDITOR: std::sync::Mutex<Option<rustix::termios::Termios>> =
    std::sync::Mutex::new(None);

/// Calls `read_line`, which changes the terminal's mode, so that [`restore`] can undo the change
/// if the process is terminated before it returns.
pub fn with_saved_mode<T>(read_line: impl FnOnce() -> T) -> T {
    #[cfg(unix)]
    swap_saved_mode(rustix::termios::tcgetattr(std::io::stdin()).ok());
    let line = read_line();
    #[cfg(unix)]
    swap_saved_mode(None);
    line
}

#[cfg(unix)]
fn swap_saved_mode(mode: Option<rustix::termios::Termios>) -> Option<rustix::termios::Termios> {
    std::mem::replace(&mut *MODE_BEFORE_EDITOR.lock().ok()?, mode)
}

/// Undoes [`Terminal::capture`] and the line editor's raw mode, from any thread. Errors are
/// ignored, because they mean that the terminal is closed.
pub fn restore() {
    let _ = disable_raw_mode();
    #[cfg(unix)]
    if let Some(mode) = swap_saved_mode(None).filter(|_| is_in_foreground()) {
        use rustix::termios::{OptionalActions, isatty, tcsetattr};
        const DISABLE_BRACKETED_PASTE: &[u8] = b"\x1b[?2004l\n";
        let _ = tcsetattr(std::io::stdin(), OptionalActions::Now, &mode);
        if isatty(std::io::stdout()) {
            let _ = rustix::io::write(std::io::stdout(), DISABLE_BRACKETED_PASTE);
        }
    }
}

fn translate_key(event: KeyEvent) -> Vec<HostEvent> {
    let byte = |byte: u8| vec![HostEvent::Input(Event::SerialByte(byte))];
    let has_control = event.modifiers == KeyModifiers::CONTROL;
    let key = match event.code {
        // OPTION BREAK can disable the break key in the window, but not Ctrl-C in the terminal.
        KeyCode::Char('c') if has_control => return vec![HostEvent::Break],
        KeyCode::Char(c @ 'a'..='z') if has_control => return byte(c as u8 & 0x1f),
        KeyCode::Char(c @ ' '..='~') => return byte(c as u8),
        KeyCode::Enter => return byte(b'\r'),
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Tab => Key::Tab,
        KeyCode::Esc => Key::Escape,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Insert => Key::Insert,
        KeyCode::Delete => Key::Delete,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        KeyCode::F(number) => Key::Function(number),
        _ => return Vec::new(),
    };
    [Event::KeyDown { id: KEY_ID, key }, Event::KeyUp { id: KEY_ID }].map(HostEvent::Input).into()
}

/// A background job that changed the terminal's mode would be suspended by SIGTTOU.
#[cfg(unix)]
fn is_in_foreground() -> bool {
    let foreground_group = rustix::termios::tcgetpgrp(std::io::stdin());
    foreground_group.ok().is_none_or(|group| group == rustix::process::getpgrp())
}

/// Raw mode also stops LF from returning the carriage, which `mmbasic x.bas | tee log` needs.
#[cfg(unix)]
fn enable_output_processing() {
    use rustix::termios::{OptionalActions, OutputModes, tcgetattr, tcsetattr};
    if let Ok(mut modes) = tcgetattr(std::io::stdin()) {
        modes.output_modes |= OutputModes::OPOST;
        let _ = tcsetattr(std::io::stdin(), OptionalActions::Now, &modes);
    }
}

#[cfg(not(unix))]
fn is_in_foreground() -> bool {
    true
}

/// Raw mode changes only input here.
#[cfg(not(unix))]
fn enable_output_processing() {}
