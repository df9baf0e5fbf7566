//! The board's battery-backed RAM, which VAR SAVE writes. It is stored as one file.

use std::io::ErrorKind;
use std::path::PathBuf;
use std::rc::Rc;

use mmbasic_vfs::{FileSystem, find_entry};

use super::MAX_READ_BYTES;
use crate::Result;

const FILE_NAME: &str = ".saved-variables.json";

#[derive(Clone, Debug)]
pub struct BackupRam {
    file_system: Rc<dyn FileSystem>,
    fallback: Option<Rc<dyn FileSystem>>,
}

impl BackupRam {
    /// Stores the file in the root of `file_system`. While there is none, the one in the root of
    /// `fallback` is read instead. That one is never modified.
    pub fn new(file_system: Rc<dyn FileSystem>, fallback: Option<Rc<dyn FileSystem>>) -> Self {
        Self { file_system, fallback }
    }

    /// Returns the contents, or `None` if nothing has been saved.
    pub fn read(&self) -> Result<Option<Vec<u8>>> {
        for file_system in [&self.file_system].into_iter().chain(&self.fallback) {
            match file_system.read(&find_file(&**file_system), MAX_READ_BYTES) {
                Err(error) if error.kind() == ErrorKind::NotFound => {}
                contents => return Ok(Some(contents?)),
            }
        }
        Ok(None)
    }

    /// Replaces the contents atomically.
    pub fn write(&self, contents: &[u8]) -> Result<()> {
        Ok(self.file_system.replace(&find_file(&*self.file_system), contents)?)
    }

    /// Deletes the file or, if that would expose the fallback's, writes `empty_contents` to it.
    pub fn clear(&self, empty_contents: &[u8]) -> Result<()> {
        let has_file =
            |file_system: &dyn FileSystem| file_system.metadata(&find_file(file_system)).is_ok();
        if self.fallback.as_deref().is_some_and(has_file) {
            self.write(empty_contents)?;
        } else if has_file(&*self.file_system) {
            self.file_system.remove(&find_file(&*self.file_system))?;
        }
        Ok(())
    }
}

fn find_file(file_system: &dyn FileSystem) -> PathBuf {
    find_entry(file_system, file_system.root(), FILE_NAME.as_ref()).0
}
