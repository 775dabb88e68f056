//! Typed buffers under wgpu, which has none: storage buffers of packed texels, with Direct3D's bounds checks.

use spirv::Op;

use crate::diagnostic::Code;
use crate::interface::Texel;
use crate::intrinsics::ByType;
use crate::ir::{Id, Lane};
use crate::lower::Lowerer;
use crate::lower::intrinsic::Argument;
use crate::lower::value::{Resource, Value};
use crate::types::{Scalar, TypeId};

/// One texel of such a buffer, which may lie past its end.
#[derive(Clone, Copy)]
pub struct Element {
    buffer: Resource,
    index: Id,
    is_inside: Id,
    /// The texel as the buffer holds it.
    pub(super) stored: TypeId,
}

impl Lowerer<'_> {
    /// The texel at a coordinate, if the resource is a typed buffer that has become a storage buffer.
    pub(in crate::lower::intrinsic) fn packed_element(&mut self, buffer: Resource, coordinate: Id) -> Option<Element> {
        let stored = Texel::packed(self.input, self.descriptors.get(buffer.descriptor))?.ty();
        let index = self.ir.convert(coordinate, Scalar::U32);
        let length = self.buffer_length(buffer);
        let is_inside = self.ir.binary(Op::ULessThan, index, length);
        Some(Element { buffer, index, is_inside, stored })
    }

    /// The four components of a texel. It is zero past the end, and what its format lacks is `(0, 0, 0, 1)`.
    pub(super) fn load_packed(&mut self, element: Element) -> Id {
        // wgpu binds no buffer without a first element, so this needs no branch.
        let first = self.ir.uint(0);
        let index = self.ir.select(element.is_inside, element.index, first);
        let pointer = self.buffer_element(element.buffer, index);
        let loaded = self.load_whole(&pointer, element.stored);
        let zero = self.ir.number_like(loaded, 0.0);
        let texel = self.ir.select(element.is_inside, loaded, zero);
        let one = self.ir.number_like(loaded, 1.0);
        let mut lanes = [Lane::scalar(zero), Lane::scalar(zero), Lane::scalar(zero), Lane::scalar(one)];
        for (lane, stored) in lanes.iter_mut().zip(self.ir.lanes(texel)) {
            *lane = stored;
        }
        self.ir.gather(&lanes)
    }

    /// Stores a value of the type that the buffer holds, unless that is past its end.
    pub(super) fn store_packed(&mut self, element: Element, value: &Value) {
        self.when(element.is_inside, &mut |this| {
            let pointer = this.buffer_element(element.buffer, element.index);
            this.write(&pointer, element.stored, value);
        });
    }

    /// An atomic operation. Past the end it changes nothing, and its old value is zero.
    pub(in crate::lower::intrinsic) fn atomic_in_packed(
        &mut self,
        element: Element,
        ops: ByType<Op>,
        args: &[Argument],
    ) -> Value {
        if self.types.contents(element.stored).leaves != 1 {
            return self.error(Code::Resource, super::texel::ATOMIC_FORMATS);
        }
        self.branch(element.is_inside, TypeId::VOID, &mut |this, is_inside| {
            if is_inside {
                let pointer = this.buffer_element(element.buffer, element.index);
                let pointer = this.chain(&pointer, element.stored);
                return this.atomic_on(pointer, ops, args);
            }
            if let Some(original_value) = args.iter().find(|arg| arg.place.is_some()) {
                let zero = this.zero(original_value.ty);
                this.write_out(original_value, zero);
            }
            Value::Undefined
        })
    }
}
