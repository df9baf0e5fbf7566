//! Boolean expressions.
//!
//! A comparison evaluates to a `bool`, so a branch consumes it with no conversion to 0 or 1.
//! Negation is a flag in each variant, which reduces the six comparison operators to three
//! relations, and OR to AND.

use std::marker::PhantomData;

use super::number::FusableOperation;
use super::{
    Arithmetic, Evaluate, Node, NodeConsumer, Number, Relation, StrOperand, conjunction,
    with_operand,
};
use crate::error::Eval;
use crate::value::Numeric;
use crate::vm::Vm;

pub enum Condition {
    Floats(Comparison<f64>),
    Integers(Comparison<i64>),
    Strings(StringComparison),
    /// The AND of two conditions, negated if the flag is set. `a OR b` is `NOT (NOT a AND NOT b)`.
    And(Box<(Self, Self)>, bool),
    /// A boxed condition, negated if the flag is set.
    Node(BoxedCondition, bool),
}

/// A boxed condition. Its node returns 0 or 1, so that it serves as a number as well.
pub struct BoxedCondition(Node<i64>);

impl Evaluate<bool> for BoxedCondition {
    #[inline(always)]
    fn eval(&self, vm: &mut Vm) -> Eval<bool> {
        Ok(self.0.eval(vm)? != 0)
    }
}

struct ConditionBoxer;

impl NodeConsumer<bool> for ConditionBoxer {
    type Output = BoxedCondition;
    fn consume_node(self, condition: impl Evaluate<bool>) -> BoxedCondition {
        BoxedCondition(Node::new(move |vm| condition.eval(vm).map(i64::from)))
    }
}

pub struct Comparison<T: Numeric> {
    pub relation: Relation,
    pub negated: bool,
    pub left: Number<T>,
    pub right: Number<T>,
}

/// The predicate that a comparison applies to its operands.
trait Predicate<T>: Copy + 'static {
    fn matches(self, a: T, b: T) -> bool;
}

/// Any of the six comparisons as one branchless unsigned range check, so that they share one
/// instantiation. Each is true for one wrapping range of the difference `a - b`.
#[derive(Clone, Copy)]
pub(super) struct RangeTest {
    start: u64,
    length: u64,
}

impl RangeTest {
    pub fn new(relation: Relation, negated: bool) -> Self {
        const SIGN_BIT: u64 = 1 << 63;
        let (start, length) = match relation {
            Relation::Less => (SIGN_BIT, SIGN_BIT),
            Relation::Greater => (1, SIGN_BIT),
            Relation::NotEqual => (1, u64::MAX),
        };
        match negated {
            false => Self { start, length },
            true => Self { start: start.wrapping_add(length), length: length.wrapping_neg() },
        }
    }
}

impl<T: Arithmetic> Predicate<T> for RangeTest {
    #[inline(always)]
    fn matches(self, a: T, b: T) -> bool {
        (a.compare(b) as u64).wrapping_sub(self.start) < self.length
    }
}

/// The relation `Relation::ALL[RELATION]`, selected at compile time. For floats it is faster than a
/// [`RangeTest`].
#[derive(Clone, Copy)]
struct StaticRelation<const RELATION: usize> {
    negated: bool,
}

impl<T: Arithmetic, const RELATION: usize> Predicate<T> for StaticRelation<RELATION> {
    #[inline(always)]
    fn matches(self, a: T, b: T) -> bool {
        Relation::ALL[RELATION].compare_numbers(a, b) != self.negated
    }
}

pub(super) struct Compare<P, A, B, T> {
    predicate: P,
    left: A,
    right: B,
    operand_type: PhantomData<T>,
}

impl<P, A, B, T> Compare<P, A, B, T> {
    pub fn new(predicate: P, left: A, right: B) -> Self {
        Self { predicate, left, right, operand_type: PhantomData }
    }
}

impl<T: 'static, P: Predicate<T>, A: Evaluate<T>, B: Evaluate<T>> Evaluate<bool>
    for Compare<P, A, B, T>
{
    #[inline(always)]
    fn eval(&self, vm: &mut Vm) -> Eval<bool> {
        let (a, b) = (self.left.eval(vm)?, self.right.eval(vm)?);
        Ok(self.predicate.matches(a, b))
    }
}

pub struct StringComparison {
    pub relation: Relation,
    pub negated: bool,
    pub left: StrOperand,
    pub right: StrOperand,
}

impl Evaluate<bool> for StringComparison {
    #[inline(always)]
    fn eval(&self, vm: &mut Vm) -> Eval<bool> {
        let (a, b) = (self.left.eval(vm)?, self.right.eval(vm)?);
        Ok(self.relation.compare_strings(a.0, b.0) != self.negated)
    }
}

/// A consumer for the left operand of a comparison. It passes the complete [`Compare`] node to
/// `consumer`.
struct CompareConsumer<P, B, S> {
    predicate: P,
    right: B,
    consumer: S,
}

impl<T: 'static, P: Predicate<T>, B: Evaluate<T>, S: NodeConsumer<bool>> NodeConsumer<T>
    for CompareConsumer<P, B, S>
{
    type Output = S::Output;
    fn consume_node(self, left: impl Evaluate<T>) -> S::Output {
        self.consumer.consume_node(Compare::new(self.predicate, left, self.right))
    }
}

impl<T: Arithmetic> Comparison<T> {
    /// Returns the comparison `left <> 0`.
    pub fn nonzero(left: Number<T>) -> Self {
        Self {
            relation: Relation::NotEqual,
            negated: false,
            left,
            right: Number::Constant(T::ZERO),
        }
    }

    fn emit<S: NodeConsumer<bool>>(self, predicate: impl Predicate<T>, consumer: S) -> S::Output {
        let Self { left, right, .. } = self;
        match left.as_fusable().filter(|_| left.as_product().is_none()) {
            Some(operation) if let Some(right) = right.as_direct() => {
                operation.emit(CompareConsumer { predicate, right, consumer })
            }
            Some(FusableOperation::ProductSum(sum)) if let Some(right) = right.as_product() => {
                CompareConsumer { predicate, right, consumer }.consume_node(sum)
            }
            _ => {
                with_operand!(
                    |left, right| consumer.consume_node(Compare::new(predicate, left, right))
                )
            }
        }
    }
}

impl Condition {
    pub fn from_fn(function: impl Fn(&mut Vm) -> Eval<bool> + 'static) -> Self {
        Self::Node(ConditionBoxer.consume_node(function), false)
    }

    pub fn negate(mut self) -> Self {
        match &mut self {
            Self::Floats(Comparison { negated, .. })
            | Self::Integers(Comparison { negated, .. })
            | Self::Strings(StringComparison { negated, .. })
            | Self::And(_, negated)
            | Self::Node(_, negated) => *negated = !*negated,
        }
        self
    }

    pub fn and(self, other: Self) -> Self {
        Self::And(Box::new((self, other)), false)
    }

    pub fn or(self, other: Self) -> Self {
        self.negate().and(other.negate()).negate()
    }

    /// Passes the condition to `consumer`, with its root comparison or AND unboxed.
    pub fn emit<S: NodeConsumer<bool>>(self, consumer: S) -> S::Output {
        match self {
            Self::Floats(comparison @ Comparison { relation, negated, .. }) => match relation {
                Relation::Less => comparison.emit(StaticRelation::<0> { negated }, consumer),
                Relation::Greater => comparison.emit(StaticRelation::<1> { negated }, consumer),
                Relation::NotEqual => comparison.emit(StaticRelation::<2> { negated }, consumer),
            },
            Self::Integers(comparison @ Comparison { relation, negated, .. }) => {
                comparison.emit(RangeTest::new(relation, negated), consumer)
            }
            Self::Strings(comparison) => consumer.consume_node(comparison),
            Self::And(operands, negated) => conjunction::emit_and(*operands, negated, consumer),
            Self::Node(node, negated) => {
                consumer.consume_node(move |vm: &mut Vm| Ok(node.eval(vm)? != negated))
            }
        }
    }

    /// Returns the condition as a boxed node.
    pub fn build(self) -> BoxedCondition {
        match self {
            Self::Node(node, false) => node,
            other => other.emit(ConditionBoxer),
        }
    }

    /// Converts to an integer that is 1 if the condition is true and 0 otherwise.
    pub fn into_number(self) -> Number<i64> {
        Number::Node(self.build().0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_matches_relations<T: Arithmetic + std::fmt::Debug>(values: &[T]) {
        for (relation, negated) in
            Relation::ALL.into_iter().flat_map(|relation| [(relation, false), (relation, true)])
        {
            for (a, b) in values.iter().flat_map(|&a| values.iter().map(move |&b| (a, b))) {
                let expected = relation.compare_numbers(a, b) != negated;
                assert_eq!(
                    RangeTest::new(relation, negated).matches(a, b),
                    expected,
                    "{a:?}, {b:?}"
                );
            }
        }
    }

    #[test]
    fn range_test_matches_every_relation() {
        assert_matches_relations(&[i64::MIN, i64::MIN + 1, -1, 0, 1, 2, i64::MAX]);
        assert_matches_relations(&[
            f64::NEG_INFINITY,
            -1.0,
            -0.0,
            0.0,
            0.5,
            f64::INFINITY,
            f64::NAN,
        ]);
    }
}
