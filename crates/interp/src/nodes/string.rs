//! String expressions.
//!
//! A string evaluates to a [`StringView`] of a variable or of a buffer that the node owns. The view
//! is not a copy: assigning to the variable, or evaluating the node again, overwrites its bytes.

use mmbasic_cmm2::memory::Bytes;
use mmbasic_syntax::ast::Span;

use super::{BytesLvalue, Evaluate, Node};
use crate::error::{Eval, SpannedError};
use crate::value::{Buffer, StringView};
use crate::variables::StringSlot;
use crate::vm::Vm;

/// A string expression that the binder can still inspect.
pub enum Str {
    Constant(Buffer, StringView),
    /// A variable, an array element or a structure member.
    Stored(BytesLvalue),
    /// All the operands of a chain of `+`, which are concatenated in one buffer.
    Concat(Vec<Self>, Span),
    Node(Node<StringView>),
}

/// A string node, which selects its addressing mode at run time.
pub enum StrOperand {
    /// The buffer owns the bytes of the view.
    Constant(StringView, Buffer),
    Fixed(Bytes),
    Node(Node<StringView>),
}

impl Evaluate<StringView> for StrOperand {
    #[inline(always)]
    fn eval(&self, vm: &mut Vm) -> Eval<StringView> {
        match self {
            Self::Constant(view, _) => Ok(*view),
            Self::Fixed(bytes) => Ok(StringSlot(bytes).get()),
            Self::Node(node) => node.eval(vm),
        }
    }
}

impl StrOperand {
    /// Returns a node that copies the result to its own buffer, so that no later call can modify it.
    pub fn into_copied(self) -> Node<StringView> {
        let buffer = Buffer::new();
        Node::new(move |vm| self.eval(vm).map(|text| buffer.store_view(text)))
    }
}

impl Str {
    /// Returns the concatenation of `parts`. It overflows at the part at which it would if it
    /// started with `prefix`, so that a later part's error is not raised instead.
    pub(crate) fn concatenate_after(prefix: Self, parts: Vec<Self>, span: Span) -> Self {
        let parts: Box<[_]> = parts.into_iter().map(Self::build).collect();
        let (prefix, buffer) = (prefix.build(), Buffer::new());
        Self::Node(Node::new(move |vm| {
            let prefix = prefix.eval(vm)?;
            let whole = parts.iter().try_fold(prefix, |joined, part| {
                let joined = buffer.append_at(joined.len(), part.eval(vm)?);
                joined.map_err(|trap| vm.raise_trap(trap, span))
            })?;
            Ok(whole.substring(prefix.len(), whole.len()))
        }))
    }

    /// Returns the constant `bytes`, or a node that raises an error at `span` if they are too long.
    pub fn from_bytes(bytes: &[u8], span: Span) -> Self {
        let buffer = Buffer::new();
        match buffer.store_bytes(bytes) {
            Ok(view) => Self::Constant(buffer, view),
            Err(trap) => Self::Node(Node::from_error(SpannedError::from_error(trap.into(), span))),
        }
    }

    /// Returns `self + right`. If `right_has_call` is set, `right` calls a FUNCTION, and a variable
    /// on the left is read after that call, as in the firmware.
    pub fn concat(self, right: Self, right_has_call: bool, span: Span) -> Self {
        match self {
            Self::Stored(left) if right_has_call => {
                let (right, buffer) = (right.build(), Buffer::new());
                Self::Node(Node::new(move |vm| {
                    let (left, right) = (StringSlot(left.eval(vm)?), right.eval(vm)?);
                    let result = buffer
                        .append_at(0, left.get())
                        .and_then(|left| buffer.append_at(left.len(), right));
                    result.map_err(|trap| vm.raise_trap(trap, span))
                }))
            }
            Self::Concat(mut parts, _) => {
                parts.push(right);
                Self::Concat(parts, span)
            }
            left => Self::Concat(vec![left, right], span),
        }
    }

    pub fn build(self) -> StrOperand {
        match self {
            Self::Constant(buffer, view) => StrOperand::Constant(view, buffer),
            Self::Stored(BytesLvalue::Fixed(bytes)) => StrOperand::Fixed(bytes),
            Self::Stored(lvalue) => {
                StrOperand::Node(Node::new(move |vm| Ok(StringSlot(lvalue.eval(vm)?).get())))
            }
            Self::Concat(parts, span) => {
                let parts: Box<[_]> = parts.into_iter().map(Self::build).collect();
                let buffer = Buffer::new();
                StrOperand::Node(Node::new(move |vm| {
                    parts.iter().try_fold(StringView::EMPTY, |result, part| {
                        buffer
                            .append_at(result.len(), part.eval(vm)?)
                            .map_err(|trap| vm.raise_trap(trap, span))
                    })
                }))
            }
            Self::Node(node) => StrOperand::Node(node),
        }
    }
}
