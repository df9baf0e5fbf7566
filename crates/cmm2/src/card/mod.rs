//! The SD card: a [`FileSystem`] presented as the FAT volume `A:`.
//!
//! This module supplies FAT's semantics: drive letters, case-insensitive names, the current
//! directory and the firmware's errors. The file system decides what may be read and written.
//!
//! Invariant: `.` and `..` are resolved lexically, so every path that reaches the file system is
//! its root followed by plain names.

mod backup_ram;
mod code_page;
mod error;
mod files;
mod listing;
mod name;
mod stream;

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use mmbasic_vfs::{File, FileSystem, FileType, Metadata, OpenMode, Refusal, find_entry};

use crate::{BasicError, Result};
pub use backup_ram::BackupRam;
pub use code_page::decode as decode_name;
use error::FileError;
pub use files::{Access, FileTable};
pub use listing::{Entry, EntryFilter};
use name::CardPath;
pub use name::{is_valid_name, with_default_extension};

/// The largest file that is read in one piece: eight times the larger board's memory.
const MAX_READ_BYTES: u64 = 256 << 20;

/// A path in the file system, and the result of querying its metadata.
type Resolved = (PathBuf, io::Result<Metadata>);

/// Is told which files a program uses.
pub trait AccessObserver: std::fmt::Debug {
    /// Called before the file system's `path`, which may be missing, is read or changed.
    fn record_access(&self, path: &Path, is_change: bool);
}

/// Drive `A:` and its current directory.
#[derive(Clone, Debug)]
pub struct SdCard {
    file_system: Rc<dyn FileSystem>,
    /// Where RUN reads a program's includes from. By default this is the card's own file system.
    pub include_file_system: Rc<dyn FileSystem>,
    /// By default this is stored in the card's root directory.
    pub backup_ram: BackupRam,
    /// Whether the root is a zip file, for the hints of errors.
    pub is_archive: bool,
    pub observer: Option<Rc<dyn AccessObserver>>,
    current_directory: CardPath,
}

impl SdCard {
    /// Mounts the root of `file_system` as drive `A:`.
    pub fn new(file_system: Rc<dyn FileSystem>) -> Self {
        Self {
            include_file_system: Rc::clone(&file_system),
            backup_ram: BackupRam::new(Rc::clone(&file_system), None),
            is_archive: false,
            observer: None,
            file_system,
            current_directory: CardPath::default(),
        }
    }

    pub fn file_system(&self) -> Rc<dyn FileSystem> {
        Rc::clone(&self.file_system)
    }

    /// Substitutes `file_system`, which must have the same root. Includes and the backup RAM keep
    /// their own.
    pub fn set_file_system(&mut self, file_system: Rc<dyn FileSystem>) {
        self.file_system = file_system;
    }

    /// Opens a file for incremental reading.
    pub fn open_to_read(&self, name: &[u8]) -> Result<Box<dyn File>> {
        self.open_file(name, OpenMode::Read)
    }

    /// Returns the contents of a file.
    pub fn read(&self, name: &[u8]) -> Result<Vec<u8>> {
        let mut file = self.open_to_read(name)?;
        if file.size()? > MAX_READ_BYTES {
            let hint = format!("the file is over {} MB", MAX_READ_BYTES >> 20);
            return Err(BasicError::new("Not enough memory").with_hint(hint));
        }
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// Creates or overwrites a file.
    pub fn write(&self, name: &[u8], bytes: &[u8]) -> Result<()> {
        Ok(self.open_file(name, OpenMode::Truncate)?.write_all(bytes)?)
    }

    /// Fails if `name` is invalid or its directory does not exist.
    pub fn check_name(&self, name: &[u8]) -> Result<()> {
        self.resolve(name).map(drop)
    }

    /// Creates or overwrites a file atomically. If `name` is a symbolic link, it stays one.
    pub fn replace(&self, name: &[u8], bytes: &[u8]) -> Result<()> {
        let (path, _) = self.resolve(name)?;
        let path = self.file_system.canonicalize(&path).unwrap_or(path);
        Ok(self.file_system.replace(&path, bytes)?)
    }

    /// Copies the file `from` over `to`, and returns its length.
    pub fn copy(&self, from: &[u8], to: &[u8]) -> Result<u64> {
        let mut source = self.open_to_read(from)?;
        // The target is truncated afterwards, so that copying a file onto itself preserves it.
        let mut target = self.open_resolved(to, self.resolve_target(to)?, OpenMode::ReadWrite)?;
        let length = io::copy(&mut source, &mut target)?;
        target.set_size(length)?;
        Ok(length)
    }

    /// Renames or moves a file or directory. `to` must not exist.
    pub fn rename(&self, from: &[u8], to: &[u8]) -> Result<()> {
        let (source, source_metadata) = self.resolve(from)?;
        let (mut target, target_metadata) = self.resolve(to)?;
        source_metadata?;
        if source == target {
            // Only the letter case changes.
            target.set_file_name(code_page::decode(self.current_directory.join(to)?.file_name()));
        } else if target_metadata.is_ok() {
            return Err(FileError::Exists.into());
        }
        self.report_access(&source, OpenMode::Truncate);
        self.report_access(&target, OpenMode::Truncate);
        Ok(self.file_system.rename(&source, &target)?)
    }

    /// Deletes a file or, as FatFs's `f_unlink` does, an empty directory.
    pub fn remove(&self, name: &[u8]) -> Result<()> {
        if self.current_directory.join(name)?.is_root() {
            return Err(FileError::InvalidName.into());
        }
        let (path, metadata) = self.resolve(name)?;
        metadata?;
        self.report_access(&path, OpenMode::Truncate);
        Ok(self.file_system.remove(&path)?)
    }

    /// Creates a directory, whose parent must exist.
    pub fn create_dir(&self, name: &[u8]) -> Result<()> {
        match self.resolve(name)? {
            (_, Ok(_)) => Err(FileError::Exists.into()),
            (path, Err(_)) => Ok(self.file_system.create_dir(&path)?),
        }
    }

    /// Deletes an empty directory.
    pub fn remove_dir(&self, name: &[u8]) -> Result<()> {
        if !self.resolve(name)?.1?.is_dir() {
            return Err(io::Error::from(io::ErrorKind::NotADirectory).into());
        }
        self.remove(name)
    }

    /// Sets the current directory. The firmware stores it in upper case, and takes the root as its
    /// own parent.
    pub fn change_dir(&mut self, name: &[u8]) -> Result<()> {
        let card_path = self.current_directory.join_clamped(name)?;
        self.resolve_directory(&card_path)?;
        self.current_directory = card_path.into_upper_case();
        Ok(())
    }

    /// Sets the current directory to that of `other`, if it is on this card too.
    pub fn change_dir_to_match(&mut self, other: &Self) {
        let path = other.resolve_path(&other.current_dir()).ok();
        if let Some(name) = path.and_then(|path| self.find_name(&path)) {
            // The directory has just been resolved, and after a failure the current one stays.
            let _ = self.change_dir(&name);
        }
    }

    /// The current directory as `CWD$` returns it: `A:/GAMES`, or `A:/` at the root.
    pub fn current_dir(&self) -> Vec<u8> {
        self.current_directory.to_absolute()
    }

    /// Returns `name` in the form `A:/dir/name`, or unchanged if it is invalid or outside the card.
    pub fn to_absolute(&self, name: &[u8]) -> Vec<u8> {
        let card_path = self.current_directory.join(name);
        card_path.map_or_else(|_| name.to_vec(), |card_path| card_path.to_absolute())
    }

    /// Returns the card's name for the file system's `path`, if that exists and is on the card.
    pub fn find_name(&self, path: &Path) -> Option<Vec<u8>> {
        let path = self.file_system.canonicalize(path).ok()?;
        Some(
            CardPath::from_relative_path(path.strip_prefix(self.file_system.root()).ok()?)
                .to_absolute(),
        )
    }

    /// Returns the file system's canonical path for the existing file or directory `name`.
    pub fn resolve_path(&self, name: &[u8]) -> Result<PathBuf> {
        Ok(self.file_system.canonicalize(&self.resolve(name)?.0)?)
    }

    fn open_file(&self, name: &[u8], mode: OpenMode) -> Result<Box<dyn File>> {
        if mode != OpenMode::Read {
            let resolve =
                if mode == OpenMode::Truncate { Self::resolve_target } else { Self::resolve };
            return self.open_resolved(name, resolve(self, name)?, mode);
        }
        let card_path = self.current_directory.join(name)?;
        let Some(parent) = card_path.parent() else {
            return self.open_resolved(name, self.resolve(name)?, mode);
        };
        // Most names have the stored letter case, and then need no look-up before the open.
        let directory = self.resolve_directory(&parent)?;
        let exact_path = directory.join(code_page::decode(card_path.file_name()));
        self.report_access(&exact_path, mode);
        self.file_system.open(&exact_path, mode).or_else(|_| {
            let entry = self.find_in_any_encoding(&directory, card_path.file_name());
            self.open_resolved(name, entry, mode)
        })
    }

    fn report_access(&self, path: &Path, mode: OpenMode) {
        if let Some(observer) = &self.observer {
            observer.record_access(path, mode != OpenMode::Read);
        }
    }

    fn open_resolved(
        &self,
        name: &[u8],
        (path, metadata): Resolved,
        mode: OpenMode,
    ) -> Result<Box<dyn File>> {
        if metadata.is_ok_and(|metadata| metadata.file_type != FileType::File) {
            let error = if mode == OpenMode::Read { FileError::NoFile } else { FileError::Denied };
            return Err(error.with_hint("it is not a regular file"));
        }
        self.report_access(&path, mode);
        self.file_system.open(&path, mode).map_err(|error| {
            if error.kind() != io::ErrorKind::NotFound {
                return error.into();
            }
            let name = code_page::decode(&self.to_absolute(name)).escape_debug().to_string();
            FileError::NoFile.with_hint(format!("looked for {name}; {}", self.describe_root()))
        })
    }

    fn describe_root(&self) -> String {
        let root = self.file_system.root().display();
        match self.is_archive {
            true => format!("drive A: is the archive {root}"),
            false => format!("drive A: is {root}, and --sd DIR chooses another directory"),
        }
    }

    /// Returns the file system's path and metadata for `name`, whose parent must exist.
    fn resolve(&self, name: &[u8]) -> Result<Resolved> {
        self.resolve_with(name, Self::find_in_any_encoding)
    }

    /// Resolves the `name` of a file that is to be overwritten. The same bytes in Latin-1 may name
    /// an unrelated file, so that encoding is not tried.
    fn resolve_target(&self, name: &[u8]) -> Result<Resolved> {
        self.resolve_with(name, Self::find_in_code_page)
    }

    fn resolve_with(
        &self,
        name: &[u8],
        find: fn(&Self, &Path, &[u8]) -> Resolved,
    ) -> Result<Resolved> {
        let (root, card_path) = (self.file_system.root(), self.current_directory.join(name)?);
        Ok(match card_path.parent() {
            Some(parent) => find(self, &self.resolve_directory(&parent)?, card_path.file_name()),
            None => (root.to_owned(), self.file_system.metadata(root)),
        })
    }

    fn find_in_code_page(&self, directory: &Path, component: &[u8]) -> Resolved {
        find_entry(&*self.file_system, directory, code_page::decode(component).as_ref())
    }

    /// Returns the entry `component` of `directory`. If there is none, an entry whose name has the
    /// same bytes in Latin-1 is accepted.
    fn find_in_any_encoding(&self, directory: &Path, component: &[u8]) -> Resolved {
        let entry = self.find_in_code_page(directory, component);
        code_page::decode_latin_1(component)
            .filter(|_| entry.1.is_err())
            .map(|name| find_entry(&*self.file_system, directory, name.as_ref()))
            .filter(|(_, metadata)| metadata.is_ok())
            .unwrap_or(entry)
    }

    /// Returns the file system's path for the existing directory `card_path`.
    fn resolve_directory(&self, card_path: &CardPath) -> Result<PathBuf> {
        card_path.components().try_fold(self.file_system.root().to_owned(), |directory, part| {
            let hint = match self.find_in_any_encoding(&directory, part) {
                (path, Ok(metadata)) if metadata.is_dir() => return Ok(path),
                (_, Err(error)) if Refusal::from_error(&error).is_some() => error.to_string(),
                _ => self.describe_root(),
            };
            Err(FileError::NoPath.with_hint(hint))
        })
    }
}
