//! Moves pure instructions to where they run least often: out of loops, into the one branch that needs them, and to one
//! place where several branches have the same. Drivers do little of that, since they compile while a game runs.
//!
//! No instruction changes, so no result does.

mod hoist;
mod sink;
#[cfg(test)]
mod tests;
mod tree;

use spirv::{Op, StorageClass};

use self::tree::Tree;
use super::Liveness;
use crate::ir::{Flags, Id, Module, opcode};

/// Runs after the sweep, and keeps what that has found true. Dead instructions leave their blocks.
pub fn move_code(module: &mut Module, live: &mut Liveness) {
    for function in module.functions.handles() {
        let blocks = live.blocks(module, &module.functions[function]);
        if blocks.len() > 1 {
            let tree = Tree::of(module, live, blocks);
            hoist::hoist(module, live, &tree);
            sink::sink(module, live, &tree);
        }
    }
}

/// Whether an instruction gives the same result wherever its operands are known.
fn is_movable(module: &Module, id: Id) -> bool {
    use StorageClass::{Input, PushConstant, StorageBuffer, Uniform, UniformConstant};
    // What is marked for its place in the control flow stays there.
    let stays = Flags::EFFECT | Flags::INLINE | Flags::CHOOSES_DESCRIPTOR | Flags::NON_UNIFORM;
    if !module.has(id, Flags::PURE) || module.has(id, stays) {
        return false;
    }
    match module.op(id) {
        // A local array is constant only after the store that fills it.
        Op::Load => matches!(
            module.storage_class(module.operand(id, 0)),
            Some(Input | PushConstant | StorageBuffer | Uniform | UniformConstant)
        ),
        _ => !involves_others(module, id),
    }
}

/// Whether an instruction may use its operands as other invocations have computed them.
fn involves_others(module: &Module, id: Id) -> bool {
    use Op::*;
    match module.op(id) {
        ImageSampleImplicitLod | ImageSampleDrefImplicitLod | ImageQueryLod => true,
        ImageSparseSampleImplicitLod | ImageSparseSampleDrefImplicitLod => true,
        _ if module.has(id, Flags::INLINE) => true,
        // The functions that take a pointer interpolate.
        ExtInst => module.operands(id).len() > 2 && module.storage_class(module.operand(id, 2)).is_some(),
        op => opcode::is_derivative(op) || opcode::is_wave(op),
    }
}
