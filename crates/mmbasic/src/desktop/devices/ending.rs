//! What the window shows after a program has stopped, and the waits during which it does.

use std::time::{Duration, Instant};

use mmbasic_cmm2::input::{Event, Key};
use mmbasic_cmm2::video::Frame;
use mmbasic_interp::{HostEvent, RunOutcome};
use mmbasic_syntax::{LoadError, Location};
use mmbasic_tools::text::bytes_to_printable;

use super::InteractiveDevices;
use crate::desktop::window::WindowEvent;
use crate::desktop::{Desktop, POLL_INTERVAL, signals};
use crate::output;

/// The size of the power-on mode.
const BLANK_FRAME_SIZE: (usize, usize) = (800, 600);

/// Returns the window's text for an error: `message`, its source line, and `hint`.
pub(super) fn format_banner(
    message: &str,
    location: Option<&Location>,
    hint: Option<&str>,
) -> String {
    let quote = |location: &Location| {
        let text = bytes_to_printable(location.text.trim_ascii());
        Some(format!("{}:{}: {text}", location.path.file_name()?.display(), location.line))
    };
    let lines = [Some(message.to_owned()), location.and_then(quote), hint.map(String::from)];
    lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

impl Desktop {
    /// Prints `error`, and shows it in the window if that is open or an option asked for it.
    pub fn report_load_error(&self, error: &LoadError) {
        output::print_load_error(error);
        let Some(interactive) = &mut self.0.borrow_mut().interactive else { return };
        let window = &mut interactive.window;
        if interactive.forces_window && !window.is_showing() {
            let (width, height) = BLANK_FRAME_SIZE;
            let (pixels, aspect) = (vec![0; width * height], width as f32 / height as f32);
            window.show(&mut Frame { width, height, pixels, aspect });
        }
        let LoadError { message, hint, location, .. } = error;
        window.set_banner(Some(format_banner(message, location.as_ref(), hint.as_deref())));
    }

    /// Blocks until Ctrl-C, termination, a restart request or the window's closing. The title shows
    /// `status_text` meanwhile.
    pub fn wait_for_stop(&self, status_text: &str) -> RunOutcome {
        let mut devices = self.0.borrow_mut();
        if let Some(interactive) = &mut devices.interactive {
            interactive.window.set_status_text(status_text);
        }
        loop {
            match signals::take_event() {
                Some(HostEvent::Break) => return RunOutcome::Break,
                Some(_) => return RunOutcome::Quit,
                None => std::thread::sleep(4 * POLL_INTERVAL),
            }
            let mut window_events =
                std::iter::from_fn(|| devices.interactive.as_mut()?.window.poll_event());
            if window_events.any(|window_event| window_event == WindowEvent::Closed) {
                return RunOutcome::Quit;
            }
        }
    }

    /// If a window is open, waits until a key is pressed in it or it is closed.
    pub fn wait_for_key_in_window(&self) {
        let Some(InteractiveDevices { window, .. }) = &mut self.0.borrow_mut().interactive else {
            return;
        };
        window.set_status_text("ended: press a key to close");
        // Ignore keys that were pressed for the game just as it ended.
        let accept_keys_from = Instant::now() + Duration::from_millis(300);
        while window.is_showing() && signals::take_event().is_none() {
            let window_event = window.wait_for_event(4 * POLL_INTERVAL);
            // A modifier may be the start of a shortcut, such as Alt+Tab.
            let pressed = matches!(window_event, Some(WindowEvent::Input(Event::KeyDown { key, .. }))
                if !matches!(key, Key::Modifier(_)));
            if pressed && Instant::now() >= accept_keys_from {
                return;
            }
        }
    }
}
