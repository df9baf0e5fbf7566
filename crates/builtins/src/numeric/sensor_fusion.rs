//! MATH SENSORFUSION: estimating an attitude from motion sensors.

use super::SECTION;
use crate::algorithms::attitude::{Attitude, Motion};
use crate::prelude::*;

/// Passes the first nine `arguments` to `filter` as sensor readings, and stores the resulting
/// angles in the next three. Any further arguments are the filter's gains.
fn update_attitude(
    vm: &mut Vm,
    arguments: &[Lazy],
    filter: impl FnOnce(&mut Attitude, &Motion, &[f64]),
) -> Result<()> {
    let Some((readings, [pitch, roll, yaw, gains @ ..])) = arguments.split_at_checked(9) else {
        fail!("Incorrect number of parameters")
    };
    let numbers = readings
        .iter()
        .chain(gains)
        .map(|number| number.eval_float(vm))
        .collect::<Result<Vec<_>>>()?;
    let [gravity, angular_velocity, magnetic_field] =
        [0, 3, 6].map(|index| [numbers[index], numbers[index + 1], numbers[index + 2]]);
    let now = vm.now();
    let seconds =
        (now - std::mem::replace(&mut vm.run_state().last_fusion_time, now)).seconds().min(1.0);
    filter(
        &mut vm.run_state().attitude,
        &Motion { gravity, angular_velocity, magnetic_field, seconds },
        &numbers[9..],
    );
    for (variable, angle) in [pitch, roll, yaw].into_iter().zip(vm.run_state().attitude.angles()) {
        variable.eval_variable(vm)?.to_scalar()?.set(Value::Float(angle))?;
    }
    Ok(())
}

builtins!(
    /// Updates the variables `pitch`, `roll` and `yaw`, in radians, by Madgwick's filter. `ax`,
    /// `ay`, `az` are accelerometer readings, `gx`, `gy`, `gz` gyroscope readings and `mx`, `my`,
    /// `mz` magnetometer readings. The gain `beta` is by default 0.5.
    #[command(
        "MATH SENSORFUSION MADGWICK ax, ay, az, gx, gy, gz, mx, my, mz, pitch, roll, yaw [, beta]"
    )]
    #[missing_arguments("Incorrect number of parameters")]
    fn apply_madgwick(vm: &mut Vm, arguments: Rest<Lazy>) -> Result<()> {
        update_attitude(vm, &arguments.0, |attitude, motion, gains| {
            attitude.apply_madgwick(motion, *gains.first().unwrap_or(&0.5))
        })
    }

    /// Updates the variables `pitch`, `roll` and `yaw`, in radians, by Mahony's filter. `ax`, `ay`,
    /// `az` are accelerometer readings, `gx`, `gy`, `gz` gyroscope readings and `mx`, `my`, `mz`
    /// magnetometer readings. The gains `kp` and `ki` are by default 10 and 0.
    #[command(
        "MATH SENSORFUSION MAHONY ax, ay, az, gx, gy, gz, mx, my, mz, pitch, roll, yaw [, kp [, ki]]"
    )]
    #[missing_arguments("Incorrect number of parameters")]
    fn apply_mahony(vm: &mut Vm, arguments: Rest<Lazy>) -> Result<()> {
        update_attitude(vm, &arguments.0, |attitude, motion, gains| {
            attitude.apply_mahony(
                motion,
                *gains.first().unwrap_or(&10.0),
                *gains.get(1).unwrap_or(&0.0),
            );
        })
    }
);
