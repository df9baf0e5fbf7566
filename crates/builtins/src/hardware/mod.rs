//! The commands and functions of the I/O header, as on a board with nothing connected to it.
//!
//! An output validates its arguments and discards the data. An input returns the value of an idle
//! line or a missing device. A command that has no meaning without a board raises an error.

mod adc;
mod buses;
mod dac;
mod devices;
mod i2c;
mod onewire;
mod pins;
mod pwm;
mod spi;
mod system;

use super::Table;
use super::prelude::*;

const SECTION: &str = "Pins and buses";

pub(super) fn register(table: &mut Table) {
    pins::register(table);
    i2c::register(table);
    spi::register(table);
    onewire::register(table);
    pwm::register(table);
    adc::register(table);
    dac::register(table);
    devices::register(table);
    system::register(table);
}

/// Waits for `duration` without dispatching interrupts, as the firmware's drivers do.
fn wait_for_hardware(vm: &mut Vm, duration: Time) -> Result<()> {
    let end = vm.now() + duration;
    Ok(vm.wait_until(end)?)
}

fn fail_without_board(command: &str) -> Result<()> {
    fail!("{command} needs a real board")
}

/// Returns `value` if it is from `low` to `high`, and otherwise the firmware's error.
fn check_bounds(value: f64, low: f64, high: f64) -> Result<f64> {
    if (low..=high).contains(&value) { Ok(value) } else { fail!("Number out of bounds") }
}
