//! The run-time part of a call, built as a statement handler or as an expression node.

use std::marker::PhantomData;

use super::moves::{ArgumentMove, Sequence, emit_moves};
use crate::nodes::{Evaluate, Node, NodeConsumer, Number, Str};
use crate::value::{Arithmetic, Buffer};
use crate::variables::{NumberCell, StringSlot, number_cell};
use crate::vm::{CallSiteProbe, ReturnAddress, StatementHandler, StatementRef, inline_handler};

/// A bound call site, before its form as a handler or node is chosen.
pub(in crate::bind) struct Call {
    pub(super) moves: Vec<ArgumentMove>,
    /// Present when profiling.
    pub(super) probe: Option<CallSiteProbe>,
    pub(super) linkage: CallLinkage,
}

/// The linkage between a call site and the callee's frame.
pub(super) struct CallLinkage {
    pub return_address: ReturnAddress,
    pub entry: StatementRef,
    pub caller: StatementRef,
}

struct HandlerBuilder(CallLinkage);

impl NodeConsumer<()> for HandlerBuilder {
    type Output = Box<dyn StatementHandler>;
    fn consume_node(self, moves: impl Evaluate<()>) -> Self::Output {
        let CallLinkage { return_address, entry, caller } = self.0;
        caller.set_branch_target(entry);
        inline_handler(move |vm, current| {
            moves.eval(vm)?;
            let entry = current.branch_target();
            return_address.set_return_address(current);
            Ok(entry)
        })
    }
}

struct EntryNodeBuilder(CallLinkage);

impl NodeConsumer<()> for EntryNodeBuilder {
    type Output = Node<StatementRef>;
    fn consume_node(self, moves: impl Evaluate<()>) -> Self::Output {
        let CallLinkage { return_address, entry, caller } = self.0;
        Node::new(move |vm| {
            moves.eval(vm)?;
            return_address.set_return_address(caller);
            Ok(entry)
        })
    }
}

/// Builds the node of a FUNCTION whose result is a number or a string, which is cleared by zeroing
/// its first word, the second field. The third field reads the result.
struct ResultNodeBuilder<R, T>(CallLinkage, NumberCell, R, PhantomData<T>);

impl<T: 'static, R: Fn(NumberCell) -> T + 'static> NodeConsumer<()> for ResultNodeBuilder<R, T> {
    type Output = Node<T>;
    fn consume_node(self, moves: impl Evaluate<()>) -> Node<T> {
        let Self(CallLinkage { return_address, entry, caller }, result, read_result, _) = self;
        Node::new(move |vm| {
            moves.eval(vm)?;
            return_address.set_caller(caller);
            result.set(0);
            vm.run_nested(entry)?;
            Ok(read_result(result))
        })
    }
}

/// Wraps a consumer so that the call's probe runs after the argument moves.
struct ProbedBuilder<S>(CallSiteProbe, S);

impl<S: NodeConsumer<()>> NodeConsumer<()> for ProbedBuilder<S> {
    type Output = S::Output;
    fn consume_node(self, moves: impl Evaluate<()>) -> S::Output {
        self.1.consume_node(Sequence(moves, self.0))
    }
}

impl Call {
    fn emit<S: NodeConsumer<()>>(self, consumer: impl FnOnce(CallLinkage) -> S) -> S::Output {
        match self.probe {
            Some(probe) => emit_moves(self.moves, ProbedBuilder(probe, consumer(self.linkage))),
            None => emit_moves(self.moves, consumer(self.linkage)),
        }
    }

    /// Returns the handler of a SUB call or GOSUB.
    pub fn into_handler(self) -> Box<dyn StatementHandler> {
        self.emit(HandlerBuilder)
    }

    /// Returns a node that initialises the frame and returns the routine's first statement.
    pub fn into_entry(self) -> Node<StatementRef> {
        self.emit(EntryNodeBuilder)
    }

    pub fn into_number<T: Arithmetic>(self, result: NumberCell) -> Number<T> {
        let read_result = |result: NumberCell| T::from_word(result.get());
        Number::Node(
            self.emit(|linkage| ResultNodeBuilder(linkage, result, read_result, PhantomData)),
        )
    }

    /// The node copies the result, since another call in the expression may reuse the frame.
    pub fn into_string(self, result: StringSlot) -> Str {
        let (first_word, buffer) = (number_cell(result.0), Buffer::new());
        let read_result = move |_| buffer.store_view(result.get());
        Str::Node(
            self.emit(|linkage| ResultNodeBuilder(linkage, first_word, read_result, PhantomData)),
        )
    }

    /// Returns a node that runs the FUNCTION and then evaluates `read_result`.
    pub fn into_node<T: 'static>(self, read_result: impl Evaluate<T>) -> Node<T> {
        let entry = self.into_entry();
        Node::new(move |vm| {
            let entry = entry.eval(vm)?;
            vm.run_nested(entry)?;
            read_result.eval(vm)
        })
    }
}
