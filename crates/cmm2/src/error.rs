//! The errors a program can trap and inspect.

use std::borrow::Cow;
use std::fmt;

pub type Result<T> = std::result::Result<T, BasicError>;

/// An error with the firmware's message. Programs match these messages, so they must be exact.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BasicError(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    message: Cow<'static, str>,
    number: u8,
    hint: Option<String>,
}

impl BasicError {
    /// `MM.ERRNO` for everything that is not a file-system error.
    pub const GENERAL: u8 = 16;

    #[cold]
    pub fn new(message: impl Into<Cow<'static, str>>) -> Self {
        Self::numbered(Self::GENERAL, message)
    }

    /// A file-system error, with its own `MM.ERRNO`.
    #[cold]
    pub fn numbered(number: u8, message: impl Into<Cow<'static, str>>) -> Self {
        Self(Box::new(Details { message: message.into(), number, hint: None }))
    }

    /// Adds advice for the diagnostic. A BASIC program cannot see `hint`.
    pub fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.0.hint = Some(hint.into());
        self
    }

    pub fn message(&self) -> &str {
        &self.0.message
    }

    pub fn number(&self) -> u8 {
        self.0.number
    }

    pub fn hint(&self) -> Option<&str> {
        self.0.hint.as_deref()
    }
}

impl fmt::Display for BasicError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message())
    }
}

impl std::error::Error for BasicError {}

/// Returns `value` if it is in `low..=high`, and otherwise the firmware's range error.
#[inline]
pub fn check_range(value: i64, low: i64, high: i64) -> Result<i64> {
    #[cold]
    fn invalid(value: i64, low: i64, high: i64) -> BasicError {
        BasicError::new(format!("{value} is invalid (valid is {low} to {high})"))
    }
    if (low..=high).contains(&value) { Ok(value) } else { Err(invalid(value, low, high)) }
}
