//! The digital-to-analogue converter, which plays through the sound output.

use mmbasic_cmm2::audio::Waveform;

use super::{SECTION, check_bounds};
use crate::prelude::*;

const DAC_FULL_SCALE: i64 = 4095;

fn read_dac_levels(array: Array) -> Result<Vec<u16>> {
    let level = |slot: Slot| Ok(slot.get()?.to_integer()?.clamp(0, DAC_FULL_SCALE) as u16);
    array.slots().map(level).collect()
}

builtins!(
    /// Sets DAC `channel` 1 or 2 to `volts`, from 0 to 3.3, which `PIN("DAC1")` or `PIN("DAC2")`
    /// reads back.
    #[command("DAC channel, volts")]
    #[missing_arguments("Invalid syntax")]
    #[surplus_arguments(Ignored)]
    fn set_dac(vm: &mut Vm, channel: IntInRange<1, 2>, volts: f64) -> Result<()> {
        vm.machine.pins.buses.dac_volts[channel.index() - 1] = check_bounds(volts, 0.0, 3.3)
            .map_err(|_| BasicError::new("Invalid Voltage").with_hint("the range is 0 to 3.3"))?;
        Ok(())
    }

    /// Plays `left()` and `right()`, which hold levels from 0 to 4095, through the sound output at
    /// `frequency` samples a second. They repeat until DAC STOP, or with a `handler` play once and
    /// then call it.
    #[command("DAC START frequency, left() [, right()] [, handler]")]
    fn start_dac(
        vm: &mut Vm,
        frequency: f64,
        left: Array,
        right: Option<Array>,
        handler: Option<Interrupt>,
    ) -> Result<()> {
        let frequency = check_bounds(frequency, 0.001, 1_000_000.0)?;
        let levels =
            [read_dac_levels(left)?, right.map(read_dac_levels).transpose()?.unwrap_or_default()];
        let handler = handler.and_then(|handler| handler.0);
        vm.mixer().play_waveform(Waveform::new(levels, frequency, handler.is_none()))?;
        vm.set_handler(InterruptSource::SoundEnded, handler);
        Ok(())
    }

    /// Stops the output that DAC START began.
    #[command("DAC STOP")]
    fn stop_dac(vm: &mut Vm) {
        vm.mixer().stop();
    }
);
