//! Statements that need firmware 6, 7 or 8. Builtins state their own availability.

use mmbasic_syntax::Availability::{Firmware6, Firmware7, Firmware8};
use mmbasic_syntax::ast::{
    EndArgument, Expr, ExprKind, Header, Passing, Reference, Span, Stmt, Storage, Type,
};
use mmbasic_syntax::{Program, STATEMENT_KEYWORDS, Token};

use super::{Checker, create_warning, describe_availability};
use crate::check::diagnostic::{Diagnostic, DiagnosticCode};
use crate::check::types::get_literal_number;

/// The statement keywords that are free names in firmware 5.
const NEWER_KEYWORDS: [&str; 4] = ["CFUNCTION", "REDIM", "TYPE", "WEND"];
/// The commands that no firmware allows as the target of an assignment.
const UNASSIGNABLE_COMMANDS: [&str; 9] =
    ["CASE", "DATA", "ELSE", "FOR", "GOSUB", "GOTO", "REM", "RUN", "WHILE"];

fn is_string_literal(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::String(_))
}

impl Checker<'_> {
    pub(super) fn check_firmware_version(&mut self, tree: &Stmt, tokens: &[Token]) {
        let (span, first) = (self.span(), &tokens[0]);
        match tree {
            Stmt::Assign { target, value } => {
                if target.name.span == first.span {
                    self.check_first_word(first, Some(target));
                }
                if target.is_whole_array() && matches!(value.kind, ExprKind::Reference(_)) {
                    self.check_availability(Firmware7, span, "Assigning a whole array");
                }
            }
            Stmt::CallSub { name, .. } if self.program.find_routine(&name.text).is_some() => {
                self.check_first_word(first, None)
            }
            Stmt::Declare { storage, items } => {
                if let Storage::Redim { .. } = storage {
                    self.check_availability(Firmware6, first.span, "REDIM");
                }
                items
                    .iter()
                    .flat_map(|item| &item.bounds)
                    .for_each(|bound| self.check_bound(bound));
            }
            Stmt::Definition if first.is("TYPE") => {
                self.check_availability(Firmware6, first.span, "TYPE")
            }
            Stmt::Sub(header) | Stmt::Function(header) => self.check_header_version(header),
            Stmt::Run { file: Some(file), .. } if !is_string_literal(file) => {
                self.check_availability(Firmware7, file.span, "An expression after RUN");
            }
            Stmt::Input { prompt: Some(prompt), .. } if !is_string_literal(prompt) => {
                self.check_availability(Firmware8, prompt.span, "An expression as INPUT's prompt");
            }
            Stmt::End(Some(EndArgument::NoEnd)) => {
                self.check_availability(Firmware7, span, "END NOEND")
            }
            Stmt::End(Some(EndArgument::Command(command))) => {
                match self.types().infer_type(command) {
                    Some(Type::Float | Type::Integer) => self
                        .report_error(DiagnosticCode::Syntax, command.span, "Unexpected text")
                        .set_hint("END takes NOEND, or a command in a string"),
                    _ => self.check_availability(Firmware7, span, "END with a command"),
                }
            }
            _ => {}
        }
    }

    fn check_bound(&mut self, bound: &Expr) {
        if self.declarations.base.is_some_and(|base| get_literal_number(bound) == Some(base as f64))
        {
            self.check_availability(Firmware7, bound.span, "A dimension of one element");
        }
    }

    fn check_header_version(&mut self, header: &Header) {
        if header.parameters.iter().any(|item| item.passing != Passing::Automatic) {
            self.check_availability(Firmware6, self.span(), "BYVAL or BYREF");
        }
        if self.owner().is_some_and(|routine| self.outline.returns_array(routine)) {
            self.check_availability(Firmware7, self.span(), "A FUNCTION that returns an array");
        }
        if &*header.name.text == "MM.END" {
            self.check_availability(Firmware7, header.name.span, "Calling MM.END at the end");
        }
    }

    /// Firmware 5 matches a command before it looks for a suffix or an `=`. `target` is the variable
    /// that starts with `first`, or `None` for a SUB call.
    fn check_first_word(&mut self, first: &Token, target: Option<&Reference>) {
        let word = first.name();
        let has_own_grammar =
            STATEMENT_KEYWORDS.contains(&&*word) && !NEWER_KEYWORDS.contains(&&*word);
        if !has_own_grammar && !self.program.keyword_table().is_command_word(word.as_bytes()) {
            return;
        }
        match target.filter(|_| !UNASSIGNABLE_COMMANDS.contains(&&*word)) {
            Some(Reference { arguments: None, .. }) => {
                self.check_availability(
                    Firmware7,
                    first.span,
                    &format!("A variable named like the {word} command"),
                );
            }
            Some(array) if array.name.suffix.is_some() => {
                self.check_availability(
                    Firmware8,
                    first.span,
                    &format!("An array named like the {word} command"),
                );
            }
            _ => {
                let hint = if target.is_some() {
                    "put LET before it, or choose another name"
                } else {
                    "choose another name"
                };
                return self.report_not_on_cmm2(
                    first.span,
                    format!("A CMM2 reads this as the {word} command"),
                    hint,
                );
            }
        }
        if let Some(warning) = self.diagnostics.last_mut() {
            warning.set_hint("for 5.07, put LET before it or choose another name");
        }
    }
}

pub(super) fn find_block_comments(program: &Program) -> impl Iterator<Item = Diagnostic> {
    program.files().iter().flat_map(|file| {
        file.block_comments.iter().filter_map(|lines| {
            let (code, message, _) = describe_availability(Firmware7, "A /* */ comment")?;
            let text = file.line(*lines.start());
            let location = file.location(*lines.start(), text, Span::whole(text));
            Some(create_warning(
                code,
                message,
                "5.07 has #COMMENT START and #COMMENT END",
                location,
            ))
        })
    })
}
