//! The methods of structured and raw buffers.

use spirv::Op;

use super::{Argument, Call};
use crate::intrinsics::{BufferOp, Role};
use crate::ir::Id;
use crate::ir::Operand::{Literal, Ref};
use crate::layout::Rule;
use crate::lower::Lowerer;
use crate::lower::facts::Fact;
use crate::lower::value::{Resource, Value};
use crate::types::{Object, Scalar, TypeId};

impl Lowerer<'_> {
    /// One of those methods.
    pub(super) fn buffer(&mut self, op: BufferOp, call: &Call) -> Value {
        let buffer = call.resource(0);
        if let Some(status) = call.args.iter().find(|arg| arg.role == Role::Status) {
            self.write_status_without_sparse_read(status);
        }
        match op {
            BufferOp::Dimensions => self.buffer_dimensions(buffer, call),
            BufferOp::Increment => Value::Id(self.step_counter(buffer, 1)),
            BufferOp::Decrement => Value::Id(self.step_counter(buffer, -1)),
            BufferOp::Load => {
                let index = self.arg(call, 1);
                self.read_element(buffer, index)
            }
            BufferOp::Consume => {
                let index = self.step_counter(buffer, -1);
                self.read_element(buffer, index)
            }
            BufferOp::Append => {
                let index = self.step_counter(buffer, 1);
                let pointer = self.buffer_element(buffer, index);
                self.write(&pointer, self.descriptors.get(buffer.descriptor).element(), &call.args[1].value);
                Value::Undefined
            }
            BufferOp::RawLoad => self.raw_load(call),
            BufferOp::RawStore => self.raw_store(call),
            BufferOp::RawAtomic(ops, _) => self.raw_atomic(ops, call),
        }
    }

    /// wgpu has no sparse resources, so all is resident. In Vulkan the status is an error if the shader looks at it.
    pub(super) fn write_status_without_sparse_read(&mut self, status: &Argument) {
        if self.is_wgpu() {
            let resident = self.ir.uint(1);
            return self.write_out(status, Value::Id(resident));
        }
        self.facts.add(Fact::BufferStatus);
        self.write_out(status, Value::Undefined);
    }

    fn read_element(&mut self, buffer: Resource, index: Id) -> Value {
        let pointer = self.buffer_element(buffer, index);
        self.read(pointer, self.descriptors.get(buffer.descriptor).element())
    }

    /// Changes the buffer's counter. Gives its value before an increment, and after a decrement.
    fn step_counter(&mut self, buffer: Resource, step: i32) -> Id {
        let counter = self.counter_pointer(buffer);
        let counter = self.chain(&counter, TypeId::INT);
        let amount = self.ir.constant(Scalar::I32, i64::from(step) as u64);
        let old = self.atomic_instruction(Op::AtomicIAdd, counter, &[amount]);
        let result = self.ir.with_number(Op::IAdd, old, step.min(0).into());
        self.ir.convert(result, Scalar::U32)
    }

    /// The number of elements in a storage buffer.
    pub(super) fn buffer_length(&mut self, buffer: Resource) -> Id {
        let pointer = self.buffer_pointer(buffer);
        let uint = self.ir.numeric(Scalar::U32, 1);
        let mut block = pointer.root;
        if let [descriptor_index] = pointer.indices[..] {
            let block_type = self.ir.member_type(self.ir.pointee(block), 0);
            let pointer_type = self.ir.pointer(pointer.class, block_type);
            block = self.ir.pure(Op::AccessChain, pointer_type, &[Ref(block), Ref(descriptor_index)]);
        }
        self.ir.pure(Op::ArrayLength, uint, &[Ref(block), Literal(0)])
    }

    /// `GetDimensions`: the number of elements and their stride, or a raw buffer's number of bytes.
    fn buffer_dimensions(&mut self, buffer: Resource, call: &Call) -> Value {
        let mut length = self.buffer_length(buffer);
        if let Object::Structured { element, row_major, .. } = self.descriptors.get(buffer.descriptor).object {
            let rule = Rule::storage(self.options.layout);
            let stride = self.layouts.element_stride(self.types, element, rule, row_major);
            let stride = self.ir.uint(stride);
            self.write_out(&call.args[2], Value::Id(stride));
        } else {
            length = self.ir.with_number(Op::IMul, length, 4.0);
        }
        self.write_out(&call.args[1], Value::Id(length));
        Value::Undefined
    }
}
