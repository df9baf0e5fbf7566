//! The profiler's advice. Each piece is applied, and the program is then run and profiled again.

use serde_json::Value;

use crate::TestDirectory;
use crate::profiling::number;

/// The greatest error of an estimated saving, as a fraction of the measured one.
const MAX_RELATIVE_ERROR: f64 = 0.1;

/// Returns a program that runs `body` 50 times, and then prints what it may have changed.
fn create_program(body: &str) -> String {
    format!(
        "DIM a(60), b%(60), grid(60, 3), x, y, n%\n\
         FOR i = 0 TO 60 : a(i) = i / 4 : NEXT\n\
         FOR i = 1 TO 50\n{body}\nNEXT\n\
         PRINT x; y; n%; MATH(SUM a()); MATH(SUM grid())\n"
    )
}

/// Returns the output, the total work and the advice of `source`.
fn profile_source(source: &str, options: &str) -> (String, f64, Vec<Value>) {
    let directory = TestDirectory::with_program(source);
    let run = directory.run(&format!("profile --headless --json p.json {options} x.bas"));
    let output = run.assert_status(0).stdout;
    let profile = crate::profiling::Profile::read(&directory);
    (output, number(&profile.0["total"], "cmm2_us"), profile.rows("advice").to_vec())
}

/// Applies each piece of advice for `source` on its own, and returns their kinds.
#[track_caller]
fn verify_advice(source: &str, options: &str) -> Vec<String> {
    let (expected_output, work, all_advice) = profile_source(source, options);
    let verify = |advice: &Value| {
        let mut lines: Vec<_> = source.lines().collect();
        for edit in advice["edits"].as_array().unwrap() {
            lines[number(edit, "line") as usize - 1] = edit["source"].as_str().unwrap();
        }
        let (output, new_work, _) = profile_source(&lines.join("\n"), options);
        assert_eq!(output, expected_output, "{advice}");
        let (estimated, measured) = (number(advice, "saving_us"), work - new_work);
        let error = (estimated - measured).abs();
        assert!(error <= MAX_RELATIVE_ERROR * measured, "measured {measured} for {advice}");
        advice["kind"].as_str().unwrap().to_owned()
    };
    all_advice.iter().map(verify).collect()
}

#[test]
fn each_kind_of_advice_keeps_the_output_and_saves_what_it_estimates() {
    for (kind, body) in [
        ("shorten_name", "currentIndex = i MOD 7\ny = grid(currentIndex, 1) - a(b%(currentIndex))"),
        ("shorten_name", "velocity = i\nIF velocity > 9 THEN n% = MAX(velocity, 3)"),
        (
            "shorten_name",
            "Move i\nNEXT\nSUB Move(distance)\nLOCAL doubled = 2 * distance\n\
                          x = doubled - x\nEND SUB\nFOR i = 0 TO 0",
        ),
        ("cache_element", "y = a(i) * a(i) - a(i) / (1 + a(i)) - SIN(A( i )) - y"),
        (
            "cache_element",
            "b%(i) = i\nIF b%(i - 1) > 3 AND b%(i - 1) < 9 OR b%(i - 1) = 20 THEN n% = i",
        ),
        ("use_block_if", "IF i > 45 THEN grid(i, 2) = a(i - 1) * 3 - y : x = i ' Rarely"),
        ("use_block_if", "IF i AND 1 THEN grid(i, 2) = a(i - 1) * 3 ELSE y = 2 * y - a(i + 1)"),
        ("use_inc", "grid(i, 1) = grid(i, 1) + a(i) * 2"),
        ("use_inc", "n% = n% + 1 : a(i) = a(i) - 2"),
        ("multiply_square", "y = y / i ^ 2 - i ^ 2"),
        ("use_bare_next", "FOR j = 1 TO 9\nNEXT j"),
    ] {
        let kinds = verify_advice(&create_program(body), "");
        assert!(kinds.iter().any(|it| it == kind), "no {kind} for {body}: {kinds:?}");
    }
}

#[test]
fn savings_scale_with_the_board() {
    assert_eq!(verify_advice(&create_program("n% = n% + 1"), "--board g1"), ["use_inc"]);
}

#[test]
fn an_edit_that_could_change_the_result_is_not_advised() {
    for (kind, body) in [
        ("shorten_name", "velocity = i : y = EVAL(\"velocity\")"),
        (
            "cache_element",
            "y = a(1) * a(1) * Bump() * a(1)\nNEXT\nFUNCTION Bump()\nINC a(1)\n\
                           END FUNCTION\nFOR i = 0 TO 0",
        ),
        ("cache_element", "y = a(RND) * a(RND) * a(RND)"),
        ("cache_element", "y = CHOICE(i < 9, a(i * 7) * a(i * 7) * a(i * 7), 0)"),
        ("cache_element", "n% = PEEK(VARADDR a(i)) - PEEK(VARADDR a(i)) + PEEK(VARADDR a(i))"),
        ("use_block_if", "IF i AND 1 THEN y = a(i - 1) * 3 ELSE y = a(i + 1) : x = y - x"),
        ("use_block_if", "IF i AND 1 THEN y = a(i - 1) * 3 - a(i) ELSE : x = y - x"),
        ("use_block_if", "IF i AND 1 THEN y = a(i - 1) * 3 - a(i) ELSE"),
        ("cache_element", "ON ERROR SKIP\ny = a(i) * a(i) * a(i) * a(i)"),
        ("shorten_name", "yellow = i : y = yellow * yellow - RGB(yellow)"),
        ("use_inc", "n% = n% + -0.5"),
        ("use_bare_next", "FOR j = 1 TO 9\nFOR k = 1 TO 2\nGOTO 10\nNEXT\n10 NEXT j"),
    ] {
        let (_, _, advice) = profile_source(&create_program(body), "");
        assert!(advice.iter().all(|it| it["kind"] != kind), "{body}: {advice:?}");
    }
}

#[test]
fn the_report_says_why_a_line_is_slow_and_what_would_help() {
    TestDirectory::with_program(&create_program("y = a(i) * a(i) * a(i) * a(i) * a(i)"))
        .run("profile x.bas")
        .assert_stderr_contains("% looking up 11 names")
        .assert_stderr_contains("%): `a(i)` is looked up 5 times.");
}

#[test]
fn a_busy_wait_gets_no_advice() {
    let source = "deadline = 20\nDO : LOOP UNTIL TIMER > deadline";
    assert!(profile_source(source, "").2.is_empty());
    TestDirectory::with_program(source).run("profile x.bas").assert_stderr_contains("busy wait");
}
