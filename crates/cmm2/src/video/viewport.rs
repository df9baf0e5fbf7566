//! Scales a frame into a window at its aspect ratio.
//!
//! Each window pixel is the mean of the frame's pixels that it covers, weighted by area. Nearest
//! neighbour would widen some strokes and drop others at any scale that is not an integer. The mean
//! is taken in linear light, with a gamma of 2, so a stroke is equally bright at every position.

use super::Frame;

/// A new window is the largest integer multiple of its mode's size with at most this height.
const MAX_DEFAULT_HEIGHT: usize = 800;
/// Bounds the memory of a window whose scale the user chose.
const MAX_WINDOW_HEIGHT: usize = 4320;

/// The frame's rectangle within the window. The rest of the window is black.
#[derive(Debug, PartialEq, Eq)]
pub struct Viewport {
    window: (usize, usize),
    left: usize,
    top: usize,
    width: usize,
    height: usize,
}

impl Viewport {
    /// Returns the size of a new window for `frame`. At a `scale` of 1 it is the smallest that has
    /// the monitor's shape and shows every pixel.
    pub fn compute_window_size(frame: &Frame, scale: Option<f32>) -> (usize, usize) {
        let min_height = frame.height.max((frame.width as f32 / frame.aspect).round() as usize);
        let scale = scale.unwrap_or((MAX_DEFAULT_HEIGHT / min_height).max(1) as f32);
        let height = ((min_height as f32 * scale).round() as usize).min(MAX_WINDOW_HEIGHT);
        ((height as f32 * frame.aspect).round() as usize, height)
    }

    pub fn fit(aspect: f32, window: (usize, usize)) -> Self {
        let width = window.0.min((window.1 as f32 * aspect).round() as usize);
        let height = window.1.min((window.0 as f32 / aspect).round() as usize);
        Self { window, left: (window.0 - width) / 2, top: (window.1 - height) / 2, width, height }
    }

    pub fn window_size(&self) -> (usize, usize) {
        self.window
    }

    pub fn shows_every_pixel_of(&self, frame: &Frame) -> bool {
        self.width >= frame.width && self.height >= frame.height
    }

    pub fn is_identity_for(&self, frame: &Frame) -> bool {
        self.window == (frame.width, frame.height) && self.window == (self.width, self.height)
    }

    /// Replaces `out` with the window's pixels.
    pub fn draw(&self, frame: &Frame, out: &mut Vec<u32>) {
        let is_integer_scale =
            self.width.is_multiple_of(frame.width) && self.height.is_multiple_of(frame.height);
        if is_integer_scale || self.width == 0 || self.height == 0 {
            return self.draw_nearest(frame, out);
        }
        let stride = self.window.0;
        let mut sums = IntensitySums::new(self.width);
        let mut widened = Vec::with_capacity(self.width * frame.height);
        let column_taps = compute_taps(frame.width, self.width);
        for row in frame.pixels.chunks_exact(frame.width) {
            let start = widened.len();
            for tap in &column_taps {
                // Gathering first leaves a loop that the compiler vectorises.
                widened.extend(tap.indexes.iter().map(|&x| row[x]));
                sums.add(&widened[start..], tap.weights.iter().copied());
                widened.truncate(start);
            }
            sums.drain_into(&mut widened);
        }
        out.clear();
        let row_taps = compute_taps(frame.height, self.height);
        for y in 0..self.height {
            out.resize((self.top + y) * stride + self.left, 0);
            let get_row = |tap: &Tap| &widened[tap.indexes[y] * self.width..][..self.width];
            let first_row = get_row(&row_taps[0]);
            if row_taps[1..].iter().all(|tap| tap.weights[y] == 0.0 || get_row(tap) == first_row) {
                out.extend_from_slice(first_row);
            } else {
                for tap in &row_taps {
                    let weight = tap.weights[y];
                    sums.add(get_row(tap), (0..self.width).map(|_| weight));
                }
                sums.drain_into(out);
            }
        }
        out.resize(self.window.1 * stride, 0);
    }

    /// As [`draw`](Self::draw), but by nearest neighbour, which adds no colour to a palette.
    pub fn draw_nearest(&self, frame: &Frame, out: &mut Vec<u32>) {
        let stride = self.window.0;
        let columns: Vec<_> = (0..self.width).map(|x| x * frame.width / self.width).collect();
        let source_row = |y: usize| y * frame.height / self.height;
        out.clear();
        out.resize(self.top * stride, 0);
        for y in 0..self.height {
            let start = out.len();
            if y > 0 && source_row(y) == source_row(y - 1) {
                out.extend_from_within(start - stride..);
            } else {
                let row = &frame.pixels[source_row(y) * frame.width..][..frame.width];
                out.resize(start + self.left, 0);
                out.extend(columns.iter().map(|&x| row[x]));
                out.resize(start + stride, 0);
            }
        }
        out.resize(self.window.1 * stride, 0);
    }

    /// Returns the pixel of `frame` that is nearest to the window position `(x, y)`.
    pub fn to_frame(&self, (x, y): (f32, f32), frame: &Frame) -> (i32, i32) {
        let map_axis = |position: f32, border: usize, scaled_size: usize, pixels: usize| {
            let offset = (position as usize).saturating_sub(border);
            (offset * pixels / scaled_size.max(1)).min(pixels - 1) as i32
        };
        (
            map_axis(x, self.left, self.width, frame.width),
            map_axis(y, self.top, self.height, frame.height),
        )
    }
}

/// One term of the filter along an axis. For each window pixel it has a frame pixel, and the share
/// of the window pixel that this covers.
struct Tap {
    indexes: Vec<usize>,
    weights: Vec<f32>,
}

/// Returns the taps for `scaled_size` window pixels that show `size` frame pixels.
fn compute_taps(size: usize, scaled_size: usize) -> Vec<Tap> {
    // In these units a window pixel is `size` long, and a frame pixel `scaled_size`.
    let compute_term = |position: usize, offset: usize| {
        let (start, end) = (position * size, (position + 1) * size);
        let index = start / scaled_size + offset;
        let overlap =
            end.min((index + 1) * scaled_size).saturating_sub(start.max(index * scaled_size));
        (index.min(size - 1), overlap as f32 / size as f32)
    };
    let compute_tap = |offset| {
        let (indexes, weights) = (0..scaled_size).map(|x| compute_term(x, offset)).unzip();
        Tap { indexes, weights }
    };
    (0..)
        .map(compute_tap)
        .take_while(|tap| tap.weights.iter().any(|&weight| weight > 0.0))
        .collect()
}

/// The light of a row of pixels, as one plane each for blue, green and red.
struct IntensitySums([Vec<f32>; 3]);

impl IntensitySums {
    fn new(width: usize) -> Self {
        Self(std::array::from_fn(|_| vec![0.0; width]))
    }

    fn add(&mut self, pixels: &[u32], weights: impl Iterator<Item = f32>) {
        let [blue, green, red] = &mut self.0;
        let sums = blue.iter_mut().zip(green).zip(red);
        for ((((b, g), r), pixel), weight) in sums.zip(pixels).zip(weights) {
            let get_light = |shift: u32| weight * ((pixel >> shift & 0xff) as f32).powi(2);
            (*b, *g, *r) = (*b + get_light(0), *g + get_light(8), *r + get_light(16));
        }
    }

    /// Appends the row's colours to `out`, and resets the sums.
    fn drain_into(&mut self, out: &mut Vec<u32>) {
        // Adding 2²³ rounds the level into the low bits, where a cast would not be vectorised.
        let to_level = |sum: &mut f32| (std::mem::take(sum).sqrt() + 8_388_608.0).to_bits() & 0xff;
        let [blue, green, red] = &mut self.0;
        let pixels = blue.iter_mut().zip(green).zip(red);
        out.extend(pixels.map(|((b, g), r)| to_level(b) | to_level(g) << 8 | to_level(r) << 16));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frame(width: usize, height: usize, aspect: f32) -> Frame {
        Frame { width, height, pixels: (1..=(width * height) as u32).collect(), aspect }
    }

    #[test]
    fn pixels_are_repeated_between_black_borders() {
        let mut out = vec![7; 3];
        Viewport::fit(1.0, (6, 4)).draw(&frame(2, 2, 1.0), &mut out);
        let (upper, lower) = ([0, 1, 1, 2, 2, 0], [0, 3, 3, 4, 4, 0]);
        assert_eq!(out, [upper, upper, lower, lower].concat());
    }

    /// The middle pixel is half white, and 255 / √2 is 180.
    #[test]
    fn a_pixel_that_straddles_two_is_their_mean_in_linear_light() {
        let source = Frame { width: 2, height: 1, pixels: vec![0xff_00ff, 0], aspect: 3.0 };
        let mut out = Vec::new();
        Viewport::fit(3.0, (3, 3)).draw(&source, &mut out);
        assert_eq!(out, [[0; 3], [0xff_00ff, 0xb4_00b4, 0], [0; 3]].concat());
    }

    #[test]
    fn a_stroke_has_the_same_light_at_every_position_and_window_size() {
        const SIZE: usize = 10;
        let mut out = Vec::new();
        for window_size in 1..40 {
            for index in 0..SIZE * 2 {
                let is_lit = |i: usize| [i % SIZE, i / SIZE + SIZE].contains(&index);
                let pixels = (0..SIZE * SIZE).map(|i| 0xff * u32::from(is_lit(i))).collect();
                let source = Frame { width: SIZE, height: SIZE, pixels, aspect: 1.0 };
                Viewport::fit(1.0, (window_size + 3, window_size)).draw(&source, &mut out);
                let light: f32 = out.iter().map(|&pixel| (pixel as f32 / 255.0).powi(2)).sum();
                let expected = (window_size * window_size) as f32 / SIZE as f32;
                assert!((light / expected - 1.0).abs() < 0.02, "{window_size} {index} {light}");
            }
        }
    }

    #[test]
    fn a_scale_multiplies_the_smallest_window() {
        let source = frame(384, 240, 4.0 / 3.0);
        assert_eq!(Viewport::compute_window_size(&source, Some(1.0)), (384, 288));
        assert_eq!(Viewport::compute_window_size(&source, Some(2.5)), (960, 720));
    }

    #[test]
    fn the_pointer_is_found_through_the_borders() {
        let (source, viewport) = (frame(320, 200, 1.6), Viewport::fit(1.6, (640, 600)));
        assert_eq!(viewport.to_frame((21.0, 110.0), &source), (10, 5));
        assert_eq!(viewport.to_frame((639.0, 599.0), &source), (319, 199));
        assert_eq!(viewport.to_frame((0.0, 0.0), &source), (0, 0));
    }

    #[test]
    fn a_new_window_has_the_monitors_shape_and_loses_no_pixel() {
        for (source, size) in [
            (frame(800, 600, 4.0 / 3.0), (800, 600)),
            (frame(256, 240, 4.0 / 3.0), (960, 720)),
            (frame(384, 240, 4.0 / 3.0), (768, 576)),
            (frame(1280, 720, 16.0 / 9.0), (1280, 720)),
        ] {
            assert_eq!(Viewport::compute_window_size(&source, None), size);
            assert!(Viewport::fit(source.aspect, size).shows_every_pixel_of(&source));
        }
    }
}
