//! The protocol's JSON for the results of the analysis. The numbers are its enumerations.

use mmbasic_tools::analysis::{
    Completion, CompletionKind, FileDiagnostic, FoldingRange, OutlineItem, Position, Range,
    SemanticToken, Signature, SignatureHelp, SymbolKind, TextEdit, TokenType,
};
use mmbasic_tools::check::Severity;
use serde_json::{Value, json};

const TOKEN_TYPES: [&str; 11] = [
    "keyword",
    "function",
    "number",
    "string",
    "comment",
    "macro",
    "variable",
    "parameter",
    "label",
    "struct",
    "property",
];
/// A token has modifier `n` if bit `n` is set.
const TOKEN_MODIFIERS: [&str; 3] = ["declaration", "readonly", "defaultLibrary"];

pub fn describe_capabilities() -> Value {
    const FULL_TEXT: u8 = 1;
    json!({
        "textDocumentSync": { "openClose": true, "change": FULL_TEXT, "save": true },
        "completionProvider": { "triggerCharacters": [".", "#"], "resolveProvider": true },
        "signatureHelpProvider": { "triggerCharacters": ["(", ",", " "] },
        "hoverProvider": true,
        "definitionProvider": true,
        "referencesProvider": true,
        "documentHighlightProvider": true,
        "renameProvider": { "prepareProvider": true },
        "documentSymbolProvider": true,
        "workspaceSymbolProvider": true,
        "foldingRangeProvider": true,
        "documentFormattingProvider": true,
        "codeActionProvider": { "codeActionKinds": ["quickfix"] },
        "inlayHintProvider": true,
        "semanticTokensProvider": {
            "legend": { "tokenTypes": TOKEN_TYPES, "tokenModifiers": TOKEN_MODIFIERS },
            "full": true,
        },
    })
}

pub fn encode_markdown(text: &str) -> Value {
    json!({ "kind": "markdown", "value": text })
}

pub fn encode_edits(edits: &[TextEdit]) -> Value {
    edits.iter().map(|edit| json!({ "range": edit.range, "newText": edit.new_text })).collect()
}

pub fn encode_diagnostic(diagnostic: &FileDiagnostic) -> Value {
    let FileDiagnostic { range, severity, code, message, hint } = diagnostic;
    json!({
        "range": range,
        "severity": if *severity == Severity::Error { 1 } else { 2 },
        "code": code,
        "source": "mmbasic",
        "message": hint.as_ref().map_or(message.clone(), |hint| format!("{message}: {hint}")),
    })
}

/// `data` is the manual entry, which `completionItem/resolve` expands.
pub fn encode_completion(completion: &Completion, range: Range) -> Value {
    let kind = match completion.kind {
        CompletionKind::BuiltinFunction
        | CompletionKind::Symbol(SymbolKind::Sub | SymbolKind::Function) => 3,
        CompletionKind::Symbol(SymbolKind::Member) => 5,
        CompletionKind::Symbol(
            SymbolKind::Variable | SymbolKind::Array | SymbolKind::Parameter,
        ) => 6,
        CompletionKind::Keyword => 14,
        CompletionKind::File => 17,
        CompletionKind::Symbol(SymbolKind::Label) => 18,
        CompletionKind::Directory => 19,
        CompletionKind::Symbol(SymbolKind::Constant) => 21,
        CompletionKind::Symbol(SymbolKind::Structure) => 22,
    };
    let text = &completion.text;
    let mut item =
        json!({ "label": text, "kind": kind, "textEdit": { "range": range, "newText": text } });
    if let Some(detail) = &completion.detail {
        item["detail"] = json!(detail);
    }
    if let Some(entry) = completion.manual_entry {
        item["data"] = json!(entry);
    }
    item
}

pub fn encode_signature_help(help: SignatureHelp) -> Value {
    let encode = |signature: &Signature| {
        json!({
            "label": signature.label,
            "documentation": encode_markdown(&help.documentation),
            "parameters": signature.parameters.iter().map(|offsets| json!({ "label": offsets })).collect::<Value>(),
            "activeParameter": signature.active_parameter,
        })
    };
    json!({
        "signatures": help.signatures.iter().map(encode).collect::<Value>(),
        "activeSignature": help.active_signature,
        "activeParameter": help.signatures[help.active_signature].active_parameter,
    })
}

pub fn encode_symbol_kind(kind: SymbolKind) -> u8 {
    match kind {
        SymbolKind::Member => 8,
        SymbolKind::Sub | SymbolKind::Function => 12,
        SymbolKind::Variable | SymbolKind::Parameter => 13,
        SymbolKind::Constant => 14,
        SymbolKind::Array => 18,
        SymbolKind::Label => 20,
        SymbolKind::Structure => 23,
    }
}

pub fn encode_outline_item(item: &OutlineItem) -> Value {
    json!({
        "name": item.name,
        "kind": encode_symbol_kind(item.kind),
        "range": item.range,
        "selectionRange": item.name_range,
        "children": item.children.iter().map(encode_outline_item).collect::<Value>(),
    })
}

pub fn encode_folding_range(range: &FoldingRange) -> Value {
    let mut encoded = json!({ "startLine": range.first_line, "endLine": range.last_line });
    if range.is_comment {
        encoded["kind"] = json!("comment");
    }
    encoded
}

/// Returns five numbers for each token. Its position is relative to the previous token's.
pub fn encode_tokens(tokens: &[SemanticToken]) -> Vec<u32> {
    let mut previous = Position::default();
    let encode = |&SemanticToken { start, length, token_type }: &SemanticToken| {
        let name = get_type_name(token_type);
        let type_index =
            TOKEN_TYPES.iter().position(|&listed| listed == name).expect("it is in the legend");
        let modifiers = match token_type {
            TokenType::Symbol { kind, is_declaration } => {
                u32::from(is_declaration) | u32::from(kind == SymbolKind::Constant) << 1
            }
            TokenType::BuiltinFunction => 1 << 2,
            _ => 0,
        };
        let origin = std::mem::replace(&mut previous, start);
        let origin_character = if origin.line == start.line { origin.character } else { 0 };
        [
            start.line - origin.line,
            start.character - origin_character,
            length,
            type_index as u32,
            modifiers,
        ]
    };
    tokens.iter().flat_map(encode).collect()
}

fn get_type_name(token_type: TokenType) -> &'static str {
    match token_type {
        TokenType::Keyword => "keyword",
        TokenType::BuiltinFunction => "function",
        TokenType::Number => "number",
        TokenType::String => "string",
        TokenType::Comment => "comment",
        TokenType::Directive => "macro",
        TokenType::Symbol { kind, .. } => match kind {
            SymbolKind::Sub | SymbolKind::Function => "function",
            SymbolKind::Variable | SymbolKind::Array | SymbolKind::Constant => "variable",
            SymbolKind::Parameter => "parameter",
            SymbolKind::Label => "label",
            SymbolKind::Structure => "struct",
            SymbolKind::Member => "property",
        },
    }
}
