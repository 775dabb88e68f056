//! The functions of GLSL.std.450 on constants: those whose result is the same on every machine.

use std::f64::consts::PI;

use spirv::GlslStd450Op as Glsl;

use super::{float, integer, power_of_two};
use crate::types::Scalar;

/// The result of a function whose arguments are of type `scalar`. `None` if it does not fold for these.
pub fn glsl(function: Glsl, scalar: Scalar, args: &[u64]) -> Option<u64> {
    if let Some(result) = on_integers(function, scalar, args) {
        return Some(result);
    }
    let numbers: Vec<_> = args.iter().map(|&bits| f64::from_bits(bits)).collect();
    Some(float(scalar, on_floats(function, &numbers)?))
}

fn on_integers(function: Glsl, scalar: Scalar, args: &[u64]) -> Option<u64> {
    let signed = |bits: u64| bits as i64;
    Some(match (function, args) {
        (Glsl::SAbs, &[x]) => integer(scalar, signed(x).unsigned_abs()),
        (Glsl::SSign, &[x]) => signed(x).signum() as u64,
        (Glsl::SMin, &[x, y]) => signed(x).min(signed(y)) as u64,
        (Glsl::SMax, &[x, y]) => signed(x).max(signed(y)) as u64,
        (Glsl::SClamp, &[x, low, high]) => signed(x).max(signed(low)).min(signed(high)) as u64,
        (Glsl::UMin, &[x, y]) => x.min(y),
        (Glsl::UMax, &[x, y]) => x.max(y),
        (Glsl::UClamp, &[x, low, high]) => x.max(low).min(high),
        _ => return None,
    })
}

fn on_floats(function: Glsl, args: &[f64]) -> Option<f64> {
    Some(match (function, args) {
        (Glsl::FAbs, &[x]) => x.abs(),
        (Glsl::NMin, &[x, y]) => x.min(y),
        (Glsl::NMax, &[x, y]) => x.max(y),
        (Glsl::NClamp, &[x, low, high]) => x.max(low).min(high),
        (Glsl::Floor, &[x]) => x.floor(),
        (Glsl::Ceil, &[x]) => x.ceil(),
        (Glsl::Trunc, &[x]) => x.trunc(),
        (Glsl::RoundEven, &[x]) => x.round_ties_even(),
        (Glsl::Fract, &[x]) => x - x.floor(),
        (Glsl::Step, &[edge, x]) => f64::from(x >= edge),
        (Glsl::Sqrt, &[x]) if x >= 0.0 => x.sqrt(),
        (Glsl::InverseSqrt, &[x]) if x > 0.0 => 1.0 / x.sqrt(),
        (Glsl::Radians, &[x]) => x * (PI / 180.0),
        (Glsl::Degrees, &[x]) => x * (180.0 / PI),
        (Glsl::Exp2, &[x]) if x.fract() == 0.0 && x.abs() < 1000.0 => power_of_two(x as i32),
        (Glsl::Log2, &[x]) if x.is_normal() && x > 0.0 => logarithm(x),
        (Glsl::Pow, &[x, y]) if x > 0.0 && y.fract() == 0.0 && (0.0..=64.0).contains(&y) => {
            (0..y as u32).fold(1.0, |product, _| product * x)
        }
        _ => return None,
    })
}

/// To base 2, of a positive normal number. It is a series because the platforms' own functions round differently.
fn logarithm(x: f64) -> f64 {
    let exponent = (x.to_bits() >> 52) as i32 - 1023;
    let fraction = x / power_of_two(exponent);
    let ratio = (fraction - 1.0) / (fraction + 1.0);
    let series = (0..20).rev().fold(0.0, |sum, term| sum * ratio * ratio + 1.0 / f64::from(2 * term + 1));
    f64::from(exponent) + 2.0 * ratio * series * std::f64::consts::LOG2_E
}
