//! `mmbasic lsp`, driven over its pipes.

use std::io::{BufReader, Write};
use std::process::{Child, ChildStdout};

use serde_json::{Value, json};

use crate::{TestDirectory, framing};

struct Client {
    directory: TestDirectory,
    server: Child,
    output: BufReader<ChildStdout>,
}

fn create_range(line: u32, start: u32, end: u32) -> Value {
    json!({ "start": { "line": line, "character": start }, "end": { "line": line, "character": end } })
}

impl Client {
    fn spawn(files: &[(&str, &str)]) -> Self {
        let directory = TestDirectory::with_files(files);
        let mut server = directory.spawn("lsp");
        let output = BufReader::new(server.stdout.take().unwrap());
        Client { directory, server, output }
    }

    fn initialize(files: &[(&str, &str)]) -> Self {
        let mut client = Self::spawn(files);
        let capabilities = json!({ "workspace": { "inlayHint": { "refreshSupport": true } } });
        let response = client.request(
            "initialize",
            json!({ "rootUri": client.uri(""), "capabilities": capabilities }),
        );
        assert_eq!(response["result"]["serverInfo"]["name"], "mmbasic");
        client.notify("initialized", json!({}));
        client
    }

    fn uri(&self, name: &str) -> String {
        let path = self.directory.0.path().canonicalize().unwrap().join(name);
        format!("file://{}", path.display()).replace(' ', "%20")
    }

    fn send(&mut self, message: Value) {
        framing::write_message(self.server.stdin.as_mut().unwrap(), &message).unwrap();
    }

    fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({ "jsonrpc": "2.0", "method": method, "params": params }));
    }

    fn wait_for(&mut self, predicate: impl Fn(&Value) -> bool) -> Value {
        let mut messages = std::iter::from_fn(|| framing::read_message(&mut self.output).unwrap());
        messages
            .find_map(|message| Some(message.unwrap()).filter(&predicate))
            .expect("the server exited")
    }

    fn request(&mut self, method: &str, params: Value) -> Value {
        self.send(json!({ "jsonrpc": "2.0", "id": method, "method": method, "params": params }));
        self.wait_for(|message| message["id"] == method)
    }

    /// Returns the result of `textDocument/method` for the file `name`.
    fn query(&mut self, method: &str, name: &str, mut params: Value) -> Value {
        params["textDocument"] = json!({ "uri": self.uri(name) });
        let mut response = self.request(&format!("textDocument/{method}"), params);
        assert_eq!(response["error"], Value::Null);
        response["result"].take()
    }

    /// Opens the document `uri`, and returns its diagnostics.
    fn open(&mut self, uri: &str, text: &str) -> Value {
        self.notify(
            "textDocument/didOpen",
            json!({ "textDocument": { "uri": uri, "version": 1, "text": text } }),
        );
        self.wait_for_diagnostics(uri)["diagnostics"].take()
    }

    fn wait_for_diagnostics(&mut self, uri: &str) -> Value {
        self.wait_for(|message| message["params"]["uri"] == uri)["params"].take()
    }

    /// Returns the exit status, and asserts that no query panicked.
    fn exit(mut self) -> Option<i32> {
        self.notify("exit", Value::Null);
        let output = self.server.wait_with_output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
        output.status.code()
    }
}

#[test]
fn diagnostics_follow_the_unsaved_text_and_have_quick_fixes() {
    let mut client = Client::initialize(&[("my game.bas", "Cls")]);
    let uri = client.uri("my game.bas");
    let diagnostic = json!({
        "range": create_range(1, 2, 6), "severity": 1, "code": "unknown-command", "source": "mmbasic",
        "message": "Unknown command PRNT: did you mean PRINT?",
    });
    assert_eq!(client.open(&uri, "Cls\r\n  Prnt 1\r\n"), json!([diagnostic]));
    let actions =
        client.query("codeAction", "my game.bas", json!({ "range": create_range(1, 3, 3) }));
    assert_eq!(
        actions[0]["edit"]["changes"][&uri],
        json!([{ "range": create_range(1, 2, 6), "newText": "Print" }])
    );

    let document = json!({ "uri": uri, "version": 2 });
    client.notify(
        "textDocument/didChange",
        json!({ "textDocument": document, "contentChanges": [{ "text": "Print 1" }] }),
    );
    assert_eq!(
        client.wait_for_diagnostics(&uri),
        json!({ "uri": uri, "version": 2, "diagnostics": [] })
    );
    assert_eq!(client.open("untitled:Untitled-1", "s$ = 5")[0]["code"], "type-mismatch");
    assert_eq!(client.directory.list_names(), ["my game.bas"]);
    assert_eq!(client.request("shutdown", Value::Null)["result"], Value::Null);
    assert_eq!(client.exit(), Some(0));
}

#[test]
fn an_include_finds_its_main_program_and_is_renamed_with_it() {
    let main = "Option Explicit\nDim lives\n#Include \"../lib/ship.inc\"\n";
    let mut client = Client::initialize(&[("my src/game.bas", main), ("lib/ship.inc", "")]);
    let (main_uri, include_uri) = (client.uri("my src/game.bas"), client.uri("lib/ship.inc"));
    let diagnostics = client.open(&include_uri, "Print lives, level");
    assert_eq!(diagnostics[0]["range"], create_range(0, 13, 18));

    let position = json!({ "position": { "line": 0, "character": 7 }, "newName": "ships" });
    let definition = json!([{ "uri": main_uri, "range": create_range(1, 4, 9) }]);
    assert_eq!(client.query("definition", "lib/ship.inc", position.clone()), definition);
    assert_eq!(
        client.query("prepareRename", "lib/ship.inc", position.clone()),
        create_range(0, 6, 11)
    );
    let changes = json!({
        &main_uri: [{ "range": create_range(1, 4, 9), "newText": "ships" }],
        &include_uri: [{ "range": create_range(0, 6, 11), "newText": "ships" }],
    });
    assert_eq!(client.query("rename", "lib/ship.inc", position)["changes"], changes);

    client.directory.write("my src/game.bas", &main.replace("lives", "lives, level"));
    client.notify("workspace/didChangeWatchedFiles", json!({ "changes": [] }));
    assert_eq!(client.wait_for_diagnostics(&include_uri)["diagnostics"], json!([]));
    assert_eq!(client.wait_for(|_| true)["method"], "workspace/inlayHint/refresh");
    assert_eq!(client.exit(), Some(1));
}

#[test]
fn each_query_has_the_protocols_form() {
    let mut client = Client::initialize(&[]);
    client.open(&client.uri("new.bas"), "Sub s n\nn = Abs(n)\nEnd Sub");
    let mut query = |method, params| client.query(method, "new.bas", params);
    let at = |character| json!({ "position": { "line": 1, "character": character }, "context": { "includeDeclaration": false } });

    assert!(query("hover", at(5))["contents"]["value"].as_str().unwrap().contains("ABS("));
    let help = query("signatureHelp", at(8));
    assert_eq!(
        (&help["signatures"][0]["parameters"][0]["label"][0], &help["activeParameter"]),
        (&json!(4), &json!(0))
    );
    assert_eq!(query("references", at(0)).as_array().unwrap().len(), 2);
    assert_eq!(
        query("documentHighlight", at(0))[2],
        json!({ "range": create_range(1, 8, 9), "kind": 2 })
    );
    assert_eq!(query("documentSymbol", json!({}))[0]["children"][0]["name"], "n");
    assert_eq!(query("foldingRange", json!({})), json!([{ "startLine": 0, "endLine": 1 }]));
    let data = query("semanticTokens/full", json!({}))["data"].take();
    assert_eq!(
        json!(data.as_array().unwrap()[..20]),
        json!([0, 0, 3, 0, 0, 0, 4, 1, 1, 1, 0, 2, 1, 7, 1, 1, 0, 1, 7, 0])
    );
    let edits = query("formatting", json!({ "options": { "tabSize": 3, "insertSpaces": true } }));
    assert_eq!(edits, json!([{ "range": create_range(1, 0, 10), "newText": "   n = Abs(n)" }]));
    let hints = query("inlayHint", json!({ "range": create_range(1, 0, 10) }));
    assert_eq!(hints[0]["position"], json!({ "line": 1, "character": 10 }));
    assert!(hints[0]["label"].as_str().unwrap().ends_with(" µs"));

    let completions = query("completion", at(6));
    let item = completions.as_array().unwrap().iter().find(|item| item["label"] == "Abs").unwrap();
    assert_eq!(item["textEdit"]["range"], create_range(1, 4, 6));
    let resolved = client.request("completionItem/resolve", item.clone());
    assert!(resolved["result"]["documentation"]["value"].as_str().unwrap().contains("ABS("));
    assert_eq!(
        client.request("workspace/symbol", json!({ "query": "S" }))["result"][0]["name"],
        "s"
    );
    client.exit();
}

#[test]
fn malformed_messages_get_errors_and_the_server_continues() {
    let mut client = Client::spawn(&[]);
    assert_eq!(client.request("textDocument/hover", json!({}))["error"]["code"], -32002);
    client.request("initialize", json!(7));
    for malformed in ["Content-Length: 2\r\n\r\n{]", "Content-Length: many\r\n\r\n{}"] {
        client.server.stdin.as_mut().unwrap().write_all(malformed.as_bytes()).unwrap();
        assert_eq!(client.wait_for(|_| true)["error"]["code"], -32700);
    }
    client.send(json!([1, 2]));
    assert_eq!(client.wait_for(|_| true)["error"]["code"], -32600);
    client.notify("textDocument/didOpen", json!({ "textDocument": { "uri": 5 } }));
    assert_eq!(client.wait_for(|_| true)["method"], "window/logMessage");
    assert_eq!(client.request("unknown", json!({}))["error"]["code"], -32601);

    client.open(&client.uri("a.bas"), "n = 1");
    let document = json!({ "uri": client.uri("a.bas") });
    let response = client.request(
        "textDocument/hover",
        json!({ "textDocument": document, "position": { "line": -1 } }),
    );
    assert_eq!(response["error"]["code"], -32602);
    let far = json!({ "position": { "line": u32::MAX, "character": u32::MAX } });
    assert_eq!(client.query("hover", "a.bas", far.clone()), Value::Null);
    assert_eq!(client.query("hover", "closed.bas", far), Value::Null);
    assert_eq!(client.exit(), Some(1));
}
