//! `EvaluateAttribute*` and `GetAttributeAtVertex`.
//!
//! SPIR-V's instructions take a pointer to an input, where HLSL's functions take a value that may have passed through
//! variables and calls. So the value is traced back to its loads, and computed again from inputs read in the new way.

use spirv::{Capability, GlslStd450Op, Op, StorageClass};

use super::Call;
use crate::Stage;
use crate::diagnostic::Code;
use crate::ir::Operand::Ref;
use crate::ir::{Builder, Id};
use crate::lower::Lowerer;
use crate::lower::value::Value;
use crate::types::Scalar;

/// Where in the pixel, or in the primitive, an input is read.
#[derive(Clone, Copy)]
pub(super) enum Sampling {
    /// With this instruction, at the centroid or at a sample.
    Interpolated(GlslStd450Op),
    /// At an offset in sixteenths of a pixel.
    Snapped,
    AtVertex,
}

impl Lowerer<'_> {
    /// The call's first argument, read in another way. Its second, if it has one, is the sample, offset or vertex.
    pub(super) fn read_inputs_again(&mut self, sampling: Sampling, call: &Call) -> Value {
        self.each_row(call, call.args.len(), |this, row| {
            if let Some(value) = this.recompute(row[0], sampling, row.get(1).copied()) {
                return value;
            }
            let undefined = this.ir.ordered(Op::Undef, this.ir.type_of(row[0]), &[]);
            let message = format!("`{}` takes one of a pixel shader's inputs, unchanged", call.name);
            this.defer(undefined, Code::InvalidOperand, message);
            undefined
        })
    }

    /// `None` if the value is more than constants and parts of inputs.
    fn recompute(&mut self, value: Id, sampling: Sampling, position: Option<Id>) -> Option<Id> {
        if self.ir.is_constant(value) {
            return Some(value);
        }
        if self.stage() != Stage::Pixel {
            return None;
        }
        let op = self.ir.op(value);
        match op {
            Op::Load => self.read_input(self.ir.operand(value, 0), sampling, position),
            Op::CompositeExtract if is_loaded_aggregate(&self.ir, self.ir.operand(value, 0)) => {
                let pointer = pointer_to_extracted(&mut self.ir, value)?;
                self.read_input(pointer, sampling, position)
            }
            Op::CompositeExtract
            | Op::CompositeConstruct
            | Op::CompositeInsert
            | Op::VectorShuffle
            | Op::Bitcast
            | Op::FConvert
            | Op::INotEqual => {
                let mut operands = self.ir.operands(value).to_vec();
                for operand in &mut operands {
                    if let Ref(id) = operand {
                        *id = self.recompute(*id, sampling, position)?;
                    }
                }
                Some(self.ir.pure(op, self.ir.type_of(value), &operands))
            }
            _ => None,
        }
    }

    fn read_input(&mut self, pointer: Id, sampling: Sampling, position: Option<Id>) -> Option<Id> {
        if self.ir.storage_class(self.ir.root(pointer)) != Some(StorageClass::Input) {
            return None;
        }
        let ty = self.ir.pointee(pointer);
        let id = match sampling {
            Sampling::AtVertex => return self.read_at_vertex(pointer, position?),
            // What is not interpolated is the same everywhere in the pixel.
            _ if self.ir.inst(ty).scalar != Scalar::F32 => return Some(self.ir.pure(Op::Load, ty, &[Ref(pointer)])),
            Sampling::Interpolated(function) => match position {
                Some(sample) => self.ir.glsl(function, ty, &[pointer, sample]),
                None => self.ir.glsl(function, ty, &[pointer]),
            },
            Sampling::Snapped => {
                let offset = snapped_offset(&mut self.ir, position?);
                self.ir.glsl(GlslStd450Op::InterpolateAtOffset, ty, &[pointer, offset])
            }
        };
        self.ir.require(id, Capability::InterpolationFunction);
        Some(id)
    }

    /// The input has to be declared as an array with an element for each vertex, which may take another attempt.
    fn read_at_vertex(&mut self, pointer: Id, vertex: Id) -> Option<Id> {
        let variable = self.ir.root(pointer);
        let varying = self.shader.varying_of(variable)?;
        if self.varying(varying).builtin().is_some() {
            return None;
        }
        if !self.is_declared_per_vertex(varying) {
            self.want_per_vertex(varying);
            return None;
        }
        let mut steps = self.ir.operands(pointer).to_vec();
        steps[1] = Ref(vertex);
        let at_vertex = self.ir.pure(Op::AccessChain, self.ir.type_of(pointer), &steps);
        Some(self.ir.pure(Op::Load, self.ir.pointee(pointer), &[Ref(at_vertex)]))
    }
}

/// Whether this is the load of a whole array or matrix, which cannot be interpolated as one.
fn is_loaded_aggregate(ir: &Builder, id: Id) -> bool {
    ir.op(id) == Op::Load && ir.inst(id).lanes == 0
}

/// For an `OpCompositeExtract` from an `OpLoad`, the pointer to the member that it extracts.
fn pointer_to_extracted(ir: &mut Builder, extract: Id) -> Option<Id> {
    let load = ir.operand(extract, 0);
    let whole = ir.operand(load, 0);
    let index = ir.uint(ir.operands(extract)[1].word());
    let pointer_type = ir.pointer(ir.storage_class(whole)?, ir.type_of(extract));
    let mut steps = if ir.op(whole) == Op::AccessChain { ir.operands(whole).to_vec() } else { vec![Ref(whole)] };
    steps.push(Ref(index));
    Some(ir.pure(Op::AccessChain, pointer_type, &steps))
}

/// The offset in pixels. Only the low four bits of each integer count, as a signed number of sixteenths.
fn snapped_offset(ir: &mut Builder, offset: Id) -> Id {
    let raised = ir.with_number(Op::ShiftLeftLogical, offset, 28.0);
    let sixteenths = ir.with_number(Op::ShiftRightArithmetic, raised, 28.0);
    let sixteenths = ir.convert(sixteenths, Scalar::F32);
    ir.with_number(Op::FMul, sixteenths, 1.0 / 16.0)
}
