//! Sound: one mixer on the emulated clock.
//!
//! One source owns the output at a time. [`Mixer::advance`] renders the frames up to a given time.
//! Without a sink it only advances each source's position.
//!
//! Invariant: the time at which a sound ends is the same with and without a sink.

mod level;
mod oscillator;
mod playlist;
mod speech;
mod stream;
#[cfg(test)]
mod tests;
mod tracker;
mod wav;
mod waveform;

pub use oscillator::{Side, Wave};
pub use speech::{Speech, SpeechVoice};
pub use stream::{FileKind, Track};
pub use tracker::Module;
pub use waveform::Waveform;

use crate::{BasicError, Result, Time};
use oscillator::{Tone, Voices};
use playlist::Playlist;
use stream::Stream;
use tracker::Player;

/// Output frames per second. A frame is a left and a right sample.
pub const SAMPLE_RATE: u32 = 44_100;

/// Left and right samples, in -1 to 1.
type Frame = [f32; 2];

/// The number of frames mixed at once.
const CHUNK_FRAMES: usize = 256;

/// A generator of frames.
trait Sound {
    /// Adds the next frames to `output`. Frames after the sound's end are unchanged.
    fn render(&mut self, output: &mut [Frame]);

    /// Advances by `frames` as `render` would, without generating them.
    fn skip(&mut self, frames: u64);

    /// Returns a lower bound on the frames until the sound ends, or `None` if it never ends.
    fn min_remaining_frames(&self) -> Option<u64>;

    fn is_finished(&self) -> bool {
        self.min_remaining_frames() == Some(0)
    }
}

/// The owner of the output.
enum Source {
    Tone(Tone),
    Voices(Box<Voices>),
    Files(Box<Playlist>),
    Module { player: Box<Player>, rate: u32 },
    Speech(Box<Speech>),
    Waveform(Waveform),
}

impl Source {
    fn sound(&self) -> &dyn Sound {
        match self {
            Self::Tone(tone) => tone,
            Self::Voices(voices) => &**voices,
            Self::Files(playlist) => &**playlist,
            Self::Module { player, .. } => &**player,
            Self::Speech(speech) => &**speech,
            Self::Waveform(waveform) => waveform,
        }
    }

    fn sound_mut(&mut self) -> &mut dyn Sound {
        match self {
            Self::Tone(tone) => tone,
            Self::Voices(voices) => &mut **voices,
            Self::Files(playlist) => &mut **playlist,
            Self::Module { player, .. } => &mut **player,
            Self::Speech(speech) => &mut **speech,
            Self::Waveform(waveform) => waveform,
        }
    }
}

/// The sound output. Call [`advance`](Self::advance) with the current time before any other method,
/// since changes take effect at the time last passed to it.
pub struct Mixer {
    /// PLAY VOLUME, left and right, from 0 to 100.
    pub volume: [u8; 2],
    source: Option<Source>,
    /// A WAV file over the module.
    effect: Option<Box<Stream>>,
    paused: bool,
    completed: bool,
    /// Frames since power-on.
    position: u64,
}

impl Default for Mixer {
    fn default() -> Self {
        Self {
            volume: [100; 2],
            source: None,
            effect: None,
            paused: false,
            completed: false,
            position: 0,
        }
    }
}

impl Mixer {
    /// Plays up to `now`, appending interleaved left and right samples, silence included, to `sink`.
    pub fn advance(&mut self, now: Time, sink: Option<&mut Vec<i16>>) {
        let frame_count = time_to_frames(now).saturating_sub(self.position);
        self.position += frame_count;
        let Some(sink) = sink else { return self.for_each_sound(|sound| sound.skip(frame_count)) };
        for start in (0..frame_count).step_by(CHUNK_FRAMES) {
            let chunk = &mut [[0.0; 2]; CHUNK_FRAMES]
                [..(frame_count - start).min(CHUNK_FRAMES as u64) as usize];
            let gains = self.gains();
            self.for_each_sound(|sound| sound.render(chunk));
            let samples = chunk.iter().flat_map(|frame| [0, 1].map(|n| frame[n] * gains[n]));
            sink.extend(samples.map(|sample| (sample * f32::from(i16::MAX)) as i16));
        }
    }

    /// Returns the earliest time at which a sound may end.
    pub fn next_event(&self) -> Option<Time> {
        let source = self.source.as_ref().filter(|_| !self.paused)?;
        let sound = self.effect.as_deref().map_or(source.sound(), |effect| effect);
        Some(frames_to_time(self.position.saturating_add(sound.min_remaining_frames()?)))
    }

    /// Whether a sound has completed since the last call.
    pub fn take_completion(&mut self) -> bool {
        std::mem::take(&mut self.completed)
    }

    /// Silences everything without signalling completion.
    pub fn stop(&mut self) {
        *self = Self { volume: self.volume, position: self.position, ..Self::default() };
    }

    /// Silences everything. A file that was playing, or has just ended, signals its completion.
    /// Returns whether it does.
    pub fn stop_with_completion(&mut self) -> bool {
        let completes = self.completed || matches!(self.source, Some(Source::Files(_)));
        self.stop();
        self.completed = completes;
        completes
    }

    /// Whether any source owns the output, so that the host should open its audio device.
    pub fn is_in_use(&self) -> bool {
        self.source.is_some()
    }

    /// The value of `MM.INFO(SOUND)`.
    pub fn status(&self) -> &'static str {
        match &self.source {
            None => "OFF",
            Some(_) if self.paused => "PAUSED",
            Some(Source::Tone(_)) => "TONE",
            Some(Source::Voices(_)) => "SOUND",
            Some(Source::Files(playlist)) => playlist.kind().name(),
            Some(Source::Module { .. }) => "MODFILE",
            Some(Source::Speech(_)) => "TTS",
            Some(Source::Waveform(_)) => "DAC",
        }
    }

    /// The name of the file being played.
    pub fn track(&self) -> Option<&str> {
        match &self.source {
            Some(Source::Files(playlist)) => Some(playlist.track_name()),
            _ => None,
        }
    }

    /// Fails if a source owns the output. The firmware checks this before it opens a file.
    pub fn check_free(&self) -> Result<()> {
        if self.is_in_use() { Err(BasicError::new("Sound output in use")) } else { Ok(()) }
    }

    /// Two sine waves, for `duration` or until stopped. A tone replaces a tone and keeps its phase.
    pub fn play_tone(&mut self, hertz: [f64; 2], duration: Option<Time>) -> Result<()> {
        let mut tone = match self.source {
            Some(Source::Tone(tone)) => tone,
            _ => self.check_free().map(|()| Tone::default())?,
        };
        if !hertz.iter().all(|hertz| (0.0..=20_000.0).contains(hertz)) {
            return Err(BasicError::new("Valid is 0Hz to 20KHz"));
        }
        if duration != Some(Time::ZERO) {
            tone.set_frequencies(hertz, duration);
            self.start(Source::Tone(tone));
        }
        Ok(())
    }

    /// Sets `voice` (0 to 3) of PLAY SOUND, at a `volume` from 0 to 25.
    pub fn play_sound(
        &mut self,
        voice: usize,
        side: Side,
        wave: Wave,
        hertz: f64,
        volume: u8,
    ) -> Result<()> {
        if !(1.0..=20_000.0).contains(&hertz) {
            return Err(BasicError::new("Valid is 1Hz to 20KHz"));
        }
        if self.source.is_none() {
            self.start(Source::Voices(Box::default()));
        }
        let Some(Source::Voices(voices)) = &mut self.source else { return self.check_free() };
        voices.set(voice, side, wave, hertz, volume);
        self.paused = false;
        Ok(())
    }

    /// Plays `tracks` in order.
    pub fn play_files(&mut self, kind: FileKind, tracks: Vec<Track>) -> Result<()> {
        self.check_free()?;
        self.start(Source::Files(Box::new(Playlist::new(kind, tracks)?)));
        Ok(())
    }

    /// Moves `offset` tracks forward. An `offset` beyond either end of the playlist has no effect.
    pub fn change_track(&mut self, offset: isize) -> Result<()> {
        match &mut self.source {
            Some(Source::Files(playlist)) if !self.paused => playlist.change_track(offset),
            _ => Err(BasicError::new("Nothing to play")),
        }
    }

    /// Loops a module. Its `rate` only decides which effects are accepted.
    pub fn play_module(&mut self, module: Module, rate: u32) -> Result<()> {
        self.check_free()?;
        self.start(Source::Module { player: Box::new(Player::new(module)), rate });
        Ok(())
    }

    /// Plays the module's `sample` (from 0) on an extra `channel` (0 to 3), at a `volume` up to 64.
    pub fn play_sample(
        &mut self,
        sample: usize,
        channel: usize,
        volume: u8,
        rate: u32,
    ) -> Result<()> {
        let Some(Source::Module { player, .. }) = &mut self.source else {
            return Err(BasicError::new("Samples play over MOD file"));
        };
        player.play_sample(sample, channel, volume, rate);
        Ok(())
    }

    pub fn is_sample_playing(&self, channel: usize) -> bool {
        matches!(&self.source, Some(Source::Module { player, .. }) if player.is_playing(channel))
    }

    /// The rate an effect must have. Fails if no module is playing.
    pub fn effect_rate(&self) -> Result<u32> {
        match self.source {
            Some(Source::Module { rate, .. }) => Ok(rate),
            _ => Err(BasicError::new("Effects play over MOD file")),
        }
    }

    /// Plays a WAV file over the module, replacing any previous effect.
    pub fn play_effect(&mut self, track: &Track) -> Result<()> {
        let rate = self.effect_rate()?;
        let effect = Stream::open(FileKind::Wav, track)?;
        if effect.rate() != rate {
            return Err(BasicError::new(format!("Sample rate must be {rate}Hz")));
        }
        (self.effect, self.completed) = (Some(Box::new(effect)), false);
        Ok(())
    }

    pub fn play_speech(&mut self, speech: Speech) -> Result<()> {
        self.check_free()?;
        self.start(Source::Speech(Box::new(speech)));
        Ok(())
    }

    pub fn play_waveform(&mut self, waveform: Waveform) -> Result<()> {
        self.check_free()?;
        self.start(Source::Waveform(waveform));
        Ok(())
    }

    pub fn pause(&mut self) -> Result<()> {
        if self.paused || matches!(self.source, None | Some(Source::Speech(_))) {
            return Err(BasicError::new("Nothing playing"));
        }
        self.paused = true;
        Ok(())
    }

    pub fn resume(&mut self) -> Result<()> {
        if std::mem::take(&mut self.paused) {
            Ok(())
        } else {
            Err(BasicError::new("Nothing to resume"))
        }
    }

    fn start(&mut self, source: Source) {
        self.stop();
        self.source = Some(source);
    }

    /// Calls `play` on every active sound, then drops those that have ended.
    fn for_each_sound(&mut self, mut play: impl FnMut(&mut dyn Sound)) {
        let Some(source) = self.source.as_mut().filter(|_| !self.paused) else { return };
        play(source.sound_mut());
        if let Some(effect) = &mut self.effect {
            play(&mut **effect);
        }
        self.completed |= self.effect.take_if(|effect| effect.is_finished()).is_some();
        self.completed |= self.source.take_if(|source| source.sound().is_finished()).is_some();
    }

    fn gains(&self) -> [f32; 2] {
        match self.source {
            Some(Source::Voices(_) | Source::Waveform(_)) => [1.0; 2],
            // Half each for the module and its effect.
            Some(Source::Module { .. }) => {
                self.volume.map(|volume| level::volume_to_gain(volume) / 2.0)
            }
            _ => self.volume.map(level::volume_to_gain),
        }
    }
}

const NANOS_PER_SECOND: u128 = 1_000_000_000;

/// Converts `time` to frames, rounding down.
fn time_to_frames(time: Time) -> u64 {
    (time.0.max(0) as u128 * u128::from(SAMPLE_RATE) / NANOS_PER_SECOND) as u64
}

/// Converts `frames` to a time, rounding up.
fn frames_to_time(frames: u64) -> Time {
    let nanos = (u128::from(frames) * NANOS_PER_SECOND).div_ceil(SAMPLE_RATE.into());
    i64::try_from(nanos).map_or(Time::NEVER, Time)
}
