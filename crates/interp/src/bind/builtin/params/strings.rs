//! String parameters. A `StringView` is not copied unless a later argument calls a FUNCTION.
//!
//! The firmware passes a string variable by address and any other string as a temporary copy. So a
//! builtin observes what that FUNCTION assigns to a variable argument, but an argument that is a
//! slice of the variable keeps its earlier value.

use super::{Arguments, FromParam, Param, ParameterKind, ParameterType};
use crate::bind::BindResult;
use crate::error::Eval;
use crate::nodes::{Evaluate, Str, StrOperand};
use crate::value::{InlineString, StringView};
use crate::variables::StringSlot;
use crate::vm::Vm;

/// The node for a `StringView` parameter.
pub struct StringArgument {
    operand: StrOperand,
    is_variable: bool,
    /// Whether a call can change the variable's length after it has been evaluated.
    needs_reload: bool,
}

impl StringArgument {
    pub fn new(text: Str) -> Self {
        let is_variable = matches!(text, Str::Stored(_));
        Self { operand: text.build(), is_variable, needs_reload: false }
    }

    fn into_copied(self) -> Self {
        Self::new(Str::Node(self.operand.into_copied()))
    }
}

impl Evaluate<StringView> for StringArgument {
    #[inline(always)]
    fn eval(&self, vm: &mut Vm) -> Eval<StringView> {
        self.operand.eval(vm)
    }
}

/// Returns the current value of the variable whose earlier value was `stale`.
#[cold]
fn reload_variable(stale: StringView, vm: &Vm) -> StringView {
    // A literal in the source passed to EVAL is stored outside the address space, and cannot change.
    let length_byte = vm
        .machine
        .ram
        .address_of(stale.0)
        .and_then(|address| vm.machine.ram.bytes_from(address - 1));
    length_byte.map_or(stale, |bytes| StringSlot(bytes).get())
}

impl Param for StringView {
    type Node = StringArgument;
    const TYPE: ParameterType = ParameterType::new(ParameterKind::String);
    fn bind(arguments: &mut Arguments) -> BindResult<StringArgument> {
        arguments
            .bind_expression()
            .map(|(expression, span)| StringArgument::new(expression.into_string(span)))
    }

    fn preserve_across_call(node: StringArgument) -> StringArgument {
        if node.is_variable {
            StringArgument { needs_reload: true, ..node }
        } else {
            node.into_copied()
        }
    }

    #[inline(always)]
    fn reload(self, node: &StringArgument, vm: &Vm) -> Self {
        if node.needs_reload { reload_variable(self, vm) } else { self }
    }
}

impl FromParam for InlineString {
    type Source = StringView;
    #[inline]
    fn from_param(view: StringView) -> mmbasic_cmm2::Result<Self> {
        Ok(view.to_inline_string())
    }
}

/// A string's value from before the later arguments were evaluated, even if it is a variable.
pub struct Snapshot(pub StringView);

pub struct SnapshotArgument(StringArgument);

impl Evaluate<Snapshot> for SnapshotArgument {
    #[inline(always)]
    fn eval(&self, vm: &mut Vm) -> Eval<Snapshot> {
        self.0.eval(vm).map(Snapshot)
    }
}

impl Param for Snapshot {
    type Node = SnapshotArgument;
    const TYPE: ParameterType = ParameterType::new(ParameterKind::String);
    fn bind(arguments: &mut Arguments) -> BindResult<SnapshotArgument> {
        StringView::bind(arguments).map(SnapshotArgument)
    }

    fn preserve_across_call(node: SnapshotArgument) -> SnapshotArgument {
        SnapshotArgument(node.0.into_copied())
    }
}
