//! Profiler instrumentation of handlers and nodes. It is added at bind time, so a run that is not
//! profiled executes none of it.

use std::rc::Rc;

use mmbasic_syntax::BuiltinId;
use mmbasic_syntax::ast::Span;

use crate::bind::Binder;
use crate::error::Eval;
use crate::nodes::{BoundExpr, Evaluate, Node, Number, Str};
use crate::profile::SampleLocation;
use crate::vm::{
    CallFrame, CallSiteProbe, Execute, ExitReason, StatementHandler, StatementRef, Vm,
};

impl Evaluate<()> for CallSiteProbe {
    #[inline(always)]
    fn eval(&self, vm: &mut Vm) -> Eval<()> {
        vm.record_call(self);
        Ok(())
    }
}

/// Records the end of the call that uses `frame`, then runs `handler`.
struct ProbedReturn<S> {
    frame: Rc<CallFrame>,
    handler: S,
}

impl<S: Execute> Execute for ProbedReturn<S> {
    #[inline(always)]
    fn run(&self, vm: &mut Vm, current: StatementRef) -> ExitReason {
        if let Some(recorder) = &mut vm.profiler.recorder {
            vm.profiler.sampler_state.set_location(
                recorder.call_tree.leave_call(self.frame.profiled_caller.get(), &vm.clock),
            );
        }
        self.handler.run(vm, current)
    }
}

/// Returns a node that publishes `location` to the sampler while it evaluates `node`.
fn with_sample_location<T: 'static>(location: SampleLocation, node: impl Evaluate<T>) -> Node<T> {
    Node::new(move |vm| {
        let outer_location = vm.profiler.sampler_state.location();
        vm.profiler.sampler_state.set_location(location);
        let result = node.eval(vm);
        vm.profiler.sampler_state.set_location(outer_location);
        result
    })
}

impl Binder<'_> {
    fn get_sample_location(&self, builtin: Option<BuiltinId>) -> Option<SampleLocation> {
        let recorder = self.vm.profiler.recorder.as_ref()?;
        let statement = self.vm.program.code_cache.find_origin(self.context.address)?;
        Some(SampleLocation::new(recorder.program_index, statement, builtin))
    }

    /// Sets the location that the statement publishes to the sampler on entry.
    pub(crate) fn instrument_statement(&mut self) {
        if let Some(location) = self.get_sample_location(None) {
            self.context.current.sample_location.set(location);
        }
    }

    pub(crate) fn instrument_builtin(&self, id: BuiltinId, bound: BoundExpr) -> BoundExpr {
        let Some(location) = self.get_sample_location(Some(id)) else { return bound };
        match bound {
            BoundExpr::Float(x @ (Number::Node(_) | Number::Converted(..))) => {
                BoundExpr::Float(Number::Node(with_sample_location(location, x.build())))
            }
            BoundExpr::Integer(Number::Node(n)) => {
                BoundExpr::Integer(Number::Node(with_sample_location(location, n)))
            }
            BoundExpr::String(Str::Node(text)) => {
                BoundExpr::String(Str::Node(with_sample_location(location, text)))
            }
            BoundExpr::Dynamic(value) => BoundExpr::Dynamic(with_sample_location(location, value)),
            BoundExpr::Command(action) => {
                BoundExpr::Command(with_sample_location(location, action))
            }
            inlined => inlined,
        }
    }

    /// When profiling, returns the probe that the call at `span` runs just before it enters
    /// `entry`.
    pub(crate) fn create_entry_probe(
        &self,
        entry: StatementRef,
        span: Span,
    ) -> Option<CallSiteProbe> {
        self.vm.profiler.recorder.as_ref()?;
        Some(self.vm.create_call_probe(entry, span))
    }

    /// Boxes `handler`, which returns from the current frame, and adds a probe when profiling.
    pub(crate) fn instrument_return(&self, handler: impl Execute) -> Box<dyn StatementHandler> {
        match self.vm.profiler.recorder {
            Some(_) => Box::new(ProbedReturn { frame: self.context.scope.frame.clone(), handler }),
            None => Box::new(handler),
        }
    }
}
