//! The call table's timers, memory, arithmetic and settings.

use mmbasic_cmm2::memory::Bytes;
use mmbasic_interp::RunOutcome;
use mmbasic_interp::builtin::{FirmwareCall, UnwindReason, rounding};

use crate::prelude::*;

/// The size of the firmware's structure of saved options.
const OPTION_WORD_COUNT: usize = 148;

pub(super) fn wait_microseconds(call: &mut FirmwareCall) -> Result<()> {
    let microseconds = call.take_word()?;
    call.wait(Time::from_micros(microseconds.into()))
}

pub(super) fn read_microseconds(call: &mut FirmwareCall) -> Result<()> {
    let now = call.vm.now();
    call.return_integer(now.0 / 1000)
}

pub(super) fn get_ticks_per_microsecond(vm: &Vm) -> i64 {
    vm.settings.board.megahertz() / 2
}

pub(super) fn read_ticks(call: &mut FirmwareCall) -> Result<()> {
    let ticks = i128::from(call.vm.now().0) * i128::from(get_ticks_per_microsecond(call.vm)) / 1000;
    call.return_integer(ticks as i64)
}

/// The engine polls the devices and Ctrl-C throughout a CSUB, so nothing is left to do.
pub(super) fn poll_devices(_: &mut FirmwareCall) -> Result<()> {
    Ok(())
}

pub(super) fn restart(call: &mut FirmwareCall) -> Result<()> {
    Err(call.vm.unwind(UnwindReason::Exit(RunOutcome::Finished)).into())
}

/// Runs each statement of the argument. A NUL ends a statement, and a second one ends the text.
pub(super) fn run_basic_sub(call: &mut FirmwareCall) -> Result<()> {
    let mut address = call.take_word()?;
    loop {
        let statement = call.read_string(address)?;
        if statement.is_empty() {
            return Ok(());
        }
        call.run_sub(&statement)?;
        address += statement.len() as u32 + 1;
    }
}

/// Allocates as many zeroed bytes as the argument gives, and makes their address the result.
fn allocate_result(call: &mut FirmwareCall) -> Result<(u32, Bytes)> {
    let size = call.take_word()?.max(1) as usize;
    let bytes = call.vm.machine.ram.allocate(size)?;
    let address = call.vm.machine.ram.address_of(bytes).expect("the heap is in RAM");
    // The firmware takes the time to clear them.
    call.map_bytes(address, size, true)?;
    call.return_integer(address)?;
    Ok((address, bytes))
}

pub(super) fn allocate_memory(call: &mut FirmwareCall) -> Result<()> {
    let (address, bytes) = allocate_result(call)?;
    call.vm.run_state().csub_allocations.insert(address, bytes);
    Ok(())
}

pub(super) fn allocate_temporary(call: &mut FirmwareCall) -> Result<()> {
    allocate_result(call).map(|(_, bytes)| call.free_on_return(bytes))
}

/// Ignores any address but a result of GetMemory.
pub(super) fn free_memory(call: &mut FirmwareCall) -> Result<()> {
    let address = call.take_word()?;
    if let Some(bytes) = call.vm.run_state().csub_allocations.remove(&address) {
        call.vm.machine.ram.free(bytes);
    }
    Ok(())
}

pub(super) fn copy_memory(call: &mut FirmwareCall) -> Result<()> {
    let (to, from, length) = (call.take_word()?, call.take_word()?, call.take_word()?);
    let bytes = call.read_bytes(from, length as usize)?;
    call.write_bytes(to, &bytes)
}

pub(super) fn convert_to_float(call: &mut FirmwareCall) -> Result<()> {
    let integer = call.take_long()?;
    call.return_double(integer as f64)
}

pub(super) fn convert_to_integer(call: &mut FirmwareCall) -> Result<()> {
    call.return_integer(rounding::round(call.get_double())?)
}

pub(super) fn compute_sine(call: &mut FirmwareCall) -> Result<()> {
    call.return_double(libm::sin(call.get_double()))
}

/// Returns word `index` of the saved options in the layout of firmware 6.00. The fields that
/// describe the console have a new board's values, and the others are zero.
pub(super) fn get_option_word(_: &mut Vm, index: usize) -> Option<u32> {
    Some(match index {
        // Tab.
        0 => u32::from_le_bytes([0, 2, 0, 0]),
        // Baudrate.
        2 => 115_200,
        // DefaultFC.
        3 => 0x00FF_FFFF,
        _ if index < OPTION_WORD_COUNT => 0,
        _ => return None,
    })
}
