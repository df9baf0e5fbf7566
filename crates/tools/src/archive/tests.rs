use std::io::Write;

use flate2::write::DeflateEncoder;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rawzip::ZipArchiveWriter;
use rawzip::path::EntryPath;

use super::*;

const CENTRAL_HEADER_SIGNATURE: &[u8] = b"PK\x01\x02";

fn create_zip<'a>(files: impl IntoIterator<Item = (&'a [u8], &'a [u8])>) -> Vec<u8> {
    let mut writer = ZipArchiveWriter::new(Vec::new());
    for (path, contents) in files {
        let builder = writer.new_file(EntryPath::verbatim(path));
        let (mut entry, config) =
            builder.compression_method(CompressionMethod::DEFLATE).start().unwrap();
        let mut encoder = config.wrap(DeflateEncoder::new(&mut entry, flate2::Compression::fast()));
        encoder.write_all(contents).unwrap();
        let (encoder, descriptor) = encoder.finish().unwrap();
        encoder.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    writer.finish().unwrap()
}

/// Extracts an archive at `root` in which each of `paths` contains its own path.
fn extract_paths(root: &str, paths: &[&str]) -> io::Result<Archive> {
    let files = paths.iter().map(|path| (path.as_bytes(), path.as_bytes()));
    Archive::extract(&create_zip(files), Path::new(root))
}

/// Returns the error for a one-file archive with `bytes` at `offset` in its central header.
fn extract_patched(offset: usize, bytes: &[u8]) -> String {
    let mut zip = create_zip([(&b"a.bas"[..], &[b'x'; 1000][..])]);
    let start = zip.windows(4).position(|window| window == CENTRAL_HEADER_SIGNATURE).unwrap();
    zip[start + offset..][..bytes.len()].copy_from_slice(bytes);
    Archive::extract(&zip, Path::new("/a.zip")).unwrap_err().to_string()
}

#[test]
fn the_main_program_is_chosen_by_depth_and_then_by_name() {
    for (root, paths, expected) in [
        ("/x.zip", &["top/game.bas", "top/tools/edit.bas", "a.txt"][..], Some("top/game.bas")),
        ("/game.zip", &["game.bas", "AUTORUN.BAS"], Some("AUTORUN.BAS")),
        ("/Ping-Pong.zip", &["ping.bas", "PingPong.bas", "main.bas"], Some("PingPong.bas")),
        (
            "/x.zip",
            &["cmm2-maze-v2/build.bas", "cmm2-maze-v2/maze.bas"],
            Some("cmm2-maze-v2/maze.bas"),
        ),
        ("/maze-main.zip", &["main.bas", "maze.bas"], Some("maze.bas")),
        ("/x.zip", &["levels.bas", "Main.BAS"], Some("Main.BAS")),
        ("/x.zip", &["a.bas", "._a.bas", "__MACOSX/b.bas", ".c.bas"], Some("a.bas")),
        ("/x.zip", &["chess/chess.bas", "cards/poker.bas"], None),
        ("/amazed.zip", &["maze.bas", "!.bas"], None),
        ("/x.zip", &["notes.txt", "old.bas/notes.txt"], None),
    ] {
        let archive = extract_paths(root, paths).unwrap();
        let expected = expected.map(|path| Path::new(root).join(path));
        assert_eq!(archive.find_main_program(), expected.as_deref(), "{paths:?}");
    }
}

#[test]
fn names_are_stored_as_a_fat_volume_would_store_them() {
    let files: [(&[u8], &[u8]); _] =
        [(b"/Data\\caf\x82", b"1"), (b"./DATA/b", b"2"), (b"data/B", b"3"), (b"Icon\r", b"")];
    let archive = Archive::extract(&create_zip(files), Path::new("/a.zip")).unwrap();
    let file_system = archive.file_system();
    assert_eq!(file_system.read(Path::new("/a.zip/Data/café"), 9).unwrap(), b"1");
    assert_eq!(file_system.read(Path::new("Data/b"), 9).unwrap(), b"3");
    assert_eq!(file_system.read_dir(Path::new("/a.zip")).unwrap().len(), 1);
}

#[test]
fn invalid_paths_are_refused() {
    let (long_path, deep_path) = ("a".repeat(1025), "a/".repeat(32) + "b");
    for (paths, expected) in [
        (&["../a.bas"][..], "leads outside"),
        (&["a\\..\\..\\b"], "leads outside"),
        (&["C:\\a.bas"], "leads outside"),
        (&["a", "A/b"], "both a file and a directory"),
        (&["a/b", "a"], "both a file and a directory"),
        (&[&long_path], "over 1024 bytes"),
        (&[&deep_path], "over 32 names"),
    ] {
        let message = extract_paths("/a.zip", paths).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

/// The offsets are those of section 4.3.12 of PKWARE's APPNOTE.
#[test]
fn headers_that_cannot_be_honoured_are_refused() {
    for (offset, bytes, expected) in [
        (8, &[9][..], "a.bas needs a password"),
        (10, &[12], "a.bas uses compression method 12"),
        (16, &[0; 4], "a.bas is damaged"),
        (24, &10_u32.to_le_bytes(), "a.bas is damaged"),
        (24, &2000_u32.to_le_bytes(), "a.bas is damaged"),
        (24, &(257_u32 << 20).to_le_bytes(), "over 256 MiB"),
    ] {
        let message = extract_patched(offset, bytes);
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn too_many_entries_are_refused() {
    let mut writer = ZipArchiveWriter::new(Vec::new());
    for index in 0..=MAX_ENTRY_COUNT {
        writer.new_dir(format!("{index}/")).create().unwrap();
    }
    let error = Archive::extract(&writer.finish().unwrap(), Path::new("/a.zip")).unwrap_err();
    assert!(error.to_string().contains("over 20000 entries"));
}

#[test]
fn the_storage_key_depends_only_on_the_contents() {
    let get_key = |root, paths| extract_paths(root, paths).unwrap().storage_key();
    let key = get_key("/a.zip", &["My Game.bas", "b"]);
    assert!(key.starts_with("mygame-"));
    assert_eq!(key, get_key("/other/a (1).zip", &["b", "My Game.bas"]));
    assert_ne!(key, get_key("/a.zip", &["My Game.bas", "c"]));
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_archive_is_refused_or_has_intact_files(
        patches in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..4),
    ) {
        let contents = &b"PRINT 1: PRINT 1: PRINT 1"[..];
        let mut zip = create_zip([(&b"a.bas"[..], contents), (b"b/c.bas", contents)]);
        for (index, byte) in patches {
            *index.get_mut(&mut zip) = byte;
        }
        if let Ok(archive) = Archive::extract(&zip, Path::new("/a.zip")) {
            for path in archive.programs() {
                prop_assert_eq!(archive.file_system().read(path, 99).unwrap(), contents);
            }
        }
    }
}
