//! Execution control: decides at each statement whether to stop, and rewinds by replaying.

use std::cell::RefCell;
use std::rc::Rc;

use mmbasic_cmm2::Time;
use mmbasic_interp::debug::{CallKind, DebugEvent, StatementEntry};
use mmbasic_interp::{Host, Interpreter, ResumeAction, RunOutcome, StoppedProgram};

use super::history::{History, Hit};
use super::target::Target;
use super::timeline::Timeline;
use super::values::Spellings;
use super::{Breakpoints, Ending, Launch, MutedHost, Resume, SharedClient, StopReason};

/// How long a pause waits for the next statement before it stops inside PAUSE or INPUT.
const PAUSE_TIMEOUT: Time = Time::from_millis(100);

/// Where the program stops next, unless a breakpoint stops it first.
enum Goal {
    None,
    /// The next line that is reached at `max_depth` or shallower.
    Line {
        max_depth: u8,
        origin: Origin,
    },
    /// The statement after the next frame end. Without frame ends, the one after `next_vblank`.
    Frame {
        next_vblank: Time,
    },
    /// The next statement.
    Statement {
        requested_at: Time,
        reason: StopReason,
    },
    /// The first statement at or after the time of this hit.
    Seek(Hit),
    /// No stop: the run is abandoned at `end`, having found the last hit before that.
    Scan {
        end: Time,
    },
}

/// Where a step began.
struct Origin {
    depth: u8,
    /// The file index and the line number.
    position: Option<(usize, u32)>,
}

struct Controller {
    client: SharedClient,
    breakpoints: Breakpoints,
    timeline: Timeline,
    history: History,
    spellings: Spellings,
    goal: Goal,
    /// The real host, while the run is being rewound.
    parked_host: Option<Box<dyn Host>>,
    /// Set when the run is abandoned in order to rewind.
    is_rewind_requested: bool,
    ending: Option<Ending>,
}

/// Debugs `launch` until it ends. The machine borrows `host` meanwhile.
pub fn run_debugger(
    launch: Launch,
    breakpoints: &mut Breakpoints,
    host: &mut Box<dyn Host>,
    client: SharedClient,
) -> Result<Ending, String> {
    let entry = Hit { time: Time::ZERO, reason: StopReason::Entry };
    let controller = Rc::new(RefCell::new(Controller {
        client,
        breakpoints: std::mem::take(breakpoints),
        goal: if launch.stops_on_entry { Goal::Seek(entry) } else { Goal::None },
        timeline: Timeline::new(launch),
        history: History::new(0),
        spellings: Spellings::default(),
        parked_host: None,
        is_rewind_requested: false,
        ending: None,
    }));
    let mut result = run_from_power_on(&controller, host, false);
    while let Ok(None) = result {
        result = run_from_power_on(&controller, host, true);
    }
    *breakpoints = std::mem::take(&mut controller.borrow_mut().breakpoints);
    breakpoints.unbind();
    result.map(|ending| ending.unwrap_or(Ending::Quit))
}

/// Runs the program on a new machine. Returns `None` if that has to be repeated, to rewind.
fn run_from_power_on(
    shared: &Rc<RefCell<Controller>>,
    host: &mut Box<dyn Host>,
    is_rewinding: bool,
) -> Result<Option<Ending>, String> {
    let mut interpreter = shared.borrow_mut().power_on()?;
    let real_host = std::mem::replace(host, Box::new(MutedHost));
    match is_rewinding {
        true => shared.borrow_mut().parked_host = Some(real_host),
        false => drop(interpreter.stopped().replace_host(real_host)),
    }
    let controller = Rc::clone(shared);
    interpreter
        .set_debug_hook(move |program, event| controller.borrow_mut().handle_event(program, event));
    let controller = Rc::clone(shared);
    interpreter
        .on_stop(move |program, outcome| controller.borrow_mut().handle_outcome(program, outcome));
    let outcome = interpreter.run();

    let (controller, program) = (&mut *shared.borrow_mut(), &mut interpreter.stopped());
    if controller.parked_host.is_none() {
        controller.timeline.capture_inputs(program);
        controller.write_files(program);
        if !controller.is_rewind_requested {
            program.refresh_display();
        }
    }
    controller.unmute(program);
    *host = program.replace_host(Box::new(MutedHost));
    if let Some(ending) = controller.ending.take() {
        return Ok(Some(ending));
    }
    if std::mem::take(&mut controller.is_rewind_requested) {
        return Ok(None);
    }
    Ok(match (&controller.goal, controller.history.find_previous_hit()) {
        (Goal::Scan { .. }, Some(hit)) => {
            controller.goal = Goal::Seek(hit);
            None
        }
        _ => {
            controller.client.borrow_mut().handle_exit(program);
            Some(Ending::Ended(outcome))
        }
    })
}

impl Controller {
    fn power_on(&mut self) -> Result<Interpreter, String> {
        self.breakpoints.unbind();
        self.history = History::new(self.breakpoints.revision());
        self.timeline.power_on()
    }

    fn unmute(&mut self, program: &mut StoppedProgram) {
        self.parked_host.take().map(|host| program.replace_host(host));
    }

    /// Makes the client's changes of the breakpoints take effect from this point.
    fn track_breakpoints(&mut self, program: &mut StoppedProgram) {
        self.history.track_breakpoints(self.breakpoints.revision());
        self.breakpoints.bind(program);
    }

    fn write_files(&mut self, program: &mut StoppedProgram) {
        if let Err(error) = self.timeline.write_files(program) {
            self.client.borrow_mut().log(program, &format!("cannot write a file: {error}"));
        }
    }

    #[inline]
    fn handle_event(&mut self, program: &mut StoppedProgram, event: DebugEvent) -> ResumeAction {
        match event {
            DebugEvent::Statement(entry) => return self.handle_statement(program, &entry),
            DebugEvent::Poll => return self.handle_poll(program),
            DebugEvent::FrameEnd(end) => {
                let now = program.now();
                if self.history.record_frame_end(end, now)
                    && matches!(self.goal, Goal::Frame { .. })
                {
                    self.goal =
                        Goal::Statement { requested_at: Time::NEVER, reason: StopReason::Frame };
                }
            }
        }
        ResumeAction::Continue
    }

    #[inline]
    fn handle_statement(
        &mut self,
        program: &mut StoppedProgram,
        entry: &StatementEntry,
    ) -> ResumeAction {
        let is_goal_distant = match &self.goal {
            Goal::None => true,
            Goal::Seek(Hit { time, .. }) | Goal::Scan { end: time } => entry.time < *time,
            _ => false,
        };
        if is_goal_distant
            && !self.breakpoints.may_apply(program, entry)
            && !self.timeline.has_edit_due(entry.time)
        {
            self.history.record_entry(entry);
            return ResumeAction::Continue;
        }
        self.examine_statement(program, entry)
    }

    #[inline(never)]
    fn examine_statement(
        &mut self,
        program: &mut StoppedProgram,
        entry: &StatementEntry,
    ) -> ResumeAction {
        let (is_muted, mut log_lines) = (self.parked_host.is_some(), Vec::new());
        let (watch_hit, line_hit) =
            self.breakpoints.check(program, entry, &mut self.spellings, &mut log_lines);
        if !is_muted {
            log_lines.iter().for_each(|line| self.client.borrow_mut().log(program, line));
        }
        // A change is attributed to the last statement that has completed, and not to its callees.
        if let Some((reason, time)) =
            watch_hit.clone().zip(self.history.find_previous_statement(entry.depth))
        {
            self.history.record_hit(Hit { time, reason });
        }
        if matches!(self.goal, Goal::Scan { end } if entry.time >= end) {
            return ResumeAction::Abort;
        }
        self.apply_edits(program, true);
        let revision = self.breakpoints.revision();
        let hit = watch_hit.or(line_hit.clone()).filter(|_| !is_muted);
        if let Some(reason) = hit.or_else(|| self.check_goal(program, entry))
            && self.stop(program, &reason, true) == ResumeAction::Abort
        {
            return ResumeAction::Abort;
        }
        self.history.record_entry(entry);
        if let Some(reason) = line_hit.filter(|_| revision == self.breakpoints.revision()) {
            self.history.record_hit(Hit { time: entry.time, reason });
        }
        ResumeAction::Continue
    }

    /// Returns the reason to stop at `entry`, if that is the goal.
    fn check_goal(&self, program: &StoppedProgram, entry: &StatementEntry) -> Option<StopReason> {
        match &self.goal {
            Goal::None | Goal::Scan { .. } => None,
            Goal::Statement { reason, .. } => Some(reason.clone()),
            Goal::Seek(hit) => (entry.time >= hit.time).then(|| hit.reason.clone()),
            Goal::Frame { next_vblank } => {
                let deadline = self.history.frameless_time().max(*next_vblank);
                (entry.time >= deadline).then_some(StopReason::Frame)
            }
            Goal::Line { max_depth, origin } => {
                let position = Some(program.program().position(entry.index));
                let is_new_line =
                    entry.starts_line || (entry.depth, position) != (origin.depth, origin.position);
                let is_in_new_interrupt = || {
                    let mut frames = program.collect_stack_frames().into_iter();
                    frames.any(|f| f.kind == CallKind::Interrupt && f.depth > origin.depth)
                };
                (entry.depth <= *max_depth && is_new_line && !is_in_new_interrupt())
                    .then_some(StopReason::Step)
            }
        }
    }

    fn apply_edits(&mut self, program: &mut StoppedProgram, is_at_statement: bool) {
        if self.timeline.apply_due_edits(program, is_at_statement) {
            self.breakpoints.accept_changes(program);
        }
    }

    #[inline(never)]
    fn handle_poll(&mut self, program: &mut StoppedProgram) -> ResumeAction {
        let (now, is_muted) = (program.now(), self.parked_host.is_some());
        if matches!(self.goal, Goal::Scan { end } if now > end) {
            return ResumeAction::Abort;
        }
        self.apply_edits(program, false);
        if self.timeline.take_end_of_replay(program) && !is_muted {
            self.goal = Goal::Statement { requested_at: now, reason: StopReason::EndOfReplay };
        }
        let client = Rc::clone(&self.client);
        let request = client.borrow_mut().poll(&mut self.create_target(program, false));
        self.track_breakpoints(program);
        match (request, &self.goal) {
            (Some(request), _) => self.resume(program, request),
            (_, Goal::Statement { requested_at, reason })
                if now >= *requested_at + PAUSE_TIMEOUT =>
            {
                self.stop(program, &reason.clone(), false)
            }
            _ => ResumeAction::Continue,
        }
    }

    /// Handles an uncaught error or a break.
    fn handle_outcome(
        &mut self,
        program: &mut StoppedProgram,
        outcome: &RunOutcome,
    ) -> ResumeAction {
        let RunOutcome::Failed(error) = outcome else {
            // The recorded Ctrl-C, or MMDEBUG BREAK, must not interrupt a rewind.
            let is_muted = self.parked_host.is_some();
            return if is_muted {
                ResumeAction::Continue
            } else {
                self.resume(program, Resume::Pause)
            };
        };
        if self.breakpoints.stops_on_error && !matches!(self.goal, Goal::Scan { .. }) {
            self.stop(program, &StopReason::from_error(error), false);
        }
        ResumeAction::Abort
    }

    fn create_target<'a, 'b>(
        &'a mut self,
        program: &'a mut StoppedProgram<'b>,
        is_at_statement: bool,
    ) -> Target<'a, 'b> {
        Target {
            program,
            breakpoints: &mut self.breakpoints,
            timeline: &mut self.timeline,
            spellings: &mut self.spellings,
            is_at_statement,
            is_rewinding: self.parked_host.is_some(),
        }
    }

    /// Hands control to the client. `is_at_statement` is false inside a wait or at an error.
    fn stop(
        &mut self,
        program: &mut StoppedProgram,
        reason: &StopReason,
        is_at_statement: bool,
    ) -> ResumeAction {
        self.unmute(program);
        self.write_files(program);
        program.refresh_display();
        let client = Rc::clone(&self.client);
        let mut target = self.create_target(program, is_at_statement);
        let request = client.borrow_mut().handle_stop(&mut target, reason);
        self.track_breakpoints(program);
        program.refresh_display();
        self.resume(program, request)
    }

    /// Sets the goal for `request`, and returns whether this run goes on.
    fn resume(&mut self, program: &mut StoppedProgram, request: Resume) -> ResumeAction {
        let (now, frame) = (program.now(), program.collect_stack_frames().swap_remove(0));
        let position = frame.statement.map(|index| program.program().position(index));
        let step =
            |max_depth| Goal::Line { max_depth, origin: Origin { depth: frame.depth, position } };
        let seek = |time: Option<Time>| {
            let reason = if time.is_some() { StopReason::Step } else { StopReason::Entry };
            Goal::Seek(Hit { time: time.unwrap_or_default(), reason })
        };
        self.goal = match request {
            Resume::Continue if self.timeline.is_exhausted() => {
                self.ending = Some(Ending::Ended(RunOutcome::TimeLimitReached));
                Goal::None
            }
            Resume::Continue => Goal::None,
            Resume::Pause => Goal::Statement { requested_at: now, reason: StopReason::Pause },
            Resume::StepIn => step(u8::MAX),
            Resume::StepOver => step(frame.depth),
            Resume::StepOut => frame.depth.checked_sub(1).map_or(Goal::None, step),
            Resume::NextFrame => {
                Goal::Frame { next_vblank: program.machine_mut().video.next_vblank(now) }
            }
            Resume::StepBack => seek(self.history.find_previous_line(frame.depth)),
            Resume::StepBackInto => seek(self.history.find_previous_statement(u8::MAX)),
            Resume::ReverseContinue => {
                self.history.find_previous_hit().map_or(Goal::Scan { end: now }, Goal::Seek)
            }
            Resume::Restart | Resume::Quit => {
                self.ending =
                    Some(if request == Resume::Quit { Ending::Quit } else { Ending::Restart });
                Goal::None
            }
        };
        self.is_rewind_requested = matches!(self.goal, Goal::Seek(_) | Goal::Scan { .. });
        match self.is_rewind_requested || self.ending.is_some() {
            true => ResumeAction::Abort,
            false => ResumeAction::Continue,
        }
    }
}
