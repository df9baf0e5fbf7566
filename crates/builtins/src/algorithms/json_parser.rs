//! A parser for the firmware's dialect of JSON, which a conforming library would reject or alter.
//!
//! Strings are bytes and may contain control characters. Numbers may have leading zeros or end in a
//! point. An object keeps all its members in order, including those with equal keys.

use mmbasic_interp::scan::parse_float_prefix;

/// The firmware's limit on nested arrays and objects.
const MAX_DEPTH: usize = 1000;

#[derive(Debug, PartialEq)]
pub enum Value {
    /// A string, or the text that JSON$ returns for `true`, `false` or `null`.
    Text(Vec<u8>),
    Integer(i64),
    Float(f64),
    Array(Vec<Value>),
    Object(Vec<(Vec<u8>, Value)>),
}

/// Returns the value at the start of `text`, or the offset of the first error.
pub fn parse(text: &[u8]) -> Result<Value, usize> {
    let mut parser = Parser { rest: text };
    parser.parse_value(0).ok_or(text.len() - parser.rest.len())
}

struct Parser<'a> {
    rest: &'a [u8],
}

impl Parser<'_> {
    /// Skips spaces and control characters, and then consumes `token` if it is next.
    fn consume(&mut self, token: &[u8]) -> bool {
        self.rest = &self.rest[self.rest.iter().take_while(|&&byte| byte <= b' ').count()..];
        self.consume_adjacent(token)
    }

    fn consume_adjacent(&mut self, token: &[u8]) -> bool {
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn parse_value(&mut self, depth: usize) -> Option<Value> {
        for (word, text) in [("true", "true"), ("false", "false"), ("null", "")] {
            if self.consume(word.as_bytes()) {
                return Some(Value::Text(text.into()));
            }
        }
        if depth < MAX_DEPTH && self.consume(b"[") {
            return self.parse_list(b"]", |parser| parser.parse_value(depth + 1)).map(Value::Array);
        }
        if depth < MAX_DEPTH && self.consume(b"{") {
            let parse_member = |parser: &mut Self| {
                let key = parser.parse_string().filter(|_| parser.consume(b":"))?;
                Some((key, parser.parse_value(depth + 1)?))
            };
            return self.parse_list(b"}", parse_member).map(Value::Object);
        }
        match self.rest.first()? {
            b'-' | b'0'..=b'9' => self.parse_number(),
            _ => self.parse_string().map(Value::Text),
        }
    }

    /// Parses items separated by commas, up to and including `terminator`.
    fn parse_list<T>(
        &mut self,
        terminator: &[u8],
        parse_item: impl Fn(&mut Self) -> Option<T>,
    ) -> Option<Vec<T>> {
        let mut items = Vec::new();
        while !self.consume(terminator) {
            if !items.is_empty() && !self.consume(b",") {
                return None;
            }
            items.push(parse_item(self)?);
        }
        Some(items)
    }

    fn parse_number(&mut self) -> Option<Value> {
        let (x, length @ 1..) = parse_float_prefix(self.rest) else { return None };
        let digits = str::from_utf8(self.rest.split_off(..length)?).ok()?;
        Some(digits.parse().map_or(Value::Float(x), Value::Integer))
    }

    fn parse_string(&mut self) -> Option<Vec<u8>> {
        let mut text = self.consume(b"\"").then(Vec::new)?;
        loop {
            match *self.rest.split_off_first()? {
                b'"' => return Some(text),
                b'\\' => text.extend(self.parse_escape()?.encode_utf8(&mut [0; 4]).bytes()),
                byte => text.push(byte),
            }
        }
    }

    /// Parses what follows a backslash.
    fn parse_escape(&mut self) -> Option<char> {
        Some(match *self.rest.split_off_first()? {
            b'b' => '\x08',
            b'f' => '\x0C',
            b'n' => '\n',
            b'r' => '\r',
            b't' => '\t',
            byte @ (b'"' | b'\\' | b'/') => byte.into(),
            b'u' => {
                let first = self.parse_code_unit()?;
                let is_pair = (0xD800..0xDC00).contains(&first) && self.consume_adjacent(b"\\u");
                let second = if is_pair { self.parse_code_unit() } else { None };
                char::decode_utf16([first].into_iter().chain(second)).next()?.ok()?
            }
            _ => return None,
        })
    }

    fn parse_code_unit(&mut self) -> Option<u16> {
        u16::from_str_radix(str::from_utf8(self.rest.split_off(..4)?).ok()?, 16).ok()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn values_written_by_a_conforming_library_are_read_back(text: String, n: i64) {
            let document = serde_json::json!({ &text: [n, text] }).to_string();
            let items = vec![Value::Integer(n), Value::Text(text.clone().into())];
            let expected = Value::Object(vec![(text.into(), Value::Array(items))]);
            prop_assert_eq!(parse(document.as_bytes()), Ok(expected));
        }

        #[test]
        fn every_conforming_document_is_accepted(text in r#"(\[|\]|\{|\}|,|:|"a"|"\\u00e9"|"|\\|-|1|\.5|null| ){0,8}"#) {
            let is_accepted = parse(text.as_bytes()).is_ok();
            prop_assert!(is_accepted || serde_json::from_str::<serde_json::Value>(&text).is_err());
        }
    }

    #[test]
    fn nesting_is_limited() {
        assert_eq!(parse(&[b'['; 100_000]), Err(MAX_DEPTH));
    }
}
