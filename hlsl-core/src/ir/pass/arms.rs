//! Drops the side of a selection that does nothing, so that its header branches straight to the merge block.

use spirv::Op;

use super::Liveness;
use crate::handle::Table;
use crate::ir::{BlockId, ConstructId, Id, Module};

/// Runs once the blocks hold only live instructions.
pub fn drop_empty_arms(module: &mut Module, live: &Liveness) {
    let mut is_dropped: Table<BlockId, bool> = Table::filled(false, module.blocks.len());
    for function in module.functions.handles() {
        for header in live.blocks(module, &module.functions[function]) {
            if let Some(selection) = module.blocks[header].opens
                && !live.falls_through(&module.blocks[header])
                && let Some(arm) = bypass_empty_arm(module, header, selection)
            {
                is_dropped[arm] = true;
                module.constructs[selection].blocks.retain(|&block| block != arm);
            }
        }
        module.functions[function].blocks.retain(|&block| !is_dropped[block]);
    }
}

/// Returns the block that nothing leads to any more, if there is one.
fn bypass_empty_arm(module: &mut Module, header: BlockId, selection: ConstructId) -> Option<BlockId> {
    let branch = module.blocks[header].terminator;
    let merge = module.merge_block(selection)?;
    let merge_label = module.blocks[merge].label;
    // A phi could not tell two edges from the header apart.
    if module.op(branch) != Op::BranchConditional || module.operand(branch, 2) == merge_label {
        return None;
    }
    for side in [2, 1] {
        let label = module.operand(branch, side);
        let arm = module.block_of(label)?;
        let terminator = module.blocks[arm].terminator;
        let ends_arm = module.op(terminator) == Op::Branch && module.operand(terminator, 0) == merge_label;
        if ends_arm && module.blocks[arm].body.is_empty() {
            module.set_operand(branch, side, merge_label);
            for phi in module.blocks[merge].phis.clone() {
                rename_source(module, phi, label, module.blocks[header].label);
            }
            return Some(arm);
        }
    }
    None
}

fn rename_source(module: &mut Module, phi: Id, old: Id, new: Id) {
    let position = module.references(phi).position(|operand| operand == old);
    if let Some(position) = position {
        module.set_operand(phi, position, new);
    }
}
