//! The state of a program's files before a recorded run, and its restoration in memory.
//!
//! A path's state is captured when the run first depends on it. Paths are stored relative to the
//! program's directory, so that a replay also serves a copy of the program.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::{OsStr, OsString};
use std::io::{self, ErrorKind, Write};
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use mmbasic_cmm2::card::{BackupRam, SdCard};
use mmbasic_vfs::{
    DirEntry, DiskSpace, File, FileSystem, FileType, MemoryFileSystem, Metadata, OpenMode, Overlay,
    fold_case,
};

/// The extensions of the author's own files. Unless the run changes one, a replay reads it as it is
/// then, so that edits take effect.
const ASSET_EXTENSIONS: [&str; 13] =
    ["bas", "inc", "bmp", "gif", "jpg", "jpeg", "png", "spr", "fnt", "flac", "mod", "mp3", "wav"];
/// The limit on the total size of the captured contents. Further files are not captured.
const MAX_CAPTURED_BYTES: u64 = 32 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum FileState {
    /// No entry has this name in any letter case.
    Missing,
    Directory,
    /// A directory that the program listed, and the names in it.
    Listed(BTreeSet<String>),
    /// A file that the program found but did not open, and its size in bytes.
    Unopened(u64),
    Contents(Vec<u8>),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FileSnapshot {
    /// By path relative to the program's directory, with `/` as the separator.
    pub(super) states: BTreeMap<String, FileState>,
    /// What VAR RESTORE would read.
    pub(super) saved_variables: Option<Vec<u8>>,
}

impl FileSnapshot {
    /// Makes `card` show this state of the files of the program at `program_path`. All changes to
    /// the card are then kept in memory.
    pub fn restore(&self, card: &mut SdCard, program_path: &Path) -> io::Result<()> {
        let directory = find_program_directory(card, program_path);
        let overlay = Overlay::new(card.file_system(), Rc::new(MemoryFileSystem::default()));
        for (name, state) in &self.states {
            match restore_entry(&overlay, &directory.join(name), state) {
                // This card's root is below the path.
                Err(error) if error.kind() == ErrorKind::PermissionDenied => {}
                result => result.map_err(|error| io::Error::other(format!("{name}: {error}")))?,
            }
        }
        card.set_file_system(Rc::new(overlay));
        card.backup_ram = BackupRam::new(Rc::new(MemoryFileSystem::default()), None);
        let mut saved_variables = self.saved_variables.iter();
        saved_variables.try_for_each(|bytes| card.backup_ram.write(bytes)).map_err(to_io_error)
    }
}

fn to_io_error(error: mmbasic_cmm2::BasicError) -> io::Error {
    io::Error::other(error.to_string())
}

fn restore_entry(overlay: &Overlay, path: &Path, state: &FileState) -> io::Result<()> {
    let parent = path.parent().unwrap_or(path);
    // The entry can have been created since, or replaced, in another letter case.
    if *state == FileState::Missing || overlay.metadata(path).is_err() {
        let spellings = overlay.find_spellings(parent, path.file_name().unwrap_or_default());
        spellings.iter().try_for_each(|name| overlay.hide(&parent.join(name)))?;
    }
    let create_file = || {
        create_directories(overlay, parent)?;
        overlay.hide(path)?;
        overlay.open(path, OpenMode::Truncate)
    };
    match state {
        FileState::Missing => Ok(()),
        FileState::Directory => create_directories(overlay, path),
        FileState::Listed(names) => {
            create_directories(overlay, path)?;
            let entries = overlay.read_dir(path)?.into_iter();
            let mut added = entries.filter(|entry| !names.contains(&*entry.name.to_string_lossy()));
            added.try_for_each(|entry| overlay.hide(&path.join(entry.name)))?;
            // A file that has been deleted since needs only its name, unless it has its own state.
            let paths = names.iter().map(|name| path.join(name));
            let mut deleted = paths.filter(|path| overlay.metadata(path).is_err());
            deleted.try_for_each(|path| overlay.replace(&path, b""))
        }
        FileState::Unopened(size)
            if overlay.metadata(path).is_ok_and(|m| !m.is_dir() && m.size == *size) =>
        {
            Ok(())
        }
        FileState::Unopened(size) => create_file()?.set_size(*size),
        FileState::Contents(bytes) => create_file()?.write_all(bytes),
    }
}

/// Creates the directory `path` and its ancestors, replacing any file that has one of their names.
fn create_directories(file_system: &dyn FileSystem, path: &Path) -> io::Result<()> {
    match file_system.metadata(path) {
        Ok(metadata) if metadata.is_dir() => return Ok(()),
        Ok(_) => file_system.remove(path)?,
        Err(error) if error.kind() == ErrorKind::PermissionDenied => return Err(error),
        Err(error) => create_directories(file_system, path.parent().ok_or(error)?)?,
    }
    file_system.create_dir(path)
}

/// Returns the canonical directory of the program, or the card's root if it is not on the card.
fn find_program_directory(card: &SdCard, program_path: &Path) -> PathBuf {
    let file_system = card.file_system();
    let directory = Path::new(".").join(program_path.parent().unwrap_or(program_path));
    file_system.canonicalize(&directory).unwrap_or_else(|_| file_system.root().to_owned())
}

/// A file system that passes every operation on, after capturing the state that it depends on.
#[derive(Debug)]
pub struct FileRecorder {
    inner: Rc<dyn FileSystem>,
    program_directory: PathBuf,
    capture: Rc<RefCell<Capture>>,
}

#[derive(Debug, Default)]
struct Capture {
    snapshot: FileSnapshot,
    /// The case-folded names of the entries whose state is `Missing`, `Contents` or too large.
    settled_names: BTreeSet<String>,
    captured_bytes: u64,
    /// The files that exceeded `MAX_CAPTURED_BYTES`.
    omitted_names: Vec<String>,
    /// The entries that the program has created, changed or removed.
    modified_paths: BTreeSet<PathBuf>,
}

impl FileRecorder {
    /// Starts to record the use of `card` by the program at `program_path`.
    pub fn attach(card: &mut SdCard, program_path: &Path) -> Rc<Self> {
        let saved_variables = card.backup_ram.read().ok().flatten();
        let snapshot = FileSnapshot { saved_variables, ..FileSnapshot::default() };
        let recorder = Rc::new(Self {
            inner: card.file_system(),
            program_directory: find_program_directory(card, program_path),
            capture: Rc::new(RefCell::new(Capture { snapshot, ..Capture::default() })),
        });
        card.set_file_system(recorder.clone());
        recorder
    }

    /// Continues the recording on `card`, on which the snapshot so far has been restored.
    pub fn reattach(&self, card: &mut SdCard) -> Rc<Self> {
        let recorder = Rc::new(Self {
            inner: card.file_system(),
            program_directory: self.program_directory.clone(),
            capture: Rc::clone(&self.capture),
        });
        card.set_file_system(recorder.clone());
        recorder
    }

    /// Gives `destination` the current state of each entry that the program has modified, on this
    /// card or on an earlier one. An entry that has that state already is not written.
    pub fn copy_changes_to(&self, destination: &dyn FileSystem) -> io::Result<()> {
        let paths = &self.capture.borrow().modified_paths;
        let get_type =
            |file_system: &dyn FileSystem, path| Some(file_system.metadata(path).ok()?.file_type);
        for path in paths.iter().rev() {
            if get_type(destination, path)
                .is_some_and(|old| Some(old) != get_type(&*self.inner, path))
            {
                destination.remove(path)?;
            }
        }
        paths.iter().try_for_each(|path| match get_type(&*self.inner, path) {
            Some(FileType::Directory) => create_directories(destination, path),
            Some(FileType::File) => {
                let contents = self.inner.read(path, u64::MAX)?;
                let is_current = destination.read(path, u64::MAX).is_ok_and(|old| old == contents);
                if is_current { Ok(()) } else { destination.replace(path, &contents) }
            }
            Some(FileType::Special) | None => Ok(()),
        })
    }

    pub fn snapshot(&self) -> FileSnapshot {
        self.capture.borrow().snapshot.clone()
    }

    /// The files that the run opened, but that were too large to capture.
    pub fn omitted_names(&self) -> Vec<String> {
        self.capture.borrow().omitted_names.clone()
    }

    /// Returns `path` relative to the program's directory.
    fn to_name(&self, path: &Path) -> String {
        let pairs = path.components().zip(self.program_directory.components());
        let common_count = pairs.take_while(|(a, b)| a == b).count();
        let ascent = self.program_directory.components().skip(common_count);
        let components =
            ascent.map(|_| Component::ParentDir).chain(path.components().skip(common_count));
        let names: Vec<_> = components.map(|name| name.as_os_str().to_string_lossy()).collect();
        names.join("/")
    }

    /// Whether the initial state of `path` is already determined, by its own or an ancestor's.
    fn is_settled(&self, path: &Path) -> bool {
        let capture = self.capture.borrow();
        path.ancestors().any(|path| capture.settled_names.contains(&fold_case(&self.to_name(path))))
    }

    /// Records `state` for `path`, unless a state with at least as much detail is recorded.
    fn record(&self, path: &Path, state: FileState) {
        if self.is_settled(path) {
            return;
        }
        let (name, capture) = (self.to_name(path), &mut *self.capture.borrow_mut());
        if matches!(state, FileState::Missing | FileState::Contents(_)) {
            capture.settled_names.insert(fold_case(&name));
        }
        match (capture.snapshot.states.get(&name), &state) {
            (None, _)
            | (Some(FileState::Directory), FileState::Listed(_))
            | (Some(FileState::Unopened(_)), FileState::Contents(_)) => {
                capture.snapshot.states.insert(name, state);
            }
            _ => {}
        }
    }

    fn record_listing(&self, path: &Path, entries: &[DirEntry]) {
        // A settled entry is created or hidden by its own state.
        let unsettled = entries.iter().filter(|entry| !self.is_settled(&path.join(&entry.name)));
        let names = unsettled.map(|entry| entry.name.to_string_lossy().into_owned());
        self.record(path, FileState::Listed(names.collect()));
        for entry in entries.iter().filter(|entry| entry.file_type == FileType::Directory) {
            self.record(&path.join(&entry.name), FileState::Directory);
        }
    }

    /// Captures the entry at `path`, with all its descendants.
    fn capture_tree(&self, path: &Path) {
        if self.is_settled(path) {
            return;
        }
        match self.inner.metadata(path) {
            // The entry may exist in another letter case. This records it as missing only if not.
            Err(_) => {
                let directory = path.parent().unwrap_or(path);
                self.find_spellings(directory, path.file_name().unwrap_or_default());
            }
            Ok(metadata) if metadata.is_dir() => {
                // Symbolic links to directories can form a cycle.
                let is_link = self.inner.canonicalize(path).is_ok_and(|target| target != path);
                let entries = self.inner.read_dir(path).unwrap_or_default();
                self.record_listing(path, &entries);
                let entries = entries.iter().filter(|_| !is_link);
                entries.for_each(|entry| self.capture_tree(&path.join(&entry.name)));
            }
            Ok(Metadata { size, .. }) => {
                let mut capture = self.capture.borrow_mut();
                if capture.captured_bytes + size > MAX_CAPTURED_BYTES {
                    let name = self.to_name(path);
                    capture.snapshot.states.remove(&name);
                    capture.settled_names.insert(fold_case(&name));
                    capture.omitted_names.push(name);
                } else if let Ok(contents) = self.inner.read(path, size) {
                    capture.captured_bytes += size;
                    drop(capture);
                    self.record(path, FileState::Contents(contents));
                }
            }
        }
    }

    fn prepare_change(&self, path: &Path) {
        self.capture_tree(path);
        self.capture.borrow_mut().modified_paths.insert(path.to_owned());
    }

    /// Marks the descendants of `from`, which is now called `to`, as modified under both names.
    fn record_moved_descendants(&self, from: &Path, to: &Path) {
        // Symbolic links to directories can form a cycle.
        let is_link = self.inner.canonicalize(to).is_ok_and(|target| target != to);
        for entry in self.inner.read_dir(to).into_iter().flatten().filter(|_| !is_link) {
            let paths = [from.join(&entry.name), to.join(&entry.name)];
            self.record_moved_descendants(&paths[0], &paths[1]);
            self.capture.borrow_mut().modified_paths.extend(paths);
        }
    }
}

fn is_asset(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ASSET_EXTENSIONS.iter().any(|asset| extension.eq_ignore_ascii_case(asset))
}

impl FileSystem for FileRecorder {
    fn root(&self) -> &Path {
        self.inner.root()
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        self.inner.canonicalize(path)
    }

    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        let metadata = self.inner.metadata(path);
        match metadata {
            Ok(Metadata { file_type: FileType::Directory, .. }) => {
                self.record(path, FileState::Directory);
            }
            Ok(Metadata { file_type: FileType::File, size, .. }) if !is_asset(path) => {
                self.record(path, FileState::Unopened(size));
            }
            _ => {}
        }
        metadata
    }

    fn read_dir(&self, path: &Path) -> io::Result<Vec<DirEntry>> {
        self.inner.read_dir(path).inspect(|entries| self.record_listing(path, entries))
    }

    fn find_spellings(&self, path: &Path, name: &OsStr) -> Vec<OsString> {
        let spellings = self.inner.find_spellings(path, name);
        if spellings.is_empty() {
            self.record(&path.join(name), FileState::Missing);
        }
        spellings
    }

    fn open(&self, path: &Path, mode: OpenMode) -> io::Result<Box<dyn File>> {
        match mode {
            OpenMode::Read if is_asset(path) => {}
            OpenMode::Read => self.capture_tree(path),
            OpenMode::Truncate | OpenMode::ReadWrite => self.prepare_change(path),
        }
        self.inner.open(path, mode)
    }

    fn replace(&self, path: &Path, contents: &[u8]) -> io::Result<()> {
        self.prepare_change(path);
        self.inner.replace(path, contents)
    }

    fn create_dir(&self, path: &Path) -> io::Result<()> {
        self.prepare_change(path);
        self.inner.create_dir(path)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.prepare_change(path);
        self.inner.remove(path)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.prepare_change(from);
        self.prepare_change(to);
        self.inner.rename(from, to).inspect(|()| self.record_moved_descendants(from, to))
    }

    fn disk_space(&self) -> io::Result<DiskSpace> {
        self.inner.disk_space()
    }
}
