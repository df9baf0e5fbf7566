//! The leading keywords of the statements that have their own grammar rule.
//!
//! The head is known from the first tokens alone. It is all that the loader and the block scans
//! look at, and it chooses the grammar rule for the rest.

use crate::lexer::{Token, TokenKind, UpperCaseWord, is_assignment, kind_at};

/// The classification of a statement for block matching.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// An IF that opens a block.
    If,
    LineIf,
    ElseIf,
    Else,
    EndIf,
    Select,
    Case,
    CaseElse,
    EndSelect,
    For,
    Next,
    /// DO or WHILE.
    Do,
    /// LOOP or WEND.
    Loop,
    Sub,
    Function,
    EndSub,
    EndFunction,
    Data,
    Other,
}

/// Blocks whose lines are data for the loader rather than statements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Block {
    Machine,
    Font,
    Structure,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Head {
    /// A builtin, an assignment or a SUB call.
    Plain,
    Let,
    Inc,
    Dim,
    Local,
    Static,
    Redim,
    Const,
    Erase,
    If,
    ElseIf,
    Else,
    EndIf,
    Select,
    Case,
    CaseElse,
    EndSelect,
    For,
    Next,
    Do,
    While,
    Loop,
    Wend,
    ExitFor,
    ExitDo,
    ContinueFor,
    ContinueDo,
    /// CONTINUE without FOR or DO, which only a prompt accepts.
    Continue,
    Goto,
    Gosub,
    On,
    Sub,
    Function,
    EndSub,
    EndFunction,
    Return,
    ExitFunction,
    InterruptReturn,
    Call,
    Execute,
    Data,
    Read,
    Restore,
    Print,
    Input,
    LineInput,
    Run,
    End,
    Rem,
    Open(Block),
    Close(Block),
}

macro_rules! heads {
    ($($first:literal $($second:literal)? => $head:expr,)*) => {
        /// The keywords of the statements that are not in the builtin table.
        pub const STATEMENT_KEYWORDS: &[&str] = &[$(concat!($first $(, " ", $second)?)),*];

        /// Returns the first matching head and its token count. Two-word heads are listed first.
        fn match_head(first: &str, second: Option<&Token>) -> Option<(Head, usize)> {
            match first {
                $($first $(if second.is_some_and(|token| token.is($second)))? => {
                    Some(($head, [$first $(, $second)?].len()))
                })*
                _ => None,
            }
        }
    };
}

heads! {
    "CALL" => Head::Call,
    "CASE" "ELSE" => Head::CaseElse,
    "CASE" => Head::Case,
    "CAT" => Head::Inc,
    "CFUNCTION" => Head::Open(Block::Machine),
    "CONST" => Head::Const,
    "CONTINUE" "DO" => Head::ContinueDo,
    "CONTINUE" "FOR" => Head::ContinueFor,
    "CONTINUE" => Head::Continue,
    "CSUB" => Head::Open(Block::Machine),
    "DATA" => Head::Data,
    "DEFINEFONT" => Head::Open(Block::Font),
    "DIM" => Head::Dim,
    "DO" => Head::Do,
    "ELSE" "IF" => Head::ElseIf,
    "ELSE" => Head::Else,
    "ELSEIF" => Head::ElseIf,
    "END" "CFUNCTION" => Head::Close(Block::Machine),
    "END" "CSUB" => Head::Close(Block::Machine),
    "END" "DEFINEFONT" => Head::Close(Block::Font),
    "END" "FUNCTION" => Head::EndFunction,
    "END" "IF" => Head::EndIf,
    "END" "SELECT" => Head::EndSelect,
    "END" "SUB" => Head::EndSub,
    "END" "TYPE" => Head::Close(Block::Structure),
    "END" => Head::End,
    "ENDIF" => Head::EndIf,
    "ERASE" => Head::Erase,
    "EXECUTE" => Head::Execute,
    "EXIT" "DO" => Head::ExitDo,
    "EXIT" "FOR" => Head::ExitFor,
    "EXIT" "FUNCTION" => Head::ExitFunction,
    "EXIT" "SUB" => Head::Return,
    "EXIT" => Head::ExitDo,
    "FOR" => Head::For,
    "FUNCTION" => Head::Function,
    "GOSUB" => Head::Gosub,
    "GOTO" => Head::Goto,
    "IF" => Head::If,
    "INC" => Head::Inc,
    "INPUT" => Head::Input,
    "IRETURN" => Head::InterruptReturn,
    "LET" => Head::Let,
    "LINE" "INPUT" => Head::LineInput,
    "LOCAL" => Head::Local,
    "LOOP" => Head::Loop,
    "MMDEBUG" => Head::Print,
    "NEXT" => Head::Next,
    "ON" => Head::On,
    "PRINT" => Head::Print,
    "?" => Head::Print,
    "READ" => Head::Read,
    "REDIM" => Head::Redim,
    "REM" => Head::Rem,
    "RESTORE" => Head::Restore,
    "RETURN" => Head::Return,
    "RUN" => Head::Run,
    "SELECT" "CASE" => Head::Select,
    "STATIC" => Head::Static,
    "SUB" => Head::Sub,
    "TYPE" => Head::Open(Block::Structure),
    "WEND" => Head::Wend,
    "WHILE" => Head::While,
}

impl Head {
    /// Returns the head of the statement `tokens`, and the number of tokens in that head.
    pub fn from_tokens(tokens: &[Token]) -> (Head, usize) {
        let found = tokens.first().and_then(|first| {
            let word = UpperCaseWord::new(first.text);
            match_head(str::from_utf8(word.bytes()).ok()?, tokens.get(1))
        });
        match found {
            Some((head, words)) if head.applies_to(tokens) => (head, words),
            _ => (Head::Plain, 0),
        }
    }

    /// Whether `tokens` use this head's keyword as a head, and not in a builtin or an assignment.
    fn applies_to(self, tokens: &[Token]) -> bool {
        let second_is = |word| tokens.get(1).is_some_and(|token| token.is(word));
        match self {
            _ if second_is("=") && tokens[0].is_name() && self.is_assignable() => false,
            Head::On => !second_is("ERROR") && !second_is("KEY"),
            Head::Read => tokens.len() != 2 || !(second_is("SAVE") || second_is("RESTORE")),
            Head::Print => !(tokens[0].is("MMDEBUG") && second_is("BREAK")),
            Head::Wend => tokens.len() == 1,
            Head::Open(Block::Structure) => kind_at(tokens, 1) == Some(TokenKind::Word),
            Head::Continue | Head::Redim | Head::Open(Block::Machine) => !is_assignment(tokens),
            _ => true,
        }
    }

    /// Whether `KEYWORD = value` assigns to a variable, as it does from firmware 7. It does not if
    /// the keyword is reserved everywhere, or if firmware 5 accepts an `=` after it.
    fn is_assignable(self) -> bool {
        use Head::*;
        !matches!(self, Else | For | Gosub | Goto | While | Case | Data | Do | EndIf | Rem | Run)
    }

    /// Whether firmware 5 allows the keyword as the name of a SUB or a label.
    pub fn is_unreserved(self) -> bool {
        matches!(self, Head::Plain | Head::Redim | Head::Wend | Head::Open(Block::Structure))
    }

    /// An IF is `Other` until the loader has seen its THEN.
    pub fn kind(self) -> Kind {
        match self {
            Head::ElseIf => Kind::ElseIf,
            Head::Else => Kind::Else,
            Head::EndIf => Kind::EndIf,
            Head::Select => Kind::Select,
            Head::Case => Kind::Case,
            Head::CaseElse => Kind::CaseElse,
            Head::EndSelect => Kind::EndSelect,
            Head::For => Kind::For,
            Head::Next => Kind::Next,
            Head::Do | Head::While => Kind::Do,
            Head::Loop | Head::Wend => Kind::Loop,
            Head::Sub => Kind::Sub,
            Head::Function => Kind::Function,
            Head::EndSub => Kind::EndSub,
            Head::EndFunction => Kind::EndFunction,
            Head::Data => Kind::Data,
            _ => Kind::Other,
        }
    }
}
