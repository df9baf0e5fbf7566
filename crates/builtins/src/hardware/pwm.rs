//! PWM and SERVO, whose outputs are not connected.

use super::{SECTION, check_bounds};
use crate::prelude::*;

builtins!(
    /// Sets the `frequency` in hertz of PWM `controller` 1 or 2, and the `duty` cycle of each
    /// output in per cent. `PWM controller, STOP` stops it. Nothing is connected to the outputs.
    ///
    ///     PWM 1, 1000, 25
    ///     PWM 1, STOP
    #[command("PWM controller, frequency, duty [, duty [, duty]]")]
    #[missing_arguments("Invalid syntax")]
    fn set_pwm(
        vm: &mut Vm,
        _controller: IntInRange<1, 2>,
        frequency: Lazy,
        duties: Rest<Option<f64>>,
    ) -> Result<()> {
        if &*frequency != "STOP"
            && check_range(frequency.eval_integer(vm)?, -20_000_000, 20_000_000)? == 0
        {
            fail!("frequency cannot be 0");
        }
        duties
            .0
            .into_iter()
            .flatten()
            .try_for_each(|duty| check_bounds(duty, -100.0, 100.0).map(drop))
    }

    /// Sets the pulse `width` in milliseconds of each output of PWM `controller` 1 or 2, and its
    /// `frequency` in hertz. `SERVO controller, STOP` stops it. Nothing is connected to the
    /// outputs.
    #[command("SERVO controller [, frequency], width [, width [, width]]")]
    #[missing_arguments("Invalid syntax")]
    fn set_servo(
        vm: &mut Vm,
        _controller: IntInRange<1, 2>,
        frequency: Lazy,
        widths: Rest<f64>,
    ) -> Result<()> {
        if &*frequency != "STOP" {
            check_bounds(frequency.eval_float(vm)?, 0.01, 1000.0)?;
        }
        widths.0.into_iter().try_for_each(|width| check_bounds(width, 0.01, 18.9).map(drop))
    }
);
