//! The keyboard, Wii controllers and the mouse.

mod controllers;
mod keyboard;
mod mouse;

use super::Table;
use super::prelude::*;

/// The time for which the firmware retries a device that does not answer.
const RETRY_DELAY: Time = Time::from_millis(25);

pub(super) fn register(table: &mut Table) {
    keyboard::register(table);
    controllers::register(table);
    mouse::register(table);
}

/// Calls `open`, and if it fails, calls it again after `RETRY_DELAY`, during which the host may
/// report the device.
fn open_with_retry(vm: &mut Vm, open: impl Fn(&mut Vm) -> mmbasic_cmm2::Result<()>) -> Result<()> {
    if open(vm).is_err() {
        let end = vm.now() + RETRY_DELAY;
        vm.wait_until(end)?;
        open(vm)?;
    }
    Ok(())
}

fn set_handlers<const N: usize>(vm: &mut Vm, handlers: [(InterruptSource, Option<Interrupt>); N]) {
    for (source, interrupt) in handlers {
        vm.set_handler(source, interrupt.and_then(|interrupt| interrupt.0));
    }
}
