//! The firmware's file errors, and which of them each host error becomes.

use std::io::{self, ErrorKind};

use mmbasic_vfs::{Refusal, RefusalKind};

use crate::BasicError;

/// A file-system error. The discriminant is `MM.ERRNO`.
#[derive(Clone, Copy, Debug)]
pub(super) enum FileError {
    Disk = 1,
    NoFile = 4,
    NoPath = 5,
    InvalidName = 6,
    Denied = 7,
    Exists = 8,
    WriteProtected = 10,
}

impl FileError {
    pub(super) fn with_hint(self, hint: impl Into<String>) -> BasicError {
        BasicError::from(self).with_hint(hint)
    }
}

impl From<FileError> for BasicError {
    fn from(error: FileError) -> Self {
        let message = match error {
            FileError::Disk => "A hard error occurred in the low level disk I/O layer",
            FileError::NoFile => "Could not find the file",
            FileError::NoPath => "Could not find the path",
            FileError::InvalidName => "The path name format is invalid",
            // The stray F is the firmware's.
            FileError::Denied => "FAccess denied due to prohibited access or directory full",
            FileError::Exists => "Access denied due to prohibited access",
            FileError::WriteProtected => "The physical drive is write protected",
        };
        BasicError::numbered(error as u8, message)
    }
}

impl From<io::Error> for BasicError {
    fn from(error: io::Error) -> Self {
        if let Some(refusal) = Refusal::from_error(&error) {
            let code = match refusal.kind {
                RefusalKind::OutsideRoot => FileError::NoPath,
                RefusalKind::Hidden => FileError::NoFile,
                RefusalKind::ReadOnly => FileError::WriteProtected,
            };
            return code.with_hint(&refusal.message);
        }
        let code = match error.kind() {
            ErrorKind::NotFound => return FileError::NoFile.into(),
            ErrorKind::AlreadyExists => return FileError::Exists.into(),
            ErrorKind::NotADirectory => FileError::NoPath,
            ErrorKind::InvalidFilename | ErrorKind::InvalidInput => FileError::InvalidName,
            ErrorKind::ReadOnlyFilesystem => FileError::WriteProtected,
            ErrorKind::PermissionDenied
            | ErrorKind::IsADirectory
            | ErrorKind::DirectoryNotEmpty
            | ErrorKind::StorageFull
            | ErrorKind::QuotaExceeded
            | ErrorKind::FileTooLarge => FileError::Denied,
            _ => FileError::Disk,
        };
        code.with_hint(error.to_string())
    }
}

pub(super) fn outside_card_error() -> BasicError {
    FileError::NoPath.with_hint(
        "the path leads outside the directory that is drive A:; use --sd DIR to choose a wider one",
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_disk_is_a_basic_error_that_names_its_cause() {
        let error = BasicError::from(io::Error::from(ErrorKind::StorageFull));
        assert_eq!(error.number(), 7);
        assert!(error.hint().is_some_and(|hint| hint.contains("storage")));
    }
}
