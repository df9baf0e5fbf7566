//! A WAV, FLAC or MP3 file, read a packet at a time and resampled to the output rate.
//!
//! Timing uses the packets' declared lengths, so a packet is decoded only if it is rendered.

use super::{Frame, SAMPLE_RATE, Sound, wav};
use crate::{BasicError, Result};
use mmbasic_vfs::File;
use std::io::{Cursor, Read};
use symphonia::core::codecs::audio::{AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::{Error, Result as DecodeResult};
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::{MediaSourceStream, ReadOnlySource};
use symphonia::core::packet::Packet;

const MAX_RATE: u32 = 96_000;
/// Positions count this many steps to one frame of the file, so that any rate divides exactly.
const STEPS: u64 = SAMPLE_RATE as u64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Wav,
    Flac,
    Mp3,
}

impl FileKind {
    /// The word after PLAY, which is also the file's extension.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Wav => "WAV",
            Self::Flac => "FLAC",
            Self::Mp3 => "MP3",
        }
    }
}

/// An open sound file and the name to report it by.
#[derive(Debug)]
pub struct Track {
    pub name: String,
    pub file: Box<dyn File>,
}

pub(super) struct Stream {
    reader: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    rate: u32,
    /// The current packet, until it is decoded.
    packet: Option<Packet>,
    /// The last frame of the packet before, then this packet's frames.
    frames: Vec<Frame>,
    /// The position in the current packet and its length, in steps. The length is 0 at the end.
    position: u64,
    length: u64,
}

impl Stream {
    pub fn open(kind: FileKind, track: &Track) -> Result<Self> {
        let stream = Self::read_header(&*track.file).map_err(|cause| {
            let name = &track.name;
            match kind {
                FileKind::Mp3 => BasicError::new(format!("Mp3 init: cannot decode {name}")),
                _ => BasicError::new(format!("Invalid {} file: {name}", kind.name())),
            }
            .with_hint(cause.to_string())
        })?;
        if stream.rate > MAX_RATE {
            return Err(BasicError::new("Max 96KHz sample rate"));
        }
        Ok(stream)
    }

    pub fn rate(&self) -> u32 {
        self.rate
    }

    fn read_header(file: &dyn File) -> DecodeResult<Self> {
        let mut file = file.try_clone()?;
        let header = wav::read_canonical_header(&mut file)?;
        let bytes = ReadOnlySource::new(Cursor::new(header).chain(file));
        let source = MediaSourceStream::new(Box::new(bytes), Default::default());
        let probe = symphonia::default::get_probe();
        let reader = probe.probe(&Hint::new(), source, Default::default(), Default::default())?;

        let track = reader.default_track(TrackType::Audio);
        let format = track.and_then(|track| track.codec_params.as_ref()?.audio());
        let format = format.ok_or(Error::DecodeError("no sound in the file"))?;
        let rate = format.sample_rate.filter(|&rate| rate > 0);
        let rate = rate.ok_or(Error::DecodeError("no sample rate"))?;
        let codecs = symphonia::default::get_codecs();
        let decoder = codecs.make_audio_decoder(format, &AudioDecoderOptions::default())?;

        let frames = Vec::new();
        let mut stream =
            Self { reader, decoder, rate, packet: None, frames, position: 0, length: 0 };
        stream.next_packet();
        Ok(stream)
    }

    /// Playback ends at a truncated or invalid packet.
    fn next_packet(&mut self) {
        self.position -= self.length;
        self.packet = self.reader.next_packet().ok().flatten();
        // An MP3 file's first packet may be all encoder delay. It still has to be passed through.
        self.length = self.packet.as_ref().map_or(0, |packet| packet.dur.get().max(1) * STEPS);
    }

    fn decode(&mut self) {
        let Some(packet) = self.packet.take() else { return };
        let last = self.frames.last().copied().unwrap_or_default();
        self.frames = vec![last];
        if let Ok(decoded) = self.decoder.decode(&packet) {
            let channels = decoded.spec().channels().count().max(1);
            let mut samples = vec![0.0f32; decoded.samples_interleaved()];
            decoded.copy_to_slice_interleaved(&mut samples);
            let right = usize::from(channels > 1);
            self.frames.extend(samples.chunks_exact(channels).map(|all| [all[0], all[right]]));
        }
        self.frames.resize((self.length / STEPS) as usize + 1, [0.0; 2]);
    }
}

impl Sound for Stream {
    fn render(&mut self, out: &mut [Frame]) {
        for frame in out {
            if self.length == 0 {
                return;
            }
            self.decode();
            let index = (self.position / STEPS) as usize;
            let blend = (self.position % STEPS) as f32 / STEPS as f32;
            let (from, to) = (self.frames[index], self.frames[index + 1]);
            for (side, sample) in frame.iter_mut().enumerate() {
                *sample += from[side] + (to[side] - from[side]) * blend;
            }
            self.skip(1);
        }
    }

    fn skip(&mut self, frames: u64) {
        self.position = self.position.saturating_add(frames.saturating_mul(self.rate.into()));
        while (1..=self.position).contains(&self.length) {
            self.next_packet();
        }
    }

    fn min_remaining_frames(&self) -> Option<u64> {
        Some(self.length.saturating_sub(self.position).div_ceil(self.rate.into()))
    }
}
