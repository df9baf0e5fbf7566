//! The sensors and displays for which the firmware has drivers. None is connected.

use mmbasic_cmm2::pins::Pin;
use mmbasic_interp::builtin::params::FromParam;

use super::{SECTION, fail_without_board, wait_for_hardware};
use crate::prelude::*;

/// The firmware's value for a temperature or humidity that it could not read.
const NO_READING: f64 = 1000.0;
const ECHO_TIMEOUT: Time = Time::from_millis(50);

type ConversionTime = IntInRange<100, 2000>;

/// The pin of a DS18B20, whose number the firmware checks as a range before it checks the pin.
struct SensorPin;

impl FromParam for SensorPin {
    type Source = i64;
    fn from_param(number: i64) -> mmbasic_cmm2::Result<Self> {
        Pin::new(check_range(number, 1, 46)?).map(|_| Self)
    }
}

builtins!(
    /// Returns the temperature from a DS18B20 sensor on `pin`. None is connected, so the result is
    /// 1000, after a conversion time of `milliseconds`, from 100 to 2000 and by default 200.
    #[function("TEMPR(pin [, milliseconds])")]
    fn read_temperature(
        vm: &mut Vm,
        _pin: SensorPin,
        milliseconds: Option<ConversionTime>,
    ) -> Result<f64> {
        wait_for_hardware(vm, Time::from_millis(milliseconds.map_or(200, |time| time.0)))
            .map(|()| NO_READING)
    }

    /// Starts a measurement by a DS18B20 sensor on `pin`, with a `precision` from 0 to 3 and a
    /// conversion time of `milliseconds`. None is connected, so it has no effect.
    #[command("TEMPR START pin [, precision] [, milliseconds]")]
    fn start_temperature_conversion(
        _pin: SensorPin,
        _precision: Option<IntInRange<0, 3>>,
        _milliseconds: Option<ConversionTime>,
    ) {
    }

    /// Reads a DHT sensor of `kind` 0 or 1 on `pin` into the variables `temperature` and
    /// `humidity`. None is connected, so both become 1000.
    #[command(
        "BITBANG DHT22 pin, temperature, humidity [, kind]",
        "BITBANG HUMID pin, temperature, humidity [, kind]",
        "DHT22 pin, temperature, humidity [, kind]"
    )]
    #[missing_arguments("Incorrect number of arguments")]
    fn read_dht22(
        _pin: Pin,
        temperature: Slot,
        humidity: Slot,
        _kind: Option<IntInRange<0, 1>>,
    ) -> Result<()> {
        Ok([temperature, humidity]
            .into_iter()
            .try_for_each(|slot| slot.set(Value::Float(NO_READING)))?)
    }

    /// Reads a DHT sensor of `kind` 0 or 1 on `pin` into the variables `temperature` and
    /// `humidity`. None is connected, so both become 1000.
    #[command("HUMID pin, temperature, humidity [, kind]")]
    #[missing_arguments("Incorrect number of arguments")]
    #[availability(Firmware6)]
    fn read_humidity(
        pin: Pin,
        temperature: Slot,
        humidity: Slot,
        kind: Option<IntInRange<0, 1>>,
    ) -> Result<()> {
        read_dht22(pin, temperature, humidity, kind)
    }

    /// Returns the distance from an ultrasonic sensor on the pins `trigger` and `echo`. None is
    /// connected, so the result is -2.
    #[function("DISTANCE(trigger [, echo])")]
    #[missing_arguments("Invalid syntax")]
    fn read_distance(vm: &mut Vm, _trigger: Pin, _echo: Option<Pin>) -> Result<f64> {
        wait_for_hardware(vm, ECHO_TIMEOUT).map(|()| -2.0)
    }

    /// Opens the infrared receiver, which would store each code in the variables `device` and `key`
    /// and call `handler`. None is connected, so no code arrives.
    #[command("IR device, key, handler")]
    fn open_infrared(vm: &mut Vm, _device: Slot, _key: Slot, _handler: Interrupt) -> Result<()> {
        Ok(vm.machine.pins.buses.infrared.open("Already open")?)
    }

    /// Closes the infrared receiver.
    #[command("IR CLOSE")]
    fn close_infrared(vm: &mut Vm) {
        vm.machine.pins.buses.infrared.close();
    }

    /// Sends the infrared code for `device` and `key` on `pin`, to which nothing is connected.
    #[command("IR SEND pin, device, key")]
    fn send_infrared(_pin: Pin, _device: IntInRange<0, 31>, _key: IntInRange<0, 127>) {}

    /// Sends `colours()` to a chain of `count` LEDs of this `kind` on `pin`, to which nothing is
    /// connected.
    #[command("BITBANG WS2812 kind, pin, count, colours()")]
    #[missing_arguments("Argument count")]
    fn bitbang_ws2812(_kind: KeywordArgument, _pin: Pin, _colours: Rest<ScalarOrArray<i64>>) {}

    /// Sends `colours()` to a chain of `count` LEDs of this `kind` on `pin`, to which nothing is
    /// connected.
    #[command("WS2812 kind, pin, count, colours()")]
    #[missing_arguments("Argument count")]
    #[availability(Firmware6)]
    fn send_ws2812(_kind: KeywordArgument, _pin: Pin, _colours: Rest<ScalarOrArray<i64>>) {}

    /// Inverts the output `pin` `count` times, waiting the microseconds in each element of
    /// `times()`.
    #[command("BITBANG BITSTREAM pin, count, times()")]
    #[missing_arguments("Argument count")]
    fn bitbang_stream(
        vm: &mut Vm,
        pin: Pin,
        count: IntInRange<1, 10_000>,
        times: Array,
    ) -> Result<()> {
        if times.len() < count.index() {
            fail!("Array too small");
        }
        let mut duration = Time::ZERO;
        for slot in times.slots().take(count.index()) {
            duration += Time::from_seconds(slot.get()?.to_float()? / 1e6);
        }
        let now = vm.now();
        let pins = &mut vm.machine.pins;
        let level = pins.read(pin, now).unwrap_or_default();
        pins.write(pin, level != (count.0 % 2 == 1))?;
        wait_for_hardware(vm, duration)
    }

    /// Inverts the output `pin` `count` times, waiting the microseconds in each element of
    /// `times()`.
    #[command("BITSTREAM pin, count, times()")]
    #[availability(Firmware6)]
    fn send_stream(
        vm: &mut Vm,
        pin: Pin,
        count: IntInRange<1, 10_000>,
        times: Array,
    ) -> Result<()> {
        bitbang_stream(vm, pin, count, times)
    }

    /// Raises an error, because no character display is connected.
    #[command("BITBANG LCD arguments")]
    fn write_lcd(_arguments: Rest<KeywordArgument>) -> Result<()> {
        fail_without_board("BITBANG LCD")
    }

    /// Returns the measured baud rate of serial `port` 1 or 2. Nothing is received, so the result
    /// is 0 after `timeout` seconds, by default 1.
    #[function("BAUDRATE(port [, timeout])")]
    fn measure_baud_rate(
        vm: &mut Vm,
        _port: IntInRange<1, 2>,
        timeout: Option<f64>,
    ) -> Result<i64> {
        wait_for_hardware(vm, Time::from_seconds(timeout.unwrap_or(1.0))).map(|()| 0)
    }
);
