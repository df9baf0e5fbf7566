//! Traversal of a directory tree.

use std::io;
use std::path::{Path, PathBuf};

use crate::{FileSystem, Metadata};

/// Returns the paths below the canonical `directory` that `is_selected` accepts, sorted, so that a
/// directory precedes its contents. A rejected directory is not entered. Neither is a symbolic
/// link, because links can form a cycle.
pub fn walk_tree(
    file_system: &dyn FileSystem,
    directory: &Path,
    is_selected: &mut dyn FnMut(&Path, &Metadata) -> io::Result<bool>,
) -> io::Result<Vec<PathBuf>> {
    let mut entries = file_system.read_dir(directory)?;
    entries.sort_by(|left, right| left.name.cmp(&right.name));
    let mut paths = Vec::new();
    for path in entries.into_iter().map(|entry| directory.join(entry.name)) {
        let metadata = file_system.metadata(&path)?;
        if is_selected(&path, &metadata)? {
            paths.push(path.clone());
            if metadata.is_dir() && file_system.canonicalize(&path)? == path {
                paths.extend(walk_tree(file_system, &path, is_selected)?);
            }
        }
    }
    Ok(paths)
}
