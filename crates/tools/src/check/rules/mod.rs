//! The checker's pass over the statements, and the state that its rules share.

mod blocks;
mod builtins;
mod calls;
mod ignored_text;
mod names;
mod never_read;
mod pitfalls;
mod portability;
mod type_mismatch;

use std::rc::Rc;

use mmbasic_syntax::Program;
use mmbasic_syntax::ast::{Span, SyntaxError};
use rustc_hash::FxHashSet;

use super::declarations::Declarations;
use super::diagnostic::{Diagnostic, DiagnosticCode, Severity};
use super::nodes::Node;
use super::outline::{Outline, Owner};
use super::reachability::{self, Reachability};
use super::types::TypeContext;

/// The limit for one program. A file with more is probably not MMBasic.
pub const MAX_DIAGNOSTICS: usize = 500;

/// Returns the diagnostics of `program` and its includes, sorted by file and line.
pub fn check_program(program: &Program) -> Vec<Diagnostic> {
    let trees: Vec<_> = (0..program.len()).map(|index| program.parse_statement(index)).collect();
    let outline = Outline::new(program, trees.iter().map(Rc::as_ref).collect());
    let declarations = Declarations::new(&outline);
    let mut checker = Checker {
        program,
        outline: &outline,
        declarations: &declarations,
        is_complete_program: outline.is_complete_program(),
        reachability: reachability::analyze_reachability(&outline, &declarations),
        statement_index: 0,
        unknown_until: 0,
        reported_names: FxHashSet::default(),
        diagnostics: Vec::new(),
    };
    let blocks = blocks::Blocks::new(&outline);
    let pitfalls = pitfalls::Pitfalls::new(&outline);
    let never_read = never_read::NeverRead::new(&outline, &declarations);
    let portability = portability::Portability::new(&outline, &declarations);
    for index in outline.statements() {
        (checker.statement_index, checker.unknown_until) = (index, 0);
        if checker.diagnostics.len() >= MAX_DIAGNOSTICS {
            let message = format!("Stopped here, after {MAX_DIAGNOSTICS} findings");
            checker.push_diagnostic(
                Severity::Error,
                DiagnosticCode::TooMany,
                checker.span(),
                message,
            );
            break;
        }
        blocks.check(&mut checker);
        let (reachability, first_new) = (checker.reachability[index], checker.diagnostics.len());
        if reachability != Reachability::Guarded {
            outline.nodes(index).iter().for_each(|node| checker.check_node(*node));
            if checker.diagnostics[first_new..].iter().all(|item| item.severity != Severity::Error)
            {
                type_mismatch::check(&mut checker);
                never_read.check(&mut checker);
            }
            ignored_text::check(&mut checker);
            portability.check(&mut checker);
            pitfalls.check(&mut checker);
        }
        if reachability == Reachability::Trapped {
            // It may probe for a feature, so it is only reported if no firmware would accept it.
            let is_probe = |item: &mut Diagnostic| item.code != DiagnosticCode::NotOnCmm2;
            checker.diagnostics.extract_if(first_new.., is_probe).for_each(drop);
        }
    }
    let mut diagnostics = checker.diagnostics;
    diagnostics.extend(pitfalls::find_labels_named_like_subs(&outline));
    diagnostics.extend(portability::check_files(&outline, &declarations));
    diagnostics.sort_by_key(|item| (item.location.include_name.clone(), item.location.line));
    diagnostics
}

struct Checker<'a> {
    program: &'a Program,
    outline: &'a Outline<'a>,
    declarations: &'a Declarations,
    /// False for an include checked alone, whose names may be defined by the main program.
    is_complete_program: bool,
    reachability: Vec<Reachability>,
    /// The statement being checked.
    statement_index: usize,
    /// The byte offset at which the arguments of an unknown command or function end. Those
    /// arguments may be keywords, so they are not checked.
    unknown_until: u32,
    /// An unknown or unread variable is reported once in each routine.
    reported_names: FxHashSet<(Owner, Rc<str>)>,
    diagnostics: Vec<Diagnostic>,
}

impl<'a> Checker<'a> {
    fn check_node(&mut self, node: Node<'a>) {
        match node {
            Node::Fault(error) if error.span.start < self.unknown_until => {}
            Node::Fault(error) => self.report_syntax_error(error),
            Node::Words(place, error) => self.check_unparsed_argument(place, error),
            Node::Builtin(call, span) => self.check_builtin_call(call, span),
            Node::Call(name, arguments) => self.check_sub_call(name, arguments),
            Node::Reference(reference, role) => self.check_reference(reference, role),
            Node::Jump(target) => self.check_jump(target),
            Node::Expr(_) => {}
        }
    }

    fn report_syntax_error(&mut self, error: &SyntaxError) {
        let suggestion = self.suggest_sub_keyword(error.span);
        let diagnostic = self.report_error(DiagnosticCode::Syntax, error.span, &error.message);
        diagnostic.hint = error.hint.clone();
        diagnostic.set_suggestion(suggestion);
    }

    fn owner(&self) -> Owner {
        self.outline.owner(self.statement_index)
    }

    fn types(&self) -> TypeContext<'_> {
        TypeContext { outline: self.outline, declarations: self.declarations, owner: self.owner() }
    }

    fn span(&self) -> Span {
        self.program.statement(self.statement_index).span
    }

    /// Returns the source text of `span` in the current statement.
    fn source_text(&self, span: Span) -> String {
        String::from_utf8_lossy(span.of(self.program.line_text(self.statement_index))).into_owned()
    }

    /// Reports a statement that is certain to fail if it runs.
    fn report_error(
        &mut self,
        code: DiagnosticCode,
        span: Span,
        message: impl Into<String>,
    ) -> &mut Diagnostic {
        match self.reachability[self.statement_index] {
            Reachability::UnusedLibrary => {
                let message = message.into() + " (in a routine that nothing is seen to call)";
                self.push_diagnostic(Severity::Warning, code, span, message)
            }
            _ => self.push_diagnostic(Severity::Error, code, span, message.into()),
        }
    }

    fn report_warning(
        &mut self,
        code: DiagnosticCode,
        span: Span,
        message: impl Into<String>,
    ) -> &mut Diagnostic {
        self.push_diagnostic(Severity::Warning, code, span, message.into())
    }

    fn push_diagnostic(
        &mut self,
        severity: Severity,
        code: DiagnosticCode,
        span: Span,
        message: String,
    ) -> &mut Diagnostic {
        let location = self.program.location(self.statement_index, span);
        self.diagnostics.push_mut(Diagnostic::new(severity, code, message, location))
    }
}
