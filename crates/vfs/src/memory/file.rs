//! The contents of a file in memory, and the handles that share them.

use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::{File, OpenMode};

/// The number of bytes that the files of one file system may still grow by.
#[derive(Debug)]
pub(super) struct Quota(AtomicU64);

impl Quota {
    pub fn new(capacity_bytes: u64) -> Self {
        Self(capacity_bytes.into())
    }

    pub fn free_bytes(&self) -> u64 {
        self.0.load(Relaxed)
    }

    /// Resizes `bytes` to `size`, or fails with `StorageFull` and leaves it unchanged.
    fn resize(&self, bytes: &mut Vec<u8>, size: u64) -> io::Result<()> {
        let update = |free: u64| (free + bytes.len() as u64).checked_sub(size);
        self.0.try_update(Relaxed, Relaxed, update).map_err(|_| ErrorKind::StorageFull)?;
        bytes.resize(size as usize, 0);
        // Bounds the memory that truncated files hold beyond the quota.
        bytes.shrink_to(2 * bytes.len());
        Ok(())
    }
}

/// Returns a number that no other state of any file has had.
fn create_revision() -> u64 {
    static NEXT_REVISION: AtomicU64 = AtomicU64::new(0);
    NEXT_REVISION.fetch_add(1, Relaxed)
}

/// A file's bytes. They count against the quota until the last handle is dropped.
#[derive(Debug)]
pub(super) struct Contents {
    bytes: Mutex<Vec<u8>>,
    quota: Arc<Quota>,
    revision: AtomicU64,
}

impl Contents {
    pub fn new(initial_bytes: &[u8], quota: Arc<Quota>) -> io::Result<Self> {
        let mut bytes = Vec::new();
        quota.resize(&mut bytes, initial_bytes.len() as u64)?;
        bytes.copy_from_slice(initial_bytes);
        Ok(Self { bytes: bytes.into(), quota, revision: create_revision().into() })
    }

    pub fn size(&self) -> u64 {
        self.lock().len() as u64
    }

    pub fn revision(&self) -> u64 {
        self.revision.load(Relaxed)
    }

    fn lock(&self) -> MutexGuard<'_, Vec<u8>> {
        self.bytes.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Contents {
    fn drop(&mut self) {
        self.quota.0.fetch_add(self.size(), Relaxed);
    }
}

#[derive(Clone, Debug)]
pub(super) struct MemoryFile {
    contents: Arc<Contents>,
    offset: u64,
    mode: OpenMode,
}

impl MemoryFile {
    pub fn new(contents: Arc<Contents>, mode: OpenMode) -> Self {
        Self { contents, offset: 0, mode }
    }

    fn lock_for_writing(&self) -> io::Result<MutexGuard<'_, Vec<u8>>> {
        match self.mode {
            OpenMode::Read => Err(ErrorKind::PermissionDenied.into()),
            OpenMode::Truncate | OpenMode::ReadWrite => {
                self.contents.revision.store(create_revision(), Relaxed);
                Ok(self.contents.lock())
            }
        }
    }
}

impl Read for MemoryFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let bytes = self.contents.lock();
        let count = (&bytes[self.offset.min(bytes.len() as u64) as usize..]).read(buffer)?;
        self.offset += count as u64;
        Ok(count)
    }
}

impl Write for MemoryFile {
    fn write(&mut self, buffer: &[u8]) -> io::Result<usize> {
        let end = self.offset.saturating_add(buffer.len() as u64);
        let mut bytes = self.lock_for_writing()?;
        if end > bytes.len() as u64 {
            self.contents.quota.resize(&mut bytes, end)?;
        }
        bytes[self.offset as usize..end as usize].copy_from_slice(buffer);
        drop(bytes);
        self.offset = end;
        Ok(buffer.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for MemoryFile {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        let offset = match position {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::End(delta) => self.contents.size().checked_add_signed(delta),
            SeekFrom::Current(delta) => self.offset.checked_add_signed(delta),
        };
        self.offset = offset.ok_or(ErrorKind::InvalidInput)?;
        Ok(self.offset)
    }
}

impl File for MemoryFile {
    fn size(&self) -> io::Result<u64> {
        Ok(self.contents.size())
    }

    fn set_size(&self, size: u64) -> io::Result<()> {
        self.contents.quota.resize(&mut *self.lock_for_writing()?, size)
    }

    fn try_clone(&self) -> io::Result<Box<dyn File>> {
        Ok(Box::new(self.clone()))
    }
}
