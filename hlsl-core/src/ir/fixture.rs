//! Builds small modules for tests.

use spirv::{ExecutionModel, FunctionControl, Op, StorageClass};

use super::Operand::Ref;
use super::{Builder, CleanUp, EntryPoint, Id, Module, Opened, clean_up, mark_non_uniform, print, verify};
use crate::types::Scalar;

/// A compute shader whose code `body` builds.
pub fn shader(body: impl FnOnce(&mut Builder)) -> Module {
    let mut ir = Builder::new(true);
    let void = ir.void();
    let (function, _) = ir.begin_function(void, &[], FunctionControl::NONE);
    body(&mut ir);
    ir.end_function(None);
    let name = "main".to_owned();
    let model = ExecutionModel::GLCompute;
    ir.entry_points.push(EntryPoint { model, function, name, modes: Vec::new(), kept: Vec::new() });
    ir.finish()
}

/// The text of such a shader after the passes. It has to pass the verifier.
pub fn cleaned(options: CleanUp, body: impl FnOnce(&mut Builder)) -> String {
    let mut module = shader(body);
    let live = clean_up(&mut module, options);
    mark_non_uniform(&mut module, &live);
    assert_eq!(verify(&module, &live), Ok(()));
    print(&module, &live, None)
}

/// A value that the compiler knows nothing of.
pub fn unknown(ir: &mut Builder, scalar: Scalar, lanes: u32) -> Id {
    let ty = ir.numeric(scalar, lanes);
    let variable = ir.variable(StorageClass::Private, ty, None);
    ir.ordered(Op::Load, ty, &[Ref(variable)])
}

/// Makes a value live.
pub fn keep(ir: &mut Builder, value: Id) {
    let variable = ir.variable(StorageClass::Workgroup, ir.type_of(value), None);
    ir.store(variable, value);
}

/// The labels of the blocks from which control gets to the merge block of an `if`.
pub struct Paths {
    pub taken: Id,
    pub skipped: Id,
}

/// An `if` without an `else`, on an unknown condition.
pub fn when(ir: &mut Builder, arm: impl FnOnce(&mut Builder)) -> Paths {
    let condition = unknown(ir, Scalar::Bool, 1);
    let merge = ir.label();
    let accept = ir.label();
    let operands = [Ref(condition), Ref(accept), Ref(merge)];
    let Opened { construct, entry: skipped } = ir.open_selection(merge, 0, Op::BranchConditional, &operands);
    ir.begin_arm(accept);
    arm(ir);
    let taken = ir.here();
    ir.jump(merge, construct);
    ir.close(true);
    Paths { taken, skipped }
}
