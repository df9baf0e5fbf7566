//! A copy-on-write union of a read-only base and a writable layer.
//!
//! Invariant: no operation modifies the base.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashSet};
use std::ffi::{OsStr, OsString};
use std::io::{self, ErrorKind, SeekFrom};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::path::normalize;
use crate::{DirEntry, DiskSpace, File, FileSystem, Metadata, OpenMode, RefusalKind};

/// The file in the root of a persistent layer that lists the whiteouts, one to a line.
const WHITEOUT_LOG_NAME: &str = ".deleted-entries";
const MAX_WHITEOUT_LOG_BYTES: u64 = 32 << 20;

/// A file system with the root and initial contents of `base`, whose changes go to `layer`.
///
/// Paths are resolved lexically, and relative ones start at the root. So a change that is made
/// through a symbolic link of the base is visible only through that link.
#[derive(Debug)]
pub struct Overlay {
    base: Rc<dyn FileSystem>,
    layer: Rc<dyn FileSystem>,
    /// The paths, relative to the root, at and below which the base is not visible.
    whiteouts: RefCell<HashSet<PathBuf>>,
    is_persistent: bool,
}

impl Overlay {
    pub fn new(base: Rc<dyn FileSystem>, layer: Rc<dyn FileSystem>) -> Self {
        Self { base, layer, whiteouts: RefCell::default(), is_persistent: false }
    }

    /// Returns an overlay that also records in `layer` which entries of `base` were removed or
    /// renamed, so that a later overlay of the same two has the same contents.
    pub fn open_persistent(
        base: Rc<dyn FileSystem>,
        layer: Rc<dyn FileSystem>,
    ) -> io::Result<Self> {
        let log = match layer.read(&layer.root().join(WHITEOUT_LOG_NAME), MAX_WHITEOUT_LOG_BYTES) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            log => log?,
        };
        let log = String::from_utf8_lossy(&log);
        let whiteouts = log.lines().filter(|line| !line.is_empty()).map(PathBuf::from).collect();
        Ok(Self { base, layer, whiteouts: RefCell::new(whiteouts), is_persistent: true })
    }

    /// Hides the base's entry at `path`, with all its descendants.
    pub fn hide(&self, path: &Path) -> io::Result<()> {
        let relative_path = self.to_relative(path)?;
        let is_in_base = || self.to_base_path(path).and_then(|path| self.base.metadata(&path));
        if self.is_persistent && is_in_base().is_ok() {
            let log_path = self.layer.root().join(WHITEOUT_LOG_NAME);
            let mut log = self.layer.open(&log_path, OpenMode::ReadWrite)?;
            log.seek(SeekFrom::End(0))?;
            log.write_all(format!("{}\n", relative_path.display()).as_bytes())?;
        }
        self.whiteouts.borrow_mut().insert(relative_path);
        Ok(())
    }

    fn to_relative(&self, path: &Path) -> io::Result<PathBuf> {
        let root = self.root();
        normalize(root, path).strip_prefix(root).map(Path::to_owned).map_err(|_| {
            let message = format!("{} is outside {}", path.display(), root.display());
            RefusalKind::OutsideRoot.to_error(message)
        })
    }

    fn to_layer_path(&self, path: &Path) -> io::Result<PathBuf> {
        let relative_path = self.to_relative(path)?;
        if self.is_persistent && relative_path.as_os_str().eq_ignore_ascii_case(WHITEOUT_LOG_NAME) {
            return Err(RefusalKind::Hidden.to_error(format!("{WHITEOUT_LOG_NAME} is reserved")));
        }
        Ok(self.layer.root().join(relative_path))
    }

    /// Fails with `NotFound` if the base is hidden at `path`.
    fn to_base_path(&self, path: &Path) -> io::Result<PathBuf> {
        let relative_path = self.to_relative(path)?;
        if relative_path.ancestors().any(|path| self.whiteouts.borrow().contains(path)) {
            return Err(ErrorKind::NotFound.into());
        }
        Ok(self.root().join(relative_path))
    }

    fn is_in_layer(&self, path: &Path) -> io::Result<bool> {
        Ok(self.layer.metadata(&self.to_layer_path(path)?).is_ok())
    }

    /// Creates the parent directories of `path` in the layer, and returns its path there.
    fn copy_up_parents(&self, path: &Path) -> io::Result<PathBuf> {
        let relative_path = self.to_relative(path)?;
        if let Some(parent) = relative_path.parent() {
            if !self.metadata(parent)?.is_dir() {
                return Err(ErrorKind::NotADirectory.into());
            }
            if !self.is_in_layer(parent)? {
                self.layer.create_dir(&self.copy_up_parents(parent)?)?;
            }
        }
        self.to_layer_path(path)
    }

    /// Copies the entry at `path` and all its descendants to the layer.
    fn copy_up(&self, path: &Path) -> io::Result<()> {
        let is_dir = self.metadata(path)?.is_dir();
        if !self.is_in_layer(path)? {
            let (base_path, layer_path) = (self.to_base_path(path)?, self.copy_up_parents(path)?);
            if !is_dir {
                let capacity = self.layer.disk_space()?.free;
                return self.layer.replace(&layer_path, &self.base.read(&base_path, capacity + 1)?);
            }
            // Symbolic links to directories can form a cycle.
            if self.base.canonicalize(&base_path)? != base_path {
                return Err(ErrorKind::CrossesDevices.into());
            }
            self.layer.create_dir(&layer_path)?;
        }
        let entries = if is_dir { self.read_dir(path)? } else { Vec::new() };
        entries.iter().try_for_each(|entry| self.copy_up(&path.join(&entry.name)))
    }

    /// Returns the layer's path at which to write the file `path`.
    fn prepare_write(&self, path: &Path) -> io::Result<PathBuf> {
        if self.metadata(path).is_ok_and(|metadata| metadata.is_dir()) {
            return Err(ErrorKind::IsADirectory.into());
        }
        self.copy_up_parents(path)
    }
}

impl FileSystem for Overlay {
    fn root(&self) -> &Path {
        self.base.root()
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        // Only the base can resolve a path that is relative to the host's current directory.
        let resolved = self.base.canonicalize(path).ok().filter(|path| self.metadata(path).is_ok());
        resolved.map_or_else(|| self.metadata(path).map(|_| normalize(self.root(), path)), Ok)
    }

    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        let layer_metadata = self.layer.metadata(&self.to_layer_path(path)?);
        layer_metadata.or_else(|_| self.base.metadata(&self.to_base_path(path)?))
    }

    fn read_dir(&self, path: &Path) -> io::Result<Vec<DirEntry>> {
        let base_entries = self.to_base_path(path).and_then(|path| self.base.read_dir(&path));
        let (mut base_entries, mut layer_entries) = if self.is_in_layer(path)? {
            (base_entries.unwrap_or_default(), self.layer.read_dir(&self.to_layer_path(path)?)?)
        } else {
            (base_entries?, Vec::new())
        };
        base_entries.retain(|entry| self.to_base_path(&path.join(&entry.name)).is_ok());
        layer_entries.retain(|entry| self.to_layer_path(&path.join(&entry.name)).is_ok());
        let entries = base_entries.into_iter().chain(layer_entries);
        let by_name: BTreeMap<_, _> = entries.map(|entry| (entry.name.clone(), entry)).collect();
        Ok(by_name.into_values().collect())
    }

    fn find_spellings(&self, path: &Path, name: &OsStr) -> Vec<OsString> {
        let in_base = self.to_base_path(path).map(|path| self.base.find_spellings(&path, name));
        let in_layer = self.to_layer_path(path).map(|path| self.layer.find_spellings(&path, name));
        in_base.into_iter().chain(in_layer).flatten().collect()
    }

    fn open(&self, path: &Path, mode: OpenMode) -> io::Result<Box<dyn File>> {
        if mode == OpenMode::Read {
            return match self.is_in_layer(path)? {
                true => self.layer.open(&self.to_layer_path(path)?, mode),
                false => self.base.open(&self.to_base_path(path)?, mode),
            };
        }
        let layer_path = self.prepare_write(path)?;
        if mode == OpenMode::ReadWrite && self.metadata(path).is_ok() {
            self.copy_up(path)?;
        }
        self.layer.open(&layer_path, mode)
    }

    fn replace(&self, path: &Path, contents: &[u8]) -> io::Result<()> {
        self.layer.replace(&self.prepare_write(path)?, contents)
    }

    fn create_dir(&self, path: &Path) -> io::Result<()> {
        if self.metadata(path).is_ok() {
            return Err(ErrorKind::AlreadyExists.into());
        }
        self.layer.create_dir(&self.copy_up_parents(path)?)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        if self.metadata(path)?.is_dir() && !self.read_dir(path)?.is_empty() {
            return Err(ErrorKind::DirectoryNotEmpty.into());
        }
        if self.is_in_layer(path)? {
            self.layer.remove(&self.to_layer_path(path)?)?;
        }
        self.hide(path)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.copy_up(from)?;
        self.layer.rename(&self.to_layer_path(from)?, &self.copy_up_parents(to)?)?;
        self.hide(from)
    }

    fn disk_space(&self) -> io::Result<DiskSpace> {
        self.layer.disk_space()
    }
}
