//! Addressing modes: the operands that are inlined into the node that uses them.
//!
//! Calling a boxed node costs about five cycles, whatever the node does. Each mode avoids that
//! call, but multiplies the nodes to compile for every operator, and a clean release build must
//! stay under three minutes. So there are few modes: a variable or literal, an array element of
//! rank 1 or 2, a product of two variables, a conversion from the other type, and a boxed node.
//! Only the pairs that are common in programs are instantiated: see [`SpecializationSet`]. Wider
//! nodes that select the mode at run time measured slower than calling a boxed node.

use std::cell::RefCell;
use std::marker::PhantomData;

use mmbasic_cmm2::memory;
use mmbasic_syntax::ast::{Operator, Span};
use rustc_hash::FxHashMap;

use super::lvalue::{Index1d, Index2d};
use super::subscript::{FloatOffsetIndex, InlineIndex};
use super::{Arithmetic, Evaluate, Node, Number, NumberLvalue};
use crate::error::Eval;
use crate::value::Numeric;
use crate::variables::NumberCell;
use crate::vm::Vm;

/// The fixed address of a number: a global, a local, most parameters, or a literal.
#[derive(Clone, Copy)]
pub struct Direct(pub NumberCell);

/// Loads a `T` from the cell that the lvalue node `L` evaluates to.
pub struct Load<L, T>(L, PhantomData<T>);

impl<L, T> Load<L, T> {
    pub fn new(lvalue: L) -> Self {
        Self(lvalue, PhantomData)
    }
}

impl<T: Numeric, L: Evaluate<NumberCell>> Evaluate<T> for Load<L, T> {
    #[inline(always)]
    fn eval(&self, vm: &mut Vm) -> Eval<T> {
        Ok(T::from_word(self.0.eval(vm)?.get()))
    }
}

/// The product of two variables or literals.
pub struct Product<T>(Load<Direct, T>, Load<Direct, T>);

impl<T: Arithmetic> Evaluate<T> for Product<T> {
    #[inline(always)]
    fn eval(&self, vm: &mut Vm) -> Eval<T> {
        Ok(self.0.eval(vm)?.times(self.1.eval(vm)?))
    }
}

/// `a * b + c`, of variables or literals. With 1 and 0 for the unused ones, it covers every
/// expression that [`Number::as_linear`] matches without a branch.
#[derive(Clone, Copy)]
pub struct Linear<T>(pub(super) [NumberCell; 3], pub(super) PhantomData<T>);

impl<T: Arithmetic> Linear<T> {
    #[inline(always)]
    pub fn get(&self) -> T {
        let [a, b, c] = self.0.map(|cell| T::from_word(cell.get()));
        a.times(b).plus(c)
    }
}

/// Converts the value of `source` to `T`: an integer to a float, or a float to an integer.
pub struct Converted<E, T> {
    source: E,
    span: Span,
    target_type: PhantomData<T>,
}

impl<E, T> Converted<E, T> {
    pub fn new(source: E, span: Span) -> Self {
        Self { source, span, target_type: PhantomData }
    }
}

impl<T: Numeric, E: Evaluate<T::Other>> Evaluate<T> for Converted<E, T> {
    #[inline(always)]
    fn eval(&self, vm: &mut Vm) -> Eval<T> {
        T::convert(self.source.eval(vm)?).map_err(|trap| vm.raise_trap(trap, self.span))
    }
}

/// Returns the constant-pool cell that holds `word`, so that a literal needs no addressing mode of
/// its own. Returns `None` if the pool is full. It is bounded because EVAL can produce new literals
/// indefinitely.
pub(super) fn intern_literal(word: u64) -> Option<NumberCell> {
    const MAX_LITERALS: usize = 1 << 16;
    thread_local! {
        static POOL: (memory::Words, RefCell<FxHashMap<u64, NumberCell>>) =
            (memory::leak_words(MAX_LITERALS), RefCell::default());
    }
    POOL.with(|(cells, interned)| {
        let mut interned = interned.borrow_mut();
        // Floats differ in their high bits, and the hash depends mostly on the low bits.
        let key = word ^ (word >> 32);
        interned.get(&key).copied().or_else(|| {
            let cell = cells.get(interned.len())?;
            cell.set(word);
            interned.insert(key, cell);
            Some(cell)
        })
    })
}

/// The two addressing modes that every consumer specialises for.
pub enum DirectOrBoxed<T> {
    Direct(Load<Direct, T>),
    Node(Node<T>),
}

impl<T: Numeric> From<DirectOrBoxed<T>> for Number<T> {
    fn from(operand: DirectOrBoxed<T>) -> Self {
        match operand {
            DirectOrBoxed::Direct(Load(Direct(cell), _)) => Self::Stored(NumberLvalue::Fixed(cell)),
            DirectOrBoxed::Node(node) => Self::Node(node),
        }
    }
}

/// Selects the mode at run time, for callers where that is cheaper than instantiating both.
impl<T: Numeric> Evaluate<T> for DirectOrBoxed<T> {
    #[inline(always)]
    fn eval(&self, vm: &mut Vm) -> Eval<T> {
        match self {
            Self::Direct(direct) => direct.eval(vm),
            Self::Node(node) => {
                // This arm is not rare, but a jump is negligible compared with the call.
                std::hint::cold_path();
                node.eval(vm)
            }
        }
    }
}

/// A set of addressing modes. Both operands of an operator use one set: the maximum, in declaration
/// order, of the sets that they request.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum SpecializationSet {
    /// [`SpecialOrSimple`], with a conversion from the other type.
    Converted,
    /// [`Operand`], with integer subscripts.
    Integer,
    /// [`Operand`], with float subscripts.
    Float,
    /// [`SpecialOrSimple`], with an element such as `a(x + 1)` where `x` is a float.
    FloatOffsetIndex,
}

/// An operand in one of five addressing modes. `I1` and `I2` are the index forms for arrays of rank
/// 1 and 2.
pub enum Operand<T, I1, I2> {
    Direct(Load<Direct, T>),
    Index1d(Load<Index1d<I1>, T>),
    Index2d(Load<Index2d<I2>, T>),
    Product(Product<T>),
    Node(Node<T>),
}

/// An operand in the addressing mode `S`, or in one of the [`DirectOrBoxed`] modes.
pub enum SpecialOrSimple<T, S> {
    Special(S),
    DirectOrBoxed(DirectOrBoxed<T>),
}

/// An operand that converts its value from the other numeric type, if it has to.
pub type ConvertingOperand<T> =
    SpecialOrSimple<T, Converted<DirectOrBoxed<<T as Numeric>::Other>, T>>;

impl<T: Numeric, S: Evaluate<T>> Evaluate<T> for SpecialOrSimple<T, S> {
    #[inline(always)]
    fn eval(&self, vm: &mut Vm) -> Eval<T> {
        match self {
            Self::Special(special) => special.eval(vm),
            Self::DirectOrBoxed(simple) => simple.eval(vm),
        }
    }
}

/// Instantiates `$body` for each variant of [`DirectOrBoxed`], which the caller must import.
#[macro_export]
macro_rules! with_direct_or_boxed {
    ($number:expr, |$operand:ident| $body:expr) => {
        match $number {
            DirectOrBoxed::Direct($operand) => $body,
            DirectOrBoxed::Node($operand) => $body,
        }
    };
}

/// Instantiates `$body` for each addressing mode of one [`Number`], or each pair of modes of two.
/// The `@wide` rules match on [`Operand`], and the `@narrow` rules on [`SpecialOrSimple`].
macro_rules! with_operand {
    (@wide $index_1d:ty, $index_2d:ty; $body:expr;) => { $body };
    (@wide $index_1d:ty, $index_2d:ty; $body:expr; $operand:ident $($others:ident)*) => {{
        use $crate::nodes::Operand;
        match $operand.into_operand::<$index_1d, $index_2d>() {
            Operand::Direct($operand) => with_operand!(@wide $index_1d, $index_2d; $body; $($others)*),
            Operand::Index1d($operand) => with_operand!(@wide $index_1d, $index_2d; $body; $($others)*),
            Operand::Index2d($operand) => with_operand!(@wide $index_1d, $index_2d; $body; $($others)*),
            Operand::Product($operand) => with_operand!(@wide $index_1d, $index_2d; $body; $($others)*),
            Operand::Node($operand) => with_operand!(@wide $index_1d, $index_2d; $body; $($others)*),
        }
    }};
    (@narrow $select_mode:ident; $body:expr;) => { $body };
    (@narrow $select_mode:ident; $body:expr; $operand:ident $($others:ident)*) => {{
        use $crate::nodes::{SpecialOrSimple, DirectOrBoxed};
        match $operand.$select_mode() {
            SpecialOrSimple::Special($operand) => with_operand!(@narrow $select_mode; $body; $($others)*),
            SpecialOrSimple::DirectOrBoxed(DirectOrBoxed::Direct($operand)) => with_operand!(@narrow $select_mode; $body; $($others)*),
            SpecialOrSimple::DirectOrBoxed(DirectOrBoxed::Node($operand)) => with_operand!(@narrow $select_mode; $body; $($others)*),
        }
    }};
    (@set $set:expr; $body:expr; $($operand:ident)+) => {{
        use $crate::nodes::{SpecializationSet, VariableIndex, FloatOffsetIndex};
        match $set {
            SpecializationSet::Converted => with_operand!(@narrow into_converted_operand; $body; $($operand)+),
            SpecializationSet::Integer => with_operand!(@wide VariableIndex<i64>, VariableIndex<i64>; $body; $($operand)+),
            SpecializationSet::Float => with_operand!(@wide VariableIndex<f64>, FloatOffsetIndex; $body; $($operand)+),
            SpecializationSet::FloatOffsetIndex => with_operand!(@narrow into_float_offset_operand; $body; $($operand)+),
        }
    }};
    (|$left:ident, $right:ident| $body:expr) => {
        with_operand!(@set $left.specialization_set().max($right.specialization_set()); $body; $left $right)
    };
    // A single operand has few enough instances to inline the conversion of a boxed node as well.
    (|$only:ident| $body:expr) => {
        match $only {
            $crate::nodes::Number::Converted(source, span) if source.as_cell().is_none() => {
                let $only = $crate::nodes::Converted::new(source.build(), span);
                $body
            }
            $only => with_operand!(@set $only.specialization_set(); $body; $only),
        }
    };
}
pub use with_direct_or_boxed;
pub(crate) use with_operand;

impl<T: Arithmetic> Number<T> {
    /// Returns the address of the expression if it is a variable or literal.
    pub(crate) fn as_cell(&self) -> Option<NumberCell> {
        match self {
            Self::Constant(value) => intern_literal(value.to_word()),
            Self::Stored(NumberLvalue::Fixed(cell)) => Some(cell),
            _ => None,
        }
    }

    pub(super) fn as_direct(&self) -> Option<Load<Direct, T>> {
        self.as_cell().map(|cell| Load::new(Direct(cell)))
    }

    pub(super) fn as_product(&self) -> Option<Product<T>> {
        let Self::Binary(Operator::Multiply, factors, _) = self else { return None };
        Some(Product(factors.0.as_direct()?, factors.1.as_direct()?))
    }

    /// Returns the set that has the best addressing mode for this operand.
    pub(crate) fn specialization_set(&self) -> SpecializationSet {
        match self {
            Self::Stored(lvalue) => lvalue.specialization_set(),
            _ if self.as_product().is_some() => SpecializationSet::Integer,
            _ => SpecializationSet::Converted,
        }
    }

    /// Selects a mode of [`SpecializationSet::Converted`].
    #[inline(never)]
    pub(crate) fn into_converted_operand(self) -> ConvertingOperand<T> {
        match self {
            Self::Converted(source, span) => {
                SpecialOrSimple::Special(Converted::new(source.into_direct_or_boxed(), span))
            }
            other => SpecialOrSimple::DirectOrBoxed(other.into_direct_or_boxed()),
        }
    }

    /// Selects a mode of [`SpecializationSet::FloatOffsetIndex`].
    #[inline(never)]
    pub(crate) fn into_float_offset_operand(
        self,
    ) -> SpecialOrSimple<T, Load<Index1d<FloatOffsetIndex>, T>> {
        match self {
            Self::Stored(lvalue) if let Some(element) = lvalue.as_index_1d() => {
                SpecialOrSimple::Special(Load::new(element))
            }
            other => SpecialOrSimple::DirectOrBoxed(other.into_direct_or_boxed()),
        }
    }

    #[inline(never)]
    pub(crate) fn into_direct_or_boxed(self) -> DirectOrBoxed<T> {
        self.as_direct().map_or_else(|| DirectOrBoxed::Node(self.build()), DirectOrBoxed::Direct)
    }

    /// Selects a mode of [`SpecializationSet::Integer`] or [`SpecializationSet::Float`].
    #[inline(never)]
    pub(crate) fn into_operand<I1: InlineIndex, I2: InlineIndex>(self) -> Operand<T, I1, I2> {
        match self {
            Self::Stored(lvalue) if let Some(element) = lvalue.as_index_1d() => {
                Operand::Index1d(Load::new(element))
            }
            Self::Stored(lvalue) if let Some(element) = lvalue.as_index_2d() => {
                Operand::Index2d(Load::new(element))
            }
            other if let Some(product) = other.as_product() => Operand::Product(product),
            other => match other.into_direct_or_boxed() {
                DirectOrBoxed::Direct(direct) => Operand::Direct(direct),
                DirectOrBoxed::Node(node) => Operand::Node(node),
            },
        }
    }
}
