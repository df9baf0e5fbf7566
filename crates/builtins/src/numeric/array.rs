//! A view of a numeric array that checks its type, rank and length with the firmware's errors.

use mmbasic_cmm2::memory::Words;
use mmbasic_interp::builtin::rounding::round;

use crate::algorithms::matrix::Matrix;
use crate::prelude::*;

/// An integer or float array with at least one element.
#[derive(Clone, Copy)]
pub(crate) struct NumericArray {
    pub words: Words,
    array: Array,
    /// The argument's number and the required element type, for error messages.
    expected: (u8, &'static str),
}

impl NumericArray {
    #[inline]
    fn new(array: Array, is_suitable: bool, expected: (u8, &'static str)) -> Result<Self> {
        match (array.words(), expected) {
            (words @ [_, ..], _) if is_suitable => Ok(Self { words, array, expected }),
            (_, (position, kind @ "integer")) => {
                fail!("Argument {position} must be an {kind} array")
            }
            (_, (position, kind)) => fail!("Argument {position} must be a {kind} array"),
        }
    }

    #[inline]
    pub fn any(array: Array, position: u8) -> Result<Self> {
        Self::new(array, array.value_type.is_number(), (position, "numerical"))
    }

    #[inline]
    pub fn floats(array: Array, position: u8) -> Result<Self> {
        Self::new(array, array.value_type == ValueType::Float, (position, "floating point"))
    }

    #[inline]
    pub fn integers(array: Array, position: u8) -> Result<Self> {
        Self::new(array, array.value_type == ValueType::Integer, (position, "integer"))
    }

    /// Checks that the array has `rank` dimensions.
    #[inline]
    pub fn check_rank(self, rank: usize) -> Result<Self> {
        let (position, kind) = self.expected;
        if self.array.rank() != rank {
            fail!("Argument {position} must be a {rank}D {kind} array");
        }
        Ok(self)
    }

    /// Checks that the array has `length` elements.
    pub fn check_length(self, length: usize) -> Result<Self> {
        self.check_length_with(length, "Array size mismatch")
    }

    /// Checks that the array has `length` elements, and otherwise returns the error `message`.
    pub fn check_length_with(self, length: usize, message: &'static str) -> Result<Self> {
        if self.len() != length {
            let hint = format!("expected {length} elements, but the array has {}", self.len());
            return Err(BasicError::new(message).with_hint(hint).into());
        }
        Ok(self)
    }

    pub fn len(self) -> usize {
        self.words.len()
    }

    pub fn is_float(self) -> bool {
        self.array.value_type == ValueType::Float
    }

    #[inline]
    pub fn values(self) -> impl ExactSizeIterator<Item = f64> {
        let is_float = self.is_float();
        self.words.iter().map(move |cell| {
            if is_float { f64::from_bits(cell.get()) } else { cell.get() as i64 as f64 }
        })
    }

    /// Returns the elements, which must be integers.
    #[inline]
    pub fn integer_values(self) -> impl ExactSizeIterator<Item = i64> {
        self.words.iter().map(|cell| cell.get() as i64)
    }

    pub fn to_vec(self) -> Vec<f64> {
        self.values().collect()
    }

    /// Returns the elements, of which there must be exactly `N`.
    pub fn to_fixed<const N: usize>(self) -> Result<[f64; N]> {
        let (position, kind) = self.expected;
        if self.len() != N {
            fail!("Argument {position} must be a {N} element {kind} array");
        }
        let mut values = self.values();
        Ok(std::array::from_fn(|_| values.next().unwrap_or_default()))
    }

    /// Returns the columns and rows of the array, which must have two dimensions.
    pub fn shape(self) -> Result<(usize, usize)> {
        let [columns, rows, ..] = self.check_rank(2)?.array.extents.map(|extent| extent as usize);
        // An array passed from one of its elements keeps its bounds but is shorter.
        self.check_length(columns * rows).map(|_| (columns, rows))
    }

    pub fn to_matrix(self) -> Result<Matrix> {
        Ok(Matrix { columns: self.shape()?.0, values: self.to_vec() })
    }

    /// Stores `values` from the first element on, rounding them if the array holds integers.
    #[inline]
    pub fn store(self, values: impl IntoIterator<Item = f64>) -> Result<()> {
        let mut pairs = self.words.iter().zip(values);
        if self.is_float() {
            pairs.for_each(|(cell, x)| cell.set(x.to_bits()));
            return Ok(());
        }
        Ok(pairs.try_for_each(|(cell, x)| round(x).map(|n| cell.set(n as u64)))?)
    }

    /// Stores `values` from the first element on. The array must hold integers.
    #[inline]
    pub fn store_integers(self, values: impl IntoIterator<Item = i64>) {
        self.words.iter().zip(values).for_each(|(cell, n)| cell.set(n as u64));
    }

    /// Charges for one pass over the elements.
    pub fn charge_pass(self, vm: &mut Vm) -> Self {
        charge_array_pass(vm, self.len());
        self
    }

    /// Charges for converting every element to or from a float, if the array holds integers.
    pub fn charge_conversion(self, vm: &mut Vm) -> Self {
        if !self.is_float() {
            vm.charge(cost::CONVERTED_ELEMENT, self.len());
        }
        self
    }
}

/// Charges for one pass over arrays of `element_count` numbers each. The data cache holds 2,048
/// numbers, so misses begin a little below that size, and every byte misses well above it.
pub(super) fn charge_array_pass(vm: &mut Vm, element_count: usize) {
    const CACHED_ELEMENTS: usize = 1536;
    let uncached_count = element_count.min(2 * element_count.saturating_sub(CACHED_ELEMENTS));
    vm.charge_work(WorkUnit::Element, element_count);
    vm.charge_work(WorkUnit::Byte, uncached_count * size_of::<f64>());
}
