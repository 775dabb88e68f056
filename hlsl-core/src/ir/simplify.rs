//! Builds arithmetic on scalars and vectors, folding constants and dropping what changes nothing.

use spirv::{GlslStd450Op, Op};

use super::Operand::{Literal, Ref};
use super::{Id, Module};
use crate::fold;
use crate::types::Scalar;

impl Module {
    /// Applies `compute` lane by lane, if all operands are constants of the result's width.
    fn fold_lanes(&mut self, ty: Id, args: &[Id], compute: impl Fn(&[u64]) -> Option<u64>) -> Option<Id> {
        let (scalar, count) = (self.inst(ty).scalar, self.inst(ty).lanes);
        for &arg in args {
            if !self.is_constant(arg) || self.inst(arg).lanes != count || count == 0 {
                return None;
            }
        }
        let mut lanes = [(Id::NONE, 0); 4];
        for lane in 0..count {
            let mut values = [0; 3];
            for (value, &arg) in values.iter_mut().zip(args) {
                *value = self.value(self.lane(arg, lane.into()).0)?;
            }
            lanes[usize::from(lane)].0 = self.constant(scalar, compute(&values[..args.len()])?);
        }
        Some(self.gather(&lanes[..count.into()]))
    }

    /// The value of a constant whose lanes are all alike.
    pub fn uniform_value(&self, id: Id) -> Option<u64> {
        match self.op(id) {
            Op::ConstantComposite if self.inst(id).lanes > 0 => {
                let parts = self.operands(id);
                self.value(parts[0].id()).filter(|_| parts.iter().all(|&part| part == parts[0]))
            }
            _ => self.value(id),
        }
    }

    pub fn unary(&mut self, op: Op, a: Id) -> Id {
        let scalar = self.inst(a).scalar;
        let ty = if matches!(op, Op::IsNan | Op::IsInf) { self.like(a, Scalar::Bool) } else { self.type_of(a) };
        if self.op(a) == op && matches!(op, Op::LogicalNot | Op::Not | Op::FNegate | Op::SNegate) {
            return self.operand(a, 0);
        }
        let folded = self.fold_lanes(ty, &[a], |value| fold::unary(op, scalar, value[0]));
        folded.unwrap_or_else(|| self.pure(op, ty, &[Ref(a)]))
    }

    /// The result has the type of `a`, or is `bool` for a comparison.
    pub fn binary(&mut self, op: Op, a: Id, b: Id) -> Id {
        let scalar = self.inst(a).scalar;
        let compares = (Op::IEqual as u32..=Op::FUnordGreaterThanEqual as u32).contains(&(op as u32));
        let ty = if compares { self.like(a, Scalar::Bool) } else { self.type_of(a) };
        if self.is_constant(a) || self.is_constant(b) {
            let folded = self.fold_lanes(ty, &[a, b], |value| fold::binary(op, scalar, value[0], value[1]));
            if let Some(simpler) = folded.or_else(|| self.identity(op, a, b)) {
                return simpler;
            }
        }
        let commutes = matches!(op, Op::IAdd | Op::IMul | Op::FAdd | Op::FMul | Op::BitwiseAnd | Op::BitwiseOr);
        let (a, b) = if commutes && (self.is_constant(a), a) > (self.is_constant(b), b) { (b, a) } else { (a, b) };
        match (op, self.splatted(a), self.splatted(b)) {
            (Op::FMul, _, Some(factor)) => self.pure(Op::VectorTimesScalar, ty, &[Ref(a), Ref(factor)]),
            (Op::FMul, Some(factor), _) => self.pure(Op::VectorTimesScalar, ty, &[Ref(b), Ref(factor)]),
            _ => self.pure(op, ty, &[Ref(a), Ref(b)]),
        }
    }

    /// The scalar that fills a vector.
    fn splatted(&self, vector: Id) -> Option<Id> {
        if !matches!(self.op(vector), Op::CompositeConstruct | Op::ConstantComposite) {
            return None;
        }
        let parts = self.operands(vector);
        (self.inst(parts[0].id()).lanes == 1 && parts.iter().all(|&part| part == parts[0])).then_some(parts[0].id())
    }

    fn identity(&mut self, op: Op, a: Id, b: Id) -> Option<Id> {
        const ONE: u64 = 1f64.to_bits();
        let (left, right) = (self.uniform_value(a), self.uniform_value(b));
        Some(match (op, left, right) {
            (Op::IAdd | Op::BitwiseOr | Op::BitwiseXor | Op::LogicalOr, Some(0), _) => b,
            (Op::IAdd | Op::BitwiseOr | Op::BitwiseXor | Op::LogicalOr | Op::ISub | Op::FSub, _, Some(0)) => a,
            (Op::ShiftLeftLogical | Op::ShiftRightLogical | Op::ShiftRightArithmetic, _, Some(0)) => a,
            (Op::IMul | Op::LogicalAnd, Some(1), _) | (Op::FMul, Some(ONE), _) => b,
            (Op::IMul | Op::LogicalAnd | Op::UDiv | Op::SDiv, _, Some(1)) | (Op::FMul | Op::FDiv, _, Some(ONE)) => a,
            (Op::IMul | Op::BitwiseAnd | Op::LogicalAnd, Some(0), _) | (Op::LogicalOr, Some(1), _) => a,
            (Op::IMul | Op::BitwiseAnd | Op::LogicalAnd, _, Some(0)) | (Op::LogicalOr, _, Some(1)) => b,
            // A `bool` that became a number and is tested again.
            (Op::INotEqual | Op::FUnordNotEqual, _, Some(0)) if self.op(a) == Op::Select => {
                let [test, accept, reject] = [0, 1, 2].map(|at| self.operand(a, at));
                let is_one = matches!(self.uniform_value(accept), Some(1 | ONE));
                (is_one && self.uniform_value(reject) == Some(0)).then_some(test)?
            }
            _ => return None,
        })
    }

    /// `a`, `op`, and a constant in each lane.
    pub fn with_number(&mut self, op: Op, a: Id, number: f64) -> Id {
        let number = self.number_like(a, number);
        self.binary(op, a, number)
    }

    pub fn glsl(&mut self, op: GlslStd450Op, ty: Id, args: &[Id]) -> Id {
        let scalar = self.inst(args[0]).scalar;
        if let Some(folded) = self.fold_lanes(ty, args, |values| fold::glsl(op, scalar, values)) {
            return folded;
        }
        if !self.glsl_set.is_some() {
            self.glsl_set = self.import("GLSL.std.450");
        }
        let mut operands = [Ref(self.glsl_set), Literal(op as u32), Literal(0), Literal(0), Literal(0)];
        for (operand, &arg) in operands[2..].iter_mut().zip(args) {
            *operand = Ref(arg);
        }
        self.pure(Op::ExtInst, ty, &operands[..2 + args.len()])
    }

    pub fn is_glsl(&self, id: Id) -> bool {
        self.op(id) == Op::ExtInst && self.operand(id, 0) == self.glsl_set
    }

    /// A function of GLSL.std.450 whose result has the type of its first operand.
    pub fn math(&mut self, op: GlslStd450Op, args: &[Id]) -> Id {
        self.glsl(op, self.type_of(args[0]), args)
    }

    /// Between scalars or vectors. A scalar condition chooses for all lanes.
    pub fn select(&mut self, condition: Id, accept: Id, reject: Id) -> Id {
        let (ty, lanes) = (self.type_of(accept), self.inst(accept).lanes);
        match self.uniform_value(condition) {
            Some(0) => return reject,
            Some(_) => return accept,
            None if accept == reject => return accept,
            None => {}
        }
        let condition = if self.inst(condition).lanes == 1 { self.splat(condition, lanes.into()) } else { condition };
        if self.inst(accept).scalar.is_bool() && lanes > 0 {
            match (self.uniform_value(accept), self.uniform_value(reject)) {
                (_, Some(0)) => return self.binary(Op::LogicalAnd, condition, accept),
                (Some(1), _) => return self.binary(Op::LogicalOr, condition, reject),
                (Some(0), Some(1)) => return self.unary(Op::LogicalNot, condition),
                _ => {}
            }
        }
        let folded =
            self.fold_lanes(ty, &[condition, accept, reject], |value| Some(value[if value[0] == 0 { 2 } else { 1 }]));
        folded.unwrap_or_else(|| self.pure(Op::Select, ty, &[Ref(condition), Ref(accept), Ref(reject)]))
    }

    /// The same bits as another type. The number of lanes follows from the widths.
    pub fn bitcast(&mut self, mut value: Id, to: Scalar) -> Id {
        let (to, from, lanes) = (to.machine(), self.inst(value).scalar, u32::from(self.inst(value).lanes));
        let ty = self.numeric(to, lanes * from.bits() / to.bits());
        if self.is_constant(value) && from.bits() == to.bits() && from != to {
            let recast = |(id, lane)| {
                let stored = self.encoded_value(self.lane(id, lane).0).unwrap_or(0);
                let stored = fold::integer(if to.is_float() { to.unsigned() } else { to }, stored);
                (self.encoded_constant(to, stored), 0)
            };
            let lanes: Vec<_> = (0..lanes).map(|lane| (value, lane)).map(recast).collect();
            return self.gather(&lanes);
        }
        if self.op(value) == Op::Bitcast && self.type_of(value) != ty {
            value = self.operand(value, 0);
        }
        if self.type_of(value) == ty { value } else { self.pure(Op::Bitcast, ty, &[Ref(value)]) }
    }

    /// The same numbers as another type, by HLSL's rules.
    pub fn convert(&mut self, value: Id, to: Scalar) -> Id {
        let (from, to) = (self.inst(value).scalar, to.machine());
        if from == to {
            return value;
        }
        let ty = self.like(value, to);
        if let Some(folded) = self.fold_lanes(ty, &[value], |value| Some(fold::convert(from, to, value[0]))) {
            return folded;
        }
        let op = match (from.is_float(), to.is_float()) {
            _ if from.is_bool() => {
                let (one, zero) = (self.number_like(ty, 1.0), self.number_like(ty, 0.0));
                return self.select(value, one, zero);
            }
            (true, _) if to.is_bool() => return self.with_number(Op::FUnordNotEqual, value, 0.0),
            (false, _) if to.is_bool() => return self.with_number(Op::INotEqual, value, 0.0),
            (true, true) => Op::FConvert,
            (true, false) if to.is_signed() => Op::ConvertFToS,
            (true, false) => Op::ConvertFToU,
            (false, true) if from.is_signed() => Op::ConvertSToF,
            (false, true) => Op::ConvertUToF,
            (false, false) if from.bits() == to.bits() => return self.bitcast(value, to),
            (false, false) if from.is_signed() != to.is_signed() => {
                let resized = self.convert(value, if from.is_signed() { to.signed() } else { to.unsigned() });
                return self.bitcast(resized, to);
            }
            (false, false) if from.is_signed() => Op::SConvert,
            (false, false) => Op::UConvert,
        };
        self.pure(op, ty, &[Ref(value)])
    }
}
