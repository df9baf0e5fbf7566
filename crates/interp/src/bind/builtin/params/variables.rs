//! Parameters that are passed by reference: variables, array elements and whole arrays.

use mmbasic_cmm2::BasicError;

use super::{Arguments, ConversionNode, FromParam, Param, ParameterKind, ParameterType};
use crate::bind::BindResult;
use crate::error::{Eval, SpannedError};
use crate::nodes::{Evaluate, Node};
use crate::variables::{Array, Slot, ValueType, Variable};
use crate::vm::Vm;

/// Binds the next argument as a variable, or returns `error` if it is another kind of expression.
fn bind_variable(
    arguments: &mut Arguments,
    is_write: bool,
    error: BasicError,
) -> BindResult<Node<Variable>> {
    let argument = arguments.take_argument()?;
    let reference = arguments
        .binder
        .as_variable(argument)
        .ok_or(SpannedError::from_error(error, argument.span))?;
    Ok(arguments.binder.bind_variable(reference, is_write))
}

impl Param for Variable {
    type Node = Node<Variable>;
    const TYPE: ParameterType = ParameterType::new(ParameterKind::Variable);
    fn bind(arguments: &mut Arguments) -> BindResult<Self::Node> {
        bind_variable(arguments, false, BasicError::new("Variable name"))
    }
}

impl FromParam for Slot {
    type Source = Variable;
    const TYPE: ParameterType = ParameterType::new(ParameterKind::ScalarVariable);
    fn from_param(variable: Variable) -> mmbasic_cmm2::Result<Self> {
        variable.to_scalar()
    }
    fn bind_source(arguments: &mut Arguments) -> BindResult<Node<Variable>> {
        bind_variable(arguments, true, BasicError::new("Variable name"))
    }
}

fn build_array_error(message: &'static str) -> BasicError {
    BasicError::new(message).with_hint("expected a whole array, written with empty brackets: `a()`")
}

impl FromParam for Array {
    type Source = Variable;
    const TYPE: ParameterType = ParameterType::new(ParameterKind::Array);
    fn from_param(variable: Variable) -> mmbasic_cmm2::Result<Self> {
        variable.to_array().map_err(|_| build_array_error("Syntax"))
    }
    fn bind_source(arguments: &mut Arguments) -> BindResult<Node<Variable>> {
        let reference =
            arguments.remaining.first().and_then(|first| arguments.binder.as_variable(first));
        if let Some(reference) = reference
            && let Some(members) = arguments.binder.bind_member_array(reference)?
        {
            return arguments.take_argument().map(|_| members);
        }
        bind_variable(arguments, false, build_array_error("Variable name"))
    }
}

/// One number, or a whole numeric array.
#[derive(Clone, Copy)]
pub enum ScalarOrArray<T> {
    Scalar(T),
    /// The array's elements, and whether they are floats.
    Array(mmbasic_cmm2::memory::Words, bool),
}

pub enum ScalarOrArrayNode<T: Param> {
    Scalar(T::Node),
    Array(ConversionNode<Array>),
}

impl<T: Param> Evaluate<ScalarOrArray<T>> for ScalarOrArrayNode<T> {
    #[inline]
    fn eval(&self, vm: &mut Vm) -> Eval<ScalarOrArray<T>> {
        match self {
            Self::Scalar(node) => node.eval(vm).map(ScalarOrArray::Scalar),
            Self::Array(node) => match node.eval(vm)? {
                array if array.value_type.is_number() => {
                    Ok(ScalarOrArray::Array(array.words(), array.value_type == ValueType::Float))
                }
                _ => Err(vm.raise(crate::value::expected_number(), node.1)),
            },
        }
    }
}

/// Returns whether the next argument is a whole array, written `a()`, `s.member()` or `a().member`.
pub(super) fn is_whole_array(arguments: &Arguments) -> bool {
    let reference =
        arguments.remaining.first().and_then(|argument| arguments.binder.as_variable(argument));
    std::iter::successors(reference, |part| part.member.as_deref())
        .any(|part| part.arguments.as_ref().is_some_and(Vec::is_empty))
}

impl<T: Param> Param for ScalarOrArray<T> {
    type Node = ScalarOrArrayNode<T>;
    const TYPE: ParameterType = ParameterType { accepts_array: true, ..T::TYPE };
    fn bind(arguments: &mut Arguments) -> BindResult<Self::Node> {
        Ok(if is_whole_array(arguments) {
            ScalarOrArrayNode::Array(Array::bind(arguments)?)
        } else {
            ScalarOrArrayNode::Scalar(T::bind(arguments)?)
        })
    }
}
