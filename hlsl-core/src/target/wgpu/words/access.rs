//! Loads, stores and atomic operations on an array of words.

use spirv::{GlslStd450Op, MemorySemantics, Op, Scope, StorageClass};

use super::address::Address;
use super::{DeclaredLayout, MOST_BYTES, WordArray};
use crate::collect::{CollectVec, PushAll};
use crate::ir::Operand::{Literal, Ref};
use crate::ir::{Builder, Flags, Id, Inst, Rewritten};
use crate::target::wgpu::memory::atomic_sign;
use crate::target::wgpu::operand::local_copy;
use crate::target::wgpu::refusal::{Verdict, refuse};
use crate::types::Scalar;

/// The rewriting of one instruction.
pub struct Access<'a, 's> {
    ir: &'a mut Builder,
    layout: &'a mut DeclaredLayout<'s>,
    array: WordArray,
    /// The buffer's index in an array of buffers.
    buffer: Option<Id>,
    /// The words are loaded even if nothing uses them.
    is_volatile: bool,
}

impl<'a, 's> Access<'a, 's> {
    /// Rewrites an instruction whose first operand points into `array`.
    pub fn rewrite(
        ir: &'a mut Builder,
        layout: &'a mut DeclaredLayout<'s>,
        array: WordArray,
        id: Id,
    ) -> Verdict<Rewritten> {
        let op = ir.op(id);
        if op == Op::AccessChain {
            // Each use of the chain works its address out.
            return Ok(Rewritten::Dropped);
        }
        let address = Address::of(ir, layout, &array, ir.operand(id, 0));
        if op != Op::ArrayLength && layout.size(ir, address.ty, None) > MOST_BYTES {
            return refuse("way to copy this much memory with atomics in it", "copy it in a loop");
        }
        let is_volatile = ir.has(id, Flags::EFFECT);
        let mut access = Self { ir, layout, array, buffer: address.buffer, is_volatile };
        match op {
            Op::ArrayLength => Ok(access.length(id)),
            Op::Load => Ok(Rewritten::As(access.read(&address))),
            Op::Store => {
                access.write(&address, access.ir.operand(id, 1));
                Ok(Rewritten::Dropped)
            }
            _ => access.atomic(id, &address),
        }
    }

    /// The number of declared elements. It is worked out in halves of words, so that 4 GiB do not overflow.
    fn length(&mut self, id: Id) -> Rewritten {
        let Some(stride) = self.layout.runtime_array_stride(self.ir, self.array.declared) else {
            self.ir.note_broken("the length is taken of a buffer without a runtime array");
            return Rewritten::Kept;
        };
        let mut block = self.array.variable;
        if let Some(buffer) = self.buffer {
            let block_type = self.ir.member_type(self.ir.pointee(block), 0);
            let ty = self.ir.pointer(self.array.class, block_type);
            block = self.ir.pure(Op::AccessChain, ty, &[Ref(block), Ref(buffer)]);
        }
        let length = self.ir.pure(Op::ArrayLength, self.ir.type_of(id), &[Ref(block), Literal(0)]);
        let halves = self.ir.with_number(Op::IMul, length, (self.array.element_bytes() / 2).into());
        Rewritten::As(self.ir.with_number(Op::UDiv, halves, (stride / 2).into()))
    }

    /// A pointer to a word, or to a vector of `lanes` words.
    fn pointer(&mut self, lanes: u32, indices: &[Id]) -> Id {
        let mut operands = vec![Ref(self.array.variable)];
        operands.push_all(self.buffer.map(Ref));
        let is_in_a_block = !matches!(self.array.class, StorageClass::Workgroup | StorageClass::PushConstant);
        if is_in_a_block && self.array.tail_words == 0 {
            operands.push(Ref(self.ir.uint(0)));
        }
        operands.push_all(indices.iter().copied().map(Ref));
        let pointee = self.ir.numeric(self.array.word, lanes);
        let ty = self.ir.pointer(self.array.class, pointee);
        self.ir.pure(Op::AccessChain, ty, &operands)
    }

    fn load(&mut self, lanes: u32, indices: &[Id]) -> Id {
        let pointer = self.pointer(lanes, indices);
        let ty = self.ir.pointee(pointer);
        if self.array.is_read_only {
            self.ir.pure(Op::Load, ty, &[Ref(pointer)])
        } else if self.is_volatile {
            self.ir.effect(Op::Load, ty, &[Ref(pointer)])
        } else {
            self.ir.ordered(Op::Load, ty, &[Ref(pointer)])
        }
    }

    /// The word that an address lies in.
    fn load_word(&mut self, address: &Address) -> Id {
        if self.array.in_quads {
            return self.load_from_quad(address);
        }
        let index = address.in_units_of(self.ir, self.array.word.bytes());
        if self.array.class == StorageClass::PushConstant && !self.ir.is_constant(index) {
            return self.choose_push_constant(address, index);
        }
        self.load(1, &[index])
    }

    fn load_from_quad(&mut self, address: &Address) -> Id {
        let quad_index = address.in_units_of(self.ir, 16);
        if address.varies_in_steps_of(16) {
            let quad = self.load_quad(quad_index);
            return self.ir.extract(quad, address.offset % 16 / 4);
        }
        let word_index = address.in_units_of(self.ir, 4);
        let lane = self.ir.with_number(Op::BitwiseAnd, word_index, 3.0);
        if self.array.tail_words == 0 {
            return self.load(1, &[quad_index, lane]);
        }
        let quad = self.load_quad(quad_index);
        let word = self.ir.numeric(self.array.word, 1);
        self.ir.pure(Op::VectorExtractDynamic, word, &[Ref(quad), Ref(lane)])
    }

    /// The quad at `index`. The tail counts as the last one.
    fn load_quad(&mut self, index: Id) -> Id {
        if self.array.tail_words == 0 {
            return self.load(4, &[index]);
        }
        let whole_quads = self.array.whole_quads();
        let mut words = [self.ir.uint(0); 4];
        for position in 0..self.array.tail_words {
            let member = self.ir.uint(position + u32::from(whole_quads > 0));
            words[position as usize] = self.load(1, &[member]);
        }
        let tail = self.ir.join(&words);
        if whole_quads == 0 {
            return tail;
        }
        let last = self.ir.uint(whole_quads - 1);
        let clamped = self.ir.math(GlslStd450Op::UMin, &[index, last]);
        for (lane, word) in (0..).zip(&mut words) {
            let indices = [self.ir.uint(0), clamped, self.ir.uint(lane)];
            *word = self.load(1, &indices);
        }
        let quad = self.ir.join(&words);
        let is_tail = self.ir.binary(Op::UGreaterThan, index, last);
        self.ir.select(is_tail, tail, quad)
    }

    /// Push constants are no array, so the word at `index` is chosen from all that it can be.
    fn choose_push_constant(&mut self, address: &Address, index: Id) -> Id {
        let mut chosen = self.ir.uint(0);
        for position in (address.offset / 4..self.array.size.div_ceil(4)).step_by(address.step_in_words()) {
            let candidate = self.ir.uint(position);
            let word = self.load(1, &[candidate]);
            let is_wanted = self.ir.binary(Op::IEqual, index, candidate);
            chosen = self.ir.select(is_wanted, word, chosen);
        }
        chosen
    }

    fn read(&mut self, address: &Address) -> Id {
        let Inst { scalar, lanes, .. } = *self.ir.inst(address.ty);
        let members = address.members(self.ir, self.layout);
        if lanes > 0 && scalar.bytes() == self.array.word.bytes() {
            let parts = if lanes == 1 { std::slice::from_ref(address) } else { &members };
            let words = parts.iter().map(|part| self.load_word(part)).collect_vec();
            let joined = self.ir.join(&words);
            return if scalar.is_bool() { self.ir.convert(joined, scalar) } else { self.ir.bitcast(joined, scalar) };
        }
        if lanes == 1 {
            return if scalar.bits() == 64 {
                self.read_64_bits(address, scalar)
            } else {
                self.read_16_bits(address, scalar)
            };
        }
        let values = members.iter().map(|member| self.read(member)).collect_vec();
        if lanes == 0 { self.ir.construct(address.ty, &values) } else { self.ir.join(&values) }
    }

    fn read_64_bits(&mut self, address: &Address, scalar: Scalar) -> Id {
        let low = self.load_word(address);
        let high = self.load_word(&address.clone().moved_by(4));
        let pair = self.ir.join(&[low, high]);
        self.ir.bitcast(pair, scalar)
    }

    fn read_16_bits(&mut self, address: &Address, scalar: Scalar) -> Id {
        let word = self.load_word(address);
        let unsigned = self.ir.bitcast(word, Scalar::U32);
        let first_bit = address.first_bit(self.ir);
        let mut value = self.ir.binary(Op::ShiftRightLogical, unsigned, first_bit);
        if scalar.is_float() {
            let pair_type = self.ir.numeric(Scalar::F32, 2);
            let pair = self.ir.glsl(GlslStd450Op::UnpackHalf2x16, pair_type, &[value]);
            value = self.ir.extract(pair, 0);
        }
        self.ir.convert(value, scalar)
    }

    fn write(&mut self, address: &Address, value: Id) {
        let Inst { scalar, lanes, .. } = *self.ir.inst(value);
        if lanes == 1 && scalar.bytes() < self.array.word.bytes() {
            self.write_16_bits(address, value);
        } else if lanes == 1 {
            self.write_words(address, value);
        } else if let Some(count) = self.ir.member_count(address.ty) {
            for index in 0..count {
                let member_address = address.member(self.ir, self.layout, index);
                let member = self.ir.extract(value, index);
                self.write(&member_address, member);
            }
        } else {
            self.ir.note_broken("an array of unknown length is stored whole");
        }
    }

    /// Writes a scalar that fills one word or more.
    fn write_words(&mut self, address: &Address, value: Id) {
        let number = self.ir.convert(value, self.ir.inst(value).scalar.stored());
        let words = self.ir.bitcast(number, self.array.word);
        let first_index = address.in_units_of(self.ir, self.array.word.bytes());
        for lane in 0..u32::from(self.ir.inst(words).lanes) {
            let index = self.ir.with_number(Op::IAdd, first_index, lane.into());
            let word = self.ir.extract(words, lane);
            let pointer = self.pointer(1, &[index]);
            self.ir.store(pointer, word);
        }
    }

    /// Clears and sets the bits atomically, since another invocation may be writing the word's other half.
    fn write_16_bits(&mut self, address: &Address, value: Id) {
        let low_bits = self.in_low_bits(value);
        let low_mask = self.ir.uint(0xffff);
        let first_bit = address.first_bit(self.ir);
        let mask = self.ir.binary(Op::ShiftLeftLogical, low_mask, first_bit);
        let bits = self.ir.binary(Op::ShiftLeftLogical, low_bits, first_bit);
        let other_half = self.ir.unary(Op::Not, mask);
        let own_half = self.ir.binary(Op::BitwiseAnd, bits, mask);

        let index = address.in_units_of(self.ir, 4);
        let is_shared = self.array.class == StorageClass::Workgroup;
        let scope = self.ir.uint(if is_shared { Scope::Workgroup } else { Scope::Device } as u32);
        let relaxed = self.ir.uint(MemorySemantics::empty().bits());
        let pointer = self.pointer(1, &[index]);
        for (op, operand) in [(Op::AtomicAnd, other_half), (Op::AtomicOr, own_half)] {
            let operand = self.ir.bitcast(operand, self.array.word);
            self.ir.effect(op, self.ir.pointee(pointer), &[Ref(pointer), Ref(scope), Ref(relaxed), Ref(operand)]);
        }
    }

    /// A `uint` whose low half holds a 16-bit number. Its high half is anything.
    fn in_low_bits(&mut self, value: Id) -> Id {
        if !self.ir.inst(value).scalar.is_float() {
            return self.ir.convert(value, Scalar::U32);
        }
        let single = self.ir.convert(value, Scalar::F32);
        let uint = self.ir.numeric(Scalar::U32, 1);
        let pair = self.ir.splat(single, 2);
        self.ir.glsl(GlslStd450Op::PackHalf2x16, uint, &[pair])
    }

    fn atomic(&mut self, id: Id, address: &Address) -> Verdict<Rewritten> {
        let op = self.ir.op(id);
        let scalar = self.ir.inst(address.ty).scalar;
        if scalar.bytes() != 4 {
            return refuse("64-bit atomics in memory of this layout", "keep them in a buffer of their own");
        }
        if atomic_sign(op).is_some_and(|sign| !sign.is_that_of(self.array.word)) {
            return refuse(
                "way to take both signed and unsigned atomic minima or maxima in memory of this layout",
                "keep each kind in a `RWStructuredBuffer` of its own",
            );
        }
        let index = address.in_units_of(self.ir, 4);
        let pointer = self.pointer(1, &[index]);
        let mut operands = self.ir.operands(id).to_vec();
        operands[0] = Ref(pointer);
        // The values follow the pointer, the scope and the memory semantics, of which a comparison has two.
        let first_value = if op == Op::AtomicCompareExchange { 4 } else { 3 };
        for (position, operand) in operands.iter_mut().enumerate().skip(first_value) {
            let word = self.ir.bitcast(self.ir.operand(id, position), self.array.word);
            *operand = Ref(local_copy(self.ir, word));
        }
        if !self.ir.type_of(id).is_some() {
            self.ir.effect(op, Id::NONE, &operands);
            return Ok(Rewritten::Dropped);
        }
        let old = self.ir.effect(op, self.ir.pointee(pointer), &operands);
        Ok(Rewritten::As(self.ir.bitcast(old, scalar)))
    }
}
