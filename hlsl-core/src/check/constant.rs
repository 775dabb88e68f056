//! The values of constant expressions, as flat lists of scalars in `fold`'s form.

use spirv::{GlslStd450Op as Glsl, Op};

use crate::check::Checker;
use crate::diagnostic::Code;
use crate::intrinsics::{Bits, Formula, Intrinsic};
use crate::syntax::ast::{self, Modifiers, UnaryOp};
use crate::typed::{Argument, ExprId, ExprKind, Storage};
use crate::types::{Scalar, Shape, TypeId};
use crate::{fold, limits};

pub fn unary(op: UnaryOp, scalar: Scalar, bits: u64) -> Option<u64> {
    match op {
        UnaryOp::Plus => Some(bits),
        UnaryOp::Negate => fold::unary(if scalar.is_float() { Op::FNegate } else { Op::SNegate }, scalar, bits),
        UnaryOp::Not => fold::unary(Op::LogicalNot, scalar, bits),
        UnaryOp::Complement => fold::unary(Op::Not, scalar, bits),
    }
}

impl Checker<'_> {
    /// `None` has been reported. `what` names the thing that has to be constant.
    pub fn integer_constant(&mut self, syntax: ast::ExprId, what: &str) -> Option<i64> {
        let expr = self.expr(syntax);
        self.required_integer(expr, what)
    }

    pub fn required_integer(&mut self, expr: ExprId, what: &str) -> Option<i64> {
        let (ty, span) = (self.type_of(expr), self.span_of(expr));
        match (self.types().arithmetic(ty), Evaluator { checker: self, takes_defaults: true }.value(expr)) {
            _ if ty.is_error() => {}
            (Some((scalar, shape)), value) if shape.len() == 1 && (!scalar.is_float() || self.is_legacy()) => {
                match value {
                    Some(value) => return Some(fold::convert(scalar, Scalar::I64, value[0]) as i64),
                    None => drop(self.error(Code::NotConstant, span, format!("{what} has to be a constant"))),
                }
            }
            _ => drop(self.error(
                Code::TypeMismatch,
                span,
                format!("{what} is an integer, not `{}`", self.type_name(ty)),
            )),
        }
        None
    }

    /// Whether an initialiser has been reported as wrong, so that nothing is known of the constant that it defines.
    pub fn is_lost(&self, init: Option<ExprId>) -> bool {
        init.is_some_and(|init| self.type_of(init).is_error())
    }

    pub fn evaluate(&self, expr: ExprId) -> Option<Vec<u64>> {
        Evaluator { checker: self, takes_defaults: false }.value(expr)
    }
}

struct Evaluator<'c, 'a> {
    checker: &'c Checker<'a>,
    /// A `const` uniform counts as its initialiser, as it does in an array's length.
    takes_defaults: bool,
}

impl Evaluator<'_, '_> {
    fn scalar(&self, expr: ExprId) -> Option<Scalar> {
        Some(self.checker.types().arithmetic(self.checker.type_of(expr))?.0)
    }

    fn size(&self, ty: TypeId) -> usize {
        self.checker.types().contents(ty).leaves as usize
    }

    fn value(&self, id: ExprId) -> Option<Vec<u64>> {
        let (program, types) = (&self.checker.program, self.checker.types());
        let expr = &program[id];
        match &expr.kind {
            &ExprKind::Constant(bits) => Some(vec![bits]),
            ExprKind::Local(_) | ExprKind::Global(_) | ExprKind::Field(..) | ExprKind::Index(..) => {
                self.part(id, 0, self.size(expr.ty))
            }
            ExprKind::Swizzle(base, swizzle) => {
                let value = self.value(*base)?;
                Some(swizzle.lanes().iter().map(|&lane| value[usize::from(lane)]).collect())
            }
            &ExprKind::Convert(operand) => {
                let ((from, wide), (to, narrow)) = (types.arithmetic(program[operand].ty)?, types.arithmetic(expr.ty)?);
                let value = self.value(operand)?;
                Some(
                    (0..narrow.len())
                        .map(|at| fold::convert(from, to, value[narrow.source_in(wide, at) as usize]))
                        .collect(),
                )
            }
            ExprKind::Flatten(parts) => self.flatten(parts, expr.ty),
            &ExprKind::Unary(op, operand) => {
                let scalar = self.scalar(operand)?;
                self.value(operand)?.into_iter().map(|bits| unary(op, scalar, bits)).collect()
            }
            &ExprKind::Binary(op, left, right) => {
                let scalar = self.scalar(left)?;
                let pairs = self.value(left)?.into_iter().zip(self.value(right)?);
                pairs.map(|(a, b)| fold::binary(fold::opcode(op, scalar), scalar, a, b)).collect()
            }
            &ExprKind::Conditional(test, accept, reject) => {
                self.value(if self.value(test)?[0] == 0 { reject } else { accept })
            }
            &ExprKind::Select(test, accept, reject) => {
                let (test, accept, reject) = (self.value(test)?, self.value(accept)?, self.value(reject)?);
                Some(
                    (0..accept.len())
                        .map(|at| if test[at % test.len()] == 0 { reject[at] } else { accept[at] })
                        .collect(),
                )
            }
            ExprKind::Intrinsic(_, intrinsic, args) => self.intrinsic(*intrinsic, args, self.scalar(id)?),
            _ => None,
        }
    }

    /// Some of an expression's scalars, without a copy of a whole table.
    fn part(&self, id: ExprId, start: usize, count: usize) -> Option<Vec<u64>> {
        let (program, types) = (&self.checker.program, self.checker.types());
        let slice = |all: &[u64]| all.get(start..start + count).map(<[u64]>::to_vec);
        match program[id].kind {
            ExprKind::Local(local) => slice(self.checker.body.locals.get(local.0 as usize)?.constant.as_ref()?),
            ExprKind::Global(global) => match (&program[global].variable, program[global].storage) {
                (variable, Storage::Uniform(Some((block, index))))
                    if self.takes_defaults && variable.has(Modifiers::CONST) =>
                {
                    slice(types.fields(self.checker.block_type(block))[index as usize].default.as_ref()?)
                }
                (_, Storage::SpecConstant(_)) => None,
                (variable, _) => slice(variable.constant.as_ref()?),
            },
            ExprKind::Field(base, index) => {
                // Nothing that is not constant is worth measuring.
                self.part(base, 0, 0)?;
                let before = &types.fields(program[base].ty)[..index as usize];
                self.part(base, start + before.iter().map(|field| self.size(field.ty)).sum::<usize>(), count)
            }
            ExprKind::Index(base, index) => {
                self.part(base, 0, 0)?;
                let at = u32::try_from(self.value(index)?[0])
                    .ok()
                    .filter(|&at| at < types.member_count(program[base].ty))?;
                self.part(base, start + at as usize * self.size(program[id].ty), count)
            }
            _ => slice(&self.value(id)?),
        }
    }

    fn flatten(&self, parts: &[ExprId], ty: TypeId) -> Option<Vec<u64>> {
        let types = self.checker.types();
        let contents = types.contents(ty);
        if contents.has_objects || contents.leaves > limits::FLATTENED_SCALARS {
            return None;
        }
        let (mut values, mut sources, mut targets) = (Vec::new(), Vec::new(), Vec::new());
        for &part in parts {
            values.extend(self.value(part)?);
            types.leaves(self.checker.type_of(part), &mut sources);
        }
        if self.has_bitfields(ty) {
            return None;
        }
        types.leaves(ty, &mut targets);
        let convert = |(at, &target): (usize, &TypeId)| {
            let at = if values.len() == 1 { 0 } else { at };
            Some(fold::convert(types.arithmetic(*sources.get(at)?)?.0, types.arithmetic(target)?.0, values[at]))
        };
        targets.iter().enumerate().map(convert).collect()
    }

    fn has_bitfields(&self, ty: TypeId) -> bool {
        let types = self.checker.types();
        types
            .fields(types.innermost(ty))
            .iter()
            .any(|field| !field.bitfields.is_empty() || self.has_bitfields(field.ty))
    }

    fn intrinsic(&self, intrinsic: Intrinsic, args: &[Argument], result: Scalar) -> Option<Vec<u64>> {
        let (scalar, shape) = args.first()?.ty.numeric()?;
        let values = args.iter().map(|arg| self.value(arg.expr)).collect::<Option<Vec<_>>>()?;
        let lane = |at: usize| {
            let operands: Vec<u64> = values.iter().map(|value| value.get(at).copied()).collect::<Option<_>>()?;
            let a = operands[0];
            match intrinsic {
                Intrinsic::Glsl(ops) if ops.1 == Glsl::SAbs && !scalar.is_signed() && !scalar.is_float() => Some(a),
                Intrinsic::Glsl(ops) => fold::glsl(ops.of(scalar), scalar, &operands),
                Intrinsic::Formula(Formula::Saturate) => fold::glsl(Glsl::NClamp, scalar, &[a, 0, 1f64.to_bits()]),
                Intrinsic::Formula(Formula::Rcp) => fold::binary(Op::FDiv, scalar, 1f64.to_bits(), a),
                // A NaN's payload would not survive the trip through `f64`.
                Intrinsic::Bits(Bits::Cast) => Some(fold::decode(result, fold::encode(scalar, a)))
                    .filter(|&bits| !(result.is_float() && f64::from_bits(bits).is_nan())),
                Intrinsic::Bits(Bits::Count) => Some(fold::integer(scalar.unsigned(), a).count_ones().into()),
                Intrinsic::Bits(Bits::FirstLow) if a != 0 => Some(a.trailing_zeros().into()),
                Intrinsic::Bits(Bits::FirstHigh) if a as i64 > 0 => Some(a.ilog2().into()),
                _ => None,
            }
        };
        (0..Shape::len(shape) as usize).map(lane).collect()
    }
}
