//! Decides which buffers keep their types, and adapts the accesses to those.
//!
//! Some of naga's back ends ignore offsets and strides, so a type stays only if WGSL's own rules give its layout.

use rustc_hash::FxHashMap;
use spirv::{Decoration, Op, StorageClass};

use super::constant::hide;
use super::{Adapter, is_within};
use crate::ir::{Id, Rewritten};

/// A size and an alignment.
type Extent = (u32, u32);

#[derive(Default)]
pub struct Sizes {
    natural: FxHashMap<(Id, StorageClass), Option<Extent>>,
    pub packed: FxHashMap<Id, u32>,
}

/// How the instructions use one variable.
#[derive(Clone, Copy, Default)]
struct Uses {
    atomic: bool,
    /// A struct or an array is loaded or stored at once, which naga cannot do with atomics in it.
    whole: bool,
    /// An atomic operation does not suit the type of its operand, or that is no whole integer.
    awkward: bool,
    signed_order: bool,
}

/// Whether an atomic operation compares as signed or as unsigned, if it matters.
pub fn atomic_sign(op: Op) -> Option<bool> {
    is_within(op, Op::AtomicSMin, Op::AtomicUMax).then_some(matches!(op, Op::AtomicSMin | Op::AtomicSMax))
}

impl Adapter<'_> {
    pub(super) fn choose_word_arrays(&mut self) {
        let uses = self.memory_uses();
        for variable in self.variables.clone() {
            let (ty, uses) = (self.ir.pointee(variable), uses.get(&variable).copied().unwrap_or_default());
            let read_only = self.decorations.of_member(ty, 0, Decoration::NonWritable).is_some();
            let keeps_type = match self.ir.storage_class(variable) {
                Some(StorageClass::Workgroup) => !(uses.atomic && uses.whole),
                Some(class @ (StorageClass::Uniform | StorageClass::StorageBuffer | StorageClass::PushConstant)) => {
                    self.natural_extent(ty, class).is_some()
                }
                _ => continue,
            };
            if read_only {
                self.ir.decorate(variable, Decoration::NonWritable, &[]);
            }
            if !keeps_type || uses.awkward {
                self.make_word_array(variable, read_only, uses.signed_order);
            }
        }
    }

    fn memory_uses(&self) -> FxHashMap<Id, Uses> {
        let (ir, mut all) = (&*self.ir, FxHashMap::<Id, Uses>::default());
        for &id in &self.code {
            let (op, pointer) = (ir.op(id), ir.operand(id, 0));
            if matches!(op, Op::Load | Op::Store) {
                let is_whole = matches!(ir.op(ir.pointee(pointer)), Op::TypeStruct | Op::TypeArray);
                all.entry(ir.root(pointer)).or_default().whole |= is_whole;
            } else if is_within(op, Op::AtomicLoad, Op::AtomicXor) {
                let (uses, scalar) = (all.entry(ir.root(pointer)).or_default(), ir.inst(ir.pointee(pointer)).scalar);
                uses.atomic = true;
                uses.signed_order |= atomic_sign(op) == Some(true);
                uses.awkward |= scalar.is_float()
                    || atomic_sign(op).is_some_and(|signed| signed != scalar.is_signed())
                    || self.steps(pointer).iter().any(|step| ir.op(step.0) == Op::TypeVector);
            }
        }
        all
    }

    /// Each index of an access chain, after the type that it goes into.
    fn steps(&self, pointer: Id) -> Vec<(Id, Id)> {
        if self.ir.op(pointer) != Op::AccessChain {
            return Vec::new();
        }
        let mut ty = self.ir.pointee(self.ir.operand(pointer, 0));
        let step = |index: Id| {
            let member = self.ir.member_type(ty, self.ir.value(index).unwrap_or(0) as u32);
            (std::mem::replace(&mut ty, member), index)
        };
        self.ir.operands(pointer)[1..].iter().map(|index| index.id()).map(step).collect()
    }

    /// That of WGSL, if WGSL lays the type out as it is declared.
    fn natural_extent(&mut self, ty: Id, class: StorageClass) -> Option<Extent> {
        if let Some(&known) = self.sizes.natural.get(&(ty, class)) {
            return known;
        }
        let (bytes, lanes) = (self.ir.inst(ty).scalar.bytes(), u32::from(self.ir.inst(ty).lanes));
        let extent = match self.ir.op(ty) {
            _ if lanes > 0 => (bytes > 2 || class != StorageClass::PushConstant)
                .then_some((bytes * lanes, bytes * lanes.next_power_of_two())),
            Op::TypeStruct => self.natural_struct(ty, class),
            Op::TypeArray | Op::TypeRuntimeArray if class == StorageClass::PushConstant => None,
            _ => self.natural_extent(self.ir.member_type(ty, 0), class).and_then(|(size, align)| {
                let stride = size.checked_next_multiple_of(align)?;
                let is_as_declared = self.decorations.get(ty, Decoration::ArrayStride).is_none_or(|it| it == stride);
                let is_allowed = class != StorageClass::Uniform || stride.is_multiple_of(16);
                (is_as_declared && is_allowed)
                    .then_some((stride.checked_mul(self.ir.member_count(ty).unwrap_or(1))?, align))
            }),
        };
        self.sizes.natural.insert((ty, class), extent);
        extent
    }

    fn natural_struct(&mut self, ty: Id, class: StorageClass) -> Option<Extent> {
        let (mut end, mut earliest, mut widest) = (0u32, 0, 0);
        for member in 0..self.ir.member_count(ty)? {
            let own = self.ir.member_type(ty, member);
            let ((size, align), decoration) =
                (self.natural_extent(own, class)?, |kind| self.decorations.of_member(ty, member, kind));
            let (offset, row) = (decoration(Decoration::Offset)?, self.ir.inst(self.rows_of(own).0));
            let is_register_aligned = class == StorageClass::Uniform && self.ir.inst(own).lanes == 0;
            let has_plain_matrices = decoration(Decoration::MatrixStride).is_none_or(|stride| {
                decoration(Decoration::ColMajor).is_some() && row.lanes > 2 && stride == 4 * row.scalar.bytes()
            });
            if !has_plain_matrices
                || offset != end.checked_next_multiple_of(align)?
                || offset < earliest
                || is_register_aligned && !offset.is_multiple_of(16)
            {
                return None;
            }
            (end, widest) = (offset.checked_add(size)?, widest.max(align));
            earliest = if is_register_aligned { end.checked_next_multiple_of(16)? } else { end };
        }
        Some((end.checked_next_multiple_of(widest)?, widest))
    }

    pub(super) fn memory_access(&mut self, id: Id) -> Rewritten {
        let pointer = self.ir.operand(id, 0);
        if let Some(&words) = self.word_arrays.get(&self.ir.root(pointer)) {
            return self.word_access(id, words);
        }
        match self.ir.op(id) {
            Op::AccessChain => self.adapt_chain(id),
            // An image may have become a depth texture.
            Op::Load => self.ir.set_type(id, self.ir.pointee(pointer)),
            Op::Store | Op::ArrayLength | Op::AtomicLoad => {}
            _ => self.copy_here(id, self.ir.operands(id).len() - 1),
        }
        Rewritten::Kept
    }

    fn adapt_chain(&mut self, chain: Id) {
        let base = self.ir.operand(chain, 0);
        let mut pointee = self.ir.pointee(base);
        for (at, (ty, index)) in (1..).zip(self.steps(chain)) {
            let known = self.ir.value(index);
            pointee = self.ir.member_type(ty, known.unwrap_or(0) as u32);
            // naga refuses a constant index that is out of range, even where control never gets.
            if known.is_some_and(|index| index >= self.ir.member_count(ty).unwrap_or(1 << 31).into()) {
                let hidden = hide(self.ir, index);
                self.ir.set_operand(chain, at, hidden);
            }
            if self.ir.inst(index).scalar.bits() != 32 {
                self.unsigned_word(chain, at);
            }
        }
        if let Some(class) = self.ir.storage_class(base) {
            let ty = self.ir.pointer(class, pointee);
            self.ir.set_type(chain, ty);
        }
    }
}
