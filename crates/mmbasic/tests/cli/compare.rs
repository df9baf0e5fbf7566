//! `mmbasic compare`.

use serde_json::{Value, json};

use crate::profiling::{assert_near, number};
use crate::{RunOutput, TestDirectory};

/// Counts each character from U+2E80 as two columns, which holds for those in the tests.
#[track_caller]
pub fn assert_fits_terminal(report: &str) {
    for line in report.lines() {
        let width: usize = line.chars().map(|c| 1 + usize::from(c >= '\u{2e80}')).sum();
        assert!(width <= 100 && !line.contains('\t'), "{width} columns: {line}");
    }
}

/// Returns the run, with its report's wrapped lines joined, and its JSON.
fn compare(directory: &TestDirectory, arguments: &str) -> (RunOutput, Value) {
    let mut run = directory.run(&format!("compare --headless --json c.json {arguments}"));
    assert_fits_terminal(&run.stderr);
    run.stderr = run.stderr.split_whitespace().collect::<Vec<_>>().join(" ");
    (run, serde_json::from_str(&directory.read("c.json")).unwrap())
}

fn create_loop(body: &str) -> String {
    format!("FOR i = 1 TO 1000\n{body}\nNEXT")
}

#[test]
fn two_programs_show_what_differs_and_a_verdict_that_knows_the_error() {
    let directory = TestDirectory::with_files(&[
        ("a.bas", &create_loop("x = i * i")),
        ("b.bas", &create_loop("x = SQR(i * i) + SIN(i)")),
        ("close.bas", &create_loop("xx = i * i")),
        ("bad.bas", "x = 1 / 0"),
        ("busy.bas", "DO : LOOP"),
    ]);
    let (run, document) = compare(&directory, "a.bas b.bas");
    let run = run.assert_status(0).assert_stderr_contains("A does");
    assert!(!run.stderr.contains("within") && !run.stderr.contains("output differs"));
    let round = &document["rounds"][0];
    let find = |name| round["operations"].as_array().unwrap().iter().find(|it| it["name"] == name);
    assert_eq!(find("SQR").unwrap()["calls"], json!([0.0, 1000.0]));
    assert_eq!(find("*"), None);
    let lines: Vec<_> = round["lines"].as_array().unwrap().iter().map(|it| &it["name"]).collect();
    assert_eq!(lines[..2], ["b.bas:2", "a.bas:2"]);
    run.assert_stderr_contains("b.bas:2 x = SQR(i * i) + SIN(i)");

    compare(&directory, "b.bas a.bas").0.assert_stderr_contains("B does");
    compare(&directory, "a.bas close.bas")
        .0
        .assert_stderr_contains("within the model's error of 10%");
    directory.run("compare a.bas bad.bas").assert_status(1).assert_stderr_contains("No verdict");
    compare(&directory, "--for 0.1 busy.bas a.bas")
        .0
        .assert_status(0)
        .assert_stderr_contains("No verdict");
    directory.run("compare a.bas missing.bas").assert_status(2);
    directory.run("compare a.bas").assert_status(2).assert_stderr_contains("at least two");
    directory.run("compare --html b.bas a.bas b.bas").assert_status(2);
}

#[test]
fn a_gap_that_decides_between_statements_is_a_tie_between_weaker_estimates() {
    let directory = TestDirectory::with_files(&[]);
    for (body, leaders) in [("x = i * i", json!([0])), ("CIRCLE 400, 300, 200, 9", json!([0, 1]))] {
        directory.write("a.bas", &format!("FOR i = 1 TO 100 : {body} : NEXT"));
        directory.write("b.bas", &format!("FOR i = 1 TO 115 : {body} : NEXT"));
        assert_eq!(compare(&directory, "a.bas b.bas").1["rounds"][0]["leaders"], leaders);
    }
}

#[test]
fn any_number_of_programs_is_ranked() {
    let directory = TestDirectory::with_files(&[]);
    let names: Vec<_> = (0..28).map(|index| format!("p{index}.bas")).collect();
    for (index, name) in names.iter().enumerate() {
        directory.write(name, &format!("FOR i = 1 TO {} : NEXT", 100 * (28 - index)));
    }
    let (run, document) = compare(&directory, &names.join(" "));
    assert_eq!(document["rounds"][0]["fastest"], 27);
    run.assert_stderr_contains("AB ms").assert_stderr_contains("less work than A (");
}

#[test]
fn a_sweep_finds_the_crossover() {
    // Both loops cost the same for each pass, and n * n equals 30 * n at 30.
    let create_program = |count| format!("n = VAL(MM.CMDLINE$)\nFOR i = 1 TO {count} : NEXT");
    let directory = TestDirectory::with_files(&[
        ("square.bas", &create_program("n * n")),
        ("linear.bas", &create_program("30 * n")),
    ]);
    let (run, document) =
        compare(&directory, "--sweep 10,20,40,80 --html c.html square.bas linear.bas");
    run.assert_stderr_contains("B overtakes A between 20 and 40, at about 30. At 80: B does");
    let [crossover] = &document["crossovers"].as_array().unwrap()[..] else { panic!("{document}") };
    assert_near(number(crossover, "value"), 30.0, 0.3);
    assert_eq!(directory.read("c.html").matches("<circle").count(), 8);
    compare(&directory, "--sweep 40,80 square.bas linear.bas")
        .0
        .assert_stderr_contains("No crossover");
    compare(&directory, "--sweep 10x,80x square.bas linear.bas")
        .0
        .assert_stderr_contains("and 80x. At");
}

#[test]
fn a_title_screen_changes_neither_the_verdict_nor_the_tables() {
    let create_game = |title: &str, pass_count| {
        format!(
            "MODE 7, 8\nDO : {title} : LOOP UNTIL INKEY$ <> \"\"\n\
             FOR f = 0 TO 20\nFOR i = 1 TO {pass_count} : x = SIN(i) : NEXT\nPAGE COPY 1 TO 0, B\nNEXT"
        )
    };
    let directory = TestDirectory::with_files(&[
        ("light.bas", &create_game("y = COS(1)", 100)),
        ("heavy.bas", &create_game("PAUSE 5", 1000)),
    ]);
    for options in ["", "--for 1"] {
        let (run, document) =
            compare(&directory, &format!("--keys 800:space {options} light.bas heavy.bas"));
        let run = run.assert_stderr_contains("less work a frame than B");
        assert!(run.stderr.contains("differ, per frame") && !run.stderr.contains("COS"));
        let round = &document["rounds"][0];
        let sines = round["operations"].as_array().unwrap().iter().find(|it| it["name"] == "SIN");
        assert_eq!(sines.unwrap()["calls"], json!([100.0, 1000.0]));
        assert_eq!(round["us"][0], round["profiles"][0]["frames"]["mean_us"]);
    }
}

#[test]
fn differing_output_is_reported() {
    let directory = TestDirectory::with_files(&[
        ("all.bas", "PRINT \"Start\" : PRINT \"Pairs:\"; 48"),
        ("some.bas", "PRINT \"Start\" : PRINT \"Pairs:\"; 12"),
        ("short.bas", "PRINT \"Start\""),
        ("left.bas", "BOX 0, 0, 9, 9"),
        ("right.bas", "BOX 1, 0, 9, 9"),
        ("slow.bas", "DO : INC n : PRINT n : PAUSE 20 : LOOP"),
        ("fast.bas", "DO : INC n : PRINT n : PAUSE 10 : LOOP"),
    ]);
    let (run, document) = compare(&directory, "all.bas some.bas short.bas");
    assert_eq!(document["output_differs"], true);
    run.assert_stderr_contains("the programs' output differs")
        .assert_stderr_contains("On line 2, A prints \"Pairs: 48\" and B prints \"Pairs: 12\".")
        .assert_stderr_contains("C prints nothing");
    compare(&directory, "left.bas right.bas").0.assert_stderr_contains("different pictures");
    for same in ["left.bas left.bas", "--for 0.1 slow.bas fast.bas"] {
        assert_eq!(compare(&directory, same).1["output_differs"], false);
    }
}

#[test]
fn every_program_gets_the_same_standard_input() {
    let directory = TestDirectory::with_program("INPUT n : PRINT 2 * n");
    let run = directory.run_with_stdin("compare x.bas x.bas x.bas", "21\n");
    assert_eq!(run.assert_status(0).stdout.matches("42").count(), 3);
}

#[test]
fn the_host_clock_times_further_runs_that_have_no_effect() {
    let source = "OPEN \"log.txt\" FOR APPEND AS 1 : PRINT #1, \"x\"; : CLOSE 1 : PRINT 1";
    let directory = TestDirectory::with_program(source);
    let (run, document) = compare(&directory, "--clock host x.bas x.bas");
    run.assert_stdout(" 1\n 1\n").assert_stderr_contains("the best of");
    assert!(document["clock"] == "host" && document["rounds"][0]["us"].is_array());
    assert_eq!(directory.read("log.txt"), "xx");
}

#[test]
fn the_programs_text_stays_text_in_the_page() {
    let directory =
        TestDirectory::with_files(&[("a.bas", "PRINT \"<img>\x1b\""), ("b.bas", "PRINT 1")]);
    compare(&directory, "--sweep <b>,<i>x --html c.html a.bas b.bas");
    let page = directory.read("c.html");
    assert!(page.contains("&lt;img&gt;") && page.contains("&lt;b&gt;"));
    assert!(!page.contains("<img") && !page.contains("<b>") && !page.contains('\x1b'));
}
