//! MATH commands for sampled signals: the FFT, low-pass filtering and level crossings.

use num_complex::Complex64;

use super::{NumericArray, SECTION};
use crate::algorithms::signal::{self, SincFilter};
use crate::prelude::*;

fn transform_samples(
    vm: &mut Vm,
    samples: impl Iterator<Item = Complex64>,
) -> Result<Vec<Complex64>> {
    let mut samples: Vec<_> = samples.collect();
    if !samples.len().is_power_of_two() {
        fail!("array size must be a power of 2");
    }
    vm.charge_work(WorkUnit::Step, samples.len() * samples.len().ilog2() as usize);
    vm.charge_work(WorkUnit::Element, samples.len());
    signal::transform_in_place(&mut samples);
    Ok(samples)
}

fn compute_spectrum(vm: &mut Vm, signal: Array) -> Result<Vec<Complex64>> {
    transform_samples(
        vm,
        NumericArray::floats(signal, 1)?.check_rank(1)?.values().map(Complex64::from),
    )
}

fn store_real(to: Array, values: Vec<Complex64>, part: impl Fn(Complex64) -> f64) -> Result<()> {
    NumericArray::floats(to, 2)?
        .check_rank(1)?
        .check_length(values.len())?
        .store(values.into_iter().map(part))
}

/// Evaluates `argument`, number `position`, as a float array of at least `count` elements.
fn evaluate_sample_array(
    vm: &mut Vm,
    argument: &Lazy,
    position: u8,
    count: usize,
) -> Result<NumericArray> {
    match NumericArray::floats(argument.eval_variable(vm)?.to_array()?, position)?.check_rank(1)? {
        numbers if numbers.len() < count => fail!("Array too small"),
        numbers => Ok(numbers),
    }
}

builtins!(
    /// Stores the Fourier transform of `signal()`, a power-of-two number of floats, in `to()`.
    /// `to(0, k)` receives the real part of frequency k, and `to(1, k)` the imaginary part.
    #[command("MATH FFT signal(), to()")]
    fn store_fft(vm: &mut Vm, signal: Array, to: Array) -> Result<()> {
        let spectrum = compute_spectrum(vm, signal)?;
        let to = NumericArray::floats(to, 2)?.check_rank(2)?.check_length(2 * spectrum.len())?;
        to.store(spectrum.into_iter().flat_map(|z| [z.re, z.im]))
    }

    /// Stores the real part of the inverse Fourier transform of `spectrum()` in `to()`.
    /// `spectrum(0, k)` is the real part of frequency k, and `spectrum(1, k)` the imaginary part.
    #[command("MATH FFT INVERSE spectrum(), to()")]
    fn store_inverse_fft(vm: &mut Vm, spectrum: Array, to: Array) -> Result<()> {
        let parts =
            NumericArray::floats(spectrum, 1)?.check_rank(2)?.check_length(2 * to.len())?.to_vec();
        let signal =
            transform_samples(vm, parts.chunks(2).map(|pair| Complex64::new(pair[0], -pair[1])))?;
        store_real(to, signal, |z| z.re / to.len() as f64)
    }

    /// Stores in `to()` the magnitude of each frequency in the Fourier transform of `signal()`, a
    /// power-of-two number of floats.
    #[command("MATH FFT MAGNITUDE signal(), to()")]
    fn store_fft_magnitudes(vm: &mut Vm, signal: Array, to: Array) -> Result<()> {
        store_real(to, compute_spectrum(vm, signal)?, |z| libm::hypot(z.re, z.im))
    }

    /// Stores in `to()` the phase, in radians, of each frequency in the Fourier transform of
    /// `signal()`, a power-of-two number of floats.
    #[command("MATH FFT PHASE signal(), to()")]
    fn store_fft_phases(vm: &mut Vm, signal: Array, to: Array) -> Result<()> {
        store_real(to, compute_spectrum(vm, signal)?, |z| libm::atan2(z.im, z.re))
    }

    /// Smooths `count` points of `x()` and `y()` into `to_x()` and `to_y()`, with a low-pass filter
    /// `window` samples wide whose `cutoff` is at most 0.5 of the sampling rate. With `new_count`
    /// it resamples them to that many evenly spaced points.
    #[command("MATH SINC x(), y(), count, [new_count,] window, cutoff, to_x(), to_y()")]
    fn apply_sinc_filter(
        vm: &mut Vm,
        x: Lazy,
        y: Lazy,
        count: IntInRange<1, 10_000>,
        others: Rest<Lazy>,
    ) -> Result<()> {
        let (new_count, [window, cutoff, to_x, to_y]) = match others.0.split_last_chunk() {
            Some(([], last)) => (count.index(), last),
            Some(([new_count], last)) => {
                (check_range(new_count.eval_integer(vm)?, 1, 20_000)? as usize, last)
            }
            _ => fail!("Argument count"),
        };
        let filter = SincFilter {
            half_width: check_range(window.eval_integer(vm)?, 3, 101)? / 2,
            cutoff: cutoff.eval_float(vm)?,
        };
        if !(f64::MIN_POSITIVE..=0.5).contains(&filter.cutoff) {
            fail!("Frequency must be >0 and <=0.5");
        }
        let count = count.index();
        let (x, y) = (
            evaluate_sample_array(vm, &x, 1, count)?.to_vec(),
            evaluate_sample_array(vm, &y, 2, count)?.to_vec(),
        );
        let (to_x, to_y) = (
            evaluate_sample_array(vm, to_x, 3, new_count)?,
            evaluate_sample_array(vm, to_y, 4, new_count)?,
        );
        vm.charge_work(WorkUnit::Element, new_count * 2 * filter.half_width as usize);
        if new_count == count {
            to_x.store(filter.smooth(&x[..count]))?;
            return to_y.store(filter.smooth(&y[..count]));
        }
        let space_evenly = |length: f64| {
            (0..new_count).map(move |index| length * index as f64 / (new_count - 1).max(1) as f64)
        };
        to_x.store(space_evenly(x[count - 1] - x[0]).map(|offset| x[0] + offset))?;
        to_y.store(
            space_evenly((count - 1) as f64)
                .map(|position| filter.sample_at(&y[..count], position)),
        )
    }

    /// Returns the index, from 0, at which `signal()` first crosses `level`, by default 0, or -1 if
    /// it never does. `direction` is 1 for rising (the default) or -1 for falling.
    #[function("MATH(CROSSING signal() [, level [, direction]])")]
    fn find_crossing(
        vm: &mut Vm,
        signal: Array,
        level: Option<f64>,
        direction: Option<IntInRange<-1, 1>>,
    ) -> Result<i64> {
        let sign = direction.map_or(1, |direction| direction.0) as f64;
        if sign == 0.0 {
            fail!("Valid are -1 and 1");
        }
        let samples: Vec<_> = NumericArray::any(signal, 1)?
            .check_rank(1)?
            .charge_pass(vm)
            .values()
            .map(|x| x * sign)
            .collect();
        Ok(signal::find_rising_crossing(&samples, level.unwrap_or(0.0) * sign)
            .map_or(-1, |index| index as i64))
    }
);
