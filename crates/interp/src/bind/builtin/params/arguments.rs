//! A cursor over the arguments of a builtin call, which the parameters consume from left to right.

use std::ops::RangeInclusive;

use mmbasic_cmm2::BasicError;
use mmbasic_syntax::BuiltinId;
use mmbasic_syntax::ast::{Argument, BuiltinCall, Span};

use super::Param;
use crate::bind::{BindResult, Binder};
use crate::error::SpannedError;
use crate::nodes::BoundExpr;
use crate::profile::CostKey;
use crate::vm::StatementRef;

/// The state of binding one builtin call.
pub struct Arguments<'a, 'vm> {
    pub binder: &'a mut Binder<'vm>,
    /// The arguments that have not been bound yet.
    pub remaining: &'a [Argument],
    /// The span of the whole call.
    pub span: Span,
    id: BuiltinId,
}

impl<'a, 'vm> Arguments<'a, 'vm> {
    pub fn new(binder: &'a mut Binder<'vm>, call: &'a BuiltinCall, span: Span) -> Self {
        Self { binder, remaining: &call.arguments, span, id: call.id }
    }

    /// Returns the statement being bound and the builtin that it calls.
    pub fn call_site(&self) -> (StatementRef, BuiltinId) {
        (self.binder.context.current, self.id)
    }

    /// Returns the builtin's error unless the number of remaining arguments is in `counts`.
    pub fn check_count(&self, counts: RangeInclusive<usize>) -> BindResult<()> {
        match self.remaining.len() {
            count if counts.contains(&count) => Ok(()),
            count => Err(self.build_count_error(count > *counts.end())),
        }
    }

    fn build_count_error(&self, is_surplus: bool) -> SpannedError {
        let builtin = self.binder.builtins.get(self.id);
        let (message, quantity) = match is_surplus {
            true => (builtin.surplus_message(), "many"),
            false => (builtin.missing_message, "few"),
        };
        let syntax = builtin.signature.syntax.join("` or `");
        let hint = format!("too {quantity} arguments: the form is `{syntax}`");
        SpannedError::from_error(BasicError::new(message).with_hint(hint), self.span)
    }

    /// Binds the next parameter, and returns its node with the binder's current call count. Pass
    /// both to `finish_parameter` after the other parameters are bound.
    pub fn bind_parameter<T: Param>(&mut self) -> BindResult<(T::Node, usize)> {
        Ok((T::bind(self)?, self.binder.call_count))
    }

    /// Returns `node`, adapted by [`Param::preserve_across_call`] if a later argument calls a
    /// FUNCTION. `call_count` is the binder's call count just after `node` was bound.
    pub fn finish_parameter<T: Param>(&self, (node, call_count): (T::Node, usize)) -> T::Node {
        if self.binder.call_count > call_count { T::preserve_across_call(node) } else { node }
    }

    /// Consumes the next argument without binding it.
    pub fn take_argument(&mut self) -> BindResult<&'a Argument> {
        self.remaining.split_off_first().ok_or_else(|| self.build_count_error(false))
    }

    /// Binds the next argument as an expression of any type.
    pub fn bind_expression(&mut self) -> BindResult<(BoundExpr, Span)> {
        self.take_argument().map(|argument| (self.binder.bind_argument(argument), argument.span))
    }

    /// Binds the next argument as an expression of any type, and adds `estimate_cost(expression)`
    /// nanoseconds to the builtin's cost.
    pub fn bind_expression_with_cost(
        &mut self,
        estimate_cost: impl FnOnce(&BoundExpr) -> i64,
    ) -> BindResult<(BoundExpr, Span)> {
        let (bound, span) = self.bind_expression()?;
        self.binder.add_uncounted_cost(CostKey::Builtin(self.id), estimate_cost(&bound), self.span);
        Ok((bound, span))
    }
}
