//! Reading and setting values.

use serde_json::json;

use super::Client;

const VALUES: &str = r#"TYPE Ship
  x AS INTEGER
  names(1) AS STRING
END TYPE
CONST LIMIT = 9
DIM fleet(1) AS Ship, grid%(1, 2), title$ = "a" + CHR$(13), speed = 0.5
fleet(1).x = 4: grid%(1, 2) = 6
Outer speed
PRINT speed; fleet(1).x; fleet(1).names(0); grid%(1, 2)
SUB Outer(factor)
  LOCAL INTEGER speed = 2
  STATIC callCount = 1
  Inner
END SUB
SUB Inner
  LOCAL depth = 2
END SUB
"#;

#[test]
fn scopes_show_locals_arrays_and_structures() {
    let mut client = Client::debug(VALUES);
    client.run_to(17);
    assert_eq!(client.list_variables(1, &["Locals"]), ["depth=2"]);
    assert_eq!(client.list_variables(2, &["Locals"]), ["factor=0.5", "speed=2", "callCount=1"]);
    assert_eq!(client.list_variables(1, &["Constants"]), ["LIMIT=9"]);
    let globals =
        ["fleet={{...}, {...}}", "grid%={{...}, {...}}", "speed=0.5", r#"title$="a"+CHR$(13)"#];
    assert_eq!(client.list_variables(1, &["Globals"]), globals);
    let row = client.list_variables(1, &["Globals", "grid%", "(1, ...)"]);
    assert_eq!(row, ["(1, 0)=0", "(1, 1)=0", "(1, 2)=6"]);
    assert_eq!(
        client.list_variables(1, &["Globals", "fleet", "(1)"]),
        ["x=4", r#"names={"", ""}"#]
    );
    assert_eq!(client.hover("fleet(1)"), "{x = 4, names = {...}}");
    assert_eq!(client.hover("title"), r#""a"+CHR$(13)"#);
    let result = client.request("evaluate", json!({ "expression": "speed * 10", "frameId": 2 }));
    assert_eq!((&result["result"], &result["type"]), (&json!("20"), &json!("INTEGER")));
}

#[test]
fn values_can_be_set_in_any_call() {
    let mut client = Client::debug(VALUES);
    client.run_to(17);
    let mut set_value = |frame_id, path: &[&str], name, value| {
        let reference = client.find_reference(frame_id, path);
        let arguments = json!({ "variablesReference": reference, "name": name, "value": value });
        client.try_request("setVariable", arguments).map(|body| body["value"].clone())
    };
    assert_eq!(set_value(2, &["Locals"], "factor", "speed * 4"), Ok(json!("8")));
    assert_eq!(set_value(1, &["Globals", "grid%", "(1, ...)"], "(1, 2)", "1.6"), Ok(json!("2")));
    assert!(set_value(1, &["Globals", "fleet", "(1)"], "x", "LIMIT").is_ok());
    assert!(set_value(1, &["Globals", "fleet", "(1)", "names"], "(0)", "\"b\"").is_ok());
    assert_eq!(set_value(1, &["Constants"], "LIMIT", "1"), Err("Cannot change a constant".into()));
    assert_eq!(set_value(1, &["Globals"], "speed", "\"a\""), Err("Expected a number".into()));
    client.resume("continue");
    assert_eq!(client.output, " 8 9b 2\n");
}

#[test]
fn a_large_array_is_fetched_in_ranges() {
    let mut client = Client::debug("OPTION BASE 1\nDIM a%(2000000)\na%(2000000) = 5\nEND");
    client.run_to(4);
    let array = client.request("evaluate", json!({ "expression": "a%" }));
    assert_eq!(array["indexedVariables"], 2_000_000);
    let range = json!({ "variablesReference": array["variablesReference"], "start": 1_999_999, "count": 9 });
    let elements = client.request("variables", range)["variables"].take();
    assert_eq!(
        (&elements[0]["evaluateName"], &elements[0]["value"]),
        (&json!("a%(2000000)"), &json!("5"))
    );
    assert!(elements[1].is_null());
}

#[test]
fn looking_changes_neither_variables_nor_time_nor_random_numbers() {
    let source = "SETTICK 1, Tick\nFOR i = 1 TO 300: x = SIN(i): NEXT\nPRINT \"a\"\nPAUSE 3\n\
        PRINT TIMER; RND; ticks; MM.ERRNO; MM.INFO(VARCNT); MM.INFO(HPOS); INKEY$\n\
        SUB Tick: ticks = ticks + 1: END SUB\nFUNCTION Bump(): ticks = 99: END FUNCTION";
    let mut client = Client::start(&[("x.bas", source)]);
    let expected =
        client.directory.run("--headless --seed 3 --keys 0:q x.bas").assert_status(0).stdout;
    client.launch(json!({ "seed": 3, "keys": "0:q" }));
    for _ in 0..4 {
        let timer = client.hover("TIMER");
        for expression in ["RND", "unknown", "1 / 0", "INKEY$", "Bump()", "PIXEL(1, 1)", "x"] {
            let _ = client.try_evaluate("hover", expression);
        }
        assert_eq!(client.try_evaluate("repl", "PRINT typo"), Err("TYPO is not declared".into()));
        assert_eq!(client.try_evaluate("repl", "? 1; \"a\""), Ok("1  \"a\"".into()));
        assert_eq!(client.hover("TIMER"), timer);
        client.resume("next");
    }
    client.resume("continue");
    assert_eq!(client.output, expected);
}

#[test]
fn sprites_and_pages_are_inspected_without_changing_the_screen() {
    let source = "MODE 1, 16\nPAGE WRITE 1\nBOX 0, 0, 3, 2, 1, RGB(RED)\nSPRITE READ 5, 0, 0, 4, 2\n\
        PAGE WRITE 0\nSPRITE SHOW 5, 10, 20, 1\nEND";
    let mut client = Client::debug(source);
    client.run_to(7);
    let screen = client.request("image", json!({ "name": "screen" }));
    assert_eq!(client.list_variables(1, &["Sprites"]), ["sprite 5=4 x 2, at 10, 20 on layer 1"]);
    assert_eq!(client.list_variables(1, &["Sprites", "sprite 5"])[1], "y=1=FF0000*3 000000");
    assert_eq!(client.list_variables(1, &["Pages", "page 1"])[0], "y=0=FF0000*3 000000*797");
    let images = client.request("images", json!({}))["images"].take();
    assert_eq!(
        images.as_array().unwrap().last(),
        Some(&json!({ "name": "sprite 5", "width": 4, "height": 2 }))
    );
    assert_eq!(client.request("image", json!({ "name": "sprite 5" }))["width"], 4);
    client.try_evaluate("repl", "VIEW PAGE 1").unwrap();
    assert_eq!(client.request("image", json!({ "name": "screen" })), screen);
}
