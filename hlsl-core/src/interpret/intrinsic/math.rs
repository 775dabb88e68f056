//! The mathematical functions that work component by component. Floats are computed as `f64`, and rounded once.

use spirv::{GlslStd450Op as Glsl, Op};

use super::{Call, vector};
use crate::Dialect;
use crate::diagnostic::Code;
use crate::interpret::fault::Run;
use crate::interpret::machine::Machine;
use crate::interpret::values::scalar::{Kind, convert, from_real, is_float, is_signed, to_real, wrap};
use crate::interpret::values::{Value, arithmetic};
use crate::syntax::ast::BinaryOp;
use crate::typed::{ExprId, ExprKind};

/// Applies `work` to each component of the first argument.
pub fn map1(call: &Call, work: impl Fn(f64) -> f64) -> Value {
    let kind = call.args[0].kind;
    call.value(0).map(|x| from_real(kind, work(to_real(kind, x))))
}

/// As [`map1`], for a function that devices approximate. They take a denormal `float` for a zero of its sign.
pub fn map1_flushed(call: &Call, work: impl Fn(f64) -> f64) -> Value {
    let least = if call.args[0].kind == Kind::F32 { f64::from(f32::MIN_POSITIVE) } else { 0.0 };
    map1(call, |x| work(if x.abs() < least { x * 0.0 } else { x }))
}

/// Applies `work` to each component of the first two arguments.
pub fn map2(call: &Call, work: impl Fn(f64, f64) -> f64) -> Value {
    let kind = call.args[0].kind;
    call.value(0).zip(&call.args[1].value, |x, y| from_real(kind, work(to_real(kind, x), to_real(kind, y))))
}

/// Applies `work` to each component of three arguments.
pub fn map3(call: &Call, work: impl Fn(f64, f64, f64) -> f64) -> Value {
    let kind = call.args[0].kind;
    call.value(0).zip3(&call.args[1].value, &call.args[2].value, |x, y, z| {
        from_real(kind, work(to_real(kind, x), to_real(kind, y), to_real(kind, z)))
    })
}

/// Whether each component of the first argument passes `test`.
pub fn map_to_bool(call: &Call, test: impl Fn(f64) -> bool) -> Value {
    let kind = call.args[0].kind;
    call.value(0).map(|x| u64::from(test(to_real(kind, x))))
}

/// `isnan` and `isinf`.
pub fn classify(op: Op, call: &Call) -> Value {
    map_to_bool(call, if op == Op::IsNan { f64::is_nan } else { f64::is_infinite })
}

/// It ignores one NaN, so `saturate` makes 0 of one.
pub fn clamp(x: f64, low: f64, high: f64) -> f64 {
    x.max(low).min(high)
}

/// As devices compute it: a negative base gives a NaN.
pub fn power(base: f64, exponent: f64) -> f64 {
    if base < 0.0 { f64::NAN } else { base.powf(exponent) }
}

/// The functions of one argument that devices only approximate.
fn approximated(op: Glsl) -> Option<fn(f64) -> f64> {
    Some(match op {
        Glsl::Acos => f64::acos,
        Glsl::Asin => f64::asin,
        Glsl::Atan => f64::atan,
        Glsl::Cos => f64::cos,
        Glsl::Cosh => f64::cosh,
        Glsl::Sin => f64::sin,
        Glsl::Sinh => f64::sinh,
        Glsl::Tan => f64::tan,
        Glsl::Tanh => f64::tanh,
        Glsl::Exp => f64::exp,
        Glsl::Exp2 => f64::exp2,
        Glsl::Log => f64::ln,
        Glsl::Log2 => f64::log2,
        Glsl::Sqrt => f64::sqrt,
        Glsl::InverseSqrt => |x| 1.0 / x.sqrt(),
        _ => return None,
    })
}

fn on_integers(op: Glsl, kind: Kind, call: &Call) -> Value {
    // With its top bit flipped, a signed number is ordered as an unsigned one.
    let flip = if is_signed(kind) { 1 << 63 } else { 0 };
    let least = |a: u64, b: u64| if a ^ flip < b ^ flip { a } else { b };
    let greatest = |a: u64, b: u64| if a ^ flip < b ^ flip { b } else { a };
    let first = call.value(0);
    match op {
        Glsl::NMin => first.zip(&call.args[1].value, least),
        Glsl::NMax => first.zip(&call.args[1].value, greatest),
        Glsl::NClamp => {
            first.zip3(&call.args[1].value, &call.args[2].value, |x, low, high| least(greatest(x, low), high))
        }
        _ if is_signed(kind) => first.map(|x| wrap(kind, (x as i64).unsigned_abs())),
        _ => first,
    }
}

/// Whether any minimum of a `clamp` is above its maximum.
fn has_crossed_bounds(call: &Call) -> bool {
    let crossed = arithmetic::binary(BinaryOp::Greater, call.args[1].kind, call.value(1), &call.args[2].value);
    crossed.bits != vec![0; crossed.bits.len()]
}

impl Machine<'_> {
    /// `op` is the instruction for floats, which stands for those of integers too.
    pub(super) fn math(&mut self, op: Glsl, call: &Call) -> Run<Value> {
        let kind = call.args[0].kind;
        let mut result = if is_float(kind) { self.on_floats(op, call)? } else { on_integers(op, kind, call) };
        if self.wants_undefined_results() {
            self.mark_outside_domain(op, call, &mut result);
        }
        Ok(result)
    }

    fn on_floats(&mut self, op: Glsl, call: &Call) -> Run<Value> {
        let mut approximate = match op {
            Glsl::FAbs => return Ok(map1(call, f64::abs)),
            Glsl::Ceil => return Ok(map1(call, f64::ceil)),
            Glsl::Floor => return Ok(map1(call, f64::floor)),
            Glsl::Trunc => return Ok(map1(call, f64::trunc)),
            Glsl::RoundEven => return Ok(map1(call, f64::round_ties_even)),
            Glsl::Fract => return Ok(map1(call, |x| x - x.floor())),
            Glsl::Degrees => return Ok(map1(call, f64::to_degrees)),
            Glsl::Radians => return Ok(map1(call, f64::to_radians)),
            Glsl::NMin => return Ok(map2(call, f64::min)),
            Glsl::NMax => return Ok(map2(call, f64::max)),
            Glsl::Step => return Ok(map2(call, |edge, x| if x >= edge { 1.0 } else { 0.0 })),
            Glsl::NClamp => return Ok(map3(call, clamp)),
            Glsl::FMix => return Ok(map3(call, |from, to, share| from + (to - from) * share)),
            Glsl::Fma => return Ok(map3(call, f64::mul_add)),
            Glsl::SmoothStep => map3(call, |from, to, x| {
                let share = clamp((x - from) / (to - from), 0.0, 1.0);
                share * share * (3.0 - 2.0 * share)
            }),
            Glsl::Atan2 => map2(call, f64::atan2),
            Glsl::Pow if self.is_multiplied_out(call) => return Ok(map2(call, f64::powf)),
            Glsl::Pow => map2(call, power),
            _ => match approximated(op) {
                Some(function) => map1_flushed(call, function),
                None => vector::geometry(op, call)
                    .ok_or_else(|| self.fault(Code::Internal, call.span, format!("`{}` has no meaning", call.name)))?,
            },
        };
        self.jitter(&mut approximate, call.kind, true);
        Ok(approximate)
    }

    /// Direct3D's compilers multiply for a few constant exponents, and shaders rely on that for negative bases.
    fn is_multiplied_out(&self, call: &Call) -> bool {
        let exponent = &call.args[1];
        let first = exponent.value.get(0, 0);
        let whole = to_real(exponent.kind, first);
        let greatest = if self.file.options.dialect == Dialect::Legacy { 8.0 } else { 2.0 };
        (1.0..=greatest).contains(&whole)
            && whole.fract() == 0.0
            && self.is_constant(exponent.expr)
            && exponent.value.bits.iter().all(|&bits| bits == first)
    }

    fn is_constant(&self, id: ExprId) -> bool {
        let program = self.program;
        match program[id].kind {
            ExprKind::Constant(_) => true,
            ExprKind::Convert(operand) | ExprKind::Swizzle(operand, _) => self.is_constant(operand),
            ExprKind::Flatten(ref parts) => parts.iter().all(|&part| self.is_constant(part)),
            ExprKind::Global(global) => program[global].variable.constant.is_some(),
            ExprKind::Local(local) => {
                self.frames.last().is_some_and(|frame| program[frame.function].local(local).constant.is_some())
            }
            _ => false,
        }
    }

    fn mark_outside_domain(&mut self, op: Glsl, call: &Call, result: &mut Value) {
        let (what, is_outside): (_, fn(f64, f64, f64) -> bool) = match op {
            Glsl::NClamp if !has_crossed_bounds(call) => return,
            Glsl::NClamp => ("`clamp` with a minimum above its maximum", |_, low, high| low > high),
            Glsl::SmoothStep => ("`smoothstep` with edges that do not ascend", |from, to, _| from >= to),
            Glsl::Pow if self.is_multiplied_out(call) => return,
            Glsl::Pow => ("this power", |base, exponent, _| base < 0.0 || base == 0.0 && exponent <= 0.0),
            Glsl::Atan2 => ("the angle of the origin", |y, x, _| x == 0.0 && y == 0.0),
            Glsl::Acos | Glsl::Asin => ("this angle", |x, _, _| x.abs() > 1.0),
            Glsl::Log | Glsl::Log2 | Glsl::InverseSqrt => ("this function at 0 or below", |x, _, _| x <= 0.0),
            Glsl::Sqrt => ("the root of a negative number", |x, _, _| x < 0.0),
            _ => return,
        };
        let kind = call.args[0].kind;
        self.mark_undefined(result, call.span, what, |_, cell, at| {
            let real = |index: usize| {
                let bits = call.args.get(index).map_or(0, |arg| arg.value.get(cell, at));
                f64::from_bits(convert(kind, Kind::F64, bits))
            };
            is_outside(real(0), real(1), real(2))
        });
    }
}
