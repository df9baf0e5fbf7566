//! The conversion between the bytes of a file name in a program and its text on the host.
//!
//! The card's names are in code page 437. A program typed on a PC has UTF-8 names instead, so bytes
//! that are valid UTF-8 are taken as that.

/// The characters of code page 437 from 128 to 255.
const UPPER_HALF: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐\
                          └┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u{a0}";

/// Returns the text of `name`, which is UTF-8 or else code page 437.
pub fn decode(name: &[u8]) -> String {
    let decode_byte = |&byte: &u8| {
        let index = byte.checked_sub(128);
        index.and_then(|index| UPPER_HALF.chars().nth(index.into())).unwrap_or(byte.into())
    };
    str::from_utf8(name).map_or_else(|_| name.iter().map(decode_byte).collect(), From::from)
}

/// Returns the text of `name` as Latin-1, or `None` if `name` is valid UTF-8.
pub(super) fn decode_latin_1(name: &[u8]) -> Option<String> {
    str::from_utf8(name).is_err().then(|| name.iter().map(|&byte| char::from(byte)).collect())
}

/// Returns `host_name` in code page 437, or unchanged if [`decode`] could not reverse that.
pub(super) fn encode(host_name: &[u8]) -> Vec<u8> {
    let encode_character = |character: char| match character.is_ascii() {
        true => Some(character as u8),
        false => {
            UPPER_HALF.chars().zip(128..=255).find(|pair| pair.0 == character).map(|pair| pair.1)
        }
    };
    str::from_utf8(host_name)
        .ok()
        .and_then(|text| text.chars().map(encode_character).collect::<Option<Vec<u8>>>())
        .filter(|bytes| str::from_utf8(bytes).is_err())
        .unwrap_or_else(|| host_name.to_vec())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decoding_reverses_encoding() {
        assert_eq!(UPPER_HALF.chars().count(), 128);
        // Some pairs, such as `├⌐`, are valid UTF-8 in code page 437.
        for first in UPPER_HALF.chars().chain(['a', '€']) {
            for second in UPPER_HALF.chars().step_by(3) {
                let name = format!("{first}{second}");
                assert_eq!(decode(&encode(name.as_bytes())), name);
            }
        }
    }
}
