//! Source text that has no effect on its statement.
//!
//! The firmware reads each item of a statement only as far as it needs to. The parser records what
//! is left, so that tools can warn of it. The AST does not contain it.

use crate::ast::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IgnoredText {
    pub span: Span,
    pub reason: IgnoreReason,
}

/// The position of ignored text in its statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IgnoreReason {
    /// It starts with a `)` that closes nothing, or with a comma where no list is read.
    AfterExpression,
    /// It follows the variable of INC, FOR, NEXT, READ, INPUT or ERASE, or INPUT's prompt.
    AfterVariable,
    /// It follows the name in a declaration or a parameter.
    AfterDeclaredName,
    /// It follows `AS type`.
    AfterType,
    /// It follows a string or a list that is an initial value, or starts with a surplus `)`.
    AfterInitialValue,
    /// It follows the initial value of a number, and a CMM2 rejects it.
    AfterNumericValue,
    /// It is the LENGTH of a variable that is not declared as a string.
    LengthOfNumber,
    /// It is `= value` after a parameter.
    DefaultValue,
    /// It follows the bracket that closes a list of arguments or parameters.
    AfterBracketedList,
    /// It follows the label of GOTO, GOSUB, ON or RESTORE.
    AfterLabel,
    /// It follows a keyword that takes no argument, such as ENDIF or DO.
    AfterKeyword,
    /// It is an operator with no left operand, as the second `=` of `a == b` is. The text has an
    /// effect: the missing operand is read as 0.
    MissingOperand,
}
