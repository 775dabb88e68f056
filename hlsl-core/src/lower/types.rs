//! The SPIR-V types of HLSL's. One struct gets a type for each layout that it is used in.

use rustc_hash::FxHashMap;
use spirv::{Decoration, Op, StorageClass};

use super::Lowerer;
use crate::diagnostic::Code;
use crate::ir::Id;
use crate::ir::Operand::{Literal, Ref};
use crate::layout::{Rule, StructLayout, stored_vectors};
use crate::types::{Field, InlineOperand, Object, Scalar, Shape, Type, TypeId};
use crate::{Layout, fold};

/// How a type is held.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    /// As an SSA value, or in memory that only the shader sees.
    Value,
    /// As a stage's input or output: `bool` is `uint`.
    Interface,
    /// In a buffer, with matrices by rows or not.
    Laid(Rule, bool),
}

impl Form {
    pub fn of_field(self, field: &Field) -> Self {
        if let Self::Laid(rule, _) = self { Self::Laid(rule, field.annotations.row_major) } else { self }
    }

    /// The number and the lanes of the vectors, if a matrix is held as an array of them that differs from its value.
    pub fn vectors(self, scalar: Scalar, shape: Shape) -> Option<(u32, u32)> {
        let Self::Laid(rule, row_major) = self else {
            return shape.grid().filter(|_| scalar.is_bool() && self == Self::Interface);
        };
        let (count, lanes) = stored_vectors(shape, rule, row_major)?;
        // Direct3D puts members in the padding after the last row, which SPIR-V allows only after an array.
        let has_open_tail = rule == Rule::DxConstant && row_major && !(lanes * scalar.bytes()).is_multiple_of(16);
        (!scalar.is_float() || lanes == 1 || has_open_tail).then_some((count, lanes))
    }

    /// Whether those vectors are the columns.
    pub fn by_columns(self) -> bool {
        matches!(self, Self::Laid(_, false))
    }
}

#[derive(Default)]
pub struct Cache {
    types: FxHashMap<(TypeId, Form), Id>,
    blocks: FxHashMap<(TypeId, Rule, Decoration, bool), Id>,
    /// Buffer pointers by their pointees.
    pointers: FxHashMap<TypeId, Id>,
}

impl Lowerer<'_> {
    pub(super) fn value_type(&mut self, ty: TypeId) -> Id {
        self.stored_type(ty, Form::Value)
    }

    pub(super) fn stored_type(&mut self, ty: TypeId, form: Form) -> Id {
        if let Some((scalar, shape)) = self.types.arithmetic(ty) {
            return self.numeric_type(scalar, shape, form);
        }
        let form = match (form, self.types.structure(self.types.innermost(ty))) {
            (Form::Laid(rule, _), Some(_)) => Form::Laid(rule, false),
            _ => form,
        };
        if let Some(&id) = self.type_cache.types.get(&(ty, form)) {
            return id;
        }
        let id = match self.types.get(ty) {
            Type::Array(element, length) => {
                let stride = if let Form::Laid(rule, row_major) = form {
                    Some(self.layouts.extent(self.types, ty, rule, row_major).stride)
                } else {
                    None
                };
                let element = self.stored_type(element, form);
                self.ir.array(element, length, stride)
            }
            Type::Struct(_) => self.struct_type(ty, form),
            Type::Pointer(pointee, _) => self.buffer_pointer_type(pointee),
            Type::Inline(index) => {
                let (id, program) = (self.inline_type(index), self.program);
                program.type_attributes.iter().filter(|it| it.0 == ty).for_each(|it| self.require_inline(id, &it.1));
                id
            }
            Type::Void => self.ir.void(),
            Type::Object(Object::RayQuery(_)) => self.ir.intern(Op::TypeRayQueryKHR, &[]),
            _ => self.ir.numeric(Scalar::U32, 1),
        };
        // A struct that points to itself has been made on the way.
        *self.type_cache.types.entry((ty, form)).or_insert(id)
    }

    fn numeric_type(&mut self, scalar: Scalar, shape: Shape, form: Form) -> Id {
        let held = if form == Form::Value { scalar } else { scalar.stored() };
        let Shape::Matrix(..) = shape else { return self.ir.numeric(held, shape.len()) };
        let stride = match form {
            Form::Laid(rule, row_major) => {
                Some(self.layouts.extent(self.types, TypeId::new(scalar, shape), rule, row_major).stride)
            }
            _ => None,
        };
        let Some((count, lanes)) = form.vectors(scalar, shape).or(shape.grid()) else {
            return self.ir.numeric(held, shape.len());
        };
        let vector = self.ir.numeric(held, lanes);
        if scalar.is_float() && form.vectors(scalar, shape).is_none() {
            self.ir.intern(Op::TypeMatrix, &[Ref(vector), Literal(count)])
        } else {
            self.ir.array(vector, Some(count), stride)
        }
    }

    fn struct_type(&mut self, ty: TypeId, form: Form) -> Id {
        let layout = if let Form::Laid(rule, _) = form {
            Some((rule, self.layouts.structure(self.types, ty, rule)))
        } else {
            None
        };
        let is_held =
            |&(index, _): &(usize, &Field)| layout.as_ref().is_none_or(|(_, layout)| layout.members[index].is_some());
        let fields: Vec<_> = self.types.fields(ty).iter().enumerate().filter(is_held).collect();
        let members: Vec<_> =
            fields.iter().map(|(_, field)| Ref(self.stored_type(field.ty, form.of_field(field)))).collect();
        let id = self.ir.declare(Op::TypeStruct, Id::NONE, &members);
        self.ir.name(id, &self.types.name(ty));
        for (member, &(index, field)) in (0..).zip(&fields) {
            self.ir.name_member(id, member, self.input.names.text(field.name));
            self.decorate_inline(id, Some(member), &field.annotations);
            if let Some((rule, Some(placed))) = layout.as_ref().map(|(rule, layout)| (*rule, layout.members[index])) {
                self.ir.decorate_member(id, member, Decoration::Offset, &[placed.offset]);
                self.decorate_matrix(id, member, field.ty, rule, field.annotations.row_major);
            }
        }
        if let Some((rule, layout)) = layout {
            self.check_offsets(id, ty, rule, &layout);
        }
        id
    }

    /// An HLSL row is a SPIR-V column.
    pub(super) fn decorate_matrix(&mut self, owner: Id, member: u32, ty: TypeId, rule: Rule, row_major: bool) {
        let matrix = self.types.innermost(ty);
        if let Some((scalar, shape)) = matrix.numeric()
            && shape.grid().is_some()
            && Form::Laid(rule, row_major).vectors(scalar, shape).is_none()
        {
            let stride = self.layouts.extent(self.types, matrix, rule, row_major).stride;
            self.ir.decorate_member(owner, member, Decoration::MatrixStride, &[stride]);
            self.ir.decorate_member(
                owner,
                member,
                if row_major { Decoration::ColMajor } else { Decoration::RowMajor },
                &[],
            );
        }
    }

    /// Refuses stated offsets that Vulkan would.
    fn check_offsets(&mut self, id: Id, ty: TypeId, rule: Rule, layout: &StructLayout) {
        let (fields, outer_span) = (self.types.fields(ty), self.ir.span);
        let mut placed: Vec<_> =
            fields.iter().zip(&layout.members).filter_map(|(field, placed)| Some((field, (*placed)?))).collect();
        placed.sort_by_key(|(_, placed)| placed.offset);
        let mut end = 0;
        for (field, placed) in placed {
            let name = self.input.names.text(field.name);
            let problem = if placed.offset.checked_add(placed.size).is_none_or(|end| end == u32::MAX) {
                Some(format!("`{name}` ends more than 4 GiB into its buffer"))
            } else if placed.offset < end {
                Some(format!(
                    "`{name}`, at byte {}, overlaps the member before it, which ends at byte {end}",
                    placed.offset
                ))
            } else if field.offset.is_some() && !self.is_aligned(field, placed.offset, rule) {
                Some(format!("byte {} is not aligned enough for `{name}` in this layout", placed.offset))
            } else {
                None
            };
            if let Some(message) = problem {
                self.ir.span = field.span;
                self.defer(id, Code::Layout, message);
            }
            end = end.max(placed.offset.saturating_add(placed.size));
        }
        self.ir.span = outer_span;
    }

    fn is_aligned(&self, field: &Field, offset: u32, rule: Rule) -> bool {
        let rule = match self.options.layout {
            Layout::Dx | Layout::Scalar => Rule::Scalar,
            _ if matches!(rule, Rule::Std140 | Rule::Relaxed140) => Rule::Relaxed140,
            _ => Rule::Relaxed430,
        };
        self.layouts.may_lie_at(self.types, field, offset, rule)
    }

    /// A struct as the whole of a buffer.
    pub(super) fn block_type(
        &mut self,
        ty: TypeId,
        rule: Rule,
        decoration: Decoration,
        is_read_only_storage: bool,
    ) -> Id {
        let key = (ty, rule, decoration, is_read_only_storage);
        if let Some(&id) = self.type_cache.blocks.get(&key) {
            return id;
        }
        let id = self.struct_type(ty, Form::Laid(rule, false));
        self.ir.decorate(id, decoration, &[]);
        for member in (0..self.ir.operands(id).len() as u32).filter(|_| is_read_only_storage) {
            self.ir.decorate_member(id, member, Decoration::NonWritable, &[]);
        }
        self.type_cache.blocks.insert(key, id);
        id
    }

    pub(super) fn pointee_form(&self) -> Form {
        Form::Laid(Rule::storage(self.options.layout), self.options.row_major)
    }

    /// A pointer to a struct is declared forward, since the struct may hold such a pointer. A pointer to a matrix
    /// points to a struct around it, which can say how the matrix is stored.
    pub(super) fn buffer_pointer_type(&mut self, pointee: TypeId) -> Id {
        let (class, form) = (Literal(StorageClass::PhysicalStorageBuffer as u32), self.pointee_form());
        if let Some(&id) = self.type_cache.pointers.get(&pointee) {
            return id;
        }
        let id = self.ir.reserve(Op::TypePointer, Id::NONE, &[]);
        self.type_cache.pointers.insert(pointee, id);
        let is_struct = self.types.structure(pointee).is_some();
        if is_struct {
            self.ir.declare(Op::TypeForwardPointer, Id::NONE, &[Ref(id), class]);
        }
        let mut target = self.stored_type(pointee, form);
        if let (false, Form::Laid(rule, row_major)) = (is_struct, form) {
            target = self.ir.declare(Op::TypeStruct, Id::NONE, &[Ref(target)]);
            self.ir.decorate_member(target, 0, Decoration::Offset, &[0]);
            self.decorate_matrix(target, 0, pointee, rule, row_major);
        }
        self.ir.set_operands(id, &[class, Ref(target)]);
        self.ir.globals.push(id);
        id
    }

    fn inline_type(&mut self, index: u32) -> Id {
        let inline = self.types.inline(index);
        let mut operands = Vec::new();
        for &operand in &inline.operands {
            match operand {
                InlineOperand::Type(ty) => operands.push(Ref(self.inline_operand_type(ty))),
                InlineOperand::Constant(scalar, bits) => operands.push(Ref(self.ir.constant(scalar, bits))),
                InlineOperand::Literal(scalar, bits) => operands.extend(literal_words(scalar, bits)),
            }
        }
        let Some(op) = Op::from_u32(inline.opcode) else {
            self.error(Code::Unsupported, format!("SPIR-V has no instruction {}", inline.opcode));
            return self.ir.void();
        };
        self.ir.intern(op, &operands)
    }

    fn inline_operand_type(&mut self, ty: TypeId) -> Id {
        match self.types.object(ty) {
            Some(object) => self.handle_type(object, None),
            None => self.value_type(ty),
        }
    }
}

/// A constant as an instruction's literal operand.
pub fn literal_words(scalar: Scalar, bits: u64) -> impl Iterator<Item = crate::ir::Operand> {
    let machine = scalar.machine();
    let stored = fold::encode(machine, fold::convert(scalar, machine, bits));
    [Literal(stored as u32), Literal((stored >> 32) as u32)].into_iter().take(if machine.bits() == 64 { 2 } else { 1 })
}
