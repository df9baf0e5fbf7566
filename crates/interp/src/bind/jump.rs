//! IF, GOTO, GOSUB and ON. As in the firmware, a block has no run-time state: its end is found by a
//! forward scan, which is done once, at bind time.

use mmbasic_cmm2::{BasicError, check_range};
use mmbasic_syntax::Kind;
use mmbasic_syntax::ast::{Expr, Span, Target};

use super::{BindResult, Binder, HandlerResult, costs};
use crate::cost;
use crate::error::{SpannedError, WithSpan};
use crate::nodes::{Evaluate, Node, NodeConsumer, Number};
use crate::profile::{BranchCounter, CostKey};
use crate::vm::{
    Execute, ExitReason, FrameKind, StatementAddress, StatementHandler, StatementRef, Vm,
    inline_handler, outlined_handler,
};

/// The part of an ELSEIF that evaluates its condition. Part 0, which the previous branch falls
/// through to, jumps past the ENDIF.
pub(super) const ELSEIF_TEST_PART: usize = 1;

/// The cost of the text that a false condition skips. The statement's branch target follows that
/// text.
struct FalseBranch(BranchCounter);

struct IfHandler<C>(C, FalseBranch);

impl<C: Evaluate<bool>> Execute for IfHandler<C> {
    #[inline(always)]
    fn run(&self, vm: &mut Vm, current: StatementRef) -> ExitReason {
        match self.0.eval(vm) {
            Ok(true) => current.next().enter(vm),
            Ok(false) => {
                let target = current.branch_target();
                self.1.0.record_hit(&mut vm.clock);
                target.enter(vm)
            }
            Err(_) => current.fail(vm),
        }
    }
}

impl NodeConsumer<bool> for FalseBranch {
    type Output = Box<dyn StatementHandler>;
    fn consume_node(self, condition: impl Evaluate<bool>) -> Self::Output {
        Box::new(IfHandler(condition, self))
    }
}

pub(super) fn find_line_number(vm: &Vm, number: i64) -> Result<usize, BasicError> {
    vm.program
        .code_cache
        .program
        .find_line_number(number)
        .ok_or_else(|| BasicError::new("Line number"))
}

pub(super) fn find_label(vm: &Vm, name: &str) -> Result<usize, BasicError> {
    vm.program
        .code_cache
        .program
        .find_label(name)
        .ok_or_else(|| BasicError::new("Cannot find label"))
}

/// The target of a GOTO or GOSUB.
enum Destination {
    Constant(StatementRef),
    Computed(Node<StatementRef>),
}

impl Binder<'_> {
    /// Binds ELSE, ELSEIF, CASE, SUB or FUNCTION, reached by fall-through, as a jump past the end
    /// of its block. Returns `None` for any other statement.
    pub(super) fn bind_block_skip(&mut self, part: usize) -> Option<HandlerResult> {
        let index = self.context.address.index();
        let (end, missing_end) = match self.source().kind {
            // The firmware reads the text after ELSE only when the previous branch reaches it.
            Kind::Else if let Err(error) = &*self.unit.parse_statement(index) => {
                return Some(Err(error.into()));
            }
            Kind::Else | Kind::ElseIf if part == 0 => {
                (self.unit.find_end_if(index), "No matching ENDIF")
            }
            Kind::Case | Kind::CaseElse => {
                (self.unit.find_end_select(index), "No matching END SELECT")
            }
            Kind::Sub | Kind::Function => {
                return Some(self.find_own_routine_end().map(|end| self.bind_skip_past(end)));
            }
            _ => return None,
        };
        Some(end.ok_or_else(|| self.create_error(missing_end)).map(|end| self.bind_skip_past(end)))
    }

    fn bind_skip_past(&mut self, end: usize) -> Box<dyn StatementHandler> {
        self.charge_skip(self.context.address.index(), end);
        self.next = Some(self.get_successor(end));
        self.bind_unconditional_jump()
    }

    /// Returns the END of the SUB or FUNCTION statement being bound. It must be of the same kind,
    /// and precede the next routine.
    fn find_own_routine_end(&self) -> BindResult<usize> {
        let index = self.context.address.index();
        let (end_kind, missing_hint) = match self.source().kind {
            Kind::Sub => (Kind::EndSub, "this SUB has no END SUB of its own"),
            _ => (Kind::EndFunction, "this FUNCTION has no END FUNCTION of its own"),
        };
        let is_header =
            |other| matches!(self.unit.statement(other).kind, Kind::Sub | Kind::Function);
        let hint = match self.unit.find_routine_end(index) {
            _ if self.context.scope.frame.kind != FrameKind::Main => {
                "a routine ran into this definition without returning"
            }
            Some(end)
                if self.unit.statement(end).kind == end_kind
                    && !(index + 1..end).any(is_header) =>
            {
                return Ok(end);
            }
            _ => missing_hint,
        };
        Err(SpannedError::with_hint("No matching END declaration", hint, self.source().span))
    }

    pub(super) fn bind_if(&mut self, condition: &Expr) -> HandlerResult {
        let index = self.context.address.index();
        let condition = self.bind_condition(condition);
        let is_single_line = self.source().kind == Kind::LineIf;
        let is_else_if = self.source().kind == Kind::ElseIf;
        if is_else_if {
            // Count the statement here, because its part 0 has not run.
            self.charge(CostKey::Statement, 0, Span::default());
        }
        self.charge_keyword(
            if is_else_if { "ELSEIF" } else { "IF" },
            cost::IF + i64::from(self.source().stored_len) * cost::IF_BYTE,
        );
        let (target, skip_counter) = self.bind_counted(|binder| {
            if is_single_line {
                return Some(binder.get_statement(binder.source().otherwise, 0));
            }
            let branch = binder.unit.find_next_branch(index)?;
            binder.charge_skip(index + 1, branch);
            Some(match binder.unit.statement(branch).kind {
                Kind::ElseIf => binder.get_statement(branch, ELSEIF_TEST_PART),
                _ => binder.get_successor(branch),
            })
        });
        let Some(target) = target else {
            // A missing ENDIF is an error only if the condition is false.
            let (condition, missing_end) =
                (condition.build(), Node::from_error(self.create_error("No matching ENDIF")));
            return Ok(outlined_handler(move |vm, current| {
                if condition.eval(vm)? { Ok(current.next()) } else { missing_end.eval(vm) }
            }));
        };
        self.context.current.set_branch_target(target);
        Ok(condition.emit(FalseBranch(skip_counter)))
    }

    /// Returns statement `statement` of the main program in the current scope or, if `gosub`, in
    /// the scope of a frame called `name`.
    fn get_jump_target(
        &mut self,
        statement: usize,
        name: &str,
        gosub: bool,
    ) -> Result<StatementRef, BasicError> {
        let scope = if gosub {
            self.vm.get_gosub_scope(statement, name, FrameKind::Sub, self.context.current)?
        } else {
            self.context.scope.clone()
        };
        Ok(self.vm.program.code_cache.get_or_create_statement(
            StatementAddress::main(statement),
            0,
            &scope,
        ))
    }

    fn get_line_target(&mut self, number: i64, gosub: bool) -> Result<StatementRef, BasicError> {
        self.get_jump_target(find_line_number(self.vm, number)?, &number.to_string(), gosub)
    }

    fn bind_destination(&mut self, operand: &Target, gosub: bool) -> BindResult<Destination> {
        match operand {
            Target::Label(name) => {
                let target = find_label(self.vm, &name.text)
                    .and_then(|index| self.get_jump_target(index, &name.text, gosub));
                target.with_span(name.span).map(Destination::Constant)
            }
            Target::Computed(expr) => match self.bind_typed(expr, false).into_integer(expr.span) {
                Number::Constant(number) => self
                    .get_line_target(number, gosub)
                    .with_span(expr.span)
                    .map(Destination::Constant),
                number => {
                    let (number, context, span) = (number.build(), self.context.clone(), expr.span);
                    Ok(Destination::Computed(Node::new(move |vm| {
                        let number = number.eval(vm)?;
                        let target = context.create_binder(vm).get_line_target(number, gosub);
                        target.map_err(|error| vm.raise(error, span))
                    })))
                }
            },
        }
    }

    pub(super) fn bind_jump(&mut self, operand: &Target, gosub: bool) -> HandlerResult {
        let name_cost =
            if let Target::Label(name) = operand { costs::estimate_name(name) } else { 0 };
        self.charge_keyword(if gosub { "GOSUB" } else { "GOTO" }, cost::JUMP + name_cost);
        Ok(match self.bind_destination(operand, gosub)? {
            Destination::Constant(target) if gosub => self.bind_gosub(target),
            Destination::Constant(target) => {
                self.next = Some(target);
                self.bind_unconditional_jump()
            }
            Destination::Computed(target) => build_computed_jump(target, gosub),
        })
    }

    pub(super) fn bind_on(
        &mut self,
        selector: &Expr,
        targets: &[Target],
        gosub: bool,
    ) -> HandlerResult {
        self.charge_keyword("ON", cost::JUMP + self.estimate_statement_splitting());
        let (span, selector) = (selector.span, self.bind_integer(selector));
        let mut bind = |target| {
            let (destination, branch_counter) =
                self.bind_counted(|binder| binder.bind_destination(target, gosub));
            let failing = |error: SpannedError| Destination::Computed(Node::from_error(error));
            let destination = destination.unwrap_or_else(failing);
            // A node from `Call::into_entry` would be simpler, but makes ON GOSUB 10% slower.
            let constant_call = match destination {
                Destination::Constant(entry) if gosub => Some((
                    self.vm.program.code_cache.return_address(entry),
                    self.create_entry_probe(entry, Span::default()),
                )),
                _ => None,
            };
            (destination, constant_call, branch_counter)
        };
        let destinations: Box<[_]> = targets.iter().map(&mut bind).collect();
        Ok(inline_handler(move |vm, current| {
            let choice =
                check_range(selector.eval(vm)?, 0, 255).map_err(|error| vm.raise(error, span))?;
            let Some((destination, constant_call, branch_counter)) =
                destinations.get((choice as usize).wrapping_sub(1))
            else {
                return Ok(current.next());
            };
            branch_counter.record_hit(&mut vm.clock);
            let target = match destination {
                Destination::Constant(target) => target,
                Destination::Computed(target) => target.eval(vm)?,
            };
            if let Some((return_address, probe)) = constant_call {
                return_address.set_return_address(current);
                probe.as_ref().map_or(Ok(()), |probe| probe.eval(vm))?;
            } else if gosub {
                vm.enter_frame_of(target, current);
            }
            Ok(target)
        }))
    }
}

fn build_computed_jump(target: Node<StatementRef>, gosub: bool) -> Box<dyn StatementHandler> {
    outlined_handler(move |vm, current| {
        let target = target.eval(vm)?;
        if gosub {
            vm.enter_frame_of(target, current);
        }
        Ok(target)
    })
}
