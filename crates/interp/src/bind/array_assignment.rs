//! `a() = b()` and `a() = f(x)`, from firmware 7.
//!
//! The target is evaluated after the source, so it follows a REDIM in the FUNCTION.

use mmbasic_cmm2::{BasicError, memory};
use mmbasic_syntax::ast::{Expr, ExprKind};

use super::lvalue::Lvalue;
use super::{Binder, HandlerResult, action};
use crate::cost;
use crate::error::SpannedError;
use crate::nodes::{ArrayLvalue, Evaluate};
use crate::variables::{Array, expected_array};
use crate::vm::Vm;

/// Copies every element of `source` to `target`. Their ranks and extents may differ.
fn copy_array(target: Array, source: Array) -> Result<(), BasicError> {
    if target.value_type != source.value_type {
        Err(BasicError::new("Incompatible type").with_hint("the arrays must have the same type"))
    } else if target.stride != source.stride {
        Err(BasicError::new("String length mismatch")
            .with_hint("the arrays must have the same LENGTH"))
    } else if target.len() != source.len() {
        let hint =
            format!("the target has {} elements, and the source {}", target.len(), source.len());
        Err(BasicError::new("Array size mismatch").with_hint(hint))
    } else {
        memory::copy(target.bytes, source.bytes);
        Ok(())
    }
}

impl Binder<'_> {
    pub(super) fn bind_array_assignment(
        &mut self,
        target: ArrayLvalue,
        value: &Expr,
    ) -> HandlerResult {
        let (span, current) = (self.source().span, self.context.current);
        let assign = move |vm: &mut Vm, source: Array| {
            copy_array(target.eval(vm)?, source).map_err(|error| vm.raise(error, span))?;
            let word_count = source.bytes.len() / 8;
            vm.charge_keyword(current, "LET", cost::ASSIGNED_WORD, word_count);
            Ok(())
        };
        let ExprKind::Reference(reference) = &value.kind else {
            let hint = "only an array, or a FUNCTION that returns one, can be assigned to `name()`";
            return Err(SpannedError::from_error(
                BasicError::new("Dimensions").with_hint(hint),
                span,
            ));
        };
        if let Some(routine) = self.find_called_function(reference) {
            let arguments = reference.arguments.as_deref().unwrap_or_default();
            let undeclared = self.find_undeclared_arguments(arguments);
            if !undeclared.is_empty() {
                return self.bind_declaration_stub(undeclared);
            }
            let call = self.bind_array_call(routine, reference)?;
            return Ok(action(move |vm: &mut Vm| call.with_result(vm, &assign)));
        }
        match self.resolve_reference(reference)?.map(|resolved| resolved.target) {
            Some(Lvalue::Array(_, source)) => Ok(action(move |vm: &mut Vm| {
                let source = source.eval(vm)?;
                assign(vm, source)
            })),
            Some(_) => Err(SpannedError::from_error(expected_array(), value.span)),
            None => self.bind_declaration_stub(vec![reference.clone()]),
        }
    }
}
