//! Types as the source would spell them.

use super::{InlineOperand, Object, Shape, Type, TypeId, Types};
use crate::reflect::Dimension;

impl Types {
    /// The name of `ty`, for messages and reflection.
    pub fn name(&self, ty: TypeId) -> String {
        let named = |name: &str, kind: &str| if name.is_empty() { format!("unnamed {kind}") } else { name.to_owned() };
        match self.get(ty) {
            Type::Error => "{unknown}".to_owned(),
            Type::Void => "void".to_owned(),
            Type::String => "string".to_owned(),
            Type::Numeric(scalar, Shape::Scalar) => scalar.name().to_owned(),
            Type::Numeric(scalar, Shape::Vector(lanes)) => format!("{}{lanes}", scalar.name()),
            Type::Numeric(scalar, Shape::Matrix(rows, columns)) => format!("{}{rows}x{columns}", scalar.name()),
            Type::Array(..) => {
                let mut name = self.name(self.innermost(ty));
                let mut array = ty;
                while let Type::Array(element, length) = self.get(array) {
                    match length {
                        Some(length) => name += &format!("[{length}]"),
                        None => name += "[]",
                    }
                    array = element;
                }
                name
            }
            Type::Struct(index) => named(&self.structs[index].name, "struct"),
            Type::Enum(index) => named(&self.enums[index].name, "enum"),
            Type::Object(object) => self.object_name(object),
            Type::Pointer(pointee, None) => format!("vk::BufferPointer<{}>", self.name(pointee)),
            Type::Pointer(pointee, Some(alignment)) => {
                format!("vk::BufferPointer<{}, {alignment}>", self.name(pointee))
            }
            Type::Inline(index) => format!("vk::SpirvType<{}>", self.inline(index).opcode),
            Type::Operand(InlineOperand::Type(ty)) => self.name(ty),
            Type::Operand(InlineOperand::Constant(scalar, bits) | InlineOperand::Literal(scalar, bits)) => {
                format!("vk::integral_constant<{}, {bits}>", scalar.name())
            }
        }
    }

    /// The name of a built-in object, with its template arguments.
    pub fn object_name(&self, object: Object) -> String {
        let of = |name: &str, element: TypeId| format!("{name}<{}>", self.name(element));
        match object {
            Object::Image(kind, element) => of(&kind.name(), element),
            Object::Sampler { comparison: false } => "SamplerState".to_owned(),
            Object::Sampler { comparison: true } => "SamplerComparisonState".to_owned(),
            Object::LegacySampler(dimension) => match dimension {
                None => "sampler",
                Some(Dimension::D1) => "sampler1D",
                Some(Dimension::D3) => "sampler3D",
                Some(Dimension::Cube) => "samplerCUBE",
                Some(_) => "sampler2D",
            }
            .to_owned(),
            Object::Structured { kind, element, .. } => of(&format!("{}StructuredBuffer", kind.prefix()), element),
            Object::Raw(kind) => format!("{}ByteAddressBuffer", kind.prefix()),
            Object::Constant { element, texture } => {
                of(if texture { "TextureBuffer" } else { "ConstantBuffer" }, element)
            }
            Object::AccelerationStructure => "RaytracingAccelerationStructure".to_owned(),
            Object::RayQuery(flags) => format!("RayQuery<{flags}>"),
            Object::Patch { output, element, length } => {
                format!("{}Patch<{}, {length}>", if output { "Output" } else { "Input" }, self.name(element))
            }
            Object::Stream(1, element) => of("PointStream", element),
            Object::Stream(2, element) => of("LineStream", element),
            Object::Stream(_, element) => of("TriangleStream", element),
            Object::Heap { sampler: false } => "ResourceDescriptorHeap".to_owned(),
            Object::Heap { sampler: true } => "SamplerDescriptorHeap".to_owned(),
            Object::HeapItem { sampler: false } => "ResourceDescriptorHeap[…]".to_owned(),
            Object::HeapItem { sampler: true } => "SamplerDescriptorHeap[…]".to_owned(),
            Object::Effect => "effect object".to_owned(),
        }
    }
}
