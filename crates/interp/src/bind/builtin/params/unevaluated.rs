//! Parameters that are not evaluated before the builtin runs.

use std::ops::Deref;
use std::rc::Rc;

use mmbasic_cmm2::BasicError;
use mmbasic_syntax::ast::Argument;

use super::variables::is_whole_array;
use super::{Arguments, Param, ParameterKind, ParameterType};
use crate::bind::BindResult;
use crate::error::{Eval, Result, SpannedError};
use crate::nodes::{Evaluate, Node};
use crate::value::{InlineString, Value};
use crate::variables::Variable;
use crate::vm::{InterruptHandler, Vm};

/// The node for a parameter whose value is determined at bind time.
pub struct ConstantNode<T>(T);

impl<T: Clone + 'static> Evaluate<T> for ConstantNode<T> {
    #[inline]
    fn eval(&self, _: &mut Vm) -> Eval<T> {
        Ok(self.0.clone())
    }
}

/// An argument's source text, converted to upper case outside quotes.
#[derive(Clone)]
pub struct KeywordArgument(Rc<str>);

impl KeywordArgument {
    fn from_argument(argument: &Argument) -> Self {
        Self(String::from_utf8_lossy(&argument.text).into())
    }
}

impl Deref for KeywordArgument {
    type Target = str;
    fn deref(&self) -> &str {
        &self.0
    }
}

impl Param for KeywordArgument {
    type Node = ConstantNode<Self>;
    const TYPE: ParameterType = ParameterType::new(ParameterKind::Keyword);
    fn bind(arguments: &mut Arguments) -> BindResult<Self::Node> {
        arguments.take_argument().map(|argument| ConstantNode(Self::from_argument(argument)))
    }
}

/// An interrupt handler to pass to `Vm::set_handler`. The argument 0 is `None`.
#[derive(Clone)]
pub struct Interrupt(pub Option<InterruptHandler>);

impl Param for Interrupt {
    type Node = ConstantNode<Self>;
    const TYPE: ParameterType = ParameterType::new(ParameterKind::Handler);
    fn bind(arguments: &mut Arguments) -> BindResult<Self::Node> {
        let argument = arguments.take_argument()?;
        let handler = arguments.binder.vm.find_handler(&argument.text);
        handler
            .map(|handler| ConstantNode(Self(handler)))
            .map_err(|error| SpannedError::from_error(error, argument.span))
    }
}

/// An argument that is evaluated only on the builtin's request. It dereferences to its source text.
#[derive(Clone)]
pub struct Lazy(Rc<LazyArgument>);

struct LazyArgument {
    text: KeywordArgument,
    is_array: bool,
    source: LazySource,
}

enum LazySource {
    Variable(Node<Variable>),
    Value(Node<Value>),
}

impl Param for Lazy {
    type Node = ConstantNode<Self>;
    const TYPE: ParameterType = ParameterType::new(ParameterKind::KeywordOrExpression);
    fn bind(arguments: &mut Arguments) -> BindResult<Self::Node> {
        let (is_array, argument) = (is_whole_array(arguments), arguments.take_argument()?);
        let source = match arguments.binder.as_variable(argument) {
            Some(reference) => {
                LazySource::Variable(arguments.binder.bind_variable(reference, false))
            }
            None => LazySource::Value(arguments.binder.bind_argument(argument).into_value()),
        };
        Ok(ConstantNode(Self(Rc::new(LazyArgument {
            text: KeywordArgument::from_argument(argument),
            is_array,
            source,
        }))))
    }
}

impl Deref for Lazy {
    type Target = str;
    fn deref(&self) -> &str {
        &self.0.text
    }
}

/// Evaluates `node` while a builtin is running, and then restores that builtin's call site, which
/// a FUNCTION called by `node` may have overwritten.
fn eval_preserving_call_site<T: 'static>(node: &Node<T>, vm: &mut Vm) -> Eval<T> {
    let call_site = vm.call_site();
    node.eval(vm).inspect(|_| vm.set_call_site(call_site))
}

impl Lazy {
    /// Returns the leading identifier, without a type suffix or subscripts.
    pub fn name(&self) -> &str {
        self.split(['%', '!', '$', '(', ' ']).next().unwrap_or_default()
    }

    /// Returns whether the argument is a whole array, written `a()`.
    pub fn is_array(&self) -> bool {
        self.0.is_array
    }

    pub fn eval_variable(&self, vm: &mut Vm) -> Result<Variable> {
        match &self.0.source {
            LazySource::Variable(node) => Ok(eval_preserving_call_site(node, vm)?),
            LazySource::Value(_) => Err(BasicError::new("Variable name").into()),
        }
    }

    pub fn eval_value(&self, vm: &mut Vm) -> Result<Value> {
        match &self.0.source {
            LazySource::Variable(_) => Ok(self.eval_variable(vm)?.to_scalar()?.get()?),
            LazySource::Value(node) => Ok(eval_preserving_call_site(node, vm)?),
        }
    }

    pub fn eval_float(&self, vm: &mut Vm) -> Result<f64> {
        Ok(self.eval_value(vm)?.to_float()?)
    }

    pub fn eval_integer(&self, vm: &mut Vm) -> Result<i64> {
        Ok(self.eval_value(vm)?.to_integer()?)
    }

    pub fn eval_string(&self, vm: &mut Vm) -> Result<InlineString> {
        Ok(self.eval_value(vm)?.to_string_view()?.to_inline_string())
    }
}
