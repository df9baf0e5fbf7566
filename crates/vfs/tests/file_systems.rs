//! Case-insensitive look-up, the in-memory file system, and the overlay checked against it.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use mmbasic_vfs::{FileSystem, MemoryFileSystem, OpenMode, Overlay, find_any_case, fold_case};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn create_sample() -> MemoryFileSystem {
    MemoryFileSystem::with_files([("a/a", "1"), ("a/b/c", "2"), ("b", "3")]).unwrap()
}

/// Returns the contents of each file below `directory`, and `None` for each directory.
fn read_tree(file_system: &dyn FileSystem, directory: &Path) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let mut tree = BTreeMap::new();
    for entry in file_system.read_dir(directory).unwrap() {
        let path = directory.join(entry.name);
        let upper_case_path = PathBuf::from(path.as_os_str().to_ascii_uppercase());
        assert_eq!(find_any_case(file_system, &upper_case_path), path);
        if file_system.metadata(&path).unwrap().is_dir() {
            tree.extend(read_tree(file_system, &path));
        }
        tree.insert(path.clone(), file_system.read(&path, u64::MAX).ok());
    }
    tree
}

#[test]
fn a_revision_changes_with_each_write_and_only_then() {
    let file_system = create_sample();
    let mut file = file_system.open(Path::new("b"), OpenMode::ReadWrite).unwrap();
    file_system.rename(Path::new("b"), Path::new("c")).unwrap();
    let before = file_system.list_revisions();
    file_system.read(Path::new("a/a"), 9).unwrap();
    file.write_all(b"4").unwrap();
    let mut after = file_system.list_revisions();
    after.retain(|path, revision| before[path] != *revision);
    assert_eq!(Vec::from_iter(after.into_keys()), [Path::new("/c")]);
}

fn apply_operation(
    file_system: &dyn FileSystem,
    (opcode, path, other_path): &(u8, PathBuf, PathBuf),
) -> io::Result<()> {
    match opcode {
        0 => file_system.open(path, OpenMode::Truncate)?.write_all(b"new"),
        1 => {
            let mut file = file_system.open(path, OpenMode::ReadWrite)?;
            file.seek(SeekFrom::End(0))?;
            file.write_all(b"+")
        }
        2 => file_system.replace(path, b"replaced"),
        3 => file_system.create_dir(path),
        4 => file_system.remove(path),
        _ if file_system.metadata(other_path).is_ok() => Err(ErrorKind::AlreadyExists.into()),
        _ => file_system.rename(path, other_path),
    }
}

fn generate_path() -> impl Strategy<Value = PathBuf> {
    let name = prop::sample::select(&["a", "b", "c"][..]);
    prop::collection::vec(name, 1..=3).prop_map(PathBuf::from_iter)
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn overlay_acts_as_a_copy_and_never_modifies_its_base(
        operations in prop::collection::vec((0..6u8, generate_path(), generate_path()), 0..20),
    ) {
        let (base, copy, root) = (Rc::new(create_sample()), create_sample(), Path::new("/"));
        let overlay = Overlay::new(base.clone(), Rc::new(MemoryFileSystem::default()));
        for operation in &operations {
            let expected = apply_operation(&copy, operation).is_ok();
            prop_assert_eq!(apply_operation(&overlay, operation).is_ok(), expected);
        }
        prop_assert_eq!(read_tree(&overlay, root), read_tree(&copy, root));
        prop_assert_eq!(read_tree(&*base, root), read_tree(&create_sample(), root));
    }

    #[test]
    fn a_persistent_overlay_keeps_its_contents_when_reopened(
        operations in prop::collection::vec((0..6u8, generate_path(), generate_path()), 0..20),
    ) {
        let (base, layer) = (Rc::new(create_sample()), Rc::new(MemoryFileSystem::default()));
        let reopen = || Overlay::open_persistent(base.clone(), layer.clone()).unwrap();
        let (copy, root) = (create_sample(), Path::new("/"));
        for operation in &operations {
            let expected = apply_operation(&copy, operation).is_ok();
            prop_assert_eq!(apply_operation(&reopen(), operation).is_ok(), expected);
        }
        prop_assert_eq!(read_tree(&reopen(), root), read_tree(&copy, root));
    }
}

#[test]
fn renaming_a_directory_moves_its_descendants() {
    let file_system = create_sample();
    file_system.rename(Path::new("a"), Path::new("c")).unwrap();
    assert_eq!(file_system.read(Path::new("/c/./b/../b/c"), 9).unwrap(), b"2");
    assert_eq!(file_system.metadata(Path::new("a/a")).unwrap_err().kind(), ErrorKind::NotFound);
}

#[test]
fn memory_is_bounded_and_is_released_with_the_last_handle() {
    let file_system = MemoryFileSystem::default();
    let file = file_system.open(Path::new("big"), OpenMode::Truncate).unwrap();
    let capacity = file_system.disk_space().unwrap().total;
    assert_eq!(file.set_size(capacity + 1).unwrap_err().kind(), ErrorKind::StorageFull);
    file.set_size(100).unwrap();
    file_system.remove(Path::new("big")).unwrap();
    assert_eq!(file_system.disk_space().unwrap().free, capacity - 100);
    drop(file);
    assert_eq!(file_system.disk_space().unwrap().free, capacity);
}

#[test]
fn exact_case_wins_and_missing_components_keep_their_spelling() {
    let file_system = MemoryFileSystem::with_files([("Dir/É", ""), ("Dir/é", "")]).unwrap();
    assert_eq!(find_any_case(&file_system, Path::new("dIR/é")), Path::new("Dir/é"));
    assert_eq!(find_any_case(&file_system, Path::new("DIR/New")), Path::new("Dir/New"));
}

#[test]
fn only_one_to_one_case_pairs_are_folded() {
    assert_eq!(fold_case("café"), fold_case("CAFÉ"));
    for (name, other_name) in [("straße", "strasse"), ("kız", "kiz"), ("ﬁle", "file"), ("ſ", "s")]
    {
        assert_ne!(fold_case(name), fold_case(other_name));
    }
}
