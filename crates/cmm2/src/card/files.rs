//! The table of open files, numbered 1 to 10.
//!
//! A serial port also takes a file number. Nothing is connected to it: writes are discarded and
//! reads return nothing. The caller handles number 0, the console.

use mmbasic_vfs::OpenMode;

use super::SdCard;
use super::stream::Stream;
use crate::{BasicError, Result, check_range};

const MAX_OPEN_FILES: usize = 10;
/// The value of `LOF` for a serial port: the free space in its transmit buffer.
const TRANSMIT_BUFFER_BYTES: u64 = 256;

/// How a file is opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// Reads a file that exists.
    Input,
    /// Writes a new or emptied file.
    Output,
    /// Writes, starting at the end.
    Append,
    /// Reads and writes, starting at the end.
    Random,
}

#[derive(Debug)]
enum Channel {
    File(Stream),
    Port(u8),
}

/// The files and serial ports that a program has open.
#[derive(Debug)]
pub struct FileTable {
    channels: [Option<Channel>; MAX_OPEN_FILES],
    tab_width: usize,
}

impl Default for FileTable {
    fn default() -> Self {
        Self { channels: Default::default(), tab_width: 2 }
    }
}

impl FileTable {
    pub fn open(&mut self, card: &SdCard, name: &[u8], access: Access, number: i64) -> Result<()> {
        let slot = self.get_free_slot(number)?;
        let mode = match access {
            Access::Input => OpenMode::Read,
            Access::Output => OpenMode::Truncate,
            Access::Append | Access::Random => OpenMode::ReadWrite,
        };
        *slot = Some(Channel::File(Stream::new(card.open_file(name, mode)?, access)?));
        Ok(())
    }

    /// Opens `COM1:` to `COM3:`. The settings after the colon change nothing on an unwired port.
    pub fn open_port(&mut self, specification: &[u8], number: i64) -> Result<()> {
        let [b'C', b'O', b'M', port @ b'1'..=b'3', b':', ..] =
            specification.to_ascii_uppercase()[..]
        else {
            return Err(BasicError::new("Invalid COM port")
                .with_hint("a port is `COM1:` to `COM3:`, and a file needs FOR and a mode"));
        };
        let is_this_port = |open: &Channel| matches!(open, Channel::Port(other) if *other == port);
        check_range(number, 1, MAX_OPEN_FILES as i64)?;
        if self.get_slot(number)?.is_some() || self.channels.iter().flatten().any(is_this_port) {
            return Err(BasicError::new("Already open"));
        }
        *self.get_free_slot(number)? = Some(Channel::Port(port));
        Ok(())
    }

    pub fn close(&mut self, number: i64) -> Result<()> {
        let result = self.flush(check_range(number, 1, MAX_OPEN_FILES as i64)?);
        *self.get_slot(number)? = None;
        result
    }

    /// Closes every file and port, and returns the first write error.
    pub fn close_all(&mut self) -> Result<()> {
        let result = self.flush_all();
        self.channels = Default::default();
        result
    }

    pub fn flush(&mut self, number: i64) -> Result<()> {
        self.get_stream(number)?.map_or(Ok(()), Stream::flush)
    }

    /// Flushes every file, and returns the first error.
    pub fn flush_all(&mut self) -> Result<()> {
        let mut result = Ok(());
        for channel in self.channels.iter_mut().flatten() {
            if let Channel::File(stream) = channel {
                result = result.and(stream.flush());
            }
        }
        result
    }

    pub fn write(&mut self, number: i64, bytes: &[u8]) -> Result<()> {
        self.get_stream(number)?.map_or(Ok(()), |stream| stream.write(bytes))
    }

    /// Up to `count` raw bytes.
    pub fn read(&mut self, number: i64, count: usize) -> Result<Vec<u8>> {
        self.get_stream(number)?.map_or(Ok(Vec::new()), |stream| stream.read(count))
    }

    /// The next line without its ending, and with tabs expanded. It is empty at the end of the file.
    pub fn read_line(&mut self, number: i64) -> Result<Vec<u8>> {
        let tab_width = self.tab_width;
        self.get_stream(number)?.map_or(Ok(Vec::new()), |stream| stream.read_line(tab_width))
    }

    /// Sets the tab width of [`Self::read_line`], for `OPTION TAB`.
    pub fn set_tab_width(&mut self, width: usize) {
        self.tab_width = width.max(1);
    }

    /// `EOF`.
    pub fn is_at_end(&mut self, number: i64) -> Result<bool> {
        self.get_stream(number)?.map_or(Ok(true), Stream::is_at_end)
    }

    /// `LOC`: the position counted from 1, or the number of bytes that a port has received.
    pub fn location(&mut self, number: i64) -> Result<u64> {
        Ok(self.get_stream(number)?.map_or(0, |stream| stream.position() + 1))
    }

    /// `LOF`.
    pub fn length(&mut self, number: i64) -> Result<u64> {
        self.get_stream(number)?.map_or(Ok(TRANSMIT_BUFFER_BYTES), Stream::size)
    }

    /// `SEEK`, counted from 1.
    pub fn seek(&mut self, number: i64, position: i64) -> Result<()> {
        let Some(Channel::File(stream)) = self.get_slot(number)? else {
            return Err(
                BasicError::new("File number").with_hint(format!("#{number} is not an open file"))
            );
        };
        // Firmware 6.00 rejects 0, but programs for 5.07 rewind with it.
        let position = if position == 0 { 1 } else { check_range(position, 1, i32::MAX.into())? };
        stream.seek(position as u64 - 1)
    }

    fn get_slot(&mut self, number: i64) -> Result<&mut Option<Channel>> {
        let index = usize::try_from(number.wrapping_sub(1)).ok();
        index.and_then(|index| self.channels.get_mut(index)).ok_or_else(|| {
            BasicError::new("File number").with_hint("file numbers are from 1 to 10")
        })
    }

    fn get_free_slot(&mut self, number: i64) -> Result<&mut Option<Channel>> {
        match self.get_slot(number)? {
            Some(_) => Err(BasicError::new("File number already open")),
            free => Ok(free),
        }
    }

    /// The open file, or `None` for a serial port.
    fn get_stream(&mut self, number: i64) -> Result<Option<&mut Stream>> {
        match self.get_slot(number)? {
            Some(Channel::File(stream)) => Ok(Some(stream)),
            Some(Channel::Port(_)) => Ok(None),
            None => Err(BasicError::new("File number is not open")),
        }
    }
}
