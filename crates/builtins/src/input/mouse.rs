//! The mouse, which the host provides on any port.

use mmbasic_cmm2::input::{MouseButton, MouseInterrupt};

use super::{open_with_retry, set_handlers};
use crate::prelude::*;

const SECTION: &str = "Controllers";

const DEFAULT_PORT: usize = 2;
/// The result of `MOUSE(T)` for a mouse with a wheel.
const WHEEL_MOUSE: i32 = 3;

type Port = Option<IntInRange<0, 3>>;

fn resolve_port(port: Port) -> usize {
    port.map_or(DEFAULT_PORT, IntInRange::index)
}

fn get_screen_size(vm: &Vm) -> (i32, i32) {
    let mode = vm.machine.video.mode();
    (mode.width, mode.height)
}

builtins!(
    /// Opens the mouse on `port`, by default 2. `left_down`, `right_down` and `left_up` are
    /// handlers for its buttons. The computer's mouse answers on any port while there is a window,
    /// and `sensitivity` has no effect.
    #[command(
        "CONTROLLER MOUSE OPEN [port] [, left_down] [, right_down] [, sensitivity] [, left_up]"
    )]
    fn open_mouse(
        vm: &mut Vm,
        port: Port,
        left_down: Option<Interrupt>,
        right_down: Option<Interrupt>,
        _sensitivity: Option<IntInRange<0, 10>>,
        left_up: Option<Interrupt>,
    ) -> Result<()> {
        vm.open_window();
        let (width, height) = get_screen_size(vm);
        open_with_retry(vm, |vm| {
            vm.machine.input.open_mouse(resolve_port(port), (width / 2, height / 2))
        })?;
        set_handlers(
            vm,
            [
                (InterruptSource::Mouse(MouseInterrupt::LeftDown), left_down),
                (InterruptSource::Mouse(MouseInterrupt::RightDown), right_down),
                (InterruptSource::Mouse(MouseInterrupt::LeftUp), left_up),
            ],
        );
        Ok(())
    }

    /// Closes the mouse on `port`, by default 2, and disables its interrupts.
    #[command("CONTROLLER MOUSE CLOSE [port]")]
    fn close_mouse(vm: &mut Vm, port: Port) {
        vm.machine.input.mouse.close(resolve_port(port));
    }

    /// Returns one `property` of the mouse on `port`, by default 2: its position `X` or `Y`, the
    /// button `L`, `R` or `W`, `D` for a double click since the last query, the wheel count `Z`
    /// (which resets it) or `S`, or its type `T`.
    #[function("MOUSE(property [, port])")]
    fn read_mouse(vm: &mut Vm, property: KeywordArgument, port: Port) -> Result<i32> {
        let (now, (width, height)) = (vm.now(), get_screen_size(vm));
        let mouse = &mut vm.read_input().mouse;
        if !mouse.is_open(resolve_port(port)) {
            fail!("Not open");
        }
        Ok(match &*property {
            "X" => mouse.position(width, height).0,
            "Y" => mouse.position(width, height).1,
            "L" => mouse.is_pressed(MouseButton::Left, now).into(),
            "R" => mouse.is_pressed(MouseButton::Right, now).into(),
            "W" => mouse.is_pressed(MouseButton::Wheel, now).into(),
            "D" => mouse.take_double_click().into(),
            "Z" => mouse.take_wheel(),
            "S" => mouse.wheel(),
            "T" => WHEEL_MOUSE,
            _ => fail!("Syntax"),
        })
    }

    /// Returns the port on which to open the mouse, or -1 if there is no mouse.
    #[function("MM.INFO(OPTION MOUSE)")]
    fn get_mouse_port(vm: &mut Vm) -> i64 {
        if vm.machine.input.mouse.is_attached() { DEFAULT_PORT as i64 } else { -1 }
    }
);
