//! `TURTLE`: a pen with a position and a heading.
//!
//! The geometry is that of firmware 6.00. Positions, headings and angles in radians are rounded to
//! `f32`, and lines join truncated coordinates, so each rounding can move a pixel.

use std::f64::consts::PI;

use super::draw::{Stencil, evaluate_cubic};
use super::{Canvas, Circle, Colour, Paint, Pixel, Point, Video, WHITE};

const STACK_DEPTH: usize = 16;
/// As many as `POLYGON` takes. Further points are not recorded.
const MAX_FILL_POINTS: usize = 9999;
/// A shorter move is ignored.
const MIN_DISTANCE: f32 = 0.001;
const DEGREES_PER_CHORD: f64 = 5.0;
const BEZIER_CHORD_COUNT: u8 = 20;
const GREEN: Colour = 0x0F00_FF00;
const DARK_GREEN: Colour = 0x0F00_8000;

/// Fill patterns 1 to 7. Every other number is solid.
const PATTERNS: [Stencil; 7] = [
    |x, y| (x + y) % 2 == 1,
    |x, _| x % 4 == 3,
    |_, y| y % 4 == 0,
    |x, y| (x - y) % 8 == 0 || (x + y) % 8 == 7,
    |x, y| (x - y) % 4 == 0,
    |x, y| ((x + 2) / 4 + y / 2) % 2 == 0,
    |x, y| (x + y) % 8 == 7,
];

/// The turtle's state. Angles are degrees, clockwise from straight up.
pub struct Turtle {
    position: [f32; 2],
    heading: f32,
    pub pen_down: bool,
    pub pen_colour: Colour,
    pub pen_width: i64,
    pub fill_colour: Colour,
    /// Whether the closed shapes are filled. `END FILL` always is.
    pub fills_shapes: bool,
    pub fill_pattern: usize,
    pub visible: bool,
    pub cursor_size: i64,
    pub cursor_colour: Colour,
    /// The points visited since `BEGIN FILL`.
    path: Option<Vec<Point>>,
    stack: Vec<([f32; 2], f32)>,
    under_cursor: Vec<(Point, Pixel)>,
}

impl Video {
    /// Calls `action` with the turtle's cursor erased, and redraws the cursor afterwards.
    pub fn with_turtle<T>(&mut self, action: impl FnOnce(&mut Turtle, &mut Canvas) -> T) -> T {
        let turtle = self.turtle.take();
        let mut canvas = self.canvas();
        let mut turtle = turtle.unwrap_or_else(|| Turtle::new(&canvas));
        turtle.erase_cursor(&mut canvas);
        let result = action(&mut turtle, &mut canvas);
        if turtle.visible {
            turtle.draw_cursor(&mut canvas);
        }
        self.turtle = Some(turtle);
        result
    }
}

fn get_centre(canvas: &Canvas) -> [f32; 2] {
    [canvas.width() / 2, canvas.height() / 2].map(|middle| middle as f32)
}

fn to_point([x, y]: [f32; 2]) -> Point {
    Point::truncated(x.into(), y.into())
}

fn to_radians(degrees: f32) -> f64 {
    f64::from(degrees) * PI / 180.0
}

/// Returns the sine and cosine of `degrees`, after rounding the angle in radians to `f32`.
fn get_sin_cos(degrees: f32) -> (f64, f64) {
    libm::sincos(f64::from(to_radians(degrees) as f32))
}

/// Returns the number of chords for an arc of `angle` degrees, limited to that for ten revolutions.
fn count_chords(angle: f32) -> i64 {
    (f64::from(angle).abs().min(3600.0) / DEGREES_PER_CHORD) as i64 + 1
}

impl Turtle {
    fn new(canvas: &Canvas) -> Self {
        Self {
            position: get_centre(canvas),
            heading: 0.0,
            pen_down: true,
            pen_colour: WHITE,
            pen_width: 1,
            fill_colour: WHITE,
            fills_shapes: false,
            fill_pattern: 0,
            visible: false,
            cursor_size: 10,
            cursor_colour: GREEN,
            path: None,
            stack: Vec::new(),
            under_cursor: Vec::new(),
        }
    }

    /// Clears the page and starts again in its middle.
    pub fn reset(&mut self, canvas: &mut Canvas) {
        canvas.clear(0);
        *self = Self::new(canvas);
    }

    pub fn position(&self) -> [f32; 2] {
        self.position
    }

    pub fn set_heading(&mut self, heading: f32) {
        // The first remainder is 360 for a tiny negative heading.
        self.heading = heading.rem_euclid(360.0) % 360.0;
    }

    pub fn rotate(&mut self, clockwise: f64) {
        self.set_heading((f64::from(self.heading) + clockwise) as f32);
    }

    /// Returns the displacement of `distance` at `rotation` degrees clockwise of the heading.
    fn get_displacement(&self, distance: f64, rotation: f32) -> [f64; 2] {
        let (sin, cos) = get_sin_cos(self.heading + rotation);
        [distance * sin, -distance * cos]
    }

    /// Returns the position `distance` away, at `rotation` degrees clockwise of the heading.
    fn get_offset_position(&self, distance: f32, rotation: f32) -> [f32; 2] {
        let displacement = self.get_displacement(distance.into(), rotation);
        [0, 1].map(|axis| (f64::from(self.position[axis]) + displacement[axis]) as f32)
    }

    pub fn move_forward(&mut self, canvas: &mut Canvas, distance: f32) {
        if distance.abs() >= MIN_DISTANCE {
            self.move_to(canvas, self.get_offset_position(distance, 0.0));
        }
    }

    pub fn move_home(&mut self, canvas: &mut Canvas) {
        self.move_to(canvas, get_centre(canvas));
    }

    pub fn move_to(&mut self, canvas: &mut Canvas, position: [f32; 2]) {
        let (from, to) = (to_point(self.position), to_point(position));
        if let Some(path) = self.path.as_mut().filter(|path| path.len() < MAX_FILL_POINTS) {
            path.push(to);
        }
        if self.pen_down {
            canvas.draw_line(from, to, -self.pen_width, self.pen_colour);
        }
        self.position = position;
    }

    /// Moves along an arc of `radius`, rotating clockwise by `angle`.
    pub fn move_along_arc(&mut self, canvas: &mut Canvas, radius: f32, angle: f32) {
        let chord_count = count_chords(angle).max(4);
        let rotation = angle / chord_count as f32;
        let chord = 2.0 * f64::from(radius) * libm::sin(to_radians(rotation) / 2.0);
        for _ in 0..chord_count {
            self.move_forward(canvas, chord as f32);
            self.rotate(rotation.into());
        }
    }

    /// Moves along a cubic Bézier curve. Each of `points` is a distance and an angle from the
    /// turtle.
    pub fn move_along_bezier(&mut self, canvas: &mut Canvas, points: [[f32; 2]; 3]) {
        let [first, second, end] =
            points.map(|[distance, rotation]| self.get_offset_position(distance, rotation));
        let controls = [self.position, first, second, end];
        for chord in 1..=BEZIER_CHORD_COUNT {
            let t = f32::from(chord) / f32::from(BEZIER_CHORD_COUNT);
            self.move_to(canvas, evaluate_cubic(&controls, t));
        }
        self.rotate(points[2][1].into());
    }

    /// Pushes the position and heading, unless the stack is full.
    pub fn push(&mut self) {
        if self.stack.len() < STACK_DEPTH {
            self.stack.push((self.position, self.heading));
        }
    }

    pub fn pop(&mut self, canvas: &mut Canvas) {
        if let Some((position, heading)) = self.stack.pop() {
            self.heading = heading;
            self.move_to(canvas, position);
        }
    }

    pub fn begin_fill(&mut self) {
        self.path = Some(vec![to_point(self.position)]);
    }

    pub fn end_fill(&mut self, canvas: &mut Canvas) {
        if let Some(path) = self.path.take().filter(|path| path.len() > 2) {
            self.with_fill_pattern(canvas, |canvas| canvas.fill_path(&path, self.fill_colour));
            self.draw_outline(canvas, &path, -self.pen_width);
        }
    }

    /// A circle around the turtle in the pen's colour, whether or not the pen is down.
    pub fn draw_circle(&self, canvas: &mut Canvas, radius: i64, is_filled: bool) {
        let paint = Paint { outline: self.pen_colour, fill: is_filled.then_some(self.pen_colour) };
        canvas.draw_circle(Circle::round(to_point(self.position), radius), 1, paint);
    }

    pub fn draw_filled_circle(&self, canvas: &mut Canvas, radius: i64) {
        let centre = to_point(self.position);
        if self.fills_shapes && self.fill_pattern == 0 {
            canvas.draw_circle(Circle::round(centre, radius), 0, Paint::solid(self.fill_colour));
        } else if self.fills_shapes {
            self.with_fill_pattern(canvas, |canvas| {
                canvas.fill_euclidean_disc(centre, radius, self.fill_colour)
            });
        }
        if self.pen_down {
            self.draw_circle(canvas, radius, false);
        }
    }

    /// An upright rectangle around the turtle. Its outline is one pixel wide.
    pub fn draw_filled_rectangle(&self, canvas: &mut Canvas, width: i64, height: i64) {
        let near = to_point(self.position).offset_by(-width / 2, -height / 2);
        let corners = [(0, 0), (width - 1, 0), (width - 1, height - 1), (0, height - 1)];
        let corners = corners.map(|(dx, dy)| near.offset_by(dx, dy));
        if self.fills_shapes {
            self.with_fill_pattern(canvas, |canvas| {
                canvas.draw_rectangle(near, corners[2], 0, Paint::solid(self.fill_colour))
            });
        }
        self.draw_outline(canvas, &corners, 1);
    }

    /// A rectangle around the turtle, `length` long in the direction that it faces. A thick outline
    /// is not centred on its sides.
    pub fn draw_aligned_rectangle(&self, canvas: &mut Canvas, length: f64, breadth: f64) {
        let [ahead, right] = [(length, 0.0), (breadth, 90.0)].map(|(size, rotation)| {
            self.get_displacement(size / 2.0, rotation).map(|offset| offset as f32)
        });
        let corners =
            [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(along, across)| {
                let locate =
                    |axis: usize| self.position[axis] + along * ahead[axis] + across * right[axis];
                to_point([0, 1].map(|axis| locate(axis) + 0.5))
            });
        if self.fills_shapes {
            self.with_fill_pattern(canvas, |canvas| canvas.fill_path(&corners, self.fill_colour));
        }
        self.draw_outline(canvas, &corners, self.pen_width);
    }

    /// Draws a sector. As on the board, its angles and the heading count anticlockwise from the
    /// right, its fill has no pattern, and a thick pen is not centred on its first radius.
    pub fn draw_wedge(&self, canvas: &mut Canvas, radius: f32, from: f32, to: f32) {
        let (centre, chord_count) = (to_point(self.position), count_chords(to - from));
        let (start, end, radius) = (self.heading + from, self.heading + to, f64::from(radius));
        let rim = (0..=chord_count).map(|chord| {
            let (sin, cos) = get_sin_cos(start + (end - start) * chord as f32 / chord_count as f32);
            centre.offset_by((radius * cos) as i64, (-radius * sin) as i64)
        });
        let corners = Vec::from_iter(std::iter::once(centre).chain(rim));
        if self.fills_shapes {
            canvas.fill_path(&corners, self.fill_colour);
        }
        if self.pen_down {
            let rim = &corners[1..];
            canvas.draw_polyline(rim, -self.pen_width, self.pen_colour);
            canvas.draw_line(centre, rim[0], self.pen_width, self.pen_colour);
            canvas.draw_line(centre, rim[rim.len() - 1], -self.pen_width, self.pen_colour);
        }
    }

    /// Draws a turtle shape on the page.
    pub fn draw_stamp(&self, canvas: &mut Canvas) {
        const HEAD_AND_LEGS: [(f32, f32, i64); 5] =
            [(7.0, 0.0, 2), (7.0, 55.0, 1), (7.0, -55.0, 1), (7.0, 140.0, 1), (7.0, -140.0, 1)];
        let mut disc = |distance, rotation, radius, colour| {
            let centre = to_point(self.get_offset_position(distance, rotation).map(f32::round));
            canvas.draw_circle(Circle::round(centre, radius), 0, Paint::solid(colour));
        };
        for (distance, rotation, radius) in HEAD_AND_LEGS {
            disc(distance, rotation, radius, GREEN);
        }
        disc(0.0, 0.0, 5, DARK_GREEN);
    }

    fn with_fill_pattern(&self, canvas: &mut Canvas, fill: impl FnOnce(&mut Canvas)) {
        canvas.stencil = PATTERNS.get(self.fill_pattern.wrapping_sub(1)).copied();
        fill(canvas);
        canvas.stencil = None;
    }

    /// Joins `corners` with lines of `width`, if the pen is down.
    fn draw_outline(&self, canvas: &mut Canvas, corners: &[Point], width: i64) {
        if self.pen_down {
            canvas.draw_outline(corners, width, self.pen_colour);
        }
    }

    fn draw_cursor(&mut self, canvas: &mut Canvas) {
        let (centre, extent) = (to_point(self.position), self.cursor_size + 1);
        let square = (-extent..=extent)
            .flat_map(|dy| (-extent..=extent).map(move |dx| centre.offset_by(dx, dy)));
        self.under_cursor
            .extend(square.map(|point| (point, canvas.read_pixel(point.x(), point.y()))));
        let size = self.cursor_size as f64;
        let corners = [(size, 0.0), (size * 0.6, 150.0), (size * 0.6, -150.0)];
        let corners = corners.map(|(distance, rotation)| {
            let [dx, dy] = self.get_displacement(distance, rotation);
            centre.offset_by(dx as i64, dy as i64)
        });
        canvas.draw_outline(&corners, 1, self.cursor_colour);
        self.under_cursor
            .retain(|&(point, pixel)| canvas.read_pixel(point.x(), point.y()) != pixel);
    }

    fn erase_cursor(&mut self, canvas: &mut Canvas) {
        for (point, pixel) in self.under_cursor.drain(..) {
            canvas.plot(point.x(), point.y(), pixel);
        }
    }
}
