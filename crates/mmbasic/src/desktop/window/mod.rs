//! The window, with its keyboard and mouse.
//!
//! The window runs on the main thread, as macOS requires, and the interpreter on another. They
//! exchange only frames and input events, so a slow display never blocks a program and a busy
//! program never freezes the window.

mod clipboard;
mod event_loop;
mod fullscreen;
mod keyboard;
mod proxy;
#[cfg(all(unix, not(target_os = "macos")))]
mod x11;

use std::rc::Rc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Context, Result};
use mmbasic_interp::STACK_BYTES;

use crate::exit_status::ExitStatus;
use event_loop::EventLoop;
pub use keyboard::STEP_KEY;
pub use proxy::{WindowEvent, WindowLayout, WindowProxy};

/// The interval between input polls while no frames arrive.
const INPUT_POLL_INTERVAL: Duration = Duration::from_millis(8);

/// Runs `work` on an interpreter thread, and runs its window's event loop on this thread until it
/// returns.
pub fn run_with_window(
    work: impl FnOnce(WindowProxy) -> Result<ExitStatus> + Send,
) -> Result<ExitStatus> {
    let (request_sender, requests) = mpsc::channel();
    let (event_sender, window_events) = mpsc::channel();
    let (result_sender, results) = mpsc::channel();
    let results = Rc::new(results);
    let proxy = WindowProxy::new(request_sender, window_events);
    let mut event_loop = EventLoop::new(proxy.shared(), event_sender);
    #[cfg(all(unix, not(target_os = "macos")))]
    x11::set_disconnect_handler({
        let (report_disconnect, results) =
            (event_loop.create_disconnect_reporter(), results.clone());
        move || {
            report_disconnect();
            let result = results.recv().context("the interpreter's thread panicked").flatten();
            super::exit_process(result.and(Ok(ExitStatus::UsageError)))
        }
    });
    std::thread::scope(|scope| {
        let worker =
            spawn_interpreter_thread(scope, move || drop(result_sender.send(work(proxy))))?;
        loop {
            let timeout =
                if event_loop.needs_polling() { INPUT_POLL_INTERVAL } else { Duration::MAX };
            match requests.recv_timeout(timeout) {
                Ok(request) => event_loop.handle_request(request),
                Err(RecvTimeoutError::Timeout) => event_loop.handle_timeout(),
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        // Closing the window can call the disconnect handler, which needs the result.
        drop(event_loop);
        worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        results.recv()?
    })
}

/// Starts a thread with the stack that the deepest BASIC recursion needs.
pub fn spawn_interpreter_thread<'scope, T: Send + 'scope>(
    scope: &'scope std::thread::Scope<'scope, '_>,
    work: impl FnOnce() -> T + Send + 'scope,
) -> Result<std::thread::ScopedJoinHandle<'scope, T>> {
    let builder = std::thread::Builder::new().name("interpreter".into()).stack_size(STACK_BYTES);
    builder.spawn_scoped(scope, work).context("cannot start the interpreter's thread")
}
