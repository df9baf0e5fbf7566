//! The directories that hold a user's unrelated files, and so belong to no one program.

use std::env;
use std::path::{Path, PathBuf};

pub struct SharedDirectories {
    home: Option<PathBuf>,
    /// Desktop, Documents, Downloads and the temporary directories.
    others: Vec<PathBuf>,
}

impl SharedDirectories {
    pub fn from_environment() -> Self {
        let home = env::home_dir().and_then(|home| home.canonicalize().ok());
        // `dirs` finds localised and relocated directories, but on Linux only if they are configured.
        let configured = [dirs::desktop_dir(), dirs::document_dir(), dirs::download_dir()];
        let conventional =
            ["Desktop", "Documents", "Downloads"].map(|name| Some(home.as_ref()?.join(name)));
        let temporary = [env::temp_dir(), "/tmp".into(), "/var/tmp".into()];
        let others = configured.into_iter().chain(conventional).flatten().chain(temporary);
        let others = others.filter_map(|directory| directory.canonicalize().ok()).collect();
        Self { home, others }
    }

    /// Whether the canonical `directory` is shared. Its subdirectories need not be.
    pub fn contains(&self, directory: &Path) -> bool {
        self.is_home_or_above(directory) || self.others.iter().any(|other| other == directory)
    }

    /// Whether the canonical `directory` is the home directory, an ancestor of it or a root.
    pub fn is_home_or_above(&self, directory: &Path) -> bool {
        directory.parent().is_none()
            || self.home.as_ref().is_some_and(|home| home.starts_with(directory))
    }
}
