//! Renders an error with its annotated source and backtrace. Paths are shown relative to the
//! `base_directory` argument.

use std::ops::Range;
use std::path::Path;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};
use anstyle::{AnsiColor, Style};
use mmbasic_interp::{BacktraceFrame, UncaughtError};
use mmbasic_syntax::{LoadError, Location};

use crate::text::{bytes_to_printable, format_path, to_printable};

pub const ERROR_STYLE: Style = AnsiColor::BrightRed.on_default().bold();
pub const SUCCESS_STYLE: Style = AnsiColor::BrightGreen.on_default().bold();

/// A long backtrace keeps this many of its innermost and outermost calls.
const CALLS_AT_EACH_END: usize = 5;

/// The first line of the result is the firmware's own message.
pub fn render_uncaught_error(failure: &UncaughtError, base_directory: &Path) -> String {
    let mut report =
        format!("{ERROR_STYLE}{}{ERROR_STYLE:#}", to_printable(&failure.firmware_line));
    let details = Group::with_level(Level::ERROR)
        .elements(
            failure.location.as_ref().map(|location| annotate_source(location, base_directory)),
        )
        .elements(failure.hint.as_deref().map(|hint| Level::HELP.message(to_printable(hint))))
        .elements(
            format_backtrace(&failure.backtrace, base_directory)
                .into_iter()
                .map(|line| Level::NOTE.message(line)),
        );
    if !details.is_empty() {
        report.push('\n');
        report.push_str(&Renderer::styled().render(&[details]));
    }
    report
}

/// An error in a line of the program is rendered as the firmware reports it, with its line number.
pub fn render_load_error(error: &LoadError, base_directory: &Path) -> String {
    if error.location.is_some() {
        return render_uncaught_error(&error.clone().into(), base_directory);
    }
    render_diagnostic(
        Level::ERROR,
        &error.message,
        error.location.as_ref(),
        error.hint.as_deref(),
        base_directory,
    )
}

/// Renders an error or warning that was found without running the program.
pub(crate) fn render_diagnostic(
    level: Level<'static>,
    message: &str,
    location: Option<&Location>,
    hint: Option<&str>,
    base_directory: &Path,
) -> String {
    let group = Group::with_title(level.primary_title(to_printable(message)))
        .elements(location.map(|location| annotate_source(location, base_directory)))
        .elements(hint.map(|hint| Level::HELP.message(to_printable(hint))));
    Renderer::styled().render(&[group])
}

fn annotate_source(
    location: &Location,
    base_directory: &Path,
) -> Snippet<'static, Annotation<'static>> {
    let (text, span) = to_printable_with_span(
        &location.text,
        location.span.start as usize..location.span.end as usize,
    );
    Snippet::source(text)
        .line_start(location.line as usize)
        .path(format_path(&location.path, base_directory))
        .annotation(AnnotationKind::Primary.span(span))
}

/// Returns `bytes` as printable text, and `span` remapped into it. The parts before, in and after
/// `span` are converted separately, which keeps it on character boundaries.
fn to_printable_with_span(bytes: &[u8], span: Range<usize>) -> (String, Range<usize>) {
    let (head, after) = bytes.split_at(span.end.min(bytes.len()));
    let (before, marked) = head.split_at(span.start.min(head.len()));
    let [before, marked, after] = [before, marked, after].map(bytes_to_printable);
    let span = before.len()..before.len() + marked.len();
    (before + &marked + &after, span)
}

fn format_backtrace(calls: &[BacktraceFrame], base_directory: &Path) -> Vec<String> {
    let describe = |call: &BacktraceFrame| {
        let Location { path, line, .. } = &call.location;
        format!(
            "in {}, called from {}:{line}",
            to_printable(&call.routine),
            format_path(path, base_directory)
        )
    };
    let mut lines: Vec<_> = calls.iter().map(describe).collect();
    let omitted_count = lines.len().saturating_sub(2 * CALLS_AT_EACH_END);
    if omitted_count > 1 {
        let middle = CALLS_AT_EACH_END..CALLS_AT_EACH_END + omitted_count;
        lines.splice(middle, [format!("... {omitted_count} more calls ...")]);
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_span_is_remapped_past_invalid_utf8() {
        let (text, span) = to_printable_with_span(b"a$=\"\xe9\x1b\"+1/0", 8..11);
        assert_eq!(text, "a$=\"\u{fffd}\u{241b}\"+1/0");
        assert_eq!(&text[span], "1/0");
    }

    #[test]
    fn a_span_past_the_line_marks_its_end() {
        assert_eq!(to_printable_with_span(b"PRINT (", 9..12), ("PRINT (".into(), 7..7));
    }
}
