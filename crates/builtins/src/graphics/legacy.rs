//! The first Colour Maximite's syntax for PIXEL, LINE and CIRCLE, enabled by OPTION LEGACY.

use mmbasic_cmm2::video::{Circle, Paint, Point, Video};

use super::arguments::resolve_colour;
use crate::prelude::*;

const SECTION: &str = "Drawing";

fn require_legacy_video(vm: &mut Vm) -> Result<&mut Video> {
    if !vm.machine.video.is_legacy() {
        return Err(BasicError::new("Syntax")
            .with_hint("a point in brackets needs OPTION LEGACY ON")
            .into());
    }
    Ok(vm.video())
}

builtins!(
    /// Sets the pixel at `x`, `y` to `colour`. It needs OPTION LEGACY ON.
    ///
    ///     OPTION LEGACY ON
    ///     PIXEL(10, 20) = 4
    #[assignment("PIXEL(x, y) = colour")]
    #[missing_arguments("Argument count")]
    fn draw_pixel(vm: &mut Vm, colour: i64, x: i64, y: i64) -> Result<()> {
        let (video, point) = (require_legacy_video(vm)?, Point::new(x, y));
        let colour = video.resolve_colour(colour)?;
        video.canvas().draw_pixel(point, colour);
        video.last_point = point;
        Ok(())
    }

    /// Draws a line in `colour` from `x1`, `y1` to `x2`, `y2`. It needs OPTION LEGACY ON. Without
    /// its first point it starts at the last one drawn. `shape` is B for a box with those corners,
    /// or BF for a filled box.
    #[command("LINE (x1, y1)-(x2, y2) [, colour] [, shape]")]
    fn draw_line(
        vm: &mut Vm,
        x1: Option<i64>,
        y1: Option<i64>,
        x2: i64,
        y2: i64,
        colour: Option<i64>,
        shape: Option<KeywordArgument>,
    ) -> Result<()> {
        let video = require_legacy_video(vm)?;
        let from = x1.zip(y1).map_or(video.last_point, |(x, y)| Point::new(x, y));
        let (to, colour) = (Point::new(x2, y2), resolve_colour(video, colour)?);
        let mut canvas = video.canvas();
        match shape.as_deref() {
            None => canvas.draw_line(from, to, 1, colour),
            Some("B") => {
                let [top_right, bottom_left] =
                    [Point::new(to.x(), from.y()), Point::new(from.x(), to.y())];
                canvas.draw_outline(&[from, top_right, to, bottom_left], 1, colour);
            }
            Some("BF") => canvas.draw_rectangle(from, to, 0, Paint::solid(colour)),
            Some(_) => fail!("Syntax"),
        }
        video.last_point = to;
        Ok(())
    }

    /// Draws a circle of `radius` in `colour` around `x`, `y`, `aspect` times as wide as it is
    /// high. It needs OPTION LEGACY ON. `filled` is the letter F, for a solid circle.
    #[command("CIRCLE (x, y), radius [, colour] [, aspect] [, filled]")]
    fn draw_circle(
        vm: &mut Vm,
        x: i64,
        y: i64,
        radius: i64,
        options: Rest<Option<Lazy>>,
    ) -> Result<()> {
        let mut options = options.0;
        let filled = options.pop_if(|last| last.as_deref() == Some("F")).is_some();
        if options.len() > 2 {
            fail!("Argument count");
        }
        let option = |index: usize| options.get(index).and_then(Option::as_ref);
        let colour = option(0).map(|colour| colour.eval_integer(vm)).transpose()?;
        let aspect = option(1).map_or(Ok(1.0), |aspect| aspect.eval_float(vm))?;
        let (video, centre) = (require_legacy_video(vm)?, Point::new(x, y));
        let colour = resolve_colour(video, colour)?;
        let paint = Paint { outline: colour, fill: filled.then_some(colour) };
        video.canvas().draw_circle(Circle { centre, radius, aspect }, 1, paint);
        video.last_point = centre;
        Ok(())
    }
);
