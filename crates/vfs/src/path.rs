//! Lexical path resolution, for file systems that have no symbolic links.

use std::path::{Component, Path, PathBuf};

/// Returns `path` without `.` and `..`. A relative `path` starts at `base`.
pub(crate) fn normalize(base: &Path, path: &Path) -> PathBuf {
    let mut normalized = PathBuf::new();
    for component in base.join(path).components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => drop(normalized.pop()),
            _ => normalized.push(component),
        }
    }
    normalized
}
