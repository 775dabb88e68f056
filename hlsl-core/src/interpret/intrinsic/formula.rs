//! The mathematical functions that are no single instruction of a device.

use super::Call;
use super::math::{clamp, map_to_bool, map1, map1_flushed, map2, map3, power};
use super::vector::{combine_reals, dot};
use crate::interpret::fault::Run;
use crate::interpret::machine::Machine;
use crate::interpret::values::convert::to_kind;
use crate::interpret::values::scalar::{self, Kind};
use crate::interpret::values::{Value, arithmetic};
use crate::intrinsics::Formula;
use crate::syntax::ast::BinaryOp;

/// The least normal 16-bit float.
const LEAST_NORMAL_HALF: f64 = 1.0 / 16384.0;

impl Machine<'_> {
    /// Works out one of them from its definition.
    pub(super) fn formula(&mut self, formula: Formula, call: &Call) -> Run<Value> {
        let kind = call.args[0].kind;
        let first = &call.args[0].value;
        Ok(match formula {
            Formula::All => arithmetic::reduce(BinaryOp::And, Kind::Bool, first),
            Formula::Any => arithmetic::reduce(BinaryOp::Or, Kind::Bool, first),
            Formula::Saturate => map1(call, |x| clamp(x, 0.0, 1.0)),
            Formula::Fmod => map2(call, |x, y| x % y),
            Formula::Rcp => self.approximate(call, map1(call, f64::recip)),
            Formula::Log10 => self.approximate(call, map1_flushed(call, f64::log10)),
            Formula::Ldexp => self.approximate(call, map2(call, |x, exponent| x * exponent.exp2())),
            Formula::IsFinite => map_to_bool(call, f64::is_finite),
            Formula::IsNormal => {
                let least = if kind == Kind::F16 { LEAST_NORMAL_HALF } else { f32::MIN_POSITIVE.into() };
                map_to_bool(call, |x| x.is_finite() && x.abs() >= least)
            }
            Formula::Sign => call.value(0).map(|bits| {
                let real = f64::from_bits(scalar::convert(kind, Kind::F64, bits));
                (i64::from(real > 0.0) - i64::from(real < 0.0)) as u64
            }),
            Formula::Mad if scalar::is_float(kind) => map3(call, f64::mul_add),
            Formula::Mad => {
                let product = arithmetic::binary(BinaryOp::Multiply, kind, call.value(0), &call.args[1].value);
                arithmetic::binary(BinaryOp::Add, kind, product, &call.args[2].value)
            }
            Formula::Dot => dot(kind, call.value(0), &call.args[1].value),
            Formula::Dot2Add => {
                let [left, right] = [0, 1].map(|index| to_kind(call.value(index), kind, Kind::F32));
                arithmetic::binary(BinaryOp::Add, Kind::F32, dot(Kind::F32, left, &right), &call.args[2].value)
            }
            Formula::Dst => distance_vector(kind, first, &call.args[1].value),
            Formula::Lit => combine_reals(call, 4, lighting),
            Formula::ColorToBytes => {
                let scaled = map1(call, |x| x * f64::from(255.001_95_f32));
                to_kind(scaled, Kind::F32, Kind::I32).pick([2, 1, 0, 3])
            }
            Formula::SinCos => {
                for (index, function) in [(1, f64::sin as fn(f64) -> f64), (2, f64::cos)] {
                    let mut value = map1(call, function);
                    self.jitter(&mut value, kind, true);
                    self.write_out(call.args.get(index), value)?;
                }
                self.nothing()
            }
            Formula::Modf => {
                self.write_out(call.args.get(1), map1(call, f64::trunc))?;
                map1(call, |x| if x.is_infinite() { 0_f64.copysign(x) } else { x.fract() })
            }
            Formula::Frexp => {
                self.write_out(call.args.get(1), map1(call, binary_exponent))?;
                map1(call, |x| x / binary_exponent(x).exp2())
            }
        })
    }

    fn approximate(&mut self, call: &Call, mut value: Value) -> Value {
        self.jitter(&mut value, call.kind, true);
        value
    }
}

/// The power of two that brings a number's size to between a half and 1.
fn binary_exponent(x: f64) -> f64 {
    if x.is_normal() { (x.to_bits() >> 52 & 0x7ff) as f64 - 1022.0 } else { 0.0 }
}

/// `dst`
fn distance_vector(kind: Kind, left: &Value, right: &Value) -> Value {
    let mut result = Value::uniform(&[scalar::convert(Kind::U32, kind, 1)], left.width);
    result.append(&arithmetic::binary(BinaryOp::Multiply, kind, left.slice(1, 1), &right.slice(1, 1)));
    result.append_cells(left, 2, 1);
    result.append_cells(right, 3, 1);
    result
}

/// `lit`
fn lighting(inputs: &[f64], result: &mut [f64]) {
    let (n_dot_l, n_dot_h, exponent) = (inputs[0], inputs[1], inputs[2]);
    let specular = if n_dot_l < 0.0 || n_dot_h < 0.0 { 0.0 } else { power(n_dot_h, exponent) };
    result.copy_from_slice(&[1.0, n_dot_l.max(0.0), specular, 1.0]);
}
