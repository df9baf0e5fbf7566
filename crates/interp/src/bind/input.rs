//! INPUT and LINE INPUT. Each reads exactly one line, and never prompts again on invalid input.

use mmbasic_cmm2::BasicError;
use mmbasic_syntax::ast::{Expr, Reference};

use super::{Binder, HandlerResult};
use crate::cost;
use crate::nodes::{Evaluate, Node};
use crate::value::{Value, scan};
use crate::variables::Slot;
use crate::vm::outlined_handler;

/// Splits `rest` at commas and trims each field. A quoted field keeps its commas and spaces. The
/// iterator yields empty fields indefinitely after the last one.
fn split_fields(mut rest: &[u8]) -> impl Iterator<Item = &[u8]> {
    let find_delimiter = |bytes: &[u8], delimiter| {
        bytes.iter().position(|&byte| byte == delimiter).unwrap_or(bytes.len())
    };
    std::iter::from_fn(move || {
        let (field, after) = match rest.trim_ascii_start() {
            [b'"', quoted @ ..] => quoted.split_at(find_delimiter(quoted, b'"')),
            unquoted => {
                let (field, after) = unquoted.split_at(find_delimiter(unquoted, b','));
                (field.trim_ascii_end(), after)
            }
        };
        rest = after.get(find_delimiter(after, b',') + 1..).unwrap_or_default();
        Some(field)
    })
}

fn store_field(slot: Slot, field: &[u8]) -> Result<(), BasicError> {
    match slot {
        Slot::String(slot) => Ok(slot.set_bytes(field)?),
        Slot::Integer(_) => slot.set(Value::Integer(scan::parse_integer_prefix(field).0)),
        _ => slot.set(Value::Float(scan::parse_float_prefix(field).0)),
    }
}

impl Binder<'_> {
    /// Returns a node that reads a line from `file`, or from the console after printing `prompt`.
    /// `question` appends "? " to the prompt.
    fn bind_line_read(
        &mut self,
        keyword: &'static str,
        file: Option<&Expr>,
        prompt: Option<&Expr>,
        question: bool,
    ) -> Node<Vec<u8>> {
        self.charge_keyword(keyword, cost::COMMAND);
        let (span, current) = (self.source().span, self.context.current);
        let (file, prompt) = (
            file.map(|file| self.bind_integer(file)),
            prompt.map(|prompt| self.bind_string(prompt)),
        );
        Node::new(move |vm| {
            let file_number = file.as_ref().map_or(Ok(0), |file| file.eval(vm))?;
            let mut prompt_text = Vec::new();
            if let Some(prompt) = &prompt {
                prompt_text.extend(prompt.eval(vm)?.bytes());
            }
            if question && file.is_none() {
                prompt_text.extend(b"? ");
            }
            vm.current_statement = current;
            let line = match file_number {
                0 => vm.print(&prompt_text).and_then(|()| vm.read_console_line()),
                _ => vm.machine.files.read_line(file_number).map_err(Into::into),
            };
            let line = vm.raise_if_error(line, span)?;
            vm.charge_keyword(current, keyword, cost::INPUT_BYTE, line.len());
            if file_number != 0 {
                vm.charge_keyword(current, keyword, cost::CARD_BYTE, line.len());
            }
            Ok(line)
        })
    }

    pub(super) fn bind_input(
        &mut self,
        file: Option<&Expr>,
        prompt: Option<&Expr>,
        question: bool,
        targets: &[Reference],
    ) -> HandlerResult {
        let line = self.bind_line_read("INPUT", file, prompt, question);
        let targets: Box<[_]> =
            targets.iter().map(|target| (self.bind_variable(target, true), target.span)).collect();
        Ok(outlined_handler(move |vm, current| {
            let line = line.eval(vm)?;
            for ((target, span), field) in targets.iter().zip(split_fields(&line)) {
                let result = target.eval(vm)?.to_scalar().and_then(|slot| store_field(slot, field));
                result.map_err(|error| vm.raise(error, *span))?;
            }
            Ok(current.next())
        }))
    }

    pub(super) fn bind_line_input(
        &mut self,
        file: Option<&Expr>,
        prompt: Option<&Expr>,
        target: &Reference,
    ) -> HandlerResult {
        let line = self.bind_line_read("LINE INPUT", file, prompt, false);
        let (span, target) = (target.span, self.bind_variable(target, true));
        Ok(outlined_handler(move |vm, current| {
            let Ok(Slot::String(slot)) = target.eval(vm)?.to_scalar() else {
                let hint = "LINE INPUT reads into a string variable";
                return Err(vm.raise(BasicError::new("Invalid variable").with_hint(hint), span));
            };
            slot.set_bytes(&line.eval(vm)?).map_err(|trap| vm.raise_trap(trap, span))?;
            Ok(current.next())
        }))
    }
}
