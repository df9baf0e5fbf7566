//! `mmbasic profile --from` and `--to`.

use crate::TestDirectory;
use crate::profiling::{assert_near, number};

#[test]
fn consecutive_ranges_add_up_to_the_whole_run() {
    let source = "SETTICK 7, Tick\nx = Run.All()\nPRINT n; TIMER\nSUB Tick : INC n : END SUB\n\
                  FUNCTION Run.All()\nFOR i = 1 TO 300\nFOR j = 1 TO 50 : y = j : NEXT\n\
                  SELECT CASE i MOD 3\nCASE 0 : y = CHOICE(i AND 1, SIN(i), COS(i))\n\
                  CASE 1 : y = EVAL(\"ABS(i)\")\nEND SELECT\n\
                  IF i = 100 THEN\nPAUSE 60\nENDIF\nNEXT\nEND FUNCTION";
    let directory = TestDirectory::with_program(source);
    let whole = directory.profile("");
    let parts = ["--for 9 --to 0.01", "--for 9 --from 0.01 --to 0.05", "--from 0.05"]
        .map(|options| directory.profile(options));
    for name in ["SIN", "COS", "ABS", "NEXT", "variables", "skipped text", "routine calls"] {
        assert_eq!(
            parts.iter().map(|part| part.calls(name)).sum::<u64>(),
            whole.calls(name),
            "{name}"
        );
    }
    for key in ["cmm2_us", "waiting_us"] {
        let sum = parts.iter().map(|part| number(&part.0["total"], key)).sum();
        assert_near(sum, number(&whole.0["total"], key), 1e-3);
    }
    // The range ends within the PAUSE, whose wait is divided.
    let middle = &parts[1].0["total"];
    assert_near(number(middle, "cmm2_us") + number(middle, "waiting_us"), 40_000.0, 50.0);
    assert!(number(middle, "waiting_us") > 0.0);
    let plain = directory.run("--headless x.bas").stdout;
    directory.run("profile --for 9 --from 0.01 --to 0.05 x.bas").assert_stdout(&plain);
}

#[test]
fn a_range_has_only_its_own_routines_and_frames_and_ends_the_run() {
    let source = "MODE 7, 8 : Prepare\nDO : Advance : PAGE COPY 1 TO 0, B : LOOP\n\
                  SUB Prepare : x = SIN(1) : END SUB\nSUB Advance : END SUB";
    let profile = TestDirectory::with_program(source).profile("--from 1 --to 2");
    assert!(profile.find("routines", "name", "PREPARE").is_none() && profile.calls("SIN") == 0);
    assert_eq!(profile.routine("ADVANCE")["calls"], 75);
    assert!(profile.0["frames"]["count"] == 74 && profile.0["outcome"] == "time_up");
    // A statement that is running at either time completes first.
    assert_near(number(&profile.0, "from_us"), 1e6, 2000.0);
    assert_near(number(&profile.0, "to_us"), 2e6, 2000.0);
}

#[test]
fn a_call_that_began_before_the_range_and_never_returns_has_no_negative_time() {
    let source = "x = F() + SIN(1)\nFUNCTION F()\nDO : LOOP\nEND FUNCTION";
    let profile = TestDirectory::with_program(source).profile("--from 0.01 --to 0.02");
    assert_eq!(profile.find("builtins", "name", "SIN"), None);
}

#[test]
fn an_empty_range_is_explained_or_refused() {
    let directory = TestDirectory::with_program("x = 1");
    directory
        .run("profile --from 5 --html p.html x.bas")
        .assert_status(0)
        .assert_stderr_contains("before the part to be profiled");
    directory
        .run("profile --from 2 --to 1 x.bas")
        .assert_status(2)
        .assert_stderr_contains("--to must");
}
