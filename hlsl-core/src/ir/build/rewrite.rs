//! Goes through the blocks of a finished module again, to put new instructions in the place of old ones.

use super::Builder;
use crate::ir::instruction::Home;
use crate::ir::{BlockId, Flags, Id};

/// What becomes of an instruction.
#[derive(Clone, Copy)]
pub enum Rewritten {
    Kept,
    Dropped,
    /// This value, of the same type, stands for it.
    As(Id),
}

impl Builder {
    /// Empties a block's body and goes on in it, sharing nothing with other blocks. Returns the instructions that it
    /// held, each of which is for [`Self::settle`].
    pub fn reopen(&mut self, block: BlockId) -> Vec<Id> {
        self.restart_scope();
        self.cursor.block = Some(block);
        std::mem::take(&mut self.module.blocks[block].body)
    }

    /// Puts an instruction back after those that were built for it, or takes it out. Its uses stay as they are.
    pub fn settle(&mut self, id: Id, fate: Rewritten) {
        match fate {
            Rewritten::Kept => self.append(id),
            Rewritten::Dropped | Rewritten::As(_) => self.module.insts[id].home = Home::Nowhere,
        }
    }

    /// A second instruction with the opcode, type and operands of `id`, and an effect if that has one.
    pub fn duplicate(&mut self, id: Id) -> Id {
        let op = self.op(id);
        let ty = self.type_of(id);
        let operands = self.operands(id).to_vec();
        if self.has(id, Flags::EFFECT) { self.effect(op, ty, &operands) } else { self.ordered(op, ty, &operands) }
    }
}
