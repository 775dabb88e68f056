//! The built-in types, and the template arguments that each takes.

use crate::check::Checker;
use crate::check::template::TemplateValue::{self, Type as Ty, Value};
use crate::check::type_expr::builtin_struct::BuiltinStruct;
use crate::check::type_expr::is_row_major;
use crate::diagnostic::Code;
use crate::fold;
use crate::source::Span;
use crate::syntax::ast::{Name, TemplateArg};
use crate::types::{BuiltinType, ImageKind, InlineLayout, InlineOperand, Object, Scalar, Shape, Type, TypeId};

const FLOAT4: TypeId = TypeId::new(Scalar::F32, Shape::Vector(4));

impl<'a> Checker<'a> {
    /// The type that a built-in name makes with these template arguments.
    pub fn builtin_type(&mut self, builtin: BuiltinType, name: Name, args: Option<&'a [TemplateArg]>) -> TypeId {
        let span = name.span;
        match (builtin, args) {
            (BuiltinType::Numeric(scalar, shape), None) => return TypeId::new(scalar, shape),
            (BuiltinType::Unsupported, _) => {
                let message = format!("Vulkan has no equivalent of `{}`", self.text(name.symbol));
                self.error(Code::Unsupported, span, message);
                return TypeId::ERROR;
            }
            _ => {}
        }
        let args = args.unwrap_or_default();
        let Some((values, modifiers)) = self.template_values(args) else { return TypeId::ERROR };
        let ty = match (builtin, &values[..]) {
            (BuiltinType::Void, []) => return TypeId::VOID,
            (BuiltinType::String, []) => return TypeId::STRING,
            (BuiltinType::RayDesc, []) => return self.builtin_struct(BuiltinStruct::RayDesc),
            (BuiltinType::TriangleAttributes, []) => return self.builtin_struct(BuiltinStruct::TriangleAttributes),
            (BuiltinType::Vector | BuiltinType::Matrix, _) => match vector_or_matrix(builtin, &values) {
                Ok(ty) => return ty,
                Err(problem) => return self.fail_type(span, problem),
            },
            (BuiltinType::Object(object), []) => Type::Object(object),
            (BuiltinType::Image(kind), []) => Type::Object(Object::Image(kind, FLOAT4)),
            (BuiltinType::Image(kind), &[Ty(element)]) => return self.image_type(kind, element, span),
            (BuiltinType::Image(kind), &[Ty(element), Value(..)]) if kind.multisampled => {
                return self.image_type(kind, element, span);
            }
            (BuiltinType::Structured(kind), &[Ty(element)]) => {
                if !self.require_data(element, "a structured buffer", span) {
                    return TypeId::ERROR;
                }
                Type::Object(Object::Structured { kind, element, row_major: is_row_major(modifiers, self.options) })
            }
            (BuiltinType::Constant { texture }, &[Ty(element)]) => {
                if self.types().structure(element).is_none() {
                    return self.fail_type(span, format!("`{}` holds a struct", self.text(name.symbol)));
                }
                if !self.require_data(element, "a constant buffer", span) {
                    return TypeId::ERROR;
                }
                Type::Object(Object::Constant { element, texture })
            }
            (BuiltinType::Patch { output }, &[Ty(element), Value(_, length @ 1..=32)]) => {
                Type::Object(Object::Patch { output, element, length: length as u32 })
            }
            (BuiltinType::Stream(vertices), &[Ty(element)]) => Type::Object(Object::Stream(vertices, element)),
            (BuiltinType::RayQuery, &[Value(_, flags)] | &[Value(_, flags), Value(..)]) => {
                Type::Object(Object::RayQuery(flags as u32))
            }
            (BuiltinType::BufferPointer, &[Ty(pointee)]) => Type::Pointer(pointee, None),
            (BuiltinType::BufferPointer, &[Ty(pointee), Value(_, align)]) if (align as u32).is_power_of_two() => {
                Type::Pointer(pointee, Some(align as u32))
            }
            (BuiltinType::IntegralConstant, &[Ty(ty), Value(from, bits)]) => {
                let (Some((source, _)), Some((target, _))) =
                    (self.types().arithmetic(from), self.types().arithmetic(ty))
                else {
                    return self.wrong_template_arguments(name);
                };
                Type::Operand(InlineOperand::Constant(target, fold::convert(source, target, bits)))
            }
            (BuiltinType::Literal, &[Ty(ty)]) => match self.types().get(ty) {
                Type::Operand(InlineOperand::Constant(scalar, bits)) => {
                    Type::Operand(InlineOperand::Literal(scalar, bits))
                }
                _ => return self.fail_type(span, "`vk::Literal` takes a `vk::integral_constant`"),
            },
            (BuiltinType::SpirvType { opaque: true }, [Value(_, opcode), operands @ ..]) => {
                return self.inline_type(*opcode, operands, None, span);
            }
            (
                BuiltinType::SpirvType { opaque: false },
                [Value(_, opcode), Value(_, size), Value(_, align), operands @ ..],
            ) => {
                let layout = InlineLayout { size: *size as u32, align: *align as u32 };
                return self.inline_type(*opcode, operands, Some(layout), span);
            }
            (BuiltinType::ExtResultId, &[Ty(ty)]) => return ty,
            (BuiltinType::ExtType, &[Value(_, number)]) => {
                return self.numbered_types.get(number as u32, span, &mut self.program.types);
            }
            _ => return self.wrong_template_arguments(name),
        };
        self.program.types.intern(ty)
    }

    fn wrong_template_arguments(&mut self, name: Name) -> TypeId {
        self.fail_type(name.span, format!("wrong template arguments for `{}`", self.text(name.symbol)))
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
                let message = format!("a texel has at most 16 bytes, which `{}` exceeds", self.type_name(element));
                return self.fail_type(span, message);
            }
            Some((_, Shape::Scalar | Shape::Vector(_))) => {}
            _ => self.needs_legacy(span, "a texel is a scalar or a vector"),
        }
        self.program.types.intern(Type::Object(Object::Image(kind, element)))
    }

    /// Whether the type can lie in memory. If not, that has been reported, with `holder` as the name of the memory.
    pub fn require_data(&mut self, ty: TypeId, holder: &str, span: Span) -> bool {
        if self.types().contents(ty).has_objects {
            let message = format!("{holder} cannot hold the resources in `{}`", self.type_name(ty));
            self.error(Code::InvalidType, span, message);
            return false;
        }
        self.require_complete(ty, span)
    }

    fn builtin_struct(&mut self, which: BuiltinStruct) -> TypeId {
        self.builtin_structs.declare(which, &mut self.program.types, self.names, &mut self.scopes)
    }
}

/// `vector<T, N>` or `matrix<T, R, C>`. What is left out is `float` or 4.
fn vector_or_matrix(builtin: BuiltinType, values: &[TemplateValue]) -> Result<TypeId, &'static str> {
    let element = match values.first() {
        None => TypeId::FLOAT.numeric(),
        Some(Ty(element)) => element.numeric(),
        Some(_) => None,
    };
    let Some((scalar, Shape::Scalar)) = element else { return Err("a vector or a matrix is made of scalars") };
    const WRONG_SIZE: &str = "the sizes of a vector or a matrix are from 1 to 4";
    let size = |index: usize| match values.get(index) {
        None => Ok(4),
        Some(&Value(_, size @ 1..=4)) => Ok(size as u8),
        Some(_) => Err(WRONG_SIZE),
    };
    match builtin {
        BuiltinType::Vector if values.len() <= 2 => Ok(TypeId::new(scalar, Shape::Vector(size(1)?))),
        BuiltinType::Matrix if values.len() <= 3 => Ok(TypeId::new(scalar, Shape::Matrix(size(1)?, size(2)?))),
        _ => Err(WRONG_SIZE),
    }
}
