//! Running backwards.

use serde_json::json;

use super::{CALLS, Client};

#[test]
fn step_back_retraces_step_over_and_restores_the_values() {
    let mut client = Client::debug(CALLS);
    client.run_to(9);
    assert_eq!(client.hover("total"), "2");
    assert_eq!(client.collect_lines("stepBack stepBack stepBack"), [6, 4, 3]);
    assert_eq!(client.hover("total"), "0");
    assert_eq!(
        client.collect_lines("stepIn stepBack stepBack stepBack stepBack"),
        [12, 3, 2, 1, 1]
    );
    client.run_to(4);
    client.request("stepBack", json!({ "granularity": "instruction" }));
    client.wait_for_event(&["stopped"]);
    assert_eq!(client.request("stackTrace", json!({}))["stackFrames"][0]["column"], 10);
}

#[test]
fn reverse_continue_visits_earlier_breakpoints_and_then_the_entry() {
    let mut client = Client::debug(CALLS);
    client.run_to(10);
    client.set_breakpoints("x.bas", json!([{ "line": 12, "condition": "amount <> 2" }]));
    for amount in ["3", "1"] {
        assert_eq!(client.resume("reverseContinue")["reason"], "breakpoint");
        assert_eq!(client.hover("amount"), amount);
    }
    assert_eq!(client.resume("reverseContinue")["reason"], "entry");
}

#[test]
fn reverse_continue_stops_before_each_statement_that_changed_a_watched_variable() {
    let mut client = Client::debug(CALLS);
    client.run_to(10);
    client.watch("total");
    assert_eq!(
        client.resume("reverseContinue")["description"],
        "Watch 2: total changes from 4 to 7"
    );
    assert_eq!(client.hover("total"), "4");
    assert_eq!(
        client.collect_lines("reverseContinue reverseContinue reverseContinue"),
        [13, 6, 13]
    );
}

#[test]
fn going_back_repeats_no_output_and_no_file_write() {
    let source = "FOR i = 1 TO 3\nOPEN \"log.txt\" FOR APPEND AS #1\nPRINT #1, STR$(i);\nCLOSE #1\n\
        PRINT i;: VAR SAVE i\nNEXT\nPRINT MM.INFO(FILESIZE \"log.txt\")";
    let mut client = Client::debug(source);
    client.run_to(6);
    client.run_to(6);
    let get_modified =
        |client: &Client| client.directory.path("log.txt").metadata().unwrap().modified();
    let modified = get_modified(&client).unwrap();
    assert_eq!(client.collect_lines("stepBack stepBack stepBack stepBack"), [5, 4, 3, 2]);
    assert_eq!(client.hover("MM.INFO(FILESIZE \"log.txt\")"), "1");
    assert_eq!((&*client.output, &*client.directory.read("log.txt")), (" 1 2", "12"));
    client.run_to(6);
    assert_eq!(get_modified(&client).unwrap(), modified);
    client.resume("continue");
    assert_eq!((&*client.output, &*client.directory.read("log.txt")), (" 1 2 2 3 3\n", "123"));
    client.directory.run_with_stdin("--headless", "VAR RESTORE: PRINT i\n").assert_stdout(" 3\n");
}

#[test]
fn an_edit_is_part_of_the_history_until_an_earlier_one_replaces_it() {
    let mut client =
        Client::debug("a = 1\nb = a\nc = b\nd = c\nEND\nSUB Grow: a = a + 10: END SUB");
    client.resume("next");
    client.try_evaluate("repl", "Grow").unwrap();
    client.resume("next");
    client.try_evaluate("repl", "b = b + 100").unwrap();
    assert_eq!(client.collect_lines("next next stepBack"), [4, 5, 4]);
    assert_eq!(client.hover("c"), "111");
    assert_eq!(client.collect_lines("stepBack stepBack"), [3, 2]);
    client.try_evaluate("repl", "a = a * 2").unwrap();
    assert_eq!(client.collect_lines("next next next stepBack"), [3, 4, 5, 4]);
    assert_eq!(client.hover("c"), "22");
}

const GAME: &str =
    "MODE 1\nDO\nIF KEYDOWN(1) = 131 THEN x = x + RND\nn = n + 1\nPAGE COPY 1, 0, B\nLOOP";

#[test]
fn scripted_keys_are_the_same_after_going_back_and_on() {
    let mut client = Client::start(&[("x.bas", GAME)]);
    client.launch(json!({ "keys": "100-900:right" }));
    let collect_values = |client: &mut Client, frame_count: u32| {
        client.set_breakpoints(
            "x.bas",
            json!([{ "line": 5, "condition": format!("n = {frame_count}") }]),
        );
        client.resume("continue");
        client.hover("x")
    };
    let middle = collect_values(&mut client, 20);
    client.resume("reverseContinue");
    assert_eq!(collect_values(&mut client, 20), middle);
    assert_ne!(collect_values(&mut client, 30), middle);
}

#[test]
fn a_replay_stops_at_its_end_and_can_be_searched_backwards() {
    let mut client =
        Client::start(&[("x.bas", &GAME.replace("n = n + 1", "IF x > y THEN y = x: PRINT x"))]);
    let recorded =
        client.directory.run("--headless --for 1 --keys 100-200:right --save-input play x.bas");
    client.launch(json!({ "replay": "play" }));
    assert_eq!(client.resume("continue")["description"], "End of the replay");
    assert_eq!(client.output, recorded.stdout);
    client.watch("x");
    assert_eq!(client.collect_lines("reverseContinue"), [3]);
    assert_eq!(client.hover("TIMER < 201"), "1");
    client.request("setDataBreakpoints", json!({ "breakpoints": [] }));
    assert_eq!(client.resume("continue")["reason"], "pause");
    assert_eq!(client.resume("continue")["exitCode"], 0);
}
