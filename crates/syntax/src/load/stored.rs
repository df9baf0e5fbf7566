//! The length of text in the firmware's tokenised form. The firmware scans it byte by byte, so this
//! determines the cost of a statement or a block scan on a board.

use crate::keyword_table::KeywordTable;
use crate::lexer::{Token, TokenKind, kind_at, tokens};

/// Returns the length of a line's start marker and of the tag that records its file and number.
pub(super) fn measure_line_overhead(number: u32, include_name: Option<&str>) -> u32 {
    let digits = number.max(1).ilog10() + 1;
    3 + digits + include_name.map_or(0, |name| name.len() as u32 + 1)
}

/// The bytes that the firmware stores for an expression, each keyword and operator being one.
pub fn stored_len(keyword_table: &KeywordTable, expression: &[u8]) -> u32 {
    measure_statement(keyword_table, &tokens(expression).collect::<Vec<_>>(), 0)
}

/// Returns the tokenised length of a statement whose first `command_token_count` tokens take one
/// byte.
pub(super) fn measure_statement(
    keyword_table: &KeywordTable,
    tokens: &[Token],
    command_token_count: usize,
) -> u32 {
    let mut bytes = u32::from(command_token_count > 0);
    let mut index = command_token_count;
    while let Some(token) = tokens.get(index) {
        bytes +=
            u32::from(index > command_token_count && tokens[index - 1].keeps_space_before(token));
        index += 1;
        let bracketed = kind_at(tokens, index) == Some(TokenKind::Open);
        bytes += match token.kind {
            TokenKind::Word if keyword_table.is_function_word(token.text, bracketed) => {
                index += usize::from(bracketed);
                1
            }
            TokenKind::Word
            | TokenKind::Integer
            | TokenKind::Float
            | TokenKind::BitPattern
            | TokenKind::String => token.text.len() as u32,
            _ => 1,
        };
    }
    bytes
}
