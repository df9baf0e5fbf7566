//! Syntax highlighting with ANSI styles.

use anstyle::AnsiColor;
use mmbasic_syntax::{Class, Program};

use crate::text::bytes_to_printable;

/// Returns `line` with ANSI styles. `program` determines which words are keywords.
pub fn highlight_line(program: &Program, line: &[u8]) -> String {
    let (mut text, mut offset) = (String::new(), 0);
    for (span, class) in program.classify(line) {
        let Some(style) = get_colour(class).map(AnsiColor::on_default) else { continue };
        let (start, end) = (span.start as usize, span.end as usize);
        let [plain, token] = [&line[offset..start], &line[start..end]].map(bytes_to_printable);
        text += &format!("{plain}{style}{token}{style:#}");
        offset = end;
    }
    text + &bytes_to_printable(&line[offset..])
}

/// The colours of the CMM2's own editor.
pub(crate) fn get_colour(class: Class) -> Option<AnsiColor> {
    Some(match class {
        Class::Keyword | Class::Function | Class::Directive => AnsiColor::Cyan,
        Class::Number => AnsiColor::Green,
        Class::String => AnsiColor::Magenta,
        Class::Comment => AnsiColor::Yellow,
        Class::Name | Class::Operator | Class::Punctuation | Class::Invalid => return None,
    })
}
