//! The form of one scalar: a `u64` with 0 or 1 for a `bool`, an integer extended by its own sign, or a float's own bits.
//!
//! Floats keep their bits, so that an integer survives `asfloat` and `asuint` even where it looks like a NaN.

use crate::fold::{from_half, to_half};
pub use crate::reflect::Scalar as Kind;
use crate::types::Scalar;

/// What holds a scalar type of the language on a device.
pub fn kind_of(scalar: Scalar) -> Kind {
    match scalar.machine() {
        Scalar::Bool => Kind::Bool,
        Scalar::I16 => Kind::I16,
        Scalar::U16 => Kind::U16,
        Scalar::I32 => Kind::I32,
        Scalar::I64 => Kind::I64,
        Scalar::U64 => Kind::U64,
        Scalar::F16 => Kind::F16,
        Scalar::F32 => Kind::F32,
        Scalar::F64 => Kind::F64,
        _ => Kind::U32,
    }
}

/// A constant of the typed tree, which holds every float as an `f64`.
pub fn from_constant(kind: Kind, constant: u64) -> u64 {
    if is_float(kind) { from_real(kind, f64::from_bits(constant)) } else { wrap(kind, constant) }
}

/// Whether it is a float of any width.
#[inline(always)]
pub fn is_float(kind: Kind) -> bool {
    matches!(kind, Kind::F16 | Kind::F32 | Kind::F64)
}

/// Whether it is a signed integer. A float is none.
#[inline(always)]
pub fn is_signed(kind: Kind) -> bool {
    matches!(kind, Kind::I16 | Kind::I32 | Kind::I64)
}

/// Its width in bits.
pub fn width(kind: Kind) -> u32 {
    kind.size() * 8
}

/// Cuts `bits` to the width of `kind`.
#[inline(always)]
pub fn wrap(kind: Kind, bits: u64) -> u64 {
    match kind {
        Kind::I32 => bits as i32 as u64,
        Kind::U32 | Kind::F32 | Kind::Bool => bits as u32 as u64,
        Kind::I16 => bits as i16 as u64,
        Kind::U16 | Kind::F16 => bits as u16 as u64,
        Kind::I64 | Kind::U64 | Kind::F64 => bits,
    }
}

/// The bits of an integer without the extension by its sign.
pub fn unsigned(kind: Kind, bits: u64) -> u64 {
    bits & (u64::MAX >> (64 - width(kind)))
}

/// The scalar that memory holds as `stored`.
#[inline(always)]
pub fn from_stored(kind: Kind, stored: u64) -> u64 {
    if matches!(kind, Kind::Bool) { (stored != 0) as u64 } else { wrap(kind, stored) }
}

/// The value of a float.
#[inline(always)]
pub fn to_real(kind: Kind, bits: u64) -> f64 {
    match kind {
        Kind::F32 => f32::from_bits(bits as u32) as f64,
        Kind::F16 => from_half(bits as u16),
        _ => f64::from_bits(bits),
    }
}

/// The float that is nearest to `real`.
#[inline(always)]
pub fn from_real(kind: Kind, real: f64) -> u64 {
    match kind {
        Kind::F32 => (real as f32).to_bits() as u64,
        Kind::F16 => to_half(real) as u64,
        _ => real.to_bits(),
    }
}

/// A cast. A float that does not fit its integer saturates, as in Direct3D.
pub fn convert(from: Kind, to: Kind, bits: u64) -> u64 {
    if from as u8 == to as u8 {
        return bits;
    }
    if is_float(from) {
        let real = to_real(from, bits);
        return match to {
            Kind::Bool => (real != 0.0) as u64,
            Kind::I16 => real as i16 as u64,
            Kind::U16 => real as u16 as u64,
            Kind::I32 => real as i32 as u64,
            Kind::U32 => real as u32 as u64,
            Kind::I64 => real as i64 as u64,
            Kind::U64 => real as u64,
            Kind::F16 | Kind::F32 | Kind::F64 => from_real(to, real),
        };
    }
    match to {
        // By way of an `f64`, a 64-bit integer would be rounded twice.
        Kind::F32 if is_signed(from) => (bits as i64 as f32).to_bits() as u64,
        Kind::F32 => (bits as f32).to_bits() as u64,
        Kind::F16 | Kind::F64 if is_signed(from) => from_real(to, bits as i64 as f64),
        Kind::F16 | Kind::F64 => from_real(to, bits as f64),
        _ => from_stored(to, bits),
    }
}

/// Whether the whole part of `real` is a value of the integer `kind`.
pub fn fits(real: f64, kind: Kind) -> bool {
    let range = 2_f64.powi(width(kind) as i32);
    let least = if is_signed(kind) { -range / 2.0 } else { 0.0 };
    (least..least + range).contains(&real.trunc())
}

/// The `size` bytes at `start`, little-endian.
#[inline(always)]
pub fn read(bytes: &[u8], start: usize, size: usize) -> u64 {
    let mut bits = 0;
    let mut at = start + size;
    while at > start {
        at -= 1;
        bits = bits << 8 | bytes[at] as u64;
    }
    bits
}

/// The reverse of [`read`].
#[inline(always)]
pub fn write(bytes: &mut [u8], start: usize, size: usize, mut bits: u64) {
    let mut at = start;
    while at < start + size {
        bytes[at] = bits as u8;
        bits >>= 8;
        at += 1;
    }
}

/// Some bits of an integer.
#[derive(Clone, Copy, Debug)]
pub struct BitRange {
    /// The integer's type.
    pub unit: Kind,
    pub first: u32,
    pub width: u32,
}

impl BitRange {
    /// The bitfield, as a `kind`.
    pub fn extract(self, unit: u64, kind: Kind) -> u64 {
        if self.width == 0 {
            return 0;
        }
        let raised = unit << (64 - self.first - self.width);
        let unused = 64 - self.width;
        from_stored(kind, if is_signed(kind) { ((raised as i64) >> unused) as u64 } else { raised >> unused })
    }

    /// `unit`, with the bitfield set to the low bits of `bits`.
    pub fn insert(self, unit: u64, bits: u64) -> u64 {
        let mask = u64::MAX.unbounded_shr(64 - self.width) << self.first;
        wrap(self.unit, unit & !mask | bits << self.first & mask)
    }
}
