//! Lvalues: nodes that evaluate to the storage of a number, a string, a structure or an array.
//!
//! Numeric arrays of rank 1 and 2 have specialised nodes. These read the [`ArrayDescriptor`] at
//! every access, so they stay valid if the name comes to refer to another array.

use std::cell::Cell;
use std::rc::Rc;

use mmbasic_cmm2::memory::Bytes;
use mmbasic_syntax::ast::Span;

use super::subscript::{
    BiasedIndex, ComputedIndex, FloatOffsetIndex, IndexForm, InductionIndex, InlineIndex,
    OffsetIndex, VariableIndex,
};
use super::{BoxingConsumer, Direct, Evaluate, Node, NodeConsumer, SpecializationSet, Subscript};
use crate::error::{Eval, Raised, Trap};
use crate::value::rounding::to_index;
use crate::variables::{Array, ArrayDescriptor, NumberCell};
use crate::vm::Vm;

/// The storage of a number.
pub enum NumberLvalue {
    Fixed(NumberCell),
    Index1d(Rc<ArrayDescriptor>, Subscript, Span),
    Index2d(Rc<ArrayDescriptor>, Subscript, Subscript, Span),
    Node(Node<NumberCell>),
}

#[inline(always)]
fn raise_out_of_bounds(vm: &mut Vm, offset: u64, extent: usize, span: Span) -> Raised {
    vm.raise_trap(Trap::Subscript { offset: offset as i64, extent }, span)
}

/// An element of a numeric array of rank 1, with the index form `I`.
pub struct Index1d<I> {
    array: Rc<ArrayDescriptor>,
    index: I,
    span: Span,
}

impl<I: IndexForm> Evaluate<NumberCell> for Index1d<I> {
    #[inline(always)]
    fn eval(&self, vm: &mut Vm) -> Eval<NumberCell> {
        let offset = self.index.eval_offset(vm)?;
        let cells = self.array.elements_1d.get();
        cells
            .get(to_index(offset))
            .ok_or_else(|| raise_out_of_bounds(vm, offset, cells.len(), self.span))
    }
}

/// An element of a numeric array of rank 2, with the index form `I`. `column` is the first
/// subscript, which varies fastest in memory.
pub struct Index2d<I> {
    array: Rc<ArrayDescriptor>,
    column: I,
    row: I,
    span: Span,
}

impl<I: IndexForm> Evaluate<NumberCell> for Index2d<I> {
    #[inline(always)]
    fn eval(&self, vm: &mut Vm) -> Eval<NumberCell> {
        let array = &*self.array;
        let (x, y) = (self.column.eval_offset(vm)?, self.row.eval_offset(vm)?);
        let (width, height) = (array.width.get(), array.height.get());
        if x >= width as u64 {
            return Err(raise_out_of_bounds(vm, x, width, self.span));
        }
        let element = (y < height as u64).then(|| {
            array.elements_2d.get().get((y as usize).wrapping_mul(width).wrapping_add(x as usize))
        });
        element.flatten().ok_or_else(|| raise_out_of_bounds(vm, y, height, self.span))
    }
}

impl Evaluate<NumberCell> for Direct {
    #[inline(always)]
    fn eval(&self, _: &mut Vm) -> Eval<NumberCell> {
        Ok(self.0)
    }
}

impl NumberLvalue {
    /// Returns whether `self` and `other` must evaluate to the same cell, provided that no variable
    /// changes between the two evaluations.
    pub fn is_same(&self, other: &Self) -> bool {
        use Subscript::OffsetIndex;
        match (self, other) {
            (Self::Fixed(a), Self::Fixed(b)) => std::ptr::eq(*a, *b),
            (Self::Index1d(a, OffsetIndex(i), _), Self::Index1d(b, OffsetIndex(j), _)) => {
                Rc::ptr_eq(a, b) && i == j
            }
            (
                Self::Index2d(a, OffsetIndex(x), OffsetIndex(y), _),
                Self::Index2d(b, OffsetIndex(i), OffsetIndex(j), _),
            ) => Rc::ptr_eq(a, b) && x == i && y == j,
            _ => false,
        }
    }

    pub(super) fn specialization_set(&self) -> SpecializationSet {
        match self {
            Self::Index1d(_, index, _) => index.specialization_set(),
            Self::Index2d(_, column, row, _) => column
                .specialization_set()
                .max(row.specialization_set())
                .min(SpecializationSet::Float),
            Self::Fixed(_) | Self::Node(_) => SpecializationSet::Converted,
        }
    }

    /// Returns the element node if the array has rank 1 and the subscript has the form `I`.
    pub(super) fn as_index_1d<I: InlineIndex>(&self) -> Option<Index1d<I>> {
        let Self::Index1d(array, index, span) = self else { return None };
        Some(Index1d { index: I::from_subscript(index)?, array: array.clone(), span: *span })
    }

    /// Returns the element node if the array has rank 2 and both subscripts have the form `I`.
    pub(super) fn as_index_2d<I: InlineIndex>(&self) -> Option<Index2d<I>> {
        let Self::Index2d(array, column, row, span) = self else { return None };
        Some(Index2d {
            column: I::from_subscript(column)?,
            row: I::from_subscript(row)?,
            array: array.clone(),
            span: *span,
        })
    }

    /// Returns the element node if its only subscript is `counter`, the induction variable of a
    /// fused FOR loop.
    pub fn as_induction_element<S: BiasedIndex>(
        &self,
        counter: NumberCell,
    ) -> Option<Index1d<InductionIndex<S>>> {
        let Index1d { array, index, span } = self.as_index_1d::<VariableIndex<S>>()?;
        std::ptr::eq(index.cell, counter).then_some(Index1d {
            array,
            index: InductionIndex(index.lower_bound),
            span,
        })
    }

    /// Passes the lvalue to `consumer` as the most specialised node that matches its subscripts.
    pub fn emit<S: NodeConsumer<NumberCell>>(self, consumer: S) -> S::Output {
        match self {
            Self::Fixed(cell) => consumer.consume_node(Direct(cell)),
            _ if let Some(element) = self.as_index_1d::<VariableIndex<i64>>() => {
                consumer.consume_node(element)
            }
            _ if let Some(element) = self.as_index_1d::<VariableIndex<f64>>() => {
                consumer.consume_node(element)
            }
            _ if let Some(element) = self.as_index_1d::<FloatOffsetIndex>() => {
                consumer.consume_node(element)
            }
            _ if let Some(element) = self.as_index_2d::<VariableIndex<i64>>() => {
                consumer.consume_node(element)
            }
            _ if let Some(element) = self.as_index_2d::<FloatOffsetIndex>() => {
                consumer.consume_node(element)
            }
            Self::Index1d(
                array,
                Subscript::Integer(ComputedIndex { linear: Some(index), .. }),
                span,
            ) => consumer.consume_node(Index1d { array, index, span }),
            Self::Index1d(
                array,
                Subscript::Float(ComputedIndex { linear: Some(index), .. }),
                span,
            ) => consumer.consume_node(Index1d { array, index, span }),
            Self::Index1d(array, Subscript::Integer(index), span) => {
                consumer.consume_node(Index1d { array, index, span })
            }
            Self::Index1d(array, Subscript::Float(index), span) => {
                consumer.consume_node(Index1d { array, index, span })
            }
            Self::Index1d(_, Subscript::OffsetIndex(_), _) => {
                unreachable!("the guards above match every OffsetIndex")
            }
            Self::Index2d(
                array,
                Subscript::OffsetIndex(column),
                Subscript::OffsetIndex(row),
                span,
            ) => consumer.consume_node(Index2d { array, column, row, span }),
            Self::Index2d(array, column, row, span) => {
                consumer.consume_node(Index2d { array, column, row, span })
            }
            Self::Node(node) => consumer.consume_node(node),
        }
    }

    /// Returns the lvalue as a boxed node.
    pub fn build(self) -> Node<NumberCell> {
        match self {
            Self::Node(node) => node,
            other => other.emit(BoxingConsumer),
        }
    }
}

/// An element of an array of any type, accessed with `RANK` subscripts.
pub struct BytesElement<I, const RANK: usize>(pub Rc<ArrayDescriptor>, pub [I; RANK], pub Span);

impl<I: IndexForm, const RANK: usize> Evaluate<Bytes> for BytesElement<I, RANK> {
    #[inline(always)]
    fn eval(&self, vm: &mut Vm) -> Eval<Bytes> {
        let Self(array, subscripts, span) = self;
        let mut offsets = [0; RANK];
        for (offset, subscript) in offsets.iter_mut().zip(subscripts) {
            *offset = subscript.eval_offset(vm)?;
        }
        array.get().get_element_at_offsets(&offsets).map_err(|trap| vm.raise_trap(trap, *span))
    }
}

/// The storage of a string or a structure.
pub enum BytesLvalue {
    Fixed(Bytes),
    Pointer(Rc<Cell<Bytes>>),
    Index1d(BytesElement<OffsetIndex, 1>),
    Node(Node<Bytes>),
}

impl Evaluate<Bytes> for BytesLvalue {
    #[inline(always)]
    fn eval(&self, vm: &mut Vm) -> Eval<Bytes> {
        match self {
            Self::Fixed(bytes) => Ok(bytes),
            Self::Pointer(pointer) => Ok(pointer.get()),
            Self::Index1d(element) => element.eval(vm),
            Self::Node(node) => node.eval(vm),
        }
    }
}

/// A whole array.
pub enum ArrayLvalue {
    Descriptor(Rc<ArrayDescriptor>),
    /// A member of a structure.
    Node(Node<Array>),
}

impl Evaluate<Array> for ArrayLvalue {
    #[inline(always)]
    fn eval(&self, vm: &mut Vm) -> Eval<Array> {
        match self {
            Self::Descriptor(descriptor) => Ok(descriptor.get()),
            Self::Node(node) => node.eval(vm),
        }
    }
}
