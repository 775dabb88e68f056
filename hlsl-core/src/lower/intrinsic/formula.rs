//! The mathematical functions that are no single instruction.

use spirv::{GlslStd450Op as Glsl, Op};

use super::Call;
use crate::Dialect;
use crate::intrinsics::Formula;
use crate::ir::Operand::{Literal, Ref};
use crate::ir::{Builder, Flags, Id, Lane};
use crate::lower::Lowerer;
use crate::lower::arithmetic::{Quantifier, add, clamp, dot, multiply};
use crate::lower::value::Value;
use crate::syntax::ast::BinaryOp;
use crate::types::Scalar;

/// The members of `FrexpStruct`'s result.
const MANTISSA: u32 = 0;
const EXPONENT: u32 = 1;

/// Computes a function from one row of each of its arguments.
type RowFormula = fn(&mut Builder, &[Id]) -> Id;

impl Lowerer<'_> {
    /// One of those functions.
    pub(super) fn formula(&mut self, formula: Formula, call: &Call) -> Value {
        let of_row: RowFormula = match formula {
            Formula::All => return self.quantify(Quantifier::All, call),
            Formula::Any => return self.quantify(Quantifier::Any, call),
            Formula::SinCos => return self.sincos(call),
            Formula::Modf => return self.modf(call),
            Formula::Frexp => return self.frexp(call),
            Formula::Saturate => |ir, args| clamp(ir, args[0], 0.0, 1.0),
            Formula::Dot => |ir, args| dot(ir, args[0], args[1]),
            Formula::Fmod => |ir, args| ir.binary(Op::FRem, args[0], args[1]),
            Formula::Rcp => |ir, args| reciprocal(ir, args[0]),
            Formula::Log10 => |ir, args| log10(ir, args[0]),
            Formula::Ldexp => |ir, args| ldexp(ir, args[0], args[1]),
            Formula::Mad => |ir, args| mad(ir, args[0], args[1], args[2]),
            Formula::Dot2Add => |ir, args| dot2add(ir, args[0], args[1], args[2]),
            Formula::Sign => |ir, args| sign(ir, args[0]),
            Formula::IsFinite => |ir, args| is_finite(ir, args[0]),
            Formula::IsNormal => |ir, args| is_normal(ir, args[0]),
            Formula::ColorToBytes => |ir, args| color_to_bytes(ir, args[0]),
            Formula::Dst => |ir, args| distance_vector(ir, args[0], args[1]),
            Formula::Lit => |ir, args| lit(ir, args[0], args[1], args[2]),
        };
        self.each_row(call, call.args.len(), |this, row| of_row(&mut this.ir, row))
    }

    fn quantify(&mut self, quantifier: Quantifier, call: &Call) -> Value {
        let mut result = self.ir.boolean(quantifier == Quantifier::All);
        for row in self.rows(&call.args[0].value, call.args[0].ty) {
            let of_row = quantifier.of_lanes(&mut self.ir, row);
            result = self.ir.binary(quantifier.connective(), result, of_row);
        }
        Value::Id(result)
    }

    fn sincos(&mut self, call: &Call) -> Value {
        for (out, op) in call.args[1..].iter().zip([Glsl::Sin, Glsl::Cos]) {
            let value = self.each_row(call, 1, |this, row| this.ir.math(op, row));
            self.write_out(out, value);
        }
        Value::Undefined
    }

    fn modf(&mut self, call: &Call) -> Value {
        let whole = self.each_row(call, 1, |this, row| this.ir.math(Glsl::Trunc, row));
        self.write_out(&call.args[1], whole.clone());
        self.binary(BinaryOp::Subtract, &call.args[0].value, &whole, call.result)
    }

    fn frexp(&mut self, call: &Call) -> Value {
        let exponent = self.each_row(call, 1, |this, row| frexp_member(&mut this.ir, row[0], EXPONENT));
        self.write_out(&call.args[1], exponent);
        self.each_row(call, 1, |this, row| frexp_member(&mut this.ir, row[0], MANTISSA))
    }
}

/// `Pow` is undefined for a negative base. Direct3D's compilers multiply for small whole exponents, and shaders rely
/// on that.
pub(super) fn power(ir: &mut Builder, base: Id, exponent: Id, dialect: Dialect) -> Id {
    let greatest = if dialect == Dialect::Legacy { 8.0 } else { 2.0 };
    let whole = match ir.uniform_value(exponent).map(f64::from_bits) {
        Some(known) if (1.0..=greatest).contains(&known) && known.fract() == 0.0 => known as u32,
        _ => return ir.math(Glsl::Pow, &[base, exponent]),
    };
    let mut product = base;
    for bit in (0..whole.ilog2()).rev() {
        product = multiply(ir, product, product);
        if whole & (1 << bit) != 0 {
            product = multiply(ir, product, base);
        }
    }
    product
}

/// A function of whole vectors, if they are constants. It is spelled out in operations that fold lane by lane.
pub(super) fn fold_geometry(ir: &mut Builder, op: Glsl, args: &[Id]) -> Option<Id> {
    let is_geometry = matches!(op, Glsl::Length | Glsl::Distance | Glsl::Normalize | Glsl::Cross);
    if !is_geometry || !args.iter().all(|&arg| ir.is_constant(arg)) {
        return None;
    }
    if op == Glsl::Cross {
        let mut term = |left: Id, right: Id| {
            let left = ir.gather(&[Lane::of(left, 1), Lane::of(left, 2), Lane::of(left, 0)]);
            let right = ir.gather(&[Lane::of(right, 2), Lane::of(right, 0), Lane::of(right, 1)]);
            multiply(ir, left, right)
        };
        let forward = term(args[0], args[1]);
        let backward = term(args[1], args[0]);
        return Some(ir.binary(Op::FSub, forward, backward));
    }
    let vector = if op == Glsl::Distance { ir.binary(Op::FSub, args[0], args[1]) } else { args[0] };
    let square = dot(ir, vector, vector);
    let length = ir.math(Glsl::Sqrt, &[square]);
    if op != Glsl::Normalize {
        return Some(length);
    }
    let lengths = ir.splat(length, ir.inst(vector).lanes.into());
    Some(ir.binary(Op::FDiv, vector, lengths))
}

fn frexp_member(ir: &mut Builder, x: Id, member: u32) -> Id {
    let exponent_type = ir.like(x, Scalar::I32);
    let pair_type = ir.intern(Op::TypeStruct, &[Ref(ir.type_of(x)), Ref(exponent_type)]);
    let pair = ir.glsl(Glsl::FrexpStruct, pair_type, &[x]);
    let value = ir.pure(Op::CompositeExtract, ir.member_type(pair_type, member), &[Ref(pair), Literal(member)]);
    ir.convert(value, Scalar::F32)
}

fn reciprocal(ir: &mut Builder, x: Id) -> Id {
    let one = ir.number_like(x, 1.0);
    ir.binary(Op::FDiv, one, x)
}

fn log10(ir: &mut Builder, x: Id) -> Id {
    let log2 = ir.math(Glsl::Log2, &[x]);
    ir.with_number(Op::FMul, log2, std::f64::consts::LOG10_2)
}

/// HLSL's exponent is a float, where that of GLSL's `Ldexp` is an integer.
fn ldexp(ir: &mut Builder, x: Id, exponent: Id) -> Id {
    let scale = ir.math(Glsl::Exp2, &[exponent]);
    multiply(ir, x, scale)
}

fn mad(ir: &mut Builder, a: Id, b: Id, addend: Id) -> Id {
    let result = if ir.inst(a).scalar.is_float() {
        ir.math(Glsl::Fma, &[a, b, addend])
    } else {
        let product = multiply(ir, a, b);
        add(ir, product, addend)
    };
    let is_folded = !matches!(ir.op(result), Op::ExtInst | Op::IAdd);
    if !is_folded {
        ir.set_flag(result, Flags::NO_CONTRACTION);
    }
    result
}

fn dot2add(ir: &mut Builder, a: Id, b: Id, addend: Id) -> Id {
    let a = ir.convert(a, Scalar::F32);
    let b = ir.convert(b, Scalar::F32);
    let product = dot(ir, a, b);
    add(ir, product, addend)
}

fn sign(ir: &mut Builder, x: Id) -> Id {
    let scalar = ir.inst(x).scalar;
    let sign = if scalar.is_float() {
        ir.math(Glsl::FSign, &[x])
    } else if scalar.is_signed() {
        ir.math(Glsl::SSign, &[x])
    } else {
        ir.convert(x, Scalar::Bool)
    };
    ir.convert(sign, Scalar::I32)
}

fn is_finite(ir: &mut Builder, x: Id) -> Id {
    let is_nan = ir.unary(Op::IsNan, x);
    let is_infinite = ir.unary(Op::IsInf, x);
    let is_either = ir.binary(Op::LogicalOr, is_nan, is_infinite);
    ir.unary(Op::LogicalNot, is_either)
}

/// A normal number's exponent is neither all zeros nor all ones.
fn is_normal(ir: &mut Builder, x: Id) -> Id {
    let scalar = ir.inst(x).scalar;
    let exponent_mask: u32 = if scalar.bits() == 16 { 0x7c00 } else { 0x7f80_0000 };
    let bits = ir.bitcast(x, scalar.unsigned());
    let exponent = ir.with_number(Op::BitwiseAnd, bits, exponent_mask.into());
    let is_not_zeros = ir.with_number(Op::INotEqual, exponent, 0.0);
    let is_not_ones = ir.with_number(Op::INotEqual, exponent, exponent_mask.into());
    ir.binary(Op::LogicalAnd, is_not_zeros, is_not_ones)
}

/// `D3DCOLORtoUBYTE4`.
fn color_to_bytes(ir: &mut Builder, color: Id) -> Id {
    let bgra = ir.gather(&[Lane::of(color, 2), Lane::of(color, 1), Lane::of(color, 0), Lane::of(color, 3)]);
    let scaled = ir.with_number(Op::FMul, bgra, 255.001_953);
    ir.convert(scaled, Scalar::I32)
}

/// `dst`, which is `(1, a.y * b.y, a.z, b.w)`.
fn distance_vector(ir: &mut Builder, a: Id, b: Id) -> Id {
    let a_y = ir.extract(a, 1);
    let b_y = ir.extract(b, 1);
    let one = ir.number_like(a_y, 1.0);
    let product = multiply(ir, a_y, b_y);
    ir.gather(&[Lane::scalar(one), Lane::scalar(product), Lane::of(a, 2), Lane::of(b, 3)])
}

fn lit(ir: &mut Builder, n_dot_l: Id, n_dot_h: Id, shininess: Id) -> Id {
    let zero = ir.number_like(n_dot_l, 0.0);
    let one = ir.number_like(n_dot_l, 1.0);
    let diffuse = ir.math(Glsl::NMax, &[n_dot_l, zero]);
    let least = ir.math(Glsl::NMin, &[n_dot_l, n_dot_h]);
    let is_unlit = ir.binary(Op::FOrdLessThan, least, zero);
    let highlight = ir.math(Glsl::Pow, &[n_dot_h, shininess]);
    let specular = ir.select(is_unlit, zero, highlight);
    ir.join(&[one, diffuse, specular, one])
}
