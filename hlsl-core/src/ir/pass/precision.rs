//! Keeps drivers from fusing the arithmetic that goes into a `precise` value.

use spirv::{GlslStd450Op, Op};

use super::Liveness;
use crate::ir::{Flags, Id, Module};

/// Sets [`Flags::NO_CONTRACTION`] on the arithmetic that a [`Flags::PRECISE`] value depends on, or on all of it.
pub fn forbid_contraction(module: &mut Module, live: &Liveness, all_precise: bool) {
    let mut pending = Vec::new();
    for id in module.ids() {
        if all_precise || module.has(id, Flags::PRECISE) {
            pending.push(id);
        }
    }
    while let Some(id) = pending.pop() {
        if can_be_fused(module, id) {
            module.set_flag(id, Flags::NO_CONTRACTION);
        }
        if all_precise {
            continue;
        }
        let mut sources: Vec<_> = module.references(id).collect();
        sources.extend(live.local_stores(id));
        for source in sources {
            if !module.has(source, Flags::PRECISE) {
                module.set_flag(source, Flags::PRECISE);
                pending.push(source);
            }
        }
    }
}

fn can_be_fused(module: &Module, id: Id) -> bool {
    use Op::*;
    match module.op(id) {
        FAdd | FSub | FMul | FDiv | FRem | FNegate | Dot | VectorTimesScalar => true,
        MatrixTimesScalar | VectorTimesMatrix | MatrixTimesVector | MatrixTimesMatrix => true,
        // Whatever the set: inline SPIR-V can import GLSL.std.450 by itself.
        ExtInst => module.operands(id).get(1).is_some_and(|function| function.word() == GlslStd450Op::Fma as u32),
        _ => false,
    }
}
