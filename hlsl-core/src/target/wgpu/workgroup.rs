//! naga gives lane indices only to a workgroup of one row. One of several rows is laid out as one, so that each four
//! lanes in turn are a quad, and works out its invocations' positions when it starts.

use spirv::{BuiltIn, Decoration, ExecutionMode, Op, StorageClass};

use super::Survey;
use super::interface::drop_builtin;
use crate::ir::Operand::{Literal, Ref};
use crate::ir::{Builder, Id, Module};
use crate::types::Scalar;

/// A workgroup that has become one row.
pub struct OneRow {
    /// The size that the source gives it.
    size: [u32; 3],
    /// A quad is a block of 2×2 thread ids, as Direct3D has it where the width and the height are even.
    has_square_quads: bool,
    /// The built-ins that have become private variables.
    index: Option<Id>,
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
    pub fn declare(ir: &mut Builder, survey: &Survey) -> Option<Self> {
        let size @ [width, height, depth] = workgroup_size(ir)?;
        let is_on_quad = |&id: &Id| matches!(ir.op(id), Op::GroupNonUniformQuadBroadcast | Op::GroupNonUniformQuadSwap);
        let has_quads = survey.code.iter().any(is_on_quad);
        let lane_or_wave = survey.builtin(BuiltIn::SubgroupLocalInvocationId).or(survey.builtin(BuiltIn::SubgroupId));
        if (height, depth) == (1, 1) || !(has_quads || lane_or_wave.is_some()) {
            return None;
        }
        let kind = Literal(ExecutionMode::LocalSize as u32);
        let mode = ir.entry_points[0].modes.iter_mut().find(|mode| mode[0] == kind)?;
        *mode = vec![kind, Literal(width.saturating_mul(height).saturating_mul(depth)), Literal(1), Literal(1)];
        let index = survey.builtin(BuiltIn::LocalInvocationIndex);
        let local_id = survey.builtin(BuiltIn::LocalInvocationId);
        let global_id = survey.builtin(BuiltIn::GlobalInvocationId);
        for variable in [index, local_id, global_id].into_iter().flatten() {
            drop_builtin(ir, variable);
        }
        let has_square_quads = has_quads && width % 2 == 0 && height % 2 == 0;
        Some(Self { size, has_square_quads, index, local_id, global_id })
    }

    /// Builds the code that fills the private variables.
    pub fn find_position(&self, ir: &mut Builder, survey: &Survey) {
        let [width, height, _] = self.size.map(f64::from);
        let input = declare_input(ir, BuiltIn::LocalInvocationIndex, 1);
        let mut index = read_uints(ir, input);
        if self.has_square_quads {
            index = index_in_square_quads(ir, index, width);
        }
        let row = ir.with_number(Op::UDiv, index, width);
        let axes = [
            ir.with_number(Op::UMod, index, width),
            ir.with_number(Op::UMod, row, height),
            ir.with_number(Op::UDiv, row, height),
        ];
        let local_id = ir.join(&axes);
        if let Some(variable) = self.index {
            store_converted(ir, variable, index);
        }
        if let Some(variable) = self.local_id {
            store_converted(ir, variable, local_id);
        }
        if let Some(variable) = self.global_id {
            let input =
                survey.builtin(BuiltIn::WorkgroupId).unwrap_or_else(|| declare_input(ir, BuiltIn::WorkgroupId, 3));
            let group = read_uints(ir, input);
            let sides = self.size.map(|side| ir.uint(side));
            let size = ir.join(&sides);
            let origin = ir.binary(Op::IMul, group, size);
            let global_id = ir.binary(Op::IAdd, origin, local_id);
            store_converted(ir, variable, global_id);
        }
    }
}

/// The `SV_GroupIndex` of the invocation at a place in the row, where each four in turn are a block of 2×2.
fn index_in_square_quads(ir: &mut Builder, place: Id, width: f64) -> Id {
    let place_in_pair_of_rows = ir.with_number(Op::UMod, place, 2.0 * width);
    let start_of_pair = ir.binary(Op::ISub, place, place_in_pair_of_rows);
    let quad = ir.with_number(Op::UDiv, place_in_pair_of_rows, 4.0);
    let left_column = ir.with_number(Op::IMul, quad, 2.0);
    let right = ir.with_number(Op::BitwiseAnd, place, 1.0);
    let twice_down = ir.with_number(Op::BitwiseAnd, place, 2.0);
    let down = ir.with_number(Op::IMul, twice_down, width / 2.0);
    [left_column, right, down].into_iter().fold(start_of_pair, |sum, term| ir.binary(Op::IAdd, sum, term))
}

fn declare_input(ir: &mut Builder, builtin: BuiltIn, lanes: u32) -> Id {
    let ty = ir.numeric(Scalar::U32, lanes);
    let variable = ir.variable(StorageClass::Input, ty, None);
    ir.decorate(variable, Decoration::BuiltIn, &[builtin as u32]);
    variable
}

fn read_uints(ir: &mut Builder, input: Id) -> Id {
    let value = ir.pure(Op::Load, ir.pointee(input), &[Ref(input)]);
    ir.convert(value, Scalar::U32)
}

fn store_converted(ir: &mut Builder, variable: Id, uints: Id) {
    let value = ir.convert(uints, ir.inst(ir.pointee(variable)).scalar);
    ir.store(variable, value);
}
