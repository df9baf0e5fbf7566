//! Checks that each top-level module of a crate imports only from lower layers.
//!
//! A crate's layer test includes this file with `#[path]`, and needs `proc-macro2` and `tempfile` as
//! dev-dependencies. Source is read as tokens, so comments and strings are ignored and macro bodies
//! are not. A path to an item of the crate root, such as a re-export, counts as an import of the
//! root, and so cannot hide an upward import.

#![allow(clippy::disallowed_methods, reason = "the test reads source files")]

use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// The name of `lib.rs` or `main.rs` in messages. The root is above every layer.
const ROOT: &str = "the crate root";

pub struct Layers<'a> {
    /// The top-level modules of each layer, lowest layer first.
    pub modules: &'a [&'a [&'a str]],
    /// Allowed `(importer, imported)` pairs that the layers would forbid.
    pub exceptions: &'a [(&'a str, &'a str)],
}

impl Layers<'_> {
    /// Panics with every violation in `source_directory`, which is a crate's `src`.
    #[track_caller]
    pub fn assert_respected(&self, source_directory: &Path) {
        let violations = self.find_violations(source_directory);
        assert!(violations.is_empty(), "layer violations:\n{}", violations.join("\n"));
    }

    fn find_violations(&self, source_directory: &Path) -> Vec<String> {
        let mut violations = Vec::new();
        for file in find_source_files(source_directory) {
            let relative_path = file.strip_prefix(source_directory).unwrap();
            let module_path = to_module_path(relative_path);
            let Some(importer) = module_path.first() else { continue };
            let file_name = relative_path.to_string_lossy().replace('\\', "/");
            let Some(layer) = self.find_layer(importer) else {
                violations.push(format!("{file_name}: {importer} is in no layer"));
                continue;
            };
            let tokens = fs::read_to_string(&file).unwrap().parse().unwrap();
            for name in find_imports(tokens, module_path.len()) {
                let imported_layer = self.find_layer(&name);
                let is_allowed = name == *importer
                    || imported_layer.is_some_and(|imported| imported < layer)
                    || self.exceptions.contains(&(importer, &name));
                if !is_allowed {
                    let location = imported_layer.map_or(ROOT.into(), |n| format!("layer {n}"));
                    violations
                        .push(format!("{file_name} (layer {layer}) imports {name} ({location})"));
                }
            }
        }
        violations.sort();
        violations.dedup();
        violations
    }

    fn find_layer(&self, module: &str) -> Option<usize> {
        self.modules.iter().position(|layer| layer.contains(&module))
    }
}

fn find_source_files(path: &Path) -> Vec<PathBuf> {
    if path.is_dir() {
        let entries = fs::read_dir(path).unwrap();
        entries.flat_map(|entry| find_source_files(&entry.unwrap().path())).collect()
    } else {
        Vec::from_iter(path.extension().filter(|&it| it == "rs").map(|_| path.to_owned()))
    }
}

/// Returns `["a", "b"]` for `a/b.rs` or `a/b/mod.rs`, and nothing for the crate root.
fn to_module_path(relative_path: &Path) -> Vec<String> {
    let path = relative_path.with_extension("");
    let mut names: Vec<String> = path.iter().map(|name| name.to_string_lossy().into()).collect();
    if path.ends_with("mod") || path == Path::new("lib") || path == Path::new("main") {
        names.pop();
    }
    names
}

/// Returns the first name of each path that starts at the crate root, through `crate::` or enough
/// `super::`. `module_depth` is the number of modules between the root and `tokens`.
fn find_imports(tokens: TokenStream, module_depth: usize) -> Vec<String> {
    let tokens = Vec::from_iter(tokens);
    let mut names = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let rest = &tokens[index..];
        let mut parent_paths =
            std::iter::successors(Some(rest), |path| strip_segment(path, "super"));
        if let Some(path) = strip_segment(rest, "crate").or_else(|| parent_paths.nth(module_depth))
        {
            names.extend(find_first_names(path));
        } else if let TokenTree::Group(group) = token {
            let is_module = index >= 2 && is_word(&tokens[index - 2], "mod");
            names.extend(find_imports(group.stream(), module_depth + usize::from(is_module)));
        }
    }
    names
}

/// Returns what follows `word::` at the start of `tokens`.
fn strip_segment<'a>(tokens: &'a [TokenTree], word: &str) -> Option<&'a [TokenTree]> {
    let [first, TokenTree::Punct(colon), _, rest @ ..] = tokens else { return None };
    (is_word(first, word) && colon.as_char() == ':').then_some(rest)
}

/// Returns `a` for `a::b`, and `a` and `c` for `{a::b, c}`.
fn find_first_names(path: &[TokenTree]) -> Vec<String> {
    match path.first() {
        Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Brace => {
            let tokens = Vec::from_iter(group.stream());
            let is_comma = |token: &_| matches!(token, TokenTree::Punct(p) if p.as_char() == ',');
            tokens.split(is_comma).flat_map(find_first_names).collect()
        }
        first => Vec::from_iter(first.map(ToString::to_string)),
    }
}

fn is_word(token: &TokenTree, word: &str) -> bool {
    matches!(token, TokenTree::Ident(identifier) if identifier == word)
}

#[test]
fn the_layer_check_reports_upward_and_sideways_imports() {
    let layers = Layers {
        modules: &[&["value", "error"], &["vm"], &["bind"]],
        exceptions: &[("value", "error")],
    };
    let directory = tempfile::tempdir().unwrap();
    fs::create_dir(directory.path().join("vm")).unwrap();
    for (name, source) in [
        ("lib.rs", "pub use crate::bind::Binder;"),
        ("bind.rs", "use crate::{value::Value, vm}; pub(crate) fn f() {}"),
        ("value.rs", "use crate::error::Error; // crate::bind\nmod tests { use super::bind; }"),
        ("error.rs", "use crate::{error::Kind, value::{Text, Value}};"),
        ("vm/mod.rs", "fn f() { crate::Binder::new(); }"),
        ("vm/frame.rs", "use super::Vm; use super::super::bind::Binder;"),
        ("extra.rs", ""),
    ] {
        fs::write(directory.path().join(name), source).unwrap();
    }
    let expected = [
        "error.rs (layer 0) imports value (layer 0)",
        "extra.rs: extra is in no layer",
        "vm/frame.rs (layer 1) imports bind (layer 2)",
        "vm/mod.rs (layer 1) imports Binder (the crate root)",
    ];
    assert_eq!(layers.find_violations(directory.path()), expected);
}
