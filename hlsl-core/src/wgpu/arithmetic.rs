//! Arithmetic that naga refuses or misreads. It takes an operation's sign from its operands' types.

use spirv::{GlslStd450Op as Glsl, Op};

use super::Adapter;
use super::constant::hide;
use crate::ir::Id;
use crate::ir::Operand::{Literal, Ref};
use crate::types::Scalar;

const EXPONENT_BITS: u32 = 0x7f80_0000;

impl Adapter<'_> {
    /// What stands for the instruction, unless it stays.
    pub(super) fn arithmetic(&mut self, id: Id) -> Option<Id> {
        let (op, ty, [a, b]) = (self.ir.op(id), self.ir.type_of(id), [0, 1].map(|at| self.ir.operand(id, at)));
        match op {
            Op::SNegate if !self.ir.inst(id).scalar.is_signed() => {
                let zero = self.ir.zero(ty);
                Some(self.ir.binary(Op::ISub, zero, a))
            }
            Op::SDiv | Op::UDiv | Op::SRem | Op::UMod => {
                if self.ir.lanes(b).any(|(_, lane)| self.ir.value(self.ir.lane(b, lane).0) == Some(0)) {
                    let hidden = hide(self.ir, b);
                    self.ir.set_operand(id, 1, hidden);
                }
                self.with_sign(id, matches!(op, Op::SDiv | Op::SRem), 0..2)
            }
            Op::ShiftLeftLogical | Op::ShiftRightLogical | Op::ShiftRightArithmetic => {
                self.unsigned_word(id, 1);
                (op != Op::ShiftLeftLogical).then(|| self.with_sign(id, op == Op::ShiftRightArithmetic, 0..1))?
            }
            Op::VectorExtractDynamic | Op::VectorInsertDynamic => {
                self.unsigned_word(id, self.ir.operands(id).len() - 1);
                None
            }
            Op::LogicalAnd | Op::LogicalOr if self.ir.inst(id).lanes > 1 => {
                let [accept, reject] = if op == Op::LogicalAnd { [b, a] } else { [a, b] };
                Some(self.ir.pure(Op::Select, ty, &[Ref(a), Ref(accept), Ref(reject)]))
            }
            Op::FUnordNotEqual => {
                let is_equal = self.ir.binary(Op::FOrdEqual, a, b);
                Some(self.ir.unary(Op::LogicalNot, is_equal))
            }
            // WGSL has neither, and Metal assumes that floats are finite.
            Op::IsNan | Op::IsInf if self.ir.inst(a).scalar != Scalar::F64 => {
                let magnitude = self.magnitude(a);
                let test = if op == Op::IsNan { Op::UGreaterThan } else { Op::IEqual };
                Some(self.ir.with_number(test, magnitude, EXPONENT_BITS.into()))
            }
            Op::CompositeExtract if self.glsl_function(a) == Some(Glsl::FrexpStruct) => {
                let part = self.frexp(self.ir.operand(a, 2))[self.ir.operands(id)[1].word() as usize];
                Some(self.ir.convert(part, self.ir.inst(id).scalar))
            }
            Op::ExtInst => self.glsl(id),
            _ => None,
        }
    }

    pub(super) fn glsl_function(&self, id: Id) -> Option<Glsl> {
        self.ir.is_glsl(id).then(|| Glsl::from_u32(self.ir.operands(id)[1].word()))?
    }

    fn glsl(&mut self, id: Id) -> Option<Id> {
        let args = 2..self.ir.operands(id).len();
        match self.glsl_function(id)? {
            Glsl::SAbs | Glsl::SSign | Glsl::SMin | Glsl::SMax | Glsl::SClamp | Glsl::FindSMsb => {
                self.with_sign(id, true, args)
            }
            Glsl::UMin | Glsl::UMax | Glsl::UClamp | Glsl::FindUMsb => self.with_sign(id, false, args),
            function @ (Glsl::Normalize | Glsl::Reflect | Glsl::Refract | Glsl::FaceForward)
                if self.ir.inst(id).lanes == 1 =>
            {
                let zero = self.ir.number_like(id, 0.0);
                let widen = |at| match self.ir.operand(id, at) {
                    ratio if (function, at) == (Glsl::Refract, 4) => ratio,
                    scalar => self.ir.join(&[scalar, zero]),
                };
                let vectors: Vec<_> = args.map(widen).collect();
                let result = self.ir.math(function, &vectors);
                Some(self.ir.extract(result, 0))
            }
            _ => None,
        }
    }

    /// The instruction on operands of the sign that it means, unless they have it.
    fn with_sign(&mut self, id: Id, signed: bool, args: std::ops::Range<usize>) -> Option<Id> {
        let own = self.ir.inst(id).scalar;
        let wanted = if signed { own.signed() } else { own.unsigned() };
        if own == wanted && args.clone().all(|at| self.ir.inst(self.ir.operand(id, at)).scalar == wanted) {
            return None;
        }
        let mut operands = self.ir.operands(id).to_vec();
        args.for_each(|at| operands[at] = Ref(self.ir.bitcast(operands[at].id(), wanted)));
        let ty = self.ir.like(id, wanted);
        let result = self.ir.pure(self.ir.op(id), ty, &operands);
        Some(self.ir.bitcast(result, own))
    }

    /// Makes an operand a `uint`.
    pub(super) fn unsigned_word(&mut self, id: Id, operand: usize) {
        let word = self.ir.convert(self.ir.operand(id, operand), Scalar::U32);
        self.ir.set_operand(id, operand, word);
    }

    /// The bits of a number as a `float`, without its sign.
    fn magnitude(&mut self, value: Id) -> Id {
        let single = self.ir.convert(value, Scalar::F32);
        let bits = self.ir.bitcast(single, Scalar::U32);
        self.ir.with_number(Op::BitwiseAnd, bits, i32::MAX.into())
    }

    /// The significand and the exponent. A denormal counts as zero, as in Direct3D.
    fn frexp(&mut self, value: Id) -> [Id; 2] {
        let (single, magnitude) = (self.ir.convert(value, Scalar::F32), self.magnitude(value));
        let biased = self.ir.with_number(Op::ShiftRightLogical, magnitude, 23.0);
        let is_zero = self.ir.with_number(Op::IEqual, biased, 0.0);
        let bits = self.ir.bitcast(single, Scalar::U32);
        let fraction = self.ir.with_number(Op::BitwiseAnd, bits, (!EXPONENT_BITS).into());
        let significand = self.ir.with_number(Op::BitwiseOr, fraction, 0.5f32.to_bits().into());
        let exponent = self.ir.with_number(Op::ISub, biased, 126.0);
        [(significand, Scalar::F32), (exponent, Scalar::I32)].map(|(part, scalar)| {
            let zero = self.ir.number_like(part, 0.0);
            let part = self.ir.select(is_zero, zero, part);
            self.ir.bitcast(part, scalar)
        })
    }

    /// A selector that is not 32 bits wide becomes the number of its case.
    pub(super) fn narrow_switch(&mut self, switch: Id) {
        let mut operands = self.ir.operands(switch).to_vec();
        let (selector, scalar) = (operands[0].id(), self.ir.inst(operands[0].id()).scalar);
        if scalar.bits() == 32 {
            return;
        }
        let (cases, mut chosen) = (operands.split_off(2), self.ir.uint(0));
        for (number, case) in (1..).zip(cases.chunks(if scalar.bits() == 64 { 3 } else { 2 })) {
            let (words, label) = case.split_at(case.len() - 1);
            let value = words.iter().rev().fold(0, |value, word| value << 32 | u64::from(word.word()));
            let (value, own) = (self.ir.constant(scalar, crate::fold::integer(scalar, value)), self.ir.uint(number));
            let is_this = self.ir.binary(Op::IEqual, selector, value);
            chosen = self.ir.select(is_this, own, chosen);
            operands.extend([Literal(number), label[0]]);
        }
        operands[0] = Ref(chosen);
        self.ir.set_operands(switch, &operands);
    }
}
