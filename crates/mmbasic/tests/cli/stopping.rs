//! Open files and recordings are complete after every way of ending a run.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::Child;

use rustix::process::{Pid, Signal, kill_process};

use crate::terminal_session::TerminalSession;
use crate::{RunOutput, TestDirectory};

const WRITES: &str = "OPEN \"log.txt\" FOR OUTPUT AS #1 : PRINT #1, \"kept\" : PRINT \"ready\"\n";

fn wait_for_line(child: &mut Child, expected: &str) {
    let mut lines = BufReader::with_capacity(1, child.stdout.as_mut().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap() == expected), "it never printed {expected}");
}

fn send_signal(child: &Child, signal: Signal) {
    kill_process(Pid::from_child(child), signal).unwrap();
}

#[test]
fn an_open_file_is_complete_after_end_an_error_and_for() {
    for (ending, status) in [("END", 0), ("ERROR \"no\"", 1), ("DO : LOOP", 0)] {
        let directory = TestDirectory::with_program(&format!("{WRITES}{ending}"));
        directory.run("--headless --for 0.1 x.bas").assert_status(status);
        assert_eq!(directory.read("log.txt"), "kept\r\n", "{ending}");
    }
}

#[test]
fn ctrl_c_stops_a_loop_a_pause_and_a_wait_for_input() {
    for ending in ["OPTION BREAK 0 : DO : LOOP", "PAUSE 1e8", "INPUT a$"] {
        let directory = TestDirectory::with_program(&format!("{WRITES}{ending}"));
        let mut child = directory.spawn("--screenshot last.png x.bas");
        let _open = child.stdin.take();
        wait_for_line(&mut child, "ready");
        send_signal(&child, Signal::INT);
        assert_eq!(child.wait().unwrap().code(), Some(130), "{ending}");
        assert_eq!(directory.read("log.txt"), "kept\r\n", "{ending}");
        assert!(directory.path("last.png").exists());
    }
}

#[test]
fn ctrl_c_still_gives_a_profile() {
    let directory = TestDirectory::with_program(&format!("{WRITES}DO : LOOP"));
    let mut child = directory.spawn("profile --json p.json x.bas");
    wait_for_line(&mut child, "ready");
    send_signal(&child, Signal::INT);
    RunOutput::from(child.wait_with_output().unwrap())
        .assert_status(130)
        .assert_stderr_contains("stopped by Ctrl-C");
    assert_eq!(crate::profiling::Profile::read(&directory).calls("PRINT"), 2);
}

#[test]
fn a_terminated_run_completes_its_files_and_dies_of_the_signal() {
    for signal in [Signal::TERM, Signal::HUP] {
        let directory = TestDirectory::with_program(&format!("{WRITES}DO : LOOP"));
        let mut child = spawn_with_hang_up_action(&directory, "--wav a.wav x.bas", libc::SIG_DFL);
        wait_for_line(&mut child, "ready");
        send_signal(&child, signal);
        assert_eq!(child.wait().unwrap().signal(), Some(signal.as_raw()));
        assert_eq!(directory.read("log.txt"), "kept\r\n");
        assert!(hound::WavReader::open(directory.path("a.wav")).is_ok());
    }
}

#[test]
fn sighup_stays_ignored_under_nohup() {
    let directory = TestDirectory::with_program("PRINT \"ready\" : INPUT a$");
    let mut child = spawn_with_hang_up_action(&directory, "x.bas", libc::SIG_IGN);
    wait_for_line(&mut child, "ready");
    send_signal(&child, Signal::HUP);
    child.stdin.take().unwrap().write_all(b"answer\n").unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(0));
}

/// Sets the child's SIGHUP disposition, which it would otherwise inherit from the test runner.
#[expect(unsafe_code)]
fn spawn_with_hang_up_action(
    directory: &TestDirectory,
    arguments: &str,
    action: libc::sighandler_t,
) -> Child {
    let mut command = directory.command(arguments);
    // SAFETY: `signal` is async-signal-safe, and `action` is not a function pointer.
    unsafe {
        command.pre_exec(move || {
            libc::signal(libc::SIGHUP, action);
            Ok(())
        });
    }
    command.spawn().unwrap()
}

#[test]
fn a_killed_run_leaves_the_previous_recording_and_no_temporary_file() {
    let directory = TestDirectory::with_files(&[
        ("x.bas", "PRINT \"ready\" : DO : LOOP"),
        ("a.gif", "previous"),
    ]);
    let mut child = directory.spawn("--record a.gif --wav a.wav x.bas");
    wait_for_line(&mut child, "ready");
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(directory.read("a.gif"), "previous");
    assert_eq!(directory.list_names(), ["a.gif", "x.bas"]);
}

#[test]
fn sigterm_at_the_prompt_restores_the_terminal_and_closes_files() {
    let directory = TestDirectory::with_program(&format!("{WRITES}ERROR \"stop\""));
    let mut session = TerminalSession::start(&directory, "--wav a.wav -i x.bas");
    session.read_until("> ");
    assert!(!session.is_cooked());
    send_signal(&session.child, Signal::TERM);
    assert_eq!(session.child.wait().unwrap().signal(), Some(Signal::TERM.as_raw()));
    assert!(session.is_cooked());
    assert_eq!(directory.read("log.txt"), "kept\r\n");
    assert!(directory.path("a.wav").exists());
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let directory = TestDirectory::with_program(&format!("{WRITES}DO : PRINT \"more\" : LOOP"));
    let mut child = directory.spawn("x.bas");
    wait_for_line(&mut child, "more");
    drop(child.stdout.take());
    assert_eq!(RunOutput::from(child.wait_with_output().unwrap()).assert_status(0).stderr, "");
    assert_eq!(directory.read("log.txt"), "kept\r\n");
}

#[test]
fn watch_restarts_on_a_saved_include_and_outlives_errors() {
    let main = "#INCLUDE \"PART\"\nDO : PAUSE 5 : LOOP";
    let directory = TestDirectory::with_files(&[("x.bas", main), ("part.inc", "PRINT \"one\"")]);
    // As editors save: a new file renamed over the old.
    let save = |text: &str| {
        directory.write("new", text);
        std::fs::rename(directory.path("new"), directory.path("part.inc")).unwrap();
    };
    let mut child = directory.spawn("--watch x.bas");
    wait_for_line(&mut child, "one");
    save("PRINT \"two\" : ERROR \"broken\"");
    wait_for_line(&mut child, "two");
    save("PRINT \"three\"");
    wait_for_line(&mut child, "three");
    send_signal(&child, Signal::INT);
    RunOutput::from(child.wait_with_output().unwrap())
        .assert_status(130)
        .assert_stderr_contains("broken");
}

#[test]
fn watch_restarts_on_a_loaded_file_but_not_on_one_that_the_program_writes() {
    let main = "\
        OPEN \"runs.txt\" FOR INPUT AS #1 : INPUT #1, n : CLOSE #1
        OPEN \"runs.txt\" FOR OUTPUT AS #1 : PRINT #1, n + 1 : CLOSE #1
        IF n = 0 THEN PAUSE 200
        OPEN \"DATA/LEVEL.TXT\" FOR INPUT AS #1 : LINE INPUT #1, level$ : CLOSE #1
        PRINT level$; n";
    let files = [("x.bas", main), ("runs.txt", "0"), ("data/level.txt", "one"), ("new", "two")];
    let directory = TestDirectory::with_files(&files);
    let mut child = directory.spawn("--watch x.bas");
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert_eq!(lines.next().unwrap(), "one 0");
    std::fs::rename(directory.path("new"), directory.path("data/level.txt")).unwrap();
    assert_eq!(lines.next().unwrap(), "two 1");
    send_signal(&child, Signal::INT);
    RunOutput::from(child.wait_with_output().unwrap()).assert_status(130);
}
