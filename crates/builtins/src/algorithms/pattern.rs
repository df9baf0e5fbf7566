//! Regular expressions over BASIC's byte strings, for `INSTR` and `LINSTR`.
//!
//! A search takes time proportional to the text's length times the pattern's size, which can be
//! minutes. So the library's lazy DFA is stepped byte by byte, and the caller is polled in between.

use std::cell::Cell;
use std::error::Error;
use std::ops::Range;

use mmbasic_cmm2::BasicError;
use mmbasic_interp::builtin::Result;
use regex_automata::hybrid::dfa::{Cache, DFA};
use regex_automata::nfa::thompson::{self, WhichCaptures};
use regex_automata::util::{start, syntax};
use regex_automata::{Anchored, MatchKind};

use super::pattern_dialect::translate_pattern;

/// Refuses nested repetitions that would compile to a huge automaton.
const MAX_COMPILED_BYTES: usize = 1 << 20;
const BYTES_PER_POLL: usize = 64;

/// Caches the last compiled pattern, because a loop nearly always repeats it.
#[derive(Default)]
pub struct Matcher {
    cached: Option<Box<(Vec<u8>, Automaton, Automaton)>>,
}

impl Matcher {
    /// Returns the range of the leftmost match of `pattern` in `text`. `poll` is called regularly
    /// with the bytes scanned since its last call times the pattern's states. Its error ends the
    /// search.
    pub fn find(
        &mut self,
        pattern: &[u8],
        text: &[Cell<u8>],
        mut poll: impl FnMut(usize) -> Result<()>,
    ) -> Result<Option<Range<usize>>> {
        let (_, forward, reverse) = &mut **match &mut self.cached {
            Some(cached) if cached.0 == pattern => cached,
            stale => {
                let source = translate_pattern(pattern);
                // As in the firmware, a malformed pattern matches nothing.
                if syntax::parse_with(&source, &create_syntax_config()).is_err() {
                    return Ok(None);
                }
                let (forward, reverse) = (compile(&source, false)?, compile(&source, true)?);
                stale.insert(Box::new((pattern.to_vec(), forward, reverse)))
            }
        };
        let bytes = text.iter().map(Cell::get);
        let Some(end) = forward.scan(&start::Config::new(), bytes, &mut poll)? else {
            return Ok(None);
        };
        let at_end =
            start::Config::new().anchored(Anchored::Yes).look_behind(text.get(end).map(Cell::get));
        let length = reverse.scan(&at_end, text[..end].iter().rev().map(Cell::get), &mut poll)?;
        Ok(length.map(|length| end - length..end))
    }
}

struct Automaton {
    dfa: DFA,
    cache: Cache,
}

impl Automaton {
    /// Returns how many of `bytes` precede the end of the match.
    fn scan(
        &mut self,
        start: &start::Config,
        bytes: impl Iterator<Item = u8>,
        poll: &mut impl FnMut(usize) -> Result<()>,
    ) -> Result<Option<usize>> {
        const INFALLIBLE: &str = "the DFA has no quit bytes and no limit on clearing its cache";
        let Self { dfa, cache } = self;
        let state_count = dfa.get_nfa().states().len();
        let mut state = dfa.start_state(cache, start).expect(INFALLIBLE);
        let (mut match_end, mut scanned) = (None, 0);
        for byte in bytes {
            state = dfa.next_state(cache, state, byte).expect(INFALLIBLE);
            // The DFA reports a match one byte after its end.
            if state.is_match() {
                match_end = Some(scanned);
            } else if state.is_dead() {
                break;
            }
            scanned += 1;
            if scanned % BYTES_PER_POLL == 0 {
                poll(BYTES_PER_POLL * state_count)?;
            }
        }
        poll(scanned % BYTES_PER_POLL * state_count)?;
        let matches_at_end = dfa.next_eoi_state(cache, state).expect(INFALLIBLE).is_match();
        Ok(if matches_at_end { Some(scanned) } else { match_end })
    }
}

fn create_syntax_config() -> syntax::Config {
    syntax::Config::new().unicode(false).utf8(false).dot_matches_new_line(true)
}

/// The reverse automaton finds the start of a match from its end, so it takes the longest match.
fn compile(source: &str, is_reverse: bool) -> Result<Automaton> {
    let match_kind = if is_reverse { MatchKind::All } else { MatchKind::LeftmostFirst };
    let nfa_config = thompson::Config::new()
        .utf8(false)
        .reverse(is_reverse)
        .which_captures(WhichCaptures::None)
        .nfa_size_limit(Some(MAX_COMPILED_BYTES));
    let dfa = DFA::builder()
        .configure(DFA::config().match_kind(match_kind).skip_cache_capacity_check(true))
        .syntax(create_syntax_config())
        .thompson(nfa_config)
        .build(source)
        .map_err(|error| {
            let causes = std::iter::successors(Some(&error as &dyn Error), |item| (*item).source());
            let cause = causes.last().map(ToString::to_string).unwrap_or_default();
            BasicError::new("Could not compile regex").with_hint(cause)
        })?;
    Ok(Automaton { cache: dfa.create_cache(), dfa })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn stepping_finds_the_same_match_as_another_engine(
            pattern in r"\^?((a|b|\.|\[ab\]|\(a\|ab\)|\\w)(\*|\+|\?|\*\?|\{2\})?|\\b|\|){0,5}\$?",
            text in "[ab c]{0,150}",
        ) {
            let expected = regex_lite::Regex::new(&pattern).unwrap().find(&text).map(|item| item.range());
            let cells: Vec<_> = text.bytes().map(Cell::new).collect();
            let found = Matcher::default().find(pattern.as_bytes(), &cells, |_| Ok(())).unwrap();
            prop_assert_eq!(found, expected);
        }
    }
}
