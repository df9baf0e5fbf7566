//! Text that the firmware silently ignores.

use mmbasic_syntax::ast::Stmt;
use mmbasic_syntax::{IgnoreReason, IgnoredText};

use super::Checker;
use crate::check::diagnostic::DiagnosticCode;

pub fn check(checker: &mut Checker) {
    let (program, index) = (checker.program, checker.statement_index);
    let tree = checker.outline.tree(index);
    // The arguments of an unknown command are not checked.
    if let Some(Stmt::CallSub { name, .. }) = tree
        && program.find_routine(&name.text).is_none()
    {
        return;
    }
    let checks_its_end = matches!(tree, Some(Stmt::Assign { .. } | Stmt::Print { .. }));
    for IgnoredText { span, reason } in program.find_ignored_text(index) {
        const REJECTED: (DiagnosticCode, &str) =
            (DiagnosticCode::NotOnCmm2, "This text is ignored here, but is an error on a CMM2");
        let (code, message) = match reason {
            IgnoreReason::LengthOfNumber if checker.declarations.defaults_to_string() => continue,
            IgnoreReason::AfterNumericValue => REJECTED,
            IgnoreReason::AfterExpression if checks_its_end => REJECTED,
            IgnoreReason::MissingOperand => {
                (DiagnosticCode::IgnoredText, "A value is missing before this, and is read as 0")
            }
            _ => (DiagnosticCode::IgnoredText, "This text is ignored"),
        };
        let hint = explain_reason(reason, &checker.source_text(span));
        checker.report_warning(code, span, message).set_hint(hint);
    }
}

/// Returns the hint for `text`, which is ignored for `reason`.
fn explain_reason(reason: IgnoreReason, text: &str) -> &'static str {
    match reason {
        IgnoreReason::AfterExpression if text.starts_with(',') => {
            "only one value is read here, and the comma ends it"
        }
        IgnoreReason::AfterExpression => "the `)` closes nothing, and so ends the expression",
        IgnoreReason::AfterVariable => "a comma or a colon may be missing before it",
        IgnoreReason::AfterDeclaredName => {
            "only the name before it is declared; the types are INTEGER, FLOAT and STRING"
        }
        IgnoreReason::AfterType => "nothing is read after the type; LENGTH goes before AS",
        IgnoreReason::AfterInitialValue | IgnoreReason::AfterNumericValue => {
            "the initial value ends before it"
        }
        IgnoreReason::LengthOfNumber => "only a string has a LENGTH",
        IgnoreReason::DefaultValue => {
            "there are no default values: a missing argument is 0 or \"\""
        }
        IgnoreReason::AfterBracketedList => "the list ends at the partner of its leading bracket",
        IgnoreReason::AfterLabel => "only the label before it is read",
        IgnoreReason::AfterKeyword => "a colon is needed before another statement",
        IgnoreReason::MissingOperand => "`a == b` is `(a = 0) = b`; write one operator",
    }
}
