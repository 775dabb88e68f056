//! naga gives lane indices only to a workgroup of one row. One of several rows is laid out as one, in the order of
//! `SV_GroupIndex`, and works out its invocations' positions when it starts.

use spirv::{BuiltIn, Decoration, ExecutionMode, Op, StorageClass};

use super::interface::drop_builtin;
use super::{Survey, wave};
use crate::Target;
use crate::ir::Operand::{Literal, Ref};
use crate::ir::{Builder, Id, Module};
use crate::types::Scalar;

/// A workgroup that has become one row.
pub struct OneRow {
    /// The size that the source gives it.
    size: [u32; 3],
    /// The built-ins that have become private variables.
    local_id: Option<Id>,
    global_id: Option<Id>,
}

/// The size in the entry point's `LocalSize`, if it has that mode.
pub fn workgroup_size(module: &Module) -> Option<[u32; 3]> {
    module.entry_points[0].modes.iter().find_map(|mode| match mode[..] {
        [Literal(kind), x, y, z] if kind == ExecutionMode::LocalSize as u32 => Some([x.word(), y.word(), z.word()]),
        _ => None,
    })
}

impl OneRow {
    /// Changes the workgroup's size, if it has several rows and the shader depends on the order of its lanes.
    pub fn declare(ir: &mut Builder, survey: &Survey, target: Target) -> Option<Self> {
        let size @ [width, height, depth] = workgroup_size(ir)?;
        if (height, depth) == (1, 1) || !wave::needs_lane_order(ir, survey, target) {
            return None;
        }
        let kind = Literal(ExecutionMode::LocalSize as u32);
        let mode = ir.entry_points[0].modes.iter_mut().find(|mode| mode[0] == kind)?;
        *mode = vec![kind, Literal(width.saturating_mul(height).saturating_mul(depth)), Literal(1), Literal(1)];
        let local_id = survey.builtin(BuiltIn::LocalInvocationId);
        let global_id = survey.builtin(BuiltIn::GlobalInvocationId);
        for variable in [local_id, global_id].into_iter().flatten() {
            drop_builtin(ir, variable);
        }
        Some(Self { size, local_id, global_id })
    }

    /// Builds the code that fills the private variables.
    pub fn find_position(&self, ir: &mut Builder, survey: &Survey) {
        let [width, height, _] = self.size.map(f64::from);
        let index = read_builtin(ir, survey, BuiltIn::LocalInvocationIndex, 1);
        let row = ir.with_number(Op::UDiv, index, width);
        let axes = [
            ir.with_number(Op::UMod, index, width),
            ir.with_number(Op::UMod, row, height),
            ir.with_number(Op::UDiv, row, height),
        ];
        let local_id = ir.join(&axes);
        if let Some(variable) = self.local_id {
            store_position(ir, variable, local_id);
        }
        if let Some(variable) = self.global_id {
            let group = read_builtin(ir, survey, BuiltIn::WorkgroupId, 3);
            let sides = self.size.map(|side| ir.uint(side));
            let size = ir.join(&sides);
            let origin = ir.binary(Op::IMul, group, size);
            let global_id = ir.binary(Op::IAdd, origin, local_id);
            store_position(ir, variable, global_id);
        }
    }
}

/// A built-in input as `uint`s. It is declared unless the shader reads it too.
fn read_builtin(ir: &mut Builder, survey: &Survey, builtin: BuiltIn, lanes: u32) -> Id {
    let variable = survey.builtin(builtin).unwrap_or_else(|| {
        let ty = ir.numeric(Scalar::U32, lanes);
        let variable = ir.variable(StorageClass::Input, ty, None);
        ir.decorate(variable, Decoration::BuiltIn, &[builtin as u32]);
        variable
    });
    let value = ir.pure(Op::Load, ir.pointee(variable), &[Ref(variable)]);
    ir.convert(value, Scalar::U32)
}

fn store_position(ir: &mut Builder, variable: Id, position: Id) {
    let value = ir.convert(position, ir.inst(ir.pointee(variable)).scalar);
    ir.store(variable, value);
}
