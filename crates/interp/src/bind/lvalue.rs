//! Lvalues: the typed storage locations that references resolve to, and array indexing on them.

use std::rc::Rc;

use mmbasic_syntax::ast::Span;

use super::BindResult;
use crate::error::{SpannedError, WithSpan};
use crate::nodes::{
    ArrayLvalue, BoundExpr, BoxingConsumer, BytesElement, BytesLvalue, Evaluate, Node,
    NodeConsumer, Number, NumberLvalue, Str, Subscript,
};
use crate::variables::{
    ArrayDescriptor, MAX_RANK, Slot, Storage, Symbol, ValueType, Variable, check_rank, number_cell,
    structure_as_value,
};

/// A typed storage location.
pub(super) enum Lvalue {
    Number(ValueType, NumberLvalue),
    /// A string or a structure.
    Bytes(ValueType, BytesLvalue),
    Array(ValueType, ArrayLvalue),
}

impl Lvalue {
    pub fn of(symbol: &Symbol) -> Self {
        let value_type = symbol.value_type;
        match &symbol.storage {
            Storage::Fixed(bytes) => Self::scalar(value_type, BytesLvalue::Fixed(bytes)),
            Storage::NumberPointer(pointer) => {
                let zero = Subscript::from_integer(Number::Constant(0), 0);
                Self::Number(
                    value_type,
                    NumberLvalue::Index1d(pointer.clone(), zero, Span::default()),
                )
            }
            Storage::BytesPointer(pointer) => {
                Self::Bytes(value_type, BytesLvalue::Pointer(pointer.clone()))
            }
            Storage::Array(cell) => Self::Array(value_type, ArrayLvalue::Descriptor(cell.clone())),
        }
    }

    pub fn scalar(value_type: ValueType, location: BytesLvalue) -> Self {
        match location {
            location if !value_type.is_number() => Self::Bytes(value_type, location),
            BytesLvalue::Fixed(bytes) => {
                Self::Number(value_type, NumberLvalue::Fixed(number_cell(bytes)))
            }
            location => {
                let node = Node::new(move |vm| location.eval(vm).map(number_cell));
                Self::Number(value_type, NumberLvalue::Node(node))
            }
        }
    }

    pub fn value_type(&self) -> ValueType {
        match self {
            Self::Number(value_type, _)
            | Self::Bytes(value_type, _)
            | Self::Array(value_type, _) => *value_type,
        }
    }

    pub fn into_bound(self, span: Span) -> BoundExpr {
        match self {
            Self::Number(ValueType::Float, location) => BoundExpr::Float(Number::Stored(location)),
            Self::Number(_, location) => BoundExpr::Integer(Number::Stored(location)),
            Self::Bytes(ValueType::String, location) => BoundExpr::String(Str::Stored(location)),
            Self::Bytes(..) => {
                BoundExpr::from_error(SpannedError::from_error(structure_as_value(), span))
            }
            Self::Array(..) => BoundExpr::from_error(missing_subscript_error(span)),
        }
    }

    pub fn into_variable(self) -> Node<Variable> {
        match self {
            Self::Number(value_type, location) => {
                let location = location.build();
                let slot = if value_type == ValueType::Float { Slot::Float } else { Slot::Integer };
                Node::new(move |vm| Ok(Variable::Scalar(slot(location.eval(vm)?))))
            }
            Self::Bytes(value_type, location) => {
                Node::new(move |vm| Ok(Variable::Scalar(Slot::new(value_type, location.eval(vm)?))))
            }
            Self::Array(_, array) => Node::new(move |vm| array.eval(vm).map(Variable::Array)),
        }
    }
}

pub(super) fn missing_subscript_error(span: Span) -> SpannedError {
    SpannedError::with_hint("Dimensions", "a subscript is missing", span)
}

/// Returns the lvalue of the element of `array` at `subscripts`. `base` is the OPTION BASE.
pub(super) fn index_array(
    value_type: ValueType,
    array: ArrayLvalue,
    subscripts: Vec<BoundExpr>,
    base: u8,
    span: Span,
) -> BindResult<Lvalue> {
    let subscript = |bound: BoundExpr| match bound {
        BoundExpr::Float(x) if !matches!(x, Number::Constant(_)) => Subscript::from_float(x, base),
        other => Subscript::from_integer(other.into_integer(span), base),
    };
    let rank = subscripts.len();
    check_rank(rank).with_span(span)?;
    if subscripts.iter().any(|subscript| matches!(subscript, BoundExpr::String(_))) {
        return Err(SpannedError::with_hint("Array dimensions", "a subscript is a string", span));
    }
    let mut subscripts = subscripts.into_iter();
    match array {
        ArrayLvalue::Descriptor(cell) if value_type.is_number() && rank <= 2 => {
            let first = subscript(subscripts.next().expect("`a()` is not an element"));
            let location = match subscripts.next() {
                None => NumberLvalue::Index1d(cell, first, span),
                Some(second) => NumberLvalue::Index2d(cell, first, subscript(second), span),
            };
            Ok(Lvalue::Number(value_type, location))
        }
        ArrayLvalue::Descriptor(cell) => {
            let subscripts: Vec<_> = subscripts.map(subscript).collect();
            let location = match subscripts[..] {
                [Subscript::OffsetIndex(index)] => {
                    BytesLvalue::Index1d(BytesElement(cell, [index], span))
                }
                [_] => build_element_node::<1>(cell, subscripts, span),
                [_, _] => build_element_node::<2>(cell, subscripts, span),
                [_, _, _] => build_element_node::<3>(cell, subscripts, span),
                [_, _, _, _] => build_element_node::<4>(cell, subscripts, span),
                _ => build_element_node::<MAX_RANK>(cell, subscripts, span),
            };
            Ok(Lvalue::scalar(value_type, location))
        }
        // The lower bound of a member array is the one in effect when its TYPE was laid out, so
        // `base` does not apply.
        ArrayLvalue::Node(array) => {
            let subscripts: Box<[_]> =
                subscripts.map(|bound| bound.into_integer_operand(span)).collect();
            let node = Node::new(move |vm| {
                let mut values = [0; MAX_RANK];
                for (value, subscript) in values.iter_mut().zip(&subscripts) {
                    *value = subscript.eval(vm)?;
                }
                array
                    .eval(vm)?
                    .get_element(&values[..rank])
                    .map_err(|trap| vm.raise_trap(trap, span))
            });
            Ok(Lvalue::scalar(value_type, BytesLvalue::Node(node)))
        }
    }
}

fn build_element_node<const RANK: usize>(
    array: Rc<ArrayDescriptor>,
    subscripts: Vec<Subscript>,
    span: Span,
) -> BytesLvalue {
    let subscripts: [_; RANK] =
        subscripts.try_into().ok().expect("the caller matched `subscripts.len()` to `RANK`");
    BytesLvalue::Node(BoxingConsumer.consume_node(BytesElement(array, subscripts, span)))
}
