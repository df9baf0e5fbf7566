//! A zip file as drive `A:`: its contents under an overlay whose layer is a host directory.
//!
//! The archive acts as a directory, so `game.zip/tools/edit.bas` names a program in it.
//!
//! Invariant: the zip file is only ever opened for reading, and no entry is written to the host
//! unless the program changes it.

use std::cell::{OnceCell, RefCell};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::SystemTime;

use mmbasic_tools::archive::{self, Archive};
use mmbasic_tools::text::format_path;
use mmbasic_vfs::{FileSystem, Overlay, find_any_case};

use super::directory::Directory;
use super::output_file::has_extension;
use crate::output::display_path;

/// The number of programs that the message for an ambiguous archive names.
const MAX_LISTED_PROGRAMS: usize = 10;

thread_local! {
    /// Loading a program and opening its card share one extraction and one overlay.
    static LAST_OPENED: RefCell<Option<Rc<ZipCard>>> = const { RefCell::new(None) };
}

pub struct ZipCard {
    source: ZipSource,
    archive: Archive,
    overlay: OnceCell<Rc<Overlay>>,
}

#[derive(PartialEq)]
struct ZipSource {
    canonical_path: PathBuf,
    size: u64,
    modified: Option<SystemTime>,
    /// The value of `--sd`.
    sd_directory: Option<PathBuf>,
}

/// If `path` is a zip file or leads into one, returns that file and the rest of `path`.
pub fn split_path(path: &Path) -> Option<(&Path, &Path)> {
    let file = path.ancestors().find(|ancestor| ancestor.exists()).filter(|file| file.is_file())?;
    let has_signature = || {
        let mut start = [0; 4];
        File::open(file).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && archive::has_zip_signature(&start)
    };
    (has_extension(file, &["zip"]) || has_signature())
        .then_some((file, path.strip_prefix(file).ok()?))
}

impl ZipCard {
    /// Extracts the zip file at `path`. Changes go to `sd_directory`, or by default to a directory
    /// in the user's data directory that is named for the archive's contents.
    pub fn open(path: &Path, sd_directory: Option<&Path>) -> io::Result<Rc<Self>> {
        let (canonical_path, metadata) = (path.canonicalize()?, path.metadata()?);
        let (size, modified) = (metadata.len(), metadata.modified().ok());
        let source = ZipSource {
            canonical_path,
            size,
            modified,
            sd_directory: sd_directory.map(From::from),
        };
        let card = match LAST_OPENED.take().filter(|card| card.source == source) {
            Some(card) => card,
            None => {
                archive::check_size(size)?;
                let archive = Archive::extract(&fs::read(path)?, &source.canonical_path)?;
                Rc::new(Self { source, archive, overlay: OnceCell::new() })
            }
        };
        LAST_OPENED.set(Some(Rc::clone(&card)));
        Ok(card)
    }

    pub fn archive(&self) -> &Archive {
        &self.archive
    }

    /// Returns the full path of `entry_path`, or of the main program if `entry_path` is empty.
    pub fn find_program(&self, entry_path: &Path) -> io::Result<PathBuf> {
        if !entry_path.as_os_str().is_empty() {
            let file_system = self.mount_for_reading()?;
            let path = find_any_case(&*file_system, &self.source.canonical_path.join(entry_path));
            let is_missing =
                file_system.metadata(&path).is_err_and(|error| error.kind() == ErrorKind::NotFound);
            return match is_missing {
                true => Err(io::Error::other("the archive has no such file")),
                false => Ok(path),
            };
        }
        let main_program = self.archive.find_main_program().map(Path::to_owned);
        main_program.ok_or_else(|| io::Error::other(self.describe_programs()))
    }

    fn describe_programs(&self) -> String {
        let programs = self.archive.programs();
        let Some((first, others)) = programs.split_first() else {
            return "it has no .bas file".into();
        };
        let listed = others.iter().take(MAX_LISTED_PROGRAMS);
        let mut names: Vec<_> =
            listed.map(|path| format_path(path, &self.source.canonical_path)).collect();
        if others.len() > names.len() {
            names.push(format!("and {} more", others.len() - names.len()));
        }
        let (example, names) = (display_path(first), names.join(", "));
        format!("it has several programs, so name one, as in {example}. It also has {names}")
    }

    /// Returns the archive with its saved changes, without creating a directory for them.
    pub fn mount_for_reading(&self) -> io::Result<Rc<dyn FileSystem>> {
        match self.get_layer_directory().is_ok_and(|directory| directory.is_dir()) {
            true => self.mount(),
            false => Ok(self.archive.file_system()),
        }
    }

    /// Returns the archive with its saved changes, as a file system that saves further ones.
    pub fn mount(&self) -> io::Result<Rc<dyn FileSystem>> {
        if let Some(overlay) = self.overlay.get() {
            return Ok(overlay.clone());
        }
        let directory = self.get_layer_directory()?;
        let open_overlay = || {
            if self.source.sd_directory.is_none() {
                fs::create_dir_all(&directory)?;
            }
            Overlay::open_persistent(
                self.archive.file_system(),
                Rc::new(Directory::new(&directory)?),
            )
        };
        let overlay = open_overlay()
            .map_err(|error| io::Error::other(format!("{}: {error}", directory.display())))?;
        Ok(self.overlay.get_or_init(|| Rc::new(overlay)).clone())
    }

    fn get_layer_directory(&self) -> io::Result<PathBuf> {
        let get_default = || {
            let mut directory = dirs::data_local_dir()?;
            directory.extend(["mmbasic", "archives", &self.archive.storage_key()]);
            Some(directory)
        };
        let directory = self.source.sd_directory.clone().or_else(get_default);
        directory.ok_or_else(|| io::Error::other("the user has no data directory"))
    }
}
