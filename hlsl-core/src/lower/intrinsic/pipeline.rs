//! What ties a shader to its stage: derivatives, `discard`, streams and meshes.

use spirv::{BuiltIn, MemorySemantics, Op, StorageClass};

use super::Call;
use super::interpolation::Sampling;
use crate::Stage;
use crate::diagnostic::Code;
use crate::intrinsics::StageOp;
use crate::ir::Id;
use crate::ir::Operand::{self, Ref};
use crate::lower::Lowerer;
use crate::lower::arithmetic::Quantifier;
use crate::lower::facts::Fact;
use crate::lower::place::{Place, TypedPlace};
use crate::lower::stage::{Derivative, Payload};
use crate::lower::value::Value;
use crate::types::{Scalar, TypeId};

const DEMOTE: &str = "SPV_EXT_demote_to_helper_invocation";

/// The position of the payload among the arguments of `DispatchMesh`.
pub(super) const PAYLOAD: usize = 3;

impl Lowerer<'_> {
    /// An intrinsic that belongs to one stage.
    pub(super) fn pipeline(&mut self, op: StageOp, call: &Call) -> Value {
        match op {
            StageOp::Clip => self.clip(call),
            StageOp::Interpolate(function) => self.read_inputs_again(Sampling::Interpolated(function), call),
            StageOp::Snapped => self.read_inputs_again(Sampling::Snapped, call),
            StageOp::AtVertex => self.read_inputs_again(Sampling::AtVertex, call),
            StageOp::IsHelperLane => Value::Id(self.is_helper_lane()),
            StageOp::EmitVertex | StageOp::EndPrimitive => self.stream_method(op, call),
            StageOp::SetMeshOutputs => {
                let vertices = self.arg(call, 0);
                let primitives = self.arg(call, 1);
                let id = self.ir.effect(Op::SetMeshOutputsEXT, Id::NONE, &[Ref(vertices), Ref(primitives)]);
                self.needs_stage(id, &[Stage::Mesh], "`SetMeshOutputCounts`");
                Value::Undefined
            }
            StageOp::DispatchMesh => self.dispatch_mesh(call),
            StageOp::TraceRay => self.trace_ray(call),
            StageOp::ReportHit => self.report_hit(call),
            StageOp::CallShader => self.call_shader(call),
            StageOp::Terminate(op) => {
                let id = self.end_shader(op, &[]);
                self.needs_stage(id, &[Stage::AnyHit], &call.quoted_name());
                Value::Undefined
            }
        }
    }

    /// Whether this stage has derivatives. A workgroup has them only if its size allows, which is checked later.
    pub(super) fn has_derivatives(&self) -> bool {
        match self.stage() {
            Stage::Pixel => true,
            Stage::Compute | Stage::Mesh | Stage::Amplification => !self.is_legacy(),
            _ => false,
        }
    }

    /// Records that an instruction, built for the intrinsic `name`, needs derivatives if it is live.
    pub(super) fn uses_derivatives(&mut self, id: Id, name: &str) {
        if !self.has_derivatives() {
            let message = format!("`{name}` needs derivatives, which {} does not have", self.a_shader());
            self.defer(id, Code::WrongStage, message);
        } else if self.stage() != Stage::Pixel {
            self.shader.derivatives.push(Derivative { id, span: self.ir.span });
        }
    }

    /// `ddx` and its like. Vulkan has them for 32-bit floats only.
    pub(super) fn derivative(&mut self, op: Op, value: Id, name: &str) -> Id {
        let float = self.ir.convert(value, Scalar::F32);
        let id = self.ir.pure(op, self.ir.type_of(float), &[Ref(float)]);
        self.uses_derivatives(id, name);
        self.ir.convert(id, self.ir.inst(value).scalar)
    }

    /// Ends the block with an instruction that ends the invocation.
    pub(super) fn end_shader(&mut self, op: Op, operands: &[Operand]) -> Id {
        self.shader.exits += 1;
        self.ir.terminate(op, operands)
    }

    /// The `discard` statement. The invocation goes on as a helper where the target or the options allow that.
    pub(in crate::lower) fn discard(&mut self) {
        let id = if self.spirv_minor() >= 6 || self.asks_for(DEMOTE) || self.options.target.is_wgsl() {
            self.ir.effect(Op::DemoteToHelperInvocation, Id::NONE, &[])
        } else {
            self.end_shader(Op::Kill, &[])
        };
        self.needs_stage(id, &[Stage::Pixel], "discarding");
    }

    fn clip(&mut self, call: &Call) -> Value {
        let mut any_negative = self.ir.boolean(false);
        for row in self.rows(&call.args[0].value, call.args[0].ty) {
            let is_negative = self.ir.with_number(Op::FOrdLessThan, row, 0.0);
            let any_in_row = Quantifier::Any.of_lanes(&mut self.ir, is_negative);
            any_negative = self.ir.binary(Op::LogicalOr, any_negative, any_in_row);
        }
        self.when(any_negative, &mut Self::discard);
        Value::Undefined
    }

    fn is_helper_lane(&mut self) -> Id {
        if self.is_export() {
            self.error(Code::WrongStage, "`IsHelperLane` is not available in an exported function");
        }
        if self.stage() != Stage::Pixel {
            return self.ir.boolean(false);
        }
        if self.spirv_minor() >= 6 || !self.allows(DEMOTE) {
            return self.read_builtin(BuiltIn::HelperInvocation, TypeId::BOOL);
        }
        let ty = self.value_type(TypeId::BOOL);
        self.ir.ordered(Op::IsHelperInvocationEXT, ty, &[])
    }

    /// `Append` or `RestartStrip`.
    fn stream_method(&mut self, op: StageOp, call: &Call) -> Value {
        let Value::Varying(output) = &call.args[0].value else {
            return self.error(Code::Resource, "this stream is not one of the geometry shader's parameters");
        };
        let appends = op == StageOp::EmitVertex;
        if appends {
            self.write_varying(&output.node, call.args[1].ty, None, &call.args[1].value);
        }
        if let Some(stream) = output.stream {
            let stream = self.ir.uint(stream);
            let opcode = if appends { Op::EmitStreamVertex } else { Op::EndStreamPrimitive };
            self.ir.effect(opcode, Id::NONE, &[Ref(stream)]);
        } else {
            let opcode = if appends { Op::EmitVertex } else { Op::EndPrimitive };
            self.ir.effect(opcode, Id::NONE, &[]);
        }
        Value::Undefined
    }

    fn dispatch_mesh(&mut self, call: &Call) -> Value {
        let Some(payload) = &call.args[PAYLOAD].place else { return self.bug("a mesh payload has no place") };
        if self.stage() != Stage::Amplification || self.types.contents(payload.ty).has_objects {
            let message = "only an amplification shader can dispatch meshes, and only with plain data";
            return self.error(Code::WrongStage, message);
        }
        let variable = self.payload_variable(payload);
        self.barrier(MemorySemantics::WORKGROUP_MEMORY, true, call);
        let [x, y, z] = [0, 1, 2].map(|axis| Ref(self.arg(call, axis)));
        self.end_shader(Op::EmitMeshTasksEXT, &[x, y, z, Ref(variable)]);
        Value::Undefined
    }

    /// A whole `groupshared` variable becomes the payload variable itself. Anything else is copied to one.
    fn payload_variable(&mut self, payload: &TypedPlace) -> Id {
        if let Place::Pointer(pointer) = &payload.place
            && pointer.indices.is_empty()
            && let Some(shared) = self.shader.shared.iter().find(|shared| shared.variable == pointer.root)
        {
            self.facts.add(Fact::Payload(shared.global));
            return shared.variable;
        }
        let class = StorageClass::TaskPayloadWorkgroupEXT;
        let variable = match self.outgoing_variable(class, payload.ty) {
            Some(variable) => variable,
            None => self.own_variable(class, payload.ty, None),
        };
        self.shader.payloads.push(Payload { class, ty: payload.ty, variable });
        let value = self.load(&payload.place, payload.ty);
        self.write(&self.variable_pointer(variable), payload.ty, &value);
        variable
    }
}
