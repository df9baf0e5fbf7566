//! Implicit declaration of a global on its first use.
//!
//! Binding must not create variables, so an undeclared name is bound as a stub. When the stub runs,
//! it creates the global and invalidates the statement.

use std::cell::OnceCell;

use mmbasic_cmm2::BasicError;
use mmbasic_syntax::ast::{Name, Reference, Span, Type};

use super::{Binder, HandlerResult};
use crate::cost;
use crate::error::Eval;
use crate::nodes::{Evaluate, Node};
use crate::profile::CostKey;
use crate::variables::VariableLayout;
use crate::vm::outlined_handler;

impl Binder<'_> {
    /// Returns a node that, on its first evaluation, declares `undeclared` and calls `bind` for the
    /// node that it delegates to.
    pub(super) fn bind_lazily<T: 'static>(
        &mut self,
        undeclared: Vec<Reference>,
        bind: impl Fn(&mut Binder) -> Node<T> + 'static,
    ) -> Node<T> {
        let (context, bound) = (self.context.clone(), OnceCell::new());
        self.call_count += 1;
        Node::new(move |vm| {
            if bound.get().is_none() {
                let mut binder = context.create_binder(vm);
                binder.declare_implicitly(&undeclared)?;
                bound.get_or_init(|| bind(&mut binder));
            }
            bound.get().expect("`bound` was initialised above").eval(vm)
        })
    }

    /// Returns a handler that declares `undeclared` and restarts the statement, which is then bound
    /// again.
    pub(super) fn bind_declaration_stub(&mut self, undeclared: Vec<Reference>) -> HandlerResult {
        let context = self.context.clone();
        // The restarted statement is charged in full. If the declaration fails, only the dispatch
        // cost is charged.
        (self.static_costs, self.elided_statements) = Default::default();
        // The statements that a threaded jump elides must be charged even if this one fails.
        if let Some(unthreaded_statement) =
            self.vm.program.code_cache.info(context.current).unthreaded_statement
        {
            return Ok(outlined_handler(move |_, _| Ok(unthreaded_statement)));
        }
        let charge_dispatch =
            |binder: &mut Self| binder.charge(CostKey::Statement, cost::STATEMENT, Span::default());
        let ((), dispatch_counter) = self.bind_counted(charge_dispatch);
        Ok(outlined_handler(move |vm, current| {
            context
                .create_binder(vm)
                .declare_implicitly(&undeclared)
                .inspect_err(|_| dispatch_counter.record_hit(&mut vm.clock))?;
            vm.restart_statement();
            Ok(current)
        }))
    }

    /// Creates a global for each undeclared name in `references`, and invalidates the statement.
    fn declare_implicitly(&mut self, references: &[Reference]) -> Eval<()> {
        for reference in references {
            if !self.is_declared(reference) {
                self.create_implicit_global(reference)
                    .map_err(|error| self.vm.raise(error, reference.name.span))?;
            }
        }
        self.vm.program.code_cache.invalidate(self.context.current.id.get());
        Ok(())
    }

    pub(super) fn create_implicit_global(
        &mut self,
        reference: &Reference,
    ) -> Result<(), BasicError> {
        let (name, program) = (&reference.name, &self.vm.program.code_cache.program);
        if reference.arguments.is_some()
            && let Some(sub) = program.find_routine(&name.text)
        {
            // The firmware enters a SUB whose parameters are bracketed, and fails at its END SUB.
            let third_token = program.tokens(program.routines()[sub].statement).nth(2);
            let is_bracketed = third_token.is_some_and(|token| token.is("("));
            let message = if is_bracketed { "Nothing to return to" } else { "Function definition" };
            let hint = format!("{} is a SUB, so it has no value", name.text);
            return Err(BasicError::new(message).with_hint(hint));
        }
        if self.vm.program.options.explicit || reference.arguments.is_some() {
            return Err(BasicError::new(format!("{} is not declared", name.text)));
        }
        let layout =
            VariableLayout::new(self.get_implicit_type(name)?.into(), &self.vm.program.structures);
        self.vm.check_name_is_free(name)?;
        self.vm.create_global(&name.text, layout, (false, false)).map(drop)
    }

    /// Returns the type of `name` when it is declared without a type keyword.
    pub(super) fn get_implicit_type(&self, name: &Name) -> Result<Type, BasicError> {
        name.suffix
            .or(self.vm.program.options.default_type)
            .ok_or_else(|| BasicError::new("Variable type not specified"))
    }
}
