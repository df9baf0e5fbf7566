//! The record of which files and directories a program created, kept from one run to the next.
//!
//! An entry is identified by its inode number and creation time, so a file that the user later puts
//! at the same path is not mistaken for the program's. Each entry has one marker file in the user's
//! data directory, which lets concurrent runs update the record without a lock.

use std::cell::RefCell;
use std::collections::HashSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::time::UNIX_EPOCH;

/// What distinguishes a file or directory from any earlier or later one at its path.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FileIdentity {
    /// The inode number and creation time, each 0 where the host has none.
    marker_name: String,
    file_name: OsString,
}

impl FileIdentity {
    pub fn from_path(path: &Path) -> Option<Self> {
        let metadata = path.symlink_metadata().ok()?;
        let inode = cfg_select! {
            unix => std::os::unix::fs::MetadataExt::ino(&metadata),
            _ => 0,
        };
        let created = metadata.created().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        let marker_name = format!("{inode}-{}", created.unwrap_or_default().as_nanos());
        Some(Self { marker_name, file_name: path.file_name()?.to_owned() })
    }
}

#[derive(Debug)]
pub struct CreatedFiles {
    marker_directory: Option<PathBuf>,
    /// Keeps this run working if the markers cannot be written.
    created_in_this_run: RefCell<HashSet<FileIdentity>>,
}

impl CreatedFiles {
    /// Returns the record of the program at the canonical `program_path`.
    pub fn new(program_path: &Path) -> Self {
        let marker_directory = dirs::data_local_dir().map(|mut directory| {
            directory.extend(["mmbasic", "created-files"]);
            let is_name = |component: &Component| matches!(component, Component::Normal(_));
            directory.extend(program_path.components().filter(is_name));
            directory
        });
        Self { marker_directory, created_in_this_run: RefCell::default() }
    }

    pub fn contains(&self, identity: &FileIdentity) -> bool {
        let read_marker = || fs::read(self.get_marker_path(identity)?).ok();
        self.created_in_this_run.borrow().contains(identity)
            || read_marker().is_some_and(|name| name == identity.file_name.as_encoded_bytes())
    }

    pub fn insert(&self, identity: FileIdentity) {
        if let Some(directory) = &self.marker_directory {
            // Without its marker the file is read-only in later runs, and they report that.
            let _ = fs::create_dir_all(directory);
            let path = directory.join(&identity.marker_name);
            let _ = fs::write(path, identity.file_name.as_encoded_bytes());
        }
        self.created_in_this_run.borrow_mut().insert(identity);
    }

    pub fn remove(&self, identity: &FileIdentity) {
        // A stale marker matches no file.
        let _ = self.get_marker_path(identity).map(fs::remove_file);
        self.created_in_this_run.borrow_mut().remove(identity);
    }

    fn get_marker_path(&self, identity: &FileIdentity) -> Option<PathBuf> {
        Some(self.marker_directory.as_ref()?.join(&identity.marker_name))
    }
}
