//! The 1-Wire bus, on which no device answers.

use mmbasic_cmm2::pins::Pin;

use super::SECTION;
use super::buses::{evaluate_data, store_received};
use crate::prelude::*;

/// The byte read from an idle 1-Wire bus, which is pulled up.
const ONEWIRE_IDLE: u8 = 255;

builtins!(
    /// Resets the 1-Wire bus on `pin`, or sends `length` bytes of `data` on it. No device is
    /// connected, so `flags` has no effect.
    #[command("ONEWIRE RESET pin", "ONEWIRE WRITE pin, flags, length, data, ...")]
    fn write_onewire(vm: &mut Vm, _pin: Pin, data: Rest<Lazy>) -> Result<()> {
        evaluate_data(vm, &data.0)
    }

    /// Reads `length` bytes from the 1-Wire bus on `pin` into each `variable`. No device is
    /// connected, so they are 255, and `flags` has no effect.
    #[command("ONEWIRE READ pin, flags, length, variable, ...")]
    #[missing_arguments("Argument count")]
    fn read_onewire(
        vm: &mut Vm,
        _pin: Pin,
        _flags: IntInRange<0, 15>,
        length: IntInRange<0, 255>,
        targets: Rest<Lazy>,
    ) -> Result<()> {
        store_received(vm, &targets.0, length.index(), ONEWIRE_IDLE)
    }

    /// Returns 1 if a 1-Wire device answered the last reset. None is connected, so it is always 0.
    #[function("MM.ONEWIRE", "MM.INFO(ONEWIRE)")]
    fn get_onewire_status() -> bool {
        false
    }
);
