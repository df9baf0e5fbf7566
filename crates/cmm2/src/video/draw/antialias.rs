//! Anti-aliased lines: Wu's algorithm, widened along the minor axis.
//!
//! Coordinates here are `[major, minor]`. A column is the pixels that share a major coordinate.

use std::ops::RangeInclusive;

use super::{Canvas, clamp_to_i32, clip_range};
use crate::video::DrawCause;
use crate::video::colour::RGB_BITS;
use crate::video::{Colour, Depth};

/// The most columns off the page through which the edge is accumulated, rounding errors included.
const MAX_ACCUMULATED_COLUMNS: i64 = 4096;

/// What all the columns of a line share.
struct Stroke {
    is_steep: bool,
    /// The part of the page inside the bounding box of the line's ends. Nothing else is drawn.
    bounds: [RangeInclusive<i64>; 2],
    /// The length of a column between its two blended pixels.
    thickness: i64,
    colour: Colour,
}

#[inline]
fn to_coordinate(value: f64) -> i64 {
    clamp_to_i32(value as i64)
}

impl Canvas<'_> {
    /// `LINE AA`. As on a board, a steep line's x coordinates are truncated, and so is `from` if it
    /// is the higher end on the major axis.
    pub fn draw_antialiased_line(
        &mut self,
        mut from: [f64; 2],
        mut to: [f64; 2],
        width: i64,
        colour: Colour,
    ) {
        let mut bounds = [(0, self.width()), (1, self.height())].map(|(axis, size)| {
            clip_range(to_coordinate(from[axis]), to_coordinate(to[axis]), size)
        });
        let is_steep = (to[1] - from[1]).abs().trunc() > (to[0] - from[0]).abs().trunc();
        if is_steep {
            [from, to] = [from, to].map(|[x, y]| [y, x.trunc()]);
            bounds.reverse();
        }
        if from[0] > to[0] {
            (from, to) = (to, from.map(f64::trunc));
        }
        let slope = if from[0] == to[0] { 1.0 } else { (to[1] - from[1]) / (to[0] - from[0]) };
        let thickness = to_coordinate(width.max(1) as f64 * libm::fma(slope, slope, 1.0).sqrt());
        let stroke = Stroke { is_steep, bounds, thickness, colour };

        let [(first, mut edge), (last, _)] = [from, to].map(|[major, minor]| {
            let column = major.round();
            let edge = libm::fma(slope, column - major, minor - (thickness - 1) as f64 / 2.0);
            let weight = 1.0 - (major + 0.5 - column);
            self.blend_column(&stroke, to_coordinate(column), edge, weight, thickness);
            (to_coordinate(column), edge)
        });
        let start = (first + 1).max(*stroke.bounds[0].start());
        match start - first - 1 {
            skipped @ ..=MAX_ACCUMULATED_COLUMNS => (0..skipped).for_each(|_| edge += slope),
            skipped => edge += skipped as f64 * slope,
        }
        // The last column is drawn a second time, over its end cap.
        for column in start..=last.min(*stroke.bounds[0].end()) {
            edge += slope;
            self.blend_column(&stroke, column, edge, 1.0, thickness - 1);
        }
    }

    /// Draws the pixel at `edge`, `solid_count` solid pixels after it, and then the pixel at the
    /// opposite edge. `weight` scales the coverage of the two edge pixels.
    #[inline]
    fn blend_column(
        &mut self,
        stroke: &Stroke,
        major: i64,
        edge: f64,
        weight: f64,
        solid_count: i64,
    ) {
        let [columns, visible] = &stroke.bounds;
        if !columns.contains(&major) {
            return;
        }
        // `f64::floor` is a library call on baseline x86-64.
        let truncated = to_coordinate(edge);
        let near = truncated - i64::from(edge < truncated as f64);
        let fraction = edge - near as f64;
        let (low, high) = (*visible.start(), *visible.end());
        let mut blend = |minor: i64, coverage: f64| {
            if low <= minor && minor <= high {
                let (x, y) = if stroke.is_steep { (minor, major) } else { (major, minor) };
                self.blend_pixel(x, y, stroke.colour, coverage);
            }
        };
        blend(near, (1.0 - fraction) * weight);
        for minor in (near + 1).max(low)..(near + solid_count).min(high) + 1 {
            blend(minor, 1.0);
        }
        blend(near + stroke.thickness, fraction * weight);
    }

    /// Mixes `colour` into a pixel, rounding both terms down. The pixel takes `colour`'s opacity.
    #[inline]
    fn blend_pixel(&mut self, x: i64, y: i64, colour: Colour, coverage: f64) {
        let under = self.surface.view().colour(x as i32, self.to_row(y));
        let has_palette = self.surface.page.depth == Depth::Eight;
        let mix_channel = |shift: u32| {
            let (over, level) = (colour >> shift & 0xFF, under >> shift & 0xFF);
            // LINE AA is a command of firmware 6.00, whose palette has 224 as its highest level.
            let level = if has_palette { (level * 224).div_ceil(255) } else { level };
            let scale = |level: u32, factor: f64| (f64::from(level) * factor) as u8;
            u32::from(scale(over, coverage).wrapping_add(scale(level, 1.0 - coverage))) << shift
        };
        let mixed = colour & !RGB_BITS | mix_channel(16) | mix_channel(8) | mix_channel(0);
        self.plot(x, y, self.encode(mixed));
        self.count(DrawCause::BlendedPixel, 1);
    }
}
