//! The superinstruction for a FOR loop whose body is a single assignment or INC.

use std::ptr;

use mmbasic_syntax::Kind;
use mmbasic_syntax::ast::Stmt;

use crate::bind::Binder;
use crate::nodes::Evaluate;
use crate::variables::NumberCell;
use crate::vm::{Counter, Execute, ExitReason, StatementRef, Vm};

/// A superinstruction for a FOR loop whose body is the single statement `work`. It iterates without
/// dispatching and charges for both the body and NEXT. An iteration that exhausts the fuel, or that
/// modifies the fuel or `counter`, continues at the real NEXT.
pub(in crate::bind) struct FusedForLoop<W> {
    pub work: W,
    pub counter: NumberCell,
}

impl<W: Evaluate<()>> FusedForLoop<W> {
    #[inline(always)]
    fn run_iterations<T: Counter>(&self, vm: &mut Vm, current: StatementRef) -> ExitReason {
        let (active_loop, next) = (*vm.program.loops.fors.top(), current.next());
        // A NEXT has a nonzero cost only once it has been bound.
        let can_iterate = active_loop.body.is(current)
            && active_loop.latch.is(next)
            && next.cost() > 0
            && ptr::eq(active_loop.counter, self.counter);
        let cost = if can_iterate { current.cost() + next.cost() } else { i64::MAX };
        let (mut counter, mut fuel) = (T::from_word(self.counter.get()), vm.clock.fuel);
        let mut iteration_count = 0;
        let result = loop {
            vm.program.loops.counter = counter.to_word();
            if let Err(error) = self.work.eval(vm) {
                break Err(error);
            }
            // Comparing the counter and fuel with their local copies is faster than depending on a
            // reload from memory.
            let is_modified = self.counter.get() != counter.to_word() || vm.clock.fuel != fuel;
            // `increment_as` operates on raw words, which makes a float loop 25% slower.
            counter = counter.plus(T::from_word(active_loop.step));
            if is_modified || fuel < cost {
                break Ok(next);
            }
            if active_loop.is_past::<T>(counter.to_word()) {
                vm.clock.fuel = fuel - next.cost();
                self.counter.set(counter.to_word());
                vm.program.loops.fors.pop();
                next.add_hits(1);
                break Ok(active_loop.exit);
            }
            fuel -= cost;
            vm.clock.fuel = fuel;
            self.counter.set(counter.to_word());
            iteration_count += 1;
        };
        current.add_hits(iteration_count);
        next.add_hits(iteration_count);
        current.complete(result, vm)
    }
}

impl<W: Evaluate<()>> Execute for FusedForLoop<W> {
    #[inline(always)]
    fn run(&self, vm: &mut Vm, current: StatementRef) -> ExitReason {
        if vm.program.loops.fors.top().is_float {
            self.run_iterations::<f64>(vm, current)
        } else {
            self.run_iterations::<i64>(vm, current)
        }
    }
}

impl Binder<'_> {
    /// Returns the loop counter if the statement being bound can be a [`FusedForLoop`].
    pub(in crate::bind) fn get_fused_loop_counter(&self) -> Option<NumberCell> {
        (self.optimizes && self.is_fused_loop()).then(|| self.vm.program.loops.fors.top().counter)
    }

    fn is_fused_loop(&self) -> bool {
        let (index, next) = (self.context.address.index(), self.source().next);
        if self.call_count > 0 || index == 0 || self.next.is_some() || next >= self.unit.len() {
            return false;
        }
        if self.unit.statement(index - 1).kind != Kind::For
            || self.unit.statement(next).kind != Kind::Next
        {
            return false;
        }
        match (
            self.unit.parse_statement(index - 1).as_ref(),
            self.unit.parse_statement(next).as_ref(),
        ) {
            (Ok(Stmt::For { counter, .. }), Ok(Stmt::Next(counters))) => match &counters[..] {
                [only] => only.name.text == counter.name.text && only.arguments.is_none(),
                others => others.is_empty(),
            },
            _ => false,
        }
    }
}
