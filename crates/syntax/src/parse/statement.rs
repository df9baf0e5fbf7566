//! Parses the statements that have a head.

use super::encoding::Delimiters;
use super::expression::parse_name_at;
use super::{Context, ParseResult, Rule, StatementParser, command};
use crate::ast::{EndArgument, LoopTest, Span, Stmt, Storage, SyntaxError, Target};
use crate::head::{Block, Head, Kind};
use crate::ignored::IgnoreReason;
use crate::lexer;
use crate::program::Statement;

pub(crate) fn parse_statement(context: &Context, statement: &Statement) -> ParseResult<Stmt> {
    let line = context.line;
    let mut tokens = lexer::new_token_buffer();
    tokens.extend(lexer::tokens_in(line, statement.span));
    let head_token_count = usize::from(statement.head_token_count);
    match statement.head {
        Head::Plain => command::parse_headless_statement(context, &tokens),
        Head::Sub | Head::Function => {
            let name = tokens.get(head_token_count).filter(|token| token.is_name());
            let name =
                name.ok_or_else(|| SyntaxError::new("Invalid identifier", statement.span))?;
            // The name is not encoded, so that it cannot be recognised as a builtin.
            let parser =
                StatementParser::new(context, &tokens, head_token_count + 1, Delimiters::Header)?;
            let header = parser.parse_header(parse_name_at(line, name.span)?)?;
            Ok(if statement.head == Head::Sub { Stmt::Sub(header) } else { Stmt::Function(header) })
        }
        head => {
            let (delimiters, is_split_first) = get_delimiters(head);
            let mut parser = StatementParser::new(context, &tokens, head_token_count, delimiters)?;
            if is_split_first {
                parser.check_brackets(0..parser.symbols.len())?;
            }
            if head == Head::If && statement.kind == Kind::Other {
                return Err(SyntaxError::new("IF without THEN", statement.span));
            }
            parser.keeps_case =
                head == Head::Data && lexer::tokens(line).next().is_some_and(|t| t.is("DATA"));
            parser.parse_after_head(head, statement.span)
        }
    }
}

/// Returns the delimiters of the items after `head`, and whether the firmware splits all the text at
/// them before it evaluates any item. An unclosed bracket is then the first error.
fn get_delimiters(head: Head) -> (Delimiters, bool) {
    let (kinds, is_split_first) = match head {
        Head::Dim | Head::Local | Head::Static | Head::Redim => (",a", true),
        Head::Inc | Head::Const | Head::Erase | Head::Next | Head::Read => (",", true),
        Head::Print | Head::Input | Head::LineInput => (",;", true),
        Head::If | Head::ElseIf => ("H", true),
        Head::For => ("TP", true),
        Head::On => (",GB", true),
        Head::Let | Head::Call | Head::Data | Head::Run => (",", false),
        Head::Case => (",T", false),
        _ => ("", false),
    };
    (Delimiters::Outer(kinds), is_split_first)
}

impl StatementParser<'_> {
    fn parse_after_head(&self, head: Head, span: Span) -> ParseResult<Stmt> {
        match head {
            Head::Let => self.parse_assignment(),
            Head::Inc => self.parse_increment(),
            Head::Dim => self.parse_declare(Storage::Dim),
            Head::Local => self.parse_declare(Storage::Local),
            Head::Static => self.parse_declare(Storage::Static),
            Head::Redim => self.parse_redim(),
            Head::Const => self.parse_constants(),
            Head::Erase => self.parse_erase(),
            Head::If => self.parse_condition().map(Stmt::If),
            Head::ElseIf => self.parse_else_if(),
            Head::Else => self.expect_end(Stmt::Else),
            Head::EndIf => self.ignore_rest(Stmt::EndIf),
            Head::CaseElse => self.expect_end(Stmt::CaseElse),
            Head::EndSelect => self.ignore_rest(Stmt::EndSelect),
            Head::Select => self.parse_only_expr().map(Stmt::Select),
            Head::Case => self.parse_case(),
            Head::For => self.parse_for_loop(),
            Head::Next => self.parse_variables(&mut self.match_rule(Rule::next)?).map(Stmt::Next),
            Head::Do => self.parse_loop_test(Rule::do_test).map(Stmt::Do),
            Head::While => self.parse_only_expr().map(|test| Stmt::Do(Some(LoopTest::While(test)))),
            Head::Loop | Head::Wend => self.parse_loop_test(Rule::loop_test).map(Stmt::Loop),
            Head::ExitFor => {
                Ok(self.expect_end(Stmt::ExitFor).unwrap_or_else(Stmt::InvalidExitFor))
            }
            Head::ExitDo => Ok(self.expect_end(Stmt::ExitDo).unwrap_or_else(Stmt::InvalidExitDo)),
            Head::ContinueFor => self.ignore_rest(Stmt::ContinueFor),
            Head::ContinueDo => self.ignore_rest(Stmt::ContinueDo),
            Head::Continue => {
                let error = self.expect_end(()).err();
                let error = error.unwrap_or_else(|| SyntaxError::new("Invalid in a program", span));
                Err(error
                    .with_hint("CONTINUE takes FOR or DO, and resumes a program only at a prompt"))
            }
            Head::Goto => self.parse_only_target().map(Stmt::Goto),
            Head::Gosub => self.parse_only_target().map(Stmt::Gosub),
            Head::On => self.parse_on(),
            Head::EndSub | Head::Return => self.expect_end(Stmt::Return),
            Head::EndFunction | Head::ExitFunction => self.expect_end(Stmt::EndFunction),
            Head::InterruptReturn => self.expect_end(Stmt::InterruptReturn),
            Head::Call => self.parse_call_by_name(),
            Head::Execute => self.parse_only_expr().map(Stmt::Execute),
            Head::Data => self.parse_data(),
            Head::Read => {
                self.parse_variables(&mut self.match_rule(Rule::variables)?).map(Stmt::Read)
            }
            Head::Restore => self.parse_restore(),
            Head::Print => self.parse_print(),
            Head::Input => self.parse_input(),
            Head::LineInput => self.parse_line_input(),
            Head::Run => self.parse_run(),
            Head::End => self.parse_end(),
            Head::Open(_) => Ok(Stmt::Definition),
            Head::Close(block) => {
                let is_type = block == Block::Structure;
                let message = if is_type { "END TYPE without TYPE" } else { "Syntax" };
                Err(SyntaxError::new(message, span).with_hint("this ends no block"))
            }
            Head::Plain | Head::Sub | Head::Function | Head::Rem => {
                unreachable!("{head:?} is handled before its tokens are encoded")
            }
        }
    }

    fn expect_end<T>(&self, ast: T) -> ParseResult<T> {
        if self.token_kinds.is_empty() {
            return Ok(ast);
        }
        let error = self.unexpected_text(0..self.token_kinds.len());
        Err(error.with_hint("a colon is needed before another statement"))
    }

    /// Text that cannot be a string is an error, as it is in firmware 5.
    fn parse_end(&self) -> ParseResult<Stmt> {
        let may_be_string = !self.token_kinds.is_empty() && !self.is_kind(0, "0-");
        let argument = may_be_string.then(|| self.parse_only_expr()).and_then(Result::ok);
        match argument.filter(|expr| expr.find_error().is_none()) {
            Some(word) if word.span.of(self.line).eq_ignore_ascii_case(b"NOEND") => {
                Ok(Stmt::End(Some(EndArgument::NoEnd)))
            }
            Some(command) => Ok(Stmt::End(Some(EndArgument::Command(command)))),
            None => self.expect_end(Stmt::End(None)),
        }
    }

    fn ignore_rest(&self, ast: Stmt) -> ParseResult<Stmt> {
        self.ignore(0..self.symbols.len(), IgnoreReason::AfterKeyword);
        Ok(ast)
    }

    fn parse_increment(&self) -> ParseResult<Stmt> {
        let mut children = self.match_rule(Rule::increment)?;
        let target = self.parse_variable(&mut children)?;
        Ok(Stmt::Increment { target, amount: self.parse_optional_expr(&mut children) })
    }

    fn parse_call_by_name(&self) -> ParseResult<Stmt> {
        let mut children = self.match_rule(Rule::call_by_name)?;
        let name = children.take_required();
        let list_start = name.token_range().end + 1;
        let name = self.parse_expr(name);
        let arguments = match children.next_rule() {
            Some(Rule::arguments) => self.parse_sub_arguments(&mut children, list_start),
            _ => Vec::new(),
        };
        Ok(Stmt::CallByName { name, arguments })
    }

    fn parse_data(&self) -> ParseResult<Stmt> {
        let items = self.parse_arguments(self.match_rule(Rule::data)?.take_required());
        // READ may take all of an item's text as a string.
        self.context.ignored_text.borrow_mut().clear();
        Ok(Stmt::Data(items))
    }

    /// The firmware reads a target that starts with neither a string nor a number as a name.
    fn parse_restore(&self) -> ParseResult<Stmt> {
        let pair = self.match_rule(Rule::optional_expr)?.take_if(Rule::expr);
        match pair.map(|pair| self.parse_target(pair)) {
            Some(Target::Computed(expr))
                if expr.find_error().is_some() && !self.is_kind(0, "s0.+-ntuyrphi") =>
            {
                Err(self.error_at("Variable name", 0))
            }
            target => Ok(Stmt::Restore(target)),
        }
    }

    fn parse_run(&self) -> ParseResult<Stmt> {
        let mut children = self.match_rule(Rule::run)?;
        let file = self.parse_optional_expr(&mut children);
        let start = children.take_if(Rule::comma).map_or(self.end, |comma| self.span(&comma).end);
        let command_line = Span { start, end: self.end }.of(self.line).trim_ascii().to_vec();
        Ok(Stmt::Run { file, command_line })
    }
}
