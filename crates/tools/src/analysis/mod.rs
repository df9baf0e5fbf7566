//! What an editor asks about source files, independent of any protocol.
//!
//! A [`Workspace`] holds the unsaved text of the open files, and loads a `Snapshot` of each program
//! that contains one. A [`Document`] is one open file within its program, and answers the queries
//! about a single file. Those that span programs, such as renaming, are the workspace's.
//!
//! Invariant: no query executes BASIC or writes a file, and any text is a valid input.

mod blocks;
mod completion;
mod cursor;
mod diagnostics;
mod document;
mod formatting;
mod hover;
mod inlay_hints;
mod navigation;
mod position;
mod references;
mod semantic_tokens;
mod signature;
mod snapshot;
mod symbols;
#[cfg(test)]
mod tests;
mod workspace;

pub use blocks::FoldingRange;
pub use completion::{Completion, CompletionKind};
pub use diagnostics::FileDiagnostic;
pub use document::Document;
pub use inlay_hints::InlayHint;
pub use navigation::OutlineItem;
pub use position::{Location, Position, Range, TextEdit};
pub use semantic_tokens::{SemanticToken, TokenType};
pub use signature::{Signature, SignatureHelp};
pub use symbols::{Access, SymbolKind};
pub use workspace::{Disk, Workspace};
