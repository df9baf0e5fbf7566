//! One sample being played at some rate.

use super::module::Sample;
use crate::audio::{Frame, SAMPLE_RATE};

/// Positions are fixed-point numbers with this many bits of fraction.
const FRACTION_BITS: u32 = 32;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Voice {
    sample: Sample,
    /// The sample whose loop takes over when `sample` reaches its end or the end of its loop.
    queued: Option<Sample>,
    position: u64,
    step: u64,
    gain: f32,
}

impl Voice {
    pub fn start(&mut self, sample: Sample, offset: usize) {
        (self.sample, self.queued, self.position) = (sample, None, to_fixed_point(offset));
        self.skip(0);
    }

    /// Continues with the loop of `sample` at the next loop point or end. Without a loop, the voice
    /// stops there.
    pub fn queue(&mut self, sample: Sample) {
        self.queued = Some(sample);
        self.skip(0);
    }

    /// Sets the rate in samples a second, and the volume from 0 to 64.
    pub fn set_rate_and_volume(&mut self, rate: f64, volume: u8) {
        self.step = (rate / f64::from(SAMPLE_RATE) * to_fixed_point(1) as f64) as u64;
        self.gain = f32::from(volume) / 64.0 / 128.0;
    }

    pub fn is_playing(&self) -> bool {
        self.position < to_fixed_point(self.sample.length)
    }

    pub fn skip(&mut self, frames: u64) {
        self.position = self.position.saturating_add(self.step.saturating_mul(frames));
        let end = self.sample.repeat.map_or(self.sample.length, |(_, to)| to);
        let Some(excess) = self.position.checked_sub(to_fixed_point(end)) else { return };
        if let Some(queued) = self.queued.take() {
            self.sample = queued;
        }
        self.position = match self.sample.repeat {
            Some((from, to)) => to_fixed_point(from) + excess % to_fixed_point(to - from),
            None => to_fixed_point(self.sample.length),
        };
    }

    /// Adds the voice to `out`. Like the board and the Amiga, it does not interpolate.
    pub fn mix(&mut self, all_samples: &[i8], pan: Frame, out: &mut [Frame]) {
        for frame in out {
            if !self.is_playing() {
                return;
            }
            let index = self.sample.start + (self.position >> FRACTION_BITS) as usize;
            let level = f32::from(all_samples[index]) * self.gain;
            frame[0] += level * pan[0];
            frame[1] += level * pan[1];
            self.skip(1);
        }
    }
}

fn to_fixed_point(samples: usize) -> u64 {
    (samples as u64) << FRACTION_BITS
}
