//! Drops the phis that can have only one value. Lowering gives a loop one for each variable that it may write.

use crate::collect::CollectVec;
use crate::handle::Table;
use crate::ir::Operand::Ref;
use crate::ir::{Id, Module};

/// For each phi that has been dropped, the value that stands for it. That may have been dropped too.
type Replacements = Table<Id, Option<Id>>;

/// Replaces each use of a phi that can have only one value by that value.
pub fn drop_trivial(module: &mut Module) {
    let mut phis = module.blocks.iter().flat_map(|block| &block.phis).copied().collect_vec();
    let all = phis.len();
    if all == 0 {
        return;
    }
    let mut replacements = Replacements::filled(None, module.len());
    loop {
        let before = phis.len();
        // Inner loops come later, and their phis decide those of the loops around them.
        for &phi in phis.iter().rev() {
            replacements[phi] = only_value(module, phi, &replacements);
        }
        phis.retain(|&phi| replacements[phi].is_none());
        if phis.len() == before {
            break;
        }
    }
    if phis.len() < all {
        module.substitute(&replacements);
    }
}

/// The one value that comes into a phi, the phi itself aside.
fn only_value(module: &Module, phi: Id, replacements: &Replacements) -> Option<Id> {
    let mut only = None;
    for incoming in module.operands(phi).chunks(2) {
        let Ref(mut value) = incoming[0] else { return None };
        while let Some(replacement) = replacements[value] {
            value = replacement;
        }
        if value == phi {
            continue;
        }
        if only.is_some_and(|earlier| earlier != value) {
            return None;
        }
        only = Some(value);
    }
    only
}
