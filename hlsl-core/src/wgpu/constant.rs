//! Computes, when the shader starts, the constants that naga cannot declare: infinities, NaNs and 16-bit integers.

use rustc_hash::FxHashMap;
use spirv::{Op, StorageClass};

use crate::ir::Operand::Ref;
use crate::ir::{Id, Module, Rewritten};
use crate::types::Scalar;

/// The same value, in a form that naga does not take for a constant.
pub fn hide(ir: &mut Module, value: Id) -> Id {
    let ty = ir.type_of(value);
    let variable = ir.variable(StorageClass::Private, ty, None);
    ir.store(variable, value);
    ir.ordered(Op::Load, ty, &[Ref(variable)])
}

pub fn demote(ir: &mut Module) {
    let live = ir.sweep(false, false);
    let globals: Vec<_> = ir.globals.iter().copied().filter(|&id| live.has(id)).collect();
    let body = ir.reopen(ir.functions[0].order[0]);
    let mut computed = FxHashMap::default();
    for id in globals {
        let has_computed_part = ir.operands(id).iter().any(|part| computed.contains_key(&part.id()));
        match ir.op(id) {
            Op::Constant => computed.extend(scalar(ir, id).map(|value| (id, value))),
            Op::ConstantComposite if has_computed_part => {
                let parts = ir.operands(id).to_vec();
                computed.insert(id, ir.ordered(Op::CompositeConstruct, ir.type_of(id), &parts));
            }
            Op::Variable if has_computed_part => {
                let (class, initializer) = (ir.operands(id)[0], ir.operand(id, 1));
                ir.set_operands(id, &[class]);
                ir.store(id, initializer);
            }
            _ => {}
        }
    }
    body.into_iter().for_each(|id| ir.settle(id, &Rewritten::Kept));
    ir.substitute(&computed.into_iter().collect::<Vec<_>>());
}

fn scalar(ir: &mut Module, constant: Id) -> Option<Id> {
    let (scalar, value, ty) = (ir.inst(constant).scalar, ir.value(constant)?, ir.type_of(constant));
    match scalar {
        Scalar::I16 | Scalar::U16 => {
            let (wide, op) = if scalar.is_signed() { (Scalar::I32, Op::SConvert) } else { (Scalar::U32, Op::UConvert) };
            let wide = ir.constant(wide, value);
            Some(ir.ordered(op, ty, &[Ref(wide)]))
        }
        _ if scalar.is_float() && !f64::from_bits(value).is_finite() => {
            let single = if scalar == Scalar::F32 { constant } else { ir.constant(Scalar::F32, value) };
            let bits = ir.bitcast(single, Scalar::U32);
            let bits = hide(ir, bits);
            let single = ir.bitcast(bits, Scalar::F32);
            Some(ir.convert(single, scalar))
        }
        _ => None,
    }
}
