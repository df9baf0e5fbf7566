//! Renders diagnostics as annotated source or as JSON.

use std::path::Path;

use annotate_snippets::Level;
use serde_json::{Value, json};

use super::diagnostic::{Diagnostic, Severity};
use crate::error_report::render_diagnostic;
use crate::text::format_count;

pub fn render_text(
    diagnostics: &[Diagnostic],
    program_count: usize,
    base_directory: &Path,
) -> String {
    let marked = diagnostics.iter().map(|diagnostic| {
        let level = match diagnostic.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let Diagnostic { message, location, hint, .. } = diagnostic;
        render_diagnostic(level, message, Some(location), hint.as_deref(), base_directory) + "\n\n"
    });
    let errors = count_severity(diagnostics, Severity::Error);
    let summary = format!(
        "Checked {}: {}, {}\n",
        format_count(program_count, "program"),
        format_count(errors, "error"),
        format_count(count_severity(diagnostics, Severity::Warning), "warning")
    );
    marked.chain([summary]).collect()
}

pub fn render_json(diagnostics: &[Diagnostic]) -> String {
    let report = json!({
        "format": 1,
        "errors": count_severity(diagnostics, Severity::Error),
        "warnings": count_severity(diagnostics, Severity::Warning),
        "findings": diagnostics.iter().map(to_json).collect::<Vec<_>>(),
    });
    format!("{report:#}\n")
}

fn to_json(diagnostic: &Diagnostic) -> Value {
    let location = &diagnostic.location;
    let column = |offset: u32| {
        String::from_utf8_lossy(&location.text[..offset as usize]).chars().count() + 1
    };
    json!({
        "file": location.path.to_string_lossy(),
        "line": location.line,
        "column": column(location.span.start),
        "end_column": column(location.span.end),
        "severity": diagnostic.severity,
        "code": diagnostic.code,
        "message": diagnostic.message,
        "hint": diagnostic.hint,
    })
}

fn count_severity(diagnostics: &[Diagnostic], severity: Severity) -> usize {
    diagnostics.iter().filter(|diagnostic| diagnostic.severity == severity).count()
}
