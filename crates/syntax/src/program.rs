//! A loaded program: a flat list of statements, and the indexes made before a run.

use std::cell::{Cell, OnceCell};
use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::ast::{Declaration, Expr, Name, Span, Stmt, SyntaxError, Type};
use crate::block_links::BlockLinks;
use crate::head::{Head, Kind};
use crate::ignored::IgnoredText;
use crate::keyword_table::KeywordTable;
use crate::keywords::Keywords;
use crate::lexer::{self, Token, TokenKind};
use crate::parse::{self, Context};
use crate::source::{Location, SourceFile};

/// The metadata of a statement that is available without parsing it. Links are statement indexes,
/// and [`Program::len`] denotes the end of the program.
#[derive(Debug)]
pub struct Statement {
    pub kind: Kind,
    /// Whether it directly follows the THEN or ELSE of a one-line IF. Block scans skip it.
    pub is_inline_branch: bool,
    /// The successor. For a [`Kind::LineIf`], the successor when the condition is true.
    pub next: usize,
    /// The successor of a [`Kind::LineIf`] whose condition is false.
    pub otherwise: usize,
    /// Where execution resumes after an ignored error.
    pub after_error: usize,
    pub starts_line: bool,
    /// Its length in the firmware's tokenised text, where a keyword is one byte. A [`Kind::LineIf`]
    /// includes its THEN and ELSE statements.
    pub stored_len: u32,
    pub span: Span,
    pub(crate) head: Head,
    /// The number of tokens in the head.
    pub(crate) head_token_count: u8,
    pub(crate) line: u32,
    /// Its byte offset in the firmware's tokenised text.
    pub(crate) stored_offset: u32,
    pub(crate) ast: OnceCell<Rc<Result<Stmt, SyntaxError>>>,
    /// False once a parse has found no ignored text.
    pub(crate) may_ignore_text: Cell<bool>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum RoutineKind {
    Sub,
    Function,
    /// A CSUB or a CFUNCTION.
    Machine(MachineCode),
}

#[derive(Clone, Debug, PartialEq)]
pub struct MachineCode {
    /// The first is the offset of the entry point, in words from the second.
    pub words: Vec<u32>,
    /// The types that the header lists. An item that is not a type is `None`.
    pub parameter_types: Vec<Option<Type>>,
    /// `None` for a CSUB.
    pub result_type: Option<Type>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Routine {
    /// Upper case, without the suffix.
    pub name: Rc<str>,
    pub suffix: Option<Type>,
    pub kind: RoutineKind,
    /// Its first statement.
    pub statement: usize,
}

impl Routine {
    pub fn machine_code(&self) -> Option<&MachineCode> {
        match &self.kind {
            RoutineKind::Machine(code) => Some(code),
            RoutineKind::Sub | RoutineKind::Function => None,
        }
    }

    /// Whether it is a FUNCTION or a CFUNCTION.
    pub fn has_result(&self) -> bool {
        self.kind == RoutineKind::Function
            || self.machine_code().is_some_and(|code| code.result_type.is_some())
    }
}

/// A line that remains after the directives are applied.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub file: u32,
    pub number: u32,
    /// Its byte range in [`Program::text`].
    pub range: Range<u32>,
}

#[derive(Debug)]
pub struct Program {
    pub(crate) keywords: Keywords,
    pub(crate) files: Vec<SourceFile>,
    /// The text of every line, without control bytes and after `#DEFINE` substitution.
    pub(crate) text: Vec<u8>,
    pub(crate) lines: Vec<Line>,
    pub(crate) statements: Vec<Statement>,
    pub(crate) stored_len: u32,
    pub(crate) routines: Vec<Routine>,
    pub(crate) routines_by_name: FxHashMap<Rc<str>, usize>,
    pub(crate) labels: HashMap<Rc<str>, usize>,
    /// The line index and span of each label definition, including duplicates.
    pub(crate) label_spans: Vec<(u32, Span)>,
    /// The file index, line number and span of each unknown directive.
    pub(crate) unknown_directives: Vec<(usize, u32, Span)>,
    pub(crate) line_numbers: HashMap<i64, usize>,
    pub(crate) fonts: Vec<(u8, Vec<u8>)>,
    pub(crate) structures: Vec<(Name, Vec<Declaration>)>,
    pub(crate) has_colon: bool,
    pub(crate) block_links: OnceCell<BlockLinks>,
}

impl Program {
    pub fn empty(keyword_table: &'static KeywordTable) -> Program {
        Program::with_keywords(Keywords::new(keyword_table))
    }

    pub(crate) fn with_keywords(keywords: Keywords) -> Program {
        Program {
            keywords,
            files: Vec::new(),
            text: Vec::new(),
            lines: Vec::new(),
            statements: Vec::new(),
            stored_len: 0,
            routines: Vec::new(),
            routines_by_name: FxHashMap::default(),
            labels: HashMap::new(),
            label_spans: Vec::new(),
            unknown_directives: Vec::new(),
            line_numbers: HashMap::new(),
            fonts: Vec::new(),
            structures: Vec::new(),
            has_colon: false,
            block_links: OnceCell::new(),
        }
    }

    pub fn keyword_table(&self) -> &'static KeywordTable {
        self.keywords.keyword_table
    }

    pub fn len(&self) -> usize {
        self.statements.len()
    }

    pub fn is_empty(&self) -> bool {
        self.statements.is_empty()
    }

    pub fn statement(&self, index: usize) -> &Statement {
        &self.statements[index]
    }

    /// Returns the AST of statement `index`, parsing it on first use.
    pub fn parse_statement(&self, index: usize) -> Rc<Result<Stmt, SyntaxError>> {
        let statement = &self.statements[index];
        let parse = || {
            let context = Context::new(self, self.line_text(index));
            let ast = parse::parse_statement(&context, statement);
            statement.may_ignore_text.set(!context.into_ignored_text().is_empty());
            Rc::new(ast)
        };
        // An AST takes up to 100 times the memory of its text, so large programs cache none.
        const MAX_CACHED_PROGRAM_BYTES: usize = 1 << 20;
        if self.text.len() > MAX_CACHED_PROGRAM_BYTES {
            return parse();
        }
        Rc::clone(statement.ast.get_or_init(parse))
    }

    /// Returns the text of statement `index` that has no effect, in source order. It is empty if the
    /// statement does not parse.
    pub fn find_ignored_text(&self, index: usize) -> Vec<IgnoredText> {
        if !self.statements[index].may_ignore_text.get() {
            return Vec::new();
        }
        let context = Context::new(self, self.line_text(index));
        let is_valid = parse::parse_statement(&context, &self.statements[index]).is_ok();
        if is_valid { context.into_ignored_text() } else { Vec::new() }
    }

    pub fn tokens(&self, index: usize) -> impl Iterator<Item = Token<'_>> {
        lexer::tokens_in(self.line_text(index), self.statements[index].span)
    }

    /// Parses the argument of EVAL. Spans index `text`.
    pub fn parse_expression(&self, text: &[u8]) -> Result<Expr, SyntaxError> {
        let ends = |token: &Token| matches!(token.kind, TokenKind::Comment | TokenKind::Colon);
        let mut tokens = lexer::new_token_buffer();
        tokens.extend(lexer::tokens(text).take_while(|token| !ends(token)));
        parse::parse_expression(&Context::new(self, text), &tokens)
    }

    /// Whether the text has a colon outside quotes, which EXECUTE rejects.
    pub fn has_colon(&self) -> bool {
        self.has_colon
    }

    pub fn routines(&self) -> &[Routine] {
        &self.routines
    }

    /// The index in [`Program::routines`] of `name`, given in upper case without a suffix.
    pub fn find_routine(&self, name: &str) -> Option<usize> {
        self.routines_by_name.get(name).copied()
    }

    /// Returns whether statement `header_index` starts a FUNCTION that returns an array. Firmware 5
    /// ignores the bounds, so they do not count if the body assigns to the name as a scalar.
    pub fn returns_array(&self, header_index: usize) -> bool {
        let Ok(Stmt::Function(header)) = &*self.parse_statement(header_index) else { return false };
        let assigns_scalar = |index| {
            matches!(&*self.parse_statement(index), Ok(Stmt::Assign { target, .. })
                if target.name.text == header.name.text && target.arguments.is_none())
        };
        let is_in_body = |&index: &usize| {
            let Statement { kind, is_inline_branch, .. } = self.statements[index];
            is_inline_branch || !matches!(kind, Kind::EndFunction | Kind::Function | Kind::Sub)
        };
        !header.result_bounds.is_empty()
            && !(header_index + 1..self.len()).take_while(is_in_body).any(assigns_scalar)
    }

    /// Returns the location of each `#word` that starts a line and is no directive.
    pub fn unknown_directives(&self) -> impl Iterator<Item = Location> {
        self.unknown_directives.iter().map(|&(file, number, span)| {
            let (file, mut text) = (&self.files[file], Vec::new());
            // The line was cleaned without an error when it was loaded.
            let _ = crate::load::clean_line(file.line(number), &mut text);
            file.location(number, &text, span)
        })
    }

    /// Returns the index of the statement that follows the upper-case label `name`.
    pub fn find_label(&self, name: &str) -> Option<usize> {
        self.labels.get(name).copied()
    }

    /// Every label's name, in no order.
    pub fn labels(&self) -> impl Iterator<Item = &str> {
        self.labels.keys().map(|name| &**name)
    }

    /// Returns the name and location of each label definition that satisfies `predicate`, in source
    /// order and including duplicates.
    pub fn label_definitions(
        &self,
        predicate: impl Fn(&str) -> bool,
    ) -> impl Iterator<Item = (String, Location)> {
        self.label_spans.iter().filter_map(move |&(line, span)| {
            let line = &self.lines[line as usize];
            let name = lexer::normalize_name(span.of(line.text(&self.text)));
            predicate(&name).then(|| (name, line.location(&self.files, &self.text, span)))
        })
    }

    /// Returns the index of the statement that follows the line number `number`.
    pub fn find_line_number(&self, number: i64) -> Option<usize> {
        self.line_numbers.get(&number).copied()
    }

    /// The number and bytes of each DEFINEFONT block.
    pub fn fonts(&self) -> &[(u8, Vec<u8>)] {
        &self.fonts
    }

    /// The name and members of each TYPE block.
    pub fn structures(&self) -> &[(Name, Vec<Declaration>)] {
        &self.structures
    }

    /// The main file, then each include.
    pub fn files(&self) -> &[SourceFile] {
        &self.files
    }

    /// Returns the file index, the 1-based number and the text of each line that remains after the
    /// directives are applied, in program order.
    pub fn lines(&self) -> impl Iterator<Item = (usize, u32, &[u8])> {
        self.lines.iter().map(|line| (line.file as usize, line.number, line.text(&self.text)))
    }

    /// Returns the index in [`Program::files`] and the 1-based line number of statement `index`.
    pub fn position(&self, index: usize) -> (usize, u32) {
        let line = self.get_line(index);
        (line.file as usize, line.number)
    }

    /// Returns the line of statement `index` after `#DEFINE` substitution. Its spans index this
    /// text.
    pub fn line_text(&self, index: usize) -> &[u8] {
        self.get_line(index).text(&self.text)
    }

    pub fn location(&self, index: usize, span: Span) -> Location {
        self.get_line(index).location(&self.files, &self.text, span)
    }

    /// Returns the distance between statements `a` and `b` in the firmware's tokenised text.
    pub fn stored_distance(&self, a: usize, b: usize) -> u32 {
        let get_offset = |index| {
            self.statements.get(index).map_or(self.stored_len, |s: &Statement| s.stored_offset)
        };
        get_offset(a).abs_diff(get_offset(b))
    }

    fn get_line(&self, index: usize) -> &Line {
        &self.lines[self.statements[index].line as usize]
    }
}

impl Line {
    pub fn text<'a>(&self, program_text: &'a [u8]) -> &'a [u8] {
        &program_text[self.range.start as usize..self.range.end as usize]
    }

    pub fn location(&self, files: &[SourceFile], program_text: &[u8], span: Span) -> Location {
        files[self.file as usize].location(self.number, self.text(program_text), span)
    }
}
