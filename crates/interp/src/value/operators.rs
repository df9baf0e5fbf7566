//! The semantics of each operator, defined once.
//!
//! An operation is a closure passed to a visitor. The binder's visitors monomorphise it into
//! specialised nodes. [`Apply`] calls it directly, for constant folding and for dynamically typed
//! values.

use std::cmp::Ordering;

use mmbasic_cmm2::{BasicError, memory};
use mmbasic_syntax::ast::{Operator, Prefix};

use super::divisor::Divisor;
use crate::error::Trap;
use crate::value::{Buffer, Numeric, Value};

pub trait BinaryOperation<T>: Fn(T, T) -> Result<T, Trap> + Copy + 'static {}
impl<T, F: Fn(T, T) -> Result<T, Trap> + Copy + 'static> BinaryOperation<T> for F {}

pub trait OperationVisitor<T>: Sized {
    type Output;
    /// Visits an operation frequent enough to specialise for every operand mode.
    fn visit_common(self, operation: impl BinaryOperation<T>) -> Self::Output;
    /// Visits an infrequent operation, for which a visitor may generate fewer specialisations.
    fn visit_rare(self, operation: impl BinaryOperation<T>) -> Self::Output {
        self.visit_common(operation)
    }
}

pub trait Arithmetic: Numeric + From<i8> {
    const ZERO: Self;
    /// The value whose addition leaves every number bit for bit unchanged.
    const ADDITIVE_IDENTITY: Self;
    const IS_FLOAT: bool;
    /// Passes the operation for `operator` to `visitor`. `operator` must not be a comparison, and
    /// `uses_integer_operands` must select this type for it. `right` is the right operand, if that
    /// is a constant.
    fn visit_operation<V: OperationVisitor<Self>>(
        operator: Operator,
        right: Option<Self>,
        visitor: V,
    ) -> V::Output;
    /// Returns a negative, zero or positive integer, as the firmware orders `self` and `other`.
    fn compare(self, other: Self) -> i64;
    fn is_less(self, other: Self) -> bool;
    fn is_not_equal(self, other: Self) -> bool;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
}

impl Arithmetic for f64 {
    const ZERO: Self = 0.0;
    const ADDITIVE_IDENTITY: Self = -0.0;
    const IS_FLOAT: bool = true;

    fn visit_operation<V: OperationVisitor<Self>>(
        operator: Operator,
        _: Option<Self>,
        visitor: V,
    ) -> V::Output {
        match operator {
            Operator::Add => visitor.visit_common(|a: Self, b| Ok(a.plus(b))),
            Operator::Subtract => visitor.visit_common(|a: Self, b| Ok(a.minus(b))),
            Operator::Multiply => visitor.visit_common(|a: Self, b| Ok(a.times(b))),
            Operator::Divide => visitor
                .visit_common(|a, b| if b == 0.0 { Err(Trap::DivideByZero) } else { Ok(a / b) }),
            Operator::Power => visitor.visit_rare(float_power),
            _ => unreachable!("{operator:?} has no float operation"),
        }
    }

    #[inline(always)]
    fn compare(self, other: Self) -> i64 {
        i64::from(other.is_less(self)) - i64::from(self.is_less(other))
    }

    #[inline(always)]
    fn is_less(self, other: Self) -> bool {
        self < other
    }

    /// The firmware tests the sign of the difference, so NaN equals everything.
    #[inline(always)]
    fn is_not_equal(self, other: Self) -> bool {
        self.is_less(other) | other.is_less(self)
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self + other
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self - other
    }

    #[inline(always)]
    fn times(self, other: Self) -> Self {
        self * other
    }
}

#[inline]
fn float_power(base: f64, exponent: f64) -> Result<f64, Trap> {
    let power = if exponent == 2.0 { base * base } else { libm::pow(base, exponent) };
    let overflowed = !power.is_finite() && base.is_finite() && exponent.is_finite();
    if overflowed { Err(Trap::Overflow) } else { Ok(power) }
}

/// `exponent` must not be negative. A negative exponent uses `float_power`.
fn integer_power(mut base: i64, mut exponent: i64) -> Result<i64, Trap> {
    let mut power = 1_i64;
    while exponent > 0 {
        if exponent & 1 == 1 {
            power = power.times(base);
        }
        (base, exponent) = (base.times(base), exponent >> 1);
    }
    Ok(power)
}

#[inline(always)]
fn check_divisor(n: i64) -> Result<i64, Trap> {
    if n == 0 { Err(Trap::DivideByZero) } else { Ok(n) }
}

#[inline(always)]
fn check_shift_count(n: i64) -> Result<u32, Trap> {
    if n < 0 { Err(Trap::NegativeShift) } else { Ok(n.min(64) as u32) }
}

impl Arithmetic for i64 {
    const ZERO: Self = 0;
    const ADDITIVE_IDENTITY: Self = 0;
    const IS_FLOAT: bool = false;

    fn visit_operation<V: OperationVisitor<Self>>(
        operator: Operator,
        right: Option<Self>,
        visitor: V,
    ) -> V::Output {
        match operator {
            Operator::IntegerDivide if let Some(constant) = right.and_then(Divisor::new) => {
                visitor.visit_rare(move |a, _| Ok(constant.quotient(a)))
            }
            Operator::Mod if let Some(constant) = right.and_then(Divisor::new) => {
                visitor.visit_rare(move |a, _| Ok(constant.remainder(a)))
            }
            Operator::Add => visitor.visit_common(|a: Self, b| Ok(a.plus(b))),
            Operator::Subtract => visitor.visit_common(|a: Self, b| Ok(a.minus(b))),
            Operator::Multiply => visitor.visit_common(|a: Self, b| Ok(a.times(b))),
            Operator::IntegerDivide => {
                visitor.visit_rare(|a: Self, b| Ok(a.wrapping_div(check_divisor(b)?)))
            }
            Operator::Mod => visitor.visit_rare(|a: Self, b| Ok(a.wrapping_rem(check_divisor(b)?))),
            Operator::Power => visitor.visit_rare(integer_power),
            Operator::ShiftLeft => {
                visitor.visit_rare(|a: Self, b| Ok(a.unbounded_shl(check_shift_count(b)?)))
            }
            Operator::ShiftRight => visitor
                .visit_rare(|a, b| Ok((a as u64).unbounded_shr(check_shift_count(b)?) as Self)),
            Operator::ShiftRightSigned => {
                visitor.visit_rare(|a: Self, b| Ok(a.unbounded_shr(check_shift_count(b)?)))
            }
            Operator::And => visitor.visit_rare(|a, b| Ok(a & b)),
            Operator::Or => visitor.visit_rare(|a, b| Ok(a | b)),
            Operator::Xor => visitor.visit_rare(|a, b| Ok(a ^ b)),
            _ => unreachable!("{operator:?} has no integer operation"),
        }
    }

    /// The firmware subtracts with wrapping, so integers more than 2^63 apart compare in reverse.
    #[inline(always)]
    fn compare(self, other: Self) -> i64 {
        self.minus(other)
    }

    #[inline(always)]
    fn is_less(self, other: Self) -> bool {
        self.compare(other) < 0
    }

    #[inline(always)]
    fn is_not_equal(self, other: Self) -> bool {
        self != other
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.wrapping_add(other)
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self.wrapping_sub(other)
    }

    #[inline(always)]
    fn times(self, other: Self) -> Self {
        self.wrapping_mul(other)
    }
}

/// Returns whether `operator` converts both operands to integers, rather than to floats.
pub fn uses_integer_operands(operator: Operator, both_are_integers: bool) -> bool {
    use Operator::*;
    match operator {
        Divide => false,
        IntegerDivide | Mod | ShiftLeft | ShiftRight | ShiftRightSigned | And | Or | Xor => true,
        _ => both_are_integers,
    }
}

/// Each of the six comparison operators is one of these relations or its negation, even for NaN.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Relation {
    Less,
    Greater,
    NotEqual,
}

impl Relation {
    pub const ALL: [Self; 3] = [Self::Less, Self::Greater, Self::NotEqual];

    /// Returns the relation and whether it is negated, or `None` if `operator` is not a comparison.
    pub fn from_operator(operator: Operator) -> Option<(Self, bool)> {
        match operator {
            Operator::Less => Some((Self::Less, false)),
            Operator::GreaterOrEqual => Some((Self::Less, true)),
            Operator::Greater => Some((Self::Greater, false)),
            Operator::LessOrEqual => Some((Self::Greater, true)),
            Operator::NotEqual => Some((Self::NotEqual, false)),
            Operator::Equal => Some((Self::NotEqual, true)),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn compare_numbers<T: Arithmetic>(self, a: T, b: T) -> bool {
        match self {
            Self::Less => a.is_less(b),
            Self::Greater => b.is_less(a),
            Self::NotEqual => a.is_not_equal(b),
        }
    }

    #[inline(always)]
    pub fn compare_strings(self, a: memory::Bytes, b: memory::Bytes) -> bool {
        match self {
            Self::Less => memory::compare(a, b) == Ordering::Less,
            Self::Greater => memory::compare(a, b) == Ordering::Greater,
            Self::NotEqual => a.len() != b.len() || a.iter().zip(b).any(|(a, b)| a != b),
        }
    }
}

struct Apply<T>(T, T);

impl<T> OperationVisitor<T> for Apply<T> {
    type Output = Result<T, Trap>;
    fn visit_common(self, operation: impl BinaryOperation<T>) -> Self::Output {
        operation(self.0, self.1)
    }
}

/// Applies `operator` to dynamically typed operands. A concatenation is stored in `buffer`.
#[inline(always)]
pub fn apply_binary_operator(
    operator: Operator,
    a: Value,
    b: Value,
    buffer: &Buffer,
) -> Result<Value, BasicError> {
    let relation = Relation::from_operator(operator);
    let to_boolean = |result: bool, negated: bool| Value::Integer((result != negated).into());
    let both_are_integers = match (a, b) {
        (Value::String(a), Value::String(b)) => {
            return match relation {
                Some((relation, negated)) => {
                    Ok(to_boolean(relation.compare_strings(a.0, b.0), negated))
                }
                None if operator == Operator::Add => {
                    Ok(Value::String(buffer.append_at(buffer.append_at(0, a)?.len(), b)?))
                }
                None => Err(BasicError::new("Invalid operator")),
            };
        }
        (Value::String(_), _) | (_, Value::String(_)) => {
            return Err(BasicError::new("Incompatible types in expression"));
        }
        (Value::Integer(_), Value::Integer(b)) => operator != Operator::Power || b >= 0,
        _ => false,
    };
    Ok(match (uses_integer_operands(operator, both_are_integers), relation) {
        (true, Some((relation, negated))) => {
            to_boolean(relation.compare_numbers(a.to_integer()?, b.to_integer()?), negated)
        }
        (false, Some((relation, negated))) => {
            to_boolean(relation.compare_numbers(a.to_float()?, b.to_float()?), negated)
        }
        (true, None) => Value::Integer(i64::visit_operation(
            operator,
            None,
            Apply(a.to_integer()?, b.to_integer()?),
        )?),
        (false, None) => {
            Value::Float(f64::visit_operation(operator, None, Apply(a.to_float()?, b.to_float()?))?)
        }
    })
}

#[inline(always)]
pub fn apply_prefix_operator(operator: Prefix, value: Value) -> Result<Value, BasicError> {
    Ok(match (operator, value) {
        (Prefix::Plus, _) => value,
        (Prefix::Inv, _) => Value::Integer(!value.to_integer()?),
        (Prefix::Minus, Value::Integer(n)) => Value::Integer(n.wrapping_neg()),
        (Prefix::Minus, _) => Value::Float(-value.to_float()?),
        (Prefix::Not, Value::Integer(n)) => Value::Integer((n == 0).into()),
        (Prefix::Not, _) => Value::Float((value.to_float()? == 0.0).into()),
    })
}
