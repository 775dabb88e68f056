//! Fits the arguments of a call to the signatures of a built-in function or method.

use crate::check::Checker;
use crate::check::expression::call::Call;
use crate::check::expression::cast::common_shape;
use crate::check::overload::rank::Score;
use crate::check::template::TemplateValue;
use crate::intrinsics::{self, Bits, Component, Extent, Intrinsic, MatrixOp, Pattern, Role, Signatures, VulkanOp};
use crate::reflect::Dimension;
use crate::typed::{Argument, Direction, ExprId, ExprKind};
use crate::types::{ImageKind, Object, Scalar, Shape, Type, TypeId};

/// A signature with its types filled in.
pub struct Fit {
    pub name: &'static str,
    pub intrinsic: Intrinsic,
    pub result: TypeId,
    pub args: Vec<Argument>,
    pub score: Score,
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
    pub fn best_fit(
        &mut self,
        name: &'static str,
        text: &'static str,
        intrinsic: Intrinsic,
        call: &Call,
    ) -> Option<Fit> {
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
    pub fn object_bindings(&self, call: &Call) -> Bindings {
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
    pub fn pattern_type(&mut self, pattern: &Pattern, bindings: &Bindings, actual: Option<TypeId>) -> Option<TypeId> {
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
}
