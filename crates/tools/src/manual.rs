//! The manual, generated from the builtin table: HELP topics and the reference page.

use std::collections::BTreeMap;
use std::fmt::Write;

use anstyle::Style;
use mmbasic_builtins as builtins;
use mmbasic_interp::builtin::Documentation;
use mmbasic_syntax::{Availability, BuiltinId};

const BOLD: Style = Style::new().bold();

/// One command, function or statement.
pub struct Entry {
    name: String,
    pub syntax: &'static [&'static str],
    doc: Documentation,
    section: &'static str,
    availability: Availability,
}

/// Returns the entries of the statements that the grammar parses, then those of the builtins.
pub fn entries() -> impl Iterator<Item = Entry> {
    let ids = (0..builtins::all().len()).map(|index| BuiltinId(index as u16));
    statement_entries().chain(ids.map(get_builtin_entry))
}

pub(crate) fn statement_entries() -> impl Iterator<Item = Entry> {
    builtins::statements().iter().map(|statement| Entry {
        name: statement.name(),
        syntax: statement.syntax,
        doc: statement.doc,
        section: statement.section,
        availability: Availability::Firmware5,
    })
}

pub(crate) fn get_builtin_entry(id: BuiltinId) -> Entry {
    let builtin = builtins::get(id);
    Entry {
        name: builtin.name(),
        syntax: builtin.signature.syntax,
        doc: builtin.doc,
        section: builtin.section,
        availability: builtin.signature.availability,
    }
}

impl Entry {
    /// Returns the syntax, the description and any example. Code blocks are marked as `language`.
    pub(crate) fn to_markdown(&self, language: &str) -> String {
        let (syntax, description) = (self.syntax.join("\n"), self.description());
        let example =
            self.doc.example().map(|source| format!("\nExample:\n\n```{language}\n{source}```\n"));
        format!("```{language}\n{syntax}\n```\n\n{description}\n{}", example.unwrap_or_default())
    }

    /// Returns the description, then the firmware that the entry needs.
    fn description(&self) -> String {
        let text = self.doc.description();
        match self.availability.version() {
            _ if self.availability == Availability::Firmware5 => text,
            Some(version) => format!("{text}\n\nA real CMM2 needs firmware {version} for this."),
            None => format!("{text}\n\nA real CMM2 does not have this."),
        }
    }

    /// Whether the keywords of a syntax line equal `topic`, or start with it if
    /// `is_prefix_allowed`.
    fn matches_topic(&self, topic: &[String], is_prefix_allowed: bool) -> bool {
        self.syntax.iter().any(|line| {
            let keyword: Vec<_> = extract_keywords(line).into_iter().map(normalize_word).collect();
            keyword == topic || (is_prefix_allowed && keyword.starts_with(topic))
        })
    }
}

/// Returns the upper-case words at the start of the line `syntax`.
pub fn extract_keywords(syntax: &str) -> Vec<&str> {
    let is_fixed = |word: &&str| word.starts_with(|c: char| c.is_ascii_uppercase());
    split_words(syntax.split([',', ')', '[']).next().unwrap_or_default())
        .take_while(is_fixed)
        .collect()
}

fn split_words(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', '(', ')']).filter(|word| !word.is_empty())
}

/// Returns `word` in upper case and without `$`, which is optional in a topic.
fn normalize_word(word: &str) -> String {
    word.trim_end_matches('$').to_ascii_uppercase()
}

/// Returns the entry for `topic` and a list of its sub-keywords, or else a list of the entries that
/// mention it.
pub fn render_help(topic: &str) -> Option<String> {
    let topic_words: Vec<_> = split_words(topic).map(normalize_word).collect();
    let (exact, others): (Vec<_>, Vec<_>) =
        entries().partition(|e| e.matches_topic(&topic_words, false));
    let mut listed: Vec<_> =
        others.iter().filter(|entry| entry.matches_topic(&topic_words, true)).collect();
    if exact.is_empty() && listed.is_empty() {
        let topic = topic.to_lowercase();
        let mentions = |text: &str| text.to_lowercase().contains(&topic);
        listed.extend(
            others
                .iter()
                .filter(|e| [&e.name, e.section, &e.doc.description()].into_iter().any(mentions)),
        );
    }
    let mut text = String::new();
    for entry in &exact {
        let _ = writeln!(text, "{BOLD}{}{BOLD:#}", entry.syntax.join("\n"));
        entry.description().lines().for_each(|line| text += &format!("    {line}\n"));
        if let Some(example) = entry.doc.example() {
            text += "\n    Example:\n";
            example.lines().for_each(|line| text += &format!("        {line}\n"));
        }
    }
    if !listed.is_empty() {
        text += "HELP knows more about:\n";
        listed.iter().for_each(|entry| text += &format!("    {}\n", entry.syntax[0]));
    }
    (!text.is_empty()).then_some(text)
}

pub fn section_names() -> Vec<&'static str> {
    group_by_section().into_keys().collect()
}

fn group_by_section() -> BTreeMap<&'static str, Vec<Entry>> {
    let mut sections = BTreeMap::<_, Vec<_>>::new();
    entries().for_each(|entry| sections.entry(entry.section).or_default().push(entry));
    sections.values_mut().for_each(|entries| entries.sort_by(|a, b| a.name.cmp(&b.name)));
    sections
}

/// Returns the text of `docs/reference.md`.
pub fn render_reference() -> String {
    let mut text = String::from(
        "# Language reference\n\n\
         Every statement, command and function. `HELP name` at the prompt shows the same entries.\n\
         Square brackets mark optional arguments. Every example is a complete program, and its\n\
         `' Prints` comments give its output, without leading and trailing spaces.\n\n\
         This page is made from the builtin table by `mmbasic reference > docs/reference.md`.\n\n",
    );
    let sections = group_by_section();
    for section in sections.keys() {
        let kept = section.chars().filter(|&c| c.is_alphanumeric() || c == ' ' || c == '-');
        let anchor = kept.collect::<String>().to_lowercase().replace(' ', "-");
        text += &format!("- [{section}](#{anchor})\n");
    }
    for (section, entries) in sections {
        text += &format!("\n## {section}\n");
        for entry in entries {
            text += &format!("\n### `{}`\n\n{}", entry.name, entry.to_markdown("basic"));
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_keyword_ends_where_the_arguments_begin() {
        assert_eq!(extract_keywords("PAGE COPY from TO to [, when]"), ["PAGE", "COPY"]);
        assert_eq!(extract_keywords("PEEK(BYTE address)"), ["PEEK", "BYTE"]);
        assert_eq!(extract_keywords("LEFT$(text$, count)"), ["LEFT$"]);
    }
}
