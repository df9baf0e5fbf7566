//! The estimated time of machine code on a board. None of it has been measured on one.
//!
//! The cycles of an instruction include its average share of stalls, mispredicted branches and
//! waits for flash memory. docs/csub.md gives the sources.

use mmbasic_cmm2::Time;
use mmbasic_thumb::CostClass;

/// The cycles of one slice of execution, which are 100 microseconds on a generation 2 board.
pub(super) const SLICE_CYCLES: u64 = 48_000;
/// The least busy time between two checks for a device's deadline. It is shorter than a slice.
pub(super) const POLL_INTERVAL: Time = Time::from_micros(50);

/// Calling a function of the firmware, besides its drawing and the bytes that it transfers.
pub(super) const FIRMWARE_CALL_CYCLES: u64 = 30;

const SDRAM_ADDRESS: u32 = 0xD000_0000;
const LINE_SIZE: u32 = 32;
/// The data cache has 16 KB.
const LINE_COUNT: usize = 512;
/// A line of SDRAM at the published 5.8 cycles for each byte read, and 3.7 for each byte written.
const READ_MISS_CYCLES: u64 = 186;
const WRITE_MISS_CYCLES: u64 = 118;

pub(super) fn count_cycles(class: CostClass) -> u8 {
    match class {
        CostClass::Simple => 2,
        CostClass::Transfer(word_count) => 2 + word_count / 2,
        CostClass::IntegerDivide => 8,
        CostClass::SingleArithmetic => 3,
        CostClass::SingleDivide => 16,
        CostClass::DoubleArithmetic => 4,
        CostClass::DoubleMultiply => 7,
        CostClass::DoubleMultiplyAdd => 10,
        CostClass::DoubleDivide => 30,
    }
}

/// Returns the time of `cycles` on a generation 2 board, at 480 MHz.
#[inline]
pub(super) fn convert_cycles(cycles: u64) -> Time {
    Time((cycles * 25 / 12) as i64)
}

/// Returns the cycles that the firmware takes to read or write `byte_count` bytes at `address`.
pub(super) fn count_transfer_cycles(address: u32, byte_count: usize, is_write: bool) -> u64 {
    let line_cycles =
        if address < SDRAM_ADDRESS { LINE_SIZE.into() } else { get_miss_cycles(is_write) };
    byte_count as u64 * line_cycles / u64::from(LINE_SIZE)
}

#[inline(always)]
fn get_miss_cycles(is_write: bool) -> u64 {
    if is_write { WRITE_MISS_CYCLES } else { READ_MISS_CYCLES }
}

/// The tags of the data cache, modelled as direct-mapped, and for SDRAM only.
pub(super) struct DataCache {
    lines: Box<[u32; LINE_COUNT]>,
    /// The cycles of the misses since the caller last reset this.
    pub wait_cycles: u64,
}

impl Default for DataCache {
    fn default() -> Self {
        Self { lines: Box::new([0; LINE_COUNT]), wait_cycles: 0 }
    }
}

impl DataCache {
    #[inline(always)]
    pub fn record_access(&mut self, address: u32, is_write: bool) {
        let line = address / LINE_SIZE;
        let tag = &mut self.lines[line as usize % LINE_COUNT];
        if address >= SDRAM_ADDRESS && *tag != line {
            std::hint::cold_path();
            *tag = line;
            self.wait_cycles += get_miss_cycles(is_write);
        }
    }
}
