//! The parameter types of builtins. Each implements [`Param`], which binds an argument to a node.
//!
//! | Type | Argument |
//! |---|---|
//! | `f64`, `i64` | a number, converted as in an assignment |
//! | `i32` | an integer clamped to 32 bits, such as a coordinate |
//! | [`IntInRange<MIN, MAX>`] | an integer, checked with the firmware's range error |
//! | `StringView`, `InlineString` | a string, borrowed or copied |
//! | [`Snapshot`] | a borrowed string, which is copied if a later argument calls a FUNCTION |
//! | `Value` | any expression |
//! | `Slot` | a writable scalar variable or array element |
//! | `Array` | a whole array, written `a()` |
//! | `Variable` | a scalar variable, an array element or a whole array, which may be a constant |
//! | [`ScalarOrArray<T>`] | one number or a whole array, for the array forms of drawing commands |
//! | [`KeywordArgument`] | source text, which is not evaluated |
//! | [`Interrupt`] | a SUB, label or line number, or 0 for none |
//! | [`Lazy`] | any argument: the builtin inspects its text and chooses how to evaluate it |
//! | `Option<T>` | an argument that may be omitted or empty |
//! | [`Rest<T>`] | all the remaining arguments |

mod arguments;
mod devices;
mod metadata;
mod numbers;
mod strings;
mod unevaluated;
mod variables;

pub use arguments::Arguments;
pub use metadata::{Parameter, ParameterKind, ParameterType, count_arguments};
use mmbasic_syntax::ast::{ArgumentValue, Span};
pub use numbers::{Formatted, InlineInteger, IntInRange};
pub use strings::{Snapshot, StringArgument};
pub use unevaluated::{Interrupt, KeywordArgument, Lazy};
pub use variables::ScalarOrArray;

use crate::bind::BindResult;
use crate::error::Eval;
use crate::nodes::{BoundExpr, Evaluate, Node};
use crate::value::Value;
use crate::vm::Vm;

/// A type that a builtin's parameter can have.
pub trait Param: Sized + 'static {
    /// The node that evaluates the argument.
    type Node: Evaluate<Self>;
    /// The arguments that `bind` accepts.
    const TYPE: ParameterType;
    /// Consumes this parameter's arguments from `arguments` and binds them.
    fn bind(arguments: &mut Arguments) -> BindResult<Self::Node>;

    /// Adapts `node` for a call in which a later argument calls a FUNCTION.
    fn preserve_across_call(node: Self::Node) -> Self::Node {
        node
    }

    /// Returns the value that the builtin receives, once all the arguments have been evaluated.
    #[inline(always)]
    fn reload(self, _node: &Self::Node, _vm: &Vm) -> Self {
        self
    }
}

impl Param for Value {
    type Node = Node<Value>;
    const TYPE: ParameterType = ParameterType::new(ParameterKind::Expression);
    fn bind(arguments: &mut Arguments) -> BindResult<Self::Node> {
        arguments.bind_expression().map(|(expression, _)| expression.into_value())
    }

    fn preserve_across_call(node: Node<Self>) -> Node<Self> {
        BoundExpr::Dynamic(node).into_copied().into_value()
    }
}

/// A parameter type that is converted from another one. Any module can add a parameter type, such
/// as a colour, by implementing this trait.
pub trait FromParam: Sized + 'static {
    type Source: Param;
    /// The arguments that `from_param` accepts.
    const TYPE: ParameterType = <Self::Source as Param>::TYPE;
    /// Converts the evaluated argument. An error is raised at the argument's span.
    fn from_param(source: Self::Source) -> mmbasic_cmm2::Result<Self>;
    fn bind_source(arguments: &mut Arguments) -> BindResult<<Self::Source as Param>::Node> {
        Self::Source::bind(arguments)
    }
}

/// The node for a [`FromParam`] type: the source parameter's node and the argument's span.
pub struct ConversionNode<T: FromParam>(<T::Source as Param>::Node, Span);

impl<T: FromParam> Evaluate<T> for ConversionNode<T> {
    #[inline]
    fn eval(&self, vm: &mut Vm) -> Eval<T> {
        T::from_param(self.0.eval(vm)?).map_err(|error| vm.raise(error, self.1))
    }
}

impl<T: FromParam> Param for T {
    type Node = ConversionNode<T>;
    const TYPE: ParameterType = <T as FromParam>::TYPE;
    fn bind(arguments: &mut Arguments) -> BindResult<Self::Node> {
        let span = arguments.remaining.first().map_or(arguments.span, |argument| argument.span);
        Ok(ConversionNode(T::bind_source(arguments)?, span))
    }
}

/// The node for an `Option<T>` parameter.
pub struct OptionNode<N>(Option<N>);

impl<T, N: Evaluate<T>> Evaluate<Option<T>> for OptionNode<N> {
    #[inline]
    fn eval(&self, vm: &mut Vm) -> Eval<Option<T>> {
        self.0.as_ref().map(|node| node.eval(vm)).transpose()
    }
}

impl<T: Param> Param for Option<T> {
    type Node = OptionNode<T::Node>;
    const TYPE: ParameterType = ParameterType { is_optional: true, ..T::TYPE };
    fn bind(arguments: &mut Arguments) -> BindResult<Self::Node> {
        if arguments
            .remaining
            .first()
            .is_none_or(|argument| argument.value == ArgumentValue::Omitted)
        {
            arguments.remaining.split_off_first();
            return Ok(OptionNode(None));
        }
        Ok(OptionNode(Some(T::bind(arguments)?)))
    }

    fn preserve_across_call(node: Self::Node) -> Self::Node {
        OptionNode(node.0.map(T::preserve_across_call))
    }

    #[inline(always)]
    fn reload(self, node: &Self::Node, vm: &Vm) -> Self {
        self.zip(node.0.as_ref()).map(|(value, node)| value.reload(node, vm))
    }
}

/// All the remaining arguments.
pub struct Rest<T>(pub Vec<T>);

impl<T: Param> Param for Rest<T> {
    type Node = Node<Self>;
    const TYPE: ParameterType = ParameterType { is_repeated: true, ..T::TYPE };
    fn bind(arguments: &mut Arguments) -> BindResult<Self::Node> {
        let nodes = (0..arguments.remaining.len())
            .map(|_| T::bind(arguments))
            .collect::<BindResult<Vec<_>>>()?;
        Ok(Node::new(move |vm| {
            nodes.iter().map(|node| node.eval(vm)).collect::<Eval<_>>().map(Rest)
        }))
    }
}
