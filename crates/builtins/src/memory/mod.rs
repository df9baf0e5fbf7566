//! Raw access to the emulated address space: variables, CSUB words and video memory.
//!
//! Invariant: an address only ever becomes a bounds-checked slice, so host memory is unreachable.

mod bulk;
mod peek;
mod transfer;

use std::cell::Cell;

use super::Table;
use super::prelude::*;

const SECTION: &str = "Memory";

pub(super) fn register(table: &mut Table) {
    peek::register(table);
    bulk::register(table);
    transfer::register(table);
}

/// Returns `length` bytes at `address`. Like the firmware, this uses only its low 32 bits.
#[inline]
fn resolve_bytes(vm: &mut Vm, address: i64, length: usize) -> Result<&[Cell<u8>]> {
    Ok(vm.machine.map_bytes(address as u32, length)?)
}

#[inline]
fn check_alignment(address: i64, size: usize) -> Result<i64> {
    if address & (size as i64 - 1) != 0 {
        fail!("Address not divisible by {size}");
    }
    Ok(address)
}

#[inline]
fn get_address(vm: &Vm, variable: Variable) -> Result<i64> {
    Ok(vm
        .machine
        .ram
        .address_of(variable.bytes())
        .ok_or_else(|| BasicError::new("Address"))?
        .into())
}
