//! Recognises builtins in a token sequence.
//!
//! Firmware 5 has fewer keywords than this interpreter, and its programs use the others as names.
//! So a program's [`Keywords`] are the keyword table without the newer keywords that its names
//! shadow.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::rc::Rc;

use crate::keyword_table::{Availability, BuiltinId, Form, KeywordForm, KeywordTable, is_reserved};
use crate::lexer::{
    Token, TokenKind, UpperCaseWord, find_closing_bracket, is_assignment, kind_at, split_suffix,
    with_depth,
};

/// One way that a program uses a word as its own name.
#[derive(Clone, Copy, Debug)]
pub(crate) enum NameUse {
    Sub = 1,
    /// An array or a FUNCTION.
    Bracketed = 2,
    DeclaredScalar = 4,
    AssignedScalar = 8,
    ReadScalar = 16,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Lookup {
    Builtin {
        id: BuiltinId,
        form: Form,
        bracketed: bool,
        tokens: usize,
    },
    /// A builtin's first word, followed by none of its sub-keywords.
    UnknownForm,
    Name,
}

#[derive(Clone, Debug)]
pub(crate) struct Keywords {
    pub keyword_table: &'static KeywordTable,
    /// Sets of [`NameUse`], by upper-case name.
    uses: Rc<HashMap<Box<[u8]>, u8>>,
}

impl PartialEq for Keywords {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.keyword_table, other.keyword_table) && self.uses == other.uses
    }
}

impl Keywords {
    pub fn new(keyword_table: &'static KeywordTable) -> Self {
        Self { keyword_table, uses: Rc::default() }
    }

    /// Records that the program uses `word` as a name, if that could shadow a builtin.
    pub fn record_name(&mut self, word: &[u8], name_use: NameUse) {
        let name = UpperCaseWord::new(split_suffix(word).0);
        let is_keyword = |word: &[u8]| self.keyword_table.get_forms(word).is_some();
        let can_shadow = match name_use {
            NameUse::Bracketed => {
                is_keyword(name.bytes()) || is_keyword(&[name.bytes(), b"$"].concat())
            }
            _ => is_keyword(word),
        };
        if can_shadow && !self.has_use(word, name_use) {
            *Rc::make_mut(&mut self.uses).entry(name.bytes().into()).or_default() |= name_use as u8;
        }
    }

    fn has_use(&self, word: &[u8], name_use: NameUse) -> bool {
        let name = UpperCaseWord::new(split_suffix(word).0);
        self.uses.get(name.bytes()).is_some_and(|uses| uses & name_use as u8 != 0)
    }

    /// Returns the builtin that starts the statement `tokens`.
    pub fn find_statement(&self, tokens: &[Token]) -> Lookup {
        let Some(forms) = self.keyword_table.get_forms(tokens[0].text) else { return Lookup::Name };
        let assigns = is_assignment(tokens);
        let reserved = is_reserved(&forms.statements);
        let usable = |keyword: &&KeywordForm| match keyword.form {
            Form::Assignment
                if !keyword.is_bracketed() && kind_at(tokens, 1) == Some(TokenKind::Open) =>
            {
                false
            }
            Form::Assignment => assigns && (reserved || !self.is_shadowed(tokens[0].text, keyword)),
            // A CMM2 parses `box = 1` as an invalid BOX, so no working program means the command.
            _ if assigns => false,
            _ if keyword.is_bracketed() => starts_with_point(&tokens[1..]),
            _ => reserved || !self.is_shadowed(tokens[0].text, keyword),
        };
        let usable = forms.statements.iter().filter(usable);
        match find_longest_match(usable.clone(), tokens) {
            Some(found) => found,
            None if self.has_use(tokens[0].text, NameUse::Sub) => Lookup::Name,
            None if usable.clone().any(|keyword| keyword.form == Form::Command) => {
                Lookup::UnknownForm
            }
            None => Lookup::Name,
        }
    }

    /// Returns the builtin function or value that `tokens` start with.
    pub fn find_function(&self, tokens: &[Token]) -> Lookup {
        let Some(forms) = self.keyword_table.get_forms(tokens[0].text) else { return Lookup::Name };
        let reserved = is_reserved(&forms.functions);
        let bracket = kind_at(tokens, 1) == Some(TokenKind::Open);
        let usable = forms.functions.iter().filter(|keyword| {
            (bracket || !keyword.is_bracketed())
                && (reserved || !self.is_shadowed(tokens[0].text, keyword))
        });
        match find_longest_match(usable.clone(), tokens) {
            Some(found) => found,
            None if bracket && usable.count() > 0 => Lookup::UnknownForm,
            None => Lookup::Name,
        }
    }

    fn is_shadowed(&self, word: &[u8], keyword: &KeywordForm) -> bool {
        let has = |name_use| self.has_use(word, name_use);
        match keyword.form {
            Form::Command => has(NameUse::Sub),
            _ if keyword.is_bracketed() => has(NameUse::Bracketed),
            // `FLAGS = 1` alone is ambiguous: FLAGS is a variable only if it is declared or read.
            Form::Assignment => has(NameUse::DeclaredScalar) || has(NameUse::ReadScalar),
            Form::Function => {
                has(NameUse::DeclaredScalar)
                    || has(NameUse::AssignedScalar)
                    || has(NameUse::Bracketed)
            }
        }
    }
}

fn find_longest_match<'s>(
    forms: impl Iterator<Item = &'s KeywordForm>,
    tokens: &[Token],
) -> Option<Lookup> {
    let (keyword, length) = forms
        .filter_map(|keyword| Some((keyword, match_keyword(keyword, tokens)?)))
        .min_by_key(|&(keyword, length)| {
            let comma_differs =
                keyword.comma != (kind_at(tokens, length) == Some(TokenKind::Comma));
            (
                reads_as_variable(keyword, tokens, length),
                Reverse(length),
                comma_differs,
                keyword.alias,
            )
        })?;
    let comma = keyword.comma && kind_at(tokens, length) == Some(TokenKind::Comma);
    Some(Lookup::Builtin {
        id: keyword.id,
        form: keyword.form,
        bracketed: keyword.is_bracketed(),
        tokens: length + usize::from(comma),
    })
}

fn match_keyword(keyword: &KeywordForm, tokens: &[Token]) -> Option<usize> {
    if keyword.form == Form::Command && keyword.is_bracketed() {
        return Some(2);
    }
    keyword.parts().try_fold(1, |index, part| tokens.get(index)?.is(part).then_some(index + 1))
}

/// Whether the last sub-keyword is more likely the start of an argument, as in `BLIT move*8, y`.
fn reads_as_variable(keyword: &KeywordForm, tokens: &[Token], length: usize) -> bool {
    let (last, Some(next)) = (&tokens[length - 1], tokens.get(length)) else { return false };
    if length == 1 || last.kind != TokenKind::Word {
        return false;
    }
    match next.kind {
        TokenKind::Plus | TokenKind::Minus => last.is_adjacent_to(next),
        TokenKind::Comma => !keyword.comma && keyword.availability != Availability::Firmware5,
        kind => kind.is_infix(),
    }
}

/// Whether `tokens` start with `(x, y)` or `-(x, y)`, as the legacy drawing commands do.
fn starts_with_point(tokens: &[Token]) -> bool {
    let open = usize::from(kind_at(tokens, 0) == Some(TokenKind::Minus));
    kind_at(tokens, open) == Some(TokenKind::Open)
        && find_closing_bracket(tokens, open).is_some_and(|close| {
            let inside = with_depth(&tokens[open + 1..close]);
            inside.filter(|(depth, token)| *depth == 0 && token.kind == TokenKind::Comma).count()
                == 1
        })
}
