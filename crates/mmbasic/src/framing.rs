//! The message framing that the Language Server Protocol and the Debug Adapter Protocol share:
//! header lines, a blank line, then `Content-Length` bytes of JSON.
//!
//! Invariant: a malformed message does not end the stream. Reading resumes at the next header.

use std::io::{self, BufRead, Read, Write};

use serde_json::Value;

/// The largest message body. It holds the largest program, with every byte escaped.
const MAX_BODY_BYTES: u64 = 64 << 20;

/// A longer header line is read in parts of this size, so it takes no more memory.
const MAX_HEADER_BYTES: u64 = 1 << 20;

/// A message's JSON, or the reason why the message is malformed.
pub type Message = Result<Value, String>;

/// Reads one message. Returns `None` at the end of `input`, even inside a message.
pub fn read_message(input: &mut impl BufRead) -> io::Result<Option<Message>> {
    let (mut content_length, mut has_header) = (None, false);
    loop {
        let mut line = Vec::new();
        if input.take(MAX_HEADER_BYTES).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        let line = String::from_utf8_lossy(line.trim_ascii()).to_ascii_lowercase();
        if line.is_empty() && has_header {
            break;
        }
        has_header |= !line.is_empty();
        // The unread body of a malformed message can precede the header on its line.
        if let Some((_, value)) = line.rsplit_once("content-length:") {
            content_length = value.trim().parse::<u64>().ok();
        }
    }
    let Some(length) = content_length.filter(|&length| length <= MAX_BODY_BYTES) else {
        return Ok(Some(Err(format!("Content-Length must be from 0 to {MAX_BODY_BYTES}"))));
    };
    let mut body = Vec::new();
    let is_complete = input.take(length).read_to_end(&mut body)? as u64 == length;
    Ok(is_complete.then(|| serde_json::from_slice(&body).map_err(|error| error.to_string())))
}

/// Writes `message` with its header, and flushes `output`.
pub fn write_message(output: &mut impl Write, message: &Value) -> io::Result<()> {
    let body = message.to_string();
    output.write_all(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes())?;
    output.flush()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn read_all(mut input: &[u8]) -> Vec<Option<Value>> {
        std::iter::from_fn(|| read_message(&mut input).unwrap()).map(Result::ok).collect()
    }

    #[test]
    fn the_content_length_counts_bytes() {
        let mut output = Vec::new();
        write_message(&mut output, &json!("é")).unwrap();
        assert_eq!(output, "Content-Length: 4\r\n\r\n\"é\"".as_bytes());
        assert_eq!(read_all(&output), [Some(json!("é"))]);
    }

    #[test]
    fn other_headers_and_letter_case_are_accepted() {
        let input = b"content-length:1\nContent-Type: application/json\n\n7";
        assert_eq!(read_all(input), [Some(json!(7))]);
    }

    #[test]
    fn reading_resumes_after_a_malformed_message() {
        for malformed in [
            "Content-Length: 2\r\n\r\n{]",
            "Content-Length: -1\r\n\r\n{}",
            "Content-Length: 99999999999\r\n\r\n{}",
            "Length: 2\r\n\r\n{}",
        ] {
            let input = format!("{malformed}Content-Length: 1\r\n\r\n7");
            assert_eq!(read_all(input.as_bytes()), [None, Some(json!(7))], "{malformed}");
        }
    }

    #[test]
    fn a_truncated_message_is_the_end_of_the_input() {
        assert_eq!(read_all(b"Content-Length: 9\r\n\r\n12"), []);
    }
}
