//! Loads, stores and atomic operations of any type in a `ByteAddressBuffer`, which is an array of 32-bit words.

use spirv::Op;

use super::{Call, number};
use crate::collect::CollectVec;
use crate::intrinsics::ByType;
use crate::ir::{Id, Lane};
use crate::layout::{Rule, Vectors, is_row_major_in_raw_buffer, stored_vectors};
use crate::lower::Lowerer;
use crate::lower::memory::Pointer;
use crate::lower::rows::of_scalars;
use crate::lower::value::{Resource, Value};
use crate::types::{BufferKind, Object, Scalar, Shape, Type, TypeId};

/// A byte address: the argument of the call, and a constant offset from it.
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

/// A value, or a member of one, that lies in the buffer.
#[derive(Clone, Copy)]
struct Item {
    address: Address,
    ty: TypeId,
    /// The order of its matrices.
    row_major: bool,
}

impl Item {
    /// The address of one scalar of a number, counted row by row.
    fn scalar_address(self, scalar: Scalar, shape: Shape, position: u32) -> Address {
        let stored_position = match (shape, stored_vectors(shape, Rule::Packed, self.row_major)) {
            (Shape::Matrix(..), Some(Vectors { count: columns, lanes: rows })) if !self.row_major => {
                (position % columns) * rows + position / columns
            }
            _ => position,
        };
        self.address.plus(stored_position * scalar.bytes())
    }
}

/// Where a 16-bit value lies.
struct HalfWord {
    word: Pointer,
    first_bit: Id,
}

impl Lowerer<'_> {
    /// `buffer.Load<T>(address)`, and `Load2` to `Load4`.
    pub(super) fn raw_load(&mut self, call: &Call) -> Value {
        let item = self.addressed_item(call, call.result);
        self.load_item(item)
    }

    /// `buffer.Store(address, value)`, and `Store2` to `Store4`.
    pub(super) fn raw_store(&mut self, call: &Call) -> Value {
        let stored = &call.args[2];
        let item = self.addressed_item(call, stored.ty);
        self.store_item(item, &stored.value);
        Value::Undefined
    }

    /// `buffer.Interlocked…(address, …)`.
    pub(super) fn raw_atomic(&mut self, ops: ByType<Op>, call: &Call) -> Value {
        let operands = &call.args[2..];
        let address = self.addressed_item(call, operands[0].ty).address;
        let (scalar, _) = number(operands[0].ty);
        let pointer = if scalar.bits() == 64 {
            let word = self.double_word(address);
            self.chain(&word, TypeId::UINT64)
        } else {
            let word = self.word(address);
            self.chain(&word, TypeId::UINT)
        };
        self.atomic_on(pointer, ops, operands)
    }

    fn addressed_item(&mut self, call: &Call, ty: TypeId) -> Item {
        let address = Address { buffer: call.resource(0), base: self.arg(call, 1), offset: 0 };
        Item { address, ty, row_major: self.options.legacy_buffer_matrix_order }
    }

    /// The word at an address that is a multiple of 4.
    fn word(&mut self, address: Address) -> Pointer {
        let first = self.ir.with_number(Op::ShiftRightLogical, address.base, 2.0);
        let index = self.ir.with_number(Op::IAdd, first, (address.offset / 4).into());
        self.buffer_element(address.buffer, index)
    }

    /// The 64-bit word at an address without an offset, through a second variable with the same binding.
    fn double_word(&mut self, address: Address) -> Pointer {
        let view = Object::Structured { kind: BufferKind::Write, element: TypeId::UINT64, row_major: false };
        let index = self.ir.with_number(Op::ShiftRightLogical, address.base, 3.0);
        let element = self.buffer_element(address.buffer, index);
        let root = self.descriptor_variable(address.buffer.descriptor, view);
        self.alias_views(address.buffer.descriptor);
        Pointer { root, ..element }
    }

    fn half_word(&mut self, address: Address) -> HalfWord {
        let base = self.ir.with_number(Op::IAdd, address.base, address.offset.into());
        let byte_in_word = self.ir.with_number(Op::BitwiseAnd, base, 2.0);
        let word = self.word(Address { base, offset: 0, ..address });
        let first_bit = self.ir.with_number(Op::ShiftLeftLogical, byte_in_word, 3.0);
        HalfWord { word, first_bit }
    }

    /// The elements of an array, or the fields of a struct.
    fn member_items(&mut self, whole: Item) -> Vec<Item> {
        let mut items = Vec::new();
        if let Type::Array(element, _) = self.types.get(whole.ty) {
            let stride = self.layouts.extent(self.types, whole.ty, Rule::Packed, whole.row_major).stride;
            for index in 0..self.types.member_count(whole.ty) {
                items.push(Item { address: whole.address.plus(index * stride), ty: element, ..whole });
            }
            return items;
        }
        let layout = self.layouts.structure(self.types, whole.ty, Rule::Packed);
        for (field, placed) in self.types.fields(whole.ty).iter().zip(&layout.members) {
            // A field without data has no offset, and no scalar that would need one.
            let address = placed.map_or(whole.address, |placed| whole.address.plus(placed.offset));
            let row_major = is_row_major_in_raw_buffer(field, self.options);
            items.push(Item { address, ty: field.ty, row_major });
        }
        items
    }

    fn load_item(&mut self, item: Item) -> Value {
        if let Type::Pointer(..) = self.types.get(item.ty) {
            let address = self.load_scalar(item.address, Scalar::U64);
            return self.convert(Value::Id(address), TypeId::UINT64, item.ty);
        }
        if let Some((scalar, shape)) = self.types.arithmetic(item.ty) {
            return self.load_number(item, scalar, shape);
        }
        let members = self.member_items(item);
        if !self.spend(members.len() as u64) {
            return Value::Undefined;
        }
        Value::aggregate(members.into_iter().map(|member| self.load_item(member)).collect_vec())
    }

    fn load_number(&mut self, item: Item, scalar: Scalar, shape: Shape) -> Value {
        if !self.spend(shape.len().into()) {
            return Value::Undefined;
        }
        // Words become a vector first, so that one instruction converts them all.
        let loaded_as = if scalar.bytes() == 4 { Scalar::U32 } else { scalar };
        let mut scalars = Vec::new();
        for position in 0..shape.len() {
            scalars.push(Lane::scalar(self.load_scalar(item.scalar_address(scalar, shape, position), loaded_as)));
        }
        let loaded = of_scalars(&mut self.ir, &scalars, shape);
        self.by_rows(&[(&loaded, TypeId::new(loaded_as, shape))], |this, row| match scalar {
            Scalar::Bool => this.ir.convert(row[0], scalar),
            _ => this.ir.bitcast(row[0], scalar),
        })
    }

    fn load_scalar(&mut self, address: Address, scalar: Scalar) -> Id {
        if scalar.bytes() == 2 {
            let half = self.half_word(address);
            let word = self.load_whole(&half.word, TypeId::UINT);
            let lowered = self.ir.binary(Op::ShiftRightLogical, word, half.first_bit);
            let bits = self.ir.convert(lowered, Scalar::U16);
            return self.ir.bitcast(bits, scalar);
        }
        let mut words = Vec::new();
        for offset in (0..scalar.bytes()).step_by(4) {
            let pointer = self.word(address.plus(offset));
            words.push(self.load_whole(&pointer, TypeId::UINT));
        }
        let bits = self.ir.join(&words);
        self.ir.bitcast(bits, scalar)
    }

    fn store_item(&mut self, item: Item, value: &Value) {
        if let Type::Pointer(..) = self.types.get(item.ty) {
            let address = self.convert(value.clone(), item.ty, TypeId::UINT64);
            return self.store_item(Item { ty: TypeId::UINT64, ..item }, &address);
        }
        let Some((scalar, shape)) = self.types.arithmetic(item.ty) else {
            let items = self.member_items(item);
            for (member_item, member) in items.into_iter().zip(self.members(value, item.ty)) {
                self.store_item(member_item, &member);
            }
            return;
        };
        for (position, lane) in (0..).zip(self.scalars(value, item.ty)) {
            let id = self.ir.gather(&[lane]);
            let stored = self.ir.convert(id, self.ir.inst(id).scalar.stored());
            self.store_scalar(item.scalar_address(scalar, shape, position), stored);
        }
    }

    fn store_scalar(&mut self, address: Address, value: Id) {
        if self.ir.inst(value).scalar.bytes() == 2 {
            return self.store_half_word(address, value);
        }
        let words = self.ir.bitcast(value, Scalar::U32);
        for index in 0..u32::from(self.ir.inst(words).lanes) {
            let pointer = self.word(address.plus(index * 4));
            let word = self.ir.extract(words, index);
            self.write(&pointer, TypeId::UINT, &Value::Id(word));
        }
    }

    /// With atomic operations, since another invocation may be writing the word's other half.
    fn store_half_word(&mut self, address: Address, value: Id) {
        let half = self.half_word(address);
        let bits = self.ir.bitcast(value, Scalar::U16);
        let pointer = self.chain(&half.word, TypeId::UINT);
        let bits = self.ir.convert(bits, Scalar::U32);
        let ones = self.ir.uint(0xffff);
        let mask = self.ir.binary(Op::ShiftLeftLogical, ones, half.first_bit);
        let placed = self.ir.binary(Op::ShiftLeftLogical, bits, half.first_bit);
        let other_half = self.ir.unary(Op::Not, mask);
        self.atomic_instruction(Op::AtomicAnd, pointer, &[other_half]);
        self.atomic_instruction(Op::AtomicOr, pointer, &[placed]);
    }
}
