//! The BASIC errors for faults of machine code, any of which would hang a board.

use mmbasic_cmm2::BasicError;
use mmbasic_cmm2::memory::Ram;
use mmbasic_thumb::{Fault, PC, SP, Stop, describe_instruction};

use super::Activation;
use crate::vm::Vm;

/// An access this far below the stack is taken to be its overflow, if the stack pointer is near.
const STACK_GUARD_SIZE: u32 = 64 << 20;
/// The most that one instruction pushes.
const MAX_PUSH_SIZE: u32 = 128;
/// An address below this is taken to be an offset from a null pointer.
const NULL_GUARD_SIZE: u32 = 0x1_0000;

pub(super) fn create_stack_overflow_error(location: &str) -> BasicError {
    let hint = format!(
        "machine code has {} KB of stack here, and 18 KB on a board",
        Ram::STACK_SIZE >> 10
    );
    BasicError::new(format!("Stack overflow{location}")).with_hint(hint)
}

pub(super) fn create_address_error(action: &str, address: u32, location: &str) -> BasicError {
    let error = BasicError::new(format!("Cannot {action} address &H{address:08X}{location}"));
    error.with_hint(if address < NULL_GUARD_SIZE {
        "each argument of a CSUB is a pointer, which is null if the call has too few arguments"
    } else {
        "the address is not in a variable, a page, the stack or other emulated memory"
    })
}

impl Vm {
    /// Returns ` in CSUB name at offset &H..: instruction`, for the code at `address`.
    pub(super) fn describe_location(&mut self, address: u32) -> String {
        let instruction = describe_instruction(self, address).map(|text| format!(": {text}"));
        let instruction = instruction.unwrap_or_default();
        match self.program.machine_code.find_by_address(address) {
            Some(block) => {
                format!(
                    " in CSUB {} at offset &H{:X}{instruction}",
                    block.name,
                    address - block.code.start
                )
            }
            None => format!(" in machine code at &H{address:08X}{instruction}"),
        }
    }

    #[cold]
    pub(super) fn describe_stop(&mut self, stop: Stop, activation: &Activation) -> BasicError {
        let (cpu, pc) = (&activation.cpu, activation.cpu.get(PC));
        let Stop::Fault(fault) = stop else { return self.describe_missing_code(activation) };
        let location = self.describe_location(pc);
        let guard = Ram::STACK_ADDRESS - STACK_GUARD_SIZE..Ram::STACK_ADDRESS;
        match fault {
            Fault::Read(address) | Fault::Write(address)
                if guard.contains(&address)
                    && guard.contains(&cpu.get(SP).wrapping_sub(MAX_PUSH_SIZE)) =>
            {
                create_stack_overflow_error(&location)
            }
            Fault::Read(address) => create_address_error("read", address, &location),
            Fault::Write(address) => create_address_error("write", address, &location),
            Fault::Unaligned(address) => {
                BasicError::new(format!("Unaligned address &H{address:08X}{location}"))
                    .with_hint("this instruction needs an address that is a multiple of 4")
            }
            Fault::ArmState(address) => {
                BasicError::new(format!("Cannot branch to address &H{address:08X}{location}"))
                    .with_hint("the address of a Thumb function has bit 0 set")
            }
            Fault::Undefined => BasicError::new(format!("Undefined instruction{location}"))
                .with_hint(
                    "a CSUB is Thumb code for a Cortex-M7, and its first word is the entry offset",
                ),
        }
    }

    fn describe_missing_code(&mut self, Activation { cpu, entry, .. }: &Activation) -> BasicError {
        let (machine_code, pc) = (&self.program.machine_code, cpu.get(PC));
        let entered_block = machine_code.blocks.iter().find(|block| block.entry == *entry);
        let overrun_block =
            machine_code.blocks.iter().find(|block| block.code.end.wrapping_sub(pc) <= 2);
        let (location, hint) = match (entered_block, overrun_block) {
            (Some(block), _) if pc == *entry => {
                (format!(" in CSUB {}", block.name), "the first word is the entry offset, in words")
            }
            (_, Some(block)) => (
                format!(
                    " in CSUB {} at offset &H{:X}",
                    block.name,
                    pc.wrapping_sub(block.code.start)
                ),
                "execution has passed the last word",
            ),
            _ => (
                cpu.branch_origin.map(|origin| self.describe_location(origin)).unwrap_or_default(),
                "a CSUB must contain every function that it calls, except those of the call table",
            ),
        };
        BasicError::new(format!("No code at address &H{pc:08X}{location}")).with_hint(hint)
    }
}
