//! The built-in types, and the template arguments that each takes.

use crate::attribute::Annotations;
use crate::check::Checker;
use crate::check::name::scope::{Entity, Kind, ScopeId};
use crate::check::template::TemplateValue::{self, Type as T, Value as V};
use crate::diagnostic::Code;
use crate::source::Span;
use crate::syntax::ast::{Name, TemplateArg};
use crate::types::{BuiltinType as B, Field, ImageKind, InlineOperand, Object, Scalar, Shape, Struct};
use crate::types::{Type, TypeId};

const FLOAT3: TypeId = TypeId::new(Scalar::F32, Shape::Vector(3));
const FLOAT4: TypeId = TypeId::new(Scalar::F32, Shape::Vector(4));

const STRUCTS: [(&str, &[(&str, TypeId)]); 2] = [
    ("RayDesc", &[("Origin", FLOAT3), ("TMin", TypeId::FLOAT), ("Direction", FLOAT3), ("TMax", TypeId::FLOAT)]),
    ("BuiltInTriangleIntersectionAttributes", &[("barycentrics", TypeId::new(Scalar::F32, Shape::Vector(2)))]),
];

impl<'a> Checker<'a> {
    pub fn builtin_type(&mut self, builtin: B, name: Name, args: Option<&'a [TemplateArg]>) -> TypeId {
        let span = name.span;
        match (builtin, args) {
            (B::Numeric(scalar, shape), None) => return TypeId::new(scalar, shape),
            (B::Unsupported, _) => {
                let message = format!("Vulkan has no equivalent of `{}`", self.text(name.symbol));
                self.error(Code::Unsupported, span, message);
                return TypeId::ERROR;
            }
            _ => {}
        }
        let args = args.unwrap_or_default();
        let Some((values, modifiers)) = self.template_values(args) else { return TypeId::ERROR };
        let ty = match (builtin, &values[..]) {
            (B::Void, []) => return TypeId::VOID,
            (B::String, []) => return TypeId::STRING,
            (B::RayDesc, []) => return self.ray_type(),
            (B::TriangleAttributes, []) => return self.builtin_struct(1),
            (B::Vector | B::Matrix, _) => return self.shaped_type(builtin == B::Matrix, &values, span),
            (B::Object(object), []) => Type::Object(object),
            (B::Image(kind), []) => Type::Object(Object::Image(kind, FLOAT4)),
            (B::Image(kind), &[T(element)]) => return self.image_type(kind, element, span),
            (B::Image(kind), &[T(element), V(..)]) if kind.multisampled => return self.image_type(kind, element, span),
            (B::Structured(kind), &[T(element)]) => {
                if !self.require_data(element, "a structured buffer", span) {
                    return TypeId::ERROR;
                }
                Type::Object(Object::Structured { kind, element, row_major: self.is_row_major(modifiers) })
            }
            (B::Constant { texture }, &[T(element)]) => {
                if self.types().structure(element).is_none() {
                    return self.fail_type(span, format!("`{}` holds a struct", self.text(name.symbol)));
                } else if !self.require_data(element, "a constant buffer", span) {
                    return TypeId::ERROR;
                }
                Type::Object(Object::Constant { element, texture })
            }
            (B::Patch { output }, &[T(element), V(_, length @ 1..=32)]) => {
                Type::Object(Object::Patch { output, element, length: length as u32 })
            }
            (B::Stream(vertices), &[T(element)]) => Type::Object(Object::Stream(vertices, element)),
            (B::RayQuery, &[V(_, flags)] | &[V(_, flags), V(..)]) => Type::Object(Object::RayQuery(flags as u32)),
            (B::BufferPointer, &[T(pointee)]) => Type::Pointer(pointee, None),
            (B::BufferPointer, &[T(pointee), V(_, align)]) if (align as u32).is_power_of_two() => {
                Type::Pointer(pointee, Some(align as u32))
            }
            (B::IntegralConstant, &[T(ty), V(from, bits)]) if self.types().arithmetic(ty).is_some() => {
                let scalar_of = |ty| self.types().arithmetic(ty).map_or(Scalar::U32, |it| it.0);
                let bits = crate::fold::convert(scalar_of(from), scalar_of(ty), bits);
                Type::Operand(InlineOperand::Constant(scalar_of(ty), bits))
            }
            (B::Literal, &[T(ty)]) => match self.types().get(ty) {
                Type::Operand(InlineOperand::Constant(scalar, bits)) => {
                    Type::Operand(InlineOperand::Literal(scalar, bits))
                }
                _ => return self.fail_type(span, "`vk::Literal` takes a `vk::integral_constant`"),
            },
            (B::SpirvType { opaque: true }, [V(_, opcode), operands @ ..]) => {
                return self.inline_type(*opcode, operands, None, span);
            }
            (B::SpirvType { opaque: false }, [V(_, opcode), V(_, size), V(_, align), operands @ ..]) => {
                return self.inline_type(*opcode, operands, Some((*size as u32, *align as u32)), span);
            }
            (B::ExtResultId, &[T(ty)]) => return ty,
            (B::ExtType, &[V(_, number)]) => return self.numbered_type(number as u32, span).ty,
            _ => return self.fail_type(span, format!("wrong template arguments for `{}`", self.text(name.symbol))),
        };
        self.program.types.intern(ty)
    }

    fn shaped_type(&mut self, matrix: bool, values: &[TemplateValue], span: Span) -> TypeId {
        let (element, sizes) = match values {
            [T(element), sizes @ ..] => (element.numeric(), sizes),
            [] => (TypeId::FLOAT.numeric(), values),
            _ => (None, values),
        };
        let Some((scalar, Shape::Scalar)) = element else {
            return self.fail_type(span, "a vector or a matrix is made of scalars");
        };
        let size = |index: usize| match sizes.get(index) {
            None => Some(4),
            Some(&V(_, size @ 1..=4)) => Some(size as u8),
            Some(_) => None,
        };
        match (matrix, size(0), size(1)) {
            (false, Some(lanes), _) if sizes.len() <= 1 => TypeId::new(scalar, Shape::Vector(lanes)),
            (true, Some(rows), Some(columns)) if sizes.len() <= 2 => TypeId::new(scalar, Shape::Matrix(rows, columns)),
            _ => self.fail_type(span, "the sizes of a vector or a matrix are from 1 to 4"),
        }
    }

    fn image_type(&mut self, kind: ImageKind, element: TypeId, span: Span) -> TypeId {
        let mut leaves = Vec::new();
        if self.types().contents(element).leaves <= 4 {
            self.types().leaves(element, &mut leaves);
        }
        if !leaves.first().is_some_and(|first| first.is_numeric() && leaves.iter().all(|leaf| leaf == first)) {
            let message =
                format!("a texel is up to four scalars of one type, which `{}` is not", self.type_name(element));
            return self.fail_type(span, message);
        }
        match self.types().arithmetic(element) {
            Some((scalar, shape)) if scalar.bytes() * shape.len() > 16 => {
                return self.fail_type(
                    span,
                    format!("a texel has at most 16 bytes, which `{}` exceeds", self.type_name(element)),
                );
            }
            Some((_, Shape::Scalar | Shape::Vector(_))) => {}
            _ => self.needs_legacy(span, "a texel is a scalar or a vector"),
        }
        self.program.types.intern(Type::Object(Object::Image(kind, element)))
    }

    /// Whether the type can lie in memory.
    pub fn require_data(&mut self, ty: TypeId, holder: &str, span: Span) -> bool {
        if self.types().contents(ty).has_objects {
            self.error(
                Code::InvalidType,
                span,
                format!("{holder} cannot hold the resources in `{}`", self.type_name(ty)),
            );
            return false;
        }
        self.require_complete(ty, span)
    }

    pub fn ray_type(&mut self) -> TypeId {
        self.builtin_struct(0)
    }

    fn builtin_struct(&mut self, which: usize) -> TypeId {
        if let Some(ty) = self.builtin_structs[which] {
            return ty;
        }
        let (name, fields) = STRUCTS[which];
        let ty =
            self.program.types.add_struct(Struct { name: name.to_owned(), is_complete: true, ..Struct::default() });
        let scope = self.scopes.add(Kind::Members(ty), ScopeId::GLOBAL, name);
        for &(name, field_type) in fields {
            let (name, span) = (self.names.intern(name), Span::default());
            let index = self.program.types.add_field(ty, Field::new(name, span, field_type, Annotations::default()));
            self.scopes.declare(scope, name, span, Entity::Field { owner: ty, index, bitfield: None });
        }
        self.builtin_structs[which] = Some(ty);
        ty
    }
}
