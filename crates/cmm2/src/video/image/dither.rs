//! Error-diffusion dithering for LOAD JPG.

use super::Image;
use crate::{BasicError, Result, check_range};

/// Each neighbour's column offset, row offset and share of the error in sixteenths.
type Kernel = &'static [(isize, usize, i32)];

const FLOYD_STEINBERG: Kernel = &[(1, 0, 7), (-1, 1, 3), (0, 1, 5), (1, 1, 1)];
/// The board omits Atkinson's sixth neighbour, two rows down.
const ATKINSON: Kernel = &[(1, 0, 2), (2, 0, 2), (-1, 1, 2), (0, 1, 2), (1, 1, 2)];

/// A dithering algorithm and the colours that it reduces an image to.
#[derive(Clone, Copy, Debug)]
pub struct Dither {
    kernel: Kernel,
    /// The bits of red, green and blue.
    channel_bits: [u32; 3],
}

impl Dither {
    /// Decodes the `mode` of LOAD JPG, where -1 is no dithering.
    pub fn from_mode(mode: i64) -> Result<Option<Self>> {
        let channel_bits = match check_range(mode, -1, 7)? {
            -1 => return Ok(None),
            0 | 4 => [1, 2, 1],
            1 | 5 => [2, 2, 2],
            2 | 6 => [3, 3, 2],
            _ => return Err(BasicError::new("RGB565 dithering not yet supported")),
        };
        Ok(Some(Self { kernel: if mode < 4 { FLOYD_STEINBERG } else { ATKINSON }, channel_bits }))
    }
}

/// Returns the nearest to `level` of the `2^bits` evenly spaced levels from 0 to 255.
fn quantize_level(level: i32, bits: u32) -> i32 {
    let max_index = (1 << bits) - 1;
    (level * max_index + 127) / 255 * 255 / max_index
}

impl Image {
    /// Reduces the colours, and adds each pixel's quantisation error to its later neighbours.
    pub fn dither(&mut self, Dither { kernel, channel_bits }: Dither) {
        let width = self.0.width() as usize;
        let mut errors = [vec![[0; 3]; width], vec![[0; 3]; width]];
        for row in self.0.rows_mut() {
            for (x, pixel) in row.enumerate() {
                for (channel, bits) in channel_bits.into_iter().enumerate() {
                    let level = (i32::from(pixel[channel]) + errors[0][x][channel]).clamp(0, 255);
                    let quantized = quantize_level(level, bits);
                    pixel[channel] = quantized as u8;
                    for &(dx, dy, share) in kernel {
                        if let Some(error) = errors[dy].get_mut(x.wrapping_add_signed(dx)) {
                            error[channel] += (level - quantized) * share / 16;
                        }
                    }
                }
            }
            errors.swap(0, 1);
            errors[1].fill([0; 3]);
        }
    }
}
