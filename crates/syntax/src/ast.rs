//! The abstract syntax tree of one statement.
//!
//! The AST is purely syntactic. Whether `a(1)` is an array element or a FUNCTION call, and the type
//! of `a`, are resolved when the statement is bound.

use std::rc::Rc;

use crate::keyword_table::BuiltinId;

/// A byte range in the text of the statement's line, as [`crate::Program::line_text`] returns it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn whole(text: &[u8]) -> Span {
        Span { start: 0, end: text.len() as u32 }
    }

    /// Returns the span from the start of `self` to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }

    pub fn of(self, line: &[u8]) -> &[u8] {
        &line[self.start as usize..self.end as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Float,
    Integer,
    String,
}

/// A variable, routine or label as it was written.
#[derive(Clone, Debug, PartialEq)]
pub struct Name {
    /// Upper case, without the suffix.
    pub text: Rc<str>,
    pub suffix: Option<Type>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Prefix {
    Minus,
    Plus,
    Not,
    Inv,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Power,
    Multiply,
    Divide,
    IntegerDivide,
    Mod,
    Add,
    Subtract,
    ShiftLeft,
    ShiftRight,
    ShiftRightSigned,
    Less,
    Greater,
    LessOrEqual,
    GreaterOrEqual,
    NotEqual,
    Equal,
    And,
    Or,
    Xor,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ExprKind {
    Integer(i64),
    Float(f64),
    /// The bytes between the quotes. OPTION ESCAPE is applied when binding.
    String(Vec<u8>),
    Reference(Reference),
    /// A builtin function, or a bare value such as `PI`.
    Builtin(BuiltinCall),
    Prefix(Prefix, Box<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
    /// Kept because `(a)` is passed by value.
    Bracketed(Box<Expr>),
    /// The absent right operand of `a * * b` or `a == b`. Its value is 0.
    MissingOperand,
    Invalid(Box<InvalidExpr>),
}

/// Text that fails when it is evaluated. The firmware parses as it evaluates, so such text has no
/// effect on a statement that does not evaluate it.
#[derive(Clone, Debug, PartialEq)]
pub struct InvalidExpr {
    /// The valid part, which is evaluated before `error` is raised.
    pub evaluated: Option<Expr>,
    /// Whether a type mismatch between `evaluated` and its consumer takes precedence over `error`.
    pub is_type_checked: bool,
    pub error: SyntaxError,
}

impl Expr {
    /// Returns an expression that evaluates `evaluated` and then raises `error`.
    pub(crate) fn invalid(evaluated: Option<Expr>, error: SyntaxError) -> Expr {
        let span = evaluated.as_ref().map_or(error.span, |expr| expr.span);
        let invalid = InvalidExpr { evaluated, is_type_checked: false, error };
        Expr { kind: ExprKind::Invalid(Box::new(invalid)), span }
    }

    /// Returns an expression that raises `error` after `self` is evaluated and its type checked.
    pub(crate) fn followed_by(self, error: SyntaxError) -> Expr {
        let span = self.span;
        let invalid = InvalidExpr { evaluated: Some(self), is_type_checked: true, error };
        Expr { kind: ExprKind::Invalid(Box::new(invalid)), span }
    }

    /// Returns the first syntax error that evaluation reaches, outside argument lists.
    pub fn find_error(&self) -> Option<&SyntaxError> {
        match &self.kind {
            ExprKind::Prefix(_, inner) | ExprKind::Bracketed(inner) => inner.find_error(),
            ExprKind::Binary(_, left, right) => left.find_error().or_else(|| right.find_error()),
            ExprKind::Invalid(invalid) => {
                invalid.evaluated.as_ref().and_then(Expr::find_error).or(Some(&invalid.error))
            }
            _ => None,
        }
    }
}

/// `a`, `a(i, j)`, `a()` or `a(i).x(2).y`: a variable, an element, a whole array or a FUNCTION call.
#[derive(Clone, Debug, PartialEq)]
pub struct Reference {
    pub name: Name,
    /// `None` without brackets; empty for `a()`.
    pub arguments: Option<Vec<Argument>>,
    /// What follows a `.` after the closing bracket.
    pub member: Option<Box<Reference>>,
    pub span: Span,
}

impl Reference {
    /// Whether it ends in empty brackets, as `a()` and `a(i).b()` do.
    pub fn is_whole_array(&self) -> bool {
        match &self.member {
            Some(member) => member.is_whole_array(),
            None => self.arguments.as_ref().is_some_and(Vec::is_empty),
        }
    }
}

/// One item of an argument list.
#[derive(Clone, Debug, PartialEq)]
pub struct Argument {
    pub value: ArgumentValue,
    /// Written with a leading `#`, which is in neither `value` nor `text`.
    pub hash: bool,
    /// The item as the firmware stores it: upper case outside quotes, trimmed, single spaces.
    /// Builtins read bare words (`B`, `PULLUP`, `CM`, `OUTPUT`) from here.
    pub text: Rc<[u8]>,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ArgumentValue {
    Omitted,
    Expr(Expr),
    /// Not an expression. That is an error only if something evaluates it.
    Unparsed(SyntaxError),
}

/// A use of an entry of the builtin table. The words that chose the entry are not arguments.
/// In `NAME(a, b) = v` and `NAME = v` forms, `v` comes **first**.
#[derive(Clone, Debug, PartialEq)]
pub struct BuiltinCall {
    pub id: BuiltinId,
    pub arguments: Vec<Argument>,
}

/// Why a statement or argument does not parse.
#[derive(Clone, Debug, PartialEq)]
pub struct SyntaxError {
    /// The firmware's message, such as "Expression syntax".
    pub message: String,
    /// Advice for the diagnostic. A BASIC program cannot see it.
    pub hint: Option<String>,
    pub span: Span,
}

/// The jump target of GOTO, GOSUB, RESTORE or ON.
#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    /// A lone name.
    Label(Name),
    Computed(Expr),
}

#[derive(Clone, Debug, PartialEq)]
pub enum TypeName {
    Basic(Type),
    Structure(Name),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    Dim,
    Local,
    Static,
    Redim { preserve: bool },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Declaration {
    pub name: Name,
    /// Empty for a scalar.
    pub bounds: Vec<Expr>,
    /// Evaluated only if the variable is a string.
    pub length: Option<Expr>,
    /// From the list's leading type word or this item's `AS`.
    pub type_name: Option<TypeName>,
    pub initial: Option<Initial>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Initial {
    One(Expr),
    /// `= (a, b, ...)` on an array or a structure.
    List(Vec<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passing {
    Automatic,
    ByValue,
    ByReference,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    pub name: Name,
    pub is_array: bool,
    pub type_name: Option<TypeName>,
    pub passing: Passing,
}

/// The first statement of a SUB or FUNCTION.
#[derive(Clone, Debug, PartialEq)]
pub struct Header {
    pub name: Name,
    pub parameters: Vec<Parameter>,
    pub result: Option<TypeName>,
    /// The bounds in `AS FLOAT(2, 2)`. Empty unless they follow INTEGER or FLOAT.
    pub result_bounds: Vec<Expr>,
}

/// What follows END.
#[derive(Clone, Debug, PartialEq)]
pub enum EndArgument {
    /// NOEND, which skips SUB MM.END.
    NoEnd,
    /// A line to run after the program has ended.
    Command(Expr),
}

#[derive(Clone, Debug, PartialEq)]
pub enum CaseItem {
    Value(Expr),
    Range(Expr, Expr),
    /// `IS op v` or `op v`. The selector is the first operand of an expression, so the operations
    /// apply to it from left to right: `IS > 1 AND b` is `(selector > 1) AND b`.
    Is(Vec<(Operator, Expr)>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum LoopTest {
    While(Expr),
    Until(Expr),
}

#[derive(Clone, Debug, PartialEq)]
pub enum PrintItem {
    Value(Expr),
    Comma,
    Semicolon,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Stmt {
    /// With or without LET.
    Assign {
        target: Reference,
        value: Expr,
    },
    /// INC and CAT.
    Increment {
        target: Reference,
        amount: Option<Expr>,
    },
    Declare {
        storage: Storage,
        items: Vec<Declaration>,
    },
    Const(Vec<(Name, Expr)>),
    Erase(Vec<Name>),
    /// Any IF. What follows THEN and ELSE on its line are statements of their own.
    If(Expr),
    ElseIf(Expr),
    Else,
    EndIf,
    Select(Expr),
    Case(Vec<CaseItem>),
    CaseElse,
    EndSelect,
    For {
        counter: Reference,
        start: Expr,
        limit: Expr,
        step: Option<Expr>,
    },
    Next(Vec<Reference>),
    /// DO or WHILE.
    Do(Option<LoopTest>),
    /// LOOP or WEND.
    Loop(Option<LoopTest>),
    ExitFor,
    ExitDo,
    /// EXIT or EXIT DO followed by other text. The error is raised only if a DO loop is active.
    InvalidExitDo(SyntaxError),
    /// EXIT FOR followed by other text. The error is raised only if a FOR loop is active.
    InvalidExitFor(SyntaxError),
    ContinueFor,
    ContinueDo,
    Goto(Target),
    Gosub(Target),
    On {
        selector: Expr,
        gosub: bool,
        targets: Vec<Target>,
    },
    Sub(Header),
    Function(Header),
    /// END SUB, EXIT SUB and RETURN.
    Return,
    /// END FUNCTION and EXIT FUNCTION.
    EndFunction,
    InterruptReturn,
    /// A statement that is neither a command nor an assignment.
    CallSub {
        name: Name,
        arguments: Vec<Argument>,
    },
    /// `CALL name$ [, arguments]`.
    CallByName {
        name: Expr,
        arguments: Vec<Argument>,
    },
    Execute(Expr),
    /// Items keep their case in `text` where the firmware's loader does.
    Data(Vec<Argument>),
    Read(Vec<Reference>),
    Restore(Option<Target>),
    /// PRINT, `?` and a kept MMDEBUG. The comma after `#n` is not an item.
    Print {
        file: Option<Expr>,
        items: Vec<PrintItem>,
    },
    /// `question` is true if "? " follows the prompt.
    Input {
        file: Option<Expr>,
        prompt: Option<Expr>,
        question: bool,
        targets: Vec<Reference>,
    },
    LineInput {
        file: Option<Expr>,
        prompt: Option<Expr>,
        target: Reference,
    },
    /// `command_line` is the raw text after the comma, in its own case.
    Run {
        file: Option<Expr>,
        command_line: Vec<u8>,
    },
    End(Option<EndArgument>),
    /// A CSUB, DEFINEFONT or TYPE block. The loader has read it, and execution skips it.
    Definition,
    Command(BuiltinCall),
}
