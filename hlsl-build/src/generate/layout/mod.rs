//! Rust types whose bytes lie exactly as a reflected type's do.
//!
//! A type has no implicit padding and accepts any bytes. Only a struct has padding at its end, and only as much
//! as there is space for, so a member that is packed into another's tail needs no special case.

mod bitfield;
mod conversion;
mod derive;
mod encase;
mod math;
mod measure;
mod plain;
mod scalar;
mod sequence;
mod struct_layout;
mod structure;
mod traits;
mod wrapper;

use std::sync::Arc;

use hlsl_core::Code;
use hlsl_core::reflect::{Scalar, Struct, Type};

use super::Result;
use super::definitions::{Definition, Definitions};
use super::memo::Fragment;
use super::names::{camel_case, type_identifier};
use super::text::{Lines, inline_code};
use crate::error::unplaced;
use crate::vertex_format::{Encoding, VertexFormat};

pub(super) use measure::tightly_packed;
pub(super) use plain::{Plain, plain_scalar};
pub(super) use struct_layout::{Field, StructLayout};

/// A Rust type that stores an HLSL type.
#[derive(Clone, Debug)]
pub(super) struct RustType {
    /// The type, as another definition writes it.
    pub(super) path: String,
    /// The type that it converts from and to, which is itself unless it is a wrapper.
    plain: Plain,
    is_wrapper: bool,
    size: u32,
    /// What stands for it in the name of a wrapper, such as `Float3`.
    label: String,
}

impl RustType {
    fn of_plain(plain: Plain, size: u32, label: String) -> Self {
        Self { path: plain.to_string(), plain, is_wrapper: false, size, label }
    }

    fn of_definition(definition: &Definition, size: u32) -> Self {
        Self::of_plain(Plain::Named(definition.sibling_path()), size, camel_case(&definition.name))
    }
}

/// The limits that a place in a buffer sets on the Rust type that is put there.
#[derive(Clone, Copy, Debug)]
struct Bounds {
    /// The bytes up to whatever comes next.
    size: u32,
    /// The greatest alignment that the place's address is sure to have.
    align: u32,
}

impl Bounds {
    /// The bounds of a value that is inside no other.
    const NONE: Self = Self { size: u32::MAX, align: 16 };

    /// The bounds of `size` bytes that lie at any multiple of `offset` from this place.
    fn inner(self, offset: u32, size: u32) -> Self {
        Self { size, align: 1 << (offset | self.align).trailing_zeros() }
    }
}

/// What a type is defined for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Usage {
    Uniform,
    Storage,
    PushConstants,
    ShaderRecord,
    /// A `cbuffer`'s own struct.
    Block,
    /// In a byte-address buffer.
    Raw,
    /// An element of a vertex buffer.
    Vertex,
    /// Outside any buffer.
    Value,
}

impl Usage {
    /// What is added to the type's name where a shader needs two layouts of it.
    pub(super) fn suffix(self) -> &'static str {
        match self {
            Self::Uniform => "Uniform",
            Self::Storage => "Storage",
            Self::PushConstants => "PushConstants",
            Self::ShaderRecord => "ShaderRecord",
            Self::Block => "Block",
            Self::Raw => "Raw",
            Self::Vertex => "Input",
            Self::Value => "",
        }
    }
}

/// A struct or an enum of the shader's.
#[derive(Clone, Debug)]
pub(super) struct NamedType {
    pub(super) definition: Definition,
    /// What it was first defined for.
    pub(super) usage: Usage,
    pub(super) origin: Origin,
    /// Whether it is all that some buffer holds, or one of its elements.
    pub(super) is_whole: bool,
}

/// What says which file a type belongs to.
#[derive(Clone, Debug)]
pub(super) enum Origin {
    Struct {
        file: String,
    },
    /// An enum is looked up by its name in the source.
    Enum {
        name: String,
    },
    /// A struct without a name, or the loose uniforms.
    Unnamed,
}

/// Defines the types of one shader, and lists those that its module names.
pub(super) struct Types<'a, 'job> {
    pub(super) definitions: &'a mut Definitions<'job>,
    /// What the types that are defined next are for.
    pub(super) usage: Usage,
    declared: Vec<NamedType>,
    wrappers: Vec<Definition>,
}

impl<'a, 'job> Types<'a, 'job> {
    /// No types yet. Their code will go into `definitions`.
    pub(super) fn new(definitions: &'a mut Definitions<'job>) -> Self {
        Self { definitions, usage: Usage::Value, declared: Vec::new(), wrappers: Vec::new() }
    }

    /// The shader's structs and enums that have been defined, each once.
    pub(super) fn declared(&self) -> &[NamedType] {
        &self.declared
    }

    /// The wrappers that have been defined, each once.
    pub(super) fn wrappers(&self) -> &[Definition] {
        &self.wrappers
    }

    /// Adds the types of `fragment`, and its definitions.
    pub(super) fn absorb(&mut self, fragment: &Arc<Fragment>) {
        self.definitions.absorb(fragment);
        for ty in &fragment.declared {
            match self.declared.iter_mut().find(|other| other.definition == ty.definition) {
                Some(other) => other.is_whole |= ty.is_whole,
                None => self.declared.push(ty.clone()),
            }
        }
        for wrapper in &fragment.wrappers {
            if !self.wrappers.contains(wrapper) {
                self.wrappers.push(wrapper.clone());
            }
        }
    }

    /// The plain form of a value that is in no buffer, unless it holds a struct.
    pub(super) fn plain(&mut self, ty: &Type) -> Option<Plain> {
        match ty {
            Type::Scalar(scalar) => Some(Plain::scalar(*scalar)),
            Type::Enum(enumeration) => Some(self.enumeration(enumeration).plain),
            Type::Vector(scalar, lanes) => Some(Plain::scalar(*scalar).array(*lanes)),
            Type::Matrix(matrix) => Some(Plain::scalar(matrix.scalar).array(matrix.rows).array(matrix.columns)),
            Type::Array { element, length, .. } => Some(self.plain(element)?.array(*length)),
            _ => None,
        }
    }

    /// The type of a struct that is all that a buffer holds.
    pub(super) fn whole_struct(&mut self, ty: &Struct) -> Result<RustType> {
        let whole = self.structure(ty, Bounds::NONE)?;
        Ok(self.mark_whole(whole))
    }

    /// The struct of a `cbuffer`'s own members, padded to `size`, with more associated `items`.
    pub(super) fn block(&mut self, name: &str, members: &Struct, size: u32, items: Lines) -> Result<RustType> {
        let mut layout = StructLayout::of_struct(&type_identifier(name), members, Bounds { size, ..Bounds::NONE });
        layout.summary = format!("The contents of {}.", inline_code(name));
        layout.items = items;
        let whole = self.declared_struct(&layout, name, Usage::Block)?;
        Ok(self.mark_whole(whole))
    }

    /// The type of a structured buffer's elements, whose size is `stride`.
    pub(super) fn element(&mut self, ty: &Type, stride: u32) -> Result<RustType> {
        let bounds = Bounds::NONE.inner(stride, stride);
        if let Type::Struct(inner) = ty
            && inner.size < stride
        {
            let mut padded = inner.clone();
            padded.size = stride;
            return self.element(&Type::Struct(padded), stride);
        }
        let element = self.rust_type(ty, bounds)?;
        Ok(if element.size < stride { self.padded(&element, stride) } else { self.mark_whole(element) })
    }

    /// The type of a field that holds a vertex attribute in `format`.
    pub(super) fn attribute(&mut self, format: VertexFormat) -> RustType {
        let (encoding, bits, lanes) = match format {
            VertexFormat::Lanes { encoding, bits, lanes } => (encoding, bits, lanes),
            VertexFormat::Unorm8x4Bgra => (Encoding::Unorm, 8, 4),
            VertexFormat::Unorm10_10_10_2 => (Encoding::Uint, 32, 1),
        };
        let is_signed = matches!(encoding, Encoding::Snorm | Encoding::Sint);
        let scalar = match (bits, encoding) {
            (8, _) => {
                let byte = Plain::Primitive(if is_signed { "i8" } else { "u8" });
                return RustType::of_plain(if lanes == 1 { byte } else { byte.array(lanes) }, lanes, String::new());
            }
            (16, Encoding::Float) => Scalar::F16,
            (16, _) if is_signed => Scalar::I16,
            (16, _) => Scalar::U16,
            (_, Encoding::Float) => Scalar::F32,
            _ if is_signed => Scalar::I32,
            _ => Scalar::U32,
        };
        let bounds = Bounds { align: 4, ..Bounds::NONE };
        if lanes == 1 { self.scalar(scalar, bounds) } else { self.vector(scalar, lanes, bounds) }
    }

    fn mark_whole(&mut self, ty: RustType) -> RustType {
        if let Some(declared) = self.declared.iter_mut().rfind(|each| each.definition.sibling_path() == ty.path) {
            declared.is_whole = true;
        }
        ty
    }

    fn rust_type(&mut self, ty: &Type, bounds: Bounds) -> Result<RustType> {
        match ty {
            Type::Scalar(scalar) => Ok(self.scalar(*scalar, bounds)),
            Type::Vector(scalar, lanes) => Ok(self.vector(*scalar, *lanes, bounds)),
            Type::Matrix(matrix) => Ok(self.matrix(matrix, bounds)),
            Type::Array { element, length, stride } => self.array(element, *length, *stride, bounds),
            Type::Struct(inner) => self.structure(inner, bounds),
            Type::Enum(enumeration) => {
                let aligned = self.enumeration(enumeration);
                Ok(self.within_alignment(aligned, bounds))
            }
            _ => Err(Box::new(unplaced(Code::Layout, format!("{ty:?} has no Rust form"), None))),
        }
    }

    fn structure(&mut self, ty: &Struct, bounds: Bounds) -> Result<RustType> {
        let aligned_size = ty.size.next_multiple_of(measure::struct_alignment(ty).min(bounds.align));
        let size = if aligned_size <= bounds.size { aligned_size } else { ty.size.min(bounds.size) };
        let name = if ty.name.is_empty() { "Unnamed" } else { &ty.name };
        let mut layout = StructLayout::of_struct(&type_identifier(name), ty, Bounds { size, ..bounds });
        layout.summary = format!("The shader's {}.", inline_code(name));
        self.declared_struct(&layout, &ty.name, self.usage)
    }

    fn declared_struct(&mut self, layout: &StructLayout<'_>, source_name: &str, usage: Usage) -> Result<RustType> {
        let definition = self.define_struct(layout)?;
        let ty = RustType::of_definition(&definition, layout.size);
        let origin = match source_name {
            "" | "$Globals" => Origin::Unnamed,
            _ => Origin::Struct { file: layout.declared_at.file.clone() },
        };
        self.declare(NamedType { definition, usage, origin, is_whole: false });
        Ok(ty)
    }

    fn declare(&mut self, ty: NamedType) {
        if self.declared.iter().all(|other| other.definition != ty.definition) {
            self.declared.push(ty);
        }
    }
}
