//! A PID controller with a filtered derivative and a clamped integral.

/// The settings and state of a controller, in the order of the program's array.
pub type Pid = [f64; 14];

/// The index in a [`Pid`] of the seconds between updates.
pub const PERIOD_INDEX: usize = 8;

/// Updates `pid` with one `measurement`, and returns the new output.
pub fn update_output(pid: &mut Pid, setpoint: f64, measurement: f64) -> f64 {
    let [kp, ki, kd, tau, low, high, integral_low, integral_high, period, state @ ..] = pid;
    let [integral, last_error, derivative, last_measurement, output] = state;
    let error = setpoint - measurement;
    *integral += 0.5 * *ki * *period * (error + *last_error);
    *integral = integral.min(*integral_high).max(*integral_low);
    let change = 2.0 * *kd * (measurement - *last_measurement);
    *derivative = -(change + (2.0 * *tau - *period) * *derivative) / (2.0 * *tau + *period);
    *output = (*kp * error + *integral + *derivative).min(*high).max(*low);
    (*last_error, *last_measurement) = (error, measurement);
    *output
}
