//! The values of number, character and string tokens.

/// What follows the digits of an integer literal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IntSuffix {
    None,
    U,
    /// `l` or `ll`.
    L,
    /// `ul` or `ull`.
    Ul,
}

/// What follows the digits of a floating-point literal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloatSuffix {
    None,
    /// `h` or `f16`.
    H,
    /// `f` or `f32`.
    F,
    /// `l`, `lf` or `f64`.
    L,
}

/// The value of a number token.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    Int { value: u64, suffix: IntSuffix, decimal: bool },
    Float(f64, FloatSuffix),
}

/// The value of a number token, or what is wrong with it.
/// `lenient` allows a floating-point suffix on whole digits, such as `1f`, which FXC and glslang accept.
pub fn number(text: &str, lenient: bool) -> Result<Number, String> {
    let bytes = text.as_bytes();
    match bytes {
        &[digit @ b'0'..=b'9'] => {
            return Ok(Number::Int { value: (digit - b'0').into(), suffix: IntSuffix::None, decimal: true });
        }
        [b'0', b'x' | b'X', ..] if bytes.contains(&b'p') || bytes.contains(&b'P') => return hexadecimal_float(text),
        [b'0', b'x' | b'X', ..] => return integer(text, 2, digits_end(bytes, 2, true), 16),
        [b'0', b'b' | b'B', ..] => return integer(text, 2, digits_end(bytes, 2, false), 2),
        _ => {}
    }
    let whole = digits_end(bytes, 0, false);
    let mut end = whole;
    if end < bytes.len() && bytes[end] == b'.' {
        end = digits_end(bytes, end + 1, false);
    }
    if end < bytes.len() && matches!(bytes[end], b'e' | b'E') {
        let first = end + 1 + usize::from(matches!(bytes.get(end + 1), Some(b'+' | b'-')));
        end = digits_end(bytes, first, false);
    }
    let is_float = end > whole || (lenient && matches!(bytes.get(end), Some(b'f' | b'F' | b'h' | b'H')));
    if !is_float {
        let radix = if bytes[0] == b'0' && end > 1 { 8 } else { 10 };
        return integer(text, 0, end, radix);
    }
    let (value, suffix) = match &bytes[end..] {
        [b'#', b'I', b'N', b'F', suffix @ ..] => (f64::INFINITY, suffix),
        [b'#', b'I', b'N', b'D', suffix @ ..] if lenient => (f64::NAN, suffix),
        suffix => (text[..end].parse().map_err(|_| format!("the exponent of `{text}` has no digits"))?, suffix),
    };
    Ok(Number::Float(value, float_suffix(suffix)?))
}

fn float_suffix(suffix: &[u8]) -> Result<FloatSuffix, String> {
    match suffix {
        [] => Ok(FloatSuffix::None),
        [b'f' | b'F'] | [b'f' | b'F', b'3', b'2'] => Ok(FloatSuffix::F),
        [b'h' | b'H'] | [b'f' | b'F', b'1', b'6'] => Ok(FloatSuffix::H),
        [b'l' | b'L'] | [b'l' | b'L', b'f' | b'F'] | [b'f' | b'F', b'6', b'4'] => Ok(FloatSuffix::L),
        _ => Err(format!("invalid suffix `{}` on a floating-point literal", String::from_utf8_lossy(suffix))),
    }
}

/// `0x1.8p-3f`: hexadecimal digits, times two to a decimal power.
fn hexadecimal_float(text: &str) -> Result<Number, String> {
    let malformed = || format!("`{text}` is not a hexadecimal floating-point literal, such as `0x1.8p-3`");
    let (digits, rest) = text[2..].split_once(['p', 'P']).ok_or_else(malformed)?;
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let fraction = if whole.is_empty() { fraction } else { fraction.trim_end_matches('0') };
    let mantissa = u128::from_str_radix(&[whole, fraction].concat(), 16).map_err(|_| malformed())?;
    let end = digits_end(rest.as_bytes(), usize::from(rest.starts_with(['+', '-'])), false);
    let exponent = f64::from(rest[..end].parse::<i16>().map_err(|_| malformed())?) - 4.0 * fraction.len() as f64;
    // In two steps, because the power alone can be out of range when the product is not.
    let half = (exponent / 2.0).trunc().clamp(-1000.0, 1000.0);
    let value = mantissa as f64 * power_of_two(half) * power_of_two((exponent - half).clamp(-1000.0, 1000.0));
    Ok(Number::Float(value, float_suffix(&rest.as_bytes()[end..])?))
}

/// Exact, for a whole exponent from -1022 to 1023.
fn power_of_two(exponent: f64) -> f64 {
    f64::from_bits(((exponent + 1023.0) as u64) << 52)
}

fn digits_end(bytes: &[u8], mut at: usize, hexadecimal: bool) -> usize {
    while at < bytes.len() && (bytes[at].is_ascii_digit() || (hexadecimal && bytes[at].is_ascii_hexdigit())) {
        at += 1;
    }
    at
}

/// The literal `text`, whose digits are `text[start..end]`.
fn integer(text: &str, start: usize, end: usize, radix: u32) -> Result<Number, String> {
    let suffix = match &text.as_bytes()[end..] {
        [] => IntSuffix::None,
        [b'u' | b'U'] => IntSuffix::U,
        b"l" | b"L" | b"ll" | b"LL" => IntSuffix::L,
        [b'u' | b'U', long @ ..] | [long @ .., b'u' | b'U'] if matches!(long, b"l" | b"L" | b"ll" | b"LL") => {
            IntSuffix::Ul
        }
        [suffix @ (b'f' | b'F' | b'h' | b'H')] if radix == 10 => {
            let suffix = char::from(*suffix);
            let digits = &text[..end];
            return Err(format!("the suffix `{suffix}` needs a decimal point, as in `{digits}.0{suffix}`"));
        }
        _ => return Err(format!("invalid suffix `{}` on an integer literal", &text[end..])),
    };
    match u64::from_str_radix(&text[start..end], radix) {
        Ok(value) => Ok(Number::Int { value, suffix, decimal: radix == 10 }),
        Err(error) if *error.kind() == std::num::IntErrorKind::PosOverflow => {
            Err("this integer literal does not fit in 64 bits".to_owned())
        }
        Err(_) => Err(format!("`{text}` is not a number in base {radix}")),
    }
}

/// What is between the quotes of a string or character token, with its escapes resolved.
pub fn unquote(text: &str) -> String {
    let inner = &text[1..text.len() - 1];
    if !inner.contains('\\') {
        return inner.to_owned();
    }
    let mut characters = inner.chars().peekable();
    let mut value = String::new();
    while let Some(character) = characters.next() {
        if character != '\\' {
            value.push(character);
            continue;
        }
        let (radix, most_digits) = match characters.peek() {
            Some('0'..='7') => (8, 3),
            Some('x') => (16, 2),
            Some('u') => (16, 4),
            Some('U') => (16, 8),
            _ => {
                value.extend(characters.next().map(simple_escape));
                continue;
            }
        };
        // The `x`, `u` or `U`.
        characters.next_if(char::is_ascii_alphabetic);
        let digits = std::iter::from_fn(|| characters.next_if(|digit| digit.is_digit(radix))?.to_digit(radix));
        let code = digits.take(most_digits).fold(0, |code, digit| code * radix + digit);
        value.push(char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER));
    }
    value
}

fn simple_escape(letter: char) -> char {
    match letter {
        'a' => '\x07',
        'b' => '\x08',
        'f' => '\x0c',
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'v' => '\x0b',
        other => other,
    }
}

/// The string token whose value is `text`.
pub fn quote(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n"))
}

/// The value of a character token. Several characters are packed with the first highest, as in C.
pub fn character(text: &str) -> Result<u64, String> {
    let value = unquote(text);
    if !(1..=4).contains(&value.chars().count()) || value.chars().any(|character| character > '\u{ff}') {
        return Err("a character literal holds one to four one-byte characters".to_owned());
    }
    Ok(value.chars().fold(0, |code, character| code << 8 | u64::from(character)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integers_have_a_base_and_a_suffix() {
        for (text, value, suffix, decimal) in [
            ("0", 0, IntSuffix::None, true),
            ("017u", 15, IntSuffix::U, false),
            ("0xFfLLU", 255, IntSuffix::Ul, false),
            ("0b101l", 5, IntSuffix::L, false),
            ("18446744073709551615ull", u64::MAX, IntSuffix::Ul, true),
        ] {
            assert_eq!(number(text, false), Ok(Number::Int { value, suffix, decimal }), "{text}");
        }
    }

    #[test]
    fn floats_have_every_spelling() {
        for (text, value, suffix) in [
            ("1.", 1.0, FloatSuffix::None),
            (".5h", 0.5, FloatSuffix::H),
            ("09e-1F", 0.9, FloatSuffix::F),
            ("2.e1lf", 20.0, FloatSuffix::L),
            ("1.5f16", 1.5, FloatSuffix::H),
            ("1.#INF", f64::INFINITY, FloatSuffix::None),
            ("0x1.8p-3f", 0.1875, FloatSuffix::F),
            ("0X.Ap+4", 10.0, FloatSuffix::None),
            ("0x1.fffffffffffffp1023l", f64::MAX, FloatSuffix::L),
            ("0x1p-1074", f64::from_bits(1), FloatSuffix::None),
        ] {
            assert_eq!(number(text, false), Ok(Number::Float(value, suffix)), "{text}");
        }
        assert_eq!(number("1f", true), Ok(Number::Float(1.0, FloatSuffix::F)));
    }

    #[test]
    fn malformed_numbers_are_refused() {
        for text in ["08", "0x", "0b2", "1f", "1e", "1e+", "1.0u", "1.2.3", "1uu", "1lL", "18446744073709551616"] {
            assert!(number(text, false).is_err(), "{text}");
        }
        for text in ["0x1p", "0xp1", "0x1.8", "0x1.8.1p0", "0x1p0u"] {
            assert!(number(text, false).is_err(), "{text}");
        }
    }

    #[test]
    fn escapes_are_resolved() {
        assert_eq!(unquote(r#""a\n\101\x41\u00e9\"\\""#), "a\nAAé\"\\");
        assert_eq!(unquote(&quote("C:\\a \"b\"")), "C:\\a \"b\"");
        assert_eq!(character("'ab'"), Ok(0x6162));
        assert!(character("''").is_err());
    }
}
