//! The waves of PLAY TONE and PLAY SOUND.

use super::level::{WAVE_PEAK, voice_volume_to_gain};
use super::{Frame, SAMPLE_RATE, Sound, time_to_frames};
use crate::Time;
use std::f32::consts::TAU;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Wave {
    #[default]
    Off,
    Sine,
    Square,
    Triangle,
    Sawtooth,
    /// A fixed table of 4096 random levels, swept once a cycle.
    PeriodicNoise,
    /// Random levels. The frequency is the number of frames that each is held.
    WhiteNoise,
}

/// The output channel of a voice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
    Both,
}

/// A 32.32 fixed-point phase accumulator, in cycles.
#[derive(Clone, Copy, Debug, Default)]
struct Phase {
    position: u64,
    step: u64,
}

impl Phase {
    const CYCLE: f64 = (1u64 << 32) as f64;

    fn set_frequency(&mut self, hertz: f64) {
        self.step = (hertz / f64::from(SAMPLE_RATE) * Self::CYCLE).round() as u64;
    }

    fn skip(&mut self, frames: u64) {
        self.position = self.position.wrapping_add(self.step.wrapping_mul(frames));
    }

    /// Returns the sample of `wave` at this phase, in -1 to 1, and advances one frame.
    fn next_sample(&mut self, wave: Wave) -> f32 {
        let (cycles, cycle_offset) = ((self.position >> 32) as u32, self.position as u32);
        let fraction = cycle_offset as f32 / Self::CYCLE as f32;
        self.skip(1);
        match wave {
            Wave::Off => 0.0,
            Wave::Sine => libm::sinf(TAU * fraction),
            Wave::Square => 1.0f32.copysign(0.5 - fraction),
            Wave::Triangle => 1.0 - (4.0 * ((fraction + 0.25).fract() - 0.5)).abs(),
            Wave::Sawtooth => 2.0 * fraction - 1.0,
            Wave::PeriodicNoise => sample_noise(cycle_offset >> 20),
            Wave::WhiteNoise => sample_noise(cycles),
        }
    }
}

/// Returns sample `index` of a fixed noise sequence in -1 to 1. It is a hash, so skipping is O(1).
pub(super) fn sample_noise(index: u32) -> f32 {
    let mix_bits = |bits: u32| (bits ^ bits >> 15).wrapping_mul(0x2c1b_3c6d);
    mix_bits(mix_bits(mix_bits(index.wrapping_add(1)))) as i32 as f32 / i32::MAX as f32
}

/// A sine wave on each side.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tone {
    phases: [Phase; 2],
    frames_left: Option<u64>,
}

impl Tone {
    pub fn set_frequencies(&mut self, hertz: [f64; 2], duration: Option<Time>) {
        for (phase, hertz) in self.phases.iter_mut().zip(hertz) {
            phase.set_frequency(hertz);
        }
        self.frames_left = duration.map(time_to_frames).map(|frames| {
            if hertz[0] < 10.0 {
                return frames;
            }
            // Ending on a whole cycle of the left wave avoids a click.
            let period = f64::from(SAMPLE_RATE) / hertz[0];
            ((frames as f64 / period - 1e-9).ceil() * period).round() as u64
        });
    }
}

impl Sound for Tone {
    fn render(&mut self, out: &mut [Frame]) {
        let frames = self.frames_left.unwrap_or(u64::MAX).min(out.len() as u64);
        let mut phases = self.phases;
        for frame in &mut out[..frames as usize] {
            for (sample, phase) in frame.iter_mut().zip(&mut phases) {
                *sample += WAVE_PEAK * phase.next_sample(Wave::Sine);
            }
        }
        self.skip(frames);
    }

    fn skip(&mut self, frames: u64) {
        self.phases.iter_mut().for_each(|phase| phase.skip(frames));
        self.frames_left = self.frames_left.map(|left| left.saturating_sub(frames));
    }

    fn min_remaining_frames(&self) -> Option<u64> {
        self.frames_left
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Oscillator {
    wave: Wave,
    phase: Phase,
    gain: f32,
}

/// Four voices, each with a left and a right oscillator.
#[derive(Debug, Default)]
pub(super) struct Voices([[Oscillator; 2]; 4]);

impl Voices {
    pub fn set(&mut self, voice: usize, side: Side, wave: Wave, hertz: f64, volume: u8) {
        let sides = match side {
            Side::Left => 0..1,
            Side::Right => 1..2,
            Side::Both => 0..2,
        };
        let hertz = match wave {
            Wave::WhiteNoise => f64::from(SAMPLE_RATE) / hertz.floor(),
            _ => hertz,
        };
        for oscillator in &mut self.0[voice][sides] {
            if oscillator.wave == Wave::Off {
                oscillator.phase = Phase::default();
            }
            oscillator.phase.set_frequency(hertz);
            (oscillator.wave, oscillator.gain) = (wave, WAVE_PEAK * voice_volume_to_gain(volume));
        }
    }
}

impl Sound for Voices {
    fn render(&mut self, out: &mut [Frame]) {
        let oscillators = self.0.iter_mut().flat_map(|voice| voice.iter_mut().enumerate());
        for (side, oscillator) in oscillators.filter(|(_, oscillator)| oscillator.wave != Wave::Off)
        {
            for frame in out.iter_mut() {
                frame[side] += oscillator.gain * oscillator.phase.next_sample(oscillator.wave);
            }
        }
    }

    fn skip(&mut self, frames: u64) {
        self.0.iter_mut().flatten().for_each(|oscillator| oscillator.phase.skip(frames));
    }

    fn min_remaining_frames(&self) -> Option<u64> {
        None
    }
}
