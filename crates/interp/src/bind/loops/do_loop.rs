//! DO and LOOP. LOOP evaluates the test of its DO, so an iteration dispatches only one of them.

use mmbasic_cmm2::BasicError;
use mmbasic_syntax::ast::{LoopTest, Span, Stmt};

use super::FusedIncrement;
use crate::bind::{Binder, HandlerResult};
use crate::cost;
use crate::error::Eval;
use crate::nodes::{Condition, Evaluate, NodeConsumer};
use crate::vm::{
    CleanupKind, DoLoop, Execute, ExitReason, StatementAddress, StatementHandler, StatementRef, Vm,
    outlined_handler,
};

/// The data of a DO handler. The statement's branch target is the loop exit.
struct LoopHeader {
    active_loop: DoLoop,
    span: Span,
}

struct DoHandler<C>(C, LoopHeader);

impl<C: Evaluate<bool>> Execute for DoHandler<C> {
    #[inline(always)]
    fn run(&self, vm: &mut Vm, current: StatementRef) -> ExitReason {
        let LoopHeader { active_loop, .. } = &self.1;
        let stack = &vm.program.loops.dos;
        if stack.top().highest >= active_loop.key || stack.is_full() {
            return self.1.run_slow_path(&self.0, vm, current);
        }
        match self.0.eval(vm) {
            Ok(true) => {
                vm.program.loops.dos.push(*active_loop);
                current.next().enter(vm)
            }
            Ok(false) => current.branch_target().enter(vm),
            Err(_) => current.fail(vm),
        }
    }
}

impl LoopHeader {
    /// Slow path of DO, for when the loop stack is full or may hold an entry for this loop that a
    /// GOTO abandoned.
    #[inline(never)]
    fn run_slow_path(
        &self,
        condition: &dyn Evaluate<bool>,
        vm: &mut Vm,
        current: StatementRef,
    ) -> ExitReason {
        if let Some(abandoned_index) =
            vm.program.loops.dos.find(|active_loop| active_loop.key == self.active_loop.key)
        {
            vm.program.loops.dos.remove(abandoned_index);
        }
        match condition.eval(vm) {
            Ok(true) if vm.program.loops.dos.is_full() => {
                vm.raise(BasicError::new("Too many nested DO or WHILE loops"), self.span);
                current.fail(vm)
            }
            Ok(true) => {
                let highest = vm.program.loops.dos.top().highest.max(self.active_loop.key);
                vm.program.loops.dos.push(DoLoop { highest, ..self.active_loop });
                current.next().enter(vm)
            }
            Ok(false) => self.active_loop.exit.enter(vm),
            Err(_) => current.fail(vm),
        }
    }
}

impl NodeConsumer<bool> for LoopHeader {
    type Output = Box<dyn StatementHandler>;
    fn consume_node(self, condition: impl Evaluate<bool>) -> Self::Output {
        Box::new(DoHandler(condition, self))
    }
}

/// The data of a LOOP handler. The statement's branch target is the start of the loop body.
struct LoopLatch {
    key: u64,
    /// The index of the DO or LOOP that contains the test, where its errors are reported.
    test_statement: usize,
    increment: Option<FusedIncrement>,
}

struct LoopHandler<C>(C, LoopLatch);

impl<C: Evaluate<bool>> Execute for LoopHandler<C> {
    #[inline(always)]
    fn run(&self, vm: &mut Vm, current: StatementRef) -> ExitReason {
        if vm.program.loops.dos.top().key != self.1.key {
            return self.1.run_slow_path(&self.0, vm, current);
        }
        self.1.increment.iter().for_each(FusedIncrement::apply);
        match self.0.eval(vm) {
            Ok(true) => current.branch_target().enter(vm),
            Ok(false) => {
                vm.program.loops.dos.pop();
                current.next().enter(vm)
            }
            Err(_) => self.1.fail_at_test(vm, current),
        }
    }
}

impl LoopLatch {
    #[inline(always)]
    fn fail_at_test(&self, vm: &mut Vm, current: StatementRef) -> ExitReason {
        vm.set_error_statement(self.test_statement);
        current.fail(vm)
    }

    /// Slow path of LOOP, for when its loop is not at the top of the loop stack.
    #[inline(never)]
    fn run_slow_path(
        &self,
        condition: &dyn Evaluate<bool>,
        vm: &mut Vm,
        current: StatementRef,
    ) -> ExitReason {
        let Some(index) = vm.program.loops.dos.find(|active_loop| active_loop.key == self.key)
        else {
            return rebind_latch(vm, current).enter(vm);
        };
        self.increment.iter().for_each(FusedIncrement::apply);
        match condition.eval(vm) {
            Ok(true) => current.branch_target().enter(vm),
            Ok(false) => {
                vm.program.loops.dos.top = vm.program.loops.dos.top.min(index - 1);
                current.next().enter(vm)
            }
            Err(_) => self.fail_at_test(vm, current),
        }
    }
}

impl NodeConsumer<bool> for LoopLatch {
    type Output = Box<dyn StatementHandler>;
    fn consume_node(self, condition: impl Evaluate<bool>) -> Self::Output {
        Box::new(LoopHandler(condition, self))
    }
}

/// Refunds the cost of the LOOP `current` and invalidates it, so that it searches for its DO again.
/// Returns `current`.
fn rebind_latch(vm: &mut Vm, current: StatementRef) -> StatementRef {
    current.hits.set(current.hits.get().saturating_sub(1));
    vm.clock.fuel += current.cost();
    vm.program.code_cache.invalidate(current.id.get());
    vm.restart_statement();
    current
}

/// Returns the innermost active loop whose latch is the LOOP at `address`.
fn find_loop_closed_at(vm: &Vm, address: StatementAddress) -> Option<DoLoop> {
    vm.program
        .loops
        .dos
        .live()
        .map(|(_, active_loop)| *active_loop)
        .find(|active_loop| vm.program.code_cache.info(active_loop.latch).address == address)
}

fn always_true(_: &mut Vm) -> Eval<bool> {
    Ok(true)
}

fn estimate_loop_cost(test: Option<&LoopTest>) -> i64 {
    cost::NEXT + if test.is_some() { cost::LOOP_TEST } else { 0 }
}

impl Binder<'_> {
    /// Binds `test` as a condition that is true if the loop continues.
    pub(super) fn bind_loop_test(&mut self, test: &LoopTest) -> Condition {
        match test {
            LoopTest::While(expr) => self.bind_condition(expr),
            LoopTest::Until(expr) => self.bind_condition(expr).negate(),
        }
    }

    fn emit_loop_test<S: NodeConsumer<bool>>(
        &mut self,
        test: Option<&LoopTest>,
        consumer: S,
    ) -> S::Output {
        match test {
            Some(test) => self.bind_loop_test(test).emit(consumer),
            None => consumer.consume_node(always_true),
        }
    }

    pub(in crate::bind) fn bind_do(&mut self, test: Option<&LoopTest>) -> HandlerResult {
        let address = self.context.address;
        let latch = self
            .unit
            .find_matching_loop(address.index())
            .ok_or_else(|| self.create_error("No matching LOOP"))?;
        match (test, self.unit.parse_statement(latch).as_ref()) {
            (Some(_), Ok(Stmt::Loop(Some(LoopTest::While(_))))) => {
                return Err(self.create_error("LOOP has a WHILE test"));
            }
            (Some(_), Ok(Stmt::Loop(Some(LoopTest::Until(_))))) => {
                return Err(self.create_error("LOOP has an UNTIL test"));
            }
            _ => {}
        }
        self.charge_keyword("DO", estimate_loop_cost(test));
        self.charge_skip(address.index() + 1, latch);
        let frame = &self.context.scope.frame;
        frame.require_cleanup(CleanupKind::Loops);
        let key = DoLoop::key(frame.depth, address);
        let active_loop = DoLoop {
            key,
            highest: key,
            latch: self.get_statement(latch, 0),
            exit: self.get_successor(latch),
        };
        self.context.current.set_branch_target(active_loop.exit);
        Ok(self.emit_loop_test(test, LoopHeader { active_loop, span: self.source().span }))
    }

    /// Marks the statement for jump threading if it is an `increment` and the next statement is the
    /// LOOP of an active loop. That LOOP then applies the increment.
    pub(in crate::bind) fn try_fuse_increment(&mut self, increment: Option<FusedIncrement>) {
        let next = self.source().next;
        self.is_unconditional_jump = increment.is_some()
            && find_loop_closed_at(self.vm, self.context.address.with(next)).is_some()
            && matches!(*self.unit.parse_statement(next), Ok(Stmt::Loop(_)));
        self.fused_increment = increment.filter(|_| self.is_unconditional_jump);
    }

    pub(in crate::bind) fn bind_loop(&mut self, latch_test: Option<&LoopTest>) -> HandlerResult {
        let Some(active_loop) = find_loop_closed_at(self.vm, self.context.address) else {
            self.charge_keyword("LOOP", cost::NEXT);
            let span = self.source().span;
            return Ok(outlined_handler(move |vm, current| {
                match find_loop_closed_at(vm, vm.program.code_cache.info(current).address) {
                    Some(_) => Ok(rebind_latch(vm, current)),
                    None => Err(vm.raise(BasicError::new("LOOP without a matching DO"), span)),
                }
            }));
        };
        let header = self.unit.parse_statement(active_loop.header());
        let (test, test_statement) = match header.as_ref() {
            Ok(Stmt::Do(Some(test))) => (Some(test), active_loop.header()),
            _ => (latch_test, self.context.address.index()),
        };
        self.charge_keyword("LOOP", estimate_loop_cost(test));
        self.context.current.set_branch_target(self.get_successor(active_loop.header()));
        let latch = LoopLatch {
            key: active_loop.key,
            test_statement,
            increment: self.fused_increment.take(),
        };
        if self.is_idle_loop(active_loop.header(), test) {
            return Ok(self.bind_idle_test(test).emit(latch));
        }
        Ok(self.emit_loop_test(test, latch))
    }
}
