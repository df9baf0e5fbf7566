//! Compares a test's last screen with its expected image.

use std::path::Path;

use anyhow::{Result, ensure};
use image::{Rgb, RgbImage};

use super::discovery::TestFiles;
use super::image_file::{ImageOrigin, detect_origin, load_image, save_tagged_image};
use crate::output::display_path;

/// Writes `x.actual.png` or `x.diff.png`, unless another program's file has that name.
fn save_report_image(image: &RgbImage, path: &Path) -> Result<()> {
    ensure!(
        !path.exists() || detect_origin(path) != ImageOrigin::Other,
        "the screen differs, and {} is not a test's file: rename it",
        display_path(path)
    );
    save_tagged_image(image, path)
}

/// If `actual` differs from the expected image, saves it and describes the difference.
pub fn diff_image(files: &TestFiles, actual: &RgbImage) -> Result<Option<String>> {
    let expected = load_image(&files.expected_image)?;
    if expected == *actual {
        return Ok(None);
    }
    save_report_image(actual, &files.actual_image)?;
    let (name, actual_name) =
        (display_path(&files.expected_image), display_path(&files.actual_image));
    let ((width, height), (expected_width, expected_height)) =
        (actual.dimensions(), expected.dimensions());
    if (width, height) != (expected_width, expected_height) {
        return Ok(Some(format!(
            "the screen is {width}x{height}, but {name} is {expected_width}x{expected_height}: \
             see {actual_name}\n"
        )));
    }
    let (mut count, mut first) = (0, None);
    // Differing pixels are magenta, over a dim grey copy of the expected image.
    let difference = RgbImage::from_fn(width, height, |x, y| {
        if expected[(x, y)] == actual[(x, y)] {
            return Rgb([expected[(x, y)].0.iter().map(|level| level / 9).sum(); 3]);
        }
        count += 1;
        first.get_or_insert((x, y));
        Rgb([255, 0, 255])
    });
    save_report_image(&difference, &files.difference_image)?;
    let (x, y) = first.unwrap_or_default();
    Ok(Some(format!(
        "the screen differs from {name} in {count} of its pixels, first at {x},{y}: \
         see {actual_name} and {}\n",
        display_path(&files.difference_image)
    )))
}
