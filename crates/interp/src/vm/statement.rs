//! Direct-threaded code: a statement bound in one scope, and the jump from one to the next.
//!
//! Each handler ends by entering its successor, a call that the optimiser turns into a jump. Every
//! kind of handler thus has its own indirect branch, which predicts far better than one shared
//! loop. A stack slot whose address escapes prevents the tail call, so [`outlined_handler`] keeps a closure's
//! body in a separate function. An unoptimised build limits the length of a chain instead.
//! On wasm32 the optimiser makes no tail calls, so there each handler returns to a trampoline.
//!
//! This is the engine's only `unsafe`. A handler can be invalidated while it runs, by an ERASE in a
//! FUNCTION that it calls, and counting references on every statement would cost a tenth of the
//! speed. So a statement holds a raw pointer, and [`RetiredHandler`] defers freeing the handler.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::mem::{ManuallyDrop, MaybeUninit};
use std::ptr::NonNull;

use crate::error::Eval;
use crate::profile::SampleLocation;
use crate::variables::StatementId;
use crate::vm::Vm;

/// Why a chain of handlers returned to its dispatch loop. `Vm::current_statement` is where.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ExitReason {
    /// The FUNCTION or interrupt handler has returned.
    Returned,
    /// The statement has been charged but has not run.
    OutOfFuel,
    Failed,
    /// The statement has been charged, and [`Vm::run_trampoline`] has to start it.
    #[cfg(target_family = "wasm")]
    Entered,
}

pub type StatementRef = &'static BoundStatement;

/// The body of a handler. `current` is the statement that it is bound to.
pub(crate) trait Execute: 'static {
    fn run(&self, vm: &mut Vm, current: StatementRef) -> ExitReason;
}

/// The entry point of a handler. It is separate from [`Execute`], so that a handler's body can be
/// inlined into another's.
pub(crate) trait StatementHandler: 'static {
    /// `fuel` is passed in a register, and a handler that calls nothing passes it on from there.
    /// Reloading it would make every statement wait for the previous store.
    fn start(&self, vm: &mut Vm, current: StatementRef, fuel: i64) -> ExitReason;
}

impl<R: Execute> StatementHandler for R {
    fn start(&self, vm: &mut Vm, current: StatementRef, fuel: i64) -> ExitReason {
        vm.clock.fuel = fuel;
        self.run(vm, current)
    }
}

struct ClosureHandler<F>(F);

impl<F: Fn(&mut Vm, StatementRef) -> Eval<StatementRef> + 'static> Execute for ClosureHandler<F> {
    #[inline(always)]
    fn run(&self, vm: &mut Vm, current: StatementRef) -> ExitReason {
        current.complete(self.0(vm, current), vm)
    }
}

/// Returns a handler that has `work` compiled into it. `work` must keep its values in registers,
/// which `tests/bench/tail-calls` checks.
#[inline(always)]
pub(crate) fn inline_handler(
    work: impl Fn(&mut Vm, StatementRef) -> Eval<StatementRef> + 'static,
) -> Box<dyn StatementHandler> {
    Box::new(ClosureHandler(work))
}

/// Returns a handler that calls `work`, which returns the statement to enter next. The stack frame
/// of `work` is gone before that statement is entered, whatever `work` keeps in it.
pub(crate) fn outlined_handler(
    work: impl Fn(&mut Vm, StatementRef) -> Eval<StatementRef> + 'static,
) -> Box<dyn StatementHandler> {
    inline_handler(
        #[inline(never)]
        move |vm, current| work(vm, current),
    )
}

/// Set in the cost of a profiled statement. It makes the fuel check fail, so a plain run needs no
/// separate test for the profiler.
const PROFILED_FLAG: i64 = 1 << 62;

/// A node of threaded code: what the hot path reads, in one cache line. The rest is in its
/// `StatementInfo`.
#[repr(align(64))]
pub struct BoundStatement {
    handler: Cell<NonNull<dyn StatementHandler>>,
    next: Cell<StatementRef>,
    branch_target: Cell<StatementRef>,
    /// The cost, plus [`PROFILED_FLAG`] when profiling.
    tagged_cost: Cell<i64>,
    /// This and the sample location are meaningful only when profiling.
    pub(crate) hits: Cell<u64>,
    pub(crate) sample_location: Cell<SampleLocation>,
    pub(crate) id: Cell<StatementId>,
    is_bound: Cell<bool>,
}

/// The handler of an unbound statement, which binds it and runs it.
struct Unbound;

impl StatementHandler for Unbound {
    fn start(&self, vm: &mut Vm, current: StatementRef, fuel: i64) -> ExitReason {
        vm.clock.fuel = fuel;
        let cache = &mut vm.program.code_cache;
        if !cache.revalidate_handler(current, !vm.settings.disable_optimizations)
            && !cache.bind_selector(current)
        {
            vm.binder.bind_statement(vm, current);
        }
        // The caller checked the fuel against a cost of 0, so the first run is not threaded.
        vm.program.code_cache.info(current).unthreaded_statement.unwrap_or(current).run(vm)
    }
}

const UNBOUND: NonNull<dyn StatementHandler> = NonNull::from_ref(&Unbound);

/// An owned handler that its statement no longer points to.
pub(super) struct RetiredHandler {
    handler: NonNull<dyn StatementHandler>,
    tagged_cost: i64,
}

impl Drop for RetiredHandler {
    fn drop(&mut self) {
        // SAFETY: the pointer came from `Box::leak` in `BoundStatement::bind`, and its only copy
        // was taken from the statement. `CodeCache` drops this only when the handler cannot be on
        // the native stack.
        drop(unsafe { Box::from_raw(self.handler.as_ptr()) });
    }
}

#[cfg(target_family = "wasm")]
impl Vm {
    /// Starts `current_statement` and its successors in turn, for as long as `exit_reason` is
    /// `Entered`. It is a separate function because a browser optimises a function only between
    /// two calls of it.
    #[inline(never)]
    pub(super) fn run_trampoline(&mut self, mut exit_reason: ExitReason) -> ExitReason {
        while exit_reason == ExitReason::Entered {
            exit_reason = self.current_statement.start(self, self.clock.fuel);
        }
        exit_reason
    }
}

impl BoundStatement {
    /// Allocates an unbound statement that is its own successor. Statements are reused, never
    /// freed.
    pub(super) fn leak() -> StatementRef {
        thread_local!(static UNUSED_CHUNK: Cell<&'static mut [MaybeUninit<BoundStatement>]> = Cell::default());
        let mut unused = UNUSED_CHUNK.take();
        if unused.is_empty() {
            unused = Box::leak(Box::new_uninit_slice(64));
        }
        let uninit = unused.split_off_first_mut().expect("it is not empty").as_mut_ptr();
        UNUSED_CHUNK.set(unused);
        // SAFETY: a `Cell` of a reference is laid out as the pointer written to it, and every
        // field has been written before a reference to the whole is made.
        unsafe {
            (&raw mut (*uninit).handler).write(Cell::new(UNBOUND));
            (&raw mut (*uninit).next).cast::<*const Self>().write(uninit);
            (&raw mut (*uninit).branch_target).cast::<*const Self>().write(uninit);
            (&raw mut (*uninit).tagged_cost).write(Cell::new(0));
            (&raw mut (*uninit).hits).write(Cell::new(0));
            (&raw mut (*uninit).sample_location).write(Cell::default());
            (&raw mut (*uninit).id).write(Cell::new(StatementId(0)));
            (&raw mut (*uninit).is_bound).write(Cell::new(false));
            &*uninit
        }
    }

    /// The fall-through successor, set when the statement is bound. It is an explicit link, because
    /// predicting that it is adjacent in memory saves only 1%.
    #[inline(always)]
    pub(crate) fn next(&self) -> StatementRef {
        self.next.get()
    }

    /// The other successor. Finding each statement depends on having found the previous one, so it
    /// matters that this is one load away, and not two as it would be in the handler.
    #[inline(always)]
    pub(crate) fn branch_target(&self) -> StatementRef {
        self.branch_target.get()
    }

    #[inline(always)]
    pub(crate) fn set_branch_target(&self, other: StatementRef) {
        self.branch_target.set(other);
    }

    #[inline(always)]
    pub(super) fn set_next(&self, next: StatementRef) {
        self.next.set(next);
    }

    /// Zero until the statement is bound.
    #[inline(always)]
    pub(crate) fn cost(&self) -> i64 {
        self.tagged_cost.get() & !PROFILED_FLAG
    }

    #[inline(always)]
    pub(crate) fn is(&self, other: StatementRef) -> bool {
        std::ptr::eq(self, other)
    }

    #[inline(always)]
    pub(crate) fn add_hits(&self, hits: u64) {
        self.hits.set(self.hits.get().wrapping_add(hits));
    }

    /// Charges the statement and runs it, or returns `OutOfFuel`.
    #[inline(always)]
    pub(crate) fn enter(&'static self, vm: &mut Vm) -> ExitReason {
        self.enter_or(vm, |_| {})
    }

    /// Charges the statement and runs it, or calls `on_out_of_fuel` and returns `OutOfFuel`.
    #[inline(always)]
    pub(crate) fn enter_or(
        &'static self,
        vm: &mut Vm,
        on_out_of_fuel: impl FnOnce(&mut Vm),
    ) -> ExitReason {
        let mut fuel = vm.clock.fuel - self.tagged_cost.get();
        if fuel < 0 {
            std::hint::cold_path();
            fuel += self.tagged_cost.get() & PROFILED_FLAG;
            if fuel < 0 {
                (vm.clock.fuel, vm.current_statement) = (fuel, self);
                on_out_of_fuel(vm);
                return ExitReason::OutOfFuel;
            }
            self.publish_location(vm);
        }
        cfg_select! {
            target_family = "wasm" => {
                (vm.clock.fuel, vm.current_statement) = (fuel, self);
                ExitReason::Entered
            }
            _ => self.start(vm, fuel),
        }
    }

    /// Charges the statement and runs it, without checking the fuel.
    pub(crate) fn run(&'static self, vm: &mut Vm) -> ExitReason {
        if self.tagged_cost.get() >= PROFILED_FLAG {
            self.publish_location(vm);
        }
        self.start(vm, vm.clock.fuel - self.cost())
    }

    #[inline(always)]
    fn publish_location(&self, vm: &Vm) {
        self.add_hits(1);
        vm.profiler.sampler_state.set_location(self.sample_location.get());
    }

    #[inline(always)]
    fn start(&'static self, vm: &mut Vm, fuel: i64) -> ExitReason {
        // SAFETY: the handler is `UNBOUND` or owned by this statement. If it is invalidated while
        // it runs, its `RetiredHandler` outlives the call.
        unsafe { self.handler.get().as_ref() }.start(vm, self, fuel)
    }

    /// Completes this statement by entering `next`, or by failing if that is an error.
    #[inline(always)]
    pub(crate) fn complete(&'static self, next: Eval<StatementRef>, vm: &mut Vm) -> ExitReason {
        match next {
            Ok(next) => next.enter(vm),
            Err(_) => self.fail(vm),
        }
    }

    #[inline(always)]
    pub(crate) fn fail(&'static self, vm: &mut Vm) -> ExitReason {
        std::hint::cold_path();
        vm.current_statement = self;
        ExitReason::Failed
    }

    pub(super) fn bind(
        &self,
        handler: Box<dyn StatementHandler>,
        next: StatementRef,
        cost: i64,
        is_profiled: bool,
    ) {
        self.next.set(next);
        let (handler, tagged_cost) =
            (NonNull::from(Box::leak(handler)), cost + i64::from(is_profiled) * PROFILED_FLAG);
        self.restore(RetiredHandler { handler, tagged_cost });
    }

    /// Installs `retired` as the handler of this unbound statement.
    pub(super) fn restore(&self, retired: RetiredHandler) {
        assert!(!self.is_bound.replace(true), "a statement is bound only by its `Unbound` handler");
        self.tagged_cost.set(retired.tagged_cost);
        self.handler.set(ManuallyDrop::new(retired).handler);
    }

    /// Takes the handler. The successors are kept, because the statement may still be running.
    pub(super) fn invalidate(&self) -> Option<RetiredHandler> {
        let (handler, tagged_cost) = (self.handler.replace(UNBOUND), self.tagged_cost.take());
        self.is_bound.replace(false).then(|| RetiredHandler { handler, tagged_cost })
    }
}
