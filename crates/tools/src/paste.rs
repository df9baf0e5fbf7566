//! Pasted text, as console input.

use std::io;

use mmbasic_syntax::MAX_SOURCE_BYTES;

/// Returns `text` with LF for each line end and no other control character but TAB. Fails if it is
/// longer than a program can be.
pub fn prepare_paste(text: &str) -> io::Result<String> {
    if text.len() > MAX_SOURCE_BYTES {
        return Err(io::Error::other(format!("the text is over {} MiB", MAX_SOURCE_BYTES >> 20)));
    }
    Ok(clean_text(text))
}

/// A control character would act as a key, such as Break or the start of an escape sequence. Web
/// pages indent code with no-break spaces.
fn clean_text(text: &str) -> String {
    let convert = |character: char| match character {
        '\r' | '\n' => Some('\n'),
        '\t' => Some('\t'),
        '\u{a0}' => Some(' '),
        '\u{feff}' => None,
        _ => Some(character).filter(|character| !character.is_control()),
    };
    text.replace("\r\n", "\n").chars().filter_map(convert).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_end_becomes_one_lf_and_control_characters_are_dropped() {
        assert_eq!(
            clean_text("\u{feff}a\r\n\r\n\u{a0}b\r\tc\n\x03\x1b[Aé\x1a"),
            "a\n\n b\n\tc\n[Aé"
        );
    }
}
