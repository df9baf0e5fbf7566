//! The static cost of statements that have not run, for an editor.
//!
//! A statement is bound exactly as in a run, and its handler is dropped. Binding needs the types of
//! the variables, which a run gets by executing declarations. Here each declaration instead creates
//! a placeholder: a zeroed variable of the declared type, with one element in each dimension.
//!
//! Invariant: no handler or node is executed.

use std::rc::Rc;

use mmbasic_cmm2::{BasicError, Time};
use mmbasic_syntax::Kind;
use mmbasic_syntax::ast::{self, Declaration, Expr, Header, Name, Reference, Stmt};
use mmbasic_syntax::visit::{Access, Visitor, walk_reference};
use rustc_hash::FxHashMap;

use super::jump::ELSEIF_TEST_PART;
use super::{Binder, Context};
use crate::nodes::BoundExpr;
use crate::variables::{
    Array, ArrayDescriptor, Storage, Symbol, ValueType, Variable, VariableLayout,
};
use crate::vm::{
    CallFrame, DoLoop, FrameKind, Local, LocalKind, Scope, SpecializationKey, StatementAddress, Vm,
};

/// What one execution of a statement costs on a board, apart from work that depends on its data.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StatementCost {
    /// The statement's index in the program.
    pub statement: usize,
    pub time: Time,
    /// Whether it calls a routine, whose own statements are not included.
    pub has_call: bool,
}

/// Returns the cost of each statement that `is_requested` and that binds without an error. `vm` must
/// have just been restarted with the program.
pub(crate) fn estimate_costs(
    vm: &mut Vm,
    is_requested: &dyn Fn(usize) -> bool,
) -> Vec<StatementCost> {
    let program = vm.program.source().clone();
    let code_cache = &vm.program.code_cache;
    let main_scope = code_cache.info(code_cache.first_statement()).scope.clone();
    // A routine may precede the declarations of the globals that it uses.
    let mut is_in_routine = false;
    for index in 0..program.len() {
        match program.statement(index).kind {
            Kind::Sub | Kind::Function => is_in_routine = true,
            Kind::EndSub | Kind::EndFunction if !program.statement(index).is_inline_branch => {
                is_in_routine = false;
            }
            Kind::Other => declare_globals(vm, &main_scope, index, is_in_routine),
            _ => {}
        }
    }

    let (mut scope, mut costs) = (main_scope.clone(), Vec::new());
    // The index of each DO, by the index of its LOOP.
    let mut loop_headers = FxHashMap::default();
    for index in 0..program.len() {
        let (statement, stmt) = (program.statement(index), program.parse_statement(index));
        let Ok(stmt) = &*stmt else { continue };
        match stmt {
            Stmt::Sub(header) | Stmt::Function(header) => {
                let mut binder = create_binder(vm, &main_scope, index, 0);
                scope = binder.create_placeholder_scope(header).unwrap_or(main_scope.clone());
                continue;
            }
            Stmt::Do(_) => {
                loop_headers.extend(program.find_matching_loop(index).map(|latch| (latch, index)));
            }
            _ => {}
        }
        let is_declaration = matches!(stmt, Stmt::Declare { .. } | Stmt::Const(_));
        if is_requested(index) || is_declaration && scope.frame.kind != FrameKind::Main {
            let loop_header = loop_headers.get(&index).copied();
            let cost = estimate_statement(vm, &mut scope, index, stmt, loop_header);
            costs.extend(cost.filter(|_| is_requested(index)));
        }
        if matches!(statement.kind, Kind::EndSub | Kind::EndFunction) && !statement.is_inline_branch
        {
            scope = main_scope.clone();
        }
    }
    costs
}

fn create_binder<'a>(vm: &'a mut Vm, scope: &Rc<Scope>, index: usize, part: usize) -> Binder<'a> {
    let address = StatementAddress::main(index);
    let current = vm.program.code_cache.get_or_create_statement(address, part as u16, scope);
    let (scope, depth) = (scope.clone(), scope.frame.depth);
    Context { current, address, scope, depth, literals: None }.create_binder(vm)
}

/// Creates the globals of statement `index`. A name keeps its first declaration.
fn declare_globals(vm: &mut Vm, main_scope: &Rc<Scope>, index: usize, is_in_routine: bool) {
    match &*vm.program.source().clone().parse_statement(index) {
        Ok(Stmt::Declare { storage: ast::Storage::Dim, items }) => {
            let mut binder = create_binder(vm, main_scope, index, 0);
            items.iter().for_each(|item| drop(binder.create_placeholder(&item.name.text, item)));
        }
        Ok(Stmt::Const(items)) if !is_in_routine => {
            let mut binder = create_binder(vm, main_scope, index, 0);
            items.iter().for_each(|(name, value)| drop(binder.create_global_constant(name, value)));
        }
        _ => {}
    }
}

/// Binds each part of statement `index`, and adds the locals that it declares to `scope`.
/// `loop_header` is the index of the DO that the statement closes.
fn estimate_statement(
    vm: &mut Vm,
    scope: &mut Rc<Scope>,
    index: usize,
    stmt: &Stmt,
    loop_header: Option<usize>,
) -> Option<StatementCost> {
    let mut cost = StatementCost { statement: index, time: Time::ZERO, has_call: false };
    let mut part = if matches!(stmt, Stmt::ElseIf(_)) { ELSEIF_TEST_PART } else { 0 };
    let mut binder = create_binder(vm, scope, index, part);
    binder.prepare_statement(stmt, loop_header);
    loop {
        let mut binder = create_binder(vm, scope, index, part);
        binder.bind_part(part).ok()?;
        cost.time += Time(binder.static_costs.cost);
        cost.has_call |= binder.call_count > 0;
        part = match (stmt, binder.next) {
            (Stmt::Const(items), _) => {
                if scope.frame.kind != FrameKind::Main {
                    let (name, value) = &items[part / 2];
                    let value = binder.bind_expression(value);
                    let kind = LocalKind::Constant(infer_constant_type(name, &value));
                    *scope = binder.extend_scope(scope, name, kind).ok()?;
                }
                if part / 2 + 1 < items.len() { part + 2 } else { 0 }
            }
            (Stmt::Declare { .. }, Some(next)) => {
                let info = binder.vm.program.code_cache.info(next);
                *scope = info.scope.clone();
                info.part.into()
            }
            _ => 0,
        };
        if part == 0 {
            return Some(cost);
        }
    }
}

/// A value whose type only a run decides is taken to be a float.
fn infer_constant_type(name: &Name, value: &BoundExpr) -> ValueType {
    match value {
        _ if let Some(suffix) = name.suffix => suffix.into(),
        BoundExpr::String(_) => ValueType::String,
        _ if value.is_integer() => ValueType::Integer,
        _ => ValueType::Float,
    }
}

impl Binder<'_> {
    /// Sets up the state in which `stmt` is bound once it has run before.
    fn prepare_statement(&mut self, stmt: &Stmt, loop_header: Option<usize>) {
        if let Stmt::Declare { storage: ast::Storage::Static, items } = stmt {
            for item in items {
                drop(self.create_placeholder(&self.mangle_static_name(&item.name), item));
            }
        }
        let own_names = match stmt {
            Stmt::Declare { items, .. } => items.iter().map(|item| &item.name.text).collect(),
            Stmt::Const(items) => items.iter().map(|(name, _)| &name.text).collect(),
            _ => Vec::new(),
        };
        ImplicitDeclarer { binder: self, own_names }.visit_stmt(stmt);
        self.vm.program.loops.drop_from(0);
        if let Some(header) = loop_header {
            let (latch, address) = (self.context.current, StatementAddress::main(header));
            let key = DoLoop::key(self.context.depth, address);
            self.vm.program.loops.dos.push(DoLoop { key, highest: key, latch, exit: latch });
        }
    }

    fn create_placeholder(
        &mut self,
        name: &Rc<str>,
        item: &Declaration,
    ) -> Result<Variable, BasicError> {
        let (value_type, has_explicit_type) =
            self.resolve_declared_type(&item.name, item.type_name.as_ref())?;
        let layout = VariableLayout::new(value_type, &self.vm.program.structures)
            .with_bounds(&vec![0; item.bounds.len()], 0)?;
        self.vm.create_global(name, layout, (has_explicit_type, false))
    }

    /// The constant has the value that the binder folds `value` to, or else zero.
    fn create_global_constant(&mut self, name: &Name, value: &Expr) -> Result<(), BasicError> {
        let value = self.bind_expression(value);
        let layout =
            VariableLayout::new(infer_constant_type(name, &value), &self.vm.program.structures);
        let slot = self.vm.create_global(&name.text, layout, (true, true))?.to_scalar()?;
        value.as_constant().map_or(Ok(()), |value| slot.set(value))
    }

    /// Returns a scope with the parameters and the result of the routine that starts with `header`.
    fn create_placeholder_scope(&mut self, header: &Header) -> Result<Rc<Scope>, BasicError> {
        let is_function = self.source().kind == Kind::Function;
        let returns_array = self.unit.returns_array(self.context.address.index());
        let parameters =
            header.parameters.iter().map(|item| (&item.name, &item.type_name, item.is_array));
        let result = is_function.then_some((&header.name, &header.result, returns_array));
        let mut types = Vec::new();
        for (name, type_name, is_array) in parameters.chain(result) {
            types.push((name, self.resolve_declared_type(name, type_name.as_ref())?, is_array));
        }
        let create_locals = |vm: &mut Vm, frame: &CallFrame| {
            let create_local =
                |(name, (value_type, has_explicit_type), is_array): (&Name, _, _)| {
                    let storage = match is_array {
                        true => Storage::Array(ArrayDescriptor::new(Array::NONE)),
                        false => Storage::Fixed(vm.allocate_local(frame, value_type)?),
                    };
                    let symbol =
                        Symbol { value_type, storage, has_explicit_type, is_constant: false };
                    Ok((name.text.clone(), Local::Own(symbol)))
                };
            types.into_iter().map(create_local).collect()
        };
        // No real call has this key, since none enters a routine at depth 0.
        let statement = self.context.address.index();
        let kind = if is_function { FrameKind::Function } else { FrameKind::Sub };
        let key = SpecializationKey { statement, depth: 0, kind, locals: Vec::new() };
        self.vm.get_routine_scope(key, &header.name.text, self.context.current, create_locals)
    }
}

/// Creates the globals that a statement would declare by using them.
struct ImplicitDeclarer<'b, 'a> {
    binder: &'b mut Binder<'a>,
    /// The names that the statement itself declares.
    own_names: Vec<&'b Rc<str>>,
}

impl Visitor<'_> for ImplicitDeclarer<'_, '_> {
    fn visit_reference(&mut self, reference: &Reference, _: Access) {
        if reference.arguments.is_none()
            && !self.binder.is_declared(reference)
            && !self.own_names.contains(&&reference.name.text)
        {
            drop(self.binder.create_implicit_global(reference));
        }
        walk_reference(self, reference);
    }
}
