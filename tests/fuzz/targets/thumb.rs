//! Any bytes as machine code, in a small memory where it can also overwrite itself.
//!
//! The core must not panic or overrun its budget. Code that leaves itself alone must also end in the
//! same state, after the same cycles, when the run is cut into the shortest slices.

#![no_main]

use mmbasic_thumb::{Bus, CodeCache, Cpu, PC, Stop};

const MEMORY_SIZE: usize = 0x4000;
const CODE_ADDRESS: usize = 0x2000;
const CYCLE_BUDGET: u64 = 3000;
/// The cycles of the longest path without a taken branch.
const MAX_OVERRUN: u64 = 1000;

#[derive(Clone, PartialEq)]
struct Memory {
    bytes: Vec<u8>,
    has_written_code: bool,
}

/// Every address is an alias of the memory, so that most accesses succeed.
impl Bus for Memory {
    fn fetch(&mut self, address: u32) -> Option<u16> {
        let is_code = (CODE_ADDRESS..MEMORY_SIZE).contains(&(address as usize));
        self.read::<2>(address).filter(|_| is_code).map(|halfword| halfword as u16)
    }

    fn read<const SIZE: usize>(&mut self, address: u32) -> Option<u64> {
        let mut value = [0; 8];
        value[..SIZE].copy_from_slice(self.bytes[address as usize % MEMORY_SIZE..].get(..SIZE)?);
        Some(u64::from_le_bytes(value))
    }

    fn write<const SIZE: usize>(&mut self, address: u32, value: u64) -> Option<()> {
        let start = address as usize % MEMORY_SIZE;
        self.has_written_code |= start + SIZE > CODE_ADDRESS;
        self.bytes[start..].get_mut(..SIZE)?.copy_from_slice(&value.to_le_bytes()[..SIZE]);
        Some(())
    }
}

fn get_state(cpu: &Cpu) -> Vec<u64> {
    let words = (0..=PC).map(|register| cpu.get(register)).chain([cpu.apsr(), cpu.fpscr()]);
    words.map(u64::from).chain((0..16).map(|number| cpu.get_double(number))).collect()
}

libfuzzer_sys::fuzz_target!(|input: ([u32; 8], [u64; 4], u32, &[u8])| {
    let (words, doubles, fpscr, code) = input;
    let mut memory = Memory { bytes: vec![0; MEMORY_SIZE], has_written_code: false };
    memory.bytes[CODE_ADDRESS..].fill(0xDE);
    memory.bytes[CODE_ADDRESS..].iter_mut().zip(code).for_each(|(to, from)| *to = *from);
    let mut cpu = Cpu::default();
    (0..).zip(words).for_each(|(register, word)| cpu.set(register, word));
    (0..).zip(doubles).for_each(|(number, bits)| cpu.set_double(number, bits));
    cpu.set(8, CODE_ADDRESS as u32 | 1);
    cpu.set(mmbasic_thumb::SP, 0x1000);
    cpu.set(PC, CODE_ADDRESS as u32);
    cpu.set_fpscr(fpscr);
    let (mut sliced_cpu, mut sliced_memory) = (cpu.clone(), memory.clone());

    let (stop, cycles) = CodeCache::new(|_| 1).run(&mut cpu, &mut memory, CYCLE_BUDGET);
    assert!(cycles < CYCLE_BUDGET + MAX_OVERRUN);
    if memory.has_written_code {
        return;
    }
    let (mut cache, mut sliced_stop, mut sliced_cycles) = (CodeCache::new(|_| 1), Stop::OutOfCycles, 0);
    while sliced_stop == Stop::OutOfCycles && (sliced_cycles < cycles || stop != Stop::OutOfCycles) {
        let (stop, cycles) = cache.run(&mut sliced_cpu, &mut sliced_memory, 1);
        (sliced_stop, sliced_cycles) = (stop, sliced_cycles + cycles);
    }
    assert_eq!((sliced_stop, sliced_cycles, get_state(&sliced_cpu)), (stop, cycles, get_state(&cpu)));
    assert!(sliced_memory == memory);
});
