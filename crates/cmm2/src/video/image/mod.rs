//! Image files: LOAD BMP, PNG and JPG.
//!
//! Files arrive as bytes. Every kind that the decoders know is accepted, which is more than the
//! firmware reads: it refuses progressive JPEG and any PNG that is not 8-bit RGB or RGBA.

mod animation;
mod dither;
mod encode;
mod packed;
mod reduce;

pub(super) use animation::Animation;
pub use dither::Dither;
pub use encode::OutputFormat;
pub use packed::PackedImage;

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageReader, RgbaImage};

use super::colour::OPAQUE;
use super::{Colour, Depth, Page, Pixel, Rect, Video};
use crate::text_file::load_error;
use crate::video::DrawCause;
use crate::video::counters::count_pixels;
use crate::{BasicError, Result};

/// The largest image: twice the area of the largest framebuffer.
const MAX_PIXELS: u64 = 4096 * 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageFormat {
    Bmp,
    Png,
    Jpeg,
    Gif,
}

impl ImageFormat {
    /// Returns the format whose signature starts `file`.
    fn detect(file: &[u8]) -> Option<Self> {
        match image::guess_format(file).ok()? {
            image::ImageFormat::Bmp => Some(Self::Bmp),
            image::ImageFormat::Png => Some(Self::Png),
            image::ImageFormat::Jpeg => Some(Self::Jpeg),
            image::ImageFormat::Gif => Some(Self::Gif),
            _ => None,
        }
    }

    /// The default file name extension.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Bmp => "bmp",
            Self::Png => "png",
            Self::Jpeg => "jpg",
            Self::Gif => "gif",
        }
    }
}

/// A decoded image.
pub struct Image(RgbaImage);

fn check_size(name: &str, width: u32, height: u32) -> Result<()> {
    if u64::from(width) * u64::from(height) > MAX_PIXELS {
        return Err(load_error(name, format!("{width}x{height} is over {MAX_PIXELS} pixels")));
    }
    Ok(())
}

fn to_opaque_colour([red, green, blue]: [u8; 3]) -> Colour {
    OPAQUE | u32::from_be_bytes([0, red, green, blue])
}

impl Image {
    /// Decodes the contents of the file called `name`. Its signature decides the format, and
    /// `expected` only words the error for a file without one.
    pub fn decode(name: &str, file: &[u8], expected: ImageFormat) -> Result<Self> {
        let (format, kind) = match ImageFormat::detect(file).unwrap_or(expected) {
            ImageFormat::Gif => return animation::decode_first_frame(name, file).map(Self),
            ImageFormat::Bmp => (image::ImageFormat::Bmp, "BMP"),
            ImageFormat::Png => (image::ImageFormat::Png, "PNG"),
            ImageFormat::Jpeg => (image::ImageFormat::Jpeg, "JPEG"),
        };
        let invalid = |error| invalid_file_error(name, kind, error);
        let decoder = ImageReader::with_format(Cursor::new(file), format).into_decoder();
        let decoder = decoder.map_err(invalid)?;
        let (width, height) = decoder.dimensions();
        check_size(name, width, height)?;
        Ok(Self(DynamicImage::from_decoder(decoder).map_err(invalid)?.into_rgba8()))
    }

    pub fn size(&self) -> (i32, i32) {
        (self.0.width() as i32, self.0.height() as i32)
    }

    /// The colour of a pixel, made opaque: none if its alpha is below `alpha_threshold` sixteenths.
    #[inline]
    pub(super) fn colour(&self, x: i32, y: i32, alpha_threshold: u8) -> Option<Colour> {
        apply_alpha_threshold(self.0.get_pixel(x as u32, y as u32).0, alpha_threshold)
    }

    fn row_from(&self, x: i32, y: i32) -> &[[u8; 4]] {
        &self.0.as_chunks().0[(y * self.size().0 + x) as usize..]
    }
}

#[inline(always)]
fn apply_alpha_threshold(
    [red, green, blue, alpha]: [u8; 4],
    alpha_threshold: u8,
) -> Option<Colour> {
    (alpha >> 4 >= alpha_threshold).then(|| to_opaque_colour([red, green, blue]))
}

fn paint_row(depth: Depth, row: &mut [u8], decoded: &[[u8; 4]], alpha_threshold: u8) {
    // With the depth compiled in and an unconditional store, the loop vectorises.
    #[inline(always)]
    fn paint<const N: usize>(
        depth: Depth,
        row: &mut [u8],
        decoded: &[[u8; 4]],
        alpha_threshold: u8,
    ) {
        for (bytes, &channels) in row.as_chunks_mut::<N>().0.iter_mut().zip(decoded) {
            let pixel = apply_alpha_threshold(channels, alpha_threshold)
                .map_or(depth.load(bytes), |colour| depth.encode(colour));
            depth.store(bytes, pixel);
        }
    }
    match depth {
        Depth::Eight => paint::<1>(Depth::Eight, row, decoded, alpha_threshold),
        Depth::Twelve => paint::<2>(Depth::Twelve, row, decoded, alpha_threshold),
        Depth::Sixteen => paint::<2>(Depth::Sixteen, row, decoded, alpha_threshold),
        Depth::ThirtyTwo => paint::<4>(Depth::ThirtyTwo, row, decoded, alpha_threshold),
    }
}

fn invalid_file_error(name: &str, kind: &str, error: impl std::fmt::Display) -> BasicError {
    load_error(name, format!("it is damaged or not a {kind} file")).with_hint(error.to_string())
}

impl Video {
    /// Paints `area` of `page` with the pixels that `pixel_at` returns for coordinates within
    /// `area`.
    pub(super) fn paint_pixels(
        &mut self,
        page: Page,
        area: Rect,
        pixel_at: impl Fn(i32, i32) -> Option<Pixel>,
    ) {
        let mut surface = self.surface_of(page);
        let pixel_count = surface.paint_each(area, pixel_at);
        self.counters.add(DrawCause::ConvertedPixel, &page, pixel_count);
    }

    /// The row of the write page that an image starts on: the top one unless `y` names another.
    fn top_row(&self, y: Option<i32>) -> i32 {
        y.map_or(0, |y| self.to_page_rect(self.write_page, Rect::new(0, y, 1, 1)).y)
    }

    /// `LOAD BMP`, `JPG` and `PNG`: draws as much of `image` as fits on the write page. Pixels whose
    /// alpha is below `alpha_threshold` sixteenths are skipped.
    pub fn draw_image(&mut self, image: &Image, x: i32, y: Option<i32>, alpha_threshold: u8) {
        let y = self.top_row(y);
        let ((width, height), depth) = (image.size(), self.depth);
        let visible = Rect::new(x, y, width, height).intersection(self.write_page.bounds());
        let mut surface = self.surface();
        for row in visible.rows() {
            let decoded = image.row_from(visible.x - x, row - y);
            surface.edit_row(row, visible.columns(), |row| {
                paint_row(depth, row, decoded, alpha_threshold)
            });
        }
        self.counters.add(DrawCause::ConvertedPixel, &self.write_page, count_pixels(visible));
    }
}
