//! The functions of GLSL.std.450 on constants. Each result is the same on every machine.

use std::f64::consts::{LN_2, LOG2_E, PI};

use spirv::GlslStd450Op as Glsl;

use super::elementary::{atan2, cos, exp2, log2, pow, sin};
use super::{float, integer};
use crate::collect::CollectVec;
use crate::types::Scalar;

/// The result of a function whose arguments are of type `scalar`. `None` if it does not fold for these.
pub fn glsl(function: Glsl, scalar: Scalar, args: &[u64]) -> Option<u64> {
    if let Some(result) = on_integers(function, scalar, args) {
        return Some(result);
    }
    let numbers = args.iter().map(|&bits| f64::from_bits(bits)).collect_vec();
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
        (Glsl::FindILsb | Glsl::FindUMsb, &[0]) => integer(scalar, u64::MAX),
        (Glsl::FindILsb, &[x]) => x.trailing_zeros().into(),
        (Glsl::FindUMsb, &[x]) => (x as u32).ilog2().into(),
        // The highest bit that differs from the sign.
        (Glsl::FindSMsb, &[x]) => return on_integers(Glsl::FindUMsb, scalar, &[(x as i32 ^ (x as i32 >> 31)) as u64]),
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
        (Glsl::FSign, &[0.0]) => 0.0,
        (Glsl::FSign, &[x]) if !x.is_nan() => x.signum(),
        (Glsl::FMix, &[from, to, weight]) => from * (1.0 - weight) + to * weight,
        (Glsl::SmoothStep, &[low, high, x]) if low < high => {
            let t = ((x - low) / (high - low)).clamp(0.0, 1.0);
            t * t * (3.0 - 2.0 * t)
        }
        (Glsl::Exp2, &[x]) => exp2(x)?,
        (Glsl::Exp, &[x]) => exp2(x * LOG2_E)?,
        (Glsl::Log2, &[x]) => log2(x)?,
        (Glsl::Log, &[x]) => log2(x)? * LN_2,
        (Glsl::Pow, &[x, y]) => pow(x, y)?,
        (Glsl::Sin, &[x]) => sin(x)?,
        (Glsl::Cos, &[x]) => cos(x)?,
        (Glsl::Tan, &[x]) => sin(x)? / cos(x)?,
        (Glsl::Asin, &[x]) => atan2(x, (1.0 - x * x).sqrt())?,
        (Glsl::Acos, &[x]) => atan2((1.0 - x * x).sqrt(), x)?,
        (Glsl::Atan, &[x]) => atan2(x, 1.0)?,
        (Glsl::Atan2, &[y, x]) => atan2(y, x)?,
        _ => return None,
    })
}
