//! Argument moves: the nodes that store arguments in the frame of the callee on each call.

use std::rc::Rc;

use mmbasic_cmm2::memory::{self, Bytes};

use crate::error::Eval;
use crate::nodes::{Evaluate, Linear, Node, NodeConsumer, Number};
use crate::value::{Arithmetic, Numeric};
use crate::variables::{ArrayDescriptor, NumberCell, ValueType, number_cell};
use crate::vm::Vm;

/// The initialisation of one parameter or result variable.
pub(super) enum ArgumentMove {
    Float(NumberMove<f64>),
    Integer(NumberMove<i64>),
    Other(Node<()>),
}

/// A number passed by value.
pub(super) struct NumberMove<T> {
    destination: NumberCell,
    source: NumberSource<T>,
}

enum NumberSource<T> {
    /// This saves a node in calls such as `f(n - 1)` and `f(y * 8 + x)`.
    Linear(Linear<T>),
    Node(Node<T>),
}

impl<T: Arithmetic> NumberMove<T> {
    pub fn new(destination: Bytes, value: Number<T>) -> Self {
        let source = match value.as_linear() {
            Some(linear) => NumberSource::Linear(linear),
            None => NumberSource::Node(value.build()),
        };
        Self { destination: number_cell(destination), source }
    }
}

impl<T: Arithmetic> Evaluate<()> for NumberMove<T> {
    #[inline(always)]
    fn eval(&self, vm: &mut Vm) -> Eval<()> {
        match &self.source {
            NumberSource::Linear(linear) => self.destination.set(linear.get().to_word()),
            NumberSource::Node(node) => self.destination.set(node.eval(vm)?.to_word()),
        }
        Ok(())
    }
}

/// Any number of moves. The leading linear floats need no test of their kind.
struct MoveList {
    floats: Vec<(NumberCell, Linear<f64>)>,
    others: Vec<ArgumentMove>,
}

impl MoveList {
    fn new(moves: Vec<ArgumentMove>) -> Self {
        let mut list = Self { floats: Vec::new(), others: Vec::new() };
        for argument_move in moves {
            match argument_move {
                ArgumentMove::Float(NumberMove {
                    destination,
                    source: NumberSource::Linear(linear),
                }) if list.others.is_empty() => {
                    list.floats.push((destination, linear));
                }
                other => list.others.push(other),
            }
        }
        list
    }
}

impl Evaluate<()> for MoveList {
    #[inline(always)]
    fn eval(&self, vm: &mut Vm) -> Eval<()> {
        for (destination, linear) in &self.floats {
            destination.set(linear.get().to_word());
        }
        self.others.iter().try_for_each(|argument_move| argument_move.eval(vm))
    }
}

impl Evaluate<()> for ArgumentMove {
    #[inline(always)]
    fn eval(&self, vm: &mut Vm) -> Eval<()> {
        match self {
            Self::Float(number_move) => number_move.eval(vm),
            Self::Integer(number_move) => number_move.eval(vm),
            Self::Other(node) => node.eval(vm),
        }
    }
}

impl ArgumentMove {
    pub fn clear(value_type: ValueType, bytes: Bytes) -> Self {
        // A string's first word holds its length.
        if !matches!(value_type, ValueType::Structure(_)) {
            return Self::Float(NumberMove::new(bytes, Number::Constant(0.0)));
        }
        Self::Other(Node::new(move |_| {
            memory::fill(bytes, 0);
            Ok(())
        }))
    }
}

/// Expands `$body` once for each variant of [`ArgumentMove`].
macro_rules! with_move {
    ($argument_move:expr, |$node:ident| $body:expr) => {
        match $argument_move {
            ArgumentMove::Float($node) => $body,
            ArgumentMove::Integer($node) => $body,
            ArgumentMove::Other($node) => $body,
        }
    };
}

/// Passes `moves` to `consumer` as one node, which is unrolled for up to two moves.
pub(super) fn emit_moves<S: NodeConsumer<()>>(
    mut moves: Vec<ArgumentMove>,
    consumer: S,
) -> S::Output {
    if moves.len() > 2 {
        return consumer.consume_node(MoveList::new(moves));
    }
    match (moves.pop(), moves.pop()) {
        (None, _) => consumer.consume_node(|_: &mut Vm| Ok(())),
        (Some(only), None) => with_move!(only, |only| consumer.consume_node(only)),
        (Some(second), Some(first)) => {
            with_move!(first, |first| with_move!(second, |second| consumer
                .consume_node(Sequence(first, second))))
        }
    }
}

pub(super) struct Sequence<A, B>(pub A, pub B);

impl<A: Evaluate<()>, B: Evaluate<()>> Evaluate<()> for Sequence<A, B> {
    #[inline(always)]
    fn eval(&self, vm: &mut Vm) -> Eval<()> {
        self.0.eval(vm)?;
        self.1.eval(vm)
    }
}

/// Builds a node that stores the address of an lvalue in a by-reference parameter.
pub(super) struct PointerMoveBuilder(pub Rc<ArrayDescriptor>);

impl NodeConsumer<NumberCell> for PointerMoveBuilder {
    type Output = Node<()>;
    fn consume_node(self, location: impl Evaluate<NumberCell>) -> Node<()> {
        Node::new(move |vm| location.eval(vm).map(|cell| self.0.set_referent(cell)))
    }
}
