//! Where each part of a type lies in memory. Decorations, reflection, `sizeof` and raw loads all ask here.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::syntax::ast::Modifiers;
use crate::types::{Field, Scalar, Shape, Type, TypeId, Types};
use crate::{Layout, Options};

/// The rules for one kind of buffer. The [`Layout`] option chooses one for each kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rule {
    /// OpenGL's uniform buffers.
    Std140,
    /// OpenGL's storage buffers.
    Std430,
    /// As `Std140`, but vectors are aligned as their scalars unless they would straddle 16 bytes.
    Relaxed140,
    /// As `Std430`, relaxed in the same way.
    Relaxed430,
    /// Direct3D's constant buffers.
    DxConstant,
    /// Everything is aligned as its scalars. Also Direct3D's structured buffers.
    Scalar,
    /// As `Scalar`, for `sizeof` and raw buffers. No SPIR-V type has it, so an array may have a stride of zero.
    Packed,
}

impl Rule {
    /// The rule of constant buffers.
    pub fn uniform(layout: Layout) -> Self {
        match layout {
            Layout::Default => Self::Relaxed140,
            Layout::Gl => Self::Std140,
            Layout::Dx => Self::DxConstant,
            Layout::Scalar => Self::Scalar,
        }
    }

    /// The rule of structured buffers, push constants and what buffer pointers point to.
    pub fn storage(layout: Layout) -> Self {
        match layout {
            Layout::Default => Self::Relaxed430,
            Layout::Gl => Self::Std430,
            Layout::Dx | Layout::Scalar => Self::Scalar,
        }
    }

    /// The rule of a `tbuffer`.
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

/// The room that a type takes. Sizes saturate, so that a caller can refuse what does not fit in 32 bits.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extent {
    pub size: u32,
    pub align: u32,
    /// From one element of an array, or one stored vector of a matrix, to the next.
    pub stride: u32,
    straddles: Straddles,
}

impl Extent {
    fn new(size: u32, align: u32) -> Self {
        Self { size, align, stride: 0, straddles: Straddles::NEVER }
    }
}

/// The offsets at which a type cannot lie, because a vector in it would straddle 16 bytes.
/// Bit `n` stands for the offsets that are `n` modulo 16.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Straddles(u16);

impl Straddles {
    const NEVER: Self = Self(0);

    /// Those of a vector of `size` bytes.
    fn of_vector(size: u32) -> Self {
        Self(!(u16::MAX >> (size.min(16) - 1)))
    }

    /// Those of an array whose elements each have these. After 16 elements, the offsets repeat.
    fn of_array(self, length: u32, stride: u32) -> Self {
        let mut whole = Self::NEVER;
        if self != Self::NEVER {
            for index in 0..length.min(16) {
                whole.add_part(self, stride % 16 * index);
            }
        }
        whole
    }

    /// Adds those of a part that lies `offset` bytes into the whole.
    fn add_part(&mut self, part: Self, offset: u32) {
        self.0 |= part.0.rotate_right(offset);
    }

    fn contains(self, offset: u32) -> bool {
        self.0 & 1 << (offset % 16) != 0
    }
}

/// Where a struct's fields lie.
#[derive(Debug)]
pub struct StructLayout {
    pub extent: Extent,
    /// For each field. Resources take no room.
    pub members: Vec<Option<Placed>>,
}

/// Where one field lies.
#[derive(Clone, Copy, Debug)]
pub struct Placed {
    /// Its position among the fields that take room.
    pub index: u32,
    pub offset: u32,
    pub size: u32,
}

impl Placed {
    /// The offset of the first byte after it.
    pub fn end(self) -> u32 {
        self.offset.saturating_add(self.size)
    }
}

/// The rows, or the columns, that a matrix is stored as.
#[derive(Clone, Copy, Debug)]
pub struct Vectors {
    pub count: u32,
    /// The lanes of each.
    pub lanes: u32,
}

/// The vectors of a matrix that is stored as several. Other matrices, and other shapes, are stored as one.
pub fn stored_vectors(shape: Shape, rule: Rule, row_major: bool) -> Option<Vectors> {
    let Shape::Matrix(rows, columns) = shape else { return None };
    let (count, lanes) = if row_major { (rows, columns) } else { (columns, rows) };
    // Direct3D starts a register for each stored vector, even for one of a single lane.
    let is_several = count > 1 && (lanes > 1 || rule == Rule::DxConstant);
    if is_several { Some(Vectors { count: count.into(), lanes: lanes.into() }) } else { None }
}

/// The order of a field's matrices in a byte-address buffer. As in DXC, the default of other buffers has no say.
pub fn is_row_major_in_raw_buffer(field: &Field, options: &Options) -> bool {
    options.legacy_buffer_matrix_order || field.annotations.modifiers.has(Modifiers::ROW_MAJOR)
}

fn round_up(value: u32, align: u32) -> u32 {
    value.checked_next_multiple_of(align.max(1)).unwrap_or(u32::MAX)
}

/// Lays types out, and remembers the layouts of structs.
#[derive(Clone, Default)]
pub struct Layouts {
    structs: RefCell<FxHashMap<(TypeId, Rule), Rc<StructLayout>>>,
}

impl Layouts {
    /// The room that a type takes. `row_major` is the order of the matrices in it, outside any struct.
    pub fn extent(&self, types: &Types, ty: TypeId, rule: Rule, row_major: bool) -> Extent {
        match types.get(ty) {
            Type::Numeric(scalar, shape) => match stored_vectors(shape, rule, row_major) {
                Some(Vectors { count, lanes }) => array_extent(vector_extent(scalar, lanes, rule), count, rule),
                None => vector_extent(scalar, shape.len(), rule),
            },
            Type::Array(element, length) => {
                array_extent(self.extent(types, element, rule, row_major), length.unwrap_or(1), rule)
            }
            Type::Struct(_) => self.structure(types, ty, rule).extent,
            Type::Enum(_) => vector_extent(types.arithmetic(ty).map_or(Scalar::I32, |(scalar, _)| scalar), 1, rule),
            Type::Pointer(..) => Extent::new(8, 8),
            Type::Inline(index) => match types.inline(index).layout {
                Some(layout) => Extent::new(layout.size, layout.align),
                None => Extent::new(0, 1),
            },
            _ => Extent::new(0, 1),
        }
    }

    /// From one element of a structured buffer to the next.
    pub fn element_stride(&self, types: &Types, element: TypeId, rule: Rule, row_major: bool) -> u32 {
        array_extent(self.extent(types, element, rule, row_major), 1, rule).stride
    }

    /// Where a struct's fields lie.
    pub fn structure(&self, types: &Types, ty: TypeId, rule: Rule) -> Rc<StructLayout> {
        if let Some(known) = self.structs.borrow().get(&(ty, rule)) {
            return known.clone();
        }
        let layout = Rc::new(self.place_fields(types, ty, rule));
        self.structs.borrow_mut().insert((ty, rule), layout.clone());
        layout
    }

    /// Whether `offset` is aligned enough for a field.
    pub fn may_lie_at(&self, types: &Types, field: &Field, offset: u32, rule: Rule) -> bool {
        aligned_offset(offset, field.ty, self.field_extent(types, field, rule), rule) == offset
    }

    fn field_extent(&self, types: &Types, field: &Field, rule: Rule) -> Extent {
        self.extent(types, field.ty, rule, field.annotations.row_major)
    }

    /// Fields with a stated offset go there. The others follow the field before them, except that in a block
    /// whose stated offsets come from registers, they follow all of those.
    fn place_fields(&self, types: &Types, ty: TypeId, rule: Rule) -> StructLayout {
        let fields = types.fields(ty);
        let mut next = 0;
        for field in fields {
            if let Some(offset) = register_offset(field) {
                next = next.max(offset.saturating_add(self.field_extent(types, field, rule).size));
            }
        }

        let mut whole = Extent::new(0, 1);
        let mut members = Vec::with_capacity(fields.len());
        let mut count = 0;
        for field in fields {
            let contents = types.contents(field.ty);
            if contents.has_objects && !contents.has_data {
                members.push(None);
                continue;
            }
            let extent = self.field_extent(types, field, rule);
            let offset = field.offset.unwrap_or(aligned_offset(next, field.ty, extent, rule));
            let placed = Placed { index: count, offset, size: extent.size };
            if register_offset(field).is_none() {
                next = placed.end();
            }
            whole.size = whole.size.max(placed.end());
            whole.align = whole.align.max(extent.align);
            whole.straddles.add_part(extent.straddles, offset);
            members.push(Some(placed));
            count += 1;
        }

        if rule.aligns_aggregates_to_16() && count > 0 {
            whole.align = round_up(whole.align, 16);
        }
        // Direct3D lets the next member use the padding after a struct.
        if rule != Rule::DxConstant {
            whole.size = round_up(whole.size, whole.align);
        }
        StructLayout { extent: whole, members }
    }
}

/// The offset that `register(cN)` gives a field.
fn register_offset(field: &Field) -> Option<u32> {
    if field.on_register { field.offset } else { None }
}

fn vector_extent(scalar: Scalar, lanes: u32, rule: Rule) -> Extent {
    let size = scalar.bytes() * lanes;
    let align = match rule {
        Rule::DxConstant | Rule::Scalar | Rule::Packed => scalar.bytes(),
        _ => scalar.bytes() * lanes.next_power_of_two(),
    };
    // Under the other relaxed rules, structs and arrays start at multiples of 16 anyway.
    let straddles = if rule == Rule::Relaxed430 { Straddles::of_vector(size) } else { Straddles::NEVER };
    Extent { size, align, stride: 0, straddles }
}

fn array_extent(element: Extent, length: u32, rule: Rule) -> Extent {
    let align = if rule.aligns_aggregates_to_16() { round_up(element.align, 16) } else { element.align };
    let least_stride = if rule == Rule::Packed { 0 } else { 1 };
    let mut stride = round_up(element.size.max(least_stride), align);
    let mut straddles = element.straddles.of_array(length, stride);
    if straddles.contains(0) {
        stride = round_up(stride, 16);
        straddles = element.straddles.of_array(length, stride);
    }
    let size = match rule {
        // Direct3D lets the next member use the padding after the last element.
        Rule::DxConstant => stride.saturating_mul(length.saturating_sub(1)).saturating_add(element.size),
        _ => stride.saturating_mul(length),
    };
    Extent { size, align, stride, straddles }
}

/// The first offset from `next` on where a member may lie.
fn aligned_offset(next: u32, ty: TypeId, extent: Extent, rule: Rule) -> u32 {
    let is_one_vector = extent.stride == 0;
    match ty.numeric() {
        Some((scalar, shape)) if rule.is_relaxed() && shape.len() > 1 && is_one_vector => {
            let align = if scalar.bytes() <= 4 { scalar.bytes() } else { extent.align };
            let offset = round_up(next, align);
            let straddles = offset % 16 + extent.size.min(16) > 16;
            if straddles { round_up(offset, 16) } else { offset }
        }
        _ => {
            // DXC leaves a struct where a vector in it straddles, and Vulkan refuses the module.
            let offset = round_up(next, extent.align);
            if extent.straddles.contains(offset) { round_up(offset, 16) } else { offset }
        }
    }
}
