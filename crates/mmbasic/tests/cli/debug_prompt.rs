//! The debugger at both prompts.

use crate::TestDirectory;

const PROGRAM: &str = "lives = 3\nFOR i = 1 TO 4\n  Hit i\nNEXT\nPRINT lives\n\
    SUB Hit(damage)\n  IF damage > 2 THEN lives = lives - damage\nEND SUB\n";

/// Returns the output of `script`, without the times of the stops.
fn run_script(script: &str) -> String {
    let output = TestDirectory::with_program(PROGRAM).run_with_stdin("--headless", script);
    let lines = output.assert_status(0).stdout;
    lines.lines().map(|line| line.split(", at 0.").next().unwrap().to_owned() + "\n").collect()
}

#[test]
fn run_stops_at_a_breakpoint_and_the_commands_inspect_and_go_back() {
    let script = "BREAK 8 IF lives < 0\nRUN \"x\"\nSTACK\nLOCALS\nUP\nPRINT i\nDOWN\n\
        UNBREAK\nWATCH lives\nRCONTINUE\ndamage = 0\nUNBREAK 2\nCONTINUE\nPRINT \"prompt\"\n";
    let expected = "\
Breakpoint 1 at line 8 IF lives < 0
Breakpoint 1
x.bas line 8, in Hit
    END SUB
> Hit, x.bas line 8
  main program, x.bas line 3
damage = 4
x.bas line 3, in main program
    Hit i
4
x.bas line 8, in Hit
    END SUB
Watch 2 on lives
Watch 2: lives changes from 0 to -4
x.bas line 7, in Hit
    IF damage > 2 THEN lives = lives - damage
-7
prompt
";
    assert_eq!(run_script(script), expected);
}

#[test]
fn debug_stops_on_entry_and_can_restart_or_end() {
    let output = run_script("DEBUG \"x\"\nSTEP\nRESTART\nEND\nback = 2\nPRINT back\n");
    let entry = "Start of the program\nx.bas line 1, in main program\n    lives = 3\n";
    assert_eq!(
        output,
        format!("{entry}x.bas line 2, in main program\n    FOR i = 1 TO 4\n{entry} 2\n")
    );
}

#[test]
fn a_sub_takes_precedence_over_a_command_with_its_name() {
    let source = "SUB Debug(s$): PRINT s$: END SUB\nSUB Break: PRINT 2: END SUB";
    let directory = TestDirectory::with_program(source);
    directory
        .run_with_stdin("--headless -i x.bas", "Debug \"a\"\nBreak\n")
        .assert_stdout("a\n 2\n");
}

#[test]
fn a_step_outside_the_debugger_says_how_to_start_it() {
    let output = TestDirectory::with_files(&[]).run_with_stdin("--headless", "STEP\n");
    output.assert_status(1).assert_stderr_contains("HELP DEBUG");
}

#[test]
fn the_on_screen_prompt_leaves_the_screen_and_the_clock_of_the_program_alone() {
    let source = "BOX 0, 0, 800, 600, 0, 0, RGB(RED)\nt = TIMER\n\
        OPEN \"out\" FOR OUTPUT AS #1\nPRINT #1, TIMER - t < 50; PIXEL(4, 30) = PIXEL(790, 590); v";
    let directory = TestDirectory::with_program(source);
    let keys = r#"100:type{BREAK 3\nRUN"x"\nOVER\nBACK\nv=7\nVIEW\n.CONTINUE\n}"#;
    let output = directory
        .command("--headless --keys")
        .args([keys, "."])
        .stdin(std::process::Stdio::null())
        .output();
    assert!(output.unwrap().status.success());
    assert_eq!(directory.read("out").trim(), "1 1 7");
}
