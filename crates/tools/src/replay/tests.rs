use std::path::Path;
use std::rc::Rc;

use mmbasic_cmm2::Time;
use mmbasic_cmm2::card::{EntryFilter, SdCard};
use mmbasic_cmm2::input::{Event, Key, Modifier};
use mmbasic_interp::{Progress, RecordedInput};
use mmbasic_vfs::MemoryFileSystem;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::files::FileState;
use super::{FileRecorder, Replay};

const VERSION_1: &str = r#"{"format":"mmbasic-replay","version":1,"board":"g1","seed":"18446744073709551615","date":7,"command_line":"é"}
{"saved_variables":"{}"}
{"listed":["",["a.txt"]]}
{"unopened":["a.txt",3]}
{"file":["hi.dat","\u0000ÿ"]}
{"missing":"new.txt"}
{"directory":"saves"}
{"input":[[5,1,2],{"key_down":{"id":3,"key":{"modifier":"left_shift"}}}]}
{"input":[[6,1,2],{"mouse_button":{"button":"left","down":true}}]}
{"input":[[6,1,2],{"pad":{"buttons":1,"left_stick":[1,2],"right_stick":[3,4],"triggers":[5,6]}}]}
{"end_of_input":[7,1,2]}
{"stop":[9,2,0]}
"#;

#[test]
fn version_1_is_read_and_written_unchanged() {
    let replay = Replay::parse(VERSION_1.as_bytes()).unwrap();
    assert_eq!((replay.seed, &replay.command_line[..]), (u64::MAX, &b"\xe9"[..]));
    assert_eq!(replay.files.states["hi.dat"], FileState::Contents(vec![0, 255]));
    let (first, key) = (replay.inputs[0], Key::Modifier(Modifier::LeftShift));
    assert_eq!(first.input, RecordedInput::Event(Event::KeyDown { id: 3, key }));
    assert_eq!((first.time, first.progress), (Time(5), Progress { frame_count: 1, read_count: 2 }));
    assert_eq!(replay.render(), VERSION_1);
}

#[test]
fn line_endings_and_a_byte_order_mark_are_ignored() {
    for line_ending in ["\r\n", "\r", "\n\n"] {
        let text = format!("\u{feff}{}\x1a", VERSION_1.replace('\n', line_ending));
        assert_eq!(Replay::parse(text.as_bytes()), Replay::parse(VERSION_1.as_bytes()));
    }
}

#[test]
fn errors_name_their_cause() {
    for (from, to, expected) in [
        ("mmbasic-replay", "other", "not written by --save-input"),
        (r#""version":1"#, r#""version":2"#, "format version 2"),
        ("missing", "absent", "line 6: unknown variant `absent`"),
        (r#"{"stop":[9,2,0]}"#, "", "truncated"),
    ] {
        let error = Replay::parse(VERSION_1.replace(from, to).as_bytes()).unwrap_err();
        assert!(error.to_string().contains(expected), "{error}");
    }
}

const NAMES: [&str; 6] = ["a.txt", "A.TXT", "b.txt", "d", "d/a.txt", "../up.txt"];

/// Performs `(operation, name index, name index)` on `card`, and returns each result as text.
fn perform_operations(card: &mut SdCard, operations: &[(u8, usize, usize)]) -> Vec<String> {
    card.change_dir(b"/game").unwrap();
    let perform = |&(operation, first, second): &(u8, usize, usize)| {
        let (name, other) = (NAMES[first].as_bytes(), NAMES[second].as_bytes());
        match operation {
            0 => format!("{:?}", card.read(name).ok()),
            1 => card.write(name, other).is_ok().to_string(),
            2 => card.remove(name).is_ok().to_string(),
            3 => card.rename(name, other).is_ok().to_string(),
            4 => card.create_dir(name).is_ok().to_string(),
            5 => format!("{:?}", card.find_entry(name).map(|entry| (entry.is_dir, entry.size))),
            _ => format!("{:?}", card.list_names(b"*", EntryFilter::All).ok()),
        }
    };
    operations.iter().map(perform).collect()
}

fn generate_operations() -> impl Strategy<Value = Vec<(u8, usize, usize)>> {
    prop::collection::vec((0..7_u8, 0..NAMES.len(), 0..NAMES.len()), 0..8)
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), cases: 1000, failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_replay_sees_the_recorded_files_and_changes_none(
        before in generate_operations(),
        recorded in generate_operations(),
        after in generate_operations(),
    ) {
        let program_path = Path::new("/game/x.bas");
        let file_system = Rc::new(MemoryFileSystem::with_files([(program_path, "")]).unwrap());
        let open_card = || SdCard::new(file_system.clone());
        perform_operations(&mut open_card(), &before);
        let mut card = open_card();
        let recorder = FileRecorder::attach(&mut card, program_path);
        let expected = perform_operations(&mut card, &recorded);
        perform_operations(&mut open_card(), &after);

        let read_all: Vec<_> = (0..NAMES.len()).flat_map(|n| [(0, n, 0), (6, 0, 0)]).collect();
        let contents = perform_operations(&mut open_card(), &read_all);
        let mut card = open_card();
        recorder.snapshot().restore(&mut card, program_path).unwrap();
        prop_assert_eq!(perform_operations(&mut card, &recorded), expected);
        prop_assert_eq!(perform_operations(&mut open_card(), &read_all), contents);
    }
}
