//! Symbols, and the layout and storage of variables.
//!
//! Values live in emulated RAM in the firmware's layout, so that PEEK and POKE can reach them. A
//! [`Symbol`] records where, and the binder copies that address into the nodes that use it.

mod globals;
mod header;
mod slot;
mod structure;

use std::cell::Cell;
use std::rc::Rc;

pub use globals::{ErasedArray, Globals, StatementId, already_declared};
use mmbasic_cmm2::BasicError;
use mmbasic_cmm2::memory::{Bytes, Words, out_of_memory};
pub use slot::*;
pub use structure::{Member, Structures};

use crate::value::MAX_STRING;

/// A symbol table entry.
#[derive(Clone)]
pub struct Symbol {
    pub value_type: ValueType,
    pub storage: Storage,
    /// Whether it was declared with a type keyword. Its name then needs no suffix, regardless of
    /// OPTION DEFAULT.
    pub has_explicit_type: bool,
    pub is_constant: bool,
}

#[derive(Clone)]
pub enum Storage {
    /// An address that is constant at bind time: globals, locals, and most parameters.
    Fixed(Bytes),
    /// A numeric by-reference parameter, which each call points at its argument. It is represented
    /// as an array of one element, so that it needs no node types of its own.
    NumberPointer(Rc<ArrayDescriptor>),
    /// A string or structure by-reference parameter, which each call points at its argument.
    BytesPointer(Rc<Cell<Bytes>>),
    Array(Rc<ArrayDescriptor>),
}

/// The descriptor (dope vector) of the array that a name currently refers to. It caches fields for
/// ranks 1 and 2, so that one comparison checks both the bounds and the rank.
pub struct ArrayDescriptor {
    /// The elements if the array is numeric and has rank 1. Otherwise empty.
    pub elements_1d: Cell<Words>,
    /// The elements if the array is numeric, for access with two subscripts.
    pub elements_2d: Cell<Words>,
    /// The first extent if the rank is 2. Otherwise 0, which fails every bounds check.
    pub width: Cell<usize>,
    /// The second extent.
    pub height: Cell<usize>,
    array: Cell<Array>,
    /// For a parameter that copies another descriptor, the address of the original. Otherwise 0.
    original: Cell<usize>,
}

impl ArrayDescriptor {
    pub fn new(array: Array) -> Rc<Self> {
        let descriptor = Self {
            elements_1d: Cell::new(&[]),
            elements_2d: Cell::new(&[]),
            width: Cell::new(0),
            height: Cell::new(0),
            array: Cell::new(array),
            original: Cell::new(0),
        };
        descriptor.set(array);
        Rc::new(descriptor)
    }

    /// Makes `number` the only element, for a [`Storage::NumberPointer`].
    #[inline(always)]
    pub fn set_referent(&self, number: NumberCell) {
        self.elements_1d.set(std::slice::from_ref(number));
    }

    /// Makes this parameter a copy of `argument`, which is a variable or another parameter.
    #[inline]
    pub fn copy_from(&self, argument: &Self) {
        self.set(argument.get());
        self.original.set(match argument.original.get() {
            0 => std::ptr::from_ref(argument).addr(),
            original => original,
        });
    }

    pub fn is_copy_of(&self, original: &Self) -> bool {
        self.original.get() == std::ptr::from_ref(original).addr()
    }

    /// Returns false after ERASE.
    pub fn is_allocated(&self) -> bool {
        self.get().rank() > 0
    }

    #[inline]
    pub fn get(&self) -> Array {
        self.array.get()
    }

    #[inline]
    pub fn set(&self, array: Array) {
        let words = if array.value_type.is_number() { array.words() } else { &[] };
        let [width, height, depth, ..] = array.extents.map(|extent| extent as usize);
        let has_rank_2 = height > 0 && depth == 0;
        self.elements_1d.set(if height == 0 { words } else { &[] });
        self.elements_2d.set(words);
        self.width.set(if has_rank_2 { width } else { 0 });
        self.height.set(height);
        self.array.set(array);
        self.original.set(0);
    }
}

/// Fails if `rank`, the length of a list of bounds or subscripts, exceeds [`MAX_RANK`].
pub fn check_rank(rank: usize) -> Result<(), BasicError> {
    if rank > MAX_RANK {
        let hint = format!("an array has at most {MAX_RANK} dimensions");
        return Err(BasicError::new("Syntax").with_hint(hint));
    }
    Ok(())
}

/// The type, element size and extents that a declaration specifies.
#[derive(Clone, Copy)]
pub struct VariableLayout {
    pub value_type: ValueType,
    pub base: u8,
    pub stride: u32,
    pub extents: [u32; MAX_RANK],
}

impl VariableLayout {
    /// Returns the layout of a scalar. A string has the maximum LENGTH.
    pub fn new(value_type: ValueType, structures: &Structures) -> Self {
        let stride = match value_type {
            ValueType::Float | ValueType::Integer => 8,
            ValueType::String => MAX_STRING as u32 + 1,
            ValueType::Structure(id) => structures.size(id),
        };
        Self { value_type, base: 0, stride, extents: [0; MAX_RANK] }
    }

    /// Sets the capacity of a string. Any other type ignores `length`.
    pub fn with_length(self, length: i64) -> Result<Self, BasicError> {
        if self.value_type != ValueType::String {
            return Ok(self);
        }
        Ok(Self { stride: mmbasic_cmm2::check_range(length, 1, 255)? as u32 + 1, ..self })
    }

    pub fn with_bounds(mut self, bounds: &[i64], base: u8) -> Result<Self, BasicError> {
        check_rank(bounds.len())?;
        if bounds.iter().any(|&bound| bound < base.into()) {
            return Err(BasicError::new("Dimensions"));
        }
        for (extent, bound) in self.extents.iter_mut().zip(bounds) {
            let count = (bound - i64::from(base)).saturating_add(1);
            *extent = count.try_into().map_err(|_| out_of_memory())?;
        }
        Ok(Self { base, ..self })
    }

    pub fn is_array(&self) -> bool {
        self.extents[0] > 0
    }

    /// Returns the size in bytes, or an out-of-memory error if it overflows 32 bits.
    pub fn size(&self) -> Result<usize, BasicError> {
        let mut extents = self.extents.iter().take_while(|&&extent| extent > 0);
        let size = extents.try_fold(self.stride, |size, &extent| size.checked_mul(extent));
        size.map(|size| size as usize).ok_or_else(out_of_memory)
    }

    /// Returns an array with this layout whose storage is `bytes`.
    #[inline]
    pub fn create_array(&self, bytes: Bytes) -> Array {
        let Self { value_type, base, stride, extents } = *self;
        Array { value_type, base, stride, extents, bytes }
    }
}
