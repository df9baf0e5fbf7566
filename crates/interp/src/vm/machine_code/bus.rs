//! The address space of machine code: the machine's memory, the call table and the GPIO registers.
//!
//! Invariant: as for PEEK and POKE, an address only ever becomes a bounds-checked slice.

use std::cell::Cell;

use mmbasic_cmm2::memory::{self, Bytes, Ram};
use mmbasic_thumb::{Bus, CodeCache, Cpu, Stop};

use super::timing::{self, DataCache};
use crate::vm::Vm;

const SEGMENT_BITS: u32 = 20;
const SEGMENT_COUNT: u32 = 1 << (32 - SEGMENT_BITS);

/// The state of the bus. It maps nothing until the first call of a CSUB.
#[derive(Default)]
pub(super) struct MemoryMap {
    /// For each megabyte, the RAM from its start to the end of its region. Video memory is absent.
    segments: Vec<Bytes>,
    data_cache: DataCache,
    /// Whether code has been fetched from outside the CSUBs, where any statement can change it.
    has_volatile_code: bool,
}

impl Vm {
    /// Runs `cpu` for one slice. Returns why it stopped, and its cycles.
    pub(super) fn run_slice(&mut self, cpu: &mut Cpu) -> (Stop, u64) {
        let code_cache = self.program.machine_code.code_cache.take();
        let mut code_cache = code_cache.unwrap_or_else(|| {
            let get_segment =
                |index| self.machine.ram.bytes_from(index << SEGMENT_BITS).unwrap_or_default();
            self.program.machine_code.memory.segments =
                (0..SEGMENT_COUNT).map(get_segment).collect();
            Box::new(CodeCache::new(timing::count_cycles))
        });
        if self.machine.ram.take_program_access()
            || self.program.machine_code.memory.has_volatile_code
        {
            code_cache.revalidate(self);
        }
        self.program.machine_code.memory.data_cache.wait_cycles = 0;
        let outcome = code_cache.run(cpu, self, timing::SLICE_CYCLES);
        self.program.machine_code.code_cache = Some(code_cache);
        outcome
    }
}

#[inline(always)]
fn load<const SIZE: usize>(cells: &[Cell<u8>]) -> u64 {
    let mut bytes = [0; 8];
    memory::read(&mut bytes[..SIZE], &cells[..SIZE]);
    u64::from_le_bytes(bytes)
}

impl MemoryMap {
    #[inline(always)]
    fn find_ram(&self, address: u32, size: usize) -> Option<Bytes> {
        let offset = address as usize % (1 << SEGMENT_BITS);
        self.segments.get((address >> SEGMENT_BITS) as usize)?.get(offset..offset + size)
    }

    /// Like [`Self::find_ram`], and records an access to any address in the data cache.
    #[inline(always)]
    fn access_ram(&mut self, address: u32, size: usize, is_write: bool) -> Option<Bytes> {
        self.data_cache.record_access(address, is_write);
        self.find_ram(address, size)
    }
}

impl Bus for Vm {
    fn fetch(&mut self, address: u32) -> Option<u16> {
        let machine_code = &mut self.program.machine_code;
        if Ram::is_program_address(address) {
            // Execution must not run on from a CSUB into the padding after it.
            machine_code.find_by_address(address)?;
            return machine_code.memory.find_ram(address, 2).map(|cells| load::<2>(cells) as u16);
        }
        let halfword = load::<2>(self.machine.decode_address(address)?.get(..2)?);
        machine_code.memory.has_volatile_code = true;
        Some(halfword as u16)
    }

    #[inline(always)]
    fn read_plain<const SIZE: usize>(&mut self, address: u32) -> Option<u64> {
        self.program.machine_code.memory.access_ram(address, SIZE, false).map(load::<SIZE>)
    }

    #[inline(always)]
    fn write_plain<const SIZE: usize>(&mut self, address: u32, value: u64) -> Option<()> {
        let cells = self.program.machine_code.memory.access_ram(address, SIZE, true)?;
        memory::write(cells, &value.to_le_bytes()[..SIZE]);
        Some(())
    }

    /// Reads video memory, or else the aligned words of the firmware or of a GPIO port.
    #[inline(never)]
    fn read<const SIZE: usize>(&mut self, address: u32) -> Option<u64> {
        if address >= Ram::STACK_ADDRESS
            && let Some(cells) = self.machine.decode_address(address)
        {
            return cells.get(..SIZE).map(load::<SIZE>);
        }
        let mut read_word = |address| {
            let word = self.read_firmware_word(address);
            word.or_else(|| self.machine.pins.read_register(address, self.clock.now()))
                .map(u64::from)
        };
        let (first, skipped_count) = (address & !3, address as usize % 4);
        let low = read_word(first)?;
        let high = if skipped_count + SIZE > 4 { read_word(first + 4)? } else { 0 };
        Some((high << 32 | low) >> (8 * skipped_count) & u64::MAX >> (64 - 8 * SIZE))
    }

    #[inline(never)]
    fn write<const SIZE: usize>(&mut self, address: u32, value: u64) -> Option<()> {
        let bytes = &value.to_le_bytes()[..SIZE];
        match self.machine.decode_address(address) {
            Some(cells) => cells.get(..SIZE).map(|cells| memory::write(cells, bytes)),
            None => self.machine.pins.write_register(address, bytes),
        }
    }

    fn wait_cycles(&self) -> u64 {
        self.program.machine_code.memory.data_cache.wait_cycles
    }
}
