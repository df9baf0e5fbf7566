//! The call table's access to the pins of the header.

use mmbasic_cmm2::pins::{Direction, Pin, PinMode};
use mmbasic_interp::builtin::FirmwareCall;

use crate::prelude::*;

/// The highest index of ExtCurrentConfig.
const MAX_PIN_NUMBER: usize = 46;

// The operations of PinSetBit, with their names in the C header.
const TRISCLR: i32 = -3;
const TRISSET: i32 = -2;
const LATCLR: i32 = 5;
const LATSET: i32 = 6;
const LATINV: i32 = 7;
const ODCCLR: i32 = 9;
const ODCSET: i32 = 10;
const CNPUCLR: i32 = 13;
const CNPUSET: i32 = 14;
const CNPDCLR: i32 = 17;
const CNPDSET: i32 = 18;

fn take_pin(call: &mut FirmwareCall) -> Result<Pin> {
    Ok(Pin::new(call.take_word()?.into())?)
}

/// The mode is an index into the keywords of SETPIN.
pub(super) fn configure_pin(call: &mut FirmwareCall) -> Result<()> {
    let (pin, [mode, option]) = (take_pin(call)?, call.take_integers()?);
    let mode = match mode {
        0 => PinMode::Off,
        1 => PinMode::Analogue,
        2 | 6 | 7 | 10 => PinMode::Input { pull_up: option == CNPUSET },
        3..=5 => PinMode::Counter,
        8 | 9 => PinMode::Output,
        // These reserve the pin, and leave it as it is.
        100.. => return Ok(()),
        _ => fail!("Invalid configuration"),
    };
    if !pin.supports(mode) {
        fail!("Invalid configuration");
    }
    call.vm.machine.pins.set_mode(pin, mode);
    Ok(())
}

/// Returns the lowest mode of ExtCfg that describes pin `number`.
pub(super) fn get_configuration(vm: &mut Vm, number: usize) -> Option<u32> {
    let mode = Pin::new(number as i64).map_or(PinMode::Off, |pin| vm.machine.pins.mode(pin));
    (number <= MAX_PIN_NUMBER).then_some(match mode {
        PinMode::Off => 0,
        PinMode::Analogue => 1,
        PinMode::Input { .. } => 2,
        PinMode::Counter => 3,
        PinMode::Output => 8,
    })
}

pub(super) fn write_pin(call: &mut FirmwareCall) -> Result<()> {
    let (pin, level) = (take_pin(call)?, call.take_long()?);
    Ok(call.vm.machine.pins.write(pin, level != 0)?)
}

/// Returns 0 for a pin that is off, where PIN() raises an error.
pub(super) fn read_input(call: &mut FirmwareCall) -> Result<()> {
    let (pin, now) = (take_pin(call)?, call.vm.now());
    call.return_integer(call.vm.machine.pins.read(pin, now).unwrap_or(false))
}

pub(super) fn read_level(call: &mut FirmwareCall) -> Result<()> {
    let (pin, now) = (take_pin(call)?, call.vm.now());
    call.return_integer(call.vm.machine.pins.get_level(pin, now))
}

pub(super) fn control_pin(call: &mut FirmwareCall) -> Result<()> {
    let (pin, [operation]) = (take_pin(call)?, call.take_integers()?);
    let pins = &mut call.vm.machine.pins;
    match operation {
        LATCLR | LATSET => pins.set_latch(pin, operation == LATSET),
        LATINV => pins.set_latch(pin, !pins.get_latch(pin)),
        TRISCLR | ODCCLR | ODCSET => pins.set_direction(pin, Direction::Output, false),
        TRISSET | CNPUCLR | CNPUSET | CNPDCLR | CNPDSET => {
            pins.set_direction(pin, Direction::Input, operation == CNPUSET);
        }
        _ => fail!("Unknown PinSetBit command"),
    }
    Ok(())
}
