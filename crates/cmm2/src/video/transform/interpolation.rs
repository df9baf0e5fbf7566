//! Bilinear interpolation of colours, for IMAGE RESIZE and IMAGE ROTATE.
//!
//! Pixels are decoded to 8-bit channels, interpolated, truncated and encoded again. The opacity is
//! not interpolated: black is transparent and every other colour is opaque.

use super::ImageSource;
use crate::video::colour::{OPAQUE, RGB_BITS};
use crate::video::vector::multiply_add;
use crate::video::{Colour, Depth, Pixel};

/// Blue, green and red from 0 to 255, and a fourth lane that fills a SIMD register.
pub(super) type Channels = [f32; 4];

/// Returns the colour of a stored `pixel`, without its opacity.
#[inline]
pub(super) fn decode_colour(depth: Depth, pixel: Pixel, palette: &[Colour; 256]) -> Colour {
    depth.decode(pixel, palette) & RGB_BITS
}

#[inline]
pub(super) fn split_channels(colour: Colour) -> Channels {
    colour.to_le_bytes().map(f32::from)
}

#[inline]
pub(super) fn join_channels([blue, green, red, _]: Channels) -> Colour {
    u32::from_le_bytes([blue as u8, green as u8, red as u8, 0])
}

/// Returns `start` for a `fraction` of 0, and `end` for 1.
#[inline]
pub(super) fn interpolate(start: Channels, end: Channels, fraction: f32) -> Channels {
    std::array::from_fn(|lane| multiply_add(end[lane] - start[lane], fraction, start[lane]))
}

impl ImageSource {
    /// Returns the pixel to store for an interpolated `colour`, or `None` if it is skipped.
    #[inline]
    pub(super) fn encode_colour(&self, colour: Colour) -> Option<Pixel> {
        let opacity = if colour == 0 { 0 } else { OPAQUE };
        (!self.is_skipped(colour)).then(|| self.page.depth.encode(colour | opacity))
    }
}
