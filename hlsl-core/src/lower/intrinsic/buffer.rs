//! The methods of structured and raw buffers. A raw buffer is an array of 32-bit words.

use spirv::Op;

use super::Call;
use crate::intrinsics::{BufferOp, Role};
use crate::ir::Id;
use crate::ir::Operand::{Literal, Ref};
use crate::layout::{Rule, stored_vectors};
use crate::lower::Lowerer;
use crate::lower::facts::Fact;
use crate::lower::memory::Pointer;
use crate::lower::value::{Resource, Value};
use crate::types::{Object, Scalar, Shape, Type, TypeId};

/// A byte address in a raw buffer.
#[derive(Clone, Copy)]
struct Address {
    buffer: Resource,
    base: Id,
    offset: u32,
}

impl Address {
    fn plus(self, offset: u32) -> Self {
        Self { offset: self.offset.wrapping_add(offset), ..self }
    }
}

impl Lowerer<'_> {
    pub(super) fn buffer(&mut self, op: BufferOp, call: &Call) -> Value {
        let buffer = call.resource(0);
        if let Some(status) = call.args.iter().find(|arg| arg.role == Role::Status) {
            self.facts.add(Fact::BufferStatus);
            self.give(Some(status), Value::Undefined);
        }
        let (is_raw, element) = (
            matches!(op, BufferOp::RawLoad | BufferOp::RawStore | BufferOp::RawAtomic(_)),
            self.descriptors.element_of(buffer.descriptor),
        );
        let address = Address { buffer, base: if is_raw { self.arg(call, 1) } else { Id::NONE }, offset: 0 };
        match op {
            BufferOp::Dimensions => self.buffer_dimensions(buffer, call),
            BufferOp::Increment => return Value::Id(self.count(buffer, 1)),
            BufferOp::Decrement => return Value::Id(self.count(buffer, -1)),
            BufferOp::Load | BufferOp::Consume => {
                let index = if op == BufferOp::Load { self.arg(call, 1) } else { self.count(buffer, -1) };
                let pointer = self.buffer_element(buffer, index);
                return self.read(pointer, element);
            }
            BufferOp::Append => {
                let index = self.count(buffer, 1);
                let pointer = self.buffer_element(buffer, index);
                self.write(&pointer, element, &call.args[1].value);
            }
            BufferOp::RawLoad => return self.raw_load(address, call.result, self.options.legacy_buffer_matrix_order),
            BufferOp::RawStore => {
                self.raw_store(address, &call.args[2].value, call.args[2].ty, self.options.legacy_buffer_matrix_order)
            }
            BufferOp::RawAtomic(ops) => {
                let wide = call.args[2].ty.numeric().is_some_and(|(scalar, _)| scalar.bits() == 64);
                let pointer = if wide { self.wide_word(address) } else { self.word(address) };
                let pointer = self.chain(&pointer, if wide { TypeId::UINT64 } else { TypeId::UINT });
                self.atomic_on(pointer, ops, &call.args[2..]);
            }
        }
        Value::Undefined
    }

    /// Changes the counter. Gives its value before an increment, and after a decrement.
    fn count(&mut self, buffer: Resource, step: i32) -> Id {
        let pointer = self.counter_pointer(buffer);
        let (pointer, amount) =
            (self.chain(&pointer, TypeId::INT), self.ir.constant(Scalar::I32, i64::from(step) as u64));
        let old = self.atomic_instruction(Op::AtomicIAdd, pointer, &[amount]);
        let result = self.ir.with_number(Op::IAdd, old, step.min(0).into());
        self.ir.convert(result, Scalar::U32)
    }

    fn buffer_dimensions(&mut self, buffer: Resource, call: &Call) {
        let (pointer, uint) = (self.buffer_pointer(buffer), self.ir.numeric(Scalar::U32, 1));
        let mut block = pointer.root;
        if let [index] = pointer.indices[..] {
            let ty = self.ir.pointer(pointer.class, self.ir.member_type(self.ir.pointee(block), 0));
            block = self.ir.pure(Op::AccessChain, ty, &[Ref(block), Ref(index)]);
        }
        let mut length = self.ir.pure(Op::ArrayLength, uint, &[Ref(block), Literal(0)]);
        if let Object::Structured { element, row_major, .. } = self.descriptors.get(buffer.descriptor).object {
            let stride = self.ir.uint(self.layouts.element_stride(
                self.types,
                element,
                Rule::storage(self.options.layout),
                row_major,
            ));
            self.give(call.args.get(2), Value::Id(stride));
        } else {
            length = self.ir.with_number(Op::IMul, length, 4.0);
        }
        self.give(call.args.get(1), Value::Id(length));
    }

    /// The word at an address that is a multiple of 4.
    fn word(&mut self, address: Address) -> Pointer {
        let first = self.ir.with_number(Op::ShiftRightLogical, address.base, 2.0);
        let index = self.ir.with_number(Op::IAdd, first, (address.offset / 4).into());
        self.buffer_element(address.buffer, index)
    }

    /// The same binding, seen as 64-bit words.
    fn wide_word(&mut self, address: Address) -> Pointer {
        let view =
            Object::Structured { kind: crate::types::BufferKind::Write, element: TypeId::UINT64, row_major: false };
        let index = self.ir.with_number(Op::ShiftRightLogical, address.base, 3.0);
        let narrow = self.buffer_element(address.buffer, index);
        let root = self.descriptor_variable(address.buffer.descriptor, view);
        self.alias_views(address.buffer.descriptor);
        Pointer { root, ..narrow }
    }

    /// The word that holds a 16-bit value, and the value's first bit in it.
    fn half_word(&mut self, address: Address) -> (Pointer, Id) {
        let base = self.ir.with_number(Op::IAdd, address.base, address.offset.into());
        let is_high = self.ir.with_number(Op::BitwiseAnd, base, 2.0);
        (self.word(Address { base, offset: 0, ..address }), self.ir.with_number(Op::ShiftLeftLogical, is_high, 3.0))
    }

    /// The offset of each member, or of each scalar of a number, with its type and its matrix order.
    fn raw_parts(&mut self, ty: TypeId, row_major: bool) -> Vec<(u32, TypeId, bool)> {
        if let Some((scalar, shape)) = self.types.arithmetic(ty) {
            let position = |at: u32| match (stored_vectors(shape, Rule::Scalar, row_major), shape) {
                (Some((columns, rows)), Shape::Matrix(..)) if !row_major => at % columns * rows + at / columns,
                _ => at,
            };
            return (0..shape.len()).map(|at| (position(at) * scalar.bytes(), TypeId::scalar(scalar), false)).collect();
        } else if let Type::Array(element, length) = self.types.get(ty) {
            let stride = self.layouts.extent(self.types, ty, Rule::Scalar, row_major).stride;
            return (0..length.unwrap_or(0)).map(|at| (at * stride, element, row_major)).collect();
        }
        let layout = self.layouts.structure(self.types, ty, Rule::Scalar);
        let by_rows = |field: &crate::types::Field| {
            self.options.legacy_buffer_matrix_order
                || field.annotations.modifiers.has(crate::syntax::ast::Modifiers::ROW_MAJOR)
        };
        self.types
            .fields(ty)
            .iter()
            .zip(&layout.members)
            .map(|(field, placed)| (placed.map_or(0, |it| it.offset), field.ty, by_rows(field)))
            .collect()
    }

    fn raw_load(&mut self, address: Address, ty: TypeId, row_major: bool) -> Value {
        if let Type::Pointer(..) = self.types.get(ty) {
            let number = self.load_scalar(address, Scalar::U64);
            return self.convert(Value::Id(number), TypeId::UINT64, ty);
        }
        let parts = self.raw_parts(ty, row_major);
        match self.types.arithmetic(ty) {
            _ if !self.spend(parts.len() as u64) => Value::Undefined,
            Some((scalar, shape)) => {
                // Words become a vector first, so that one instruction converts them all.
                let held = if scalar.bytes() == 4 { Scalar::U32 } else { scalar };
                let scalars: Vec<_> =
                    parts.iter().map(|part| (self.load_scalar(address.plus(part.0), held), 0)).collect();
                let words = self.of_scalars(&scalars, shape);
                self.by_rows(&[(&words, TypeId::new(held, shape))], |this, row| match scalar {
                    Scalar::Bool => this.ir.convert(row[0], scalar),
                    _ => this.ir.bitcast(row[0], scalar),
                })
            }
            None => Value::aggregate(
                parts
                    .into_iter()
                    .map(|(offset, ty, row_major)| self.raw_load(address.plus(offset), ty, row_major))
                    .collect(),
            ),
        }
    }

    fn load_scalar(&mut self, address: Address, scalar: Scalar) -> Id {
        let bits = if scalar.bytes() == 2 {
            let (pointer, first_bit) = self.half_word(address);
            let word = self.load_whole(&pointer, TypeId::UINT);
            let lowered = self.ir.binary(Op::ShiftRightLogical, word, first_bit);
            self.ir.convert(lowered, Scalar::U16)
        } else {
            let word = |at| {
                let pointer = self.word(address.plus(at * 4));
                self.load_whole(&pointer, TypeId::UINT)
            };
            let words: Vec<_> = (0..scalar.bytes() / 4).map(word).collect();
            self.ir.join(&words)
        };
        self.ir.bitcast(bits, scalar)
    }

    fn raw_store(&mut self, address: Address, value: &Value, ty: TypeId, row_major: bool) {
        if let Type::Pointer(..) = self.types.get(ty) {
            let number = self.convert(value.clone(), ty, TypeId::UINT64);
            return self.raw_store(address, &number, TypeId::UINT64, false);
        }
        let parts = self.raw_parts(ty, row_major);
        if self.types.arithmetic(ty).is_none() {
            for ((offset, member_type, row_major), member) in parts.into_iter().zip(self.members(value, ty)) {
                self.raw_store(address.plus(offset), &member, member_type, row_major);
            }
            return;
        }
        for (part, lane) in parts.into_iter().zip(self.scalars(value, ty)) {
            let scalar = self.ir.gather(&[lane]);
            let scalar = self.ir.convert(scalar, self.ir.inst(scalar).scalar.stored());
            self.store_scalar(address.plus(part.0), scalar);
        }
    }

    fn store_scalar(&mut self, address: Address, value: Id) {
        if self.ir.inst(value).scalar.bytes() > 2 {
            let words = self.ir.bitcast(value, Scalar::U32);
            for (_, at) in self.ir.lanes(words) {
                let (pointer, word) = (self.word(address.plus(at * 4)), self.ir.extract(words, at));
                self.write(&pointer, TypeId::UINT, &Value::Id(word));
            }
            return;
        }
        // Another invocation may be writing the word's other half.
        let ((pointer, first_bit), bits) = (self.half_word(address), self.ir.bitcast(value, Scalar::U16));
        let (pointer, bits, ones) =
            (self.chain(&pointer, TypeId::UINT), self.ir.convert(bits, Scalar::U32), self.ir.uint(0xffff));
        let [mask, placed] = [ones, bits].map(|low| self.ir.binary(Op::ShiftLeftLogical, low, first_bit));
        let others = self.ir.unary(Op::Not, mask);
        self.atomic_instruction(Op::AtomicAnd, pointer, &[others]);
        self.atomic_instruction(Op::AtomicOr, pointer, &[placed]);
    }
}
