//! Computes, when the shader starts, the constants that naga cannot declare: infinities, NaNs and 16-bit integers.
//!
//! Specialization constants are copied to variables there. WGSL computes with them when the pipeline is made, and
//! then refuses a division by zero or an index out of range even where control never gets.

use rustc_hash::FxHashMap;
use spirv::{Decoration, Op, StorageClass};

use super::Survey;
use crate::Target;
use crate::handle::Table;
use crate::ir::Operand::Ref;
use crate::ir::{self, Builder, CleanUp, Id, Inst, Rewritten};
use crate::types::Scalar;

/// The same value, in a form that naga does not take for a constant.
pub fn hide(ir: &mut Builder, value: Id) -> Id {
    let ty = ir.type_of(value);
    let variable = ir.variable(StorageClass::Private, ty, None);
    ir.store(variable, value);
    ir.ordered(Op::Load, ty, &[Ref(variable)])
}

/// Replaces each such constant, and each that is made of one, by code at the start of the function.
pub fn compute_at_start(ir: &mut Builder, survey: &Survey, target: Target) {
    let live = ir::clean_up(ir, CleanUp::default());
    let mut globals = ir.globals.clone();
    globals.retain(|&id| live.has(id));
    let body = ir.reopen(survey.blocks[0]);
    let mut copies = FxHashMap::default();
    // The instructions that go on using specialization constants, each with its operands.
    let mut exempt = Vec::new();
    let mut computed: Table<Id, Option<Id>> = Table::filled(None, ir.len());
    for id in globals {
        let has_computed_part = ir.references(id).any(|part| computed[part].is_some());
        match ir.op(id) {
            Op::Constant if target.is_wgsl() && ir.inst(id).scalar.is_integer() => {}
            Op::Constant => computed[id] = compute_scalar(ir, id),
            // Those with one number are one constant, since the audit has found them alike.
            Op::SpecConstant | Op::SpecConstantTrue | Op::SpecConstantFalse => {
                let copy = copies.entry(survey.decoration(id, Decoration::SpecId)).or_insert_with(|| {
                    let ty = ir.type_of(id);
                    let variable = ir.variable(StorageClass::Private, ty, None);
                    let store = ir.store(variable, id);
                    exempt.push((store, ir.operands(store).to_vec()));
                    ir.ordered(Op::Load, ty, &[Ref(variable)])
                });
                computed[id] = Some(*copy);
            }
            Op::SpecConstantOp | Op::SpecConstantComposite => exempt.push((id, ir.operands(id).to_vec())),
            Op::ConstantComposite if has_computed_part => {
                let parts = ir.operands(id).to_vec();
                computed[id] = Some(ir.ordered(Op::CompositeConstruct, ir.type_of(id), &parts));
            }
            Op::Variable if has_computed_part => {
                let class = ir.operands(id)[0];
                let initializer = ir.operand(id, 1);
                ir.set_operands(id, &[class]);
                ir.store(id, initializer);
            }
            _ => {}
        }
    }
    for id in body {
        ir.settle(id, Rewritten::Kept);
    }
    ir.substitute(&computed);
    for (id, operands) in exempt {
        ir.set_operands(id, &operands);
    }
}

/// Code for a scalar constant, unless naga can declare it.
fn compute_scalar(ir: &mut Builder, constant: Id) -> Option<Id> {
    let Inst { scalar, ty, .. } = *ir.inst(constant);
    let value = ir.value(constant)?;
    match scalar {
        Scalar::I16 => {
            let wide = ir.constant(Scalar::I32, value);
            Some(ir.ordered(Op::SConvert, ty, &[Ref(wide)]))
        }
        Scalar::U16 => {
            let wide = ir.constant(Scalar::U32, value);
            Some(ir.ordered(Op::UConvert, ty, &[Ref(wide)]))
        }
        _ if scalar.is_float() && !f64::from_bits(value).is_finite() => {
            let single = if scalar == Scalar::F32 { constant } else { ir.constant(Scalar::F32, value) };
            let bits = ir.bitcast(single, Scalar::U32);
            let hidden_bits = hide(ir, bits);
            let hidden_single = ir.bitcast(hidden_bits, Scalar::F32);
            Some(ir.convert(hidden_single, scalar))
        }
        _ => None,
    }
}
