//! Reads and writes through pointers, with the conversions between a value and the form that it has in memory.

use std::rc::Rc;

use spirv::{Decoration, MemoryAccess, Op, Scope, StorageClass};

use super::Lowerer;
use super::facts::Fact;
use super::rows::of_scalars;
use super::types::Form;
use super::value::Value;
use crate::Stage;
use crate::collect::CollectVec;
use crate::diagnostic::Code;
use crate::ir::Operand::{self, Literal, Ref};
use crate::ir::{Flags, Id, Lane};
use crate::layout::{Rule, Vectors};
use crate::syntax::ast::Modifiers;
use crate::types::{Scalar, Shape, Type, TypeId};

/// A way into a variable. No instruction is made for it until it is used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pointer {
    pub root: Id,
    pub indices: Vec<Id>,
    pub class: StorageClass,
    pub form: Form,
    /// Nothing writes there while the shader runs.
    pub read_only: bool,
    /// What is written there is computed as the source has it.
    pub precise: bool,
    /// What is known of a buffer pointer's address. Zero elsewhere.
    pub align: u32,
    /// The access chain to the struct or the array around it that the source has copied, or `Id::NONE`.
    pub copied: Id,
}

impl Pointer {
    /// To the whole of a writable variable.
    pub fn new(root: Id, class: StorageClass, form: Form) -> Self {
        Self { root, indices: Vec::new(), class, form, read_only: false, precise: false, align: 0, copied: Id::NONE }
    }

    /// Whether what is stored there has the same SPIR-V type as its value.
    pub fn holds_values(&self) -> bool {
        self.form == Form::Value
    }

    /// One index further in. That adds a multiple of `offset` to the address, which can lower its alignment.
    pub fn then(&self, index: Id, offset: u32) -> Self {
        let mut indices = Vec::with_capacity(self.indices.len() + 1);
        indices.extend_from_slice(&self.indices);
        indices.push(index);
        let align = if offset == 0 { self.align } else { self.align.min(1 << offset.trailing_zeros()) };
        Self { indices, align, ..*self }
    }

    /// To one scalar of a number, by its row and its column. Either is ignored where there is only one.
    pub fn to_scalar(&self, ty: TypeId, row: Id, column: Id) -> Self {
        let Some((scalar, shape)) = ty.numeric() else { return self.clone() };
        let (rows, columns) = match shape {
            Shape::Matrix(rows, columns) => (u32::from(rows), u32::from(columns)),
            _ => (1, shape.len()),
        };
        let mut steps = [(row, rows), (column, columns)];
        if self.form.vectors(scalar, shape).is_some() && self.form.by_columns() {
            steps.reverse();
        }
        let mut pointer = self.clone();
        for (index, count) in steps {
            if count > 1 {
                pointer = pointer.then(index, scalar.bytes());
            }
        }
        pointer
    }
}

/// A matrix that memory holds as an array of its rows or of its columns.
#[derive(Clone, Copy)]
struct VectorArray {
    count: u32,
    lanes: u32,
    by_columns: bool,
}

impl VectorArray {
    fn of(form: Form, scalar: Scalar, shape: Shape) -> Option<Self> {
        let Vectors { count, lanes } = form.vectors(scalar, shape)?;
        Some(Self { count, lanes, by_columns: form.by_columns() })
    }

    /// Which of the matrix's scalars, counted row by row, a lane of one of the vectors is.
    fn position(self, vector: u32, lane: u32) -> usize {
        let position = if self.by_columns { lane * self.count + vector } else { vector * self.lanes + lane };
        position as usize
    }
}

impl Lowerer<'_> {
    /// A variable without a descriptor or a location, which holds its type as a value does.
    pub(super) fn own_variable(&mut self, class: StorageClass, ty: TypeId, initializer: Option<Id>) -> Id {
        let pointee = self.value_type(ty);
        let variable = self.ir.variable(class, pointee, initializer);
        // A constant table is shared by all the arrays that have its values, whatever their types.
        if initializer.is_none() {
            self.relax_variable(variable, ty);
        }
        if matches!(self.types.get(self.types.innermost(ty)), Type::Pointer(..)) {
            self.ir.decorate(variable, Decoration::AliasedPointer, &[]);
        }
        variable
    }

    /// To the whole of a variable that holds values.
    pub(super) fn variable_pointer(&self, variable: Id) -> Pointer {
        let class = self.ir.storage_class(variable).expect("a variable is a pointer");
        Pointer::new(variable, class, Form::Value)
    }

    /// The same value in memory, where it can be indexed at run time. Equal constants share one variable.
    pub(super) fn spill(&mut self, value: &Value, ty: TypeId) -> Value {
        let id = self.id(value, ty);
        let variable = match self.globals.tables.get(&id) {
            Some(&table) => table,
            None if self.ir.is_constant(id) => {
                let table = self.own_variable(StorageClass::Private, ty, Some(id));
                self.globals.tables.insert(id, table);
                table
            }
            None => {
                let variable = self.own_variable(StorageClass::Function, ty, None);
                self.ir.store(variable, id);
                variable
            }
        };
        Value::Lazy(Rc::new(Pointer { read_only: true, ..self.variable_pointer(variable) }))
    }

    /// To a field, or an element at a constant index.
    pub(super) fn member_pointer(&mut self, pointer: &Pointer, ty: TypeId, index: u32) -> Pointer {
        let field = self.types.fields(ty).get(index as usize);
        let precise = pointer.precise || field.is_some_and(|field| field.annotations.modifiers.has(Modifiers::PRECISE));
        let (Some(field), Form::Buffer { rule, .. }) = (field, pointer.form) else {
            let index = self.ir.uint(index);
            return Pointer { precise, ..self.element_pointer(pointer, ty, index) };
        };
        let member = match self.layouts.structure(self.types, ty, rule).members[index as usize] {
            Some(placed) => pointer.then(self.ir.uint(placed.index), placed.offset),
            // A field without data is not in the buffer, and nothing is read or written through this pointer.
            None => pointer.then(self.ir.uint(0), 0),
        };
        Pointer { form: pointer.form.of_field(field), precise, ..member }
    }

    /// To an element of an array, or a vector of a matrix.
    pub(super) fn element_pointer(&mut self, pointer: &Pointer, ty: TypeId, index: Id) -> Pointer {
        if pointer.align == 0 {
            return pointer.then(index, 0);
        }
        let stride = match (ty.numeric(), pointer.form) {
            (Some((scalar, _)), _) => scalar.bytes(),
            (None, Form::Buffer { rule, row_major }) => self.layouts.extent(self.types, ty, rule, row_major).stride,
            (None, _) => 0,
        };
        pointer.then(index, stride)
    }

    /// To the scalar at `position`, when the rows are laid end to end.
    pub(super) fn lane_pointer(&mut self, pointer: &Pointer, ty: TypeId, position: u32) -> Pointer {
        let (row, column) = match ty.numeric() {
            Some((_, Shape::Matrix(_, columns))) => (position / u32::from(columns), position % u32::from(columns)),
            _ => (0, position),
        };
        let row = self.ir.uint(row);
        let column = self.ir.uint(column);
        pointer.to_scalar(ty, row, column)
    }

    /// What a buffer pointer, or an address, points to.
    pub(super) fn pointee(&mut self, pointer: Id, pointee: TypeId, align: Option<u32>) -> Pointer {
        let natural_align = self.layouts.extent(self.types, pointee, Rule::Scalar, false).align;
        let whole = Pointer {
            align: align.unwrap_or(natural_align),
            ..Pointer::new(pointer, StorageClass::PhysicalStorageBuffer, self.pointee_form())
        };
        // Any other pointee is the only member of a struct around it.
        if self.types.structure(pointee).is_some() { whole } else { whole.then(self.ir.uint(0), 0) }
    }

    /// The pointer as an id. `ty` is what it points to.
    pub(super) fn chain(&mut self, pointer: &Pointer, ty: TypeId) -> Id {
        if pointer.indices.is_empty() {
            return pointer.root;
        }
        let pointee = self.stored_type(ty, pointer.form);
        let result = self.ir.pointer(pointer.class, pointee);
        let mut operands = Vec::with_capacity(pointer.indices.len() + 1);
        operands.push(Ref(pointer.root));
        for &index in &pointer.indices {
            operands.push(Ref(self.of_any_sign(index)));
        }
        self.ir.pure(Op::AccessChain, result, &operands)
    }

    /// An integer for an index or a coordinate, which Vulkan takes with either sign.
    #[inline(always)]
    pub(super) fn of_any_sign(&self, integer: Id) -> Id {
        if !matches!(self.ir.op(integer), Op::Bitcast) || self.is_wgpu() {
            return integer;
        }
        let source = self.ir.operand(integer, 0);
        let is_word = |id| matches!(self.ir.inst(id).scalar, Scalar::I32 | Scalar::U32) && self.ir.inst(id).lanes > 0;
        if is_word(integer) && is_word(source) { source } else { integer }
    }

    /// The widest scope, which the Vulkan memory model has without a further capability.
    pub(super) fn device_scope(&self) -> Scope {
        if self.facts.has(Fact::VulkanMemoryModel) { Scope::QueueFamily } else { Scope::Device }
    }

    /// The memory operands of a load or a store that do not depend on who shares the memory.
    fn memory_operands(&self, pointer: &Pointer, ty: TypeId) -> Vec<Operand> {
        const POINTER_BYTES: u32 = 8;
        if pointer.align > 0 {
            let least = self.types.arithmetic(ty).map_or(POINTER_BYTES, |(scalar, _)| scalar.bytes());
            vec![Literal(MemoryAccess::ALIGNED.bits()), Literal(pointer.align.max(least))]
        } else if !pointer.read_only && pointer.class == StorageClass::Input && self.facts.has(Fact::VulkanMemoryModel)
        {
            vec![Literal(MemoryAccess::VOLATILE.bits())]
        } else {
            Vec::new()
        }
    }

    /// One `OpLoad`, of the type as it is stored.
    pub(super) fn load_whole(&mut self, pointer: &Pointer, ty: TypeId) -> Id {
        let source = [Ref(self.chain(pointer, ty))];
        let memory = self.memory_operands(pointer, ty);
        let operands: &[Operand] = if memory.is_empty() { &source } else { &[&source, &memory[..]].concat() };
        let stored = self.stored_type(ty, pointer.form);
        if pointer.read_only {
            let id = self.ir.pure(Op::Load, stored, operands);
            if pointer.copied.is_some() {
                self.ir.load_with_copy(id, pointer.copied);
            }
            return id;
        }
        let id = self.ir.ordered(Op::Load, stored, operands);
        if pointer.precise {
            self.ir.set_flag(id, Flags::PRECISE);
        }
        if pointer.class == StorageClass::Output && self.stage() == Stage::Mesh {
            self.defer(id, Code::Unsupported, "a mesh shader cannot read its outputs");
        }
        id
    }

    /// One `OpStore`, of a value that has the type as it is stored.
    fn store_whole(&mut self, pointer: &Pointer, ty: TypeId, value: Id) {
        let leading = [Ref(self.chain(pointer, ty)), Ref(value)];
        let memory = self.memory_operands(pointer, ty);
        let operands: &[Operand] = if memory.is_empty() { &leading } else { &[&leading, &memory[..]].concat() };
        self.ir.effect(Op::Store, Id::NONE, operands);
        if pointer.precise {
            self.ir.set_flag(value, Flags::PRECISE);
        }
    }

    /// The value that a pointer points to.
    pub(super) fn read(&mut self, pointer: Pointer, ty: TypeId) -> Value {
        if let Some((scalar, shape)) = self.types.arithmetic(ty) {
            if let Some(array) = VectorArray::of(pointer.form, scalar, shape) {
                return self.read_vectors(&pointer, array, scalar, shape);
            }
            let old_len = self.ir.len();
            let loaded = self.load_whole(&pointer, ty);
            self.relax(old_len, ty);
            let is_bool_as_uint = scalar.is_bool() && !pointer.holds_values();
            return Value::Id(if is_bool_as_uint { self.ir.convert(loaded, scalar) } else { loaded });
        }
        let is_aggregate = matches!(self.types.get(ty), Type::Array(..) | Type::Struct(_));
        if is_aggregate && pointer.read_only {
            return Value::Lazy(Rc::new(self.copy_of(pointer, ty)));
        }
        let count = self.types.member_count(ty);
        if !is_aggregate || pointer.holds_values() || !self.spend(count.into()) {
            return Value::Id(self.load_whole(&pointer, ty));
        }
        let mut members = Vec::new();
        for index in 0..count {
            let member = self.member_pointer(&pointer, ty, index);
            members.push(self.read(member, self.types.member(ty, index)));
        }
        Value::aggregate(members)
    }

    /// Notes that the source copies a struct or an array here, which is read-only.
    fn copy_of(&mut self, pointer: Pointer, ty: TypeId) -> Pointer {
        if pointer.copied.is_some() || self.options.unoptimized || !matches!(pointer.form, Form::Buffer { .. }) {
            return pointer;
        }
        let copied = if pointer.indices.is_empty() {
            self.ir.pure(Op::AccessChain, self.ir.type_of(pointer.root), &[Ref(pointer.root)])
        } else {
            self.chain(&pointer, ty)
        };
        Pointer { copied, ..pointer }
    }

    fn read_vectors(&mut self, matrix: &Pointer, array: VectorArray, scalar: Scalar, shape: Shape) -> Value {
        let vector_type = TypeId::lanes(scalar, array.lanes);
        let mut scalars = vec![Lane::scalar(Id::NONE); shape.len() as usize];
        for index in 0..array.count {
            let pointer = self.member_pointer(matrix, TypeId::new(scalar, shape), index);
            let vector = self.read(pointer, vector_type);
            let vector = self.id(&vector, vector_type);
            for lane in 0..array.lanes {
                scalars[array.position(index, lane)] = Lane::of(vector, lane);
            }
        }
        of_scalars(&mut self.ir, &scalars, shape)
    }

    /// Stores a value where a pointer points.
    pub(super) fn write(&mut self, pointer: &Pointer, ty: TypeId, value: &Value) {
        if let Some((scalar, shape)) = self.types.arithmetic(ty) {
            if let Some(array) = VectorArray::of(pointer.form, scalar, shape) {
                return self.write_vectors(pointer, array, scalar, ty, value);
            }
            let mut id = self.id(value, ty);
            if scalar.is_bool() && !pointer.holds_values() {
                id = self.ir.convert(id, scalar.stored());
            }
            return self.store_whole(pointer, ty, id);
        }
        let is_aggregate = matches!(self.types.get(ty), Type::Array(..) | Type::Struct(_));
        if !is_aggregate || pointer.holds_values() {
            let id = self.id(value, ty);
            return self.store_whole(pointer, ty, id);
        }
        for (index, member) in (0..).zip(self.members(value, ty)) {
            let pointer = self.member_pointer(pointer, ty, index);
            self.write(&pointer, self.types.member(ty, index), &member);
        }
    }

    fn write_vectors(&mut self, matrix: &Pointer, array: VectorArray, scalar: Scalar, ty: TypeId, value: &Value) {
        let scalars = self.scalars(value, ty);
        for index in 0..array.count {
            let lanes = (0..array.lanes).map(|lane| scalars[array.position(index, lane)]).collect_vec();
            let vector = self.ir.gather(&lanes);
            let pointer = self.member_pointer(matrix, ty, index);
            self.write(&pointer, TypeId::lanes(scalar, array.lanes), &Value::Id(vector));
        }
    }
}
