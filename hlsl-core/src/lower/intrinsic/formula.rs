//! The mathematical functions that are no single instruction.

use spirv::{GlslStd450Op as Glsl, Op};

use super::Call;
use crate::intrinsics::Formula;
use crate::ir::Operand::{Literal, Ref};
use crate::ir::{Flags, Id};
use crate::lower::Lowerer;
use crate::lower::value::Value;
use crate::types::Scalar;

impl Lowerer<'_> {
    pub(super) fn formula(&mut self, formula: Formula, call: &Call) -> Value {
        match formula {
            Formula::All | Formula::Any => {
                let (reduce, join) =
                    if formula == Formula::All { (Op::All, Op::LogicalAnd) } else { (Op::Any, Op::LogicalOr) };
                let mut result = self.ir.boolean(formula == Formula::All);
                for row in self.rows(&call.args[0].value, call.args[0].ty) {
                    let reduced = self.reduce_truths(row, reduce, join);
                    result = self.ir.binary(join, result, reduced);
                }
                Value::Id(result)
            }
            Formula::SinCos => {
                for (at, op) in [(1, Glsl::Sin), (2, Glsl::Cos)] {
                    let value = self.each_row(call, 1, |this, row| this.ir.math(op, row));
                    self.give(call.args.get(at), value);
                }
                Value::Undefined
            }
            Formula::Modf => {
                let whole = self.each_row(call, 1, |this, row| this.ir.math(Glsl::Trunc, row));
                self.give(call.args.get(1), whole.clone());
                self.binary(crate::syntax::ast::BinaryOp::Subtract, &call.args[0].value, &whole, call.result)
            }
            Formula::Frexp => {
                let exponent = self.each_row(call, 1, |this, row| this.frexp(row[0], 1));
                self.give(call.args.get(1), exponent);
                self.each_row(call, 1, |this, row| this.frexp(row[0], 0))
            }
            _ => self.each_row(call, call.args.len(), |this, row| this.row_formula(formula, row)),
        }
    }

    pub(in crate::lower) fn reduce_truths(&mut self, truths: Id, reduce: Op, join: Op) -> Id {
        if self.ir.inst(truths).lanes > 1 && !self.ir.is_constant(truths) {
            let ty = self.ir.numeric(Scalar::Bool, 1);
            return self.ir.pure(reduce, ty, &[Ref(truths)]);
        }
        self.reduce_lanes(truths, |this, a, b| this.ir.binary(join, a, b))
    }

    pub(super) fn reduce_lanes(&mut self, vector: Id, mut join: impl FnMut(&mut Self, Id, Id) -> Id) -> Id {
        let first = self.ir.extract(vector, 0);
        (1..u32::from(self.ir.inst(vector).lanes)).fold(first, |total, lane| {
            let next = self.ir.extract(vector, lane);
            join(self, total, next)
        })
    }

    fn frexp(&mut self, x: Id, part: u32) -> Id {
        let exponent = self.ir.like(x, Scalar::I32);
        let pair = self.ir.intern(Op::TypeStruct, &[Ref(self.ir.type_of(x)), Ref(exponent)]);
        let both = self.ir.glsl(Glsl::FrexpStruct, pair, &[x]);
        let value = self.ir.pure(Op::CompositeExtract, self.ir.member_type(pair, part), &[Ref(both), Literal(part)]);
        self.ir.convert(value, Scalar::F32)
    }

    pub(super) fn multiply(&mut self, a: Id, b: Id) -> Id {
        self.ir.binary(if self.ir.inst(a).scalar.is_float() { Op::FMul } else { Op::IMul }, a, b)
    }

    pub(super) fn add(&mut self, a: Id, b: Id) -> Id {
        self.ir.binary(if self.ir.inst(a).scalar.is_float() { Op::FAdd } else { Op::IAdd }, a, b)
    }

    pub(super) fn dot(&mut self, a: Id, b: Id) -> Id {
        let (scalar, lanes) = (self.ir.inst(a).scalar, self.ir.inst(a).lanes);
        if scalar.is_float() && lanes > 1 && !(self.ir.is_constant(a) && self.ir.is_constant(b)) {
            let ty = self.ir.numeric(scalar, 1);
            return self.ir.pure(Op::Dot, ty, &[Ref(a), Ref(b)]);
        }
        let products = self.multiply(a, b);
        self.reduce_lanes(products, Self::add)
    }

    pub(super) fn clamp(&mut self, x: Id, low: f64, high: f64) -> Id {
        let op = if self.ir.inst(x).scalar.is_float() { Glsl::NClamp } else { Glsl::SClamp };
        let [low, high] = [low, high].map(|bound| self.ir.number_like(x, bound));
        self.ir.math(op, &[x, low, high])
    }

    /// `Pow` is undefined for a negative base. Direct3D's compilers multiply for these exponents, and shaders rely on that.
    pub(super) fn power(&mut self, base: Id, exponent: Id) -> Id {
        let greatest = if self.is_legacy() { 8.0 } else { 2.0 };
        match self.ir.uniform_value(exponent).map(f64::from_bits) {
            Some(whole) if (1.0..=greatest).contains(&whole) && whole.fract() == 0.0 => {
                let whole = whole as u32;
                (0..whole.ilog2()).rev().fold(base, |power, bit| {
                    let square = self.multiply(power, power);
                    if whole >> bit & 1 == 1 { self.multiply(square, base) } else { square }
                })
            }
            _ => self.ir.math(Glsl::Pow, &[base, exponent]),
        }
    }

    fn row_formula(&mut self, formula: Formula, args: &[Id]) -> Id {
        let (x, scalar) = (args[0], self.ir.inst(args[0]).scalar);
        match formula {
            Formula::Saturate => self.clamp(x, 0.0, 1.0),
            Formula::Dot => self.dot(x, args[1]),
            Formula::Fmod => self.ir.binary(Op::FRem, x, args[1]),
            Formula::Rcp => {
                let one = self.ir.number_like(x, 1.0);
                self.ir.binary(Op::FDiv, one, x)
            }
            Formula::Log10 => {
                let binary = self.ir.math(Glsl::Log2, &[x]);
                self.ir.with_number(Op::FMul, binary, std::f64::consts::LOG10_2)
            }
            Formula::Ldexp => {
                let scale = self.ir.math(Glsl::Exp2, &[args[1]]);
                self.multiply(x, scale)
            }
            Formula::Mad => {
                let result = if scalar.is_float() {
                    self.ir.math(Glsl::Fma, args)
                } else {
                    let product = self.multiply(x, args[1]);
                    self.add(product, args[2])
                };
                if matches!(self.ir.op(result), Op::ExtInst | Op::IAdd) {
                    self.ir.set_flag(result, Flags::NO_CONTRACTION);
                }
                result
            }
            Formula::Dot2Add => {
                let [a, b] = [x, args[1]].map(|half| self.ir.convert(half, Scalar::F32));
                let product = self.dot(a, b);
                self.add(product, args[2])
            }
            Formula::Sign => {
                let sign = match scalar {
                    _ if scalar.is_float() => self.ir.math(Glsl::FSign, &[x]),
                    _ if scalar.is_signed() => self.ir.math(Glsl::SSign, &[x]),
                    _ => self.ir.convert(x, Scalar::Bool),
                };
                self.ir.convert(sign, Scalar::I32)
            }
            Formula::IsFinite => {
                let (is_nan, is_infinite) = (self.ir.unary(Op::IsNan, x), self.ir.unary(Op::IsInf, x));
                let is_either = self.ir.binary(Op::LogicalOr, is_nan, is_infinite);
                self.ir.unary(Op::LogicalNot, is_either)
            }
            Formula::IsNormal => {
                let (bits, all_ones) =
                    (self.ir.bitcast(x, scalar.unsigned()), if scalar.bits() == 16 { 0x7c00 } else { 0x7f80_0000 });
                let exponent = self.ir.with_number(Op::BitwiseAnd, bits, all_ones.into());
                let [low, high] =
                    [0, all_ones].map(|edge: u32| self.ir.with_number(Op::INotEqual, exponent, edge.into()));
                self.ir.binary(Op::LogicalAnd, low, high)
            }
            Formula::ColorToBytes => {
                let swapped = self.ir.gather(&[(x, 2), (x, 1), (x, 0), (x, 3)]);
                let scaled = self.ir.with_number(Op::FMul, swapped, 255.001_953);
                self.ir.convert(scaled, Scalar::I32)
            }
            Formula::Dst => {
                let [a, b] = [x, args[1]].map(|vector| self.ir.extract(vector, 1));
                let (one, product) = (self.ir.number_like(a, 1.0), self.multiply(a, b));
                self.ir.gather(&[(one, 0), (product, 0), (x, 2), (args[1], 3)])
            }
            _ => self.lit(x, args[1], args[2]),
        }
    }

    fn lit(&mut self, n_dot_l: Id, n_dot_h: Id, power: Id) -> Id {
        let [zero, one] = [0.0, 1.0].map(|number| self.ir.number_like(n_dot_l, number));
        let diffuse = self.ir.math(Glsl::NMax, &[n_dot_l, zero]);
        let least = self.ir.math(Glsl::NMin, &[n_dot_l, n_dot_h]);
        let (is_unlit, highlight) =
            (self.ir.binary(Op::FOrdLessThan, least, zero), self.ir.math(Glsl::Pow, &[n_dot_h, power]));
        let specular = self.ir.select(is_unlit, zero, highlight);
        self.ir.join(&[one, diffuse, specular, one])
    }
}
