//! The firmware's call table as machine code sees it, and the calling convention of its functions.
//! The builtins supply the slots.
//!
//! The table and everything that it points to are computed when they are read. Slot `i` has its
//! function at `FUNCTIONS + 4 * i`, a pointer to that at `POINTERS + 4 * i`, and its variable at
//! `VARIABLES + VARIABLE_SIZE * i`.

use mmbasic_cmm2::memory::{self, Bytes};
use mmbasic_cmm2::{BasicError, Time};
use mmbasic_thumb::{LR, PC, SP};

use super::{Activation, faults, timing};
use crate::error::Result;
use crate::vm::Vm;

const TABLE: u32 = 0x0800_02A0;
const POINTERS: u32 = 0x0800_1000;
const FUNCTIONS: u32 = 0x0800_2000;
/// The link register of the outermost function.
pub(super) const RETURN_ADDRESS: u32 = 0x0800_3000;
const VARIABLES: u32 = 0x0801_0000;
const VARIABLE_SIZE: u32 = 0x400;

type Function = fn(&mut FirmwareCall) -> Result<()>;

/// What a slot of the call table holds.
pub enum CallTableEntry {
    /// The address of a function.
    Function(Function),
    /// The address of a pointer to a function.
    FunctionPointer(Function),
    /// The address of a read-only variable, whose word at each index this returns.
    Variable(fn(&mut Vm, usize) -> Option<u32>),
    /// An address in emulated memory, which this returns.
    Address(fn(&mut Vm) -> Option<u32>),
}

/// The name of a slot in the firmware's C header, and its contents.
pub type CallTableSlot = (&'static str, CallTableEntry);

impl Vm {
    /// Returns the index and the slot that `address` belongs to, in an area at `base` that has
    /// `stride` bytes for each slot.
    fn find_slot(
        &self,
        address: u32,
        base: u32,
        stride: u32,
    ) -> Option<(u32, &'static CallTableSlot)> {
        let index = address.checked_sub(base)? / stride;
        Some((index, self.binder.call_table().get(index as usize)?))
    }

    /// Returns the firmware's word at the aligned `address`.
    pub(super) fn read_firmware_word(&mut self, address: u32) -> Option<u32> {
        use CallTableEntry::*;
        let locate_function = |index| (FUNCTIONS + 4 * index) | 1;
        if let Some((index, (_, entry))) = self.find_slot(address, TABLE, 4) {
            match entry {
                Function(_) => Some(locate_function(index)),
                FunctionPointer(_) => Some(POINTERS + 4 * index),
                Variable(_) => Some(VARIABLES + VARIABLE_SIZE * index),
                Address(get_address) => get_address(self),
            }
        } else if let Some((index, (_, FunctionPointer(_)))) = self.find_slot(address, POINTERS, 4)
        {
            Some(locate_function(index))
        } else if let Some((_, (_, Variable(get_word)))) =
            self.find_slot(address, VARIABLES, VARIABLE_SIZE)
        {
            get_word(self, (address % VARIABLE_SIZE / 4) as usize)
        } else {
            None
        }
    }

    pub(super) fn find_firmware_function(&self, address: u32) -> Option<(&'static str, Function)> {
        match self.find_slot(address, FUNCTIONS, 4)? {
            (
                _,
                &(
                    name,
                    CallTableEntry::Function(function) | CallTableEntry::FunctionPointer(function),
                ),
            ) => Some((name, function)),
            _ => None,
        }
    }

    /// Runs the firmware's `function`, and returns to the machine code that called it.
    pub(super) fn call_firmware(
        &mut self,
        (name, function): (&'static str, Function),
        activation: &mut Activation,
    ) -> Result<()> {
        let cycles = timing::FIRMWARE_CALL_CYCLES;
        let mut call = FirmwareCall { vm: self, activation, name, word_index: 0, cycles };
        let result = function(&mut call);
        let time = timing::convert_cycles(call.cycles);
        self.charge_machine_code(activation.cost_key, time);
        activation.cpu.set(PC, activation.cpu.get(LR) & !1);
        result
    }
}

/// A call of a firmware function from machine code, in the hard-float procedure call standard.
pub struct FirmwareCall<'a, 'b> {
    pub vm: &'a mut Vm,
    activation: &'a mut Activation<'b>,
    name: &'static str,
    /// The next integer argument's position in r0 to r3 followed by the stack.
    word_index: u32,
    cycles: u64,
}

impl FirmwareCall<'_, '_> {
    /// Returns the next argument, which is an unsigned integer or a pointer.
    pub fn take_word(&mut self) -> Result<u32> {
        let (index, cpu) = (self.word_index, &self.activation.cpu);
        self.word_index += 1;
        if index < 4 {
            return Ok(cpu.get(index as u8));
        }
        let mut bytes = [0; 4];
        memory::read(
            &mut bytes,
            self.map_bytes(cpu.get(SP).wrapping_add(4 * (index - 4)), 4, false)?,
        );
        Ok(u32::from_le_bytes(bytes))
    }

    /// Returns the next `COUNT` arguments, which are of type `int`.
    pub fn take_integers<const COUNT: usize>(&mut self) -> Result<[i32; COUNT]> {
        let mut integers = [0; COUNT];
        for integer in &mut integers {
            *integer = self.take_word()? as i32;
        }
        Ok(integers)
    }

    /// Returns the next argument, which is of type `long long`.
    pub fn take_long(&mut self) -> Result<i64> {
        self.word_index = self.word_index.next_multiple_of(2);
        Ok(i64::from(self.take_word()?) | i64::from(self.take_word()?) << 32)
    }

    /// Returns the only argument of type `double`, wherever it is in the list.
    pub fn get_double(&self) -> f64 {
        f64::from_bits(self.activation.cpu.get_double(0))
    }

    /// Returns the bytes, up to a NUL, at the next argument.
    pub fn take_string(&mut self) -> Result<Vec<u8>> {
        let address = self.take_word()?;
        self.read_string(address)
    }

    /// Sets the function's result, which is an integer of any size or a pointer.
    pub fn return_integer(&mut self, value: impl Into<i64>) -> Result<()> {
        self.activation.cpu.set_pair(0, value.into() as u64);
        Ok(())
    }

    pub fn return_double(&mut self, value: f64) -> Result<()> {
        self.activation.cpu.set_double(0, value.to_bits());
        Ok(())
    }

    /// Returns the `length` bytes at `address`, and charges for reading or writing them.
    pub fn map_bytes(
        &mut self,
        address: u32,
        length: usize,
        is_write: bool,
    ) -> Result<&[std::cell::Cell<u8>]> {
        if length == 0 {
            return Ok(&[]);
        }
        if self.vm.machine.map_bytes(address, length).is_err() {
            let origin = self.activation.cpu.branch_origin;
            let location =
                origin.map(|origin| self.vm.describe_location(origin)).unwrap_or_default();
            let verb = if is_write { "write" } else { "read" };
            let action = format!("{verb} {length} bytes for {} at", self.name);
            return Err(faults::create_address_error(&action, address, &location).into());
        }
        self.cycles += timing::count_transfer_cycles(address, length, is_write);
        Ok(self.vm.machine.map_bytes(address, length)?)
    }

    pub fn read_bytes(&mut self, address: u32, length: usize) -> Result<Vec<u8>> {
        Ok(self.map_bytes(address, length, false)?.iter().map(|cell| cell.get()).collect())
    }

    pub fn write_bytes(&mut self, address: u32, bytes: &[u8]) -> Result<()> {
        memory::write(self.map_bytes(address, bytes.len(), true)?, bytes);
        Ok(())
    }

    /// Returns the bytes at `address`, up to a NUL.
    pub fn read_string(&mut self, address: u32) -> Result<Vec<u8>> {
        let cells = self.vm.machine.decode_address(address).unwrap_or_default();
        let length = cells.iter().take_while(|cell| cell.get() != 0).count();
        let mut bytes = self.read_bytes(address, length + 1)?;
        bytes.pop();
        Ok(bytes)
    }

    /// Frees `bytes`, which are from the heap, when the CSUB has returned.
    pub fn free_on_return(&mut self, bytes: Bytes) {
        self.activation.temporaries.push(bytes);
    }

    /// Waits for `duration`. The millisecond hook runs meanwhile, but BASIC interrupts do not.
    pub fn wait(&mut self, duration: Time) -> Result<()> {
        self.vm.schedule_csub_events();
        let end = self.vm.now() + duration;
        Ok(self.vm.wait_until(end)?)
    }

    /// Executes `statement`, which must be the call of a SUB, and returns when the SUB does.
    pub fn run_sub(&mut self, statement: &[u8]) -> Result<()> {
        let Some(sub_runner) = self.activation.sub_runner else {
            return Err(BasicError::new(format!(
                "{} is invalid in the millisecond hook",
                self.name
            ))
            .with_hint("set CSubComplete, which calls the SUB that INTERRUPT has named")
            .into());
        };
        self.vm.schedule_csub_events();
        let call_site = self.vm.call_site();
        let result = sub_runner(self.vm, statement);
        self.vm.set_call_site(call_site);
        Ok(result?)
    }
}
