//! The semantics of every instruction but the branches and floating-point calculations.
//!
//! The functions that specialised handlers inline take their operation as an argument, which is a
//! constant there. [`Cpu::execute`] calls the same functions in the general case.

mod alu;
mod integer;
mod transfer;

pub(crate) use alu::shift_with_carry;
pub(crate) use integer::{clamp_to_width, extract_field};

use crate::Fault;
use crate::cpu::{Cpu, PC};
use crate::instruction::{Instruction, SystemOperation};
use crate::memory::Memory;

impl Cpu {
    /// Executes `instruction`. If that writes the program counter, the caller has to branch.
    #[inline(always)]
    pub(crate) fn execute(
        &mut self,
        instruction: &Instruction,
        memory: &mut impl Memory,
    ) -> Result<(), Fault> {
        match *instruction {
            Instruction::Transfer { is_load, width, t, address } => {
                self.transfer(memory, is_load, width, t, address, true)?;
            }
            Instruction::TransferMultiple { is_load, n, first, mask, decrements, writes_back } => {
                let start =
                    self.get(n).wrapping_sub(if decrements { 4 * mask.count_ones() } else { 0 });
                let end = self.transfer_multiple(memory, is_load, (first, mask), start)?;
                if writes_back {
                    self.set(n, if decrements { start } else { end });
                }
            }
            Instruction::Exclusive { size, t, n, offset, status } => {
                self.transfer_exclusive(memory, size, t, self.get(n).wrapping_add(offset), status)?;
            }
            Instruction::TableBranch { n, m, has_halfwords } => {
                let address = self.get(n).wrapping_add(self.get(m) << u8::from(has_halfwords));
                let entry = if has_halfwords {
                    memory.load::<2>(address)
                } else {
                    memory.load::<1>(address)
                };
                self.set(PC, self.get(PC).wrapping_add(2 * entry? as u32));
            }
            _ => self.execute_on_registers(instruction),
        }
        Ok(())
    }

    fn execute_on_registers(&mut self, instruction: &Instruction) {
        match *instruction {
            Instruction::Alu { operation, sets_flags, d, n, operand } => {
                let (value, carry) = self.evaluate_operand(operand);
                self.execute_alu(operation, sets_flags, d, n, value, Some(carry));
            }
            Instruction::Integer { operation, d, n, m, a } => {
                let result = self.compute_integer(operation, self.get(n), self.get(m), self.get(a));
                self.set(d, result);
            }
            Instruction::MultiplyLong { operation, low, high, n, m } => {
                self.multiply_long(operation, [low, high], n, m);
            }
            Instruction::Float { operation, precision, d, n, m } => {
                self.execute_float(operation, precision, d, n, m);
            }
            Instruction::MovePair { destinations, sources } => {
                destinations.into_iter().zip(sources).for_each(|(d, m)| self.set(d, self.get(m)));
            }
            Instruction::System(operation) => self.execute_system(operation),
            Instruction::Nop => {}
            _ => unreachable!("{instruction:?} always has a handler of its own"),
        }
    }

    fn execute_system(&mut self, operation: SystemOperation) {
        match operation {
            SystemOperation::ReadApsr(d) => self.set(d, self.apsr()),
            SystemOperation::WriteApsr { n, mask } => {
                self.set_apsr(self.apsr() & !mask | self.get(n) & mask);
            }
            SystemOperation::ReadPrimask(d) => self.set(d, self.masks_interrupts.into()),
            SystemOperation::WritePrimask(n) => self.masks_interrupts = self.get(n) & 1 != 0,
            SystemOperation::ReadFpscr(d) => self.set(d, self.fpscr()),
            SystemOperation::WriteFpscr(n) => self.set_fpscr(self.get(n)),
            SystemOperation::CopyFloatFlags => self.copy_float_flags(),
            SystemOperation::ClearExclusive => self.exclusive_address = None,
        }
    }
}
