//! The debugger's hook, which is called before each statement and at each poll and frame end.
//!
//! While a hook is installed the fuel is biased to be negative, so every statement returns to the
//! dispatch loop. A run without one pays nothing.
//!
//! Invariant: the hook adds no safepoint, so a run is the same with and without it.

use mmbasic_cmm2::Time;
use mmbasic_syntax::{Kind, Program};

use super::dispatch::EntryReason;
use super::{StatementRef, Vm};
use crate::error::{Eval, ResumeAction, RunOutcome, UnwindReason};
use crate::input_log::InputLog;
use crate::profile::FrameEnd;

/// The program time after which a line that the debugger executes is abandoned.
const MAX_EXECUTION_TIME: Time = Time::from_millis(10_000);

/// Why the debugger's hook is called.
#[derive(Clone, Copy, Debug)]
pub enum DebugEvent {
    Statement(StatementEntry),
    /// The devices were polled, which happens at least every 16 ms of the program's time.
    Poll,
    /// The hook's result is ignored.
    FrameEnd(FrameEnd),
}

/// A statement of the program that is about to be executed.
#[derive(Clone, Copy, Debug)]
pub struct StatementEntry {
    /// Its index in the program.
    pub index: usize,
    /// The program's clock. It increases with each statement, so it identifies this entry.
    pub time: Time,
    /// 0 in the main program, and greater in each nested call, GOSUB or interrupt.
    pub depth: u8,
    /// Differs between two entries if their visible locals may differ.
    pub scope_id: u64,
    /// Changes whenever a global is created, erased or resized.
    pub globals_revision: u64,
    pub starts_line: bool,
}

pub(crate) type DebugHook = Box<dyn FnMut(&mut Vm, DebugEvent) -> ResumeAction>;

/// Whether the hook is called for statement `index`. Block delimiters such as CASE are executed only
/// to leave the previous branch, so a stop there would mislead.
pub fn is_debug_point(program: &Program, index: usize) -> bool {
    use Kind::{Case, CaseElse, Data, Else, Function, Sub};
    !matches!(program.statement(index).kind, Case | CaseElse | Data | Else | Function | Sub)
}

impl Vm {
    /// Handles the exhaustion of biased fuel before `current`: any safepoint, then the hook.
    #[inline(never)]
    pub(super) fn handle_debug_entry(
        &mut self,
        current: StatementRef,
        first_serial: u64,
    ) -> Eval<()> {
        let entry_reason = self.program.errors.entry_reason;
        if self.clock.has_biased_fuel_for(current.cost()) {
            self.program.errors.entry_reason = EntryReason::default();
        } else {
            self.handle_safepoint(current, first_serial)?;
        }
        let (info, program) = (self.program.code_cache.info(current), self.program.source());
        let index = info.address.index();
        if entry_reason == EntryReason::Restarted
            || info.address.unit != 0
            || index >= program.len()
            || !is_debug_point(program, index)
            // Part 0 of an ELSEIF leaves the previous branch, and part 1 is its test.
            || (info.part == 0) == (program.statement(index).kind == Kind::ElseIf)
        {
            return Ok(());
        }
        let entry = StatementEntry {
            index,
            time: self.clock.now(),
            depth: info.scope.frame.depth,
            scope_id: info.scope.id,
            globals_revision: self.program.globals.revision(),
            starts_line: program.statement(index).starts_line,
        };
        self.call_debug_hook(DebugEvent::Statement(entry), current)
    }

    /// Calls the hook, if there is one, with the program stopped at `current`.
    #[inline]
    pub(super) fn call_debug_hook(&mut self, event: DebugEvent, current: StatementRef) -> Eval<()> {
        let Some(mut hook) = self.debug_hook.take() else { return Ok(()) };
        self.program.code_cache.stopped_at = Some(current);
        let action = hook(self, event);
        (self.program.code_cache.stopped_at, self.debug_hook) = (None, Some(hook));
        if action == ResumeAction::Continue || matches!(event, DebugEvent::FrameEnd(_)) {
            return Ok(());
        }
        self.pending_error.unwound_at = Some(current);
        Err(self.unwind(UnwindReason::Exit(RunOutcome::Quit)))
    }

    /// Calls `work` on behalf of the debugger. It takes no time, consumes no input, runs no
    /// interrupt or hook, and leaves the error state unchanged.
    pub(crate) fn run_off_clock<T>(&mut self, work: impl FnOnce(&mut Vm) -> T) -> T {
        let (clock, call_site) = (self.clock.clone(), self.call_site());
        let errors = std::mem::take(&mut self.program.errors);
        let pending_error = std::mem::take(&mut self.pending_error);
        let keys = std::mem::take(&mut self.settings.keys);
        let input_log = self.settings.input_log.replace(InputLog::replay(Vec::new()));
        let stop_after = self.settings.stop_after.replace(clock.now() + MAX_EXECUTION_TIME);
        let (hook, stop_handler) = (self.debug_hook.take(), self.stop_handler.take());
        let was_masked = self.program.interrupts.set_masked(true);
        let poll_time = self.next_poll_time();
        let result = work(self);
        self.program.interrupts.set_masked(was_masked);
        (self.debug_hook, self.stop_handler) = (hook, stop_handler);
        (self.settings.keys, self.settings.input_log) = (keys, input_log);
        (self.settings.stop_after, self.clock) = (stop_after, clock);
        (self.program.errors, self.pending_error) = (errors, pending_error);
        self.set_call_site(call_site);
        if self.next_poll_time() != poll_time {
            self.reschedule();
        }
        result
    }
}
