//! Case-insensitive look-up, as on a FAT volume.

use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Component, Path, PathBuf};

use crate::{FileSystem, Metadata};

/// Returns the form in which two spellings of one name are equal.
///
/// Only one-to-one case pairs are folded. `str::to_uppercase` would also equate `ß` with `ss` and
/// `ı` with `i`, so that writing one file would overwrite another.
pub fn fold_case(name: &str) -> String {
    if name.is_ascii() {
        return name.to_ascii_uppercase();
    }
    let fold = |character: char| {
        let mut upper = character.to_uppercase();
        let is_pair = |upper: &char| upper.to_lowercase().eq([character]);
        upper.next().filter(|_| upper.len() == 0).filter(is_pair).unwrap_or(character)
    };
    name.chars().map(fold).collect()
}

/// The names in one directory, searchable in any letter case.
#[derive(Debug, Default)]
pub struct NameIndex(BTreeSet<(String, OsString)>);

impl NameIndex {
    pub fn insert(&mut self, name: &OsStr) {
        self.0.insert((fold_name(name), name.to_owned()));
    }

    pub fn remove(&mut self, name: &OsStr) {
        self.0.remove(&(fold_name(name), name.to_owned()));
    }

    pub fn names(&self) -> impl Iterator<Item = &OsString> {
        self.0.iter().map(|(_, name)| name)
    }

    /// Returns the names that equal `name` in any letter case.
    pub fn find_spellings(&self, name: &OsStr) -> Vec<OsString> {
        let first = (fold_name(name), OsString::new());
        let matches = self.0.range(&first..).take_while(|(folded, _)| *folded == first.0);
        matches.map(|(_, name)| name.clone()).collect()
    }
}

impl FromIterator<OsString> for NameIndex {
    fn from_iter<I: IntoIterator<Item = OsString>>(names: I) -> Self {
        Self(names.into_iter().map(|name| (fold_name(&name), name)).collect())
    }
}

/// A name that is not UTF-8 is taken as Latin-1, so that distinct names stay distinct.
fn fold_name(name: &OsStr) -> String {
    let latin_1 = || name.as_encoded_bytes().iter().map(|&byte| char::from(byte)).collect();
    fold_case(&name.to_str().map_or_else(latin_1, String::from))
}

/// Returns the path and metadata of the entry of `directory` called `name` in any letter case.
///
/// An exact match wins, then the first in sorted order. With no match the path ends in `name`.
pub fn find_entry(
    file_system: &dyn FileSystem,
    directory: &Path,
    name: &OsStr,
) -> (PathBuf, io::Result<Metadata>) {
    let exact_path = directory.join(name);
    let exact_metadata = file_system.metadata(&exact_path);
    if exact_metadata.is_ok() {
        return (exact_path, exact_metadata);
    }
    let listed = if directory.as_os_str().is_empty() { Path::new(".") } else { directory };
    let mut spellings = file_system.find_spellings(listed, name);
    spellings.sort();
    let paths = spellings.into_iter().map(|spelling| directory.join(spelling));
    let mut entries = paths.map(|path| (file_system.metadata(&path), path));
    match entries.find(|(metadata, _)| metadata.is_ok()) {
        Some((metadata, path)) => (path, metadata),
        None => (exact_path, exact_metadata),
    }
}

/// Returns `path` with each component that exists in the letter case that it is stored in.
pub fn find_any_case(file_system: &dyn FileSystem, path: &Path) -> PathBuf {
    if file_system.metadata(path).is_ok() {
        return path.to_owned();
    }
    path.components().fold(PathBuf::new(), |directory, component| match component {
        Component::Normal(name) => find_entry(file_system, &directory, name).0,
        _ => directory.join(component),
    })
}
