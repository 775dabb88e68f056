//! Arithmetic on constants, keyed on SPIR-V's opcodes so that the checker and the IR cannot disagree.
//!
//! A constant is a `u64`: 0 or 1 for a `bool`, an integer extended by its own sign, or the bits of an `f64`
//! that has been rounded to the type's precision.

mod elementary;
mod glsl;
mod half;
mod operator;

pub use glsl::glsl;
pub use half::{from_half, to_half};
pub use operator::{binary, opcode, unary};

use crate::types::Scalar;

/// Wraps an integer to the width of `scalar`.
pub fn integer(scalar: Scalar, value: u64) -> u64 {
    let unused = 64 - scalar.bits();
    if scalar.is_signed() { (((value << unused) as i64) >> unused) as u64 } else { (value << unused) >> unused }
}

/// Rounds a number to the precision of `scalar`.
pub fn float(scalar: Scalar, value: f64) -> u64 {
    let rounded = match scalar.bits() {
        16 => from_half(to_half(value)),
        32 => f64::from(value as f32),
        _ => value,
    };
    rounded.to_bits()
}

/// The constant of any scalar type that is nearest to `value`.
pub fn number(scalar: Scalar, value: f64) -> u64 {
    convert(Scalar::F64, scalar, value.to_bits())
}

/// A constant as another type, by HLSL's rules. A float that is out of an integer's range gives the nearest integer.
pub fn convert(from: Scalar, to: Scalar, bits: u64) -> u64 {
    let real = f64::from_bits(bits);
    match (from.is_float(), to.is_float()) {
        (true, true) => float(to, real),
        (true, false) if to.is_bool() => u64::from(real != 0.0),
        (true, false) => float_to_integer(to, real),
        (false, true) => integer_to_float(from, to, bits),
        (false, false) if to.is_bool() => u64::from(bits != 0),
        (false, false) => integer(to, bits),
    }
}

fn float_to_integer(to: Scalar, value: f64) -> u64 {
    let unused = 64 - to.bits();
    if to.is_signed() {
        (value as i64).clamp(i64::MIN >> unused, i64::MAX >> unused) as u64
    } else {
        (value as u64).min(u64::MAX >> unused)
    }
}

fn integer_to_float(from: Scalar, to: Scalar, bits: u64) -> u64 {
    match (from.is_signed(), to.bits()) {
        // By way of `f64`, a 64-bit integer would be rounded twice.
        (true, 32) => f64::from(bits as i64 as f32).to_bits(),
        (false, 32) => f64::from(bits as f32).to_bits(),
        (true, _) => float(to, bits as i64 as f64),
        (false, _) => float(to, bits as f64),
    }
}

/// The constant's bits as a module or a buffer holds them.
pub fn encode(scalar: Scalar, bits: u64) -> u64 {
    let real = f64::from_bits(bits);
    match (scalar.is_float(), scalar.bits()) {
        (true, 16) => to_half(real).into(),
        (true, 32) => (real as f32).to_bits().into(),
        _ => bits,
    }
}

/// The reverse of [`encode`].
pub fn decode(scalar: Scalar, stored: u64) -> u64 {
    match (scalar.is_float(), scalar.bits()) {
        (true, 16) => from_half(stored as u16).to_bits(),
        (true, 32) => f64::from(f32::from_bits(stored as u32)).to_bits(),
        (true, _) => stored,
        (false, _) => integer(scalar, stored),
    }
}

/// For exponents of normal `f64` numbers.
fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}
