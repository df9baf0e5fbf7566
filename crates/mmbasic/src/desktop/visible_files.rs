//! Read access to a host directory for a command that publishes its files.

use std::io;
use std::path::Path;
use std::rc::Rc;

use mmbasic_vfs::FileSystem;

use super::directory::Directory;
use super::sandbox::{Permissions, Sandbox};
use super::shared_directories::SharedDirectories;

/// Opens `root` as a program in it would see it: without hidden entries, and without symbolic
/// links that lead to one or out of `root`.
pub fn open_visible_files(root: &Path) -> io::Result<Rc<dyn FileSystem>> {
    let directory = Directory::new(root)?;
    let program_path = directory.root().join("(export)");
    Ok(Rc::new(Sandbox::new(directory, &program_path, Permissions::WriteProgramDirectory)))
}

/// Whether the canonical `directory` holds a user's unrelated files, as Downloads does.
pub fn is_shared_directory(directory: &Path) -> bool {
    SharedDirectories::from_environment().contains(directory)
}
