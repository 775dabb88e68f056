//! One scalar, with its type.

use std::fmt;

use crate::interpret::values::scalar;
use crate::reflect::Scalar;

/// A `bool`, an integer or a floating-point number. Rust's own convert to it with `From`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Number {
    pub(in crate::interpret) kind: Scalar,
    pub(in crate::interpret) bits: u64,
}

impl Number {
    /// The number of this type whose stored form is the low bits of `bits`.
    pub fn from_bits(kind: Scalar, bits: u64) -> Self {
        Self { kind, bits: scalar::from_stored(kind, bits) }
    }

    /// Its type.
    pub fn kind(self) -> Scalar {
        self.kind
    }

    /// Its bits. A signed integer is extended by its sign.
    pub fn to_bits(self) -> u64 {
        self.bits
    }

    /// What a cast in HLSL makes of it.
    #[must_use]
    pub fn convert(self, kind: Scalar) -> Self {
        Self { kind, bits: scalar::convert(self.kind, kind, self.bits) }
    }

    /// The nearest `f64`.
    pub fn to_f64(self) -> f64 {
        f64::from_bits(self.convert(Scalar::F64).bits)
    }
}

macro_rules! from_rust {
    ($($ty:ty => $kind:ident, $bits:expr;)*) => {$(
        impl From<$ty> for Number {
            fn from(value: $ty) -> Self {
                Self::from_bits(Scalar::$kind, $bits(value) as u64)
            }
        }
    )*};
}

from_rust! {
    bool => Bool, u8::from;
    i16 => I16, i64::from;
    u16 => U16, u32::from;
    i32 => I32, i64::from;
    u32 => U32, i64::from;
    i64 => I64, i128::from;
    u64 => U64, u128::from;
    f32 => F32, f32::to_bits;
    f64 => F64, |value: f64| u128::from(value.to_bits());
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            Scalar::Bool => write!(f, "{}", self.bits != 0),
            Scalar::I16 | Scalar::I32 | Scalar::I64 => write!(f, "{}", self.bits as i64),
            Scalar::U16 | Scalar::U32 | Scalar::U64 => write!(f, "{}", self.bits),
            Scalar::F16 | Scalar::F32 => write!(f, "{:?}", self.to_f64() as f32),
            Scalar::F64 => write!(f, "{:?}", self.to_f64()),
        }
    }
}
