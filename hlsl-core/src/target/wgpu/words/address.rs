//! The byte address of a part of a variable: a constant, plus indices that are known only at run time.

use spirv::Op;

use super::WordArray;
use super::layout::{DeclaredLayout, MatrixStrides};
use crate::collect::CollectVec;
use crate::ir::{Builder, Id};
use crate::target::wgpu::constant::hide;
use crate::types::Scalar;

/// Where a part of a word array's declared type lies.
#[derive(Clone)]
pub struct Address {
    /// The type of the part.
    pub ty: Id,
    /// Its buffer's index in an array of buffers.
    pub buffer: Option<Id>,
    pub offset: u32,
    terms: Vec<Term>,
    /// The layout of the matrix that it is or lies in, where a decoration states one.
    matrix: Option<MatrixStrides>,
}

/// A `uint` that is multiplied by a stride.
#[derive(Clone, Copy)]
struct Term {
    index: Id,
    stride: u32,
}

impl Address {
    /// The address that a pointer into `array` stands for.
    pub fn of(ir: &mut Builder, layout: &mut DeclaredLayout, array: &WordArray, pointer: Id) -> Self {
        if pointer == array.variable {
            return Self { ty: array.declared, buffer: None, offset: 0, terms: Vec::new(), matrix: None };
        }
        let base = ir.operand(pointer, 0);
        let mut address = Self::of(ir, layout, array, base);
        let mut indices = ir.references(pointer).skip(1).collect_vec();
        if base == array.variable && array.is_buffer_array {
            address.buffer = Some(indices.remove(0));
        }
        for index in indices {
            address = address.indexed(ir, layout, index);
        }
        address
    }

    /// The addresses of its members or lanes. A scalar has none.
    pub fn members(&self, ir: &mut Builder, layout: &mut DeclaredLayout) -> Vec<Self> {
        let count = ir.member_count(self.ty).unwrap_or(0);
        (0..count).map(|member| self.member(ir, layout, member)).collect_vec()
    }

    /// The address of one member or lane.
    pub fn member(&self, ir: &mut Builder, layout: &mut DeclaredLayout, member: u32) -> Self {
        let index = ir.uint(member);
        self.clone().indexed(ir, layout, index)
    }

    fn indexed(mut self, ir: &mut Builder, layout: &mut DeclaredLayout, index: Id) -> Self {
        let composite = self.ty;
        self.ty = ir.indexed_type(composite, index);
        let Some(known) = ir.value(index) else {
            let stride = layout.stride(ir, composite, self.matrix);
            self.terms.push(Term { index: ir.convert(index, Scalar::U32), stride });
            return self;
        };
        let member = known as u32;
        if ir.op(composite) == Op::TypeStruct {
            self.matrix = layout.matrix_strides(ir, composite, member);
            return self.moved_by(layout.offset(ir, composite, member));
        }
        let stride = layout.stride(ir, composite, self.matrix);
        if ir.member_count(composite).is_some_and(|count| member >= count) {
            // naga refuses a constant index that is out of range.
            let index = ir.uint(member);
            self.terms.push(Term { index: hide(ir, index), stride });
            return self;
        }
        self.moved_by(member.saturating_mul(stride))
    }

    /// The address so many bytes further on.
    pub fn moved_by(mut self, bytes: u32) -> Self {
        self.offset = self.offset.saturating_add(bytes);
        self
    }

    /// Whether what is added to the offset at run time is always a multiple of `bytes`.
    pub fn varies_in_steps_of(&self, bytes: u32) -> bool {
        self.terms.iter().all(|term| term.stride.is_multiple_of(bytes))
    }

    /// A power of two of which the number of words that are added at run time is always a multiple.
    pub fn step_in_words(&self) -> usize {
        let step_in_bytes = self.terms.iter().map(|term| 1 << term.stride.trailing_zeros().clamp(2, 16)).min();
        step_in_bytes.map_or(1, |bytes: usize| bytes / 4)
    }

    /// Builds the address in units of so many bytes, rounded down.
    pub fn in_units_of(&self, ir: &mut Builder, bytes: u32) -> Id {
        if !self.varies_in_steps_of(bytes) {
            let in_bytes = self.in_units_of(ir, 1);
            return ir.with_number(Op::ShiftRightLogical, in_bytes, bytes.ilog2().into());
        }
        let mut sum = ir.uint(self.offset / bytes);
        for term in &self.terms {
            let product = ir.with_number(Op::IMul, term.index, (term.stride / bytes).into());
            sum = ir.binary(Op::IAdd, sum, product);
        }
        sum
    }

    /// Builds the position of a 16-bit number's first bit in its word.
    pub fn first_bit(&self, ir: &mut Builder) -> Id {
        let byte = if self.varies_in_steps_of(4) { ir.uint(self.offset) } else { self.in_units_of(ir, 1) };
        let byte_in_word = ir.with_number(Op::BitwiseAnd, byte, 2.0);
        ir.with_number(Op::ShiftLeftLogical, byte_in_word, 3.0)
    }
}
