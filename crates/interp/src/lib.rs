//! A tree-walking MMBasic interpreter that knows what each statement would cost on a CMM2.
//!
//! A program is a flat list of statements. When one is first reached, `bind` turns its AST into a
//! handler over typed `nodes`, which hold addresses instead of names. `vm` caches the handlers,
//! dispatches them, and polls the devices at safepoints. `docs/architecture.md` has the code map.
//!
//! Invariant: this crate names no builtin and never calls the operating system.

mod bind;
mod clock;
pub mod cost;
mod error;
mod host;
mod input_log;
mod interpreter;
mod nodes;
mod options;
pub mod profile;
mod value;
mod variables;
mod vm;

pub use bind::costs::{estimate_element, estimate_name};
pub use bind::estimate::StatementCost;
pub use error::{BacktraceFrame, ResumeAction, RunOutcome, UncaughtError};
pub use host::{ClockKind, Host, HostEvent, SampleCallback, Settings, StdinRead, TerminalControl};
pub use input_log::{InputLog, InputRecord, Progress, RecordedInput};
pub use interpreter::{Interpreter, StoppedProgram};
pub use value::{format, scan};
pub use vm::KeyWait;

/// What a debugger needs, besides the methods of [`Interpreter`] and [`StoppedProgram`].
pub mod debug {
    pub use crate::bind::inspection::Evaluation;
    pub use crate::interpreter::debugging::{CallKind, NamedVariable, StackFrame};
    pub use crate::value::Value;
    pub use crate::variables::{Array, Slot, ValueType, Variable};
    pub use crate::vm::{DebugEvent, StatementEntry, is_debug_point};
}

/// Everything that a builtin is declared with. Front ends need only [`builtin::BuiltinTable`].
pub mod builtin {
    pub use crate::bind::builtin::*;
    pub use crate::bind::{BindResult, Binder};
    pub use crate::cost::WorkUnit;
    pub use crate::error::{Error, Eval, Result, SpannedError, Trap, UnwindReason, WithSpan};
    pub use crate::nodes::{
        BoundExpr, BoxedCondition, Condition, DirectOrBoxed, Evaluate, Node, Number, Str,
        with_direct_or_boxed,
    };
    pub use crate::profile::{BranchCounter, FrameEnd, Poll};
    pub use crate::value::{
        Arithmetic, InlineString, MAX_STRING, StringView, Value, expected_number, rounding,
    };
    pub use crate::variables::{
        Array, Member, Slot, StringSlot, ValueType, Variable, VariableLayout,
    };
    pub use crate::vm::{
        BuiltinState, CallTableEntry, CallTableSlot, FIRST_PID_TICK, FirmwareCall, InterruptSource,
        OnError, SharedWord, Tick, Vm,
    };
}

/// The stack that the interpreter's thread needs for the deepest expressions in the deepest calls.
/// The host provides only the pages that are touched.
pub const STACK_BYTES: usize = 256 << 20;
