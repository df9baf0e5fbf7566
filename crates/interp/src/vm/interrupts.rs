//! Interrupts. They are dispatched between statements, one at a time, in the firmware's priority
//! order, and never nest.

use std::rc::Rc;

use mmbasic_cmm2::input::{MouseInterrupt, PadInterrupt};
use mmbasic_cmm2::{BasicError, Time};
use mmbasic_syntax::RoutineKind;

use crate::error::Eval;
use crate::vm::{FrameKind, StatementAddress, StatementRef, Vm};

pub const FIRST_PID_TICK: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum InterruptSource {
    /// SETTICK FAST, the four ordinary ticks, and then the eight PID controllers.
    Tick(usize),
    AnyKey,
    OneKey,
    SoundEnded,
    SpriteCollision,
    AdcFinished,
    Frame,
    Pad(PadInterrupt),
    Mouse(MouseInterrupt),
    /// Machine code or INTERRUPT has set CSubComplete.
    CsubComplete,
}

/// A SUB, label or line that an interrupt runs.
#[derive(Clone)]
pub struct InterruptHandler {
    statement: usize,
    name: Rc<str>,
}

#[derive(Clone, Copy)]
pub struct Tick {
    pub period: Time,
    pub due: Time,
    /// While the timer is paused, its remaining time.
    pub paused: Option<Time>,
}

#[derive(Default)]
pub struct Interrupts {
    handlers: Vec<(InterruptSource, InterruptHandler)>,
    pub ticks: [Option<Tick>; FIRST_PID_TICK + 8],
    /// When the ADC will have filled its arrays.
    pub adc_due: Option<Time>,
    /// When the watchdog stops the program.
    pub watchdog_due: Option<Time>,
    /// When the millisecond hook of a CSUB is next called. It cannot be masked from BASIC.
    pub(super) hook_due: Option<Time>,
    pub(super) is_frame_pending: bool,
    /// True while a handler runs or the program is stopped.
    is_masked: bool,
    /// Whether any handler has been set, after which a board polls for interrupts until the end.
    pub(crate) is_polled: bool,
}

impl Interrupts {
    pub fn handler(&self, source: InterruptSource) -> Option<&InterruptHandler> {
        self.handlers.iter().find(|(enabled, _)| *enabled == source).map(|(_, handler)| handler)
    }

    /// Whether a key, a controller or the mouse has a handler.
    pub(super) fn has_input_handler(&self) -> bool {
        use InterruptSource::{AnyKey, Mouse, OneKey, Pad};
        self.handlers
            .iter()
            .any(|(source, _)| matches!(source, AnyKey | OneKey | Pad(_) | Mouse(_)))
    }

    pub(super) fn is_enabled(&self) -> bool {
        !self.is_masked && !self.handlers.is_empty()
    }

    /// Returns the previous setting.
    pub(super) fn set_masked(&mut self, is_masked: bool) -> bool {
        std::mem::replace(&mut self.is_masked, is_masked)
    }

    pub(super) fn next_deadline(&self) -> Option<Time> {
        let running = self.ticks.iter().flatten().filter(|tick| tick.paused.is_none());
        running.map(|tick| tick.due).chain(self.adc_due).min().filter(|_| !self.is_masked)
    }

    /// Takes the interrupt of timer `number` if it has expired. Missed ticks collapse into one, and
    /// the phase is kept.
    fn take_tick(&mut self, number: usize, now: Time) -> Option<InterruptSource> {
        let tick =
            self.ticks[number].as_mut().filter(|tick| tick.paused.is_none() && tick.due <= now)?;
        tick.due += tick.period * ((now - tick.due).0 / tick.period.0 + 1);
        Some(InterruptSource::Tick(number))
    }
}

impl Vm {
    /// Enables the interrupt `source`, or disables it if `handler` is `None`.
    pub fn set_handler(&mut self, source: InterruptSource, handler: Option<InterruptHandler>) {
        if handler.is_some() && !std::mem::replace(&mut self.program.interrupts.is_polled, true) {
            // The poll is part of each statement's static cost.
            self.rebind();
        }
        self.program.interrupts.handlers.retain(|(enabled, _)| *enabled != source);
        self.program.interrupts.handlers.extend(handler.map(|handler| (source, handler)));
        self.program.interrupts.is_frame_pending &= source != InterruptSource::Frame;
        self.request_safepoint();
    }

    /// Returns the handler that `text` names, or `None` for `0`.
    pub fn find_handler(&self, text: &[u8]) -> Result<Option<InterruptHandler>, BasicError> {
        let text = String::from_utf8_lossy(text);
        let name = text.trim_end_matches(['(', ')', ' ']);
        let program = &self.program.code_cache.program;
        let routine = program.find_routine(name).map(|index| &program.routines()[index]);
        let statement = match (name.parse::<i64>(), routine) {
            (Ok(0), _) => return Ok(None),
            (Ok(number), _) => {
                program.find_line_number(number).ok_or_else(|| BasicError::new("Line number"))?
            }
            (_, Some(routine)) if matches!(routine.kind, RoutineKind::Sub) => {
                program.statement(routine.statement).next
            }
            _ => program.find_label(name).ok_or_else(|| BasicError::new("Cannot find label"))?,
        };
        Ok(Some(InterruptHandler { statement, name: name.into() }))
    }

    /// Takes the pending interrupt that has the highest priority.
    fn take_pending_interrupt(&mut self) -> Option<InterruptSource> {
        let now = self.clock.now();
        let mut urgent = (FIRST_PID_TICK..self.program.interrupts.ticks.len()).chain([0]);
        if let Some(tick) = urgent.find_map(|number| self.program.interrupts.take_tick(number, now))
        {
            return Some(tick);
        }
        let is_armed = |source| self.program.interrupts.handler(source).is_some();
        let (any_key, collision) =
            (is_armed(InterruptSource::AnyKey), is_armed(InterruptSource::SpriteCollision));
        if any_key && self.has_key() {
            Some(InterruptSource::AnyKey)
        } else if self.machine.input.queue.take_watched() {
            Some(InterruptSource::OneKey)
        } else if self.machine.mixer.take_completion() {
            Some(InterruptSource::SoundEnded)
        } else if collision && self.machine.video.take_collision() {
            Some(InterruptSource::SpriteCollision)
        } else if self.program.interrupts.adc_due.take_if(|due| *due <= now).is_some() {
            Some(InterruptSource::AdcFinished)
        } else if std::mem::take(&mut self.program.interrupts.is_frame_pending) {
            Some(InterruptSource::Frame)
        } else if let Some(pad) = self.machine.input.pads.take_interrupt() {
            Some(InterruptSource::Pad(pad))
        } else if let Some(mouse) = self.machine.input.mouse.take_interrupt() {
            Some(InterruptSource::Mouse(mouse))
        } else if self.program.interrupts.handler(InterruptSource::CsubComplete).is_some()
            && self.replace_csub_completion(false)
        {
            Some(InterruptSource::CsubComplete)
        } else {
            (1..FIRST_PID_TICK).find_map(|number| self.program.interrupts.take_tick(number, now))
        }
    }

    /// Runs the handler of every pending interrupt, as if `current` had called it.
    pub(super) fn dispatch_interrupts(&mut self, current: StatementRef) -> Eval<()> {
        while self.program.interrupts.is_enabled()
            && let Some(source) = self.take_pending_interrupt()
        {
            if let Some(handler) = self.program.interrupts.handler(source).cloned() {
                self.run_handler(&handler, current)?;
                self.poll_devices_if_due()?;
            }
        }
        Ok(())
    }

    /// Calls SUB MM.END for the END at `current`, unless that END is within the call or was typed
    /// at the prompt. Returns whether the program has such a SUB.
    pub(crate) fn call_end_handler(&mut self, current: StatementRef) -> Eval<bool> {
        const NAME: &str = "MM.END";
        let program = self.program.source();
        let routine = program.find_routine(NAME).map(|index| &program.routines()[index]);
        let Some(routine) = routine.filter(|routine| routine.kind == RoutineKind::Sub) else {
            return Ok(false);
        };
        let statement = program.statement(routine.statement).next;
        let is_running =
            self.program.code_cache.active_frames(current).any(|frame| &*frame.name == NAME);
        if !is_running && !self.at_prompt {
            let entry =
                self.find_entry(&InterruptHandler { statement, name: NAME.into() }, current)?;
            self.enter_frame_of(entry, current);
            self.run_nested(entry)?;
        }
        Ok(true)
    }

    /// Returns the first statement of `handler`, in a frame that is entered from `current`.
    fn find_entry(
        &mut self,
        handler: &InterruptHandler,
        current: StatementRef,
    ) -> Eval<StatementRef> {
        let scope =
            self.get_gosub_scope(handler.statement, &handler.name, FrameKind::Interrupt, current);
        let scope = scope.map_err(|error| self.raise(error, Default::default()))?;
        let address = StatementAddress::main(handler.statement);
        Ok(self.program.code_cache.get_or_create_statement(address, 0, &scope))
    }

    fn run_handler(&mut self, handler: &InterruptHandler, current: StatementRef) -> Eval<()> {
        let entry = self.find_entry(handler, current)?;
        let (errors, builtin) = (std::mem::take(&mut self.program.errors), self.profiler.builtin);
        self.program.interrupts.set_masked(true);
        self.enter_frame_of(entry, current);
        self.refill_fuel();
        let result = self.run_nested(entry);
        self.program.interrupts.set_masked(false);
        (self.program.errors, self.profiler.builtin, self.current_statement) =
            (errors, builtin, current);
        result
    }
}
