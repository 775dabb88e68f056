//! Calls of built-in functions and methods.

use crate::check::Checker;
use crate::check::expression::call::Call;
use crate::check::name::scope::ScopeId;
use crate::check::overload::intrinsic::Fit;
use crate::check::overload::rank::Score;
use crate::diagnostic::Code;
use crate::intrinsics::{self, ImageOp, Intrinsic, Role, VulkanOp};
use crate::source::{Span, Symbol};
use crate::syntax::ast::BinaryOp;
use crate::typed::{Argument, Direction, Effect, ExprId, ExprKind};
use crate::types::{Object, Scalar, Shape, Type, TypeId};

impl Checker<'_> {
    fn function_rows(&self, within: Option<ScopeId>, name: Symbol) -> &'static [intrinsics::Function] {
        let rows = intrinsics::functions(self.names, name);
        if !rows.is_empty() && matches!(within, None | Some(ScopeId::GLOBAL)) {
            rows
        } else if self.sees_vulkan(within) {
            intrinsics::vulkan_functions(self.names, name)
        } else {
            &[]
        }
    }

    pub fn is_intrinsic(&self, within: Option<ScopeId>, name: Symbol) -> bool {
        !self.function_rows(within, name).is_empty()
    }

    /// `None` if no signature scores below `to_beat`, unless the intrinsic is the `only` candidate.
    pub fn intrinsic_call(
        &mut self,
        call: &Call,
        within: Option<ScopeId>,
        to_beat: Option<Score>,
        only: bool,
    ) -> Option<ExprId> {
        let rows = self.function_rows(within, call.name.symbol);
        let fit = rows
            .iter()
            .filter_map(|row| self.best_fit(row.name, row.signatures, row.meaning, call))
            .min_by_key(|fit| fit.score);
        match (fit, rows[0].meaning, call.args) {
            (Some(fit), ..) if to_beat.is_none_or(|score| fit.score < score) => Some(self.build_intrinsic(fit, call)),
            (None, Intrinsic::Select, &[test, a, b]) if to_beat.is_none() => {
                Some(self.choice([test, a, b], false, call.span))
            }
            _ => only.then(|| self.no_signature(call, &rows.iter().map(|row| row.signatures).collect::<Vec<_>>())),
        }
    }

    pub fn builtin_method(&mut self, call: &Call, object: ExprId, is_broken: bool) -> ExprId {
        let (ty, text) = (self.type_of(object), self.names.text(call.name.symbol));
        let receiver = match self.types().get(ty) {
            Type::Pointer(pointee, _) if text == "Get" && call.args.is_empty() => {
                return self.add(ExprKind::Contents(object), pointee, call.span);
            }
            Type::Object(object) => intrinsics::receiver(object),
            _ => 0,
        };
        let rows = intrinsics::methods(self.names, call.name.symbol);
        let Some(&intrinsics::Method { name, signatures: text, meaning: intrinsic, .. }) =
            rows.iter().find(|row| row.receivers & receiver != 0)
        else {
            return self.no_such_member(ty, call.name, "method");
        };
        match self.best_fit(name, text, intrinsic, call) {
            _ if is_broken => self.poison(call.span),
            Some(fit) => self.build_intrinsic(fit, call),
            None => self.no_signature(call, &[text]),
        }
    }

    fn build_intrinsic(&mut self, fit: Fit, call: &Call) -> ExprId {
        let (Fit { name, intrinsic, result, mut args, .. }, span) = (fit, call.span);
        if intrinsic == Intrinsic::Select {
            return self.choice([0, 1, 2].map(|at| args[at].expr), false, span);
        }
        let of_literals =
            !args.is_empty() && args.iter().all(|arg| self.type_of(arg.expr) != self.type_of(arg.expr).concrete());
        if of_literals && let Some(literal) = self.fold_literals(intrinsic, &args, result, span) {
            return literal;
        }
        for arg in &mut args {
            arg.expr = self.argument(arg.expr, arg.ty, arg.direction);
        }
        match intrinsic {
            _ if args.iter().any(|arg| self.type_of(arg.expr).is_error()) => return self.poison(span),
            Intrinsic::And => return self.operation(BinaryOp::And, args[0].expr, args[1].expr, span),
            Intrinsic::Or => return self.operation(BinaryOp::Or, args[0].expr, args[1].expr, span),

            Intrinsic::Atomic(_) => self.mark_atomic(args[0].expr),
            Intrinsic::Stage(intrinsics::StageOp::DispatchMesh) => self.body.effects.push(Effect::DispatchMesh),
            Intrinsic::Buffer(_) | Intrinsic::Vulkan(VulkanOp::AddressLoad | VulkanOp::AddressStore) => {
                let mut moved = args.iter().map(|arg| arg.ty).chain([result]).filter(|&ty| ty != TypeId::VOID);
                if !moved.all(|ty| self.require_data(ty, "a buffer", span) && self.may_flatten(ty, span)) {
                    return self.poison(span);
                }
            }
            _ => {}
        }
        if let Some(expr) = call.object {
            self.check_filtering(name, intrinsic, expr, call.name.span);
            args.insert(0, Argument { expr, ty: self.type_of(expr), direction: Direction::In, role: Role::None });
        }
        let expr = self.add(ExprKind::Intrinsic(name, intrinsic, args), result, span);
        if self.is_restricted(expr) {
            self.body.effects.push(Effect::Restricted(expr));
        }
        expr
    }

    /// Integers can be sampled since Shader Model 6.7, and never compared.
    fn check_filtering(&mut self, name: &str, intrinsic: Intrinsic, object: ExprId, span: Span) {
        let Intrinsic::Image(ImageOp::Sample | ImageOp::SampleLevelZero) = intrinsic else { return };
        let Some(Object::Image(_, element)) = self.types().object(self.type_of(object)) else { return };
        let model = self.options.shader_model;
        if element.numeric().is_some_and(|(scalar, _)| !scalar.is_float())
            && (name.starts_with("SampleCmp") || (model.major, model.minor) < (6, 7))
            && !self.is_legacy()
        {
            let message = format!("`{name}` cannot filter texels of `{}`", self.type_name(element));
            self.error(Code::InvalidOperand, span, message).help("`Load` reads a texel as it is");
        }
    }

    /// `max(1, 2)` and `sqrt(2.0)` are literals still, and keep all their digits.
    fn fold_literals(&mut self, intrinsic: Intrinsic, args: &[Argument], result: TypeId, span: Span) -> Option<ExprId> {
        let (Intrinsic::Glsl(ops), Some((scalar, Shape::Scalar))) = (intrinsic, result.numeric()) else { return None };
        let literal = if scalar.is_float() { Scalar::LiteralFloat } else { Scalar::LiteralInt };
        let operand = |arg: &Argument| match (&self.program[arg.expr].kind, self.type_of(arg.expr).numeric()?) {
            (&ExprKind::Constant(bits), (from, _)) => Some(crate::fold::convert(from, literal, bits)),
            _ => None,
        };
        let operands = args.iter().map(operand).collect::<Option<Vec<_>>>()?;
        let value = crate::fold::glsl(ops.of(literal), literal, &operands)?;
        Some(self.constant(literal, value, span))
    }
}
