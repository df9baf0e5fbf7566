//! Files that options such as `--record` name: validation of the path, and atomic replacement.
//!
//! Invariant: an existing file keeps its contents until its replacement is complete.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use cap_std::fs::{Dir, OpenOptions};

const SOURCE_EXTENSIONS: [&str; 2] = ["bas", "inc"];

/// A command-line option that names an output file.
#[derive(Clone, Copy)]
pub struct OutputOption {
    pub name: &'static str,
    /// The accepted extensions. Messages suggest the first. An empty list accepts any name.
    pub extensions: &'static [&'static str],
}

/// The only way to open an [`OutputFile`]. Refuses a path that is BASIC source, that has the wrong
/// extension, or that another option has named.
pub struct OutputGuard {
    source_paths: Vec<PathBuf>,
    claimed_paths: Vec<(PathBuf, OutputOption)>,
}

impl OutputGuard {
    /// `source_paths` are the program, which can have any extension, and its includes.
    pub fn new(source_paths: &[PathBuf]) -> Self {
        let source_paths = source_paths.iter().flat_map(|path| resolve_links(path)).collect();
        Self { source_paths, claimed_paths: Vec::new() }
    }

    /// Validates `path`, if the option was given, and checks that it can be written. The file is
    /// not changed.
    pub fn open_optional(
        &mut self,
        option: OutputOption,
        path: Option<&Path>,
    ) -> Result<Option<OutputFile>> {
        path.map(|path| self.open(option, path)).transpose()
    }

    /// As `open_optional`, for an option that has a value.
    pub fn open(&mut self, option: OutputOption, path: &Path) -> Result<OutputFile> {
        let context = || describe_write_error(path);
        if is_stream(path) {
            let buffer = tempfile::tempfile().with_context(context)?;
            return Ok(OutputFile { path: path.to_owned(), buffer });
        }
        let target = resolve_links(path).with_context(context)?;
        self.claim_path(option, path, &target)?;
        let (directory, name) = open_parent(&target).with_context(context)?;
        check_writable(&directory, &name).with_context(context)?;
        let buffer = tempfile::tempfile_in(parent_directory(&target)).with_context(context)?;
        Ok(OutputFile { path: path.to_owned(), buffer })
    }

    /// `target` is `path` with its links resolved.
    fn claim_path(&mut self, option: OutputOption, path: &Path, target: &Path) -> Result<()> {
        let (name, shown) = (option.name, path.display());
        let extension = option.extensions.first().unwrap_or(&"replay");
        let is_source = is_basic_source(path)
            || is_basic_source(target)
            || self.source_paths.iter().any(|source| source == target);
        ensure!(
            !is_source,
            "{name} will not overwrite the BASIC source file {shown}: \
             name the output first, as in `{name} out.{extension} program.bas`"
        );
        if let Some((_, other)) = self.claimed_paths.iter().find(|(other, _)| other == target) {
            bail!("{} and {name} both name {shown}: give each its own file", other.name);
        }
        ensure!(
            option.extensions.is_empty() || has_extension(target, option.extensions),
            "{name} needs a file name that ends in .{extension}, not {}",
            if has_extension(path, option.extensions) { target } else { path }.display()
        );
        self.claimed_paths.push((target.to_owned(), option));
        Ok(())
    }
}

/// An output in progress. Its bytes go to an unnamed temporary file, so dropping it, or killing the
/// process, leaves the destination unchanged and nothing else behind.
pub struct OutputFile {
    path: PathBuf,
    buffer: File,
}

impl OutputFile {
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Returns a handle to the temporary file. Flush any buffer around it before `commit`.
    pub fn create_writer(&self) -> Result<File> {
        self.buffer.try_clone().with_context(|| describe_write_error(&self.path))
    }

    /// Replaces the destination with what the writer received.
    pub fn commit(&self) -> Result<()> {
        (&self.buffer).rewind().with_context(|| describe_write_error(&self.path))?;
        replace_file(&self.path, &self.buffer)
    }

    /// Replaces the destination with `contents`.
    pub fn commit_bytes(&self, contents: &[u8]) -> Result<()> {
        replace_file(&self.path, contents)
    }
}

/// Creates or atomically replaces the file at `path`. A link is followed, an existing file keeps
/// its permissions, and a device or pipe is written directly.
pub fn replace_file(path: &Path, mut contents: impl Read) -> Result<()> {
    let mut replace = || -> io::Result<()> {
        if is_stream(path) {
            return io::copy(&mut contents, &mut File::options().append(true).open(path)?)
                .map(drop);
        }
        let (directory, name) = open_parent(&resolve_links(path)?)?;
        replace_atomically(&directory, &name, &mut contents)
    };
    replace().with_context(|| describe_write_error(path))
}

/// Writes `contents` to a temporary file and renames that to `target`, replacing even a link.
/// `target` is relative to `directory`, which confines every step.
pub fn replace_atomically(
    directory: &Dir,
    target: &Path,
    mut contents: impl Read,
) -> io::Result<()> {
    let previous = directory.symlink_metadata(target).ok().filter(|entry| !entry.is_symlink());
    if previous.is_some() {
        check_writable(directory, target)?;
    }
    let temporary_name = format!(".mmbasic-{:016x}", RandomState::new().hash_one(()));
    let temporary_path = target.with_file_name(temporary_name);
    let mut replacement =
        directory.open_with(&temporary_path, OpenOptions::new().write(true).create_new(true))?;
    if let Some(metadata) = previous {
        // A FAT volume has no permissions to set.
        let _ = replacement.set_permissions(metadata.permissions());
    }
    let written = io::copy(&mut contents, &mut replacement).and_then(|_| replacement.sync_all());
    drop(replacement);
    written
        .and_then(|()| directory.rename(&temporary_path, directory, target))
        .inspect_err(|_| drop(directory.remove_file(&temporary_path)))
}

pub fn describe_write_error(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

pub fn is_basic_source(path: &Path) -> bool {
    has_extension(path, &SOURCE_EXTENSIONS)
}

/// Whether `path` ends in one of `extensions`, in any letter case.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let actual = path.extension().unwrap_or_default();
    extensions.iter().any(|extension| actual.eq_ignore_ascii_case(extension))
}

/// Returns the canonical form of `path`. Only its parent directory has to exist.
pub fn resolve_links(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize().or_else(|error| {
        let name = path.file_name().ok_or(error)?;
        Ok(parent_directory(&std::path::absolute(path)?).canonicalize()?.join(name))
    })
}

/// Returns a handle to the parent of the canonical `path`, and the name of `path` in it.
fn open_parent(path: &Path) -> io::Result<(Dir, PathBuf)> {
    let directory = Dir::open_ambient_dir(parent_directory(path), cap_std::ambient_authority())?;
    Ok((directory, path.file_name().ok_or(io::ErrorKind::IsADirectory)?.into()))
}

fn parent_directory(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// Whether `path` is a device, a pipe or an inherited descriptor, none of which can be replaced.
fn is_stream(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|prefix| path.starts_with(prefix))
        || fs::metadata(path).is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
}

/// Fails if `path` is a directory or a read-only file, which a rename would replace regardless.
fn check_writable(directory: &Dir, path: &Path) -> io::Result<()> {
    match directory.open_with(path, OpenOptions::new().write(true)) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
        _ => Ok(()),
    }
}
