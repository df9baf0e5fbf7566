//! The virtual file system behind the SD card and the source loader.
//!
//! A [`FileSystem`] is a tree with exact-case names. [`find_any_case`] adds FAT's case-insensitive
//! look-up to any of them. Front ends implement the trait for the host; this crate has
//! [`MemoryFileSystem`] and [`Overlay`].
//!
//! Invariant: nothing here calls the operating system.

mod case;
mod memory;
mod overlay;
mod path;
mod walk;

use std::ffi::{OsStr, OsString};
use std::fmt::{self, Debug, Display};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

pub use case::{NameIndex, find_any_case, find_entry, fold_case};
pub use memory::MemoryFileSystem;
pub use overlay::Overlay;
pub use walk::walk_tree;

/// A tree of files below [`root`](Self::root).
///
/// Paths are spelt as the user would spell them, root included, so that diagnostics can show them.
/// An implementation confines every operation to its root, and follows symbolic links within it.
pub trait FileSystem: Debug {
    /// The canonical path of the top directory.
    fn root(&self) -> &Path;

    /// Returns the absolute path of an existing entry, without `.`, `..` or symbolic links.
    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf>;

    fn metadata(&self, path: &Path) -> io::Result<Metadata>;

    /// Returns the entries of the directory `path` that have metadata, in any order.
    fn read_dir(&self, path: &Path) -> io::Result<Vec<DirEntry>>;

    /// Returns the names in the directory `path` that equal `name` in any letter case, in any
    /// order. Some may have no metadata. An implementation that has an index overrides this.
    fn find_spellings(&self, path: &Path, name: &OsStr) -> Vec<OsString> {
        let names = self.read_dir(path).into_iter().flatten().map(|entry| entry.name);
        names.collect::<NameIndex>().find_spellings(name)
    }

    /// Opens a regular file at offset 0. Every `mode` but `Read` creates a missing file.
    fn open(&self, path: &Path, mode: OpenMode) -> io::Result<Box<dyn File>>;

    /// Creates or replaces a file atomically: after a failure it still has its previous contents.
    fn replace(&self, path: &Path, contents: &[u8]) -> io::Result<()>;

    /// Creates one directory, whose parent must exist.
    fn create_dir(&self, path: &Path) -> io::Result<()>;

    /// Removes a file or an empty directory.
    fn remove(&self, path: &Path) -> io::Result<()>;

    /// Moves a file or directory. The caller has checked that no other entry is at `to`.
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;

    fn disk_space(&self) -> io::Result<DiskSpace>;

    /// Returns the first `max_bytes` bytes of a file, or all of a shorter one.
    fn read(&self, path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
        let mut contents = Vec::new();
        self.open(path, OpenMode::Read)?.take(max_bytes).read_to_end(&mut contents)?;
        Ok(contents)
    }
}

/// An open file.
pub trait File: Read + Write + Seek + Debug + Send + Sync {
    /// Returns the length in bytes.
    fn size(&self) -> io::Result<u64>;

    /// Truncates the file, or extends it with zeros, to `size` bytes.
    fn set_size(&self, size: u64) -> io::Result<()>;

    /// Returns another handle to the file. The two may share one offset.
    fn try_clone(&self) -> io::Result<Box<dyn File>>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpenMode {
    Read,
    /// Writes, after discarding the contents.
    Truncate,
    /// Reads and writes, keeping the contents.
    ReadWrite,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileType {
    File,
    Directory,
    /// A pipe, socket or device, which cannot be opened.
    Special,
}

#[derive(Clone, Copy, Debug)]
pub struct Metadata {
    pub file_type: FileType,
    /// The length in bytes, or 0 for a directory.
    pub size: u64,
    pub modified: SystemTime,
}

impl Metadata {
    pub fn is_dir(&self) -> bool {
        self.file_type == FileType::Directory
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DirEntry {
    pub name: OsString,
    pub file_type: FileType,
}

/// The capacity of the volume that holds a file system, in bytes.
#[derive(Clone, Copy, Debug)]
pub struct DiskSpace {
    pub total: u64,
    pub free: u64,
}

/// An operation that a file system's access policy forbids, as the payload of an [`io::Error`].
#[derive(Debug)]
pub struct Refusal {
    pub kind: RefusalKind,
    /// The cause, and what the user can do about it.
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RefusalKind {
    /// The path resolves to a location outside the root.
    OutsideRoot,
    /// The entry exists, but is treated as missing.
    Hidden,
    /// The entry may be read but not created, changed or removed.
    ReadOnly,
}

impl RefusalKind {
    pub fn to_error(self, message: impl Into<String>) -> io::Error {
        let refusal = Refusal { kind: self, message: message.into() };
        io::Error::new(io::ErrorKind::PermissionDenied, refusal)
    }
}

impl Refusal {
    /// Returns the refusal that `error` carries, or `None` for an error of the storage itself.
    pub fn from_error(error: &io::Error) -> Option<&Self> {
        error.get_ref()?.downcast_ref()
    }
}

impl Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Refusal {}
