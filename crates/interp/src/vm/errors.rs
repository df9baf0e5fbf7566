//! Raising errors, ON ERROR, and the report of an uncaught error.

use std::hint::cold_path;

use mmbasic_cmm2::BasicError;
use mmbasic_syntax::ast::Span;
use mmbasic_syntax::{Kind, Location};

use crate::error::{
    BacktraceFrame, Error, Eval, Raised, Result, ResumeAction, RunOutcome, SpannedError, Trap,
    UncaughtError, UnwindReason, format_firmware_line,
};
use crate::vm::{StatementAddress, StatementRef, Vm};

/// The error or unwind request in flight, from the node that raises it to the dispatch loop.
#[derive(Default)]
pub struct PendingError {
    trap: Option<Trap>,
    pub span: Span,
    /// The statement that `span` is in, if that is not the running one, such as a CASE.
    error_statement: Option<usize>,
    error_address: Option<StatementAddress>,
    error: Option<BasicError>,
    /// The statement to resume at if the error is ignored, if that is not the next one.
    pub resume_statement: Option<StatementRef>,
    pub(super) unwind_reason: Option<UnwindReason>,
    pub(super) unwound_at: Option<StatementRef>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum OnError {
    #[default]
    Abort,
    Ignore,
    /// Ignores errors until this many more statements have completed.
    Skip(u32),
}

/// The error state that a program can read. An interrupt handler has its own.
#[derive(Default)]
pub struct ErrorState {
    pub on_error: OnError,
    /// MM.ERRNO.
    pub number: u8,
    /// MM.ERRMSG$.
    pub message: String,
    /// MM.ERRLINE.
    pub line: u32,
    pub(super) entry_reason: super::dispatch::EntryReason,
}

impl ErrorState {
    /// Clears the state, as ON ERROR CLEAR and most successful file operations do.
    pub fn clear(&mut self) {
        (self.number, self.line) = (0, 0);
        self.message.clear();
    }
}

impl Vm {
    #[inline(always)]
    pub(crate) fn raise_trap(&mut self, trap: Trap, span: Span) -> Raised {
        cold_path();
        self.pending_error.trap = Some(trap);
        self.pending_error.span = span;
        Raised
    }

    #[cold]
    #[inline(never)]
    pub fn raise(&mut self, error: BasicError, span: Span) -> Raised {
        self.pending_error.error = Some(error);
        self.pending_error.span = span;
        Raised
    }

    #[cold]
    pub(crate) fn raise_spanned(&mut self, spanned: SpannedError) -> Raised {
        if let Some(header) = spanned.routine_header {
            self.set_error_address(StatementAddress::main(header));
        }
        self.raise(spanned.cause, spanned.span)
    }

    /// Raises the error for a name that is no command or SUB. The firmware's text differs while
    /// errors are trapped.
    #[cold]
    pub(crate) fn raise_unknown_command(&mut self, span: Span) -> Raised {
        let is_trapped = self.program.errors.on_error != OnError::Abort;
        self.raise(
            BasicError::new(if is_trapped { "Unknown command2" } else { "Unknown command" }),
            span,
        )
    }

    #[cold]
    pub fn unwind(&mut self, unwind_reason: UnwindReason) -> Raised {
        self.pending_error.unwind_reason = Some(unwind_reason);
        Raised
    }

    /// The span of the pending error. `None` while unwinding without an error.
    pub(crate) fn failing_span(&self) -> Option<Span> {
        let PendingError { trap, error, span, .. } = &self.pending_error;
        (trap.is_some() || error.is_some()).then_some(*span)
    }

    /// Removes the pending error, or describes the unwinding that is pending instead.
    pub(crate) fn take_pending_error(&mut self) -> BasicError {
        let PendingError { trap, error, unwind_reason, .. } =
            std::mem::take(&mut self.pending_error);
        error.or(trap.map(BasicError::from)).unwrap_or_else(|| match unwind_reason {
            Some(UnwindReason::Exit(RunOutcome::Failed(failure))) => {
                BasicError::new(failure.firmware_line)
            }
            _ => BasicError::new("The evaluation did not finish"),
        })
    }

    /// Raises the error in a builtin's `result` at `span`.
    #[inline(always)]
    pub fn raise_if_error<T>(&mut self, result: Result<T>, span: Span) -> Eval<T> {
        result.map_err(|error| match error {
            Error::Basic(error) => self.raise(error, span),
            Error::Raised => Raised,
        })
    }

    /// Locates the pending error at another `statement` of the same unit.
    #[inline(always)]
    pub(crate) fn set_error_statement(&mut self, statement: usize) {
        self.pending_error.error_statement = Some(statement);
    }

    pub(crate) fn set_error_address(&mut self, address: StatementAddress) {
        self.pending_error.error_address = Some(address);
    }

    /// Returns the source location of `span` at `address`. Text given to EXECUTE is located at the
    /// EXECUTE.
    fn find_location(&self, address: StatementAddress, span: Span) -> Option<Location> {
        let (program, origin) =
            (&self.program.code_cache.program, self.program.code_cache.find_origin(address)?);
        let whole = program.statement(origin).span;
        let is_within = address.unit == 0
            && span.end > 0
            && span.end as usize <= program.line_text(origin).len();
        Some(program.location(origin, if is_within { span } else { whole }))
    }

    /// Returns the number, within its file, of the line at `address`. `None` at the prompt.
    fn find_line(&self, address: StatementAddress) -> Option<u32> {
        Some(self.program.source().position(self.program.code_cache.find_origin(address)?).1)
    }

    /// Returns the line number that an error in the running builtin would report.
    pub fn current_line(&self) -> Option<u32> {
        self.find_line(self.program.code_cache.info(self.current_statement).address)
    }

    /// Formats the firmware's message for `error` at `address`, without copying the source line.
    fn format_error_line(&self, address: StatementAddress, error: &BasicError) -> String {
        let program = &self.program.code_cache.program;
        let file_and_line =
            self.program.code_cache.find_origin(address).map(|origin| program.position(origin));
        format_firmware_line(
            file_and_line.map(|(file, line)| (program.files()[file].include_name.as_deref(), line)),
            error.message(),
        )
    }

    /// Handles the pending error of `current`. Returns the statement to resume at if it is ignored.
    pub(super) fn handle_error(&mut self, current: StatementRef) -> Eval<StatementRef> {
        let PendingError { trap, span, error_statement, error_address, error, .. } =
            &mut self.pending_error;
        let address = self.program.code_cache.info(current).address;
        let reported =
            error_address.take().or(error_statement.take().map(|other| address.with(other)));
        let (reported, span) = (reported.unwrap_or(address), *span);
        let Some(error) = error.take().or(trap.take().map(BasicError::from)) else {
            self.pending_error.unwound_at.get_or_insert(current);
            return Err(Raised);
        };
        if let Some(attribution) = &self.program.code_cache.info(current).attribution
            // A LOOP's static costs include the test of its DO, where the error is located.
            && (reported == address || self.program.code_cache.unit(address).statement(address.index()).kind == Kind::Loop)
        {
            attribution.subtract_unexecuted(span);
        }
        let resume_statement = self.pending_error.resume_statement.take();
        let is_file_error = error.number() != BasicError::GENERAL;
        if is_file_error || self.program.errors.number == 0 {
            self.program.errors.number = error.number();
        }
        self.program.errors.line = self.find_line(reported).unwrap_or(0);
        self.program.errors.message = self.format_error_line(reported, &error);
        if self.program.errors.on_error == OnError::Abort
            && !(is_file_error && self.program.options.file_errors_continue)
        {
            let hints = error.hint().into_iter().chain(self.program.uncaught_error_hint);
            let failure = UncaughtError {
                firmware_line: self.program.errors.message.clone(),
                hint: hints.map(String::from).reduce(|first, second| first + "\n" + &second),
                location: self.find_location(reported, span),
                backtrace: self.collect_backtrace(current),
            };
            self.stop(RunOutcome::Failed(failure), current)?;
        }
        if let Some(statement) = resume_statement {
            return Ok(self.translate_to_scope(current, statement));
        }
        let unit = self.program.code_cache.unit(address);
        let after = if address.index() < unit.len() {
            unit.statement(address.index()).after_error
        } else {
            unit.len()
        };
        Ok(self.program.code_cache.get_in_same_scope(current, address.with(after)))
    }

    fn collect_backtrace(&self, current: StatementRef) -> Vec<BacktraceFrame> {
        let caller = |frame: &std::rc::Rc<crate::vm::CallFrame>| {
            let location = self.find_location(
                self.program.code_cache.info(frame.caller()).address,
                Span::default(),
            )?;
            Some(BacktraceFrame { routine: frame.name.to_string(), location })
        };
        self.program.code_cache.active_frames(current).filter_map(caller).collect()
    }

    /// Ends the run with `outcome` at `current`, unless the stop handler resumes it.
    pub fn stop(&mut self, outcome: RunOutcome, current: StatementRef) -> Eval<()> {
        if let Some(handler) = self.stop_handler.clone().filter(|_| !self.at_prompt) {
            // A write error recurs when the files are closed.
            let _ = self.machine.files.flush_all();
            self.program.code_cache.stopped_at = Some(current);
            let was_masked = self.program.interrupts.set_masked(true);
            let action = handler(self, &outcome);
            self.program.interrupts.set_masked(was_masked);
            (self.program.code_cache.stopped_at, self.current_statement) = (None, current);
            if action == ResumeAction::Continue {
                return Ok(());
            }
        }
        self.pending_error.unwound_at = Some(current);
        Err(self.unwind(UnwindReason::Exit(outcome)))
    }
}
