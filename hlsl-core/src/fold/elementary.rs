//! Exponentials, logarithms and trigonometry, as series of `f64` operations.
//!
//! The platforms' own functions round differently from each other, and a module must be the same everywhere. These
//! are exact to far more than a `float` holds.

use std::f64::consts::{FRAC_PI_2, LN_2, LOG2_E, PI};

use super::power_of_two;

/// Past this, reducing an angle to a quarter turn loses too many bits.
const LARGEST_ANGLE: f64 = 65536.0;

/// `FRAC_PI_2` is too small by this much.
const QUARTER_TURN_ERROR: f64 = 6.123_233_995_736_766e-17;

/// `None` where the result is no normal `f64`.
pub fn exp2(x: f64) -> Option<f64> {
    if !(-1000.0..1000.0).contains(&x) {
        return None;
    }
    let whole = x.round();
    let natural = (x - whole) * LN_2;
    let mut series = 1.0;
    for term in (1..16).rev() {
        series = 1.0 + series * natural / f64::from(term);
    }
    Some(series * power_of_two(whole as i32))
}

/// `None` unless `x` is positive and normal.
pub fn log2(x: f64) -> Option<f64> {
    if !x.is_normal() || x < 0.0 {
        return None;
    }
    let exponent = (x.to_bits() >> 52) as i32 - 1023;
    let fraction = x / power_of_two(exponent);
    let ratio = (fraction - 1.0) / (fraction + 1.0);
    let mut series = 0.0;
    for term in (0..20).rev() {
        series = series * ratio * ratio + 1.0 / f64::from(2 * term + 1);
    }
    Some(f64::from(exponent) + 2.0 * ratio * series * LOG2_E)
}

/// `None` for a base that is not positive, for which a device's result is undefined or special.
pub fn pow(base: f64, exponent: f64) -> Option<f64> {
    let logarithm = log2(base)?;
    if exponent.fract() == 0.0 && (0.0..=64.0).contains(&exponent) {
        return Some((0..exponent as u32).fold(1.0, |product, _| product * base));
    }
    exp2(exponent * logarithm)
}

/// `None` for a very large angle.
pub fn sin(x: f64) -> Option<f64> {
    if x == 0.0 { Some(x) } else { shifted_sine(x, 0) }
}

/// `None` for a very large angle.
pub fn cos(x: f64) -> Option<f64> {
    shifted_sine(x, 1)
}

/// The sine of `x` and some quarter turns.
fn shifted_sine(x: f64, quarter_turns: i64) -> Option<f64> {
    if !(-LARGEST_ANGLE..=LARGEST_ANGLE).contains(&x) {
        return None;
    }
    let quarters = (x / FRAC_PI_2).round();
    // A quarter turn in three parts, of which the first two times `quarters` are exact.
    let high = f64::from(FRAC_PI_2 as f32);
    let rest = x - quarters * high - quarters * (FRAC_PI_2 - high) - quarters * QUARTER_TURN_ERROR;
    let quadrant = (quarters as i64 + quarter_turns).rem_euclid(4);
    let is_sine = quadrant % 2 == 0;
    let mut series = 1.0;
    for term in (1..10).rev() {
        let power = f64::from(2 * term + i32::from(is_sine));
        series = 1.0 - series * rest * rest / (power * (power - 1.0));
    }
    let magnitude = if is_sine { series * rest } else { series };
    Some(if quadrant < 2 { magnitude } else { -magnitude })
}

/// The angle of the point `(x, y)`. `None` for the origin, and for a point that is not finite.
pub fn atan2(y: f64, x: f64) -> Option<f64> {
    let radius = (x * x + y * y).sqrt();
    if !radius.is_normal() {
        return None;
    }
    // Halved three times, the angle to the nearer half of the x axis is small enough for the series.
    let mut tangent = y.abs() / (radius + x.abs());
    for _ in 0..2 {
        tangent /= 1.0 + (1.0 + tangent * tangent).sqrt();
    }
    let mut series = 0.0;
    for term in (0..14).rev() {
        series = 1.0 / f64::from(2 * term + 1) - series * tangent * tangent;
    }
    let acute = 8.0 * tangent * series;
    Some(if x < 0.0 { PI - acute } else { acute }.copysign(y))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_function_agrees_with_the_platform() {
        for step in -4000..4000 {
            let x = f64::from(step) * 0.0137;
            let angle = x * x * x / 3.0;
            let pairs = [
                (exp2(x), x.exp2()),
                (log2(x.abs() + 0.001), (x.abs() + 0.001).log2()),
                (pow(1.7, x), 1.7_f64.powf(x)),
                (sin(angle), angle.sin()),
                (cos(angle), angle.cos()),
                (atan2(x, 3.0), x.atan2(3.0)),
                (atan2(-2.0, x), (-2.0_f64).atan2(x)),
            ];
            for (function, (ours, theirs)) in pairs.into_iter().enumerate() {
                let error = (ours.unwrap() - theirs).abs();
                assert!(error <= theirs.abs() * 1e-11, "function {function} at {x}: {ours:?}, not {theirs}");
            }
        }
    }
}
