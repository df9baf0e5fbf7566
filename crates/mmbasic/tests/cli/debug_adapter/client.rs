//! A Debug Adapter Protocol client.

use std::collections::VecDeque;
use std::io::{BufReader, Write};
use std::process::Child;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::{Value, json};

use crate::{TestDirectory, framing};

/// Turns a server that does not answer into a failure.
const TIMEOUT: Duration = Duration::from_secs(60);

pub struct Client {
    pub directory: TestDirectory,
    pub server: Child,
    messages: Receiver<Value>,
    events: VecDeque<Value>,
    /// The text of the output events so far.
    pub output: String,
    seq: u64,
}

impl Client {
    /// Starts and initialises a server in a directory that has `files`.
    pub fn start(files: &[(&str, &str)]) -> Self {
        let directory = TestDirectory::with_files(files);
        let mut server = directory.spawn("dap");
        let (mut output, (sender, messages)) =
            (BufReader::new(server.stdout.take().unwrap()), mpsc::channel());
        std::thread::spawn(move || {
            let mut messages = std::iter::from_fn(|| framing::read_message(&mut output).unwrap());
            messages.try_for_each(|message| sender.send(message.unwrap()))
        });
        let (events, output) = Default::default();
        let mut client = Self { directory, server, messages, events, output, seq: 0 };
        assert_eq!(client.request("initialize", json!({}))["supportsStepBack"], true);
        client.wait_for_event(&["initialized"]);
        client
    }

    /// Returns a client whose program `source` has stopped on entry.
    pub fn debug(source: &str) -> Self {
        let mut client = Self::start(&[("x.bas", source)]);
        client.launch(json!({}));
        client
    }

    /// Launches `x.bas` headless with `attributes`, and waits until it stops on entry.
    pub fn launch(&mut self, mut attributes: Value) {
        (attributes["program"], attributes["headless"]) = ("x.bas".into(), true.into());
        attributes["stopOnEntry"] = true.into();
        self.request("launch", attributes);
        self.request("configurationDone", json!({}));
        assert_eq!(self.wait_for_event(&["stopped"])["reason"], "entry");
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.server.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    /// Queues the next event, or returns the next response.
    fn receive(&mut self) -> Option<Value> {
        let message = self.messages.recv_timeout(TIMEOUT).expect("the server sent no message");
        match message["event"].as_str() {
            Some("output") => self.output += message["body"]["output"].as_str().unwrap(),
            Some(_) => self.events.push_back(message),
            None => return Some(message),
        }
        None
    }

    /// Returns the body of the response, or its error message.
    pub fn try_request(&mut self, command: &str, arguments: Value) -> Result<Value, String> {
        self.seq += 1;
        let request = json!({ "seq": self.seq, "type": "request", "command": command, "arguments": arguments });
        framing::write_message(self.server.stdin.as_mut().unwrap(), &request).unwrap();
        let response = std::iter::repeat_with(|| self.receive()).flatten().next().unwrap();
        assert_eq!(
            (&response["request_seq"], &response["command"]),
            (&request["seq"], &request["command"])
        );
        match response["success"] == true {
            true => Ok(response["body"].clone()),
            false => Err(response["message"].as_str().unwrap().into()),
        }
    }

    #[track_caller]
    pub fn request(&mut self, command: &str, arguments: Value) -> Value {
        self.try_request(command, arguments).unwrap()
    }

    /// Returns the body of the next event that has one of `names`, and discards earlier events.
    pub fn wait_for_event(&mut self, names: &[&str]) -> Value {
        loop {
            match self.events.pop_front() {
                Some(event) if names.iter().any(|name| event["event"] == *name) => {
                    return event["body"].clone();
                }
                Some(_) => {}
                None => assert_eq!(self.receive(), None),
            }
        }
    }

    /// Sends the motion `command`, and returns the body of the `stopped` or `exited` event.
    pub fn resume(&mut self, command: &str) -> Value {
        self.request(command, json!({ "threadId": 1 }));
        self.wait_for_event(&["stopped", "exited"])
    }

    /// Sends each of the space-separated `commands`, and returns the line of each stop.
    pub fn collect_lines(&mut self, commands: &str) -> Vec<u64> {
        Vec::from_iter(commands.split(' ').map(|command| {
            self.resume(command);
            self.request("stackTrace", json!({}))["stackFrames"][0]["line"].as_u64().unwrap()
        }))
    }

    /// Returns each call as `name file:line`.
    pub fn describe_stack(&mut self) -> Vec<String> {
        let frames = self.request("stackTrace", json!({}))["stackFrames"].take();
        let describe = |frame: &Value| {
            let (name, file) = (&frame["name"], &frame["source"]["name"]);
            format!("{name} {file}:{}", frame["line"]).replace('"', "")
        };
        frames.as_array().unwrap().iter().map(describe).collect()
    }

    pub fn set_breakpoints(&mut self, file: &str, breakpoints: Value) -> Value {
        let source = json!({ "path": self.directory.path(file) });
        let arguments = json!({ "source": source, "breakpoints": breakpoints });
        self.request("setBreakpoints", arguments)["breakpoints"].take()
    }

    /// Sets a breakpoint on `line` of `x.bas` alone, and continues to it.
    pub fn run_to(&mut self, line: u32) {
        self.set_breakpoints("x.bas", json!([{ "line": line }]));
        assert_eq!(self.resume("continue")["reason"], "breakpoint");
        self.set_breakpoints("x.bas", json!([]));
    }

    pub fn watch(&mut self, name: &str) {
        let data_id = self.request("dataBreakpointInfo", json!({ "name": name }))["dataId"].take();
        self.request("setDataBreakpoints", json!({ "breakpoints": [{ "dataId": data_id }] }));
    }

    pub fn try_evaluate(&mut self, context: &str, expression: &str) -> Result<String, String> {
        let arguments = json!({ "expression": expression, "context": context });
        self.try_request("evaluate", arguments).map(|body| body["result"].as_str().unwrap().into())
    }

    #[track_caller]
    pub fn hover(&mut self, expression: &str) -> String {
        self.try_evaluate("hover", expression).unwrap()
    }

    /// Returns the `variablesReference` at `path`: a scope of the frame `frame_id`, then children.
    pub fn find_reference(&mut self, frame_id: u32, path: &[&str]) -> Value {
        let mut items = self.request("scopes", json!({ "frameId": frame_id }))["scopes"].take();
        let mut reference = Value::Null;
        for name in path {
            let item = items.as_array().unwrap().iter().find(|item| item["name"] == *name);
            reference =
                item.unwrap_or_else(|| panic!("no {name} in {items}"))["variablesReference"]
                    .clone();
            items =
                self.request("variables", json!({ "variablesReference": reference }))["variables"]
                    .take();
        }
        reference
    }

    /// Returns the children at `path`, each as `name=value`.
    pub fn list_variables(&mut self, frame_id: u32, path: &[&str]) -> Vec<String> {
        let arguments = json!({ "variablesReference": self.find_reference(frame_id, path) });
        let items = self.request("variables", arguments)["variables"].take();
        let describe =
            |item: &Value| ["name", "value"].map(|key| item[key].as_str().unwrap()).join("=");
        items.as_array().unwrap().iter().map(describe).collect()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.server.kill().and_then(|()| self.server.wait());
    }
}
