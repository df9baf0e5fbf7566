//! Unbalanced blocks, according to the firmware's forward scans.

use mmbasic_syntax::Kind;
use mmbasic_syntax::ast::Stmt;
use rustc_hash::FxHashSet;

use super::Checker;
use crate::check::diagnostic::DiagnosticCode;
use crate::check::outline::Outline;

pub struct Blocks {
    /// The indices of the closing statements that some opening statement matches.
    matched_closers: FxHashSet<usize>,
    counters: FxHashSet<String>,
}

/// If statement `index` opens a block, returns its keyword, the closing keyword and the index of
/// the matching statement.
fn scan_block(
    outline: &Outline,
    index: usize,
) -> Option<(&'static str, &'static str, Option<usize>)> {
    let program = outline.program;
    Some(match program.statement(index).kind {
        Kind::If => ("IF", "ENDIF", program.find_end_if(index)),
        Kind::Select => ("SELECT CASE", "END SELECT", program.find_end_select(index)),
        Kind::For => ("FOR", "NEXT", program.find_matching_next(index)),
        Kind::Do => ("DO", "LOOP", program.find_matching_loop(index)),
        Kind::Sub => ("SUB", "END SUB", program.find_routine_end(index)),
        Kind::Function => ("FUNCTION", "END FUNCTION", program.find_routine_end(index)),
        _ => return None,
    })
}

impl Blocks {
    pub fn new(outline: &Outline) -> Self {
        let counter = |index| match outline.tree(index)? {
            Stmt::For { counter, .. } => Some(counter.name.text.to_string()),
            _ => None,
        };
        Blocks {
            matched_closers: outline
                .statements()
                .filter_map(|index| scan_block(outline, index)?.2)
                .collect(),
            counters: outline.statements().filter_map(counter).collect(),
        }
    }

    /// Block scans ignore device tests, so this checks guarded statements too.
    pub fn check(&self, checker: &mut Checker) {
        match scan_block(checker.outline, checker.statement_index) {
            Some((opener, closer, found)) => checker.check_opener(opener, closer, found),
            None if self.matched_closers.contains(&checker.statement_index) => {}
            None => self.check_unmatched(checker),
        }
    }

    fn check_unmatched(&self, checker: &mut Checker) {
        let (program, index, span) = (checker.program, checker.statement_index, checker.span());
        let statement = program.statement(index);
        let hidden_hint = "the search for the end of a loop does not see a statement after THEN";
        let message = match (statement.kind, checker.outline.tree(index)) {
            (Kind::EndIf | Kind::EndSelect, _) => {
                let message =
                    format!("This {} closes nothing", checker.source_text(span).to_uppercase());
                return checker.report_warning(DiagnosticCode::Unbalanced, span, message).set_hint(
                    "it does no harm, unless it was meant for an IF that has a statement after THEN",
                );
            }
            (Kind::Else | Kind::ElseIf, _) if program.find_end_if(index).is_none() => {
                "No matching ENDIF"
            }
            (Kind::Case | Kind::CaseElse, _) if program.find_end_select(index).is_none() => {
                "No matching END SELECT"
            }
            (Kind::Loop, _) => "LOOP without a matching DO",
            (Kind::Next, Some(Stmt::Next(named)))
                if !named.iter().any(|counter| self.counters.contains(&*counter.name.text)) =>
            {
                "Cannot find a matching FOR"
            }
            _ => return,
        };
        let hint = statement.is_inline_branch.then(|| hidden_hint.to_owned());
        checker.report_error(DiagnosticCode::Unbalanced, span, message).hint = hint;
    }
}

impl Checker<'_> {
    fn check_opener(&mut self, opener: &str, closer: &str, found: Option<usize>) {
        let span = self.span();
        let Some(found) = found else {
            let hint = format!("this {opener}, or one inside it, is never closed");
            return self
                .report_error(DiagnosticCode::Unbalanced, span, format!("No matching {closer}"))
                .set_hint(hint);
        };
        let line = self.program.position(found).1;
        let kind = self.program.statement(self.statement_index).kind;
        let closing_kind = self.program.statement(found).kind;
        if self.outline.owner(found) != self.owner() {
            self.report_warning(
                DiagnosticCode::Unbalanced,
                span,
                format!("This {opener} has no {closer} of its own"),
            )
            .set_hint(format!("the search for one ends outside the routine, at line {line}"));
        } else if let (Kind::Sub, Kind::EndFunction) | (Kind::Function, Kind::EndSub) =
            (kind, closing_kind)
        {
            self.report_error(DiagnosticCode::Unbalanced, span, format!("No matching {closer}"))
                .set_hint(format!("line {line} ends it with the wrong word"));
        } else if let (Some(Stmt::Do(Some(_))), Some(Stmt::Loop(Some(_)))) =
            (self.outline.tree(self.statement_index), self.outline.tree(found))
        {
            self.report_error(
                DiagnosticCode::Unbalanced,
                span,
                "This loop has a test at both ends",
            )
            .set_hint(format!("its LOOP is at line {line}"));
        }
    }
}
