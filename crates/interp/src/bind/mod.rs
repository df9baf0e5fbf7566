//! The binder, which compiles a statement's AST into a handler of typed nodes when the statement
//! first runs.
//!
//! Binding is lazy because, on a board, names, types and loop ends are resolved from the state of
//! the program at the moment that a statement runs.
//!
//! Invariant: binding creates no variable and raises no error. An error is bound as a node that
//! raises it. An undeclared name is bound as a node that declares it and invalidates the statement.

mod array_assignment;
mod assign;
pub mod builtin;
mod call;
pub(crate) mod costs;
mod data;
mod declare;
mod dynamic;
mod end;
pub(crate) mod estimate;
mod expression;
mod implicit;
mod input;
pub(crate) mod inspection;
mod jump;
mod literal_parameters;
mod locals;
mod loops;
mod lvalue;
mod member_array;
mod print;
mod probes;
mod reference;
mod select;

use std::rc::Rc;

use builtin::BuiltinTable;
use mmbasic_syntax::ast::{Stmt, Storage};
use mmbasic_syntax::{Program, Statement};

use crate::error::{Eval, SpannedError};
use crate::nodes::{BoundExpr, Evaluate, Node};
use crate::profile::{CostAttribution, StaticCosts};
use crate::vm::{
    Execute, ExitReason, LiteralParameters, Scope, StatementAddress, StatementHandler,
    StatementRef, Vm, inline_handler, outlined_handler,
};

/// The result of binding a construct that can be invalid as a whole.
pub type BindResult<T> = Result<T, SpannedError>;
type HandlerResult = BindResult<Box<dyn StatementHandler>>;

/// The statement and scope that code is bound for. A node that binds at run time keeps a copy.
#[derive(Clone)]
pub(crate) struct Context {
    pub current: StatementRef,
    pub address: StatementAddress,
    pub scope: Rc<Scope>,
    /// The depth of the deepest frame in use. It exceeds the depth of `scope` within the arguments
    /// of a call.
    pub depth: u8,
    /// The literal parameters of the source text, if that text was passed to EVAL or EXECUTE.
    pub literals: Option<Rc<LiteralParameters>>,
}

/// The state of binding one statement, or one expression that is bound at run time.
pub struct Binder<'a> {
    pub vm: &'a mut Vm,
    pub(crate) context: Context,
    builtins: &'static BuiltinTable,
    /// The program or dynamic unit that contains the statement.
    unit: Rc<Program>,
    static_costs: StaticCosts,
    /// The number of nodes bound so far that can run BASIC code, and so can modify any variable.
    pub call_count: usize,
    /// False under `Settings::disable_optimizations`.
    optimizes: bool,
    /// Whether the firmware would have temporary memory to free after the statement.
    has_temporaries: bool,
    /// The successor, if it is not the next statement in source order.
    next: Option<StatementRef>,
    /// Whether the statement is eligible for jump threading.
    is_unconditional_jump: bool,
    /// The increment that the preceding, elided statement leaves to the LOOP being bound.
    fused_increment: Option<loops::FusedIncrement>,
    /// When profiling, the cost attributions of the statements that jump threading has elided.
    elided_statements: Vec<CostAttribution>,
    /// The temporary arrays of the builtin being bound, if it has an `array().member` argument.
    member_copies: Option<Rc<member_array::MemberCopies>>,
}

impl Context {
    pub fn create_binder<'a>(&self, vm: &'a mut Vm) -> Binder<'a> {
        let unit = vm.program.code_cache.unit(self.address).clone();
        Binder {
            optimizes: !vm.settings.disable_optimizations,
            builtins: BuiltinTable::from_vm(vm),
            vm,
            context: self.clone(),
            unit,
            static_costs: StaticCosts::default(),
            call_count: 0,
            has_temporaries: false,
            next: None,
            is_unconditional_jump: false,
            fused_increment: None,
            elided_statements: Vec::new(),
            member_copies: None,
        }
    }
}

/// The maximum number of statements that one threaded jump elides.
const MAX_ELIDED_STATEMENTS: usize = 4;

/// Binds `current` and installs its handler in the code cache.
#[cold]
fn bind_statement(vm: &mut Vm, current: StatementRef) {
    let info = vm.program.code_cache.info(current);
    let (address, part, scope) = (info.address, info.part, info.scope.clone());
    let may_thread = info.may_be_threaded() && !vm.settings.disable_optimizations;
    let literals =
        vm.program.code_cache.dynamic_units.get(address.unit).map(|unit| unit.literals.clone());
    let mut binder =
        Context { current, address, depth: scope.frame.depth, scope, literals }.create_binder(vm);
    if address.index() >= binder.unit.len() {
        return vm.program.code_cache.bind(current, end::build_end_handler(None), current, 0, None);
    }
    let handler = binder
        .bind_with_jump_threading(part.into(), if may_thread { MAX_ELIDED_STATEMENTS } else { 0 });
    let address = binder.context.address;
    binder.instrument_statement();
    let next = binder.next.unwrap_or_else(|| binder.get_successor(address.index()));
    let static_costs = std::mem::take(&mut binder.static_costs);
    let (cost, elided_statements) =
        (static_costs.cost, std::mem::take(&mut binder.elided_statements));
    let attribution = binder
        .create_attribution(static_costs, address)
        .map(|attribution| CostAttribution { elided_statements, ..attribution });
    vm.program.code_cache.bind(current, handler, next, cost, attribution);
}

/// Returns a handler that calls `work` out of line, as [`outlined_handler`] does, and then enters the next
/// statement.
fn action(work: impl Fn(&mut Vm) -> Eval<()> + 'static) -> Box<dyn StatementHandler> {
    outlined_handler(move |vm, current| work(vm).map(|()| current.next()))
}

/// Returns a handler that has `work` inlined into it, as [`inline_handler`] does, and then enters
/// the next statement.
fn inline_action(work: impl Evaluate<()>) -> Box<dyn StatementHandler> {
    Box::new(Action(work))
}

struct Action<W>(W);

impl<W: Evaluate<()>> Execute for Action<W> {
    #[inline(always)]
    fn run(&self, vm: &mut Vm, current: StatementRef) -> ExitReason {
        current.complete(self.0.eval(vm).map(|()| current.next()), vm)
    }
}

impl Binder<'_> {
    /// Binds `part` of the statement, eliding at most `max_elided` unconditional jumps.
    ///
    /// An unconditional jump (ENDIF, ELSE or GOTO) is bound as its target, with the sum of both
    /// costs. If fuel runs out there, the dispatch loop runs the unthreaded statement instead, so
    /// neither an interrupt nor ON ERROR SKIP can observe the elision.
    fn bind_with_jump_threading(
        &mut self,
        part: usize,
        max_elided: usize,
    ) -> Box<dyn StatementHandler> {
        self.is_unconditional_jump = false;
        let handler =
            self.bind_part(part).unwrap_or_else(|error| inline_action(Node::from_error(error)));
        if !self.is_unconditional_jump || max_elided == 0 {
            return handler;
        }
        let next = self.next.unwrap_or_else(|| self.get_successor(self.context.address.index()));
        let target_address = self.vm.program.code_cache.original_address(next);
        if target_address.index() >= self.unit.len() {
            return handler;
        }
        let static_costs = self.static_costs.take_entries();
        self.elided_statements.extend(self.create_attribution(static_costs, self.context.address));
        self.vm.program.code_cache.thread_jump(self.context.current, target_address);
        (self.context.address, self.next) = (target_address, None);
        self.bind_with_jump_threading(0, max_elided - 1)
    }

    /// Returns a handler that only enters the successor, and marks it for jump threading.
    fn bind_unconditional_jump(&mut self) -> Box<dyn StatementHandler> {
        self.is_unconditional_jump = true;
        inline_handler(|_, current| Ok(current.next()))
    }

    fn bind_part(&mut self, part: usize) -> HandlerResult {
        let span = self.source().span;
        if part == 0 {
            self.vm.program.code_cache.growth.add_source((span.end - span.start) as usize);
            self.charge_statement();
        }
        let stmt = self.unit.parse_statement(self.context.address.index());
        // Skipping a routine or the rest of a block must not report this statement's syntax error.
        if let Some(skip) = self.bind_block_skip(part) {
            return skip;
        }
        match stmt.as_ref().as_ref()? {
            Stmt::Assign { target, value } => self.bind_assignment(target, value),
            Stmt::Increment { target, amount } => self.bind_increment(target, amount.as_ref()),
            Stmt::Declare { storage: Storage::Redim { preserve }, items } => {
                self.bind_redim(items, *preserve)
            }
            Stmt::Declare { storage, items } => self.bind_declaration(*storage, items, part),
            Stmt::Const(items) => self.bind_const(items, part),
            Stmt::Erase(names) => self.bind_erase(names),
            Stmt::If(condition) | Stmt::ElseIf(condition) => self.bind_if(condition),
            Stmt::Select(selector) => self.bind_select(selector),
            Stmt::For { counter, start, limit, step } => {
                self.bind_for(counter, start, limit, step.as_ref())
            }
            Stmt::Next(counters) => self.bind_next(counters),
            Stmt::Do(test) => self.bind_do(test.as_ref()),
            Stmt::Loop(test) => self.bind_loop(test.as_ref()),
            Stmt::ExitFor => Ok(self.bind_for_jump("EXIT FOR", true)),
            Stmt::ContinueFor => Ok(self.bind_for_jump("CONTINUE FOR", false)),
            Stmt::ExitDo => Ok(self.bind_do_jump("EXIT DO", true)),
            Stmt::InvalidExitDo(error) => Ok(loops::build_invalid_do_exit(error.into())),
            Stmt::InvalidExitFor(error) => Ok(loops::build_invalid_for_exit(error.into())),
            Stmt::ContinueDo => Ok(self.bind_do_jump("CONTINUE DO", false)),
            Stmt::Goto(target) => self.bind_jump(target, false),
            Stmt::Gosub(target) => self.bind_jump(target, true),
            Stmt::On { selector, gosub, targets } => self.bind_on(selector, targets, *gosub),
            Stmt::Return => self.bind_end_sub(),
            Stmt::EndFunction => self.bind_end_function(),
            Stmt::InterruptReturn => self.bind_interrupt_return(),
            Stmt::CallSub { name, arguments } => self.bind_sub_statement(name, arguments),
            Stmt::CallByName { name, arguments } => self.bind_sub_call_by_name(name, arguments),
            Stmt::Execute(text) => self.bind_execute(text),
            Stmt::Read(targets) => self.bind_read(targets),
            Stmt::Restore(target) => self.bind_restore(target.as_ref()),
            Stmt::Print { file, items } => self.bind_print(file.as_ref(), items),
            Stmt::Input { file, prompt, question, targets } => {
                self.bind_input(file.as_ref(), prompt.as_ref(), *question, targets)
            }
            Stmt::LineInput { file, prompt, target } => {
                self.bind_line_input(file.as_ref(), prompt.as_ref(), target)
            }
            Stmt::Run { file, command_line } => self.bind_run(file.as_ref(), command_line),
            Stmt::End(argument) => self.bind_end(argument.as_ref()),
            Stmt::Command(call) => match self.bind_builtin(call, span)? {
                BoundExpr::Command(node) => Ok(inline_action(node)),
                _ => unreachable!("a command returns nothing"),
            },
            Stmt::EndIf | Stmt::EndSelect | Stmt::Data(_) | Stmt::Definition => {
                Ok(self.bind_unconditional_jump())
            }
            Stmt::Else | Stmt::Case(_) | Stmt::CaseElse | Stmt::Sub(_) | Stmt::Function(_) => {
                Err(self.create_error("Syntax"))
            }
        }
    }

    fn source(&self) -> &Statement {
        self.unit.statement(self.context.address.index())
    }

    /// Returns an error with `message` that spans the whole statement.
    fn create_error(&self, message: &'static str) -> SpannedError {
        SpannedError::new(message, self.source().span)
    }

    /// Returns `part` of statement `index` of the current unit, in the current scope.
    fn get_statement(&mut self, index: usize, part: usize) -> StatementRef {
        self.vm.program.code_cache.get_or_create_statement(
            self.context.address.with(index),
            part as u16,
            &self.context.scope,
        )
    }

    /// Returns the statement that runs after statement `index` of the current unit.
    fn get_successor(&mut self, index: usize) -> StatementRef {
        self.get_statement(self.unit.statement(index).next, 0)
    }
}
