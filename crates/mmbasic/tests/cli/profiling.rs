//! `mmbasic profile`. Every profile read here is checked to add up.

use serde_json::Value;

use crate::TestDirectory;

pub struct Profile(pub Value);

/// Runs a program for at most ten seconds of the board's time.
pub fn profile(source: &str) -> Profile {
    TestDirectory::with_program(source).profile("--for 10")
}

pub fn number(row: &Value, name: &str) -> f64 {
    row[name].as_f64().unwrap_or_else(|| panic!("no {name} in {row}"))
}

#[track_caller]
pub fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected}");
}

impl TestDirectory {
    #[track_caller]
    pub fn profile(&self, options: &str) -> Profile {
        self.run(&format!("profile --headless --json p.json {options} x.bas"))
            .assert_stderr_contains("Total");
        Profile::read(self)
    }
}

impl Profile {
    #[track_caller]
    pub fn read(directory: &TestDirectory) -> Self {
        let profile = Self(serde_json::from_str(&directory.read("p.json")).unwrap());
        assert_eq!(profile.0["format"], 1);
        let mut ways =
            vec![vec!["builtins", "operators", "overhead"], vec!["routines"], vec!["paths"]];
        ways.extend((profile.0["abridged"] == false).then_some(vec!["lines"]));
        for lists in ways {
            for time in ["cmm2_us", "waiting_us", "host_us"] {
                let rows = lists.iter().flat_map(|list| profile.rows(list));
                let sum = rows.map(|row| number(row, time)).sum();
                assert_near(sum, number(&profile.0["total"], time), 1e-3);
            }
        }
        profile
    }

    pub fn rows(&self, list: &str) -> &[Value] {
        self.0[list].as_array().unwrap()
    }

    pub fn find(&self, list: &str, key: &str, value: impl Into<Value>) -> Option<&Value> {
        let value = value.into();
        self.rows(list).iter().find(|row| row[key] == value)
    }

    #[track_caller]
    pub fn row(&self, list: &str, key: &str, value: impl Into<Value>) -> &Value {
        self.find(list, key, value).unwrap_or_else(|| panic!("not in {}", self.0[list]))
    }

    #[track_caller]
    pub fn routine(&self, name: &str) -> &Value {
        self.row("routines", "name", name)
    }

    pub fn calls(&self, name: &str) -> u64 {
        let lists = ["builtins", "operators", "overhead"];
        let row = lists.into_iter().find_map(|list| self.find(list, "name", name));
        row.map_or(0, |row| row["calls"].as_u64().unwrap())
    }

    /// Each path as `x.bas A B`, with its calls.
    fn paths(&self) -> Vec<(String, u64)> {
        let mut paths = Vec::<(String, u64)>::new();
        for path in self.rows("paths") {
            let name = self.rows("routines")[number(path, "routine") as usize]["name"].as_str();
            let before =
                path["caller"].as_u64().map(|caller| paths[caller as usize].0.clone() + " ");
            paths.push((before.unwrap_or_default() + name.unwrap(), number(path, "calls") as u64));
        }
        paths
    }

    fn work_of_lines(&self, lines: std::ops::RangeInclusive<u32>) -> f64 {
        lines
            .filter_map(|line| self.find("lines", "line", line))
            .map(|l| number(l, "cmm2_us"))
            .sum()
    }
}

#[test]
fn a_profiled_run_reads_the_same_timer_and_that_is_the_total() {
    let source = "SETTICK 1, T\nFOR i = 1 TO 300 : x = F(3) : GOSUB g : NEXT\n\
                  ON ERROR SKIP 9 : x = F(1) / 0\nSETTICK 0, T : PAUSE 5\nPRINT n; TIMER : END\n\
                  g: BOX 0, 0, 50, 50 : RETURN\nSUB T : INC n : END SUB\n\
                  FUNCTION F(k)\nIF k THEN F = F(k - 1) + SIN(k)\nEND FUNCTION";
    let directory = TestDirectory::with_program(source);
    let plain = directory.run("--headless x.bas").assert_status(0).stdout;
    directory.run("profile --headless --json p.json x.bas").assert_status(0).assert_stdout(&plain);
    let timer: f64 = plain.split_whitespace().last().unwrap().parse().unwrap();
    let total = &Profile::read(&directory).0["total"];
    // The rest of the PRINT, and the END, come after the reading.
    assert_near(number(total, "cmm2_us") + number(total, "waiting_us"), timer * 1000.0, 500.0);
}

#[test]
fn routines_have_self_and_inclusive_times() {
    let source = "A : A : B : GOSUB g : ON 1 GOSUB 90 : END\nSUB A\nB\nx = F(2)\nEND SUB\n\
                  SUB B\nx = SIN(1)\nEND SUB\nFUNCTION F(n)\nIF n THEN F = F(n - 1)\nEND FUNCTION\n\
                  g: B : RETURN\n90 RETURN";
    let profile = profile(source);
    let paths = [
        ("", 1),
        (" A", 2),
        (" A B", 2),
        (" A F", 6),
        (" B", 1),
        (" G", 1),
        (" G B", 1),
        (" 90", 1),
    ];
    assert_eq!(profile.paths(), paths.map(|(path, calls)| (format!("x.bas{path}"), calls)));
    let [a, b, f] = [2..=5, 6..=8, 9..=11].map(|lines| profile.work_of_lines(lines));
    for (name, kind, line, calls, own, inclusive) in [
        ("A", "sub", 2, 2, a, a + b / 2.0 + f),
        ("B", "sub", 6, 4, b, b),
        ("F", "function", 9, 6, f, f),
        (
            "G",
            "gosub",
            12,
            1,
            profile.work_of_lines(12..=12),
            profile.work_of_lines(12..=12) + b / 4.0,
        ),
    ] {
        let routine = profile.routine(name);
        assert!(routine["kind"] == kind && routine["line"] == line && routine["calls"] == calls);
        assert_near(number(routine, "cmm2_us"), own, 1e-6);
        assert_near(number(routine, "inclusive_cmm2_us"), inclusive, 1e-6);
    }
}

#[test]
fn routines_that_call_each_other_count_no_time_twice() {
    let source = "A 5\nEND\nSUB A n\nIF n THEN B n - 1\nEND SUB\nSUB B n\nA n\nEND SUB";
    let profile = profile(source);
    assert_near(
        number(profile.routine("A"), "inclusive_cmm2_us"),
        profile.work_of_lines(3..=8),
        1e-6,
    );
}

#[test]
fn the_call_tree_is_capped_and_self_times_stay_exact() {
    // Each routine calls the other two, so 2^15 - 1 calls are all on different paths.
    let sub = |own, left, right| {
        format!("SUB {own} n\nIF n THEN {left} n - 1 : {right} n - 1\nEND SUB\n")
    };
    let profile = profile(&format!(
        "A 14\nEND\n{}{}{}",
        sub('A', 'B', 'C'),
        sub('B', 'C', 'A'),
        sub('C', 'A', 'B')
    ));
    assert!(profile.0["abridged"] == true && profile.rows("paths").len() <= 20_003);
    let calls = ["A", "B", "C"].map(|name| number(profile.routine(name), "calls"));
    assert_eq!(calls.iter().sum::<f64>(), 32_767.0);
    assert_near(number(profile.routine("B"), "cmm2_us"), profile.work_of_lines(6..=8), 1e-3);
}

#[test]
fn waiting_is_apart_from_work_and_interrupts_are_calls() {
    let source = "SETTICK 10, T\nSETTICK 50, u, 2\nPAUSE 105\nEND\nSUB T : END SUB\nu: IRETURN";
    let profile = profile(source);
    assert_eq!([&profile.routine("T")["calls"], &profile.routine("U")["calls"]], [10, 2]);
    assert_eq!(profile.routine("U")["kind"], "interrupt");
    let waiting = 105_000.0 - profile.work_of_lines(5..=6);
    for row in [profile.row("builtins", "name", "PAUSE"), profile.row("lines", "line", 3)] {
        assert_near(number(row, "waiting_us"), waiting, 1e-3);
        assert!(number(row, "cmm2_us") < 100.0);
    }
}

#[test]
fn programs_that_chain_are_one_profile_with_each_listed_once() {
    let directory = TestDirectory::with_files(&[
        ("x.bas", "#INCLUDE \"both.inc\"\nIF TIMER < 400 THEN RUN \"y\""),
        ("y.bas", "#INCLUDE \"both.inc\"\nRUN \"x\""),
        ("both.inc", "a = SIN(1)"),
    ]);
    let profile = directory.profile("");
    let starts = ["x.bas", "y.bas"].map(|name| profile.routine(name)["calls"].as_u64().unwrap());
    assert!(starts[1] > 1 && starts[0] == starts[1] + 1 && profile.rows("routines").len() == 2);
    assert_eq!(profile.calls("SIN"), starts[0] + starts[1]);
    assert_eq!(profile.calls("RUN"), 2 * starts[1]);
    assert_eq!(profile.row("lines", "file", "both.inc")["calls"], profile.calls("SIN"));
    assert_eq!(profile.rows("lines").len(), 3);
}

#[test]
fn host_time_goes_to_the_builtin_that_takes_it() {
    // On the host's clock, so that it runs for long enough to be sampled on any computer.
    let source = "MODE 1\nDO\nx = 1\nCIRCLE 400, 300, 290, 9, 1, 255, 255\nLOOP UNTIL TIMER > 300";
    let profile = TestDirectory::with_program(source).profile("--clock host");
    let host = |row| number(row, "host_us");
    assert!(host(profile.row("builtins", "name", "CIRCLE")) > host(&profile.0["total"]) / 2.0);
}

#[test]
fn an_error_is_reported_and_then_the_profile() {
    let directory = TestDirectory::with_program("x = ABS(1)\nx = 1 / 0");
    let run = directory
        .run("profile --json p.json x.bas")
        .assert_status(1)
        .assert_stderr_contains("stopped by an error");
    assert!(run.stderr.starts_with("Error in line 2: Divide by zero"));
    assert_eq!(Profile::read(&directory).calls("ABS"), 1);
}

#[test]
fn hostile_text_stays_text_in_every_format() {
    let line = "a$ = \"</td></script><script>alert(1)</script>\x1b[2J\u{9b}\\\" ' <img src=x onerror=\"x\">&lt;";
    let name = if cfg!(unix) { "<b>\x1b[31m\".bas" } else { "b.bas" };
    let directory = TestDirectory::with_files(&[(name, line)]);
    let mut command = directory.command("profile --json p.json --html p.html");
    // Forcing colour turns off the filter that strips escape codes from a pipe.
    let run =
        crate::RunOutput::from(command.arg(name).env("CLICOLOR_FORCE", "1").output().unwrap());
    let err = run.assert_status(0).assert_stderr_contains("</script>\u{241b}[2J").stderr;
    assert!(!err.contains("\x1b[2J") && !err.contains("\x1b[31m") && !err.contains('\u{9b}'));
    assert_eq!(Profile::read(&directory).rows("lines")[0]["source"], line);
    let page = directory.read("p.html");
    assert_eq!(page.matches("<script").count(), 1);
    assert!(!page.contains("<img") && !page.contains("<b>") && !page.contains('\x1b'));
    assert!(page.contains("&lt;img src=x onerror=&quot;x&quot;&gt;&amp;lt;"));
}

#[test]
fn a_report_that_cannot_be_written_is_refused_before_the_run() {
    let directory =
        TestDirectory::with_files(&[("x.bas", "PRINT 1"), ("y.bas", "PRINT 2"), ("z", "PRINT 3")]);
    directory
        .run("profile --html y.bas x.bas")
        .assert_status(2)
        .assert_stdout("")
        .assert_stderr_contains("BASIC source");
    directory.run("profile --json ./z z").assert_status(2).assert_stderr_contains("BASIC source");
    assert_eq!([directory.read("y.bas"), directory.read("z")], ["PRINT 2", "PRINT 3"]);
    directory
        .run("profile --json no/p.json x.bas")
        .assert_status(2)
        .assert_stdout("")
        .assert_stderr_contains("cannot write");
    directory
        .run("profile --json p.json --html ./p.json x.bas")
        .assert_status(2)
        .assert_stderr_contains("both name");
    directory.run("profile").assert_status(2).assert_stderr_contains("name a program");
}

#[test]
fn the_terminal_report_fits_100_columns_and_shows_the_top_rows() {
    let long_name = "DrawEveryLayerOfTheBackground";
    let lines: String = (1..=30)
        .map(|n| format!("FOR i = 1 TO {n}0 : x = x + i : NEXT ' {}\n", "幅\t".repeat(40)))
        .collect();
    let source = format!(
        "MODE 3 : {long_name} : GOSUB myLabel : END\nmyLabel: RETURN\nSUB {long_name}\n{lines}PAUSE 9 : END SUB"
    );
    let name = format!("{}.bas", "long".repeat(30));
    let directory = TestDirectory::with_files(&[(&name, &source)]);
    for (flag, is_complete) in [("", false), ("--all", true)] {
        let report = directory.run(&format!("profile --headless {flag} {name}")).stderr;
        crate::compare::assert_fits_terminal(&report);
        assert!(report.contains(long_name), "{report}");
        assert_eq!(report.contains("--all shows every row"), !is_complete, "{report}");
        assert_eq!(report.contains(" more\n"), !is_complete, "{report}");
        assert!(report.contains("myLabel"), "{report}");
    }
}

#[test]
fn json_keeps_the_upper_case_name_and_adds_the_spelling() {
    let profile = profile("x = myTotal%(1)\nFUNCTION myTotal%(n) : END FUNCTION");
    assert_eq!(profile.routine("MYTOTAL")["source_name"], "myTotal");
}

#[test]
fn the_error_bound_follows_from_what_ran() {
    let statements = profile("FOR i = 1 TO 100 : x = i * i : NEXT");
    let circles = profile("MODE 1\nFOR i = 1 TO 100 : CIRCLE 400, 300, 200, 9 : NEXT");
    assert_near(number(&statements.0, "model_error"), 0.1, 0.005);
    assert!(number(&circles.0, "model_error") > 0.2);
    assert_eq!(statements.row("operators", "name", "*")["evidence"], "board");
    assert_ne!(circles.row("builtins", "name", "CIRCLE")["evidence"], "board");
}
