//! One open file: buffered both ways, with one position for reading and writing.

use std::io::{BufRead, BufReader, Seek, SeekFrom, Write};

use mmbasic_vfs::File;

use super::Access;
use super::error::FileError;
use crate::{BasicError, Result};

const BUFFER_SIZE: usize = 16 << 10;
const MAX_LINE_BYTES: usize = 255;
/// FAT32 keeps a file's size in 32 bits.
const MAX_FILE_BYTES: u64 = u32::MAX as u64;
const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

/// Invariant: at most one of the read buffer and `write_buffer` is non-empty.
#[derive(Debug)]
pub(super) struct Stream {
    reader: BufReader<Box<dyn File>>,
    write_buffer: Vec<u8>,
    position: u64,
    access: Access,
}

impl Stream {
    pub fn new(mut file: Box<dyn File>, access: Access) -> Result<Self> {
        let at_end = matches!(access, Access::Append | Access::Random);
        let position = if at_end { file.seek(SeekFrom::End(0))? } else { 0 };
        let reader = BufReader::with_capacity(BUFFER_SIZE, file);
        Ok(Self { reader, write_buffer: Vec::new(), position, access })
    }

    pub fn position(&self) -> u64 {
        self.position
    }

    pub fn size(&mut self) -> Result<u64> {
        let on_disk = self.reader.get_ref().size()?;
        Ok(if self.write_buffer.is_empty() { on_disk } else { on_disk.max(self.position) })
    }

    pub fn is_at_end(&mut self) -> Result<bool> {
        Ok(self.reader.buffer().is_empty() && self.position >= self.size()?)
    }

    /// Beyond the end, FAT clamps `position` in a file that is being read, and extends any other.
    pub fn seek(&mut self, position: u64) -> Result<()> {
        self.flush()?;
        let size = self.size()?;
        let position = if self.access == Access::Input { position.min(size) } else { position };
        if position > size {
            check_file_size(position)?;
            self.reader.get_ref().set_size(position)?;
        }
        self.reader.seek_relative(position as i64 - self.position as i64)?;
        self.position = position;
        Ok(())
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        if self.access == Access::Input {
            return Err(FileError::Denied.with_hint("the file was opened FOR INPUT"));
        }
        check_file_size(self.position + bytes.len() as u64)?;
        if self.write_buffer.is_empty() {
            // Discards the read buffer.
            self.reader.seek(SeekFrom::Start(self.position))?;
        }
        self.write_buffer.extend_from_slice(bytes);
        self.position += bytes.len() as u64;
        if self.write_buffer.len() >= BUFFER_SIZE { self.flush() } else { Ok(()) }
    }

    pub fn flush(&mut self) -> Result<()> {
        let result = self.reader.get_mut().write_all(&self.write_buffer);
        self.write_buffer.clear();
        Ok(result?)
    }

    /// Up to `count` raw bytes.
    pub fn read(&mut self, count: usize) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        while bytes.len() < count {
            let buffered = self.fill_buffer()?;
            let copied_count = buffered.len().min(count - bytes.len());
            if copied_count == 0 {
                break;
            }
            bytes.extend_from_slice(&buffered[..copied_count]);
            self.consume(copied_count);
        }
        Ok(bytes)
    }

    /// Reads a line. The firmware applies its line editor's tab and backspace handling to files
    /// too.
    pub fn read_line(&mut self, tab_width: usize) -> Result<Vec<u8>> {
        if self.position == 0 && self.fill_buffer()?.starts_with(BYTE_ORDER_MARK) {
            self.consume(BYTE_ORDER_MARK.len());
        }
        let mut line = Vec::new();
        loop {
            let buffered = self.fill_buffer()?;
            let capacity = MAX_LINE_BYTES - line.len();
            let printable_count =
                buffered.iter().take(capacity).take_while(|&&byte| byte >= b' ').count();
            line.extend_from_slice(&buffered[..printable_count]);
            let next = buffered.get(printable_count).copied();
            self.consume(printable_count + usize::from(next.is_some()));
            match next {
                None if printable_count == 0 => return Ok(line),
                Some(b'\n') => return Ok(line),
                None | Some(b'\r' | 0) => {}
                Some(b'\t') => line.resize((line.len() + 1).next_multiple_of(tab_width), b' '),
                Some(8) => drop(line.pop()),
                Some(byte) => line.push(byte),
            }
            if line.len() > MAX_LINE_BYTES {
                let hint = "a line holds at most 255 bytes, and only LF or CR LF ends it";
                return Err(BasicError::new("Line is too long").with_hint(hint));
            }
        }
    }

    /// Returns the buffered input, which is empty only at the end of the file.
    fn fill_buffer(&mut self) -> Result<&[u8]> {
        if matches!(self.access, Access::Output | Access::Append) {
            // The firmware tests for the end of the file before it reads.
            if self.is_at_end()? {
                return Ok(&[]);
            }
            return Err(FileError::Denied.with_hint("the file was opened for writing only"));
        }
        self.flush()?;
        Ok(self.reader.fill_buf()?)
    }

    fn consume(&mut self, count: usize) {
        self.reader.consume(count);
        self.position += count as u64;
    }
}

impl Drop for Stream {
    /// Errors are lost here, so a caller that can report them closes the file first.
    fn drop(&mut self) {
        let _ = self.flush();
    }
}

fn check_file_size(size: u64) -> Result<()> {
    if size > MAX_FILE_BYTES {
        return Err(FileError::Denied.with_hint("a file on a FAT card is under 4 GB"));
    }
    Ok(())
}
