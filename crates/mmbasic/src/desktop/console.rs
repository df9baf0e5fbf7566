//! Standard output as the serial console.
//!
//! Output is buffered for throughput. It is flushed whenever the program waits and at every device
//! poll, so a terminal stays current.

use std::io::{self, BufWriter, IsTerminal, Stdout, Write};

use encoding_rs::{Decoder, UTF_8};
use mmbasic_interp::TerminalControl;

const BUFFER_BYTES: usize = 64 * 1024;

/// Converts CR LF to LF, even when they are in separate writes. A lone CR is kept.
#[derive(Default)]
pub struct LineEndingConverter {
    has_pending_cr: bool,
}

impl LineEndingConverter {
    pub fn write(&mut self, bytes: &[u8], out: &mut impl Write) -> io::Result<()> {
        for piece in bytes.split_inclusive(|&byte| byte == b'\r') {
            if piece[0] != b'\n' {
                self.finish(out)?;
            }
            let text = piece.strip_suffix(b"\r");
            self.has_pending_cr = text.is_some();
            out.write_all(text.unwrap_or(piece))?;
        }
        Ok(())
    }

    /// Writes a CR that no LF followed.
    pub fn finish(&mut self, out: &mut impl Write) -> io::Result<()> {
        if std::mem::take(&mut self.has_pending_cr) { out.write_all(b"\r") } else { Ok(()) }
    }
}

/// Replaces invalid UTF-8 with U+FFFD, in a stream whose characters can be split across writes.
struct Utf8Sanitizer(Decoder);

impl Utf8Sanitizer {
    fn new() -> Self {
        Self(UTF_8.new_decoder_without_bom_handling())
    }

    fn sanitize(&mut self, bytes: &[u8]) -> String {
        let capacity = self.0.max_utf8_buffer_length(bytes.len()).unwrap_or_default();
        let mut text = String::with_capacity(capacity);
        // With that capacity the decoder consumes all of `bytes`.
        let _ = self.0.decode_to_string(bytes, &mut text, false);
        text
    }
}

pub struct Console {
    out: BufWriter<Stdout>,
    /// `None` on a terminal, which accepts CR LF.
    line_endings: Option<LineEndingConverter>,
    /// Present on a Windows console, where writing invalid UTF-8 is an error.
    utf8_sanitizer: Option<Utf8Sanitizer>,
    is_mid_line: bool,
    /// Whether output is discarded.
    pub is_muted: bool,
    first_error: Option<io::Error>,
}

impl Console {
    pub fn new() -> Self {
        let out = io::stdout();
        let line_endings = (!out.is_terminal()).then(LineEndingConverter::default);
        let utf8_sanitizer = (cfg!(windows) && out.is_terminal()).then(Utf8Sanitizer::new);
        let out = BufWriter::with_capacity(BUFFER_BYTES, out);
        Self {
            out,
            line_endings,
            utf8_sanitizer,
            is_mid_line: false,
            is_muted: false,
            first_error: None,
        }
    }

    pub fn is_terminal(&self) -> bool {
        self.line_endings.is_none()
    }

    pub fn is_mid_line_on_terminal(&self) -> bool {
        self.is_terminal() && self.is_mid_line
    }

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.is_muted {
            return Ok(());
        }
        if let Some(&last) = bytes.last() {
            self.is_mid_line = last != b'\n';
        }
        let result = match (&mut self.line_endings, &mut self.utf8_sanitizer) {
            (Some(line_endings), _) => line_endings.write(bytes, &mut self.out),
            (None, Some(sanitizer)) => self.out.write_all(sanitizer.sanitize(bytes).as_bytes()),
            (None, None) => self.out.write_all(bytes),
        };
        self.record_error(result)
    }

    pub fn write_control(&mut self, control: TerminalControl) {
        if !self.is_terminal() || self.is_muted {
            return;
        }
        let (clear, column, row) = match control {
            TerminalControl::Clear => ("\x1b[2J", 0, 0),
            TerminalControl::MoveTo { column, row } => ("", u64::from(column), u64::from(row)),
        };
        self.is_mid_line = column > 0;
        let result = write!(self.out, "{clear}\x1b[{};{}H", row + 1, column + 1);
        let _ = self.record_error(result);
    }

    /// Ends a partial line before a report or a prompt. Redirected output is left unchanged.
    pub fn end_line_on_terminal(&mut self) {
        if self.is_mid_line_on_terminal() {
            let _ = self.write(b"\r\n").and_then(|()| self.flush());
        }
    }

    pub fn flush(&mut self) -> io::Result<()> {
        let result = self.out.flush();
        self.record_error(result)
    }

    /// Flushes the output and returns the first write error, other than a closed pipe.
    pub fn finish(&mut self) -> io::Result<()> {
        let result =
            self.line_endings.as_mut().map_or(Ok(()), |converter| converter.finish(&mut self.out));
        let _ = self.record_error(result).and_then(|()| self.flush());
        let first_error =
            self.first_error.take().filter(|error| error.kind() != io::ErrorKind::BrokenPipe);
        first_error.map_or(Ok(()), Err)
    }

    /// Stores the first error for [`finish`](Self::finish), and returns an error from then on.
    fn record_error(&mut self, result: io::Result<()>) -> io::Result<()> {
        if let Err(error) = result {
            self.first_error.get_or_insert(error);
        }
        self.first_error.as_ref().map_or(Ok(()), |error| Err(error.kind().into()))
    }
}

#[cfg(test)]
mod tests {
    use super::{LineEndingConverter, Utf8Sanitizer};

    #[test]
    fn only_invalid_utf8_is_replaced_wherever_the_text_is_split() {
        let text = b"a\x80\xc2\xa3\xe9z";
        for split in 0..=text.len() {
            let mut sanitizer = Utf8Sanitizer::new();
            let actual = sanitizer.sanitize(&text[..split]) + &sanitizer.sanitize(&text[split..]);
            assert_eq!(actual, "a\u{fffd}\u{a3}\u{fffd}z", "split at {split}");
        }
    }

    #[test]
    fn only_a_cr_before_an_lf_is_dropped_wherever_the_text_is_split() {
        let text = b"a\r\nb\rc\r\r\n\r";
        for split in 0..=text.len() {
            let (mut line_endings, mut out) = (LineEndingConverter::default(), Vec::new());
            line_endings.write(&text[..split], &mut out).unwrap();
            line_endings.write(&text[split..], &mut out).unwrap();
            line_endings.finish(&mut out).unwrap();
            assert_eq!(out, b"a\nb\rc\r\n\r", "cut at {split}");
        }
    }
}
