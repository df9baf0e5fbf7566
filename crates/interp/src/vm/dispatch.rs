//! The dispatch loop and the safepoint.
//!
//! Handlers tail-call each other, and return here only when the fuel runs out, on an error, or at
//! the end of a FUNCTION. A SUB call is a jump, but a FUNCTION or an interrupt handler runs in a
//! nested dispatch loop on the native stack, because the interrupted statement resumes afterwards.

use mmbasic_syntax::Kind;

use super::OnError;
use crate::error::{Eval, RunOutcome, UnwindReason};
use crate::vm::{ExitReason, FrameKind, StatementRef, Vm};

/// How a statement was entered. ON ERROR SKIP counts only statements that have completed.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum EntryReason {
    #[default]
    AfterStatement,
    Called,
    Restarted,
}

impl Vm {
    /// Executes from `first` until the program unwinds, and releases the frames that it abandons.
    pub(super) fn run_from(&mut self, first: StatementRef) -> UnwindReason {
        self.request_safepoint();
        let _ = self.run_nested(first);
        self.pending_error.unwound_at.inspect(|current| self.record_unwind(current));
        let scope = self.program.code_cache.info(first).scope.clone();
        let abandoned = self
            .pending_error
            .unwound_at
            .take()
            .into_iter()
            .flat_map(|current| self.program.code_cache.active_frames(current));
        let abandoned: Vec<_> =
            abandoned.filter(|frame| frame.depth > scope.frame.depth).cloned().collect();
        abandoned.iter().for_each(|frame| self.release_frame(frame));
        self.pending_error.unwind_reason.take().unwrap_or(UnwindReason::Exit(RunOutcome::Finished))
    }

    /// Executes from `entry` until its frame returns. A chain that reaches the return without a
    /// safepoint needs no dispatch loop.
    #[inline(always)]
    pub(crate) fn run_nested(&mut self, entry: StatementRef) -> Eval<()> {
        let exit_reason =
            entry.enter_or(self, |vm| vm.program.errors.entry_reason = EntryReason::Called);
        #[cfg(target_family = "wasm")]
        let exit_reason = self.run_trampoline(exit_reason);
        if exit_reason == ExitReason::Returned {
            Ok(())
        } else {
            self.run_dispatch_loop(exit_reason)
        }
    }

    #[inline(never)]
    fn run_dispatch_loop(&mut self, mut exit_reason: ExitReason) -> Eval<()> {
        let first_serial = self.program.code_cache.next_serial();
        loop {
            let current = self.current_statement;
            exit_reason = match exit_reason {
                ExitReason::Returned => {
                    self.count_completed_statement();
                    // Only an outer loop can free these, and it may never run out of fuel itself.
                    if self.program.code_cache.has_retired_handlers() {
                        self.request_safepoint();
                    }
                    return Ok(());
                }
                #[cfg(target_family = "wasm")]
                ExitReason::Entered => self.run_trampoline(exit_reason),
                ExitReason::Failed => self.handle_error(current)?.enter(self),
                ExitReason::OutOfFuel => {
                    self.clock.fuel += current.cost();
                    if let Some(unthreaded_statement) =
                        self.program.code_cache.info(current).unthreaded_statement
                    {
                        exit_reason = unthreaded_statement.enter(self);
                        continue;
                    }
                    let result = match self.debug_hook {
                        None => self.handle_safepoint(current, first_serial),
                        Some(_) => self.handle_debug_entry(current, first_serial),
                    };
                    match result {
                        Ok(()) => current.run(self),
                        Err(_) => current.fail(self),
                    }
                }
            };
        }
    }

    /// Marks the next statement entered as a retry of the current one.
    pub(crate) fn restart_statement(&mut self) {
        self.program.errors.entry_reason = EntryReason::Restarted;
        self.request_safepoint();
    }

    /// Counts a completed statement against ON ERROR SKIP.
    fn count_completed_statement(&mut self) {
        if let OnError::Skip(left) = self.program.errors.on_error {
            self.program.errors.on_error =
                if left > 1 { OnError::Skip(left - 1) } else { OnError::Abort };
        }
    }

    /// Whether `current` continues a statement that has begun: it is a later part, or follows THEN
    /// in an IF that has an ELSE, which the firmware runs from within the IF.
    fn continues_statement(&self, current: StatementRef) -> bool {
        let info = self.program.code_cache.info(current);
        let (unit, index) = (self.program.code_cache.unit(info.address), info.address.index());
        let is_inline_branch = |index| index < unit.len() && unit.statement(index).is_inline_branch;
        info.part > 0
            || (is_inline_branch(index) && {
                let before = unit.statement(index - 1);
                before.kind == Kind::LineIf
                    && before.next == index
                    && is_inline_branch(before.otherwise)
            })
    }

    /// Does everything that is not a statement, before `current` runs. `first_serial` is the first
    /// handler serial number that the calling dispatch loop may free.
    pub(super) fn handle_safepoint(
        &mut self,
        current: StatementRef,
        first_serial: u64,
    ) -> Eval<()> {
        let entry_reason = std::mem::take(&mut self.program.errors.entry_reason);
        let is_new_statement =
            entry_reason == EntryReason::AfterStatement && !self.continues_statement(current);
        if is_new_statement {
            self.count_completed_statement();
        }
        if self.program.code_cache.growth.needs_flush()
            && let Err(error) = self.flush_code_cache(current)
        {
            return Err(
                self.unwind(UnwindReason::Exit(super::lifecycle::fail_without_location(&error)))
            );
        }
        self.program.code_cache.free_retired_handlers(first_serial);
        self.release_quarantine(current);
        self.poll_devices_if_due()?;
        self.update_profile();
        if is_new_statement {
            self.dispatch_interrupts(current)?;
        }
        if (self.trace.is_on || self.trace.is_recording) && entry_reason != EntryReason::Restarted {
            self.trace_line(current)?;
        }
        let needs_single_step = matches!(self.program.errors.on_error, OnError::Skip(_))
            || self.trace.is_on
            || self.trace.is_recording
            || (!is_new_statement && self.program.interrupts.is_enabled());
        if needs_single_step {
            self.clock.request_safepoint();
        } else {
            self.refill_fuel();
        }
        Ok(())
    }

    pub(crate) fn is_in_routine(&self, current: StatementRef) -> bool {
        self.program.code_cache.info(current).scope.frame.kind != FrameKind::Main
    }
}
