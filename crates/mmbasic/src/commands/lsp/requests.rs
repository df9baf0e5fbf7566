//! The language requests: each reads its parameters, calls one query and encodes the result.

use std::path::Path;

use mmbasic_tools::analysis::{Access, Completion, Document, Location, Workspace};
use serde_json::{Map, Value, json};

use super::encoding::{self, encode_markdown};
use super::server::{ErrorCode, Response, ResponseError, get_parameter};
use super::uri::OpenDocuments;

/// The widest level of indentation.
const MAX_TAB_SIZE: usize = 16;

/// A request about one open file.
struct Request<'r> {
    documents: &'r OpenDocuments,
    params: &'r Value,
    path: &'r Path,
}

pub fn handle_request(
    workspace: &mut Workspace,
    documents: &OpenDocuments,
    method: &str,
    params: &Value,
) -> Response {
    match method {
        "completionItem/resolve" => {
            let mut item: Map<_, _> = get_parameter(params, "")?;
            let entry = get_parameter::<Option<usize>>(params, "/data")?
                .and_then(Completion::describe_manual_entry);
            item.extend(entry.map(|text| ("documentation".into(), encode_markdown(&text))));
            Ok(item.into())
        }
        "workspace/symbol" => {
            let found = workspace.search_symbols(get_parameter(params, "/query")?);
            Ok(found
                .iter()
                .map(|(path, item)| {
                    json!({
                        "name": item.name,
                        "kind": encoding::encode_symbol_kind(item.kind),
                        "location": { "uri": documents.get_uri(path), "range": item.name_range },
                    })
                })
                .collect())
        }
        _ if let Some(method) = method.strip_prefix("textDocument/") => {
            let path = &documents.to_path(get_parameter(params, "/textDocument/uri")?);
            Request { documents, params, path }.handle(workspace, method)
        }
        _ => Err(create_unknown_method_error(method)),
    }
}

fn create_unknown_method_error(method: &str) -> ResponseError {
    ResponseError(ErrorCode::MethodNotFound, format!("`{method}` is not supported"))
}

impl Request<'_> {
    fn get<T: serde::de::DeserializeOwned>(&self, pointer: &str) -> Response<T> {
        get_parameter(self.params, pointer)
    }

    fn encode_locations(&self, locations: &[Location]) -> Value {
        let encode = |item: &Location| json!({ "uri": self.documents.get_uri(&item.path), "range": item.range });
        locations.iter().map(encode).collect()
    }

    /// Handles the requests that need more than the file's own program.
    fn handle(&self, workspace: &mut Workspace, method: &str) -> Response {
        Ok(match method {
            "references" => {
                let includes_declarations = self.params["context"]["includeDeclaration"] == true;
                self.encode_locations(&workspace.find_references(
                    self.path,
                    self.get("/position")?,
                    includes_declarations,
                ))
            }
            "rename" => {
                let edits = workspace
                    .rename(self.path, self.get("/position")?, &self.get::<String>("/newName")?)
                    .map_err(|message| ResponseError(ErrorCode::RequestFailed, message))?;
                let changes = edits.iter().map(|(path, edits)| {
                    (self.documents.get_uri(path), encoding::encode_edits(edits))
                });
                json!({ "changes": changes.collect::<Map<_, _>>() })
            }
            "inlayHint" => {
                let hints = workspace.estimate_times(self.path, self.get("/range")?);
                hints.iter().map(|hint| json!({
                    "position": hint.position, "label": hint.label, "tooltip": hint.tooltip, "paddingLeft": true,
                })).collect()
            }
            _ => match workspace.get_document(self.path) {
                Some(document) => self.query_document(&document, method)?,
                None => Value::Null,
            },
        })
    }

    fn query_document(&self, document: &Document, method: &str) -> Response {
        Ok(match method {
            "hover" => {
                let description = document.describe(self.get("/position")?);
                description.map(|(range, text)| json!({ "range": range, "contents": encode_markdown(&text) })).into()
            }
            "completion" => {
                let (range, completions) = document.complete(self.get("/position")?);
                completions
                    .iter()
                    .map(|completion| encoding::encode_completion(completion, range))
                    .collect()
            }
            "signatureHelp" => document
                .find_signature(self.get("/position")?)
                .map(encoding::encode_signature_help)
                .into(),
            "definition" => {
                self.encode_locations(&document.find_definitions(self.get("/position")?))
            }
            "prepareRename" => json!(document.find_name_range(self.get("/position")?)),
            "documentHighlight" => {
                let highlights = document.find_highlights(self.get("/position")?).into_iter();
                let encode_access = |access| match access {
                    Access::Ambiguous => 1,
                    Access::Read => 2,
                    Access::Declaration | Access::Write => 3,
                };
                highlights
                    .map(|(range, access)| json!({ "range": range, "kind": encode_access(access) }))
                    .collect()
            }
            "documentSymbol" => {
                document.create_outline().iter().map(encoding::encode_outline_item).collect()
            }
            "foldingRange" => {
                document.find_folding_ranges().iter().map(encoding::encode_folding_range).collect()
            }
            "semanticTokens/full" => {
                json!({ "data": encoding::encode_tokens(&document.classify_tokens()) })
            }
            "formatting" => {
                let indent = match self.get("/options/insertSpaces")? {
                    true => " ".repeat(self.get::<usize>("/options/tabSize")?.min(MAX_TAB_SIZE)),
                    false => "\t".to_owned(),
                };
                encoding::encode_edits(&document.format(&indent))
            }
            "codeAction" => {
                let fixes = document.find_quick_fixes(self.get("/range")?);
                fixes.iter().map(|(diagnostic, new_text)| json!({
                    "title": format!("Change to {new_text}"),
                    "kind": "quickfix",
                    "isPreferred": true,
                    "diagnostics": [encoding::encode_diagnostic(diagnostic)],
                    "edit": { "changes": { self.documents.get_uri(self.path): [{ "range": diagnostic.range, "newText": new_text }] } },
                })).collect()
            }
            _ => return Err(create_unknown_method_error(method)),
        })
    }
}
