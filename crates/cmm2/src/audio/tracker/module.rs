//! The MOD file format.

use crate::{BasicError, Result};

pub(super) const ROWS: usize = 64;
const TITLE_BYTES: usize = 20;
const SAMPLE_HEADER_BYTES: usize = 30;
const ORDER_SLOTS: usize = 128;
/// The byte range of the channel-count signature in a file with 31 samples.
const SIGNATURE: std::ops::Range<usize> = 1080..1084;
const NOTE_BYTES: usize = 4;

/// A song and its samples.
#[derive(Debug)]
pub struct Module {
    channels: usize,
    orders: Vec<u8>,
    notes: Vec<Note>,
    samples: Vec<Sample>,
    sample_data: Vec<i8>,
}

/// A range of the module's sample data.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sample {
    pub start: usize,
    pub length: usize,
    /// The start and end of the part that repeats, counted from `start`.
    pub repeat: Option<(usize, usize)>,
    pub volume: u8,
    /// Eighths of a semitone.
    pub finetune: i8,
}

impl Sample {
    pub fn without_loop(self) -> Self {
        Self { repeat: None, ..self }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Note {
    /// Counted from 1; 0 keeps the channel's sample.
    pub sample: u8,
    /// The Amiga's measure of pitch, lower for higher notes; 0 for no new note.
    pub period: u16,
    pub effect: Effect,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Effect {
    #[default]
    None,
    Arpeggio(u8, u8),
    Portamento(i16),
    FinePortamento(i16),
    TonePortamento(u8),
    TonePortamentoAndVolumeSlide(i16),
    Vibrato(u8, u8),
    VibratoAndVolumeSlide(i16),
    VibratoShape(u8),
    Tremolo(u8, u8),
    TremoloShape(u8),
    Offset(u8),
    VolumeSlide(i16),
    FineVolumeSlide(i16),
    Volume(u8),
    Finetune(i8),
    Retrigger(u8),
    Cut(u8),
    Delay(u8),
    Jump(u8),
    Break(u8),
    Loop(u8),
    RepeatRow(u8),
    Speed(u8),
}

impl Module {
    /// Reads a MOD file. `name` is for the error.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self> {
        Self::read(bytes).ok_or_else(|| BasicError::new(format!("Invalid MOD file: {name}")))
    }

    fn read(bytes: &[u8]) -> Option<Self> {
        // The oldest files have no signature, four channels and 15 samples.
        let signature_channels = bytes.get(SIGNATURE).and_then(parse_channel_count);
        let (sample_count, signature_bytes) =
            if signature_channels.is_some() { (31, 4) } else { (15, 0) };
        let channels = signature_channels.unwrap_or(4);

        let (headers, rest) =
            bytes.get(TITLE_BYTES..)?.split_at_checked(sample_count * SAMPLE_HEADER_BYTES)?;
        let (&[length, _restart], rest) = rest.split_first_chunk()?;
        let (slots, rest) = rest.split_at_checked(ORDER_SLOTS)?;
        let orders = slots.get(..length.into()).filter(|orders| !orders.is_empty())?.to_vec();
        let patterns = usize::from(*slots.iter().max()?) + 1;
        let pattern_bytes = patterns * ROWS * channels * NOTE_BYTES;
        let (notes, data) = rest.get(signature_bytes..)?.split_at_checked(pattern_bytes)?;

        let headers = headers.as_chunks::<SAMPLE_HEADER_BYTES>().0;
        if signature_channels.is_none()
            && headers.iter().any(|header| header[24] > 15 || header[25] > 64)
        {
            return None;
        }
        let mut used = 0;
        let samples = headers.iter().map(|header| {
            let sample = read_sample(header, used, data.len() - used);
            used += sample.length;
            sample
        });
        Some(Self {
            channels,
            orders,
            notes: notes.as_chunks().0.iter().map(read_note).collect(),
            samples: samples.collect(),
            sample_data: data[..used].iter().map(|&byte| byte as i8).collect(),
        })
    }

    pub(super) fn channel_count(&self) -> usize {
        self.channels
    }

    /// How many patterns the song plays before it starts again.
    pub(super) fn order_count(&self) -> usize {
        self.orders.len()
    }

    pub(super) fn row(&self, order: usize, row: usize) -> &[Note] {
        let first = (usize::from(self.orders[order]) * ROWS + row) * self.channels;
        &self.notes[first..][..self.channels]
    }

    /// The sample at `index`, counted from 0. One that the file lacks is empty.
    pub(super) fn sample(&self, index: usize) -> Sample {
        self.samples.get(index).copied().unwrap_or_default()
    }

    pub(super) fn sample_data(&self) -> &[i8] {
        &self.sample_data
    }
}

fn parse_channel_count(signature: &[u8]) -> Option<usize> {
    let digits = match signature {
        b"M.K." | b"M!K!" | b"M&K!" | b"N.T." | b"FLT4" => b"4",
        b"OKTA" | b"OCTA" | b"CD81" => b"8",
        [_, b'C', b'H', b'N'] => &signature[..1],
        [_, _, b'C', b'H' | b'N'] => &signature[..2],
        [b'T', b'D', b'Z', _] => &signature[3..],
        _ => return None,
    };
    str::from_utf8(digits).ok()?.parse().ok().filter(|&channels| channels > 0)
}

/// Files often end before their last sample does, so the length is clamped to `available`.
fn read_sample(header: &[u8; SAMPLE_HEADER_BYTES], start: usize, available: usize) -> Sample {
    let read_byte_count =
        |offset: usize| 2 * usize::from(u16::from_be_bytes([header[offset], header[offset + 1]]));
    let length = read_byte_count(22).min(available);
    let (from, to) = (read_byte_count(26), (read_byte_count(26) + read_byte_count(28)).min(length));
    Sample {
        start,
        length,
        repeat: (to > from + 2).then_some((from, to)),
        volume: header[25].min(64),
        finetune: signed_nibble(header[24]),
    }
}

fn read_note(&[a, b, c, argument]: &[u8; NOTE_BYTES]) -> Note {
    Note {
        sample: a & 0xf0 | c >> 4,
        period: u16::from_be_bytes([a & 0x0f, b]),
        effect: read_effect(c & 0x0f, argument),
    }
}

fn read_effect(command: u8, argument: u8) -> Effect {
    let (high, low) = (argument >> 4, argument & 0x0f);
    let volume_delta = if high > 0 { high.into() } else { -i16::from(low) };
    match (command, high) {
        (0x0, _) if argument > 0 => Effect::Arpeggio(high, low),
        (0x1, _) => Effect::Portamento(-i16::from(argument)),
        (0x2, _) => Effect::Portamento(argument.into()),
        (0x3, _) => Effect::TonePortamento(argument),
        (0x4, _) => Effect::Vibrato(high, low),
        (0x5, _) => Effect::TonePortamentoAndVolumeSlide(volume_delta),
        (0x6, _) => Effect::VibratoAndVolumeSlide(volume_delta),
        (0x7, _) => Effect::Tremolo(high, low),
        (0x9, _) => Effect::Offset(argument),
        (0xa, _) => Effect::VolumeSlide(volume_delta),
        (0xb, _) => Effect::Jump(argument),
        (0xc, _) => Effect::Volume(argument.min(64)),
        (0xd, _) => Effect::Break(high * 10 + low),
        (0xe, 0x1) => Effect::FinePortamento(-i16::from(low)),
        (0xe, 0x2) => Effect::FinePortamento(low.into()),
        (0xe, 0x4) => Effect::VibratoShape(low),
        (0xe, 0x5) => Effect::Finetune(signed_nibble(low)),
        (0xe, 0x6) => Effect::Loop(low),
        (0xe, 0x7) => Effect::TremoloShape(low),
        (0xe, 0x9) if low > 0 => Effect::Retrigger(low),
        (0xe, 0xa) => Effect::FineVolumeSlide(low.into()),
        (0xe, 0xb) => Effect::FineVolumeSlide(-i16::from(low)),
        (0xe, 0xc) => Effect::Cut(low),
        (0xe, 0xd) => Effect::Delay(low),
        (0xe, 0xe) => Effect::RepeatRow(low),
        (0xf, _) => Effect::Speed(argument),
        _ => Effect::None,
    }
}

fn signed_nibble(byte: u8) -> i8 {
    (byte << 4) as i8 >> 4
}
