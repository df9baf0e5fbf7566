//! The console defers drawing. No observable result may depend on that.

use mmbasic_cmm2::Board;
use mmbasic_cmm2::video::{Depth, DrawCause, Frame, Mode, Video};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[derive(Clone, Debug)]
enum Step {
    Print(Vec<u8>),
    At(i32, i32, i64),
    Colours(u32, u32),
    Font(i64, i64),
}

fn generate_steps() -> impl Strategy<Value = Vec<Step>> {
    let text = prop::collection::vec(prop::sample::select(&b"Mg. \r\n\n\t\x08\xDB"[..]), 0..60);
    let step = prop_oneof![
        6 => text.prop_map(Step::Print),
        1 => (-40..280, -40..400, 0..8i64).prop_map(|(x, y, style)| Step::At(x, y, style)),
        1 => any::<(u32, u32)>().prop_map(|(foreground, background)| Step::Colours(foreground, background)),
        1 => (1..8i64, 1..3i64).prop_map(|(font, scale)| Step::Font(font, scale)),
    ];
    prop::collection::vec(step, 0..40)
}

fn create_small_screen(depth: Depth) -> Video {
    let mut video = Video::new(Board::G2);
    video.set_mode(Mode::from_number(5).unwrap(), depth, 0).unwrap();
    video
}

/// With `eagerly`, the page is read after every character, which forces it to be painted.
fn run_steps(steps: &[Step], depth: Depth, eagerly: bool) -> (Frame, (i32, i32), u64) {
    let mut video = create_small_screen(depth);
    for step in steps {
        match *step {
            Step::Print(ref text) if eagerly => text.chunks(1).for_each(|character| {
                video.print(character);
                video.view(video.write_page());
            }),
            Step::Print(ref text) => video.print(text),
            Step::At(x, y, style) => video.print_at(x, Some(y), style).unwrap(),
            Step::Colours(foreground, background) => {
                (video.foreground, video.background) = (foreground, background)
            }
            Step::Font(font, scale) => {
                video.set_font(video.typeface(font, scale).unwrap().unwrap())
            }
        }
    }
    let mut frame = Frame::default();
    video.scan_out(&mut frame);
    (frame, video.text_position(), video.counters_mut().get(DrawCause::GlyphPixel)[0])
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn deferred_drawing_matches_immediate_drawing(steps in generate_steps(), depth in 0..4usize) {
        let depth = Depth::ALL[depth];
        prop_assert!(run_steps(&steps, depth, false) == run_steps(&steps, depth, true));
    }
}

#[test]
fn an_overflowing_queue_matches_immediate_drawing() {
    for end in ["\r\n", "\r"] {
        let lines: Vec<_> = (0..3000).map(|n| Step::Print(format!("{n}{end}").into())).collect();
        assert!(
            run_steps(&lines, Depth::Eight, false) == run_steps(&lines, Depth::Eight, true),
            "{end:?}"
        );
    }
}

#[test]
fn the_input_cursor_blinks_without_touching_the_page() {
    let (mut video, mut frame) = (create_small_screen(Depth::Eight), Frame::default());
    video.show_input_cursor(true);
    for (millis, lit_pixels) in [(100, 6), (700, 0), (1100, 6)] {
        video.handle_vblank(mmbasic_cmm2::Time::from_millis(millis));
        video.scan_out(&mut frame);
        assert_eq!(frame.pixels.iter().filter(|pixel| **pixel != 0).count(), lit_pixels);
    }
    assert_eq!(video.view(video.write_page()).pixel(0, 7), 0);
}
