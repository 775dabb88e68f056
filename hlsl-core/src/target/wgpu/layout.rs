//! Whether WGSL's own rules lay a type out as the module declares it.
//!
//! Some of naga's back ends ignore offsets and strides, so a buffer can keep its type only if they do.

use rustc_hash::FxHashMap;
use spirv::{Decoration, Op, StorageClass};

use super::Survey;
use crate::ir::{Id, Inst, Module};

/// In a uniform buffer, arrays and structs start at multiples of this many bytes, and fill such multiples.
const UNIFORM_ALIGNMENT: u32 = 16;

/// The scalars or vectors that an array or a matrix is made of. Any other type is its own only row.
pub struct Rows {
    pub ty: Id,
    pub count: u32,
}

impl Rows {
    /// Those of a type. An array of unknown length counts as one element.
    pub fn of(module: &Module, ty: Id) -> Self {
        if !matches!(module.op(ty), Op::TypeArray | Op::TypeMatrix) {
            return Self { ty, count: 1 };
        }
        let member = Self::of(module, module.member_type(ty, 0));
        Self { ty: member.ty, count: member.count.saturating_mul(module.member_count(ty).unwrap_or(1)) }
    }
}

#[derive(Clone, Copy)]
struct Extent {
    size: u32,
    align: u32,
}

/// WGSL's layout in one storage class.
struct WgslLayout<'a> {
    module: &'a Module,
    survey: &'a Survey,
    class: StorageClass,
    /// The results of [`Self::extent`].
    known: FxHashMap<Id, Option<Extent>>,
}

/// Whether WGSL gives every part of a type the offset that its decorations state.
pub fn is_as_in_wgsl(module: &Module, survey: &Survey, ty: Id, class: StorageClass) -> bool {
    WgslLayout { module, survey, class, known: FxHashMap::default() }.extent(ty).is_some()
}

impl WgslLayout<'_> {
    /// WGSL's size and alignment, if it lays the type out as it is declared.
    fn extent(&mut self, ty: Id) -> Option<Extent> {
        if let Some(&known) = self.known.get(&ty) {
            return known;
        }
        let inst = self.module.inst(ty);
        let extent = match inst.op {
            _ if inst.lanes > 0 => self.vector(inst),
            Op::TypeStruct => self.structure(ty),
            Op::TypeArray | Op::TypeRuntimeArray if self.class == StorageClass::PushConstant => None,
            _ => self.array_or_matrix(ty),
        };
        self.known.insert(ty, extent);
        extent
    }

    fn vector(&self, ty: &Inst) -> Option<Extent> {
        let bytes = ty.scalar.bytes();
        let lanes = u32::from(ty.lanes);
        if bytes <= 2 && self.class == StorageClass::PushConstant {
            return None;
        }
        Some(Extent { size: bytes * lanes, align: bytes * lanes.next_power_of_two() })
    }

    fn array_or_matrix(&mut self, ty: Id) -> Option<Extent> {
        let element = self.extent(self.module.member_type(ty, 0))?;
        let stride = element.size.checked_next_multiple_of(element.align)?;
        if self.survey.decoration(ty, Decoration::ArrayStride).is_some_and(|declared| declared != stride) {
            return None;
        }
        if self.class == StorageClass::Uniform && !stride.is_multiple_of(UNIFORM_ALIGNMENT) {
            return None;
        }
        // Nothing follows an array without a length, so any size will do for it.
        let count = self.module.member_count(ty).unwrap_or(1);
        Some(Extent { size: stride.checked_mul(count)?, align: element.align })
    }

    fn structure(&mut self, ty: Id) -> Option<Extent> {
        let mut end = 0u32;
        let mut padded_end = 0;
        let mut align = 0;
        for member in 0..self.module.member_count(ty)? {
            let member_type = self.module.member_type(ty, member);
            let extent = self.extent(member_type)?;
            let offset = self.survey.member_decoration(ty, member, Decoration::Offset)?;
            let is_padded = self.class == StorageClass::Uniform && self.module.inst(member_type).lanes == 0;
            let is_in_place = offset == end.checked_next_multiple_of(extent.align)?
                && offset >= padded_end
                && (!is_padded || offset.is_multiple_of(UNIFORM_ALIGNMENT));
            if !is_in_place || !self.has_plain_matrices(ty, member) {
                return None;
            }
            end = offset.checked_add(extent.size)?;
            padded_end = if is_padded { end.checked_next_multiple_of(UNIFORM_ALIGNMENT)? } else { end };
            align = align.max(extent.align);
        }
        Some(Extent { size: end.checked_next_multiple_of(align)?, align })
    }

    /// Whether a member's matrices, if it has any, are columns of three or four lanes that take the room of four.
    fn has_plain_matrices(&self, owner: Id, member: u32) -> bool {
        let Some(stride) = self.survey.member_decoration(owner, member, Decoration::MatrixStride) else { return true };
        let column = self.module.inst(Rows::of(self.module, self.module.member_type(owner, member)).ty);
        let is_column_major = self.survey.member_decoration(owner, member, Decoration::ColMajor).is_some();
        is_column_major && column.lanes > 2 && stride == 4 * column.scalar.bytes()
    }
}
