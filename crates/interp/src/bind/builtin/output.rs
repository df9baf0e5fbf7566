//! The return types of builtins, and the BASIC type that each one maps to.
//!
//! | Rust | BASIC |
//! |---|---|
//! | `()` | a command |
//! | `f64` | float |
//! | `i64`, `i32`, `u32`, `usize`, `bool` | integer |
//! | `StringView`, `InlineString`, `Vec<u8>`, `String`, `&'static str`, `Option<u8>`, [`FromBytes`], [`FromWriter`] | string |
//! | `Value` | determined at run time |

use std::cell::RefCell;

use mmbasic_cmm2::BasicError;
use mmbasic_syntax::ast::Span;

use crate::error::{Error, Eval, Result};
use crate::nodes::{BoundExpr, Node, Number, Str};
use crate::value::{Buffer, InlineString, StringView, Value};
use crate::vm::Vm;

/// A type that a node can evaluate to.
pub trait NodeType: Sized + 'static {
    /// Wraps `node` in the [`BoundExpr`] variant for this type.
    fn wrap_node(node: Node<Self>) -> BoundExpr;
}

macro_rules! impl_node_type {
    ($($type:ty => |$node:ident| $bound:expr;)*) => {$(
        impl NodeType for $type {
            fn wrap_node($node: Node<Self>) -> BoundExpr {
                $bound
            }
        }
    )*};
}

impl_node_type! {
    () => |node| BoundExpr::Command(node);
    f64 => |node| BoundExpr::Float(Number::Node(node));
    i64 => |node| BoundExpr::Integer(Number::Node(node));
    StringView => |node| BoundExpr::String(Str::Node(node));
    Value => |node| BoundExpr::Dynamic(node);
}

/// A type that a builtin can return.
pub trait Output {
    /// The type that the call's node evaluates to.
    type Node: NodeType;
    /// The storage for the result, which each call site owns and reuses.
    type ResultBuffer: Default + 'static;
    /// Converts the returned value, storing the bytes of a string in `buffer`.
    fn into_result(self, buffer: &Self::ResultBuffer) -> Result<Self::Node>;
}

macro_rules! impl_output {
    ($($type:ty => $node:ty, |$value:ident, $buffer:ident: $buffer_type:ty| $convert:expr;)*) => {$(
        impl Output for $type {
            type Node = $node;
            type ResultBuffer = $buffer_type;
            #[inline(always)]
            fn into_result(self, $buffer: &$buffer_type) -> Result<$node> {
                let $value = self;
                Ok($convert)
            }
        }
    )*};
}

impl_output! {
    () => (), |unit, _buffer: ()| unit;
    f64 => f64, |x, _buffer: ()| x;
    i64 => i64, |n, _buffer: ()| n;
    i32 => i64, |n, _buffer: ()| n.into();
    u32 => i64, |n, _buffer: ()| n.into();
    usize => i64, |n, _buffer: ()| n as i64;
    bool => i64, |flag, _buffer: ()| flag.into();
    StringView => StringView, |view, _buffer: ()| view;
    Value => Value, |value, _buffer: ()| value;
    InlineString => StringView, |text, buffer: Buffer| buffer.store_bytes(&text)?;
    Vec<u8> => StringView, |bytes, buffer: Buffer| buffer.store_bytes(&bytes)?;
    String => StringView, |text, buffer: Buffer| buffer.store_bytes(text.as_bytes())?;
    &'static str => StringView, |text, buffer: Buffer| buffer.store_bytes(text.as_bytes())?;
    Option<u8> => StringView, |byte, buffer: Buffer| FromBytes(byte.into_iter()).into_result(buffer)?;
}

/// A string result whose bytes an iterator writes directly into the node's buffer.
pub struct FromBytes<I>(pub I);

impl<I: ExactSizeIterator<Item = u8>> Output for FromBytes<I> {
    type Node = StringView;
    type ResultBuffer = Buffer;
    #[inline(always)]
    fn into_result(self, buffer: &Buffer) -> Result<StringView> {
        let view = buffer.reserve(self.0.len())?;
        view.0.iter().zip(self.0).for_each(|(cell, byte)| cell.set(byte));
        Ok(view)
    }
}

/// A string result that a closure writes into a scratch vector, which the node reuses.
pub struct FromWriter<F>(pub F);

impl<F: FnOnce(&mut Vec<u8>) -> Result<()>> Output for FromWriter<F> {
    type Node = StringView;
    type ResultBuffer = (Buffer, RefCell<Vec<u8>>);
    #[inline(always)]
    fn into_result(self, (buffer, scratch): &Self::ResultBuffer) -> Result<StringView> {
        let mut bytes = scratch.borrow_mut();
        bytes.clear();
        self.0(&mut bytes)?;
        Ok(buffer.store_bytes(&bytes)?)
    }
}

impl<T: Output, E: BuiltinError> Output for std::result::Result<T, E> {
    type Node = T::Node;
    type ResultBuffer = T::ResultBuffer;
    #[inline(always)]
    fn into_result(self, buffer: &T::ResultBuffer) -> Result<T::Node> {
        self.map_err(Into::into)?.into_result(buffer)
    }
}

/// An error type that a builtin can return.
pub trait BuiltinError: Into<Error> {}
impl BuiltinError for Error {}
impl BuiltinError for BasicError {}
impl BuiltinError for crate::error::Trap {}
impl BuiltinError for crate::error::Raised {}

/// Returns the expression that evaluates `call` and converts its result. An error in the result is
/// raised at `span`.
#[inline(always)]
pub fn build_call<O: Output>(span: Span, call: impl Fn(&mut Vm) -> Eval<O> + 'static) -> BoundExpr {
    let buffer = O::ResultBuffer::default();
    O::Node::wrap_node(Node::new(move |vm| {
        let output = call(vm)?.into_result(&buffer);
        vm.raise_if_error(output, span)
    }))
}
