//! One of a song's channels: how notes and effects change its pitch and volume, tick by tick.

use super::module::{Effect, Module, Note, Sample};
use super::voice::Voice;
use std::f64::consts::TAU;

/// A PAL Amiga plays a sample at this rate divided by the period.
const AMIGA_CLOCK: f64 = 3_546_895.0;
/// Wider than the Amiga's three octaves, since trackers for the PC used more.
const MIN_PERIOD: i16 = 14;
const MAX_PERIOD: i16 = 4095;
/// The Amiga's highest note, at which an upward slide stops.
const MIN_SLIDE_PERIOD: i16 = 113;
/// The Amiga's lowest note, at which a fine downward slide stops.
const MAX_FINE_SLIDE_PERIOD: i16 = 856;

#[derive(Clone, Debug, Default)]
pub(super) struct Channel {
    pub voice: Voice,
    note: Note,
    sample: Sample,
    period: i16,
    volume: i16,
    portamento_target: i16,
    portamento_speed: u8,
    offset: u8,
    vibrato: Lfo,
    tremolo: Lfo,
    loop_row: usize,
    loops_left: u8,
}

impl Channel {
    pub fn start_row(&mut self, note: Note) {
        self.note = note;
        match note.effect {
            Effect::TonePortamento(speed @ 1..) => self.portamento_speed = speed,
            Effect::Offset(pages @ 1..) => self.offset = pages,
            Effect::Vibrato(speed, depth) => self.vibrato.set(speed, depth),
            Effect::Tremolo(speed, depth) => self.tremolo.set(speed, depth),
            Effect::VibratoShape(shape) => self.vibrato.shape = shape,
            Effect::TremoloShape(shape) => self.tremolo.shape = shape,
            _ => {}
        }
    }

    /// Marks `row` as the loop start if `times` is 0. Otherwise returns the row to jump to, if any.
    pub fn loop_back(&mut self, times: u8, row: usize) -> Option<usize> {
        if times == 0 {
            self.loop_row = row;
            return None;
        }
        self.loops_left = self.loops_left.checked_sub(1).unwrap_or(times);
        (self.loops_left > 0).then_some(self.loop_row)
    }

    pub fn play_tick(&mut self, tick: u32, module: &Module) {
        let effect = self.note.effect;
        let note_tick = if let Effect::Delay(ticks) = effect { ticks.into() } else { 0 };
        if tick == note_tick {
            self.trigger_note(module);
        }
        let (mut period_offset, mut volume_offset, mut semitones) = (0, 0, 0);
        match effect {
            Effect::Cut(cut_tick) if tick == cut_tick.into() => self.volume = 0,
            Effect::Volume(volume) => self.volume = volume.into(),
            Effect::FinePortamento(delta) if tick == 0 => {
                self.slide_period(delta, MAX_FINE_SLIDE_PERIOD)
            }
            Effect::FineVolumeSlide(delta) if tick == 0 => self.slide_volume(delta),
            _ if tick == 0 => {}
            Effect::Arpeggio(second, third) => semitones = [0, second, third][tick as usize % 3],
            Effect::Portamento(delta) => self.slide_period(delta, MAX_PERIOD),
            Effect::TonePortamento(_) | Effect::TonePortamentoAndVolumeSlide(_) => {
                self.slide_to_target()
            }
            Effect::Vibrato(..) | Effect::VibratoAndVolumeSlide(_) => {
                period_offset = self.vibrato.next_value() / 128
            }
            Effect::Tremolo(..) => volume_offset = self.tremolo.next_value() / 64,
            Effect::Retrigger(interval) if tick.is_multiple_of(interval.into()) => {
                self.voice.start(self.sample, 0);
            }
            _ => {}
        }
        if let Effect::VolumeSlide(delta)
        | Effect::TonePortamentoAndVolumeSlide(delta)
        | Effect::VibratoAndVolumeSlide(delta) = effect
            && tick > 0
        {
            self.slide_volume(delta);
        }
        let eighths = 8.0 * f64::from(semitones) + f64::from(self.sample.finetune);
        let period = (self.period + period_offset).max(MIN_PERIOD);
        let rate = AMIGA_CLOCK / f64::from(period) * libm::exp2(eighths / 96.0);
        // A channel that has had no note is silent, even after a sample number.
        let volume = if self.period == 0 { 0 } else { (self.volume + volume_offset).clamp(0, 64) };
        self.voice.set_rate_and_volume(rate, volume as u8);
    }

    /// Applies the row's sample and period, once even if the row is repeated.
    fn trigger_note(&mut self, module: &Module) {
        let Note { sample, period, effect } = self.note;
        self.note = Note { effect, ..Note::default() };
        if let Some(index) = sample.checked_sub(1) {
            self.sample = module.sample(index.into());
            self.volume = self.sample.volume.into();
        }
        if let Effect::Finetune(finetune) = effect {
            self.sample.finetune = finetune;
        }
        match effect {
            _ if period == 0 && sample == 0 => {}
            _ if period == 0 => self.voice.queue(self.sample),
            Effect::TonePortamento(_) | Effect::TonePortamentoAndVolumeSlide(_) => {
                self.portamento_target = period as i16;
                if sample > 0 {
                    self.voice.queue(self.sample);
                }
            }
            _ => {
                let pages = if let Effect::Offset(_) = effect { self.offset } else { 0 };
                self.voice.start(self.sample, usize::from(pages) * 256);
                self.period = period as i16;
                self.vibrato.restart();
                self.tremolo.restart();
            }
        }
    }

    /// Adds `delta` to the period. Only the limit in the direction of the slide applies.
    fn slide_period(&mut self, delta: i16, max_period: i16) {
        let period = self.period + delta;
        match delta {
            _ if self.period == 0 => {}
            ..0 => self.period = period.max(MIN_SLIDE_PERIOD),
            0 => {}
            1.. => self.period = period.min(max_period),
        }
    }

    /// Moves the period towards the portamento target, and clears the target on reaching it.
    fn slide_to_target(&mut self) {
        if self.portamento_target > 0 && self.period > 0 {
            let speed = i16::from(self.portamento_speed);
            self.period += (self.portamento_target - self.period).clamp(-speed, speed);
            if self.period == self.portamento_target {
                self.portamento_target = 0;
            }
        }
    }

    fn slide_volume(&mut self, delta: i16) {
        self.volume = (self.volume + delta).clamp(0, 64);
    }
}

/// The low-frequency oscillator of vibrato or tremolo, with 64 steps per cycle.
#[derive(Clone, Debug, Default)]
struct Lfo {
    speed: u8,
    depth: u8,
    /// The low two bits choose sine, ramp or square; the third keeps the phase across notes.
    shape: u8,
    phase: u8,
}

impl Lfo {
    /// A zero keeps the earlier setting.
    fn set(&mut self, speed: u8, depth: u8) {
        self.speed = if speed > 0 { speed } else { self.speed };
        self.depth = if depth > 0 { depth } else { self.depth };
    }

    fn restart(&mut self) {
        if self.shape & 4 == 0 {
            self.phase = 0;
        }
    }

    /// The depth times a wave that peaks at 255.
    fn next_value(&mut self) -> i16 {
        let level = match self.shape & 3 {
            0 => (255.0 * libm::sin(TAU * f64::from(self.phase) / 64.0)) as i16,
            1 => 255 - 8 * i16::from(self.phase),
            _ if self.phase < 32 => 255,
            _ => -255,
        };
        self.phase = (self.phase + self.speed) % 64;
        level * i16::from(self.depth)
    }
}
