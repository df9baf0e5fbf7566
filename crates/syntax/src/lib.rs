//! Converts source text to a flat list of statements and their ASTs.
//!
//! [`Program::load`] does what the firmware does before a run: it applies the directives, splits
//! lines into statements, and indexes routines, labels and fonts. Nothing else is checked then. A
//! statement is parsed when [`Program::parse_statement`] first requests it, so a syntax error in unreachable
//! text has no effect. [`visit`] traverses the result.
//!
//! Invariant: this crate depends on no value type, device or host file system. Builtins are known
//! only by the [`Signature`]s passed in.

pub mod ast;
mod block_links;
mod head;
mod highlight;
mod ignored;
pub mod keyword_table;
mod keywords;
mod lexer;
mod limits;
mod load;
mod parse;
mod program;
mod reparse;
mod source;
pub mod visit;

pub use head::{Kind, STATEMENT_KEYWORDS};
pub use highlight::Class;
pub use ignored::{IgnoreReason, IgnoredText};
pub use keyword_table::{Availability, BuiltinId, Form, KeywordTable, Signature};
pub use lexer::{Token, TokenKind, tokens, tokens_in};
pub use limits::*;
pub use load::{LoadError, stored_len};
pub use parse::parse_number;
pub use program::{MachineCode, Program, Routine, RoutineKind, Statement};
pub use source::{Location, SourceFile, decode_text};
