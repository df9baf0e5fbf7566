//! Detection of idle loops, which only poll for a key, a time or an interrupt.
//!
//! On the host clock such a loop would busy-wait on a core. It cannot observe its iteration count,
//! so it may sleep between iterations.

use mmbasic_syntax::ast::{
    ArgumentValue, BuiltinCall, Expr, ExprKind, LoopTest, Operator, Reference, Stmt,
};
use mmbasic_syntax::visit::{Access, Visitor, walk_expr};

use crate::bind::Binder;
use crate::bind::builtin::{BuiltinTable, Property};
use crate::nodes::{Condition, Evaluate};

/// Returns whether only an external event can change `expr`, and sleeping cannot miss the change.
/// Sleeping can miss a value of TIMER that is an operand of `=`, `<>` or MOD.
fn is_pollable(builtins: &BuiltinTable, expr: &Expr, may_read_timer: bool) -> bool {
    let mut checker = PollChecker { builtins, may_read_timer, is_pollable: true };
    checker.visit_expr(expr);
    checker.is_pollable
}

struct PollChecker<'a> {
    builtins: &'a BuiltinTable,
    /// Whether the expression being visited may read TIMER.
    may_read_timer: bool,
    is_pollable: bool,
}

impl Visitor<'_> for PollChecker<'_> {
    fn visit_expr(&mut self, expr: &Expr) {
        let may_read_timer = self.may_read_timer;
        if let ExprKind::Binary(Operator::Equal | Operator::NotEqual | Operator::Mod, ..) =
            expr.kind
        {
            self.may_read_timer = false;
        }
        walk_expr(self, expr);
        self.may_read_timer = may_read_timer;
    }

    fn visit_reference(&mut self, reference: &Reference, _: Access) {
        self.is_pollable &= reference.arguments.is_none() && reference.member.is_none();
    }

    fn visit_builtin(&mut self, call: &BuiltinCall) {
        let builtin = self.builtins.get(call.id);
        if builtin.has_property(Property::ReadsTimer) {
            self.is_pollable &= self.may_read_timer;
            return;
        }
        self.is_pollable &= builtin.has_property(Property::Pollable);
        self.may_read_timer = false;
        for argument in &call.arguments {
            self.is_pollable &= matches!(argument.value, ArgumentValue::Expr(_));
            self.visit_argument(argument);
        }
    }
}

/// Returns whether `stmt` has the form `k$ = INKEY$`, optionally through UCASE$ or LCASE$.
fn is_key_assignment(builtins: &BuiltinTable, stmt: &Stmt) -> bool {
    fn is_key_read(builtins: &BuiltinTable, expr: &Expr) -> bool {
        let ExprKind::Builtin(call) = &expr.kind else { return false };
        let builtin = builtins.get(call.id);
        match &call.arguments[..] {
            [only] if builtin.has_property(Property::ConvertsCase) => {
                matches!(&only.value, ArgumentValue::Expr(inner) if is_key_read(builtins, inner))
            }
            _ => builtin.has_property(Property::ReadsKey),
        }
    }
    matches!(stmt, Stmt::Assign { target, value } if target.arguments.is_none() && is_key_read(builtins, value))
}

impl Binder<'_> {
    /// Returns whether the LOOP being bound, whose DO is statement `header`, closes an idle loop.
    /// Returns false on the emulated clock, and when profiling, which counts every iteration.
    pub(super) fn is_idle_loop(&self, header: usize, test: Option<&LoopTest>) -> bool {
        let (body, latch) = (self.unit.statement(header).next, self.context.address.index());
        let body_reads_key = || {
            self.unit.statement(body).next == latch
                && self
                    .unit
                    .parse_statement(body)
                    .as_ref()
                    .as_ref()
                    .is_ok_and(|stmt| is_key_assignment(self.builtins, stmt))
        };
        self.vm.clock.uses_host_time()
            && self.vm.profiler.cost_totals.is_none()
            && (body == latch || (body < latch && body_reads_key()))
            && test.is_none_or(|(LoopTest::While(expr) | LoopTest::Until(expr))| {
                is_pollable(self.builtins, expr, true)
            })
    }

    /// Binds `test` as a condition that sleeps and returns true if the loop continues.
    pub(super) fn bind_idle_test(&mut self, test: Option<&LoopTest>) -> Condition {
        let (test, current) =
            (test.map(|test| self.bind_loop_test(test).build()), self.context.current);
        Condition::from_fn(move |vm| {
            let continues = test.as_ref().map_or(Ok(true), |test| test.eval(vm))?;
            if continues {
                vm.sleep_with_backoff(current)?;
            } else {
                vm.reset_backoff();
            }
            Ok(continues)
        })
    }
}
