//! Directory listings, and the metadata of one file.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use mmbasic_vfs::{DirEntry, DiskSpace, FileType, Metadata, fold_case};
use wildmatch::WildMatch;

use super::{SdCard, code_page, name};
use crate::Result;

/// Which entries a listing holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryFilter {
    Files,
    Directories,
    All,
}

/// A file or a directory.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The last path component, in its stored letter case.
    pub name: Vec<u8>,
    pub is_dir: bool,
    pub size: u64,
    pub modified: SystemTime,
}

impl Entry {
    fn new(path: &Path, metadata: Metadata) -> Self {
        let Metadata { size, modified, .. } = metadata;
        Self {
            name: code_page::encode(get_file_name(path)),
            is_dir: metadata.is_dir(),
            size,
            modified,
        }
    }
}

impl SdCard {
    pub fn disk_space(&self) -> Result<DiskSpace> {
        Ok(self.file_system.disk_space()?)
    }

    /// Returns the names that match `pattern`, which may start with a path and hold `*` and `?`.
    ///
    /// They are sorted, so that a run is the same on every host.
    pub fn list_names(&self, pattern: &[u8], filter: EntryFilter) -> Result<Vec<Vec<u8>>> {
        let paths = self.find_matches(pattern, filter)?;
        Ok(paths.iter().map(|path| code_page::encode(get_file_name(path))).collect())
    }

    /// Returns the entries that match `pattern`, at the cost of one metadata query each.
    pub fn list_entries(&self, pattern: &[u8]) -> Result<Vec<Entry>> {
        let to_entry =
            |path: &PathBuf| Some(Entry::new(path, self.file_system.metadata(path).ok()?));
        Ok(self.find_matches(pattern, EntryFilter::All)?.iter().filter_map(to_entry).collect())
    }

    fn find_matches(&self, pattern: &[u8], filter: EntryFilter) -> Result<Vec<PathBuf>> {
        let (directory, pattern) = name::split_last(pattern);
        let directory = if directory.is_empty() { b"." } else { directory };
        let directory = self.resolve_directory(&self.current_directory.join(directory)?)?;
        let pattern = if pattern.is_empty() { b"*" } else { pattern };
        let pattern = WildMatch::new(&fold_case(&code_page::decode(pattern)));
        let is_match = |entry: &DirEntry| {
            let is_dir = entry.file_type == FileType::Directory;
            (filter == EntryFilter::All || is_dir == (filter == EntryFilter::Directories))
                && pattern.matches(&fold_case(&code_page::decode(entry.name.as_encoded_bytes())))
        };

        let entries = self.file_system.read_dir(&directory)?.into_iter().filter(is_match);
        let mut paths: Vec<_> = entries.map(|entry| directory.join(entry.name)).collect();
        paths.sort_by_cached_key(|path| {
            (get_file_name(path).to_ascii_uppercase(), get_file_name(path).to_vec())
        });
        Ok(paths)
    }

    /// Returns the file or directory called `name`, if the card has one.
    pub fn find_entry(&self, name: &[u8]) -> Option<Entry> {
        let (path, metadata) = self.resolve(name).ok()?;
        Some(Entry::new(&path, metadata.ok()?))
    }
}

fn get_file_name(path: &Path) -> &[u8] {
    path.file_name().map_or(&[], OsStr::as_encoded_bytes)
}
