//! `mmbasic lsp`: the Language Server Protocol on standard input and output, over
//! [`mmbasic_tools::analysis`].
//!
//! One thread reads messages into a queue, and another handles them in order. Diagnostics are
//! computed only when the queue is empty, so a burst of edits is checked once.
//!
//! The protocol's types are written as JSON literals. The server needs a few dozen of the several
//! hundred that a generated crate would compile.

mod disk;
mod encoding;
mod requests;
mod server;
mod uri;

use std::io;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;

use anyhow::{Context, Result, anyhow};

use crate::desktop::window::spawn_interpreter_thread;
use crate::exit_status::ExitStatus;
use crate::framing::{self, Message};
use server::Server;

pub fn run() -> Result<ExitStatus> {
    let (sender, receiver) = mpsc::channel();
    // It is not joined, since it may be blocked in a read when the client sends `exit`.
    thread::spawn(move || {
        let mut input = io::stdin().lock();
        while let Ok(Some(message)) = framing::read_message(&mut input)
            && sender.send(message).is_ok()
        {}
    });
    // The binder, which estimates costs, needs the interpreter's stack.
    thread::scope(|scope| {
        spawn_interpreter_thread(scope, move || serve(receiver))?
            .join()
            .map_err(|_| anyhow!("the server failed"))?
    })
}

/// As the protocol requires, the status is a failure unless `shutdown` came before the end.
fn serve(messages: Receiver<Message>) -> Result<ExitStatus> {
    let (mut server, mut output) = (Server::default(), io::stdout().lock());
    while !server.has_exited {
        match messages.try_recv() {
            Ok(message) => server.handle_message(message),
            Err(_) if server.has_stale_diagnostics => server.publish_diagnostics(),
            Err(TryRecvError::Empty) if let Ok(message) = messages.recv() => {
                server.handle_message(message)
            }
            Err(_) => break,
        }
        for message in server.outgoing.drain(..) {
            framing::write_message(&mut output, &message)
                .context("cannot write to standard output")?;
        }
    }
    Ok(if server.is_shut_down { ExitStatus::Success } else { ExitStatus::Failure })
}
