//! The API for declaring a builtin. The engine sees a builtin only through its [`Builtin`] record.
//!
//! ```text
//! /// The manual entry, and optionally an example: see `Documentation`.
//! #[command("PAGE COPY from TO to [, when]", "OTHER SPELLING from, to")]
//! #[missing_arguments("Argument count")]  optional: the error for too few, by default "Syntax"
//! #[surplus_arguments(Ignored)]           optional: see `Surplus`
//! #[availability(Firmware6)]  optional, or another `Availability`
//! #[properties(Pollable)]     optional: see `Property`
//! fn copy_page(vm: &mut Vm, from: IntInRange<0, 60>, to: Lazy, when: Option<KeywordArgument>)
//!     -> Result<()> { ... }
//! ```
//!
//! - The form is `command`, `function` or `assignment` (whose value is the first parameter).
//!   `mmbasic_syntax::Signature` defines how the keyword is extracted from the syntax line. A
//!   sub-keyword (`MATH SET`, `MM.INFO(MODE`, `OPTION TAB`) is a separate builtin, in any module.
//! - `vm` is optional. The other parameters have types from [`params`], and are evaluated left to
//!   right. An invalid argument count raises an error before any argument is evaluated.
//!   `#![missing_arguments("...")]` before the first declaration sets that message for all of them.
//! - The return type is one from [`output`], or a `Result` of one. `fail!("...")` returns a BASIC
//!   error.
//! - Draw through `vm.video()`, which opens the window and charges for the drawing, or through
//!   `vm.console_video()`. Charge other data-dependent work with `vm.charge_work(unit, amount)`,
//!   at the builtin's own rate, or with `vm.charge(rate, amount)`. Play sound through
//!   `vm.mixer()`. `Vm` also provides waiting, the console and interrupts, and its `BuiltinState`
//!   holds data that persists between calls.
//! - A builtin whose type depends on its arguments, or that does not evaluate them all, takes only
//!   `arguments: &mut Arguments` and returns its own `BoundExpr`, as `ABS` does.
//! - [`Builtin::overloads`] describes the Rust parameters. If they do not describe the BASIC
//!   arguments, add one `#[parameters(name: Type, ...)]` for each overload, after `#[properties]`.
//!   A final `#[keywords(predicate)]` identifies the bare keywords that are accepted, as for `RGB`.

mod arity;
mod declare;
mod documentation;
pub mod output;
pub mod params;
mod table;

pub use arity::Surplus;
pub use declare::{Builtin, Property};
pub use documentation::Documentation;
pub use params::{Arguments, Parameter, ParameterKind, ParameterType};
pub use table::BuiltinTable;
