//! SUB and FUNCTION calls. A call site selects a specialisation of the routine by call depth and
//! passing modes, and stores its arguments directly in that specialisation's static frame.
//! `vm::frames` describes the frames.

mod arguments;
mod array_results;
mod csub;
mod handlers;
mod moves;
mod returns;

use std::cell::Cell;
use std::rc::Rc;

use arguments::BoundArgument;
use handlers::{Call, CallLinkage};
use mmbasic_cmm2::BasicError;
use mmbasic_cmm2::memory::Bytes;
use mmbasic_syntax::ast::{Argument, ArgumentValue, Header, Name, Reference, Span, Stmt, TypeName};
use moves::ArgumentMove;

use super::lvalue::Lvalue;
use super::{BindResult, Binder, HandlerResult};
use crate::cost;
use crate::error::{SpannedError, WithSpan};
use crate::nodes::{BoundExpr, BytesLvalue};
use crate::profile::CostKey;
use crate::variables::{
    Array, ArrayDescriptor, Storage, StringSlot, Symbol, ValueType, number_cell,
};
use crate::vm::{
    CallFrame, FrameKind, Local, PassingMode, SpecializationKey, StatementAddress,
    StatementHandler, StatementRef, Vm, increment_depth,
};

impl Binder<'_> {
    /// Returns the type of a declaration of `name`, and whether `type_name` states it explicitly.
    pub(super) fn resolve_declared_type(
        &self,
        name: &Name,
        type_name: Option<&TypeName>,
    ) -> Result<(ValueType, bool), BasicError> {
        let Some(type_name) = type_name else {
            return Ok((self.get_implicit_type(name)?.into(), false));
        };
        let value_type = self.vm.program.structures.resolve_type(type_name)?;
        if name.suffix.is_some_and(|suffix| value_type != suffix.into()) {
            return Err(BasicError::new("Conflicting variable type"));
        }
        Ok((value_type, true))
    }

    /// Binds a call of `routine`. All variables in `arguments` must be declared. For a FUNCTION,
    /// also returns the type and storage of the result.
    pub(super) fn bind_call(
        &mut self,
        routine: usize,
        arguments: &[Argument],
        span: Span,
    ) -> BindResult<(Call, Option<(ValueType, Storage)>)> {
        self.bind_call_in_frame(routine, arguments, span, FrameKind::Sub)
    }

    /// Like [`Self::bind_call`]. A SUB gets a frame of `sub_kind`, which decides how it returns.
    fn bind_call_in_frame(
        &mut self,
        routine: usize,
        arguments: &[Argument],
        span: Span,
        sub_kind: FrameKind,
    ) -> BindResult<(Call, Option<(ValueType, Storage)>)> {
        let program = self.vm.program.code_cache.program.clone();
        let routine = &program.routines()[routine];
        let stmt = program.parse_statement(routine.statement);
        let (header, kind) = match stmt.as_ref() {
            Ok(Stmt::Sub(header)) => (header, sub_kind),
            Ok(Stmt::Function(header)) => (header, FrameKind::Function),
            Ok(_) => return Err(SpannedError::new("Syntax", span)),
            Err(error) => {
                return Err(SpannedError::from(error).with_routine_header(routine.statement));
            }
        };
        let is_omitted = |argument: Option<&Argument>| {
            argument.is_some_and(|a| a.value == ArgumentValue::Omitted)
        };
        if arguments.len() > header.parameters.len()
            || is_omitted(arguments.first())
            || is_omitted(arguments.last())
        {
            return Err(SpannedError::new("Argument list", span));
        }
        let depth =
            increment_depth(self.context.depth, "Too many nested SUB/FUN").with_span(span)?;
        let outer_depth = std::mem::replace(&mut self.context.depth, depth);
        let locals = self.bind_frame_locals(routine.statement, header, kind, arguments, span);
        self.context.depth = outer_depth;
        let locals = locals?;
        self.call_count += 1;
        self.charge_call(&header.name, routine.statement, kind, arguments, span);

        let statement = program.statement(routine.statement).next;
        let create_key = |may_alias| {
            let locals = locals
                .iter()
                .map(|local| (local.value_type, local.argument.passing_mode(may_alias)))
                .collect();
            SpecializationKey { statement, depth, kind, locals }
        };
        let may_alias =
            self.optimizes && self.vm.program.specializations.admits_aliases(&create_key(true));
        let create_locals = |vm: &mut Vm, frame: &CallFrame| {
            locals.iter().map(|local| local.declare(may_alias, frame, vm)).collect()
        };
        let scope = self
            .vm
            .get_routine_scope(
                create_key(may_alias),
                &routine.name,
                self.context.current,
                create_locals,
            )
            .with_span(span)?;

        let (mut moves, mut result) = (Vec::new(), None);
        for (index, (local, (_, symbol))) in locals.into_iter().zip(&scope.locals).enumerate() {
            let Local::Own(Symbol { storage, .. }) = symbol else { continue };
            if index == header.parameters.len() {
                result = Some((local.value_type, storage.clone()));
                match storage {
                    Storage::Array(array) => moves.push(self.bind_result_allocation(
                        (routine.statement, header),
                        &scope,
                        local.value_type,
                        array.clone(),
                    )?),
                    Storage::Fixed(bytes)
                        if matches!(local.value_type, ValueType::Structure(_)) =>
                    {
                        moves.push(ArgumentMove::clear(local.value_type, bytes));
                    }
                    _ => {}
                }
            } else if !matches!(local.argument.passing_mode(may_alias), PassingMode::Alias(..)) {
                moves.push(local.argument.into_move(local.value_type, storage));
            }
        }
        let entry = self.vm.program.code_cache.get_or_create_statement(
            StatementAddress::main(statement),
            0,
            &scope,
        );
        Ok((
            Call {
                moves,
                probe: self.create_entry_probe(entry, span),
                linkage: CallLinkage {
                    return_address: scope.frame.return_address,
                    entry,
                    caller: self.context.current,
                },
            },
            result,
        ))
    }

    /// Returns the parameters of `header` with their bound `arguments`, followed by the result
    /// variable if `kind` is a FUNCTION.
    fn bind_frame_locals(
        &mut self,
        definition: usize,
        header: &Header,
        kind: FrameKind,
        arguments: &[Argument],
        span: Span,
    ) -> BindResult<Vec<FrameLocal>> {
        let header_error = |name: &Name, error| {
            SpannedError::from_error(error, name.span).with_routine_header(definition)
        };
        let mut locals = Vec::new();
        for (index, parameter) in header.parameters.iter().enumerate() {
            let name = &parameter.name;
            let (value_type, has_explicit_type) = self
                .resolve_declared_type(name, parameter.type_name.as_ref())
                .map_err(|error| header_error(name, error))?;
            let argument = self.bind_call_argument(parameter, value_type, arguments.get(index));
            // The error message may quote the argument, so other literals cannot reuse this code.
            let argument = argument.inspect_err(|_| {
                self.context.literals.iter().for_each(|literals| literals.disable_reuse())
            })?;
            self.vm.check_name_is_free(name).map_err(|error| header_error(name, error))?;
            self.add_uncounted_cost(
                CostKey::Call,
                cost::PARAMETER + super::costs::estimate_name(name),
                span,
            );
            locals.push(FrameLocal {
                name: name.text.clone(),
                value_type,
                has_explicit_type,
                argument,
            });
        }
        if kind == FrameKind::Function {
            let (value_type, has_explicit_type) = self
                .resolve_declared_type(&header.name, header.result.as_ref())
                .map_err(|error| header_error(&header.name, error))?;
            let is_array = self.vm.program.source().returns_array(definition);
            locals.push(FrameLocal {
                name: header.name.text.clone(),
                value_type,
                has_explicit_type,
                argument: if is_array {
                    BoundArgument::ArrayResult
                } else {
                    BoundArgument::Omitted
                },
            });
        }
        Ok(locals)
    }

    /// Binds a GOSUB to `entry`.
    pub(super) fn bind_gosub(&mut self, entry: StatementRef) -> Box<dyn StatementHandler> {
        let return_address = self.vm.program.code_cache.return_address(entry);
        let (moves, probe) = (Vec::new(), self.create_entry_probe(entry, Span::default()));
        Call {
            moves,
            probe,
            linkage: CallLinkage { return_address, entry, caller: self.context.current },
        }
        .into_handler()
    }

    pub(super) fn bind_sub_statement(
        &mut self,
        name: &Name,
        arguments: &[Argument],
    ) -> HandlerResult {
        let Some(routine) = self.vm.program.code_cache.program.find_routine(&name.text) else {
            let span = name.span;
            return Ok(super::action(move |vm: &mut Vm| Err(vm.raise_unknown_command(span))));
        };
        let undeclared = self.find_undeclared_arguments(arguments);
        if !undeclared.is_empty() {
            return self.bind_declaration_stub(undeclared);
        }
        if let Some(call) = self.bind_csub_statement(routine, arguments, self.source().span) {
            return Ok(super::inline_action(call?));
        }
        Ok(self.bind_sub_call(routine, arguments, self.source().span)?.into_handler())
    }

    pub(super) fn bind_sub_call(
        &mut self,
        routine: usize,
        arguments: &[Argument],
        span: Span,
    ) -> BindResult<Call> {
        match self.bind_call(routine, arguments, span)? {
            (call, None) => Ok(call),
            _ => {
                let hint = "this is a FUNCTION, so its result has to be used";
                Err(SpannedError::from_error(
                    BasicError::new("Nothing to return to").with_hint(hint),
                    span,
                ))
            }
        }
    }

    fn bind_function_call(
        &mut self,
        routine: usize,
        reference: &Reference,
    ) -> BindResult<(Call, ValueType, Bytes)> {
        match self.bind_call_with_result(routine, reference)? {
            (call, value_type, Storage::Fixed(bytes)) => Ok((call, value_type, bytes)),
            _ => Err(array_results::create_scalar_use_error(reference.span)),
        }
    }

    fn bind_call_with_result(
        &mut self,
        routine: usize,
        reference: &Reference,
    ) -> BindResult<(Call, ValueType, Storage)> {
        let definition = &self.vm.program.code_cache.program.routines()[routine];
        if definition.suffix != reference.name.suffix {
            return Err(SpannedError::new("Inconsistent type suffix", reference.name.span));
        }
        let arguments = reference.arguments.as_deref().unwrap_or_default();
        let (call, result) = self.bind_call(routine, arguments, reference.span)?;
        let (value_type, storage) =
            result.ok_or_else(|| SpannedError::new("Unknown user function", reference.span))?;
        Ok((call, value_type, storage))
    }

    pub(super) fn bind_structure_call(
        &mut self,
        routine: usize,
        reference: &Reference,
    ) -> BindResult<Lvalue> {
        let (call, value_type, result) = self.bind_function_call(routine, reference)?;
        let location = BytesLvalue::Node(call.into_node(move |_: &mut Vm| Ok(result)));
        self.apply_member(Lvalue::scalar(value_type, location), reference)
    }

    pub(super) fn bind_function_expression(
        &mut self,
        routine: usize,
        reference: &Reference,
    ) -> BoundExpr {
        let span = reference.span;
        let undeclared =
            self.find_undeclared_arguments(reference.arguments.as_deref().unwrap_or_default());
        if !undeclared.is_empty() {
            // Bind the call and discard it, so that its cost is charged to this execution.
            if self.bind_cfunction(routine, reference).is_none() {
                drop(self.bind_function_call(routine, reference));
            }
            let reference = reference.clone();
            return BoundExpr::Dynamic(self.bind_lazily(undeclared, move |binder| {
                binder.bind_function_expression(routine, &reference).into_value()
            }));
        }
        if let Some(call) = self.bind_cfunction(routine, reference) {
            return call.unwrap_or_else(BoundExpr::from_error);
        }
        if reference.member.is_some() {
            return self
                .bind_structure_call(routine, reference)
                .map_or_else(BoundExpr::from_error, |target| {
                    target.into_bound(span).into_copied()
                });
        }
        match self.bind_function_call(routine, reference) {
            Ok((call, ValueType::Float, result)) => {
                BoundExpr::Float(call.into_number(number_cell(result)))
            }
            Ok((call, ValueType::Integer, result)) => {
                BoundExpr::Integer(call.into_number(number_cell(result)))
            }
            Ok((call, ValueType::String, result)) => {
                BoundExpr::String(call.into_string(StringSlot(result)))
            }
            Ok((_, value_type, result)) => {
                Lvalue::scalar(value_type, BytesLvalue::Fixed(result)).into_bound(span)
            }
            Err(error) => BoundExpr::from_error(error),
        }
    }
}

/// A parameter or result of the call being bound.
struct FrameLocal {
    name: Rc<str>,
    value_type: ValueType,
    has_explicit_type: bool,
    argument: BoundArgument,
}

impl FrameLocal {
    fn declare(
        &self,
        may_alias: bool,
        frame: &CallFrame,
        vm: &mut Vm,
    ) -> Result<(Rc<str>, Local), BasicError> {
        let Self { value_type, has_explicit_type, .. } = *self;
        let mut allocate = || vm.allocate_local(frame, value_type);
        let storage = match (self.argument.passing_mode(may_alias), self.argument.alias()) {
            (PassingMode::Alias(..), Some(storage)) => storage,
            (PassingMode::Array, _) => Storage::Array(vm.program.globals.add_array_parameter()),
            (PassingMode::Pointer, _) if value_type.is_number() => {
                let pointer = ArrayDescriptor::new(Array::NONE);
                pointer.set_referent(number_cell(allocate()?));
                Storage::NumberPointer(pointer)
            }
            (PassingMode::Pointer, _) => Storage::BytesPointer(Rc::new(Cell::new(allocate()?))),
            _ => Storage::Fixed(allocate()?),
        };
        Ok((
            self.name.clone(),
            Local::Own(Symbol { value_type, storage, has_explicit_type, is_constant: false }),
        ))
    }
}
