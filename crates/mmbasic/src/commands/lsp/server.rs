//! The server's state: JSON-RPC dispatch, the life cycle, document synchronisation and diagnostics.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;

use mmbasic_tools::analysis::{FileDiagnostic, Workspace};
use serde::Deserialize;
use serde_json::{Value, json};

use super::disk::HostDisk;
use super::uri::{self, OpenDocuments};
use super::{encoding, requests};
use crate::framing::Message;

/// The error codes of JSON-RPC and of the protocol.
#[derive(Clone, Copy)]
pub enum ErrorCode {
    ParseError = -32700,
    InvalidRequest = -32600,
    MethodNotFound = -32601,
    InvalidParams = -32602,
    InternalError = -32603,
    ServerNotInitialized = -32002,
    RequestFailed = -32803,
}

pub struct ResponseError(pub ErrorCode, pub String);

pub type Response<T = Value> = Result<T, ResponseError>;

/// Deserialises the member of `params` at the JSON `pointer`.
pub fn get_parameter<'p, T: Deserialize<'p>>(params: &'p Value, pointer: &str) -> Response<T> {
    T::deserialize(params.pointer(pointer).unwrap_or(&Value::Null)).map_err(|error| {
        ResponseError(ErrorCode::InvalidParams, format!("params{pointer}: {error}"))
    })
}

#[derive(Default)]
pub struct Server {
    /// The messages to send, in order.
    pub outgoing: Vec<Value>,
    pub has_stale_diagnostics: bool,
    pub is_shut_down: bool,
    pub has_exited: bool,
    /// Whether a change to one file may have altered the hints or tokens of another that is open.
    has_stale_views: bool,
    /// `None` until `initialize`.
    workspace: Option<Workspace>,
    documents: OpenDocuments,
    client_capabilities: Value,
    request_count: u64,
    /// For each file, the URI, the version and the diagnostics that were last published.
    published: BTreeMap<PathBuf, (String, Option<i64>, Vec<FileDiagnostic>)>,
}

impl Server {
    pub fn handle_message(&mut self, message: Message) {
        let message = match message {
            Ok(message) => message,
            Err(reason) => {
                return self
                    .respond(&Value::Null, Err(ResponseError(ErrorCode::ParseError, reason)));
            }
        };
        match (message["method"].as_str(), message.get("id")) {
            (Some(method), Some(id)) => {
                let response =
                    self.catch_panic(|server| server.handle_request(method, &message["params"]));
                self.respond(id, response);
            }
            (Some(method), None) => {
                let result = self
                    .catch_panic(|server| server.handle_notification(method, &message["params"]));
                self.log_error(method, result);
            }
            // The response to a request of the server's, none of which has a result.
            (None, Some(_)) if message.get("result").or(message.get("error")).is_some() => {}
            (None, id) => {
                let error =
                    ResponseError(ErrorCode::InvalidRequest, "`method` must be a string".into());
                self.respond(id.unwrap_or(&Value::Null), Err(error));
            }
        }
    }

    /// A defect in one query fails only that query. The workspace's caches are complete or absent.
    fn catch_panic<T>(&mut self, handle: impl FnOnce(&mut Self) -> Response<T>) -> Response<T> {
        catch_unwind(AssertUnwindSafe(|| handle(self))).unwrap_or_else(|_| {
            Err(ResponseError(
                ErrorCode::InternalError,
                "internal error: see the server's standard error".into(),
            ))
        })
    }

    fn respond(&mut self, id: &Value, response: Response) {
        self.outgoing.push(match response {
            Ok(result) => json!({ "jsonrpc": "2.0", "id": id, "result": result }),
            Err(ResponseError(code, message)) => {
                json!({ "jsonrpc": "2.0", "id": id, "error": { "code": code as i32, "message": message } })
            }
        });
    }

    fn notify(&mut self, method: &str, params: Value) {
        self.outgoing.push(json!({ "jsonrpc": "2.0", "method": method, "params": params }));
    }

    fn send_request(&mut self, method: &str, params: Option<Value>) {
        self.request_count += 1;
        let mut request = json!({ "jsonrpc": "2.0", "id": self.request_count, "method": method });
        if let Some(params) = params {
            request["params"] = params;
        }
        self.outgoing.push(request);
    }

    fn log_error(&mut self, action: &str, result: Response<()>) {
        if let Err(ResponseError(_, message)) = result {
            self.notify(
                "window/logMessage",
                json!({ "type": 1, "message": format!("{action}: {message}") }),
            );
        }
    }

    fn handle_request(&mut self, method: &str, params: &Value) -> Response {
        let fail = |code, message: &str| Err(ResponseError(code, message.to_owned()));
        match (method, &mut self.workspace) {
            _ if self.is_shut_down => fail(ErrorCode::InvalidRequest, "the server is shut down"),
            ("initialize", None) => Ok(self.initialize(params)),
            ("initialize", Some(_)) => {
                fail(ErrorCode::InvalidRequest, "`initialize` was already received")
            }
            (_, None) => fail(ErrorCode::ServerNotInitialized, "`initialize` must come first"),
            ("shutdown", _) => {
                (self.is_shut_down, self.has_stale_diagnostics) = (true, false);
                Ok(Value::Null)
            }
            (_, Some(workspace)) => {
                requests::handle_request(workspace, &self.documents, method, params)
            }
        }
    }

    fn initialize(&mut self, params: &Value) -> Value {
        let folders = params["workspaceFolders"].as_array().into_iter().flatten();
        let uris = folders.map(|folder| &folder["uri"]).chain([&params["rootUri"]]);
        let mut roots: Vec<_> = uris.filter_map(|uri| uri::parse_file_uri(uri.as_str()?)).collect();
        roots.dedup();
        self.documents.base_directory =
            roots.first().cloned().unwrap_or_else(crate::output::get_base_directory);
        self.workspace = Some(Workspace::new(Box::new(HostDisk { roots })));
        self.client_capabilities = params["capabilities"].clone();
        json!({
            "capabilities": encoding::describe_capabilities(),
            "serverInfo": { "name": "mmbasic", "version": env!("CARGO_PKG_VERSION") },
        })
    }

    fn handle_notification(&mut self, method: &str, params: &Value) -> Response<()> {
        self.has_exited = method == "exit";
        let Some(workspace) = self.workspace.as_mut().filter(|_| !self.is_shut_down) else {
            return Ok(());
        };
        let get_uri = || get_parameter::<&str>(params, "/textDocument/uri");
        let version = params["textDocument"]["version"].as_i64();
        match method {
            "initialized" => {
                self.watch_files();
                return Ok(());
            }
            "textDocument/didOpen" => {
                let text = get_parameter(params, "/textDocument/text")?;
                workspace.set_text(&self.documents.open(get_uri()?, version), text);
            }
            "textDocument/didChange" => {
                // With full synchronisation each change is the whole text, so the last one wins.
                let changes = params["contentChanges"].as_array();
                let text = get_parameter(
                    changes.and_then(|list| list.last()).unwrap_or(&Value::Null),
                    "/text",
                )?;
                workspace.set_text(&self.documents.open(get_uri()?, version), text);
            }
            "textDocument/didClose" => workspace.close(&self.documents.close(get_uri()?)),
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => {
                workspace.invalidate_saved_files()
            }
            _ => return Ok(()),
        }
        self.has_stale_diagnostics = true;
        self.has_stale_views |= self.documents.count() > 1 || method.starts_with("workspace/");
        Ok(())
    }

    /// Asks the client to report changes to source files that it does not have open.
    fn watch_files(&mut self) {
        if self.client_capabilities["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"]
            == true
        {
            let watchers = json!([{ "globPattern": "**/*.{bas,BAS,Bas,inc,INC,Inc}" }]);
            let registration = json!({
                "id": "sources", "method": "workspace/didChangeWatchedFiles", "registerOptions": { "watchers": watchers },
            });
            self.send_request(
                "client/registerCapability",
                Some(json!({ "registrations": [registration] })),
            );
        }
    }

    /// Asks the client to request the hints and tokens of its open files again.
    fn refresh_views(&mut self) {
        for feature in ["inlayHint", "semanticTokens"] {
            if self.client_capabilities["workspace"][feature]["refreshSupport"] == true {
                self.send_request(&format!("workspace/{feature}/refresh"), None);
            }
        }
    }

    /// Publishes each file whose version or diagnostics have changed, and clears the files that are
    /// no longer part of an open program.
    pub fn publish_diagnostics(&mut self) {
        self.has_stale_diagnostics = false;
        let collected = self.catch_panic(|server| {
            Ok(server.workspace.as_mut().map(Workspace::collect_diagnostics))
        });
        let by_path = match collected {
            Ok(by_path) => by_path.unwrap_or_default(),
            Err(error) => return self.log_error("diagnostics", Err(error)),
        };
        let mut previous = std::mem::take(&mut self.published);
        for (path, diagnostics) in by_path {
            let state =
                (self.documents.get_uri(&path), self.documents.get_version(&path), diagnostics);
            let (uri, version, diagnostics) = &state;
            let old_state = previous.remove(&path);
            // A client treats another spelling of the URI as another file.
            if let Some((old_uri, ..)) = old_state.as_ref().filter(|(old_uri, ..)| old_uri != uri) {
                self.send_diagnostics(old_uri, None, &[]);
            }
            if old_state.map_or(version.is_some() || !diagnostics.is_empty(), |old| old != state) {
                self.send_diagnostics(uri, *version, diagnostics);
            }
            self.published.insert(path, state);
        }
        for (uri, ..) in previous.values().filter(|(.., diagnostics)| !diagnostics.is_empty()) {
            self.send_diagnostics(uri, None, &[]);
        }
        if std::mem::take(&mut self.has_stale_views) {
            self.refresh_views();
        }
    }

    fn send_diagnostics(
        &mut self,
        uri: &str,
        version: Option<i64>,
        diagnostics: &[FileDiagnostic],
    ) {
        let diagnostics: Vec<_> = diagnostics.iter().map(encoding::encode_diagnostic).collect();
        let mut params = json!({ "uri": uri, "diagnostics": diagnostics });
        if let Some(version) = version {
            params["version"] = version.into();
        }
        self.notify("textDocument/publishDiagnostics", params);
    }
}
