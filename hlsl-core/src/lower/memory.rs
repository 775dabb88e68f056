//! Loads and stores, with the conversions between a value and the form that it has in memory.

use std::rc::Rc;

use spirv::{Decoration, MemoryAccess, Op, Scope, StorageClass};

use super::Lowerer;
use super::facts::Fact;
use super::types::Form;
use super::value::Value;
use crate::Stage;
use crate::diagnostic::Code;
use crate::ir::Operand::{self, Literal, Ref};
use crate::ir::{Flags, Id};
use crate::types::{Shape, Type, TypeId};

/// A way into a variable. No instruction is made for it until it is used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pointer {
    pub root: Id,
    pub indices: Vec<Id>,
    pub class: StorageClass,
    pub form: Form,
    /// Nothing writes there while the shader runs.
    pub read_only: bool,
    /// Other invocations' writes have to be seen, so that a loop may wait for them.
    pub coherent: bool,
    /// What is known of a buffer pointer's address. Zero elsewhere.
    pub align: u32,
}

impl Pointer {
    pub fn new(root: Id, class: StorageClass, form: Form) -> Self {
        Self { root, indices: Vec::new(), class, form, read_only: false, coherent: false, align: 0 }
    }

    pub fn holds_values(&self) -> bool {
        self.form == Form::Value
    }

    pub fn then(&self, index: Id, offset: u32) -> Self {
        let mut indices = Vec::with_capacity(self.indices.len() + 1);
        indices.extend_from_slice(&self.indices);
        indices.push(index);
        let align = if offset == 0 { self.align } else { self.align.min(1 << offset.trailing_zeros()) };
        Self { indices, align, ..*self }
    }
}

impl Lowerer<'_> {
    /// A variable that only this invocation can see.
    pub(super) fn own_variable(&mut self, class: StorageClass, ty: TypeId, initializer: Option<Id>) -> Id {
        let pointee = self.value_type(ty);
        let variable = self.ir.variable(class, pointee, initializer);
        if matches!(self.types.get(self.types.innermost(ty)), Type::Pointer(..)) {
            self.ir.decorate(variable, Decoration::AliasedPointer, &[]);
        }
        variable
    }

    pub(super) fn variable_pointer(&self, variable: Id) -> Pointer {
        Pointer::new(variable, self.ir.storage_class(variable).unwrap_or(StorageClass::Function), Form::Value)
    }

    /// The same value, where it can be indexed at run time.
    pub(super) fn spill(&mut self, value: &Value, ty: TypeId) -> Value {
        let id = self.id(value, ty);
        let variable = match self.globals.tables.get(&id) {
            Some(&table) => table,
            None if self.ir.is_constant(id) => {
                let table = self.own_variable(StorageClass::Private, ty, Some(id));
                *self.globals.tables.entry(id).or_insert(table)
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
        let (Some(field), Form::Laid(rule, _)) = (self.types.fields(ty).get(index as usize), pointer.form) else {
            let index = self.ir.uint(index);
            return self.element_pointer(pointer, ty, index);
        };
        let placed = self.layouts.structure(self.types, ty, rule).members[index as usize];
        let (index, offset) = placed.map_or((0, 0), |placed| (placed.index, placed.offset));
        Pointer { form: pointer.form.of_field(field), ..pointer.then(self.ir.uint(index), offset) }
    }

    pub(super) fn element_pointer(&mut self, pointer: &Pointer, ty: TypeId, index: Id) -> Pointer {
        let step = match (pointer.form, ty.numeric()) {
            _ if pointer.align == 0 => 0,
            (_, Some((scalar, _))) => scalar.bytes(),
            (Form::Laid(rule, row_major), None) => self.layouts.extent(self.types, ty, rule, row_major).stride,
            _ => 0,
        };
        pointer.then(index, step)
    }

    /// To one scalar of a number, by its row and its column. Either is ignored where there is only one.
    pub(super) fn scalar_pointer(&mut self, pointer: &Pointer, ty: TypeId, row: Id, column: Id) -> Pointer {
        let Some((scalar, shape)) = ty.numeric() else { return pointer.clone() };
        let mut steps = match shape {
            Shape::Matrix(rows, columns) => [(row, rows), (column, columns)],
            _ => [(row, 1), (column, shape.len() as u8)],
        };
        if pointer.form.vectors(scalar, shape).is_some() && pointer.form.by_columns() {
            steps.reverse();
        }
        steps
            .into_iter()
            .filter(|step| step.1 > 1)
            .fold(pointer.clone(), |pointer, (index, _)| pointer.then(index, scalar.bytes()))
    }

    /// To the scalar at `at`, when the rows are laid end to end.
    pub(super) fn lane_pointer(&mut self, pointer: &Pointer, ty: TypeId, at: u32) -> Pointer {
        let columns = if let Some((_, Shape::Matrix(_, columns))) = ty.numeric() { columns.into() } else { 4 };
        let (row, column) = (self.ir.uint(at / columns), self.ir.uint(at % columns));
        self.scalar_pointer(pointer, ty, row, column)
    }

    /// The pointer as an id.
    pub(super) fn chain(&mut self, pointer: &Pointer, ty: TypeId) -> Id {
        if pointer.indices.is_empty() {
            return pointer.root;
        }
        let pointee = self.stored_type(ty, pointer.form);
        let result = self.ir.pointer(pointer.class, pointee);
        let mut operands = Vec::with_capacity(pointer.indices.len() + 1);
        operands.push(Ref(pointer.root));
        operands.extend(pointer.indices.iter().map(|&index| Ref(index)));
        self.ir.pure(Op::AccessChain, result, &operands)
    }

    /// The widest scope, which the Vulkan memory model has without a further capability.
    pub(super) fn device_scope(&self) -> Scope {
        if self.facts.has(Fact::VulkanMemoryModel) { Scope::QueueFamily } else { Scope::Device }
    }

    /// The scope that an access to shared memory has to state, if it has to.
    pub(super) fn stated_scope(&mut self, is_coherent: bool) -> Option<Id> {
        let scope = if is_coherent { Scope::QueueFamily } else { Scope::Workgroup };
        self.facts.has(Fact::VulkanMemoryModel).then(|| self.ir.uint(scope as u32))
    }

    /// The operands of a load or a store, and how many of them count.
    fn access(&mut self, pointer: &Pointer, ty: TypeId, value: Option<Id>) -> ([Operand; 5], usize) {
        use StorageClass::{Input, PhysicalStorageBuffer, StorageBuffer, Uniform, Workgroup};
        let (mut operands, mut mask) = ([Ref(self.chain(pointer, ty)); 5], MemoryAccess::NONE);
        let mask_at = 1 + usize::from(value.is_some());
        operands[1] = Ref(value.unwrap_or_default());
        let mut count = mask_at + 1;
        if pointer.align > 0 {
            let least = self.types.arithmetic(ty).map_or(8, |(scalar, _)| scalar.bytes());
            (operands[count], mask, count) = (Literal(pointer.align.max(least)), MemoryAccess::ALIGNED, count + 1);
        }
        if !pointer.read_only && self.facts.has(Fact::VulkanMemoryModel) {
            let is_shared = matches!(pointer.class, Workgroup | Uniform | StorageBuffer | PhysicalStorageBuffer);
            if let Some(scope) = self.stated_scope(pointer.coherent && pointer.class != Workgroup).filter(|_| is_shared)
            {
                let direction = if value.is_some() {
                    MemoryAccess::MAKE_POINTER_AVAILABLE
                } else {
                    MemoryAccess::MAKE_POINTER_VISIBLE
                };
                (operands[count], mask, count) =
                    (Ref(scope), mask | direction | MemoryAccess::NON_PRIVATE_POINTER, count + 1);
            }
            mask.set(MemoryAccess::VOLATILE, pointer.class == Input);
        }
        operands[mask_at] = Literal(mask.bits());
        (operands, if mask.is_empty() { mask_at } else { count })
    }

    /// One `OpLoad`, of the type as it is stored.
    pub(super) fn load_whole(&mut self, pointer: &Pointer, ty: TypeId) -> Id {
        let ((operands, count), stored) = (self.access(pointer, ty, None), self.stored_type(ty, pointer.form));
        if pointer.read_only {
            return self.ir.pure(Op::Load, stored, &operands[..count]);
        }
        let id = self.ir.ordered(Op::Load, stored, &operands[..count]);
        if pointer.class == StorageClass::Output && self.stage() == Stage::Mesh {
            self.defer(id, Code::Unsupported, "a mesh shader cannot read its outputs");
        }
        if pointer.coherent && self.is_in_loop() {
            self.ir.set_flag(id, Flags::EFFECT);
        }
        id
    }

    pub(super) fn read(&mut self, pointer: Pointer, ty: TypeId) -> Value {
        let Some((scalar, shape)) = self.types.arithmetic(ty) else {
            return match self.types.get(ty) {
                Type::Array(..) | Type::Struct(_) if pointer.read_only => Value::Lazy(Rc::new(pointer)),
                Type::Array(..) | Type::Struct(_)
                    if !pointer.holds_values() && self.spend(self.types.member_count(ty).into()) =>
                {
                    let count = self.types.member_count(ty);
                    let member = |index| {
                        let pointer = self.member_pointer(&pointer, ty, index);
                        self.read(pointer, self.types.member(ty, index))
                    };
                    Value::aggregate((0..count).map(member).collect())
                }
                _ => Value::Id(self.load_whole(&pointer, ty)),
            };
        };
        let Some((count, lanes)) = pointer.form.vectors(scalar, shape) else {
            let loaded = self.load_whole(&pointer, ty);
            return Value::Id(if scalar.is_bool() && !pointer.holds_values() {
                self.ir.convert(loaded, scalar)
            } else {
                loaded
            });
        };
        let vector_type = TypeId::lanes(scalar, lanes);
        let vector = |index| {
            let pointer = self.member_pointer(&pointer, ty, index);
            let vector = self.read(pointer, vector_type);
            self.id(&vector, vector_type)
        };
        let vectors: Vec<_> = (0..count).map(vector).collect();
        let scalar_at = |at: u32| match pointer.form.by_columns() {
            true => (vectors[(at % count) as usize], at / count),
            false => (vectors[(at / lanes) as usize], at % lanes),
        };
        self.of_scalars(&(0..shape.len()).map(scalar_at).collect::<Vec<_>>(), shape)
    }

    pub(super) fn write(&mut self, pointer: &Pointer, ty: TypeId, value: &Value) {
        let arithmetic = self.types.arithmetic(ty);
        if let Some((scalar, shape)) = arithmetic
            && let Some((count, lanes)) = pointer.form.vectors(scalar, shape)
        {
            let scalars = self.scalars(value, ty);
            for index in 0..count {
                let at = |lane| if pointer.form.by_columns() { lane * count + index } else { index * lanes + lane };
                let vector = self.ir.gather(&(0..lanes).map(|lane| scalars[at(lane) as usize]).collect::<Vec<_>>());
                let pointer = self.member_pointer(pointer, ty, index);
                self.write(&pointer, TypeId::lanes(scalar, lanes), &Value::Id(vector));
            }
            return;
        }
        if matches!(self.types.get(ty), Type::Array(..) | Type::Struct(_)) && !pointer.holds_values() {
            for (index, member) in (0..).zip(self.members(value, ty)) {
                let pointer = self.member_pointer(pointer, ty, index);
                self.write(&pointer, self.types.member(ty, index), &member);
            }
            return;
        }
        let mut id = self.id(value, ty);
        if let Some((scalar, _)) = arithmetic.filter(|(scalar, _)| scalar.is_bool() && !pointer.holds_values()) {
            id = self.ir.convert(id, scalar.stored());
        }
        let (operands, count) = self.access(pointer, ty, Some(id));
        self.ir.effect(Op::Store, Id::NONE, &operands[..count]);
    }

    /// What a buffer pointer, or an address, points to.
    pub(super) fn pointee(&mut self, pointer: Id, pointee: TypeId, align: Option<u32>) -> Pointer {
        let form = self.pointee_form();
        let natural = self.layouts.extent(self.types, pointee, crate::layout::Rule::Scalar, false).align;
        let whole = Pointer {
            align: align.unwrap_or(natural),
            ..Pointer::new(pointer, StorageClass::PhysicalStorageBuffer, form)
        };
        if self.types.structure(pointee).is_some() { whole } else { whole.then(self.ir.uint(0), 0) }
    }
}
