//! The analogue-to-digital converter, whose inputs all read 0 volts.

use mmbasic_cmm2::pins::Pin;

use super::{SECTION, check_bounds, fail_without_board, wait_for_hardware};
use crate::prelude::*;

builtins!(
    /// Opens the ADC to sample `pin`, `pin2` and `pin3` at `frequency` hertz. With a `handler`, ADC START runs in
    /// the background and calls it when it finishes.
    #[command("ADC OPEN frequency, pin [, pin2] [, pin3] [, handler]")]
    fn open_adc(
        vm: &mut Vm,
        frequency: f64,
        _pin: Pin,
        _pin2: Option<Pin>,
        _pin3: Option<Pin>,
        handler: Option<Interrupt>,
    ) -> Result<()> {
        check_bounds(frequency, 0.001, 500_000.0)?;
        vm.machine.pins.buses.adc.open("ADC already open")?;
        vm.set_handler(InterruptSource::AdcFinished, handler.and_then(|handler| handler.0));
        set_adc_frequency(vm, frequency)
    }

    /// Sets the sampling `frequency` of the open ADC, in hertz.
    #[command("ADC FREQUENCY frequency")]
    fn set_adc_frequency(vm: &mut Vm, frequency: f64) -> Result<()> {
        let buses = &mut vm.machine.pins.buses;
        buses.adc.check_open()?;
        buses.adc_period = Time::from_seconds(1.0 / check_bounds(frequency, 0.001, 500_000.0)?);
        Ok(())
    }

    /// Fills `samples()`, `samples2()` and `samples3()` from the pins of ADC OPEN, in the time that
    /// sampling takes. Every sample is 0 volts.
    #[command("ADC START samples() [, samples2()] [, samples3()]")]
    fn start_adc(
        vm: &mut Vm,
        samples: Array,
        samples2: Option<Array>,
        samples3: Option<Array>,
    ) -> Result<()> {
        let buses = &vm.machine.pins.buses;
        buses.adc.check_open()?;
        let duration = buses.adc_period * samples.len() as i64;
        let arrays = [Some(samples), samples2, samples3].into_iter().flatten();
        arrays.flat_map(Array::slots).try_for_each(|slot| slot.set(Value::Float(0.0)))?;
        if vm.program.interrupts.handler(InterruptSource::AdcFinished).is_none() {
            return wait_for_hardware(vm, duration);
        }
        vm.program.interrupts.adc_due = Some(vm.now() + duration);
        vm.request_safepoint();
        Ok(())
    }

    /// Raises an error: with nothing connected, the trigger level would never be crossed.
    #[command("ADC TRIGGER channel, level")]
    fn set_adc_trigger(_arguments: Rest<KeywordArgument>) -> Result<()> {
        fail_without_board("ADC TRIGGER")
    }

    /// Closes the ADC and removes its handler.
    #[command("ADC CLOSE")]
    fn close_adc(vm: &mut Vm) {
        vm.machine.pins.buses.adc.close();
        vm.program.interrupts.adc_due = None;
        vm.set_handler(InterruptSource::AdcFinished, None);
    }
);
