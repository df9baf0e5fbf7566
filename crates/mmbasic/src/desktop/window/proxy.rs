//! The interpreter thread's interface to the window.

use std::ffi::{OsStr, OsString};
use std::sync::mpsc::{Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use mmbasic_cmm2::input::Event;
use mmbasic_cmm2::video::Frame;
use mmbasic_tools::text::to_printable;

/// An event from the window.
#[derive(Debug, PartialEq, Eq)]
pub enum WindowEvent {
    Input(Event),
    ToggleFullSpeed,
    TogglePause,
    ToggleProfile,
    StepFrame,
    /// Text from the clipboard.
    Paste(String),
    /// Discards the pasted text that has not been read.
    CancelPaste,
    Closed,
}

/// How the user has asked for the window to be sized.
#[derive(Clone, Copy, Default)]
pub struct WindowLayout {
    /// The value of `--scale`.
    pub scale: Option<f32>,
    pub is_fullscreen: bool,
}

pub(super) enum Request {
    Configure(WindowLayout),
    SetBanner(Option<String>),
    /// A frame is in the mailbox.
    Draw,
    SetTitle(String),
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum WindowState {
    /// No program has needed the window yet.
    #[default]
    NotOpened,
    /// Open, or about to open with the first frame.
    Showing,
    Closed,
    NoDisplay,
}

/// Holds only the newest frame, so that a slow display drops frames.
#[derive(Default)]
pub(super) struct Mailbox {
    pub state: WindowState,
    pub frame: Frame,
    pub is_full: bool,
}

#[derive(Clone, Default)]
pub(super) struct SharedMailbox(Arc<Mutex<Mailbox>>);

impl SharedMailbox {
    pub fn lock(&self) -> MutexGuard<'_, Mailbox> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Dropping it closes the window.
pub struct WindowProxy {
    shared: SharedMailbox,
    requests: Sender<Request>,
    window_events: Receiver<WindowEvent>,
    /// The name in the title while no program is loaded.
    default_name: Option<OsString>,
    name: String,
    status_text: String,
    has_banner: bool,
}

impl WindowProxy {
    pub(super) fn new(requests: Sender<Request>, window_events: Receiver<WindowEvent>) -> Self {
        let (name, status_text) = ("mmbasic".into(), String::new());
        let shared = SharedMailbox::default();
        Self {
            shared,
            requests,
            window_events,
            default_name: None,
            name,
            status_text,
            has_banner: false,
        }
    }

    pub(super) fn shared(&self) -> SharedMailbox {
        self.shared.clone()
    }

    pub fn configure(&self, layout: WindowLayout) {
        self.send(Request::Configure(layout));
    }

    /// Discards the events and the banner of the last run, and allows a closed window to reopen.
    pub fn begin_run(&mut self, program: Option<&OsStr>) {
        self.window_events.try_iter().for_each(drop);
        self.set_banner(None);
        if let Some(program) = program {
            self.default_name = Some(program.to_owned());
            self.set_program_name(None);
        }
        let mut mailbox = self.shared.lock();
        if mailbox.state == WindowState::Closed {
            mailbox.state = WindowState::NotOpened;
        }
    }

    /// Requests the window. It opens with the first frame, which determines its size.
    pub fn expect_frames(&mut self) {
        let mut mailbox = self.shared.lock();
        if mailbox.state == WindowState::NotOpened {
            mailbox.state = WindowState::Showing;
            self.send_title();
        }
    }

    pub fn may_open(&self) -> bool {
        self.shared.lock().state != WindowState::NoDisplay
    }

    pub fn is_showing(&self) -> bool {
        self.shared.lock().state == WindowState::Showing
    }

    pub fn needs_frame(&self) -> bool {
        let mailbox = self.shared.lock();
        matches!(mailbox.state, WindowState::NotOpened | WindowState::Showing) && !mailbox.is_full
    }

    /// Sends `frame` to the window, and leaves a previous frame's buffer in its place.
    pub fn show(&mut self, frame: &mut Frame) {
        self.expect_frames();
        let mut mailbox = self.shared.lock();
        if mailbox.state == WindowState::Showing {
            std::mem::swap(&mut mailbox.frame, frame);
            if !std::mem::replace(&mut mailbox.is_full, true) {
                drop(mailbox);
                self.send(Request::Draw);
            }
        }
    }

    /// Shows `text` across the bottom of the window, over every frame, or with `None` removes it.
    pub fn set_banner(&mut self, text: Option<String>) {
        if std::mem::replace(&mut self.has_banner, text.is_some()) || text.is_some() {
            self.send(Request::SetBanner(text));
        }
    }

    pub fn set_program_name(&mut self, program: Option<&OsStr>) {
        let name = match program.or(self.default_name.as_deref()) {
            Some(program) => format!("{} - mmbasic", to_printable(&program.to_string_lossy())),
            None => "mmbasic".into(),
        };
        if std::mem::replace(&mut self.name, name) != self.name && self.is_showing() {
            self.send_title();
        }
    }

    /// Shows `status_text` after the program's name in the title.
    pub fn set_status_text(&mut self, status_text: &str) {
        if self.status_text != status_text {
            self.status_text = to_printable(status_text);
            if self.is_showing() {
                self.send_title();
            }
        }
    }

    pub fn poll_event(&mut self) -> Option<WindowEvent> {
        self.window_events.try_recv().ok()
    }

    pub fn wait_for_event(&mut self, timeout: Duration) -> Option<WindowEvent> {
        self.window_events.recv_timeout(timeout).ok()
    }

    fn send_title(&self) {
        let separator = if self.status_text.is_empty() { "" } else { " - " };
        self.send(Request::SetTitle(format!("{}{separator}{}", self.name, self.status_text)));
    }

    fn send(&self, request: Request) {
        // The event loop receives for as long as this proxy exists.
        let _ = self.requests.send(request);
    }
}
