//! Returns from a SUB, GOSUB, FUNCTION or interrupt handler.
//!
//! A return from a SUB or GOSUB jumps to the successor of the caller. A FUNCTION or interrupt
//! handler runs in a nested dispatch loop, which its return exits.

use std::rc::Rc;

use crate::bind::{Binder, HandlerResult};
use crate::cost;
use crate::vm::{CallFrame, CleanupKind, Execute, ExitReason, FrameKind, StatementRef, Vm};

/// The handler of a return. If `EXITS_DISPATCH_LOOP` is false, it enters the caller's successor.
struct ReturnHandler<const EXITS_DISPATCH_LOOP: bool>(Rc<CallFrame>);

impl<const EXITS_DISPATCH_LOOP: bool> ReturnHandler<EXITS_DISPATCH_LOOP> {
    #[inline(always)]
    fn resume_caller(vm: &mut Vm, current: StatementRef) -> ExitReason {
        if EXITS_DISPATCH_LOOP {
            ExitReason::Returned
        } else {
            current.branch_target().next().enter(vm)
        }
    }

    #[inline(never)]
    fn release_and_resume(&self, vm: &mut Vm, current: StatementRef) -> ExitReason {
        vm.release_frame(&self.0);
        Self::resume_caller(vm, current)
    }
}

impl<const EXITS_DISPATCH_LOOP: bool> Execute for ReturnHandler<EXITS_DISPATCH_LOOP> {
    #[inline(always)]
    fn run(&self, vm: &mut Vm, current: StatementRef) -> ExitReason {
        let is_clean = match self.0.cleanup.get() {
            CleanupKind::None => true,
            CleanupKind::Loops => !vm.program.loops.has_any_from(self.0.depth),
            CleanupKind::Memory => false,
        };
        if is_clean {
            Self::resume_caller(vm, current)
        } else {
            self.release_and_resume(vm, current)
        }
    }
}

impl Binder<'_> {
    pub(in crate::bind) fn bind_end_sub(&mut self) -> HandlerResult {
        self.charge_keyword(self.select_keyword(["END SUB", "EXIT SUB", "RETURN"]), cost::RETURN);
        let frame = self.context.scope.frame.clone();
        self.context.current.set_branch_target(frame.return_address.0);
        match frame.kind {
            FrameKind::Sub => Ok(self.instrument_return(ReturnHandler::<false>(frame))),
            FrameKind::Interrupt => Ok(self.instrument_return(ReturnHandler::<true>(frame))),
            FrameKind::Main | FrameKind::Function => Err(self.create_error("Nothing to return to")),
        }
    }

    pub(in crate::bind) fn bind_end_function(&mut self) -> HandlerResult {
        self.charge_keyword(self.select_keyword(["END FUNCTION", "EXIT FUNCTION"]), cost::RETURN);
        self.bind_nested_return(FrameKind::Function, "Nothing to return to")
    }

    pub(in crate::bind) fn bind_interrupt_return(&mut self) -> HandlerResult {
        self.charge_keyword("IRETURN", cost::RETURN);
        self.bind_nested_return(FrameKind::Interrupt, "Not in interrupt")
    }

    /// Binds a return that exits a nested dispatch loop. Fails with `error_message` unless the
    /// current frame is of `kind`.
    fn bind_nested_return(&self, kind: FrameKind, error_message: &'static str) -> HandlerResult {
        let frame = self.context.scope.frame.clone();
        if frame.kind == kind {
            Ok(self.instrument_return(ReturnHandler::<true>(frame)))
        } else {
            Err(self.create_error(error_message))
        }
    }
}
