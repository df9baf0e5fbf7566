//! `JSON$`: one value of a document, found by a path such as `list[2].name`.

use mmbasic_cmm2::{BasicError, Result};
use mmbasic_interp::builtin::rounding::to_index;
use mmbasic_interp::format;
use mmbasic_interp::scan::parse_integer_prefix;

use super::json_parser::{self, Value};

/// Bounds memory, since a parsed value can take a hundred times the size of its text.
const MAX_VALUES: usize = 500_000;

/// Caches the last parsed document, because programs query one document many times.
#[derive(Default)]
pub struct Reader {
    text: Vec<u8>,
    document: Option<Value>,
}

impl Reader {
    /// Returns the value at `path` in the document `text`, as text. It is empty if the value is
    /// missing, `null` or an array.
    pub fn lookup(&mut self, text: Vec<u8>, path: &[u8]) -> Result<Vec<u8>> {
        let document = match &mut self.document {
            Some(document) if self.text == text => document,
            stale => {
                let document = stale.insert(parse_document(&text)?);
                self.text = text;
                document
            }
        };
        let mut segments =
            path.split(|byte| b".[".contains(byte)).filter(|segment| !segment.is_empty());
        let last = segments.next_back();
        let get_inner = |value, segment| {
            get_child(value, segment, <[u8]>::eq)
                .or_else(|| get_child(value, segment, <[u8]>::eq_ignore_ascii_case))
        };
        let parent = segments.try_fold(&*document, get_inner);
        let mut out = Vec::new();
        match last.map_or(parent, |last| get_child(parent?, last, <[u8]>::eq_ignore_ascii_case)) {
            Some(Value::Object(_)) => return Err(BasicError::new("Not an item")),
            Some(Value::Text(text)) => out.extend_from_slice(text),
            Some(&Value::Integer(n)) => format::write_integer(&mut out, n),
            Some(&Value::Float(x)) if x == x as i64 as f64 => {
                format::write_integer(&mut out, x as i64)
            }
            Some(&Value::Float(x)) => format::write_float(&mut out, x),
            Some(Value::Array(_)) | None => {}
        }
        Ok(out)
    }
}

/// Parses `text`. Like the firmware, it ignores a byte order mark and any text after the document.
fn parse_document(text: &[u8]) -> Result<Value> {
    if text.iter().filter(|byte| b",[{".contains(byte)).count() > MAX_VALUES {
        let hint = format!("a document can have {MAX_VALUES} commas and opening brackets");
        return Err(mmbasic_cmm2::memory::out_of_memory().with_hint(hint));
    }
    json_parser::parse(text.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(text)).map_err(|offset| {
        BasicError::new("Invalid JSON data")
            .with_hint(format!("the first error is at byte {}", offset + 1))
    })
}

/// Returns the child of `value` for a path `segment`, which is an index such as `3]`, or a key that
/// `is_equal` compares.
fn get_child<'a>(
    value: &'a Value,
    segment: &[u8],
    is_equal: fn(&[u8], &[u8]) -> bool,
) -> Option<&'a Value> {
    let index =
        segment.strip_suffix(b"]").map(|index| to_index(parse_integer_prefix(index).0 as u64));
    match (value, index) {
        (Value::Array(items), Some(index)) => items.get(index),
        (Value::Object(members), Some(index)) => members.get(index).map(|(_, value)| value),
        (Value::Object(members), None) => {
            members.iter().find(|(key, _)| is_equal(key, segment)).map(|(_, value)| value)
        }
        _ => None,
    }
}
