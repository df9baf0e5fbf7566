//! A host directory as a [`FileSystem`].
//!
//! Each operation first resolves its path, symbolic links included, and refuses one that ends
//! outside the root. Any that opens or changes an entry then goes through a `cap_std` handle of the
//! root, so a link that appears between those two steps cannot lead out either.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

use cap_std::fs::{Dir, OpenOptions};
use mmbasic_vfs::{
    DirEntry, DiskSpace, File, FileSystem, FileType, Metadata, OpenMode, RefusalKind,
};

use super::name_cache::NameCache;
use super::output_file::replace_atomically;

/// Relative paths start at the process's current directory.
#[derive(Debug)]
pub struct Directory {
    root: PathBuf,
    handle: Dir,
    name_cache: NameCache,
}

impl Directory {
    pub fn new(root: &Path) -> io::Result<Self> {
        let root = root.canonicalize()?;
        let handle = Dir::open_ambient_dir(&root, cap_std::ambient_authority())?;
        Ok(Self { root, handle, name_cache: NameCache::default() })
    }

    /// Returns the canonical path and the metadata of the existing entry `path`.
    pub fn resolve(&self, path: &Path) -> io::Result<(PathBuf, Metadata)> {
        let (resolved_path, metadata) = match self.resolve_without_links(path) {
            Some(resolved) => resolved?,
            None => {
                let resolved_path = path.canonicalize()?;
                self.to_relative(&resolved_path)?;
                let metadata = resolved_path.symlink_metadata()?;
                (resolved_path, metadata)
            }
        };
        let metadata = Metadata {
            file_type: convert_file_type(metadata.is_file(), metadata.is_dir()),
            size: if metadata.is_dir() { 0 } else { metadata.len() },
            modified: metadata.modified().unwrap_or(SystemTime::UNIX_EPOCH),
        };
        Ok((resolved_path, metadata))
    }

    /// Resolves a `path` that is the root followed by names other than symbolic links, and returns
    /// `None` for any other. `canonicalize` would also make a system call for each of the root's
    /// components. On other hosts it is still needed, to correct letter case and 8.3 short names.
    fn resolve_without_links(&self, path: &Path) -> Option<io::Result<(PathBuf, fs::Metadata)>> {
        let relative_path =
            path.strip_prefix(&self.root).ok().filter(|_| cfg!(target_os = "linux"))?;
        let (mut resolved_path, mut last_metadata) = (self.root.clone(), None);
        for component in relative_path.components() {
            let Component::Normal(name) = component else { return None };
            resolved_path.push(name);
            match resolved_path.symlink_metadata() {
                Ok(metadata) if metadata.is_symlink() => return None,
                Ok(metadata) => last_metadata = Some(metadata),
                Err(error) => return Some(Err(error)),
            }
        }
        let metadata = last_metadata.map_or_else(|| self.root.metadata(), Ok);
        Some(metadata.map(|metadata| (resolved_path, metadata)))
    }

    /// Returns the canonical path of the file that opening `path` would open or create.
    pub fn resolve_target(&self, path: &Path) -> io::Result<PathBuf> {
        match self.canonicalize(path) {
            Err(error) if error.kind() == ErrorKind::NotFound && path.is_symlink() => {
                Err(RefusalKind::OutsideRoot.to_error(format!(
                    "{} is a symbolic link whose target is missing: remove the link",
                    path.display()
                )))
            }
            Err(error) if error.kind() == ErrorKind::NotFound => self.resolve_entry(path),
            result => result,
        }
    }

    /// Returns `path` with a canonical parent. A symbolic link at `path` itself is not followed.
    pub fn resolve_entry(&self, path: &Path) -> io::Result<PathBuf> {
        let path = std::path::absolute(path)?;
        let (parent, name) = path.parent().zip(path.file_name()).ok_or(ErrorKind::InvalidInput)?;
        Ok(self.canonicalize(parent)?.join(name))
    }

    /// Lists the directory `path`, omitting each symbolic link whose canonical target is missing,
    /// is outside the root or fails `check_target`.
    pub fn list(
        &self,
        path: &Path,
        check_target: impl Fn(&Path) -> io::Result<()>,
    ) -> io::Result<Vec<DirEntry>> {
        let get_target_type = |link: &Path| {
            let (target, metadata) = self.resolve(link)?;
            check_target(&target).map(|()| metadata.file_type)
        };
        let mut entries = Vec::new();
        for entry in self.handle.read_dir(self.to_relative(&self.canonicalize(path)?)?)? {
            let entry = entry?;
            let name = entry.file_name();
            let file_type = entry.file_type();
            let file_type =
                match file_type.map(|kind| convert_file_type(kind.is_file(), kind.is_dir())) {
                    Ok(FileType::Special) | Err(_) => get_target_type(&path.join(&name)),
                    file_type => file_type,
                };
            entries.extend(file_type.map(|file_type| DirEntry { name, file_type }));
        }
        Ok(entries)
    }

    /// Opens the entry for which [`resolve`](Self::resolve) returned `resolved_path` and `metadata`.
    pub fn open_existing(
        &self,
        resolved_path: &Path,
        metadata: &Metadata,
        mode: OpenMode,
    ) -> io::Result<Box<dyn File>> {
        // Opening a pipe or a device could block for ever.
        if metadata.file_type != FileType::File {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "it is not a regular file"));
        }
        self.open_handle(resolved_path, mode)
    }

    /// Opens or creates `resolved_path` through the root's handle.
    fn open_handle(&self, resolved_path: &Path, mode: OpenMode) -> io::Result<Box<dyn File>> {
        let path = self.to_relative(resolved_path)?;
        let writes = mode != OpenMode::Read;
        let mut options = OpenOptions::new();
        options.read(mode != OpenMode::Truncate).write(writes).create(writes);
        options.truncate(mode == OpenMode::Truncate);
        Ok(Box::new(HostFile(self.handle.open_with(path, &options)?.into_std())))
    }

    /// Returns the `resolved_path` as the root's handle takes it.
    fn to_relative(&self, resolved_path: &Path) -> io::Result<PathBuf> {
        match resolved_path.strip_prefix(&self.root) {
            Ok(path) if path.as_os_str().is_empty() => Ok(".".into()),
            Ok(path) => Ok(path.to_owned()),
            Err(_) => Err(RefusalKind::OutsideRoot.to_error(format!(
                "the path leads outside {}, which is drive A:; --sd DIR chooses a wider directory",
                self.root.display()
            ))),
        }
    }
}

impl FileSystem for Directory {
    fn root(&self) -> &Path {
        &self.root
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        self.resolve(path).map(|(resolved_path, _)| resolved_path)
    }

    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        self.resolve(path).map(|(_, metadata)| metadata)
    }

    fn read_dir(&self, path: &Path) -> io::Result<Vec<DirEntry>> {
        self.list(path, |_| Ok(()))
    }

    fn find_spellings(&self, path: &Path, name: &OsStr) -> Vec<OsString> {
        let Ok((directory, metadata)) = self.resolve(path) else { return Vec::new() };
        let relative_path = self.to_relative(&directory);
        self.name_cache.find_spellings((directory, metadata.modified), name, || {
            let entries = relative_path.and_then(|path| self.handle.read_dir(path));
            entries.into_iter().flatten().flatten().map(|entry| entry.file_name()).collect()
        })
    }

    fn open(&self, path: &Path, mode: OpenMode) -> io::Result<Box<dyn File>> {
        match self.resolve(path) {
            Ok((resolved_path, metadata)) => self.open_existing(&resolved_path, &metadata, mode),
            Err(_) if mode != OpenMode::Read => {
                let path = self.resolve_target(path)?;
                self.open_handle(&path, mode).inspect(|_| self.name_cache.insert(&path))
            }
            Err(error) => {
                // Outside the root, a missing file is refused like an existing one.
                let ancestor = path.ancestors().find_map(|ancestor| ancestor.canonicalize().ok());
                ancestor.map(|ancestor| self.to_relative(&ancestor)).transpose()?;
                Err(error)
            }
        }
    }

    fn replace(&self, path: &Path, contents: &[u8]) -> io::Result<()> {
        let path = self.resolve_entry(path)?;
        replace_atomically(&self.handle, &self.to_relative(&path)?, contents)?;
        self.name_cache.insert(&path);
        Ok(())
    }

    fn create_dir(&self, path: &Path) -> io::Result<()> {
        let path = self.resolve_entry(path)?;
        self.handle.create_dir(self.to_relative(&path)?).inspect(|()| self.name_cache.insert(&path))
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        let resolved_path = self.resolve_entry(path)?;
        let path = self.to_relative(&resolved_path)?;
        let metadata = self.handle.symlink_metadata(&path)?;
        let result = if metadata.is_dir() {
            self.handle.remove_dir(path)
        } else if metadata.permissions().readonly() {
            Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"))
        } else {
            self.handle.remove_file(path)
        };
        result.inspect(|()| self.name_cache.remove(&resolved_path))
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let [from, to] = [from, to].map(|path| self.resolve_entry(path));
        let (from, to) = (from?, to?);
        // The caller cannot see a link whose target is inaccessible.
        if to.is_symlink() && to != from {
            return Err(ErrorKind::AlreadyExists.into());
        }
        self.handle.rename(self.to_relative(&from)?, &self.handle, self.to_relative(&to)?)?;
        self.name_cache.remove(&from);
        self.name_cache.insert(&to);
        Ok(())
    }

    fn disk_space(&self) -> io::Result<DiskSpace> {
        let statistics = fs4::statvfs(&self.root)?;
        Ok(DiskSpace { total: statistics.total_space(), free: statistics.available_space() })
    }
}

fn convert_file_type(is_file: bool, is_dir: bool) -> FileType {
    match (is_file, is_dir) {
        (true, _) => FileType::File,
        (_, true) => FileType::Directory,
        _ => FileType::Special,
    }
}

#[derive(Debug)]
struct HostFile(fs::File);

impl Read for HostFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl Write for HostFile {
    fn write(&mut self, buffer: &[u8]) -> io::Result<usize> {
        self.0.write(buffer)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

impl Seek for HostFile {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.0.seek(position)
    }
}

impl File for HostFile {
    fn size(&self) -> io::Result<u64> {
        Ok(self.0.metadata()?.len())
    }

    fn set_size(&self, size: u64) -> io::Result<()> {
        self.0.set_len(size)
    }

    fn try_clone(&self) -> io::Result<Box<dyn File>> {
        Ok(Box::new(Self(self.0.try_clone()?)))
    }
}
