//! The cost model: estimated execution times on a generation 2 board at 480 MHz.
//!
//! The firmware stores a program as text and parses it again on every execution, so parsing
//! dominates: names cost per character, argument lists per byte copied, and a builtin's call costs
//! far more than its computation. `bind::costs` determines where each constant applies.
//!
//! The constants here price that parsing, and have a board's evidence. `tests/timings/fit.py` writes
//! each *fitted* one from published timings, and requires its doc comment to be one line. No timing
//! isolates a *held* one, so the fit keeps its value and the others absorb its error.
//!
//! Work that depends on a program's data is an amount times a [`Rate`], which has its own
//! [`Evidence`]. `docs/cost-model.md` lists the model's errors.

mod builtin;
mod drawing;
mod evidence;
mod rates;

pub use builtin::{BuiltinCost, WorkUnit};
pub use drawing::{Transfer, itemize_drawing, itemize_transfer};
pub use evidence::{Evidence, TimeByEvidence};
pub use rates::*;

// Statements, in nanoseconds.

/// Held. Dispatching any statement, and the checks after it.
pub const STATEMENT: i64 = 300;
/// Held. Each byte scanned to find the end of a statement, whether it is executed or not.
pub const WALKED_BYTE: i64 = 9;
/// Fitted. Each statement skipped by a false IF, a CASE, or the search for a loop's end.
pub const SKIPPED_STATEMENT: i64 = 79;
/// Fitted. An assignment: finding the `=`, entering the evaluator, and storing the value.
pub const ASSIGNMENT: i64 = 558;
/// Fitted. INC, besides splitting its text.
pub const INC: i64 = 254;
/// Fitted. IF or ELSEIF, besides its text.
pub const IF: i64 = 482;
/// Fitted. Each byte of an IF statement, which is split at THEN and ELSE before it is evaluated.
pub const IF_BYTE: i64 = 222;
/// Fitted. SELECT CASE, and each CASE that it tests.
pub const CASE: i64 = 568;
/// Fitted. NEXT, DO, LOOP, EXIT or CONTINUE.
pub const NEXT: i64 = 289;
/// Fitted. A loop's WHILE or UNTIL, besides its expression.
pub const LOOP_TEST: i64 = 439;
/// Fitted. GOTO or GOSUB, besides the label's characters.
pub const JUMP: i64 = 1_043;

// Expressions, in nanoseconds.

/// Fitted. Looking up a variable or CONST, besides the characters of its name.
pub const VARIABLE: i64 = 708;
/// Fitted. Hashing, copying, comparing and skipping one character of a name.
pub const NAME_CHARACTER: i64 = 58;
/// Fitted. Within a routine, the search of the locals that precedes each name's global lookup.
pub const LOCALS_FIRST: i64 = 53;
/// Fitted. A number or quoted string, besides its characters.
pub const LITERAL: i64 = 89;
/// Fitted. Each character of a number.
pub const DIGIT: i64 = 106;
/// Fitted. The extra cost of a numeric literal with a decimal point or an exponent.
pub const FRACTION: i64 = 166;
/// Fitted. Any operator: mostly fetching its right operand, as the arithmetic is nearly free.
pub const OPERATOR: i64 = 558;
/// Fitted. The extra cost of `^` over `OPERATOR`.
pub const POWER: i64 = 1_079;
/// Fitted. The extra cost of `\` and MOD: the processor has no 64-bit division instruction.
pub const LONG_DIVISION: i64 = 113;
/// Fitted. A conversion between a 64-bit integer and a float, which is done in software.
pub const CONVERSION: i64 = 192;
/// Fitted. An array element, besides its name and its list of subscripts.
pub const ELEMENT: i64 = 485;

// Builtins, in nanoseconds.

/// Fitted. Each byte of an argument or subscript list, which is copied as it is split.
pub const SPLIT_BYTE: i64 = 95;
/// Fitted. Each item of an argument or subscript list.
pub const ARGUMENT: i64 = 485;
/// Held. Each byte between the brackets of a function or array, scanned and copied first.
pub const COPIED_BYTE: i64 = 30;
/// Fitted. Calling a builtin function that has brackets.
pub const FUNCTION: i64 = 845;
/// Fitted. Allocating a temporary buffer, for a function's argument text or for a string.
pub const TEMPORARY: i64 = 372;
/// Fitted. Freeing the temporary buffers, once per statement that allocated any.
pub const TIDYING: i64 = 546;
/// Fitted. A function without brackets, such as PI.
pub const VALUE: i64 = 587;
/// Fitted. A builtin command.
pub const COMMAND: i64 = 1_405;
/// Fitted. The extra cost of a transcendental function over `FUNCTION`, measured with SIN.
pub const TRANSCENDENTAL: i64 = 655;
/// Fitted. Formatting a number as text.
pub const NUMBER_TO_TEXT: i64 = 1_664;

// Routines, in nanoseconds.

/// Fitted. Calling a SUB or FUNCTION, besides its name and its argument and parameter lists.
pub const CALL: i64 = 5_551;
/// Held. END SUB, END FUNCTION or RETURN.
pub const RETURN: i64 = 300;
/// Fitted. The extra cost of calling a FUNCTION rather than a SUB.
pub const RESULT: i64 = 4_821;
/// Fitted. Creating and removing a parameter.
pub const PARAMETER: i64 = 722;
/// Fitted. Creating and removing a LOCAL, or declaring anything else.
pub const DECLARATION: i64 = 2_265;
/// Fitted. Allocating the storage of a LOCAL array.
pub const ALLOCATION: i64 = 3_029;
