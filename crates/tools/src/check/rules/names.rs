//! Undeclared variables and arrays, and undefined labels.

use mmbasic_syntax::Form;
use mmbasic_syntax::ast::{Expr, ExprKind, Reference, Stmt, Target};

use super::Checker;
use super::calls::first_word;
use crate::check::declarations::Variable;
use crate::check::diagnostic::DiagnosticCode;
use crate::check::nodes::Role;
use crate::check::reachability::Reachability;
use crate::check::suggest;
use crate::text::format_count;

impl Checker<'_> {
    pub(super) fn check_reference(&mut self, reference: &Reference, role: Role) {
        let name = &reference.name;
        if let Role::Argument(place) = role
            && self.is_bare_word(place, reference)
        {
            return;
        }
        let variable = self.declarations.find(self.owner(), &name.text);
        match (self.program.find_routine(&name.text), variable) {
            _ if self.outline.is_array_result(self.statement_index, reference, role) => {}
            // Inside a FUNCTION its name is its result, unless brackets make it a call.
            (Some(_), Some(_)) if reference.arguments.is_none() => {}
            (Some(routine), _) => self.check_function_call(routine, reference),
            (None, Some(variable)) => self.check_variable(reference, variable, role),
            (None, None) => self.report_unknown_name(reference),
        }
    }

    fn check_variable(&mut self, reference: &Reference, variable: Variable, role: Role) {
        let name = &reference.name.text;
        if variable.is_constant && role == Role::Written {
            self.report_error(
                DiagnosticCode::UnknownName,
                reference.name.span,
                "Cannot change a constant",
            )
            .set_hint(format!("{name} is made by CONST"));
        }
        let (Some(declared), Some(given)) = (variable.dimensions, &reference.arguments) else {
            return;
        };
        if !given.is_empty() && given.len() != declared {
            self.report_error(DiagnosticCode::Arguments, reference.span, "Array dimensions")
                .set_hint(format!(
                    "{name} is declared with {}",
                    format_count(declared, "dimension")
                ));
        }
    }

    fn report_unknown_name(&mut self, reference: &Reference) {
        let name = &reference.name;
        let is_explicit = self.declarations.option_explicit_index.is_some();
        let has_brackets = reference.arguments.is_some();
        if has_brackets {
            self.unknown_until = self.unknown_until.max(reference.span.end);
        } else if name.span.start < self.unknown_until {
            return;
        }
        if !self.is_complete_program
            || !(has_brackets || is_explicit)
            || self.reachability[self.statement_index] == Reachability::Trapped
            || !self.reported_names.insert((self.owner(), name.text.clone()))
        {
            return;
        }
        let table = self.program.keyword_table().signatures().iter();
        let builtins = table.filter(|item| item.form == Form::Function).map(|item| item.keyword());
        let builtins =
            builtins.filter(|keyword| keyword.contains('(') == has_brackets).map(first_word);
        let routines = self.routine_names().filter(|_| has_brackets);
        let program_names = self.declarations.visible_names(self.owner()).chain(routines);
        // Builtin names include their `$`, and the program's names do not.
        let typed = self.source_text(name.span).to_uppercase();
        let suggestion = suggest::find_closest(&name.text, program_names.chain(builtins.clone()))
            .or_else(|| suggest::find_closest(&typed, builtins));
        let (code, reason) = if has_brackets {
            (DiagnosticCode::UnknownName, "there is no array or FUNCTION of that name")
        } else {
            (
                DiagnosticCode::Undeclared,
                "OPTION EXPLICIT needs a DIM, LOCAL, STATIC or CONST for it",
            )
        };
        let error = self.report_error(code, name.span, format!("{} is not declared", name.text));
        error.set_hint(reason);
        error.set_suggestion(suggestion);
    }

    pub(super) fn check_jump(&mut self, target: &Target) {
        match target {
            _ if !self.is_complete_program => {}
            Target::Label(name) if self.program.find_label(&name.text).is_none() => {
                // RESTORE also takes a variable that holds a label or a line number.
                if matches!(self.outline.tree(self.statement_index), Some(Stmt::Restore(_)))
                    && self.declarations.may_exist(self.owner(), &name.text)
                {
                    return;
                }
                let (program, message) = (self.program, format!("Cannot find label {}", name.text));
                let error = self.report_error(DiagnosticCode::MissingLabel, name.span, message);
                match program.find_routine(&name.text) {
                    Some(_) => error
                        .set_hint(format!("{} is a routine: call it by its name alone", name.text)),
                    None => {
                        error.set_suggestion(suggest::find_closest(&name.text, program.labels()))
                    }
                }
            }
            Target::Computed(Expr { kind: ExprKind::Integer(number), span })
                if self.program.find_line_number(*number).is_none() =>
            {
                self.report_error(
                    DiagnosticCode::MissingLabel,
                    *span,
                    format!("No line is numbered {number}"),
                );
            }
            _ => {}
        }
    }
}
