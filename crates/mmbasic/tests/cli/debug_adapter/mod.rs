//! `mmbasic dap`: the session, breakpoints and stepping.

mod client;
mod inspection;
mod reverse;

use serde_json::{Value, json};

use client::Client;

const CALLS: &str = "\
total = 0
FOR i = 1 TO 3
  Add i: total = total + 0
  SELECT CASE i
    CASE 1
      total = Twice(total)
    CASE ELSE
  END SELECT
NEXT
PRINT total
SUB Add(amount)
  LOCAL sum = total + amount
  total = sum
END SUB
FUNCTION Twice(n)
  Twice = 2 * n
END FUNCTION
";

#[test]
fn a_program_runs_to_its_end_with_its_arguments_and_output() {
    let mut client = Client::start(&[("x.bas", "PRINT MM.CMDLINE$")]);
    client.launch(json!({ "args": ["level", "2"] }));
    assert_eq!(client.resume("continue")["exitCode"], 0);
    client.wait_for_event(&["terminated"]);
    assert_eq!(client.output, "level 2\n");
    client.request("disconnect", json!({}));
    assert!(client.server.wait().unwrap().success());
}

#[test]
fn steps_go_by_lines_over_into_and_out_of_calls() {
    let mut client = Client::debug(CALLS);
    assert_eq!(client.collect_lines("next next next next next next"), [2, 3, 4, 6, 9, 3]);
    assert_eq!(client.collect_lines("stepIn stepIn stepOut next"), [12, 13, 3, 4]);
}

#[test]
fn an_elseif_stops_only_when_it_is_tested() {
    let source = "FOR i = 1 TO 2\nIF i = 1 THEN\na = 1\nELSEIF i = 2 THEN\nb = 1\nENDIF\nNEXT";
    let lines = Client::debug(source).collect_lines("next next next next next next");
    assert_eq!(lines, [2, 3, 7, 2, 4, 5]);
}

#[test]
fn breakpoints_move_to_statements_and_work_in_includes() {
    let library = "' Draws.\nSUB Draw\n  PRINT 1\nEND SUB";
    let mut client =
        Client::start(&[("x.bas", "#INCLUDE \"LIB.inc\"\nDraw"), ("lib.inc", library)]);
    let breakpoints = client.set_breakpoints("lib.inc", json!([{ "line": 1 }, { "line": 9 }]));
    assert_eq!((&breakpoints[0]["line"], &breakpoints[1]["verified"]), (&json!(3), &json!(false)));
    client.launch(json!({}));
    assert_eq!(client.resume("continue")["hitBreakpointIds"], json!([breakpoints[0]["id"]]));
    assert_eq!(client.describe_stack(), ["Draw lib.inc:3", "main program x.bas:2"]);
}

#[test]
fn conditions_hit_counts_and_log_messages_select_the_hits() {
    let mut client = Client::debug("FOR i = 1 TO 20\na = i\nb$ = STR$(i)\nc = i\nNEXT");
    let breakpoints = json!([
        { "line": 2, "condition": "i MOD 5 = 0", "hitCondition": "2" },
        { "line": 4, "hitCondition": "%4", "logMessage": "{b$} and {a / 8}, {none}" },
        { "line": 5, "condition": "INKEY$ = \"\"" },
        { "line": 3, "hitCondition": "often" },
    ]);
    let breakpoints = client.set_breakpoints("x.bas", breakpoints);
    assert_eq!(
        [0, 1, 2, 3].map(|n| breakpoints[n]["verified"] == true),
        [true, true, false, false]
    );
    client.resume("continue");
    assert_eq!(client.hover("i"), "10");
    assert_eq!(
        client.output,
        "4 and 0.5, <NONE is not declared>\n8 and 1, <NONE is not declared>\n"
    );
    assert_eq!(client.resume("continue")["exitCode"], 0);
}

#[test]
fn a_function_breakpoint_stops_at_the_first_statement() {
    let mut client = Client::debug(CALLS);
    client.request("setFunctionBreakpoints", json!({ "breakpoints": [{ "name": "twice" }] }));
    assert_eq!(client.collect_lines("continue"), [16]);
}

#[test]
fn the_stack_shows_gosubs_and_interrupts_and_a_step_enters_no_interrupt() {
    let source =
        "SETTICK 5, Tick\nGOSUB idle\nidle: PAUSE 20\nPAUSE 20\nSUB Tick\nn = n + 1\nEND SUB";
    let mut client = Client::debug(source);
    client.run_to(6);
    let stack = ["Tick (interrupt) x.bas:6", "GOSUB idle x.bas:3", "main program x.bas:2"];
    assert_eq!(client.describe_stack(), stack);
    assert_eq!(Client::debug(source).collect_lines("stepIn stepIn stepIn"), [2, 3, 4]);
}

#[test]
fn an_error_stops_with_its_locals_and_then_ends_the_program() {
    let mut client = Client::debug("Divide 0\nSUB Divide(n)\nn = n * 2\nPRINT 1 / n\nEND SUB");
    assert_eq!(client.resume("continue")["reason"], "exception");
    let information = client.request("exceptionInfo", json!({}));
    assert_eq!(information["description"], "Error in line 4: Divide by zero");
    assert_eq!(client.list_variables(1, &["Locals"]), ["n=0"]);
    assert_eq!(client.collect_lines("stepBack stepBack continue"), [4, 3, 4]);
    assert_eq!(client.resume("continue")["exitCode"], 1);

    client.request("setExceptionBreakpoints", json!({ "filters": [] }));
    assert_eq!(client.resume("restart")["reason"], "entry");
    assert_eq!(client.resume("continue")["exitCode"], 1);
    assert!(client.output.contains("Divide by zero"));
}

#[test]
fn a_watch_follows_globals_elements_and_locals() {
    let source = "DIM grid%(3, 2)\ngrid%(1, 2) = 0\nFill grid%(1, 2)\nERASE grid%\n\
                  SUB Fill(cell%)\nLOCAL s$\ncell% = 7\ns$ = \"a\"\nEND SUB";
    for (name, description, line) in [
        ("grid%()", "Watch 1: grid%(1, 2) changes to 7", 8),
        ("grid%(1, 2)", "Watch 1: grid%(1, 2) changes from 0 to 7", 8),
    ] {
        let mut client = Client::debug(source);
        client.watch(name);
        assert_eq!(client.resume("continue")["description"], description);
        assert_eq!(client.describe_stack()[0], format!("Fill x.bas:{line}"));
        assert_eq!(client.resume("continue")["exitCode"], 0);
    }
    let mut client = Client::debug(source);
    client.run_to(9);
    client.watch("s$");
    assert_eq!(client.collect_lines("reverseContinue reverseContinue"), [8, 1]);
}

#[test]
fn pause_stops_a_loop_and_a_wait_for_input() {
    let mut client = Client::debug("INPUT name$\nDO\nLOOP");
    client.request("continue", json!({}));
    assert_eq!(client.collect_lines("pause"), [1]);
    client.request("next", json!({}));
    assert!(client.try_request("stackTrace", json!({})).unwrap_err().contains("running"));
    client.try_evaluate("repl", "Ada").unwrap();
    client.wait_for_event(&["stopped"]);
    client.request("continue", json!({}));
    assert_eq!(client.resume("pause")["reason"], "pause");
    assert_eq!(client.collect_lines("reverseContinue next"), [1, 2]);
    assert_eq!(client.hover("name$"), "\"Ada\"");
}

#[test]
fn next_frame_runs_one_iteration_of_a_game_loop() {
    let mut client = Client::debug("MODE 1\nDO\nn = n + 1\nPAGE COPY 1, 0, B\nPAUSE 1\nLOOP");
    client.run_to(6);
    assert_eq!(client.collect_lines("nextFrame nextFrame nextFrame"), [5, 5, 5]);
    assert_eq!(client.hover("n"), "4");
}

#[test]
fn restart_loads_the_edited_program_and_keeps_the_breakpoints() {
    let mut client = Client::debug("a = 1\nb = 2");
    client.set_breakpoints("x.bas", json!([{ "line": 2 }]));
    client.directory.write("x.bas", "a = 5\nb = 2");
    assert_eq!(client.collect_lines("restart continue"), [1, 2]);
    assert_eq!(client.hover("a"), "5");
}

#[test]
fn a_failed_launch_names_its_cause() {
    let mut client = Client::start(&[("x.bas", "")]);
    for (attributes, expected) in [
        (json!({}), "missing field `program`"),
        (json!({ "program": "none.bas" }), "none.bas"),
        (json!({ "program": "x.bas", "replay": "x.bas" }), "--save-input"),
        (json!({ "program": "x.bas", "board": "g3" }), "g3"),
    ] {
        let message = client.try_request("launch", attributes).unwrap_err();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn malformed_messages_and_arguments_end_no_session() {
    let mut client = Client::debug("DIM a(3)\nb = 1");
    client.resume("next");
    client.find_reference(1, &["Globals", "a"]);
    for body in ["{]", "7", "[]", r#"{"command":1}"#, r#"{"type":"response"}"#] {
        client.send_bytes(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes());
    }
    client.send_bytes(b"Content-Length: -1\r\n\r\n\xff\xfe");
    let commands = "setBreakpoints setFunctionBreakpoints setDataBreakpoints stackTrace scopes \
        variables evaluate setVariable setExpression dataBreakpointInfo image launch unknown";
    let keys = "source breakpoints frameId variablesReference start count levels startFrame \
        expression name value program";
    let values = [
        json!(null),
        json!(-1),
        json!(6),
        json!(u64::MAX),
        json!(""),
        json!("a(((é"),
        json!("a(9)"),
        json!([{ "line": -1, "dataId": "{" }]),
        json!({ "path": "\u{0}" }),
    ];
    for (command, value) in commands.split(' ').flat_map(|c| values.iter().map(move |v| (c, v))) {
        let arguments: Value = keys.split(' ').map(|key| (key, value.clone())).collect();
        let _ = client.try_request(command, arguments);
        let _ = client.try_request(command, value.clone());
    }
    for line in [
        "BREAK é",
        "WATCH \"",
        "BREAK 1 LOG \"é",
        "VIEW PAGE -1",
        "é = é",
        "? é",
        "UP",
        "NEXT",
        "RUN",
    ] {
        let _ = client.try_evaluate("repl", line);
    }
    assert_eq!(client.describe_stack(), ["main program x.bas:2"]);
    drop(client.server.stdin.take());
    assert!(client.server.wait().unwrap().success());
}
