//! Boxes, circles and polygons.

use mmbasic_cmm2::video::{Circle, Logic, PageId, Point};

use super::arguments::{ShapeArgument, resolve_colour, resolve_paint, to_shape_argument};
use crate::prelude::*;

const SECTION: &str = "Drawing";

fn check_outline_width(width: Option<i64>) -> Result<i64> {
    Ok(check_range(width.unwrap_or(1), 0, 100)?)
}

fn combine_box(
    vm: &mut Vm,
    [x, y, width, height]: [i64; 4],
    colour: i64,
    page: Option<PageId>,
    logic: Logic,
) -> Result<()> {
    let (video, origin) = (vm.video(), Point::new(x, y));
    let (colour, page) = (video.resolve_colour(colour)?, video.source_page(page)?);
    if let Some(opposite) = origin.opposite_corner(width, height) {
        video.combine_box([origin, opposite], page, logic, colour);
    }
    Ok(())
}

builtins!(
    /// Draws a box of `width` by `height` pixels at `x`, `y`; negative sizes extend left and up.
    /// Its outline, `line_width` thick in `colour`, is inside it. `fill` is the interior colour, by
    /// default -1 for none. With whole arrays, it draws a box for each element of the shortest.
    ///
    ///     BOX 10, 10, 80, 40
    ///     BOX 100, 10, 80, 40, 2, RGB(WHITE), RGB(BLUE)
    #[command("BOX x, y, width, height [, line_width] [, colour] [, fill]")]
    #[missing_arguments("Argument count")]
    #[properties(LooksUpFirstArgument)]
    fn draw_box(
        vm: &mut Vm,
        x: ScalarOrArray<i64>,
        y: ScalarOrArray<i64>,
        width: ScalarOrArray<i64>,
        height: ScalarOrArray<i64>,
        line_width: Option<ScalarOrArray<i64>>,
        colour: Option<ScalarOrArray<i64>>,
        fill: Option<ScalarOrArray<i64>>,
    ) -> Result<()> {
        for_each_shape!(vm, [x, y, width, height, line_width, colour, fill] {
            let (video, origin) = (vm.video(), Point::new(x, y));
            let (line_width, paint) = (check_outline_width(line_width)?, resolve_paint(video, colour, fill)?);
            if let Some(opposite) = origin.opposite_corner(width, height) {
                video.canvas().draw_rectangle(origin, opposite, line_width, paint);
            }
        })
    }

    /// ANDs `colour` with the stored pixels of the rectangle of `width` by `height` at `x`, `y`.
    /// They are read from `page`, by default the write page, and stored on the write page.
    #[command("BOX AND_PIXELS x, y, width, height, colour [, page]")]
    fn and_box(
        vm: &mut Vm,
        x: i64,
        y: i64,
        width: i64,
        height: i64,
        colour: i64,
        page: Option<PageId>,
    ) -> Result<()> {
        combine_box(vm, [x, y, width, height], colour, page, Logic::And)
    }

    /// ORs `colour` with the stored pixels of the rectangle of `width` by `height` at `x`, `y`.
    /// They are read from `page`, by default the write page, and stored on the write page.
    #[command("BOX OR_PIXELS x, y, width, height, colour [, page]")]
    fn or_box(
        vm: &mut Vm,
        x: i64,
        y: i64,
        width: i64,
        height: i64,
        colour: i64,
        page: Option<PageId>,
    ) -> Result<()> {
        combine_box(vm, [x, y, width, height], colour, page, Logic::Or)
    }

    /// XORs `colour` with the stored pixels of the rectangle of `width` by `height` at `x`, `y`.
    /// They are read from `page`, by default the write page, and stored on the write page.
    #[command("BOX XOR_PIXELS x, y, width, height, colour [, page]")]
    fn xor_box(
        vm: &mut Vm,
        x: i64,
        y: i64,
        width: i64,
        height: i64,
        colour: i64,
        page: Option<PageId>,
    ) -> Result<()> {
        combine_box(vm, [x, y, width, height], colour, page, Logic::Xor)
    }

    /// Draws a box of `width` by `height` at `x`, `y` with rounded corners, outlined in `colour`
    /// and filled with `fill`. The corners' `radius` is 10 by default. With whole arrays, it draws
    /// a box for each element of the shortest, and the default is 1.
    ///
    ///     RBOX 10, 10, 120, 40, 8, RGB(WHITE), RGB(GREY)
    #[command("RBOX x, y, width, height [, radius] [, colour] [, fill]")]
    #[missing_arguments("Argument count")]
    #[properties(LooksUpFirstArgument)]
    fn draw_rounded_box(
        vm: &mut Vm,
        x: ScalarOrArray<i64>,
        y: ScalarOrArray<i64>,
        width: ScalarOrArray<i64>,
        height: ScalarOrArray<i64>,
        radius: Option<ScalarOrArray<i64>>,
        colour: Option<ScalarOrArray<i64>>,
        fill: Option<ScalarOrArray<i64>>,
    ) -> Result<()> {
        let default_radius = if x.length().is_some() { 1 } else { 10 };
        for_each_shape!(vm, [x, y, width, height, radius, colour, fill] {
            let (video, origin) = (vm.video(), Point::new(x, y));
            let radius = check_range(radius.unwrap_or(default_radius), 0, 100)?;
            let mut paint = resolve_paint(video, colour, None)?;
            paint.fill = fill.map(|fill| video.resolve_colour(fill)).transpose()?;
            if let Some(opposite) = origin.opposite_corner(width, height) {
                video.canvas().draw_rounded_rectangle(origin, opposite, radius, paint);
            }
        })
    }

    /// Draws a circle of `radius` around `x`, `y`, or an ellipse `aspect` times as wide as it is
    /// high. Its outline extends `line_width` inward in `colour`, and `fill` is the interior
    /// colour. With whole arrays, it draws a circle for each element of the shortest, and every
    /// radius is one less than given.
    ///
    ///     CIRCLE 100, 100, 40
    ///     CIRCLE 240, 100, 40, 1, 2, RGB(WHITE), RGB(RED)
    #[command("CIRCLE x, y, radius [, line_width] [, aspect] [, colour] [, fill]")]
    #[missing_arguments("Argument count")]
    #[properties(LooksUpFirstArgument)]
    fn draw_circle(
        vm: &mut Vm,
        x: ScalarOrArray<i64>,
        y: ScalarOrArray<i64>,
        radius: ScalarOrArray<i64>,
        line_width: Option<ScalarOrArray<i64>>,
        aspect: Option<ScalarOrArray<f64>>,
        colour: Option<ScalarOrArray<i64>>,
        fill: Option<ScalarOrArray<i64>>,
    ) -> Result<()> {
        let radius_reduction = i64::from(x.length().is_some());
        for_each_shape!(vm, [x, y, radius, line_width, aspect, colour, fill] {
            let video = vm.video();
            let (line_width, paint) = (check_outline_width(line_width)?, resolve_paint(video, colour, fill)?);
            let (radius, aspect) = (radius.saturating_sub(radius_reduction), aspect.unwrap_or(1.0));
            video.canvas().draw_circle(Circle { centre: Point::new(x, y), radius, aspect }, line_width, paint);
        })
    }

    /// Fills with `colour` the part of a ring around `x`, `y` between the radii `inner` and
    /// `outer`, clockwise from the angle `from` to `to`. Angles are in degrees, truncated to
    /// integers, and 0 is up. Without `outer` the radii are `inner` - 1 and `inner`.
    ///
    ///     ARC 100, 100, 30, 40, 0, 90, RGB(CYAN)
    #[command("ARC x, y, inner, [outer], from, to [, colour]")]
    #[missing_arguments("Argument count")]
    fn draw_arc(
        vm: &mut Vm,
        x: i64,
        y: i64,
        inner: i64,
        outer: Option<i64>,
        from: f64,
        to: f64,
        colour: Option<i64>,
    ) -> Result<()> {
        let video = vm.video();
        let radii = outer.map_or([inner.saturating_sub(1), inner], |outer| [inner, outer]);
        let colour = resolve_colour(video, colour)?;
        Ok(video.canvas().draw_arc(Point::new(x, y), radii, [from as i64, to as i64], colour)?)
    }

    /// Draws a triangle with the vertices `x1`, `y1`, `x2`, `y2` and `x3`, `y3`, outlined in
    /// `colour` and filled with `fill`. With whole arrays, it draws a triangle for each element of
    /// the shortest, and stops at one whose six coordinates are all -1.
    ///
    ///     TRIANGLE 50, 10, 90, 80, 10, 80, RGB(WHITE), RGB(GREEN)
    #[command("TRIANGLE x1, y1, x2, y2, x3, y3 [, colour] [, fill]")]
    #[missing_arguments("Argument count")]
    #[properties(LooksUpFirstArgument)]
    fn draw_triangle(
        vm: &mut Vm,
        x1: ScalarOrArray<i64>,
        y1: ScalarOrArray<i64>,
        x2: ScalarOrArray<i64>,
        y2: ScalarOrArray<i64>,
        x3: ScalarOrArray<i64>,
        y3: ScalarOrArray<i64>,
        colour: Option<ScalarOrArray<i64>>,
        fill: Option<ScalarOrArray<i64>>,
    ) -> Result<()> {
        for_each_shape!(vm, [x1, y1, x2, y2, x3, y3, colour, fill] {
            let video = vm.video();
            let corners = [Point::new(x1, y1), Point::new(x2, y2), Point::new(x3, y3)];
            if corners == [Point::new(-1, -1); 3] {
                break;
            }
            let paint = resolve_paint(video, colour, fill)?;
            video.canvas().draw_triangle(corners, paint);
        })
    }

    /// Draws a polygon through the first `count` points of `x()` and `y()`, or all of them for 0,
    /// outlined in `colour` and filled with `fill`. With an array of counts it draws successive
    /// polygons until a count is 0, and the colours may be arrays too.
    ///
    ///     DIM x(3) = (50, 90, 50, 10), y(3) = (10, 50, 90, 50)
    ///     POLYGON 4, x(), y(), RGB(WHITE), RGB(GOLD)
    #[command("POLYGON count, x(), y() [, colour] [, fill]")]
    fn draw_polygon(
        vm: &mut Vm,
        count: ScalarOrArray<i64>,
        x: Array,
        y: Array,
        colour: Option<ScalarOrArray<i64>>,
        fill: Option<ScalarOrArray<i64>>,
    ) -> Result<()> {
        let count = if let ScalarOrArray::Scalar(0) = count {
            ScalarOrArray::Scalar(x.len().min(y.len()) as i64)
        } else {
            count
        };
        let axes = [to_shape_argument::<f64>(x)?, to_shape_argument(y)?];
        let mut vertex_count = 0;
        for_each_shape!(vm, [count, colour, fill] {
            match count {
                0 => break,
                3..=9999 => vertex_count += count as usize,
                _ => fail!("Invalid number of vertices"),
            }
            if let Some((axis, array)) = [("X", x), ("Y", y)].into_iter().find(|(_, array)| array.len() < vertex_count) {
                fail!("{axis} Dimensions {}", array.upper_bound(0));
            }
            vm.charge_work(WorkUnit::Element, count as usize);
            if count >= 256 {
                vm.poll_during_builtin()?;
            }
            let video = vm.video();
            let paint = resolve_paint(video, colour, fill)?;
            let indices = vertex_count - count as usize..vertex_count;
            let vertices = indices.map(|index| axes.each_ref().map(|axis| axis.value_at(index)));
            video.canvas().draw_polygon(&Vec::from_iter(vertices), paint);
        })
    }
);
