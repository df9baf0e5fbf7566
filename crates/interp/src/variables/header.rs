//! The firmware's 64-byte variable header, which programs read through PEEK(VARHEADER).
//!
//! Invariant: a header is a write-only copy of the symbol. The interpreter never reads one, except
//! that the last eight bytes are the storage of a global numeric scalar.

use mmbasic_cmm2::memory::{self, Bytes, Ram};

use super::{ValueType, Variable};

pub(super) const SIZE: usize = 64;
pub(super) const VALUE_OFFSET: usize = 56;
const NAME_CAPACITY: usize = 32;
const TYPE_OFFSET: usize = 32;
const STRING_LENGTH_OFFSET: usize = 34;
const BOUNDS_OFFSET: usize = 36;

pub(super) const EXPLICIT_TYPE_FLAG: u8 = 0x10;
pub(super) const CONSTANT_FLAG: u8 = 0x20;

/// Fills `header` for `variable`. The value field receives a numeric scalar's value, or any other
/// variable's address.
pub(super) fn write(header: Bytes, name: &[u8], flags: u8, variable: Variable, ram: &Ram) {
    let (value_type, stride) = match variable {
        Variable::Scalar(slot) => (slot.value_type(), slot.bytes().len()),
        Variable::Array(array) => (array.value_type, array.stride as usize),
    };
    memory::fill(&header[..VALUE_OFFSET], 0);
    memory::write(header, &name[..name.len().min(NAME_CAPACITY)]);
    let type_bit = match value_type {
        ValueType::Float => 0x01,
        ValueType::String => 0x02,
        ValueType::Integer => 0x04,
        ValueType::Structure(_) => 0x80,
    };
    header[TYPE_OFFSET].set(type_bit | flags);
    if value_type == ValueType::String {
        header[STRING_LENGTH_OFFSET].set(stride.saturating_sub(1) as u8);
    }
    if let Variable::Array(array) = variable {
        for (dimension, field) in header[BOUNDS_OFFSET..VALUE_OFFSET].chunks(4).enumerate() {
            memory::write(field, &(array.upper_bound(dimension) as u32).to_le_bytes());
        }
    }
    match variable {
        Variable::Scalar(slot) if value_type.is_number() => {
            memory::copy(&header[VALUE_OFFSET..], slot.bytes())
        }
        _ => {
            let address = u64::from(ram.address_of(variable.bytes()).unwrap_or(0));
            memory::write(&header[VALUE_OFFSET..], &address.to_le_bytes());
        }
    }
}
