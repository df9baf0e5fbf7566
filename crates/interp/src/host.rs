//! The interface between the interpreter and a front end.
//!
//! [`Host`] abstracts everything that differs between a window, a pipe and a test, and [`Settings`]
//! configures a run. All calls come from the interpreter's thread.

use std::any::Any;
use std::io;

use mmbasic_cmm2::input::{Event, KeyScript};
use mmbasic_cmm2::video::Frame;
use mmbasic_cmm2::{Board, Time};
use mmbasic_syntax::Program;

use crate::input_log::InputLog;

/// The time source for TIMER, PAUSE, ticks and vertical blanks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ClockKind {
    /// Real time. The program runs unthrottled.
    Host,
    /// Emulated time: what a real board is estimated to take.
    #[default]
    Cmm2,
    /// `Host` until the program first needs the window, and `Cmm2` from then on.
    HostUntilWindow,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct ProfileOptions {
    /// The start of the profiled range, on the program's clock.
    pub from: Option<Time>,
    /// The end of the profiled range. The run continues after it.
    pub to: Option<Time>,
    /// Also records `Profile::output` and `Profile::within_frames`. The latter flushes every
    /// counter at each frame end.
    pub is_for_comparison: bool,
}

#[derive(Default)]
pub struct Settings {
    pub board: Board,
    pub clock: ClockKind,
    /// Seeds RND and MATH(RAND).
    pub seed: u64,
    /// The local date and time at power-on, in seconds since 1970.
    pub start_date: i64,
    /// Ends the run when the program's clock reaches this.
    pub stop_after: Option<Time>,
    pub keys: KeyScript,
    /// Records or replays the input. Requires `ClockKind::Cmm2`.
    pub input_log: Option<InputLog>,
    /// Enables the profiler.
    pub profile: bool,
    pub profile_options: ProfileOptions,
    /// Binds every statement and operator without fusion, as the reference for differential tests.
    /// A program's output and clock are unaffected.
    pub disable_optimizations: bool,
}

/// An event from outside the emulated machine.
pub enum HostEvent {
    Input(Event),
    /// Stops the run with [`crate::RunOutcome::Break`], regardless of OPTION BREAK.
    Break,
    /// Stops the run with [`crate::RunOutcome::Quit`]: the window closed, or the source changed.
    Quit,
    /// Starts the profiled range, and discards what the profiler has measured.
    StartProfile,
    /// Ends the profiled range.
    StopProfile,
}

/// The result of [`Host::read_stdin_byte`].
pub enum StdinRead {
    Byte(u8),
    /// No byte is ready, but standard input or a keyboard may still provide one.
    WouldBlock,
    /// The host can provide no more input of any kind.
    EndOfInput,
}

/// A control operation for the serial terminal.
pub enum TerminalControl {
    Clear,
    /// Moves the cursor. `column` and `row` are zero-based.
    MoveTo {
        column: u32,
        row: u32,
    },
}

pub type SampleCallback = Box<dyn FnMut(Time) + Send>;

pub trait Host {
    /// Writes serial console output, with the firmware's CR LF line endings. An error ends the run
    /// with `RunOutcome::Quit`.
    fn write_console(&mut self, bytes: &[u8]) -> io::Result<()>;

    fn control_terminal(&mut self, _control: TerminalControl) {}

    /// Reads one byte of redirected standard input. If `blocking` is false, returns
    /// `StdinRead::WouldBlock` when no byte is ready, except in a deterministic run.
    ///
    /// Called only when the program polls for a key and the key queue is empty, so that input is
    /// consumed no faster than the program reads it.
    fn read_stdin_byte(&mut self, _blocking: bool) -> StdinRead {
        StdinRead::EndOfInput
    }

    /// Returns the next pending event. Called until it returns `None`, at least every 16 ms of
    /// emulated time. That can be every 20 µs of real time, so it must be cheap.
    fn poll_event(&mut self, _now: Time) -> Option<HostEvent> {
        None
    }

    /// Returns the real time since an arbitrary epoch. Called on the host clock and when profiling.
    fn real_time(&mut self) -> Time;

    /// Sleeps for `duration`, at most 16 ms, while the program waits on the host clock.
    fn sleep(&mut self, duration: Time);

    /// Calls `on_sample` about every millisecond from another thread, with the real time since the
    /// previous call, until the returned guard is dropped. Returns `None` if the host cannot.
    fn start_sampling_timer(&mut self, _on_sample: SampleCallback) -> Option<Box<dyn Any>> {
        None
    }

    /// Called when the `cmm2` clock reaches `now`. A host that runs at the board's speed sleeps
    /// until real time has caught up.
    fn throttle_to(&mut self, _now: Time) {}

    /// Called each time a program is about to start, including one that RUN chains to.
    fn begin_program(&mut self, _program: &Program) {}

    /// Called when the program first does something that needs the window.
    fn open_window(&mut self, _now: Time) {}

    /// Returns whether to call `present_frame`. Called at each vertical blank after `open_window`,
    /// if the image has changed since the last `present_frame`.
    fn needs_frame(&mut self, _now: Time) -> bool {
        false
    }

    /// Displays `frame`. The host may keep it by swapping in a frame that it no longer needs.
    fn present_frame(&mut self, _frame: &mut Frame, _now: Time) {}

    /// Returns whether the host consumes audio. If it does not, the mixer advances without mixing.
    fn needs_audio(&mut self) -> bool {
        false
    }

    /// Outputs `samples`, which are interleaved stereo at 44100 Hz and end at `now`. Silence may be
    /// omitted while nothing is playing.
    fn write_audio(&mut self, _samples: &[i16], _now: Time) {}
}
