//! Translates the firmware's regular expressions to the syntax of `regex-automata`.
//!
//! In the firmware's dialect a character with no special meaning in its position is a literal: a `{`
//! that starts no count, a `[` inside a class, or any escape other than `\d \w \s \b`, their upper-case
//! complements and `\xHH`.

/// The library does not accept `[]`, so every class starts with this item, which matches nothing.
const EMPTY_CLASS: &str = r"[^\x00-\xFF]";

/// Returns `pattern` in the library's syntax, with every literal escaped.
pub fn translate_pattern(mut pattern: &[u8]) -> String {
    let mut output = String::new();
    while let Some(&byte) = pattern.split_off_first() {
        let translation = match byte {
            b'^' | b'$' | b'.' | b'|' | b'*' | b'+' | b'?' | b'(' | b')' => char::from(byte).into(),
            b'[' => translate_class(&mut pattern),
            b'{' if !output.is_empty()
                && let Some(count) = translate_count(&mut pattern) =>
            {
                count
            }
            b'\\' => translate_escape(&mut pattern, b"dDwWsSbB"),
            _ => escape_byte(byte),
        };
        output.push_str(&translation);
    }
    output
}

fn escape_byte(byte: u8) -> String {
    if byte.is_ascii_alphabetic() { char::from(byte).into() } else { format!("\\x{byte:02X}") }
}

/// Translates and consumes what follows a backslash. Only the `special_letters` keep it.
fn translate_escape(pattern: &mut &[u8], special_letters: &[u8]) -> String {
    let (translation, length) = match **pattern {
        [b'x', high, low, ..] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() => {
            (format!("\\x{}{}", char::from(high), char::from(low)), 3)
        }
        [letter, ..] if special_letters.contains(&letter) => {
            (format!("\\{}", char::from(letter)), 1)
        }
        [byte, ..] => (escape_byte(byte), 1),
        [] => ("\\".into(), 0),
    };
    *pattern = &pattern[length..];
    translation
}

/// Translates and consumes the rest of `{n}`, `{n,}`, `{,m}` or `{n,m}`, if that is next.
fn translate_count(pattern: &mut &[u8]) -> Option<String> {
    let text = str::from_utf8(&pattern[..pattern.iter().position(|&byte| byte == b'}')?]).ok()?;
    let parse = |digits: &str| digits.parse::<u16>().ok();
    let translation = match text.split_once(',') {
        None => format!("{{{}}}", parse(text)?),
        Some(("", maximum)) => format!("{{0,{}}}", parse(maximum)?),
        Some((minimum, "")) => format!("{{{},}}", parse(minimum)?),
        Some((minimum, maximum)) => format!("{{{},{}}}", parse(minimum)?, parse(maximum)?),
    };
    *pattern = &pattern[text.len() + 1..];
    Some(translation)
}

/// Translates and consumes the rest of a class, which ends at the first unescaped `]`.
fn translate_class(pattern: &mut &[u8]) -> String {
    let is_negated = pattern.strip_prefix(b"^").map(|rest| *pattern = rest).is_some();
    let mut items = String::from(EMPTY_CLASS);
    while let Some(&byte) = pattern.split_off_first().filter(|&&byte| byte != b']') {
        match (byte, &**pattern) {
            (b'\\', _) => items.push_str(&translate_escape(pattern, b"dDwWsS")),
            // Outside a range, `-` stands for itself only as the first or last item.
            (b'-', &[next, ..]) if next != b']' && items != EMPTY_CLASS => {}
            (low, &[b'-', high, ..]) if low != b'-' && high != b']' => {
                *pattern = &pattern[2..];
                items.extend((low..=high).chain([low, high]).map(escape_byte));
            }
            _ => items.push_str(&escape_byte(byte)),
        }
    }
    format!("[{}{items}]", if is_negated { "^" } else { "" })
}
