//! The names that an AST does not show as references: bare words that a builtin interprets, DATA
//! items, strings for CALL and EVAL, and text that does not parse.

use mmbasic_builtins as builtins;
use mmbasic_interp::builtin::ParameterKind;
use mmbasic_syntax::ast::{Reference, Stmt, Target, Type};
use mmbasic_syntax::{Class, Token, TokenKind, tokens};
use rustc_hash::FxHashSet;

use super::builder::Builder;
use super::{Access, Namespace};
use crate::check::declarations::Declarations;
use crate::check::nodes::{Node, Place};
use crate::check::outline::Outline;
use crate::check::types::TypeContext;

/// What the program does that can make other text a name.
#[derive(Default)]
pub(super) struct IndirectUses {
    /// A READ may take an unquoted DATA item as a string, rather than evaluate it.
    reads_strings: bool,
    calls_by_name: bool,
    has_computed_call: bool,
    has_computed_restore: bool,
}

/// Whether `tokens[index]` is all of the name after CALL or `CALL(`.
fn is_literal_callee(tokens: &[Token], index: usize) -> bool {
    let before = tokens[..index].iter().rev().take(2).find(|token| token.kind != TokenKind::Open);
    tokens[index].kind == TokenKind::String
        && before.is_some_and(|token| token.is("CALL"))
        && tokens
            .get(index + 1)
            .is_none_or(|next| matches!(next.kind, TokenKind::Comma | TokenKind::Close))
}

fn get_parameter_kind(place: Place) -> Option<ParameterKind> {
    let parameters = builtins::get(place.id).typed_parameters?;
    let parameter = parameters.get(place.position).or(parameters.last())?;
    // SETTICK takes its handler as a keyword, and looks it up only when it starts a timer.
    Some(if parameter.name == "handler" { ParameterKind::Handler } else { parameter.ty.kind })
}

impl IndirectUses {
    pub fn new(outline: &Outline, declarations: &Declarations) -> Self {
        let mut uses = IndirectUses::default();
        for index in outline.statements() {
            match outline.tree(index) {
                Some(Stmt::Read(targets)) => {
                    let types = TypeContext { outline, declarations, owner: outline.owner(index) };
                    let is_number = |target| {
                        matches!(
                            types.infer_reference_type(target),
                            Some(Type::Float | Type::Integer)
                        )
                    };
                    uses.reads_strings |= !targets.iter().all(is_number);
                }
                Some(Stmt::Restore(Some(target))) => {
                    uses.has_computed_restore |= !matches!(target, Target::Label(name) if outline.program.find_label(&name.text).is_some());
                }
                tree if matches!(tree, Some(Stmt::CallByName { .. }))
                    || outline.calls_function(index, "CALL(") =>
                {
                    let tokens: Vec<_> = outline.program.tokens(index).collect();
                    let call_count = tokens.iter().filter(|token| token.is("CALL")).count();
                    let literals =
                        (0..tokens.len()).filter(|&index| is_literal_callee(&tokens, index));
                    uses.has_computed_call |= literals.count() < call_count;
                    uses.calls_by_name = true;
                }
                _ => {}
            }
        }
        uses
    }

    /// Adds occurrences of the symbols that `builder` already has.
    pub fn add_to(&self, builder: &mut Builder) {
        let outline = builder.outline;
        let mut indexed_starts = None;
        for index in outline.statements() {
            builder.enter_statement(index);
            let is_unparsed = |node: &Node| match node {
                Node::Words(place, _) => get_parameter_kind(*place) != Some(ParameterKind::Keyword),
                node => matches!(node, Node::Fault(_)),
            };
            let is_data = matches!(outline.tree(index), Some(Stmt::Data(_)));
            if is_data || outline.nodes(index).iter().any(is_unparsed) {
                let indexed_starts = indexed_starts.get_or_insert_with(|| builder.collect_starts());
                let access =
                    if is_data && self.reads_strings { Access::Ambiguous } else { Access::Read };
                builder.add_unindexed_words(index, access, indexed_starts);
            }
            if self.calls_by_name || self.has_computed_restore || outline.evaluates_text(index) {
                self.add_strings(builder, index);
            }
        }
    }

    fn add_strings(&self, builder: &mut Builder, statement: usize) {
        let statement_tokens: Vec<_> = builder.program.tokens(statement).collect();
        let evaluates_text = builder.outline.evaluates_text(statement);
        for (index, string) in statement_tokens.iter().enumerate() {
            let [b'"', contents @ .., b'"'] = string.text else { continue };
            let is_callee = is_literal_callee(&statement_tokens, index);
            for word in tokens(contents).filter(|token| token.kind == TokenKind::Word) {
                let (name, is_whole) = (word.name(), word.text.len() == contents.len());
                let find_whole = |is_enabled, namespace| {
                    builder.index.find(namespace, &name).filter(|_| is_enabled && is_whole)
                };
                let symbol = find_whole(is_callee || self.has_computed_call, Namespace::Routines)
                    .or_else(|| find_whole(self.has_computed_restore, Namespace::Labels))
                    .or_else(|| builder.find_any(&name).filter(|_| evaluates_text));
                let access = if is_callee { Access::Read } else { Access::Ambiguous };
                if let Some(symbol) = symbol {
                    builder.add_occurrence(symbol, string.span.start + 1 + word.span.start, access);
                }
            }
        }
    }
}

/// The file index, line number and byte offset of the start of each occurrence.
type Starts = FxHashSet<(usize, u32, u32)>;

impl Builder<'_> {
    fn find_any(&self, name: &str) -> Option<usize> {
        (self.index.find(Namespace::Routines, name))
            .or_else(|| self.index.find_variable(self.owner, name))
            .or_else(|| self.index.find(Namespace::Labels, name))
    }

    fn collect_starts(&self) -> Starts {
        let occurrences = self.index.occurrences.iter();
        occurrences
            .filter_map(|item| Some((item.file, item.line_number, item.span?.start)))
            .collect()
    }

    /// Adds each word of `statement` that names a symbol, unless it starts at one of `indexed_starts`.
    fn add_unindexed_words(&mut self, statement: usize, access: Access, indexed_starts: &Starts) {
        let (program, first_new) = (self.program, self.index.occurrences.len());
        let span = program.statement(statement).span;
        let text = span.of(program.line_text(statement));
        for (word, _) in
            program.classify(text).into_iter().filter(|(_, class)| *class == Class::Name)
        {
            let name = tokens(word.of(text)).map(|token| token.name()).collect::<String>();
            let start = span.start + word.start;
            if let Some(variable) = self.find_structure_variable(&name) {
                self.add_dotted_name(variable, &name, start, access);
            } else if let Some(symbol) = self.find_any(&name) {
                self.add_occurrence(symbol, start, access);
            }
        }
        let mut added = self.index.occurrences.split_off(first_new);
        added.retain(|item| {
            item.span.is_none_or(|span| {
                !indexed_starts.contains(&(item.file, item.line_number, span.start))
            })
        });
        self.index.occurrences.append(&mut added);
    }

    /// Indexes `reference`, which is a builtin's whole argument, if it is a keyword or a handler.
    /// Returns false if it is an ordinary reference.
    pub(super) fn read_bare_word(&mut self, reference: &Reference, place: Place) -> bool {
        let (builtin, name) = (builtins::get(place.id), &reference.name);
        if reference.arguments.is_some() || !builtin.accepts_keyword(place.position, &name.text) {
            return false;
        }
        let variable = self.index.find_variable(self.owner, &name.text);
        match get_parameter_kind(place) {
            _ if builtin.keyword_predicate.is_some_and(|is_keyword| is_keyword(&name.text)) => true,
            Some(ParameterKind::Keyword) => true,
            Some(ParameterKind::Handler) => {
                let _ = self.add_if_defined(Namespace::Routines, name)
                    || self.add_if_defined(Namespace::Labels, name);
                true
            }
            // Only the manual lists the keywords of a parameter that also takes an expression.
            _ if name.suffix.is_none()
                && &*name.text != "A"
                && builtin
                    .doc
                    .0
                    .split(|c: char| !c.is_ascii_alphanumeric())
                    .any(|word| word == &*name.text) =>
            {
                variable.inspect(|&variable| {
                    self.add_occurrence(variable, name.span.start, Access::Ambiguous)
                });
                true
            }
            _ => variable.is_none() && self.add_if_defined(Namespace::Labels, name),
        }
    }
}
