//! Advice to shorten a variable's name, which the firmware reads letter by letter at each use.

use std::collections::{HashMap, HashSet};

use mmbasic_interp::cost;
use mmbasic_syntax::ast::{Span, Stmt};
use mmbasic_syntax::{TokenKind, tokens};

use super::uses::Uses;
use super::workload::Workload;
use super::{AdviceKind, Rewrite, quote_code};

/// A shorter name is not worth abbreviating to two letters.
const MIN_NAME_LENGTH: usize = 4;
const TWO_LETTER_KEYWORDS: [&str; 8] = ["AS", "DO", "IF", "IS", "ON", "OR", "PI", "TO"];

#[derive(Default)]
struct NameUsage {
    /// The cost over the run of one character of the name.
    character_cost: f64,
    /// Each occurrence's statement and span, without the suffix.
    occurrences: Vec<(usize, Span)>,
    /// The number of occurrences that are a variable's use or declaration. Any other is a keyword
    /// or a label with the same spelling.
    variable_count: usize,
}

/// Every word of a program.
pub struct NameIndex<'a> {
    workload: &'a Workload<'a>,
    usages: HashMap<String, NameUsage>,
    /// The words that a rename would miss, because EVAL, EXECUTE or READ may evaluate them later.
    quoted_names: HashSet<String>,
    /// The names that already have advice, and the short names that it proposes.
    advised_names: HashSet<String>,
}

impl<'a> NameIndex<'a> {
    pub fn new(workload: &'a Workload) -> Self {
        let (mut usages, mut quoted_names) = (HashMap::<_, NameUsage>::new(), HashSet::new());
        for index in workload.outline.statements() {
            for token in workload.program.tokens(index) {
                if token.kind == TokenKind::String {
                    quoted_names.extend(tokens(&token.text[1..]).map(|word| word.name()));
                } else if token.kind == TokenKind::Word {
                    let name = token.name();
                    let span = Span { end: token.span.start + name.len() as u32, ..token.span };
                    let usage = usages.entry(name).or_default();
                    usage.character_cost += workload.get_byte_cost(index);
                    usage.occurrences.push((index, span));
                }
            }
            let count = workload.get_evaluation_count(index);
            let mut add_use = |name: &str, character_cost: f64| {
                let usage = usages.entry(name.to_owned()).or_default();
                usage.character_cost += count * character_cost;
                usage.variable_count += 1;
            };
            for it in Uses::collect(workload, index).references {
                let is_element = it.reference.arguments.is_some();
                let lookup_cost = cost::NAME_CHARACTER + i64::from(is_element) * cost::COPIED_BYTE;
                let cost = lookup_cost as f64 * it.position.probability;
                add_use(&it.reference.name.text, cost + it.position.byte_cost as f64);
            }
            let declared_names = match workload.outline.tree(index) {
                Some(Stmt::Declare { items, .. }) => items.iter().map(|it| &it.name).collect(),
                Some(Stmt::Const(items)) => items.iter().map(|(name, _)| name).collect(),
                Some(Stmt::Erase(names)) => names.iter().collect(),
                Some(Stmt::Sub(header) | Stmt::Function(header)) => {
                    header.parameters.iter().map(|it| &it.name).collect()
                }
                _ => Vec::new(),
            };
            declared_names.iter().for_each(|name| add_use(&name.text, cost::NAME_CHARACTER as f64));
        }
        if !usages.contains_key("EVAL") && !usages.contains_key("EXECUTE") {
            quoted_names.clear();
        }
        Self { workload, usages, quoted_names, advised_names: HashSet::new() }
    }

    /// Returns the first of `candidates` that is no word of the program.
    pub fn find_unused(&self, mut candidates: impl Iterator<Item = String>) -> Option<String> {
        candidates.find(|candidate| {
            let name = candidate.to_ascii_uppercase();
            !self.usages.contains_key(&name)
                && !self.quoted_names.contains(&name)
                && !self.advised_names.contains(&name)
                && !TWO_LETTER_KEYWORDS.contains(&&*name)
                && self.workload.program.find_label(&name).is_none()
        })
    }

    /// Returns a rename for each long name in `statement` that has none yet.
    pub fn shorten_names(&mut self, statement: usize) -> Vec<Rewrite> {
        let references = Uses::collect(self.workload, statement).references;
        references
            .iter()
            .filter_map(|it| self.shorten_name(statement, &it.reference.name.text))
            .collect()
    }

    fn shorten_name(&mut self, statement: usize, name: &str) -> Option<Rewrite> {
        let Workload { program, declarations, outline, .. } = *self.workload;
        let usage = self.usages.get(name)?;
        let is_renamable = usage.variable_count == usage.occurrences.len()
            && declarations.may_exist(outline.owner(statement), name)
            && program.find_routine(name).is_none()
            && program.structures().is_empty()
            && !self.quoted_names.contains(name);
        if name.len() < MIN_NAME_LENGTH || !is_renamable || self.advised_names.contains(name) {
            return None;
        }
        let (first_statement, first_span) = *usage.occurrences.first()?;
        let spelling = self.workload.get_text(first_statement, first_span)?;
        // The initial of a later word, as in `outlineX` or `g_player`, is the best second character.
        let pairs = spelling.chars().zip(spelling[1..].chars());
        let initials = pairs.filter(|(before, it)| {
            !before.is_ascii_alphanumeric() || (before.is_lowercase() && !it.is_lowercase())
        });
        let candidates = initials.map(|(_, it)| it).chain(spelling[1..].chars()).chain('1'..='9');
        let candidates = candidates.filter(char::is_ascii_alphanumeric);
        let short_name =
            self.find_unused(candidates.map(|it| format!("{}{it}", &spelling[..1])))?;
        let rewrite = Rewrite {
            kind: AdviceKind::ShortenName,
            message: format!(
                "{} is read letter by letter at each use. Rename it {} throughout.",
                quote_code(spelling),
                quote_code(&short_name)
            ),
            saving: usage.character_cost * (name.len() - short_name.len()) as f64,
            replacements: (usage.occurrences.iter())
                .map(|&(index, span)| (index, span, short_name.clone()))
                .collect(),
        };
        self.advised_names.extend([name.to_owned(), short_name.to_ascii_uppercase()]);
        Some(rewrite)
    }
}
