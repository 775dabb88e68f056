//! Finds the way from a resource value to its descriptor, and into its buffer.

use std::rc::Rc;

use spirv::{Op, StorageClass};

use crate::collect::{CollectVec, PushAll};
use crate::diagnostic::Code;
use crate::ir::Operand::Ref;
use crate::ir::{Flags, Id};
use crate::layout::Rule;
use crate::lower::Lowerer;
use crate::lower::memory::Pointer;
use crate::lower::types::Form;
use crate::lower::value::{Choice, Resource, Value};
use crate::syntax::ast::Modifiers;
use crate::types::{Object, Scalar, TypeId};

impl Lowerer<'_> {
    /// An element of an array of resources. `length` is that of the dimension that is being indexed.
    pub(in crate::lower) fn descriptor_element(&mut self, array: &Value, length: u32, index: Id) -> Value {
        let index = self.ir.convert(index, Scalar::U32);
        match array {
            Value::Resource(resource) => Value::Resource(self.subscript_resource(*resource, length, index)),
            Value::Choice(choice) => {
                let options = choice.options.iter().map(|&option| self.subscript_resource(option, length, index));
                Value::Choice(Rc::new(Choice { tag: choice.tag, options: options.collect_vec() }))
            }
            _ => Value::Undefined,
        }
    }

    /// An array of several dimensions is one row of descriptors.
    fn subscript_resource(&mut self, array: Resource, length: u32, index: Id) -> Resource {
        if !array.index.is_some() || self.ir.value(array.index) == Some(0) {
            return Resource { index, ..array };
        }
        let start = self.ir.with_number(Op::IMul, array.index, length.into());
        // The row may have been chosen in a loop that has ended since.
        self.ir.set_flag(start, Flags::CHOOSES_DESCRIPTOR);
        Resource { index: self.ir.binary(Op::IAdd, start, index), ..array }
    }

    /// What an operation of type `ty` gives on a resource variable that was never assigned.
    pub(in crate::lower) fn unknown_resource(&mut self, ty: TypeId) -> Value {
        self.impossible(ty, Code::Resource, "this resource variable has not been given a resource that the host binds")
    }

    /// The way to one descriptor in a variable.
    fn descriptor_pointer(&mut self, resource: Resource, variable: Id, form: Form) -> Pointer {
        let whole = Pointer { form, ..self.variable_pointer(variable) };
        if !self.descriptors.is_array(resource.descriptor) {
            return whole;
        }
        let index = if resource.index.is_some() { resource.index } else { self.ir.uint(0) };
        whole.then(index, 0)
    }

    /// The pointer to an image, a sampler or an acceleration structure.
    pub(in crate::lower) fn handle_pointer(&mut self, resource: Resource, view: Object) -> Id {
        let variable = self.descriptor_variable(resource.descriptor, view);
        let pointer = self.descriptor_pointer(resource, variable, Form::Value);
        let Some(&index) = pointer.indices.first() else { return variable };
        let element = self.ir.member_type(self.ir.pointee(variable), 0);
        let ty = self.ir.pointer(StorageClass::UniformConstant, element);
        self.ir.pure(Op::AccessChain, ty, &[Ref(variable), Ref(index)])
    }

    /// Loads an image, a sampler or an acceleration structure.
    pub(in crate::lower) fn handle(&mut self, resource: Resource, view: Object) -> Id {
        let pointer = self.handle_pointer(resource, view);
        let ty = self.ir.pointee(pointer);
        self.ir.pure(Op::Load, ty, &[Ref(pointer)])
    }

    /// The way to a buffer's block.
    pub(in crate::lower) fn buffer_pointer(&mut self, resource: Resource) -> Pointer {
        let descriptor = self.descriptors.get(resource.descriptor);
        let object = descriptor.object;
        let read_only = !descriptor.access().is_writable();
        let precise = descriptor.modifiers().has(Modifiers::PRECISE);
        let row_major = matches!(object, Object::Structured { row_major: true, .. });
        let form = Form::Buffer { rule: descriptor.layout_rule(self.options.layout), row_major };
        let variable = self.descriptor_variable(resource.descriptor, object);
        Pointer { read_only, precise, ..self.descriptor_pointer(resource, variable, form) }
    }

    /// The way to an element of a structured buffer, or to a word of a raw one.
    pub(in crate::lower) fn buffer_element(&mut self, resource: Resource, index: Id) -> Pointer {
        let mut pointer = self.buffer_pointer(resource);
        pointer.indices.push_all([self.ir.uint(0), index]);
        pointer
    }

    /// The way to a structured buffer's counter.
    pub(in crate::lower) fn counter_pointer(&mut self, resource: Resource) -> Pointer {
        let variable = self.counter_variable(resource.descriptor);
        let only_member = self.ir.uint(0);
        self.descriptor_pointer(resource, variable, Form::Buffer { rule: Rule::Scalar, row_major: false })
            .then(only_member, 0)
    }
}
