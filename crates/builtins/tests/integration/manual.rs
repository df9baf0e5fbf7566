//! Every manual entry can be read alone, as HELP and editor hovers show it.

use mmbasic_builtins as builtins;
use mmbasic_interp::builtin::Documentation;
use mmbasic_syntax::Form;

/// Phrases that define an entry in terms of another.
const RELATIVE_PHRASES: [&str; 10] = [
    "the same for",
    "the same as",
    "the same in",
    "the same with",
    "the same by",
    "the reverse of",
    "likewise",
    "similarly",
    "as above",
    "see above",
];

pub struct Entry {
    syntax: &'static [&'static str],
    pub doc: Documentation,
    is_function: bool,
}

pub fn list_entries() -> impl Iterator<Item = Entry> {
    let statements = builtins::statements().iter().map(|statement| Entry {
        syntax: statement.syntax,
        doc: statement.doc,
        is_function: false,
    });
    statements.chain(builtins::all().iter().map(|builtin| Entry {
        syntax: builtin.signature.syntax,
        doc: builtin.doc,
        is_function: builtin.signature.form == Form::Function,
    }))
}

fn split_words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// Returns an error that states why `description` cannot be read without another entry.
fn check_stands_alone(syntax: &[&str], description: &str, is_function: bool) -> Result<(), String> {
    let text = description.replace('\n', " ");
    let lower_case = text.to_lowercase();
    if let Some(phrase) = RELATIVE_PHRASES.iter().find(|phrase| lower_case.contains(*phrase)) {
        return Err(format!("contains \"{phrase}\""));
    }
    // An unsupported builtin uses none of its arguments.
    if text.starts_with("Raises an error") && !text.contains('`')
        || text.starts_with("Has no effect")
    {
        return Ok(());
    }
    let verb = split_words(&text).next().unwrap_or_default();
    if is_function && verb != "Returns" {
        return Err("does not start with \"Returns\"".to_owned());
    }
    if !verb.ends_with('s') {
        return Err("does not start with a verb such as \"Sets\"".to_owned());
    }
    let quoted: Vec<_> = text.split('`').skip(1).step_by(2).flat_map(split_words).collect();
    let is_parameter =
        |word: &&str| word.starts_with(|c: char| c.is_ascii_lowercase()) && *word != "ignored";
    let mut parameters = syntax.iter().flat_map(|line| split_words(line)).filter(is_parameter);
    parameters
        .find(|parameter| !quoted.contains(parameter))
        .map_or(Ok(()), |parameter| Err(format!("does not name `{parameter}`")))
}

#[test]
fn every_entry_stands_alone() {
    let failures: Vec<_> = list_entries()
        .filter_map(|Entry { syntax, doc, is_function }| {
            let reason = check_stands_alone(syntax, &doc.description(), is_function).err()?;
            Some(format!("{}: {reason}", syntax[0]))
        })
        .collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn an_entry_that_depends_on_another_is_rejected() {
    let check = |description| check_stands_alone(&["PEEK(SP pointer%)"], description, true);
    assert_eq!(check("Returns the 16 bits at `pointer%`."), Ok(()));
    for (description, expected) in [
        ("The same for 16 bits.", "contains \"the same for\""),
        ("Like PEEK(BP), with `pointer%`.", "does not start with \"Returns\""),
        ("Returns 16 bits.", "does not name `pointer`"),
    ] {
        assert_eq!(check(description), Err(expected.to_owned()));
    }
}
