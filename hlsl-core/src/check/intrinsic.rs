//! Fits calls to the signatures of built-in functions and methods.

use super::Checker;
use super::call::Call;
use super::convert::common_shape;
use super::overload::Score;
use super::scope::ScopeId;
use super::template::TemplateValue;
use crate::diagnostic::Code;
use crate::intrinsics::{
    self, Bits, Component, Extent, ImageOp, Intrinsic, MatrixOp, Pattern, Role, Signatures, VulkanOp,
};
use crate::reflect::Dimension;
use crate::source::Symbol;
use crate::syntax::ast::BinaryOp;
use crate::typed::{Argument, Direction, Effect, ExprId, ExprKind};
use crate::types::{ImageKind, Object, Scalar, Shape, Type, TypeId};

/// A signature with its types filled in.
struct Fit {
    name: &'static str,
    intrinsic: Intrinsic,
    result: TypeId,
    args: Vec<Argument>,
    score: Score,
}

/// What a signature's patterns stand for in one call.
pub struct Bindings {
    scalar: Scalar,
    shape: Shape,
    image: Option<ImageKind>,
    element: TypeId,
    given: Option<TypeId>,
}

impl Bindings {
    /// Makes a method's patterns what they are for this object.
    pub fn adapt(&self, patterns: &mut Vec<Pattern>) {
        let Some(kind) = self.image else { return };
        patterns.retain(|pattern| match pattern.role {
            Role::Offset => kind.dimension != Dimension::Cube,
            Role::Sampler => !kind.combined,
            _ => true,
        });
        if let Some(at) = patterns.iter().position(|pattern| pattern.extent == Extent::Size) {
            (1..kind.size_lanes()).for_each(|_| patterns.insert(at, patterns[at]));
        }
    }
}

impl Checker<'_> {
    fn function_rows(
        &self,
        within: Option<ScopeId>,
        name: Symbol,
    ) -> &'static [(&'static str, &'static str, Intrinsic)] {
        let rows = intrinsics::functions(self.names, name);
        if !rows.is_empty() && matches!(within, None | Some(ScopeId::GLOBAL)) {
            rows
        } else if self.sees_vulkan(within) {
            intrinsics::vulkan_functions(self.names, name)
        } else {
            &[]
        }
    }

    pub(super) fn is_intrinsic(&self, within: Option<ScopeId>, name: Symbol) -> bool {
        !self.function_rows(within, name).is_empty()
    }

    /// `None` if no signature scores below `to_beat`, unless the intrinsic is the `only` candidate.
    pub(super) fn intrinsic_call(
        &mut self,
        call: &Call,
        within: Option<ScopeId>,
        to_beat: Option<Score>,
        only: bool,
    ) -> Option<ExprId> {
        let rows = self.function_rows(within, call.name.symbol);
        let fit = rows
            .iter()
            .filter_map(|&(name, text, intrinsic)| self.best_fit(name, text, intrinsic, call))
            .min_by_key(|fit| fit.score);
        match (fit, rows[0].2, call.args) {
            (Some(fit), ..) if to_beat.is_none_or(|score| fit.score < score) => Some(self.build_intrinsic(fit, call)),
            (None, Intrinsic::Select, &[test, a, b]) if to_beat.is_none() => {
                Some(self.choice([test, a, b], false, call.span))
            }
            _ => only.then(|| self.no_signature(call, &rows.iter().map(|row| row.1).collect::<Vec<_>>())),
        }
    }

    pub(super) fn builtin_method(&mut self, call: &Call, object: ExprId, is_broken: bool) -> ExprId {
        let (ty, text) = (self.type_of(object), self.names.text(call.name.symbol));
        let receiver = match self.types().get(ty) {
            Type::Pointer(pointee, _) if text == "Get" && call.args.is_empty() => {
                return self.add(ExprKind::Contents(object), pointee, call.span);
            }
            Type::Object(object) => intrinsics::receiver(object),
            _ => 0,
        };
        let rows = intrinsics::methods(self.names, call.name.symbol);
        let Some(&(name, _, text, intrinsic)) = rows.iter().find(|row| row.1 & receiver != 0) else {
            return self.no_such_member(ty, call.name, "method");
        };
        match self.best_fit(name, text, intrinsic, call) {
            _ if is_broken => self.poison(call.span),
            Some(fit) => self.build_intrinsic(fit, call),
            None => self.no_signature(call, &[text]),
        }
    }

    fn best_fit(&mut self, name: &'static str, text: &'static str, intrinsic: Intrinsic, call: &Call) -> Option<Fit> {
        let mut best: Option<Fit> = None;
        let mut signatures = Signatures::new(text);
        while let Some(patterns) = signatures.next_overload() {
            let Some((result, mut args)) = self.instantiate_signature(patterns, call) else { continue };
            let Some(result) = self.refine(intrinsic, result, &mut args, call) else { continue };
            let score =
                args.iter().map(|arg| self.argument_score(arg.expr, arg.ty, arg.direction)).sum::<Option<Score>>();
            if let Some(score) = score.filter(|&score| best.as_ref().is_none_or(|best| score < best.score)) {
                best = Some(Fit { name, intrinsic, result, args, score });
                if score == 0 {
                    break;
                }
            }
        }
        best
    }

    /// What a call's object says of its patterns. The generic ones are still `float`.
    pub(super) fn object_bindings(&self, call: &Call) -> Bindings {
        let (image, element) = match call.object.and_then(|object| self.types().object(self.type_of(object))) {
            Some(Object::Image(kind, element)) => (Some(kind), element),
            Some(Object::Structured { element, .. } | Object::Stream(_, element)) => (None, element),
            _ => (None, TypeId::ERROR),
        };
        Bindings { scalar: Scalar::F32, shape: Shape::Scalar, image, element, given: None }
    }

    fn instantiate_signature(&mut self, patterns: &mut Vec<Pattern>, call: &Call) -> Option<(TypeId, Vec<Argument>)> {
        let bindings = self.object_bindings(call);
        bindings.adapt(patterns);
        if let Some(&last) = patterns.last().filter(|last| last.component == Component::Rest) {
            patterns.pop();
            patterns.resize(patterns.len().max(call.args.len() + 1), last);
        }
        let (result, params) = patterns.split_first()?;
        if call.args.len() > params.len() || params.get(call.args.len()).is_some_and(|next| !next.optional) {
            return None;
        }
        let given = match call.template_args {
            Some([TemplateValue::Type(ty)]) if patterns.iter().any(|it| it.component == Component::Given) => Some(*ty),
            Some([_, ..]) if result.component != Component::Unchanged => return None,
            _ => None,
        };
        let (scalar, shape) = self.unify(params, call.args)?;
        let bindings = Bindings { scalar, shape, given, ..bindings };
        let mut args = Vec::with_capacity(call.args.len() + 1);
        for (pattern, &expr) in params.iter().zip(call.args) {
            let ty = self.pattern_type(pattern, &bindings, Some(self.type_of(expr)))?;
            args.push(Argument { expr, ty, direction: pattern.direction, role: pattern.role });
        }
        Some((self.pattern_type(result, &bindings, None)?, args))
    }

    /// The scalar and the shape that the generic patterns stand for.
    fn unify(&self, params: &[Pattern], args: &[ExprId]) -> Option<(Scalar, Shape)> {
        let (mut scalar, mut class, mut shape, mut pinned) = (None::<Scalar>, Component::Any, Shape::Scalar, false);
        for (pattern, &arg) in params.iter().zip(args) {
            let is_generic = pattern.component.is_generic();
            let has_generic_shape = matches!(pattern.extent, Extent::Any | Extent::Vector);
            if (!is_generic && !has_generic_shape) || pattern.direction == Direction::Out {
                continue;
            }
            let (own, mut own_shape) = self.types().arithmetic(self.type_of(arg))?;
            if is_generic && !pinned {
                let of_literals = scalar.is_some_and(Scalar::is_literal) && own.is_literal();
                scalar = Some(scalar.map_or(own, |known| if of_literals { known.max(own) } else { known.common(own) }));
                (class, pinned) = (pattern.component, pattern.direction == Direction::Reference);
            }
            if let (Extent::Vector, Shape::Matrix(..)) = (pattern.extent, own_shape) {
                own_shape = own_shape.grid().is_none().then_some(Shape::of_lanes(own_shape.len()))?;
            }
            if has_generic_shape {
                shape = common_shape(shape, own_shape)?;
            }
        }
        let scalar = scalar.unwrap_or(Scalar::F32);
        let scalar = match class {
            Component::Float if scalar == Scalar::F64 => Scalar::F32,
            Component::Float | Component::AnyFloat if !scalar.is_float() => Scalar::F32,
            Component::Number | Component::Integer | Component::Wide(32) if scalar.is_bool() => Scalar::I32,
            Component::Integer if scalar.is_float() => Scalar::U32,
            Component::Wide(16) if scalar.is_literal() => {
                if scalar.is_float() {
                    Scalar::F16
                } else {
                    Scalar::I16
                }
            }
            Component::Wide(32) if scalar.bits() == 16 => {
                scalar.common(if scalar.is_float() { Scalar::F32 } else { Scalar::I32 })
            }
            Component::Wide(bits) if scalar.concrete().bits() != bits => return None,
            _ => scalar.concrete(),
        };
        Some((scalar, shape))
    }

    /// `actual` is the argument's type. The result has none.
    pub(super) fn pattern_type(
        &mut self,
        pattern: &Pattern,
        bindings: &Bindings,
        actual: Option<TypeId>,
    ) -> Option<TypeId> {
        let object = actual.and_then(|ty| self.types().object(ty));
        let wanted = match pattern.component {
            Component::Void => return Some(TypeId::VOID),
            Component::Element => return Some(bindings.element),
            Component::Given => return Some(bindings.given.or(actual.map(TypeId::concrete)).unwrap_or(TypeId::UINT)),
            Component::Unchanged | Component::Rest => return Some(actual.map_or(TypeId::VOID, TypeId::concrete)),
            Component::Ray => return Some(self.ray_type()),
            Component::AccelerationStructure => Object::AccelerationStructure,
            Component::LegacySampler => {
                return actual.filter(|_| {
                    matches!(object, Some(Object::LegacySampler(_) | Object::Sampler { comparison: false }))
                });
            }
            Component::Sampler(comparison) => {
                let own = object == Some(Object::Sampler { comparison: true });
                Object::Sampler { comparison: comparison.unwrap_or(own) }
            }
            _ => return self.numeric_pattern(pattern, bindings),
        };
        Some(self.program.types.intern(Type::Object(wanted)))
    }

    fn numeric_pattern(&self, pattern: &Pattern, bindings: &Bindings) -> Option<TypeId> {
        let scalar = match pattern.component {
            Component::Exactly(scalar) if scalar.bits() == 16 && !self.options.enable_16bit_types => {
                (scalar == Scalar::F16 && pattern.extent != Extent::Any).then_some(Scalar::Half)?
            }
            Component::Exactly(scalar) => scalar,
            Component::Texel => bindings.element.numeric()?.0,
            _ => bindings.scalar,
        };
        let shape = match pattern.extent {
            Extent::Exactly(shape) => shape,
            Extent::Any | Extent::Vector => bindings.shape,
            Extent::Coordinate => Shape::of_lanes(bindings.image?.coordinate_lanes()),
            Extent::CoordinateAndLevel => Shape::of_lanes(bindings.image?.coordinate_lanes() + 1),
            Extent::Spatial => Shape::of_lanes(bindings.image?.spatial_lanes()),
            Extent::Size => Shape::Scalar,
        };
        Some(TypeId::new(scalar, shape))
    }

    /// The rules that the notation cannot say. Returns the result's type.
    fn refine(&mut self, intrinsic: Intrinsic, result: TypeId, args: &mut [Argument], call: &Call) -> Option<TypeId> {
        let first = args.first().and_then(|arg| arg.ty.numeric());
        match intrinsic {
            Intrinsic::Matrix(MatrixOp::Mul) => self.product(args),
            Intrinsic::Matrix(op) => match first? {
                (scalar, Shape::Matrix(rows, columns)) if op == MatrixOp::Transpose => {
                    Some(TypeId::new(scalar, Shape::Matrix(columns, rows)))
                }
                (_, Shape::Matrix(rows, columns)) if rows == columns => Some(result),
                (scalar, shape) => (shape.len() == 1).then_some(TypeId::scalar(scalar)),
            },
            Intrinsic::Bits(Bits::AddUint64) => matches!(first?.1, Shape::Vector(2 | 4)).then_some(result),
            Intrinsic::Atomic(_) => {
                let (scalar, shape) = self.type_of(args[0].expr).numeric()?;
                args[0].ty = TypeId::new(first?.0, shape);
                (shape.len() == 1 && scalar.bits() >= 32).then_some(result)
            }
            Intrinsic::Buffer(intrinsics::BufferOp::RawAtomic(_)) if args[1].ty.numeric()?.0.is_integer() => {
                let wide = self.text(call.name.symbol).ends_with("64");
                // The buffer's words have no sign, so only a value that may be negative makes the operation signed.
                let signed = match (&self.program[args[1].expr].kind, self.type_of(args[1].expr).numeric()) {
                    (&ExprKind::Constant(bits), Some((Scalar::LiteralInt, _))) => (bits as i64) < 0,
                    (_, Some((given, _))) if given.is_float() => true,
                    _ => args[1].ty.numeric()?.0.is_signed(),
                };
                let scalar = if wide { Scalar::U64 } else { Scalar::U32 };
                let scalar = if signed { scalar.signed() } else { scalar };
                args[1..].iter_mut().for_each(|arg| arg.ty = TypeId::scalar(scalar));
                Some(result)
            }
            Intrinsic::Vulkan(VulkanOp::Printf) => (args[0].ty == TypeId::STRING).then_some(result),
            Intrinsic::Vulkan(VulkanOp::PointerCast(to_base)) => {
                let (Type::Pointer(from, _), Some([TemplateValue::Type(to), rest @ ..])) =
                    (self.types().get(args[0].ty), call.template_args)
                else {
                    return None;
                };
                let align = if let [TemplateValue::Value(_, align)] = rest { Some(*align as u32) } else { None };
                let allowed = !to_base || self.types().path_to_base(from, *to).is_some();
                allowed.then(|| self.program.types.intern(Type::Pointer(*to, align)))
            }
            _ => Some(result),
        }
    }

    /// `mul`. Where the inner sizes differ, the larger operand is cut down.
    fn product(&self, args: &mut [Argument]) -> Option<TypeId> {
        use Shape::{Matrix, Vector};
        let [a, b] = [0, 1].map(|at| self.types().arithmetic(self.type_of(args[at].expr)));
        let ((a, left), (b, right)) = (a?, b?);
        let scalar = a.common(b).concrete();
        let scalar = if scalar.is_bool() { Scalar::I32 } else { scalar };
        let (left, right, result) = match (left, right) {
            (Shape::Scalar, other) | (other, Shape::Scalar) => (left, right, other),
            (Vector(m), Vector(n)) => (Vector(m.min(n)), Vector(m.min(n)), Shape::Scalar),
            (Vector(m), Matrix(n, columns)) => (Vector(m.min(n)), Matrix(m.min(n), columns), Vector(columns)),
            (Matrix(rows, m), Vector(n)) => (Matrix(rows, m.min(n)), Vector(m.min(n)), Vector(rows)),
            (Matrix(rows, m), Matrix(n, columns)) => {
                (Matrix(rows, m.min(n)), Matrix(m.min(n), columns), Matrix(rows, columns))
            }
        };
        (args[0].ty, args[1].ty) = (TypeId::new(scalar, left), TypeId::new(scalar, right));
        Some(TypeId::new(scalar, result))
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
    fn check_filtering(&mut self, name: &str, intrinsic: Intrinsic, object: ExprId, span: crate::source::Span) {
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
    fn fold_literals(
        &mut self,
        intrinsic: Intrinsic,
        args: &[Argument],
        result: TypeId,
        span: crate::source::Span,
    ) -> Option<ExprId> {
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
