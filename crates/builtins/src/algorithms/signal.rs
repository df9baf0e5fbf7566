//! Sampled signals: the Fourier transform, low-pass filtering and level crossings.

use std::f64::consts::{PI, TAU};

use num_complex::Complex64;

/// Replaces `samples`, whose length is a power of two, with their discrete Fourier transform.
///
/// An FFT library selects instructions by processor, so the last digits would vary between hosts.
pub fn transform_in_place(samples: &mut [Complex64]) {
    let count = samples.len();
    let bits = count.trailing_zeros();
    for index in 1..count {
        let reversed = index.reverse_bits() >> (usize::BITS - bits);
        if index < reversed {
            samples.swap(index, reversed);
        }
    }
    let root = |k| Complex64::from_polar(1.0, -TAU * k as f64 / count as f64);
    let roots: Vec<_> = (0..count / 2).map(root).collect();
    for half in (0..bits).map(|level| 1 << level) {
        for block in samples.chunks_mut(2 * half) {
            let (evens, odds) = block.split_at_mut(half);
            let roots = roots.iter().step_by(count / (2 * half));
            for ((even, odd), root) in evens.iter_mut().zip(odds).zip(roots) {
                let twiddled = *odd * root;
                (*even, *odd) = (*even + twiddled, *even - twiddled);
            }
        }
    }
}

/// A low-pass filter: a sinc under a Hamming window.
pub struct SincFilter {
    /// The number of taps on each side of the centre.
    pub half_width: i64,
    /// The cutoff frequency, as a fraction of the sampling rate.
    pub cutoff: f64,
}

impl SincFilter {
    /// Returns the filtered `samples`. The first and last are repeated beyond the ends.
    pub fn smooth(&self, samples: &[f64]) -> Vec<f64> {
        let weights: Vec<_> = self.weights(0.0).collect();
        let sample = |index: i64| samples[index.clamp(0, samples.len() as i64 - 1) as usize];
        let filter_at =
            |index| compute_weighted_mean(weights.iter().map(|&(tap, w)| (sample(index + tap), w)));
        (0..samples.len() as i64).map(filter_at).collect()
    }

    /// Returns the filtered signal at the fractional index `position` of `samples`.
    pub fn sample_at(&self, samples: &[f64], position: f64) -> f64 {
        let sample = |tap| samples.get(usize::try_from(position as i64 + tap).ok()?);
        let weights = self.weights(position.fract());
        compute_weighted_mean(weights.filter_map(|(tap, weight)| Some((*sample(tap)?, weight))))
    }

    fn weights(&self, offset: f64) -> impl Iterator<Item = (i64, f64)> {
        (-self.half_width..=self.half_width).map(move |tap| {
            let window = 0.54 + 0.46 * libm::cos(PI * tap as f64 / self.half_width as f64);
            let t = tap as f64 - offset;
            let sinc = if t == 0.0 {
                2.0 * self.cutoff
            } else {
                libm::sin(TAU * self.cutoff * t) / (PI * t)
            };
            (tap, window * sinc)
        })
    }
}

fn compute_weighted_mean(terms: impl Iterator<Item = (f64, f64)>) -> f64 {
    let (sum, total) = terms.fold((0.0, 0.0), |(sum, total), (x, w)| (sum + x * w, total + w));
    if total == 0.0 { 0.0 } else { sum / total }
}

/// Returns the index at which `samples` first rise through `level` within three samples, or failing
/// that, within five.
pub fn find_rising_crossing(samples: &[f64], level: f64) -> Option<usize> {
    // The firmware ignores the last sample.
    let samples = samples.split_last()?.1;
    let is_sharp_rise = |s: &[f64]| s.is_sorted() && s[0] < level && level < s[2];
    let is_gradual_rise = |s: &[f64]| {
        s[1..4].is_sorted() && (s[1]..=s[3]).contains(&level) && s[0] < s[2] && s[2] < s[4]
    };
    let found = samples.windows(3).position(is_sharp_rise).map(|index| index + 1);
    found.or_else(|| samples.windows(5).position(is_gradual_rise).map(|index| index + 2))
}
