//! Flood filling.

use super::{Canvas, Point};
use crate::video::DrawCause;
use crate::video::colour::{OPAQUE, RGB_BITS};
use crate::video::{Colour, Depth, Pixel, View};

impl Canvas<'_> {
    /// `PIXEL FILL`: recolours the 4-connected region that has the stored value of `start`.
    pub fn flood_fill(&mut self, start: Point, colour: Colour) {
        let (new, old) = (self.encode(colour), self.read_pixel(start.x, start.y));
        if new != old {
            self.fill_region(start, new, DrawCause::FloodPixel, |pixel| pixel == old);
        }
    }

    /// `FILL`: recolours the 4-connected region around `start` that has its colour, or any colour
    /// but `border`. The opacities of `colour` and `border` are ignored: they are solid at 12 bits.
    pub fn flood_fill_opaque(&mut self, start: Point, colour: Colour, border: Option<Colour>) {
        let depth = self.surface.page.depth;
        let opacity = if depth == Depth::Twelve { OPAQUE } else { 0 };
        let encode_opaque = |colour: Colour| depth.encode(colour & RGB_BITS | opacity);
        let (new, old) = (encode_opaque(colour), self.read_pixel(start.x, start.y) & RGB_BITS);
        let span_count = if let Some(border) = border.map(encode_opaque) {
            self.fill_region(start, new, DrawCause::OpaqueFloodPixel, |pixel| {
                pixel & RGB_BITS != border
            })
        } else if old != new && old != depth.encode(colour) {
            self.fill_region(start, new, DrawCause::OpaqueFloodPixel, |pixel| {
                pixel & RGB_BITS == old
            })
        } else {
            0
        };
        self.count(DrawCause::FloodScanPixel, span_count * self.width());
    }

    /// Sets to `new` the 4-connected pixels around `start` that satisfy `is_in_region`. Counts them
    /// as `cause`, and returns the number of spans.
    fn fill_region(
        &mut self,
        start: Point,
        new: Pixel,
        cause: DrawCause,
        is_in_region: impl Fn(Pixel) -> bool,
    ) -> i64 {
        let mut span_count = 0;
        let (page, x, y) = (self.surface.page, start.x as i32, self.to_row(start.y));
        let is_fillable = |view: View, x: i32, y: i32| is_in_region(view.pixel(x, y));
        // Filled pixels need marking only if their value does not exclude them from the region.
        let to_index = |x: i32, y: i32| y as usize * page.width as usize + x as usize;
        let mut visited = is_in_region(new).then(|| vec![false; to_index(0, page.height)]);
        let mut seeds = Vec::from_iter(page.bounds().contains(x, y).then_some((x, y)));
        while let Some((x, y)) = seeds.pop() {
            let view = self.surface.view();
            let is_visited = visited.as_ref().is_some_and(|visited| visited[to_index(x, y)]);
            if is_visited || !is_fillable(view, x, y) {
                continue;
            }
            let left =
                (0..x).rev().find(|&x| !is_fillable(view, x, y)).map_or(0, |boundary| boundary + 1);
            let right = (x..page.width).find(|&x| !is_fillable(view, x, y)).unwrap_or(page.width);
            for y in [y - 1, y + 1].into_iter().filter(|y| (0..page.height).contains(y)) {
                let mut in_run = false;
                for (x, bytes) in (left..).zip(view.row(y, left..right).chunks(page.depth.bytes()))
                {
                    let is_inside = is_in_region(page.depth.load(bytes));
                    if is_inside && !in_run {
                        seeds.push((x, y));
                    }
                    in_run = is_inside;
                }
            }
            if let Some(visited) = &mut visited {
                visited[to_index(left, y)..to_index(right, y)].fill(true);
            }
            self.count(cause, (right - left).into());
            span_count += 1;
            self.surface.fill_span(y, left..right, new);
        }
        span_count
    }
}
