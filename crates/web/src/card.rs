//! Drive `A:`: the packed files, under a writable layer that the page mirrors in its storage.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use mmbasic_cmm2::card::is_valid_name;
use mmbasic_tools::archive::{Archive, has_zip_signature, write_zip};
use mmbasic_vfs::{FileSystem, MemoryFileSystem, Overlay, find_any_case, walk_tree};

use crate::protocol::{Change, ChangeKind};

pub struct Card {
    pub file_system: Rc<dyn FileSystem>,
    layer: Rc<MemoryFileSystem>,
    /// The layer's revisions that the page has stored.
    stored_revisions: BTreeMap<PathBuf, Option<u64>>,
}

impl Card {
    /// `packed_files` is a zip archive. `changes` and `contents` are what the page has stored.
    pub fn mount(packed_files: &[u8], changes: &[Change], mut contents: &[u8]) -> io::Result<Self> {
        let layer = Rc::new(MemoryFileSystem::default());
        for Change { path, kind, size } in changes {
            let (path, bytes) = (Path::new(path), contents.split_off(..*size).unwrap_or_default());
            // Two tabs of one page can store entries that conflict. Those are skipped.
            let _ = match kind {
                ChangeKind::File => write_file(&*layer, path, bytes),
                ChangeKind::Directory => create_directories(&*layer, path),
                ChangeKind::Removed => Ok(()),
            };
        }
        let base = Archive::extract(packed_files, layer.root())?.file_system();
        let file_system = Rc::new(Overlay::open_persistent(base, layer.clone())?);
        Ok(Self { file_system, stored_revisions: layer.list_revisions(), layer })
    }

    /// Returns the changes since the last call, and the changed files' contents.
    pub fn take_changes(&mut self) -> (Vec<Change>, Vec<u8>) {
        let revisions = self.layer.list_revisions();
        let (mut changes, mut contents) = (Vec::new(), Vec::new());
        let mut add_change = |path: &Path, kind, bytes: &[u8]| {
            changes.push(Change { path: path.to_string_lossy().into(), kind, size: bytes.len() });
            contents.extend_from_slice(bytes);
        };
        for (path, revision) in &revisions {
            if self.stored_revisions.remove(path) != Some(*revision) {
                match self.layer.read(path, u64::MAX) {
                    Ok(bytes) => add_change(path, ChangeKind::File, &bytes),
                    Err(_) => add_change(path, ChangeKind::Directory, &[]),
                }
            }
        }
        for path in std::mem::replace(&mut self.stored_revisions, revisions).keys() {
            add_change(path, ChangeKind::Removed, &[]);
        }
        (changes, contents)
    }

    /// Returns a zip archive of what has been created or changed, or `None` if nothing has.
    pub fn export_files(&self) -> io::Result<Option<Vec<u8>>> {
        let mut paths: Vec<_> = self.layer.list_revisions().into_keys().collect();
        // The overlay's own records are not visible through it.
        paths.retain(|path| self.file_system.metadata(path).is_ok());
        (!paths.is_empty()).then(|| write_zip(&*self.file_system, &paths)).transpose()
    }

    /// Copies the file `name` to the root, or extracts it into a directory of its name if it is a
    /// zip archive. Returns the program to run, or the directory if the user has to choose one.
    pub fn add_file(&self, name: &str, contents: &[u8]) -> io::Result<Option<PathBuf>> {
        if !is_valid_name(name.as_bytes()) {
            return Err(io::Error::other("a CMM2 cannot have a file of that name"));
        }
        let path = self.file_system.root().join(name);
        if !has_zip_signature(contents) {
            let is_program = path.extension().is_some_and(|text| text.eq_ignore_ascii_case("bas"));
            return self.write_with_backup(&path, contents).map(|path| is_program.then_some(path));
        }
        let directory = path.with_extension("");
        let archive = Archive::extract(contents, &directory)?;
        let files = archive.file_system();
        for path in walk_tree(&*files, &directory, &mut |_, _| Ok(true))? {
            match files.read(&path, u64::MAX) {
                Ok(contents) => self.write_with_backup(&path, &contents).map(drop)?,
                Err(_) => create_directories(&*self.file_system, &self.find_path(&path))?,
            }
        }
        Ok(Some(self.find_path(archive.find_main_program().unwrap_or(&directory))))
    }

    fn find_path(&self, path: &Path) -> PathBuf {
        find_any_case(&*self.file_system, path)
    }

    /// Writes a file, and keeps any different previous contents as `NAME.bak`. Returns the path in
    /// the letter case that it is stored in.
    fn write_with_backup(&self, path: &Path, contents: &[u8]) -> io::Result<PathBuf> {
        let path = self.find_path(path);
        match self.file_system.read(&path, u64::MAX) {
            Ok(previous) if previous == contents => return Ok(path),
            Ok(previous) => {
                let backup_path = self.find_path(&path.with_added_extension("bak"));
                self.file_system.replace(&backup_path, &previous)?;
            }
            Err(_) => {}
        }
        write_file(&*self.file_system, &path, contents).map(|()| path)
    }
}

fn write_file(file_system: &dyn FileSystem, path: &Path, contents: &[u8]) -> io::Result<()> {
    create_directories(file_system, path.parent().unwrap_or(path))?;
    file_system.replace(path, contents)
}

fn create_directories(file_system: &dyn FileSystem, path: &Path) -> io::Result<()> {
    let Some(parent) = path.parent().filter(|_| file_system.metadata(path).is_err()) else {
        return Ok(());
    };
    create_directories(file_system, parent)?;
    file_system.create_dir(path)
}
