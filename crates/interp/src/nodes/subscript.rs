//! Index forms: nodes that evaluate a subscript to its offset from an array's lower bound.
//!
//! A float subscript is rounded by adding a bias, which leaves the integer in the low bits. The
//! lower bound is stored with the same bias, so one subtraction removes both. An offset is not
//! validated here: a subscript below the lower bound wraps to a large offset, which fails the
//! caller's bounds check.

use std::marker::PhantomData;

use super::operand::{Linear, intern_literal};
use super::{Arithmetic, Evaluate, Node, Number, SpecializationSet};
use crate::error::Eval;
use crate::value::rounding;
use crate::variables::NumberCell;
use crate::vm::Vm;

/// A subscript in its general form, from which the specialised index forms are derived.
pub enum Subscript {
    OffsetIndex(OffsetIndex),
    Integer(ComputedIndex<i64>),
    Float(ComputedIndex<f64>),
}

/// A subscript that is a literal, or a variable with an optional constant addend.
#[derive(Clone, Copy)]
pub struct OffsetIndex {
    cell: NumberCell,
    kind: CellKind,
    /// The addend of a float variable. An integer addend is subtracted from `lower_bound` instead.
    addend: f64,
    lower_bound: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum CellKind {
    Integer,
    Float,
    /// The literal is subtracted from `lower_bound`. The cell holds zero, which has the same bits
    /// as a float and as an integer.
    Literal,
}

/// An [`OffsetIndex`] whose variable has the static type `T`. If `T` is float, there is no addend.
pub struct VariableIndex<T> {
    pub cell: NumberCell,
    pub lower_bound: BiasedLowerBound<T>,
}

/// A float [`OffsetIndex`] with any addend. It is separate from [`VariableIndex`] because the
/// addition makes a subscript without an addend 20% slower.
pub struct FloatOffsetIndex {
    cell: NumberCell,
    addend: f64,
    lower_bound: BiasedLowerBound<f64>,
}

/// An array's lower bound, converted by [`BiasedIndex::to_biased`].
pub struct BiasedLowerBound<T>(u64, PhantomData<T>);

/// The induction variable of the running fused FOR loop. A processor may delay every load until the
/// address of the preceding store is resolved, so this form avoids reloading the variable's cell.
pub struct InductionIndex<T>(pub BiasedLowerBound<T>);

/// A subscript that is an arbitrary expression.
pub struct ComputedIndex<T> {
    value: Node<T>,
    lower_bound: BiasedLowerBound<T>,
    /// An equivalent form that needs no boxed call, if the expression is linear.
    pub linear: Option<LinearIndex<T>>,
}

/// The subscript `a * b + c`, which includes `i + j` and `i - j`. Programs use it to store two
/// dimensions in an array of rank 1.
pub struct LinearIndex<T> {
    value: Linear<T>,
    lower_bound: BiasedLowerBound<T>,
}

/// A numeric type that can be a subscript.
pub trait BiasedIndex: Arithmetic {
    /// Returns the nearest integer plus a bias that is constant for the type.
    fn to_biased(self) -> u64;
}

impl BiasedIndex for i64 {
    #[inline(always)]
    fn to_biased(self) -> u64 {
        self as u64
    }
}

impl BiasedIndex for f64 {
    /// A float that is too large to round by adding the bias fails every bounds check.
    #[inline(always)]
    fn to_biased(self) -> u64 {
        rounding::round_biased(self)
    }
}

impl Subscript {
    /// Classifies the integer subscript `n`. `base` is OPTION BASE, which cannot change while any
    /// array exists.
    pub fn from_integer(n: Number<i64>, base: u8) -> Self {
        let (cell, kind, addend) = match n {
            Number::Constant(n) if let Some(zero) = intern_literal(0) => {
                (zero, CellKind::Literal, n)
            }
            _ if let Some((cell, addend)) = n.as_offset_variable() => {
                (cell, CellKind::Integer, addend)
            }
            _ => {
                let (rest, addend) = n.split_addend();
                let linear = LinearIndex::from_number(&n, base.into())
                    .or_else(|| LinearIndex::from_number(rest, i64::from(base).minus(addend)));
                return Self::Integer(ComputedIndex {
                    value: n.build(),
                    lower_bound: BiasedLowerBound::new(base.into()),
                    linear,
                });
            }
        };
        let lower_bound = i64::from(base).minus(addend).to_biased();
        Self::OffsetIndex(OffsetIndex { cell, kind, addend: 0.0, lower_bound })
    }

    /// Classifies the float subscript `x`. `base` is OPTION BASE.
    pub fn from_float(x: Number<f64>, base: u8) -> Self {
        let lower_bound = f64::from(base).to_biased();
        match x.as_offset_variable() {
            Some((cell, addend)) => {
                Self::OffsetIndex(OffsetIndex { cell, kind: CellKind::Float, addend, lower_bound })
            }
            None => Self::Float(ComputedIndex {
                linear: LinearIndex::from_number(&x, base.into()),
                value: x.build(),
                lower_bound: BiasedLowerBound::new(base.into()),
            }),
        }
    }

    pub(super) fn specialization_set(&self) -> SpecializationSet {
        match self {
            Self::OffsetIndex(OffsetIndex { kind: CellKind::Float, addend: 0.0, .. }) => {
                SpecializationSet::Float
            }
            Self::OffsetIndex(OffsetIndex { kind: CellKind::Float, .. }) => {
                SpecializationSet::FloatOffsetIndex
            }
            Self::OffsetIndex(_) => SpecializationSet::Integer,
            Self::Integer(_) | Self::Float(_) => SpecializationSet::Converted,
        }
    }

    /// Returns `(cell, addend, lower_bound)` for an [`OffsetIndex`] whose cell is readable as a `T`.
    fn as_offset_parts<T: BiasedIndex>(&self) -> Option<(NumberCell, f64, BiasedLowerBound<T>)> {
        let Self::OffsetIndex(index) = self else { return None };
        let lower_bound = match index.kind {
            CellKind::Literal => index.lower_bound.wrapping_add(T::ZERO.to_biased()),
            kind if (kind == CellKind::Float) == T::IS_FLOAT => index.lower_bound,
            _ => return None,
        };
        Some((index.cell, index.addend, BiasedLowerBound(lower_bound, PhantomData)))
    }
}

/// An index form that needs no boxed call.
pub trait InlineIndex: IndexForm + Sized {
    /// Returns `subscript` in this form, or `None` if the form cannot represent it.
    fn from_subscript(subscript: &Subscript) -> Option<Self>;
}

impl<T: BiasedIndex> InlineIndex for VariableIndex<T> {
    fn from_subscript(subscript: &Subscript) -> Option<Self> {
        let (cell, addend, lower_bound) = subscript.as_offset_parts()?;
        (addend == 0.0).then_some(Self { cell, lower_bound })
    }
}

impl InlineIndex for OffsetIndex {
    fn from_subscript(subscript: &Subscript) -> Option<Self> {
        if let Subscript::OffsetIndex(index) = subscript { Some(*index) } else { None }
    }
}

impl InlineIndex for FloatOffsetIndex {
    fn from_subscript(subscript: &Subscript) -> Option<Self> {
        subscript.as_offset_parts().map(|(cell, addend, lower_bound)| Self {
            cell,
            addend,
            lower_bound,
        })
    }
}

impl<T: BiasedIndex> LinearIndex<T> {
    fn from_number(number: &Number<T>, lower_bound: T) -> Option<Self> {
        Some(Self { value: number.as_linear()?, lower_bound: BiasedLowerBound::new(lower_bound) })
    }
}

impl PartialEq for OffsetIndex {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.cell, other.cell)
            && (self.kind, self.addend, self.lower_bound)
                == (other.kind, other.addend, other.lower_bound)
    }
}

impl<T: BiasedIndex> BiasedLowerBound<T> {
    fn new(lower_bound: T) -> Self {
        Self(lower_bound.to_biased(), PhantomData)
    }

    #[inline(always)]
    fn offset_of(&self, value: T) -> Eval<u64> {
        Ok(value.to_biased().wrapping_sub(self.0))
    }
}

/// An index form.
pub trait IndexForm: 'static {
    /// Returns the subscript minus the lower bound. The result may be out of bounds.
    fn eval_offset(&self, vm: &mut Vm) -> Eval<u64>;
}

impl<T: BiasedIndex> IndexForm for VariableIndex<T> {
    #[inline(always)]
    fn eval_offset(&self, _: &mut Vm) -> Eval<u64> {
        self.lower_bound.offset_of(T::from_word(self.cell.get()))
    }
}

impl IndexForm for FloatOffsetIndex {
    #[inline(always)]
    fn eval_offset(&self, _: &mut Vm) -> Eval<u64> {
        self.lower_bound.offset_of(f64::from_bits(self.cell.get()) + self.addend)
    }
}

impl<T: BiasedIndex> IndexForm for LinearIndex<T> {
    #[inline(always)]
    fn eval_offset(&self, _: &mut Vm) -> Eval<u64> {
        self.lower_bound.offset_of(self.value.get())
    }
}

impl<T: BiasedIndex> IndexForm for InductionIndex<T> {
    #[inline(always)]
    fn eval_offset(&self, vm: &mut Vm) -> Eval<u64> {
        self.0.offset_of(T::from_word(vm.program.loops.counter))
    }
}

impl IndexForm for OffsetIndex {
    #[inline(always)]
    fn eval_offset(&self, _: &mut Vm) -> Eval<u64> {
        let biased = match self.kind {
            CellKind::Float => (f64::from_bits(self.cell.get()) + self.addend).to_biased(),
            CellKind::Integer | CellKind::Literal => self.cell.get(),
        };
        Ok(biased.wrapping_sub(self.lower_bound))
    }
}

impl<T: BiasedIndex> IndexForm for ComputedIndex<T> {
    #[inline(always)]
    fn eval_offset(&self, vm: &mut Vm) -> Eval<u64> {
        self.lower_bound.offset_of(self.value.eval(vm)?)
    }
}

impl IndexForm for Subscript {
    #[inline(always)]
    fn eval_offset(&self, vm: &mut Vm) -> Eval<u64> {
        match self {
            Self::OffsetIndex(index) => index.eval_offset(vm),
            Self::Integer(computed) => computed.eval_offset(vm),
            Self::Float(computed) => computed.eval_offset(vm),
        }
    }
}
