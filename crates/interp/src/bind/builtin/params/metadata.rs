//! The description of a builtin's parameters that the binder, the checker and editors read.
//!
//! Each Rust parameter type supplies a [`ParameterType`] through `Param::TYPE`, and `builtins!`
//! adds the name. The description therefore cannot disagree with how the argument is bound.

use std::ops::RangeInclusive;

/// One parameter of a builtin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parameter {
    pub name: &'static str,
    pub ty: ParameterType,
}

impl Parameter {
    /// Describes the Rust parameter `identifier`, without the `_` that marks it as unused.
    pub const fn new(identifier: &'static str, ty: ParameterType) -> Self {
        let is_unused = identifier.as_bytes()[0] == b'_';
        Self { name: identifier.split_at(is_unused as usize).1, ty }
    }
}

/// The arguments that a parameter accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParameterType {
    pub kind: ParameterKind,
    /// The minimum and maximum of an integer, if the Rust type checks them.
    pub range: Option<(i64, i64)>,
    /// Whether the argument may be omitted or left empty.
    pub is_optional: bool,
    /// Whether the parameter takes all the remaining arguments, of which there may be none.
    pub is_repeated: bool,
    /// Whether a numeric array, written `a()`, may replace a number.
    pub accepts_array: bool,
}

impl ParameterType {
    /// Returns the type of one required argument of this `kind`.
    pub const fn new(kind: ParameterKind) -> Self {
        Self { kind, range: None, is_optional: false, is_repeated: false, accepts_array: false }
    }
}

/// How an argument is interpreted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParameterKind {
    Float,
    /// A numeric expression, rounded to an integer.
    Integer,
    String,
    /// An expression of any type.
    Expression,
    /// A scalar variable or an array element, which the builtin may write.
    ScalarVariable,
    /// A whole array, written `a()`.
    Array,
    /// A scalar variable, an array element or a whole array.
    Variable,
    /// One member of every element of an array of structures, written `a().member`.
    MemberArray,
    /// Source text that is never evaluated, such as `ON`.
    Keyword,
    /// A keyword such as `FRAMEBUFFER`, or else an expression or a variable.
    KeywordOrExpression,
    /// The name of a SUB, a label or a line number.
    Handler,
}

impl ParameterKind {
    /// Returns whether the builtin reads the argument's source text, which then need not be a valid
    /// expression or name a declared variable.
    pub fn reads_source_text(self) -> bool {
        matches!(
            self,
            Self::MemberArray | Self::Keyword | Self::KeywordOrExpression | Self::Handler
        )
    }
}

/// Returns the numbers of arguments that `parameters` accept. The maximum is `usize::MAX` if one is
/// repeated. An optional parameter before a required one counts, because its comma is needed.
pub fn count_arguments(parameters: &[Parameter]) -> RangeInclusive<usize> {
    let last_required = parameters
        .iter()
        .rposition(|parameter| !parameter.ty.is_optional && !parameter.ty.is_repeated);
    let is_variadic = parameters.iter().any(|parameter| parameter.ty.is_repeated);
    let max_count = if is_variadic { usize::MAX } else { parameters.len() };
    last_required.map_or(0, |index| index + 1)..=max_count
}
