//! Limits on the size of a program. Each is at least that of a real CMM2.

/// A program with all its includes, before and after `#DEFINE`. A CMM2 holds 512 KB.
pub const MAX_SOURCE_BYTES: usize = 8 << 20;

/// One line, before and after `#DEFINE`. A CMM2 takes 255.
pub const MAX_LINE_BYTES: usize = 16 << 10;

/// `#INCLUDE` lines in one program.
pub const MAX_INCLUDES: usize = 1000;

/// `#DEFINE` lines in one program, as on a CMM2.
pub const MAX_DEFINES: usize = 256;

/// TYPE blocks in one program. A CMM2 takes 32.
pub const MAX_STRUCTURES: usize = 256;

/// The bracket depth. With [`MAX_OPERATORS`] it bounds the depth of every AST.
pub const MAX_NESTING: usize = 128;

/// Operators and member accesses in one statement.
pub const MAX_OPERATORS: usize = 1000;

/// A name without its suffix, as on a CMM2.
pub const MAX_NAME_BYTES: usize = 32;
/// The arguments of a CSUB or a CFUNCTION.
pub const MAX_CSUB_ARGUMENTS: usize = 10;
