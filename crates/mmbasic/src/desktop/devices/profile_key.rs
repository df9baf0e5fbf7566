//! The window key that starts and stops the profiled range.

use mmbasic_interp::HostEvent;

/// What the last press of the key did.
#[derive(Clone, Copy, Default)]
pub enum ProfileKey {
    #[default]
    Unused,
    Started,
    Stopped,
}

impl ProfileKey {
    /// Handles a press, and returns the event for the interpreter.
    pub fn toggle(&mut self) -> HostEvent {
        let event;
        (*self, event) = match self {
            Self::Started => (Self::Stopped, HostEvent::StopProfile),
            Self::Unused | Self::Stopped => (Self::Started, HostEvent::StartProfile),
        };
        event
    }

    /// Returns the text that is appended to the window's title.
    pub fn describe(self) -> &'static str {
        match self {
            Self::Unused => ", Ctrl+Shift+F4: profile from here",
            Self::Started => ", profiling (Ctrl+Shift+F4 stops)",
            Self::Stopped => ", profile stopped (Ctrl+Shift+F4 starts a new one)",
        }
    }
}
