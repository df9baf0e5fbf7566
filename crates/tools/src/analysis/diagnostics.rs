//! The checker's diagnostics at editor positions, with their quick fixes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use mmbasic_syntax::ast::Span;

use super::cursor::match_letter_case;
use super::document::Document;
use super::position::{Range, map_span};
use super::snapshot::Snapshot;
use super::symbols::Namespace;
use super::workspace::Workspace;
use crate::check::{Diagnostic, DiagnosticCode, Severity};

#[derive(Clone, Debug, PartialEq)]
pub struct FileDiagnostic {
    pub range: Range,
    pub severity: Severity,
    pub code: DiagnosticCode,
    pub message: String,
    pub hint: Option<String>,
}

impl Workspace {
    /// Returns the diagnostics of every file of the programs that contain an open file. A file that
    /// several programs share has those of one.
    pub fn collect_diagnostics(&mut self) -> BTreeMap<PathBuf, Vec<FileDiagnostic>> {
        let documents = self.get_documents();
        let open_files =
            documents.iter().map(|document| (&document.source.path, &*document.snapshot));
        let other_files = documents.iter().flat_map(|document| {
            let snapshot = &*document.snapshot;
            let paths = snapshot.program.files().iter().map(|file| &file.canonical_path);
            let failed_path = snapshot.load_error.as_ref().map(|error| &error.location.path);
            paths.chain(failed_path).map(move |path| (path, snapshot))
        });
        let mut by_path = BTreeMap::new();
        for (path, snapshot) in open_files.chain(other_files) {
            by_path.entry(path.clone()).or_insert_with(|| {
                convert_diagnostics(snapshot, path).map(|(diagnostic, ..)| diagnostic).collect()
            });
        }
        by_path
    }
}

/// Returns each diagnostic of the file at `path`, and the original if its span is in the saved text.
fn convert_diagnostics<'s>(
    snapshot: &'s Snapshot,
    path: &Path,
) -> impl Iterator<Item = (FileDiagnostic, Option<&'s Diagnostic>)> {
    let file = snapshot.find_file(path).map(|index| &snapshot.program.files()[index]);
    let in_file = snapshot.diagnostics().iter().filter(move |diagnostic| {
        diagnostic.location.path == path
            || file.is_some_and(|file| file.path == diagnostic.location.path)
    });
    in_file.map(move |diagnostic| {
        let Diagnostic { severity, code, message, hint, location, .. } = diagnostic.clone();
        // The program's copy of a line with a load error is blank.
        let saved = file.map(|file| file.line(location.line)).filter(|line| !line.is_empty());
        let line = saved.unwrap_or(&location.text);
        let span = map_span(&location.text, line, location.span);
        let range = Range::from_span(location.line, line, span.unwrap_or(Span::whole(line)));
        (FileDiagnostic { range, severity, code, message, hint }, span.map(|_| diagnostic))
    })
}

impl Document {
    /// Returns each diagnostic on the lines of `range` that has a suggestion, with the text that
    /// replaces the diagnostic's range.
    pub fn find_quick_fixes(&self, range: Range) -> Vec<(FileDiagnostic, String)> {
        let diagnostics = convert_diagnostics(&self.snapshot, &self.source.path);
        diagnostics
            .filter(|(item, _)| {
                (range.start.line..=range.end.line).contains(&item.range.start.line)
            })
            .filter_map(|(item, original)| Some((item, self.spell_suggestion(original?)?)))
            .collect()
    }

    /// A name is spelt as in its definition, and a keyword in the letter case that was typed.
    fn spell_suggestion(&self, diagnostic: &Diagnostic) -> Option<String> {
        let (symbols, location) = (self.symbols(), &diagnostic.location);
        // The span of a misspelt `MM.INFO(VERSION)` ends before the bracket.
        let suggestion = diagnostic.suggestion.as_ref()?.trim_end_matches(')');
        let typed = location.span.of(&location.text);
        let symbol = match diagnostic.code {
            DiagnosticCode::MissingLabel => symbols.find(Namespace::Labels, suggestion),
            DiagnosticCode::UnknownCommand => symbols.find(Namespace::Routines, suggestion),
            _ => symbols.find(Namespace::Routines, suggestion).or_else(|| {
                symbols.find_variable(symbols.find_owner(self.file, location.line), suggestion)
            }),
        };
        Some(match symbol {
            Some(symbol) => symbols.get_spelling(self.program(), symbol),
            None => match_letter_case(suggestion, typed),
        })
    }
}
