//! Run-time errors, unwinding, and the outcome of a run.
//!
//! Nodes return [`Eval`], whose error is zero-sized so that a number is returned in registers. The
//! error itself is stored in the VM. Builtins return [`Result`], whose error carries the
//! `BasicError`, because there the convenience of `?` matters more than two instructions.

use mmbasic_cmm2::BasicError;
use mmbasic_syntax::ast::{Span, SyntaxError};
use mmbasic_syntax::{LoadError, Location};

/// Indicates that an error or an [`UnwindReason`] is pending in the VM.
#[derive(Clone, Copy, Debug)]
pub struct Raised;

pub type Eval<T> = std::result::Result<T, Raised>;
pub type Result<T> = std::result::Result<T, Error>;

/// The error of a builtin: either one that is still to be raised, or one already pending.
#[derive(Debug)]
pub enum Error {
    Basic(BasicError),
    Raised,
}

impl From<BasicError> for Error {
    fn from(error: BasicError) -> Self {
        Self::Basic(error)
    }
}

impl From<Raised> for Error {
    fn from(_: Raised) -> Self {
        Self::Raised
    }
}

/// An error, and the span of the source text that caused it.
#[derive(Clone, Debug)]
pub struct SpannedError {
    pub cause: BasicError,
    pub span: Span,
    /// The index of the SUB or FUNCTION statement that contains `span`. `None` means that `span` is
    /// in the statement being bound.
    pub routine_header: Option<usize>,
}

impl SpannedError {
    pub fn from_error(cause: BasicError, span: Span) -> Self {
        Self { cause, span, routine_header: None }
    }

    pub fn with_routine_header(self, statement: usize) -> Self {
        Self { routine_header: Some(statement), ..self }
    }

    pub fn new(message: impl Into<std::borrow::Cow<'static, str>>, span: Span) -> Self {
        Self::from_error(BasicError::new(message), span)
    }

    pub fn with_hint(
        message: impl Into<std::borrow::Cow<'static, str>>,
        hint: &str,
        span: Span,
    ) -> Self {
        Self::from_error(BasicError::new(message).with_hint(hint), span)
    }
}

impl From<&SyntaxError> for SpannedError {
    fn from(error: &SyntaxError) -> Self {
        Self::from_error(create_error_with_hint(&error.message, &error.hint), error.span)
    }
}

pub fn create_error_with_hint(message: &str, hint: &Option<String>) -> BasicError {
    let error = BasicError::new(message.to_owned());
    match hint {
        Some(hint) => error.with_hint(hint),
        None => error,
    }
}

/// Attaches a source span to the error of a result.
pub trait WithSpan<T> {
    fn with_span(self, span: Span) -> std::result::Result<T, SpannedError>;
}

impl<T> WithSpan<T> for std::result::Result<T, BasicError> {
    fn with_span(self, span: Span) -> std::result::Result<T, SpannedError> {
        self.map_err(|error| SpannedError::from_error(error, span))
    }
}

/// An error that a hot node can record with one or two stores. Any call, even on a cold path, would
/// make the node save registers on its hot path.
#[derive(Clone, Copy, Debug)]
pub enum Trap {
    DivideByZero,
    NegativeShift,
    NumberTooLarge,
    Overflow,
    StringTooLong,
    /// `offset` is the subscript minus OPTION BASE. An `extent` of 0 means a rank mismatch.
    Subscript {
        offset: i64,
        extent: usize,
    },
}

impl From<Trap> for BasicError {
    fn from(trap: Trap) -> Self {
        Self::new(match trap {
            Trap::DivideByZero => "Divide by zero",
            Trap::NegativeShift => "Negative shift",
            Trap::NumberTooLarge => "Number too large",
            Trap::Overflow => "Overflow",
            Trap::StringTooLong => "String too long",
            Trap::Subscript { extent: 0, .. } => "Array dimensions",
            Trap::Subscript { offset, .. } if i32::try_from(offset).is_err() => "Number too large",
            Trap::Subscript { offset: ..0, .. } => "Dimensions",
            Trap::Subscript { .. } => "Index out of bounds",
        })
    }
}

impl From<Trap> for Error {
    #[cold]
    fn from(trap: Trap) -> Self {
        Self::Basic(trap.into())
    }
}

/// Why execution is unwinding. ON ERROR cannot trap these.
pub enum UnwindReason {
    Exit(RunOutcome),
    /// RUN. If `program` is `None`, the current program restarts.
    Run {
        program: Option<std::rc::Rc<mmbasic_syntax::Program>>,
        command_line: Vec<u8>,
    },
}

/// How a run ended.
#[derive(Debug)]
pub enum RunOutcome {
    /// END was executed, or the end of the program was reached.
    Finished,
    /// `Settings::stop_after` was reached.
    TimeLimitReached,
    /// The host sent `HostEvent::Quit`, or writing to its output failed.
    Quit,
    /// The break key was pressed.
    Break,
    Failed(UncaughtError),
}

/// An error that the program did not trap.
#[derive(Debug)]
pub struct UncaughtError {
    /// The line that the firmware would print, such as `Error in line 12: Divide by zero`.
    pub firmware_line: String,
    pub hint: Option<String>,
    pub location: Option<Location>,
    /// The active calls, innermost first.
    pub backtrace: Vec<BacktraceFrame>,
}

/// An active routine, and the location of its call site.
#[derive(Debug)]
pub struct BacktraceFrame {
    pub routine: String,
    pub location: Location,
}

/// The action that the handler passed to `Interpreter::on_stop` requests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResumeAction {
    /// Resumes at the interrupted statement after a break, or at the next statement after an error.
    Continue,
    Abort,
}

/// Formats `message` as the firmware prints it. `position` is the name of the include file, if the
/// error is in one, and the line number.
pub fn format_firmware_line(position: Option<(Option<&str>, u32)>, message: &str) -> String {
    match position {
        Some((Some(file), line)) => format!("Error in {file} line {line}: {message}"),
        Some((None, line)) => format!("Error in line {line}: {message}"),
        None => format!("Error: {message}"),
    }
}

impl From<LoadError> for UncaughtError {
    fn from(error: LoadError) -> Self {
        let position = error
            .location
            .as_ref()
            .map(|location| (location.include_name.as_deref(), location.line));
        Self {
            firmware_line: format_firmware_line(position, &error.message),
            hint: error.hint,
            location: error.location,
            backtrace: Vec::new(),
        }
    }
}
