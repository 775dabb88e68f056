//! Moves instructions out of the branch that they were built in: all of a short selection, or the loads of a copy.

use spirv::Op;

use super::Builder;
use crate::handle::Handle;
use crate::ir::Operand::Ref;
use crate::ir::function::Construct;
use crate::ir::numbering::Lookup;
use crate::ir::{Id, Module};

/// The most that the arms of a flattened selection cost together. An addition costs 1 for each lane.
const MOST_SPECULATED: usize = 12;

impl Builder {
    /// In place of [`Self::close`], moves the arms of the innermost selection into its entry block, and goes on there.
    /// Returns `false`, and does nothing, unless the arms are short and harmless.
    pub fn flatten(&mut self) -> bool {
        let Some(selection) = self.innermost() else { return false };
        let construct = &self.module.constructs[selection.id];
        let Some(nesting) = construct.nesting else { return false };
        let Some(moved) = cheap_instructions(&self.module, construct, nesting.merge) else { return false };

        let written = &mut self.module.functions[selection.function].blocks;
        written.truncate(written.len() - construct.blocks.len());
        let entry = &mut self.module.blocks[nesting.entry];
        entry.merge = None;
        entry.terminator = Id::NONE;
        entry.opens = None;
        self.leave_construct();
        self.cursor.block = Some(nesting.entry);
        for id in moved {
            self.append(id);
        }
        true
    }

    /// Moves a load that has just been built, with its access chain, back to where the source has first copied the
    /// `whole` that it is a part of. A driver joins neighbouring loads there, and they are out of any later loop.
    ///
    /// The memory must not change. `whole` is an access chain, with whose operands the load's own starts.
    pub fn load_with_copy(&mut self, load: Id, whole: Id) {
        let Some(from) = self.cursor.block else { return };
        let chain = self.operand(load, 0);
        let prefix = self.operands(whole);
        // An index that comes after the copy may be out of bounds there.
        let is_in_copy = self.references(chain).skip(prefix.len()).all(|index| self.is_constant(index));
        if is_in_copy
            && self.blocks[from].body.ends_with(&[chain, load])
            && let Lookup::Found(first) =
                self.numbering.find(&self.module, Op::AccessChain, self.type_of(whole), prefix)
            && let Some(to) = self.block_of(first)
            && to.index() < from.index()
        {
            let body = &mut self.module.blocks[from].body;
            body.truncate(body.len() - 2);
            self.module.move_to_end(chain, to);
            self.module.move_to_end(load, to);
        }
    }
}

/// The instructions of a selection, if each arm is one block that leads to `merge` and all are cheap enough.
fn cheap_instructions(module: &Module, selection: &Construct, merge: Id) -> Option<Vec<Id>> {
    let mut total_cost = 0;
    let mut instructions = Vec::new();
    for &arm in &selection.blocks {
        let block = &module.blocks[arm];
        if block.opens.is_some() || module.operands(block.terminator) != [Ref(merge)] {
            return None;
        }
        for &id in &block.body {
            total_cost += module.speculation_cost(id)? * usize::from(module.inst(id).lanes.max(1));
            if total_cost > MOST_SPECULATED {
                return None;
            }
            instructions.push(id);
        }
    }
    Some(instructions)
}
