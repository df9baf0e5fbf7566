//! FOR and NEXT. FOR evaluates the limit and step once and pushes them on the loop stack, from
//! which NEXT reads them.

use std::marker::PhantomData;
use std::ptr;

use mmbasic_cmm2::BasicError;
use mmbasic_syntax::ast::{Expr, Reference, Span};

use crate::bind::lvalue::{Lvalue, missing_subscript_error};
use crate::bind::{BindResult, Binder, HandlerResult};
use crate::cost;
use crate::error::{Eval, SpannedError};
use crate::nodes::{BoundExpr, Direct, DirectOrBoxed, Evaluate, Node, Number, NumberLvalue};
use crate::profile::CostKey;
use crate::variables::{NumberCell, ValueType};
use crate::vm::{CleanupKind, Counter, Execute, ExitReason, ForLoop, StatementRef, Vm};

struct ForHandler<C, N, T> {
    counter: C,
    /// The start, the limit and the step.
    operands: [N; 3],
    /// The fields of the loop stack entry that are known at bind time.
    template: ForLoop,
    span: Span,
    counter_type: PhantomData<T>,
}

impl<C: Evaluate<NumberCell>, N: Evaluate<T>, T: Counter> ForHandler<C, N, T> {
    #[inline(always)]
    fn enter_loop(&self, vm: &mut Vm, current: StatementRef) -> Eval<StatementRef> {
        let counter = self.counter.eval(vm)?;
        vm.program.loops.fors.remove_loop_on(counter, self.template.depth);
        let [start, limit, step] = &self.operands;
        counter.set(start.eval(vm)?.to_word());
        let (limit, step) = (limit.eval(vm)?, step.eval(vm)?);
        let flip = if step < T::ZERO {
            std::hint::cold_path();
            T::REVERSED
        } else {
            0
        };
        let (step, flipped_limit) = (step.to_word(), limit.to_word() ^ flip);
        let active_loop =
            ForLoop { counter, step, flip, flipped_limit, body: current.next(), ..self.template };
        if active_loop.is_past::<T>(counter.get()) {
            return Ok(active_loop.exit);
        }
        if vm.program.loops.fors.is_full() {
            return Err(vm.raise(BasicError::new("Too many nested FOR loops"), self.span));
        }
        vm.program.loops.fors.push(active_loop);
        Ok(active_loop.body)
    }
}

impl<C: Evaluate<NumberCell>, N: Evaluate<T>, T: Counter> Execute for ForHandler<C, N, T> {
    #[inline(always)]
    fn run(&self, vm: &mut Vm, current: StatementRef) -> ExitReason {
        current.complete(self.enter_loop(vm, current), vm)
    }
}

/// The handler of NEXT. `NAMED` is whether the statement names any counter.
struct NextHandler<const NAMED: bool> {
    /// The first named counter, if it has a fixed address.
    fixed_counter: Option<NumberCell>,
    /// The NEXT that the loop stack entry refers to. It differs from the running statement if that
    /// is a threaded jump to the NEXT.
    latch: StatementRef,
    counters: Box<[Node<NumberCell>]>,
    span: Span,
}

impl<const NAMED: bool> Execute for NextHandler<NAMED> {
    #[inline(always)]
    fn run(&self, vm: &mut Vm, current: StatementRef) -> ExitReason {
        let active_loop = vm.program.loops.fors.top();
        let names_top_counter =
            || self.fixed_counter.is_some_and(|cell| ptr::eq(cell, active_loop.counter));
        if !active_loop.latch.is(self.latch) || (NAMED && !names_top_counter()) {
            return self.run_slow_path(vm, current);
        }
        let (counter, continues) = active_loop.increment(active_loop.counter.get());
        if NAMED && !continues && self.counters.len() > 1 {
            return self.run_slow_path(vm, current);
        }
        active_loop.counter.set(counter);
        if continues {
            return active_loop.body.enter(vm);
        }
        vm.program.loops.fors.pop();
        current.next().enter(vm)
    }
}

impl<const NAMED: bool> NextHandler<NAMED> {
    /// Slow path of NEXT, for when it does not simply match the top of the loop stack.
    #[inline(never)]
    fn run_slow_path(&self, vm: &mut Vm, current: StatementRef) -> ExitReason {
        current.complete(self.advance_matching_loop(vm, current), vm)
    }

    fn advance_matching_loop(&self, vm: &mut Vm, current: StatementRef) -> Eval<StatementRef> {
        let address = vm.program.code_cache.info(current).address;
        for closed_count in 0..self.counters.len().max(1) {
            let mut matching_index = None;
            for counter in &self.counters {
                let cell = counter.eval(vm)?;
                matching_index = matching_index.max(
                    vm.program.loops.fors.find(|active_loop| ptr::eq(active_loop.counter, cell)),
                );
            }
            if !NAMED {
                matching_index = vm.program.loops.fors.find(|active_loop| {
                    vm.program.code_cache.info(active_loop.latch).address == address
                });
            }
            let Some(index) = matching_index else {
                if closed_count > 0 {
                    break;
                }
                return Err(vm.raise(BasicError::new("Cannot find a matching FOR"), self.span));
            };
            let active_loop = vm.program.loops.fors.items[usize::from(index)];
            if active_loop.advance() {
                return Ok(vm.translate_to_scope(current, active_loop.body));
            }
            vm.program.loops.fors.remove(index);
        }
        Ok(current.next())
    }
}

impl Binder<'_> {
    /// Returns the type and location of the counter `reference`, or `None` if it is undeclared.
    fn resolve_counter(
        &mut self,
        reference: &Reference,
    ) -> BindResult<Option<(ValueType, NumberLvalue)>> {
        if reference.is_whole_array() {
            return Err(missing_subscript_error(reference.span));
        }
        match self.resolve_writable(reference)? {
            Some(Lvalue::Number(value_type, location)) => Ok(Some((value_type, location))),
            Some(_) => Err(SpannedError::new("Invalid variable", reference.span)),
            None => Ok(None),
        }
    }

    pub(in crate::bind) fn bind_for(
        &mut self,
        counter: &Reference,
        start: &Expr,
        limit: &Expr,
        step: Option<&Expr>,
    ) -> HandlerResult {
        let Some((value_type, location)) = self.resolve_counter(counter)? else {
            return self.bind_declaration_stub(vec![counter.clone()]);
        };
        let spans = [start.span, limit.span, step.map_or(limit.span, |step| step.span)];
        let (start, limit) = (self.bind_typed(start, false), self.bind_typed(limit, false));
        let step = step
            .map_or(BoundExpr::Integer(Number::Constant(1)), |step| self.bind_typed(step, false));
        let mut spans = spans.into_iter();
        let mut span = || spans.next().unwrap_or_default();
        match value_type {
            ValueType::Float => {
                self.build_for_handler(location, [start, limit, step].map(|x| x.into_float(span())))
            }
            _ => self
                .build_for_handler(location, [start, limit, step].map(|n| n.into_integer(span()))),
        }
    }

    fn build_for_handler<T: Counter>(
        &mut self,
        location: NumberLvalue,
        operands: [Number<T>; 3],
    ) -> HandlerResult {
        let index = self.context.address.index();
        let latch = self
            .unit
            .find_matching_next(index)
            .ok_or_else(|| self.create_error("No matching NEXT"))?;
        self.charge_keyword("FOR", self.estimate_statement_splitting());
        self.charge_rate(CostKey::Keyword("FOR"), cost::FOR_ENTRY, 1, Span::default());
        self.charge_skip(index + 1, latch);
        let frame = &self.context.scope.frame;
        frame.require_cleanup(CleanupKind::Loops);
        let (depth, span) = (frame.depth, self.source().span);
        let (exit, latch) = (self.get_successor(latch), self.get_statement(latch, 0));
        let template = ForLoop { latch, exit, depth, is_float: T::IS_FLOAT, ..ForLoop::none(exit) };
        let counter_type = PhantomData::<T>;
        Ok(match (location, operands.map(Number::into_direct_or_boxed)) {
            (
                NumberLvalue::Fixed(cell),
                [
                    DirectOrBoxed::Direct(start),
                    DirectOrBoxed::Direct(limit),
                    DirectOrBoxed::Direct(step),
                ],
            ) => Box::new(ForHandler {
                counter: Direct(cell),
                operands: [start, limit, step],
                template,
                span,
                counter_type,
            }),
            (NumberLvalue::Fixed(cell), operands) => Box::new(ForHandler {
                counter: Direct(cell),
                operands,
                template,
                span,
                counter_type,
            }),
            (location, operands) => Box::new(ForHandler {
                counter: location.build(),
                operands,
                template,
                span,
                counter_type,
            }),
        })
    }

    pub(in crate::bind) fn bind_next(&mut self, references: &[Reference]) -> HandlerResult {
        self.charge_keyword("NEXT", cost::NEXT + self.estimate_statement_splitting());
        let mut locations = Vec::new();
        for reference in references {
            match self.resolve_counter(reference)? {
                Some((_, location)) => locations.push(location),
                None => {
                    let message = format!("Cannot find {}", reference.name.text);
                    let hint = "no FOR has used this name as its counter";
                    return Err(SpannedError::with_hint(message, hint, reference.span));
                }
            }
        }
        let fixed_counter = match locations[..] {
            [NumberLvalue::Fixed(cell), ..] => Some(cell),
            _ => None,
        };
        let (counters, span) =
            (locations.into_iter().map(NumberLvalue::build).collect(), self.source().span);
        let latch = self.get_statement(self.context.address.index(), 0);
        Ok(match references {
            [] => Box::new(NextHandler::<false> { fixed_counter, latch, counters, span }),
            _ => Box::new(NextHandler::<true> { fixed_counter, latch, counters, span }),
        })
    }
}
