//! The SPIR-V types of HLSL's. One struct gets a type for each layout that it is used in.

use rustc_hash::FxHashMap;
use spirv::{Decoration, ImageFormat, Op, StorageClass};

use super::Lowerer;
use crate::collect::{CollectVec, PushAll};
use crate::diagnostic::Code;
use crate::ir::Id;
use crate::ir::Operand::{self, Literal, Ref};
use crate::layout::{Placed, Rule, StructLayout, Vectors, stored_vectors};
use crate::sort;
use crate::types::{Field, InlineOperand, Object, Scalar, Shape, Type, TypeId};
use crate::{Layout, fold};

/// How a type is held.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    /// As an SSA value, or in memory that only the shader sees.
    Value,
    /// As a stage's input or output: `bool` is `uint`.
    Interface,
    /// In a buffer. `row_major` is the order of the matrices in it, outside any struct.
    Buffer { rule: Rule, row_major: bool },
}

impl Form {
    /// The form of a field of a struct that has this form. Each field orders its own matrices.
    pub fn of_field(self, field: &Field) -> Self {
        match self {
            Self::Buffer { rule, .. } => Self::Buffer { rule, row_major: field.annotations.row_major },
            Self::Value | Self::Interface => self,
        }
    }

    /// The vectors of a matrix that is held as an array of them, where that differs from its value.
    pub fn vectors(self, scalar: Scalar, shape: Shape) -> Option<Vectors> {
        match self {
            Self::Interface if scalar.is_bool() => rows_of(shape),
            Self::Value | Self::Interface => None,
            Self::Buffer { rule, row_major } => {
                let vectors @ Vectors { lanes, .. } = stored_vectors(shape, rule, row_major)?;
                // Direct3D puts members in the padding after the last row, which SPIR-V allows only after an array.
                let has_open_tail =
                    rule == Rule::DxConstant && row_major && !(lanes * scalar.bytes()).is_multiple_of(16);
                let is_spirv_matrix = scalar.is_float() && lanes > 1 && !has_open_tail;
                if is_spirv_matrix { None } else { Some(vectors) }
            }
        }
    }

    /// Whether those vectors are the columns.
    pub fn by_columns(self) -> bool {
        matches!(self, Self::Buffer { row_major: false, .. })
    }
}

/// A struct as the whole of a buffer.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct BlockType {
    pub ty: TypeId,
    pub rule: Rule,
    /// `Block` or `BufferBlock`.
    pub decoration: Decoration,
    /// It is a `tbuffer`, whose members are decorated as not writable.
    pub is_read_only_storage: bool,
}

/// The types that have been declared. The IR shares the numeric ones by itself.
#[derive(Default)]
pub struct Cache {
    types: FxHashMap<(TypeId, Form), Id>,
    blocks: FxHashMap<BlockType, Id>,
    /// Buffer pointers by their pointees.
    pointers: FxHashMap<TypeId, Id>,
}

impl Lowerer<'_> {
    /// The type of an SSA value.
    pub(super) fn value_type(&mut self, ty: TypeId) -> Id {
        self.stored_type(ty, Form::Value)
    }

    /// The type that holds a `ty` in this form.
    pub(super) fn stored_type(&mut self, ty: TypeId, mut form: Form) -> Id {
        if let Some((scalar, shape)) = self.types.arithmetic(ty) {
            return self.numeric_type(scalar, shape, form);
        }
        // The order of matrices around a struct does not reach into it, and must not make two types of one.
        if let Form::Buffer { rule, .. } = form
            && self.types.structure(self.types.innermost(ty)).is_some()
        {
            form = Form::Buffer { rule, row_major: false };
        }
        if let Some(&id) = self.type_cache.types.get(&(ty, form)) {
            return id;
        }
        let id = match self.types.get(ty) {
            Type::Array(element, length) => {
                let element = self.stored_type(element, form);
                let stride = self.stride(ty, form);
                self.ir.array(element, length, stride)
            }
            Type::Struct(_) => self.struct_type(ty, form),
            Type::Pointer(pointee, _) => self.buffer_pointer_type(pointee),
            Type::Inline(index) => self.inline_type(ty, index),
            Type::Void => self.ir.void(),
            Type::Object(Object::RayQuery(_)) => self.ir.intern(Op::TypeRayQueryKHR, &[]),
            // A resource exists only at compile time. In a struct's type, a word keeps its place.
            _ => self.ir.numeric(Scalar::U32, 1),
        };
        // A struct that points to itself has been made on the way.
        *self.type_cache.types.entry((ty, form)).or_insert(id)
    }

    /// The stride of an array or a matrix. Only a buffer states one.
    fn stride(&self, ty: TypeId, form: Form) -> Option<u32> {
        let Form::Buffer { rule, row_major } = form else { return None };
        Some(self.layouts.extent(self.types, ty, rule, row_major).stride)
    }

    fn numeric_type(&mut self, scalar: Scalar, shape: Shape, form: Form) -> Id {
        let held = if form == Form::Value { scalar } else { scalar.stored() };
        let Shape::Matrix(..) = shape else { return self.ir.numeric(held, shape.len()) };
        let as_array = form.vectors(scalar, shape);
        // A matrix of one row or one column is a vector.
        let Some(Vectors { count, lanes }) = as_array.or(rows_of(shape)) else {
            return self.ir.numeric(held, shape.len());
        };
        let vector = self.ir.numeric(held, lanes);
        if scalar.is_float() && as_array.is_none() {
            return self.ir.intern(Op::TypeMatrix, &[Ref(vector), Literal(count)]);
        }
        let stride = self.stride(TypeId::new(scalar, shape), form);
        self.ir.array(vector, Some(count), stride)
    }

    fn struct_type(&mut self, ty: TypeId, form: Form) -> Id {
        let fields = self.types.fields(ty);
        let Form::Buffer { rule, .. } = form else {
            let id = self.declare_struct(ty, fields.iter(), form);
            for (member, field) in (0..).zip(fields) {
                self.annotate_member(id, member, field);
            }
            return id;
        };
        // Resources take no room in a buffer, and are left out.
        let layout = self.layouts.structure(self.types, ty, rule);
        let held = placed_fields(fields, &layout);
        let id = self.declare_struct(ty, held.iter().map(|&(field, _)| field), form);
        for &(field, placed) in &held {
            self.annotate_member(id, placed.index, field);
            self.ir.decorate_member(id, placed.index, Decoration::Offset, &[placed.offset]);
            self.decorate_matrix(id, placed.index, field.ty, rule, field.annotations.row_major);
        }
        self.check_offsets(id, held, rule);
        id
    }

    fn declare_struct<'f>(&mut self, ty: TypeId, fields: impl Iterator<Item = &'f Field>, form: Form) -> Id {
        let members = fields.map(|field| Ref(self.stored_type(field.ty, form.of_field(field)))).collect_vec();
        let id = self.ir.declare(Op::TypeStruct, Id::NONE, &members);
        self.ir.name(id, &self.types.name(ty));
        id
    }

    fn annotate_member(&mut self, owner: Id, member: u32, field: &Field) {
        self.ir.name_member(owner, member, self.input.text(field.name));
        self.decorate_inline(owner, Some(member), &field.annotations);
    }

    /// Says how a member is stored, if it is a SPIR-V matrix or an array of them.
    pub(super) fn decorate_matrix(&mut self, owner: Id, member: u32, ty: TypeId, rule: Rule, row_major: bool) {
        let matrix = self.types.innermost(ty);
        let form = Form::Buffer { rule, row_major };
        if let Some((scalar, shape)) = matrix.numeric()
            && shape.grid().is_some()
            && form.vectors(scalar, shape).is_none()
        {
            let stride = self.layouts.extent(self.types, matrix, rule, row_major).stride;
            // An HLSL row is a SPIR-V column.
            let order = if row_major { Decoration::ColMajor } else { Decoration::RowMajor };
            self.ir.decorate_member(owner, member, Decoration::MatrixStride, &[stride]);
            self.ir.decorate_member(owner, member, order, &[]);
        }
    }

    /// Refuses the offsets that Vulkan would, if the struct `id` is used.
    fn check_offsets(&mut self, id: Id, mut fields: Vec<(&Field, Placed)>, rule: Rule) {
        let outer_span = self.ir.span;
        sort::by_key(&mut fields, |(_, placed)| placed.offset);
        let mut end = 0;
        for (field, placed) in fields {
            if let Some(message) = self.offset_problem(field, placed, end, rule) {
                self.ir.span = field.span;
                self.defer(id, Code::Layout, message);
            }
            end = end.max(placed.end());
        }
        self.ir.span = outer_span;
    }

    /// `earlier_end` is where the members at lower offsets end.
    fn offset_problem(&self, field: &Field, placed: Placed, earlier_end: u32, rule: Rule) -> Option<String> {
        let name = self.input.text(field.name);
        let offset = placed.offset;
        if placed.end() == u32::MAX {
            Some(format!("`{name}` ends more than 4 GiB into its buffer"))
        } else if offset < earlier_end {
            Some(format!("`{name}`, at byte {offset}, overlaps the member before it, which ends at byte {earlier_end}"))
        } else if field.offset.is_some() && !self.layouts.may_lie_at(self.types, field, offset, self.vulkan_rule(rule))
        {
            Some(format!("byte {offset} is not aligned enough for `{name}` in this layout"))
        } else {
            None
        }
    }

    /// The loosest rule that Vulkan accepts where `rule` is used. A stated offset has to satisfy only that.
    fn vulkan_rule(&self, rule: Rule) -> Rule {
        match (self.options.layout, rule) {
            (Layout::Dx | Layout::Scalar, _) => Rule::Scalar,
            (_, Rule::Std140 | Rule::Relaxed140) => Rule::Relaxed140,
            _ => Rule::Relaxed430,
        }
    }

    /// A block is a type apart from the same struct as a member, since it has a decoration of its own.
    pub(super) fn block_type(&mut self, block: BlockType) -> Id {
        if let Some(&id) = self.type_cache.blocks.get(&block) {
            return id;
        }
        let id = self.struct_type(block.ty, Form::Buffer { rule: block.rule, row_major: false });
        self.ir.decorate(id, block.decoration, &[]);
        if block.is_read_only_storage {
            for member in 0..self.ir.operands(id).len() as u32 {
                self.ir.decorate_member(id, member, Decoration::NonWritable, &[]);
            }
        }
        self.type_cache.blocks.insert(block, id);
        id
    }

    /// The form of what a buffer pointer points to.
    pub(super) fn pointee_form(&self) -> Form {
        Form::Buffer { rule: Rule::storage(self.options.layout), row_major: self.options.row_major }
    }

    /// A pointer to a struct is declared forward, since the struct may hold such a pointer. Any other pointer
    /// points to a struct around its pointee, which can say how a matrix is stored.
    pub(super) fn buffer_pointer_type(&mut self, pointee: TypeId) -> Id {
        if let Some(&id) = self.type_cache.pointers.get(&pointee) {
            return id;
        }
        let class = Literal(StorageClass::PhysicalStorageBuffer as u32);
        let id = self.ir.reserve(Op::TypePointer, Id::NONE, &[]);
        self.type_cache.pointers.insert(pointee, id);
        let target = if self.types.structure(pointee).is_some() {
            self.ir.declare(Op::TypeForwardPointer, Id::NONE, &[Ref(id), class]);
            self.stored_type(pointee, self.pointee_form())
        } else {
            let member = self.stored_type(pointee, self.pointee_form());
            let wrapper = self.ir.declare(Op::TypeStruct, Id::NONE, &[Ref(member)]);
            self.ir.decorate_member(wrapper, 0, Decoration::Offset, &[0]);
            self.decorate_matrix(wrapper, 0, pointee, Rule::storage(self.options.layout), self.options.row_major);
            wrapper
        };
        self.ir.set_operands(id, &[class, Ref(target)]);
        self.ir.globals.push(id);
        id
    }

    /// A type that the source spells in SPIR-V, with what the attributes of its aliases say that it needs.
    fn inline_type(&mut self, ty: TypeId, index: u32) -> Id {
        let inline = self.types.inline(index);
        let mut operands = Vec::new();
        for &operand in &inline.operands {
            match operand {
                InlineOperand::Type(ty) => operands.push(Ref(self.inline_operand_type(ty))),
                InlineOperand::Constant(scalar, bits) => operands.push(Ref(self.ir.constant(scalar, bits))),
                InlineOperand::Literal(scalar, bits) => operands.push_all(literal_words(scalar, bits)),
            }
        }
        let Some(op) = Op::from_u32(inline.opcode) else {
            self.error(Code::Unsupported, format!("SPIR-V has no instruction {}", inline.opcode));
            return self.ir.void();
        };
        let id = self.ir.intern(op, &operands);
        for (aliased, annotations) in &self.program.type_attributes {
            if *aliased == ty {
                self.require_inline(id, annotations);
            }
        }
        id
    }

    fn inline_operand_type(&mut self, ty: TypeId) -> Id {
        match self.types.object(ty) {
            Some(object) => self.handle_type(object, ImageFormat::Unknown),
            None => self.value_type(ty),
        }
    }
}

/// The rows of a matrix that has several rows and several columns.
fn rows_of(shape: Shape) -> Option<Vectors> {
    let (rows, columns) = shape.grid()?;
    Some(Vectors { count: rows, lanes: columns })
}

/// The fields that take room in a buffer, each with its place.
fn placed_fields<'f>(fields: &'f [Field], layout: &StructLayout) -> Vec<(&'f Field, Placed)> {
    let mut held = Vec::with_capacity(fields.len());
    for (field, placed) in fields.iter().zip(&layout.members) {
        if let Some(placed) = placed {
            held.push((field, *placed));
        }
    }
    held
}

/// A constant as an instruction's literal operands, the low word first.
pub fn literal_words(scalar: Scalar, bits: u64) -> Vec<Operand> {
    let machine = scalar.machine();
    let stored = fold::encode(machine, fold::convert(scalar, machine, bits));
    let low = Literal(stored as u32);
    if machine.bits() == 64 { vec![low, Literal((stored >> 32) as u32)] } else { vec![low] }
}
