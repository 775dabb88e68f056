//! Sizes, offsets and strides as a module's decorations state them.
//!
//! `groupshared` memory has no such decorations. There each scalar or vector gets whole words of its own.

use rustc_hash::FxHashMap;
use spirv::{Decoration, Op};

use crate::ir::{Id, Module};
use crate::target::wgpu::Survey;

/// The layout of the types that word arrays stand for.
pub struct DeclaredLayout<'a> {
    survey: &'a Survey,
    struct_sizes: FxHashMap<Id, u32>,
}

/// The layout of a matrix, which the struct around it states.
#[derive(Clone, Copy)]
pub struct MatrixStrides {
    between_vectors: u32,
    between_lanes: u32,
}

impl<'a> DeclaredLayout<'a> {
    /// The layout that the surveyed decorations give.
    pub fn new(survey: &'a Survey) -> Self {
        Self { survey, struct_sizes: FxHashMap::default() }
    }

    /// The stride of the elements of a structured or a raw buffer, if `block` is the type of one.
    pub fn runtime_array_stride(&self, module: &Module, block: Id) -> Option<u32> {
        let first_member = module.references(block).next()?;
        if module.op(first_member) != Op::TypeRuntimeArray {
            return None;
        }
        self.survey.decoration(first_member, Decoration::ArrayStride)
    }

    /// Where a type's last byte ends. An array of unknown length counts as one element.
    pub fn size(&mut self, module: &Module, ty: Id, matrix: Option<MatrixStrides>) -> u32 {
        let inst = module.inst(ty);
        if inst.lanes == 1 {
            return inst.scalar.bytes();
        }
        if inst.op == Op::TypeStruct {
            return self.struct_size(module, ty);
        }
        let count = module.member_count(ty).unwrap_or(1);
        let last_offset = self.stride(module, ty, matrix).saturating_mul(count - 1);
        last_offset.saturating_add(self.size(module, module.member_type(ty, 0), matrix))
    }

    fn struct_size(&mut self, module: &Module, ty: Id) -> u32 {
        if let Some(&known) = self.struct_sizes.get(&ty) {
            return known;
        }
        let mut end = 0;
        for (member, member_type) in (0..).zip(module.references(ty)) {
            let offset = self.survey.member_decoration(ty, member, Decoration::Offset).unwrap_or(whole_words(end));
            let matrix = self.matrix_strides(module, ty, member);
            end = end.max(offset.saturating_add(self.size(module, member_type, matrix)));
        }
        self.struct_sizes.insert(ty, end);
        end
    }

    /// Where a member of a struct starts.
    pub fn offset(&mut self, module: &Module, owner: Id, member: u32) -> u32 {
        if let Some(stated) = self.survey.member_decoration(owner, member, Decoration::Offset) {
            return stated;
        }
        let mut offset = 0u32;
        for earlier in module.references(owner).take(member as usize) {
            offset = offset.saturating_add(whole_words(self.size(module, earlier, None)));
        }
        offset
    }

    /// The distance from one member of an array, a matrix or a vector to the next.
    pub fn stride(&mut self, module: &Module, ty: Id, matrix: Option<MatrixStrides>) -> u32 {
        let stated = match (module.op(ty), matrix) {
            (Op::TypeVector, Some(matrix)) => Some(matrix.between_lanes),
            (Op::TypeVector, None) => Some(module.inst(ty).scalar.bytes()),
            (Op::TypeMatrix, Some(matrix)) => Some(matrix.between_vectors),
            _ => self.survey.decoration(ty, Decoration::ArrayStride),
        };
        stated.unwrap_or_else(|| whole_words(self.size(module, module.member_type(ty, 0), None)))
    }

    /// The strides of the matrices in a member of a struct, if it states any.
    pub fn matrix_strides(&self, module: &Module, owner: Id, member: u32) -> Option<MatrixStrides> {
        let stride = self.survey.member_decoration(owner, member, Decoration::MatrixStride)?;
        let mut vector = module.member_type(owner, member);
        while matches!(module.op(vector), Op::TypeArray | Op::TypeRuntimeArray | Op::TypeMatrix) {
            vector = module.member_type(vector, 0);
        }
        let bytes = module.inst(vector).scalar.bytes();
        if self.survey.member_decoration(owner, member, Decoration::RowMajor).is_some() {
            Some(MatrixStrides { between_vectors: bytes, between_lanes: stride })
        } else {
            Some(MatrixStrides { between_vectors: stride, between_lanes: bytes })
        }
    }
}

fn whole_words(bytes: u32) -> u32 {
    bytes.checked_next_multiple_of(4).unwrap_or(u32::MAX)
}
