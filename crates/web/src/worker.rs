//! The functions that `page/worker.js` imports into the module, behind a safe interface.
//!
//! `unsafe` is needed to declare them, and to pass them the addresses of buffers.
#![allow(unsafe_code)]

use std::time::Duration;

use mmbasic_cmm2::Time;

use crate::protocol::{Notification, Request};

mod imports {
    #[link(wasm_import_module = "worker")]
    unsafe extern "C" {
        /// Returns monotonic time in milliseconds.
        pub safe fn read_clock() -> f64;
        pub safe fn suspend(milliseconds: f64);
        /// Copies both buffers into a message to the page.
        pub fn post(header: *const u8, header_length: usize, payload: *const u8, length: usize);
        /// Returns the length of the first buffer in the inbox, or -1 if that is empty.
        pub safe fn peek_length() -> isize;
        /// Moves the first buffer of the inbox to `address`.
        pub fn receive(address: *mut u8, length: usize);
    }
}

/// The module's entry point. It never returns.
#[unsafe(no_mangle)]
extern "C" fn run_player() {
    std::panic::set_hook(Box::new(|panic| {
        post(&Notification::Crashed { reason: panic.to_string() }, &[])
    }));
    crate::run_player();
}

pub fn read_clock() -> Time {
    Time::from_seconds(imports::read_clock() / 1e3)
}

/// Lets the worker's event loop run for at least `duration`. Requests arrive only meanwhile.
pub fn suspend(duration: Duration) {
    imports::suspend(duration.as_secs_f64() * 1e3);
}

pub fn post(notification: &Notification, payload: &[u8]) {
    let header = serde_json::to_vec(notification).expect("a notification has only string keys");
    // SAFETY: both slices are valid for their lengths, and are only read during the call.
    unsafe { imports::post(header.as_ptr(), header.len(), payload.as_ptr(), payload.len()) };
}

/// Returns the oldest unread request and its payload.
pub fn receive_request() -> Option<(Request, Vec<u8>)> {
    let (header, payload) = (receive_buffer()?, receive_buffer()?);
    Some((serde_json::from_slice(&header).expect("the page follows the protocol"), payload))
}

fn receive_buffer() -> Option<Vec<u8>> {
    let mut buffer = vec![0; usize::try_from(imports::peek_length()).ok()?];
    // SAFETY: the import writes at most `buffer.len()` bytes.
    unsafe { imports::receive(buffer.as_mut_ptr(), buffer.len()) };
    Some(buffer)
}
