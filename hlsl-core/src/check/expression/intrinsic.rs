//! Calls of built-in functions and methods.

use crate::check::Checker;
use crate::check::constant::folded;
use crate::check::entry::reach::is_restricted;
use crate::check::expression::call::Call;
use crate::check::expression::operator::Evaluates;
use crate::check::name::scope::{ScopeId, Space};
use crate::check::overload::intrinsic::{Fit, Fitter};
use crate::check::overload::intrinsic_no_match;
use crate::check::overload::no_match::describe_arguments;
use crate::check::overload::rank::Score;
use crate::collect::CollectVec;
use crate::diagnostic::Code;
use crate::fold;
use crate::intrinsics::{self, ImageOp, Intrinsic, Role, VulkanOp};
use crate::source::{Span, Symbol};
use crate::syntax::ast::{BinaryOp, Name};
use crate::typed::{Argument, Direction, Effect, ExprId, ExprKind};
use crate::types::{Object, Scalar, Shape, Type, TypeId};

impl Checker<'_> {
    fn function_rows(&self, within: Option<ScopeId>, name: Symbol) -> &'static [intrinsics::Function] {
        let mut rows = intrinsics::functions(self.names, name);
        if rows.is_empty() && self.is_test_function(name) {
            rows = intrinsics::TEST_FUNCTIONS;
        }
        if !rows.is_empty() && matches!(within, None | Some(ScopeId::GLOBAL)) {
            rows
        } else if self.sees_vulkan(within) {
            intrinsics::vulkan_functions(self.names, name)
        } else {
            &[]
        }
    }

    /// A shader's own `assert` hides the one of tests, since it is the one that the shader calls outside them.
    pub fn is_test_function(&self, name: Symbol) -> bool {
        self.text(name) == intrinsics::TEST_FUNCTIONS[0].name
            && self.options.defines.iter().any(|(defined, _)| defined == intrinsics::TEST_MACRO)
            && self.scopes.find(self.scope, name, Space::Values).is_none()
    }

    /// Whether a call of `name` may be one of a built-in function.
    pub fn is_intrinsic(&self, within: Option<ScopeId>, name: Symbol) -> bool {
        !self.function_rows(within, name).is_empty()
    }

    /// A call of a built-in function, if one of its signatures fits with a score below `to_beat`.
    pub fn intrinsic_call(&mut self, call: &Call, within: Option<ScopeId>, to_beat: Option<Score>) -> Option<ExprId> {
        let rows = self.function_rows(within, call.name.symbol);
        let mut fitter = self.fitter(call);
        let mut best: Option<Fit> = None;
        for row in rows {
            if let Some(fit) = fitter.best_fit(row.name, row.signatures, row.meaning)
                && best.as_ref().is_none_or(|best| fit.score < best.score)
            {
                best = Some(fit);
            }
        }
        if let Some(fit) = best {
            let wins = to_beat.is_none_or(|score| fit.score < score);
            return wins.then(|| self.build_intrinsic(fit, call));
        }
        // `select` also chooses between values that no signature can spell, such as structs.
        if to_beat.is_none()
            && rows.iter().any(|row| row.meaning == Intrinsic::Select)
            && let [condition, accept, reject] = *call.args
        {
            return Some(self.choice(condition, accept, reject, Evaluates::Both, call.span));
        }
        None
    }

    /// Reports that a call fits no signature of the built-in function that it names. Returns an error expression.
    pub fn no_intrinsic(&mut self, call: &Call, within: Option<ScopeId>) -> ExprId {
        let rows = self.function_rows(within, call.name.symbol);
        let signatures = rows.iter().map(|row| row.signatures).collect_vec();
        self.no_signature(call, &signatures)
    }

    /// `signatures` are in the notation of the tables.
    fn no_signature(&mut self, call: &Call, signatures: &[&'static str]) -> ExprId {
        let name = self.text(call.name.symbol);
        let with = if call.template_args.is_some() { " with these template arguments" } else { "" };
        let message = format!("`{name}` does not take {}{with}", describe_arguments(&self.program, call.args));
        let mut fitter = self.fitter(call);
        let help = signatures.iter().flat_map(|text| intrinsic_no_match::explain(&mut fitter, text)).collect_vec();
        let report = self.error(Code::NoOverload, call.name.span, message);
        for line in help {
            report.help(line);
        }
        self.poison(call.span)
    }

    fn fitter<'c>(&'c mut self, call: &'c Call) -> Fitter<'c> {
        Fitter {
            call,
            program: &mut self.program,
            locals: &self.body.locals,
            names: self.names,
            builtin_structs: &mut self.builtin_structs,
            options: self.options,
        }
    }

    /// A call of a method of an `object` that is no struct.
    pub fn builtin_method(&mut self, call: &Call, object: ExprId) -> ExprId {
        let ty = self.type_of(object);
        let receiver = match self.types().get(ty) {
            Type::Error => return self.poison(call.span),
            Type::Pointer(pointee, _) if self.text(call.name.symbol) == "Get" && call.args.is_empty() => {
                let contents = self.add(ExprKind::Contents(object), pointee, call.span);
                self.program.addressing.push(contents);
                return contents;
            }
            Type::Object(object) => intrinsics::receiver(object),
            _ => 0,
        };
        let rows = intrinsics::methods(self.names, call.name.symbol);
        let Some(method) = rows.iter().find(|row| row.receivers & receiver != 0) else {
            return self.no_such_member(ty, call.name, "method");
        };
        if call.has_wrong_operand(&self.program) {
            return self.poison(call.span);
        }
        match self.fitter(call).best_fit(method.name, method.signatures, method.meaning) {
            Some(fit) => self.build_intrinsic(fit, call),
            None => self.no_signature(call, &[method.signatures]),
        }
    }

    fn build_intrinsic(&mut self, fit: Fit, call: &Call) -> ExprId {
        let Fit { name, intrinsic, result, mut args, .. } = fit;
        let span = call.span;
        if intrinsic == Intrinsic::Select {
            return self.choice(args[0].expr, args[1].expr, args[2].expr, Evaluates::Both, span);
        }
        if let Some(literal) = self.fold_literals(intrinsic, &args, result, span) {
            return literal;
        }
        self.check_intrinsic_arguments(intrinsic, &args);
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
            if let Intrinsic::Image(ImageOp::Sample | ImageOp::SampleLevelZero) = intrinsic {
                let compares = args.iter().any(|arg| matches!(arg.role, Role::Reference));
                self.check_filtering(call.name, expr, compares);
            }
            args.insert(0, Argument { expr, ty: self.type_of(expr), direction: Direction::In, role: Role::None });
        }
        if intrinsic.writes_memory() {
            self.body.effects.push(Effect::WriteMemory);
        }
        let is_restricted = is_restricted(self.types(), intrinsic, &args);
        let expr = self.add(ExprKind::Intrinsic(name, intrinsic, args), result, span);
        if matches!(intrinsic, Intrinsic::Buffer(_) | Intrinsic::Vulkan(_)) {
            self.program.addressing.push(expr);
        }
        if is_restricted {
            self.body.effects.push(Effect::Restricted(expr));
        }
        expr
    }

    /// Integers can be sampled since Shader Model 6.7, and never compared.
    fn check_filtering(&mut self, method: Name, image: ExprId, compares: bool) {
        let Some(Object::Image(_, element)) = self.types().object(self.type_of(image)) else { return };
        let model = self.options.shader_model;
        let allows_integers = self.is_legacy() || (!compares && (model.major, model.minor) >= (6, 7));
        if !allows_integers && element.numeric().is_some_and(|(scalar, _)| !scalar.is_float()) {
            let message =
                format!("`{}` cannot filter texels of `{}`", self.text(method.symbol), self.type_name(element));
            self.error(Code::InvalidOperand, method.span, message).help("`Load` reads a texel as it is");
        }
    }

    /// `max(1, 2)` and `sqrt(2.0)` are literals still, and keep all their digits.
    fn fold_literals(&mut self, intrinsic: Intrinsic, args: &[Argument], result: TypeId, span: Span) -> Option<ExprId> {
        let Intrinsic::Glsl(ops) = intrinsic else { return None };
        let (scalar, Shape::Scalar) = result.numeric()? else { return None };
        let literal = if scalar.is_float() { Scalar::LiteralFloat } else { Scalar::LiteralInt };
        let mut operands = Vec::new();
        for arg in args {
            let (given, _) = self.type_of(arg.expr).numeric()?;
            if !given.is_literal() {
                return None;
            }
            operands.push(fold::convert(given, literal, folded(&self.program, arg.expr)?));
        }
        let value = fold::glsl(ops.of(literal), literal, &operands)?;
        Some(self.constant(literal, value, span))
    }
}
