//! The video core: its modes and memory, its shapes, and their clipping.

mod clipping;
mod screen;
mod shapes;
mod transforms;

use mmbasic_cmm2::Board;
use mmbasic_cmm2::video::{Depth, Mode, Video};
use proptest::test_runner::{Config, RngSeed};

fn create_video(mode: i64, depth: Depth) -> Video {
    let mut video = Video::new(Board::G2);
    video.set_mode(Mode::from_number(mode).unwrap(), depth, 0).unwrap();
    video
}

fn seeded_config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Config::default() }
}
