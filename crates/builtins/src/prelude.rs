//! The imports that most modules of builtins need.

pub(crate) use mmbasic_cmm2::{BasicError, Time, check_range};
pub(crate) use mmbasic_interp::builtin::params::{
    Arguments, IntInRange, Interrupt, KeywordArgument, Lazy, Rest, ScalarOrArray,
};
pub(crate) use mmbasic_interp::builtin::{
    Array, FrameEnd, InlineString, InterruptSource, Poll, Result, Slot, StringView, Value,
    ValueType, Variable, Vm, WorkUnit,
};
pub(crate) use mmbasic_interp::{builtins, cost};

pub(crate) use crate::state::StateAccess;

/// Returns a BASIC error whose message is formatted as by `format!`.
macro_rules! fail {
    ($($message:tt)*) => {
        return Err(::mmbasic_cmm2::BasicError::new(format!($($message)*)).into())
    };
}
