//! Every example in the manual runs, and prints what its `' Prints` comments state.

use mmbasic_cmm2::input::Event;
use mmbasic_vfs::FileSystem;

use crate::manual::list_entries;
use crate::support::{capture_output, create_file_system};

/// The names and contents of the files that examples may open.
const EXAMPLE_FILES: [(&str, &[u8]); 7] = [
    ("beep.wav", include_bytes!("../../../../tests/sound/media/beep.wav")),
    ("song.mod", include_bytes!("../../../../tests/sound/media/song.mod")),
    ("logo.gif", include_bytes!("../../../../tests/sprites/assets/blink.gif")),
    ("photo.jpg", include_bytes!("../../../../tests/sprites/assets/ramp.jpg")),
    ("ship.png", include_bytes!("../../../../tests/sprites/assets/fade.png")),
    ("symbols.fnt", include_bytes!("../../../../tests/sprites/assets/shapes.fnt")),
    ("title.bmp", include_bytes!("../../../../tests/sprites/assets/ramp.bmp")),
];

/// Runs `source` with an idle gamepad attached and the files that it names on the SD card.
fn run_example(source: &str) -> Result<String, String> {
    let file_system = create_file_system(source);
    file_system.replace("library.inc".as_ref(), b"CONST LIBRARY_VERSION = 1").unwrap();
    for (name, contents) in EXAMPLE_FILES.iter().filter(|(name, _)| source.contains(name)) {
        file_system.replace(name.as_ref(), contents).unwrap();
    }
    capture_output(file_system, &[(0, Event::PadAttached(true))])
}

#[test]
fn every_example_prints_what_its_comments_state() {
    let examples: Vec<_> = list_entries().filter_map(|entry| entry.doc.example()).collect();
    assert!(examples.len() >= 200, "only {} examples were found", examples.len());
    let mut failures = String::new();
    for source in examples {
        let expected = source.lines().filter_map(|line| Some(line.split_once("' Prints ")?.1));
        let result = run_example(&source);
        if !result.as_ref().is_ok_and(|output| output.lines().map(str::trim).eq(expected)) {
            failures += &format!("{source}resulted in {result:?}\n\n");
        }
    }
    assert!(failures.is_empty(), "{failures}");
}
