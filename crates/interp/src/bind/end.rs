//! END and the end of the program's text, with firmware 7's SUB MM.END, END NOEND and END command$.

use mmbasic_cmm2::BasicError;
use mmbasic_syntax::ast::EndArgument;

use super::{Binder, HandlerResult};
use crate::error::{RunOutcome, SpannedError, UnwindReason};
use crate::nodes::{BoundExpr, Evaluate, Node};
use crate::value::Value;
use crate::vm::{StatementHandler, outlined_handler};

/// Returns a handler that calls SUB MM.END and ends the program. If there is no such SUB, the value
/// of `command` is left to run after the program.
pub(super) fn build_end_handler(command: Option<Node<Vec<u8>>>) -> Box<dyn StatementHandler> {
    outlined_handler(move |vm, current| {
        if !vm.call_end_handler(current)?
            && let Some(command) = &command
        {
            vm.program.end_command = Some(command.eval(vm)?);
        }
        Err(vm.unwind(UnwindReason::Exit(RunOutcome::Finished)))
    })
}

/// Returns firmware 5's error for the argument `text`, which is not a string.
fn create_argument_error(text: &str) -> BasicError {
    BasicError::new(format!("Unexpected text: {text}"))
        .with_hint("END takes NOEND, or a command in a string")
}

impl Binder<'_> {
    pub(super) fn bind_end(&mut self, argument: Option<&EndArgument>) -> HandlerResult {
        match argument {
            None => Ok(build_end_handler(None)),
            Some(EndArgument::NoEnd) => Ok(outlined_handler(|vm, _| {
                Err(vm.unwind(UnwindReason::Exit(RunOutcome::Finished)))
            })),
            Some(EndArgument::Command(command)) => {
                let (span, value) = (command.span, self.bind_expression(command));
                let line = self.unit.line_text(self.context.address.index());
                let text = String::from_utf8_lossy(span.of(line)).to_uppercase();
                if matches!(value, BoundExpr::Float(_) | BoundExpr::Integer(_)) {
                    return Err(SpannedError::from_error(create_argument_error(&text), span));
                }
                let value = value.into_value();
                Ok(build_end_handler(Some(Node::new(move |vm| match value.eval(vm)? {
                    Value::String(line) => Ok(line.bytes().collect()),
                    _ => Err(vm.raise(create_argument_error(&text), span)),
                }))))
            }
        }
    }
}
