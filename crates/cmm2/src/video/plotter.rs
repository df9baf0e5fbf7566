//! Setting single pixels.

use super::{Page, Pixel};

/// All that plotting pixels of `N` bytes needs, small enough to stay in registers.
pub(super) struct Plotter<'a, const N: usize> {
    pixels: &'a mut [[u8; N]],
    width: usize,
    height: usize,
    doubled: bool,
    /// The number of plotted pixels that were on the page.
    pub plotted: u64,
}

impl<'a, const N: usize> Plotter<'a, N> {
    #[inline(always)]
    pub fn new(page: &Page, bytes: &'a mut [u8]) -> Self {
        let (width, height) = (page.width as usize, page.height as usize);
        Self { pixels: bytes.as_chunks_mut().0, width, height, doubled: page.doubled, plotted: 0 }
    }

    /// Sets one pixel, if it is on the page.
    #[inline(always)]
    pub fn plot(&mut self, x: i64, y: i64, pixel: Pixel) {
        if (x as u64) < self.width as u64 && (y as u64) < self.height as u64 {
            let index = y as usize * (self.width << u32::from(self.doubled)) + x as usize;
            let pixel = std::array::from_fn(|byte| pixel.to_le_bytes()[byte]);
            self.pixels[index] = pixel;
            if self.doubled {
                self.pixels[index + self.width] = pixel;
            }
            self.plotted += 1;
        }
    }
}

/// Compiles `$body` once for each size of pixel, with a [`Plotter`] of a surface. Counts the
/// pixels that were on the page as `$cause`, and returns their number.
macro_rules! with_plotter {
    (@sized $size:literal, $surface:expr, $plotter:ident, $body:expr) => {{
        let mut $plotter = $surface.plotter::<$size>();
        $body;
        $plotter.plotted
    }};
    ($surface:expr, $cause:expr, |$plotter:ident| $body:expr) => {{
        let plotted = match $surface.page.depth.bytes() {
            1 => with_plotter!(@sized 1, $surface, $plotter, $body),
            2 => with_plotter!(@sized 2, $surface, $plotter, $body),
            _ => with_plotter!(@sized 4, $surface, $plotter, $body),
        };
        $surface.counters.add($cause, &$surface.page, plotted);
        plotted
    }};
}
pub(super) use with_plotter;
