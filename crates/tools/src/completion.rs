//! Tab completion of keywords, a program's names and file names.

use std::collections::BTreeSet;

use mmbasic_interp::StoppedProgram;

use crate::manual;
use crate::prompt::COMMAND_NAMES;

/// Returns the routines and variables that a line typed at the prompt can use.
pub fn collect_names(stopped: &StoppedProgram) -> Vec<String> {
    let routines = stopped.program().routines().iter();
    routines.map(|routine| routine.name.to_string()).chain(stopped.variable_names()).collect()
}

/// Completes the end of `line`. Returns the byte offset of the text to replace, and the sorted
/// replacements.
///
/// `names` are the program's variables and routines. Inside a string, the candidates come from
/// `list_directory`, which receives the directory typed so far.
pub fn complete(
    line: &str,
    names: &[String],
    list_directory: impl FnOnce(&str) -> Vec<String>,
) -> (usize, Vec<String>) {
    let (start, candidates) = match line.rfind('"') {
        Some(quote) if line.matches('"').count() % 2 == 1 => {
            let start = line.rfind('/').unwrap_or(0).max(quote) + 1;
            let prefix = line[start..].to_lowercase();
            let is_match = |name: &String| {
                name.to_lowercase().starts_with(&prefix) && !name.contains(char::is_control)
            };
            (start, list_directory(&line[quote + 1..start]).into_iter().filter(is_match).collect())
        }
        _ => {
            let start = line.trim_end_matches(is_in_word).len();
            (start, complete_word(&line[..start], &line[start..], names))
        }
    };
    (start, Vec::from_iter(candidates))
}

/// Returns the words that start with `prefix`, in lower case if it ends in a lower-case letter.
/// `before` is the line up to `prefix`.
fn complete_word(before: &str, prefix: &str, names: &[String]) -> BTreeSet<String> {
    let syntax_lines = manual::entries().flat_map(|entry| entry.syntax.iter().copied());
    let keywords: Vec<_> = syntax_lines.map(manual::extract_keywords).collect();
    // After `PAGE `, offer only its sub-keywords, such as COPY and WRITE.
    let previous = before.trim_end_matches([' ', '(']).rsplit(|c| !is_in_word(c)).next();
    let follows_previous =
        |pair: &&[&str]| previous.is_some_and(|word| pair[0].eq_ignore_ascii_case(word));
    let has_prefix =
        |word: &&str| word.get(..prefix.len()).is_some_and(|s| s.eq_ignore_ascii_case(prefix));
    let pairs = keywords.iter().flat_map(|keyword| keyword.windows(2));
    let mut words: Vec<_> =
        pairs.filter(follows_previous).map(|pair| pair[1]).filter(has_prefix).collect();
    if words.is_empty() && !prefix.is_empty() {
        let first_words = keywords.iter().filter_map(|keyword| keyword.first().copied());
        let names = names.iter().map(String::as_str);
        words.extend(first_words.chain(COMMAND_NAMES).chain(names).filter(has_prefix));
    }
    let is_lower = prefix.ends_with(|c: char| c.is_lowercase());
    let apply_case = |word: &str| match &word[prefix.len()..] {
        rest if is_lower => format!("{prefix}{}", rest.to_lowercase()),
        rest => format!("{prefix}{rest}"),
    };
    words.into_iter().map(apply_case).collect()
}

pub(crate) fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || "_.$%!".contains(c)
}

#[cfg(test)]
mod tests {
    fn complete(line: &str) -> (usize, Vec<String>) {
        super::complete(line, &["ZAPS%".into()], |directory| match directory {
            "games/" => vec!["Pong.bas".into(), "tetris.bas".into()],
            _ => Vec::new(),
        })
    }

    #[test]
    fn keywords_and_variables_complete_in_the_case_of_the_prefix() {
        assert_eq!(complete("gosu").1, ["gosub"]);
        assert_eq!(complete("PRINT ZA").1, ["ZAPS%"]);
    }

    #[test]
    fn a_sub_keyword_is_completed_from_its_keyword() {
        assert_eq!(complete("select C").1, ["CASE"]);
    }

    #[test]
    fn a_file_name_completes_in_any_letter_case() {
        assert_eq!(complete("RUN \"games/po"), (11, vec!["Pong.bas".into()]));
    }
}
