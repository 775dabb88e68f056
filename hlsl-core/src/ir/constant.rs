//! Reads the values of a module's constants.

use spirv::Op;

use super::{Flags, Id, Module};
use crate::fold;

impl Module {
    /// Whether its value is known. That of a specialization constant is not.
    #[inline(always)]
    pub fn is_constant(&self, id: Id) -> bool {
        self.has(id, Flags::CONSTANT)
    }

    /// The value of a scalar constant, in `fold`'s form.
    pub fn value(&self, id: Id) -> Option<u64> {
        let stored = self.encoded_value(id)?;
        Some(fold::decode(self.inst(id).scalar, stored))
    }

    /// The value of a scalar constant, or of a constant vector whose lanes are all alike.
    pub fn uniform_value(&self, id: Id) -> Option<u64> {
        if self.op(id) == Op::ConstantComposite {
            return self.value(self.splatted(id)?);
        }
        self.value(id)
    }

    /// The scalar that fills a vector, if the vector was made from one.
    pub(super) fn splatted(&self, vector: Id) -> Option<Id> {
        if !matches!(self.op(vector), Op::CompositeConstruct | Op::ConstantComposite) || self.inst(vector).lanes == 0 {
            return None;
        }
        let first = self.operand(vector, 0);
        let is_splat = self.inst(first).lanes == 1 && self.references(vector).all(|part| part == first);
        is_splat.then_some(first)
    }

    /// The bits of a scalar constant, as the module holds them.
    pub(super) fn encoded_value(&self, id: Id) -> Option<u64> {
        match self.op(id) {
            Op::ConstantFalse => Some(0),
            Op::ConstantTrue => Some(1),
            Op::Constant => match *self.operands(id) {
                [low, high] => Some(u64::from(low.word()) | u64::from(high.word()) << 32),
                [word] => Some(word.word().into()),
                _ => None,
            },
            _ => None,
        }
    }
}
