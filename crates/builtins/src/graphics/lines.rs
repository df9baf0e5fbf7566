//! Pixels, lines and curves.

use mmbasic_cmm2::video::{PageId, Point, WHITE};

use super::arguments::{
    BATCH_SIZE, ShapeArgument, draw_in_batches, resolve_colour, to_shape_argument, zip_points,
};
use crate::prelude::*;

const SECTION: &str = "Drawing";

const MAX_CONTROL_POINTS: usize = 16;

fn expect_scalar(argument: Option<&Option<ScalarOrArray<i64>>>) -> Result<Option<i64>> {
    match argument {
        Some(Some(ScalarOrArray::Array(..))) => fail!("Array dimensions"),
        other => Ok(other.and_then(|number| number.value_at(0))),
    }
}

builtins!(
    /// Sets the pixel at `x`, `y` to `colour`, by default the foreground. With whole arrays as
    /// arguments, it sets a pixel for each element of the shortest, which is much faster than a
    /// loop.
    ///
    ///     PIXEL 10, 20, RGB(RED)
    ///     DIM x(2) = (0, 5, 10), y(2) = (8, 4, 8)
    ///     PIXEL x(), y(), RGB(WHITE)
    #[command("PIXEL x, y [, colour]")]
    #[missing_arguments("Argument count")]
    #[properties(LooksUpFirstArgument)]
    fn draw_pixel(
        vm: &mut Vm,
        x: ScalarOrArray<i64>,
        y: ScalarOrArray<i64>,
        colour: Option<ScalarOrArray<i64>>,
    ) -> Result<()> {
        let point = |index| Point::new(x.value_at(index), y.value_at(index));
        draw_in_batches(vm, [x.length(), y.length(), colour.length()], |vm, batch| {
            let video = vm.video();
            if batch.len() == 1 {
                let resolved = resolve_colour(video, colour.value_at(batch.start))?;
                video.canvas().draw_pixel(point(batch.start), resolved);
                return Ok(());
            }
            // The pixels before one with an invalid colour are still drawn.
            let (mut colours, mut valid_count) = ([0; BATCH_SIZE], 0);
            let checked = batch.clone().try_for_each(|index| {
                colours[valid_count] = resolve_colour(video, colour.value_at(index))?;
                valid_count += 1;
                Ok(())
            });
            video.canvas().draw_pixels(&colours[..valid_count], |index| point(batch.start + index));
            checked
        })
    }

    /// Sets the pixel at `x`, `y` to `colour`, by default the foreground. It is a synonym of PIXEL,
    /// and also takes whole arrays.
    #[command("PIXEL FAST x, y [, colour]")]
    fn draw_pixel_fast(
        vm: &mut Vm,
        x: ScalarOrArray<i64>,
        y: ScalarOrArray<i64>,
        colour: Option<ScalarOrArray<i64>>,
    ) -> Result<()> {
        draw_pixel(vm, x, y, colour)
    }

    /// Returns the colour of the pixel at `x`, `y` on `page`, which is a number or FRAMEBUFFER and
    /// by default the write page. It is the colour as stored, and has an opacity only at 12 bits.
    /// Outside the page it is 0.
    ///
    ///     PIXEL 10, 20, RGB(WHITE)
    ///     IF PIXEL(10, 20) <> 0 THEN PRINT "hit"  ' Prints hit
    #[function("PIXEL(x, y [, page])")]
    #[missing_arguments("Argument count")]
    fn get_pixel(vm: &mut Vm, x: i64, y: i64, page: Option<PageId>) -> Result<u32> {
        let video = vm.video();
        Ok(video.read_colour(video.source_page(page)?, Point::new(x, y)))
    }

    /// Fills the connected region of one colour that contains `x`, `y` with `colour`. Pixels that
    /// touch only at a corner are not connected.
    #[command("PIXEL FILL x, y, colour")]
    fn fill_region(vm: &mut Vm, x: i64, y: i64, colour: i64) -> Result<()> {
        let video = vm.video();
        let colour = video.resolve_colour(colour)?;
        video.canvas().flood_fill(Point::new(x, y), colour);
        Ok(())
    }

    /// Fills outward from `x`, `y` with `colour`: up to pixels of the colour `border`, or without
    /// `border`, over the region that has the starting pixel's colour. The fill is always opaque.
    #[command("FILL x, y, colour [, border]")]
    #[missing_arguments("Invalid syntax")]
    #[availability(Firmware6)]
    fn fill_to_border(vm: &mut Vm, x: i64, y: i64, colour: i64, border: Option<i64>) -> Result<()> {
        let video = vm.video();
        let (colour, border) =
            (video.resolve_colour(colour)?, video.resolve_fill_colour(border.unwrap_or(-1))?);
        video.canvas().flood_fill_opaque(Point::new(x, y), colour, border);
        Ok(())
    }

    /// Draws a line in `colour` from `x1`, `y1` to `x2`, `y2`, both included. A `width` above 1
    /// extends a horizontal line down, a vertical one to the right, and a diagonal to the right of
    /// its direction; a negative `width` is centred. A thick line that is diagonal or centred is one
    /// pixel wider. With whole arrays, it draws a line for each element of the shortest.
    ///
    ///     LINE 0, 0, 100, 50
    ///     LINE 0, 60, 100, 60, 3, RGB(GREEN)
    #[command("LINE x1, y1, x2, y2 [, width] [, colour]")]
    #[missing_arguments("Argument count")]
    #[properties(LooksUpFirstArgument)]
    fn draw_line(
        vm: &mut Vm,
        x1: ScalarOrArray<i64>,
        y1: ScalarOrArray<i64>,
        x2: ScalarOrArray<i64>,
        y2: ScalarOrArray<i64>,
        width: Option<ScalarOrArray<i64>>,
        colour: Option<ScalarOrArray<i64>>,
    ) -> Result<()> {
        for_each_shape!(vm, [x1, y1, x2, y2, width, colour] {
            let video = vm.video();
            let (width, colour) = (check_range(width.unwrap_or(1), -100, 100)?, resolve_colour(video, colour)?);
            video.canvas().draw_line(Point::new(x1, y1), Point::new(x2, y2), width, colour);
        })
    }

    /// Draws an anti-aliased line of `width` in `colour` from `x1`, `y1` to `x2`, `y2`. The
    /// coordinates may be fractional. Nothing is drawn outside the rectangle with those corners.
    #[command("LINE AA x1, y1, x2, y2 [, width] [, colour]")]
    #[availability(Firmware6)]
    fn draw_antialiased_line(
        vm: &mut Vm,
        x1: f64,
        y1: f64,
        x2: f64,
        y2: f64,
        width: Option<IntInRange<1, 100>>,
        colour: Option<i64>,
    ) -> Result<()> {
        let video = vm.video();
        let colour = resolve_colour(video, colour)?;
        video.canvas().draw_antialiased_line(
            [x1, y1],
            [x2, y2],
            width.map_or(1, |width| width.0),
            colour,
        );
        Ok(())
    }

    /// Draws lines in `colour` that join the successive points of `x()` and `y()`.
    #[command("LINE GRAPH x(), y() [, colour]")]
    #[availability(Firmware6)]
    fn draw_graph(vm: &mut Vm, x: Array, y: Array, colour: Option<i64>) -> Result<()> {
        const BATCH_POINTS: usize = 4096;
        let colour = resolve_colour(vm.video(), colour)?;
        let points = Vec::from_iter(zip_points(to_shape_argument(x)?, to_shape_argument(y)?));
        for first in (0..points.len()).step_by(BATCH_POINTS) {
            let batch = &points[first..points.len().min(first + BATCH_POINTS + 1)];
            vm.video().canvas().draw_polyline(batch, 1, colour);
            vm.poll_during_builtin()?;
        }
        Ok(())
    }

    /// Draws a graph in `colour` of up to `count` elements of `y()`, starting at subscript `index`
    /// and advancing by `index_step`. The points are `x_step` pixels apart from column `x`. Values
    /// outside the page are clamped to its edge.
    #[command("LINE PLOT y() [, count] [, x] [, x_step] [, index] [, index_step] [, colour]")]
    #[availability(Firmware6)]
    fn draw_plot(
        vm: &mut Vm,
        y: Array,
        count: Option<IntInRange<1, 0x7FFF_FFFF>>,
        x: Option<i32>,
        x_step: Option<IntInRange<1, 4096>>,
        index: Option<i64>,
        index_step: Option<IntInRange<1, 0x7FFF_FFFF>>,
        colour: Option<i64>,
    ) -> Result<()> {
        let (heights, base) = (to_shape_argument::<i64>(y)?, i64::from(y.base));
        let first =
            (check_range(index.unwrap_or(base), base, base + y.len() as i64 - 1)? - base) as usize;
        let indices = (first..y.len()).step_by(index_step.map_or(1, IntInRange::index));
        let columns = (x.map_or(0, i64::from)..).step_by(x_step.map_or(1, IntInRange::index));
        let video = vm.video();
        let (colour, bottom) =
            (resolve_colour(video, colour)?, i64::from(video.write_page().height) - 1);
        let plot = columns
            .zip(indices)
            .map(|(x, index)| Point::new(x, heights.value_at(index).clamp(0, bottom)));
        video.canvas().draw_polyline(
            &Vec::from_iter(plot.take(count.map_or(usize::MAX, IntInRange::index))),
            1,
            colour,
        );
        Ok(())
    }

    /// Draws a Bezier curve in `colour` from `x1`, `y1` to `x4`, `y4`, with the control points
    /// `x2`, `y2` and `x3`, `y3`. The array form uses the first `count` points, 2 to 16, of `x()`
    /// and `y()`, and is white by default.
    #[command(
        "BEZIER x1, y1, x2, y2, x3, y3, x4, y4 [, colour]",
        "BEZIER x(), y() [, count] [, colour]"
    )]
    fn draw_bezier(vm: &mut Vm, arguments: Rest<Option<ScalarOrArray<i64>>>) -> Result<()> {
        let (video, number) = (vm.video(), |index| expect_scalar(arguments.0.get(index)));
        let (controls, colour) = match arguments.0[..] {
            [Some(x @ ScalarOrArray::Array(..)), Some(y @ ScalarOrArray::Array(..)), ..]
                if arguments.0.len() <= 4 =>
            {
                let mut controls = Vec::from_iter(zip_points(x, y).take(MAX_CONTROL_POINTS + 1));
                let point_count = controls.len() as i64;
                let count = check_range(
                    number(2)?.unwrap_or(point_count),
                    2,
                    point_count.min(MAX_CONTROL_POINTS as i64),
                )?;
                controls.truncate(count as usize);
                (controls, number(3)?.map_or(Ok(WHITE), |colour| video.resolve_colour(colour))?)
            }
            _ => {
                let point = |index| match (number(index)?, number(index + 1)?) {
                    (Some(x), Some(y)) if arguments.0.len() <= 9 => Result::Ok(Point::new(x, y)),
                    _ => fail!("Argument count"),
                };
                (
                    vec![point(0)?, point(2)?, point(4)?, point(6)?],
                    resolve_colour(video, number(8)?)?,
                )
            }
        };
        video.canvas().draw_bezier(&controls, colour);
        Ok(())
    }
);
