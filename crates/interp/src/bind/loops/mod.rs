//! FOR and DO loops. As on a board, each kind has one stack of active loops, and NEXT, LOOP and
//! EXIT act on that stack regardless of lexical nesting.

mod do_loop;
mod for_loop;
mod fused_for;
mod fused_increment;
mod idle;

pub(super) use fused_for::FusedForLoop;
pub(super) use fused_increment::FusedIncrement;
use mmbasic_cmm2::BasicError;

use super::Binder;
use crate::cost;
use crate::error::SpannedError;
use crate::vm::{
    DoLoop, ForLoop, LoopStacks, Stack, StatementHandler, StatementRef, inline_handler,
    outlined_handler,
};

const NO_DO_LOOP: &str = "No DO loop is in effect";
const NO_FOR_LOOP: &str = "No FOR loop is in effect";

/// Returns the handler of an EXIT DO with the syntax error `error`.
pub(super) fn build_invalid_do_exit(error: SpannedError) -> Box<dyn StatementHandler> {
    build_invalid_exit(error, NO_DO_LOOP, |loops| &mut loops.dos, |active_loop| active_loop.latch)
}

/// Returns the handler of an EXIT FOR with the syntax error `error`.
pub(super) fn build_invalid_for_exit(error: SpannedError) -> Box<dyn StatementHandler> {
    build_invalid_exit(error, NO_FOR_LOOP, |loops| &mut loops.fors, |active_loop| active_loop.latch)
}

/// The firmware pops the loop before it reads the text after EXIT, so an ignored `error` resumes at
/// the latch of a loop that has ended.
fn build_invalid_exit<T: Copy + 'static>(
    error: SpannedError,
    empty_stack_message: &'static str,
    get_stack: fn(&mut LoopStacks) -> &mut Stack<T>,
    get_latch: fn(&T) -> StatementRef,
) -> Box<dyn StatementHandler> {
    outlined_handler(move |vm, _| {
        let stack = get_stack(&mut vm.program.loops);
        if stack.top == 0 {
            let hint = "EXIT takes DO, FOR, SUB or FUNCTION, and nothing after that";
            let error = SpannedError::with_hint(empty_stack_message, hint, error.span);
            return Err(vm.raise_spanned(error));
        }
        let latch = get_latch(stack.top());
        stack.pop();
        let raised = vm.raise_spanned(error.clone());
        vm.pending_error.resume_statement = Some(latch);
        Err(raised)
    })
}

impl Binder<'_> {
    /// Binds EXIT FOR if `is_exit`, or else CONTINUE FOR.
    pub(super) fn bind_for_jump(
        &mut self,
        keyword: &'static str,
        is_exit: bool,
    ) -> Box<dyn StatementHandler> {
        let get_latch_and_exit = |active_loop: &ForLoop| (active_loop.latch, active_loop.exit);
        self.bind_loop_jump(
            keyword,
            is_exit,
            NO_FOR_LOOP,
            |loops| &mut loops.fors,
            get_latch_and_exit,
        )
    }

    /// Binds EXIT DO if `is_exit`, or else CONTINUE DO.
    pub(super) fn bind_do_jump(
        &mut self,
        keyword: &'static str,
        is_exit: bool,
    ) -> Box<dyn StatementHandler> {
        let get_latch_and_exit = |active_loop: &DoLoop| (active_loop.latch, active_loop.exit);
        self.bind_loop_jump(
            keyword,
            is_exit,
            NO_DO_LOOP,
            |loops| &mut loops.dos,
            get_latch_and_exit,
        )
    }

    /// Returns a handler that jumps to the latch of the top loop of `stack`, or if `is_exit` pops
    /// that loop and jumps to its exit. The statement need not be lexically inside the loop.
    fn bind_loop_jump<T: Copy>(
        &mut self,
        keyword: &'static str,
        is_exit: bool,
        empty_stack_message: &'static str,
        stack: impl Fn(&mut LoopStacks) -> &mut Stack<T> + 'static,
        get_latch_and_exit: impl Fn(&T) -> (StatementRef, StatementRef) + 'static,
    ) -> Box<dyn StatementHandler> {
        self.charge_keyword(keyword, cost::NEXT);
        let span = self.source().span;
        inline_handler(move |vm, current| {
            let stack = stack(&mut vm.program.loops);
            if stack.top == 0 {
                return Err(vm.raise(BasicError::new(empty_stack_message), span));
            }
            let (latch, exit) = get_latch_and_exit(stack.top());
            if is_exit {
                stack.pop();
            }
            Ok(vm.translate_to_scope(current, if is_exit { exit } else { latch }))
        })
    }
}
