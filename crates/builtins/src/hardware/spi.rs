//! The two SPI ports, to which no device is connected.

use super::SECTION;
use super::buses::{evaluate_data, store_received};
use crate::prelude::*;

/// The byte read from an SPI bus whose data line floats.
const SPI_IDLE: u8 = 0;

fn open_spi(vm: &mut Vm, port: usize) -> Result<()> {
    Ok(vm.machine.pins.buses.spi[port - 1].open("Already open")?)
}

/// Checks that `port` is open, and returns the byte that it receives.
fn exchange_spi(vm: &Vm, port: usize) -> Result<u8> {
    vm.machine.pins.buses.spi[port - 1].check_open()?;
    Ok(SPI_IDLE)
}

fn read_spi(vm: &mut Vm, port: usize, length: usize, array: Lazy) -> Result<()> {
    let byte = exchange_spi(vm, port)?;
    store_received(vm, &[array], length, byte)
}

builtins!(
    /// Opens SPI port 1 at `speed` hertz, in clock `mode` 0 to 3, with 4 to 32 `bits` in a word. No
    /// device is connected.
    #[command("SPI OPEN speed, mode [, bits]")]
    #[missing_arguments("Incorrect argument count")]
    fn open_spi1(
        vm: &mut Vm,
        _speed: i64,
        _mode: IntInRange<0, 3>,
        _bits: Option<IntInRange<4, 32>>,
    ) -> Result<()> {
        open_spi(vm, 1)
    }

    /// Returns the word received on SPI port 1 while `word` is sent. No device is connected, so it
    /// is 0.
    #[function("SPI(word)")]
    fn exchange_spi1(vm: &mut Vm, _word: i64) -> Result<i64> {
        exchange_spi(vm, 1).map(i64::from)
    }

    /// Sends `length` words of `data` on SPI port 1, to which no device is connected.
    #[command("SPI WRITE length, data, ...")]
    #[missing_arguments("Incorrect argument count")]
    fn write_spi1(vm: &mut Vm, _length: i64, data: Rest<Lazy>) -> Result<()> {
        exchange_spi(vm, 1).and_then(|_| evaluate_data(vm, &data.0))
    }

    /// Reads `length` words from SPI port 1 into `array()`. No device is connected, so they are 0.
    #[command("SPI READ length, array()")]
    #[missing_arguments("Invalid syntax")]
    fn read_spi1(vm: &mut Vm, length: IntInRange<0, 0xFF_FFFF>, array: Lazy) -> Result<()> {
        read_spi(vm, 1, length.index(), array)
    }

    /// Closes SPI port 1, so that it can be opened again.
    #[command("SPI CLOSE")]
    fn close_spi1(vm: &mut Vm) {
        vm.machine.pins.buses.spi[0].close();
    }

    /// Opens SPI port 2 at `speed` hertz, in clock `mode` 0 to 3, with 4 to 32 `bits` in a word. No
    /// device is connected.
    #[command("SPI2 OPEN speed, mode [, bits]")]
    #[missing_arguments("Incorrect argument count")]
    fn open_spi2(
        vm: &mut Vm,
        _speed: i64,
        _mode: IntInRange<0, 3>,
        _bits: Option<IntInRange<4, 32>>,
    ) -> Result<()> {
        open_spi(vm, 2)
    }

    /// Returns the word received on SPI port 2 while `word` is sent. No device is connected, so it
    /// is 0.
    #[function("SPI2(word)")]
    fn exchange_spi2(vm: &mut Vm, _word: i64) -> Result<i64> {
        exchange_spi(vm, 2).map(i64::from)
    }

    /// Sends `length` words of `data` on SPI port 2, to which no device is connected.
    #[command("SPI2 WRITE length, data, ...")]
    #[missing_arguments("Incorrect argument count")]
    fn write_spi2(vm: &mut Vm, _length: i64, data: Rest<Lazy>) -> Result<()> {
        exchange_spi(vm, 2).and_then(|_| evaluate_data(vm, &data.0))
    }

    /// Reads `length` words from SPI port 2 into `array()`. No device is connected, so they are 0.
    #[command("SPI2 READ length, array()")]
    #[missing_arguments("Invalid syntax")]
    fn read_spi2(vm: &mut Vm, length: IntInRange<0, 0xFF_FFFF>, array: Lazy) -> Result<()> {
        read_spi(vm, 2, length.index(), array)
    }

    /// Closes SPI port 2, so that it can be opened again.
    #[command("SPI2 CLOSE")]
    fn close_spi2(vm: &mut Vm) {
        vm.machine.pins.buses.spi[1].close();
    }
);
