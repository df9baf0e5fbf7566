//! The IMAGE commands read only their source rectangle and write only their target's bounding box.

use mmbasic_cmm2::video::{Depth, PageId, Parallel, Rect, Sampling};
use proptest::prelude::*;
use proptest::sample::select;

use crate::{create_video, seeded_config};

const RED: u32 = 0x0FFF_0000;
const BLUE: u32 = 0x0F00_00FF;

/// An `x, y, width, height` on a page of mode 5, with many sides of one or two pixels.
fn generate_area() -> impl Strategy<Value = [i64; 4]> {
    let size = || prop_oneof![1..3i64, 1..100i64];
    (0..100i64, 0..100i64, size(), size()).prop_map(<[i64; 4]>::from)
}

fn to_rect([x, y, width, height]: [i64; 4]) -> Rect {
    Rect::new(x as i32, y as i32, width as i32, height as i32)
}

proptest! {
    #![proptest_config(seeded_config(150))]

    #[test]
    fn a_transform_stays_in_its_source_and_target(
        [source, first, second] in prop::array::uniform3(generate_area()),
        depth in select(&Depth::ALL),
        kind in 0..4,
        sampling in select(&[Sampling::Nearest, Sampling::Smooth]),
        degrees in prop_oneof![-720.0..720.0, select(&[f64::NAN, f64::INFINITY, 1e300])],
    ) {
        let mut video = create_video(5, depth);
        let (page, red) = (video.page(PageId::Number(3)).unwrap(), depth.encode(RED));
        video.surface_of(page).clear(depth.encode(BLUE));
        video.surface_of(page).fill(to_rect(source), red);
        let from = video.image_source(page, source, false).unwrap();
        let ([x, y, width, height], [x2, y2, width2, height2]) = (first, second);
        let target = match kind {
            0 => video.resize_image(from, first, sampling).map(|()| first),
            1 => video.rotate_image(from, (x, y), degrees, sampling).map(|()| [x, y, source[2], source[3]]),
            2 => video
                .warp_image(from, [[x, y, height], [x + width, y2, height2]], Parallel::LeftAndRight)
                .map(|()| [x, y.min(y2), width, 200]),
            _ => video
                .warp_image(from, [[x, y, width], [x2, y + height, width2]], Parallel::TopAndBottom)
                .map(|()| [x.min(x2), y, 200, height]),
        };
        let (target, view) = (to_rect(target.unwrap()), video.view(video.write_page()));
        let is_valid = |x, y| view.pixel(x, y) == 0 || view.pixel(x, y) == red && target.contains(x, y);
        prop_assert!(page.bounds().rows().all(|y| page.bounds().columns().all(|x| is_valid(x, y))));
    }
}
