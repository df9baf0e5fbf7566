//! Code that runs in mmbasic but not on a real CMM2, or only with firmware newer than 5.07.
//!
//! Each row of the table "Works here, but not on a board" in `docs/differences.md` that the source
//! shows has a rule here, except recursion in loops, which is among the pitfalls.

mod arguments;
mod data;
mod graphics;
mod interrupts;
mod limits;
mod loops;
mod newer_firmware;
mod statements;
mod storage;

use mmbasic_syntax::ast::Span;
use mmbasic_syntax::{Availability, Location, Token};

use super::{Checker, MAX_DIAGNOSTICS};
use crate::check::declarations::Declarations;
use crate::check::diagnostic::{Diagnostic, DiagnosticCode, Severity};
use crate::check::nodes::Node;
use crate::check::outline::Outline;
use crate::check::suggest;

/// The indexes of the whole program that the rules need.
pub struct Portability<'a> {
    first_uses: arguments::FirstUses<'a>,
    reads: data::Reads,
    interrupts: interrupts::Interrupts,
    loops: loops::Loops,
    storage: storage::StorageUses<'a>,
}

impl<'a> Portability<'a> {
    pub fn new(outline: &'a Outline<'a>, declarations: &Declarations) -> Self {
        Portability {
            first_uses: arguments::FirstUses::new(outline),
            reads: data::Reads::new(outline, declarations),
            interrupts: interrupts::Interrupts::new(outline),
            loops: loops::Loops::new(outline),
            storage: storage::StorageUses::new(outline),
        }
    }

    pub fn check(&self, checker: &mut Checker) {
        let index = checker.statement_index;
        let Some(tree) = checker.outline.tree(index) else { return };
        let tokens: Vec<Token> = checker.program.tokens(index).collect();
        checker.check_statement_form(tree, &tokens);
        checker.check_firmware_version(tree, &tokens);
        checker.check_list_length(tree);
        for node in checker.outline.nodes(index) {
            if let Node::Builtin(call, span) = node {
                checker.check_builtin_arguments(call, *span, &self.first_uses);
            }
        }
        self.reads.check(checker, tree);
        self.interrupts.check(checker, tree);
        self.loops.check(checker, tree);
        self.storage.check(checker, tree, &self.interrupts);
    }
}

/// Returns the code, message and hint for the feature that `description` names, or `None` if
/// firmware 5.07 has it.
fn describe_availability(
    availability: Availability,
    description: &str,
) -> Option<(DiagnosticCode, String, &'static str)> {
    let code = match availability {
        Availability::Firmware5 => return None,
        Availability::Firmware6 => DiagnosticCode::NeedsFirmware6,
        Availability::Firmware7 => DiagnosticCode::NeedsFirmware7,
        Availability::Firmware8 => DiagnosticCode::NeedsFirmware8,
        Availability::Extension => DiagnosticCode::NotOnCmm2,
    };
    Some(match availability.version() {
        Some(version) => (
            code,
            format!("{description} needs firmware {version}"),
            "it works here, but not on a CMM2 with 5.07",
        ),
        None => (code, format!("A CMM2 has no {description}"), "it works only here"),
    })
}

impl Checker<'_> {
    pub(super) fn report_not_on_cmm2(
        &mut self,
        span: Span,
        message: impl Into<String>,
        hint: &str,
    ) {
        self.report_warning(DiagnosticCode::NotOnCmm2, span, message).set_hint(hint);
    }

    /// Warns if firmware 5.07 lacks the feature that `description` names.
    pub(super) fn check_availability(
        &mut self,
        availability: Availability,
        span: Span,
        description: &str,
    ) {
        if let Some((code, message, hint)) = describe_availability(availability, description) {
            self.report_warning(code, span, message).set_hint(hint);
        }
    }
}

fn create_warning(
    code: DiagnosticCode,
    message: String,
    hint: &str,
    location: Location,
) -> Diagnostic {
    Diagnostic {
        hint: Some(hint.to_owned()),
        ..Diagnostic::new(Severity::Warning, code, message, location)
    }
}

/// Checks what belongs to no statement: the program's size, its comments and its directives.
pub fn check_files(outline: &Outline, declarations: &Declarations) -> Vec<Diagnostic> {
    let directives = outline.program.unknown_directives().map(|location| {
        let name = String::from_utf8_lossy(location.span.of(&location.text)).to_uppercase();
        let hint = "a comment starts with an apostrophe";
        let message = "This line is no directive, and is ignored".to_owned();
        let mut warning = create_warning(DiagnosticCode::IgnoredText, message, hint, location);
        warning.set_suggestion(suggest::find_closest(
            &name,
            ["#COMMENT", "#DEFINE", "#INCLUDE", "#MMDEBUG"],
        ));
        warning
    });
    limits::check_program_size(outline, declarations)
        .chain(newer_firmware::find_block_comments(outline.program))
        .chain(directives)
        .take(MAX_DIAGNOSTICS)
        .collect()
}
