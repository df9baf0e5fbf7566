//! The address decoder, which every access by emulated address goes through.
//!
//! Invariant: an address only ever becomes a bounds-checked slice, so no access reaches host memory.

use std::cell::Cell;

use crate::{BasicError, Machine, Result};

impl Machine {
    /// Returns the memory from `address` to the end of its region, or `None` if it is unmapped.
    #[inline]
    pub fn decode_address(&mut self, address: u32) -> Option<&[Cell<u8>]> {
        match self.ram.bytes_from(address) {
            Some(tail) => Some(tail),
            None => {
                self.video.bytes_from(address).map(|tail| Cell::from_mut(tail).as_slice_of_cells())
            }
        }
    }

    /// Returns the `length` bytes at `address`, or the firmware's `Address` error if they are not
    /// all in one region.
    #[inline]
    pub fn map_bytes(&mut self, address: u32, length: usize) -> Result<&[Cell<u8>]> {
        let bytes = self.decode_address(address).and_then(|tail| tail.get(..length));
        bytes.ok_or_else(|| create_address_error(address, length))
    }
}

#[cold]
fn create_address_error(address: u32, length: usize) -> BasicError {
    let hint = format!(
        "{length} bytes at &H{address:08X} are not all in a variable, a page or other memory"
    );
    BasicError::new("Address").with_hint(hint)
}
