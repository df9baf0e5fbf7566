//! Typed references to variable storage: scalars, strings and arrays.
//!
//! Each is a copyable view of bytes in emulated RAM. It does not follow a later ERASE or REDIM.

use std::cell::Cell;

use mmbasic_cmm2::BasicError;
use mmbasic_cmm2::memory::{self, Bytes, Words};
use mmbasic_syntax::ast::Type;

use crate::error::Trap;
use crate::value::{StringView, Value};

pub const MAX_RANK: usize = 5;

/// The storage of a number.
pub type NumberCell = &'static Cell<u64>;

/// The type of a scalar, or of each element of an array.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ValueType {
    Float,
    Integer,
    String,
    /// An index into the program's TYPE blocks.
    Structure(u16),
}

impl From<Type> for ValueType {
    fn from(basic: Type) -> Self {
        match basic {
            Type::Float => Self::Float,
            Type::Integer => Self::Integer,
            Type::String => Self::String,
        }
    }
}

impl ValueType {
    pub fn is_number(self) -> bool {
        matches!(self, Self::Float | Self::Integer)
    }

    pub fn from_value(value: Value) -> Self {
        match value {
            Value::Float(_) => Self::Float,
            Value::Integer(_) => Self::Integer,
            Value::String(_) => Self::String,
        }
    }
}

/// The storage of a string: a length byte, followed by LENGTH bytes of capacity.
#[derive(Clone, Copy, Debug)]
pub struct StringSlot(pub Bytes);

impl StringSlot {
    #[inline]
    pub fn get(self) -> StringView {
        match self.0 {
            [length, data @ ..] => StringView(&data[..usize::from(length.get()).min(data.len())]),
            [] => StringView::EMPTY,
        }
    }

    /// Sets the length byte to `length`, and returns that many bytes for the caller to fill.
    #[inline]
    fn resize(self, length: usize) -> Result<Bytes, Trap> {
        let bytes = self.0.get(1..=length).ok_or(Trap::StringTooLong)?;
        self.0[0].set(length as u8);
        Ok(bytes)
    }

    #[inline]
    pub fn set(self, text: StringView) -> Result<(), Trap> {
        self.resize(text.len()).map(|destination| memory::copy(destination, text.0))
    }

    #[inline]
    pub fn set_bytes(self, text: &[u8]) -> Result<(), Trap> {
        self.resize(text.len()).map(|destination| memory::write(destination, text))
    }

    #[inline]
    pub fn append(self, text: StringView) -> Result<(), Trap> {
        let length = self.get().len();
        self.resize(length + text.len())
            .map(|destination| memory::copy(&destination[length..], text.0))
    }
}

/// A scalar variable, an array element or a member.
#[derive(Clone, Copy, Debug)]
pub enum Slot {
    Float(NumberCell),
    Integer(NumberCell),
    String(StringSlot),
    Structure(u16, Bytes),
}

/// Returns the number at the start of `bytes`. Every allocation is aligned for it.
#[inline]
pub fn number_cell(bytes: Bytes) -> NumberCell {
    &memory::as_words(bytes)[0]
}

impl Slot {
    #[inline]
    pub fn new(value_type: ValueType, bytes: Bytes) -> Self {
        match value_type {
            ValueType::Float => Self::Float(number_cell(bytes)),
            ValueType::Integer => Self::Integer(number_cell(bytes)),
            ValueType::String => Self::String(StringSlot(bytes)),
            ValueType::Structure(id) => Self::Structure(id, bytes),
        }
    }

    pub fn value_type(self) -> ValueType {
        match self {
            Self::Float(_) => ValueType::Float,
            Self::Integer(_) => ValueType::Integer,
            Self::String(_) => ValueType::String,
            Self::Structure(id, _) => ValueType::Structure(id),
        }
    }

    #[inline]
    pub fn bytes(self) -> Bytes {
        match self {
            Self::Float(cell) | Self::Integer(cell) => memory::as_bytes(std::slice::from_ref(cell)),
            Self::String(StringSlot(bytes)) | Self::Structure(_, bytes) => bytes,
        }
    }

    #[inline]
    pub fn get(self) -> Result<Value, BasicError> {
        match self {
            Self::Float(cell) => Ok(Value::Float(f64::from_bits(cell.get()))),
            Self::Integer(cell) => Ok(Value::Integer(cell.get() as i64)),
            Self::String(slot) => Ok(Value::String(slot.get())),
            Self::Structure(..) => Err(structure_as_value()),
        }
    }

    /// Stores `value`, with the implicit conversions of an assignment.
    #[inline]
    pub fn set(self, value: Value) -> Result<(), BasicError> {
        match self {
            Self::Float(cell) => cell.set(value.to_float()?.to_bits()),
            Self::Integer(cell) => cell.set(value.to_integer()? as u64),
            Self::String(slot) => slot.set(value.to_string_view()?)?,
            Self::Structure(..) => return Err(expected_structure()),
        }
        Ok(())
    }
}

pub fn structure_as_value() -> BasicError {
    BasicError::new("Cannot use a structure here")
}

pub fn expected_structure() -> BasicError {
    BasicError::new("Expected a structure value")
}

pub fn mismatched_structures() -> BasicError {
    BasicError::new("Structure types must match")
}

/// An array, in column-major order: the first subscript varies fastest.
#[derive(Clone, Copy, Debug)]
pub struct Array {
    pub value_type: ValueType,
    /// OPTION BASE: the lowest subscript.
    pub base: u8,
    /// The size of one element, in bytes.
    pub stride: u32,
    /// The length of each dimension. Entries beyond the rank are 0.
    pub extents: [u32; MAX_RANK],
    pub bytes: Bytes,
}

impl Array {
    pub const NONE: Self = Self {
        value_type: ValueType::Float,
        base: 0,
        stride: 8,
        extents: [0; MAX_RANK],
        bytes: &[],
    };

    pub fn rank(&self) -> usize {
        self.extents.iter().take_while(|&&extent| extent > 0).count()
    }

    /// Returns the number of elements.
    #[inline]
    pub fn len(&self) -> usize {
        self.bytes.len() / self.stride as usize
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Returns the highest subscript of the zero-based `dimension`, or 0 if it is beyond the rank.
    pub fn upper_bound(&self, dimension: usize) -> i64 {
        match self.extents.get(dimension) {
            None | Some(0) => 0,
            Some(&extent) => i64::from(extent) - 1 + i64::from(self.base),
        }
    }

    /// Returns the elements of a numeric array, to be decoded with `f64::from_bits` or `as i64`.
    #[inline]
    pub fn words(&self) -> Words {
        memory::as_words(self.bytes)
    }

    /// Returns the element at `index` in storage order. `index` must be less than `len()`.
    #[inline]
    pub fn slot(&self, index: usize) -> Slot {
        let stride = self.stride as usize;
        Slot::new(self.value_type, &self.bytes[index * stride..][..stride])
    }

    pub fn slots(self) -> impl ExactSizeIterator<Item = Slot> {
        (0..self.len()).map(move |index| self.slot(index))
    }

    /// Returns the bytes of the element at `subscripts`, of which there must be at most `MAX_RANK`.
    #[inline]
    pub fn get_element(&self, subscripts: &[i64]) -> Result<Bytes, Trap> {
        let mut offsets = [0; MAX_RANK];
        for (offset, subscript) in offsets.iter_mut().zip(subscripts) {
            *offset = subscript.wrapping_sub(self.base.into()) as u64;
        }
        self.get_element_at_offsets(&offsets[..subscripts.len()])
    }

    /// Returns the bytes of the element at `offsets`, which are subscripts minus `base`.
    #[inline(always)]
    pub fn get_element_at_offsets(&self, offsets: &[u64]) -> Result<Bytes, Trap> {
        const WRONG_RANK: Trap = Trap::Subscript { offset: 0, extent: 0 };
        if self.extents.get(offsets.len()).is_some_and(|&extent| extent > 0) {
            return Err(WRONG_RANK);
        }
        let (mut start, mut dimension_stride) = (0, self.stride as usize);
        for (&offset, &extent) in offsets.iter().zip(&self.extents) {
            let extent = extent as usize;
            if offset >= extent as u64 {
                return Err(Trap::Subscript { offset: offset as i64, extent });
            }
            start += offset as usize * dimension_stride;
            dimension_stride *= extent;
        }
        // An array argument that starts at an element keeps its extents but has fewer bytes.
        let element = self.bytes.get(start..start + self.stride as usize);
        element.ok_or(Trap::Subscript { offset: 0, extent: 1 })
    }
}

/// The storage that a name, with its subscripts and members, resolves to.
#[derive(Clone, Copy, Debug)]
pub enum Variable {
    Scalar(Slot),
    Array(Array),
}

impl Variable {
    #[inline]
    pub fn bytes(self) -> Bytes {
        match self {
            Self::Scalar(slot) => slot.bytes(),
            Self::Array(array) => array.bytes,
        }
    }

    #[inline]
    pub fn to_scalar(self) -> Result<Slot, BasicError> {
        match self {
            Self::Scalar(slot) => Ok(slot),
            Self::Array(_) => Err(BasicError::new("Array dimensions")),
        }
    }

    #[inline]
    pub fn to_array(self) -> Result<Array, BasicError> {
        match self {
            Self::Scalar(_) => Err(expected_array()),
            Self::Array(array) => Ok(array),
        }
    }
}

pub fn expected_array() -> BasicError {
    BasicError::new("Expected an array")
}
