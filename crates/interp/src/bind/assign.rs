//! Assignment and INC.
//!
//! Invariant: the address of the target is evaluated before the value.

use std::marker::PhantomData;

use mmbasic_cmm2::BasicError;
use mmbasic_cmm2::memory::{self, Bytes};
use mmbasic_syntax::ast::{Expr, ExprKind, Reference, Span};

use super::loops::{FusedForLoop, FusedIncrement};
use super::lvalue::{Lvalue, missing_subscript_error};
use super::reference::{ResolvedReference, constant_write_error};
use super::{BindResult, Binder, HandlerResult, costs, inline_action};
use crate::cost;
use crate::error::{Eval, SpannedError};
use crate::nodes::{
    BoundExpr, BytesLvalue, Direct, DirectOrBoxed, Evaluate, NodeConsumer, Number, NumberLvalue,
    Str, with_direct_or_boxed, with_operand,
};
use crate::profile::CostKey;
use crate::value::Arithmetic;
use crate::variables::{
    NumberCell, StringSlot, ValueType, expected_structure, mismatched_structures,
};
use crate::vm::{StatementHandler, Vm};

/// Combines the `old` word at the target with `value`, and returns the word to store.
trait Update<T>: 'static {
    fn apply(old: u64, value: T) -> u64;
}

struct Replace;

impl<T: Arithmetic> Update<T> for Replace {
    #[inline(always)]
    fn apply(_: u64, value: T) -> u64 {
        value.to_word()
    }
}

struct Add;

impl<T: Arithmetic> Update<T> for Add {
    #[inline(always)]
    fn apply(old: u64, value: T) -> u64 {
        T::from_word(old).plus(value).to_word()
    }
}

struct Store<L, V, U, T> {
    location: L,
    value: V,
    update: PhantomData<(U, T)>,
}

impl<T: Arithmetic, L: Evaluate<NumberCell>, V: Evaluate<T>, U: Update<T>> Evaluate<()>
    for Store<L, V, U, T>
{
    #[inline(always)]
    fn eval(&self, vm: &mut Vm) -> Eval<()> {
        let (cell, value) = (self.location.eval(vm)?, self.value.eval(vm)?);
        cell.set(U::apply(cell.get(), value));
        Ok(())
    }
}

/// Builds a store to a fixed address, monomorphised for each operand mode of the value.
struct FixedStoreBuilder(NumberCell);

impl<T: Arithmetic> NodeConsumer<T> for FixedStoreBuilder {
    type Output = Box<dyn StatementHandler>;
    fn consume_node(self, value: impl Evaluate<T>) -> Self::Output {
        inline_action(Store {
            location: Direct(self.0),
            value,
            update: PhantomData::<(Replace, T)>,
        })
    }
}

/// Builds a store to any lvalue, monomorphised for each addressing mode of the lvalue.
struct StoreBuilder<T: Arithmetic, U>(Number<T>, PhantomData<(U, T)>);

impl<T: Arithmetic, U: Update<T>> NodeConsumer<NumberCell> for StoreBuilder<T, U> {
    type Output = Box<dyn StatementHandler>;
    fn consume_node(self, location: impl Evaluate<NumberCell>) -> Self::Output {
        let Self(value, update) = self;
        with_operand!(|value| inline_action(Store { location, value, update }))
    }
}

/// Builds a [`FusedForLoop`] whose body is a store. The second field is the loop counter.
struct FusedLoopBuilder<T: Arithmetic, U>(StoreBuilder<T, U>, NumberCell);

impl<T: Arithmetic, U: Update<T>> NodeConsumer<NumberCell> for FusedLoopBuilder<T, U> {
    type Output = Box<dyn StatementHandler>;
    fn consume_node(self, location: impl Evaluate<NumberCell>) -> Self::Output {
        let Self(StoreBuilder(value, update), counter) = self;
        with_direct_or_boxed!(value.into_direct_or_boxed(), |value| {
            Box::new(FusedForLoop { work: Store { location, value, update }, counter })
        })
    }
}

fn build_append(location: BytesLvalue, text: Str, span: Span) -> Box<dyn StatementHandler> {
    let text = text.build();
    inline_action(move |vm: &mut Vm| {
        StringSlot(location.eval(vm)?)
            .append(text.eval(vm)?)
            .map_err(|trap| vm.raise_trap(trap, span))
    })
}

fn build_string_store(
    location: BytesLvalue,
    text: Str,
    may_append: bool,
    span: Span,
) -> Box<dyn StatementHandler> {
    match text {
        // `s$ = s$ + ...` appends in place, which avoids copying the existing bytes.
        Str::Concat(mut parts, span) if may_append && is_same_string(&location, &parts[0]) => {
            let prefix = parts.remove(0);
            let suffix = match parts.len() {
                1 => parts.remove(0),
                _ => Str::concatenate_after(prefix, parts, span),
            };
            build_append(location, suffix, span)
        }
        text => {
            let text = text.build();
            inline_action(move |vm: &mut Vm| {
                StringSlot(location.eval(vm)?)
                    .set(text.eval(vm)?)
                    .map_err(|trap| vm.raise_trap(trap, span))
            })
        }
    }
}

fn is_same_string(location: &BytesLvalue, text: &Str) -> bool {
    match (location, text) {
        (BytesLvalue::Fixed(a), Str::Stored(BytesLvalue::Fixed(b))) => std::ptr::eq(*a, *b),
        (BytesLvalue::Pointer(a), Str::Stored(BytesLvalue::Pointer(b))) => {
            std::rc::Rc::ptr_eq(a, b)
        }
        _ => false,
    }
}

impl Binder<'_> {
    /// Returns the lvalue of `reference`, or `None` if its name is undeclared. Fails for a
    /// constant.
    pub(super) fn resolve_writable(&mut self, reference: &Reference) -> BindResult<Option<Lvalue>> {
        match self.resolve_reference(reference)? {
            Some(ResolvedReference { is_constant: true, .. }) => {
                Err(constant_write_error(reference.span))
            }
            resolved => Ok(resolved.map(|resolved| resolved.target)),
        }
    }

    pub(super) fn bind_assignment(&mut self, reference: &Reference, value: &Expr) -> HandlerResult {
        match self.resolve_writable(reference)? {
            Some(target) => self.bind_store(target, value),
            None => self.bind_declaration_stub(vec![reference.clone()]),
        }
    }

    pub(super) fn bind_store(&mut self, target: Lvalue, value: &Expr) -> HandlerResult {
        let span = value.span;
        self.add_uncounted_cost(CostKey::Statement, cost::ASSIGNMENT, Span::default());
        Ok(match target {
            Lvalue::Number(ValueType::Float, location) => {
                let value = self.bind_converted(value, false).into_float(span);
                self.build_number_store(location, value)
            }
            Lvalue::Number(_, location) => {
                let value = self.bind_converted(value, true).into_integer(span);
                self.build_number_store(location, value)
            }
            Lvalue::Bytes(ValueType::String, location) => {
                let call_count_before = self.call_count;
                let text = self.bind_typed(value, true).into_string(span);
                build_string_store(location, text, self.call_count == call_count_before, span)
            }
            Lvalue::Bytes(value_type, location) => {
                let source = self.bind_structure(value, value_type, |is_structure| {
                    if is_structure { mismatched_structures() } else { expected_structure() }
                })?;
                inline_action(move |vm: &mut Vm| {
                    let destination: Bytes = location.eval(vm)?;
                    source.eval(vm).map(|source| memory::copy(destination, source))
                })
            }
            Lvalue::Array(_, target) => self.bind_array_assignment(target, value)?,
        })
    }

    fn build_number_store<T: Arithmetic>(
        &mut self,
        location: NumberLvalue,
        value: Number<T>,
    ) -> Box<dyn StatementHandler> {
        let (is_fixed, is_fused_loop) =
            (matches!(location, NumberLvalue::Fixed(_)), self.get_fused_loop_counter().is_some());
        // `a(i) = a(i) + n` need compute the element's address only once. A scalar target benefits
        // only in a fused loop, or if `n` is a variable or literal.
        let is_profitable =
            |amount: &Number<T>| !is_fixed || is_fused_loop || amount.as_cell().is_some();
        let addend = if self.call_count == 0 {
            value.extract_increment(&location, is_profitable)
        } else {
            Err(value)
        };
        match (addend, location) {
            (Ok(amount), location) => self.build_addition(location, amount),
            (Err(value), NumberLvalue::Fixed(cell)) if self.call_count > 0 => {
                value.emit(FixedStoreBuilder(cell))
            }
            (Err(value), NumberLvalue::Fixed(cell)) if !is_fused_loop => {
                value.emit_sum(FixedStoreBuilder(cell))
            }
            (Err(value), location) => self.build_update::<T, Replace>(location, value),
        }
    }

    fn build_addition<T: Arithmetic>(
        &mut self,
        location: NumberLvalue,
        amount: Number<T>,
    ) -> Box<dyn StatementHandler> {
        self.try_fuse_increment(FusedIncrement::new(&location, &amount));
        self.build_update::<T, Add>(location, amount)
    }

    fn build_update<T: Arithmetic, U: Update<T>>(
        &self,
        location: NumberLvalue,
        value: Number<T>,
    ) -> Box<dyn StatementHandler> {
        let store_builder = StoreBuilder(value, PhantomData::<(U, T)>);
        let Some(counter) = self.get_fused_loop_counter() else {
            return location.emit(store_builder);
        };
        let loop_builder = FusedLoopBuilder(store_builder, counter);
        match location {
            _ if let Some(element) = location.as_induction_element::<i64>(counter) => {
                loop_builder.consume_node(element)
            }
            _ if let Some(element) = location.as_induction_element::<f64>(counter) => {
                loop_builder.consume_node(element)
            }
            _ => location.emit(loop_builder),
        }
    }

    /// Binds `expr` and charges for its conversion to an integer if `to_integer`, or else to a
    /// float.
    fn bind_converted(&mut self, expr: &Expr, to_integer: bool) -> BoundExpr {
        let value = self.bind_typed(expr, false);
        self.add_uncounted_cost(
            CostKey::Statement,
            costs::estimate_conversion(&value, to_integer),
            expr.span,
        );
        value
    }

    /// Binds `expr`, which must be a variable or FUNCTION call of the structure type `value_type`.
    /// Otherwise `create_error` returns the error, given whether `expr` is another structure.
    pub(super) fn bind_structure(
        &mut self,
        expr: &Expr,
        value_type: ValueType,
        create_error: impl FnOnce(bool) -> BasicError,
    ) -> BindResult<BytesLvalue> {
        if let Some(error) = expr.find_error() {
            return Err(error.into());
        }
        let target = match &expr.kind {
            ExprKind::Bracketed(inner) => {
                return self.bind_structure(inner, value_type, create_error);
            }
            ExprKind::Reference(reference) => match self.find_called_function(reference) {
                Some(routine) => Some(self.bind_structure_call(routine, reference)?),
                None => self.resolve_reference(reference)?.map(|resolved| resolved.target),
            },
            _ => None,
        };
        match target {
            Some(Lvalue::Bytes(actual_type, location)) if actual_type == value_type => Ok(location),
            other => {
                let is_structure = matches!(other, Some(Lvalue::Bytes(ValueType::Structure(_), _)));
                Err(SpannedError::from_error(create_error(is_structure), expr.span))
            }
        }
    }

    pub(super) fn bind_increment(
        &mut self,
        reference: &Reference,
        amount: Option<&Expr>,
    ) -> HandlerResult {
        let Some(target) = self.resolve_writable(reference)? else {
            return self.bind_declaration_stub(vec![reference.clone()]);
        };
        let argument_cost = if amount.is_some() { cost::ARGUMENT } else { 0 };
        self.charge_keyword("INC", cost::INC + self.estimate_statement_splitting() + argument_cost);
        let span = self.source().span;
        let is_string = target.value_type() == ValueType::String;
        let amount = match amount {
            Some(expr) => self.bind_typed(expr, is_string),
            None if is_string => {
                let hint = "INC needs a string to append to a string variable";
                return Err(SpannedError::with_hint("Invalid variable", hint, span));
            }
            None => BoundExpr::Integer(Number::Constant(1)),
        };
        Ok(match target {
            Lvalue::Number(ValueType::Float, location) => {
                self.build_addition(location, amount.into_float(span))
            }
            Lvalue::Number(_, location) => self.build_addition(location, amount.into_integer(span)),
            Lvalue::Bytes(ValueType::String, location) => {
                build_append(location, amount.into_string(span), span)
            }
            Lvalue::Array(..) => return Err(missing_subscript_error(reference.span)),
            _ => return Err(self.create_error("Invalid variable")),
        })
    }
}
