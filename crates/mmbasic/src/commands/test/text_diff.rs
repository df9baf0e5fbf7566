//! Compares a test's output with its expected text.

use std::fmt::Write;
use std::path::Path;
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use anyhow::Result;
use mmbasic_tools::text::to_printable;
use similar::TextDiff;

use super::options::read_text;
use crate::desktop::LineEndingConverter;
use crate::output::display_path;

const MAX_DIFF_LINES: usize = 60;

/// Returns a unified diff if `actual` differs from the file at `path`.
pub fn diff_text(path: &Path, actual: &[u8]) -> Result<Option<String>> {
    // A program's own output can start with a byte order mark or contain CR LF.
    if std::fs::read(path).is_ok_and(|saved| saved == actual) {
        return Ok(None);
    }
    let (mut expected, mut line_endings) = (Vec::new(), LineEndingConverter::default());
    line_endings.write(&read_text(path)?, &mut expected)?;
    line_endings.finish(&mut expected)?;
    if expected == actual {
        return Ok(None);
    }
    let (expected, actual) = (escape_text(&expected), escape_text(actual));
    let diff = TextDiff::configure().timeout(Duration::from_secs(1)).diff_lines(&expected, &actual);
    let diff = diff.unified_diff().header(&display_path(path), "what it printed").to_string();
    let mut report = String::new();
    for line in diff.lines().take(MAX_DIFF_LINES) {
        let style = match line.as_bytes().first() {
            Some(b'-') => AnsiColor::Red.on_default(),
            Some(b'+') => AnsiColor::Green.on_default(),
            _ => Style::new(),
        };
        writeln!(report, "{style}{line}{style:#}")?;
    }
    if let hidden @ 1.. = diff.lines().count().saturating_sub(MAX_DIFF_LINES) {
        writeln!(report, "... and {hidden} more lines")?;
    }
    Ok(Some(report))
}

/// Returns `text` with control and invalid bytes escaped, and trailing spaces shown as dots.
fn escape_text(text: &[u8]) -> String {
    let line = |line: &[u8]| {
        let kept = line.len() - line.iter().rev().take_while(|&&byte| byte == b' ').count();
        let pieces = line[..kept].utf8_chunks();
        let shown: String = pieces
            .map(|piece| to_printable(piece.valid()) + &piece.invalid().escape_ascii().to_string())
            .collect();
        shown.replace('\t', "\u{2409}") + &"\u{b7}".repeat(line.len() - kept)
    };
    text.split(|&byte| byte == b'\n').map(line).collect::<Vec<_>>().join("\n")
}
