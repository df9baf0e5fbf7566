//! What a builtin does when it has too few or too many arguments.
//!
//! The firmware has no common rule. A builtin with several parameters splits its text at the commas,
//! and raises "Syntax" if there are too many. One with a single expression evaluates up to the first
//! comma and never reads the rest. A declaration's attributes state where it differs from that.

use mmbasic_syntax::Form;
use mmbasic_syntax::ast::{Argument, ArgumentValue};

use super::Builtin;

/// The treatment of the arguments that follow those of the last parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surplus {
    /// They raise the error with this message.
    Rejected(&'static str),
    /// They are not evaluated.
    Ignored,
    /// One is accepted. Neither it nor the argument of the last parameter is evaluated.
    HidesLast,
}

/// Returns `arguments` without the empty ones at the end, which do not count.
fn trim_omitted(arguments: &[Argument]) -> &[Argument] {
    let last = arguments.iter().rposition(|argument| argument.value != ArgumentValue::Omitted);
    &arguments[..last.map_or(0, |index| index + 1)]
}

impl Builtin {
    /// Returns the treatment in the `#[surplus_arguments]` attribute, or else the default one.
    pub fn surplus(&self) -> Surplus {
        let value_count = usize::from(self.signature.form == Form::Assignment);
        let splits_arguments = *self.argument_counts().end() > value_count + 1;
        let default = if splits_arguments { Surplus::Rejected("Syntax") } else { Surplus::Ignored };
        self.annotated_surplus.unwrap_or(default)
    }

    /// Splits a call's `arguments` into those that are bound and those that are ignored. Neither
    /// part ends with an empty argument.
    pub fn split_arguments<'a>(
        &self,
        arguments: &'a [Argument],
    ) -> (&'a [Argument], &'a [Argument]) {
        let (arguments, max_count) = (trim_omitted(arguments), *self.argument_counts().end());
        let bound_count = match (arguments.len().saturating_sub(max_count), self.surplus()) {
            (1.., Surplus::Ignored) => max_count,
            (1, Surplus::HidesLast) => max_count - 1,
            _ => arguments.len(),
        };
        let (bound, ignored) = arguments.split_at(bound_count);
        (trim_omitted(bound), ignored)
    }

    /// Returns the firmware's message for a call with too many arguments.
    pub(super) fn surplus_message(&self) -> &'static str {
        match self.surplus() {
            Surplus::Rejected(message) => message,
            Surplus::Ignored | Surplus::HidesLast => "Syntax",
        }
    }
}
