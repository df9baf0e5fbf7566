//! The three I2C ports, on which no device acknowledges its address.

use super::SECTION;
use super::buses::evaluate_data;
use crate::prelude::*;

type Address = IntInRange<0, 0x3FF>;

type Length = IntInRange<0, 256>;

fn open_i2c(vm: &mut Vm, port: usize, speed: i64, timeout: i64) -> Result<()> {
    if ![100, 400, 1000].contains(&speed) {
        fail!("Valid speeds 100, 400, 1000");
    }
    if timeout != 0 && timeout < 100 {
        return Err(BasicError::new("Number out of bounds")
            .with_hint("the timeout is 0, or at least 100 ms")
            .into());
    }
    if vm.machine.input.pads.is_open(port) || vm.machine.input.mouse.is_open(port) {
        fail!("I2C already OPEN");
    }
    Ok(vm.machine.pins.buses.i2c[port - 1].open("I2C already OPEN")?)
}

/// Records a failed transfer on `port`. No device acknowledges, so a read changes no variable.
fn transfer_i2c(vm: &mut Vm, port: usize, data: &[Lazy]) -> Result<()> {
    if !vm.machine.pins.buses.i2c[port - 1].is_open() {
        fail!("I2C not open");
    }
    evaluate_data(vm, data)?;
    vm.machine.pins.buses.i2c_failed = true;
    Ok(())
}

/// Records that no device acknowledges `address` on `port`.
fn probe_address(vm: &mut Vm, port: usize, address: i64) -> Result<()> {
    transfer_i2c(vm, port, &[])?;
    if !(1..=0x7F).contains(&address) {
        fail!("Invalid I2C address");
    }
    Ok(())
}

fn close_i2c(vm: &mut Vm, port: usize) -> Result<()> {
    let bus = &mut vm.machine.pins.buses.i2c[port - 1];
    Ok(bus.check_open().map(|()| bus.close())?)
}

builtins!(
    #![missing_arguments("Invalid syntax")]

    /// Opens I2C port 1 at a `speed` of 100, 400 or 1000 kHz. `timeout` is 0, or at least 100 ms.
    #[command("I2C OPEN speed, timeout")]
    fn open_i2c1(vm: &mut Vm, speed: i64, timeout: i64) -> Result<()> {
        open_i2c(vm, 1, speed, timeout)
    }

    /// Writes `length` bytes of `data` to, or reads them from, the device at `address` on I2C port
    /// 1. `option` is from 0 to 3. No device is connected, so MM.I2C becomes 1 and a read leaves
    /// each `variable` unchanged.
    ///
    ///     I2C OPEN 100, 1000
    ///     I2C WRITE &H52, 0, 2, &HF0, &H55
    ///     PRINT MM.I2C  ' Prints 1
    #[command(
        "I2C WRITE address, option, length, data, ...",
        "I2C READ address, option, length, variable, ..."
    )]
    fn transfer_i2c1(
        vm: &mut Vm,
        _address: Address,
        _option: IntInRange<0, 3>,
        _length: Length,
        data: Rest<Lazy>,
    ) -> Result<()> {
        transfer_i2c(vm, 1, &data.0)
    }

    /// Tests for a device at `address`, from 1 to 127, on I2C port 1. None is connected, so MM.I2C
    /// becomes 1.
    ///
    ///     I2C OPEN 100, 1000
    ///     I2C CHECK &H50
    ///     PRINT MM.I2C  ' Prints 1
    #[command("I2C CHECK address")]
    #[surplus_arguments(Rejected("Syntax"))]
    #[availability(Firmware6)]
    fn check_i2c1(vm: &mut Vm, address: i64) -> Result<()> {
        probe_address(vm, 1, address)
    }

    /// Closes the open I2C port 1, so that it can be opened again.
    #[command("I2C CLOSE")]
    fn close_i2c1(vm: &mut Vm) -> Result<()> {
        close_i2c(vm, 1)
    }

    /// Opens I2C port 2 at a `speed` of 100, 400 or 1000 kHz. `timeout` is 0, or at least 100 ms.
    #[command("I2C2 OPEN speed, timeout")]
    fn open_i2c2(vm: &mut Vm, speed: i64, timeout: i64) -> Result<()> {
        open_i2c(vm, 2, speed, timeout)
    }

    /// Writes `length` bytes of `data` to, or reads them from, the device at `address` on I2C port
    /// 2. `option` is from 0 to 3. No device is connected, so MM.I2C becomes 1 and a read leaves
    /// each `variable` unchanged.
    #[command(
        "I2C2 WRITE address, option, length, data, ...",
        "I2C2 READ address, option, length, variable, ..."
    )]
    fn transfer_i2c2(
        vm: &mut Vm,
        _address: Address,
        _option: IntInRange<0, 3>,
        _length: Length,
        data: Rest<Lazy>,
    ) -> Result<()> {
        transfer_i2c(vm, 2, &data.0)
    }

    /// Tests for a device at `address`, from 1 to 127, on I2C port 2. None is connected, so MM.I2C
    /// becomes 1.
    ///
    ///     I2C2 OPEN 100, 1000
    ///     I2C2 CHECK &H50
    ///     PRINT MM.I2C  ' Prints 1
    #[command("I2C2 CHECK address")]
    #[surplus_arguments(Rejected("Syntax"))]
    #[availability(Firmware6)]
    fn check_i2c2(vm: &mut Vm, address: i64) -> Result<()> {
        probe_address(vm, 2, address)
    }

    /// Closes the open I2C port 2, so that it can be opened again.
    #[command("I2C2 CLOSE")]
    fn close_i2c2(vm: &mut Vm) -> Result<()> {
        close_i2c(vm, 2)
    }

    /// Opens I2C port 3 at a `speed` of 100, 400 or 1000 kHz. `timeout` is 0, or at least 100 ms.
    #[command("I2C3 OPEN speed, timeout")]
    fn open_i2c3(vm: &mut Vm, speed: i64, timeout: i64) -> Result<()> {
        open_i2c(vm, 3, speed, timeout)
    }

    /// Writes `length` bytes of `data` to, or reads them from, the device at `address` on I2C port
    /// 3. `option` is from 0 to 3. No device is connected, so MM.I2C becomes 1 and a read leaves
    /// each `variable` unchanged.
    #[command(
        "I2C3 WRITE address, option, length, data, ...",
        "I2C3 READ address, option, length, variable, ..."
    )]
    fn transfer_i2c3(
        vm: &mut Vm,
        _address: Address,
        _option: IntInRange<0, 3>,
        _length: Length,
        data: Rest<Lazy>,
    ) -> Result<()> {
        transfer_i2c(vm, 3, &data.0)
    }

    /// Tests for a device at `address`, from 1 to 127, on I2C port 3. None is connected, so MM.I2C
    /// becomes 1.
    ///
    ///     I2C3 OPEN 100, 1000
    ///     I2C3 CHECK &H50
    ///     PRINT MM.I2C  ' Prints 1
    #[command("I2C3 CHECK address")]
    #[surplus_arguments(Rejected("Syntax"))]
    #[availability(Firmware6)]
    fn check_i2c3(vm: &mut Vm, address: i64) -> Result<()> {
        probe_address(vm, 3, address)
    }

    /// Closes the open I2C port 3, so that it can be opened again.
    #[command("I2C3 CLOSE")]
    fn close_i2c3(vm: &mut Vm) -> Result<()> {
        close_i2c(vm, 3)
    }

    /// Returns the status of the last I2C transfer: 0 before the first, and then 1, for not
    /// acknowledged.
    #[function("MM.I2C", "MM.INFO(I2C)")]
    fn get_i2c_status(vm: &mut Vm) -> bool {
        vm.machine.pins.buses.i2c_failed
    }
);
