//! The desktop's devices: terminal, window, audio output, gamepad and recordings.
//!
//! All of this runs on the interpreter's thread. Each device starts on first use, which keeps the
//! start-up of a text program fast.

mod ending;
mod host;
mod profile_key;
mod watching;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use mmbasic_cmm2::Time;
use mmbasic_cmm2::input::Event;
use mmbasic_interp::{HostEvent, Interpreter, RunOutcome, StoppedProgram};
use mmbasic_tools::error_report::render_uncaught_error;
use mmbasic_tools::throttle::Throttle;

use self::profile_key::ProfileKey;
use super::console::Console;
use super::file_watcher::FileWatcher;
use super::gamepad::Gamepad;
use super::piped_input::PipedInput;
use super::progress::Progress;
use super::recording::Recordings;
use super::terminal::Terminal;
use super::window::{STEP_KEY, WindowEvent, WindowLayout, WindowProxy};
use super::{POLL_INTERVAL, signals};
use crate::exit_status::ExitStatus;
use crate::options::RunOptions;
use crate::output;

/// A frame step ends after this long on the program's clock, even if the picture has not changed.
const MAX_STEP_TIME: Time = Time::from_millis(250);

/// A shared handle to the devices. The interpreter holds one clone as its `Host`, and the command
/// another.
#[derive(Clone)]
pub struct Desktop(Rc<RefCell<Devices>>);

struct Devices {
    console: Console,
    input: StandardInput,
    /// `None` with `--headless`.
    interactive: Option<InteractiveDevices>,
    recordings: Recordings,
    /// Whether a program or a line at the prompt has run since `recordings` was set.
    has_run: bool,
    progress: Option<Progress>,
    throttle: Throttle,
    /// While a frame step runs, the time at which to pause again.
    step_deadline: Option<Time>,
    pending_events: VecDeque<HostEvent>,
    /// Text from the clipboard that the program has not read yet.
    pasted_bytes: VecDeque<u8>,
    /// Present with `--watch`.
    watcher: Option<Rc<FileWatcher>>,
    next_poll: Instant,
    is_profiling: bool,
    profile_key: ProfileKey,
    is_deterministic: bool,
    /// Whether `--for` or `--keys` can end a wait for input, so that the emulated clock has to
    /// advance.
    is_scripted: bool,
}

enum StandardInput {
    Terminal(Terminal),
    Piped(PipedInput),
}

/// The devices that a headless run lacks.
struct InteractiveDevices {
    window: WindowProxy,
    forces_window: bool,
    gamepad: Gamepad,
    /// `None` with `--mute`.
    #[cfg(feature = "audio")]
    speaker: Option<super::speaker::Speaker>,
}

impl Desktop {
    /// With `is_profiling`, the run is throttled to real time only while a window is open.
    pub fn new(options: &RunOptions, window: WindowProxy, is_profiling: bool) -> Result<Self> {
        signals::install()?;
        window.configure(WindowLayout { scale: options.scale, is_fullscreen: options.fullscreen });
        let interactive = (!options.headless).then(|| InteractiveDevices {
            window,
            forces_window: options.forces_window(),
            gamepad: Gamepad::default(),
            #[cfg(feature = "audio")]
            speaker: (!options.mute).then(super::speaker::Speaker::default),
        });
        let input = match io::stdin().is_terminal() {
            true => StandardInput::Terminal(Terminal::default()),
            false => StandardInput::Piped(PipedInput::default()),
        };
        let stop_after = options.machine.stop_after;
        let shows_progress = options.headless && io::stderr().is_terminal();
        Ok(Self(Rc::new(RefCell::new(Devices {
            console: Console::new(),
            input,
            interactive,
            recordings: Recordings::default(),
            has_run: false,
            progress: shows_progress.then(|| Progress::new(stop_after)),
            throttle: Throttle::new(read_monotonic_clock),
            step_deadline: None,
            pending_events: VecDeque::new(),
            pasted_bytes: VecDeque::new(),
            watcher: None,
            next_poll: Instant::now(),
            is_profiling,
            profile_key: ProfileKey::default(),
            is_deterministic: options.is_deterministic(),
            is_scripted: stop_after.is_some() || options.machine.keys.is_some(),
        }))))
    }

    pub fn set_recordings(&self, recordings: Recordings) {
        let devices = &mut *self.0.borrow_mut();
        (devices.recordings, devices.has_run) = (recordings, false);
    }

    pub fn is_profiling(&self) -> bool {
        self.0.borrow().is_profiling
    }

    /// Gives the next run the redirected input that has been read since the previous call.
    pub fn rewind_input(&self) {
        if let StandardInput::Piped(piped) = &mut self.0.borrow_mut().input {
            piped.rewind();
        }
    }

    pub fn set_console_muted(&self, is_muted: bool) {
        self.0.borrow_mut().console.is_muted = is_muted;
    }

    /// Resets the devices for a run. The first of any `source_paths` names the window.
    pub fn begin_run(&self, source_paths: &[PathBuf], now: Time) {
        let devices = &mut *self.0.borrow_mut();
        devices.has_run = true;
        devices.profile_key = ProfileKey::default();
        devices.pending_events.clear();
        devices.pasted_bytes.clear();
        devices.step_deadline = None;
        devices.throttle.restart(now);
        devices.next_poll = Instant::now();
        if let Some(interactive) = &mut devices.interactive {
            interactive
                .window
                .begin_run(source_paths.first().and_then(|program| program.file_name()));
            interactive.gamepad.reset_reported_state();
            let attached = [Event::ReleaseAll, Event::MouseAttached(interactive.window.may_open())];
            devices.pending_events.extend(attached.map(HostEvent::Input));
        }
    }

    /// Shows the last frame, restores the terminal and reports an uncaught error.
    pub fn end_run(&self, interpreter: &mut StoppedProgram, outcome: &RunOutcome) {
        let is_visible = self.0.borrow().interactive.is_some() && interpreter.needs_window();
        let screen = is_visible.then(|| interpreter.screen());
        let devices = &mut *self.0.borrow_mut();
        devices.release_terminal();
        if let (Some(interactive), Some(mut screen)) = (&mut devices.interactive, screen) {
            interactive.window.show(&mut screen);
            interactive.window.set_status_text("stopped");
            if let RunOutcome::Failed(failure) = outcome {
                let (location, hint) = (failure.location.as_ref(), failure.hint.as_deref());
                let banner = ending::format_banner(&failure.firmware_line, location, hint);
                interactive.window.set_banner(Some(banner));
            }
        }
        match outcome {
            RunOutcome::Failed(failure) => {
                devices.console.end_line_on_terminal();
                output::print_report(&render_uncaught_error(
                    failure,
                    &output::get_base_directory(),
                ));
            }
            RunOutcome::Break => devices.console.end_line_on_terminal(),
            RunOutcome::Finished | RunOutcome::TimeLimitReached | RunOutcome::Quit => {}
        }
    }

    /// Flushes standard output, and commits the recordings unless nothing ran.
    pub fn finish(&self, interpreter: &mut Interpreter) -> Result<()> {
        let output = self.0.borrow_mut().console.finish();
        #[cfg(feature = "audio")]
        if let Some(speaker) = self.0.borrow_mut().speaker_mut() {
            speaker.drain();
        }
        let recordings = std::mem::take(&mut self.0.borrow_mut().recordings);
        if self.0.borrow().has_run {
            let save = || recordings.finish(interpreter.now(), || interpreter.screen());
            signals::extend_shutdown_timeout(save)?;
        }
        output.context("cannot write to standard output")
    }

    /// Prints the tool's own `text` to standard output, at the start of a line.
    pub fn print(&self, text: &str) {
        self.end_line();
        // The program's next PRINT reports any write error.
        let _ = anstream::stdout().write_all(text.as_bytes());
    }

    /// Moves a terminal's cursor to the start of a line.
    pub fn end_line(&self) {
        self.0.borrow_mut().console.end_line_on_terminal();
    }

    /// Returns the next line of redirected input, or the exit status at its end. INPUT reads the
    /// same stream, and so receives the script's following lines.
    pub fn read_script_line(&self) -> Result<Vec<u8>, ExitStatus> {
        match &mut self.0.borrow_mut().input {
            StandardInput::Piped(piped) => piped.read_line(),
            StandardInput::Terminal(_) => Err(ExitStatus::Success),
        }
    }
}

impl Devices {
    /// Polls the devices that are too slow to poll in every `Host::poll_event`.
    fn poll_devices(&mut self, now: Time) {
        self.next_poll = Instant::now() + POLL_INTERVAL;
        if self.console.flush().is_err() {
            self.pending_events.push_back(HostEvent::Quit);
        }
        self.pending_events.extend(signals::take_event());
        if let StandardInput::Terminal(terminal) = &mut self.input {
            terminal.read_keys(Duration::ZERO, &mut self.pending_events);
        }
        if self.recordings.has_failed() {
            self.pending_events.push_back(HostEvent::Quit);
        }
        if let Some(progress) = &mut self.progress {
            progress.update(now, self.console.is_mid_line_on_terminal());
        }
        let Some(interactive) = &mut self.interactive else { return };
        self.pending_events.extend(interactive.gamepad.poll_events().map(HostEvent::Input));
        while let Some(window_event) = interactive.window.poll_event() {
            match window_event {
                WindowEvent::Input(event) => self.pending_events.push_back(HostEvent::Input(event)),
                WindowEvent::Closed => self.pending_events.push_back(HostEvent::Quit),
                WindowEvent::ToggleFullSpeed => self.throttle.toggle_full_speed(),
                WindowEvent::ToggleProfile => {
                    self.pending_events.push_back(self.profile_key.toggle());
                    self.throttle.invalidate_status();
                }
                WindowEvent::TogglePause => {
                    self.step_deadline = None;
                    self.throttle.toggle_pause();
                }
                WindowEvent::StepFrame => {
                    // The first press only pauses.
                    if self.throttle.is_paused() {
                        self.step_deadline = Some(now + MAX_STEP_TIME);
                    }
                    if self.throttle.is_paused() || self.step_deadline.is_none() {
                        self.throttle.toggle_pause();
                    }
                }
                WindowEvent::Paste(text) => self.pasted_bytes.extend(text.as_bytes()),
                WindowEvent::CancelPaste => self.pasted_bytes.clear(),
            }
        }
        if self.step_deadline.take_if(|deadline| *deadline <= now).is_some() {
            self.throttle.toggle_pause();
        }
        if self.step_deadline.is_none()
            && let Some(mut status_text) = self.throttle.take_status_text(now)
        {
            if self.throttle.is_paused() {
                status_text += &format!(" at {:.3} s ({STEP_KEY}: next frame)", now.seconds());
            }
            let profile_status = if self.is_profiling { self.profile_key.describe() } else { "" };
            interactive.window.set_status_text(&(status_text + profile_status));
        }
    }

    fn wait_while_paused(&mut self, now: Time) {
        let is_stop = |signal: &HostEvent| matches!(signal, HostEvent::Break | HostEvent::Quit);
        while self.throttle.is_paused() {
            if self.pending_events.iter().any(is_stop) {
                return self.throttle.toggle_pause();
            }
            std::thread::sleep(4 * POLL_INTERVAL);
            self.poll_devices(now);
        }
    }

    /// Flushes the output and restores the terminal's mode, for the shell, the prompt or a report.
    fn release_terminal(&mut self) {
        self.erase_progress();
        // `Console::finish` reports any write error.
        let _ = self.console.flush();
        if let StandardInput::Terminal(terminal) = &mut self.input {
            terminal.release();
        }
    }

    #[cfg(feature = "audio")]
    fn speaker_mut(&mut self) -> Option<&mut super::speaker::Speaker> {
        self.interactive.as_mut()?.speaker.as_mut()
    }

    fn erase_progress(&mut self) {
        if let Some(progress) = &mut self.progress {
            progress.erase();
        }
    }

    fn is_window_showing(&self) -> bool {
        self.interactive.as_ref().is_some_and(|interactive| interactive.window.is_showing())
    }
}

fn read_monotonic_clock() -> Time {
    static ORIGIN: LazyLock<Instant> = LazyLock::new(Instant::now);
    Time(ORIGIN.elapsed().as_nanos() as i64)
}
