//! The vocal tract model: a glottal source and aspiration through four cascaded resonators, in
//! parallel with frication noise.

use super::SpeechVoice;
use super::phonemes::Segment;
use crate::audio::SAMPLE_RATE;
use crate::audio::oscillator::sample_noise;
use std::f32::consts::{PI, TAU};

const RATE: f32 = SAMPLE_RATE as f32;
/// The parameters are updated once in this many frames, about every millisecond.
const CONTROL_FRAMES: u32 = 44;
const BANDWIDTHS: [f32; 4] = [80.0, 100.0, 150.0, 250.0];
const NEUTRAL_FORMANTS: [f32; 4] = [500.0, 1500.0, 2500.0, 3500.0];
/// The part of each pitch period for which the vocal cords are open.
const OPEN_PHASE: f32 = 0.5;

#[derive(Debug, Default)]
pub(super) struct Tract {
    base_hertz: f32,
    formant_scales: [f32; 3],
    /// The fraction of the distance to their targets that the formants move at each update.
    glide_rate: f32,
    formants: [f32; 4],
    resonators: [Resonator; 4],
    frication_filter: Resonator,
    voicing: f32,
    aspiration: f32,
    frication: f32,
    pitch: f32,
    phase: f32,
    frames: u32,
}

impl Tract {
    pub fn new(voice: SpeechVoice, duration_scale: f32) -> Self {
        let scale = |setting: u8| 0.5 + f32::from(setting) / 256.0;
        Self {
            base_hertz: (7_400.0 / f32::from(voice.pitch)).min(600.0),
            formant_scales: [scale(voice.mouth), scale(voice.throat), 1.0],
            glide_rate: (0.055 / duration_scale).min(1.0),
            formants: NEUTRAL_FORMANTS,
            pitch: 1.0,
            ..Self::default()
        }
    }

    /// Returns the next sample, interpolating the parameters towards `target`.
    pub fn next_sample(&mut self, target: &Segment) -> f32 {
        if self.frames.is_multiple_of(CONTROL_FRAMES) {
            self.move_towards(target);
        }
        self.frames = self.frames.wrapping_add(1);
        self.phase = (self.phase + self.base_hertz * self.pitch / RATE).fract();

        // The slope of the airflow, which rises gently and is cut off sharply.
        let open = self.phase / OPEN_PHASE;
        let glottal_pulse = if open < 1.0 { open * (2.0 - 3.0 * open) } else { 0.0 };
        let turbulence = sample_noise(self.frames);
        let source = 0.3 * self.voicing * glottal_pulse + 0.025 * self.aspiration * turbulence;
        let voice =
            self.resonators.iter_mut().fold(source, |level, resonator| resonator.filter(level));
        // Differencing two noise samples removes the low frequencies.
        let frication = turbulence - sample_noise(self.frames.wrapping_sub(2));
        (voice + self.frication_filter.filter(0.12 * self.frication * frication)).clamp(-1.0, 1.0)
    }

    fn move_towards(&mut self, target: &Segment) {
        let approach = |value: &mut f32, target: f32, rate: f32| *value += (target - *value) * rate;
        approach(&mut self.voicing, target.voicing, 0.15);
        approach(&mut self.aspiration, target.aspiration, 0.2);
        approach(&mut self.frication, target.frication, 0.3);
        approach(&mut self.pitch, target.pitch, self.glide_rate / 3.0);
        for (n, formant) in target.formants.iter().flatten().enumerate() {
            approach(&mut self.formants[n], formant * self.formant_scales[n], self.glide_rate);
        }
        for (n, resonator) in self.resonators.iter_mut().enumerate() {
            resonator.tune(self.formants[n], BANDWIDTHS[n]);
        }
        if target.frication > 0.0 {
            self.frication_filter.tune(target.frication_hertz, target.frication_hertz / 3.0);
        }
    }
}

/// A two-pole filter that passes low frequencies unchanged.
#[derive(Clone, Copy, Debug, Default)]
struct Resonator {
    feedback: [f32; 2],
    history: [f32; 2],
}

impl Resonator {
    fn tune(&mut self, hertz: f32, bandwidth: f32) {
        let radius = libm::expf(-PI * bandwidth / RATE);
        self.feedback = [2.0 * radius * libm::cosf(TAU * hertz / RATE), -radius * radius];
    }

    fn filter(&mut self, input: f32) -> f32 {
        let ([b, c], [last, before]) = (self.feedback, self.history);
        let output = (1.0 - b - c) * input + b * last + c * before;
        self.history = [output, last];
        output
    }
}
