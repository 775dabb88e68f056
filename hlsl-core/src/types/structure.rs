//! The types that the source declares: structs, enums and types spelled in SPIR-V.

use std::rc::Rc;

use super::{Scalar, TypeId};
use crate::attribute::Annotations;
use crate::source::{Span, Symbol};

/// A `struct`, a `class` or an `interface`, or the members of a buffer.
#[derive(Clone, Debug, Default)]
pub struct Struct {
    /// With namespaces and template arguments.
    pub name: String,
    pub span: Span,
    pub fields: Vec<Field>,
    pub interfaces: Vec<TypeId>,
    pub is_interface: bool,
    /// Its closing brace has been seen.
    pub is_complete: bool,
    /// An error has kept some of its members from being declared.
    pub lacks_members: bool,
}

/// A piece of a struct's storage: a member, a base class, or an integer that bitfields share.
#[derive(Clone, Debug)]
pub struct Field {
    pub name: Symbol,
    pub span: Span,
    pub ty: TypeId,
    pub annotations: Annotations,
    pub is_base: bool,
    pub bitfields: Vec<Bitfield>,
    /// From `packoffset`, `register(cN)` or `[[vk::offset]]`.
    pub offset: Option<u32>,
    /// The offset comes from `register(cN)`.
    pub on_register: bool,
    /// The scalars of a uniform's initialiser.
    pub default: Option<Rc<[u64]>>,
}

impl Field {
    /// A plain member.
    pub fn new(name: Symbol, span: Span, ty: TypeId, annotations: Annotations) -> Self {
        Self {
            name,
            span,
            ty,
            annotations,
            is_base: false,
            bitfields: Vec::new(),
            offset: None,
            on_register: false,
            default: None,
        }
    }
}

/// Some of the bits of a [`Field`].
#[derive(Clone, Copy, Debug)]
pub struct Bitfield {
    pub name: Symbol,
    pub span: Span,
    pub ty: TypeId,
    /// Its lowest bit in the field.
    pub first: u32,
    pub width: u32,
}

/// An `enum`, with the scalar that holds it and its named values.
#[derive(Clone, Debug)]
pub struct Enum {
    pub name: String,
    /// Its name, or else its first enumerator.
    pub span: Span,
    pub scalar: Scalar,
    /// `enum class`, which converts only by a cast.
    pub scoped: bool,
    pub values: Vec<(Symbol, u64)>,
}

/// A `vk::SpirvType` or a `vk::SpirvOpaqueType`: the instruction that declares it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InlineType {
    pub opcode: u32,
    pub operands: Vec<InlineOperand>,
    /// An opaque type has none.
    pub layout: Option<InlineLayout>,
}

/// The size and alignment, in bytes, that a `vk::SpirvType` states.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InlineLayout {
    pub size: u32,
    pub align: u32,
}

/// An operand of an [`InlineType`]. A constant is given by id, a literal as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum InlineOperand {
    Type(TypeId),
    Constant(Scalar, u64),
    Literal(Scalar, u64),
}
