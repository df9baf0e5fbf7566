//! English spelling to phonetic text, by the rules in `spelling.txt`.

const RULES: &str = include_str!("spelling.txt");
const VOWELS: &[u8] = b"aeiouy";
/// Endings that leave the vowel before them long, as a silent e does.
const ENDINGS: [&str; 11] =
    ["e", "es", "ed", "er", "ers", "ely", "eful", "eless", "ement", "ing", "or"];

/// `before(letters)after=SOUND`
struct Rule {
    before: &'static [u8],
    letters: &'static [u8],
    after: &'static [u8],
    sound: &'static str,
}

impl Rule {
    fn parse(text: &'static str) -> Option<Self> {
        let (before, rest) = text.split_once('(')?;
        let (letters, rest) = rest.split_once(')')?;
        let (after, sound) = rest.split_once('=')?;
        let [before, letters, after] = [before, letters, after].map(str::as_bytes);
        Some(Self { before, letters, after, sound })
    }

    fn applies(&self, word: &[u8], index: usize) -> bool {
        let reversed = |bytes: &[u8]| bytes.iter().rev().copied().collect::<Vec<_>>();
        word[index..].strip_prefix(self.letters).is_some_and(|rest| {
            matches_pattern(self.after, rest)
                && matches_pattern(&reversed(self.before), &reversed(&word[..index]))
        })
    }
}

/// Whether `text` starts with `pattern`.
fn matches_pattern(pattern: &[u8], text: &[u8]) -> bool {
    let Some((&symbol, rest)) = pattern.split_first() else { return true };
    let is_consonant = |letter: &u8| letter.is_ascii_lowercase() && !VOWELS.contains(letter);
    let next = |predicate: &dyn Fn(&u8) -> bool| {
        text.split_first()
            .is_some_and(|(letter, text)| predicate(letter) && matches_pattern(rest, text))
    };
    match symbol {
        b'_' => !text.first().is_some_and(u8::is_ascii_lowercase),
        b'%' => ENDINGS.iter().any(|ending| ending.as_bytes() == text),
        b'*' => matches_pattern(
            rest,
            &text[text.iter().take_while(|letter| is_consonant(letter)).count()..],
        ),
        b'V' => next(&|letter| VOWELS.contains(letter)),
        b'C' => next(&is_consonant),
        b'E' => next(&|letter| b"eiy".contains(letter)),
        b'U' => next(&|letter| b"cfhkpstx".contains(letter)),
        _ => next(&|&letter| letter == symbol),
    }
}

fn rule_texts() -> impl Iterator<Item = &'static str> {
    RULES.lines().filter(|line| !line.starts_with(';')).flat_map(str::split_whitespace)
}

/// Returns the phonetic text of `text`. Characters that match no rule are skipped.
pub(super) fn pronounce(text: &[u8]) -> String {
    let rules: Vec<_> = rule_texts().filter_map(Rule::parse).collect();
    let text = text.to_ascii_lowercase();
    let in_word = |byte: &u8| byte.is_ascii_lowercase() || *byte == b'\'';
    let words = text.chunk_by(|a, b| in_word(a) && in_word(b));
    words
        .map(|word| pronounce_word(word, &rules))
        .filter(|sounds| !sounds.is_empty())
        .fold(String::new(), |sentence, word| sentence + &word + " ")
}

fn pronounce_word(word: &[u8], rules: &[Rule]) -> String {
    let (mut sounds, mut index) = (String::new(), 0);
    while index < word.len() {
        let rule = rules.iter().find(|rule| rule.applies(word, index));
        sounds.push_str(rule.map_or("", |rule| rule.sound));
        index += rule.map_or(1, |rule| rule.letters.len());
    }
    // A word that no rule stressed is stressed on its first full vowel.
    let is_full_vowel = |pair: &[u8]| b"AEIOU".contains(&pair[0]) && pair[1] != b'X';
    if word.len() > 3
        && !sounds.contains(|sound: char| sound.is_ascii_digit())
        && let Some(vowel) = sounds.as_bytes().windows(2).position(is_full_vowel)
    {
        sounds.insert(vowel + 2, '4');
    }
    sounds
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::audio::speech::phonemes;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    #[test]
    fn every_rule_is_well_formed() {
        for text in rule_texts() {
            let rule = Rule::parse(text).unwrap_or_else(|| panic!("{text}"));
            assert!(!rule.letters.is_empty(), "{text}");
            assert!(phonemes::parse(rule.sound.as_bytes()).is_some(), "{text}");
        }
    }

    #[test]
    fn common_spellings_are_read_as_a_dictionary_has_them() {
        for (text, sounds) in [
            ("Game over!", "GEY4M OW4VER . "),
            ("the knight needs food", "DHAX NAY4T NIY4DZ FUW4D "),
            ("ships landed", "SHIH4PS LAE4NDIXD "),
            ("3 nice phones", "THRIY4 NAY4S FOW4NZ "),
        ] {
            assert_eq!(pronounce(text.as_bytes()), sounds);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_text_can_be_spoken(text in "[a-z]{0,30}[ -~]{0,20}") {
            prop_assert!(phonemes::parse(pronounce(text.as_bytes()).as_bytes()).is_some());
        }
    }
}
