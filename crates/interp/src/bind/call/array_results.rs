//! Calls of a FUNCTION that returns an array, from firmware 7.
//!
//! The result is a local array. The call site allocates it after the arguments are in the frame,
//! because its bounds may depend on them, and frees it once it has been copied.

use std::rc::Rc;

use mmbasic_cmm2::BasicError;
use mmbasic_syntax::ast::{Declaration, Header, Reference, Span};

use super::moves::ArgumentMove;
use crate::bind::{BindResult, Binder, Context};
use crate::error::{Eval, SpannedError};
use crate::nodes::{Evaluate, Node};
use crate::variables::{Array, ArrayDescriptor, Storage, ValueType, expected_array};
use crate::vm::{Scope, StatementAddress, Vm};

/// A bound call whose result is an array.
pub(in crate::bind) struct ArrayCall {
    call: Node<()>,
    /// Allocated only during the call.
    result: Rc<ArrayDescriptor>,
}

impl ArrayCall {
    /// Calls the FUNCTION, and passes its result to `consume`.
    pub fn with_result(
        &self,
        vm: &mut Vm,
        consume: impl FnOnce(&mut Vm, Array) -> Eval<()>,
    ) -> Eval<()> {
        let outcome = self.call.eval(vm).and_then(|()| consume(vm, self.result.get()));
        if self.result.is_allocated() {
            vm.machine.ram.free(self.result.get().bytes);
            self.result.set(Array::NONE);
        }
        outcome
    }
}

pub(super) fn create_scalar_use_error(span: Span) -> SpannedError {
    let error = BasicError::new("Array function is only valid in an array assignment");
    SpannedError::from_error(error.with_hint("write target() = name(arguments)"), span)
}

impl Binder<'_> {
    /// Binds `reference`, a call of `routine`. All variables in its arguments must be declared.
    pub(in crate::bind) fn bind_array_call(
        &mut self,
        routine: usize,
        reference: &Reference,
    ) -> BindResult<ArrayCall> {
        match self.bind_call_with_result(routine, reference)? {
            (call, _, Storage::Array(result)) => {
                Ok(ArrayCall { call: call.into_node(|_: &mut Vm| Ok(())), result })
            }
            _ => Err(SpannedError::from_error(expected_array(), reference.span)),
        }
    }

    /// Returns the move that allocates `result`, with the bounds in `header` evaluated in the
    /// routine's `scope`. `definition` is the index of the header.
    pub(super) fn bind_result_allocation(
        &mut self,
        (definition, header): (usize, &Header),
        scope: &Rc<Scope>,
        value_type: ValueType,
        result: Rc<ArrayDescriptor>,
    ) -> BindResult<ArgumentMove> {
        let declaration = Declaration {
            name: header.name.clone(),
            bounds: header.result_bounds.clone(),
            length: None,
            type_name: None,
            initial: None,
        };
        let (scope, depth) = (scope.clone(), scope.frame.depth);
        let callee_context = Context { scope, depth, literals: None, ..self.context.clone() };
        let caller_context = std::mem::replace(&mut self.context, callee_context);
        let layout_expr = self.bind_layout(&declaration, value_type);
        self.context = caller_context;
        let layout_expr = layout_expr.map_err(|error| error.with_routine_header(definition))?;
        let span = header.name.span;
        Ok(ArgumentMove::Other(Node::new(move |vm| {
            let array = layout_expr.evaluate(vm).and_then(|layout| {
                let bytes = layout.size().and_then(|size| vm.machine.ram.allocate(size));
                Ok(layout.create_array(bytes.map_err(|error| vm.raise(error, span))?))
            });
            array
                .map(|array| result.set(array))
                .inspect_err(|_| vm.set_error_address(StatementAddress::main(definition)))
        })))
    }
}
