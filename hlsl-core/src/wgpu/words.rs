//! Memory whose layout WGSL cannot declare, as an array of words. Each access works out its bytes' address.

use spirv::{Decoration, GlslStd450Op, Op, Scope, StorageClass};

use super::Adapter;
use super::constant::hide;
use super::memory::atomic_sign;
use crate::ir::Operand::{Literal, Ref};
use crate::ir::{Id, Rewritten, flag};
use crate::types::Scalar;

/// wgpu binds no more push constants than this, and copies no larger `groupshared` value.
const MOST_BYTES: u32 = 65536;

#[derive(Clone, Copy)]
pub struct Words {
    variable: Id,
    class: StorageClass,
    /// The type that the variable had, and its size with one element in an array without a length.
    declared: Id,
    size: u32,
    word: Scalar,
    /// The array's elements are vectors of four words.
    in_quads: bool,
    read_only: bool,
}

/// A part of the declared type.
#[derive(Clone)]
struct Address {
    words: Words,
    ty: Id,
    offset: u32,
    /// Indices that are known only at run time, each with its stride.
    terms: Vec<(Id, u32)>,
    /// From one vector of a matrix to the next and from one lane to the next, where a decoration says.
    matrix_strides: Option<(u32, u32)>,
    /// It is loaded even if nothing uses the value.
    is_volatile: bool,
}

impl Address {
    fn moves_by(&self, unit: u32) -> bool {
        self.terms.iter().all(|term| term.1.is_multiple_of(unit))
    }
}

impl Adapter<'_> {
    pub(super) fn make_word_array(&mut self, variable: Id, read_only: bool, is_signed: bool) {
        let (declared, class) = (self.ir.pointee(variable), self.ir.storage_class(variable));
        let (class, size) = (class.unwrap_or(StorageClass::Uniform), self.size(declared, None).max(1));
        let stride = self.run_time_stride(declared);
        let in_quads = class == StorageClass::Uniform || read_only && stride.is_some_and(|it| it.is_multiple_of(16));
        let word = match stride {
            // Elements that end in the middle of a word hold nothing but 16-bit numbers.
            Some(stride) if !stride.is_multiple_of(4) => {
                if self.holds_only_floats(declared) {
                    Scalar::F16
                } else {
                    Scalar::U16
                }
            }
            _ if is_signed => Scalar::I32,
            _ => Scalar::U32,
        };
        let lanes = if in_quads { 4 } else { 1 };
        let (element, unit) = (self.ir.numeric(word, lanes), word.bytes() * lanes);
        let length = stride.is_none().then(|| size.div_ceil(unit));
        let ty = match class {
            StorageClass::Workgroup => self.ir.array(element, length, None),
            StorageClass::PushConstant if size > MOST_BYTES => {
                return self.refuse(variable, ("push constants of this size", "use a constant buffer"));
            }
            StorageClass::PushConstant => self.block(&vec![element; size.div_ceil(4) as usize]),
            _ => {
                let array = self.ir.array(element, length, Some(unit));
                self.block(&[array])
            }
        };
        let pointer = self.ir.pointer(class, ty);
        self.ir.set_type(variable, pointer);
        let read_only = read_only || matches!(class, StorageClass::Uniform | StorageClass::PushConstant);
        self.word_arrays.insert(variable, Words { variable, class, declared, size, word, in_quads, read_only });
    }

    fn holds_only_floats(&self, ty: Id) -> bool {
        match self.ir.op(ty) {
            _ if self.ir.inst(ty).lanes > 0 => self.ir.inst(ty).scalar.is_float(),
            Op::TypeStruct => self.ir.operands(ty).iter().all(|member| self.holds_only_floats(member.id())),
            _ => self.holds_only_floats(self.ir.member_type(ty, 0)),
        }
    }

    fn block(&mut self, members: &[Id]) -> Id {
        let ty = self.ir.declare(Op::TypeStruct, Id::NONE, &members.iter().copied().map(Ref).collect::<Vec<_>>());
        self.ir.decorate(ty, Decoration::Block, &[]);
        (0..members.len() as u32).for_each(|at| self.ir.decorate_member(ty, at, Decoration::Offset, &[4 * at]));
        ty
    }

    /// That of the elements of a structured or a raw buffer.
    fn run_time_stride(&self, block: Id) -> Option<u32> {
        let array = Some(self.ir.operand(block, 0)).filter(|&it| self.ir.op(it) == Op::TypeRuntimeArray)?;
        self.decorations.get(array, Decoration::ArrayStride)
    }

    /// Where a type's last byte ends. In `groupshared` memory, which has no layout, each scalar gets its own words.
    fn size(&mut self, ty: Id, matrix_strides: Option<(u32, u32)>) -> u32 {
        let Some(count) = self.ir.member_count(ty).or((self.ir.inst(ty).lanes == 0).then_some(1)) else {
            return self.ir.inst(ty).scalar.bytes();
        };
        if self.ir.op(ty) != Op::TypeStruct {
            let last = self.stride(ty, matrix_strides).saturating_mul(count - 1);
            return last.saturating_add(self.size(self.ir.member_type(ty, 0), matrix_strides));
        } else if let Some(&known) = self.sizes.packed.get(&ty) {
            return known;
        }
        let mut end = 0u32;
        for member in 0..count {
            let start = self.decorations.of_member(ty, member, Decoration::Offset).unwrap_or(whole_words(end));
            let strides = self.matrix_strides(ty, member);
            end = end.max(start.saturating_add(self.size(self.ir.member_type(ty, member), strides)));
        }
        self.sizes.packed.insert(ty, end);
        end
    }

    /// From one member of an array, a matrix or a vector to the next.
    fn stride(&mut self, ty: Id, matrix_strides: Option<(u32, u32)>) -> u32 {
        let stated = match self.ir.op(ty) {
            Op::TypeVector => Some(matrix_strides.map_or(self.ir.inst(ty).scalar.bytes(), |it| it.1)),
            Op::TypeMatrix => matrix_strides.map(|it| it.0),
            _ => self.decorations.get(ty, Decoration::ArrayStride),
        };
        stated.unwrap_or_else(|| whole_words(self.size(self.ir.member_type(ty, 0), None)))
    }

    fn matrix_strides(&self, owner: Id, member: u32) -> Option<(u32, u32)> {
        let stride = self.decorations.of_member(owner, member, Decoration::MatrixStride)?;
        let mut ty = self.ir.member_type(owner, member);
        while self.ir.inst(ty).lanes == 0 {
            ty = self.ir.member_type(ty, 0);
        }
        let bytes = self.ir.inst(ty).scalar.bytes();
        let by_rows = self.decorations.of_member(owner, member, Decoration::RowMajor).is_some();
        Some(if by_rows { (bytes, stride) } else { (stride, bytes) })
    }

    fn address(&mut self, pointer: Id, words: Words) -> Address {
        if pointer == words.variable {
            let (ty, terms) = (words.declared, Vec::new());
            return Address { words, ty, offset: 0, terms, matrix_strides: None, is_volatile: false };
        }
        let (base, indices) =
            (self.address(self.ir.operand(pointer, 0), words), self.ir.operands(pointer)[1..].to_vec());
        indices.iter().fold(base, |address, index| self.step(&address, index.id()))
    }

    fn step(&mut self, from: &Address, index: Id) -> Address {
        let (known, mut to) = (self.ir.value(index), from.clone());
        let member = known.unwrap_or(0) as u32;
        to.ty = self.ir.member_type(from.ty, member);
        if self.ir.op(from.ty) == Op::TypeStruct {
            let offset = self.decorations.of_member(from.ty, member, Decoration::Offset).unwrap_or_else(|| {
                let sizes = (0..member).map(|at| whole_words(self.size(self.ir.member_type(from.ty, at), None)));
                sizes.fold(0, u32::saturating_add)
            });
            (to.offset, to.matrix_strides) = (to.offset.saturating_add(offset), self.matrix_strides(from.ty, member));
            return to;
        }
        let (stride, count) = (self.stride(from.ty, from.matrix_strides), self.ir.member_count(from.ty));
        match known {
            None => to.terms.push((self.ir.convert(index, Scalar::U32), stride)),
            Some(_) if count.is_none_or(|count| member < count) => {
                to.offset = to.offset.saturating_add(member.saturating_mul(stride));
            }
            Some(_) => {
                let index = self.ir.uint(member);
                to.terms.push((hide(self.ir, index), stride));
            }
        }
        to
    }

    fn member(&mut self, from: &Address, index: u32) -> Address {
        let index = self.ir.uint(index);
        self.step(from, index)
    }

    /// The address, in units of so many bytes.
    fn position(&mut self, address: &Address, unit: u32) -> Id {
        if !address.moves_by(unit) {
            let bytes = self.position(address, 1);
            return self.ir.with_number(Op::ShiftRightLogical, bytes, unit.ilog2().into());
        }
        address.terms.iter().fold(self.ir.uint(address.offset / unit), |sum, &(index, stride)| {
            let term = self.ir.with_number(Op::IMul, index, (stride / unit).into());
            self.ir.binary(Op::IAdd, sum, term)
        })
    }

    fn chain(&mut self, words: Words, lanes: u32, indices: &[Id]) -> Id {
        let is_wrapped = !matches!(words.class, StorageClass::Workgroup | StorageClass::PushConstant);
        let (array, pointee) = (is_wrapped.then(|| self.ir.uint(0)), self.ir.numeric(words.word, lanes));
        let operands: Vec<_> = [words.variable].iter().chain(&array).chain(indices).map(|&id| Ref(id)).collect();
        let ty = self.ir.pointer(words.class, pointee);
        self.ir.pure(Op::AccessChain, ty, &operands)
    }

    fn load(&mut self, address: &Address, lanes: u32, indices: &[Id]) -> Id {
        let pointer = self.chain(address.words, lanes, indices);
        let (ty, operands) = (self.ir.pointee(pointer), [Ref(pointer)]);
        match address {
            _ if address.words.read_only => self.ir.pure(Op::Load, ty, &operands),
            _ if address.is_volatile => self.ir.effect(Op::Load, ty, &operands),
            _ => self.ir.ordered(Op::Load, ty, &operands),
        }
    }

    fn load_word(&mut self, address: &Address) -> Id {
        let Words { in_quads, class, size, .. } = address.words;
        if in_quads {
            let quad = self.position(address, 16);
            if address.moves_by(16) {
                let quad = self.load(address, 4, &[quad]);
                return self.ir.extract(quad, address.offset % 16 / 4);
            }
            let word = self.position(address, 4);
            let lane = self.ir.with_number(Op::BitwiseAnd, word, 3.0);
            return self.load(address, 1, &[quad, lane]);
        }
        let index = self.position(address, address.words.word.bytes());
        if class != StorageClass::PushConstant || self.ir.is_constant(index) {
            return self.load(address, 1, &[index]);
        }
        // Push constants cannot be an array, so the word is chosen from all that it can be.
        let step = address.terms.iter().map(|term| 1 << term.1.trailing_zeros().min(16)).min().unwrap_or(4).max(4);
        (address.offset / 4..size.div_ceil(4)).step_by(step / 4).fold(self.ir.uint(0), |chosen, at| {
            let candidate = self.ir.uint(at);
            let (word, is_this) = (self.load(address, 1, &[candidate]), self.ir.binary(Op::IEqual, index, candidate));
            self.ir.select(is_this, word, chosen)
        })
    }

    /// The first bit of a 16-bit value in its word.
    fn first_bit(&mut self, address: &Address) -> Id {
        let byte = if address.moves_by(4) { self.ir.uint(address.offset) } else { self.position(address, 1) };
        let half = self.ir.with_number(Op::BitwiseAnd, byte, 2.0);
        self.ir.with_number(Op::ShiftLeftLogical, half, 3.0)
    }

    fn read(&mut self, address: &Address) -> Id {
        let (scalar, lanes) = (self.ir.inst(address.ty).scalar, u32::from(self.ir.inst(address.ty).lanes));
        let count = self.ir.member_count(address.ty).unwrap_or(0);
        let members: Vec<_> = (0..count).map(|at| self.member(address, at)).collect();
        if lanes > 0 && scalar.bytes() == address.words.word.bytes() {
            let parts = if lanes == 1 { std::slice::from_ref(address) } else { &members };
            let words: Vec<_> = parts.iter().map(|part| self.load_word(part)).collect();
            let words = self.ir.join(&words);
            return if scalar.is_bool() { self.ir.convert(words, scalar) } else { self.ir.bitcast(words, scalar) };
        } else if lanes != 1 {
            let members: Vec<_> = members.iter().map(|member| self.read(member)).collect();
            return if lanes == 0 { self.ir.construct(address.ty, &members) } else { self.ir.join(&members) };
        }
        let low = self.load_word(address);
        if scalar.bytes() == 8 {
            let high = self.load_word(&Address { offset: address.offset.saturating_add(4), ..address.clone() });
            let pair = self.ir.join(&[low, high]);
            return self.ir.bitcast(pair, scalar);
        }
        let (word, first_bit) = (self.ir.bitcast(low, Scalar::U32), self.first_bit(address));
        let mut value = self.ir.binary(Op::ShiftRightLogical, word, first_bit);
        if scalar.is_float() {
            let ty = self.ir.numeric(Scalar::F32, 2);
            let pair = self.ir.glsl(GlslStd450Op::UnpackHalf2x16, ty, &[value]);
            value = self.ir.extract(pair, 0);
        }
        self.ir.convert(value, scalar)
    }

    fn write(&mut self, address: &Address, value: Id) {
        let (scalar, lanes) = (self.ir.inst(value).scalar, self.ir.inst(value).lanes);
        if lanes != 1 {
            for at in 0..self.ir.member_count(address.ty).unwrap_or(0) {
                let (address, member) = (self.member(address, at), self.ir.extract(value, at));
                self.write(&address, member);
            }
            return;
        } else if scalar.bytes() < address.words.word.bytes() {
            return self.write_half(address, value);
        }
        let number = self.ir.convert(value, scalar.stored());
        let (words, first) =
            (self.ir.bitcast(number, address.words.word), self.position(address, address.words.word.bytes()));
        for (_, at) in self.ir.lanes(words) {
            let (index, word) = (self.ir.with_number(Op::IAdd, first, at.into()), self.ir.extract(words, at));
            let pointer = self.chain(address.words, 1, &[index]);
            self.ir.store(pointer, word);
        }
    }

    /// Another invocation may be writing the word's other half.
    fn write_half(&mut self, address: &Address, value: Id) {
        let bits = if self.ir.inst(value).scalar.is_float() {
            let (single, uint) = (self.ir.convert(value, Scalar::F32), self.ir.numeric(Scalar::U32, 1));
            let pair = self.ir.splat(single, 2);
            self.ir.glsl(GlslStd450Op::PackHalf2x16, uint, &[pair])
        } else {
            self.ir.convert(value, Scalar::U32)
        };
        let (ones, first_bit) = (self.ir.uint(0xffff), self.first_bit(address));
        let [mask, bits] = [ones, bits].map(|low| self.ir.binary(Op::ShiftLeftLogical, low, first_bit));
        let (others, own) = (self.ir.unary(Op::Not, mask), self.ir.binary(Op::BitwiseAnd, bits, mask));
        let scope = if address.words.class == StorageClass::Workgroup { Scope::Workgroup } else { Scope::Device };
        let (index, [scope, relaxed]) = (self.position(address, 4), [scope as u32, 0].map(|it| Ref(self.ir.uint(it))));
        let pointer = self.chain(address.words, 1, &[index]);
        for (op, operand) in [(Op::AtomicAnd, others), (Op::AtomicOr, own)] {
            let operand = self.ir.bitcast(operand, address.words.word);
            self.ir.effect(op, self.ir.pointee(pointer), &[Ref(pointer), scope, relaxed, Ref(operand)]);
        }
    }

    pub(super) fn word_access(&mut self, id: Id, words: Words) -> Rewritten {
        let op = self.ir.op(id);
        if op == Op::AccessChain {
            return Rewritten::Dropped;
        }
        let is_volatile = self.ir.has(id, flag::EFFECT);
        let address = Address { is_volatile, ..self.address(self.ir.operand(id, 0), words) };
        match op {
            Op::ArrayLength => {
                let (unit, stride) =
                    (if words.in_quads { 16 } else { words.word.bytes() }, self.run_time_stride(words.declared));
                let length = self.ir.pure(op, self.ir.type_of(id), &[Ref(words.variable), Literal(0)]);
                let halves = self.ir.with_number(Op::IMul, length, (unit / 2).into());
                return Rewritten::As(self.ir.with_number(Op::UDiv, halves, (stride.unwrap_or(4) / 2).into()));
            }
            _ if self.size(address.ty, None) > MOST_BYTES => {
                self.refuse(id, ("way to copy this much memory with atomics in it", "copy it in a loop"));
            }
            Op::Load => return Rewritten::As(self.read(&address)),
            Op::Store => self.write(&address, self.ir.operand(id, 1)),
            _ => return self.word_atomic(id, &address),
        }
        Rewritten::Dropped
    }

    fn word_atomic(&mut self, id: Id, address: &Address) -> Rewritten {
        let (op, scalar, word) = (self.ir.op(id), self.ir.inst(address.ty).scalar, address.words.word);
        if scalar.bytes() != 4 {
            self.refuse(id, ("64-bit atomics in memory of this layout", "keep them in a buffer of their own"));
            return Rewritten::Dropped;
        } else if atomic_sign(op).is_some_and(|signed| signed != word.is_signed()) {
            let what = "way to take both signed and unsigned atomic minima or maxima in memory of this layout";
            self.refuse(id, (what, "keep each kind in a `RWStructuredBuffer` of its own"));
        }
        let (index, mut operands) = (self.position(address, 4), self.ir.operands(id).to_vec());
        operands[0] = Ref(self.chain(address.words, 1, &[index]));
        for value in operands.iter_mut().skip(if op == Op::AtomicCompareExchange { 4 } else { 3 }) {
            let cast = self.ir.bitcast(value.id(), word);
            *value = Ref(self.ir.ordered(Op::CopyObject, self.ir.type_of(cast), &[Ref(cast)]));
        }
        if !self.ir.type_of(id).is_some() {
            self.ir.effect(op, Id::NONE, &operands);
            return Rewritten::Dropped;
        }
        let old = self.ir.effect(op, self.ir.pointee(operands[0].id()), &operands);
        Rewritten::As(self.ir.bitcast(old, scalar))
    }
}

fn whole_words(bytes: u32) -> u32 {
    bytes.checked_next_multiple_of(4).unwrap_or(u32::MAX)
}
