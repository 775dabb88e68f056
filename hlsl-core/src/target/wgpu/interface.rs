//! Stage variables as wgpu wants them: one vector of 32-bit numbers at each location.
//!
//! Any other becomes a private variable, which is filled when the shader starts or read when it ends.

use spirv::{BuiltIn, Decoration, ExecutionModel, Op, StorageClass};

use super::layout::Rows;
use super::{Survey, remove_decoration};
use crate::collect::{CollectVec, PushAll};
use crate::ir::Operand::{Literal, Ref};
use crate::ir::{Annotation, Builder, Id, Inst, Module};
use crate::target::Input;
use crate::types::Scalar;

/// The stage variables that have become private.
#[derive(Default)]
pub struct SplitVariables {
    inputs: Vec<Split>,
    outputs: Vec<Split>,
    position: Option<CopiedPosition>,
}

/// An output that stands for the position, and the built-in that gets a copy of it.
struct CopiedPosition {
    output: Id,
    builtin: Id,
}

struct Split {
    private: Id,
    /// The stage variables that stand for it, one for each location.
    rows: Vec<Id>,
}

impl SplitVariables {
    /// Splits each stage variable that needs it.
    pub fn declare(ir: &mut Builder, survey: &Survey, input: Input) -> Self {
        let has_index = |variable: Id| survey.decoration(variable, Decoration::Index).is_some();
        let is_dual_source = is_dual_source(survey);
        let mut all = Self::default();
        if ir.entry_points[0].model == ExecutionModel::MeshEXT {
            return all;
        }
        if let Some(output) = stand_in_position(ir, survey, input) {
            let ty = ir.pointee(output);
            let builtin = ir.variable(StorageClass::Output, ty, None);
            ir.decorate(builtin, Decoration::BuiltIn, &[BuiltIn::Position as u32]);
            all.position = Some(CopiedPosition { output, builtin });
        }
        if let Some(size) = survey.builtin(BuiltIn::PointSize)
            && is_always_one(ir, survey, size)
        {
            drop_builtin(ir, size);
        }
        for &variable in &survey.variables {
            let Some(location) = survey.decoration(variable, Decoration::Location) else { continue };
            let is_output = ir.storage_class(variable) == Some(StorageClass::Output);
            // WGSL wants both sources of a blend to say which they are.
            if is_dual_source && is_output && !has_index(variable) {
                ir.decorate(variable, Decoration::Index, &[0]);
            } else if !is_dual_source && has_index(variable) {
                remove_decoration(ir, variable, Decoration::Index);
            }
            let wider = input.wider_inputs.iter().find(|wider| wider.variable == variable).map(|wider| wider.lanes);
            let ty = ir.inst(ir.pointee(variable));
            if ty.lanes > 0 && ty.scalar.bits() == 32 && wider.is_none() {
                continue;
            }
            if is_output {
                let split = split(ir, variable, StorageClass::Output, location, wider);
                ir.entry_points[0].kept.extend(&split.rows);
                all.outputs.push(split);
            } else {
                all.inputs.push(split(ir, variable, StorageClass::Input, location, wider));
            }
        }
        all
    }

    /// Builds the code that fills the private variables from the inputs.
    pub fn read_inputs(&self, ir: &mut Builder) {
        for Split { private, rows } in &self.inputs {
            let value = read_rows(ir, ir.pointee(*private), rows);
            ir.store(*private, value);
        }
    }

    /// Builds the code that fills the outputs from the private variables.
    pub fn write_outputs(&self, ir: &mut Builder) {
        for Split { private, rows } in &self.outputs {
            let value = ir.ordered(Op::Load, ir.pointee(*private), &[Ref(*private)]);
            write_rows(ir, value, rows);
        }
        if let Some(CopiedPosition { output, builtin }) = self.position {
            let value = ir.ordered(Op::Load, ir.pointee(output), &[Ref(output)]);
            ir.store(builtin, value);
        }
    }
}

/// A vertex shader's `float4` output `POSITION`, if it has no `SV_Position`. wgpu has no stage but the rasterizer to
/// take it, so it can only mean what it does in Direct3D 9.
pub fn stand_in_position(module: &Module, survey: &Survey, input: Input) -> Option<Id> {
    let output = input.plain_position?;
    if module.entry_points[0].model != ExecutionModel::Vertex || survey.builtin(BuiltIn::Position).is_some() {
        return None;
    }
    let ty = module.inst(module.pointee(output));
    (ty.scalar == Scalar::F32 && ty.lanes == 4).then_some(output)
}

/// Whether an output is the second source of a blend.
pub fn is_dual_source(survey: &Survey) -> bool {
    survey.variables.iter().any(|&variable| survey.decoration(variable, Decoration::Index).is_some_and(|it| it > 0))
}

/// Whether nothing but 1.0 is stored to a variable. That is the size of wgpu's points on every back end.
pub fn is_always_one(module: &Module, survey: &Survey, variable: Id) -> bool {
    let mut stores = survey.code.iter().filter(|&&id| module.op(id) == Op::Store && module.operand(id, 0) == variable);
    stores.all(|&store| module.value(module.operand(store, 1)) == Some(1f64.to_bits()))
}

/// Makes a built-in private, so that nothing keeps it.
pub fn drop_builtin(ir: &mut Builder, variable: Id) {
    remove_decoration(ir, variable, Decoration::BuiltIn);
    ir.entry_points[0].kept.retain(|&kept| kept != variable);
    make_private(ir, variable);
}

fn make_private(ir: &mut Builder, variable: Id) {
    let declared = ir.pointee(variable);
    let private_type = ir.pointer(StorageClass::Private, declared);
    ir.set_type(variable, private_type);
    ir.set_operands(variable, &[Literal(StorageClass::Private as u32)]);
}

/// Makes a variable private, and declares its rows. `lanes` is their width, if that is not the variable's own.
fn split(ir: &mut Builder, variable: Id, class: StorageClass, first_location: u32, lanes: Option<u32>) -> Split {
    let declared = ir.pointee(variable);
    let shape = Rows::of(ir, declared);
    let row = *ir.inst(shape.ty);
    let row_type = ir.numeric(widened(row.scalar), lanes.unwrap_or(row.lanes.into()));

    let mut inherited = ir.annotations.extract_if(.., |annotation| annotation.target == variable).collect_vec();
    inherited.retain(|it| it.op != Op::Decorate || it.operands[0] != Literal(Decoration::Location as u32));
    let mut rows = Vec::new();
    for position in 0..shape.count {
        let target = ir.variable(class, row_type, None);
        ir.annotations.push_all(inherited.iter().map(|annotation| Annotation { target, ..annotation.clone() }));
        ir.decorate(target, Decoration::Location, &[first_location.saturating_add(position)]);
        rows.push(target);
    }

    make_private(ir, variable);
    Split { private: variable, rows }
}

fn widened(scalar: Scalar) -> Scalar {
    if scalar.is_float() {
        Scalar::F32
    } else if scalar.is_signed() {
        Scalar::I32
    } else {
        Scalar::U32
    }
}

fn read_rows(ir: &mut Builder, ty: Id, rows: &[Id]) -> Id {
    let Inst { scalar, lanes, .. } = *ir.inst(ty);
    if lanes > 0 {
        let whole = ir.pure(Op::Load, ir.pointee(rows[0]), &[Ref(rows[0])]);
        let wanted = ir.slice(whole, 0, lanes.into());
        return ir.convert(wanted, scalar);
    }
    let member_type = ir.member_type(ty, 0);
    let rows_per_member = Rows::of(ir, member_type).count as usize;
    let members = rows.chunks(rows_per_member).map(|rows| read_rows(ir, member_type, rows)).collect_vec();
    ir.construct(ty, &members)
}

fn write_rows(ir: &mut Builder, value: Id, rows: &[Id]) {
    if ir.inst(value).lanes > 0 {
        let wide = ir.convert(value, ir.inst(ir.pointee(rows[0])).scalar);
        ir.store(rows[0], wide);
        return;
    }
    let member_type = ir.member_type(ir.type_of(value), 0);
    let rows_per_member = Rows::of(ir, member_type).count as usize;
    for (index, rows) in (0..).zip(rows.chunks(rows_per_member)) {
        let member = ir.extract(value, index);
        write_rows(ir, member, rows);
    }
}
