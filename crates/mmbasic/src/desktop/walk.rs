//! Searches a host directory for the programs and files that a command works on.

use std::path::Path;

use walkdir::{DirEntry, WalkDir};

/// Returns the entries below `directory`, sorted by name, except hidden ones and their contents.
/// A symbolic link is returned, but not followed.
pub fn walk_visible_entries(
    directory: &Path,
) -> impl Iterator<Item = Result<DirEntry, walkdir::Error>> {
    let is_visible = |entry: &DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
    WalkDir::new(directory).min_depth(1).sort_by_file_name().into_iter().filter_entry(is_visible)
}
