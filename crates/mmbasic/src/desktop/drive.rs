//! Chooses the host directories from which a program is loaded and on which it runs.
//!
//! With `--sd`, that directory is both, and has no further restrictions. Without it, each is a
//! [`Sandbox`] around the program's own directory. A program in a zip file has a [`ZipCard`].

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result};
use mmbasic_builtins as builtins;
use mmbasic_cmm2::card::{BackupRam, SdCard};
use mmbasic_syntax::{LoadError, MAX_SOURCE_BYTES, Program};
use mmbasic_vfs::{FileSystem, find_any_case};

use super::created_files::CreatedFiles;
use super::directory::Directory;
use super::output_file::has_extension;
use super::sandbox::{Permissions, Sandbox};
use super::shared_directories::SharedDirectories;
use super::zip_card::{self, ZipCard};

/// The name under which lines typed at the prompt own files in the current directory.
const PROMPT_NAME: &str = "(prompt)";
/// The same for a program that is read from a pipe. The current directory is not its own.
const PIPE_NAME: &str = "(pipe)";

/// Loads the program at `path`, in any letter case, or the main program of the zip file there.
/// `sd_directory` is the value of `--sd`.
#[allow(clippy::result_large_err, reason = "it happens once in a run")]
pub fn load_program(path: &Path, sd_directory: Option<&Path>) -> Result<Program, LoadError> {
    let path = open_volume(path).map_or(path.to_owned(), |volume| find_any_case(&volume, path));
    let to_load_error = |error| LoadError::unreadable(&path, &error);
    let open_root =
        |root| Directory::new(root).map_err(|error| LoadError::unreadable(root, &error));
    let card = sd_directory.map(open_root).transpose()?;
    card.iter()
        .try_for_each(|card| check_links_stay_on_card(&path, card))
        .map_err(to_load_error)?;
    if let Some((zip_path, entry_path)) = zip_card::split_path(&path) {
        let card = ZipCard::open(zip_path, sd_directory).map_err(to_load_error)?;
        let file_system = card.mount_for_reading().map_err(to_load_error)?;
        let program_path = card.find_program(entry_path).map_err(to_load_error)?;
        return Program::load(&*file_system, &program_path, builtins::keyword_table());
    }
    let file_system: Rc<dyn FileSystem> = match card {
        Some(card) => Rc::new(card),
        None => {
            let program_path = resolve_program(Some(&path)).map_err(to_load_error)?;
            open_includes(&program_path).map_err(to_load_error)?
        }
    };
    let source = read_source(&path).map_err(to_load_error)?;
    Program::load_source(&*file_system, &path, &source, builtins::keyword_table())
}

/// Fails if a symbolic link on the card `sd_directory` leads `directory` off that card.
pub fn check_directory_links(directory: &Path, sd_directory: &Path) -> io::Result<()> {
    // A trailing `/` or `/.` would make the last link look like a directory.
    check_links_stay_on_card(
        &directory.components().collect::<PathBuf>(),
        &Directory::new(sd_directory)?,
    )
}

/// The user may name a program outside `card`, but no symbolic link on it may lead there.
fn check_links_stay_on_card(path: &Path, card: &Directory) -> io::Result<()> {
    let is_link_on_card = |path: &&Path| path.is_symlink() && card.resolve_entry(path).is_ok();
    path.ancestors().filter(is_link_on_card).try_for_each(|link| card.canonicalize(link).map(drop))
}

/// As [`read_source`], but `path` may also be a program in a zip file.
pub fn read_listing(path: &Path, sd_directory: Option<&Path>) -> io::Result<Vec<u8>> {
    let Some((zip_path, entry_path)) = zip_card::split_path(path) else { return read_source(path) };
    let card = ZipCard::open(zip_path, sd_directory)?;
    card.mount_for_reading()?.read(&card.find_program(entry_path)?, MAX_SOURCE_BYTES as u64 + 1)
}

/// Reads a file that the user named, which may be a pipe, up to just past [`MAX_SOURCE_BYTES`].
pub fn read_source(path: &Path) -> io::Result<Vec<u8>> {
    let mut source = Vec::new();
    File::open(path)?.take(MAX_SOURCE_BYTES as u64 + 1).read_to_end(&mut source)?;
    Ok(source)
}

/// Opens drive `A:` for `source_paths`: a program and its includes, or nothing at the prompt.
pub fn open_card(source_paths: &[PathBuf], sd_directory: Option<&Path>) -> Result<SdCard> {
    if let Some((zip_path, _)) = source_paths.first().and_then(|path| zip_card::split_path(path)) {
        let file_system = ZipCard::open(zip_path, sd_directory)?.mount();
        let mut card = SdCard::new(file_system.context(
            "cannot keep the archive's saved files; --sd DIR chooses a directory for them",
        )?);
        card.is_archive = true;
        return Ok(card);
    }
    match sd_directory {
        Some(root) => Directory::new(root)
            .map(|directory| SdCard::new(Rc::new(directory)))
            .with_context(|| format!("cannot use {} as the SD card", root.display())),
        None => open_default_card(source_paths)
            .context("cannot use the program's directory as the SD card; --sd DIR chooses another"),
    }
}

/// Opens drive `A:` for the on-screen prompt, with `directory` as the current one. That is also
/// the root, unless there is an `sd_directory`.
pub fn open_directory_card(directory: &Path, sd_directory: Option<&Path>) -> Result<SdCard> {
    let context = || format!("cannot use {} as the SD card", directory.display());
    if sd_directory.is_some() {
        let mut card = open_card(&[], sd_directory)?;
        let name = card.find_name(directory).context("it is outside the directory of --sd");
        name.and_then(|name| Ok(card.change_dir(&name)?)).with_context(context)?;
        return Ok(card);
    }
    let root = Rc::new(Directory::new(directory).with_context(context)?);
    let sandbox = Sandbox::new(
        Directory::new(directory).with_context(context)?,
        &root.root().join(PROMPT_NAME),
        Permissions::WriteProgramDirectory,
    );
    let mut card = SdCard::new(Rc::new(sandbox));
    card.backup_ram = BackupRam::new(root, None);
    Ok(card)
}

/// If `path` is a zip file with several programs and no main one, opens it as drive `A:`, in the
/// deepest directory that holds them all.
pub fn open_ambiguous_zip(path: &Path, sd_directory: Option<&Path>) -> Result<Option<SdCard>> {
    if zip_card::split_path(path).is_none_or(|(zip_path, _)| zip_path != path) {
        return Ok(None);
    }
    // `load_program` reports an archive that cannot be read.
    let Ok(zip) = ZipCard::open(path, sd_directory) else { return Ok(None) };
    let archive = zip.archive();
    let Some(directory) =
        archive.find_common_directory().filter(|_| archive.find_main_program().is_none())
    else {
        return Ok(None);
    };
    let mut card = open_card(&[path.to_owned()], sd_directory)?;
    if let Some(name) = card.find_name(directory) {
        card.change_dir(&name)?;
    }
    Ok(Some(card))
}

fn open_default_card(source_paths: &[PathBuf]) -> io::Result<SdCard> {
    let shared_directories = SharedDirectories::from_environment();
    let program_path = resolve_program(source_paths.first().map(PathBuf::as_path))?;
    let program_directory = program_path.parent().unwrap_or(&program_path);
    let includes: Vec<_> =
        source_paths.iter().skip(1).flat_map(|path| path.canonicalize()).collect();

    let root = widen_root(program_directory, &includes, |root| shared_directories.contains(root));
    let is_shared =
        shared_directories.contains(program_directory) || program_path.ends_with(PIPE_NAME);
    let permissions = match is_shared {
        true => Permissions::WriteCreatedFiles(CreatedFiles::new(&program_path)),
        false => Permissions::WriteProgramDirectory,
    };
    let mut card =
        SdCard::new(Rc::new(Sandbox::new(Directory::new(root)?, &program_path, permissions)));
    card.include_file_system = open_includes(&program_path)?;

    let legacy_root = find_legacy_root(program_directory, &includes, &shared_directories);
    let fallback = (legacy_root != program_directory).then(|| Directory::new(&legacy_root).ok());
    let fallback = fallback.flatten().map(|directory| Rc::new(directory) as _);
    card.backup_ram = BackupRam::new(Rc::new(Directory::new(program_directory)?), fallback);
    Ok(card)
}

/// Returns the canonical path of the program at `path`. The prompt (`None`), and a program that is
/// read from a pipe, have a made-up path in the current directory.
fn resolve_program(path: Option<&Path>) -> io::Result<PathBuf> {
    let Some(path) = path.filter(|path| path.is_file()) else {
        let name = if path.is_some() { PIPE_NAME } else { PROMPT_NAME };
        return Ok(Path::new(".").canonicalize()?.join(name));
    };
    let program_path = path.canonicalize()?;
    // Diagnostics quote source lines, so such a link could disclose any file.
    if has_extension(path, &["bas"]) && !has_extension(&program_path, &["bas"]) {
        let target = program_path.display();
        let message = format!("it is a symbolic link to {target}: name that file to run it");
        return Err(io::Error::other(message));
    }
    Ok(program_path)
}

/// Opens the top directory of the volume that holds `path`.
fn open_volume(path: &Path) -> io::Result<Directory> {
    let path = std::path::absolute(path)?;
    Directory::new(path.ancestors().last().unwrap_or(&path))
}

/// Opens the file system from which the program at the canonical `program_path` may include.
pub fn open_includes(program_path: &Path) -> io::Result<Rc<dyn FileSystem>> {
    Ok(Rc::new(Sandbox::new(open_volume(program_path)?, program_path, Permissions::ReadIncludes)))
}

/// Returns the lowest ancestor of `directory` that holds `includes`, except those includes that
/// would make it an `is_excluded` directory or the ancestor of one.
fn widen_root<'a>(
    directory: &'a Path,
    includes: &[PathBuf],
    is_excluded: impl Fn(&Path) -> bool,
) -> &'a Path {
    includes.iter().fold(directory, |root, include| {
        let mut candidates = root.ancestors().take_while(|ancestor| !is_excluded(ancestor));
        candidates.find(|ancestor| include.starts_with(ancestor)).unwrap_or(root)
    })
}

/// Returns the directory that version 0.1.0 chose as the card, and saved variables in.
fn find_legacy_root(
    program_directory: &Path,
    includes: &[PathBuf],
    shared_directories: &SharedDirectories,
) -> PathBuf {
    let is_excluded = |directory: &Path| shared_directories.is_home_or_above(directory);
    let root = widen_root(program_directory, includes, is_excluded);
    let current_directory = Path::new(".").canonicalize().ok();
    let holds_root = |directory: &PathBuf| root.starts_with(directory) && !is_excluded(directory);
    current_directory.filter(holds_root).unwrap_or_else(|| root.to_owned())
}
