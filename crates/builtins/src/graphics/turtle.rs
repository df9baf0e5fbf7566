//! TURTLE: turtle graphics. The turtle's state and geometry are in `mmbasic_cmm2::video`.

use mmbasic_cmm2::video::{Canvas, Circle, Colour, Paint, Point, Turtle};

use crate::prelude::*;

const SECTION: &str = "Turtle graphics";

type Size = IntInRange<1, 4096>;

fn with_turtle<T>(vm: &mut Vm, action: impl FnOnce(&mut Turtle, &mut Canvas) -> T) -> T {
    vm.video().with_turtle(action)
}

fn set_turtle_colour(
    vm: &mut Vm,
    colour: i64,
    assign: impl FnOnce(&mut Turtle, Colour),
) -> Result<()> {
    let colour = vm.video().resolve_colour(colour)?;
    with_turtle(vm, |turtle, _| assign(turtle, colour));
    Ok(())
}

builtins!(
    /// Clears the page to black and puts the turtle at its centre, facing up, with a white pen
    /// down. The turtle's cursor is visible if `show` is 1.
    ///
    ///     TURTLE RESET
    ///     FOR side = 1 TO 4
    ///       TURTLE FORWARD 100
    ///       TURTLE TURN RIGHT 90
    ///     NEXT
    #[command("TURTLE RESET [show]")]
    #[surplus_arguments(Rejected("Syntax"))]
    fn reset_turtle(vm: &mut Vm, show: Option<IntInRange<0, 1>>) {
        with_turtle(vm, |turtle, canvas| {
            turtle.reset(canvas);
            turtle.visible = show.is_some_and(|show| show.0 == 1);
        });
    }

    /// Moves the turtle forward by `distance` pixels, drawing a line if the pen is down.
    #[command("TURTLE FORWARD distance", "TURTLE FD distance")]
    fn move_forward(vm: &mut Vm, distance: f64) {
        with_turtle(vm, |turtle, canvas| turtle.move_forward(canvas, distance as f32))
    }

    /// Moves the turtle backward by `distance` pixels, drawing a line if the pen is down.
    #[command("TURTLE BACKWARD distance", "TURTLE BACK distance", "TURTLE BK distance")]
    fn move_backward(vm: &mut Vm, distance: f64) {
        move_forward(vm, -distance)
    }

    /// Moves the turtle to `x`, `y`, drawing a line if the pen is down.
    #[command("TURTLE MOVE x, y", "TURTLE SET XY x, y", "TURTLE SETXY x, y")]
    #[missing_arguments("Invalid syntax")]
    fn move_to(vm: &mut Vm, x: f64, y: f64) {
        with_turtle(vm, |turtle, canvas| turtle.move_to(canvas, [x as f32, y as f32]))
    }

    /// Moves the turtle horizontally to column `x`, drawing a line if the pen is down.
    #[command("TURTLE SET X x", "TURTLE SETX x")]
    #[availability(Firmware6)]
    fn set_x(vm: &mut Vm, x: f64) {
        with_turtle(vm, |turtle, canvas| turtle.move_to(canvas, [x as f32, turtle.position()[1]]))
    }

    /// Moves the turtle vertically to row `y`, drawing a line if the pen is down.
    #[command("TURTLE SET Y y", "TURTLE SETY y")]
    #[availability(Firmware6)]
    fn set_y(vm: &mut Vm, y: f64) {
        with_turtle(vm, |turtle, canvas| turtle.move_to(canvas, [turtle.position()[0], y as f32]))
    }

    /// Moves the turtle to the centre of the page.
    #[command("TURTLE HOME")]
    #[availability(Firmware6)]
    fn move_home(vm: &mut Vm) {
        with_turtle(vm, Turtle::move_home)
    }

    /// Turns the turtle clockwise by `degrees`, by default 90.
    #[command("TURTLE TURN RIGHT [degrees]", "TURTLE RIGHT [degrees]", "TURTLE RT [degrees]")]
    #[surplus_arguments(Rejected("Syntax"))]
    fn turn_right(vm: &mut Vm, degrees: Option<f64>) {
        with_turtle(vm, |turtle, _| turtle.rotate(degrees.unwrap_or(90.0)));
    }

    /// Turns the turtle anticlockwise by `degrees`, by default 90.
    #[command("TURTLE TURN LEFT [degrees]", "TURTLE LEFT [degrees]", "TURTLE LT [degrees]")]
    #[surplus_arguments(Rejected("Syntax"))]
    fn turn_left(vm: &mut Vm, degrees: Option<f64>) {
        with_turtle(vm, |turtle, _| turtle.rotate(-degrees.unwrap_or(90.0)));
    }

    /// Sets the turtle's heading to `degrees`: 0 is up and 90 is right.
    #[command(
        "TURTLE HEADING degrees",
        "TURTLE SET HEADING degrees",
        "TURTLE SETH degrees",
        "TURTLE SETHEADING degrees"
    )]
    fn set_heading(vm: &mut Vm, degrees: f64) {
        with_turtle(vm, |turtle, _| turtle.set_heading(degrees as f32));
    }

    /// Lifts the turtle's pen, so that its moves do not draw.
    #[command("TURTLE PEN UP", "TURTLE PU", "TURTLE PENUP")]
    fn lift_pen(vm: &mut Vm) {
        with_turtle(vm, |turtle, _| turtle.pen_down = false);
    }

    /// Lowers the turtle's pen, so that its moves draw lines.
    #[command("TURTLE PEN DOWN", "TURTLE PD", "TURTLE PENDOWN")]
    fn lower_pen(vm: &mut Vm) {
        with_turtle(vm, |turtle, _| turtle.pen_down = true);
    }

    /// Sets the `colour` of the turtle's lines.
    #[command("TURTLE PEN COLOUR colour", "TURTLE PC colour", "TURTLE PENCOLOR colour")]
    fn set_pen_colour(vm: &mut Vm, colour: i64) -> Result<()> {
        set_turtle_colour(vm, colour, |turtle, colour| turtle.pen_colour = colour)
    }

    /// Sets the `width` of the turtle's lines, from 1 to 50 pixels.
    #[command("TURTLE PEN WIDTH width", "TURTLE PW width", "TURTLE PENWIDTH width")]
    #[availability(Firmware6)]
    fn set_pen_width(vm: &mut Vm, width: IntInRange<1, 50>) {
        with_turtle(vm, |turtle, _| turtle.pen_width = width.0);
    }

    /// Sets the turtle's fill `colour`, and turns on the filling of its closed shapes.
    #[command("TURTLE FILL COLOUR colour", "TURTLE FC colour", "TURTLE FILLCOLOR colour")]
    fn set_fill_colour(vm: &mut Vm, colour: i64) -> Result<()> {
        set_turtle_colour(vm, colour, |turtle, colour| {
            (turtle.fill_colour, turtle.fills_shapes) = (colour, true)
        })
    }

    /// Turns off the filling of the turtle's closed shapes.
    #[command("TURTLE NO FILL", "TURTLE NOFILL")]
    #[availability(Firmware6)]
    fn disable_fill(vm: &mut Vm) {
        with_turtle(vm, |turtle, _| turtle.fills_shapes = false);
    }

    /// Sets the `pattern` of the turtle's fills: 0 solid, 1 checks, 2 vertical lines, 3 horizontal
    /// lines, 4 crosses, 5 dense diagonals, 6 bricks or 7 sparse diagonals. 8 to 32 are solid.
    #[command("TURTLE FILL PATTERN pattern", "TURTLE FP pattern", "TURTLE FILLPATTERN pattern")]
    #[availability(Firmware6)]
    fn set_fill_pattern(vm: &mut Vm, pattern: IntInRange<0, 32>) {
        with_turtle(vm, |turtle, _| turtle.fill_pattern = pattern.index());
    }

    /// Starts recording the points that the turtle visits, up to 9,999, for TURTLE END FILL.
    #[command("TURTLE BEGIN FILL", "TURTLE BF", "TURTLE BEGIN_FILL")]
    fn begin_fill(vm: &mut Vm) {
        with_turtle(vm, |turtle, _| turtle.begin_fill());
    }

    /// Fills the polygon that the turtle has traced since TURTLE BEGIN FILL.
    #[command("TURTLE END FILL", "TURTLE EF", "TURTLE END_FILL")]
    fn end_fill(vm: &mut Vm) {
        with_turtle(vm, Turtle::end_fill);
    }

    /// Moves the turtle along an arc of `radius`, turning clockwise by `degrees`. ARCL and ARCLEFT
    /// are synonyms, as they are on a CMM2.
    #[command(
        "TURTLE ARC radius, degrees",
        "TURTLE ARCL radius, degrees",
        "TURTLE ARCLEFT radius, degrees"
    )]
    #[missing_arguments("Invalid syntax")]
    #[availability(Firmware6)]
    fn trace_arc(vm: &mut Vm, radius: f64, degrees: f64) {
        with_turtle(vm, |turtle, canvas| {
            turtle.move_along_arc(canvas, radius as f32, degrees as f32)
        })
    }

    /// Moves the turtle along an arc of `radius`, turning anticlockwise by `degrees`.
    #[command("TURTLE ARCR radius, degrees", "TURTLE ARCRIGHT radius, degrees")]
    #[missing_arguments("Invalid syntax")]
    #[availability(Firmware6)]
    fn trace_reversed_arc(vm: &mut Vm, radius: f64, degrees: f64) {
        trace_arc(vm, radius, -degrees)
    }

    /// Moves the turtle along a cubic Bezier curve. The control points are at `distance1`, `angle1`
    /// and `distance2`, `angle2`, and the end is at `distance3`, `angle3`, all relative to the
    /// turtle's position and heading.
    #[command("TURTLE BEZIER distance1, angle1, distance2, angle2, distance3, angle3")]
    #[missing_arguments("Invalid syntax")]
    #[availability(Firmware6)]
    fn trace_bezier(
        vm: &mut Vm,
        distance1: f64,
        angle1: f64,
        distance2: f64,
        angle2: f64,
        distance3: f64,
        angle3: f64,
    ) {
        let points = [[distance1, angle1], [distance2, angle2], [distance3, angle3]];
        let points = points.map(|point| point.map(|value| value as f32));
        with_turtle(vm, |turtle, canvas| turtle.move_along_bezier(canvas, points));
    }

    /// Draws a disc of `radius`, by default 5, at the turtle in the pen colour.
    #[command("TURTLE DOT [radius]")]
    #[surplus_arguments(Rejected("Syntax"))]
    fn draw_dot(vm: &mut Vm, radius: Option<Size>) {
        with_turtle(vm, |turtle, canvas| {
            turtle.draw_circle(canvas, radius.map_or(5, |radius| radius.0), true)
        });
    }

    /// Draws a circle of `radius` around the turtle.
    #[command("TURTLE CIRCLE radius")]
    #[availability(Firmware6)]
    fn draw_centred_circle(vm: &mut Vm, radius: Size) {
        with_turtle(vm, |turtle, canvas| turtle.draw_circle(canvas, radius.0, false));
    }

    /// Draws a filled circle of `radius` around the turtle.
    #[command("TURTLE FCIRCLE radius")]
    #[availability(Firmware6)]
    fn draw_filled_circle(vm: &mut Vm, radius: Size) {
        with_turtle(vm, |turtle, canvas| turtle.draw_filled_circle(canvas, radius.0));
    }

    /// Draws a filled, axis-aligned rectangle of `width` by `height` around the turtle.
    #[command("TURTLE FRECT width, height", "TURTLE FRECTANGLE width, height")]
    #[missing_arguments("Invalid syntax")]
    #[availability(Firmware6)]
    fn draw_filled_rectangle(vm: &mut Vm, width: Size, height: Size) {
        with_turtle(vm, |turtle, canvas| turtle.draw_filled_rectangle(canvas, width.0, height.0));
    }

    /// Draws a rectangle of `length` by `breadth` around the turtle, aligned with its heading.
    #[command("TURTLE ARECT length, breadth", "TURTLE ARECTANGLE length, breadth")]
    #[missing_arguments("Invalid syntax")]
    #[availability(Firmware6)]
    fn draw_aligned_rectangle(vm: &mut Vm, length: Size, breadth: Size) {
        with_turtle(vm, |turtle, canvas| {
            turtle.draw_aligned_rectangle(canvas, length.0 as f64, breadth.0 as f64)
        });
    }

    /// Draws a sector of `radius` at the turtle, between the angles `from` and `to`. They are added
    /// to the heading, and count degrees anticlockwise from the right.
    #[command("TURTLE WEDGE radius, from, to")]
    #[missing_arguments("Invalid syntax")]
    #[availability(Firmware6)]
    fn draw_wedge(vm: &mut Vm, radius: f64, from: f64, to: f64) {
        with_turtle(vm, |turtle, canvas| {
            turtle.draw_wedge(canvas, radius as f32, from as f32, to as f32)
        });
    }

    /// Draws an image of a turtle on the page, at the turtle's position.
    #[command("TURTLE STAMP", "TURTLE DRAW TURTLE")]
    fn stamp_turtle(vm: &mut Vm) {
        with_turtle(vm, |turtle, canvas| turtle.draw_stamp(canvas));
    }

    /// Sets the pixel at `x`, `y` to the pen colour, without moving the turtle.
    #[command("TURTLE DRAW PIXEL x, y")]
    #[missing_arguments("Invalid syntax")]
    fn draw_pixel(vm: &mut Vm, x: i64, y: i64) {
        with_turtle(vm, |turtle, canvas| canvas.draw_pixel(Point::new(x, y), turtle.pen_colour));
    }

    /// Sets the pixel at `x`, `y` to the fill colour, without moving the turtle.
    #[command("TURTLE FILL PIXEL x, y")]
    #[missing_arguments("Invalid syntax")]
    fn fill_pixel(vm: &mut Vm, x: i64, y: i64) {
        with_turtle(vm, |turtle, canvas| canvas.draw_pixel(Point::new(x, y), turtle.fill_colour));
    }

    /// Draws a line from `x1`, `y1` to `x2`, `y2` in the pen colour, without moving the turtle.
    #[command("TURTLE DRAW LINE x1, y1, x2, y2")]
    #[missing_arguments("Invalid syntax")]
    fn draw_line(vm: &mut Vm, x1: i64, y1: i64, x2: i64, y2: i64) {
        with_turtle(vm, |turtle, canvas| {
            canvas.draw_line(Point::new(x1, y1), Point::new(x2, y2), 1, turtle.pen_colour)
        });
    }

    /// Draws a circle of `radius` around `x`, `y` in the pen colour, without moving the turtle.
    #[command("TURTLE DRAW CIRCLE x, y, radius")]
    #[missing_arguments("Invalid syntax")]
    fn draw_circle(vm: &mut Vm, x: i64, y: i64, radius: i64) {
        let circle = Circle::round(Point::new(x, y), radius);
        with_turtle(vm, |turtle, canvas| {
            canvas.draw_circle(circle, 1, Paint::outline(turtle.pen_colour))
        });
    }

    /// Pushes the turtle's position and heading on a stack of 16, for TURTLE POP. Further pushes
    /// are ignored.
    #[command("TURTLE PUSH")]
    #[availability(Firmware6)]
    fn push_state(vm: &mut Vm) {
        with_turtle(vm, |turtle, _| turtle.push());
    }

    /// Restores the turtle's position and heading from the latest TURTLE PUSH.
    #[command("TURTLE POP")]
    #[availability(Firmware6)]
    fn pop_state(vm: &mut Vm) {
        with_turtle(vm, Turtle::pop)
    }

    /// Shows the turtle's cursor, a triangle that follows it.
    #[command("TURTLE SHOW TURTLE", "TURTLE ST", "TURTLE SHOWTURTLE")]
    #[availability(Firmware6)]
    fn show_cursor(vm: &mut Vm) {
        with_turtle(vm, |turtle, _| turtle.visible = true);
    }

    /// Hides the turtle's cursor, the triangle that TURTLE SHOW TURTLE shows.
    #[command("TURTLE HIDE TURTLE", "TURTLE HT", "TURTLE HIDETURTLE")]
    #[availability(Firmware6)]
    fn hide_cursor(vm: &mut Vm) {
        with_turtle(vm, |turtle, _| turtle.visible = false);
    }

    /// Sets the `size` of the turtle's triangular cursor, from 5 to 50 pixels.
    #[command("TURTLE CURSOR SIZE size", "TURTLE CS size", "TURTLE CURSORSIZE size")]
    #[availability(Firmware6)]
    fn set_cursor_size(vm: &mut Vm, size: IntInRange<5, 50>) {
        with_turtle(vm, |turtle, _| turtle.cursor_size = size.0);
    }

    /// Sets the `colour` of the turtle's triangular cursor.
    #[command("TURTLE CURSOR COLOUR colour", "TURTLE CC colour", "TURTLE CURSORCOLOR colour")]
    #[availability(Firmware6)]
    fn set_cursor_colour(vm: &mut Vm, colour: i64) -> Result<()> {
        set_turtle_colour(vm, colour, |turtle, colour| turtle.cursor_colour = colour)
    }
);
