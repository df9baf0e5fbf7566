//! The bundled game, which exercises the interpreter, the device and the clock together.

use image::RgbImage;

use crate::repository::root;
use crate::{RunOutput, TestDirectory};

/// Returns the output and the last screen of a run.
fn run_game(options: &str) -> (RunOutput, RgbImage) {
    let game = std::fs::read_to_string(root().join("programs/asteroids.bas")).unwrap();
    let directory = TestDirectory::with_program(&game);
    let run = directory.run(&format!("--headless --seed 1 --screenshot a.png {options} x.bas"));
    (run.assert_status(0), image::open(directory.path("a.png")).unwrap().into_rgb8())
}

fn capture_screen(options: &str) -> RgbImage {
    run_game(options).1
}

#[test]
fn the_picture_in_the_docs_is_what_the_demo_draws() {
    let options = "--for 8.8";
    let saved = image::open(root().join("docs/images/asteroids.png")).unwrap().into_rgb8();
    assert!(
        capture_screen(options) == saved,
        "to accept a change: mmbasic --headless --seed 1 {options} \
         --screenshot docs/images/asteroids.png programs/asteroids.bas"
    );
}

#[test]
fn the_demo_holds_60_frames_a_second_with_a_dozen_rocks_and_then_ends() {
    // 20 seconds at 60.32 Hz.
    run_game("")
        .0
        .assert_stdout_contains("Frames:           1207\n")
        .assert_stdout_contains("Frames a second:  60.3\n")
        .assert_stdout_contains("Most rocks:       12\n");
}

#[test]
fn a_player_scores_by_turning_and_firing() {
    let (idle, _) = run_game("--keys 1000:enter,3000:esc");
    assert!(idle.stdout.ends_with("Score:            0\n"), "{}", idle.stdout);
    run_game("--keys 1000:enter,1100-2900:left,1100-2900:space,3000:esc")
        .0
        .assert_stdout_contains("Best score:");
}

#[test]
fn a_pause_outlasts_keys_that_were_already_held() {
    let keys = "--keys 1000:enter,1100-2500:up,1200-2000:left,1500:p";
    let paused = capture_screen(&format!("{keys} --for 3"));
    assert!(capture_screen(&format!("{keys} --for 4")) == paused);
    assert!(capture_screen(&format!("{keys},3500:p --for 4")) != paused);
}
