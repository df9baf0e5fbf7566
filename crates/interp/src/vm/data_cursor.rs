//! The position of READ among the program's DATA items.

use std::rc::Rc;

use mmbasic_cmm2::BasicError;
use mmbasic_syntax::ast::{Argument, Span, Stmt, SyntaxError};

use super::{StatementRef, Vm};
use crate::cost;
use crate::error::{Eval, SpannedError};

type ParsedStatement = Rc<Result<Stmt, SyntaxError>>;

/// The next item to read.
#[derive(Clone, Default)]
pub struct DataCursor {
    statement: usize,
    item: usize,
    /// The AST of `statement`, once that is known to be a DATA statement.
    ast: Option<ParsedStatement>,
}

pub fn get_data_items(ast: &ParsedStatement) -> Result<&[Argument], SpannedError> {
    match ast.as_ref().as_ref()? {
        Stmt::Data(items) => Ok(items),
        _ => Ok(&[]),
    }
}

impl DataCursor {
    /// Returns a cursor at the first DATA item in or after `statement`.
    pub(crate) fn starting_at(statement: usize) -> Self {
        Self { statement, ..Self::default() }
    }

    /// The statement of the item that was read last.
    pub(crate) fn statement(&self) -> usize {
        self.statement
    }
}

impl Vm {
    /// Charges the READ statement `current` for splitting the DATA statement that the cursor is in.
    pub(crate) fn charge_data_split(&mut self, current: StatementRef) {
        if self.program.data.ast.is_some() {
            let statement = self.program.code_cache.program.statement(self.program.data.statement);
            self.charge_keyword(current, "READ", cost::DATA_BYTE, statement.stored_len as usize);
        }
    }

    /// Advances the cursor, and returns the AST that holds the item and the item's index in it.
    /// `span` locates the error if there is no more DATA.
    pub(crate) fn read_data_item(
        &mut self,
        current: StatementRef,
        span: Span,
    ) -> Eval<(ParsedStatement, usize)> {
        loop {
            let cursor = &mut self.program.data;
            let Some(ast) = &cursor.ast else {
                let Some(statement) =
                    self.program.code_cache.program.find_next_data(cursor.statement)
                else {
                    return Err(self.raise(BasicError::new("No DATA to read"), span));
                };
                let searched_bytes =
                    self.program.code_cache.program.stored_distance(cursor.statement, statement);
                *cursor = DataCursor {
                    statement,
                    item: 0,
                    ast: Some(self.program.code_cache.program.parse_statement(statement)),
                };
                self.charge_keyword(
                    current,
                    "READ",
                    cost::DATA_SEARCH_BYTE,
                    searched_bytes as usize,
                );
                self.charge_data_split(current);
                continue;
            };
            if get_data_items(ast).map_or(1, <[_]>::len) > cursor.item {
                cursor.item += 1;
                return Ok((ast.clone(), cursor.item - 1));
            }
            *cursor = DataCursor::starting_at(cursor.statement + 1);
        }
    }
}
