//! Zip archives as file systems.
//!
//! An archive is extracted into memory, so a damaged one is refused before its program starts. A
//! front end mounts the result as the base of an `Overlay`, whose layer keeps the saved games.
//!
//! Invariant: the limits are checked against the central directory before anything is inflated, and
//! no entry is inflated past its declared size.

mod main_program;
#[cfg(test)]
mod tests;
mod writer;

use std::collections::HashMap;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use flate2::bufread::DeflateDecoder;
use mmbasic_cmm2::card::{decode_name, is_valid_name};
use mmbasic_vfs::{FileSystem, MemoryFileSystem, OpenMode, fold_case};
use rawzip::{CompressionMethod, Crc32, ZipArchive, ZipFileHeaderRecord, ZipSliceArchive};

pub use writer::{format_entry_name, write_zip};

/// The limit on the size of an archive, and on the total size of its files once extracted.
pub const MAX_ARCHIVE_BYTES: u64 = 256 << 20;
/// The limit on the number of files and directories.
pub(crate) const MAX_ENTRY_COUNT: usize = 20_000;
const MAX_PATH_BYTES: usize = 1024;
const MAX_PATH_DEPTH: usize = 32;

/// The extracted contents of a zip file.
#[derive(Debug)]
pub struct Archive {
    file_system: Rc<MemoryFileSystem>,
    /// The `.bas` files, by depth and then by path.
    programs: Vec<PathBuf>,
    /// The CRC-32 of the files' paths and checksums.
    fingerprint: u32,
}

/// Whether a file that starts with `bytes` is a zip archive.
pub fn has_zip_signature(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

impl Archive {
    /// Extracts the zip file `bytes` below the absolute path `root`, which diagnostics show. The
    /// last component of `root` should be the archive's file name, which helps to choose the main
    /// program. An error's message completes "Cannot read FILE: ".
    pub fn extract(bytes: &[u8], root: &Path) -> io::Result<Self> {
        let zip = ZipArchive::from_slice(bytes)
            .map_err(|_| create_error("it is not a zip archive, or its download is incomplete"))?;
        let mut tree = Tree { file_system: MemoryFileSystem::new(root), paths: HashMap::new() };
        let mut checksums = Vec::new();
        for (components, header) in list_entries(&zip)? {
            let path = tree.insert_path(&components, header.is_dir())?;
            if !header.is_dir() {
                let mut file = tree.file_system.open(&path, OpenMode::Truncate)?;
                inflate_entry(&zip, &header, &mut file).map_err(|error| {
                    create_error(format!("its entry {} {error}", components.join("/")))
                })?;
                checksums.push((components, header.crc32()));
            }
        }
        checksums.sort();
        let mut fingerprint = Crc32::new();
        for (components, checksum) in checksums {
            fingerprint.update(format!("{} {checksum:08x}\n", components.join("/")).as_bytes());
        }
        let Tree { file_system, paths } = tree;
        let programs = main_program::list_programs(&file_system, paths.into_values());
        Ok(Self {
            file_system: Rc::new(file_system),
            programs,
            fingerprint: fingerprint.checksum(),
        })
    }

    pub fn file_system(&self) -> Rc<dyn FileSystem> {
        self.file_system.clone()
    }

    /// The paths of the `.bas` files, root included, shallowest first.
    pub fn programs(&self) -> &[PathBuf] {
        &self.programs
    }

    /// Returns the program to run, or `None` if there is none or the choice is ambiguous.
    pub fn find_main_program(&self) -> Option<&Path> {
        main_program::choose_main_program(self.file_system.root(), &self.programs)
    }

    /// Returns the deepest directory that holds every program, or `None` if there is no program.
    pub fn find_common_directory(&self) -> Option<&Path> {
        main_program::find_common_directory(&self.programs)
    }

    /// Returns a portable file name, such as `welcome-1c291ca3`, under which to keep the archive's
    /// saved files. It depends only on the contents, so it survives a rename or a second download.
    pub fn storage_key(&self) -> String {
        let stem = self.programs.first().and_then(|path| path.file_stem()?.to_str());
        let characters = stem.unwrap_or("archive").chars().filter(char::is_ascii_alphanumeric);
        let name: String = characters.take(32).collect();
        format!("{}-{:08x}", name.to_ascii_lowercase(), self.fingerprint)
    }
}

/// The file system under construction. As on FAT, names that differ only in case are one entry.
struct Tree {
    file_system: MemoryFileSystem,
    /// Each entry's path, by its case-folded relative path.
    paths: HashMap<String, PathBuf>,
}

impl Tree {
    /// Creates the directories in `components`, and returns the path of the last component.
    fn insert_path(&mut self, components: &[String], is_dir: bool) -> io::Result<PathBuf> {
        let (mut path, mut key) = (self.file_system.root().to_owned(), String::new());
        for (index, name) in components.iter().enumerate() {
            key.extend(["/", &fold_case(name)]);
            path = self.paths.entry(key.clone()).or_insert_with(|| path.join(name)).clone();
            check_entry_count(self.paths.len())?;
            let needs_directory = is_dir || index + 1 < components.len();
            match self.file_system.metadata(&path) {
                Ok(metadata) if metadata.is_dir() != needs_directory => {
                    let name = components[..=index].join("/");
                    return Err(create_error(format!("{name} is both a file and a directory")));
                }
                Err(_) if needs_directory => self.file_system.create_dir(&path)?,
                _ => {}
            }
        }
        Ok(path)
    }
}

/// Returns the path components and header of each entry to extract, once all are within the limits.
fn list_entries<'a>(
    zip: &'a ZipSliceArchive<&[u8]>,
) -> io::Result<Vec<(Vec<String>, ZipFileHeaderRecord<'a>)>> {
    let (mut entries, mut total_bytes) = (Vec::new(), 0_u64);
    for (index, header) in zip.entries().enumerate() {
        let header = header.map_err(|error| create_error(format!("it is damaged: {error}")))?;
        check_entry_count(index + 1)?;
        // Entries can overlap, so the compressed sizes are not bounded by the archive's.
        let size = header.uncompressed_size_hint().max(header.compressed_size_hint());
        total_bytes = total_bytes.saturating_add(size);
        check_size(total_bytes)?;
        let components = split_entry_path(header.file_path().as_bytes())?;
        // A FAT volume can hold neither a symbolic link nor a name such as macOS's `Icon\r`.
        let is_storable = !header.mode().is_symlink()
            && components.iter().all(|name| is_valid_name(name.as_bytes()));
        let is_resource_fork = |name: &String| name == "__MACOSX" || name.starts_with("._");
        if is_storable && !components.is_empty() && !components.iter().any(is_resource_fork) {
            entries.push((components, header));
        }
    }
    Ok(entries)
}

/// Returns the names in `raw_path`, which is UTF-8 or code page 437, with either kind of slash.
fn split_entry_path(raw_path: &[u8]) -> io::Result<Vec<String>> {
    if raw_path.len() > MAX_PATH_BYTES {
        return Err(create_error(format!("an entry's path is over {MAX_PATH_BYTES} bytes")));
    }
    let path = decode_name(raw_path);
    let names = path.split(['/', '\\']).filter(|name| !["", "."].contains(name));
    let components: Vec<_> = names.map(String::from).collect();
    let has_drive = matches!(raw_path, [_, b':', b'/' | b'\\', ..]);
    if has_drive || components.iter().any(|name| name == "..") {
        let path = path.escape_debug();
        return Err(create_error(format!("its entry {path} leads outside the archive")));
    }
    if components.len() > MAX_PATH_DEPTH {
        return Err(create_error(format!("an entry's path has over {MAX_PATH_DEPTH} names")));
    }
    Ok(components)
}

/// Writes the entry's contents to `output`. An error's message completes "its entry NAME ".
fn inflate_entry(
    zip: &ZipSliceArchive<&[u8]>,
    header: &ZipFileHeaderRecord,
    output: &mut impl io::Write,
) -> Result<(), String> {
    if header.flags().is_encrypted() {
        return Err("needs a password: extract the archive first".into());
    }
    let entry =
        zip.get_entry(header.wayfinder()).map_err(|error| format!("is damaged: {error}"))?;
    let reader: Box<dyn Read> = match header.compression_method() {
        CompressionMethod::STORE => Box::new(entry.data()),
        CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(entry.data())),
        method => {
            return Err(format!("uses compression method {method}: extract the archive first"));
        }
    };
    let mut reader = entry.verifying_reader(reader.take(header.uncompressed_size_hint()));
    io::copy(&mut reader, output).map(drop).map_err(|error| format!("is damaged: {error}"))
}

/// Fails if an archive of `byte_count` bytes, compressed or extracted, is over the limit.
pub fn check_size(byte_count: u64) -> io::Result<()> {
    if byte_count > MAX_ARCHIVE_BYTES {
        let limit = MAX_ARCHIVE_BYTES >> 20;
        return Err(create_error(format!("it holds over {limit} MiB: extract the archive first")));
    }
    Ok(())
}

fn check_entry_count(entry_count: usize) -> io::Result<()> {
    if entry_count > MAX_ENTRY_COUNT {
        let message = format!("it has over {MAX_ENTRY_COUNT} entries: extract the archive first");
        return Err(create_error(message));
    }
    Ok(())
}

fn create_error(message: impl Into<String>) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, message.into())
}
