//! The worker's side of the connection to the page: handles its requests, and posts frames, sound,
//! the status and changed files.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::time::Duration;

use mmbasic_cmm2::Time;
use mmbasic_cmm2::input::{Event, Key, MouseButton, PadState};
use mmbasic_cmm2::video::Frame;
use mmbasic_interp::HostEvent;
use mmbasic_tools::paste::prepare_paste;
use mmbasic_tools::throttle::Throttle;

use crate::card::Card;
use crate::gamepad::map_pad_state;
use crate::protocol::{Notification, Request};
use crate::worker;

/// The longest real time between two suspensions.
const POLL_INTERVAL: Time = Time::from_millis(8);
/// The length of each suspension while no program runs.
pub const IDLE_INTERVAL: Duration = Duration::from_millis(20);
const MIN_STORE_INTERVAL: Time = Time::from_millis(100);
/// Storing files takes at most the reciprocal of this fraction of the time, however large they are.
const STORE_INTERVAL_FACTOR: i64 = 20;
/// With one frame in flight, a frame would be dropped whenever the display's refresh came late.
const MAX_FRAMES_IN_FLIGHT: u32 = 2;

/// What the user has asked for in place of whatever is running.
pub enum Task {
    /// Runs the program, or shows the directory, at this path.
    Open(PathBuf),
    /// Profiles the program at this path.
    Profile(PathBuf),
}

pub struct Connection {
    pub card: Card,
    pub throttle: Throttle,
    pub is_headless: bool,
    pub pasted_text: VecDeque<u8>,
    /// The samples that have not been posted.
    pub audio_bytes: Vec<u8>,
    pub next_task: Option<Task>,
    /// The path of the program that started last.
    pub program_path: Option<PathBuf>,
    /// Whether a program is being profiled, which the status then says.
    pub is_profiling: bool,
    pending_events: VecDeque<HostEvent>,
    /// What the next `Request::RunAddedFiles` opens.
    added_paths: Vec<PathBuf>,
    pad_state: Option<PadState>,
    frames_in_flight: u32,
    /// A reusable buffer for a frame's RGBA pixels.
    pixels: Vec<[u8; 4]>,
    next_poll: Time,
    next_store: Time,
}

impl Connection {
    pub fn new(card: Card, is_headless: bool) -> Self {
        Self {
            card,
            throttle: Throttle::new(worker::read_clock),
            is_headless,
            pasted_text: VecDeque::new(),
            audio_bytes: Vec::new(),
            next_task: None,
            program_path: None,
            is_profiling: false,
            pending_events: VecDeque::new(),
            added_paths: Vec::new(),
            pad_state: None,
            frames_in_flight: 0,
            pixels: Vec::new(),
            next_poll: Time::ZERO,
            next_store: Time::ZERO,
        }
    }

    /// Attaches the devices to a machine that has just been switched on.
    pub fn attach_devices(&mut self) {
        self.throttle.restart(Time::ZERO);
        self.discard_events();
        // A task that was requested while the previous one ran still has to take over.
        self.pending_events.extend(self.next_task.as_ref().map(|_| HostEvent::Quit));
        self.push_input(Event::MouseAttached(!self.is_headless));
        let pad_state = self.pad_state.take();
        self.update_pad(pad_state);
    }

    pub fn discard_events(&mut self) {
        self.pending_events.clear();
    }

    pub fn poll_event(&mut self, now: Time) -> Option<HostEvent> {
        if self.pending_events.is_empty() && worker::read_clock() >= self.next_poll {
            self.exchange_messages(Duration::ZERO);
        }
        loop {
            self.post_status(now);
            if !self.throttle.is_paused() {
                return self.pending_events.pop_front();
            }
            self.exchange_messages(IDLE_INTERVAL);
        }
    }

    /// Posts the pending output, suspends for `duration`, and handles the requests that arrived.
    pub fn exchange_messages(&mut self, duration: Duration) {
        if !self.audio_bytes.is_empty() {
            worker::post(&Notification::Audio, &self.audio_bytes);
            self.audio_bytes.clear();
        }
        if worker::read_clock() >= self.next_store {
            self.post_changes();
        }
        worker::suspend(duration);
        self.next_poll = worker::read_clock() + POLL_INTERVAL;
        while let Some((request, payload)) = worker::receive_request() {
            self.handle_request(request, payload);
        }
    }

    pub fn needs_frame(&self) -> bool {
        !self.is_headless && self.frames_in_flight < MAX_FRAMES_IN_FLIGHT
    }

    pub fn post_frame(&mut self, &Frame { width, height, aspect, ref pixels }: &Frame) {
        self.pixels.clear();
        self.pixels.extend(pixels.iter().map(|pixel| (pixel << 8 | 0xff).to_be_bytes()));
        worker::post(&Notification::Frame { width, height, aspect }, self.pixels.as_flattened());
        self.frames_in_flight += 1;
    }

    pub fn post_changes(&mut self) {
        let start = worker::read_clock();
        let (changes, contents) = self.card.take_changes();
        if !changes.is_empty() {
            worker::post(&Notification::Changes { changes }, &contents);
        }
        let duration = worker::read_clock() - start;
        self.next_store = start + MIN_STORE_INTERVAL.max(duration * STORE_INTERVAL_FACTOR);
    }

    fn post_status(&mut self, now: Time) {
        let Some(mut text) = self.throttle.take_status_text(now) else { return };
        if self.is_profiling {
            text = "profiling: Stop shows the report".into();
        }
        let (is_paused, is_full_speed) = (self.throttle.is_paused(), self.throttle.is_full_speed());
        worker::post(&Notification::Status { text, is_paused, is_full_speed }, &[]);
    }

    fn handle_request(&mut self, request: Request, payload: Vec<u8>) {
        match request {
            Request::KeyDown { id, name } => {
                if let Ok(key) = name.parse() {
                    if key == Key::Escape {
                        self.pasted_text.clear();
                    }
                    self.push_input(Event::KeyDown { id, key });
                }
            }
            Request::KeyUp { id } => self.push_input(Event::KeyUp { id }),
            Request::ReleaseAll => self.push_input(Event::ReleaseAll),
            Request::Paste if self.is_headless => self.pasted_text.extend(payload),
            Request::Paste => match prepare_paste(&String::from_utf8_lossy(&payload)) {
                Ok(text) => self.pasted_text.extend(text.into_bytes()),
                Err(error) => post_notice(format!("Cannot paste: {error}.")),
            },
            Request::MouseMove { x, y } => self.push_input(Event::MouseMoved { x, y }),
            Request::MouseButton { button, is_down } => {
                let button = match button {
                    1 => MouseButton::Left,
                    2 => MouseButton::Right,
                    _ => MouseButton::Wheel,
                };
                self.push_input(Event::MouseButton { button, down: is_down });
            }
            Request::MouseWheel { steps } => self.push_input(Event::MouseWheel(steps)),
            Request::Pad { reading } => self.update_pad(reading.as_ref().map(map_pad_state)),
            Request::FrameShown => self.frames_in_flight = self.frames_in_flight.saturating_sub(1),
            Request::TogglePause => self.throttle.toggle_pause(),
            Request::ToggleFullSpeed => self.throttle.toggle_full_speed(),
            Request::Break => self.stop_program(HostEvent::Break),
            Request::AddFile { name } => match self.card.add_file(&name, &payload) {
                Ok(Some(path)) => self.added_paths.push(path),
                Ok(None) => post_notice(format!("Copied {name} to the card.")),
                Err(error) => post_notice(format!("Cannot open {name}: {error}.")),
            },
            Request::RunAddedFiles => match std::mem::take(&mut self.added_paths).as_slice() {
                [] => {}
                [path] => self.request_task(Task::Open(path.clone())),
                _ => self.request_task(Task::Open(self.card.file_system.root().into())),
            },
            Request::ExportFiles => match self.card.export_files() {
                Ok(Some(archive)) => worker::post(&Notification::Archive, &archive),
                Ok(None) => post_notice("No file has been saved yet.".into()),
                Err(error) => post_notice(format!("Cannot download the files: {error}.")),
            },
            Request::Profile if self.is_profiling => self.stop_program(HostEvent::Break),
            Request::Profile => match self.program_path.clone() {
                Some(path) => self.request_task(Task::Profile(path)),
                None => post_notice("Run a program first, and Profile will measure it.".into()),
            },
            Request::Mount | Request::Restore { .. } | Request::Start(_) => {}
        }
    }

    fn request_task(&mut self, task: Task) {
        self.next_task = Some(task);
        self.stop_program(HostEvent::Quit);
    }

    fn stop_program(&mut self, event: HostEvent) {
        if self.throttle.is_paused() {
            self.throttle.toggle_pause();
        }
        self.pasted_text.clear();
        self.pending_events.push_back(event);
    }

    fn update_pad(&mut self, state: Option<PadState>) {
        if std::mem::replace(&mut self.pad_state, state).is_some() != state.is_some() {
            self.push_input(Event::PadAttached(state.is_some()));
        }
        self.pending_events.extend(state.map(Event::Pad).map(HostEvent::Input));
    }

    fn push_input(&mut self, event: Event) {
        self.pending_events.push_back(HostEvent::Input(event));
    }
}

pub fn post_notice(text: String) {
    worker::post(&Notification::Notice { text }, &[]);
}
