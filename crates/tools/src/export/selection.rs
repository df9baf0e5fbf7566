//! Chooses the files that a page carries.

use std::io;
use std::path::{Path, PathBuf};

use mmbasic_cmm2::card::is_valid_name;
use mmbasic_vfs::{FileSystem, FileType, Metadata, walk_tree};
use wildmatch::WildMatch;

use super::PAGE_SIGNATURE;
use crate::archive::{MAX_ENTRY_COUNT, format_entry_name};

/// The limit on the total size of the packed files. A browser holds several copies of them.
const MAX_PACKED_BYTES: u64 = 100 << 20;

/// Returns the files and directories below `directory` that are to be packed. That leaves out
/// hidden ones, those that FAT cannot name, exported pages, and those whose name or path matches one
/// of `excluded_patterns`.
pub fn select_files(
    file_system: &dyn FileSystem,
    directory: &Path,
    excluded_patterns: &[String],
) -> io::Result<Vec<PathBuf>> {
    let patterns: Vec<_> = excluded_patterns.iter().map(|text| compile_pattern(text)).collect();
    let (mut entry_count, mut total_bytes) = (0, 0);
    let mut is_selected = |path: &Path, metadata: &Metadata| {
        let relative_path = format_entry_name(directory, path);
        let name = relative_path.rsplit('/').next().unwrap_or_default();
        let is_excluded = name.starts_with('.')
            || name == "__MACOSX"
            || !is_valid_name(name.as_bytes())
            || metadata.file_type == FileType::Special
            || patterns
                .iter()
                .any(|pattern| pattern.matches(name) || pattern.matches(&relative_path))
            || is_exported_page(file_system, path);
        if !is_excluded {
            (entry_count, total_bytes) = (entry_count + 1, total_bytes + metadata.size);
        }
        if entry_count > MAX_ENTRY_COUNT || total_bytes > MAX_PACKED_BYTES {
            return Err(io::Error::other(format!(
                "{} has over {} MiB or {MAX_ENTRY_COUNT} files: give the program a directory of \
                 its own, or leave files out with --exclude",
                directory.display(),
                MAX_PACKED_BYTES >> 20
            )));
        }
        Ok(!is_excluded)
    };
    walk_tree(file_system, directory, &mut is_selected)
}

/// Accepts a path as a shell completes it, such as `./notes/` or `.\notes\`.
fn compile_pattern(text: &str) -> WildMatch {
    let text = text.replace('\\', "/");
    WildMatch::new_case_insensitive(text.trim_start_matches("./").trim_end_matches('/'))
}

fn is_exported_page(file_system: &dyn FileSystem, path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let has_signature = |head: Vec<u8>| String::from_utf8_lossy(&head).contains(PAGE_SIGNATURE);
    (extension == "html" || extension == "htm")
        && file_system.read(path, 64).is_ok_and(has_signature)
}
