//! A profile's counts, against counts derived from each program's source.

use crate::profiling::{Profile, profile};

impl Profile {
    /// Checks every builtin and operator, and the overheads that are named.
    #[track_caller]
    fn assert_counts(self, expected: &[(&str, u64)]) -> Self {
        for (name, calls) in expected {
            assert_eq!(self.calls(name), *calls, "calls of {name}");
        }
        for row in self.rows("builtins").iter().chain(self.rows("operators")) {
            let is_expected = expected.iter().any(|(name, _)| row["name"] == *name);
            assert!(is_expected || row["calls"] == 0, "unexpected {row}");
        }
        self
    }

    #[track_caller]
    fn assert_line_runs(&self, expected: &[u64]) {
        let runs = |number| {
            self.find("lines", "line", number).map_or(0, |line| line["calls"].as_u64().unwrap())
        };
        assert_eq!((1..=expected.len()).map(runs).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn a_loop_counts_each_builtin_operator_name_and_literal() {
    profile("DIM a(10)\nFOR i = 1 TO 10\n  a(i) = ABS(-i) * i + 2 * 3\nNEXT")
        .assert_counts(&[
            ("DIM", 1),
            ("FOR", 1),
            ("NEXT", 10),
            ("ABS", 10),
            ("unary -", 10),
            ("*", 20),
            ("+", 10),
            ("statements", 22),
            ("variables", 41),
            ("literals", 23),
            ("subscripts", 10),
        ])
        .assert_line_runs(&[1, 1, 10, 10]);
}

#[test]
fn the_run_that_creates_a_variable_counts_once() {
    let source = "FOR i = 1 TO 3\n x = SQR(y) + z + F(u, ABS(v))\n INC n\n S w\nNEXT i\n\
                  FUNCTION F(a, b) : END FUNCTION\nSUB S c : END SUB";
    profile(source)
        .assert_counts(&[
            ("FOR", 1),
            ("NEXT", 3),
            ("SQR", 3),
            ("ABS", 3),
            ("+", 6),
            ("INC", 3),
            ("END FUNCTION", 3),
            ("END SUB", 3),
            ("routine calls", 6),
            ("variables", 1 + 3 * 8),
        ])
        .assert_line_runs(&[1, 3, 3, 3, 3]);
}

#[test]
fn erasing_a_variable_loses_no_count() {
    let assert_counts =
        [("FOR", 1), ("NEXT", 4), ("DIM", 4), ("ERASE", 4), ("SIN", 4), ("subscripts", 4)];
    profile("FOR i = 1 TO 4 : DIM a(2) : a(1) = SIN(i) : ERASE a : NEXT")
        .assert_counts(&assert_counts);
}

#[test]
fn choice_counts_only_the_arm_that_it_takes() {
    profile("FOR i = 1 TO 10 : x = CHOICE(i > 3, SIN(i) + new, CHOICE(i = 1, COS(i), 0)) : NEXT")
        .assert_counts(&[
            ("FOR", 1),
            ("NEXT", 10),
            ("CHOICE", 13),
            (">", 10),
            ("SIN", 7),
            ("+", 7),
            ("=", 3),
            ("COS", 1),
        ]);
}

#[test]
fn select_counts_the_tests_up_to_the_one_that_matches() {
    let source = "FOR i = 1 TO 5\nSELECT CASE i\nCASE 1, ABS(2)\nx = 1\nCASE SQR(9)\nx = 2\n\
                  CASE ELSE\nx = 3\nEND SELECT\nNEXT";
    let assert_counts =
        [("FOR", 1), ("NEXT", 5), ("SELECT CASE", 5), ("CASE", 8), ("ABS", 4), ("SQR", 3)];
    let profile = profile(source).assert_counts(&assert_counts);
    for (line, runs) in [(2, 5), (4, 2), (6, 1), (8, 2)] {
        assert_eq!(profile.row("lines", "line", line)["calls"], runs);
    }
}

#[test]
fn elseif_counts_its_test_only_when_it_makes_it() {
    let source = "FOR i = 1 TO 6\nIF i < 2 THEN\nx = 1\nELSEIF ABS(i) < 4 THEN\nx = 2\nELSE\nx = 3\n\
                  ENDIF\nIF i = 6 THEN x = SIN(1) ELSE x = COS(1)\nNEXT";
    let profile = profile(source).assert_counts(&[
        ("FOR", 1),
        ("NEXT", 6),
        ("IF", 12),
        ("ELSEIF", 5),
        ("ABS", 5),
        ("<", 11),
        ("=", 6),
        ("SIN", 1),
        ("COS", 5),
    ]);
    // The ELSEIF is tested five times, and run into once from above.
    profile.assert_line_runs(&[1, 6, 1, 6, 2, 2, 3, 3, 6, 6]);
}

#[test]
fn a_loop_test_counts_each_time_it_is_made() {
    profile("DO WHILE ABS(i) < 3 : INC i : LOOP\nDO : INC j : LOOP UNTIL SQR(j) >= 2")
        .assert_counts(&[
            ("DO", 2),
            ("LOOP", 7),
            ("INC", 7),
            ("ABS", 4),
            ("<", 4),
            ("SQR", 4),
            (">=", 4),
        ]);
}

#[test]
fn eval_and_execute_are_attributed_the_code_that_they_run() {
    let source = "FOR i = 1 TO 600\nx = EVAL(\"ABS(y)*\" + STR$(i))\n\
                  EXECUTE \"z=SIN(i)-\" + STR$(i)\nNEXT";
    profile(source)
        .assert_counts(&[
            ("FOR", 1),
            ("NEXT", 600),
            ("EVAL", 600),
            ("EXECUTE", 600),
            ("STR$", 1200),
            ("+", 1200),
            ("ABS", 600),
            ("*", 600),
            ("SIN", 600),
            ("-", 600),
        ])
        .assert_line_runs(&[1, 600, 600, 600]);
}

#[test]
fn call_by_name_reaches_the_routines() {
    let source = "FOR i = 1 TO 3 : CALL \"S\", i, k : x = CALL(\"F\", ABS(i), m) : NEXT\n\
                  SUB S a, b : EXIT SUB : END SUB\nFUNCTION F(a, b) : END FUNCTION";
    let profile = profile(source).assert_counts(&[
        ("FOR", 1),
        ("NEXT", 3),
        ("CALL", 3),
        ("CALL()", 3),
        ("ABS", 3),
        ("EXIT SUB", 3),
        ("END FUNCTION", 3),
        ("routine calls", 6),
    ]);
    assert_eq!([&profile.routine("S")["calls"], &profile.routine("F")["calls"]], [3, 3]);
}

#[test]
fn a_statement_that_fails_counts_what_it_had_done() {
    let with_failure = |statement: &str, expected: &[(&str, u64)]| {
        let around = [("ON ERROR IGNORE", 1), ("FOR", 1), ("NEXT", 3)];
        profile(&format!("ON ERROR IGNORE\nFOR i = 0 TO 2\n{statement}\nNEXT"))
            .assert_counts(&[&around, expected].concat())
            .assert_line_runs(&[1, 1, 3, 3]);
    };
    let partly = [("SIN", 3), ("/", 3), ("ABS", 2), ("COS", 2), ("+", 4)];
    with_failure("x = SIN(1) + ABS(1 / i) + COS(1)", &partly);
    let choice = [&partly[..], &[("CHOICE", 2)]].concat();
    with_failure("x = CHOICE(1, SIN(1) + ABS(1 / i) + COS(1), TAN(1))", &choice);
    let eval = [&partly[..], &[("EVAL", 3)]].concat();
    with_failure("x = EVAL(\"SIN(1) + ABS(1 / i) + COS(1)\")", &eval);
    with_failure("x = SQR(i - 1) * 2", &[("-", 3), ("SQR", 3), ("*", 2)]);
    with_failure("nowhere(i) = SIN(1)", &[]);
}

#[test]
fn a_function_that_never_returns_leaves_its_callers_unfinished() {
    for ending in ["END", "x = 1 / 0", "DO : LOOP"] {
        let source = format!(
            "x = SIN(1) + F(0) + F(1) + COS(1)\nFUNCTION F(n)\nIF n THEN F = ABS(G())\n\
             END FUNCTION\nFUNCTION G()\n{ending}\nEND FUNCTION"
        );
        let profile = profile(&source);
        let assert_counts =
            ["SIN", "+", "COS", "ABS", "routine calls"].map(|name| profile.calls(name));
        assert_eq!(assert_counts, [1, 1, 0, 0, 3], "{ending}");
    }
}

#[test]
fn a_command_and_a_function_of_the_same_name_are_counted_separately() {
    let source = "TIMER = 0 : t = TIMER + TIMER\nPIXEL 1, 1 : c = PIXEL(1, 1) + PIXEL(2, 2)";
    profile(source).assert_counts(&[
        ("TIMER =", 1),
        ("TIMER", 2),
        ("PIXEL", 1),
        ("PIXEL()", 2),
        ("+", 2),
    ]);
}

#[test]
fn a_csub_has_a_row_of_its_own() {
    // `movs r0, #240; 1: subs r0, #1; bne 1b; bx lr`: 482 instructions, or 2,008 ns.
    let source = "Spin()\nSpin()\nCSUB Spin\n00000000 380120F0 4770D1FD\nEND CSUB";
    let report = profile(source).assert_counts(&[("CSUB SPIN", 2)]);
    let row = report.row("builtins", "name", "CSUB SPIN");
    assert_eq!((row["cmm2_us"].as_f64(), row["evidence"].as_str()), (Some(4.016), Some("guess")));
}
