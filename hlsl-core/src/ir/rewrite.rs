//! Changes a finished module: goes through its blocks again, and puts new instructions in the place of old ones.

use spirv::Op;

use super::Operand::Ref;
use super::{Id, Liveness, Module, NOWHERE, flag};

/// What becomes of an instruction.
pub enum Rewritten {
    Kept,
    Dropped,
    /// This value, of the same type, stands for it.
    As(Id),
}

impl Module {
    /// The live blocks of all functions, in the order in which they are written.
    pub fn live_blocks(&self, live: &Liveness) -> Vec<u32> {
        let all = self.functions.iter().flat_map(|function| &function.order);
        all.copied().filter(|&block| live.has_block(&self.blocks[block as usize])).collect()
    }

    /// Empties a block and goes on in it. Each of the instructions that it held is for [`Self::settle`].
    pub fn reopen(&mut self, block: u32) -> Vec<Id> {
        self.continue_in(block);
        std::mem::take(&mut self.blocks[block as usize].body)
    }

    /// Puts an instruction back after those that were built in its stead, or takes it out.
    pub fn settle(&mut self, id: Id, fate: &Rewritten) {
        match fate {
            Rewritten::Kept => self.append(id),
            _ => self.insts[id.index()].home = NOWHERE,
        }
    }

    /// Makes every operand that names the first of a pair name the second.
    pub fn substitute(&mut self, pairs: &[(Id, Id)]) {
        let mut replacement = vec![Id::NONE; self.insts.len()];
        pairs.iter().for_each(|&(old, new)| replacement[old.index()] = new);
        self.apply_replacements(&replacement);
    }

    pub(super) fn apply_replacements(&mut self, replacement: &[Id]) {
        for operand in &mut self.operands {
            while let Ref(id) = operand
                && replacement[id.index()].is_some()
            {
                *id = replacement[id.index()];
            }
        }
    }

    /// An instruction like `id`, with another opcode, type or operands.
    pub fn remake(&mut self, id: Id, op: Op, ty: Id, operands: &[super::Operand]) -> Id {
        if self.has(id, flag::EFFECT) { self.effect(op, ty, operands) } else { self.ordered(op, ty, operands) }
    }

    pub fn set_operand(&mut self, id: Id, index: usize, value: Id) {
        self.operands[self.insts[id.index()].start as usize + index] = Ref(value);
    }

    /// For a pointer or a handle, which has no lanes. A variable may then precede its type in `globals`.
    pub fn set_type(&mut self, id: Id, ty: Id) {
        self.insts[id.index()].ty = ty;
    }

    /// Puts each variable after everything that it can refer to.
    pub fn move_variables_last(&mut self) {
        let insts = &self.insts;
        self.globals.sort_by_key(|id| insts[id.index()].op == Op::Variable);
    }

    /// The number of members of a composite type, unless it is an array without a length.
    pub fn member_count(&self, ty: Id) -> Option<u32> {
        match self.op(ty) {
            Op::TypeStruct => Some(self.operands(ty).len() as u32),
            Op::TypeArray => self.value(self.operand(ty, 1)).map(|length| length as u32),
            Op::TypeVector | Op::TypeMatrix => Some(self.operands(ty)[1].word()),
            _ => None,
        }
    }
}
