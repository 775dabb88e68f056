//! Rust types whose bytes lie exactly as a reflected type's do.
//!
//! A type has no implicit padding and accepts any bytes. Only a struct has padding at its end, and only as much
//! as there is space for, so a member that is packed into another's tail needs no special case.

mod bitfield;
mod glam;
mod measure;
mod plain;
mod scalar;
mod sequence;
mod struct_layout;
mod structure;
mod traits;
mod wrapper;

use hlsl_core::Code;
use hlsl_core::reflect::{Struct, Type};

use super::Result;
use super::definitions::{Definition, Definitions};
use super::names::{camel_case, type_identifier};
use super::text::{Lines, inline_code};
use crate::error::unplaced;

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
    const NONE: Self = Self { size: u32::MAX, align: 8 };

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
            Self::Value => "",
        }
    }
}

/// A struct or an enum of the shader's.
#[derive(Debug)]
pub(super) struct NamedType {
    pub(super) definition: Definition,
    /// What it was first defined for.
    pub(super) usage: Usage,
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
        self.structure(ty, Bounds::NONE)
    }

    /// The struct of a `cbuffer`'s own members, padded to `size`, with more associated `items`.
    pub(super) fn block(&mut self, name: &str, members: &Struct, size: u32, items: Lines) -> Result<RustType> {
        let mut layout = StructLayout::of_struct(&type_identifier(name), members, Bounds { size, ..Bounds::NONE });
        layout.summary = format!("The contents of {}.", inline_code(name));
        layout.items = items;
        self.declared_struct(&layout, Usage::Block)
    }

    /// The type of a structured buffer's elements, whose size is `stride`.
    pub(super) fn element(&mut self, ty: &Type, stride: u32) -> Result<RustType> {
        let bounds = Bounds::NONE.inner(stride, stride);
        if let Type::Struct(inner) = ty
            && inner.size < stride
        {
            let mut padded = inner.clone();
            padded.size = stride;
            return self.structure(&padded, bounds);
        }
        let element = self.rust_type(ty, bounds)?;
        Ok(if element.size < stride { self.padded(&element, stride) } else { element })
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
        self.declared_struct(&layout, self.usage)
    }

    fn declared_struct(&mut self, layout: &StructLayout<'_>, usage: Usage) -> Result<RustType> {
        let definition = self.define_struct(layout)?;
        let ty = RustType::of_definition(&definition, layout.size);
        self.declare(NamedType { definition, usage });
        Ok(ty)
    }

    fn declare(&mut self, ty: NamedType) {
        if self.declared.iter().all(|other| other.definition != ty.definition) {
            self.declared.push(ty);
        }
    }
}
