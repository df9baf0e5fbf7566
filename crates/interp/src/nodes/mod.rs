//! Typed expression trees, which statement handlers evaluate.
//!
//! A node is a value that implements [`Evaluate`]. Small nodes nest by value, so `dx * dx` or
//! `a(i)` monomorphises to one function whose node holds the operand addresses. [`Node`] boxes the
//! deeper subtrees. The binder first represents an expression as a [`BoundExpr`], which it can
//! still inspect, and then emits it to a [`NodeConsumer`]. An assignment or an IF is such a
//! consumer, so it compiles into the same function as the root operator of its expression.
//!
//! Invariant: building a node never raises an error. An invalid expression becomes a node that
//! raises the error when it is evaluated.

mod condition;
mod conjunction;
mod lvalue;
mod number;
mod operand;
mod string;
mod subscript;

pub use condition::{BoxedCondition, Comparison, Condition, StringComparison};
pub use lvalue::{ArrayLvalue, BytesElement, BytesLvalue, NumberLvalue};
use mmbasic_syntax::ast::Span;
pub use number::Number;
pub(crate) use operand::with_operand;
pub use operand::{
    Converted, ConvertingOperand, Direct, DirectOrBoxed, Linear, Operand, SpecialOrSimple,
    SpecializationSet, with_direct_or_boxed,
};
pub use string::{Str, StrOperand};
pub use subscript::{FloatOffsetIndex, Subscript, VariableIndex};

use crate::error::{Eval, SpannedError};
use crate::value::rounding::{round, round_trip_through_float};
use crate::value::{Arithmetic, Buffer, Relation, Value};
use crate::vm::Vm;

/// A node that evaluates to a `T`.
pub trait Evaluate<T>: 'static {
    fn eval(&self, vm: &mut Vm) -> Eval<T>;
}

impl<T, F: Fn(&mut Vm) -> Eval<T> + 'static> Evaluate<T> for F {
    #[inline(always)]
    fn eval(&self, vm: &mut Vm) -> Eval<T> {
        self(vm)
    }
}

/// A boxed subtree.
///
/// Dispatch is through a vtable. Storing a function pointer in the node, or aligning functions to
/// 64 bytes, measured no faster: the time is a chain of dependent loads.
pub struct Node<T>(Box<dyn Evaluate<T>>);

impl<T: 'static> Node<T> {
    pub fn new(function: impl Fn(&mut Vm) -> Eval<T> + 'static) -> Self {
        Self(Box::new(function))
    }

    /// Returns a node that raises `error` when it is evaluated.
    pub fn from_error(error: SpannedError) -> Self {
        Self::new(move |vm| Err(vm.raise_spanned(error.clone())))
    }
}

impl<T: 'static> Evaluate<T> for Node<T> {
    #[inline(always)]
    fn eval(&self, vm: &mut Vm) -> Eval<T> {
        self.0.eval(vm)
    }
}

/// A generic continuation. `consume_node` is monomorphised for each concrete node type, so the node
/// is inlined into whatever the consumer builds.
pub trait NodeConsumer<T> {
    type Output;
    fn consume_node(self, node: impl Evaluate<T>) -> Self::Output;
}

/// The consumer that boxes its node.
pub struct BoxingConsumer;

impl<T: 'static> NodeConsumer<T> for BoxingConsumer {
    type Output = Node<T>;
    fn consume_node(self, node: impl Evaluate<T>) -> Node<T> {
        Node(Box::new(node))
    }
}

/// A bound expression, tagged with its static type.
pub enum BoundExpr {
    Float(Number<f64>),
    Integer(Number<i64>),
    /// An integer that is 0 or 1.
    Condition(Condition),
    String(Str),
    /// An expression whose type is determined at run time.
    Dynamic(Node<Value>),
    /// A builtin command.
    Command(Node<()>),
}

impl BoundExpr {
    pub fn from_error(error: SpannedError) -> Self {
        Self::Dynamic(Node::from_error(error))
    }

    /// Returns the value if the expression is a numeric constant.
    pub fn as_constant(&self) -> Option<Value> {
        match self {
            Self::Float(Number::Constant(x)) => Some(Value::Float(*x)),
            Self::Integer(Number::Constant(n)) => Some(Value::Integer(*n)),
            _ => None,
        }
    }

    /// Returns the constant expression for a numeric `value`, or `None` for a string.
    pub fn from_constant(value: Value) -> Option<Self> {
        match value {
            Value::Float(x) => Some(Self::Float(Number::Constant(x))),
            Value::Integer(n) => Some(Self::Integer(Number::Constant(n))),
            Value::String(_) => None,
        }
    }

    pub fn is_integer(&self) -> bool {
        matches!(self, Self::Integer(_) | Self::Condition(_))
    }

    pub fn is_number(&self) -> bool {
        self.is_integer() || matches!(self, Self::Float(_))
    }

    pub fn into_value(self) -> Node<Value> {
        match self {
            Self::Float(x) => {
                with_direct_or_boxed!(x.into_direct_or_boxed(), |x| Node::new(move |vm| x
                    .eval(vm)
                    .map(Value::Float)))
            }
            Self::Integer(n) => {
                with_direct_or_boxed!(n.into_direct_or_boxed(), |n| Node::new(move |vm| n
                    .eval(vm)
                    .map(Value::Integer)))
            }
            Self::Condition(condition) => Self::Integer(condition.into_number()).into_value(),
            Self::String(text) => {
                let text = text.build();
                Node::new(move |vm| text.eval(vm).map(Value::String))
            }
            Self::Dynamic(node) => node,
            Self::Command(_) => unreachable!("the parser keeps commands out of expressions"),
        }
    }

    /// Returns the expression with any string result copied, so that no later call can modify it.
    pub fn into_copied(self) -> Self {
        match self {
            Self::String(text @ (Str::Stored(_) | Str::Node(_))) => {
                Self::String(Str::Node(text.build().into_copied()))
            }
            Self::Dynamic(node) => {
                let buffer = Buffer::new();
                Self::Dynamic(Node::new(move |vm| match node.eval(vm)? {
                    Value::String(text) => Ok(Value::String(buffer.store_view(text))),
                    number => Ok(number),
                }))
            }
            other => other,
        }
    }

    /// Returns the expression as a boxed node of the same type, which its consumer cannot fold,
    /// fuse or specialise for. A string variable is unchanged, because it is passed by address.
    pub fn into_opaque(self) -> Self {
        match self {
            Self::Float(x) => Self::Float(Number::Node(x.build())),
            Self::Integer(n) => Self::Integer(Number::Node(n.build())),
            Self::Condition(condition) => {
                Self::Condition(Condition::Node(condition.build(), false))
            }
            Self::String(Str::Stored(_)) => self,
            Self::String(text) => Self::String(Str::Node(text.build().into_copied())),
            other => other.into_copied(),
        }
    }

    /// Returns a node that applies `convert` to the value at run time. A type mismatch is therefore
    /// raised at `span` only if the expression is evaluated.
    fn convert_at_run_time<T: 'static>(
        self,
        span: Span,
        convert: impl Fn(Value) -> mmbasic_cmm2::Result<T> + 'static,
    ) -> Node<T> {
        let node = self.into_value();
        Node::new(move |vm| convert(node.eval(vm)?).map_err(|error| vm.raise(error, span)))
    }

    pub fn into_float(self, span: Span) -> Number<f64> {
        match self {
            Self::Float(x) => x,
            Self::Integer(Number::Constant(n)) => Number::Constant(n as f64),
            Self::Integer(n) => Number::Converted(Box::new(n), span),
            Self::Condition(condition) => Self::Integer(condition.into_number()).into_float(span),
            other => Number::Node(other.convert_at_run_time(span, Value::to_float)),
        }
    }

    pub fn into_integer(self, span: Span) -> Number<i64> {
        match self {
            Self::Integer(n) => n,
            Self::Condition(condition) => condition.into_number(),
            Self::Float(Number::Constant(x)) if let Ok(n) = round(x) => Number::Constant(n),
            // MAX and MIN return a float even if their arguments are integers.
            Self::Float(Number::Converted(n, _)) => {
                with_direct_or_boxed!(n.into_direct_or_boxed(), |n| Number::from_fn(move |vm| {
                    round_trip_through_float(n.eval(vm)?).map_err(|trap| vm.raise_trap(trap, span))
                }))
            }
            Self::Float(x) => Number::Converted(Box::new(x), span),
            other => Number::Node(other.convert_at_run_time(span, Value::to_integer)),
        }
    }

    /// Converts to a float operand. It is not generic, so that a calling crate does not instantiate
    /// the specialised nodes again.
    pub fn into_float_operand(self, span: Span) -> DirectOrBoxed<f64> {
        self.into_float(span).into_direct_or_boxed()
    }

    /// Converts to an integer operand. It is not generic, so that a calling crate does not
    /// instantiate the specialised nodes again.
    pub fn into_integer_operand(self, span: Span) -> DirectOrBoxed<i64> {
        self.into_integer(span).into_direct_or_boxed()
    }

    /// Converts to an integer operand that rounds a float without a further node.
    pub fn into_rounding_operand(self, span: Span) -> ConvertingOperand<i64> {
        self.into_integer(span).into_converted_operand()
    }

    pub fn into_string(self, span: Span) -> Str {
        match self {
            Self::String(text) => text,
            other => Str::Node(other.convert_at_run_time(span, Value::to_string_view)),
        }
    }

    /// Converts to a condition that is true if the number is nonzero.
    pub fn into_condition(self, span: Span) -> Condition {
        match self {
            Self::Condition(condition) => condition,
            Self::Integer(n) => Condition::Integers(Comparison::nonzero(n)),
            other => Condition::Floats(Comparison::nonzero(other.into_float(span))),
        }
    }
}
