//! DAC START: plays a program's 12-bit samples on the audio output.

use super::{Frame, SAMPLE_RATE, Sound};

/// The middle of the converters' 12 bits.
const SILENCE: f32 = 2048.0;

#[derive(Debug)]
pub struct Waveform {
    /// Left and right. A channel with fewer samples is silent after its last.
    levels: [Vec<u16>; 2],
    levels_per_frame: f64,
    repeats: bool,
    frames_played: u64,
}

impl Waveform {
    pub fn new(levels: [Vec<u16>; 2], levels_per_second: f64, repeats: bool) -> Self {
        let levels_per_frame = levels_per_second / f64::from(SAMPLE_RATE);
        Self { levels, levels_per_frame, repeats, frames_played: 0 }
    }
}

impl Sound for Waveform {
    fn render(&mut self, out: &mut [Frame]) {
        let frames = self.min_remaining_frames().unwrap_or(u64::MAX).min(out.len() as u64);
        for frame in &mut out[..frames as usize] {
            let played = (self.frames_played as f64 * self.levels_per_frame) as usize;
            let index = played % self.levels[0].len().max(1);
            for (sample, levels) in frame.iter_mut().zip(&self.levels) {
                *sample += levels.get(index).map_or(0.0, |&level| f32::from(level) / SILENCE - 1.0);
            }
            self.skip(1);
        }
    }

    fn skip(&mut self, frames: u64) {
        self.frames_played += frames;
    }

    fn min_remaining_frames(&self) -> Option<u64> {
        let length = (self.levels[0].len() as f64 / self.levels_per_frame).round() as u64;
        (!self.repeats).then(|| length.saturating_sub(self.frames_played))
    }
}
