//! Rewrites a WAV file's header into the canonical form that the decoder requires.
//!
//! The board reads only the `fmt ` and `data` chunks. It ignores the overall length, the other
//! chunks and any surplus bytes in `fmt `, all of which tools get wrong.

use std::io::{Error, ErrorKind, Read, Result, Seek, SeekFrom};

const PCM: u16 = 1;
const IEEE_FLOAT: u16 = 3;
const A_LAW: u16 = 6;
const MU_LAW: u16 = 7;
/// The size of the `fmt ` chunk of `WAVE_FORMAT_EXTENSIBLE`, the largest that is decoded.
const MAX_FORMAT_BYTES: usize = 40;

/// Returns a header for the samples of `file`, and leaves `file` at the first of them. If `file` is
/// not a WAV file, the header is empty and `file` is at its start.
pub(super) fn read_canonical_header(file: &mut (impl Read + Seek)) -> Result<Vec<u8>> {
    file.rewind()?;
    let signature: [u8; 12] = read_array(file)?;
    if !(signature.starts_with(b"RIFF") && signature.ends_with(b"WAVE")) {
        file.rewind()?;
        return Ok(Vec::new());
    }
    let mut format = None;
    loop {
        let (tag, length) = (read_array(file)?, u32::from_le_bytes(read_array(file)?));
        let next_chunk = file.stream_position()? + u64::from(length).next_multiple_of(2);
        match (&tag, &format) {
            (b"fmt ", None) => format = Some(read_format(file, length)?),
            (b"data", Some(format)) => return Ok(encode_header(format, length)),
            (b"data" | [0, 0, 0, 0], _) => {
                return Err(Error::new(ErrorKind::InvalidData, "a chunk is missing"));
            }
            _ => {}
        }
        file.seek(SeekFrom::Start(next_chunk))?;
    }
}

fn read_array<const N: usize>(file: &mut impl Read) -> Result<[u8; N]> {
    let mut bytes = [0; N];
    file.read_exact(&mut bytes)?;
    Ok(bytes)
}

/// Reads a `fmt ` chunk of `length` bytes, and resizes it to the standard size for its encoding.
fn read_format(file: &mut impl Read, length: u32) -> Result<Vec<u8>> {
    let mut format = vec![0; MAX_FORMAT_BYTES];
    file.read_exact(&mut format[..MAX_FORMAT_BYTES.min(length as usize)])?;
    match u16::from_le_bytes([format[0], format[1]]) {
        PCM | IEEE_FLOAT => format.truncate(16),
        // The two further bytes give the size of an extension, which is empty.
        A_LAW | MU_LAW => _ = format.splice(16.., [0, 0]),
        _ => {}
    }
    Ok(format)
}

fn encode_header(format: &[u8], data_length: u32) -> Vec<u8> {
    const UNKNOWN_LENGTH: [u8; 4] = [0xFF; 4];
    let (format_length, data_length) =
        ((format.len() as u32).to_le_bytes(), data_length.to_le_bytes());
    let fields: [&[u8]; _] =
        [b"RIFF", &UNKNOWN_LENGTH, b"WAVEfmt ", &format_length, format, b"data", &data_length];
    fields.concat()
}
