//! What HLSL's operators and intrinsics compute, scalar by scalar. In a pattern, `#` stands for each operand in turn.

use super::types::{FLOAT_LIMIT, Kind, Scalar};

/// The operators on integers that also have a compound assignment. Signed and unsigned differ only in `>>`.
pub const INTEGER_OPERATORS: &[&str] = &["+", "-", "*", "&", "|", "^", "<<", ">>"];

/// The result of one of [`INTEGER_OPERATORS`].
pub fn integer_operator(operator: &str, kind: Kind, left: Scalar, right: Scalar) -> Scalar {
    let (a, b) = (left.bits(), right.bits());
    let bits = match operator {
        "+" => a.wrapping_add(b),
        "-" => a.wrapping_sub(b),
        "*" => a.wrapping_mul(b),
        "&" => a & b,
        "|" => a | b,
        "^" => a ^ b,
        "<<" => a << (b & 31),
        _ if kind == Kind::Int => (a as i32 >> (b & 31)) as u32,
        _ => a >> (b & 31),
    };
    Scalar::from_bits(kind, bits)
}

/// A pattern, and its result from the exact values of two operands of the result's type.
pub type Binary = (&'static str, fn(f64, f64) -> f64);
/// The same for one operand.
pub type Unary = (&'static str, fn(f64) -> f64);

fn bounded(value: f64) -> f64 {
    value.clamp((-FLOAT_LIMIT).into(), FLOAT_LIMIT.into())
}

fn divisor(value: f64) -> f64 {
    ((value as i64 & 63) + 2) as f64
}

/// The operations that take two numbers of `kind`, and give a third.
pub fn binaries(kind: Kind) -> &'static [Binary] {
    match kind {
        Kind::Bool => &[("and(#, #)", f64::min), ("or(#, #)", f64::max)],
        Kind::Int => &[
            ("min(#, #)", f64::min),
            ("max(#, #)", f64::max),
            ("(# / ((# & 63) + 2))", |a, b| (a / divisor(b)).trunc()),
            ("(# / -((# & 63) + 2))", |a, b| (a / -divisor(b)).trunc()),
            ("(# % ((# & 63) + 2))", |a, b| a % divisor(b)),
            ("(# % -((# & 63) + 2))", |a, b| a % -divisor(b)),
        ],
        Kind::Uint => &[
            ("min(#, #)", f64::min),
            ("max(#, #)", f64::max),
            ("(# / ((# & 63) + 2))", |a, b| (a / divisor(b)).trunc()),
            ("(# % ((# & 63) + 2))", |a, b| a % divisor(b)),
        ],
        Kind::Float => &[
            ("min(#, #)", f64::min),
            ("max(#, #)", f64::max),
            ("step(#, #)", |edge, x| f64::from(x >= edge)),
            ("clamp(# + #, -256, 256)", |a, b| bounded(a + b)),
            ("clamp(# - #, -256, 256)", |a, b| bounded(a - b)),
            ("clamp(trunc(# * #), -256, 256)", |a, b| bounded((a * b).trunc())),
        ],
    }
}

/// The operations that take one number of `kind`, and give another.
pub fn unaries(kind: Kind) -> &'static [Unary] {
    match kind {
        Kind::Bool => &[("(!#)", |a| 1.0 - a)],
        Kind::Int => &[
            ("(- #)", |a| -a),
            ("(~#)", |a| -a - 1.0),
            ("abs(# >> 1)", |a| (a / 2.0).floor().abs()),
            ("sign(#)", |a| a.clamp(-1.0, 1.0)),
        ],
        Kind::Uint => &[
            ("(- #)", |a| -a),
            ("(~#)", |a| -a - 1.0),
            ("countbits(#)", |a| (a as u32).count_ones().into()),
            ("reversebits(#)", |a| (a as u32).reverse_bits().into()),
        ],
        Kind::Float => &[
            ("(- #)", |a| -a),
            ("abs(#)", f64::abs),
            ("floor(#)", f64::floor),
            ("ceil(#)", f64::ceil),
            ("round(#)", f64::round_ties_even),
            ("frac(#)", |a| a - a.floor()),
            ("saturate(#)", |a| a.clamp(0.0, 1.0)),
            ("(# % 4)", |a| a % 4.0),
        ],
    }
}

pub const COMPARISONS: &[Binary] = &[
    ("(# < #)", |a, b| f64::from(a < b)),
    ("(# <= #)", |a, b| f64::from(a <= b)),
    ("(# > #)", |a, b| f64::from(a > b)),
    ("(# >= #)", |a, b| f64::from(a >= b)),
    ("(# == #)", |a, b| f64::from(a == b)),
    ("(# != #)", |a, b| f64::from(a != b)),
];

/// An exact result as a value of `kind`. Integers wrap.
pub fn result(kind: Kind, exact: f64) -> Scalar {
    match kind {
        Kind::Float => Scalar::Float(exact as f32),
        _ => Scalar::from_bits(kind, exact as i64 as u32),
    }
}
