//! PLAY TTS: a small formant synthesiser.
//!
//! Spelling rules convert English to phonetic text. That is parsed into timed articulatory targets,
//! between which the vocal tract model interpolates. The phonetic notation and the four settings
//! are those of the board's synthesiser; the voice is not.

mod phonemes;
mod spelling;
mod tract;

use super::{Frame, SAMPLE_RATE, Sound};
use crate::{BasicError, Result};
use phonemes::Segment;
use std::collections::VecDeque;
use tract::Tract;

/// The settings of PLAY TTS, each from 1 to 255.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpeechVoice {
    /// Higher is slower.
    pub speed: u8,
    /// Higher is deeper.
    pub pitch: u8,
    /// Raises the first formant.
    pub mouth: u8,
    /// Raises the second formant.
    pub throat: u8,
}

impl Default for SpeechVoice {
    fn default() -> Self {
        Self { speed: 72, pitch: 64, mouth: 128, throat: 128 }
    }
}

/// An utterance.
#[derive(Debug)]
pub struct Speech {
    /// The remaining segments, each with its remaining duration in frames.
    segments: VecDeque<(Segment, u64)>,
    tract: Tract,
}

impl Speech {
    pub fn from_english(text: &[u8], voice: SpeechVoice) -> Result<Self> {
        Self::from_phonetic(spelling::pronounce(text).as_bytes(), voice)
    }

    /// Reads phonemes such as `/HEHLOW4 WERLD.`, where a digit stresses the vowel before it.
    pub fn from_phonetic(text: &[u8], voice: SpeechVoice) -> Result<Self> {
        let segments = phonemes::parse(&text.to_ascii_uppercase())
            .ok_or_else(|| BasicError::new("Invalid phonetic text"))?;
        let duration_scale = f32::from(voice.speed) / f32::from(SpeechVoice::default().speed);
        let frames_per_milli = duration_scale * SAMPLE_RATE as f32 / 1000.0;
        let timed = segments.into_iter().map(|segment| {
            let frames = (segment.millis * frames_per_milli).ceil() as u64;
            (segment, frames)
        });
        Ok(Self { segments: timed.collect(), tract: Tract::new(voice, duration_scale) })
    }
}

impl Sound for Speech {
    fn render(&mut self, out: &mut [Frame]) {
        for frame in out {
            let Some((segment, _)) = self.segments.front() else { return };
            let level = self.tract.next_sample(segment);
            *frame = frame.map(|sample| sample + level);
            self.skip(1);
        }
    }

    fn skip(&mut self, mut frames: u64) {
        while let Some((_, remaining_frames)) = self.segments.front_mut() {
            if *remaining_frames > frames {
                *remaining_frames -= frames;
                return;
            }
            frames -= *remaining_frames;
            self.segments.pop_front();
        }
    }

    fn min_remaining_frames(&self) -> Option<u64> {
        Some(self.segments.front().map_or(0, |&(_, remaining_frames)| remaining_frames))
    }
}
