//! The syntax of the call around the cursor, and the parameter that is being typed.

use mmbasic_builtins as builtins;
use mmbasic_syntax::ast::Stmt;
use mmbasic_syntax::{BuiltinId, Form, Token, TokenKind};

use super::cursor::{is_in_comment, tokenize_statement};
use super::document::Document;
use super::position::{Position, count_characters};

#[derive(Clone, Debug, PartialEq)]
pub struct Signature {
    pub label: String,
    /// The start and end of each parameter in `label`, in UTF-16 code units.
    pub parameters: Vec<[u32; 2]>,
    /// An index into `parameters`, or beyond them for a surplus argument.
    pub active_parameter: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SignatureHelp {
    pub signatures: Vec<Signature>,
    pub active_signature: usize,
    /// Markdown.
    pub documentation: String,
}

/// Returns the number of arguments that are complete in `tokens`, the start of an argument list.
fn count_separators(tokens: &[Token]) -> usize {
    let mut depth = 0;
    let is_separator = |token: &&Token| {
        depth +=
            i32::from(token.kind == TokenKind::Open) - i32::from(token.kind == TokenKind::Close);
        depth <= 0
            && matches!(
                token.kind,
                TokenKind::Comma | TokenKind::To | TokenKind::As | TokenKind::For
            )
    };
    tokens.iter().filter(is_separator).count()
}

/// Describes the manual's syntax `line`, in which each parameter is a lower-case word.
fn parse_syntax_line(line: &str, argument_index: usize) -> Signature {
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || "_$%!".contains(c);
    let (mut parameters, mut start) = (Vec::new(), 0);
    for word in line.split(|c| !is_in_word(c)) {
        let end = start + word.len() as u32;
        parameters
            .extend(word.starts_with(|c: char| c.is_ascii_lowercase()).then_some([start, end]));
        start = end + 1;
    }
    let last_index =
        if line.contains("...") { parameters.len().saturating_sub(1) } else { usize::MAX };
    Signature {
        label: line.to_owned(),
        parameters,
        active_parameter: argument_index.min(last_index),
    }
}

/// `keyword` is the tokens that chose the builtin `id`.
fn describe_builtin(id: BuiltinId, keyword: &[Token], arguments: &[Token]) -> SignatureHelp {
    let (builtin, argument_index) = (builtins::get(id), count_separators(arguments));
    let lines = builtin.signature.syntax.iter();
    let signatures: Vec<_> = lines.map(|line| parse_syntax_line(line, argument_index)).collect();
    let typed: String = keyword.iter().map(|token| String::from_utf8_lossy(token.text)).collect();
    let rank = |(index, line_keyword): (usize, &str)| {
        let is_spelt_so = line_keyword.replace(' ', "").eq_ignore_ascii_case(&typed);
        (!is_spelt_so, argument_index >= signatures[index].parameters.len(), index)
    };
    let best = builtin.signature.keywords().enumerate().map(rank).min();
    let active_signature = best.map_or(0, |(.., index)| index);
    SignatureHelp { signatures, active_signature, documentation: builtin.doc.description() }
}

impl Document {
    /// Describes the innermost call of a builtin or a routine whose arguments contain `position`.
    pub fn find_signature(&self, position: Position) -> Option<SignatureHelp> {
        let (line, offset) = self.resolve_position(position);
        let tokens = tokenize_statement(&line[..offset as usize], offset);
        if is_in_comment(&tokens, offset) {
            return None;
        }
        let mut open_brackets = Vec::new();
        for (index, token) in tokens.iter().enumerate() {
            match token.kind {
                TokenKind::Open => open_brackets.push(index),
                TokenKind::Close => _ = open_brackets.pop(),
                _ => {}
            }
        }
        // The name in `SUB name(` is not a call.
        let is_header = tokens.first().is_some_and(|first| first.is("SUB") || first.is("FUNCTION"));
        let mut names = open_brackets
            .iter()
            .rev()
            .filter_map(|open| open.checked_sub(1))
            .filter(|_| !is_header);
        let is_after_keyword = tokens.first()?.span.end < offset;
        names
            .find_map(|name| self.describe_call(&tokens[name..], false))
            .or_else(|| self.describe_call(&tokens, true).filter(|_| is_after_keyword))
    }

    /// `tokens` run from the callee's name to the cursor.
    fn describe_call(&self, tokens: &[Token], is_statement: bool) -> Option<SignatureHelp> {
        let program = self.program();
        if let Some((id, token_count)) = program.find_builtin(tokens, is_statement) {
            let (keyword, arguments) = tokens.split_at(token_count);
            let is_assignment = program.keyword_table().signature(id).form == Form::Assignment;
            return (!is_assignment).then(|| describe_builtin(id, keyword, arguments));
        }
        let routine = &program.routines()[program.find_routine(&tokens[0].name())?];
        let tree = program.parse_statement(routine.statement);
        let header = match (&*tree, is_statement) {
            (Ok(Stmt::Sub(header)), _) | (Ok(Stmt::Function(header)), false) => header,
            _ => return None,
        };
        let (line, span) =
            (program.line_text(routine.statement), program.statement(routine.statement).span);
        let to_offset = |offset: u32| count_characters(&line[span.start as usize..offset as usize]);
        let parameters = header
            .parameters
            .iter()
            .map(|item| [item.name.span.start, item.name.span.end].map(to_offset));
        let signature = Signature {
            label: String::from_utf8_lossy(span.of(line)).into_owned(),
            parameters: parameters.collect(),
            active_parameter: count_separators(&tokens[if is_statement { 1 } else { 2 }..]),
        };
        Some(SignatureHelp {
            signatures: vec![signature],
            active_signature: 0,
            documentation: String::new(),
        })
    }
}
