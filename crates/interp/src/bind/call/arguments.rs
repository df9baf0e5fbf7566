//! Argument binding: checks each argument against its parameter and selects the passing mode.

use std::rc::Rc;

use mmbasic_cmm2::BasicError;
use mmbasic_cmm2::memory::{self, Bytes};
use mmbasic_syntax::ast::{Argument, ArgumentValue, Parameter, Passing, Reference, Span};

use super::moves::{ArgumentMove, NumberMove, PointerMoveBuilder};
use crate::bind::lvalue::Lvalue;
use crate::bind::reference::ResolvedReference;
use crate::bind::{BindResult, Binder};
use crate::error::SpannedError;
use crate::nodes::{ArrayLvalue, BoundExpr, BytesLvalue, Evaluate, Node, NumberLvalue};
use crate::variables::{
    Array, ArrayDescriptor, Slot, Storage, StringSlot, ValueType, expected_array,
};
use crate::vm::PassingMode;

/// The caller's operand for one parameter. `Number`, `Bytes` and `Array` are passed by reference.
pub(super) enum BoundArgument {
    Omitted,
    Value(BoundExpr, Span),
    StructureValue(BytesLvalue),
    Number(NumberLvalue),
    Bytes(BytesLvalue),
    Array(ArrayLvalue),
    /// The result of a FUNCTION that returns an array.
    ArrayResult,
}

impl BoundArgument {
    /// Returns the argument's storage, if its address is the same in every call.
    pub fn alias(&self) -> Option<Storage> {
        match self {
            Self::Number(NumberLvalue::Fixed(cell)) => {
                Some(Storage::Fixed(Slot::Float(cell).bytes()))
            }
            Self::Bytes(BytesLvalue::Fixed(bytes)) => Some(Storage::Fixed(bytes)),
            Self::Array(ArrayLvalue::Descriptor(cell)) => Some(Storage::Array(cell.clone())),
            _ => None,
        }
    }

    pub fn passing_mode(&self, may_alias: bool) -> PassingMode {
        match (self.alias().filter(|_| may_alias), self) {
            (Some(Storage::Fixed(bytes)), _) => {
                PassingMode::Alias(bytes.as_ptr().addr(), bytes.len())
            }
            (Some(Storage::Array(cell)), _) => PassingMode::Alias(Rc::as_ptr(&cell).addr(), 0),
            (_, Self::Number(_) | Self::Bytes(_)) => PassingMode::Pointer,
            (_, Self::Array(_) | Self::ArrayResult) => PassingMode::Array,
            _ => PassingMode::Own,
        }
    }

    /// Returns the move that initialises the parameter in `storage`, which must not be an alias.
    pub fn into_move(self, value_type: ValueType, storage: &Storage) -> ArgumentMove {
        match (self, storage.clone()) {
            (Self::Omitted, Storage::Fixed(bytes)) => ArgumentMove::clear(value_type, bytes),
            (Self::Value(value, span), Storage::Fixed(bytes)) => match value_type {
                ValueType::Float => {
                    ArgumentMove::Float(NumberMove::new(bytes, value.into_float(span)))
                }
                ValueType::Integer => {
                    ArgumentMove::Integer(NumberMove::new(bytes, value.into_integer(span)))
                }
                _ => {
                    let text = value.into_string(span).build();
                    ArgumentMove::Other(Node::new(move |vm| {
                        StringSlot(bytes)
                            .set(text.eval(vm)?)
                            .map_err(|trap| vm.raise_trap(trap, span))
                    }))
                }
            },
            (Self::StructureValue(source), Storage::Fixed(destination)) => {
                ArgumentMove::Other(Node::new(move |vm| {
                    source.eval(vm).map(|source| memory::copy(destination, source))
                }))
            }
            (Self::Number(location), Storage::NumberPointer(pointer)) => {
                ArgumentMove::Other(location.emit(PointerMoveBuilder(pointer)))
            }
            (Self::Bytes(location), Storage::BytesPointer(pointer)) => {
                ArgumentMove::Other(Node::new(move |vm| {
                    location.eval(vm).map(|bytes| pointer.set(bytes))
                }))
            }
            (Self::Array(ArrayLvalue::Descriptor(argument)), Storage::Array(parameter)) => {
                ArgumentMove::Other(Node::new(move |_| {
                    parameter.copy_from(&argument);
                    Ok(())
                }))
            }
            (Self::Array(array), Storage::Array(cell)) => {
                ArgumentMove::Other(Node::new(move |vm| {
                    array.eval(vm).map(|array| cell.set(array))
                }))
            }
            _ => unreachable!("`storage` was created for this argument's passing mode"),
        }
    }
}

impl Binder<'_> {
    /// Returns the `arguments` that are references to undeclared variables.
    pub(in crate::bind) fn find_undeclared_arguments(
        &mut self,
        arguments: &[Argument],
    ) -> Vec<Reference> {
        let variables: Vec<_> =
            arguments.iter().filter_map(|argument| self.as_variable(argument)).collect();
        variables.into_iter().filter(|reference| !self.is_declared(reference)).cloned().collect()
    }

    pub(super) fn bind_call_argument(
        &mut self,
        parameter: &Parameter,
        value_type: ValueType,
        argument: Option<&Argument>,
    ) -> BindResult<BoundArgument> {
        let Some(argument) = argument.filter(|argument| argument.value != ArgumentValue::Omitted)
        else {
            let span = self.source().span;
            return if parameter.is_array {
                Err(SpannedError::from_error(expected_array(), span))
            } else {
                Ok(BoundArgument::Omitted)
            };
        };
        let span = argument.span;
        let quote_argument = |prefix: &str| {
            BasicError::new(format!("{prefix} {}", String::from_utf8_lossy(&argument.text)))
        };
        let create_error = |prefix| SpannedError::from_error(quote_argument(prefix), span);
        let describe_mismatch = |is_structure| match value_type {
            ValueType::Structure(_) if is_structure => "Structure type mismatch:",
            ValueType::Structure(_) => "Expected a structure variable:",
            _ => "Incompatible type:",
        };
        let mismatch_error = |actual_type| {
            create_error(describe_mismatch(matches!(actual_type, ValueType::Structure(_))))
        };
        match &argument.value {
            ArgumentValue::Unparsed(error) => return Err(error.into()),
            ArgumentValue::Expr(expr)
                if parameter.is_array
                    && let Some(error) = expr.find_error() =>
            {
                return Err(error.into());
            }
            _ => {}
        }
        if parameter.is_array {
            if parameter.passing == Passing::ByValue {
                return Err(create_error("Array as BYVAL not allowed"));
            }
            let (actual_type, array) = self.bind_array_argument(argument)?;
            return if actual_type == value_type {
                Ok(BoundArgument::Array(array))
            } else {
                Err(mismatch_error(actual_type))
            };
        }
        let resolved = match self.as_variable(argument) {
            Some(reference) if self.is_declared(reference) => self.resolve_reference(reference)?,
            _ => None,
        };
        let value = match resolved {
            Some(ResolvedReference { target, is_constant }) => {
                let target = decay_to_first_element(target);
                let same_type = target.value_type() == value_type;
                match (target, parameter.passing) {
                    (target, _) if !same_type && matches!(value_type, ValueType::Structure(_)) => {
                        return Err(mismatch_error(target.value_type()));
                    }
                    (_, Passing::ByReference) if !same_type => {
                        return Err(create_error("BYREF requires same types:"));
                    }
                    (Lvalue::Bytes(ValueType::Structure(_), location), Passing::ByValue)
                        if same_type =>
                    {
                        return Ok(BoundArgument::StructureValue(location));
                    }
                    (target, passing)
                        if is_constant || !same_type || passing == Passing::ByValue =>
                    {
                        target.into_bound(span)
                    }
                    (Lvalue::Number(_, location), _) => return Ok(BoundArgument::Number(location)),
                    (Lvalue::Bytes(_, location), _) => return Ok(BoundArgument::Bytes(location)),
                    (Lvalue::Array(..), _) => {
                        unreachable!("`decay_to_first_element` returns no array")
                    }
                }
            }
            None if parameter.passing == Passing::ByReference => {
                return Err(create_error("Variable required for BYREF"));
            }
            None => match (&argument.value, value_type) {
                (ArgumentValue::Expr(expr), ValueType::Structure(_)) => {
                    return self
                        .bind_structure(expr, value_type, |is_structure| {
                            quote_argument(describe_mismatch(is_structure))
                        })
                        .map(BoundArgument::StructureValue);
                }
                _ => self.bind_argument(argument),
            },
        };
        let is_compatible = match &value {
            BoundExpr::Dynamic(_) => !matches!(value_type, ValueType::Structure(_)),
            BoundExpr::String(_) => value_type == ValueType::String,
            _ => value_type.is_number(),
        };
        if is_compatible {
            Ok(BoundArgument::Value(value, span))
        } else {
            Err(create_error(describe_mismatch(false)))
        }
    }

    /// Binds an array argument: `a()`, or `a(i)`, which starts at element `i` but keeps the bounds
    /// of `a`.
    fn bind_array_argument(&mut self, argument: &Argument) -> BindResult<(ValueType, ArrayLvalue)> {
        let not_array_error = || SpannedError::from_error(expected_array(), argument.span);
        let reference = self.as_variable(argument).ok_or_else(not_array_error)?;
        let target = self.resolve_reference(reference)?.ok_or_else(not_array_error)?.target;
        match (target, self.lookup_symbol(&reference.name.text).map(|symbol| symbol.storage)) {
            (Lvalue::Array(value_type, array), _) => Ok((value_type, array)),
            (target, Some(Storage::Array(cell))) if reference.member.is_none() => {
                let (value_type, start) = (target.value_type(), target.into_variable());
                Ok((
                    value_type,
                    ArrayLvalue::Node(Node::new(move |vm| {
                        Ok(slice_array_from(&cell, start.eval(vm)?.bytes()))
                    })),
                ))
            }
            _ => Err(not_array_error()),
        }
    }
}

fn slice_array_from(cell: &ArrayDescriptor, element: Bytes) -> Array {
    let array = cell.get();
    let start = element.as_ptr().addr().wrapping_sub(array.bytes.as_ptr().addr());
    Array { bytes: array.bytes.get(start..).unwrap_or(array.bytes), ..array }
}

/// Returns the first element of `target` if it is an array, or else `target`. An array that is
/// passed to a scalar parameter denotes its first element.
fn decay_to_first_element(target: Lvalue) -> Lvalue {
    let Lvalue::Array(value_type, array) = target else { return target };
    let first = Node::new(move |vm| {
        let array = array.eval(vm)?;
        let erased_error = || vm.raise(expected_array(), Span::default());
        array.bytes.get(..array.stride as usize).ok_or_else(erased_error)
    });
    Lvalue::scalar(value_type, BytesLvalue::Node(first))
}
