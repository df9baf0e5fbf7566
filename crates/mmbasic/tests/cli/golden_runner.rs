//! `create_command test`, as people use it on their own programs.

use crate::TestDirectory;

#[test]
fn directories_are_searched_and_a_difference_is_shown() {
    let directory = TestDirectory::with_files(&[
        ("t/good.bas", "PRINT \"a\""),
        ("t/good.out", "\u{feff}a\r\n"),
        ("t/deep/bad.bas", "PRINT \"same\" : PRINT \"new \""),
        ("t/deep/bad.out", "same\nold\n"),
        ("t/helper.bas", "ERROR \"not a test\""),
    ]);
    let run = directory
        .run("test t")
        .assert_status(1)
        .assert_stdout_contains("bad.bas")
        .assert_stdout_contains(" same\n-old\n+new\u{b7}\n");
    assert_eq!(run.stdout.lines().last(), Some("1 passed, 1 failed"));
}

#[test]
fn a_test_sets_its_own_options_keys_and_input() {
    let program = "' test: --board g1 --args \"a b\"\n' test: --keys 500:k --for 1\n\
        DO : k$ = INKEY$ : IF k$ <> \"\" THEN PRINT k$;\n\
        IF k$ = \"k\" THEN PRINT MM.CMDLINE$ MM.DEVICE$ DATE$\nLOOP";
    let expected = "inka bColour Maximite 201-01-2020\n";
    let directory =
        TestDirectory::with_files(&[("x.bas", program), ("x.in", "in"), ("x.out", expected)]);
    directory.run("test x.bas").assert_status(0).assert_stdout("1 passed, 0 failed\n");
}

#[test]
fn an_error_passes_only_if_it_is_the_expected_one() {
    let expects = "' test: --error \"Divide by zero\"\n";
    TestDirectory::with_program(&format!("{expects}PRINT 1 \\ 0")).run("test .").assert_status(0);
    TestDirectory::with_program(&format!("{expects}PRINT 1"))
        .run("test .")
        .assert_status(1)
        .assert_stdout_contains("none");
    TestDirectory::with_program(&format!("{expects}ERROR \"other\""))
        .run("test .")
        .assert_status(1)
        .assert_stdout_contains("other");
    let unexpected = TestDirectory::with_files(&[("x.bas", "PRINT 1 \\ 0"), ("x.out", "")]);
    unexpected
        .run("test --update .")
        .assert_status(1)
        .assert_stdout_contains("Divide by zero")
        .assert_stdout_contains("--> x.bas:1");
}

#[test]
fn an_endless_program_runs_out_of_its_budget() {
    let directory =
        TestDirectory::with_files(&[("x.bas", "' test: --budget 0.2\nDO : LOOP"), ("x.out", "")]);
    directory.run("test .").assert_status(1).assert_stdout_contains("still running after 0.2 s");
}

#[test]
fn the_card_is_a_copy_of_the_tests_directory_and_its_includes() {
    let program = "#INCLUDE \"../lib/show.inc\"\nOPEN \"data/n.txt\" FOR INPUT AS #1\n\
        INPUT #1, n : CLOSE #1 : Show n : KILL \"data/n.txt\"";
    let directory = TestDirectory::with_files(&[
        ("t/x.bas", program),
        ("t/x.out", " 7\n"),
        ("t/data/n.txt", "7"),
        ("lib/show.inc", "SUB Show n\nPRINT n\nEND SUB"),
    ]);
    directory.run("test t").assert_status(0);
    assert_eq!(directory.read("t/data/n.txt"), "7");
}

#[test]
fn update_saves_text_and_picture_and_a_changed_pixel_is_then_found() {
    let directory = TestDirectory::with_program("PRINT \"hi\" : PIXEL 100, 50");
    directory.run("test x.bas").assert_status(1).assert_stdout_contains("--update");
    directory
        .run("test --update .")
        .assert_status(0)
        .assert_stdout_contains("updated x.bas: wrote x.out and x.png\n");
    assert_eq!(directory.read("x.out"), "hi\n");
    directory.run("test .").assert_status(0);

    directory.write("x.bas", "PRINT \"hi\" : PIXEL 101, 50");
    directory
        .run("test .")
        .assert_status(1)
        .assert_stdout_contains("in 2 of its pixels, first at 100,50");
    let difference = image::open(directory.path("x.diff.png")).unwrap().into_rgb8();
    assert_eq!(difference.pixels().filter(|pixel| pixel.0 == [255, 0, 255]).count(), 2);

    directory.run("test --update .").assert_status(0).assert_stdout_contains("wrote x.png\n");
    directory.run("test .").assert_status(0);
    assert!(!directory.path("x.diff.png").exists());
}

#[test]
fn finding_nothing_or_misspelling_an_option_is_not_a_pass() {
    TestDirectory::with_program("PRINT 1")
        .run("test .")
        .assert_status(2)
        .assert_stderr_contains("no tests");
    TestDirectory::with_program("' test: --eror x")
        .run("test .")
        .assert_status(1)
        .assert_stdout_contains("--eror");
}

#[test]
fn update_keeps_an_image_that_is_not_a_golden_and_the_test_can_load_it() {
    let directory = TestDirectory::with_program(
        "LOAD PNG \"x.png\", 8, 8 : PRINT HEX$(PIXEL(9, 9) AND &HFFFFFF)",
    );
    let sprite = image::RgbaImage::from_pixel(4, 4, [255, 0, 0, 255].into());
    sprite.save(directory.path("x.png")).unwrap();
    let original = directory.read_bytes("x.png");
    directory.run("test .").assert_status(2).assert_stderr_contains("x.png is not compared");
    directory
        .run("test --update .")
        .assert_status(0)
        .assert_stdout_contains("wrote x.out and x.expected.png\n");
    assert_eq!(directory.read("x.out"), "FF0000\n");
    assert_eq!(directory.run("test .").assert_status(0).stderr, "");

    directory.write("x.bas", &(directory.read("x.bas") + " : PIXEL 99, 99"));
    directory.run("test .").assert_status(1).assert_stdout_contains("differs from x.expected.png");
    directory
        .run("test --update .")
        .assert_status(0)
        .assert_stdout_contains("wrote x.expected.png\n");
    assert_eq!(directory.read_bytes("x.png"), original);
}

/// Version 0.1.0 saved goldens exactly as `--screenshot` does.
#[test]
fn an_untagged_golden_is_compared_but_never_replaced() {
    let directory = TestDirectory::with_program(
        "PIXEL 1, 1 : IF DIR$(\"*\", FILE) <> \"x.bas\" OR DIR$() <> \"\" THEN ERROR",
    );
    directory.run("--headless --screenshot x.png x.bas").assert_status(0);
    let original = directory.read_bytes("x.png");
    directory.run("test --update .").assert_status(0).assert_stdout("1 passed, 0 failed\n");

    directory.write("x.bas", "LOAD PNG \"x\" : PIXEL 2, 2");
    directory
        .run("test .")
        .assert_status(1)
        .assert_stdout_contains("differs from x.png in 1 of its pixels");
    directory
        .run("test --update .")
        .assert_status(0)
        .assert_stdout_contains("wrote x.expected.png\n");
    directory.run("test .").assert_status(0);
    assert_eq!(directory.read_bytes("x.png"), original);
}

#[test]
fn companion_files_match_in_any_letter_case() {
    let directory = TestDirectory::with_files(&[
        ("GAME.BAS", "PRINT INKEY$"),
        ("Game.In", "k"),
        ("GAME.OUT", "old\n"),
    ]);
    directory.run("test .").assert_status(1).assert_stdout_contains("-old\n+k\n");
    directory
        .run("test --update GAME.BAS")
        .assert_status(0)
        .assert_stdout_contains("wrote GAME.OUT");
    assert_eq!(directory.list_names(), ["GAME.BAS", "GAME.OUT", "Game.In"]);
}

#[test]
fn the_program_its_input_and_its_expected_text_can_be_utf16() {
    let directory = TestDirectory::with_files(&[]);
    let program = "' test: --error stop\r\nPRINT INKEY$ : ERROR \"stop\"";
    for (name, text) in [("x.bas", program), ("x.in", "k"), ("x.out", "k\r\n")] {
        let units = [0xfeff].into_iter().chain(text.encode_utf16());
        directory.write_bytes(name, &units.flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    }
    directory.run("test .").assert_status(0).assert_stdout("1 passed, 0 failed\n");
}

#[test]
fn an_options_comment_can_be_in_any_letter_case_or_use_rem() {
    for comment in ["' Test:", "'TEST :", "  Rem test:"] {
        let directory = TestDirectory::with_program(&format!("{comment} --error stop\nPRINT 1"));
        directory
            .run("test .")
            .assert_status(1)
            .assert_stdout_contains("expected the error \"stop\"");
    }
}
