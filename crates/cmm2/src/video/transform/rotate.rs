//! IMAGE ROTATE and IMAGE ROTATE_FAST.

use std::f32::consts::PI;

use super::interpolation::{decode_colour, interpolate, join_channels, split_channels};
use super::{FRACTION_BITS, ImageSource, Sampling, to_fixed_point, validate_area};
use crate::Result;
use crate::video::DrawCause;
use crate::video::counters::count_pixels;
use crate::video::vector::multiply_add;
use crate::video::{Colour, Rect, Video};

/// Returns the position of the centre of `area`, where the first pixel is at 0.
fn compute_centre(area: Rect) -> (f32, f32) {
    ((area.width - 1) as f32 / 2.0, (area.height - 1) as f32 / 2.0)
}

/// Interpolates at (`x`, `y`) in `colours`, which has `area`'s size. The result is black unless all
/// four neighbours exist, so it is black on the last column and row.
#[inline]
fn sample_bilinear(colours: &[Colour], area: Rect, x: f32, y: f32) -> Colour {
    let is_inside = |position: f32, size: i32| (0.0..(size - 1) as f32).contains(&position);
    if !(is_inside(x, area.width) && is_inside(y, area.height)) {
        return 0;
    }
    let (left, top) = (x as i32, y as i32);
    let read_pair = |row: i32| {
        let index = (row * area.width + left) as usize;
        [colours[index], colours[index + 1]]
    };
    let (upper, lower) = (read_pair(top), read_pair(top + 1));
    if upper == lower && upper[0] == upper[1] {
        return upper[0];
    }
    let interpolate_pair = |[first, second]: [Colour; 2]| {
        interpolate(split_channels(first), split_channels(second), x - left as f32)
    };
    join_channels(interpolate(interpolate_pair(upper), interpolate_pair(lower), y - top as f32))
}

impl Video {
    /// `IMAGE ROTATE` and `ROTATE_FAST`: about the centre, into an area of the same size. The
    /// rotation is clockwise when the Y axis points down.
    pub fn rotate_image(
        &mut self,
        from: ImageSource,
        (x, y): (i64, i64),
        degrees: f64,
        sampling: Sampling,
    ) -> Result<()> {
        let corner = validate_area(self.write_page, [x, y, 1, 1])?;
        let to = Rect { x: corner.x, y: corner.y, ..from.area };
        // The two forms round the angle to `f32` at different steps.
        match sampling {
            Sampling::Nearest => {
                self.rotate_nearest(from, to, (-degrees * f64::from(PI) / 180.0) as f32)
            }
            Sampling::Smooth => self.rotate_smooth(from, to, -degrees as f32 * PI / 180.0),
        }
        Ok(())
    }

    /// `radians` rotates a target position to its source position.
    fn rotate_nearest(&mut self, from: ImageSource, to: Rect, radians: f32) {
        let [sin, cos] =
            [libm::sinf(radians), libm::cosf(radians)].map(|value| to_fixed_point(value) as f32);
        let (centre_x, centre_y) = compute_centre(to);
        self.count_nearest(from, DrawCause::RotatedPixel, count_pixels(to));
        self.remap_pixels(from, to, |x, y| {
            let (dx, dy) = (x as f32 - centre_x, y as f32 - centre_y);
            let column = (multiply_add(-sin, dy, cos * dx) as i32 >> FRACTION_BITS) + to.width / 2;
            let row = (multiply_add(cos, dy, sin * dx) as i32 >> FRACTION_BITS) + to.height / 2;
            ((0..to.width).contains(&column) && (0..to.height).contains(&row))
                .then_some((column, row))
        });
    }

    /// `radians` rotates a target position to its source position.
    fn rotate_smooth(&mut self, from: ImageSource, to: Rect, radians: f32) {
        let (sin, cos) = (libm::sinf(radians), libm::cosf(radians));
        let (centre_x, centre_y) = compute_centre(to);
        self.count_smooth(from, DrawCause::SmoothRotatedPixel, to);
        let (area, depth, palette) = (from.area, self.depth, self.palette.to_blending_colours());
        let to = self.to_page_rect(self.write_page, to);
        let (source, mut surface) = self.begin_transfer(from.page, area, self.write_page);
        let mut colours = Vec::with_capacity(area.width as usize * area.height as usize);
        for row in 0..area.height {
            let pixels = source.row(from.to_page_row(row), area.columns());
            let pixels = pixels.chunks_exact(depth.bytes()).map(|bytes| depth.load(bytes));
            colours.extend(pixels.map(|pixel| decode_colour(depth, pixel, &palette)));
        }
        surface.paint_each(to, |x, y| {
            let (dx, dy) = (x as f32 - centre_x, from.flip_row(y, to.height) as f32 - centre_y);
            let source_x = multiply_add(dx, cos, -sin * dy) + centre_x;
            let source_y = multiply_add(dx, sin, cos * dy) + centre_y;
            from.encode_colour(sample_bilinear(&colours, area, source_x, source_y))
        });
    }
}
