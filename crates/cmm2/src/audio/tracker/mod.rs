//! A ProTracker player that can also play the song's samples over it.
//!
//! A song is a list of patterns, a pattern is 64 rows with a note for each channel, and a row
//! lasts `speed` ticks. Notes and effects act on ticks; between ticks the voices are only mixed.

mod channel;
mod module;
mod voice;

pub use module::Module;

use super::{Frame, SAMPLE_RATE, Sound};
use channel::Channel;
use module::{Effect, ROWS};
use voice::Voice;

/// The channels of PLAY MODSAMPLE.
const EXTRA_CHANNELS: usize = 4;
/// A channel's gain on its own side and on the other. This is softer than the Amiga's hard panning.
const SAME_SIDE_GAIN: f32 = 0.25;
const OPPOSITE_SIDE_GAIN: f32 = 0.125;

pub(super) struct Player {
    module: Module,
    channels: Vec<Channel>,
    extra: [Voice; EXTRA_CHANNELS],
    /// The index in the song's order list, and the row in that pattern.
    order: usize,
    row: usize,
    /// The jump target that an effect has set for the end of this row.
    next_order: Option<usize>,
    next_row: Option<usize>,
    tick: u32,
    speed: u32,
    /// How many more times this row's ticks are played.
    row_repeats: u32,
    beats_per_minute: u32,
    /// Frames until the next tick, with the fraction kept so that the tempo does not drift.
    frames_until_tick: f64,
}

impl Player {
    pub fn new(module: Module) -> Self {
        Self {
            channels: vec![Channel::default(); module.channel_count()],
            module,
            extra: Default::default(),
            order: 0,
            row: 0,
            next_order: None,
            next_row: None,
            tick: 0,
            speed: 6,
            row_repeats: 0,
            beats_per_minute: 125,
            frames_until_tick: 0.0,
        }
    }

    /// Plays a sample once, ignoring its loop.
    pub fn play_sample(&mut self, sample: usize, channel: usize, volume: u8, rate: u32) {
        let voice = &mut self.extra[channel];
        voice.start(self.module.sample(sample).without_loop(), 0);
        voice.set_rate_and_volume(f64::from(rate), volume);
    }

    pub fn is_playing(&self, channel: usize) -> bool {
        self.extra.get(channel).is_some_and(Voice::is_playing)
    }

    fn play_tick(&mut self) {
        if self.tick == 0 {
            self.start_row();
        }
        for channel in &mut self.channels {
            channel.play_tick(self.tick % self.speed, &self.module);
        }
        self.frames_until_tick += 2.5 * f64::from(SAMPLE_RATE) / f64::from(self.beats_per_minute);
        self.tick += 1;
        if self.tick >= self.speed * (1 + self.row_repeats) {
            self.end_row();
        }
    }

    fn start_row(&mut self) {
        for (channel, &note) in self.channels.iter_mut().zip(self.module.row(self.order, self.row))
        {
            channel.start_row(note);
            match note.effect {
                Effect::Speed(0) => {}
                Effect::Speed(ticks @ ..32) => self.speed = ticks.into(),
                Effect::Speed(tempo) => self.beats_per_minute = tempo.into(),
                Effect::Jump(order) => self.next_order = Some(order.into()),
                Effect::Break(row) => {
                    self.next_order.get_or_insert(self.order + 1);
                    self.next_row = Some(row.into());
                }
                Effect::Loop(times) => {
                    self.next_row = channel.loop_back(times, self.row).or(self.next_row);
                }
                Effect::RepeatRow(times) => self.row_repeats = times.into(),
                _ => {}
            }
        }
    }

    fn end_row(&mut self) {
        (self.tick, self.row_repeats) = (0, 0);
        let (order, row) = match (self.next_order.take(), self.next_row.take()) {
            (None, None) if self.row + 1 < ROWS => (self.order, self.row + 1),
            (None, None) => (self.order + 1, 0),
            (order, row) => (order.unwrap_or(self.order), row.unwrap_or(0)),
        };
        self.order = if order < self.module.order_count() { order } else { 0 };
        self.row = if row < ROWS { row } else { 0 };
    }

    fn mix(&mut self, out: &mut [Frame]) {
        // Songs with many channels would clip at the level that suits four.
        let headroom = (4.0 / self.channels.len().max(4) as f32).sqrt();
        for (index, channel) in self.channels.iter_mut().enumerate() {
            let pan = if matches!(index % 4, 0 | 3) {
                [SAME_SIDE_GAIN, OPPOSITE_SIDE_GAIN]
            } else {
                [OPPOSITE_SIDE_GAIN, SAME_SIDE_GAIN]
            };
            channel.voice.mix(self.module.sample_data(), pan.map(|gain| gain * headroom), out);
        }
        for voice in &mut self.extra {
            voice.mix(self.module.sample_data(), [SAME_SIDE_GAIN + OPPOSITE_SIDE_GAIN; 2], out);
        }
    }
}

impl Sound for Player {
    fn render(&mut self, mut out: &mut [Frame]) {
        while !out.is_empty() {
            if self.frames_until_tick < 1.0 {
                self.play_tick();
            }
            let (chunk, rest) = out.split_at_mut(out.len().min(self.frames_until_tick as usize));
            self.mix(chunk);
            self.frames_until_tick -= chunk.len() as f64;
            out = rest;
        }
    }

    /// The song position is not observable by a program, so only the extra channels advance.
    fn skip(&mut self, frames: u64) {
        self.extra.iter_mut().for_each(|voice| voice.skip(frames));
    }

    fn min_remaining_frames(&self) -> Option<u64> {
        None
    }
}
