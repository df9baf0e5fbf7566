//! DATA that a board reads differently.

use mmbasic_syntax::ast::{
    Argument, ArgumentValue, BuiltinCall, Reference, Stmt, SyntaxError, Type,
};
use mmbasic_syntax::visit::{Access, Visitor, walk_reference};
use mmbasic_syntax::{Kind, Token, TokenKind, tokens_in};

use super::Checker;
use crate::check::declarations::Declarations;
use crate::check::outline::Outline;
use crate::check::types::TypeContext;

/// The types of the variables that the program's READ statements assign.
pub struct Reads {
    has_string: bool,
    may_have_number: bool,
}

impl Reads {
    pub fn new(outline: &Outline, declarations: &Declarations) -> Self {
        let mut reads = Reads { has_string: false, may_have_number: false };
        for index in outline.statements() {
            let Some(Stmt::Read(targets)) = outline.tree(index) else { continue };
            let types = TypeContext { outline, declarations, owner: outline.owner(index) };
            for target in targets {
                let is_string = types.infer_reference_type(target) == Some(Type::String);
                reads.has_string |= is_string;
                reads.may_have_number |= !is_string;
            }
        }
        reads
    }

    pub fn check(&self, checker: &mut Checker, tree: &Stmt) {
        let Stmt::Data(items) = tree else { return };
        checker.check_second_data();
        let is_invalid = |item: &&Argument| {
            self.has_string
                && checker.has_tokenised_text(item)
                && !(self.may_have_number && checker.may_be_number(item))
        };
        if let Some(item) = items.iter().find(is_invalid) {
            let message =
                "A CMM2 cannot read unquoted DATA with an operator or keyword as a string";
            checker.report_not_on_cmm2(item.span, message, "put the item in quotes");
        }
    }
}

impl Checker<'_> {
    fn check_second_data(&mut self) {
        let (program, index) = (self.program, self.statement_index);
        let is_line_start = |index: usize| program.statement(index + 1).starts_line;
        let mut earlier = (0..index).rev().take_while(|&index| !is_line_start(index));
        if earlier.any(|index| program.statement(index).kind == Kind::Data) {
            let message = "Firmware 6.00 skips a second DATA on one line";
            self.report_not_on_cmm2(self.span(), message, "put it on its own line");
        }
    }

    /// Whether `item` is unquoted, and has text that the firmware stores as a token.
    fn has_tokenised_text(&self, item: &Argument) -> bool {
        use TokenKind::*;
        let tokens: Vec<Token> =
            tokens_in(self.program.line_text(self.statement_index), item.span).collect();
        let is_tokenised = |(index, token): (usize, &Token)| match token.kind {
            Word => {
                let is_bracketed = tokens.get(index + 1).is_some_and(|next| next.kind == Open);
                self.program.keyword_table().is_function_word(token.text, is_bracketed)
            }
            Integer | Float | BitPattern | String | Open | Close | Comma | Semicolon | Colon
            | Hash | Dot | Comment | Stray => false,
            _ => true,
        };
        tokens.first().is_some_and(|first| first.kind != String)
            && tokens.iter().enumerate().any(is_tokenised)
    }

    /// Whether `item` is an expression whose names all exist, in any routine that reads it.
    fn may_be_number(&self, item: &Argument) -> bool {
        let mut finder = UnknownNameFinder { checker: self, is_found: false };
        finder.visit_argument(item);
        matches!(item.value, ArgumentValue::Expr(_)) && !finder.is_found
    }
}

struct UnknownNameFinder<'c, 'a> {
    checker: &'c Checker<'a>,
    is_found: bool,
}

impl Visitor<'_> for UnknownNameFinder<'_, '_> {
    fn visit_reference(&mut self, reference: &Reference, _: Access) {
        let (Checker { program, declarations, .. }, name) = (self.checker, &reference.name.text);
        let dimensions = declarations.find(None, name).and_then(|variable| variable.dimensions);
        let lacks_subscripts = dimensions > Some(0) && reference.arguments.is_none();
        let exists =
            declarations.is_declared_anywhere(name) || program.find_routine(name).is_some();
        self.is_found |= lacks_subscripts || !exists;
        walk_reference(self, reference);
    }

    /// Its arguments may be keywords, as in `RGB(RED)`.
    fn visit_builtin(&mut self, _: &BuiltinCall) {}

    fn visit_error(&mut self, _: &SyntaxError) {
        self.is_found = true;
    }
}
