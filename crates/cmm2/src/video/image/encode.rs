//! SAVE IMAGE, SAVE COMPRESSED IMAGE and SAVE PNG.

use image::codecs::bmp::BmpEncoder;
use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder, Rgb, RgbImage};

use crate::video::DrawCause;
use crate::video::Video;
use crate::video::transform::validate_area;
use crate::{BasicError, Result};

/// The kind of file that a SAVE command writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputFormat {
    /// 24 bits per pixel.
    Bmp,
    /// 4 or 8 bits per pixel with run-length encoding, or 24 bits for more than 256 colours.
    CompressedBmp,
    Png,
}

/// Returns the distinct colours of `image` in sorted order, or `None` if there are more than 256.
fn collect_palette(image: &RgbImage) -> Option<Vec<[u8; 3]>> {
    let mut palette = Vec::new();
    for &Rgb(colour) in image.pixels() {
        if let Err(index) = palette.binary_search(&colour) {
            if palette.len() == 256 {
                return None;
            }
            palette.insert(index, colour);
        }
    }
    Some(palette)
}

/// Encodes `image` as `BI_RLE4` if `palette` has at most 16 colours, and otherwise as `BI_RLE8`.
fn encode_run_length_bmp(image: &RgbImage, palette: &[[u8; 3]]) -> Vec<u8> {
    const FILE_HEADER_BYTES: u32 = 14;
    const INFO_HEADER_BYTES: u32 = 40;
    const END_OF_LINE: [u8; 2] = [0, 0];
    const END_OF_BITMAP: [u8; 2] = [0, 1];
    // A run at 4 bits alternates between the two nibbles of its byte, so both hold the index.
    let (bits, compression, index_factor) =
        if palette.len() <= 16 { (4, 2, 0x11) } else { (8, 1, 1) };
    let mut data = Vec::new();
    for row in image.as_chunks::<3>().0.chunks(image.width() as usize).rev() {
        for run in row.chunk_by(|a, b| a == b).flat_map(|run| run.chunks(255)) {
            let index = palette.partition_point(|colour| *colour < run[0]);
            data.extend([run.len() as u8, index as u8 * index_factor]);
        }
        data.extend(END_OF_LINE);
    }
    data.extend(END_OF_BITMAP);

    let (colour_count, data_length) = (palette.len() as u32, data.len() as u32);
    let data_offset = FILE_HEADER_BYTES + INFO_HEADER_BYTES + 4 * colour_count;
    let file_header = [data_offset + data_length, 0, data_offset];
    let planes_and_bits = 1 | bits << 16;
    let (width, height) = image.dimensions();
    let info_header = [
        INFO_HEADER_BYTES,
        width,
        height,
        planes_and_bits,
        compression,
        data_length,
        0,
        0,
        colour_count,
        0,
    ];
    let mut file = b"BM".to_vec();
    file.extend(file_header.into_iter().chain(info_header).flat_map(u32::to_le_bytes));
    file.extend(palette.iter().flat_map(|&[red, green, blue]| [blue, green, red, 0]));
    file.extend(data);
    file
}

impl Video {
    /// Encodes the write page, or its `x, y, width, height`, with the colours that `PIXEL()` reports.
    pub fn encode_image(
        &mut self,
        area: Option<[i64; 4]>,
        format: OutputFormat,
    ) -> Result<Vec<u8>> {
        let page = self.write_page;
        let area = area.map_or(Ok(page.bounds()), |area| validate_area(page, area))?;
        let area = self.to_page_rect(page, area);
        let (width, height) = (area.width as u32, area.height as u32);
        self.counters.add(DrawCause::ConvertedPixel, &page, (width * height).into());
        let view = self.view(page);
        let image = RgbImage::from_fn(width, height, |x, y| {
            let [_, channels @ ..] =
                view.colour(area.x + x as i32, area.y + y as i32).to_be_bytes();
            Rgb(channels)
        });
        if format == OutputFormat::CompressedBmp
            && let Some(palette) = collect_palette(&image)
        {
            return Ok(encode_run_length_bmp(&image, &palette));
        }
        let (mut file, colour_type) = (Vec::new(), ExtendedColorType::Rgb8);
        let result = if format == OutputFormat::Png {
            PngEncoder::new(&mut file).write_image(&image, width, height, colour_type)
        } else {
            BmpEncoder::new(&mut file).write_image(&image, width, height, colour_type)
        };
        result.map_err(|error| BasicError::new(error.to_string()))?;
        Ok(file)
    }
}
