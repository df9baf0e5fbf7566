//! Frames in a profile, and the title screens and menus that are not frames.

use serde_json::Value;

use crate::TestDirectory;
use crate::profiling::{assert_near, number, profile};

/// 30 frames that each take about 2 ms of the 13.3 ms of MODE 7.
const GAME: &str =
    "FOR f = 0 TO 30\nFOR i = 1 TO 2000 : NEXT\nk$ = INKEY$\nPAGE COPY 1 TO 0, B\nNEXT";

fn profile_frames(source: &str, options: &str) -> Value {
    let directory = TestDirectory::with_program(&format!("MODE 7, 8\n{source}"));
    directory.profile(options).0["frames"].clone()
}

#[test]
fn frames_end_at_blanking_or_else_a_page_copy_or_else_a_pause() {
    for (ending, end) in [
        ("PAGE COPY 2 TO 1 : PAGE COPY 1 TO 0, B : PAUSE 0.1", "blanking"),
        ("PAGE COPY 2 TO 1 : PAGE COPY 1 TO 0 : PAUSE 1", "page_copy"),
        ("PAUSE 5", "pause"),
    ] {
        let source = format!(
            "MODE 3 : PAGE COPY 1 TO 0, B : PAGE COPY 1 TO 0, B\nFOR i = 1 TO 50\n\
             IF i = 20 THEN Slow\n{ending}\nNEXT\nSUB Slow : FOR k = 1 TO 50000 : NEXT : END SUB"
        );
        let profile = profile(&source);
        let frames = &profile.0["frames"];
        // The first end only begins a frame. Each of the two copies before the loop is an end too.
        let count = if end == "pause" { 49 } else { 51 };
        assert!(frames["end"] == end && frames["count"] == count, "{frames}");
        assert_eq!(frames["over_budget"], 1);
        assert_near(number(frames, "budget_us"), 1e6 / 75.0, 100.0);
        let worst = &frames["worst"][0];
        assert!(worst["frame"] == count - 30 && worst["heaviest_routine"] == "SLOW", "{worst}");
        assert_eq!(worst["heaviest_cmm2_us"], profile.routine("SLOW")["cmm2_us"]);
        let usual = number(&frames["series"][30], "mean_us");
        assert_near(number(frames, "median_us"), usual, usual / 100.0);
    }
    assert!(profile("FOR i = 1 TO 9 : PAUSE 5 : NEXT").0["frames"].is_null());
}

#[test]
fn a_long_run_keeps_every_frame_in_a_plot_of_bounded_size() {
    let profile = profile("MODE 3\nFOR i = 0 TO 5000 : PAUSE 0.1 : NEXT");
    let series = profile.0["frames"]["series"].as_array().unwrap();
    assert_eq!(series.len(), 5000 / 8);
    assert!(series.iter().all(|stretch| stretch["frames"] == 8));
}

#[test]
fn a_title_screen_or_a_menu_is_never_a_frame() {
    let expected = profile_frames(GAME, "");
    assert_eq!(expected["count"], 30);
    let wait = "DO : LOOP UNTIL INKEY$ = \" \"";
    for title in [
        wait,
        &format!("PAGE COPY 1 TO 0, B : {wait}"),
        "PAGE COPY 1 TO 0, B : PAUSE 1000",
        "PAGE COPY 1 TO 0, B : DO : LOOP UNTIL TIMER > 500",
        "PAGE COPY 1 TO 0, B : DO : PAUSE 1 : LOOP UNTIL INKEY$ = \" \"",
        "DO : PAGE COPY 1 TO 0, B : LOOP UNTIL INKEY$ = \" \"",
        "10 PAGE COPY 1 TO 0, B : IF INKEY$ <> \" \" THEN GOTO 10",
    ] {
        let frames = profile_frames(&format!("{title}\n{GAME}"), "--keys 200:down,700:space");
        assert!(frames["count"] == 30, "{title}: {frames}");
        assert_near(number(&frames, "per_second"), 75.0, 0.01);
        assert_near(number(&frames, "mean_us"), number(&expected, "mean_us"), 50.0);
    }
}

#[test]
fn a_title_screen_can_share_the_games_routine_and_do_more_work() {
    let source = "DO : FOR i = 1 TO 5000 : NEXT : Flip : LOOP UNTIL INKEY$ <> \"\"\n\
                  FOR f = 0 TO 30 : Flip : NEXT\nSUB Flip : PAGE COPY 1 TO 0, B : END SUB";
    assert_eq!(profile_frames(source, "--keys 700:space")["count"], 30);
}

#[test]
fn a_pause_screen_is_not_a_frame_but_slow_work_is() {
    let profile_with = |statement: &str| {
        let interrupted = GAME.replace("k$ = INKEY$", &format!("IF f = 9 THEN {statement}"));
        profile_frames(
            &format!("{interrupted}\nSUB Hold\nDO : LOOP UNTIL INKEY$ <> \"\"\nEND SUB"),
            "--keys 600:enter",
        )
    };
    for pause_screen in ["Hold", "PAUSE 500", "INPUT a$"] {
        let frames = profile_with(pause_screen);
        assert!(frames["count"] == 29 && frames["over_budget"] == 0, "{pause_screen}: {frames}");
    }
    let frames = profile_with("\nFOR j = 1 TO 600000 : NEXT\nENDIF");
    assert!(frames["count"] == 30 && frames["worst"][0]["frame"] == 9, "{frames}");
}

#[test]
fn a_game_that_a_key_ends_keeps_its_frames() {
    let source = "DO : FOR i = 1 TO 2000 : NEXT : PAGE COPY 1 TO 0, B : LOOP UNTIL INKEY$ = \"q\"\n\
                  FOR f = 1 TO 40 : PAGE COPY 1 TO 0, B : NEXT";
    assert!(number(&profile_frames(source, "--keys 200:left,900:q"), "count") > 90.0);
}

#[test]
fn a_slow_games_regular_wait_is_part_of_its_frames() {
    let frames = profile_frames("FOR f = 0 TO 10 : PAUSE 400 : NEXT", "");
    assert_near(number(&frames, "per_second"), 2.5, 0.01);
}

#[test]
fn a_blit_of_most_of_the_screen_ends_a_frame() {
    let create_source = |width| format!("FOR f = 0 TO 9 : BLIT 0, 0, 0, 0, {width}, 240, 1 : NEXT");
    let frames = profile_frames(&create_source(256), "");
    assert!(frames["end"] == "page_copy" && frames["count"] == 9, "{frames}");
    assert!(profile_frames(&create_source(100), "").is_null());
}
