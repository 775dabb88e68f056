//! Typed scalars, written as HLSL writes literals.

use std::fmt::{self, Display, Formatter};

use hlsl_core::reflect::Scalar;

use crate::Result;

/// One scalar of a test, or a gap.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    /// An integer or a `bool`.
    Integer(Scalar, i128),
    /// A number that is to match exactly, though 0 matches -0 and any NaN matches `nan`.
    Float(Scalar, f64),
    /// `~1.5`: within [`TOLERANCE`] of this.
    Near(Scalar, f64),
    /// `_`: four bytes that mean nothing.
    Gap,
}

/// Relative to the expected value, or to 1 if that is smaller. Vulkan asks little more of `sin` or `pow`.
const TOLERANCE: f64 = 2e-3;
/// Fills gaps, so that a read from one shows.
const GAP_BYTE: u8 = 0x5a;

const INTEGER_SUFFIXES: &[(&str, Scalar)] =
    &[("ul", Scalar::U64), ("us", Scalar::U16), ("u", Scalar::U32), ("l", Scalar::I64), ("s", Scalar::I16)];
const FLOAT_SUFFIXES: &[(&str, Scalar)] = &[("d", Scalar::F64), ("h", Scalar::F16)];

impl Value {
    fn parse(word: &str) -> Option<Self> {
        let split = |suffixes: &[(&str, Scalar)], plain| {
            let found = suffixes.iter().find_map(|&(suffix, scalar)| Some((word.strip_suffix(suffix)?, scalar)));
            found.unwrap_or((word, plain))
        };
        match word {
            "_" => return Some(Self::Gap),
            "true" | "false" => return Some(Self::Integer(Scalar::Bool, (word == "true").into())),
            _ => {}
        }
        let (digits, scalar) = split(INTEGER_SUFFIXES, Scalar::I32);
        if let Ok(integer) = digits.strip_prefix("0x").map_or(digits.parse(), |hex| i128::from_str_radix(hex, 16)) {
            return Some(Self::Integer(scalar, integer));
        }
        let (digits, scalar) = split(FLOAT_SUFFIXES, Scalar::F32);
        Some(match digits.strip_prefix('~') {
            Some(digits) => Self::Near(scalar, digits.parse().ok()?),
            None if scalar == Scalar::F32 => Self::Float(scalar, digits.parse::<f32>().ok()?.into()),
            None => Self::Float(scalar, digits.parse().ok()?),
        })
    }

    /// The value whose low bits are `bits`. A `half` comes widened to a `float`.
    pub fn from_bits(scalar: Scalar, bits: u64) -> Self {
        let integer = match scalar {
            Scalar::F16 | Scalar::F32 => return Self::Float(scalar, f32::from_bits(bits as u32).into()),
            Scalar::F64 => return Self::Float(scalar, f64::from_bits(bits)),
            Scalar::I16 => (bits as i16).into(),
            Scalar::I32 => (bits as i32).into(),
            Scalar::I64 => (bits as i64).into(),
            Scalar::Bool | Scalar::U16 | Scalar::U32 | Scalar::U64 => bits.into(),
        };
        Self::Integer(scalar, integer)
    }

    /// Whether `actual` has this type and this value.
    pub fn accepts(self, actual: Self) -> bool {
        match (self, actual) {
            (Self::Gap, _) => true,
            _ if self.scalar() != actual.scalar() => false,
            (Self::Near(_, wanted), Self::Float(_, got)) => (wanted - got).abs() <= TOLERANCE * wanted.abs().max(1.0),
            (Self::Float(_, wanted), Self::Float(_, got)) if wanted.is_nan() => got.is_nan(),
            _ => self == actual,
        }
    }

    fn scalar(self) -> Scalar {
        match self {
            Self::Integer(scalar, _) | Self::Float(scalar, _) | Self::Near(scalar, _) => scalar,
            Self::Gap => Scalar::U32,
        }
    }
}

impl Display for Value {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let suffix = INTEGER_SUFFIXES.iter().chain(FLOAT_SUFFIXES).find(|&&(_, scalar)| scalar == self.scalar());
        let suffix = suffix.map_or("", |&(suffix, _)| suffix);
        match *self {
            Self::Integer(Scalar::Bool, value) => write!(f, "{}", value != 0),
            Self::Integer(_, value) => write!(f, "{value}{suffix}"),
            Self::Float(Scalar::F32, value) => write!(f, "{:?}", value as f32),
            Self::Float(_, value) => write!(f, "{value:?}{suffix}"),
            Self::Near(_, value) => write!(f, "~{value:?}{suffix}"),
            Self::Gap => f.write_str("_"),
        }
    }
}

/// Values with spaces or commas between them. `0u*4` is four of them.
pub fn parse_list(text: &str) -> Result<Vec<Value>> {
    let mut values = Vec::new();
    for word in text.split([' ', ',']).filter(|word| !word.is_empty()) {
        let (word, count) = word.split_once('*').unwrap_or((word, "1"));
        let value = Value::parse(word).ok_or_else(|| format!("`{word}` is not a value"))?;
        values.extend(std::iter::repeat_n(value, count.parse()?));
    }
    Ok(values)
}

/// The values as a test would write them.
pub fn list_text(values: &[Value]) -> String {
    values.iter().map(Value::to_string).collect::<Vec<_>>().join(" ")
}

/// Whether each expected value accepts the actual one at its place, with none left over.
pub fn all_accepted(expected: &[Value], actual: &[Value]) -> bool {
    expected.len() == actual.len() && expected.iter().zip(actual).all(|(expected, actual)| expected.accepts(*actual))
}

/// The values side by side, with no alignment.
pub fn to_bytes(values: &[Value]) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    for &value in values {
        match value {
            _ if value.scalar() == Scalar::F16 => return Err("write a half in memory as its bits: 0x3c00us".into()),
            Value::Integer(scalar, value) => bytes.extend(&value.to_le_bytes()[..scalar.size() as usize]),
            Value::Float(Scalar::F64, value) | Value::Near(Scalar::F64, value) => bytes.extend(value.to_le_bytes()),
            Value::Float(_, value) | Value::Near(_, value) => bytes.extend((value as f32).to_le_bytes()),
            Value::Gap => bytes.extend([GAP_BYTE; 4]),
        }
    }
    Ok(bytes)
}

/// Reads `bytes` with the types of `expected`, and compares.
pub fn compare_bytes(expected: &[Value], bytes: &[u8]) -> Result<()> {
    let size = to_bytes(expected)?.len();
    if size != bytes.len() {
        return Err(format!("the values take {size} bytes, but the memory has {}", bytes.len()).into());
    }
    let mut rest = bytes;
    let read = |value: &Value| {
        let (head, tail) = rest.split_at(value.scalar().size() as usize);
        rest = tail;
        Value::from_bits(value.scalar(), head.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte)))
    };
    let actual: Vec<_> = expected.iter().map(read).collect();
    if all_accepted(expected, &actual) {
        return Ok(());
    }
    Err(format!("expected {}\n  but got {}", list_text(expected), list_text(&actual)).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn accepts(expected: &str, actual: &str) -> bool {
        all_accepted(&parse_list(expected).unwrap(), &parse_list(actual).unwrap())
    }

    #[test]
    fn a_value_matches_only_its_own_type() {
        assert!(accepts("1 0xffu 1.0 true 2u*2", "1 255u 1.0 true 2u 2u"));
        for other in ["1u", "1.0", "true", "1l", "1s", "2", "1 1", ""] {
            assert!(!accepts("1", other), "{other}");
        }
    }

    #[test]
    fn only_a_tilde_allows_rounding() {
        assert!(accepts("~1.0 nan", "1.001 nan"));
        assert!(!accepts("1.0", "1.0000001") && !accepts("~1.0", "1.01") && !accepts("~1.0", "nan"));
    }

    #[test]
    fn bytes_are_read_back_with_the_expected_types() {
        let bytes = to_bytes(&parse_list("-2s 3us _ 1.5d").unwrap()).unwrap();
        assert_eq!(bytes[..4], [0xfe, 0xff, 3, 0]);
        assert!(compare_bytes(&parse_list("-2s 3us _ 1.5d").unwrap(), &bytes).is_ok());
        assert!(compare_bytes(&parse_list("-2s 4us _ 1.5d").unwrap(), &bytes).is_err());
    }
}
