//! Name resolution, from a reference with its subscripts and members to an lvalue.

use mmbasic_cmm2::memory::Bytes;
use mmbasic_syntax::RoutineKind;
use mmbasic_syntax::ast::{Argument, ArgumentValue, ExprKind, Reference, Span};

use super::lvalue::{Lvalue, index_array, missing_subscript_error};
use super::{BindResult, Binder, costs};
use crate::error::{SpannedError, WithSpan};
use crate::nodes::{ArrayLvalue, BoundExpr, BytesLvalue, Evaluate, Node, Number, NumberLvalue};
use crate::profile::CostKey;
use crate::variables::{Storage, Symbol, ValueType, Variable};
use crate::vm::Local;

pub(super) struct ResolvedReference {
    pub target: Lvalue,
    pub is_constant: bool,
}

pub(super) fn constant_write_error(span: Span) -> SpannedError {
    SpannedError::new("Cannot change a constant", span)
}

impl Binder<'_> {
    /// Returns the local `name`, or else the global. Looking up a global registers the statement as
    /// its dependent.
    pub(super) fn lookup_symbol(&mut self, name: &str) -> Option<Symbol> {
        let dependent = self.context.current.id.get();
        match self.context.scope.get(name) {
            Some(Local::Own(symbol)) => Some(symbol),
            Some(Local::Static(mangled_name)) => {
                self.vm.program.globals.resolve_for_dependent(&mangled_name, dependent)
            }
            None => self.vm.program.globals.resolve_for_dependent(name, dependent),
        }
    }

    /// Returns the symbol for `name`. If the part before the first dot is a structure, returns that
    /// symbol and the remaining member path.
    fn lookup_dotted_name<'n>(&mut self, name: &'n str) -> Option<(Symbol, Option<&'n str>)> {
        if !self.vm.program.structures.is_empty()
            && let Some((first, members)) = name.split_once('.')
            && let Some(symbol) = self.lookup_symbol(first)
            && matches!(symbol.value_type, ValueType::Structure(_))
        {
            return Some((symbol, Some(members)));
        }
        Some((self.lookup_symbol(name)?, None))
    }

    pub(super) fn is_declared(&mut self, reference: &Reference) -> bool {
        self.lookup_dotted_name(&reference.name.text).is_some()
    }

    /// Returns the index of the FUNCTION that `reference` calls, if it is a call.
    pub(super) fn find_called_function(&self, reference: &Reference) -> Option<usize> {
        let arguments = reference.arguments.as_ref()?;
        let program = &self.vm.program.code_cache.program;
        let index = program.find_routine(&reference.name.text)?;
        // Within a FUNCTION that returns an array, `name()` is that array.
        if arguments.is_empty()
            && let Some(Local::Own(result)) = self.context.scope.get(&reference.name.text)
            && matches!(result.storage, Storage::Array(_))
        {
            return None;
        }
        (!matches!(program.routines()[index].kind, RoutineKind::Sub)).then_some(index)
    }

    /// Returns the reference in `argument` if it is only a variable, an element or an array.
    pub fn as_variable<'t>(&self, argument: &'t Argument) -> Option<&'t Reference> {
        match &argument.value {
            ArgumentValue::Expr(expr) if let ExprKind::Reference(reference) = &expr.kind => {
                self.find_called_function(reference).is_none().then_some(reference)
            }
            _ => None,
        }
    }

    /// Returns the lvalue of `reference`, or `None` if its name is undeclared.
    pub(super) fn resolve_reference(
        &mut self,
        reference: &Reference,
    ) -> BindResult<Option<ResolvedReference>> {
        let name = &reference.name;
        self.charge_variable(name);
        let Some((symbol, members)) = self.lookup_dotted_name(&name.text) else {
            // Charge for the subscripts in the execution that declares the name.
            self.bind_subscripts(reference);
            return Ok(None);
        };
        let mut target = Lvalue::of(&symbol);
        if let Some(members) = members {
            target = self.select_members(target, members, name.span)?;
        }
        let type_matches = match name.suffix {
            Some(suffix) => target.value_type() == suffix.into(),
            None => {
                symbol.has_explicit_type
                    || symbol.is_constant
                    || self.vm.program.options.default_type.map(ValueType::from)
                        == Some(symbol.value_type)
            }
        };
        if !type_matches {
            return Err(SpannedError::new(
                format!("{} Different type already declared", name.text),
                name.span,
            ));
        }
        let target = self.apply_subscripts(target, reference, members.is_some())?;
        Ok(Some(ResolvedReference { target, is_constant: symbol.is_constant }))
    }

    /// Applies the subscripts of `reference` to `target`, and then its member, if it has one.
    /// `is_member` is whether `target` is itself a member of a structure.
    fn apply_subscripts(
        &mut self,
        target: Lvalue,
        reference: &Reference,
        is_member: bool,
    ) -> BindResult<Lvalue> {
        let span = reference.span;
        let is_omitted = |argument: &Argument| argument.value == ArgumentValue::Omitted;
        let target = match (target, reference.arguments.as_deref()) {
            (_, Some([first, .., last])) if is_omitted(first) || is_omitted(last) => {
                return Err(missing_subscript_error(span));
            }
            (array @ Lvalue::Array(..), Some([])) => array,
            (Lvalue::Array(value_type, array), Some(_)) => index_array(
                value_type,
                array,
                self.bind_subscripts(reference),
                self.vm.program.options.base,
                span,
            )?,
            (Lvalue::Array(..), None) => {
                let message =
                    if is_member { "Array member requires index" } else { "Array dimensions" };
                return Err(SpannedError::with_hint(message, "this is an array", span));
            }
            (_, Some(_)) => {
                let message = if is_member { "Not an array member" } else { "Array dimensions" };
                return Err(SpannedError::with_hint(message, "this is not an array", span));
            }
            (scalar, None) => scalar,
        };
        self.apply_member(target, reference)
    }

    pub(super) fn apply_member(
        &mut self,
        target: Lvalue,
        reference: &Reference,
    ) -> BindResult<Lvalue> {
        let Some(member) = &reference.member else { return Ok(target) };
        let target = self.select_members(target, &member.name.text, member.span)?;
        self.apply_subscripts(target, member, true)
    }

    fn bind_subscripts(&mut self, reference: &Reference) -> Vec<BoundExpr> {
        let arguments = reference.arguments.as_deref().unwrap_or_default();
        let subscripts: Vec<_> =
            arguments.iter().map(|argument| self.bind_argument(argument)).collect();
        if !arguments.is_empty() {
            let rounding_cost: i64 =
                subscripts.iter().map(|n| costs::estimate_conversion(n, true)).sum();
            let cost =
                costs::estimate_element(self.builtins.keyword_table(), &reference.name, arguments)
                    + rounding_cost;
            self.charge(CostKey::Subscript, cost, reference.span);
        }
        subscripts
    }

    fn select_members(&mut self, mut target: Lvalue, path: &str, span: Span) -> BindResult<Lvalue> {
        for (depth, name) in path.split('.').enumerate() {
            let Lvalue::Bytes(ValueType::Structure(id), location) = target else {
                let message = if depth > 0 { "Not a nested structure" } else { "Not a structure" };
                return Err(SpannedError::new(message, span));
            };
            let member = self.vm.program.structures.find_member(id, name).with_span(span)?;
            let (layout, offset, size) = (member.layout, member.offset, member.size);
            let slice_member = move |bytes: Bytes| &bytes[offset..][..size];
            let location = match location {
                BytesLvalue::Fixed(bytes) => BytesLvalue::Fixed(slice_member(bytes)),
                location => {
                    BytesLvalue::Node(Node::new(move |vm| location.eval(vm).map(slice_member)))
                }
            };
            target = if layout.is_array() {
                let array = Node::new(move |vm| Ok(layout.create_array(location.eval(vm)?)));
                Lvalue::Array(layout.value_type, ArrayLvalue::Node(array))
            } else {
                Lvalue::scalar(layout.value_type, location)
            };
        }
        Ok(target)
    }

    /// Binds `reference` as an expression: a variable read or a FUNCTION call.
    pub(super) fn bind_reference(&mut self, reference: &Reference) -> BoundExpr {
        if let Some(routine) = self.find_called_function(reference) {
            return self.bind_function_expression(routine, reference);
        }
        match self.resolve_reference(reference) {
            Err(_)
                if reference.arguments.as_deref() == Some(&[])
                    && !reference.name.text.contains('.') =>
            {
                BoundExpr::from_error(missing_subscript_error(reference.span))
            }
            Ok(Some(ResolvedReference {
                target: Lvalue::Number(value_type, NumberLvalue::Fixed(cell)),
                is_constant: true,
            })) if self.context.scope.get(&reference.name.text).is_none() => match value_type {
                ValueType::Float => BoundExpr::Float(Number::Constant(f64::from_bits(cell.get()))),
                _ => BoundExpr::Integer(Number::Constant(cell.get() as i64)),
            },
            Ok(Some(resolved)) => resolved.target.into_bound(reference.span),
            Ok(None) => {
                let reference = reference.clone();
                BoundExpr::Dynamic(self.bind_lazily(vec![reference.clone()], move |binder| {
                    binder.bind_reference(&reference).into_value()
                }))
            }
            Err(error) => BoundExpr::from_error(error),
        }
    }

    /// Binds `reference` as a node that returns the variable rather than its value. If
    /// `for_writing` is true and the variable is a constant, the node raises an error.
    pub fn bind_variable(&mut self, reference: &Reference, for_writing: bool) -> Node<Variable> {
        match self.resolve_reference(reference) {
            Ok(Some(ResolvedReference { is_constant: true, .. })) if for_writing => {
                Node::from_error(constant_write_error(reference.span))
            }
            Ok(Some(resolved)) => resolved.target.into_variable(),
            Ok(None) => {
                let reference = reference.clone();
                self.bind_lazily(vec![reference.clone()], move |binder| {
                    binder.bind_variable(&reference, for_writing)
                })
            }
            Err(error) => Node::from_error(error),
        }
    }
}
