//! The description of the name or keyword under the cursor, as Markdown.

use mmbasic_syntax::{Token, TokenKind, tokens};

use super::cursor::tokenize_statement;
use super::document::Document;
use super::position::{Position, Range};
use super::symbols::{Access, Namespace, SymbolKind};
use crate::manual::{self, Entry};

/// The most tokens in the keyword of a function, as in `MM.INFO(OPTION FLOW CONTROL`.
pub(super) const MAX_KEYWORD_TOKENS: usize = 6;
/// The most comment lines above a definition that are shown.
const MAX_COMMENT_LINES: usize = 20;

/// Returns `lines` as a code block, whose fence is longer than any run of backticks in them.
fn format_code_block(lines: &[&[u8]]) -> String {
    let lines: Vec<_> =
        lines.iter().map(|line| String::from_utf8_lossy(line.trim_ascii())).collect();
    let code = lines.join("\n");
    let longest_run = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}mmbasic\n{code}\n{fence}")
}

impl Document {
    /// Returns the range of the name or keyword at `position`, and its description.
    pub fn describe(&self, position: Position) -> Option<(Range, String)> {
        if let Some(occurrence) =
            self.find_occurrence(position).filter(|item| item.access != Access::Ambiguous)
        {
            return Some((
                occurrence.to_range(self.program()),
                self.describe_symbol(occurrence.symbol),
            ));
        }
        let (line, offset) = self.resolve_position(position);
        let tokens = tokenize_statement(line, offset);
        let index =
            tokens.iter().position(|token| (token.span.start..token.span.end).contains(&offset))?;
        let entry = self.find_entry(&tokens, index)?;
        Some((
            self.to_range(position.line_number(), tokens[index].span),
            entry.to_markdown("mmbasic"),
        ))
    }

    /// Returns the definition's line with the comments directly above it, and the kind of `symbol`.
    pub(super) fn describe_symbol(&self, symbol: usize) -> String {
        let (program, definition) = (self.program(), self.symbols().get_definition(symbol));
        let file = &program.files()[definition.file];
        let above = (1..definition.line_number).rev().map(|number| file.line(number));
        let is_comment = |line: &&[u8]| {
            tokens(line)
                .next()
                .is_some_and(|first| first.kind == TokenKind::Comment || first.is("REM"))
        };
        let mut lines: Vec<_> = above.take_while(is_comment).take(MAX_COMMENT_LINES).collect();
        lines.reverse();
        lines.push(definition.line(program));
        let symbol = &self.symbols().symbols[symbol];
        let scope = match symbol.namespace {
            _ if symbol.kind == SymbolKind::Parameter => "",
            Namespace::Variables(None) if definition.access != Access::Declaration => {
                "Undeclared global "
            }
            Namespace::Variables(None) => "Global ",
            Namespace::Variables(Some(_)) => "Local ",
            _ => "",
        };
        let noun = match symbol.kind {
            SymbolKind::Sub => "SUB",
            SymbolKind::Function => "FUNCTION",
            SymbolKind::Variable => "variable",
            SymbolKind::Array => "array",
            SymbolKind::Constant => "constant",
            SymbolKind::Parameter => "Parameter",
            SymbolKind::Label => "Label",
            SymbolKind::Structure => "TYPE",
            SymbolKind::Member => "Member",
        };
        format!("{}\n\n{scope}{noun}", format_code_block(&lines))
    }

    /// Returns the manual entry of the keyword that `tokens[index]` is part of. `tokens` start a
    /// statement.
    fn find_entry(&self, tokens: &[Token], index: usize) -> Option<Entry> {
        let find_builtin = |start: usize, is_statement| {
            let (id, token_count) = self.program().find_builtin(&tokens[start..], is_statement)?;
            (index < start + token_count).then(|| manual::get_builtin_entry(id))
        };
        let starts = index.saturating_sub(MAX_KEYWORD_TOKENS)..=index;
        find_builtin(0, true)
            .or_else(|| starts.rev().find_map(|start| find_builtin(start, false)))
            .or_else(|| find_statement_entry(tokens, index))
    }
}

/// Returns the entry of the statement `tokens`, if the grammar parses it and has `tokens[index]` in
/// its syntax.
fn find_statement_entry(tokens: &[Token], index: usize) -> Option<Entry> {
    // Without spaces, `END IF` is ENDIF and `#` joins its directive.
    let upper = |token: &Token| {
        if token.is("?") {
            "PRINT".to_owned()
        } else {
            String::from_utf8_lossy(token.text).to_ascii_uppercase()
        }
    };
    let count_matched_tokens = |line: &str| {
        let keyword: String = line
            .chars()
            .take_while(|&c| c.is_ascii_uppercase() || "# ".contains(c))
            .filter(|&c| c != ' ')
            .collect();
        (1..=tokens.len().min(3))
            .find(|&count| tokens[..count].iter().map(upper).collect::<String>() == keyword)
    };
    let matches = manual::statement_entries().filter_map(|entry| {
        Some((entry.syntax.iter().filter_map(|line| count_matched_tokens(line)).max()?, entry))
    });
    let (token_count, entry) = matches.max_by_key(|(token_count, _)| *token_count)?;
    let word = upper(&tokens[index]);
    let is_in_syntax =
        || entry.syntax.iter().any(|line| line.split([' ', '[', ']']).any(|part| part == word));
    (index < token_count || tokens[index].text[0].is_ascii_alphabetic() && is_in_syntax())
        .then_some(entry)
}
