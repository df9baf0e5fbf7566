//! DIM, CONST, REDIM and ERASE, and the code common to all declarations.
//!
//! A name is declared before its initialiser runs, and later items may refer to earlier ones. Item
//! `n` of a declaration is therefore bound as two parts: part `2n` creates the variable, and part
//! `2n + 1` initialises it.

use std::rc::Rc;

use mmbasic_cmm2::BasicError;
use mmbasic_syntax::ast::{self, Declaration, Expr, ExprKind, Initial, Name, Span};

use super::lvalue::Lvalue;
use super::{BindResult, Binder, HandlerResult, action};
use crate::cost;
use crate::error::{Eval, SpannedError, WithSpan};
use crate::nodes::{DirectOrBoxed, Evaluate, Node};
use crate::profile::CostKey;
use crate::value::Value;
use crate::variables::{MAX_RANK, Slot, ValueType, VariableLayout, already_declared, check_rank};
use crate::vm::{FrameKind, OnError, Scope, StatementRef, Vm};

/// A variable layout whose bounds and LENGTH are evaluated at run time.
pub(super) struct LayoutExpr {
    scalar: VariableLayout,
    bounds: Box<[DirectOrBoxed<i64>]>,
    length: Option<DirectOrBoxed<i64>>,
    /// The length of a literal initialiser. The firmware does not limit an initialiser to the
    /// LENGTH, so the capacity is raised to fit it.
    min_length: i64,
    span: Span,
}

impl LayoutExpr {
    pub fn evaluate(&self, vm: &mut Vm) -> Eval<VariableLayout> {
        let mut bounds = [0; MAX_RANK];
        for (value, bound) in bounds.iter_mut().zip(&self.bounds) {
            *value = bound.eval(vm)?;
        }
        let (bounds, base) = (&bounds[..self.bounds.len()], vm.program.options.base);
        // A dimension of one element needs firmware 7. A program that traps errors can rely on
        // firmware 5's error, and so still gets it.
        if vm.program.errors.on_error != OnError::Abort && bounds.contains(&base.into()) {
            return Err(vm.raise(BasicError::new("Dimensions"), self.span));
        }
        let mut layout = self.scalar.with_bounds(bounds, base);
        if let Some(length) = &self.length {
            let length = length.eval(vm)?.max(self.min_length);
            layout = layout.and_then(|layout| layout.with_length(length));
        }
        let layout = layout.map_err(|error| vm.raise(error, self.span))?;
        vm.program.options.is_base_locked |= layout.is_array();
        Ok(layout)
    }
}

/// Returns the type of the constant `name`: that of `value`, unless the suffix of `name` selects
/// the other numeric type.
pub(super) fn get_constant_type(name: &Name, value: Value) -> Result<ValueType, BasicError> {
    let value_type = ValueType::from_value(value);
    match name.suffix.map_or(value_type, ValueType::from) {
        declared_type
            if (declared_type == ValueType::String) == (value_type == ValueType::String) =>
        {
            Ok(declared_type)
        }
        _ => Err(BasicError::new("Conflicting variable type")
            .with_hint("the suffix is not the type of the value")),
    }
}

impl Binder<'_> {
    pub(super) fn bind_layout(
        &mut self,
        item: &Declaration,
        value_type: ValueType,
    ) -> BindResult<LayoutExpr> {
        let span = item.name.span;
        check_rank(item.bounds.len()).with_span(span)?;
        let length = item.length.as_ref().filter(|_| value_type == ValueType::String);
        let min_length = match &item.initial {
            Some(Initial::One(Expr { kind: ExprKind::String(text), .. }))
                if item.bounds.is_empty() =>
            {
                text.len() as i64
            }
            _ => i64::MIN,
        };
        Ok(LayoutExpr {
            scalar: VariableLayout::new(value_type, &self.vm.program.structures),
            bounds: item.bounds.iter().map(|bound| self.bind_integer(bound)).collect(),
            length: length.map(|length| self.bind_integer(length)),
            min_length,
            span,
        })
    }

    /// Returns `part` of this declaration in `scope`, or the next statement if `part` is beyond its
    /// `item_count` items.
    pub(super) fn get_part(
        &mut self,
        part: usize,
        item_count: usize,
        scope: &Rc<Scope>,
    ) -> StatementRef {
        let address = self.context.address;
        if part < 2 * item_count {
            self.vm.program.code_cache.get_or_create_statement(address, part as u16, scope)
        } else {
            self.vm.program.code_cache.get_or_create_statement(
                address.with(self.source().next),
                0,
                scope,
            )
        }
    }

    /// Returns the successor of the part that creates `items[index]`.
    pub(super) fn get_part_after_creation(
        &mut self,
        items: &[Declaration],
        index: usize,
        scope: &Rc<Scope>,
    ) -> StatementRef {
        self.get_part(
            2 * index + if items[index].initial.is_some() { 1 } else { 2 },
            items.len(),
            scope,
        )
    }

    pub(super) fn bind_declaration(
        &mut self,
        storage: ast::Storage,
        items: &[Declaration],
        part: usize,
    ) -> HandlerResult {
        let (index, scope) = (part / 2, self.context.scope.clone());
        let item = items.get(index).ok_or_else(|| self.create_error("Syntax"))?;
        if let (1, Some(initial)) = (part % 2, &item.initial) {
            self.next = Some(self.get_part(part + 1, items.len(), &scope));
            return self.bind_initialiser(item, initial);
        }
        if storage != ast::Storage::Dim {
            return self.bind_local(storage, items, index);
        }
        let name = item.name.clone();
        let (value_type, has_explicit_type) =
            self.resolve_declared_type(&name, item.type_name.as_ref()).with_span(name.span)?;
        let layout_expr = self.bind_layout(item, value_type)?;
        self.charge_name(CostKey::Keyword("DIM"), cost::DECLARATION, &name);
        if scope.get(&name.text).is_some() {
            return Err(already_declared(&name.text)).with_span(name.span);
        }
        self.vm.check_name_is_free(&name).with_span(name.span)?;
        self.next = Some(self.get_part_after_creation(items, index, &scope));
        let current = self.context.current;
        Ok(action(move |vm: &mut Vm| {
            let layout = layout_expr.evaluate(vm)?;
            let byte_count = layout.size().unwrap_or(0);
            vm.create_global(&name.text, layout, (has_explicit_type, false))
                .map_err(|error| vm.raise(error, name.span))?;
            // A number is stored in the variable table.
            if byte_count > size_of::<f64>() {
                vm.charge_keyword(current, "DIM", cost::GLOBAL_ALLOCATION, 1);
                vm.charge_keyword(current, "DIM", cost::ZEROED_BYTE, byte_count);
            }
            Ok(())
        }))
    }

    fn bind_initialiser(&mut self, item: &Declaration, initial: &Initial) -> HandlerResult {
        let span = item.name.span;
        let symbol =
            self.lookup_symbol(&item.name.text).ok_or_else(|| self.create_error("Syntax"))?;
        let (values, requires_exact_count) = match initial {
            Initial::One(value) if item.bounds.is_empty() => {
                return self.bind_store(Lvalue::of(&symbol), value);
            }
            Initial::One(value) => (std::slice::from_ref(value), false),
            Initial::List(values) => (&values[..], true),
        };
        let variable = Lvalue::of(&symbol).into_variable();
        let is_structure = matches!(symbol.value_type, ValueType::Structure(_));
        let values: Box<[_]> = values
            .iter()
            .map(|value| (self.bind_expression(value).into_value(), value.span))
            .collect();
        Ok(action(move |vm: &mut Vm| {
            let (variable, mut slots) = (variable.eval(vm)?, Vec::new());
            vm.program.structures.collect_slots(variable, &mut slots);
            for (slot, (value, span)) in slots.iter().zip(&values) {
                let value = match (slot, value.eval(vm)?) {
                    (Slot::String(string_slot), Value::String(text)) => {
                        Value::String(text.substring(0, string_slot.0.len() - 1))
                    }
                    (_, value) => value,
                };
                slot.set(value).map_err(|error| vm.raise(error, *span))?;
            }
            if requires_exact_count && slots.len() != values.len() {
                let message = match (is_structure, values.len() < slots.len()) {
                    (false, _) => "Number of initialising values",
                    (true, true) => "Not enough initialisation values",
                    (true, false) => "Expected ')' at end of structure initialisation",
                };
                let hint = format!("{} values are needed, not {}", slots.len(), values.len());
                return Err(vm.raise(BasicError::new(message).with_hint(hint), span));
            }
            Ok(())
        }))
    }

    pub(super) fn bind_const(&mut self, items: &[(Name, Expr)], part: usize) -> HandlerResult {
        let (name, value) = items.get(part / 2).ok_or_else(|| self.create_error("Syntax"))?;
        let (name, value) = (name.clone(), self.bind_expression(value).into_value());
        self.charge_name(CostKey::Keyword("CONST"), cost::DECLARATION, &name);
        self.vm.check_name_is_free(&name).with_span(name.span)?;
        let scope = self.context.scope.clone();
        if scope.frame.kind != FrameKind::Main {
            return self.bind_local_const(name, value, part + 2, items.len());
        }
        self.next = Some(self.get_part(part + 2, items.len(), &scope));
        Ok(action(move |vm: &mut Vm| {
            let value = value.eval(vm)?;
            let created = get_constant_type(&name, value).and_then(|value_type| {
                if vm.program.globals.get(&name.text).is_some() {
                    return Err(already_declared(&format!("{} Global variable", name.text)));
                }
                vm.create_global(
                    &name.text,
                    VariableLayout::new(value_type, &vm.program.structures),
                    (true, true),
                )
            });
            created
                .and_then(|variable| variable.to_scalar()?.set(value))
                .map_err(|error| vm.raise(error, name.span))
        }))
    }

    pub(super) fn bind_redim(&mut self, items: &[Declaration], preserve: bool) -> HandlerResult {
        let current = self.context.current;
        let mut bind = |item: &Declaration| -> BindResult<Node<()>> {
            let name = item.name.clone();
            self.charge_name(CostKey::Keyword("REDIM"), cost::DECLARATION, &name);
            if self.lookup_symbol(&name.text).is_none() {
                return Err(SpannedError::new(format!("Cannot find {}", name.text), name.span));
            }
            if item.bounds.is_empty() || self.context.scope.get(&name.text).is_some() {
                return Err(SpannedError::new("Expected a global array", name.span));
            }
            let value_type = self.lookup_symbol(&name.text).map(|symbol| symbol.value_type);
            let layout_expr = self.bind_layout(item, value_type.unwrap_or(ValueType::Float))?;
            Ok(Node::new(move |vm| {
                let layout = layout_expr.evaluate(vm)?;
                let value_type = vm
                    .program
                    .globals
                    .get(&name.text)
                    .map_or(layout.value_type, |symbol| symbol.value_type);
                vm.redim(&name.text, VariableLayout { value_type, ..layout }, preserve, current)
                    .map_err(|error| vm.raise(error, name.span))
            }))
        };
        let items: Box<[_]> =
            items.iter().map(|item| bind(item).unwrap_or_else(Node::from_error)).collect();
        Ok(action(move |vm: &mut Vm| items.iter().try_for_each(|item| item.eval(vm))))
    }

    pub(super) fn bind_erase(&mut self, names: &[Name]) -> HandlerResult {
        names
            .iter()
            .for_each(|name| self.charge_name(CostKey::Keyword("ERASE"), cost::DECLARATION, name));
        let names = names.to_vec();
        let current = self.context.current;
        Ok(action(move |vm: &mut Vm| {
            names.iter().try_for_each(|name| {
                vm.erase(&name.text, current).map_err(|error| vm.raise(error, name.span))
            })
        }))
    }
}
