//! The access policy for a program that runs without `--sd`.
//!
//! - The program writes only in and below its own directory.
//! - If that directory is shared, the program changes only what it created.
//! - Hidden entries of the host are invisible. The program's own `.name` is stored as
//!   `.name@PROGRAM.mmbasic`, so it can neither collide with one nor be read by another tool as
//!   configuration (`.git`, `.bash_profile`).
//!
//! Invariant: every rule is applied to the canonical path, so no symbolic link bypasses it.

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Component, Path, PathBuf};

use mmbasic_vfs::{
    DirEntry, DiskSpace, File, FileSystem, Metadata, OpenMode, RefusalKind, fold_case,
};
use same_file::is_same_file;

use super::created_files::{CreatedFiles, FileIdentity};
use super::directory::Directory;
use super::output_file::has_extension;

#[derive(Debug)]
pub enum Permissions {
    /// Reads include files anywhere, and other files only in the program's directory.
    ReadIncludes,
    /// Reads everything, and writes in and below the program's directory.
    WriteProgramDirectory,
    /// As `WriteProgramDirectory`, but changes only the entries in this record, and adds to it.
    WriteCreatedFiles(CreatedFiles),
}

#[derive(Debug)]
pub struct Sandbox {
    directory: Directory,
    program_directory: PathBuf,
    /// What the host's name of each of the program's hidden entries ends with.
    hidden_suffix: String,
    permissions: Permissions,
}

impl Sandbox {
    /// Restricts `directory` for the program at the canonical `program_path`, which is below it.
    pub fn new(directory: Directory, program_path: &Path, permissions: Permissions) -> Self {
        let program_directory = program_path.parent().unwrap_or(program_path).to_owned();
        let program_name = program_path.file_stem().unwrap_or_default().display();
        let hidden_suffix = format!("@{program_name}.mmbasic");
        Self { directory, program_directory, hidden_suffix, permissions }
    }

    /// Returns the part of `path` below the program's directory. On a case-insensitive volume,
    /// such as a mounted SD card, `path` can spell that directory in upper case, as CWD$ does.
    fn strip_program_directory<'a>(&self, path: &'a Path) -> Option<&'a Path> {
        let directory = &self.program_directory;
        path.strip_prefix(directory).ok().or_else(|| {
            let fold = |path: &Path| fold_case(&path.to_string_lossy());
            let depth = path.iter().count().checked_sub(directory.iter().count())?;
            let prefix =
                path.ancestors().nth(depth).filter(|prefix| fold(prefix) == fold(directory))?;
            path.strip_prefix(prefix)
                .ok()
                .filter(|_| is_same_file(prefix, directory).unwrap_or(false))
        })
    }

    /// Returns `path` with each name below the program's directory passed through `convert`.
    fn convert_names(&self, path: &Path, convert: impl Fn(&OsStr) -> OsString) -> PathBuf {
        let Some(relative_path) = self.strip_program_directory(path) else {
            return path.to_owned();
        };
        let mut converted_path = self.program_directory.clone();
        converted_path.extend(relative_path.components().map(|component| match component {
            Component::Normal(name) if is_dot_name(name) => convert(name),
            _ => component.as_os_str().to_owned(),
        }));
        converted_path
    }

    fn to_host_path(&self, path: &Path) -> PathBuf {
        self.convert_names(path, |name| self.add_hidden_suffix(name))
    }

    fn add_hidden_suffix(&self, name: &OsStr) -> OsString {
        [name, self.hidden_suffix.as_ref()].into_iter().collect()
    }

    /// Returns the program's name for `host_name`, if that is one of its own hidden entries.
    fn strip_hidden_suffix<'a>(&self, host_name: &'a OsStr) -> Option<&'a str> {
        let name = host_name.to_str()?.strip_suffix(&self.hidden_suffix)?;
        // `.` and `..` would be path components of another kind.
        (name.starts_with('.') && !name.ends_with('.')).then_some(name)
    }

    /// Refuses a canonical `host_path` that is, or is inside, a hidden entry of the host.
    fn check_visible(&self, host_path: &Path) -> io::Result<()> {
        let is_hidden = |path: &&Path| {
            let name = path.file_name().unwrap_or_default();
            let is_own = || {
                path.starts_with(&self.program_directory)
                    && self.strip_hidden_suffix(name).is_some()
            };
            (is_dot_name(name) && !is_own()) || has_hidden_attribute(path)
        };
        // The program's directory may itself be inside a hidden one.
        let is_checked = |path: &&Path| !self.program_directory.starts_with(path);
        match host_path.ancestors().take_while(is_checked).find(is_hidden) {
            Some(path) => Err(RefusalKind::Hidden.to_error(format!(
                "{} is hidden, and a program sees only the hidden files that it created; \
                 --sd DIR gives it everything in DIR",
                path.display()
            ))),
            None => Ok(()),
        }
    }

    /// Returns the canonical host path and the metadata of the existing, visible entry `path`.
    fn resolve(&self, path: &Path) -> io::Result<(PathBuf, Metadata)> {
        let host_path = self.to_host_path(path);
        let (resolved_path, metadata) = self.directory.resolve(&host_path).or_else(|error| {
            // If the program means a hidden entry of the host, the error should say so.
            if host_path != path
                && let Ok(path) = self.directory.canonicalize(path)
            {
                self.check_visible(&path)?;
            }
            Err(error)
        })?;
        self.check_visible(&resolved_path).map(|()| (resolved_path, metadata))
    }

    /// Refuses to create, change or remove the entry at the canonical `host_path`, unless permitted.
    fn check_writable(&self, host_path: &Path) -> io::Result<()> {
        let directory = &self.program_directory;
        let is_read_only = matches!(self.permissions, Permissions::ReadIncludes);
        let parent = host_path.parent().filter(|parent| parent.starts_with(directory));
        let Some(parent) = parent.filter(|_| !is_read_only) else {
            return Err(RefusalKind::ReadOnly.to_error(format!(
                "a program can change files only in its own directory, {}; --sd {} lets it change \
                 all of drive A:",
                directory.display(),
                self.root().display()
            )));
        };
        self.check_visible(host_path)?;
        let Permissions::WriteCreatedFiles(created_files) = &self.permissions else {
            return Ok(());
        };
        // A new entry changes its parent.
        let changed_path = if host_path.symlink_metadata().is_ok() { host_path } else { parent };
        let is_created = |identity| created_files.contains(&identity);
        if changed_path == directory
            || FileIdentity::from_path(changed_path).is_some_and(is_created)
        {
            return Ok(());
        }
        Err(RefusalKind::ReadOnly.to_error(format!(
            "the program did not create {}, and {} holds other files too: move the program and its \
             files to a directory of their own, or use --sd DIR",
            changed_path.display(),
            directory.display()
        )))
    }

    /// Calls `operation` with `host_paths` if all are writable, and records what it creates and removes.
    fn modify<T, const N: usize>(
        &self,
        host_paths: [PathBuf; N],
        operation: impl FnOnce(&[PathBuf; N]) -> io::Result<T>,
    ) -> io::Result<T> {
        host_paths.iter().try_for_each(|path| self.check_writable(path))?;
        let Permissions::WriteCreatedFiles(created_files) = &self.permissions else {
            return operation(&host_paths);
        };
        let get_identities = || host_paths.iter().flat_map(|path| FileIdentity::from_path(path));
        let old_identities: Vec<_> = get_identities().collect();
        let result = operation(&host_paths)?;
        if !get_identities().eq(old_identities.iter().cloned()) {
            old_identities.iter().for_each(|identity| created_files.remove(identity));
            get_identities().for_each(|identity| created_files.insert(identity));
        }
        Ok(result)
    }

    fn resolve_entry(&self, path: &Path) -> io::Result<PathBuf> {
        self.directory.resolve_entry(&self.to_host_path(path))
    }

    /// Refuses a canonical `host_path` that `ReadIncludes` does not cover.
    fn check_readable(&self, host_path: &Path) -> io::Result<()> {
        if matches!(self.permissions, Permissions::ReadIncludes)
            && !host_path.starts_with(&self.program_directory)
            && !has_extension(host_path, &["inc"])
        {
            return Err(RefusalKind::OutsideRoot.to_error(format!(
                "it is a symbolic link to {}, which is not a .inc file; --sd DIR allows any file \
                 in DIR",
                host_path.display()
            )));
        }
        Ok(())
    }
}

impl FileSystem for Sandbox {
    fn root(&self) -> &Path {
        self.directory.root()
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        let convert = |name: &OsStr| self.strip_hidden_suffix(name).map_or(name, OsStr::new).into();
        Ok(self.convert_names(&self.resolve(path)?.0, convert))
    }

    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        self.resolve(path).map(|(_, metadata)| metadata)
    }

    fn read_dir(&self, path: &Path) -> io::Result<Vec<DirEntry>> {
        let host_path = self.resolve(path)?.0;
        let mut entries = self.directory.list(&host_path, |target| self.check_visible(target))?;
        entries.retain(|entry| self.check_visible(&host_path.join(&entry.name)).is_ok());
        for entry in &mut entries {
            if let Some(name) = self.strip_hidden_suffix(&entry.name) {
                entry.name = name.into();
            }
        }
        Ok(entries)
    }

    fn find_spellings(&self, path: &Path, name: &OsStr) -> Vec<OsString> {
        // An inaccessible entry may be returned, because it has no metadata.
        let directory = self.to_host_path(path);
        if !is_dot_name(name) {
            return self.directory.find_spellings(&directory, name);
        }
        let host_names = self.directory.find_spellings(&directory, &self.add_hidden_suffix(name));
        host_names.iter().filter_map(|name| Some(self.strip_hidden_suffix(name)?.into())).collect()
    }

    fn open(&self, path: &Path, mode: OpenMode) -> io::Result<Box<dyn File>> {
        if mode == OpenMode::Read {
            let (host_path, metadata) = self.resolve(path)?;
            self.check_readable(&host_path)?;
            return self.directory.open_existing(&host_path, &metadata, mode);
        }
        let host_path = self.directory.resolve_target(&self.to_host_path(path))?;
        self.modify([host_path], |[path]| self.directory.open(path, mode))
    }

    fn replace(&self, path: &Path, contents: &[u8]) -> io::Result<()> {
        self.modify([self.resolve_entry(path)?], |[path]| self.directory.replace(path, contents))
    }

    fn create_dir(&self, path: &Path) -> io::Result<()> {
        self.modify([self.resolve_entry(path)?], |[path]| self.directory.create_dir(path))
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.modify([self.resolve_entry(path)?], |[path]| self.directory.remove(path))
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let host_paths = [self.resolve_entry(from)?, self.resolve_entry(to)?];
        self.modify(host_paths, |[from, to]| self.directory.rename(from, to))
    }

    fn disk_space(&self) -> io::Result<DiskSpace> {
        self.directory.disk_space()
    }
}

fn is_dot_name(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

/// Whether Windows or macOS marks `path` as hidden, as they do `AppData` and `~/Library`.
fn has_hidden_attribute(path: &Path) -> bool {
    cfg_select! {
        windows => {
            use std::os::windows::fs::MetadataExt;
            const FILE_ATTRIBUTE_HIDDEN: u32 = 0x2;
            let metadata = path.symlink_metadata();
            metadata.is_ok_and(|metadata| metadata.file_attributes() & FILE_ATTRIBUTE_HIDDEN != 0)
        }
        target_os = "macos" => {
            use std::os::macos::fs::MetadataExt;
            const UF_HIDDEN: u32 = 0x8000;
            path.symlink_metadata().is_ok_and(|metadata| metadata.st_flags() & UF_HIDDEN != 0)
        }
        _ => {
            let _ = path;
            false
        }
    }
}
