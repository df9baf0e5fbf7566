//! Expression binding: type inference, constant folding and the selection of typed nodes. An
//! expression whose type is unknown at bind time is bound as `BoundExpr::Dynamic`.

use mmbasic_cmm2::memory::Bytes;
use mmbasic_syntax::ast::{
    Argument, ArgumentValue, BuiltinCall, Expr, ExprKind, InvalidExpr, Operator, Prefix, Reference,
    Span, Type,
};

use super::builtin::Arguments;
use super::{BindResult, Binder};
use crate::cost;
use crate::error::SpannedError;
use crate::nodes::{
    BoundExpr, BytesLvalue, Comparison, Condition, DirectOrBoxed, Evaluate, Node, Number,
    NumberLvalue, Str, StrOperand, StringComparison,
};
use crate::profile::CostKey;
use crate::value::{
    Arithmetic, Buffer, Relation, Value, apply_binary_operator, apply_prefix_operator,
    uses_integer_operands,
};
use crate::variables::{StringSlot, number_cell};

impl Binder<'_> {
    pub fn bind_expression(&mut self, expr: &Expr) -> BoundExpr {
        let bound = self.bind_specializable(expr);
        if self.optimizes { bound } else { bound.into_opaque() }
    }

    fn bind_specializable(&mut self, expr: &Expr) -> BoundExpr {
        let span = expr.span;
        match &expr.kind {
            ExprKind::Integer(n) => BoundExpr::Integer(self.bind_number_literal(*n, span)),
            ExprKind::Float(x) => BoundExpr::Float(self.bind_number_literal(*x, span)),
            ExprKind::String(bytes) => {
                let copy_cost = self.estimate_temporary() + bytes.len() as i64 * cost::COPIED_BYTE;
                self.charge(CostKey::Literal, cost::LITERAL + copy_cost, span);
                if let Some(parameter) = self.get_literal_parameter(span) {
                    let text = StringSlot(parameter);
                    return BoundExpr::String(if self.vm.program.options.escape {
                        build_unescape_node(text, span)
                    } else {
                        Str::Stored(BytesLvalue::Fixed(parameter))
                    });
                }
                match self.vm.program.options.unescape(bytes) {
                    Ok(bytes) => BoundExpr::String(Str::from_bytes(&bytes, span)),
                    Err(error) => BoundExpr::from_error(SpannedError::from_error(error, span)),
                }
            }
            ExprKind::Reference(reference) => self.bind_reference(reference),
            ExprKind::Builtin(call) => {
                self.bind_builtin(call, span).unwrap_or_else(BoundExpr::from_error)
            }
            ExprKind::Bracketed(inner) => self.bind_expression(inner),
            ExprKind::MissingOperand => BoundExpr::Integer(Number::Constant(0)),
            ExprKind::Invalid(invalid) => self.bind_invalid(invalid),
            ExprKind::Prefix(operator, operand) => {
                let operand = self.bind_expression(operand);
                self.charge(CostKey::Prefix(*operator), cost::OPERATOR, span);
                build_prefix(*operator, operand, span)
            }
            ExprKind::Binary(operator, left, right) => {
                self.bind_binary(*operator, left, right, expr)
            }
        }
    }

    /// Returns an expression that evaluates the valid part of `invalid` and then raises its error.
    fn bind_invalid(&mut self, invalid: &InvalidExpr) -> BoundExpr {
        let error = SpannedError::from(&invalid.error);
        let Some(evaluated) = &invalid.evaluated else { return BoundExpr::from_error(error) };
        BoundExpr::Dynamic(match &evaluated.kind {
            // A structure has no value, but is no error before `error`.
            ExprKind::Reference(reference) if self.find_called_function(reference).is_none() => {
                raise_after(self.bind_variable(reference, false), error)
            }
            _ => raise_after(self.bind_expression(evaluated).into_value(), error),
        })
    }

    /// Binds `expr` for a consumer that takes a string if `is_string`, or else a number. The
    /// firmware reports a value of the other type before it reports any text after that value.
    pub(super) fn bind_typed(&mut self, expr: &Expr, is_string: bool) -> BoundExpr {
        let ExprKind::Invalid(invalid) = &expr.kind else { return self.bind_expression(expr) };
        let Some(evaluated) = invalid.evaluated.as_ref().filter(|_| invalid.is_type_checked) else {
            return self.bind_expression(expr);
        };
        let value = self.bind_typed(evaluated, is_string).into_value();
        let error = SpannedError::from(&invalid.error);
        BoundExpr::Dynamic(Node::new(move |vm| match value.eval(vm)? {
            value if matches!(value, Value::String(_)) != is_string => Ok(value),
            _ => Err(vm.raise_spanned(error.clone())),
        }))
    }

    fn bind_binary(
        &mut self,
        operator: Operator,
        left: &Expr,
        right: &Expr,
        expr: &Expr,
    ) -> BoundExpr {
        // The type of a power depends on whether its operands are constants, so they are folded
        // even when optimisations are disabled.
        let optimizes = self.optimizes;
        self.optimizes |= operator == Operator::Power;
        let (first, call_count_before) = (self.bind_expression(left), self.call_count);
        let (second, span) = (self.bind_expression(right), expr.span);
        let right_has_calls = self.call_count > call_count_before;
        self.optimizes = optimizes;
        self.charge_operator(operator, [&first, &second], span);
        match (first, second) {
            (BoundExpr::String(left), BoundExpr::String(right)) if operator == Operator::Add => {
                BoundExpr::String(left.concat(right, right_has_calls, span))
            }
            (left, right) if !right_has_calls => build_binary(operator, left, right, span),
            (BoundExpr::String(Str::Stored(left)), right) => {
                build_deferred_read(operator, left, right, span)
            }
            // Once `left` has been declared, rebinding takes the `Str::Stored` arm above.
            _ if let Some(undeclared) = self.as_undeclared_string(left) => {
                let expr = expr.clone();
                let bind = move |binder: &mut Binder| binder.bind_expression(&expr).into_value();
                BoundExpr::Dynamic(self.bind_lazily(vec![undeclared.clone()], bind))
            }
            (left, right) => build_binary(operator, left.into_copied(), right, span),
        }
    }

    fn as_undeclared_string<'t>(&mut self, expr: &'t Expr) -> Option<&'t Reference> {
        let ExprKind::Reference(reference) = &expr.kind else { return None };
        let is_string = self.get_implicit_type(&reference.name) == Ok(Type::String);
        (is_string && reference.arguments.is_none() && !self.is_declared(reference))
            .then_some(reference)
    }

    fn bind_number_literal<T: Arithmetic>(&mut self, value: T, span: Span) -> Number<T> {
        self.charge_number(T::IS_FLOAT, span);
        match self.get_literal_parameter(span) {
            Some(parameter) => Number::Stored(NumberLvalue::Fixed(number_cell(parameter))),
            None => Number::Constant(value),
        }
    }

    /// Returns the storage of the literal at `span`, if it is a literal parameter.
    fn get_literal_parameter(&self, span: Span) -> Option<Bytes> {
        let literals = self.context.literals.as_ref()?;
        if self.vm.settings.disable_optimizations {
            literals.disable_reuse();
            return None;
        }
        literals.get(span)
    }

    pub fn bind_argument(&mut self, argument: &Argument) -> BoundExpr {
        match &argument.value {
            ArgumentValue::Expr(expr) => self.bind_expression(expr),
            ArgumentValue::Omitted => {
                BoundExpr::from_error(SpannedError::new("Syntax", argument.span))
            }
            ArgumentValue::Unparsed(error) => BoundExpr::from_error(error.into()),
        }
    }

    pub(super) fn bind_integer(&mut self, expr: &Expr) -> DirectOrBoxed<i64> {
        self.bind_typed(expr, false).into_integer_operand(expr.span)
    }

    pub(super) fn bind_string(&mut self, expr: &Expr) -> StrOperand {
        self.bind_typed(expr, true).into_string(expr.span).build()
    }

    pub(super) fn bind_condition(&mut self, expr: &Expr) -> Condition {
        self.bind_typed(expr, false).into_condition(expr.span)
    }

    pub(super) fn bind_builtin(&mut self, call: &BuiltinCall, span: Span) -> BindResult<BoundExpr> {
        let builtin = self.builtins.get(call.id);
        let outer_copies = self.member_copies.take();
        let mut bound = builtin.bind(Arguments::new(self, call, span));
        if let Some(copies) = std::mem::replace(&mut self.member_copies, outer_copies) {
            bound = bound.map(|bound| copies.wrap_builtin(bound));
        }
        self.charge_builtin(builtin, call, matches!(bound, Ok(BoundExpr::String(_))), span);
        bound.map(|bound| self.instrument_builtin(call.id, bound))
    }
}

fn raise_after<T: 'static>(evaluated: Node<T>, error: SpannedError) -> Node<Value> {
    Node::new(move |vm| evaluated.eval(vm).and_then(|_| Err(vm.raise_spanned(error.clone()))))
}

/// Returns a node that applies OPTION ESCAPE to `text`, a literal parameter.
fn build_unescape_node(text: StringSlot, span: Span) -> Str {
    let buffer = Buffer::new();
    Str::Node(Node::new(move |vm| {
        let text = text.get().to_inline_string();
        let view =
            vm.program.options.unescape(&text).and_then(|text| Ok(buffer.store_bytes(&text)?));
        view.map_err(|error| vm.raise(error, span))
    }))
}

/// Builds the node for `$operator` on a number. Both the operator and the type are constants, so
/// the compiler reduces `prefix` to that one case.
macro_rules! typed_prefix {
    ($operator:expr, $operand:expr, $variant:ident, $get:ident, $span:expr) => {{
        let (operand, span) = ($operand.into_direct_or_boxed(), $span);
        BoundExpr::$variant(Number::from_fn(move |vm| {
            let result = apply_prefix_operator($operator, Value::$variant(operand.eval(vm)?));
            result.and_then(Value::$get).map_err(|error| vm.raise(error, span))
        }))
    }};
}

fn build_prefix(operator: Prefix, operand: BoundExpr, span: Span) -> BoundExpr {
    let folded =
        operand.as_constant().and_then(|value| apply_prefix_operator(operator, value).ok());
    if let Some(constant) = folded.and_then(BoundExpr::from_constant) {
        return constant;
    }
    match (operator, operand) {
        (Prefix::Plus, operand) => operand,
        (Prefix::Not, operand) if operand.is_integer() => {
            BoundExpr::Condition(operand.into_condition(span).negate())
        }
        (Prefix::Not, BoundExpr::Float(x)) => typed_prefix!(Prefix::Not, x, Float, to_float, span),
        // A product has the same result, and fuses with its operand and its consumer.
        (Prefix::Minus, number) if number.is_number() => {
            build_binary(Operator::Multiply, number, BoundExpr::Integer(Number::Constant(-1)), span)
        }
        (Prefix::Inv, n) => {
            typed_prefix!(Prefix::Inv, n.into_integer(span), Integer, to_integer, span)
        }
        (_, operand) => {
            let operand = operand.into_value();
            BoundExpr::Dynamic(Node::new(move |vm| {
                apply_prefix_operator(operator, operand.eval(vm)?)
                    .map_err(|error| vm.raise(error, span))
            }))
        }
    }
}

/// Binds `variable operator right`, where `right` calls a FUNCTION. The firmware holds only the
/// address of a string variable during the call, so `operator` reads its value after the call.
fn build_deferred_read(
    operator: Operator,
    variable: BytesLvalue,
    right: BoundExpr,
    span: Span,
) -> BoundExpr {
    let is_condition =
        matches!(right, BoundExpr::String(_)) && Relation::from_operator(operator).is_some();
    let (right, buffer) = (right.into_value(), Buffer::new());
    let result = BoundExpr::Dynamic(Node::new(move |vm| {
        let (left, right) = (StringSlot(variable.eval(vm)?), right.eval(vm)?);
        apply_binary_operator(operator, Value::String(left.get()), right, &buffer)
            .map_err(|error| vm.raise(error, span))
    }));
    if is_condition { BoundExpr::Condition(result.into_condition(span)) } else { result }
}

fn build_binary(operator: Operator, left: BoundExpr, right: BoundExpr, span: Span) -> BoundExpr {
    if let (Some(a), Some(b)) = (left.as_constant(), right.as_constant())
        && let Some(constant) = apply_binary_operator(operator, a, b, &Buffer::new())
            .ok()
            .and_then(BoundExpr::from_constant)
    {
        return constant;
    }
    let both_are_integers = left.is_integer() && right.is_integer();
    // An integer to a negative power is a float.
    let depends_on_value = operator == Operator::Power
        && both_are_integers
        && !matches!(right.as_constant(), Some(Value::Integer(0..)));
    match (left, right) {
        (BoundExpr::Condition(a), BoundExpr::Condition(b)) if operator == Operator::And => {
            BoundExpr::Condition(a.and(b))
        }
        (BoundExpr::Condition(a), BoundExpr::Condition(b)) if operator == Operator::Or => {
            BoundExpr::Condition(a.or(b))
        }
        (BoundExpr::String(a), BoundExpr::String(b))
            if let Some((relation, negated)) = Relation::from_operator(operator) =>
        {
            let (left, right) = (a.build(), b.build());
            BoundExpr::Condition(Condition::Strings(StringComparison {
                relation,
                negated,
                left,
                right,
            }))
        }
        (a, b) if a.is_number() && b.is_number() && !depends_on_value => {
            if uses_integer_operands(operator, both_are_integers) {
                let operands = (a.into_integer(span), b.into_integer(span));
                build_numeric_binary(
                    operator,
                    operands,
                    span,
                    BoundExpr::Integer,
                    Condition::Integers,
                )
            } else {
                let operands = (a.into_float(span), b.into_float(span));
                build_numeric_binary(operator, operands, span, BoundExpr::Float, Condition::Floats)
            }
        }
        (a, b) => {
            let (a, b, buffer) = (a.into_value(), b.into_value(), Buffer::new());
            BoundExpr::Dynamic(Node::new(move |vm| {
                let (a, b) = (a.eval(vm)?, b.eval(vm)?);
                apply_binary_operator(operator, a, b, &buffer)
                    .map_err(|error| vm.raise(error, span))
            }))
        }
    }
}

fn build_numeric_binary<T: Arithmetic>(
    operator: Operator,
    (left, right): (Number<T>, Number<T>),
    span: Span,
    number: fn(Number<T>) -> BoundExpr,
    condition: fn(Comparison<T>) -> Condition,
) -> BoundExpr {
    match Relation::from_operator(operator) {
        Some((relation, negated)) => {
            BoundExpr::Condition(condition(Comparison { relation, negated, left, right }))
        }
        None => number(Number::Binary(operator, Box::new((left, right)), span)),
    }
}
