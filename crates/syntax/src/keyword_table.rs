//! The keyword table: the syntax of each builtin, indexed by its first word.

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::lexer::UpperCaseWord;

/// An index into the table that [`KeywordTable::new`] was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct BuiltinId(pub u16);

/// The syntactic position of a builtin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Starts a statement: `PAGE COPY a TO b`. `TO`, `AS` and `FOR` separate arguments as commas
    /// do.
    Command,
    /// The target of an assignment: `TIMER = n`, `MID$(s$, p) = t$`.
    Assignment,
    /// An operand in an expression: `ABS(x)`, `MM.INFO(PAGE ADDRESS n)`, `PI`.
    Function,
}

/// The firmware that has a builtin. Keywords newer than 5.07 are not reserved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Availability {
    Firmware5,
    Firmware6,
    Firmware7,
    Firmware8,
    /// Works here, but on no real CMM2.
    Extension,
}

impl Availability {
    /// The version number of the first firmware that has the builtin. `None` for an extension.
    pub fn version(self) -> Option<&'static str> {
        match self {
            Availability::Firmware5 => Some("5.07"),
            Availability::Firmware6 => Some("6.00"),
            Availability::Firmware7 => Some("7.00"),
            Availability::Firmware8 => Some("8.00"),
            Availability::Extension => None,
        }
    }
}

/// The syntax of a builtin.
#[derive(Clone, Copy, Debug)]
pub struct Signature {
    pub form: Form,
    pub availability: Availability,
    /// One manual line for each form. The keyword is a line's leading run of upper-case words,
    /// with the opening bracket if one comes among them, and the rest is for people:
    /// `PAGE COPY from TO to [, when]` is `PAGE COPY`, `PEEK(BYTE address)` is `PEEK(BYTE`,
    /// `SPRITE(W, n)` is `SPRITE(W`, `PI` takes no bracket, and `MID$(s$, p) = t$` is `MID$(`.
    /// The longest keyword that matches wins. The first line names the builtin in reports.
    pub syntax: &'static [&'static str],
}

impl Signature {
    /// The keyword of the first syntax line.
    pub fn keyword(&self) -> &'static str {
        self.keywords().next().unwrap_or_default()
    }

    /// The keyword of each syntax line.
    pub fn keywords(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.syntax.iter().map(|line| extract_keyword(line))
    }
}

fn extract_keyword(line: &'static str) -> &'static str {
    let mut end = 0;
    loop {
        let rest = line[end..].trim_start();
        let length = rest.find([' ', '(', ')', ',']).unwrap_or(rest.len());
        let (word, after) = rest.split_at(length);
        if rest.starts_with('(') && !line[..end].contains('(') {
            end = line.len() - rest.len() + 1;
        } else if is_upper_case_word(word) && !after.trim_start().starts_with('|') {
            end = line.len() - after.len();
        } else {
            return &line[..end];
        }
    }
}

fn is_upper_case_word(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_uppercase() || first == '@')
        && word.bytes().all(|byte| matches!(byte, b'@'..=b'Z' | b'0'..=b'9' | b'_' | b'.' | b'$'))
}

/// Pairs of first words that are interchangeable in a statement.
const STATEMENT_ALIASES: &[[&str; 2]] =
    &[["COLOUR", "COLOR"], ["BLIT", "SPRITE"], ["CONTROLLER", "WII"]];
const FUNCTION_ALIASES: &[[&str; 2]] = &[["MM.INFO", "MM.INFO$"]];

/// The firmware has `TEMPR START` and `UPDATE FIRMWARE` as whole keywords, not as sub-keywords.
const PARTIAL_KEYWORDS: [&str; 2] = ["TEMPR", "UPDATE"];

/// One keyword by which a builtin is invoked.
#[derive(Clone, Copy, Debug)]
pub(crate) struct KeywordForm {
    pub id: BuiltinId,
    pub form: Form,
    pub availability: Availability,
    /// The keyword after its first word.
    pub tail: &'static str,
    /// Whether a comma separates the keyword from the arguments, as in `SPRITE(W, n)`.
    pub comma: bool,
    /// Whether the builtin was declared under another first word.
    pub alias: bool,
}

impl KeywordForm {
    /// The tokens that must follow the first word.
    pub fn parts(&self) -> impl Iterator<Item = &'static str> + use<> {
        let (before, bracket, after) = match self.tail.split_once('(') {
            Some((before, after)) => (before, Some("("), after),
            None => (self.tail, None, ""),
        };
        before.split_ascii_whitespace().chain(bracket).chain(after.split_ascii_whitespace())
    }

    pub fn is_bracketed(&self) -> bool {
        self.tail.contains('(')
    }
}

/// The keyword forms that share a first word.
#[derive(Debug, Default)]
pub(crate) struct KeywordForms {
    pub statements: Vec<KeywordForm>,
    pub functions: Vec<KeywordForm>,
}

/// Whether firmware 5 reserves the first word of `forms`.
pub(crate) fn is_reserved(forms: &[KeywordForm]) -> bool {
    forms.iter().any(|keyword| keyword.availability == Availability::Firmware5)
}

/// The builtin table, indexed by first word.
#[derive(Debug)]
pub struct KeywordTable {
    signatures: Vec<Signature>,
    by_first_word: FxHashMap<&'static [u8], KeywordForms>,
}

impl KeywordTable {
    pub fn new(signatures: impl IntoIterator<Item = Signature>) -> KeywordTable {
        let signatures: Vec<Signature> = signatures.into_iter().collect();
        let mut by_first_word =
            FxHashMap::<_, KeywordForms>::with_capacity_and_hasher(signatures.len(), FxBuildHasher);
        for (index, &Signature { form, availability, syntax }) in signatures.iter().enumerate() {
            let is_function = form == Form::Function;
            let aliases = if is_function { FUNCTION_ALIASES } else { STATEMENT_ALIASES };
            for line in syntax {
                let keyword = extract_keyword(line);
                let (first, tail) =
                    keyword.split_at(keyword.find([' ', '(']).unwrap_or(keyword.len()));
                let after = line[keyword.len()..].trim_start_matches([' ', '[']);
                let comma = after.starts_with(',') && !tail.is_empty() && !tail.ends_with('(');
                let pair = aliases.iter().find(|pair| pair.contains(&first));
                for &word in pair.map_or(&[first][..], |pair| pair) {
                    let forms = by_first_word.entry(word.as_bytes()).or_default();
                    let list = match form {
                        Form::Function => &mut forms.functions,
                        Form::Command | Form::Assignment => &mut forms.statements,
                    };
                    let id = BuiltinId(index as u16);
                    // Programs for firmware 5 use `color` as a name.
                    let availability =
                        if word == "COLOR" { Availability::Firmware6 } else { availability };
                    list.push(KeywordForm {
                        id,
                        form,
                        availability,
                        tail,
                        comma,
                        alias: word != first,
                    });
                }
            }
        }
        KeywordTable { signatures, by_first_word }
    }

    pub fn signature(&self, id: BuiltinId) -> &Signature {
        &self.signatures[usize::from(id.0)]
    }

    pub fn signatures(&self) -> &[Signature] {
        &self.signatures
    }

    /// Returns every spelling of every builtin as its words, without any bracket, in no order.
    pub fn list_keywords(&self) -> impl Iterator<Item = (BuiltinId, Vec<&'static str>)> {
        self.by_first_word.iter().flat_map(|(first, forms)| {
            forms.statements.iter().chain(&forms.functions).map(|keyword| {
                let words = str::from_utf8(first).into_iter().chain(keyword.parts());
                (keyword.id, words.filter(|&word| word != "(").collect())
            })
        })
    }

    /// Whether `word` alone is a command to firmware 5. `PIN` is not, since it needs a bracket.
    pub fn is_command_word(&self, word: &[u8]) -> bool {
        let statements = self.get_forms(word).map_or(&[][..], |forms| &forms.statements);
        is_reserved(statements)
            && statements.iter().any(|keyword| !keyword.is_bracketed())
            && !PARTIAL_KEYWORDS.iter().any(|half| word.eq_ignore_ascii_case(half.as_bytes()))
    }

    /// Whether `word` is a function or value that firmware 5 has in its table.
    pub fn is_function_word(&self, word: &[u8], bracketed: bool) -> bool {
        let functions = self.get_forms(word).map_or(&[][..], |forms| &forms.functions);
        is_reserved(functions)
            && functions.iter().any(|keyword| bracketed || !keyword.is_bracketed())
    }

    pub(crate) fn get_forms(&self, first_word: &[u8]) -> Option<&KeywordForms> {
        self.by_first_word.get(UpperCaseWord::new(first_word).bytes())
    }
}
