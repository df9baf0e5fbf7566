//! Evaluation of an expression for the debugger, in any active scope.

use mmbasic_cmm2::BasicError;
use mmbasic_syntax::ast::{Expr, ExprKind};

use super::Context;
use crate::nodes::Evaluate;
use crate::value::Value;
use crate::variables::Variable;
use crate::vm::{StatementAddress, StatementRef, Vm};

/// The part number of a statement that is never executed. Binding registers it as a dependent of
/// globals, in place of one of the program's own.
const SCRATCH_PART: u16 = u16::MAX - 1;

/// The result of `StoppedProgram::evaluate`.
#[derive(Clone, Debug)]
pub enum Evaluation {
    /// The expression names this storage.
    Variable {
        variable: Variable,
        is_constant: bool,
    },
    Float(f64),
    Integer(i64),
    String(Vec<u8>),
}

/// Evaluates `expr` in the scope of `scope_statement`. An undeclared name is an error.
pub(crate) fn evaluate_in_scope(
    vm: &mut Vm,
    scope_statement: StatementRef,
    expr: &Expr,
) -> Result<Evaluation, BasicError> {
    if vm.program.source().is_empty() {
        return Err(BasicError::new("The program is empty"));
    }
    let (address, cache) = (StatementAddress::main(0), &mut vm.program.code_cache);
    let scope = cache.info(scope_statement).scope.clone();
    let current = cache.get_or_create_statement(address, SCRATCH_PART, &scope);
    let context = Context { current, address, depth: scope.frame.depth, scope, literals: None };
    let was_explicit = std::mem::replace(&mut vm.program.options.explicit, true);
    let result = evaluate_in_context(vm, &context, expr);
    vm.program.options.explicit = was_explicit;
    result
}

fn evaluate_in_context(
    vm: &mut Vm,
    context: &Context,
    expr: &Expr,
) -> Result<Evaluation, BasicError> {
    let mut binder = context.create_binder(vm);
    if let ExprKind::Reference(reference) = &expr.kind
        && binder.find_called_function(reference).is_none()
        && let Some(resolved) = binder.resolve_reference(reference).map_err(|error| error.cause)?
    {
        let (node, is_constant) = (resolved.target.into_variable(), resolved.is_constant);
        let variable = node.eval(vm).map_err(|_| vm.take_pending_error())?;
        return Ok(Evaluation::Variable { variable, is_constant });
    }
    let node = binder.bind_expression(expr).into_value();
    Ok(match node.eval(vm).map_err(|_| vm.take_pending_error())? {
        Value::Float(number) => Evaluation::Float(number),
        Value::Integer(number) => Evaluation::Integer(number),
        Value::String(text) => Evaluation::String(text.bytes().collect()),
    })
}
