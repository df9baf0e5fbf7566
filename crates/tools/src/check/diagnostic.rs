//! An error or warning from the checker.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use mmbasic_syntax::ast::Span;
use mmbasic_syntax::{LoadError, Location};
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

/// The category of a diagnostic. The serialised names are part of the JSON format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum DiagnosticCode {
    Load,
    Syntax,
    UnknownCommand,
    UnknownName,
    Arguments,
    MissingLabel,
    Undeclared,
    Unbalanced,
    NotOnCmm2,
    #[serde(rename = "needs-firmware-6")]
    NeedsFirmware6,
    #[serde(rename = "needs-firmware-7")]
    NeedsFirmware7,
    #[serde(rename = "needs-firmware-8")]
    NeedsFirmware8,
    LabelNotCall,
    Precedence,
    PassedByValue,
    RecursiveLoop,
    IgnoredText,
    TypeMismatch,
    NeverRead,
    TooMany,
}

#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub severity: Severity,
    pub code: DiagnosticCode,
    pub message: String,
    pub hint: Option<String>,
    pub location: Location,
    /// The name or keyword, in upper case, that the text at `location` probably misspells.
    pub suggestion: Option<String>,
}

impl Diagnostic {
    pub(super) fn new(
        severity: Severity,
        code: DiagnosticCode,
        message: String,
        location: Location,
    ) -> Diagnostic {
        Diagnostic { severity, code, message, hint: None, location, suggestion: None }
    }

    /// An `error` without a location is reported at line 1 of `file`.
    pub fn from_load_error(error: LoadError, file: &Path) -> Diagnostic {
        let LoadError { message, hint, location, .. } = error;
        let location = location.unwrap_or_else(|| Location {
            path: file.to_owned(),
            include_name: None,
            line: 1,
            text: Vec::new(),
            span: Span::default(),
        });
        Diagnostic {
            hint,
            ..Diagnostic::new(Severity::Error, DiagnosticCode::Load, message, location)
        }
    }

    pub fn set_hint(&mut self, hint: impl Into<String>) {
        self.hint = Some(hint.into());
    }

    /// If there is a `suggestion`, stores it and makes it the hint.
    pub(super) fn set_suggestion(&mut self, suggestion: Option<impl Into<String>>) {
        if let Some(suggestion) = suggestion.map(Into::into) {
            self.set_hint(format!("did you mean {suggestion}?"));
            self.suggestion = Some(suggestion);
        }
    }
}

/// Removes the repeats that arise when programs share an include, keeping an error over a warning.
/// `canonicalize` has to return one path for all the paths of a file.
pub fn remove_duplicates(
    diagnostics: &mut Vec<Diagnostic>,
    canonicalize: impl Fn(&Path) -> PathBuf,
) {
    let to_key = |diagnostic: &Diagnostic| {
        let Location { path, line, span, .. } = &diagnostic.location;
        (canonicalize(path), *line, span.start, diagnostic.code)
    };
    let is_error = |diagnostic: &&Diagnostic| diagnostic.severity == Severity::Error;
    let error_keys: HashSet<_> = diagnostics.iter().filter(is_error).map(to_key).collect();
    let mut seen_keys = HashSet::new();
    diagnostics.retain(|diagnostic| {
        let key = to_key(diagnostic);
        (is_error(&diagnostic) || !error_keys.contains(&key)) && seen_keys.insert(key)
    });
}
