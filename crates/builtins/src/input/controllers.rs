//! The Wii Classic Controller and Nunchuk, both driven by the host's gamepad.

use mmbasic_cmm2::input::{PadInterrupt, PadKind, PadState, Pads};

use super::{open_with_retry, set_handlers};
use crate::prelude::*;

const SECTION: &str = "Controllers";

const CLASSIC_DEVICE_ID: i64 = 0xA420_0101;
/// A Nunchuk's accelerometer reading on an axis with no acceleration.
const ZERO_G: i64 = 512;
/// A Nunchuk's accelerometer reading at 1 g.
const ONE_G: i64 = 716;

type Port = Option<IntInRange<1, 3>>;

fn resolve_port(port: Port) -> usize {
    port.map_or(Pads::FRONT_PORT, IntInRange::index)
}

fn open_pad(vm: &mut Vm, port: Port, kind: PadKind, interrupt_mask: u16) -> Result<()> {
    if vm.machine.pins.buses.i2c[resolve_port(port) - 1].is_open() {
        fail!("I2C already OPEN");
    }
    open_with_retry(vm, |vm| vm.machine.input.open_pad(resolve_port(port), kind, interrupt_mask))
}

fn read_pad(vm: &mut Vm, port: Port, kind: PadKind) -> Result<PadState> {
    let now = vm.now();
    Ok(vm.read_input().pads.read(resolve_port(port), kind, now)?)
}

builtins!(
    /// Opens a Wii Classic Controller on `port`. The computer's gamepad is on port 3, the default.
    /// `handler` is called when a button in the bit `mask` is pressed. `WII` is a synonym of
    /// `CONTROLLER`.
    ///
    ///     ON ERROR SKIP
    ///     CONTROLLER CLASSIC OPEN
    ///     has_gamepad = MM.ERRNO = 0
    #[command("CONTROLLER CLASSIC OPEN [port] [, handler [, mask]]")]
    fn open_classic(
        vm: &mut Vm,
        port: Port,
        handler: Option<Interrupt>,
        mask: Option<IntInRange<0, 0x7FFF>>,
    ) -> Result<()> {
        open_pad(vm, port, PadKind::Classic, mask.map_or(u16::MAX, |mask| mask.0 as u16))?;
        set_handlers(vm, [(InterruptSource::Pad(PadInterrupt::ClassicButton), handler)]);
        Ok(())
    }

    /// Opens a Wii Nunchuk on `port`. `z_handler` and `c_handler` are called when Z or C is
    /// pressed. The computer's gamepad is on port 3, the default: its A, ZL and ZR act as Z, and B,
    /// L and R as C.
    ///
    ///     ON ERROR SKIP
    ///     CONTROLLER NUNCHUK OPEN
    ///     has_gamepad = MM.ERRNO = 0
    #[command("CONTROLLER NUNCHUK OPEN [port] [, z_handler] [, c_handler]")]
    fn open_nunchuk(
        vm: &mut Vm,
        port: Port,
        z_handler: Option<Interrupt>,
        c_handler: Option<Interrupt>,
    ) -> Result<()> {
        open_pad(vm, port, PadKind::Nunchuk, u16::MAX)?;
        set_handlers(
            vm,
            [
                (InterruptSource::Pad(PadInterrupt::NunchukZ), z_handler),
                (InterruptSource::Pad(PadInterrupt::NunchukC), c_handler),
            ],
        );
        Ok(())
    }

    /// Closes the Wii controller on `port`, by default 3, and disables its interrupts.
    ///
    ///     CONTROLLER CLASSIC OPEN
    ///     CONTROLLER CLASSIC CLOSE
    #[command("CONTROLLER CLASSIC CLOSE [port]", "CONTROLLER NUNCHUK CLOSE [port]")]
    fn close_pad(vm: &mut Vm, port: Port) -> Result<()> {
        Ok(vm.machine.input.pads.close(resolve_port(port))?)
    }

    /// Returns one `property` of the Classic Controller on `port`, by default 3. `B` is the
    /// buttons, from bit 0: R, Start, Home, Select, L, down, right, up, left, ZR, X, A, Y, B, ZL.
    /// `LX`, `LY`, `RX` and `RY` are the sticks, 128 at rest and higher to the right and up. `L`
    /// and `R` are the triggers, and `T` is the device identifier.
    ///
    ///     CONTROLLER CLASSIC OPEN
    ///     PRINT CLASSIC(LX); CLASSIC(B)  ' Prints 128 0
    #[function("CLASSIC(property [, port])")]
    fn read_classic(vm: &mut Vm, property: KeywordArgument, port: Port) -> Result<i64> {
        let pad = read_pad(vm, port, PadKind::Classic)?;
        // The left stick has six bits, and the right stick and the triggers five.
        Ok(match &*property {
            "B" => pad.buttons.into(),
            "LX" => (pad.left_stick[0] & !3).into(),
            "LY" => (pad.left_stick[1] & !3).into(),
            "RX" => (pad.right_stick[0] & !7).into(),
            "RY" => (pad.right_stick[1] & !7).into(),
            "L" => (pad.triggers[0] & !7).into(),
            "R" => (pad.triggers[1] & !7).into(),
            "T" => CLASSIC_DEVICE_ID,
            _ => 0,
        })
    }

    /// Returns one `property` of the Nunchuk on `port`, by default 3: the stick `JX` or `JY`, the
    /// button `Z` or `C`, the acceleration `AX`, `AY` or `AZ`, the device identifier `T`, or a
    /// calibration value (`JXL`, `JXC`, `JXR`, `JYB`, `JYC`, `JYT`, `AX0` to `AZ1`). A gamepad's
    /// right stick tilts it, and its identifier is a Classic Controller's.
    ///
    ///     CONTROLLER NUNCHUK OPEN
    ///     PRINT NUNCHUK(JX); NUNCHUK(Z)  ' Prints 128 0
    #[function("NUNCHUK(property [, port])")]
    fn read_nunchuk(vm: &mut Vm, property: KeywordArgument, port: Port) -> Result<i64> {
        let pad = read_pad(vm, port, PadKind::Nunchuk)?;
        let tilt = |axis: usize| {
            ZERO_G + (i64::from(pad.right_stick[axis]) - 128) * (ONE_G - ZERO_G) / 128
        };
        Ok(match &*property {
            "JX" => pad.nunchuk_stick()[0].into(),
            "JY" => pad.nunchuk_stick()[1].into(),
            "Z" => (pad.buttons & PadState::NUNCHUK_Z != 0).into(),
            "C" => (pad.buttons & PadState::NUNCHUK_C != 0).into(),
            "AX" => tilt(0),
            "AY" => tilt(1),
            "AX0" | "AY0" | "AZ0" => ZERO_G,
            "AZ" | "AX1" | "AY1" | "AZ1" => ONE_G,
            "JXC" | "JYC" => 128,
            "JXR" | "JYT" => 255,
            "T" => CLASSIC_DEVICE_ID,
            _ => 0,
        })
    }
);
