//! Keeps drivers from fusing the arithmetic that goes into a `precise` value.

use spirv::{GlslStd450Op, Op};

use super::dependence::{Dependences, Node, NodeSet};
use crate::collect::PushAll;
use crate::ir::{Flags, Id, Module};

/// Sets [`Flags::NO_CONTRACTION`] on the arithmetic that a [`Flags::PRECISE`] value depends on, or on all
/// of it. A dead value counts too: the builder reads a vector's lanes past the instruction that joins them.
pub fn forbid_contraction(module: &mut Module, all_precise: bool) {
    let mut precise = Vec::new();
    for id in module.ids() {
        if all_precise || module.has(id, Flags::PRECISE) {
            precise.push(id);
        }
    }
    if !all_precise && !precise.is_empty() {
        precise = with_sources(module, &precise);
    }
    for id in precise {
        if can_be_fused(module, id) {
            module.set_flag(id, Flags::NO_CONTRACTION);
        }
    }
}

/// These instructions, and all that they depend on.
fn with_sources(module: &Module, roots: &[Id]) -> Vec<Id> {
    let dependences = Dependences::of(module);
    let mut pending = Vec::new();
    for &root in roots {
        pending.push(Node::Inst(root));
        // Branches decide whether it is computed at all, and in which iteration for the last time.
        pending.push_all(dependences.arrival(root));
    }
    let mut seen = NodeSet::new(module);
    let mut found = Vec::new();
    while let Some(node) = pending.pop() {
        if !seen.insert(node) {
            continue;
        }
        if let Node::Inst(id) = node {
            found.push(id);
        }
        dependences.sources(node, &mut pending);
    }
    found
}

fn can_be_fused(module: &Module, id: Id) -> bool {
    use Op::*;
    match module.op(id) {
        FAdd | FSub | FMul | FDiv | FRem | FMod | FNegate | Dot | VectorTimesScalar | OuterProduct => true,
        MatrixTimesScalar | VectorTimesMatrix | MatrixTimesVector | MatrixTimesMatrix => true,
        // Whatever the set: inline SPIR-V can import GLSL.std.450 by itself.
        ExtInst => module.operands(id).get(1).is_some_and(|function| is_formula(function.word())),
        _ => false,
    }
}

/// Whether a driver expands this function of GLSL.std.450 into products and sums.
fn is_formula(function: u32) -> bool {
    use GlslStd450Op::*;
    matches!(
        GlslStd450Op::from_u32(function),
        Some(Fma | FMix | SmoothStep | Length | Distance | Cross | Normalize | Reflect | Refract | Determinant)
    )
}
