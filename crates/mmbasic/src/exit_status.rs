//! Process exit statuses. The numbers are a stable interface.

use mmbasic_interp::RunOutcome;
use mmbasic_syntax::LoadError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExitStatus {
    Success = 0,
    /// A BASIC error, or a test that failed.
    Failure = 1,
    /// An invalid command line, a file that cannot be read or written, or a lost display.
    UsageError = 2,
    /// Ctrl-C: 128 + SIGINT, as shells report it.
    Interrupted = 130,
}

impl From<&RunOutcome> for ExitStatus {
    fn from(outcome: &RunOutcome) -> Self {
        match outcome {
            RunOutcome::Finished | RunOutcome::TimeLimitReached | RunOutcome::Quit => Self::Success,
            RunOutcome::Break => Self::Interrupted,
            RunOutcome::Failed(_) => Self::Failure,
        }
    }
}

impl From<&LoadError> for ExitStatus {
    fn from(error: &LoadError) -> Self {
        if error.unreadable { Self::UsageError } else { Self::Failure }
    }
}
