//! External requests to stop a run: Ctrl-C, SIGTERM, SIGHUP and a restart by `--watch`.
//!
//! Each sets a flag that the run polls, so that files and recordings are completed and the terminal
//! is restored.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Once};

use anyhow::{Context, Result};
use mmbasic_interp::HostEvent;
use signal_hook::consts::SIGINT;
use signal_hook::low_level::emulate_default_handler;

/// The number of the unhandled signal, or 0.
static PENDING_SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
const INTERRUPT: usize = SIGINT as usize;
static IS_RESTART_REQUESTED: AtomicBool = AtomicBool::new(false);
static IS_SAVING: AtomicBool = AtomicBool::new(false);

/// Calls `save`, during which a termination signal waits longer for the process to end, because
/// committing a large recording can take more than the usual timeout.
pub fn extend_shutdown_timeout<T>(save: impl FnOnce() -> T) -> T {
    IS_SAVING.store(true, Relaxed);
    let result = save();
    IS_SAVING.store(false, Relaxed);
    result
}

pub fn install() -> Result<()> {
    static ONCE: Once = Once::new();
    let mut result = Ok(());
    ONCE.call_once(|| result = register_handlers());
    result.context("cannot listen for Ctrl-C")
}

pub fn is_pending() -> bool {
    PENDING_SIGNAL.load(Relaxed) != 0 || is_restart_requested()
}

pub fn is_terminating() -> bool {
    !matches!(PENDING_SIGNAL.load(Relaxed), 0 | INTERRUPT)
}

/// Makes every run quit until [`take_restart_request`] is called.
pub fn request_restart() {
    IS_RESTART_REQUESTED.store(true, Relaxed);
}

pub fn is_restart_requested() -> bool {
    IS_RESTART_REQUESTED.load(Relaxed)
}

pub fn take_restart_request() -> bool {
    IS_RESTART_REQUESTED.swap(false, Relaxed)
}

/// Returns the pending request. Ctrl-C is returned once, and termination on every call.
pub fn take_event() -> Option<HostEvent> {
    match PENDING_SIGNAL.compare_exchange(INTERRUPT, 0, Relaxed, Relaxed) {
        Ok(_) => Some(HostEvent::Break),
        Err(0) => is_restart_requested().then_some(HostEvent::Quit),
        Err(_) => Some(HostEvent::Quit),
    }
}

/// Sends SIGINT to `thread` alone, which ends a blocking read of the line editor. Windows has no
/// equivalent, so the read goes on there.
#[cfg_attr(unix, expect(unsafe_code))]
pub fn interrupt_thread(thread: &std::thread::JoinHandle<()>) {
    cfg_select! {
        unix => {
            use std::os::unix::thread::JoinHandleExt;
            // SAFETY: the id stays valid until the handle is joined or dropped.
            unsafe { libc::pthread_kill(thread.as_pthread_t() as libc::pthread_t, SIGINT) };
        }
        _ => {
            let _ = thread;
        }
    }
}

/// If a signal terminated the run, ends the process with it, so that the parent's wait status shows
/// it.
pub fn reraise_termination_signal() {
    if is_terminating() {
        exit_by_signal(PENDING_SIGNAL.load(Relaxed) as i32);
    }
}

fn exit_by_signal(signal: i32) {
    super::terminal::restore();
    let _ = emulate_default_handler(signal);
}

#[cfg(unix)]
fn register_handlers() -> std::io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGTERM};
    use std::time::Duration;

    /// The process is ended if it has not stopped after this long, as when blocked on a full pipe.
    const SHUTDOWN_TIMEOUT: Duration = Duration::from_secs(2);
    const SAVING_TIMEOUT: Duration = Duration::from_secs(60);

    // `nohup` ignores SIGHUP, and installing a handler would undo that.
    let hang_up = (!is_ignored(SIGHUP)).then_some(SIGHUP);
    let mut signals =
        signal_hook::iterator::Signals::new([SIGINT, SIGTERM].into_iter().chain(hang_up))?;
    std::thread::spawn(move || {
        let mut pending_since = std::time::Instant::now();
        for signal in &mut signals {
            if PENDING_SIGNAL.swap(signal as usize, Relaxed) == 0 {
                pending_since = std::time::Instant::now();
            }
            if signal != SIGINT {
                std::thread::sleep(SHUTDOWN_TIMEOUT);
            }
            if pending_since.elapsed() >= SHUTDOWN_TIMEOUT {
                while IS_SAVING.load(Relaxed) && pending_since.elapsed() < SAVING_TIMEOUT {
                    std::thread::sleep(SHUTDOWN_TIMEOUT);
                }
                exit_by_signal(signal);
            }
        }
    });
    Ok(())
}

/// Neither signal-hook nor rustix can query a signal's disposition.
#[cfg(unix)]
#[expect(unsafe_code)]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: `sigaction` is valid when zeroed, and a null new action makes the call a pure query.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn register_handlers() -> std::io::Result<()> {
    signal_hook::flag::register_usize(SIGINT, PENDING_SIGNAL.clone(), INTERRUPT).map(drop)
}
