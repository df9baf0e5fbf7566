//! The operating system, as the interpreter's `Host` ([`Desktop`]) and the SD card's `FileSystem`
//! ([`drive`]): terminal, window, audio, gamepad, signals, recordings and directories.

mod console;
mod created_files;
mod devices;
pub mod directory;
pub mod drive;
mod file_watcher;
mod gamepad;
mod name_cache;
pub mod output_file;
mod piped_input;
mod progress;
pub mod recording;
pub mod replay_file;
mod sampling_timer;
mod sandbox;
mod shared_directories;
pub mod signals;
#[cfg(feature = "audio")]
mod speaker;
pub mod terminal;
pub mod visible_files;
pub mod walk;
pub mod window;
pub mod zip_card;

use std::time::Duration;

use anyhow::Result;

use crate::exit_status::ExitStatus;
use crate::output;

pub use console::LineEndingConverter;
pub use devices::Desktop;

/// The interval between polls of devices that need a system call, and the unit of every wait.
const POLL_INTERVAL: Duration = Duration::from_millis(5);

/// Reports the error in `result`, if any, and ends the process with its exit status or with the
/// signal that terminated the run.
pub fn exit_process(result: Result<ExitStatus>) -> ! {
    let status = result.unwrap_or_else(|error| {
        output::print_message(&format!("{error:#}"));
        ExitStatus::UsageError
    });
    signals::reraise_termination_signal();
    std::process::exit(status as i32)
}
