//! Fits the arguments of a call to the signatures of a built-in function or method.

use crate::Options;
use crate::check::conversion::common_shape;
use crate::check::expression::call::Call;
use crate::check::overload::rank::{Ranking, Score};
use crate::check::template::TemplateValue;
use crate::check::type_expr::builtin_struct::{BuiltinStruct, BuiltinStructs};
use crate::handle::Table;
use crate::intrinsics::{Bits, BufferOp, Component, Extent, Intrinsic, MatrixOp, Pattern, Role, Signatures, VulkanOp};
use crate::reflect::Dimension;
use crate::source::Interner;
use crate::typed::{Argument, Direction, ExprId, ExprKind, LocalId, Program, Variable};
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
#[derive(Clone, Copy)]
pub struct Bindings {
    /// The scalar of the generic patterns.
    scalar: Scalar,
    /// The shape of the generic patterns.
    shape: Shape,
    /// The kind of the call's object, if that is an image.
    image: Option<ImageKind>,
    /// What the call's object holds.
    element: TypeId,
    /// The call's template argument.
    given: Option<TypeId>,
}

impl Bindings {
    /// What a call's object says of its patterns. The generic ones are still `float`.
    pub fn of_object(program: &Program, object: Option<ExprId>) -> Self {
        let mut bindings =
            Self { scalar: Scalar::F32, shape: Shape::Scalar, image: None, element: TypeId::ERROR, given: None };
        let Some(object) = object else { return bindings };
        match program.types.object(program[object].ty) {
            Some(Object::Image(kind, element)) => {
                bindings.image = Some(kind);
                bindings.element = element;
            }
            Some(Object::Structured { element, .. } | Object::Stream(_, element)) => bindings.element = element,
            _ => {}
        }
        bindings
    }

    /// Makes a method's patterns what they are for this object.
    pub fn adapt(&self, patterns: &mut Vec<Pattern>) {
        let Some(kind) = self.image else { return };
        patterns.retain(|pattern| match pattern.role {
            Role::Offset => kind.dimension != Dimension::Cube,
            Role::Sampler => !kind.combined,
            _ => true,
        });
        // `GetDimensions` has one parameter for each of the image's dimensions.
        if let Some(index) = patterns.iter().position(|pattern| pattern.extent == Extent::Size) {
            for _ in 1..kind.size_lanes() {
                patterns.insert(index, patterns[index]);
            }
        }
    }
}

/// Fits signatures to one call. It adds to the program only the types that the signatures name.
pub struct Fitter<'c> {
    pub call: &'c Call<'c>,
    pub program: &'c mut Program,
    pub locals: &'c Table<LocalId, Variable>,
    pub names: &'c mut Interner,
    pub builtin_structs: &'c mut BuiltinStructs,
    pub options: &'c Options,
}

impl Fitter<'_> {
    /// The first of the best among `signatures`, which are in the notation of the tables.
    pub fn best_fit(&mut self, name: &'static str, signatures: &'static str, intrinsic: Intrinsic) -> Option<Fit> {
        let mut best: Option<Fit> = None;
        let mut signatures = Signatures::new(signatures);
        while let Some(patterns) = signatures.next_overload() {
            let Some(fit) = self.fit(name, intrinsic, patterns) else { continue };
            if fit.score == 0 {
                return Some(fit);
            }
            if best.as_ref().is_none_or(|best| fit.score < best.score) {
                best = Some(fit);
            }
        }
        best
    }

    /// What scores the call's arguments.
    #[inline(always)]
    pub fn ranking(&self) -> Ranking<'_> {
        Ranking { program: self.program, locals: self.locals, dialect: self.options.dialect }
    }

    /// `patterns` are those of one signature: the result's, then the parameters'.
    fn fit(&mut self, name: &'static str, intrinsic: Intrinsic, patterns: &mut Vec<Pattern>) -> Option<Fit> {
        let call = self.call;
        let mut bindings = Bindings::of_object(self.program, call.object);
        bindings.adapt(patterns);
        if let Some(&last) = patterns.last()
            && last.component == Component::Rest
        {
            patterns.pop();
            patterns.resize(patterns.len().max(call.args.len() + 1), last);
        }
        let (result, params) = patterns.split_first()?;
        if call.args.len() > params.len() || params.get(call.args.len()).is_some_and(|next| !next.optional) {
            return None;
        }
        match call.template_args {
            Some(&[TemplateValue::Type(ty)]) if patterns.iter().any(|any| any.component == Component::Given) => {
                bindings.given = Some(ty);
            }
            Some([_, ..]) if result.component != Component::Unchanged => return None,
            _ => {}
        }
        bindings.scalar = self.generic_scalar(params)?;
        bindings.shape = self.generic_shape(params)?;

        let mut args = Vec::with_capacity(call.args.len() + 1);
        for (pattern, &expr) in params.iter().zip(call.args) {
            let ty = self.pattern_type(pattern, &bindings, Some(self.program[expr].ty))?;
            args.push(Argument { expr, ty, direction: pattern.direction, role: pattern.role });
        }
        let result = self.pattern_type(result, &bindings, None)?;
        let result = self.apply_special_rules(intrinsic, result, &mut args)?;
        let mut score = 0;
        for arg in &args {
            score += self.ranking().argument(arg.expr, arg.ty, arg.direction)?;
        }
        Some(Fit { name, intrinsic, result, args, score })
    }

    /// The scalar that the generic patterns stand for.
    fn generic_scalar(&self, params: &[Pattern]) -> Option<Scalar> {
        let mut common: Option<Scalar> = None;
        let mut class = Component::Any;
        // A place that is passed by reference cannot be converted, so the arguments after it have no say.
        let mut is_fixed = false;
        for (pattern, &arg) in params.iter().zip(self.call.args) {
            if !pattern.component.is_generic() || pattern.direction == Direction::Out {
                continue;
            }
            let (own, _) = self.program.types.arithmetic(self.program[arg].ty)?;
            if is_fixed {
                continue;
            }
            common = Some(match common {
                None => own,
                Some(known) if known.is_literal() && own.is_literal() => known.max(own),
                Some(known) => known.common(own),
            });
            class = pattern.component;
            is_fixed = pattern.direction == Direction::Reference;
        }
        scalar_in_class(common.unwrap_or(Scalar::F32), class)
    }

    /// The shape that the generic patterns stand for.
    fn generic_shape(&self, params: &[Pattern]) -> Option<Shape> {
        let mut common = Shape::Scalar;
        for (pattern, &arg) in params.iter().zip(self.call.args) {
            if !has_generic_shape(pattern) || pattern.direction == Direction::Out {
                continue;
            }
            let (_, mut own) = self.program.types.arithmetic(self.program[arg].ty)?;
            if let (Extent::Vector, Shape::Matrix(..)) = (pattern.extent, own) {
                // Only a matrix of one row or one column passes for a vector.
                if own.grid().is_some() {
                    return None;
                }
                own = Shape::of_lanes(own.len());
            }
            common = common_shape(common, own)?;
        }
        Some(common)
    }

    /// The type that a pattern stands for. `actual` is the argument's type; the result has none.
    pub fn pattern_type(&mut self, pattern: &Pattern, bindings: &Bindings, actual: Option<TypeId>) -> Option<TypeId> {
        let types = &mut self.program.types;
        match pattern.component {
            Component::Void => Some(TypeId::VOID),
            Component::Element => Some(bindings.element),
            Component::Given => Some(bindings.given.or(actual.map(TypeId::concrete)).unwrap_or(TypeId::UINT)),
            Component::Unchanged | Component::Rest => Some(actual.map_or(TypeId::VOID, TypeId::concrete)),
            Component::Ray => Some(self.builtin_structs.get(BuiltinStruct::RayDesc, types, self.names)),
            Component::AccelerationStructure => Some(types.intern(Type::Object(Object::AccelerationStructure))),
            Component::LegacySampler => match types.object(actual?)? {
                Object::LegacySampler(_) | Object::Sampler { comparison: false } => actual,
                _ => None,
            },
            Component::Sampler(required) => {
                let compares = actual.and_then(|ty| types.object(ty)) == Some(Object::Sampler { comparison: true });
                Some(types.intern(Type::Object(Object::Sampler { comparison: required.unwrap_or(compares) })))
            }
            _ => self.numeric_pattern(pattern, bindings),
        }
    }

    fn numeric_pattern(&self, pattern: &Pattern, bindings: &Bindings) -> Option<TypeId> {
        let scalar = match pattern.component {
            Component::Exactly(scalar) if scalar.bits() != 16 || self.options.enable_16bit_types => scalar,
            Component::Exactly(Scalar::F16) if pattern.extent != Extent::Any => Scalar::Half,
            Component::Exactly(_) => return None,
            Component::Texel => {
                let (scalar, _) = bindings.element.numeric()?;
                scalar
            }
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

    /// The rules that the notation cannot say. Returns the result's type, or `None` if the call does not fit.
    fn apply_special_rules(&mut self, intrinsic: Intrinsic, result: TypeId, args: &mut [Argument]) -> Option<TypeId> {
        match intrinsic {
            Intrinsic::Matrix(MatrixOp::Mul) => self.product(args),
            Intrinsic::Matrix(op) => match args[0].ty.numeric()? {
                (scalar, Shape::Matrix(rows, columns)) if op == MatrixOp::Transpose => {
                    Some(TypeId::new(scalar, Shape::Matrix(columns, rows)))
                }
                (_, Shape::Matrix(rows, columns)) if rows == columns => Some(result),
                (scalar, shape) if shape.len() == 1 => Some(TypeId::scalar(scalar)),
                _ => None,
            },
            Intrinsic::Bits(Bits::AddUint64) => match args[0].ty.numeric()? {
                (_, Shape::Vector(2 | 4)) => Some(result),
                _ => None,
            },
            Intrinsic::Atomic(_) => {
                let (place_scalar, place_shape) = self.program[args[0].expr].ty.numeric()?;
                let (scalar, _) = args[0].ty.numeric()?;
                args[0].ty = TypeId::new(scalar, place_shape);
                (place_shape.len() == 1 && place_scalar.bits() >= 32).then_some(result)
            }
            Intrinsic::Buffer(BufferOp::RawAtomic(_, unsigned)) => {
                let ty = self.raw_atomic_type(unsigned, args[1])?;
                if let Some((scalar, _)) = ty.numeric()
                    && scalar.is_integer()
                {
                    for arg in &mut args[1..] {
                        arg.ty = ty;
                    }
                }
                Some(result)
            }
            Intrinsic::Vulkan(VulkanOp::Printf) => (args[0].ty == TypeId::STRING).then_some(result),
            Intrinsic::Vulkan(VulkanOp::PointerCast(to_base)) => self.pointer_cast(args[0].ty, to_base),
            _ => Some(result),
        }
    }

    /// The type in which an atomic method of a byte-address buffer works on `value`. It is as wide as `unsigned`.
    fn raw_atomic_type(&self, unsigned: Scalar, value: Argument) -> Option<TypeId> {
        let (param, _) = value.ty.numeric()?;
        if !param.is_integer() {
            return Some(value.ty);
        }
        // The buffer's words have no sign, so only a value that may be negative makes the operation signed.
        let given = &self.program[value.expr];
        let is_signed = match (&given.kind, given.ty.numeric()) {
            (&ExprKind::Constant(bits), Some((Scalar::LiteralInt, _))) => (bits as i64) < 0,
            (_, Some((scalar, _))) if scalar.is_float() => true,
            _ => param.is_signed(),
        };
        Some(TypeId::scalar(if is_signed { unsigned.signed() } else { unsigned }))
    }

    /// The result of a cast of `pointer` to the pointee and the alignment that the template arguments state.
    fn pointer_cast(&mut self, pointer: TypeId, to_base: bool) -> Option<TypeId> {
        let types = &mut self.program.types;
        let Type::Pointer(from, _) = types.get(pointer) else { return None };
        let (to, alignment) = match *self.call.template_args? {
            [TemplateValue::Type(to), TemplateValue::Value(_, alignment)] => (to, Some(alignment as u32)),
            [TemplateValue::Type(to), ..] => (to, None),
            _ => return None,
        };
        if to_base && types.path_to_base(from, to).is_none() {
            return None;
        }
        Some(types.intern(Type::Pointer(to, alignment)))
    }

    /// `mul`. Where the inner sizes differ, the larger operand is cut down.
    fn product(&self, args: &mut [Argument]) -> Option<TypeId> {
        use Shape::{Matrix, Vector};
        let (left_scalar, left) = self.program.types.arithmetic(self.program[args[0].expr].ty)?;
        let (right_scalar, right) = self.program.types.arithmetic(self.program[args[1].expr].ty)?;
        let scalar = match left_scalar.common(right_scalar).concrete() {
            Scalar::Bool => Scalar::I32,
            scalar => scalar,
        };
        let (left, right, result) = match (left, right) {
            (Shape::Scalar, other) | (other, Shape::Scalar) => (left, right, other),
            (Vector(m), Vector(n)) => (Vector(m.min(n)), Vector(m.min(n)), Shape::Scalar),
            (Vector(m), Matrix(n, columns)) => (Vector(m.min(n)), Matrix(m.min(n), columns), Vector(columns)),
            (Matrix(rows, m), Vector(n)) => (Matrix(rows, m.min(n)), Vector(m.min(n)), Vector(rows)),
            (Matrix(rows, m), Matrix(n, columns)) => {
                (Matrix(rows, m.min(n)), Matrix(m.min(n), columns), Matrix(rows, columns))
            }
        };
        args[0].ty = TypeId::new(scalar, left);
        args[1].ty = TypeId::new(scalar, right);
        Some(TypeId::new(scalar, result))
    }
}

/// Whether the arguments decide the pattern's shape.
#[inline(always)]
pub fn has_generic_shape(pattern: &Pattern) -> bool {
    matches!(pattern.extent, Extent::Any | Extent::Vector)
}

/// The scalar of `class` that arguments of type `scalar` are converted to.
fn scalar_in_class(scalar: Scalar, class: Component) -> Option<Scalar> {
    let converted = match class {
        Component::Float if scalar == Scalar::F64 => Scalar::F32,
        Component::Float | Component::AnyFloat if !scalar.is_float() => Scalar::F32,
        Component::Number | Component::Integer | Component::Wide(32) if scalar.is_bool() => Scalar::I32,
        Component::Integer if scalar.is_float() => Scalar::U32,
        Component::Wide(16) if scalar == Scalar::LiteralFloat => Scalar::F16,
        Component::Wide(16) if scalar == Scalar::LiteralInt => Scalar::I16,
        Component::Wide(32) if scalar.bits() == 16 => {
            scalar.common(if scalar.is_float() { Scalar::F32 } else { Scalar::I32 })
        }
        Component::Wide(bits) if scalar.concrete().bits() != bits => return None,
        _ => scalar.concrete(),
    };
    Some(converted)
}
