//! The keywords, names and include files that can be typed at the cursor.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use mmbasic_builtins as builtins;
use mmbasic_syntax::ast::Span;
use mmbasic_syntax::{Form, Kind, Token, TokenKind};
use mmbasic_vfs::{FileType, find_any_case};

use super::cursor::{is_in_comment, match_letter_case, tokenize_statement};
use super::document::Document;
use super::hover::MAX_KEYWORD_TOKENS;
use super::position::{Position, Range};
use super::symbols::{Access, Namespace, SymbolKind};
use crate::manual;

/// The reserved words that continue a statement or an expression.
const INNER_KEYWORDS: [&str; 14] = [
    "AND", "AS", "ELSE", "GOSUB", "GOTO", "INV", "MOD", "NOT", "OR", "STEP", "THEN", "TO", "UNTIL",
    "XOR",
];
const TYPE_KEYWORDS: [&str; 3] = ["FLOAT", "INTEGER", "STRING"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompletionKind {
    Keyword,
    BuiltinFunction,
    Symbol(SymbolKind),
    File,
    Directory,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Completion {
    pub text: String,
    pub kind: CompletionKind,
    /// The syntax line or the definition.
    pub detail: Option<String>,
    /// An index into [`manual::entries`].
    pub manual_entry: Option<usize>,
}

/// One spelling of a statement, command or function.
struct Keyword {
    /// Its words, without any bracket.
    words: Vec<&'static str>,
    is_function: bool,
    syntax: &'static str,
    manual_entry: usize,
}

/// Returns every keyword, the shortest first.
fn list_keywords() -> Vec<Keyword> {
    let statements = builtins::statements().iter().enumerate().flat_map(|(manual_entry, help)| {
        help.syntax.iter().map(move |syntax| {
            let words = syntax.split(' ').take_while(|word| {
                word.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'#')
            });
            Keyword { words: words.collect(), is_function: false, syntax, manual_entry }
        })
    });
    let table = builtins::keyword_table();
    let builtins = table.list_keywords().map(|(id, words)| Keyword {
        words,
        is_function: table.signature(id).form == Form::Function,
        syntax: table.signature(id).syntax[0],
        manual_entry: builtins::statements().len() + usize::from(id.0),
    });
    let mut keywords: Vec<_> = statements.chain(builtins).collect();
    keywords.sort_by_key(|keyword| (keyword.words.len(), keyword.manual_entry));
    keywords
}

fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_.".contains(&byte)
}

/// Returns the upper-case names in the member access that `text` ends with: `A`, `B` for `a(i).b.c`.
fn parse_member_path(text: &[u8]) -> Vec<String> {
    let (mut path, mut depth) = (Vec::new(), 0);
    for &byte in text.iter().rev() {
        match byte {
            b')' if depth > 0 || path.last() == Some(&b'.') => depth += 1,
            b'(' if depth > 0 => depth -= 1,
            _ if depth > 0 => {}
            _ if is_name_byte(byte) => path.push(byte.to_ascii_uppercase()),
            _ => break,
        }
    }
    let path: String = path.into_iter().rev().map(char::from).collect();
    path.rsplit_once('.')
        .map_or(Vec::new(), |(names, _)| names.split('.').map(String::from).collect())
}

/// The completions, of which the first with each upper-case text is kept.
struct Collector<'d> {
    document: &'d Document,
    /// The start of the word that is being typed.
    cursor: (u32, u32),
    /// A keyword whose letter case the others follow.
    sample_keyword: &'d [u8],
    completions: BTreeMap<String, Completion>,
}

impl Document {
    /// Returns the range that a completion replaces, and every completion that fits the context at
    /// `position`. The editor filters them by what has been typed.
    pub fn complete(&self, position: Position) -> (Range, Vec<Completion>) {
        let (line, offset) = self.resolve_position(position);
        let (before, line_number) = (&line[..offset as usize], position.line_number());
        let find_start = |is_in_word: fn(&u8) -> bool| {
            offset - before.iter().rev().take_while(|byte| is_in_word(byte)).count() as u32
        };
        let mut start = find_start(|&byte| is_name_byte(byte) || b"$%!".contains(&byte));
        let mut collector = Collector {
            document: self,
            cursor: (line_number, start),
            sample_keyword: self.find_sample_keyword(),
            completions: BTreeMap::new(),
        };
        let tokens = tokenize_statement(before, offset);
        match &tokens[..] {
            _ if is_in_comment(&tokens, offset) => {}
            [hash, include, name]
                if hash.kind == TokenKind::Hash
                    && include.is("INCLUDE")
                    && is_open_string(name) =>
            {
                start = find_start(|byte| !b"\"/\\".contains(byte));
                collector.add_include_files(&line[name.span.start as usize + 1..start as usize]);
            }
            [.., last] if is_open_string(last) => {}
            [hash] | [hash, _] if hash.kind == TokenKind::Hash && hash.span.end == start => {
                start = hash.span.start;
                collector.add_keywords(|keyword| keyword.words[0].starts_with('#').then_some(0));
            }
            _ if let Some(structure) = self.find_accessed_structure(line_number, before) => {
                start = find_start(|&byte| byte != b'.');
                collector.add_symbols(|_, namespace| namespace == Namespace::Members(structure));
            }
            [.., last]
                if last.span.end == offset
                    && matches!(
                        last.kind,
                        TokenKind::Integer | TokenKind::Float | TokenKind::BitPattern
                    ) => {}
            _ => collector.add_words(&tokenize_statement(&line[..start as usize], start)),
        }
        let range = self.to_range(line_number, Span { start, end: offset });
        (range, collector.completions.into_values().collect())
    }

    fn find_sample_keyword(&self) -> &[u8] {
        let program = self.program();
        let index = (0..program.len()).find(|&index| {
            program.position(index).0 == self.file && program.statement(index).kind != Kind::Other
        });
        index.and_then(|index| program.tokens(index).next()).map_or(b"", |token| token.text)
    }

    /// Returns the structure whose member is being typed at the end of `before`.
    fn find_accessed_structure(&self, line_number: u32, before: &[u8]) -> Option<usize> {
        let (symbols, path) = (self.symbols(), parse_member_path(before));
        let (first, members) = path.split_first()?;
        let variable = symbols.find_variable(symbols.find_owner(self.file, line_number), first)?;
        let parent =
            members.iter().try_fold(variable, |parent, name| symbols.find_member(parent, name))?;
        symbols.symbols[parent].structure
    }
}

fn is_open_string(token: &Token) -> bool {
    token.kind == TokenKind::String && !token.text[1..].ends_with(b"\"")
}

impl Collector<'_> {
    fn add(
        &mut self,
        text: String,
        kind: CompletionKind,
        detail: Option<String>,
        manual_entry: Option<usize>,
    ) {
        self.completions.entry(text.to_ascii_uppercase()).or_insert(Completion {
            text,
            kind,
            detail,
            manual_entry,
        });
    }

    /// Adds what can follow the tokens `before`, which start a statement.
    fn add_words(&mut self, before: &[Token]) {
        use SymbolKind::*;
        let Some(last) = before.last() else {
            self.add_keywords(|keyword| {
                (!keyword.is_function && !keyword.words[0].starts_with('#')).then_some(0)
            });
            return self.add_symbols(|kind, _| {
                matches!(kind, Sub | Function | Variable | Array | Parameter)
            });
        };
        let is_jump =
            before.iter().any(|token| matches!(token.kind, TokenKind::Goto | TokenKind::Gosub));
        if is_jump || last.is("RESTORE") && before.len() == 1 {
            return self.add_symbols(|kind, _| kind == Label);
        }
        let is_declaration = ["DIM", "LOCAL", "STATIC"].iter().any(|word| last.is(word));
        if is_declaration || last.kind == TokenKind::As && !before[0].is("OPEN") {
            self.add_plain_keywords(&TYPE_KEYWORDS);
            return self.add_symbols(|kind, _| kind == Structure);
        }
        self.add_sub_keywords(before);
        let program = self.document.program();
        let takes_arguments = |start: usize, is_statement| {
            program.find_builtin(&before[start..], is_statement).is_some()
        };
        let is_keyword_complete = takes_arguments(0, true)
            || before.len() > 1 && takes_arguments(before.len() - 2, false);
        if self.completions.is_empty()
            || is_keyword_complete
            || before[0].is("CASE")
            || before[0].is("READ")
        {
            self.add_symbols(|kind, _| !matches!(kind, Label | Structure | Member));
            self.add_keywords(|keyword| keyword.is_function.then_some(0));
            self.add_plain_keywords(&INNER_KEYWORDS);
        }
    }

    /// Adds the next word of each keyword whose first words end the tokens `before`.
    fn add_sub_keywords(&mut self, before: &[Token]) {
        for start in before.len().saturating_sub(MAX_KEYWORD_TOKENS)..before.len() {
            let has_bracket =
                before.get(start + 1).is_some_and(|token| token.kind == TokenKind::Open);
            let typed: Vec<_> =
                before[start..].iter().filter(|token| token.kind != TokenKind::Open).collect();
            self.add_keywords(|keyword| {
                let is_in_position =
                    if keyword.is_function { has_bracket } else { start == 0 && !has_bracket };
                let is_prefix =
                    typed.iter().zip(&keyword.words).all(|(token, word)| token.is(word));
                (is_in_position && is_prefix && !typed.is_empty()).then_some(typed.len())
            });
        }
    }

    /// Adds one word of each keyword: that at the index which `select_word` returns, if any.
    fn add_keywords(&mut self, select_word: impl Fn(&Keyword) -> Option<usize>) {
        static KEYWORDS: LazyLock<Vec<Keyword>> = LazyLock::new(list_keywords);
        for keyword in &*KEYWORDS {
            let Some(index) = select_word(keyword).filter(|&index| index < keyword.words.len())
            else {
                continue;
            };
            let kind = if keyword.is_function {
                CompletionKind::BuiltinFunction
            } else {
                CompletionKind::Keyword
            };
            let is_last = index + 1 == keyword.words.len();
            let text = match_letter_case(keyword.words[index], self.sample_keyword);
            self.add(
                text,
                kind,
                is_last.then(|| keyword.syntax.to_owned()),
                is_last.then_some(keyword.manual_entry),
            );
        }
    }

    fn add_plain_keywords(&mut self, words: &[&str]) {
        for word in words {
            self.add(
                match_letter_case(word, self.sample_keyword),
                CompletionKind::Keyword,
                None,
                None,
            );
        }
    }

    /// Adds the symbols that are in scope and satisfy `predicate`, locals first.
    fn add_symbols(&mut self, predicate: impl Fn(SymbolKind, Namespace) -> bool) {
        let (document, (line_number, start)) = (self.document, self.cursor);
        let (program, index) = (document.program(), document.symbols());
        let owner = index.find_owner(document.file, line_number);
        // The half-typed word is itself an undeclared variable.
        let typed =
            index.find_occurrence(document.file, line_number, start).map(|item| item.symbol);
        let typed = typed.filter(|&symbol| index.get_occurrences(symbol).count() == 1);
        for (id, symbol) in index.symbols.iter().enumerate() {
            let is_in_scope = match symbol.namespace {
                Namespace::Variables(_) => index.find_variable(owner, &symbol.name) == Some(id),
                _ => true,
            };
            if is_in_scope && Some(id) != typed && predicate(symbol.kind, symbol.namespace) {
                let definition = Some(index.get_definition(id))
                    .filter(|item| item.access == Access::Declaration);
                let detail = definition.map(|item| summarize_line(item.line(program)));
                self.add(
                    index.get_spelling(program, id),
                    CompletionKind::Symbol(symbol.kind),
                    detail,
                    None,
                );
            }
        }
    }

    /// Adds the entries of `directory`, which is relative to the main program.
    fn add_include_files(&mut self, directory: &[u8]) {
        let snapshot = &self.document.snapshot;
        let main = &snapshot.program.files()[0].path;
        let directory = main.with_file_name(String::from_utf8_lossy(directory).replace('\\', "/"));
        let entries =
            snapshot.file_system.read_dir(&find_any_case(&*snapshot.file_system, &directory));
        for entry in entries.into_iter().flatten() {
            let name = entry.name.to_string_lossy().into_owned();
            match entry.file_type {
                FileType::Directory => self.add(name, CompletionKind::Directory, None, None),
                _ if name.to_ascii_lowercase().ends_with(".inc") => {
                    self.add(name, CompletionKind::File, None, None)
                }
                _ => {}
            }
        }
    }
}

fn summarize_line(line: &[u8]) -> String {
    const MAX_BYTES: usize = 120;
    let line = line.trim_ascii();
    String::from_utf8_lossy(&line[..line.len().min(MAX_BYTES)]).into_owned()
}

impl Completion {
    /// Returns the Markdown for [`Completion::manual_entry`].
    pub fn describe_manual_entry(index: usize) -> Option<String> {
        Some(manual::entries().nth(index)?.to_markdown("mmbasic"))
    }
}
