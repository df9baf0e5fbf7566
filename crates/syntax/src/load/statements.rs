//! Splits lines into statements.
//!
//! A line is split at its colons into segments, and the firmware treats each segment as one
//! statement. A one-line IF has its THEN and ELSE branches inside its segment. Here they become
//! separate statements that follow it, which block matching skips.

use std::cell::{Cell, OnceCell};
use std::mem;

use super::blocks::OpenBlock;
use super::{LoadError, names, stored};
use crate::ast::SyntaxError;
use crate::head::{Block, Head, Kind};
use crate::lexer::{self, Token, TokenKind, kind_at, span_of};
use crate::program::{Program, RoutineKind, Statement};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    File,
    Fragment,
}

/// Placeholders for links to statements that have not been added yet.
const SEGMENT_END: usize = usize::MAX;
const LINE_END: usize = usize::MAX - 1;

struct Splitter<'a> {
    program: &'a mut Program,
    /// The text of every line.
    text: &'a [u8],
    line: usize,
    /// The first statement of that line.
    first_on_line: usize,
    block: Option<OpenBlock>,
    seen_while: bool,
    has_end_type: OnceCell<bool>,
}

pub(super) fn split_statements(program: &mut Program, source: Source) -> Result<(), LoadError> {
    let text = mem::take(&mut program.text);
    let mut splitter = Splitter {
        program,
        text: &text,
        line: 0,
        first_on_line: 0,
        block: None,
        seen_while: false,
        has_end_type: OnceCell::new(),
    };
    splitter.split_lines(source).map_err(|error| {
        let Program { lines, files, .. } = &splitter.program;
        LoadError::at(lines[splitter.line].location(files, &text, error.span), error)
    })?;
    program.text = text;
    reclassify_shadowed_heads(program);
    Ok(())
}

/// A SUB called WEND or REDIM is known only once every line has been read.
fn reclassify_shadowed_heads(program: &mut Program) {
    for (head, name) in [(Head::Wend, "WEND"), (Head::Redim, "REDIM")] {
        if program.find_routine(name).is_some() {
            for statement in
                program.statements.iter_mut().filter(|statement| statement.head == head)
            {
                (statement.head, statement.head_token_count) = (Head::Plain, 0);
                statement.kind = Kind::Other;
            }
        }
    }
}

impl<'a> Splitter<'a> {
    fn split_lines(&mut self, source: Source) -> Result<(), SyntaxError> {
        let mut tokens = lexer::new_token_buffer();
        for line in 0..self.program.lines.len() {
            (self.line, self.first_on_line) = (line, self.program.len());
            tokens.clear();
            tokens.extend(lexer::tokens(self.line_text()));
            if source == Source::Fragment && Head::from_tokens(&tokens).0 == Head::Run {
                self.add_segment(&tokens)?;
            } else {
                tokens.retain(lexer::is_code);
                self.split_line(&tokens)?;
            }
        }
        let Some(block) = &self.block else { return Ok(()) };
        let opener = &self.program.statements[block.statement];
        self.line = opener.line as usize;
        Err(SyntaxError::new(block.describe_missing_end(), opener.span))
    }

    fn line_text(&self) -> &'a [u8] {
        self.program.lines[self.line].text(self.text)
    }

    fn split_line(&mut self, tokens: &[Token]) -> Result<(), SyntaxError> {
        let tokens = &tokens[..find_remark(tokens).unwrap_or(tokens.len())];
        self.program.has_colon |= tokens.iter().any(|token| token.kind == TokenKind::Colon);
        let code = if self.block.is_none() { self.take_labels(tokens) } else { tokens };
        for segment in code.split(|token| token.kind == TokenKind::Colon) {
            match self.block.take() {
                block if segment.is_empty() || segment[0].is("REM") => self.block = block,
                Some(block) => self.block = block.read(self.program, self.line_text(), segment)?,
                None => self.add_segment(segment)?,
            }
        }
        self.resolve_links(self.first_on_line, LINE_END);
        let line = &self.program.lines[self.line];
        let include_name = self.program.files[line.file as usize].include_name.as_deref();
        let overhead = stored::measure_line_overhead(line.number, include_name);
        self.program.stored_len = self.program.stored_len.saturating_add(overhead);
        Ok(())
    }

    /// Records a line number and a label, of which the first with each name wins.
    fn take_labels<'t>(&mut self, mut tokens: &'t [Token<'t>]) -> &'t [Token<'t>] {
        let next_index = self.program.len();
        if let [number, rest @ ..] = tokens
            && number.kind == TokenKind::Integer
        {
            let number = crate::parse::parse_integer(number.text);
            self.program.line_numbers.entry(number).or_insert(next_index);
            tokens = rest;
        }
        if let [name, colon, rest @ ..] = tokens
            && colon.kind == TokenKind::Colon
            && name.is_adjacent_to(colon)
            && self.may_be_label(name)
        {
            self.program.labels.entry(name.name().into()).or_insert(next_index);
            self.program.label_spans.push((self.line as u32, name.span));
            tokens = rest;
        }
        tokens
    }

    fn may_be_label(&self, word: &Token) -> bool {
        let (head, _) = Head::from_tokens(&[*word]);
        word.is_name()
            && lexer::split_suffix(word.text).1.is_none()
            && head.is_unreserved()
            && !(head == Head::Wend && self.seen_while)
            && !self.program.keyword_table().is_command_word(word.text)
    }

    fn add_segment(&mut self, segment: &[Token]) -> Result<(), SyntaxError> {
        let first = self.program.len();
        let (mut head, mut head_token_count) = Head::from_tokens(segment);
        match head {
            Head::Open(Block::Structure) if !self.has_end_type() => {
                (head, head_token_count) = (Head::Plain, 0)
            }
            Head::Open(block) => self.block = Some(OpenBlock::open(self.program, block, segment)?),
            Head::Sub => drop(self.program.add_routine(RoutineKind::Sub, segment)?),
            Head::Function => drop(self.program.add_routine(RoutineKind::Function, segment)?),
            _ => {}
        }
        if head == Head::If {
            self.add_if(segment);
        } else {
            self.add_statement(head, head_token_count, segment, false);
        }
        self.resolve_links(first, SEGMENT_END);
        self.program.stored_len = self.program.stored_len.saturating_add(1);
        for statement in &mut self.program.statements[first..] {
            if statement.kind == Kind::LineIf {
                statement.stored_len = self.program.stored_len - statement.stored_offset;
            }
        }
        Ok(())
    }

    /// Adds an IF and whatever follows its THEN and ELSE, which may be another IF.
    fn add_if(&mut self, mut rest: &[Token]) {
        let mut is_inline_branch = false;
        while Head::from_tokens(rest).0 == Head::If {
            let ends_condition =
                |token: &Token| matches!(token.kind, TokenKind::Then | TokenKind::Goto);
            let Some(end) = rest.iter().position(ends_condition) else {
                return self.add_statement(Head::If, 1, rest, is_inline_branch);
            };
            let (condition, branches) =
                rest.split_at(end + usize::from(rest[end].kind == TokenKind::Then));
            let index = self.program.len();
            self.add_statement(Head::If, 1, condition, is_inline_branch);
            if branches.is_empty() {
                self.program.statements[index].kind = Kind::If;
                return;
            }
            // An inner IF owns the ELSE.
            let is_nested = Head::from_tokens(branches).0 == Head::If;
            let is_else = |token: &Token| token.kind == TokenKind::Else;
            let else_index = if is_nested { None } else { branches.iter().position(is_else) };
            let then_part = &branches[..else_index.unwrap_or(branches.len())];
            let next = self.get_branch_link(then_part);
            let mut otherwise = LINE_END;
            rest = then_part;
            if let Some(else_index) = else_index {
                self.add_branch(then_part);
                rest = &branches[else_index + 1..];
                otherwise = self.get_branch_link(rest);
            }
            let statement = &mut self.program.statements[index];
            (statement.kind, statement.next, statement.otherwise) = (Kind::LineIf, next, otherwise);
            is_inline_branch = true;
        }
        self.add_branch(rest);
    }

    /// Returns the link to `branch`, assuming that it is the next statement added.
    fn get_branch_link(&self, branch: &[Token]) -> usize {
        if is_blank(branch) { SEGMENT_END } else { self.program.len() }
    }

    fn add_branch(&mut self, branch: &[Token]) {
        if is_blank(branch) {
            return;
        }
        let (head, head_token_count) = match Head::from_tokens(branch) {
            _ if kind_at(branch, 0) == Some(TokenKind::Integer) => (Head::Goto, 0),
            (Head::Open(_), _) => (Head::Plain, 0),
            found => found,
        };
        self.add_statement(head, head_token_count, branch, true);
    }

    fn add_statement(
        &mut self,
        head: Head,
        head_token_count: usize,
        tokens: &[Token],
        is_inline_branch: bool,
    ) {
        let program = &mut *self.program;
        self.seen_while |= head == Head::While;
        names::record_names(&mut program.keywords, head, &tokens[head_token_count..]);
        let keyword_table = program.keyword_table();
        let command_token_count = match head {
            Head::Plain => usize::from(keyword_table.is_command_word(tokens[0].text)),
            _ => head_token_count,
        };
        let stored_len = stored::measure_statement(keyword_table, tokens, command_token_count);
        program.statements.push(Statement {
            kind: head.kind(),
            is_inline_branch,
            next: SEGMENT_END,
            otherwise: SEGMENT_END,
            after_error: SEGMENT_END,
            starts_line: program.len() == self.first_on_line,
            stored_len,
            span: span_of(tokens),
            head,
            head_token_count: head_token_count as u8,
            line: self.line as u32,
            stored_offset: program.stored_len,
            ast: OnceCell::new(),
            may_ignore_text: Cell::new(true),
        });
        program.stored_len = program.stored_len.saturating_add(stored_len);
    }

    /// Points the `placeholder` links of the statements from index `first` at the next statement to
    /// be added.
    fn resolve_links(&mut self, first: usize, placeholder: usize) {
        let end = self.program.len();
        for statement in &mut self.program.statements[first..] {
            let links = [&mut statement.next, &mut statement.otherwise, &mut statement.after_error];
            links.into_iter().filter(|link| **link == placeholder).for_each(|link| *link = end);
        }
    }

    /// Without an END TYPE anywhere, `TYPE x` is a firmware 5 program calling its own SUB.
    fn has_end_type(&self) -> bool {
        *self.has_end_type.get_or_init(|| {
            self.program.lines.iter().any(|line| {
                let text = line.text(self.text);
                let tokens: Vec<Token> = lexer::tokens(text).collect();
                tokens
                    .windows(2)
                    .any(|pair| Head::from_tokens(pair).0 == Head::Close(Block::Structure))
            })
        })
    }
}

fn is_blank(branch: &[Token]) -> bool {
    branch.first().is_none_or(|token| token.is("REM"))
}

/// Returns the number of tokens to keep of a line with a REM statement. REM itself is kept, since
/// an IF with REM after its THEN does not open a block.
fn find_remark(tokens: &[Token]) -> Option<usize> {
    let opens_statement =
        |index: usize| match index.checked_sub(1).map(|before| tokens[before].kind) {
            None | Some(TokenKind::Colon | TokenKind::Then | TokenKind::Else) => true,
            Some(kind) => index == 1 && kind == TokenKind::Integer,
        };
    (0..tokens.len())
        .find(|&index| tokens[index].is("REM") && opens_statement(index))
        .map(|index| index + 1)
}
