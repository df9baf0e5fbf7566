//! Requests, responses and events, and the program's console, which they carry.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, TryRecvError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde_json::{Value, json};

use crate::desktop::{LineEndingConverter, signals};
use crate::framing::{Message, read_message, write_message};

/// The program's output is collected for this long, so that a PRINT in a loop floods no editor.
const OUTPUT_INTERVAL: Duration = Duration::from_millis(20);

pub struct Request {
    seq: Value,
    pub command: String,
    pub arguments: Value,
}

/// The body of a successful response, or the message of a failed one.
pub type Response = Result<Value, String>;

pub struct Connection {
    messages: Receiver<Message>,
    last_seq: Cell<u64>,
    /// What the program has printed since `output_time`.
    output: RefCell<(Vec<u8>, LineEndingConverter)>,
    output_time: Cell<Instant>,
    /// What the user has typed for the program.
    pub typed_bytes: RefCell<VecDeque<u8>>,
}

impl Request {
    /// Returns the string argument `name`.
    pub fn require_text(&self, name: &str) -> Result<&str, String> {
        self.arguments[name].as_str().ok_or_else(|| format!("`{name}` must be a string"))
    }

    /// Returns the argument `name`, if it is a non-negative integer.
    pub fn find_index(&self, name: &str) -> Option<usize> {
        self.arguments[name].as_u64().and_then(|number| number.try_into().ok())
    }
}

impl Connection {
    pub fn open() -> Result<Self> {
        let (sender, messages) = mpsc::channel();
        let read_messages = move || {
            let mut input = io::stdin().lock();
            while let Ok(Some(message)) = read_message(&mut input)
                && sender.send(message).is_ok()
            {}
        };
        std::thread::Builder::new().spawn(read_messages).context("cannot start a thread")?;
        Ok(Self {
            messages,
            last_seq: Cell::new(0),
            output: RefCell::default(),
            output_time: Cell::new(Instant::now()),
            typed_bytes: RefCell::default(),
        })
    }

    /// Returns the next request, if one arrives within `timeout`. The end of the input and a
    /// termination signal are a `disconnect` request.
    pub fn receive(&self, timeout: Duration) -> Option<Request> {
        let message = match self.messages.try_recv() {
            _ if signals::is_terminating() => None,
            Ok(message) => Some(message),
            Err(TryRecvError::Empty) if timeout.is_zero() => return None,
            Err(_) => match self.messages.recv_timeout(timeout) {
                Err(RecvTimeoutError::Timeout) => return None,
                result => result.ok(),
            },
        };
        let message = message.unwrap_or_else(|| Ok(json!({ "command": "disconnect" })));
        let reason = match message {
            Ok(message) if message["type"] == "response" || message["type"] == "event" => {
                return None;
            }
            Ok(ref message) if let Some(command) = message["command"].as_str() => {
                let [seq, arguments] = ["seq", "arguments"].map(|key| message[key].clone());
                return Some(Request { seq, command: command.into(), arguments });
            }
            Ok(_) => "it has no `command`".into(),
            Err(reason) => reason,
        };
        self.send_output("console", &format!("ignored a malformed message: {reason}\n"));
        None
    }

    fn send(&self, mut message: Value) {
        self.last_seq.update(|seq| seq + 1);
        message["seq"] = self.last_seq.get().into();
        // A client that has closed its input also closes its output, which ends the server.
        let _ = write_message(&mut io::stdout().lock(), &message);
    }

    /// A request without a `seq` cannot be answered.
    pub fn respond(&self, request: &Request, response: Response) {
        let Request { seq, command, .. } = request;
        let mut message = json!({ "type": "response", "request_seq": seq, "command": command });
        message["success"] = response.is_ok().into();
        match response {
            Ok(Value::Null) => {}
            Ok(body) => message["body"] = body,
            Err(text) => {
                message["body"] = json!({ "error": { "id": 1, "format": text } });
                message["message"] = text.into();
            }
        }
        self.flush_output();
        if !seq.is_null() {
            self.send(message);
        }
    }

    pub fn send_event(&self, name: &str, body: Value) {
        self.flush_output();
        self.send(json!({ "type": "event", "event": name, "body": body }));
    }

    pub fn send_output(&self, category: &str, text: &str) {
        self.send_event("output", json!({ "category": category, "output": text }));
    }

    pub fn write_console(&self, bytes: &[u8]) -> io::Result<()> {
        let (output, line_endings) = &mut *self.output.borrow_mut();
        line_endings.write(bytes, output)
    }

    pub fn flush_output_if_due(&self) {
        if !self.output.borrow().0.is_empty() && self.output_time.get().elapsed() >= OUTPUT_INTERVAL
        {
            self.flush_output();
        }
    }

    fn flush_output(&self) {
        let output = std::mem::take(&mut self.output.borrow_mut().0);
        if !output.is_empty() {
            self.output_time.set(Instant::now());
            self.send_output("stdout", &String::from_utf8_lossy(&output));
        }
    }
}
