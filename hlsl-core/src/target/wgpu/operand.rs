//! Replaces single operands of instructions that otherwise stay as they are.

use spirv::Op;

use super::constant;
use crate::ir::Operand::Ref;
use crate::ir::{Builder, Id};
use crate::types::Scalar;

/// Makes an operand a `uint`.
pub fn make_uint(ir: &mut Builder, id: Id, position: usize) {
    let word = ir.convert(ir.operand(id, position), Scalar::U32);
    ir.set_operand(id, position, word);
}

/// Keeps naga from seeing that an operand is a constant.
pub fn hide(ir: &mut Builder, id: Id, position: usize) {
    let hidden = constant::hide(ir, ir.operand(id, position));
    ir.set_operand(id, position, hidden);
}

/// Replaces the last operand by its [`local_copy`].
pub fn copy_last(ir: &mut Builder, id: Id) {
    let last = ir.operands(id).len() - 1;
    let copy = local_copy(ir, ir.operand(id, last));
    ir.set_operand(id, last, copy);
}

/// A copy that is defined in this block. For a few operands, naga does not look whether they are in scope.
pub fn local_copy(ir: &mut Builder, value: Id) -> Id {
    ir.ordered(Op::CopyObject, ir.type_of(value), &[Ref(value)])
}
