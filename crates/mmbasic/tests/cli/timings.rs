//! The cost model against the times in `tests/timings`, and `mmbasic calibrate`.

use crate::TestDirectory;
use crate::profiling::{assert_near, number, profile};
use crate::repository::{root, run};

/// How far each row's estimate is from its published time, smallest error first.
fn measure_errors(programs: &[&str]) -> Vec<(f64, String)> {
    let mut errors = Vec::new();
    for program in programs {
        let path = format!("tests/timings/{program}");
        for row in run(&["--headless", &path]).assert_status(0).stdout.lines() {
            let mut numbers = row.split('|').map(|field| field.trim().parse::<f64>().unwrap());
            let (published, estimate) = (numbers.next().unwrap(), numbers.next().unwrap());
            errors.push(((estimate / published - 1.0).abs(), row.to_owned()));
        }
    }
    errors.sort_by(|a, b| a.0.total_cmp(&b.0));
    errors
}

#[track_caller]
fn assert_errors(programs: &[&str], rows: usize, median: f64, worst: f64) {
    let errors = measure_errors(programs);
    assert_eq!(errors.len(), rows);
    assert!(errors[rows / 2].0 < median, "the median error is {:?}", errors[rows / 2]);
    assert!(errors[rows - 1].0 < worst, "the worst error is {:?}", errors[rows - 1]);
}

#[test]
fn statements_cost_what_they_do_on_a_board() {
    assert_errors(&["statements.bas", "loops.bas"], 94, 0.05, 0.20);
}

#[test]
fn drawing_costs_roughly_what_it_does_on_a_board() {
    assert_errors(&["drawing.bas"], 25, 0.04, 0.28);
}

const HEADER: &str = "mmbasic calibration 1 | Colour Maximite 2 G2 | 6.0 | 480000000";

/// Returns the workload count, the median error in percent and the worst factor in `report`.
fn parse_summary(report: &str) -> [f64; 3] {
    let line = report.lines().find(|line| line.starts_with("All ")).unwrap();
    let mut fields = line.split_whitespace().skip(1);
    [(); 3].map(|()| fields.next().unwrap().trim_end_matches('%').parse().unwrap())
}

#[test]
fn workloads_outside_the_fit_cost_what_they_do_on_the_emulated_firmware() {
    let times = std::fs::read_to_string(root().join("tests/timings/firmware.txt")).unwrap();
    let is_selected = |line: &&str| {
        ["mode 6,8", "data", "interrupts"]
            .iter()
            .any(|name| line.contains(&format!("Validation: {name} |")))
    };
    let selected = Vec::from_iter([HEADER].into_iter().chain(times.lines().filter(is_selected)));
    let directory = TestDirectory::with_files(&[("times.txt", &selected.join("\n"))]);
    let report = directory.run("calibrate --slowdown 1.335 times.txt").assert_status(0).stdout;
    let [count, median, worst] = parse_summary(&report);
    assert!(count > 90.0 && median < 20.0 && worst < 2.0, "{report}");
}

#[test]
fn calibrate_reports_the_ratio_to_a_boards_time_and_allows_for_its_clock_rate() {
    let calibrate = |header: &str| {
        let text = format!("{header}\n6.6 | 9 | Core | a=b\n1 | 1 | Core | a removed workload\n");
        TestDirectory::with_files(&[("times.txt", &text)])
            .run("calibrate times.txt")
            .assert_status(0)
    };
    // A board's published time for this loop is 3.3 µs.
    let report = calibrate(HEADER).assert_stdout_contains("Left out 1 workload that").stdout;
    assert_near(parse_summary(&report)[2], 2.0, 0.1);
    assert_near(parse_summary(&calibrate(&HEADER.replace("480", "240")).stdout)[2], 1.0, 0.05);
}

#[test]
fn calibrate_reads_a_file_with_a_byte_order_mark_blank_lines_or_control_z() {
    let clean = format!("{HEADER}\n3.3 | 9 | Core | a=b\n");
    let saved = format!("\u{feff}{}\x1a", clean.replace('\n', "\r\n\r\n"));
    let directory = TestDirectory::with_files(&[("clean.txt", &clean), ("saved.txt", &saved)]);
    let expected = directory.run("calibrate clean.txt").assert_status(0).stdout;
    directory.run("calibrate saved.txt").assert_stdout(&expected);
}

#[test]
fn calibrate_names_what_is_wrong_with_a_file() {
    for (text, message) in [
        ("hello".to_owned(), "the first line is not"),
        (format!("{HEADER}\n3 | 9 | Core | a=b\n0 | 9 | Core | a=b+d"), "line 3 is not"),
        (format!("{HEADER}\n3 | 9 | Unknown | a=b"), "no workload"),
    ] {
        let directory = TestDirectory::with_files(&[("times.txt", &text)]);
        directory.run("calibrate times.txt").assert_status(2).assert_stderr_contains(message);
    }
}

#[test]
fn a_profile_has_the_evidence_and_the_causes_of_each_line() {
    let json = profile("a = SQR(2)\nBOX 0, 0, 40, 30, 0, 1, 1\nPWM 1, 100, 50").0;
    let lines = json["lines"].as_array().unwrap();
    assert_eq!(
        Vec::from_iter(lines.iter().map(|line| &line["evidence"])),
        ["board", "firmware", "guess"]
    );
    let causes = lines[1]["operations"][0]["causes"].as_array().unwrap();
    let get_amount =
        |name| number(causes.iter().find(|cause| cause["name"] == name).unwrap(), "amount");
    assert_eq!(["filled rows", "filled bytes"].map(get_amount), [30.0, 1200.0]);
}

#[test]
fn statements_cost_more_from_the_first_armed_interrupt_to_the_end() {
    let source = "Measure : SETTICK 9999, Measure : SETTICK 0, 0 : Measure\n\
        SUB Measure : t = TIMER : FOR i = 1 TO 1000 : NEXT : PRINT TIMER - t : END SUB";
    let output = TestDirectory::with_program(source).run("--headless --clock cmm2 x.bas").stdout;
    let times = Vec::from_iter(output.lines().map(|line| line.trim().parse::<f64>().unwrap()));
    // The firmware's poll takes about 0.85 µs.
    assert_near(times[1] - times[0], 0.85, 0.1);
}
