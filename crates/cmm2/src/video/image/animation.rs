//! LOAD GIF: an animation that plays in the background, into the current write page.

use super::{Image, ImageFormat, MAX_PIXELS, check_size, invalid_file_error, to_opaque_colour};
use crate::text_file::load_error;
use crate::video::DrawCause;
use crate::video::{Rect, Video};
use crate::{Result, Time};
use gif::{DecodeOptions, DisposalMethod, Frame};
use image::{Rgba, RgbaImage};

/// The limit on the pixels of all frames together. Each pixel takes one byte.
const MAX_FRAME_PIXELS: u64 = 4 * MAX_PIXELS;
/// The bytes charged per frame besides its pixels, so that many tiny frames also reach the limit.
const FRAME_OVERHEAD: u64 = 1024;

pub(in crate::video) struct Animation {
    frames: Vec<Frame<'static>>,
    /// The global palette, for frames without a local one.
    palette: Vec<u8>,
    corner: (i32, i32),
    current: usize,
    deadline: Time,
    /// The pixels under the current frame, row by row, if its disposal method restores them.
    saved_pixels: Vec<u32>,
}

/// Decodes the first frame of the GIF file called `name`, up to its right and bottom edges.
pub(super) fn decode_first_frame(name: &str, file: &[u8]) -> Result<RgbaImage> {
    let Animation { frames, palette, .. } = Animation::decode(name, file, (0, 0))?;
    let frame = &frames[0];
    let [left, top, width, height] =
        [frame.left, frame.top, frame.width, frame.height].map(u32::from);
    check_size(name, left + width, top + height)?;
    let colours = frame.palette.as_ref().unwrap_or(&palette).as_chunks().0;
    let read_pixel = |x: u32, y: u32| {
        let index = frame.buffer[(y.checked_sub(top)? * width + x.checked_sub(left)?) as usize];
        let &[red, green, blue] = colours.get(usize::from(index))?;
        Some([red, green, blue, if frame.transparent == Some(index) { 0 } else { 255 }])
    };
    Ok(RgbaImage::from_fn(left + width, top + height, |x, y| {
        Rgba(read_pixel(x, y).unwrap_or_default())
    }))
}

impl Animation {
    /// The whole file is decoded at once, so that damage is reported by the command that loads it.
    fn decode(name: &str, file: &[u8], corner: (i32, i32)) -> Result<Self> {
        let invalid = |error| invalid_file_error(name, "GIF", error);
        let mut decoder = DecodeOptions::new().read_info(file).map_err(invalid)?;
        let palette = decoder.global_palette().unwrap_or_default().to_vec();
        let (mut frames, mut total) = (Vec::new(), 0);
        loop {
            let mut frame = match decoder.next_frame_info() {
                Ok(Some(frame)) => frame.clone(),
                Ok(None) => break,
                // Many files lack the trailer, or have padding in its place.
                Err(_) if !frames.is_empty() => break,
                Err(error) => return Err(invalid(error)),
            };
            check_size(name, frame.width.into(), frame.height.into())?;
            let mut pixels = vec![0; decoder.buffer_size()];
            total += pixels.len() as u64 + FRAME_OVERHEAD;
            if total > MAX_FRAME_PIXELS {
                return Err(load_error(
                    name,
                    format!("its frames are over {MAX_FRAME_PIXELS} pixels"),
                ));
            }
            decoder.read_into_buffer(&mut pixels).map_err(invalid)?;
            frame.buffer = pixels.into();
            frames.push(frame);
        }
        if frames.is_empty() {
            return Err(load_error(name, "it has no frames"));
        }
        Ok(Self {
            frames,
            palette,
            corner,
            current: 0,
            deadline: Time::ZERO,
            saved_pixels: Vec::new(),
        })
    }

    fn area(&self) -> Rect {
        let (frame, (x, y)) = (&self.frames[self.current], self.corner);
        let (x, y) = (x.saturating_add(frame.left.into()), y.saturating_add(frame.top.into()));
        Rect::new(x, y, frame.width.into(), frame.height.into())
    }

    fn draw(&mut self, video: &mut Video, now: Time) {
        let (frame, area, page) = (&self.frames[self.current], self.area(), video.write_page);
        if frame.dispose == DisposalMethod::Previous {
            let view = video.view(page);
            let row = |y| area.columns().map(move |x| view.pixel(x, y));
            self.saved_pixels = area.rows().flat_map(row).collect();
        }
        let mut pixels = [None; 256];
        let colours = frame.palette.as_ref().unwrap_or(&self.palette).as_chunks().0;
        for (pixel, colour) in pixels.iter_mut().zip(colours) {
            *pixel = Some(page.depth.encode(to_opaque_colour(*colour)));
        }
        if let Some(index) = frame.transparent {
            pixels[usize::from(index)] = None;
        }
        let indices = &frame.buffer[..];
        // A frame needs only palette look-ups, so it is counted as a transparent copy.
        let mut surface = video.surface();
        let pixel_count = surface
            .paint_each(area, |x, y| pixels[usize::from(indices[(y * area.width + x) as usize])]);
        surface.counters.count_pixel_loop(DrawCause::KeyedPixel, &page, pixel_count);
        self.deadline = (self.deadline + Time::from_millis(10) * frame.delay.into()).max(now);
    }

    fn advance(&mut self, video: &mut Video, now: Time) {
        let area = self.area();
        match self.frames[self.current].dispose {
            DisposalMethod::Background => video.surface().fill(area, 0),
            DisposalMethod::Previous => {
                let saved_pixels =
                    |x, y| self.saved_pixels.get((y * area.width + x) as usize).copied();
                video.surface().paint_each(area, saved_pixels);
            }
            DisposalMethod::Any | DisposalMethod::Keep => {}
        }
        self.current = (self.current + 1) % self.frames.len();
        self.draw(video, now);
    }
}

impl Video {
    /// `LOAD GIF`: draws the first frame of the file called `name`, and plays any others in a loop.
    pub fn play_gif(
        &mut self,
        name: &str,
        file: &[u8],
        (x, y): (i32, Option<i32>),
        now: Time,
    ) -> Result<()> {
        if ImageFormat::detect(file).is_some_and(|format| format != ImageFormat::Gif) {
            self.draw_image(&Image::decode(name, file, ImageFormat::Gif)?, x, y, 0);
            return Ok(());
        }
        let mut animation = Animation::decode(name, file, (x, self.top_row(y)))?;
        animation.deadline = now;
        animation.draw(self, now);
        self.animation = (animation.frames.len() > 1).then_some(animation);
        Ok(())
    }

    pub fn stop_gif(&mut self) {
        self.animation = None;
    }

    /// Draws the next frame if its deadline has passed.
    pub(in crate::video) fn advance_animation(&mut self, now: Time) {
        if let Some(mut animation) = self.animation.take_if(|animation| animation.deadline <= now) {
            animation.advance(self, now);
            self.animation = Some(animation);
        }
    }
}
