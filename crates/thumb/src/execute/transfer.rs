//! Loads and stores.

use crate::Fault;
use crate::cpu::{Cpu, Register};
use crate::float::Precision;
use crate::instruction::{Address, Width};
use crate::memory::Memory;

#[inline(always)]
fn check_alignment(address: u32, size: u32) -> Result<(), Fault> {
    if address.is_multiple_of(size) { Ok(()) } else { Err(Fault::Unaligned(address)) }
}

impl Cpu {
    /// Transfers `t`, and changes no register if that fails. The index of `address` is ignored
    /// unless it `is_indexed`.
    #[inline(always)]
    pub(crate) fn transfer(
        &mut self,
        memory: &mut impl Memory,
        is_load: bool,
        width: Width,
        t: Register,
        Address { n, m, shift, offset, writeback }: Address,
        is_indexed: bool,
    ) -> Result<(), Fault> {
        let index = if is_indexed { self.get(m).wrapping_shl(shift.into()) } else { 0 };
        let address = self.get(n).wrapping_add(offset).wrapping_add(index);
        if matches!(width, Width::Pair(_) | Width::Float(_)) {
            check_alignment(address, 4)?;
        }
        let word = u64::from(self.get(t));
        match (width, is_load) {
            (Width::Byte, true) => self.set(t, memory.load::<1>(address)? as u32),
            (Width::SignedByte, true) => self.set(t, memory.load::<1>(address)? as i8 as u32),
            (Width::Byte | Width::SignedByte, false) => memory.store::<1>(address, word)?,
            (Width::Half, true) => self.set(t, memory.load::<2>(address)? as u32),
            (Width::SignedHalf, true) => self.set(t, memory.load::<2>(address)? as i16 as u32),
            (Width::Half | Width::SignedHalf, false) => memory.store::<2>(address, word)?,
            (Width::Float(Precision::Double), true) => self.set_pair(t, memory.load::<8>(address)?),
            (Width::Float(Precision::Double), false) => {
                memory.store::<8>(address, self.get_pair(t))?
            }
            (Width::Word | Width::Float(_), true) => self.set(t, memory.load::<4>(address)? as u32),
            (Width::Word | Width::Float(_), false) => memory.store::<4>(address, word)?,
            (Width::Pair(second), true) => {
                let value = memory.load::<8>(address)?;
                self.set(t, value as u32);
                self.set(second, (value >> 32) as u32);
            }
            (Width::Pair(second), false) => {
                memory.store::<8>(address, word | u64::from(self.get(second)) << 32)?
            }
        }
        if let Some(increment) = writeback {
            self.set(n, address.wrapping_add(increment));
        }
        Ok(())
    }

    /// Transfers register `first + i` for each bit `i` of `mask`, at consecutive words from
    /// `address`. Returns the address after them.
    #[inline(always)]
    pub(super) fn transfer_multiple(
        &mut self,
        memory: &mut impl Memory,
        is_load: bool,
        (first, mut mask): (Register, u32),
        mut address: u32,
    ) -> Result<u32, Fault> {
        check_alignment(address, 4)?;
        while mask != 0 {
            let t = first + mask.trailing_zeros() as Register;
            if is_load {
                self.set(t, memory.load::<4>(address)? as u32);
            } else {
                memory.store::<4>(address, self.get(t).into())?;
            }
            (address, mask) = (address.wrapping_add(4), mask & (mask - 1));
        }
        Ok(address)
    }

    /// Executes LDREX, or STREX if there is a `status` register.
    #[inline(never)]
    pub(super) fn transfer_exclusive(
        &mut self,
        memory: &mut impl Memory,
        size: u8,
        t: Register,
        address: u32,
        status: Option<Register>,
    ) -> Result<(), Fault> {
        check_alignment(address, size.into())?;
        let is_exclusive = self.exclusive_address.take() == Some(address);
        match status {
            Some(status) => self.set(status, (!is_exclusive).into()),
            None => self.exclusive_address = Some(address),
        }
        if status.is_some() && !is_exclusive {
            return Ok(());
        }
        let width = [Width::Byte, Width::Half, Width::Word][usize::from(size / 2)];
        self.transfer(
            memory,
            status.is_none(),
            width,
            t,
            Address::from_offset(crate::cpu::ZERO, address),
            false,
        )
    }
}
