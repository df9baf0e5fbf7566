//! The browser front end: the interpreter as a WebAssembly module in a Web Worker.
//!
//! The interpreter cannot return to its caller in the middle of a program, so the `Host` blocks, as
//! on the desktop, by suspending the whole stack (`worker::suspend`). That needs no shared memory,
//! and so no server headers. `page/` has the JavaScript, and `installer/` joins the two.
//!
//! Invariant: only `worker` calls JavaScript.

mod card;
mod connection;
mod gamepad;
mod host;
mod protocol;
mod session;
mod worker;

use std::time::Duration;

use card::Card;
use protocol::{Notification, Request};
use session::Session;

/// Waits for the page to send the card and the settings, and runs the machine. Returns only if the
/// card is damaged.
fn run_player() {
    let (mut packed_files, mut stored_changes, mut stored_contents) = (vec![], vec![], vec![]);
    let options = loop {
        match worker::receive_request() {
            Some((Request::Mount, payload)) => packed_files = payload,
            Some((Request::Restore { changes }, payload)) => {
                (stored_changes, stored_contents) = (changes, payload);
            }
            Some((Request::Start(options), _)) => break options,
            // There is no machine yet to receive input.
            Some(_) => {}
            None => worker::suspend(Duration::from_millis(1)),
        }
    };
    match Card::mount(&packed_files, &stored_changes, &stored_contents) {
        Ok(card) => {
            drop((packed_files, stored_contents));
            Session::new(options, card).run();
        }
        Err(error) => {
            let reason = format!("Cannot read the packed files: {error}");
            worker::post(&Notification::Crashed { reason }, &[]);
        }
    }
}
