//! Finds the way from a resource value to its descriptor, and into its buffer.

use std::rc::Rc;

use spirv::{Capability, Op, StorageClass};

use crate::diagnostic::Code;
use crate::ir::Operand::Ref;
use crate::ir::{Flags, Id};
use crate::layout::Rule;
use crate::lower::Lowerer;
use crate::lower::memory::Pointer;
use crate::lower::types::Form;
use crate::lower::value::{Choice, Resource, Value};
use crate::reflect::Dimension;
use crate::types::{Object, Scalar, TypeId};

impl Lowerer<'_> {
    /// An array of several dimensions is one row of descriptors. `length` is that of the dimension being indexed.
    pub(in crate::lower) fn descriptor_element(&mut self, array: &Value, length: u32, index: Id) -> Value {
        let index = self.ir.convert(index, Scalar::U32);
        let mut select = |resource: &Resource| match resource.index {
            outer if outer.is_some() && self.ir.value(outer) != Some(0) => {
                let start = self.ir.with_number(Op::IMul, outer, length.into());
                Resource { index: self.ir.binary(Op::IAdd, start, index), ..*resource }
            }
            _ => Resource { index, ..*resource },
        };
        match array {
            Value::Resource(resource) => Value::Resource(select(resource)),
            Value::Choice(choice) => {
                Value::Choice(Rc::new(Choice { tag: choice.tag, options: choice.options.iter().map(select).collect() }))
            }
            _ => Value::Undefined,
        }
    }

    pub(in crate::lower) fn unknown_resource(&mut self, ty: TypeId) -> Value {
        self.impossible(ty, Code::Resource, "this resource variable has not been given a resource that the host binds")
    }

    /// The way to one descriptor in a variable.
    fn descriptor_pointer(&mut self, resource: Resource, view: Object, variable: Id, form: Form) -> Pointer {
        let whole = Pointer { form, ..self.variable_pointer(variable) };
        if !self.descriptors.is_array(resource.descriptor) {
            return whole;
        }
        let index = if resource.index.is_some() { resource.index } else { self.ir.uint(0) };
        if !self.ir.is_constant(index) {
            self.require_indexing(view, index);
        }
        whole.then(index, 0)
    }

    /// The index may be live for another reason, which costs a capability at worst.
    fn require_indexing(&mut self, view: Object, index: Id) {
        use Capability::*;
        let (dynamic, non_uniform) = match view {
            Object::Image(kind, _) => match (kind.dimension, kind.is_storage()) {
                (Dimension::Buffer, false) => {
                    (Some(UniformTexelBufferArrayDynamicIndexing), UniformTexelBufferArrayNonUniformIndexing)
                }
                (Dimension::Buffer, true) => {
                    (Some(StorageTexelBufferArrayDynamicIndexing), StorageTexelBufferArrayNonUniformIndexing)
                }
                (Dimension::Subpass, _) => {
                    (Some(InputAttachmentArrayDynamicIndexing), InputAttachmentArrayNonUniformIndexing)
                }
                (_, true) => (None, StorageImageArrayNonUniformIndexing),
                (_, false) => (None, SampledImageArrayNonUniformIndexing),
            },
            Object::Sampler { .. } => (None, SampledImageArrayNonUniformIndexing),
            Object::Constant { texture: false, .. } => (None, UniformBufferArrayNonUniformIndexing),
            Object::AccelerationStructure => return,
            _ => (None, StorageBufferArrayNonUniformIndexing),
        };
        let dynamic = dynamic.filter(|_| self.spirv_minor() >= 5 || self.allows("SPV_EXT_descriptor_indexing"));
        for capability in dynamic.into_iter().chain(self.ir.has(index, Flags::NON_UNIFORM).then_some(non_uniform)) {
            self.ir.require(index, capability);
        }
    }

    /// The pointer to an image, a sampler or an acceleration structure.
    pub(in crate::lower) fn handle_pointer(&mut self, resource: Resource, view: Object) -> Id {
        let variable = self.descriptor_variable(resource.descriptor, view);
        let Some(&index) = self.descriptor_pointer(resource, view, variable, Form::Value).indices.first() else {
            return variable;
        };
        let ty = self.ir.pointer(StorageClass::UniformConstant, self.ir.member_type(self.ir.pointee(variable), 0));
        self.ir.pure(Op::AccessChain, ty, &[Ref(variable), Ref(index)])
    }

    pub(in crate::lower) fn handle(&mut self, resource: Resource, view: Object) -> Id {
        let pointer = self.handle_pointer(resource, view);
        self.ir.pure(Op::Load, self.ir.pointee(pointer), &[Ref(pointer)])
    }

    /// To a buffer's block.
    pub(in crate::lower) fn buffer_pointer(&mut self, resource: Resource) -> Pointer {
        let descriptor = self.descriptors.get(resource.descriptor);
        let (object, read_only, coherent) =
            (descriptor.object, !descriptor.access().is_writable(), descriptor.is_coherent());
        let form =
            Form::Laid(self.block_rule(descriptor), matches!(object, Object::Structured { row_major: true, .. }));
        let variable = self.descriptor_variable(resource.descriptor, object);
        Pointer { read_only, coherent, ..self.descriptor_pointer(resource, object, variable, form) }
    }

    /// To an element of a structured buffer, or a word of a raw one.
    pub(in crate::lower) fn buffer_element(&mut self, resource: Resource, index: Id) -> Pointer {
        let mut pointer = self.buffer_pointer(resource);
        pointer.indices.extend([self.ir.uint(0), index]);
        pointer
    }

    pub(in crate::lower) fn counter_pointer(&mut self, resource: Resource) -> Pointer {
        let descriptor = self.descriptors.get(resource.descriptor);
        let (mut variable, object) = (descriptor.counter, descriptor.object);
        if !variable.is_some() {
            let (count, name) = (descriptor.count, format!("counter.var.{}", descriptor.name));
            let ty = self.wrapper_type(None);
            variable = self.declare_descriptor(self.storage_buffer_class().0, ty, count, &name);
            self.descriptors.all[resource.descriptor as usize].counter = variable;
            self.descriptors.counted.push(resource.descriptor);
        }
        let zero = self.ir.uint(0);
        self.descriptor_pointer(resource, object, variable, Form::Laid(Rule::Scalar, false)).then(zero, 0)
    }
}
