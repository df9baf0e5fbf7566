//! MATH PID: controllers whose settings and state are in a BASIC array.

use mmbasic_interp::builtin::{FIRST_PID_TICK, Tick};

use super::{NumericArray, SECTION};
use crate::algorithms::pid::{self, PERIOD_INDEX, Pid};
use crate::prelude::*;

type Channel = IntInRange<1, 8>;

fn get_tick_index(channel: Channel) -> usize {
    FIRST_PID_TICK + channel.index() - 1
}

/// Returns the settings array that MATH PID INIT assigned to `channel`, and its current values.
fn get_controller(vm: &mut Vm, channel: Channel) -> Result<(NumericArray, Pid)> {
    let Some(array) = vm.run_state().controllers[channel.index() - 1] else {
        fail!("Channel not initialised")
    };
    let numbers = NumericArray::floats(array, 2)?;
    Ok((numbers, numbers.to_fixed()?))
}

builtins!(
    /// Configures PID controller `channel`, from 1 to 8. `settings()` is 14 floats: Kp, Ki, Kd, the
    /// derivative's time constant, the output's two limits, the integral's two limits, the period
    /// in seconds, and five that hold its state. After MATH PID START, `handler` is called every
    /// period.
    #[command("MATH PID INIT channel, settings(), handler")]
    fn init_pid(vm: &mut Vm, channel: Channel, settings: Array, handler: Interrupt) -> Result<()> {
        let pid: Pid = NumericArray::floats(settings, 2)?.to_fixed()?;
        if !(0.001..).contains(&pid[PERIOD_INDEX]) {
            fail!("Invalid update rate");
        }
        vm.run_state().controllers[channel.index() - 1] = Some(settings);
        vm.set_handler(InterruptSource::Tick(get_tick_index(channel)), handler.0);
        Ok(())
    }

    /// Starts calling the handler of PID controller `channel` once every period.
    #[command("MATH PID START channel")]
    fn start_pid(vm: &mut Vm, channel: Channel) -> Result<()> {
        let period = Time::from_seconds(get_controller(vm, channel)?.1[PERIOD_INDEX])
            .max(Time::from_millis(1));
        let has_handler =
            vm.program.interrupts.handler(InterruptSource::Tick(get_tick_index(channel))).is_some();
        vm.program.interrupts.ticks[get_tick_index(channel)] =
            has_handler.then_some(Tick { period, due: vm.now() + period, paused: None });
        vm.request_safepoint();
        Ok(())
    }

    /// Stops PID controller `channel` and discards its configuration.
    #[command("MATH PID STOP channel")]
    fn stop_pid(vm: &mut Vm, channel: Channel) -> Result<()> {
        get_controller(vm, channel)?;
        vm.run_state().controllers[channel.index() - 1] = None;
        vm.program.interrupts.ticks[get_tick_index(channel)] = None;
        vm.set_handler(InterruptSource::Tick(get_tick_index(channel)), None);
        Ok(())
    }

    /// Returns the new output of PID controller `channel`, after updating it with `setpoint` and
    /// `measurement`.
    #[function("MATH(PID channel, setpoint, measurement)")]
    fn update_pid(vm: &mut Vm, channel: Channel, setpoint: f64, measurement: f64) -> Result<f64> {
        if vm.run_state().controllers[channel.index() - 1].is_none() {
            fail!("Channel not configured");
        }
        let (numbers, mut pid) = get_controller(vm, channel)?;
        let output = pid::update_output(&mut pid, setpoint, measurement);
        numbers.store(pid).map(|()| output)
    }
);
