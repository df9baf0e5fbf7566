//! Digital and analogue pins, singly and as ports.

use mmbasic_cmm2::pins::{Pin, PinMode};

use super::{SECTION, wait_for_hardware};
use crate::prelude::*;

/// A shorter pulse blocks the program, and a longer one runs in the background.
const MIN_BACKGROUND_PULSE_MS: f64 = 3.0;

fn parse_input_mode(pull: Option<&str>) -> Result<PinMode> {
    match pull {
        None | Some("PULLDOWN") => Ok(PinMode::Input { pull_up: false }),
        Some("PULLUP") => Ok(PinMode::Input { pull_up: true }),
        Some(_) => fail!("Invalid option"),
    }
}

/// The pin whose counter is a hardware timer: it takes a handler, and cannot measure a period.
const FAST_COUNTER_PIN: i64 = 18;

/// SETPIN's modes, indexed by the number that may replace each keyword.
const MODE_KEYWORDS: [&str; 11] =
    ["OFF", "AIN", "DIN", "FIN", "PIN", "CIN", "INTH", "INTL", "DOUT", "OOUT", "INTB"];

fn evaluate_mode_keyword(vm: &mut Vm, mode: &Lazy) -> Result<&'static str> {
    let index = match MODE_KEYWORDS.iter().position(|&keyword| keyword == &**mode) {
        Some(index) => index,
        None if &**mode == "0" => 0,
        None => check_range(mode.eval_integer(vm)?, 1, 9).map_err(|error| {
            error.with_hint(format!("the modes are {}", MODE_KEYWORDS.join(", ")))
        })? as usize,
    };
    Ok(MODE_KEYWORDS[index])
}

/// Returns the pin numbers in `pairs`, each of which is a first pin and a count.
fn expand_pin_ranges(pairs: &[i64]) -> Result<Vec<i64>> {
    let (pairs @ [_, ..], []) = pairs.as_chunks() else { fail!("Invalid syntax") };
    let mut numbers = Vec::new();
    for &[first, count] in pairs {
        if first <= 0 || count < 0 {
            fail!("Invalid argument");
        }
        // No run of usable pins is as long as the limit.
        numbers.extend((0..count.min(64)).map(|offset| first.saturating_add(offset)));
    }
    Ok(numbers)
}

/// Returns the nominal reading of the processor's ADC channel `name`, in volts or degrees Celsius.
fn read_internal_channel(vm: &Vm, name: &[u8]) -> Result<f64> {
    Ok(match &name.to_ascii_uppercase()[..] {
        b"BAT" => 3.0,
        b"TEMP" => 40.0,
        b"SREF" | b"IREF" => 1.21,
        b"DAC1" => vm.machine.pins.buses.dac_volts[0],
        b"DAC2" => vm.machine.pins.buses.dac_volts[1],
        _ => {
            return Err(BasicError::new("Syntax")
                .with_hint("the names are BAT, TEMP, SREF, IREF, DAC1 and DAC2")
                .into());
        }
    })
}

builtins!(
    /// Sets the `mode` of `pin`: OFF, DIN, DOUT, OOUT, AIN, CIN, FIN, PIN, INTH, INTL or INTB.
    /// `option` is PULLUP or PULLDOWN for DIN, OC for DOUT, the number of bits for AIN, the edge from 1
    /// to 5 for CIN, the gate time in milliseconds for FIN, and the number of cycles for PIN. For the
    /// INT modes it is a handler, and `pull` is PULLUP or PULLDOWN. Nothing is connected, so no
    /// handler is called.
    ///
    ///     SETPIN 31, DIN, PULLUP
    ///     PRINT PIN(31)  ' Prints 1
    #[command("SETPIN pin, mode [, option [, pull]]")]
    #[missing_arguments("Argument count")]
    fn set_pin_mode(
        vm: &mut Vm,
        pin: i64,
        mode: Lazy,
        option: Option<Lazy>,
        pull: Option<KeywordArgument>,
    ) -> Result<()> {
        let keyword = evaluate_mode_keyword(vm, &mode)?;
        let mut check_option = |low, high| -> Result<i64> {
            let value = option.as_ref().map_or(Ok(low), |option| option.eval_integer(vm))?;
            Ok(check_range(value, low, high)?)
        };
        let mode = match (keyword, option.as_deref()) {
            ("OFF", _) => PinMode::Off,
            ("DIN", option) => parse_input_mode(option)?,
            ("DOUT" | "OOUT", None | Some("OC")) => PinMode::Output,
            ("DOUT", _) => fail!("Invalid option"),
            ("OOUT", _) => fail!("Unexpected text"),
            ("AIN", _) if check_option(8, 16)? % 2 == 1 => fail!("Invalid bit count"),
            ("AIN", _) => PinMode::Analogue,
            ("CIN", _) if pin == FAST_COUNTER_PIN => PinMode::Counter,
            ("CIN", _) => check_option(1, 5).map(|_| PinMode::Counter)?,
            ("FIN", _) => check_option(10, 100_000).map(|_| PinMode::Counter)?,
            ("PIN", _) => check_option(1, 10_000).map(|_| PinMode::Counter)?,
            _ => parse_input_mode(pull.as_deref())?,
        };
        let (number, Ok(pin)) = (pin, Pin::new(pin)) else { fail!("Pin {pin} is invalid") };
        if !pin.supports(mode) || (keyword, number) == ("PIN", FAST_COUNTER_PIN) {
            let hint = format!("pin {number} cannot be used for {keyword}");
            return Err(BasicError::new("Invalid configuration").with_hint(hint).into());
        }
        if keyword.starts_with("INT") {
            let Some(handler) = option else { fail!("Argument count") };
            vm.find_handler(handler.as_bytes())?;
        }
        vm.machine.pins.set_mode(pin, mode);
        Ok(())
    }

    /// Returns the level of `pin`: 1 if it is pulled up, the level last written if it is an output,
    /// and otherwise 0. The names "BAT", "TEMP", "SREF", "IREF", "DAC1" and "DAC2" return nominal
    /// internal readings.
    ///
    ///     SETPIN 31, DIN
    ///     PRINT PIN(31)  ' Prints 0
    #[function("PIN(pin)")]
    fn read_pin(vm: &mut Vm, pin: Value) -> Result<Value> {
        if let Value::String(name) = pin {
            return read_internal_channel(vm, &name.to_inline_string()).map(Value::Float);
        }
        let (pin, now) = (Pin::new(pin.to_integer()?)?, vm.now());
        let pins = &vm.machine.pins;
        let level = pins.read(pin, now)?;
        Ok(if pins.mode(pin) == PinMode::Analogue {
            Value::Float(level.into())
        } else {
            Value::Integer(level.into())
        })
    }

    /// Sets the output `pin` low if `level` is 0, and otherwise high.
    ///
    ///     SETPIN 31, DOUT
    ///     PIN(31) = 1
    ///     PRINT PIN(31)  ' Prints 1
    #[assignment("PIN(pin) = level")]
    fn write_pin(vm: &mut Vm, level: i64, pin: Pin) -> Result<()> {
        Ok(vm.machine.pins.write(pin, level != 0)?)
    }

    /// Returns the levels of `count` digital inputs, starting at pin `first`, as an integer with
    /// the first pin in bit 0. Each further pair supplies higher bits.
    ///
    ///     SETPIN 31, DIN : SETPIN 32, DIN, PULLUP
    ///     PRINT PORT(31, 2)  ' Prints 2
    #[function("PORT(first, count [, first, count, ...])")]
    #[missing_arguments("Invalid syntax")]
    #[parameters(first: i64, count: i64, others: Rest<i64>)]
    fn read_port(vm: &mut Vm, pairs: Rest<i64>) -> Result<i64> {
        let now = vm.now();
        Ok(vm.machine.pins.read_port(&expand_pin_ranges(&pairs.0)?, now)?)
    }

    /// Sets `count` outputs, starting at pin `first`, from the integer `bits`, with the first pin
    /// from bit 0. Each further pair takes higher bits.
    ///
    ///     SETPIN 31, DOUT : SETPIN 32, DOUT
    ///     PORT(31, 2) = &B10
    ///     PRINT PIN(31); PIN(32)  ' Prints 0 1
    #[assignment("PORT(first, count [, first, count, ...]) = bits")]
    #[missing_arguments("Invalid syntax")]
    fn write_port(vm: &mut Vm, bits: i64, pairs: Rest<i64>) -> Result<()> {
        Ok(vm.machine.pins.write_port(&expand_pin_ranges(&pairs.0)?, bits)?)
    }

    /// Inverts the output `pin` for `milliseconds`. A pulse of 3 ms or more runs in the background.
    ///
    ///     SETPIN 31, DOUT
    ///     PULSE 31, 10
    ///     PRINT PIN(31)  ' Prints 1
    #[command("PULSE pin, milliseconds")]
    #[missing_arguments("Invalid syntax")]
    fn send_pulse(vm: &mut Vm, pin: i64, milliseconds: f64) -> Result<()> {
        let Ok(pin) = Pin::new(pin) else { fail!("Pin is not an output") };
        if milliseconds < 0.0 {
            fail!("Number out of bounds");
        }
        let duration = Time::from_seconds(milliseconds / 1000.0);
        let end = vm.now() + duration;
        vm.machine.pins.pulse(pin, end)?;
        if milliseconds < MIN_BACKGROUND_PULSE_MS {
            wait_for_hardware(vm, duration)
        } else {
            Ok(())
        }
    }

    /// Returns the length of a pulse of this `polarity` on the input `pin`, of at most `longest`
    /// microseconds. None arrives, so the result is -1 after `timeout` microseconds, by default
    /// 100000.
    #[function("PULSIN(pin, polarity [, timeout [, longest]])")]
    #[missing_arguments("Invalid syntax")]
    fn measure_pulse(
        vm: &mut Vm,
        pin: Pin,
        _polarity: i64,
        timeout: Option<IntInRange<5, 10_000_000>>,
        _longest: Option<IntInRange<5, 10_000_000>>,
    ) -> Result<i64> {
        if !matches!(vm.machine.pins.mode(pin), PinMode::Input { .. }) {
            fail!("Pin is not an input");
        }
        wait_for_hardware(vm, Time::from_micros(timeout.map_or(100_000, |timeout| timeout.0)))?;
        Ok(-1)
    }

    /// Returns the state of pin `number`, from 1 to 46: `Invalid`, `In Use` or `Unused`.
    #[function("MM.INFO(PIN number)")]
    fn get_pin_usage(vm: &mut Vm, number: IntInRange<1, 46>) -> &'static str {
        vm.machine.pins.usage(number.0)
    }
);
