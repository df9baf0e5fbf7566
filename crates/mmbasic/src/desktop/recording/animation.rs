//! Encodes a run as an animated GIF.
//!
//! A frame is written when the next one arrives, which determines its delay, and only its changed
//! rectangle is encoded. A GIF has one size: that of the first non-blank frame. Later modes are
//! scaled to it.

use std::collections::HashMap;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::ops::Range;

use anyhow::Result;
use gif::{Encoder, Repeat};
use mmbasic_cmm2::Time;
use mmbasic_cmm2::video::{Frame, Viewport};

use super::{is_blank, to_rgb};

/// In centiseconds, as are all GIF times. Viewers lengthen a shorter delay.
const MIN_DELAY: i64 = 2;
/// The minimum delay of the last frame, before the animation loops.
const MIN_LAST_DELAY: i64 = 100;
/// From 1 to 30. It is used only for a frame of more than 256 colours.
const QUANTISER_SPEED: i32 = 20;

pub struct Animation {
    file: File,
    canvas: Option<Canvas>,
}

struct Canvas {
    encoder: Encoder<BufWriter<File>>,
    size: (usize, usize),
    /// The image after the last written frame. Empty before the first.
    written: Vec<u32>,
    pending: Vec<u32>,
    pending_since: i64,
}

impl Animation {
    pub fn new(file: File) -> Self {
        Self { file, canvas: None }
    }

    pub fn add_frame(&mut self, frame: &Frame, now: Time) -> Result<()> {
        if self.canvas.is_none() && !is_blank(frame) {
            self.canvas = Some(Canvas::new(&self.file, frame)?);
        }
        self.canvas.as_mut().map_or(Ok(()), |canvas| canvas.add_frame(frame, to_centiseconds(now)))
    }

    pub fn finish(self, last: &Frame, now: Time) -> Result<()> {
        let mut canvas = self.canvas.map_or_else(|| Canvas::new(&self.file, last), Ok)?;
        canvas.add_frame(last, to_centiseconds(now))?;
        canvas
            .write_pending_frame(to_centiseconds(now).max(canvas.pending_since + MIN_LAST_DELAY))?;
        Ok(canvas.encoder.into_inner()?.flush()?)
    }
}

impl Canvas {
    fn new(file: &File, first: &Frame) -> Result<Self> {
        let (width, height) = (first.width, first.height);
        let file = BufWriter::new(file.try_clone()?);
        let mut encoder = Encoder::new(file, width as u16, height as u16, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        let (written, pending) = (Vec::new(), first.pixels.clone());
        Ok(Self { encoder, size: (width, height), written, pending, pending_since: 0 })
    }

    fn add_frame(&mut self, frame: &Frame, now: i64) -> Result<()> {
        let mut scaled = Vec::new();
        let pixels = if (frame.width, frame.height) == self.size {
            &frame.pixels
        } else {
            Viewport::fit(frame.aspect, self.size).draw_nearest(frame, &mut scaled);
            &scaled
        };
        if *pixels != self.pending {
            if now - self.pending_since >= MIN_DELAY {
                self.write_pending_frame(now)?;
            }
            self.pending.clone_from(pixels);
        }
        Ok(())
    }

    fn write_pending_frame(&mut self, until: i64) -> Result<()> {
        let (columns, rows) = self.find_changed_area();
        let lines = self.pending.chunks(self.size.0).skip(rows.start).take(rows.len());
        let patch = lines.map(|line| &line[columns.clone()]).collect::<Vec<_>>().concat();
        let (width, height) = (columns.len() as u16, rows.len() as u16);
        let mut gif_frame = match build_exact_palette(&patch) {
            Some((indexes, palette)) => {
                gif::Frame::from_palette_pixels(width, height, indexes, palette, None)
            }
            None => {
                let bytes: Vec<u8> = patch.into_iter().flat_map(to_rgb).collect();
                gif::Frame::from_rgb_speed(width, height, &bytes, QUANTISER_SPEED)
            }
        };
        (gif_frame.left, gif_frame.top) = (columns.start as u16, rows.start as u16);
        gif_frame.delay = u16::try_from(until - self.pending_since).unwrap_or(u16::MAX);
        self.encoder.write_frame(&gif_frame)?;
        self.written.clone_from(&self.pending);
        self.pending_since = until;
        Ok(())
    }

    /// The columns and rows in which `pending` differs from `written`. Never empty.
    fn find_changed_area(&self) -> (Range<usize>, Range<usize>) {
        let (width, height) = self.size;
        if self.written.is_empty() {
            return (0..width, 0..height);
        }
        let lines = self.written.chunks(width).zip(self.pending.chunks(width)).enumerate();
        let changes = lines.filter_map(|(y, (old, new))| {
            let differs = |&x: &usize| old[x] != new[x];
            Some(((0..width).find(differs)?..(0..width).rfind(differs)? + 1, y..y + 1))
        });
        let union = changes.reduce(|(columns, rows), (more, row)| {
            (columns.start.min(more.start)..columns.end.max(more.end), rows.start..row.end)
        });
        union.unwrap_or((0..1, 0..1))
    }
}

/// Returns each pixel's index and the RGB palette, if `pixels` has at most 256 colours. One look-up
/// per run of equal pixels is much faster than the encoder's look-up per pixel.
fn build_exact_palette(pixels: &[u32]) -> Option<(Vec<u8>, Vec<u8>)> {
    let (mut indexes, mut palette) = (Vec::with_capacity(pixels.len()), Vec::new());
    let mut indexes_by_colour = HashMap::new();
    for run in pixels.chunk_by(|a, b| a == b) {
        let index = *indexes_by_colour.entry(run[0]).or_insert_with(|| {
            palette.extend(to_rgb(run[0]));
            palette.len() / 3 - 1
        });
        indexes.resize(indexes.len() + run.len(), u8::try_from(index).ok()?);
    }
    Some((indexes, palette))
}

fn to_centiseconds(time: Time) -> i64 {
    time.0 / Time::from_millis(10).0
}
