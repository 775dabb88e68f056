//! Whether WGSL can lay a type out as the module declares it, and how.
//!
//! Some of naga's back ends ignore the offsets and strides in SPIR-V, so there a buffer can keep its type only if
//! WGSL's own rules give the same. As text, a member can also be padded, a matrix transposed, and an element widened.

use rustc_hash::FxHashMap;
use spirv::{Decoration, Op, StorageClass};

use super::Survey;
use crate::Target;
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

/// A type as WGSL lays it out.
#[derive(Clone, Copy)]
pub struct Extent {
    pub size: u32,
    align: u32,
    /// It has a transposed matrix or a widened element, so it is another type than that of its values.
    pub is_reshaped: bool,
    /// It has a widened element, which cannot be stored to.
    pub is_widened: bool,
}

/// WGSL's layout of a module's types.
pub struct WgslLayout<'a> {
    module: &'a Module,
    survey: &'a Survey,
    is_wgsl: bool,
    /// The stride of each struct that is the element of an array.
    struct_strides: FxHashMap<Id, u32>,
    struct_extents: FxHashMap<(Id, StorageClass), Option<Extent>>,
    /// The room of each member that needs more than its type's, by its struct and its index.
    padded_sizes: FxHashMap<(Id, u32), u32>,
}

impl<'a> WgslLayout<'a> {
    /// The layout that `target` can state.
    pub fn new(module: &'a Module, survey: &'a Survey, target: Target) -> Self {
        let mut struct_strides = FxHashMap::default();
        for &id in &module.globals {
            if matches!(module.op(id), Op::TypeArray | Op::TypeRuntimeArray)
                && let Some(stride) = survey.decoration(id, Decoration::ArrayStride)
            {
                struct_strides.insert(module.member_type(id, 0), stride);
            }
        }
        Self {
            module,
            survey,
            is_wgsl: target.is_wgsl(),
            struct_strides,
            struct_extents: FxHashMap::default(),
            padded_sizes: FxHashMap::default(),
        }
    }

    /// A type's extent, if every part of it can have the offset that its decorations state.
    pub fn extent(&mut self, ty: Id, class: StorageClass) -> Option<Extent> {
        self.member_extent(ty, class, false)
    }

    /// Whether a type in a buffer is another than that of its values.
    pub fn is_reshaped(&mut self, ty: Id) -> bool {
        self.extent(ty, StorageClass::StorageBuffer).is_some_and(|extent| extent.is_reshaped)
    }

    /// Whether the matrices in a member are declared with rows for columns.
    pub fn is_transposed(&self, owner: Id, member: u32) -> bool {
        self.survey.member_decoration(owner, member, Decoration::RowMajor).is_some()
    }

    /// Whether an array's elements are declared with four lanes, of which they use one or two.
    pub fn is_widened(&self, array: Id) -> bool {
        if !self.is_wgsl || !matches!(self.module.op(array), Op::TypeArray | Op::TypeRuntimeArray) {
            return false;
        }
        let element = self.module.inst(self.module.member_type(array, 0));
        matches!(element.lanes, 1 | 2)
            && self.survey.decoration(array, Decoration::ArrayStride) == Some(4 * element.scalar.bytes())
    }

    /// The `@size` of a member, if it needs one.
    pub fn padded_size(&mut self, owner: Id, member: u32) -> Option<u32> {
        self.extent(owner, StorageClass::StorageBuffer)?;
        self.padded_sizes.get(&(owner, member)).copied()
    }

    fn member_extent(&mut self, ty: Id, class: StorageClass, is_transposed: bool) -> Option<Extent> {
        let Inst { op, scalar, lanes, .. } = *self.module.inst(ty);
        match op {
            _ if lanes > 0 && scalar.bytes() <= 2 && class == StorageClass::PushConstant => None,
            _ if lanes > 0 => Some(vector(scalar.bytes(), lanes.into())),
            Op::TypeStruct => {
                if let Some(&known) = self.struct_extents.get(&(ty, class)) {
                    return known;
                }
                let extent = self.structure(ty, class);
                self.struct_extents.insert((ty, class), extent);
                extent
            }
            Op::TypeMatrix => {
                let columns = Rows::of(self.module, ty);
                let column = self.module.inst(columns.ty);
                self.member_extent(columns.ty, class, false)?;
                let count = if is_transposed { column.lanes.into() } else { columns.count };
                let padded = vector(column.scalar.bytes(), 4);
                let is_aligned = class != StorageClass::Uniform || padded.size.is_multiple_of(UNIFORM_ALIGNMENT);
                is_aligned.then_some(Extent { size: padded.size * count, is_reshaped: is_transposed, ..padded })
            }
            Op::TypeArray | Op::TypeRuntimeArray if class != StorageClass::PushConstant => {
                self.array(ty, class, is_transposed)
            }
            _ => None,
        }
    }

    fn array(&mut self, ty: Id, class: StorageClass, is_transposed: bool) -> Option<Extent> {
        let element_type = self.module.member_type(ty, 0);
        let mut element = self.member_extent(element_type, class, is_transposed)?;
        if self.is_widened(ty) {
            let widened = vector(self.module.inst(element_type).scalar.bytes(), 4);
            element = Extent { is_reshaped: true, is_widened: true, ..widened };
        }
        let stride = element.size.checked_next_multiple_of(element.align)?;
        if self.survey.decoration(ty, Decoration::ArrayStride).is_some_and(|declared| declared != stride) {
            return None;
        }
        if class == StorageClass::Uniform && !stride.is_multiple_of(UNIFORM_ALIGNMENT) {
            return None;
        }
        // Nothing follows an array without a length, so any size will do for it.
        let count = self.module.member_count(ty).unwrap_or(1);
        Some(Extent { size: stride.checked_mul(count)?, ..element })
    }

    fn structure(&mut self, ty: Id, class: StorageClass) -> Option<Extent> {
        let mut whole = Extent { size: 0, align: 0, is_reshaped: false, is_widened: false };
        let mut padded_end = 0;
        let count = self.module.member_count(ty)?;
        for member in 0..count {
            let member_type = self.module.member_type(ty, member);
            let offset = self.survey.member_decoration(ty, member, Decoration::Offset)?;
            let extent = self.member_extent(member_type, class, self.is_transposed(ty, member))?;
            let is_padded = class == StorageClass::Uniform && self.module.inst(member_type).lanes == 0;
            let is_aligned = offset >= padded_end && (!is_padded || offset.is_multiple_of(UNIFORM_ALIGNMENT));
            if !is_aligned || !self.has_plain_matrices(ty, member) {
                return None;
            }
            if offset != whole.size.checked_next_multiple_of(extent.align)? {
                self.pad(ty, member.checked_sub(1)?, offset, extent.align)?;
            }
            whole.size = offset.checked_add(extent.size)?;
            padded_end = if is_padded { whole.size.checked_next_multiple_of(UNIFORM_ALIGNMENT)? } else { whole.size };
            whole.align = whole.align.max(extent.align);
            whole.is_reshaped |= extent.is_reshaped;
            whole.is_widened |= extent.is_widened;
        }
        whole.size = whole.size.checked_next_multiple_of(whole.align)?;
        if let Some(&stride) = self.struct_strides.get(&ty)
            && stride > whole.size
            && self.pad(ty, count - 1, stride, whole.align).is_some()
        {
            whole.size = stride;
        }
        Some(whole)
    }

    /// Lets a member reach to `end`, where something starts that needs `align`, if the target can say that.
    fn pad(&mut self, owner: Id, member: u32, end: u32, align: u32) -> Option<()> {
        if !self.is_wgsl || !end.is_multiple_of(align) {
            return None;
        }
        let offset = self.survey.member_decoration(owner, member, Decoration::Offset)?;
        self.padded_sizes.insert((owner, member), end - offset);
        Some(())
    }

    /// Whether a member's matrices, if it has any, are vectors of three or four lanes that take the room of four.
    fn has_plain_matrices(&self, owner: Id, member: u32) -> bool {
        let Some(stride) = self.survey.member_decoration(owner, member, Decoration::MatrixStride) else { return true };
        let mut matrix = self.module.member_type(owner, member);
        while matches!(self.module.op(matrix), Op::TypeArray | Op::TypeRuntimeArray) {
            // From SPIR-V, the matrices of a structured buffer are taken as words.
            if self.module.op(matrix) == Op::TypeRuntimeArray && !self.is_wgsl {
                return false;
            }
            matrix = self.module.member_type(matrix, 0);
        }
        let columns = Rows::of(self.module, matrix);
        let column = self.module.inst(columns.ty);
        let lanes = if self.is_transposed(owner, member) { columns.count } else { column.lanes.into() };
        (self.is_wgsl || !self.is_transposed(owner, member)) && lanes > 2 && stride == 4 * column.scalar.bytes()
    }
}

fn vector(lane_bytes: u32, lanes: u32) -> Extent {
    let align = lane_bytes * lanes.next_power_of_two();
    Extent { size: lane_bytes * lanes, align, is_reshaped: false, is_widened: false }
}
