//! The video signal: where the beam is at a given time, and the image that it draws.
//!
//! Every frame starts at an integer multiple of the frame period, on the line above the image.

use super::colour::{RGB_BITS, mix};
use super::{Colour, Depth, Rect, Video};
use crate::Time;

/// An image as the monitor receives it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame {
    pub width: usize,
    pub height: usize,
    /// Rows of `0RGB` pixels, from the top.
    pub pixels: Vec<u32>,
    /// Width over height of the image as a monitor shows it.
    pub aspect: f32,
}

impl Video {
    pub fn frame_period(&self) -> Time {
        self.mode.frame_period
    }

    /// When vertical blanking next begins, strictly after `now`.
    pub fn next_vblank(&self, now: Time) -> Time {
        let (period, lines) = (self.mode.frame_period.0, self.mode.scan_lines);
        // Rounded up, so that the scan line read at that moment is the first blank one.
        let phase = (period * (self.mode.visible_lines() + 1) + lines - 1) / lines;
        now + Time(period - (now - Time(phase)).0.rem_euclid(period))
    }

    /// `GETSCANLINE`.
    pub fn scanline(&self, now: Time) -> i64 {
        let period = self.mode.frame_period.0;
        now.0.rem_euclid(period) * self.mode.scan_lines / period / self.mode.lines_per_row()
    }

    /// Whether [`Self::handle_vblank`] has work to do.
    pub fn has_vblank_work(&self) -> bool {
        self.deferred_copy.is_some() || self.is_input_cursor_shown() || self.animation.is_some()
    }

    /// Performs the board's vertical-blank work: cursor blink, GIF animation and deferred copy.
    pub fn handle_vblank(&mut self, now: Time) {
        self.blink_input_cursor(now);
        self.advance_animation(now);
        if let Some(copy) = self.deferred_copy.take() {
            self.copy_page(copy);
        }
    }

    /// Fills `frame` with what is on the screen: one pixel for each that a program can draw.
    pub fn scan_out(&mut self, frame: &mut Frame) {
        (frame.width, frame.height) = (self.mode.width as usize, self.mode.height as usize);
        frame.aspect = self.mode.aspect();
        frame.pixels.resize(frame.width * frame.height, 0);
        if !self.signal_on {
            return frame.pixels.fill(0);
        }
        self.flush_text();
        let [bottom, top] = self.shown.map(|page| self.flushed_view(page));
        let (palette, backdrop) = (&self.palette.shown, self.backdrop & RGB_BITS);
        for (y, out) in (0..).zip(frame.pixels.chunks_exact_mut(frame.width)) {
            let row = bottom.row(y, 0..self.mode.width);
            match self.depth {
                Depth::Eight => convert_row(out, row, |[index]| palette[usize::from(index)]),
                Depth::Twelve => {
                    out.fill(backdrop);
                    blend_layer(out, row, palette);
                    blend_layer(out, top.row(y, 0..self.mode.width), palette);
                }
                Depth::Sixteen => convert_row(out, row, |bytes| {
                    Depth::Sixteen.decode(u16::from_le_bytes(bytes).into(), palette)
                }),
                Depth::ThirtyTwo => {
                    convert_row(out, row, |bytes| u32::from_le_bytes(bytes) & RGB_BITS)
                }
            }
        }
        self.overlay_input_cursor(frame);
        self.overlay_pointer(frame);
    }

    /// Adds a solid rectangle to a scanned image, in the colour that a page would show.
    pub(super) fn overlay_rect(&self, frame: &mut Frame, area: Rect, colour: Colour) {
        let area = area.intersection(Rect::new(0, 0, self.mode.width, self.mode.height));
        let colour = self.depth.decode(self.depth.encode(colour), &self.palette.shown) & RGB_BITS;
        for y in area.rows() {
            let start = y as usize * frame.width + area.x as usize;
            frame.pixels[start..][..area.width as usize].fill(colour);
        }
    }
}

fn convert_row<const N: usize>(out: &mut [u32], row: &[u8], colour: impl Fn([u8; N]) -> Colour) {
    for (out, bytes) in out.iter_mut().zip(row.as_chunks().0) {
        *out = colour(*bytes);
    }
}

/// Mixes a row of a 12-bit layer into `out`, each pixel by its opacity.
fn blend_layer(out: &mut [u32], row: &[u8], palette: &[Colour; 256]) {
    for (out, bytes) in out.iter_mut().zip(row.as_chunks().0) {
        let colour = Depth::Twelve.decode(u16::from_le_bytes(*bytes).into(), palette);
        match colour >> 24 {
            0 => {}
            15 => *out = colour & RGB_BITS,
            opacity => *out = mix(*out, colour, opacity, 15),
        }
    }
}
