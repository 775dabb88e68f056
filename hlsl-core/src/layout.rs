//! Where each part of a type lies in memory. Decorations, reflection, `sizeof` and raw loads all ask here.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::Layout;
use crate::types::{Field, Scalar, Shape, Type, TypeId, Types};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rule {
    Std140,
    Std430,
    /// Vectors are aligned as their scalars unless they would straddle 16 bytes.
    Relaxed140,
    Relaxed430,
    /// Direct3D's constant buffers.
    DxConstant,
    /// Everything is aligned as its scalars. Also Direct3D's structured buffers.
    Scalar,
}

impl Rule {
    pub fn uniform(layout: Layout) -> Self {
        match layout {
            Layout::Default => Self::Relaxed140,
            Layout::Gl => Self::Std140,
            Layout::Dx => Self::DxConstant,
            Layout::Scalar => Self::Scalar,
        }
    }

    pub fn storage(layout: Layout) -> Self {
        match layout {
            Layout::Default => Self::Relaxed430,
            Layout::Gl => Self::Std430,
            Layout::Dx | Layout::Scalar => Self::Scalar,
        }
    }

    pub fn texture_buffer(layout: Layout) -> Self {
        if layout == Layout::Dx { Self::DxConstant } else { Self::storage(layout) }
    }

    fn aligns_aggregates_to_16(self) -> bool {
        matches!(self, Self::Std140 | Self::Relaxed140 | Self::DxConstant)
    }

    fn is_relaxed(self) -> bool {
        matches!(self, Self::Relaxed140 | Self::Relaxed430 | Self::DxConstant)
    }
}

/// Sizes saturate, so that a caller can refuse what does not fit in 32 bits.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extent {
    pub size: u32,
    pub align: u32,
    /// From one element of an array, or one stored vector of a matrix, to the next.
    pub stride: u32,
    /// A bit for each offset, modulo 16, at which a vector in it would straddle 16 bytes.
    straddles: u16,
}

#[derive(Debug)]
pub struct StructLayout {
    pub extent: Extent,
    /// For each field. Resources take no room.
    pub members: Vec<Option<Placed>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Placed {
    /// Its position among the fields that take room.
    pub index: u32,
    pub offset: u32,
    pub size: u32,
}

/// A matrix that is stored as several vectors: their number and their lanes. Other matrices are stored as one.
pub fn stored_vectors(shape: Shape, rule: Rule, row_major: bool) -> Option<(u32, u32)> {
    let Shape::Matrix(rows, columns) = shape else { return None };
    let (count, lanes) = if row_major { (rows, columns) } else { (columns, rows) };
    (count > 1 && (lanes > 1 || rule == Rule::DxConstant)).then_some((count.into(), lanes.into()))
}

fn round_up(value: u32, align: u32) -> u32 {
    value.checked_next_multiple_of(align.max(1)).unwrap_or(u32::MAX)
}

#[derive(Default)]
pub struct Layouts {
    structs: RefCell<FxHashMap<(TypeId, Rule), Rc<StructLayout>>>,
}

impl Layouts {
    pub fn extent(&self, types: &Types, ty: TypeId, rule: Rule, row_major: bool) -> Extent {
        let plain = |size, align| Extent { size, align, ..Extent::default() };
        match types.get(ty) {
            Type::Numeric(scalar, shape) => match stored_vectors(shape, rule, row_major) {
                Some((count, lanes)) => Self::array(Self::vector(scalar, lanes, rule), count, rule),
                None => Self::vector(scalar, shape.len(), rule),
            },
            Type::Array(element, length) => {
                Self::array(self.extent(types, element, rule, row_major), length.unwrap_or(1), rule)
            }
            Type::Struct(_) => self.structure(types, ty, rule).extent,
            Type::Enum(_) => Self::vector(types.arithmetic(ty).map_or(Scalar::I32, |it| it.0), 1, rule),
            Type::Pointer(..) => plain(8, 8),
            Type::Inline(index) => types.inline(index).layout.map_or(plain(0, 1), |(size, align)| plain(size, align)),
            _ => plain(0, 1),
        }
    }

    /// From one element of a structured buffer to the next.
    pub fn element_stride(&self, types: &Types, element: TypeId, rule: Rule, row_major: bool) -> u32 {
        Self::array(self.extent(types, element, rule, row_major), 1, rule).stride
    }

    pub fn structure(&self, types: &Types, ty: TypeId, rule: Rule) -> Rc<StructLayout> {
        if let Some(known) = self.structs.borrow().get(&(ty, rule)) {
            return known.clone();
        }
        let layout = Rc::new(self.place_fields(types, ty, rule));
        self.structs.borrow_mut().insert((ty, rule), layout.clone());
        layout
    }

    pub fn may_lie_at(&self, types: &Types, field: &Field, offset: u32, rule: Rule) -> bool {
        let extent = self.extent(types, field.ty, rule, field.annotations.row_major);
        Self::next_offset(offset, field.ty, extent, rule).0 == offset
    }

    fn vector(scalar: Scalar, lanes: u32, rule: Rule) -> Extent {
        let bytes = scalar.bytes();
        let natural = matches!(rule, Rule::DxConstant | Rule::Scalar);
        let (size, align) = (bytes * lanes, if natural { bytes } else { bytes * lanes.next_power_of_two() });
        let straddles = if rule == Rule::Relaxed430 { !(u16::MAX >> (size.min(16) - 1)) } else { 0 };
        Extent { size, align, stride: 0, straddles }
    }

    fn array(element: Extent, length: u32, rule: Rule) -> Extent {
        let align = if rule.aligns_aggregates_to_16() { round_up(element.align, 16) } else { element.align };
        let mut stride = round_up(element.size.max(1), align);
        let straddles_with =
            |stride: u32| (0..length.min(16)).fold(0, |all, at| all | element.straddles.rotate_right(stride % 16 * at));
        let mut straddles = 0;
        if element.straddles != 0 {
            stride = if straddles_with(stride) & 1 == 0 { stride } else { round_up(stride, 16) };
            straddles = straddles_with(stride);
        }
        let size = match rule {
            Rule::DxConstant => stride.saturating_mul(length.saturating_sub(1)).saturating_add(element.size),
            _ => stride.saturating_mul(length),
        };
        Extent { size, align, stride, straddles }
    }

    /// Fields with a stated offset go there. The others follow the field before them, except that in a block
    /// whose stated offsets come from registers, they follow all of those.
    fn place_fields(&self, types: &Types, ty: TypeId, rule: Rule) -> StructLayout {
        let fields = types.fields(ty);
        let extent_of = |index: usize| self.extent(types, fields[index].ty, rule, fields[index].annotations.row_major);
        let from_register = |index: usize| fields[index].offset.filter(|_| fields[index].on_register);
        let reserved = (0..fields.len()).filter_map(|at| Some(from_register(at)?.saturating_add(extent_of(at).size)));
        let mut next = reserved.max().unwrap_or(0);
        let (mut end, mut align, mut count, mut straddles) = (0, 1, 0, 0);
        let mut members = Vec::with_capacity(fields.len());
        for (at, field) in fields.iter().enumerate() {
            let contents = types.contents(field.ty);
            if contents.has_objects && !contents.has_data {
                members.push(None);
                continue;
            }
            let extent = extent_of(at);
            let (offset, member_align) = Self::next_offset(next, field.ty, extent, rule);
            let offset = field.offset.unwrap_or(offset);
            let after = offset.saturating_add(extent.size);
            if from_register(at).is_none() {
                next = after;
            }
            end = end.max(after);
            align = align.max(member_align);
            straddles |= extent.straddles.rotate_right(offset);
            members.push(Some(Placed { index: count, offset, size: extent.size }));
            count += 1;
        }
        if rule.aligns_aggregates_to_16() && count > 0 {
            align = round_up(align, 16);
        }
        let size = if rule == Rule::DxConstant { end } else { round_up(end, align) };
        StructLayout { extent: Extent { size, align, stride: 0, straddles }, members }
    }

    /// The first offset from `next` on where a member may lie, and the alignment that it asks of its struct.
    fn next_offset(next: u32, ty: TypeId, extent: Extent, rule: Rule) -> (u32, u32) {
        match ty.numeric() {
            Some((scalar, shape)) if rule.is_relaxed() && shape.len() > 1 && extent.stride == 0 => {
                let align = if scalar.bytes() <= 4 { scalar.bytes() } else { extent.align };
                let offset = round_up(next, align);
                let straddles =
                    if extent.size <= 16 { offset % 16 + extent.size > 16 } else { !offset.is_multiple_of(16) };
                (if straddles { round_up(offset, 16) } else { offset }, extent.align)
            }
            _ => {
                // DXC leaves such a struct where it is, and Vulkan refuses the module.
                let offset = round_up(next, extent.align);
                (if extent.straddles >> (offset % 16) & 1 == 0 { offset } else { round_up(offset, 16) }, extent.align)
            }
        }
    }
}
