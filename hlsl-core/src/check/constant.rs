//! The values of constant expressions, as flat lists of scalars in `fold`'s form.

use spirv::{GlslStd450Op as Glsl, Op};

use crate::check::declaration::uniform_block::block_type;
use crate::collect::{CollectVec, PushAll};
use crate::handle::Handle;
use crate::intrinsics::{Bits, Formula, Intrinsic};
use crate::syntax::ast::{Modifiers, UnaryOp};
use crate::typed::{Argument, BlockField, ExprId, ExprKind, GlobalId, Program, Storage, Variable};
use crate::types::{Scalar, TypeId};
use crate::{fold, limits};

/// The value of an expression that has been folded to one scalar as it was checked.
#[inline(always)]
pub fn folded(program: &Program, expr: ExprId) -> Option<u64> {
    match program[expr].kind {
        ExprKind::Constant(bits) => Some(bits),
        _ => None,
    }
}

/// The value of a condition that has been folded as it was checked.
pub fn folded_condition(program: &Program, condition: ExprId) -> Option<bool> {
    Some(folded(program, condition)? != 0)
}

/// Applies a unary operator to one scalar.
pub fn unary(op: UnaryOp, scalar: Scalar, bits: u64) -> Option<u64> {
    let opcode = match op {
        UnaryOp::Plus => return Some(bits),
        UnaryOp::Negate if scalar.is_float() => Op::FNegate,
        UnaryOp::Negate => Op::SNegate,
        UnaryOp::Not => Op::LogicalNot,
        UnaryOp::Complement => Op::Not,
    };
    fold::unary(opcode, scalar, bits)
}

/// Evaluates the expressions of one function, or of none.
pub struct Evaluator<'p> {
    program: &'p Program,
    locals: &'p [Variable],
    takes_defaults: bool,
}

impl<'p> Evaluator<'p> {
    /// `locals` are those of the function that the expressions stand in.
    pub fn new(program: &'p Program, locals: &'p [Variable]) -> Self {
        Self { program, locals, takes_defaults: false }
    }

    /// Makes a `const` uniform count as its initialiser, as it does in an array's length.
    pub fn with_uniform_defaults(self) -> Self {
        Self { takes_defaults: true, ..self }
    }

    /// The scalars of an expression, or `None` if it is not constant.
    pub fn value(&self, id: ExprId) -> Option<Vec<u64>> {
        let expr = &self.program[id];
        match expr.kind {
            ExprKind::Constant(bits) => Some(vec![bits]),
            ExprKind::Local(_) | ExprKind::Global(_) | ExprKind::Field(..) | ExprKind::Index(..) => {
                self.part(id, 0, self.scalar_count(expr.ty))
            }
            ExprKind::Swizzle(base, swizzle) => {
                let value = self.value(base)?;
                Some(swizzle.lanes().iter().map(|&lane| value[usize::from(lane)]).collect_vec())
            }
            ExprKind::Convert(operand) => self.convert(operand, expr.ty),
            ExprKind::Flatten(ref parts) => self.flatten(parts, expr.ty),
            ExprKind::Unary(op, operand) => {
                let scalar = self.scalar_of(operand)?;
                self.value(operand)?.into_iter().map(|bits| unary(op, scalar, bits)).collect()
            }
            ExprKind::Binary(op, left, right) => {
                let scalar = self.scalar_of(left)?;
                let pairs = self.value(left)?.into_iter().zip(self.value(right)?);
                pairs.map(|(a, b)| fold::binary(fold::opcode(op, scalar), scalar, a, b)).collect()
            }
            ExprKind::Conditional(test, accept, reject) => {
                let chosen = if self.value(test)?[0] == 0 { reject } else { accept };
                self.value(chosen)
            }
            ExprKind::Select(test, accept, reject) => {
                let test = self.value(test)?;
                let accept = self.value(accept)?;
                let reject = self.value(reject)?;
                let choose = |lane: usize| if test[lane % test.len()] == 0 { reject[lane] } else { accept[lane] };
                Some((0..accept.len()).map(choose).collect_vec())
            }
            ExprKind::Intrinsic(_, intrinsic, ref args) => self.intrinsic(intrinsic, args, self.scalar_of(id)?),
            _ => None,
        }
    }

    fn scalar_of(&self, expr: ExprId) -> Option<Scalar> {
        let (scalar, _) = self.program.types.arithmetic(self.program[expr].ty)?;
        Some(scalar)
    }

    fn scalar_count(&self, ty: TypeId) -> usize {
        self.program.types.contents(ty).leaves as usize
    }

    fn convert(&self, operand: ExprId, to: TypeId) -> Option<Vec<u64>> {
        let (source, from_shape) = self.program.types.arithmetic(self.program[operand].ty)?;
        let (target, to_shape) = self.program.types.arithmetic(to)?;
        let value = self.value(operand)?;
        let convert = |lane| fold::convert(source, target, value[to_shape.source_in(from_shape, lane) as usize]);
        Some((0..to_shape.len()).map(convert).collect_vec())
    }

    /// `count` of an expression's scalars, from `start` on, without a copy of a whole table.
    fn part(&self, id: ExprId, start: usize, count: usize) -> Option<Vec<u64>> {
        let program = self.program;
        let slice = |all: &[u64]| Some(all.get(start..start + count)?.to_vec());
        match program[id].kind {
            ExprKind::Local(local) => slice(self.locals.get(local.index())?.constant.as_ref()?),
            ExprKind::Global(global) => slice(self.global(global)?),
            // Nothing that is not constant is worth measuring.
            ExprKind::Field(base, _) | ExprKind::Index(base, _) if self.part(base, 0, 0).is_none() => None,
            ExprKind::Field(base, index) => {
                let before = &program.types.fields(program[base].ty)[..index as usize];
                let offset: usize = before.iter().map(|field| self.scalar_count(field.ty)).sum();
                self.part(base, start + offset, count)
            }
            ExprKind::Index(base, index) => {
                let index = self.value(index)?[0];
                if index >= program.types.member_count(program[base].ty).into() {
                    return None;
                }
                self.part(base, start + index as usize * self.scalar_count(program[id].ty), count)
            }
            _ => slice(&self.value(id)?),
        }
    }

    fn global(&self, id: GlobalId) -> Option<&[u64]> {
        let global = &self.program[id];
        match global.storage {
            Storage::Uniform(Some(BlockField { block, index }))
                if self.takes_defaults && global.variable.has(Modifiers::CONST) =>
            {
                let fields = self.program.types.fields(block_type(self.program, block));
                fields[index as usize].default.as_deref()
            }
            Storage::SpecConstant(_) => None,
            _ => global.variable.constant.as_deref(),
        }
    }

    fn flatten(&self, parts: &[ExprId], ty: TypeId) -> Option<Vec<u64>> {
        let types = &self.program.types;
        let contents = types.contents(ty);
        if contents.has_objects || contents.leaves > limits::FLATTENED_SCALARS {
            return None;
        }
        let mut values = Vec::new();
        let mut sources = Vec::new();
        for &part in parts {
            values.push_all(self.value(part)?);
            types.leaves(self.program[part].ty, &mut sources);
        }
        if contents.has_bitfields {
            return None;
        }
        let mut targets = Vec::new();
        types.leaves(ty, &mut targets);
        let mut converted = Vec::with_capacity(targets.len());
        for (index, &target) in targets.iter().enumerate() {
            // One scalar fills the whole type.
            let index = if values.len() == 1 { 0 } else { index };
            let (source, _) = types.arithmetic(*sources.get(index)?)?;
            let (target, _) = types.arithmetic(target)?;
            converted.push(fold::convert(source, target, values[index]));
        }
        Some(converted)
    }

    fn intrinsic(&self, intrinsic: Intrinsic, args: &[Argument], result: Scalar) -> Option<Vec<u64>> {
        let (scalar, shape) = args.first()?.ty.numeric()?;
        let values: Vec<_> = args.iter().map(|arg| self.value(arg.expr)).collect::<Option<_>>()?;
        let mut lanes = Vec::new();
        for lane in 0..shape.len() as usize {
            let operands: Vec<_> = values.iter().map(|value| value.get(lane).copied()).collect::<Option<_>>()?;
            lanes.push(intrinsic_lane(intrinsic, scalar, &operands, result)?);
        }
        Some(lanes)
    }
}

/// One lane of an intrinsic that works lane by lane, on operands of type `scalar`.
fn intrinsic_lane(intrinsic: Intrinsic, scalar: Scalar, operands: &[u64], result: Scalar) -> Option<u64> {
    const ONE: u64 = 1f64.to_bits();
    let first = operands[0];
    let is_unsigned = !scalar.is_signed() && !scalar.is_float();
    match intrinsic {
        Intrinsic::Glsl(ops) if is_unsigned && ops.of(Scalar::I32) == Glsl::SAbs => Some(first),
        Intrinsic::Glsl(ops) => fold::glsl(ops.of(scalar), scalar, operands),
        Intrinsic::Formula(Formula::Saturate) => fold::glsl(Glsl::NClamp, scalar, &[first, 0, ONE]),
        Intrinsic::Formula(Formula::Rcp) => fold::binary(Op::FDiv, scalar, ONE, first),
        Intrinsic::Bits(Bits::Cast) => {
            let bits = fold::decode(result, fold::encode(scalar, first));
            // A NaN's payload would not survive the trip through `f64`.
            let is_nan = result.is_float() && f64::from_bits(bits).is_nan();
            if is_nan { None } else { Some(bits) }
        }
        Intrinsic::Bits(Bits::Count) => Some(fold::integer(scalar.unsigned(), first).count_ones().into()),
        Intrinsic::Bits(Bits::FirstLow) if first != 0 => Some(first.trailing_zeros().into()),
        Intrinsic::Bits(Bits::FirstHigh) if first as i64 > 0 => Some(first.ilog2().into()),
        _ => None,
    }
}
