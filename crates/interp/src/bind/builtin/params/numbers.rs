//! Numeric parameters. Each adds the estimated cost of its conversion to the builtin's cost.

use mmbasic_cmm2::check_range;

use super::{Arguments, FromParam, Param, ParameterKind, ParameterType};
use crate::bind::{BindResult, costs};
use crate::error::Eval;
use crate::nodes::{ConvertingOperand, DirectOrBoxed, Evaluate, Node, Number};
use crate::value::Value;
use crate::vm::Vm;

impl Arguments<'_, '_> {
    /// Binds the next argument as a float that the builtin can still fuse with.
    pub fn bind_float(&mut self) -> BindResult<Number<f64>> {
        self.bind_expression_with_cost(|x| costs::estimate_conversion(x, false))
            .map(|(x, span)| x.into_float(span))
    }
}

impl Param for f64 {
    type Node = DirectOrBoxed<f64>;
    const TYPE: ParameterType = ParameterType::new(ParameterKind::Float);
    fn bind(arguments: &mut Arguments) -> BindResult<Self::Node> {
        arguments.bind_float().map(Number::into_direct_or_boxed)
    }
}

impl Param for i64 {
    type Node = DirectOrBoxed<i64>;
    const TYPE: ParameterType = ParameterType::new(ParameterKind::Integer);
    fn bind(arguments: &mut Arguments) -> BindResult<Self::Node> {
        arguments
            .bind_expression_with_cost(|n| costs::estimate_conversion(n, true))
            .map(|(n, span)| n.into_integer_operand(span))
    }
}

impl FromParam for i32 {
    type Source = i64;
    #[inline]
    fn from_param(n: i64) -> mmbasic_cmm2::Result<Self> {
        Ok(n.clamp(Self::MIN.into(), Self::MAX.into()) as Self)
    }
}

/// An integer in `MIN..=MAX`.
#[derive(Clone, Copy)]
pub struct IntInRange<const MIN: i64, const MAX: i64>(pub i64);

impl<const MIN: i64, const MAX: i64> IntInRange<MIN, MAX> {
    #[inline]
    pub fn index(self) -> usize {
        const { assert!(MIN >= 0) };
        self.0 as usize
    }
}

/// An `i64` whose rounding is compiled into the builtin, which suits one that does little work.
pub struct InlineInteger(i64);

impl Evaluate<InlineInteger> for ConvertingOperand<i64> {
    #[inline(always)]
    fn eval(&self, vm: &mut Vm) -> Eval<InlineInteger> {
        Evaluate::<i64>::eval(self, vm).map(InlineInteger)
    }
}

impl Param for InlineInteger {
    type Node = ConvertingOperand<i64>;
    const TYPE: ParameterType = i64::TYPE;
    fn bind(arguments: &mut Arguments) -> BindResult<Self::Node> {
        arguments
            .bind_expression_with_cost(|n| costs::estimate_conversion(n, true))
            .map(|(n, span)| n.into_rounding_operand(span))
    }
}

impl<const MIN: i64, const MAX: i64> FromParam for IntInRange<MIN, MAX> {
    type Source = InlineInteger;
    const TYPE: ParameterType = ParameterType { range: Some((MIN, MAX)), ..i64::TYPE };
    #[inline]
    fn from_param(InlineInteger(n): InlineInteger) -> mmbasic_cmm2::Result<Self> {
        check_range(n, MIN, MAX).map(Self)
    }
}

/// A number that the builtin formats as text. The estimated cost includes that.
pub struct Formatted(pub Value);

impl FromParam for Formatted {
    type Source = Value;
    #[inline]
    fn from_param(value: Value) -> mmbasic_cmm2::Result<Self> {
        Ok(Self(value))
    }
    fn bind_source(arguments: &mut Arguments) -> BindResult<Node<Value>> {
        arguments
            .bind_expression_with_cost(costs::estimate_formatting)
            .map(|(expression, _)| expression.into_value())
    }
}
