//! Statements whose form or spelling a board reads differently.

use mmbasic_syntax::ast::{Expr, ExprKind, Header, LoopTest, Name, Stmt, Target, Type};
use mmbasic_syntax::{Form, Kind, Token, TokenKind, tokens};
use rustc_hash::FxHashSet;

use super::Checker;

/// A board restarts if EXECUTE takes this long.
const EXECUTE_TIMEOUT_MILLISECONDS: f64 = 1000.0;

/// Returns the first operand of `expr`.
fn get_leftmost_operand(expr: &Expr) -> &Expr {
    match &expr.kind {
        ExprKind::Binary(_, left, _) => get_leftmost_operand(left),
        _ => expr,
    }
}

impl Checker<'_> {
    pub(super) fn check_statement_form(&mut self, tree: &Stmt, tokens: &[Token]) {
        let (span, first) = (self.span(), &tokens[0]);
        match tree {
            Stmt::Do(_) if first.is("WHILE") => {
                let hint = "write DO WHILE ... LOOP";
                self.report_not_on_cmm2(first.span, "A CMM2 has no WHILE ... WEND", hint);
            }
            Stmt::Do(Some(LoopTest::Until(_))) => {
                let hint = "write DO WHILE NOT (...), or put UNTIL after LOOP";
                self.report_not_on_cmm2(span, "A CMM2 ignores the condition of DO UNTIL", hint);
            }
            Stmt::Assign { .. } => self.check_first_equal(tokens),
            Stmt::Command(call)
                if self.program.keyword_table().signature(call.id).form == Form::Assignment =>
            {
                self.check_first_equal(tokens);
            }
            Stmt::Const(items) => {
                items.iter().for_each(|(name, value)| self.check_constant_suffix(name, value));
            }
            Stmt::Declare { .. } => self.check_space_after_type(tokens),
            Stmt::Sub(header) | Stmt::Function(header) => {
                self.check_parameter_names(header);
                self.check_space_after_type(tokens);
            }
            Stmt::Restore(Some(Target::Computed(label))) => self.check_label_case(label),
            Stmt::Goto(target) | Stmt::Gosub(target) => self.check_computed_target(target),
            Stmt::On { targets, .. } => {
                targets.iter().for_each(|target| self.check_computed_target(target))
            }
            Stmt::Execute(text) => self.check_executed_text(get_leftmost_operand(text)),
            _ => {}
        }
        self.check_then_branch();
        if !matches!(tree, Stmt::Data(_) | Stmt::Run { .. }) {
            tokens[1..].iter().for_each(|token| self.check_keyword_with_suffix(token));
        }
        let is_text =
            |token: &&Token| token.kind == TokenKind::String || matches!(tree, Stmt::Data(_));
        if let Some(text) = tokens.iter().filter(is_text).find(|token| !token.text.is_ascii()) {
            let message = "A CMM2 loses characters above 126 from its source";
            self.report_not_on_cmm2(text.span, message, "use CHR$");
        }
    }

    /// The firmware splits an assignment at its first `=`, even one within brackets.
    fn check_first_equal(&mut self, tokens: &[Token]) {
        let Some(index) = tokens.iter().position(|token| token.kind == TokenKind::Equal) else {
            return;
        };
        let count = |kind| tokens[..index].iter().filter(|token| token.kind == kind).count();
        if count(TokenKind::Open) > count(TokenKind::Close) {
            let message = "A CMM2 takes this `=` for the assignment's";
            self.report_not_on_cmm2(
                tokens[index].span,
                message,
                "compare in a statement before it",
            );
        }
    }

    fn check_constant_suffix(&mut self, name: &Name, value: &Expr) {
        let (actual, hint) = match (name.suffix, self.types().infer_type(value)) {
            (Some(Type::Integer), Some(Type::Float)) => ("a float", "convert the value with CINT"),
            (Some(Type::Float), Some(Type::Integer)) => ("an integer", "multiply the value by 1.0"),
            _ => return,
        };
        let message =
            format!("Firmware 6.00 rejects {actual} for the CONST {}", self.source_text(name.span));
        self.report_not_on_cmm2(name.span.to(value.span), message, hint);
    }

    fn check_space_after_type(&mut self, tokens: &[Token]) {
        for [keyword, word, equal] in tokens.array_windows() {
            if keyword.kind == TokenKind::As
                && equal.kind == TokenKind::Equal
                && word.is_adjacent_to(equal)
            {
                let message = "A CMM2 does not recognise a type that `=` follows directly";
                self.report_not_on_cmm2(
                    word.span.to(equal.span),
                    message,
                    "put a space before the `=`",
                );
            }
        }
    }

    fn check_parameter_names(&mut self, header: &Header) {
        let mut seen_names = FxHashSet::default();
        let mut names = header.parameters.iter().map(|parameter| &parameter.name);
        if let Some(name) = names.find(|name| !seen_names.insert(&name.text)) {
            let message = format!("A CMM2 rejects a second parameter named {}", name.text);
            self.report_not_on_cmm2(name.span, message, "choose another name");
        }
    }

    fn check_label_case(&mut self, label: &Expr) {
        let label = get_leftmost_operand(label);
        if matches!(&label.kind, ExprKind::String(text) if text.iter().any(u8::is_ascii_lowercase))
        {
            let message = "A CMM2 finds a label from a string only in upper case";
            self.report_not_on_cmm2(label.span, message, "write the string in upper case");
        }
    }

    fn check_computed_target(&mut self, target: &Target) {
        if let Target::Computed(number) = target
            && matches!(get_leftmost_operand(number).kind, ExprKind::Reference(_))
        {
            let message = "A CMM2 reads a target that starts with a name as a label";
            self.report_not_on_cmm2(number.span, message, "put the expression in brackets");
        }
    }

    /// `start` is the first operand of the text.
    fn check_executed_text(&mut self, start: &Expr) {
        let ExprKind::String(text) = &start.kind else { return };
        let mut words = tokens(text);
        let Some(command) = words.next() else { return };
        let is_long = |token: Token| {
            String::from_utf8_lossy(token.text)
                .parse()
                .is_ok_and(|milliseconds: f64| milliseconds >= EXECUTE_TIMEOUT_MILLISECONDS)
        };
        let message = match &*command.name() {
            "GOTO" | "EXIT" | "CONTINUE" => "On a CMM2 a jump does not leave EXECUTE",
            "PAUSE" if words.next().is_some_and(is_long) => {
                "A CMM2 restarts if EXECUTE takes a second"
            }
            _ => return,
        };
        self.report_not_on_cmm2(start.span, message, "write the statement outside EXECUTE");
    }

    /// Checks the statement between the THEN and the ELSE of a one-line IF.
    fn check_then_branch(&mut self) {
        let (program, index) = (self.program, self.statement_index + 1);
        let condition = program.statement(self.statement_index);
        let is_branch = |index| index < program.len() && program.statement(index).is_inline_branch;
        if condition.kind != Kind::LineIf
            || condition.next != index
            || !is_branch(index)
            || !is_branch(condition.otherwise)
        {
            return;
        }
        let branch = program.statement(index);
        if matches!(branch.kind, Kind::For | Kind::Do) {
            let message = "A CMM2 rejects a loop between THEN and ELSE";
            self.report_not_on_cmm2(branch.span, message, "write the IF as a block");
        }
        if let Some(last) = program.tokens(index).last()
            && matches!(last.kind, TokenKind::Integer | TokenKind::Float)
            && matches!(program.line_text(index).get(last.span.end as usize), Some(b'E' | b'e'))
        {
            let message = "A CMM2 takes the E of ELSE for part of this number";
            self.report_not_on_cmm2(last.span, message, "put a space after it");
        }
    }

    fn check_keyword_with_suffix(&mut self, token: &Token) {
        if token.kind == TokenKind::Word
            && let [name @ .., b'$' | b'%' | b'!'] = token.text
            && tokens(name).all(|item| item.kind != TokenKind::Word)
        {
            let message = format!("A CMM2 reads this name as the keyword {}", token.name());
            self.report_not_on_cmm2(token.span, message, "choose another name");
        }
    }
}
