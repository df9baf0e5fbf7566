//! pest's parse of a token-kind string, as a flat list that can be cached and shared.
//!
//! Statements that differ only in their names and literals have the same encoding, so a few hundred
//! strings cover most of a program, and one covers all the texts that a loop builds for EVAL. The
//! parses of recent short strings are therefore memoised.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use pest::Parser as _;
use pest::error::InputLocation;
use rustc_hash::FxHashMap;

use super::{Grammar, ParseResult, Rule};

const MAX_CACHED_TOKENS: usize = 48;
const MAX_CACHED_PARSES_PER_RULE: usize = 256;

/// A match of one rule. Its descendants follow it in the list.
struct Node {
    rule: Rule,
    tokens: Range<usize>,
    /// The index of the first node that is not a descendant.
    subtree_end: usize,
}

type ParsesByInput = FxHashMap<Box<str>, Rc<[Node]>>;

thread_local! {
    static PARSE_CACHE: RefCell<FxHashMap<Rule, ParsesByInput>> = RefCell::default();
}

/// Returns the children of `rule` in `token_kinds`, or the offset at which the grammar failed.
pub(super) fn parse(rule: Rule, token_kinds: &str) -> Result<Children, usize> {
    let nodes = PARSE_CACHE.with_borrow_mut(|cache| -> Result<_, usize> {
        let parses = cache.entry(rule).or_default();
        if let Some(nodes) = parses.get(token_kinds) {
            return Ok(Rc::clone(nodes));
        }
        let nodes = parse_uncached(rule, token_kinds)?;
        if token_kinds.len() <= MAX_CACHED_TOKENS {
            if parses.len() == MAX_CACHED_PARSES_PER_RULE {
                parses.clear();
            }
            parses.insert(token_kinds.into(), Rc::clone(&nodes));
        }
        Ok(nodes)
    })?;
    Ok(Children { remaining: 0..nodes.len(), nodes })
}

fn parse_uncached(rule: Rule, token_kinds: &str) -> Result<Rc<[Node]>, usize> {
    let pairs = Grammar::parse(rule, token_kinds).map_err(|error| {
        let (InputLocation::Pos(offset) | InputLocation::Span((offset, _))) = error.location;
        offset
    })?;
    let (mut nodes, mut open) = (Vec::new(), Vec::new());
    for token in pairs.tokens() {
        match token {
            pest::Token::Start { rule, pos } => {
                open.push(nodes.len());
                nodes.push(Node { rule, tokens: pos.pos()..pos.pos(), subtree_end: 0 });
            }
            pest::Token::End { pos, .. } => {
                let index = open.pop().expect("pest ends only what it has started");
                (nodes[index].tokens.end, nodes[index].subtree_end) = (pos.pos(), nodes.len());
            }
        }
    }
    Ok(nodes.into())
}

/// A rule and the tokens that it matched.
pub(super) struct Pair {
    nodes: Rc<[Node]>,
    index: usize,
}

impl Pair {
    pub fn rule(&self) -> Rule {
        self.nodes[self.index].rule
    }

    pub fn token_range(&self) -> Range<usize> {
        self.nodes[self.index].tokens.clone()
    }
}

/// The children of a match, consumed in grammar order.
pub(super) struct Children {
    nodes: Rc<[Node]>,
    remaining: Range<usize>,
}

impl Iterator for Children {
    type Item = Pair;

    fn next(&mut self) -> Option<Pair> {
        let index = self.remaining.next()?;
        self.remaining.start = self.nodes[index].subtree_end;
        Some(Pair { nodes: Rc::clone(&self.nodes), index })
    }
}

impl Children {
    pub fn from_pair(Pair { nodes, index }: Pair) -> Self {
        Children { remaining: index + 1..nodes[index].subtree_end, nodes }
    }

    pub fn next_rule(&self) -> Option<Rule> {
        self.nodes[self.remaining.clone()].first().map(|node| node.rule)
    }

    /// Returns the next child, which the grammar guarantees.
    pub fn take_required(&mut self) -> Pair {
        self.next().expect("the grammar requires this part")
    }

    pub fn take_if(&mut self, rule: Rule) -> Option<Pair> {
        (self.next_rule() == Some(rule)).then(|| self.take_required())
    }

    pub fn consume(&mut self, rule: Rule) -> bool {
        self.take_if(rule).is_some()
    }

    pub fn parse_optional<T>(
        &mut self,
        rule: Rule,
        build: impl FnOnce(Pair) -> ParseResult<T>,
    ) -> ParseResult<Option<T>> {
        self.take_if(rule).map(build).transpose()
    }

    pub fn parse_repeated<T>(
        &mut self,
        rule: Rule,
        build: impl FnMut(Pair) -> ParseResult<T>,
    ) -> ParseResult<Vec<T>> {
        std::iter::from_fn(|| self.take_if(rule)).map(build).collect()
    }
}
