//! The two ways in which an instruction reaches the bus, and the detection of stores to cached code.

use crate::cache::FetchedCode;
use crate::{Bus, Fault};

pub(crate) trait Memory {
    fn load<const SIZE: usize>(&mut self, address: u32) -> Result<u64, Fault>;
    fn store<const SIZE: usize>(&mut self, address: u32, value: u64) -> Result<(), Fault>;
}

/// Reaches only plain memory, away from cached code. A failed access is retried with full access.
pub(crate) struct PlainAccess<'a, B> {
    pub bus: &'a mut B,
    pub code: &'a FetchedCode,
}

impl<B: Bus> Memory for PlainAccess<'_, B> {
    #[inline(always)]
    fn load<const SIZE: usize>(&mut self, address: u32) -> Result<u64, Fault> {
        self.bus.read_plain::<SIZE>(address).ok_or(Fault::Read(address))
    }

    #[inline(always)]
    fn store<const SIZE: usize>(&mut self, address: u32, value: u64) -> Result<(), Fault> {
        if self.code.may_overlap(address) {
            return Err(Fault::Write(address));
        }
        self.bus.write_plain::<SIZE>(address, value).ok_or(Fault::Write(address))
    }
}

pub(crate) struct FullAccess<'a, B> {
    pub bus: &'a mut B,
    pub code: &'a FetchedCode,
    pub has_written_code: bool,
}

impl<B: Bus> Memory for FullAccess<'_, B> {
    #[inline(always)]
    fn load<const SIZE: usize>(&mut self, address: u32) -> Result<u64, Fault> {
        let value = self.bus.read_plain::<SIZE>(address);
        value.or_else(|| self.bus.read::<SIZE>(address)).ok_or(Fault::Read(address))
    }

    #[inline(always)]
    fn store<const SIZE: usize>(&mut self, address: u32, value: u64) -> Result<(), Fault> {
        self.has_written_code |=
            self.code.may_overlap(address) && self.code.overlaps(address, SIZE as u32);
        let result = self.bus.write_plain::<SIZE>(address, value);
        result.or_else(|| self.bus.write::<SIZE>(address, value)).ok_or(Fault::Write(address))
    }
}
