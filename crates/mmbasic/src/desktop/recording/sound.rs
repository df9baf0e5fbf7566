//! Encodes a run's audio as a WAV file of the run's duration.

use std::fs::File;
use std::io::BufWriter;

use anyhow::{Result, ensure};
use hound::{SampleFormat, WavSpec, WavWriter};
use mmbasic_cmm2::Time;

use super::{CHANNELS, SAMPLE_RATE};

/// Just under the limit of WAV's 32-bit byte count.
const MAX_DURATION: Time = Time::from_millis(6 * 60 * 60 * 1000);
/// A smaller gap between two batches is the mixer's rounding, and filling it would click.
const MIN_GAP_FRAMES: u32 = 4;

pub struct Sound(WavWriter<BufWriter<File>>);

impl Sound {
    pub fn new(file: File) -> Result<Self> {
        let spec = WavSpec {
            channels: CHANNELS,
            sample_rate: SAMPLE_RATE,
            bits_per_sample: 16,
            sample_format: SampleFormat::Int,
        };
        Ok(Self(WavWriter::new(BufWriter::new(file), spec)?))
    }

    /// Appends `samples`, which end at `now`, after any silence that the mixer omitted.
    pub fn add_samples(&mut self, samples: &[i16], now: Time) -> Result<()> {
        ensure!(now <= MAX_DURATION, "a WAV file holds at most six hours");
        let end = (now.seconds() * f64::from(SAMPLE_RATE)) as u32;
        let start = end.saturating_sub(samples.len() as u32 / u32::from(CHANNELS));
        let gap = start.saturating_sub(self.0.duration());
        let silence = if gap < MIN_GAP_FRAMES { 0 } else { gap * u32::from(CHANNELS) };
        for sample in std::iter::repeat_n(0, silence as usize).chain(samples.iter().copied()) {
            self.0.write_sample(sample)?;
        }
        Ok(())
    }

    pub fn finish(mut self, now: Time) -> Result<()> {
        self.add_samples(&[], now)?;
        Ok(self.0.finalize()?)
    }
}
