//! Files that record a run: the last screen, an animation and the sound.

mod animation;
mod sound;

use std::fs::File;

use anyhow::{Context, Result};
use image::{ImageFormat, RgbImage};
use mmbasic_cmm2::Time;
use mmbasic_cmm2::video::Frame;

use super::output_file::{OutputFile, OutputGuard, OutputOption, describe_write_error};
use crate::options::RunOptions;
use animation::Animation;
use sound::Sound;

/// The format of the mixer's output.
pub const SAMPLE_RATE: u32 = 44_100;
pub const CHANNELS: u16 = 2;

const SCREENSHOT: OutputOption = OutputOption { name: "--screenshot", extensions: &["png"] };
const RECORD: OutputOption = OutputOption { name: "--record", extensions: &["gif"] };
const WAV: OutputOption = OutputOption { name: "--wav", extensions: &["wav"] };

/// Returns one image pixel for each pixel of `frame`, ignoring its aspect ratio.
pub fn to_image(frame: &Frame) -> RgbImage {
    RgbImage::from_fn(frame.width as u32, frame.height as u32, |x, y| {
        to_rgb(frame.pixels[y as usize * frame.width + x as usize]).into()
    })
}

pub fn is_blank(frame: &Frame) -> bool {
    frame.pixels.iter().all(|&pixel| pixel == frame.pixels[0])
}

pub fn encode_png(frame: &Frame) -> Result<Vec<u8>> {
    let mut png = std::io::Cursor::new(Vec::new());
    to_image(frame).write_to(&mut png, ImageFormat::Png)?;
    Ok(png.into_inner())
}

fn to_rgb(pixel: u32) -> [u8; 3] {
    let [_, red, green, blue] = pixel.to_be_bytes();
    [red, green, blue]
}

/// `--screenshot`, `--record` and `--wav`. The last two are streamed to disk, so memory use is
/// constant. No destination changes before [`finish`](Self::finish).
#[derive(Default)]
pub struct Recordings {
    screenshot: Option<OutputFile>,
    animation: Option<Recording<Animation>>,
    sound: Option<Recording<Sound>>,
}

struct Recording<Encoder> {
    output: OutputFile,
    /// The encoder, or its first error.
    encoder: Result<Encoder>,
}

impl Recordings {
    pub fn open(options: &RunOptions, guard: &mut OutputGuard) -> Result<Self> {
        let screenshot = guard.open_optional(SCREENSHOT, options.screenshot.as_deref())?;
        let animation = guard.open_optional(RECORD, options.record.as_deref())?;
        let sound = guard.open_optional(WAV, options.wav.as_deref())?;
        Ok(Self {
            screenshot,
            animation: animation
                .map(|output| Recording::new(output, |file| Ok(Animation::new(file)))),
            sound: sound.map(|output| Recording::new(output, Sound::new)),
        })
    }

    pub fn wants_frames(&self) -> bool {
        self.animation.is_some()
    }

    pub fn needs_audio(&self) -> bool {
        self.sound.is_some()
    }

    pub fn has_failed(&self) -> bool {
        self.animation.as_ref().is_some_and(|recording| recording.encoder.is_err())
            || self.sound.as_ref().is_some_and(|recording| recording.encoder.is_err())
    }

    pub fn add_frame(&mut self, frame: &Frame, now: Time) {
        if let Some(recording) = &mut self.animation {
            recording.write(|animation| animation.add_frame(frame, now));
        }
    }

    pub fn add_audio(&mut self, samples: &[i16], now: Time) {
        if let Some(recording) = &mut self.sound {
            recording.write(|sound| sound.add_samples(samples, now));
        }
    }

    /// Commits every output, even if an earlier one fails, and returns the first error.
    pub fn finish(self, now: Time, mut render_screen: impl FnMut() -> Frame) -> Result<()> {
        let screenshot = self
            .screenshot
            .map_or(Ok(()), |output| output.commit_bytes(&encode_png(&render_screen())?));
        let animation = self.animation.map_or(Ok(()), |recording| {
            recording.finish(|animation| animation.finish(&render_screen(), now))
        });
        let sound =
            self.sound.map_or(Ok(()), |recording| recording.finish(|sound| sound.finish(now)));
        animation.and(sound).and(screenshot)
    }
}

impl<Encoder> Recording<Encoder> {
    fn new(output: OutputFile, create_encoder: fn(File) -> Result<Encoder>) -> Self {
        Self { encoder: output.create_writer().and_then(create_encoder), output }
    }

    fn write(&mut self, write: impl FnOnce(&mut Encoder) -> Result<()>) {
        if let Ok(Err(error)) = self.encoder.as_mut().map(write) {
            self.encoder = Err(error);
        }
    }

    fn finish(self, finish: impl FnOnce(Encoder) -> Result<()>) -> Result<()> {
        self.encoder.and_then(finish).with_context(|| describe_write_error(self.output.path()))?;
        self.output.commit()
    }
}
