//! The main thread's event loop: opens the window, draws frames and reads the keyboard and mouse.

use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use minifb::{MouseMode, ScaleMode, Window, WindowOptions};
use mmbasic_cmm2::input::{Event, MouseButton};
use mmbasic_cmm2::video::{Frame, Viewport};

use super::fullscreen::toggle_fullscreen;
use super::keyboard::{Action, Keyboard};
use super::proxy::{Request, SharedMailbox, WindowState};
use super::{WindowEvent, WindowLayout, clipboard};
use crate::desktop::output_file::replace_file;
use crate::desktop::recording;
use crate::output;

/// minifb has no expose event, so an unchanged frame is redrawn at this interval.
const REDRAW_INTERVAL: Duration = Duration::from_millis(250);
/// Caps the frame rate at just above the fastest mode's refresh rate.
const MIN_FRAME_INTERVAL: Duration = Duration::from_millis(10);

/// A blank first frame delays opening by up to this long, so that the window gets the size of the
/// mode that the program then selects.
const MAX_OPEN_DELAY: Duration = Duration::from_millis(250);

const MOUSE_BUTTONS: [(minifb::MouseButton, MouseButton); 3] = [
    (minifb::MouseButton::Left, MouseButton::Left),
    (minifb::MouseButton::Right, MouseButton::Right),
    (minifb::MouseButton::Middle, MouseButton::Wheel),
];

pub(super) struct EventLoop {
    shared: SharedMailbox,
    window_events: Sender<WindowEvent>,
    title: String,
    layout: WindowLayout,
    frame: Frame,
    /// An error message to draw over `frame`.
    banner: Option<String>,
    open_window: Option<OpenWindow>,
    /// The deadline for opening the window, while only blank frames have arrived.
    opens_at: Option<Instant>,
}

struct OpenWindow {
    window: Window,
    keyboard: Keyboard,
    opened_size: (usize, usize),
    viewport: Viewport,
    scaled: Vec<u32>,
    drawn_at: Instant,
    is_focused: bool,
    pointer: Option<(i32, i32)>,
    buttons: [bool; 3],
}

impl EventLoop {
    pub fn new(shared: SharedMailbox, window_events: Sender<WindowEvent>) -> Self {
        Self {
            shared,
            window_events,
            title: String::new(),
            layout: WindowLayout::default(),
            frame: Frame::default(),
            banner: None,
            open_window: None,
            opens_at: None,
        }
    }

    /// Returns a function that stops the program, as closing the window does, when the display is
    /// lost. No window opens afterwards.
    #[cfg(all(unix, not(target_os = "macos")))]
    pub fn create_disconnect_reporter(&self) -> impl FnOnce() + use<> {
        let (shared, window_events) = (self.shared.clone(), self.window_events.clone());
        move || {
            output::print_message("lost the connection to the display");
            let _ = window_events.send(WindowEvent::Closed);
            shared.lock().state = WindowState::NoDisplay;
        }
    }

    pub fn needs_polling(&self) -> bool {
        self.open_window.is_some() || self.opens_at.is_some()
    }

    pub fn handle_request(&mut self, request: Request) {
        match request {
            Request::Configure(layout) => self.layout = layout,
            Request::SetBanner(banner) => {
                self.banner = banner;
                if let Some(open_window) = &mut self.open_window {
                    open_window.draw(&self.frame, self.banner.as_deref());
                }
            }
            Request::Draw => self.draw_next_frame(),
            Request::SetTitle(title) => {
                if let Some(open_window) = &mut self.open_window {
                    open_window.window.set_title(&title);
                }
                self.title = title;
            }
        }
    }

    /// Processes the window's events when no request has arrived.
    pub fn handle_timeout(&mut self) {
        if self.opens_at.is_some_and(|deadline| Instant::now() >= deadline) {
            self.open();
        }
        let Some(open_window) = &mut self.open_window else { return };
        let is_resized = open_window.window.get_size() != open_window.viewport.window_size();
        if is_resized || open_window.drawn_at.elapsed() > REDRAW_INTERVAL {
            open_window.draw(&self.frame, self.banner.as_deref());
        } else {
            open_window.window.update();
        }
        self.read_input();
    }

    fn draw_next_frame(&mut self) {
        if let Some(open_window) = &self.open_window {
            std::thread::sleep(MIN_FRAME_INTERVAL.saturating_sub(open_window.drawn_at.elapsed()));
        }
        {
            let mut mailbox = self.shared.lock();
            mailbox.is_full = false;
            if mailbox.state != WindowState::Showing {
                return;
            }
            std::mem::swap(&mut mailbox.frame, &mut self.frame);
        }
        if self.open_window.is_none()
            && recording::is_blank(&self.frame)
            && Instant::now()
                < *self.opens_at.get_or_insert_with(|| Instant::now() + MAX_OPEN_DELAY)
        {
            return;
        }
        if self
            .open_window
            .as_ref()
            .is_none_or(|open_window| open_window.needs_other_size(&self.frame, self.layout))
        {
            self.open();
        }
        if let Some(open_window) = &mut self.open_window {
            open_window.draw(&self.frame, self.banner.as_deref());
            self.read_input();
        }
    }

    fn open(&mut self) {
        self.opens_at = None;
        match OpenWindow::open(&self.title, &self.frame, self.layout) {
            Ok(open_window) => {
                self.open_window = Some(open_window);
                self.send_event(WindowEvent::Input(Event::ReleaseAll));
            }
            Err(_) => {
                if std::env::var_os("WAYLAND_DISPLAY").is_some() {
                    output::print_message(
                        "on Wayland the window needs XWayland: install or enable it",
                    );
                }
                output::print_message(
                    "cannot open a window, so the program runs unseen \
                     (--headless runs it without waiting; --screenshot F.png saves its screen)",
                );
                self.open_window = None;
                self.shared.lock().state = WindowState::NoDisplay;
                self.send_event(WindowEvent::Input(Event::MouseAttached(false)));
            }
        }
    }

    fn read_input(&mut self) {
        let Some(open_window) = &mut self.open_window else { return };
        let is_closed = !open_window.window.is_open();
        for action in open_window.poll_actions(&self.frame) {
            match action {
                Action::Send(window_event) => self.send_event(window_event),
                Action::Screenshot => save_screenshot(&self.frame),
                Action::Paste => match clipboard::read_text() {
                    Ok(text) => self.send_event(WindowEvent::Paste(text)),
                    Err(error) => output::print_message(&format!("cannot paste: {error}")),
                },
                Action::ToggleFullscreen => {
                    self.layout.is_fullscreen ^= true;
                    self.open_window.iter().for_each(|open| toggle_fullscreen(&open.window));
                }
            }
        }
        if is_closed {
            self.open_window = None;
            self.send_event(WindowEvent::Closed);
            self.shared.lock().state = WindowState::Closed;
        }
    }

    fn send_event(&self, window_event: WindowEvent) {
        // The interpreter may just have finished.
        let _ = self.window_events.send(window_event);
    }
}

impl OpenWindow {
    fn open(title: &str, frame: &Frame, layout: WindowLayout) -> minifb::Result<Self> {
        let size = Viewport::compute_window_size(frame, layout.scale);
        let options =
            WindowOptions { resize: true, scale_mode: ScaleMode::UpperLeft, ..Default::default() };
        #[cfg(all(unix, not(target_os = "macos")))]
        super::x11::install_error_handlers();
        let mut window = Window::new(title, size.0, size.1, options)?;
        window.set_target_fps(0);
        if layout.is_fullscreen {
            toggle_fullscreen(&window);
        }
        Ok(Self {
            keyboard: Keyboard::attach(&mut window),
            window,
            opened_size: size,
            viewport: Viewport::fit(frame.aspect, size),
            scaled: Vec::new(),
            drawn_at: Instant::now(),
            is_focused: false,
            pointer: None,
            buttons: [false; 3],
        })
    }

    /// Whether `frame` needs a larger window or, with `--scale`, one of another size. minifb cannot
    /// resize a window, so it is reopened, unless the user or the window manager chose its size.
    fn needs_other_size(&self, frame: &Frame, layout: WindowLayout) -> bool {
        if layout.is_fullscreen || self.window.get_size() != self.opened_size {
            return false;
        }
        match layout.scale {
            // RUN selects the default mode, which stays blank if the program selects its own.
            Some(_) => {
                Viewport::compute_window_size(frame, layout.scale) != self.opened_size
                    && !recording::is_blank(frame)
            }
            None => !Viewport::fit(frame.aspect, self.opened_size).shows_every_pixel_of(frame),
        }
    }

    fn draw(&mut self, frame: &Frame, banner: Option<&str>) {
        let mut frame = Cow::Borrowed(frame);
        if let Some(text) = banner {
            frame.to_mut().draw_banner(text);
        }
        let frame = &*frame;
        let (width, height) = self.window.get_size();
        self.viewport = Viewport::fit(frame.aspect, (width, height));
        self.drawn_at = Instant::now();
        let pixels = if self.viewport.is_identity_for(frame) {
            &frame.pixels
        } else {
            self.viewport.draw(frame, &mut self.scaled);
            &self.scaled
        };
        // A minimised window has no pixels, but still has events.
        if pixels.is_empty() || self.window.update_with_buffer(pixels, width, height).is_err() {
            self.window.update();
        }
    }

    fn poll_actions(&mut self, frame: &Frame) -> Vec<Action> {
        let mut actions = self.keyboard.poll_actions(&self.window);
        let mut send_input = |event| actions.push(Action::Send(WindowEvent::Input(event)));
        let is_focused = has_focus(&self.window);
        if std::mem::replace(&mut self.is_focused, is_focused) && !is_focused {
            self.keyboard.release_all();
            send_input(Event::ReleaseAll);
        }
        let position = self.window.get_unscaled_mouse_pos(MouseMode::Discard);
        if let Some((x, y)) = position.map(|position| self.viewport.to_frame(position, frame))
            && self.pointer.replace((x, y)) != Some((x, y))
        {
            send_input(Event::MouseMoved { x, y });
        }
        for ((host_button, button), was_down) in MOUSE_BUTTONS.into_iter().zip(&mut self.buttons) {
            let down = self.window.get_mouse_down(host_button);
            if std::mem::replace(was_down, down) != down {
                send_input(Event::MouseButton { button, down });
            }
        }
        // The size of a wheel step varies by platform, so each report counts as one step.
        if let Some((_, delta)) = self.window.get_scroll_wheel().filter(|&(_, delta)| delta != 0.0)
        {
            send_input(Event::MouseWheel(delta.signum() as i32));
        }
        actions
    }
}

#[cfg(not(target_os = "macos"))]
fn has_focus(window: &Window) -> bool {
    window.is_active()
}

/// minifb's `is_active` never changes on macOS after the window is shown. The application has one
/// window, so it has the focus when the application is active.
#[cfg(target_os = "macos")]
fn has_focus(_window: &Window) -> bool {
    objc2::MainThreadMarker::new()
        .is_none_or(|marker| objc2_app_kit::NSApplication::sharedApplication(marker).isActive())
}

fn save_screenshot(frame: &Frame) {
    let mut names = (1..=u32::MAX).map(|number| PathBuf::from(format!("screenshot-{number}.png")));
    let Some(path) = names.find(|path| path.symlink_metadata().is_err()) else { return };
    match recording::encode_png(frame).and_then(|png| replace_file(&path, png.as_slice())) {
        Ok(()) => output::print_message(&format!("saved {}", path.display())),
        Err(error) => output::print_message(&format!("{error:#}")),
    }
}
