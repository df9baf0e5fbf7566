//! Finds the `/* */` comments of firmware 7.
//!
//! Firmware 5 loads such lines as statements, and programs have them where they are never reached.
//! So text that is not a complete comment is left as statements, and is no load error.

use std::ops::RangeInclusive;

/// Returns the 1-based line numbers of each comment in `lines`, in order.
///
/// A comment starts at a line that starts with `/*`. It ends there if that line contains `*/`, and
/// otherwise at the next line that starts with `*/`.
pub(super) fn find_block_comments<'a>(
    lines: impl Iterator<Item = &'a [u8]>,
) -> Vec<RangeInclusive<u32>> {
    let (mut comments, mut first_line) = (Vec::new(), None);
    for (line, number) in lines.map(<[u8]>::trim_ascii).zip(1..) {
        let contains = |marker: &[u8]| memchr::memmem::find(line, marker).is_some();
        match first_line {
            None if line.starts_with(b"/*") && contains(b"*/") => comments.push(number..=number),
            None if line.starts_with(b"/*") => first_line = Some(number),
            Some(first) if line.starts_with(b"*/") => {
                comments.push(first..=number);
                first_line = None;
            }
            // A comment that is closed as in C must not extend to the end of a later one.
            Some(_) if line.ends_with(b"*/") && !contains(b"/*") && !contains(b"'") => {
                first_line = None;
            }
            _ => {}
        }
    }
    comments
}
