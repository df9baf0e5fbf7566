//! The debugger, which serves the debug adapter and both prompts.
//!
//! [`run_debugger`] runs a program on a machine of its own, and calls a [`Client`] at each stop. A
//! run on the `cmm2` clock is determined by its input, so going backwards needs no snapshot: the
//! debugger powers on a new machine and replays the run, muted, to the earlier statement.
//!
//! Invariant: whatever changes the program's state is an edit in the timeline, so that a replay
//! repeats it. Everything else leaves that state alone.

mod breakpoints;
mod commands;
mod controller;
mod expression;
mod history;
mod images;
mod muted_host;
mod target;
mod timeline;
mod values;
mod watch;

use std::cell::RefCell;
use std::rc::Rc;

use mmbasic_cmm2::Time;
use mmbasic_cmm2::card::SdCard;
use mmbasic_cmm2::input::KeyScript;
use mmbasic_interp::{RunOutcome, StoppedProgram, UncaughtError};
use mmbasic_syntax::Program;

use crate::replay::Replay;
pub use breakpoints::{Breakpoint, Breakpoints, Site, Trigger};
pub use commands::{COMMAND_HELP, COMMAND_NAMES, Console, Reply, execute_breakpoint_command};
pub use controller::run_debugger;
pub use images::ImageId;
pub use muted_host::MutedHost;
pub use target::{Call, GLOBAL_FRAME, Target};
pub use values::{Container, Item};
pub use watch::WatchedVariable;

/// What to debug.
pub struct Launch {
    pub program: Rc<Program>,
    pub card: SdCard,
    /// The power-on state and the command line. If it has input, that is replayed first, and no
    /// file is changed.
    pub replay: Replay,
    pub keys: KeyScript,
    pub stop_after: Option<Time>,
    /// Whether the window opens before the program needs it.
    pub opens_window: bool,
    /// Whether the program starts in the current directory of `card`, and not in its own.
    pub keeps_directory: bool,
    pub stops_on_entry: bool,
    /// Whether continuing from the end of `replay` ends the run, because no live input can follow.
    pub ends_with_replay: bool,
}

/// How a session ended.
pub enum Ending {
    Ended(RunOutcome),
    /// The client requested [`Resume::Restart`], and should load the program again.
    Restart,
    /// The client requested [`Resume::Quit`].
    Quit,
}

/// What a client requests of the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resume {
    Continue,
    Pause,
    StepIn,
    StepOver,
    StepOut,
    NextFrame,
    /// To the start of the previous line, passing over calls.
    StepBack,
    /// To the previous statement, even in a call.
    StepBackInto,
    ReverseContinue,
    Restart,
    Quit,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StopReason {
    Entry,
    Step,
    Frame,
    Pause,
    EndOfReplay,
    /// `detail` is empty, or the error in the breakpoint's condition.
    Breakpoint {
        id: u32,
        detail: String,
    },
    /// `detail` describes the change.
    Watch {
        id: u32,
        detail: String,
    },
    /// An uncaught error, with the firmware's message.
    Error {
        message: String,
        hint: Option<String>,
    },
}

impl StopReason {
    fn from_error(error: &UncaughtError) -> Self {
        Self::Error { message: error.firmware_line.clone(), hint: error.hint.clone() }
    }

    /// Returns a one-line description.
    pub fn describe(&self) -> String {
        match self {
            Self::Entry => "Start of the program".into(),
            Self::Step => "Step".into(),
            Self::Frame => "New frame".into(),
            Self::Pause => "Paused".into(),
            Self::EndOfReplay => "End of the replay".into(),
            Self::Breakpoint { id, detail } if detail.is_empty() => format!("Breakpoint {id}"),
            Self::Breakpoint { id, detail } => format!("Breakpoint {id}: {detail}"),
            Self::Watch { id, detail } => format!("Watch {id}: {detail}"),
            Self::Error { message, .. } => message.clone(),
        }
    }
}

/// The user interface of a session.
pub trait Client {
    /// Called often while the program runs or is rewound. It may change the breakpoints, and may
    /// return `Pause`, `Restart` or `Quit`.
    fn poll(&mut self, _target: &mut Target) -> Option<Resume> {
        None
    }

    /// Interacts with the user until the program is to resume.
    fn handle_stop(&mut self, target: &mut Target, reason: &StopReason) -> Resume;

    /// Shows one line: a breakpoint's log message, or a warning.
    fn log(&mut self, program: &mut StoppedProgram, line: &str);

    /// Called when the program has ended by itself or with an error, before its machine is dropped.
    fn handle_exit(&mut self, _program: &mut StoppedProgram) {}
}

pub type SharedClient = Rc<RefCell<dyn Client>>;
