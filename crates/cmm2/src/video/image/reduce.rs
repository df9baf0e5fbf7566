//! Cropping and shrinking a decoded image before it is drawn.

use image::{Rgba, RgbaImage, imageops};

use super::Image;

impl Image {
    /// Removes the first `column_count` columns and `row_count` rows, which may be all of them.
    pub fn crop(self, column_count: u32, row_count: u32) -> Self {
        if (column_count, row_count) == (0, 0) {
            return self;
        }
        Self(imageops::crop_imm(&self.0, column_count, row_count, u32::MAX, u32::MAX).to_image())
    }

    /// Replaces each square of `factor` by `factor` pixels with its rounded mean. Partial squares
    /// are dropped at the right edge and kept at the bottom edge.
    pub fn shrink(self, factor: u32) -> Self {
        if factor <= 1 {
            return self;
        }
        let (width, height) = self.0.dimensions();
        Self(RgbaImage::from_fn(width / factor, height.div_ceil(factor), |x, y| {
            let rows = y * factor..height.min((y + 1) * factor);
            let pixel_count = rows.len() as u32 * factor;
            let mut sums = [pixel_count / 2; 4];
            for row in rows {
                for pixel in &self.row_from((x * factor) as i32, row as i32)[..factor as usize] {
                    sums = std::array::from_fn(|channel| sums[channel] + u32::from(pixel[channel]));
                }
            }
            Rgba(sums.map(|sum| (sum / pixel_count) as u8))
        }))
    }
}
