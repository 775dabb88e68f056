//! Moves instructions up: out of the loops that do not change them, and out of branches that each compute the same.

use spirv::Op;

use super::is_movable;
use super::tree::Tree;
use crate::handle::{Handle, Table};
use crate::ir::Operand::Ref;
use crate::ir::instruction::Home;
use crate::ir::numbering::{self, Lookup, Numbering, Scope};
use crate::ir::{BlockId, Id, Liveness, Module};

/// A value is not moved across more instructions than this. It takes a register all the way, and a large shader has
/// none to spare.
const FURTHEST_MOVE: u32 = 400;

struct Hoister<'a> {
    module: &'a mut Module,
    tree: &'a Tree,
    /// The movable instructions that have been passed.
    passed: Numbering,
    /// The equal instruction that stands for each that has been dropped.
    replacements: Table<Id, Option<Id>>,
}

/// Visits each instruction once, after its operands.
pub fn hoist(module: &mut Module, live: &mut Liveness, tree: &Tree) {
    let replacements = Table::filled(None, module.len());
    let mut hoister = Hoister { module, tree, passed: Numbering::default(), replacements };
    let mut has_replaced = false;
    for &block in &tree.blocks {
        for id in std::mem::take(&mut hoister.module.blocks[block].body) {
            if !live.has(id) {
                hoister.module.insts[id].home = Home::Nowhere;
            } else if !is_movable(hoister.module, id) {
                hoister.module.blocks[block].body.push(id);
            } else if let Some(twin) = hoister.place(id, block, has_replaced) {
                hoister.module.insts[id].home = Home::Nowhere;
                hoister.replacements[id] = Some(twin);
                live.remove(id);
                has_replaced = true;
            }
        }
    }
    if has_replaced {
        hoister.module.substitute(&hoister.replacements);
    }
}

impl Hoister<'_> {
    /// Gives an instruction of `block` its new home, or returns the equal one that stands for it.
    fn place(&mut self, id: Id, block: BlockId, has_replaced: bool) -> Option<Id> {
        if has_replaced {
            self.replace_operands(id);
        }
        let home = self.outside_loops(id, block);
        let op = self.module.op(id);
        let ty = self.module.type_of(id);
        let hash = match self.passed.find(self.module, op, ty, self.module.operands(id)) {
            Lookup::Found(twin) if self.share(twin, id, home) => return Some(twin),
            Lookup::Found(_) => numbering::hash(op, ty, self.module.operands(id)),
            Lookup::Missing(hash) => hash,
        };
        self.passed.insert(id, hash, Scope::Module);
        self.module.move_to_end(id, home);
        None
    }

    fn replace_operands(&mut self, id: Id) {
        let mut position = self.module.operands(id).len();
        while position > 0 {
            position -= 1;
            if let Ref(operand) = self.module.operands(id)[position]
                && let Some(replacement) = self.replacements[operand]
            {
                self.module.set_operand(id, position, replacement);
            }
        }
    }

    /// The block before the outermost loop that an instruction can leave, or else its own.
    fn outside_loops(&self, id: Id, mut block: BlockId) -> BlockId {
        while let Some(preheader) = self.tree.positions[block].preheader
            && self.has_operands_in(id, preheader)
            && self.module.speculation_cost(id).is_some()
            && let Some(looped) = self.module.blocks[preheader].opens
            && let Some(after) = self.module.merge_block(looped)
            && self.tree.distance(preheader, after) <= FURTHEST_MOVE
        {
            block = preheader;
        }
        block
    }

    /// Whether all of an instruction's operands are known at the end of a block that dominates it.
    fn has_operands_in(&self, id: Id, block: BlockId) -> bool {
        for &operand in self.module.operands(id) {
            if let Ref(operand) = operand
                && let Home::Block(home) = self.module.inst(operand).home
                && home.index() > block.index()
            {
                return false;
            }
        }
        true
    }

    /// Makes `twin` dominate `block`, where the equal `id` is to stand. Returns `false` if that would cost more than it saves.
    fn share(&mut self, twin: Id, id: Id, block: BlockId) -> bool {
        let Home::Block(other) = self.module.inst(twin).home else { return false };
        if self.module.inst(twin).flags != self.module.inst(id).flags {
            return false;
        }
        let common = self.tree.common(block, other);
        if common == other {
            return true;
        }
        let is_worthwhile = self.tree.distance(common, block) <= FURTHEST_MOVE
            && self.has_operands_in(id, common)
            && (self.always_runs(id, common, other, block) || self.module.speculation_cost(id).is_some());
        if is_worthwhile {
            self.module.blocks[other].body.retain(|&kept| kept != twin);
            self.module.move_to_end(twin, common);
        }
        is_worthwhile
    }

    /// Whether each invocation that gets to the end of `common` goes on to compute `id`, in `earlier` or in `later`.
    fn always_runs(&self, id: Id, common: BlockId, earlier: BlockId, later: BlockId) -> bool {
        let positions = &self.tree.positions;
        let is_on_both_sides = positions[earlier].parent == Some(common)
            && positions[later].parent == Some(common)
            && self.module.op(self.module.blocks[common].terminator) == Op::BranchConditional
            // Each side may have one descriptor for all its invocations, where the two together do not.
            && self.module.descriptor_index(id).is_none();
        (is_on_both_sides || positions[later].arm == positions[common].arm)
            && positions[later].exits_before == positions[common].exits_before
    }
}
