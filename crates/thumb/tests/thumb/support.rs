//! A bus for tests: data from address 0, and one page of code.

use std::collections::BTreeMap;

use mmbasic_thumb::{Bus, Cpu, PC};

pub const DATA_SIZE: u32 = 0x1_0000;
pub const CODE_ADDRESS: u32 = 0x4_1000;
const CODE_PAGE: std::ops::Range<u32> = 0x4_0000..0x4_2000;

/// Memory whose initial contents are a hash of the address. In the code page they are all UDF.
#[derive(Default)]
pub struct TestBus {
    pub stored_bytes: BTreeMap<u32, u8>,
    pub is_code_writable: bool,
}

pub fn get_initial_byte(address: u32) -> u8 {
    match CODE_PAGE.contains(&address) && address % 2 == 1 {
        true => 0xDE,
        false => (address.wrapping_mul(0x9E37_79B1) >> 24) as u8,
    }
}

impl TestBus {
    /// Stores `halfwords` at `address`, and returns a processor that is about to execute them.
    pub fn load_code(&mut self, address: u32, halfwords: &[u16]) -> Cpu {
        let bytes = halfwords.iter().flat_map(|halfword| halfword.to_le_bytes());
        self.stored_bytes.extend((address..).zip(bytes));
        let mut cpu = Cpu::default();
        cpu.set(PC, address);
        cpu
    }
}

impl Bus for TestBus {
    fn fetch(&mut self, address: u32) -> Option<u16> {
        self.read::<2>(address).filter(|_| CODE_PAGE.contains(&address)).map(|value| value as u16)
    }

    fn read<const SIZE: usize>(&mut self, address: u32) -> Option<u64> {
        (address..address.checked_add(SIZE as u32)?).rev().try_fold(0, |value, address| {
            let byte =
                self.stored_bytes.get(&address).copied().unwrap_or(get_initial_byte(address));
            (address < DATA_SIZE || CODE_PAGE.contains(&address))
                .then_some(value << 8 | u64::from(byte))
        })
    }

    fn write<const SIZE: usize>(&mut self, address: u32, value: u64) -> Option<()> {
        self.read::<SIZE>(address).filter(|_| address < DATA_SIZE || self.is_code_writable)?;
        self.stored_bytes.extend((address..).zip(value.to_le_bytes()).take(SIZE));
        Some(())
    }
}
