//! Any shape, anywhere, draws the part of itself that is on the page and nothing else.

use mmbasic_cmm2::video::{Canvas, Circle, Depth, PageId, Paint, Point, Rect, Vacated, WHITE};
use proptest::prelude::*;
use proptest::sample::select;

use crate::{create_video, seeded_config};

const RED: u32 = 0x0FFF_0000;
/// How far the page's corner is from the framebuffer's when the two are compared.
const MARGIN: i64 = 300;

#[derive(Clone, Debug)]
struct Shape {
    kind: u8,
    corners: [(i64, i64); 5],
    radii: [i64; 2],
    width: i64,
    aspect: f64,
    paint: Paint,
}

impl Shape {
    /// False if the pixels depend on the position, through `f32` rounding, truncation of a negative
    /// coordinate, or corners that move to row 0.
    fn is_translation_invariant(&self) -> bool {
        match self.kind {
            0 => self.width.abs() <= 1,
            3 => self.paint.fill.is_some() || self.aspect == 1.0,
            5..=7 => self.paint.fill.is_none(),
            _ => true,
        }
    }

    fn draw(&self, canvas: &mut Canvas, shift: i64) {
        let corners = self.corners.map(|(x, y)| Point::new(x, y).offset_by(shift, shift));
        let ([a, b, c, ..], width, paint) = (corners, self.width.abs(), self.paint);
        let radii = [self.radii[0].min(self.radii[1]), self.radii[0].max(self.radii[1])];
        let vertices = corners.map(|corner| [corner.x() as f64, corner.y() as f64]);
        match self.kind {
            0 => canvas.draw_line(a, b, self.width, WHITE),
            1 => canvas.draw_rectangle(a, b, width, paint),
            2 => canvas.draw_rounded_rectangle(a, b, width, paint),
            3 => canvas.draw_circle(
                Circle { centre: a, radius: radii[1], aspect: self.aspect },
                width,
                paint,
            ),
            4 => canvas.draw_arc(a, radii, [self.width * 7, 141], WHITE).unwrap(),
            5 => canvas.draw_triangle([a, b, c], paint),
            6 => canvas.draw_polygon(&vertices[..4], paint),
            7 => canvas.draw_polygon(&vertices, paint),
            8 => canvas.draw_bezier(&corners, WHITE),
            9 => canvas.flood_fill_opaque(a, RED, paint.fill),
            _ => {
                let [from, to] = [0, 1].map(|end| <[i64; 2]>::from(self.corners[end]));
                let to = to.map(|value| value as f64 * self.aspect);
                canvas.draw_antialiased_line(from.map(|value| value as f64), to, self.width, WHITE);
            }
        }
    }
}

fn generate_shape(
    kinds: u8,
    number: BoxedStrategy<i64>,
    aspects: &'static [f64],
) -> impl Strategy<Value = Shape> {
    let corners = prop::array::uniform5((number.clone(), number.clone()));
    let width = prop_oneof![0..3i64, -100..=100i64];
    let paint =
        select(&[None, Some(RED), Some(WHITE)]).prop_map(|fill| Paint { outline: WHITE, fill });
    (0..kinds, corners, prop::array::uniform2(number), width, select(aspects), paint).prop_map(
        |(kind, corners, radii, width, aspect, paint)| Shape {
            kind,
            corners,
            radii,
            width,
            aspect,
            paint,
        },
    )
}

fn generate_extreme_value() -> BoxedStrategy<i64> {
    let ends = select(&[i64::MIN, i32::MIN as i64, i32::MAX as i64, i64::MAX]);
    prop_oneof![ends, any::<i32>().prop_map(i64::from), -50..300i64].boxed()
}

proptest! {
    #![proptest_config(seeded_config(600))]

    #[test]
    fn a_clipped_shape_is_part_of_the_whole_one(
        shape in generate_shape(8, (-150..390i64).boxed(), &[0.5, 1.0, 1.7]),
        depth in select(&Depth::ALL),
    ) {
        let mut video = create_video(5, depth);
        let page = video.write_page();
        shape.draw(&mut video.canvas(), 0);
        video.create_framebuffer(840, 816).unwrap();
        video.set_write_page(PageId::Framebuffer).unwrap();
        let margin = if shape.is_translation_invariant() { MARGIN } else { 0 };
        shape.draw(&mut video.canvas(), margin);
        let window = video.page(PageId::Number(3)).unwrap();
        video.copy_framebuffer_window(margin, margin, window).unwrap();
        for y in 0..page.height {
            let [clipped, unclipped] = [page, window].map(|page| video.view(page).row(y, 0..page.width).to_vec());
            prop_assert!(clipped == unclipped, "row {y} differs");
        }
    }

    #[test]
    fn a_shape_of_any_size_stays_on_its_page(
        shape in generate_shape(11, generate_extreme_value(), &[0.0, -1.0, 1.0, 3.0, 1e300, f64::INFINITY, f64::NAN]),
        y_up: bool,
    ) {
        let mut video = create_video(5, Depth::Eight);
        video.y_up = y_up;
        video.set_write_page(PageId::Number(3)).unwrap();
        let page = video.write_page();
        shape.draw(&mut video.canvas(), 0);
        let before = video.page(PageId::Number(2)).unwrap().address;
        let (earlier, rest) = video.bytes_from(before).unwrap().split_at((page.address - before) as usize);
        prop_assert!(earlier.iter().chain(&rest[page.byte_count()..]).all(|&byte| byte == 0));
    }

    #[test]
    fn a_wrapping_scroll_is_a_cyclic_shift(dx in -30..=30i32, dy in -20..=20i32) {
        let (mut video, area) = (create_video(5, Depth::Sixteen), Rect::new(5, 7, 30, 20));
        let get_marker = |x: i32, y: i32| (x * 100 + y) as u32;
        let all = || (0..40).flat_map(|x| (0..30).map(move |y| (x, y)));
        all().for_each(|(x, y)| video.surface().plot(x, y, get_marker(x, y)));
        video.scroll_area(video.write_page(), area, dx, dy, Vacated::Wrapped);
        for (x, y) in all() {
            let source = (5 + (x - 5 - dx).rem_euclid(30), 7 + (y - 7 + dy).rem_euclid(20));
            let (from_x, from_y) = if area.contains(x, y) { source } else { (x, y) };
            prop_assert_eq!(video.view(video.write_page()).pixel(x, y), get_marker(from_x, from_y));
        }
    }
}
