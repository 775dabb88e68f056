//! Reads the types that a module declares.

use spirv::{Dim, ImageFormat, Op, StorageClass};

use super::Operand::{self, Literal, Ref};
use super::{Id, Module};
use crate::types::Scalar;

/// The operands of an `OpTypeImage`.
#[derive(Clone, Copy)]
pub struct ImageType {
    /// The type of each of a texel's components.
    pub component: Id,
    pub dimension: Dim,
    /// It is known to hold depths.
    pub is_depth: bool,
    pub is_arrayed: bool,
    pub is_multisampled: bool,
    /// It is read and written without a sampler.
    pub is_storage: bool,
    pub format: ImageFormat,
}

impl ImageType {
    /// The position of the operand that says whether it holds depths.
    pub const DEPTH_OPERAND: usize = 2;

    fn decode(operands: &[Operand]) -> Option<Self> {
        let &[Ref(component), Literal(dimension), depth, arrayed, multisampled, usage, Literal(format), ..] = operands
        else {
            return None;
        };
        Some(Self {
            component,
            dimension: Dim::from_u32(dimension)?,
            is_depth: depth == Literal(1),
            is_arrayed: arrayed == Literal(1),
            is_multisampled: multisampled == Literal(1),
            is_storage: usage == Literal(2),
            format: ImageFormat::from_u32(format)?,
        })
    }
}

impl Module {
    /// The type that a pointer points to.
    pub fn pointee(&self, pointer: Id) -> Id {
        self.operand(self.type_of(pointer), 1)
    }

    /// The storage class that a value points into, if it is a pointer.
    pub fn storage_class(&self, pointer: Id) -> Option<StorageClass> {
        let ty = self.type_of(pointer);
        if self.op(ty) != Op::TypePointer {
            return None;
        }
        StorageClass::from_u32(self.operands(ty).first()?.word())
    }

    /// The type of a struct's member. For an array, a matrix or a vector, that of every member.
    pub fn member_type(&self, ty: Id, index: u32) -> Id {
        let position = if self.op(ty) == Op::TypeStruct { index as usize } else { 0 };
        self.operand(ty, position)
    }

    /// The type of the member that an index of an access chain selects.
    pub fn indexed_type(&self, ty: Id, index: Id) -> Id {
        if self.op(ty) != Op::TypeStruct {
            return self.operand(ty, 0);
        }
        let Some(member) = self.value(index) else {
            self.note_broken("a struct is indexed by something that is not a constant");
            return Id::NONE;
        };
        self.operand(ty, member as usize)
    }

    /// The number of members of a composite type, if it is known.
    pub fn member_count(&self, ty: Id) -> Option<u32> {
        match self.op(ty) {
            Op::TypeStruct => Some(self.operands(ty).len() as u32),
            Op::TypeArray => Some(self.value(self.operand(ty, 1))? as u32),
            Op::TypeVector | Op::TypeMatrix => Some(self.operands(ty).get(1)?.word()),
            _ => None,
        }
    }

    /// What a type says of its images, if it is an image type.
    pub fn image_type(&self, ty: Id) -> Option<ImageType> {
        if self.op(ty) == Op::TypeImage { ImageType::decode(self.operands(ty)) } else { None }
    }

    /// The same, if it is the variable of an image or of an array of them.
    pub fn image_type_of_variable(&self, id: Id) -> Option<ImageType> {
        if self.op(id) != Op::Variable {
            return None;
        }
        let held = self.pointee(id);
        self.image_type(if self.is_descriptor_array(id) { self.member_type(held, 0) } else { held })
    }

    /// Whether the values of a type are descriptors.
    pub fn is_opaque(&self, ty: Id) -> bool {
        matches!(self.op(ty), Op::TypeImage | Op::TypeSampler | Op::TypeSampledImage | Op::TypeAccelerationStructureKHR)
    }

    /// Whether a type has a scalar that is `wanted`, in any of its members.
    pub fn has_scalar(&self, ty: Id, wanted: fn(Scalar) -> bool) -> bool {
        match self.op(ty) {
            Op::TypeStruct => self.references(ty).any(|member| self.has_scalar(member, wanted)),
            Op::TypeArray | Op::TypeRuntimeArray | Op::TypeMatrix => self.has_scalar(self.member_type(ty, 0), wanted),
            _ => self.inst(ty).lanes > 0 && wanted(self.inst(ty).scalar),
        }
    }

    /// Whether a type is made of numbers alone, so that it has a null.
    pub(super) fn is_plain(&self, ty: Id) -> bool {
        match self.op(ty) {
            Op::TypeStruct => self.references(ty).all(|member| self.is_plain(member)),
            Op::TypeArray | Op::TypeMatrix => self.is_plain(self.operand(ty, 0)),
            _ => self.inst(ty).lanes > 0,
        }
    }
}
