//! Rust types whose bytes lie exactly as a reflected type's do.
//!
//! A type has no implicit padding and accepts any bytes. Only a struct has padding at its end, and only as much
//! as there is room for, so a member that is packed into another's tail needs no special case.

mod bitfield;
mod glam;
mod measure;
mod record;
mod scalar;
mod sequence;
mod traits;
mod wrapper;

use hlsl_core::Code;
use hlsl_core::reflect::{Block, Struct, Type};

use super::Result;
use super::names::{camel_case, type_identifier};
use super::shared::{Definition, Shared};
use super::text::code;

pub(super) use measure::tightly_packed;
pub(super) use record::{Field, Record};
pub(super) use scalar::plain_scalar;

/// A Rust type that stores an HLSL type.
#[derive(Clone, Debug)]
pub(super) struct Stored {
    /// The type, as another definition writes it.
    pub(super) rust: String,
    /// The type that it converts from and to, which may be itself.
    plain: String,
    size: u32,
    /// What stands for it in the name of a wrapper, such as `Float3`.
    label: String,
}

impl Stored {
    fn of_plain(rust: String, size: u32, label: String) -> Self {
        Self { plain: rust.clone(), rust, size, label }
    }

    fn is_plain(&self) -> bool {
        self.rust == self.plain
    }
}

/// What a place allows of the type that is put in it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Room {
    /// The bytes up to whatever comes next.
    size: u32,
    /// The greatest alignment.
    align: u32,
}

impl Room {
    pub(super) const ANY: Self = Self { size: u32::MAX, align: 8 };

    /// `size` bytes at any multiple of `step` from here.
    fn at(self, step: u32, size: u32) -> Self {
        Self { size, align: 1 << (step | self.align).trailing_zeros() }
    }
}

/// Why a type is defined, which decides its suffix where a shader needs two layouts of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Uniform,
    Storage,
    PushConstants,
    ShaderRecord,
    /// A `cbuffer`'s own struct.
    Block,
    /// Outside any buffer.
    Value,
    Wrapper,
}

/// A type that the shader's module names.
#[derive(Debug)]
pub(super) struct Export {
    pub(super) definition: Definition,
    pub(super) role: Role,
}

/// Defines the types of one shader.
pub(super) struct Types<'a, 'job> {
    pub(super) shared: &'a mut Shared<'job>,
    /// The role of the types that are defined next.
    pub(super) role: Role,
    exports: Vec<Export>,
}

impl<'a, 'job> Types<'a, 'job> {
    pub(super) fn new(shared: &'a mut Shared<'job>) -> Self {
        Self { shared, role: Role::Value, exports: Vec::new() }
    }

    pub(super) fn into_exports(self) -> Vec<Export> {
        self.exports
    }

    fn export(&mut self, definition: Definition, role: Role) {
        if self.exports.iter().all(|export| export.definition != definition) {
            self.exports.push(Export { definition, role });
        }
    }

    fn stored(&mut self, ty: &Type, room: Room) -> Result<Stored> {
        match ty {
            Type::Scalar(scalar) => Ok(self.scalar(*scalar, room)),
            Type::Vector(scalar, lanes) => Ok(self.vector(*scalar, *lanes, room)),
            Type::Matrix(matrix) => Ok(self.matrix(matrix, room)),
            Type::Array { element, length, stride } => self.array(element, *length, *stride, room),
            Type::Struct(inner) => self.structure(inner, room),
            Type::Enum(enumeration) => {
                let stored = self.enumeration(enumeration);
                Ok(self.within_alignment(stored, room))
            }
            _ => Err(Box::new(crate::error::unplaced(Code::Layout, format!("{ty:?} has no Rust form"), None))),
        }
    }

    pub(super) fn structure(&mut self, ty: &Struct, room: Room) -> Result<Stored> {
        let aligned = ty.size.next_multiple_of(measure::struct_alignment(ty).min(room.align));
        let size = if aligned <= room.size { aligned } else { ty.size.min(room.size) };
        let name = if ty.name.is_empty() { "Unnamed" } else { &ty.name };
        let mut record = Record::of_struct(&type_identifier(name), ty, Room { size, ..room });
        record.summary = format!("The shader's {}.", code(name));
        self.exported_record(&record, self.role)
    }

    /// The struct of a `cbuffer`'s own members, padded to `size`, with more associated `items`.
    pub(super) fn block(&mut self, name: &str, block: &Block, size: u32, items: String) -> Result<Stored> {
        let mut record = Record::of_struct(&type_identifier(name), &block.ty, Room { size, ..Room::ANY });
        record.summary = format!("The contents of {}.", code(name));
        record.items = items;
        self.exported_record(&record, Role::Block)
    }

    /// The type of a structured buffer's elements, whose size is `stride`.
    pub(super) fn element(&mut self, ty: &Type, stride: u32) -> Result<Stored> {
        let room = Room::ANY.at(stride, stride);
        match ty {
            Type::Struct(inner) if inner.size < stride => {
                let mut padded = inner.clone();
                padded.size = stride;
                self.structure(&padded, room)
            }
            _ => {
                let stored = self.stored(ty, room)?;
                Ok(if stored.size < stride { self.padded(&stored, stride) } else { stored })
            }
        }
    }

    fn exported_record(&mut self, record: &Record<'_>, role: Role) -> Result<Stored> {
        let (definition, size) = self.record(record)?;
        let stored = Stored::of_plain(definition.sibling_path(), size, camel_case(&definition.name));
        self.export(definition, role);
        Ok(stored)
    }
}
