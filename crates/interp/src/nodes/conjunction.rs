//! AND of conditions, which also implements OR through negation.
//!
//! MMBasic evaluates both operands whatever the value of the left one. If the only possible side
//! effect of the right operand is an out-of-bounds subscript, running just its bounds checks is
//! equivalent and faster.
//!
//! Invariant: a short-circuited AND raises the same error as the eager one.

use mmbasic_syntax::ast::Operator;

use super::condition::{Compare, RangeTest};
use super::lvalue::{Index1d, Index2d};
use super::number::{FusableOperation, ProductSum};
use super::operand::Load;
use super::subscript::OffsetIndex;
use super::{
    Arithmetic, BoxedCondition, Comparison, Condition, Direct, DirectOrBoxed, Evaluate, Node,
    NodeConsumer, Number, NumberLvalue, Subscript,
};
use crate::error::Eval;
use crate::vm::Vm;

/// A comparison of two variables or literals.
type DirectPair<T> = Compare<RangeTest, Load<Direct, T>, Load<Direct, T>, T>;

/// A comparison whose right operand is a variable or literal, by the mode of its left operand.
enum DirectComparison<T> {
    Direct(DirectPair<T>),
    Node(Compare<RangeTest, Node<T>, Load<Direct, T>, T>),
    ProductSum(Compare<RangeTest, ProductSum<T>, Load<Direct, T>, T>),
}

impl<T: Arithmetic> DirectComparison<T> {
    fn new(comparison: Comparison<T>, right: Load<Direct, T>) -> Self {
        let predicate = RangeTest::new(comparison.relation, comparison.negated);
        if let Some(FusableOperation::ProductSum(left)) = comparison.left.as_fusable() {
            return Self::ProductSum(Compare::new(predicate, left, right));
        }
        match comparison.left.into_direct_or_boxed() {
            DirectOrBoxed::Direct(left) => Self::Direct(Compare::new(predicate, left, right)),
            DirectOrBoxed::Node(left) => Self::Node(Compare::new(predicate, left, right)),
        }
    }
}

/// One operand of an AND.
enum Conjunct {
    Floats(DirectComparison<f64>),
    Integers(DirectComparison<i64>),
    Node(BoxedCondition),
}

impl Conjunct {
    fn new(condition: Condition) -> Self {
        match condition {
            Condition::Floats(comparison) if let Some(right) = comparison.right.as_direct() => {
                Self::Floats(DirectComparison::new(comparison, right))
            }
            Condition::Integers(comparison) if let Some(right) = comparison.right.as_direct() => {
                Self::Integers(DirectComparison::new(comparison, right))
            }
            other => Self::Node(other.build()),
        }
    }
}

/// Instantiates `$body` for each form of [`Conjunct`] that `$condition` can have.
macro_rules! with_conjunct {
    ($condition:expr, |$conjunct:ident| $body:expr) => {
        match Conjunct::new($condition) {
            Conjunct::Floats(DirectComparison::Direct($conjunct)) => $body,
            Conjunct::Floats(DirectComparison::Node($conjunct)) => $body,
            Conjunct::Floats(DirectComparison::ProductSum($conjunct)) => $body,
            Conjunct::Integers(DirectComparison::ProductSum($conjunct)) => $body,
            Conjunct::Integers(DirectComparison::Direct($conjunct)) => $body,
            Conjunct::Integers(DirectComparison::Node($conjunct)) => $body,
            Conjunct::Node($conjunct) => $body,
        }
    };
}

/// An AND that evaluates both operands without a branch.
struct And<A, B> {
    left: A,
    right: B,
    negated: bool,
}

impl<A: Evaluate<bool>, B: Evaluate<bool>> Evaluate<bool> for And<A, B> {
    #[inline(always)]
    fn eval(&self, vm: &mut Vm) -> Eval<bool> {
        Ok((self.left.eval(vm)? & self.right.eval(vm)?) != self.negated)
    }
}

/// The AND of up to four comparisons of variables or literals, such as a test of coordinates
/// against a rectangle. A shorter chain repeats its last comparison.
struct DirectChain<T> {
    comparisons: [DirectPair<T>; 4],
    negated: bool,
}

impl<T: Arithmetic> DirectChain<T> {
    /// Returns `None` unless there are three or four `conjuncts`, and `as_comparison` finds a
    /// comparison of direct operands in each.
    fn new(
        conjuncts: &[&Condition],
        negated: bool,
        as_comparison: impl Fn(&Condition) -> Option<&Comparison<T>>,
    ) -> Option<Self> {
        let (&[first, second, third] | &[first, second, third, _]) = conjuncts else { return None };
        let [a, b, c, d] = [first, second, third, conjuncts.last()?].map(|conjunct| {
            let Comparison { relation, negated, left, right } = as_comparison(conjunct)?;
            let predicate = RangeTest::new(*relation, *negated);
            Some(Compare::new(predicate, left.as_direct()?, right.as_direct()?))
        });
        Some(Self { comparisons: [a?, b?, c?, d?], negated })
    }
}

impl<T: Arithmetic> Evaluate<bool> for DirectChain<T> {
    #[inline(always)]
    fn eval(&self, vm: &mut Vm) -> Eval<bool> {
        let [a, b, c, d] = &self.comparisons;
        Ok((a.eval(vm)? && b.eval(vm)? && c.eval(vm)? && d.eval(vm)?) != self.negated)
    }
}

/// Appends the operands of the chain of ANDs `condition` to `conjuncts`.
fn collect_conjuncts<'a>(condition: &'a Condition, conjuncts: &mut Vec<&'a Condition>) {
    match condition {
        Condition::And(operands, false) => {
            collect_conjuncts(&operands.0, conjuncts);
            collect_conjuncts(&operands.1, conjuncts);
        }
        other => conjuncts.push(other),
    }
}

/// An array element whose subscripts must be in bounds, although its value is unused.
enum BoundsCheck {
    Index1d(Index1d<OffsetIndex>),
    Index2d(Index2d<OffsetIndex>),
}

/// An AND that evaluates `right` only if `left` is true, and otherwise runs `bounds_checks`.
struct ShortCircuitAnd<A> {
    left: A,
    right: BoxedCondition,
    bounds_checks: Box<[BoundsCheck]>,
    negated: bool,
}

impl<A: Evaluate<bool>> Evaluate<bool> for ShortCircuitAnd<A> {
    #[inline(always)]
    fn eval(&self, vm: &mut Vm) -> Eval<bool> {
        if self.left.eval(vm)? {
            return Ok(self.right.eval(vm)? != self.negated);
        }
        for check in &self.bounds_checks {
            match check {
                BoundsCheck::Index1d(element) => element.eval(vm)?,
                BoundsCheck::Index2d(element) => element.eval(vm)?,
            };
        }
        Ok(self.negated)
    }
}

/// The distinct array elements that expressions read, in evaluation order. Each method returns
/// `None` if its expression can have another effect, such as a call or a different error.
#[derive(Default)]
struct ElementReads<'a>(Vec<&'a NumberLvalue>);

impl<'a> ElementReads<'a> {
    fn visit_number<T: Arithmetic>(&mut self, number: &'a Number<T>) -> Option<()> {
        use Operator::{Add, And, Multiply, Or, Subtract, Xor};
        match number {
            Number::Constant(_) | Number::Stored(NumberLvalue::Fixed(_)) => {}
            Number::Stored(
                element @ (NumberLvalue::Index1d(_, Subscript::OffsetIndex(_), _)
                | NumberLvalue::Index2d(
                    _,
                    Subscript::OffsetIndex(_),
                    Subscript::OffsetIndex(_),
                    _,
                )),
            ) => {
                if !self.0.iter().any(|previous| previous.is_same(element)) {
                    self.0.push(element);
                }
            }
            Number::Binary(Add | Subtract | Multiply | And | Or | Xor, operands, _) => {
                self.visit_number(&operands.0)?;
                self.visit_number(&operands.1)?;
            }
            Number::Converted(integer, _) if T::IS_FLOAT => self.visit_number(integer)?,
            _ => return None,
        }
        Some(())
    }

    fn visit_comparison<T: Arithmetic>(&mut self, comparison: &'a Comparison<T>) -> Option<()> {
        self.visit_number(&comparison.left)?;
        self.visit_number(&comparison.right)
    }

    fn visit_condition(&mut self, condition: &'a Condition) -> Option<()> {
        match condition {
            Condition::Floats(comparison) => self.visit_comparison(comparison),
            Condition::Integers(comparison) => self.visit_comparison(comparison),
            Condition::And(operands, _) => {
                self.visit_condition(&operands.0)?;
                self.visit_condition(&operands.1)
            }
            Condition::Strings(..) | Condition::Node(..) => None,
        }
    }
}

/// Returns the bounds checks that are equivalent to evaluating `right` after `left`, or `None` if
/// `right` can have another effect. Elements that `left` has already checked are omitted.
fn collect_bounds_checks(left: &Condition, right: &Condition) -> Option<Box<[BoundsCheck]>> {
    let mut reads = ElementReads::default();
    if reads.visit_condition(left).is_none() {
        // `left` may modify a subscript after using it, so its bounds checks cannot be reused.
        reads.0.clear();
    }
    let checked_count = reads.0.len();
    reads.visit_condition(right)?;
    let to_bounds_check = |element: &&NumberLvalue| {
        element
            .as_index_1d()
            .map(BoundsCheck::Index1d)
            .or_else(|| element.as_index_2d().map(BoundsCheck::Index2d))
    };
    reads.0[checked_count..].iter().map(to_bounds_check).collect()
}

/// Passes `left AND right`, negated if `negated` is set, to `consumer`.
pub(super) fn emit_and<S: NodeConsumer<bool>>(
    (mut left, mut right): (Condition, Condition),
    negated: bool,
    consumer: S,
) -> S::Output {
    // Reassociate `(a AND b) AND c` as `a AND (b AND c)`, so that `a` can short-circuit the rest.
    while let Condition::And(operands, false) = left {
        (left, right) = (operands.0, operands.1.and(right));
    }
    let mut conjuncts = vec![&left];
    collect_conjuncts(&right, &mut conjuncts);
    if let Some(chain) = DirectChain::new(&conjuncts, negated, |conjunct| match conjunct {
        Condition::Floats(comparison) => Some(comparison),
        _ => None,
    }) {
        return consumer.consume_node(chain);
    }
    if let Some(chain) = DirectChain::new(&conjuncts, negated, |conjunct| match conjunct {
        Condition::Integers(comparison) => Some(comparison),
        _ => None,
    }) {
        return consumer.consume_node(chain);
    }
    // Skipping only one comparison is not worth a branch that may be mispredicted.
    if let Condition::And(..) = right
        && let Some(bounds_checks) = collect_bounds_checks(&left, &right)
    {
        let right = right.build();
        return with_conjunct!(left, |left| consumer.consume_node(ShortCircuitAnd {
            left,
            right,
            bounds_checks,
            negated
        }));
    }
    with_conjunct!(left, |left| with_conjunct!(right, |right| consumer.consume_node(And {
        left,
        right,
        negated
    })))
}
