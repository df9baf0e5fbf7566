//! Numeric expressions, and the fusion of operators with their operands.
//!
//! A [`Number`] stays an inspectable tree until it is emitted, so that patterns such as
//! `a * b + c * d` can be matched and compiled into one node.
//!
//! Invariant: a fused node has the same result, bit for bit, as the unfused tree.

use std::marker::PhantomData;

use mmbasic_syntax::ast::{Operator, Span};

use super::operand::{Linear, Load, Product};
use super::{
    Arithmetic, BoxingConsumer, Converted, Direct, Evaluate, Node, NodeConsumer, NumberLvalue,
    SpecializationSet, with_operand,
};
use crate::error::Eval;
use crate::value::{BinaryOperation, Numeric, OperationVisitor, rounding};
use crate::variables::NumberCell;
use crate::vm::Vm;

/// A float or integer expression.
pub enum Number<T: Numeric> {
    Constant(T),
    /// A variable or an array element.
    Stored(NumberLvalue),
    Binary(Operator, Box<(Self, Self)>, Span),
    /// A conversion from the other numeric type.
    Converted(Box<Number<T::Other>>, Span),
    Node(Node<T>),
}

struct Binary<Op, A, B> {
    operation: Op,
    left: A,
    right: B,
    span: Span,
}

impl<T, Op: BinaryOperation<T>, A: Evaluate<T>, B: Evaluate<T>> Evaluate<T> for Binary<Op, A, B> {
    #[inline(always)]
    fn eval(&self, vm: &mut Vm) -> Eval<T> {
        let (a, b) = (self.left.eval(vm)?, self.right.eval(vm)?);
        (self.operation)(a, b).map_err(|trap| vm.raise_trap(trap, self.span))
    }
}

/// Emits a binary operation that is specialised for the addressing modes of both operands.
struct BinaryEmitter<T: Numeric, S>((Number<T>, Number<T>), Span, S);

impl<T: Arithmetic, S: NodeConsumer<T>> OperationVisitor<T> for BinaryEmitter<T, S> {
    type Output = S::Output;

    fn visit_common(self, operation: impl BinaryOperation<T>) -> S::Output {
        let Self((left, right), span, consumer) = self;
        with_operand!(|left, right| consumer.consume_node(Binary { operation, left, right, span }))
    }

    fn visit_rare(self, operation: impl BinaryOperation<T>) -> S::Output {
        NarrowEmitter(self).visit_common(operation)
    }
}

/// Emits every operation for only the modes of [`SpecializationSet::Converted`].
struct NarrowEmitter<T: Numeric, S>(BinaryEmitter<T, S>);

impl<T: Arithmetic, S: NodeConsumer<T>> OperationVisitor<T> for NarrowEmitter<T, S> {
    type Output = S::Output;

    fn visit_common(self, operation: impl BinaryOperation<T>) -> S::Output {
        let BinaryEmitter((left, right), span, consumer) = self.0;
        with_operand!(@narrow into_converted_operand; consumer.consume_node(Binary { operation, left, right, span }); left right)
    }
}

/// A consumer that boxes its node together with a function of the node's value.
struct MapConsumer<F>(F);

impl<T, U: 'static, F: Fn(T) -> U + 'static> NodeConsumer<T> for MapConsumer<F> {
    type Output = Node<U>;
    fn consume_node(self, operand: impl Evaluate<T>) -> Node<U> {
        Node::new(move |vm| operand.eval(vm).map(&self.0))
    }
}

/// These are not generic, so that a calling crate does not instantiate the specialised nodes again.
impl Number<f64> {
    pub fn floor(self) -> Number<i64> {
        Number::Node(self.map(rounding::floor))
    }

    pub fn abs(self) -> Self {
        Self::Node(self.map(f64::abs))
    }

    /// Returns a node that applies `function` to the expression, whose root is unboxed unless it
    /// has an element or a product as an operand.
    fn map<U: 'static>(self, function: impl Fn(f64) -> U + 'static) -> Node<U> {
        let consumer = MapConsumer(function);
        let is_narrow =
            |operand: &Self| operand.specialization_set() == SpecializationSet::Converted;
        match self {
            Self::Binary(operator, operands, span)
                if is_narrow(&operands.0) && is_narrow(&operands.1) =>
            {
                let emitter = NarrowEmitter(BinaryEmitter(*operands, span, consumer));
                f64::visit_operation(operator, None, emitter)
            }
            operand => with_operand!(|operand| consumer.consume_node(operand)),
        }
    }
}

/// An operation with so few forms that each consumer can be monomorphised for all of them.
pub(super) enum FusableOperation<T> {
    /// An operator on two variables or literals. The `Option` holds the right operand's value if
    /// that is a literal.
    Binary(Operator, [Load<Direct, T>; 2], Option<T>, Span),
    ProductSum(ProductSum<T>),
}

/// `a * b + c * d` or `a * b - c * d`: a squared distance, a dot product or a rotation.
pub(super) type ProductSum<T> = Sum<Product<T>, Product<T>>;

/// Emits a binary operation on two direct operands.
struct DirectBinaryEmitter<T, S>([Load<Direct, T>; 2], Span, S);

impl<T: Arithmetic, S: NodeConsumer<T>> OperationVisitor<T> for DirectBinaryEmitter<T, S> {
    type Output = S::Output;

    fn visit_common(self, operation: impl BinaryOperation<T>) -> S::Output {
        let Self([left, right], span, consumer) = self;
        consumer.consume_node(Binary { operation, left, right, span })
    }
}

impl<T: Arithmetic> FusableOperation<T> {
    pub fn emit<S: NodeConsumer<T>>(self, consumer: S) -> S::Output {
        match self {
            Self::Binary(operator, operands, right_constant, span) => T::visit_operation(
                operator,
                right_constant,
                DirectBinaryEmitter(operands, span, consumer),
            ),
            Self::ProductSum(sum) => consumer.consume_node(sum),
        }
    }
}

/// A consumer that adds the variable or literal `addend` to its node, or subtracts it, and passes
/// the resulting [`Sum`] to `consumer`.
struct SumConsumer<T, S> {
    addend: Load<Direct, T>,
    subtracts: bool,
    consumer: S,
}

/// `rest + addend`, or `rest - addend` if `subtracts` is set.
pub(super) struct Sum<E, A> {
    rest: E,
    addend: A,
    subtracts: bool,
}

impl<T: Arithmetic, E: Evaluate<T>, A: Evaluate<T>> Evaluate<T> for Sum<E, A> {
    #[inline(always)]
    fn eval(&self, vm: &mut Vm) -> Eval<T> {
        let (rest, addend) = (self.rest.eval(vm)?, self.addend.eval(vm)?);
        Ok(if self.subtracts { rest.minus(addend) } else { rest.plus(addend) })
    }
}

impl<T: Arithmetic, S: NodeConsumer<T>> NodeConsumer<T> for SumConsumer<T, S> {
    type Output = S::Output;
    fn consume_node(self, rest: impl Evaluate<T>) -> S::Output {
        let Self { addend, subtracts, consumer } = self;
        consumer.consume_node(Sum { rest, addend, subtracts })
    }
}

/// A consumer that boxes a load from its lvalue node.
struct LoadConsumer<T>(PhantomData<T>);

impl<T: Numeric> NodeConsumer<NumberCell> for LoadConsumer<T> {
    type Output = Node<T>;
    fn consume_node(self, lvalue: impl Evaluate<NumberCell>) -> Node<T> {
        BoxingConsumer.consume_node(Load::new(lvalue))
    }
}

impl<T: Arithmetic> Number<T> {
    pub fn from_fn(function: impl Fn(&mut Vm) -> Eval<T> + 'static) -> Self {
        Self::Node(Node::new(function))
    }

    fn as_constant(&self) -> Option<T> {
        if let Self::Constant(value) = self { Some(*value) } else { None }
    }

    /// Matches an addition or a subtraction, and returns `(left, right, is_subtraction)`.
    fn as_sum(&self) -> Option<(&Self, &Self, bool)> {
        match self {
            Self::Binary(operator @ (Operator::Add | Operator::Subtract), operands, _) => {
                Some((&operands.0, &operands.1, *operator == Operator::Subtract))
            }
            _ => None,
        }
    }

    /// Matches `lvalue + increment`, where `is_eligible(increment)` is true, or `lvalue - literal`.
    /// Returns the signed increment, or the unchanged expression as `Err`.
    pub(crate) fn extract_increment(
        self,
        lvalue: &NumberLvalue,
        is_eligible: impl Fn(&Self) -> bool,
    ) -> Result<Self, Self> {
        let is_target =
            |first: &Self| matches!(first, Self::Stored(first) if first.is_same(lvalue));
        match self {
            Self::Binary(Operator::Add, operands, _)
                if is_target(&operands.0) && is_eligible(&operands.1) =>
            {
                Ok(operands.1)
            }
            _ if let Some((first, Self::Constant(n), true)) = self.as_sum()
                && is_target(first) =>
            {
                Ok(Self::Constant(T::ADDITIVE_IDENTITY.minus(*n)))
            }
            _ => Err(self),
        }
    }

    /// Matches a variable or literal with an optional constant addend, and returns `(cell, addend)`.
    pub(super) fn as_offset_variable(&self) -> Option<(NumberCell, T)> {
        let (variable, addend) = self.split_addend();
        Some((variable.as_cell()?, addend))
    }

    /// Matches an expression of variables and literals that equals `a * b + c`: one of them, a
    /// product, or either plus or minus another.
    pub(crate) fn as_linear(&self) -> Option<Linear<T>> {
        let get_literal = |value: T| Self::Constant(value).as_cell();
        let as_term = |number: &Self| match number {
            Self::Binary(Operator::Multiply, operands, _) => {
                Some((operands.0.as_cell()?, operands.1.as_cell()?))
            }
            _ => Some((number.as_cell()?, get_literal(T::from(1))?)),
        };
        let (rest, addend) = self.split_addend();
        let ((a, b), c) = match (as_term(rest), self.as_sum()) {
            (Some(term), _) => (term, get_literal(addend)?),
            (_, Some((left, right, true))) => {
                ((right.as_cell()?, get_literal(T::from(-1))?), left.as_cell()?)
            }
            (_, Some((left, right, false))) => {
                as_term(left).zip(right.as_cell()).or_else(|| as_term(right).zip(left.as_cell()))?
            }
            _ => return None,
        };
        Some(Linear([a, b, c], PhantomData))
    }

    /// Splits `rest + constant` or `rest - constant` into `rest` and the signed constant. For any
    /// other expression, returns `self` and the additive identity.
    pub(super) fn split_addend(&self) -> (&Self, T) {
        match self.as_sum() {
            Some((rest, Self::Constant(n), false)) => (rest, *n),
            Some((rest, Self::Constant(n), true)) => (rest, T::ADDITIVE_IDENTITY.minus(*n)),
            _ => (self, T::ADDITIVE_IDENTITY),
        }
    }

    pub(super) fn as_fusable(&self) -> Option<FusableOperation<T>> {
        let Self::Binary(operator, operands, span) = self else { return None };
        if let Some((left, right, subtracts)) = self.as_sum()
            && let (Some(rest), Some(addend)) = (left.as_product(), right.as_product())
        {
            return Some(FusableOperation::ProductSum(Sum { rest, addend, subtracts }));
        }
        let loads = [operands.0.as_direct()?, operands.1.as_direct()?];
        Some(FusableOperation::Binary(*operator, loads, operands.1.as_constant(), *span))
    }

    /// Returns the expression as a boxed node.
    #[inline(never)]
    pub(crate) fn build(self) -> Node<T> {
        if let Some((rest, last, subtracts)) = self.as_sum()
            && rest.as_product().is_none()
            && let (Some(rest), Some(addend)) = (rest.as_fusable(), last.as_direct())
        {
            return rest.emit(SumConsumer { addend, subtracts, consumer: BoxingConsumer });
        }
        match self {
            Self::Constant(value) => Node::new(move |_| Ok(value)),
            Self::Stored(lvalue) => lvalue.emit(LoadConsumer(PhantomData)),
            Self::Binary(..) => self.emit(BoxingConsumer),
            Self::Converted(source, span) => {
                let source = *source;
                with_operand!(|source| BoxingConsumer.consume_node(Converted::new(source, span)))
            }
            Self::Node(node) => node,
        }
    }

    /// Passes the expression to `consumer`. If the root operator only adds a variable or literal, as
    /// in `total = total + a * b(i)`, the operator below it is unboxed too. The addend may be read
    /// out of order, so the expression must not be able to modify a variable.
    pub(crate) fn emit_sum<S: NodeConsumer<T>>(self, consumer: S) -> S::Output {
        let is_nested =
            |number: &Self| matches!(number, Self::Binary(..)) && number.as_product().is_none();
        let (addend, is_addend_last, subtracts) = match self.as_sum() {
            Some((rest, last, subtracts)) if is_nested(rest) => (last.as_direct(), true, subtracts),
            Some((first, rest, false)) if is_nested(rest) => (first.as_direct(), false, false),
            _ => (None, false, false),
        };
        match (self, addend) {
            (Self::Binary(_, operands, _), Some(addend)) => {
                let rest = if is_addend_last { operands.0 } else { operands.1 };
                rest.emit(SumConsumer { addend, subtracts, consumer })
            }
            (number, _) => number.emit(consumer),
        }
    }

    /// Passes the expression to `consumer`, with its root operator and that operator's operands
    /// unboxed.
    pub(crate) fn emit<S: NodeConsumer<T>>(self, consumer: S) -> S::Output {
        match self {
            Self::Binary(operator, operands, span) => T::visit_operation(
                operator,
                operands.1.as_constant(),
                BinaryEmitter(*operands, span, consumer),
            ),
            operand => with_operand!(|operand| consumer.consume_node(operand)),
        }
    }
}
