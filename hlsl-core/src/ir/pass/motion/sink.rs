//! Moves arithmetic down into the one branch that uses it.

use spirv::Op;

use super::tree::Tree;
use super::{involves_others, is_movable};
use crate::handle::Table;
use crate::ir::Operand::Ref;
use crate::ir::instruction::Home;
use crate::ir::{BlockId, Id, Liveness, Module};

/// What the uses of a value ask of it.
#[derive(Clone, Copy)]
struct Demand {
    /// The last block that dominates them all.
    block: Option<BlockId>,
    /// It goes into a derivative or a wave operation, which may read it from an invocation that skips the branch.
    is_pinned: bool,
}

struct Demands<'a> {
    tree: &'a Tree,
    of: Table<Id, Demand>,
}

impl Demands<'_> {
    #[inline(always)]
    fn add(&mut self, value: Id, block: BlockId, is_pinned: bool) {
        let demand = &mut self.of[value];
        demand.is_pinned |= is_pinned;
        demand.block = Some(match demand.block {
            Some(other) => self.tree.common(block, other),
            None => block,
        });
    }

    fn add_operands(&mut self, module: &Module, user: Id, block: BlockId, is_pinned: bool) {
        for &operand in module.operands(user) {
            if let Ref(value) = operand
                && let Home::Block(_) = module.inst(value).home
            {
                self.add(value, block, is_pinned);
            }
        }
    }

    /// A phi uses each value at the end of the block that it comes from.
    fn add_phi(&mut self, module: &Module, phi: Id) {
        for incoming in module.operands(phi).chunks(2) {
            if let [Ref(value), Ref(label)] = *incoming
                && let Home::Block(from) = module.inst(label).home
            {
                self.add(value, from, false);
            }
        }
    }

    /// The block that an instruction of `block` moves to, if it does. It never enters a loop.
    fn branch_for(&self, module: &Module, id: Id, block: BlockId) -> Option<BlockId> {
        let Demand { block: Some(mut target), is_pinned: false } = self.of[id] else { return None };
        let positions = &self.tree.positions;
        if positions[target].depth <= positions[block].depth || self.tree.common(target, block) != block {
            return None;
        }
        while positions[target].preheader != positions[block].preheader {
            target = positions[target].preheader?;
        }
        // A read that starts early has time to arrive, and is joined with its neighbours.
        let is_read = matches!(module.op(id), Op::Load | Op::ImageFetch) && !module.is_opaque(module.type_of(id));
        let is_deeper = positions[target].depth > positions[block].depth;
        if is_deeper && !is_read && is_movable(module, id) { Some(target) } else { None }
    }
}

/// Visits each instruction once, after its uses. The blocks hold only live instructions.
pub fn sink(module: &mut Module, live: &Liveness, tree: &Tree) {
    let unused = Demand { block: None, is_pinned: false };
    let mut demands = Demands { tree, of: Table::filled(unused, module.len()) };
    for &block in &tree.blocks {
        for &phi in &module.blocks[block].phis {
            if live.has(phi) {
                demands.add_phi(module, phi);
            }
        }
    }
    // Each body is filled backwards, so that what sinks into it comes first.
    for &block in tree.blocks.iter().rev() {
        demands.add_operands(module, module.blocks[block].terminator, block, false);
        let mut body = std::mem::take(&mut module.blocks[block].body);
        while let Some(id) = body.pop() {
            let home = match demands.branch_for(module, id, block) {
                Some(branch) => branch,
                None => block,
            };
            let is_pinned = demands.of[id].is_pinned || involves_others(module, id);
            demands.add_operands(module, id, home, is_pinned);
            module.move_to_end(id, home);
        }
    }
    for &block in &tree.blocks {
        module.blocks[block].body.reverse();
    }
}
