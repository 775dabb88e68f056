use spirv::{GlslStd450Op, Op, StorageClass};

use super::verify;
use crate::ir::Operand::{Literal, Ref};
use crate::ir::fixture::{Paths, keep, shader, unknown, when};
use crate::ir::{Builder, CleanUp, Flags, Id, clean_up};
use crate::types::Scalar::{F32, I32, U32};

/// The first line of the verifier's message, for a shader that keeps the value that `body` builds.
fn verdict(body: impl FnOnce(&mut Builder) -> Id) -> String {
    let mut module = shader(|ir| {
        let value = body(ir);
        keep(ir, value);
    });
    let live = clean_up(&mut module, CleanUp::default());
    match verify(&module, &live) {
        Ok(()) => "fine".to_owned(),
        Err(message) => message.lines().next().unwrap().to_owned(),
    }
}

/// A value that is computed in the arm of an `if`, and the paths out of that.
fn in_an_arm(ir: &mut Builder) -> (Id, Paths) {
    let mut value = Id::NONE;
    let paths = when(ir, |ir| value = unknown(ir, U32, 1));
    (value, paths)
}

fn mixed_sum(ir: &mut Builder) -> Id {
    let operands = [Ref(unknown(ir, F32, 2)), Ref(unknown(ir, F32, 3))];
    let ty = ir.numeric(F32, 2);
    ir.pure(Op::FAdd, ty, &operands)
}

#[test]
fn operands_have_the_types_that_their_opcode_wants() {
    assert_eq!(verdict(mixed_sum), "OpFAdd has an operand 1 that is not SameAsResult");
    let root_of_an_integer = verdict(|ir| {
        let value = unknown(ir, I32, 1);
        ir.math(GlslStd450Op::Sqrt, &[value])
    });
    assert_eq!(root_of_an_integer, "OpExtInst has a result that is not Float(OneToFour)");
}

#[test]
fn inline_spirv_has_any_types() {
    let inline = verdict(|ir| {
        let sum = mixed_sum(ir);
        ir.set_flag(sum, Flags::INLINE);
        sum
    });
    assert_eq!(inline, "fine");
}

#[test]
fn memory_is_accessed_as_its_own_type() {
    let load = verdict(|ir| {
        let float = ir.numeric(F32, 1);
        let uint = ir.numeric(U32, 1);
        let variable = ir.variable(StorageClass::Private, float, None);
        ir.ordered(Op::Load, uint, &[Ref(variable)])
    });
    assert_eq!(load, "OpLoad has a result that is not Pointee");
    let chain = verdict(|ir| {
        let vector = ir.numeric(F32, 4);
        let uint = ir.numeric(U32, 1);
        let index = ir.uint(0);
        let variable = ir.variable(StorageClass::Private, vector, None);
        let ty = ir.pointer(StorageClass::Private, uint);
        let pointer = ir.pure(Op::AccessChain, ty, &[Ref(variable), Ref(index)]);
        ir.ordered(Op::Load, uint, &[Ref(pointer)])
    });
    assert_eq!(chain, "OpAccessChain does not lead to the type that it points to");
}

#[test]
fn a_part_of_a_composite_exists() {
    let extract = verdict(|ir| {
        let vector = unknown(ir, F32, 2);
        let ty = ir.numeric(F32, 1);
        ir.pure(Op::CompositeExtract, ty, &[Ref(vector), Literal(2)])
    });
    assert_eq!(extract, "OpCompositeExtract names a part of another type");
    let construct = verdict(|ir| {
        let vector = unknown(ir, F32, 2);
        let ty = ir.numeric(F32, 3);
        ir.pure(Op::CompositeConstruct, ty, &[Ref(vector), Ref(vector)])
    });
    assert_eq!(construct, "OpCompositeConstruct has the wrong members");
}

#[test]
fn an_opcode_without_a_signature_is_reported() {
    let unlisted = verdict(|ir| {
        let value = unknown(ir, F32, 1);
        ir.unary(Op::QuantizeToF16, value)
    });
    assert_eq!(unlisted, "OpQuantizeToF16 has no row in `ir/verify/signature.rs`");
}

#[test]
fn a_value_does_not_outlive_its_arm() {
    assert_eq!(verdict(|ir| in_an_arm(ir).0), "OpStore uses a value that does not dominate it");
}

#[test]
fn a_phi_takes_each_value_from_a_block_that_it_dominates() {
    let phi = |swapped: bool| {
        verdict(|ir| {
            let (value, paths) = in_an_arm(ir);
            let zero = ir.uint(0);
            let (taken, skipped) = if swapped { (zero, value) } else { (value, zero) };
            ir.phi(ir.type_of(value), &[(taken, paths.taken), (skipped, paths.skipped)])
        })
    };
    assert_eq!(phi(false), "fine");
    assert_eq!(phi(true), "OpPhi uses a value that does not dominate it");
}

#[test]
fn a_phi_has_a_value_for_each_path() {
    let twice = verdict(|ir| {
        let (value, paths) = in_an_arm(ir);
        let zero = ir.uint(0);
        ir.phi(ir.type_of(value), &[(value, paths.taken), (zero, paths.taken)])
    });
    assert_eq!(twice, "OpPhi does not have one value for each block that leads to it");
}

#[test]
fn what_was_built_out_of_reach_is_not_used() {
    let unreached = verdict(|ir| {
        let mut value = Id::NONE;
        when(ir, |ir| {
            ir.terminate(Op::Return, &[]);
            value = unknown(ir, U32, 1);
        });
        value
    });
    assert_eq!(unreached, "OpStore uses something that is not in the function");
}

#[test]
fn asking_for_a_missing_operand_marks_the_module_as_broken() {
    assert_eq!(shader(|_| {}).broken_invariant(), None);
    let module = shader(|ir| {
        let value = unknown(ir, U32, 1);
        ir.pointee(value);
    });
    assert_eq!(module.broken_invariant(), Some("an instruction lacks an operand that its opcode calls for"));
}
