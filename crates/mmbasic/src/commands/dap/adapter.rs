//! The protocol's state machine, as the debugger's client.

use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use mmbasic_interp::{Host, HostEvent, RunOutcome, StoppedProgram};
use mmbasic_syntax::Program;
use mmbasic_tools::debugger::{Breakpoints, Client, Launch, Resume, StopReason, Target};
use serde::Deserialize;
use serde_json::{Value, json};

use super::breakpoints::Positions;
use super::connection::{Connection, Request, Response};
use super::inspection::Inspection;
use super::launch::Attributes;
use crate::desktop::Desktop;
use crate::options::RunOptions;

const THREAD_ID: u32 = 1;
/// How often a wait for a request checks for signals and for the window's closing.
const WAIT_INTERVAL: Duration = Duration::from_millis(20);

pub struct Adapter {
    connection: Rc<Connection>,
    /// Present from the first run.
    pub desktop: Option<Desktop>,
    positions: Positions,
    supports_invalidation: bool,
    is_configured: bool,
    is_disconnected: bool,
    attributes: Option<Attributes>,
    /// The run to start once the client has sent its configuration.
    next_run: Option<(RunOptions, Launch)>,
    /// The requests that arrived during a rewind, for the stop at its end.
    deferred_requests: VecDeque<Request>,
}

fn get_capabilities() -> Value {
    json!({
        "supportsConfigurationDoneRequest": true,
        "supportsConditionalBreakpoints": true,
        "supportsHitConditionalBreakpoints": true,
        "supportsLogPoints": true,
        "supportsFunctionBreakpoints": true,
        "supportsDataBreakpoints": true,
        "supportsEvaluateForHovers": true,
        "supportsSetVariable": true,
        "supportsSetExpression": true,
        "supportsStepBack": true,
        "supportsSteppingGranularity": true,
        "supportsRestartRequest": true,
        "supportsTerminateRequest": true,
        "supportsExceptionInfoRequest": true,
        "exceptionBreakpointFilters": [
            { "filter": "error", "label": "Uncaught errors", "default": true },
        ],
    })
}

/// Returns the motion that `request` asks of a stopped program.
fn find_motion(request: &Request) -> Option<Resume> {
    Some(match &*request.command {
        "continue" => Resume::Continue,
        "next" => Resume::StepOver,
        "stepIn" => Resume::StepIn,
        "stepOut" => Resume::StepOut,
        "nextFrame" => Resume::NextFrame,
        "stepBack" if request.arguments["granularity"] == "instruction" => Resume::StepBackInto,
        "stepBack" => Resume::StepBack,
        "reverseContinue" => Resume::ReverseContinue,
        _ => return None,
    })
}

fn describe_stop(reason: &StopReason) -> Value {
    let (name, id) = match reason {
        StopReason::Entry => ("entry", None),
        StopReason::Step | StopReason::Frame => ("step", None),
        StopReason::Pause | StopReason::EndOfReplay => ("pause", None),
        StopReason::Breakpoint { id, .. } => ("breakpoint", Some(id)),
        StopReason::Watch { id, .. } => ("data breakpoint", Some(id)),
        StopReason::Error { .. } => ("exception", None),
    };
    json!({
        "reason": name,
        "description": reason.describe(),
        "threadId": THREAD_ID,
        "allThreadsStopped": true,
        "hitBreakpointIds": Vec::from_iter(id),
    })
}

impl Adapter {
    pub fn new(connection: Rc<Connection>) -> Self {
        Self {
            connection,
            desktop: None,
            positions: Positions::default(),
            supports_invalidation: false,
            is_configured: false,
            is_disconnected: false,
            attributes: None,
            next_run: None,
            deferred_requests: VecDeque::new(),
        }
    }

    fn receive(&mut self, timeout: Duration) -> Option<Request> {
        self.deferred_requests.pop_front().or_else(|| self.connection.receive(timeout))
    }

    /// Serves requests until a run is to start. Returns `None` if the client has disconnected.
    pub fn wait_for_launch(
        &mut self,
        breakpoints: &mut Breakpoints,
    ) -> Option<(RunOptions, Launch)> {
        while !self.is_disconnected {
            if self.is_configured && self.next_run.is_some() {
                self.connection.typed_bytes.take();
                // Without this event, Helix selects no thread at the first stop.
                self.connection
                    .send_event("thread", json!({ "reason": "started", "threadId": THREAD_ID }));
                return self.next_run.take();
            }
            if let Some(request) = self.receive(WAIT_INTERVAL) {
                let program = self.next_run.as_ref().map(|(_, launch)| Rc::clone(&launch.program));
                self.serve(&request, breakpoints, program.as_deref(), "no program is running");
            }
        }
        None
    }

    /// Answers a request that needs no stopped program, and refuses any other with `refusal`.
    fn serve(
        &mut self,
        request: &Request,
        breakpoints: &mut Breakpoints,
        program: Option<&Program>,
        refusal: &str,
    ) -> Option<Resume> {
        let (arguments, command) = (&request.arguments, &*request.command);
        let response = match command {
            "initialize" => {
                self.positions.has_zero_based_lines = arguments["linesStartAt1"] == false;
                self.positions.has_zero_based_columns = arguments["columnsStartAt1"] == false;
                self.supports_invalidation = arguments["supportsInvalidatedEvent"] == true;
                Ok(get_capabilities())
            }
            "launch" | "restart" => self.prepare_run(request),
            "configurationDone" | "disconnect" | "terminate" | "pause" => Ok(Value::Null),
            "threads" => Ok(json!({ "threads": [{ "id": THREAD_ID, "name": "program" }] })),
            "setBreakpoints" | "setFunctionBreakpoints" | "setDataBreakpoints" => {
                self.positions.set_breakpoints(request, breakpoints, program)
            }
            "setExceptionBreakpoints" => {
                let filters = arguments["filters"].as_array();
                breakpoints.stops_on_error = filters.is_some_and(|filters| !filters.is_empty());
                Ok(Value::Null)
            }
            _ => Err(format!("cannot serve `{command}`: {refusal}")),
        };
        let is_success = response.is_ok();
        self.connection.respond(request, response);
        match command {
            "initialize" => self.connection.send_event("initialized", json!({})),
            "configurationDone" => self.is_configured = true,
            "launch" | "restart" if is_success => {
                self.report_breakpoints(breakpoints);
                return Some(Resume::Restart);
            }
            "disconnect" | "terminate" => {
                (self.next_run, self.is_disconnected) = (None, command == "disconnect");
                return Some(Resume::Quit);
            }
            _ => {}
        }
        None
    }

    /// Loads the program for a `launch`, or again for a `restart`.
    fn prepare_run(&mut self, request: &Request) -> Response {
        let attributes = match &*request.command {
            "launch" => Some(&request.arguments),
            _ => request.arguments.get("arguments").filter(|value| value.get("program").is_some()),
        };
        if let Some(attributes) = attributes {
            let attributes = Attributes::deserialize(attributes);
            self.attributes = Some(attributes.map_err(|error| format!("cannot launch: {error}"))?);
        }
        let attributes = self.attributes.as_ref().ok_or("no program has been launched")?;
        self.next_run = Some(attributes.load().map_err(|error| format!("{error:#}"))?);
        self.positions.register_path(&attributes.program);
        Ok(Value::Null)
    }

    /// Tells the client where its breakpoints are in the program that has just been loaded.
    fn report_breakpoints(&self, breakpoints: &Breakpoints) {
        let program = self.next_run.as_ref().map(|(_, launch)| &*launch.program);
        for entry in breakpoints.entries() {
            let breakpoint = self.positions.describe_breakpoint(entry, program);
            let body = json!({ "reason": "changed", "breakpoint": breakpoint });
            self.connection.send_event("breakpoint", body);
        }
    }

    /// Returns whether the user has closed the window. Other input is discarded.
    fn poll_window(&mut self, program: &mut StoppedProgram) -> bool {
        let mut events = std::iter::from_fn(|| self.desktop.as_mut()?.poll_event(program.now()));
        events.any(|event| matches!(event, HostEvent::Quit))
    }

    fn serve_stop(&mut self, target: &mut Target, reason: &StopReason) -> Resume {
        let mut inspection = Inspection::default();
        loop {
            let Some(request) = self.receive(WAIT_INTERVAL) else {
                match self.poll_window(target.program) {
                    true => return Resume::Quit,
                    false => continue,
                }
            };
            if let Some(motion) = find_motion(&request) {
                self.connection.respond(&request, Ok(json!({ "allThreadsContinued": true })));
                return motion;
            }
            let response = match (&*request.command, reason) {
                ("exceptionInfo", StopReason::Error { message, hint }) => Some(Ok(json!({
                    "exceptionId": message,
                    "description": hint.as_ref().map_or(message.clone(), |hint| format!("{message}\n{hint}")),
                    "breakMode": "unhandled",
                }))),
                _ => inspection.handle(&request, target, &self.positions),
            };
            let Some(response) = response else {
                let (program, refusal) = (target.program.program(), "it is not supported here");
                match self.serve(&request, target.breakpoints, Some(program), refusal) {
                    Some(resume) => return resume,
                    None => continue,
                }
            };
            self.connection.respond(&request, response);
            if std::mem::take(&mut inspection.has_changed_state) && self.supports_invalidation {
                self.connection.send_event("invalidated", json!({ "areas": ["variables"] }));
            }
            if let Some(resume) = inspection.resume {
                return resume;
            }
        }
    }

    fn is_debugging(&self) -> bool {
        self.attributes.as_ref().is_none_or(|attributes| attributes.no_debug != Some(true))
    }
}

impl Client for Adapter {
    fn poll(&mut self, target: &mut Target) -> Option<Resume> {
        self.connection.flush_output_if_due();
        let request = match target.is_rewinding {
            true => self.connection.receive(Duration::ZERO)?,
            false => self.receive(Duration::ZERO)?,
        };
        match (&*request.command, request.arguments["expression"].as_str()) {
            ("pause" | "disconnect" | "terminate" | "restart", _) => {}
            _ if target.is_rewinding => {
                self.deferred_requests.push_back(request);
                return None;
            }
            // While the program runs, a line in the debug console is its input.
            ("evaluate", Some(line)) if request.arguments["context"] == "repl" => {
                self.connection.typed_bytes.borrow_mut().extend(line.bytes().chain(*b"\n"));
                self.connection
                    .respond(&request, Ok(json!({ "result": "", "variablesReference": 0 })));
                return None;
            }
            _ => {}
        }
        let program = Some(target.program.program());
        let resume = self.serve(&request, target.breakpoints, program, "the program is running");
        resume.or((request.command == "pause").then_some(Resume::Pause))
    }

    fn handle_stop(&mut self, target: &mut Target, reason: &StopReason) -> Resume {
        if !self.is_debugging() {
            return Resume::Continue;
        }
        // Few editors show the description of a stop.
        if let StopReason::Watch { detail, .. } | StopReason::Breakpoint { detail, .. } = reason
            && !detail.is_empty()
        {
            self.log(target.program, &reason.describe());
        }
        self.connection.send_event("stopped", describe_stop(reason));
        self.desktop
            .iter()
            .for_each(|desktop| desktop.end_run(target.program, &RunOutcome::Finished));
        let resume = self.serve_stop(target, reason);
        if resume != Resume::Quit {
            // A command in the debug console needs this event, and Helix moves its cursor only after one.
            self.connection.send_event("continued", json!({ "threadId": THREAD_ID }));
        }
        self.desktop.iter().for_each(|desktop| desktop.begin_run(&[], target.program.now()));
        resume
    }

    fn log(&mut self, _program: &mut StoppedProgram, line: &str) {
        self.connection.send_output("console", &format!("{line}\n"));
    }
}
