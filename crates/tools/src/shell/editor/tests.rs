//! Property tests of the file format and the undo history.

use mmbasic_syntax::SourceFile;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::document::{Document, Position};
use super::text_file::TextFile;

/// Returns the position of the byte `index` of `text`, in which LF separates lines.
fn to_position(text: &[u8], index: usize) -> Position {
    let lines: Vec<_> = text[..index].split(|&byte| byte == b'\n').collect();
    Position::new(lines.len() - 1, lines[lines.len() - 1].len())
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_file_is_written_back_unchanged_and_has_the_lines_of_the_loader(
        text in "[a\u{e9}\t\r\n]{0,12}",
        padding in "[\x1a\x00]{0,2}",
        encoding in 0..5,
    ) {
        let encode = |text: &str| -> Vec<u8> {
            let marked = format!("\u{feff}{text}");
            match encoding {
                0 => text.into(),
                1 => text.chars().map(|character| character as u8).collect(),
                2 => marked.into(),
                3 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                _ => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            }
        };
        let bytes = encode(&(text.clone() + &padding));
        let mut file = TextFile::decode(&bytes).unwrap();
        prop_assert_eq!(file.encode(), bytes);
        file.lines.pop_if(|line| line.text.is_empty());
        let source = SourceFile::from_bytes("x".into(), &encode(&text)).unwrap();
        prop_assert!(file.lines.iter().map(|line| &line.text[..]).eq(source.lines()));
    }

    #[test]
    fn edits_match_a_plain_string_and_each_step_can_be_undone_and_redone(
        initial_text in "[ab\n]{0,8}",
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..4usize, "[xy\n]{0,3}", any::<bool>()), 0..12),
    ) {
        let mut text = initial_text.clone().into_bytes();
        let file = TextFile::decode(initial_text.replace('\n', "\r\n").as_bytes()).unwrap();
        let (mut document, cursor) = (Document::new(file), Position::default());
        let capture = |document: &Document| (document.file().encode(), document.revision());
        let mut states = vec![capture(&document)];
        for (start, length, new_text, closes_step) in edits {
            let start = start.index(text.len() + 1);
            let end = text.len().min(start + length);
            let range = to_position(&text, start)..to_position(&text, end);
            prop_assert_eq!(&document.extract(range.clone()), &text[start..end]);
            let new_end = document.replace(range, new_text.as_bytes(), cursor).unwrap();
            text.splice(start..end, new_text.bytes());
            prop_assert_eq!(new_end, to_position(&text, start + new_text.len()));
            let expected = String::from_utf8_lossy(&text).replace('\n', "\r\n");
            prop_assert_eq!(document.file().encode(), expected.as_bytes());
            if closes_step {
                document.close_step();
                states.push(capture(&document));
            }
        }
        states.push(capture(&document));
        states.dedup();
        for expected in states.iter().rev().skip(1) {
            prop_assert!(document.undo(cursor).is_some());
            prop_assert_eq!(&capture(&document), expected);
        }
        prop_assert!(document.undo(cursor).is_none());
        for expected in &states[1..] {
            prop_assert!(document.redo(cursor).is_some());
            prop_assert_eq!(&capture(&document), expected);
        }
    }
}
