//! The values of expressions during evaluation.
//!
//! A string value is a [`StringView`] that borrows its bytes from a variable, or from the
//! [`Buffer`] of the node that produced it. `LEFT$` and `MID$` therefore copy nothing, and string
//! operators do not allocate.
//!
//! Invariant: a view is used only until its node is evaluated again or its variable is assigned.
//! Where a FUNCTION call comes between producing a view and using it, the binder inserts a copy.

mod divisor;
pub mod format;
mod operators;
pub mod rounding;
pub mod scan;

use std::cell::{Cell, RefCell};
use std::ops::Deref;

use mmbasic_cmm2::BasicError;
use mmbasic_cmm2::memory::{self, Bytes};
pub use operators::{
    Arithmetic, BinaryOperation, OperationVisitor, Relation, apply_binary_operator,
    apply_prefix_operator, uses_integer_operands,
};
use rounding::round;

use crate::error::Trap;

pub const MAX_STRING: usize = 255;

/// A borrowed string: its bytes, without the length byte.
#[derive(Clone, Copy, Debug)]
pub struct StringView(pub Bytes);

impl StringView {
    pub const EMPTY: Self = Self(&[]);

    #[inline]
    pub fn len(self) -> usize {
        self.0.len()
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub fn first(self) -> Option<u8> {
        self.0.first().map(Cell::get)
    }

    #[inline]
    pub fn bytes(self) -> impl DoubleEndedIterator<Item = u8> + ExactSizeIterator {
        self.0.iter().map(Cell::get)
    }

    /// Returns at most `count` bytes from the zero-based index `start`.
    #[inline]
    pub fn substring(self, start: usize, count: usize) -> Self {
        let rest = self.0.get(start..).unwrap_or_default();
        Self(&rest[..count.min(rest.len())])
    }

    #[inline(always)]
    pub fn to_inline_string(self) -> InlineString {
        let mut text = InlineString { length: self.len() as u8, bytes: [0; MAX_STRING] };
        memory::read(&mut text.bytes, self.0);
        text
    }
}

/// An owned string with inline storage, which dereferences to `[u8]`.
#[derive(Clone)]
pub struct InlineString {
    length: u8,
    bytes: [u8; MAX_STRING],
}

impl Deref for InlineString {
    type Target = [u8];
    #[inline]
    fn deref(&self) -> &[u8] {
        &self.bytes[..usize::from(self.length)]
    }
}

impl std::fmt::Display for InlineString {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&String::from_utf8_lossy(self))
    }
}

thread_local! {
    static FREE_BUFFERS: RefCell<Vec<Bytes>> = const { RefCell::new(Vec::new()) };
}

/// Storage for one string, owned by the node that produces it. Dropping a buffer returns its
/// storage to a free list.
pub struct Buffer(Bytes);

impl Buffer {
    pub fn new() -> Self {
        let recycled = FREE_BUFFERS.with_borrow_mut(Vec::pop);
        Self(recycled.unwrap_or_else(|| &memory::as_bytes(memory::leak_words(32))[..MAX_STRING]))
    }

    /// Returns all `MAX_STRING` bytes of the buffer.
    pub fn storage(&self) -> Bytes {
        self.0
    }

    /// Returns the first `length` bytes, for the caller to fill.
    #[inline]
    pub fn reserve(&self, length: usize) -> Result<StringView, Trap> {
        self.0.get(..length).map(StringView).ok_or(Trap::StringTooLong)
    }

    #[inline]
    pub fn store_bytes(&self, bytes: &[u8]) -> Result<StringView, Trap> {
        self.reserve(bytes.len()).inspect(|view| memory::write(view.0, bytes))
    }

    #[inline]
    pub fn store_view(&self, text: StringView) -> StringView {
        memory::copy(self.0, text.0);
        StringView(&self.0[..text.len()])
    }

    /// Keeps the first `length` bytes, appends `suffix`, and returns the concatenation.
    #[inline]
    pub fn append_at(&self, length: usize, suffix: StringView) -> Result<StringView, Trap> {
        self.reserve(length + suffix.len())
            .inspect(|view| memory::copy(&view.0[length..], suffix.0))
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        FREE_BUFFERS.with_borrow_mut(|free_list| free_list.push(self.0));
    }
}

/// A dynamically typed value.
#[derive(Clone, Copy, Debug)]
pub enum Value {
    Float(f64),
    Integer(i64),
    String(StringView),
}

pub fn expected_number() -> BasicError {
    BasicError::new("Expected a number")
}

pub fn expected_string() -> BasicError {
    BasicError::new("Expected a string")
}

impl Value {
    #[inline]
    pub fn to_float(self) -> Result<f64, BasicError> {
        match self {
            Self::Float(x) => Ok(x),
            Self::Integer(n) => Ok(n as f64),
            Self::String(_) => Err(expected_number()),
        }
    }

    #[inline]
    pub fn to_integer(self) -> Result<i64, BasicError> {
        match self {
            Self::Float(x) => Ok(round(x)?),
            Self::Integer(n) => Ok(n),
            Self::String(_) => Err(expected_number()),
        }
    }

    #[inline]
    pub fn to_string_view(self) -> Result<StringView, BasicError> {
        match self {
            Self::String(view) => Ok(view),
            _ => Err(expected_string()),
        }
    }
}

/// A numeric type, `f64` or `i64`. Both are stored as a 64-bit word.
pub trait Numeric: Copy + 'static {
    type Other: Arithmetic<Other = Self>;
    fn convert(other: Self::Other) -> Result<Self, Trap>;
    fn from_word(word: u64) -> Self;
    fn to_word(self) -> u64;
}

impl Numeric for f64 {
    type Other = i64;
    #[inline(always)]
    fn convert(n: i64) -> Result<Self, Trap> {
        Ok(n as Self)
    }
    #[inline(always)]
    fn from_word(word: u64) -> Self {
        Self::from_bits(word)
    }
    #[inline(always)]
    fn to_word(self) -> u64 {
        self.to_bits()
    }
}

impl Numeric for i64 {
    type Other = f64;
    #[inline(always)]
    fn convert(x: f64) -> Result<Self, Trap> {
        round(x)
    }
    #[inline(always)]
    fn from_word(word: u64) -> Self {
        word as Self
    }
    #[inline(always)]
    fn to_word(self) -> u64 {
        self as u64
    }
}

impl Default for Buffer {
    fn default() -> Self {
        Self::new()
    }
}
