//! Writes zip archives.

use std::io;
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::DeflateEncoder;
use mmbasic_cmm2::card::decode_name;
use mmbasic_vfs::{FileSystem, OpenMode};
use rawzip::{CompressionMethod, ZipArchiveWriter};

/// Returns a zip archive of the files and directories at `paths`, which are below the root of
/// `file_system`. It holds no times or owners, so the same files give the same bytes.
pub fn write_zip(file_system: &dyn FileSystem, paths: &[PathBuf]) -> io::Result<Vec<u8>> {
    let mut writer = ZipArchiveWriter::new(Vec::new());
    for path in paths {
        write_entry(&mut writer, file_system, path).map_err(|error| {
            io::Error::other(format!("cannot read {}: {error}", path.display()))
        })?;
    }
    writer.finish().map_err(io::Error::other)
}

/// Returns `path` relative to `root`, with forward slashes on every host.
pub fn format_entry_name(root: &Path, path: &Path) -> String {
    let names = path.strip_prefix(root).unwrap_or(path).iter();
    names.map(|name| decode_name(name.as_encoded_bytes())).collect::<Vec<_>>().join("/")
}

fn write_entry(
    writer: &mut ZipArchiveWriter<Vec<u8>>,
    file_system: &dyn FileSystem,
    path: &Path,
) -> Result<(), rawzip::Error> {
    let name = format_entry_name(file_system.root(), path);
    if file_system.metadata(path)?.is_dir() {
        return writer.new_dir(&(name + "/")).create().map(drop);
    }
    let builder = writer.new_file(&name).compression_method(CompressionMethod::DEFLATE);
    let (mut entry, config) = builder.start()?;
    let mut encoder = config.wrap(DeflateEncoder::new(&mut entry, Compression::default()));
    io::copy(&mut file_system.open(path, OpenMode::Read)?, &mut encoder)?;
    let (encoder, descriptor) = encoder.finish()?;
    encoder.finish()?;
    entry.finish(descriptor).map(drop)
}
