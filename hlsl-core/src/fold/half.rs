//! IEEE 754's 16-bit floating-point format.

use super::power_of_two;

/// Rounds to the nearest, ties to even.
pub fn to_half(value: f64) -> u16 {
    let sign = if value.is_sign_negative() { 0x8000 } else { 0 };
    if value.is_nan() {
        return sign | 0x7e00;
    }
    let magnitude = value.abs().min(65536.0);
    let exponent = ((magnitude.to_bits() >> 52) as i32 - 1023).max(-14);
    // A significand that rounds up to 2048 carries into the exponent, as it should.
    let significand = (magnitude * power_of_two(10 - exponent)).round_ties_even() as u16;
    sign | (((exponent + 14) as u16) * 1024 + significand)
}

/// The number that a half stands for. All NaNs become one.
pub fn from_half(bits: u16) -> f64 {
    let exponent = i32::from((bits >> 10) & 31);
    let fraction = f64::from(bits & 1023);
    let magnitude = match exponent {
        0 => fraction * power_of_two(-24),
        31 if fraction == 0.0 => f64::INFINITY,
        31 => f64::NAN,
        _ => (fraction + 1024.0) * power_of_two(exponent - 25),
    };
    if bits & 0x8000 == 0 { magnitude } else { -magnitude }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_number_survives_a_round_trip() {
        for bits in (0..=u16::MAX).filter(|&bits| !from_half(bits).is_nan()) {
            assert_eq!(to_half(from_half(bits)), bits);
        }
    }

    #[test]
    fn ties_go_to_even_and_overflow_to_infinity() {
        assert_eq!(from_half(to_half(2049.0)), 2048.0);
        assert_eq!(from_half(to_half(2051.0)), 2052.0);
        assert_eq!(from_half(to_half(65519.0)), 65504.0);
        assert_eq!(from_half(to_half(65520.0)), f64::INFINITY);
    }
}
