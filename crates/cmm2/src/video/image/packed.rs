//! BLIT MEMORY: the PicoMite's images of sixteen colours, plain or run-length coded.
//!
//! Two 16-bit sizes come first. If either has its top bit set, each byte after them is a colour
//! and a run length; otherwise it is two pixels, the low half first.

use super::to_opaque_colour;
use crate::video::{Rect, Video};
use crate::{BasicError, Result};

const COMPRESSED: u16 = 0x8000;

/// One bit of red, two of green and one of blue.
fn decode_colour(code: u8) -> [u8; 3] {
    [(code >> 3) * 0xFF, [0, 0x40, 0x80, 0xFF][usize::from(code >> 1 & 3)], (code & 1) * 0xFF]
}

/// An image's size and the colour code of each pixel.
pub struct PackedImage {
    width: i32,
    height: i32,
    codes: Vec<u8>,
}

impl PackedImage {
    /// The image that `memory` starts with.
    pub fn read(mut memory: impl Iterator<Item = u8>) -> Result<Self> {
        let truncated_error = || BasicError::new("Not enough data");
        let header: Vec<u8> = memory.by_ref().take(4).collect();
        let [a, b, c, d] = header[..] else { return Err(truncated_error()) };
        let (width, height) = (u16::from_le_bytes([a, b]), u16::from_le_bytes([c, d]));
        let compressed = (width | height) & COMPRESSED != 0;
        let [width, height] = [width, height].map(|size| i32::from(size & !COMPRESSED));
        let count = (width * height) as usize;
        super::check_size("the picture in memory", width as u32, height as u32)?;
        let codes: Vec<u8> = if compressed {
            let run = |byte: u8| std::iter::repeat_n(byte >> 4, usize::from(byte & 15));
            memory.flat_map(run).take(count).collect()
        } else {
            memory.flat_map(|byte| [byte & 15, byte >> 4]).take(count).collect()
        };
        if codes.len() < count {
            return Err(truncated_error());
        }
        Ok(Self { width, height, codes })
    }
}

impl Video {
    /// Draws `image` at (`x`, `y`), skipping the colour code `key`.
    pub fn draw_packed(&mut self, image: &PackedImage, x: i32, y: i32, key: Option<u8>) {
        let &PackedImage { width, height, ref codes } = image;
        let (page, area) = (self.write_page, Rect::new(x, y, width, height));
        self.paint_pixels(page, self.to_page_rect(page, area), |x, y| {
            let code = codes[(y * width + x) as usize];
            (Some(code) != key).then(|| page.depth.encode(to_opaque_colour(decode_colour(code))))
        });
    }
}
