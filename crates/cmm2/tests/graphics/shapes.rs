//! The closed forms produce the same pixels as the incremental textbook algorithms, and the
//! spans the same as a test of every pixel. `tests/firmware/shapes` compares them with the firmware.

use std::collections::BTreeSet;

use mmbasic_cmm2::video::{Canvas, Circle, Depth, Paint, Point, WHITE};
use proptest::prelude::*;

use crate::{create_video, seeded_config};

type Pixels = BTreeSet<(i64, i64)>;

const WIDTH: i64 = 240;
const HEIGHT: i64 = 216;

fn collect_drawn_pixels(draw: impl FnOnce(&mut Canvas)) -> Pixels {
    let mut video = create_video(5, Depth::Eight);
    draw(&mut video.canvas());
    let view = video.view(video.write_page());
    let all = (0..WIDTH).flat_map(|x| (0..HEIGHT).map(move |y| (x, y)));
    all.filter(|&(x, y)| view.pixel(x as i32, y as i32) != 0).collect()
}

fn clip_to_page(mut pixels: Pixels) -> Pixels {
    pixels.retain(|(x, y)| (0..WIDTH).contains(x) && (0..HEIGHT).contains(y));
    pixels
}

/// Adds everything between the outermost pixels of each row.
fn fill_rows(outline: &Pixels) -> Pixels {
    let row = |y| {
        let columns = || outline.iter().filter(move |pixel| pixel.1 == y).map(|pixel| pixel.0);
        let ends = columns().min().zip(columns().max());
        ends.into_iter().flat_map(move |(left, right)| (left..=right).map(move |x| (x, y)))
    };
    (0..HEIGHT).flat_map(row).collect()
}

fn bresenham((mut x, mut y): (i64, i64), to: (i64, i64)) -> Pixels {
    let (dx, dy) = ((to.0 - x).abs(), (to.1 - y).abs());
    let (mut error, mut pixels) = (dx - dy, Pixels::from([to]));
    while (x, y) != to {
        pixels.insert((x, y));
        let doubled = 2 * error;
        if doubled >= -dy {
            (error, x) = (error - dy, x + (to.0 - x).signum());
        }
        if doubled <= dx {
            (error, y) = (error + dx, y + (to.1 - y).signum());
        }
    }
    pixels
}

fn midpoint_circle(centre: (i64, i64), radius: i64, aspect: f64) -> Pixels {
    let (mut short, mut long, mut error, mut pixels) = (0, radius, 1 - radius, Pixels::new());
    while short <= long {
        for (dx, dy) in [(short, long), (long, short)] {
            let dx = (dx as f64 * aspect) as i64;
            let quarters = [(dx, dy), (-dx, dy), (dx, -dy), (-dx, -dy)];
            pixels.extend(quarters.map(|(dx, dy)| (centre.0 + dx, centre.1 + dy)));
        }
        short += 1;
        if error >= 0 {
            long -= 1;
            error -= 2 * long;
        }
        error += 2 * short + 1;
    }
    pixels
}

/// The pixels of a triangle's side: from its end with the higher y, with ties rounded towards that
/// end, after moving each end at a negative y to row 0.
fn trace_side(a: (i64, i64), b: (i64, i64)) -> Pixels {
    let [from, to] = if a.1 > b.1 { [a, b] } else { [b, a] }.map(|(x, y)| (x, y.max(0)));
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let step_count = dx.abs().max(dy.abs()).max(1);
    let scale = |delta: i64, step: i64| {
        delta.signum() * ((2 * step * delta.abs() + step_count - 1) / (2 * step_count))
    };
    (0..=step_count).map(|step| (from.0 + scale(dx, step), from.1 + scale(dy, step))).collect()
}

/// The pixels nearest to every sample of a thick line's grid.
fn sample_thick_line(from: (i64, i64), to: (i64, i64), width: i64) -> Pixels {
    let (dx, dy) = ((to.0 - from.0) as f32, (to.1 - from.1) as f32);
    let length = (dx * dx + dy * dy).sqrt();
    let (unit_x, unit_y) = (dx / length, dy / length);
    let quarters = if width < 0 { 2 * width..=-2 * width } else { 0..=4 * width };
    let mut pixels = Pixels::new();
    for along in (0..=length as i64).map(|step| step as f32) {
        for across in quarters.clone().map(|quarter| quarter as f32 / 4.0) {
            let x = across.mul_add(-unit_y, along.mul_add(unit_x, from.0 as f32));
            let y = across.mul_add(unit_x, along.mul_add(unit_y, from.1 as f32));
            pixels.insert((x.round() as i64, y.round() as i64));
        }
    }
    pixels
}

fn is_in_arc(dx: i64, dy: i64, radii: [i64; 2], [from, to]: [i64; 2]) -> bool {
    let [near, far] = radii.map(|radius| (radius * radius - dy * dy).max(0).isqrt());
    if dy.abs() > radii[1] || !(near..=far).contains(&dx.abs()) {
        return false;
    }
    let bearing = libm::atan2f(dx as f32, -dy as f32).to_degrees().rem_euclid(360.0) as i64;
    (dx, dy) == (0, 0) || (bearing - from).rem_euclid(360) <= (to - from).rem_euclid(360)
}

fn generate_position() -> impl Strategy<Value = (i64, i64)> {
    (-100..340i64, -100..316i64)
}

fn to_point((x, y): (i64, i64)) -> Point {
    Point::new(x, y)
}

proptest! {
    #![proptest_config(seeded_config(100))]

    #[test]
    fn a_line_is_bresenhams(from in generate_position(), to in generate_position()) {
        let line = collect_drawn_pixels(|canvas| canvas.draw_line(to_point(from), to_point(to), 1, WHITE));
        prop_assert!(line == clip_to_page(bresenham(from, to)));
    }

    #[test]
    fn a_triangle_is_filled_out_to_its_sides(a in generate_position(), b in generate_position(), c in generate_position()) {
        prop_assume!((b.0 - a.0) * (c.1 - a.1) != (c.0 - a.0) * (b.1 - a.1));
        prop_assume!(a.1.max(b.1).max(c.1) >= 0);
        let sides = [(a, b), (b, c), (c, a)].into_iter().flat_map(|(from, to)| trace_side(from, to));
        let triangle = collect_drawn_pixels(|canvas| canvas.draw_triangle([a, b, c].map(to_point), Paint::solid(WHITE)));
        prop_assert!(triangle == clip_to_page(fill_rows(&sides.collect())));
    }

    #[test]
    fn a_thick_line_covers_its_grid_of_samples(
        from in generate_position(),
        to in generate_position(),
        width in prop_oneof![-9..-1i64, 2..10i64],
    ) {
        prop_assume!(from != to && (width < 0 || (from.0 != to.0 && from.1 != to.1)));
        let line = collect_drawn_pixels(|canvas| canvas.draw_line(to_point(from), to_point(to), width, WHITE));
        prop_assert!(line == clip_to_page(sample_thick_line(from, to, width)));
    }

    #[test]
    fn an_arc_has_the_pixels_between_its_radii_and_bearings(
        centre in generate_position(),
        inner in prop_oneof![Just(0), 0..80i64],
        thickness in 0..30i64,
        from in prop_oneof![-360..360i64, (0..8i64).prop_map(|eighth| eighth * 45)],
        sweep in prop_oneof![1..360i64, (1..=8i64).prop_map(|eighth| eighth * 45 - 1)],
    ) {
        let (radii, bearings) = ([inner, inner + thickness], [from, from + sweep]);
        let arc = collect_drawn_pixels(|canvas| canvas.draw_arc(to_point(centre), radii, bearings, WHITE).unwrap());
        let page = (0..WIDTH).flat_map(|x| (0..HEIGHT).map(move |y| (x, y)));
        let expected = page.filter(|(x, y)| is_in_arc(x - centre.0, y - centre.1, radii, bearings));
        prop_assert!(arc == expected.collect());
    }

    #[test]
    fn a_circle_is_the_midpoint_circle(centre in generate_position(), radius in 1..150i64, quarters in 1..12) {
        let circle = Circle { centre: to_point(centre), radius, aspect: f64::from(quarters) / 4.0 };
        let rim = midpoint_circle(centre, radius, circle.aspect);
        let solid = collect_drawn_pixels(|canvas| canvas.draw_circle(circle, 1, Paint::solid(WHITE)));
        prop_assert!(solid == clip_to_page(fill_rows(&rim)));
        let outline = collect_drawn_pixels(|canvas| canvas.draw_circle(circle, 1, Paint::outline(WHITE)));
        prop_assert!(outline == clip_to_page(rim));
    }
}

#[test]
fn a_line_between_the_ends_of_the_plane_crosses_the_page_exactly() {
    let [low, high] = [i32::MIN, i32::MAX].map(|end| Point::new(end.into(), end.into()));
    let line = collect_drawn_pixels(|canvas| canvas.draw_line(low, high, 1, WHITE));
    assert_eq!(line, (0..HEIGHT).map(|step| (step, step)).collect());
}

#[test]
fn the_top_of_a_vast_circle_is_one_flat_row() {
    let circle = Circle::round(Point::new(0, 2_000_000_010), 2_000_000_000);
    let top = collect_drawn_pixels(|canvas| canvas.draw_circle(circle, 1, Paint::outline(WHITE)));
    assert_eq!(top, (0..WIDTH).map(|x| (x, 10)).collect());
}
