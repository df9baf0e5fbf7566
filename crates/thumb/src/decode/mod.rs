//! The decoder, which follows the tables of the ARMv7-M Architecture Reference Manual.
//!
//! A decoding function returns `None` for an encoding that is undefined, or whose result the manual
//! leaves unpredictable because it misuses the program counter or names a register twice.

mod float;
mod narrow;
mod transfer;
mod wide;

use crate::Bus;
use crate::cpu::{PC, Register, ZERO};
use crate::instruction::{Address, AluOperation, Instruction, IntegerOperation, Operand, Shift};

/// The bits of one instruction. A 32-bit instruction has its first halfword at the top.
#[derive(Clone, Copy)]
pub(crate) struct Encoding {
    bits: u32,
    address: u32,
}

impl Encoding {
    /// Reads the instruction at `address`, through `fetch`.
    pub fn read(address: u32, mut fetch: impl FnMut(u32) -> Option<u16>) -> Option<Self> {
        let mut bits = u32::from(fetch(address)?);
        if bits >= 0xE800 {
            bits = bits << 16 | u32::from(fetch(address.wrapping_add(2))?);
        }
        Some(Self { bits, address })
    }

    fn is_wide(self) -> bool {
        self.bits > 0xFFFF
    }

    pub fn next_address(self) -> u32 {
        self.address.wrapping_add(if self.is_wide() { 4 } else { 2 })
    }

    pub fn decode(self, is_in_it_block: bool) -> Instruction {
        let decode = if self.is_wide() { wide::decode } else { narrow::decode };
        decode(self, is_in_it_block).unwrap_or(Instruction::Undefined)
    }

    /// Returns bits `high` down to `low`.
    fn field(self, high: u32, low: u32) -> u32 {
        self.bits >> low & (u32::MAX >> (31 - high + low))
    }

    /// Returns a field of at most 8 bits.
    fn byte(self, high: u32, low: u32) -> u8 {
        self.field(high, low) as u8
    }

    fn bit(self, index: u32) -> bool {
        self.bits >> index & 1 != 0
    }

    /// Returns the register in the four bits from `low`, unless it is the program counter.
    fn register(self, low: u32) -> Option<Register> {
        Some(self.byte(low + 3, low)).filter(|&register| register != PC)
    }

    /// Returns an operand whose absence is encoded as the program counter.
    fn optional_register(self, low: u32) -> Register {
        self.register(low).unwrap_or(ZERO)
    }

    /// Returns the program counter, as the instruction reads it, plus `offset`.
    fn add_to_pc(self, offset: u32) -> u32 {
        self.address.wrapping_add(4).wrapping_add(offset)
    }

    /// Returns the word-aligned program counter plus `offset`.
    fn add_to_aligned_pc(self, offset: u32) -> u32 {
        (self.add_to_pc(0) & !3).wrapping_add(offset)
    }

    fn locate_literal(self, offset: u32) -> Address {
        Address::from_offset(ZERO, self.add_to_aligned_pc(offset))
    }
}

pub(crate) fn sign_extend(value: u32, width: u32) -> u32 {
    ((value << (32 - width)) as i32 >> (32 - width)) as u32
}

fn negate_unless(is_positive: bool, value: u32) -> u32 {
    if is_positive { value } else { value.wrapping_neg() }
}

const SHIFTS: [Shift; 4] = [Shift::Left, Shift::Right, Shift::RightSigned, Shift::Rotate];

/// Decodes a shift by an immediate, in which an `amount` of 0 has a meaning for each `kind`.
fn decode_shift(kind: u32, amount: u8) -> (Shift, u8) {
    match (SHIFTS[kind as usize], amount) {
        (Shift::Rotate, 0) => (Shift::RotateWithCarry, 1),
        (shift @ (Shift::Right | Shift::RightSigned), 0) => (shift, 32),
        other => other,
    }
}

fn build_alu(
    operation: AluOperation,
    sets_flags: bool,
    d: Register,
    n: Register,
    operand: Operand,
) -> Instruction {
    Instruction::Alu { operation, sets_flags, d, n, operand }
}

fn build_move(sets_flags: bool, d: Register, operand: Operand) -> Instruction {
    build_alu(AluOperation::Or, sets_flags, d, ZERO, operand)
}

fn build_integer(
    operation: IntegerOperation,
    d: Register,
    n: Register,
    m: Register,
) -> Instruction {
    Instruction::Integer { operation, d, n, m, a: ZERO }
}

/// Returns the instruction at `address` for an error message: its halfwords in hexadecimal, after
/// its mnemonic if it is one that can fault.
pub fn describe_instruction(bus: &mut impl Bus, address: u32) -> Option<String> {
    let encoding = Encoding::read(address, |address| bus.fetch(address))?;
    let halfwords = if encoding.is_wide() {
        format!("{:04X} {:04X}", encoding.field(31, 16), encoding.field(15, 0))
    } else {
        format!("{:04X}", encoding.bits)
    };
    Some(match encoding.decode(false).mnemonic() {
        Some(mnemonic) => format!("{mnemonic} ({halfwords})"),
        None => halfwords,
    })
}
