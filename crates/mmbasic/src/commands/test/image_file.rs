//! The test runner's PNG files, and how they are told from a program's own images.
//!
//! `hero.png` beside `hero.bas` can be a golden or a sprite. The runner tags each PNG that it
//! writes with a text chunk.
//!
//! Invariant: `--update` replaces an `x.png` only if it has that tag.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result};
use image::RgbImage;

use crate::desktop::output_file::replace_file;

const TAG_KEYWORD: &str = "Software";
const TAG_TEXT: &str = "mmbasic test";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageOrigin {
    /// Tagged by the test runner.
    TestRunner,
    /// Untagged, but encoded as mmbasic encodes a screen. It is a screenshot or a golden from
    /// version 0.1.0, and the file does not say which.
    Screenshot,
    Other,
}

pub fn detect_origin(path: &Path) -> ImageOrigin {
    if has_tag(path).unwrap_or(false) {
        ImageOrigin::TestRunner
    } else if has_screenshot_header(path).unwrap_or(false) {
        ImageOrigin::Screenshot
    } else {
        ImageOrigin::Other
    }
}

fn has_tag(path: &Path) -> Result<bool> {
    let reader = png::Decoder::new(BufReader::new(File::open(path)?)).read_info()?;
    let chunks = &reader.info().uncompressed_latin1_text;
    Ok(chunks.iter().any(|chunk| chunk.keyword == TAG_KEYWORD && chunk.text == TAG_TEXT))
}

/// Checks for 8-bit RGB, no chunk between IHDR and IDAT, and zlib's fastest level. Image editors
/// add chunks and compress harder.
fn has_screenshot_header(path: &Path) -> Result<bool> {
    let mut header = [0; 43];
    File::open(path)?.read_exact(&mut header)?;
    Ok(header[24..29] == [8, 2, 0, 0, 0] && header[37..] == *b"IDAT\x78\x01")
}

pub fn load_image(path: &Path) -> Result<RgbImage> {
    let image = image::open(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(image.into_rgb8())
}

pub fn save_tagged_image(image: &RgbImage, path: &Path) -> Result<()> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, image.width(), image.height());
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    encoder.add_text_chunk(TAG_KEYWORD.into(), TAG_TEXT.into())?;
    let mut writer = encoder.write_header()?;
    writer.write_image_data(image)?;
    writer.finish()?;
    replace_file(path, bytes.as_slice())
}
