//! Casts between numbers of different widths, as shifts. WGSL has them only between `half`s and 32 bits, and naga
//! writes none of integers for Direct3D.

use spirv::Op;

use crate::Target;
use crate::collect::CollectVec;
use crate::handle::Table;
use crate::ir::{BlockId, Builder, Id, Inst, Module, Rewritten};
use crate::types::Scalar;

/// Rewrites each such cast in the blocks, those that other rewrites have made included.
pub fn rewrite_all(ir: &mut Builder, blocks: &[BlockId], target: Target) {
    let mut replacements = Table::filled(None, ir.len());
    for &block in blocks {
        if !ir.blocks[block].body.iter().any(|&id| needs_shifts(ir, id, target)) {
            continue;
        }
        for id in ir.reopen(block) {
            if needs_shifts(ir, id, target) {
                let shifted = by_shifts(ir, ir.operand(id, 0), ir.inst(id).scalar);
                replacements[id] = Some(shifted);
                ir.settle(id, Rewritten::As(shifted));
            } else {
                ir.settle(id, Rewritten::Kept);
            }
        }
    }
    if replacements.iter().any(Option::is_some) {
        ir.substitute(&replacements);
    }
}

fn needs_shifts(module: &Module, id: Id, target: Target) -> bool {
    if module.op(id) != Op::Bitcast {
        return false;
    }
    let from = module.inst(module.operand(id, 0)).scalar;
    let to = module.inst(id).scalar;
    let is_of_halves = (from == Scalar::F16 && to.bits() == 32) || (to == Scalar::F16 && from.bits() == 32);
    // Shifts would need 64-bit integers, which a device with `double`s can lack.
    let stays = is_of_halves || ([from, to].contains(&Scalar::F64) && !target.is_wgsl());
    from.bits() != to.bits() && !stays
}

fn by_shifts(ir: &mut Builder, value: Id, to: Scalar) -> Id {
    let Inst { scalar: from, lanes, .. } = *ir.inst(value);
    let bits = ir.bitcast(value, unsigned(from));
    let parts = (0..lanes).map(|lane| ir.extract(bits, lane.into())).collect_vec();
    let mut results = Vec::new();
    if from.bits() > to.bits() {
        for whole in parts {
            for first_bit in (0..from.bits()).step_by(to.bits() as usize) {
                let count = ir.uint(first_bit);
                let shifted = ir.binary(Op::ShiftRightLogical, whole, count);
                results.push(ir.convert(shifted, unsigned(to)));
            }
        }
    } else {
        for group in parts.chunks((to.bits() / from.bits()) as usize) {
            let mut whole = ir.constant(unsigned(to), 0);
            for (position, &part) in (0..).zip(group) {
                let wide = ir.convert(part, unsigned(to));
                let count = ir.uint(position * from.bits());
                let shifted = ir.binary(Op::ShiftLeftLogical, wide, count);
                whole = ir.binary(Op::BitwiseOr, whole, shifted);
            }
            results.push(whole);
        }
    }
    let joined = ir.join(&results);
    ir.bitcast(joined, to)
}

/// The unsigned integer with as many bits.
fn unsigned(scalar: Scalar) -> Scalar {
    match scalar.bits() {
        16 => Scalar::U16,
        32 => Scalar::U32,
        _ => Scalar::U64,
    }
}
