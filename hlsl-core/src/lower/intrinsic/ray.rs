//! The functions of ray-tracing pipelines, and the parts of them that ray queries share.

use spirv::{BuiltIn, Capability, Decoration, Op, StorageClass};

use super::{Argument, Call};
use crate::Stage::{Callable, ClosestHit, Intersection, Miss, RayGeneration};
use crate::collect::{CollectVec, PushAll};
use crate::diagnostic::Code;
use crate::ir::Operand::Ref;
use crate::ir::{Builder, Id};
use crate::lower::Lowerer;
use crate::lower::stage::Payload;
use crate::lower::value::Value;
use crate::types::{Object, Scalar, Shape, TypeId};

/// A transform as SPIR-V has it: four columns of three.
pub(super) const TRANSFORM: TypeId = TypeId::new(Scalar::F32, Shape::Matrix(4, 3));
/// `RAY_FLAG_SKIP_TRIANGLES` and `RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES`.
const SKIP_FLAGS: u64 = 0x300;

/// An instruction that starts a ray with these flags, some of which need a capability.
pub(super) fn start_ray(ir: &mut Builder, op: Op, operands: &[Id], flags: Id) -> Id {
    let operands = operands.iter().map(|&id| Ref(id)).collect_vec();
    let id = ir.effect(op, Id::NONE, &operands);
    if ir.value(flags).is_some_and(|flags| flags & SKIP_FLAGS != 0) {
        ir.require(id, Capability::RayTraversalPrimitiveCullingKHR);
    }
    id
}

impl Lowerer<'_> {
    /// `ObjectToWorld3x4` and its like.
    pub(super) fn transform(&mut self, builtin: BuiltIn, call: &Call) -> Value {
        let matrix = self.system_value(builtin, TRANSFORM, call);
        self.transform_as(matrix, call.result)
    }

    /// A [`TRANSFORM`] as `ty`, which is that type or its transpose.
    pub(super) fn transform_as(&mut self, matrix: Id, ty: TypeId) -> Value {
        if ty == TRANSFORM { Value::Id(matrix) } else { self.transpose(&Value::Id(matrix), TRANSFORM, ty) }
    }

    /// A `RayDesc`'s origin, start, direction and end.
    pub(super) fn ray_fields(&mut self, ray: &Argument) -> [Id; 4] {
        [0, 1, 2, 3].map(|index| self.member_id(&ray.value, ray.ty, index))
    }

    /// The variable through which this shader has passed such data on before.
    pub(super) fn outgoing_variable(&self, class: StorageClass, ty: TypeId) -> Option<Id> {
        let known = self.shader.payloads.iter().find(|known| known.class == class && known.ty == ty)?;
        Some(known.variable)
    }

    /// Copies an argument to the variable through which another shader gets it. `None` has been reported.
    fn send(&mut self, class: StorageClass, arg: &Argument) -> Option<Id> {
        if self.types.contents(arg.ty).has_objects {
            self.error(Code::InvalidOperand, "resources cannot pass from one shader to another");
            return None;
        }
        let variable = match self.outgoing_variable(class, arg.ty) {
            Some(variable) => variable,
            None => self.declare_outgoing(class, arg.ty)?,
        };
        self.write(&self.variable_pointer(variable), arg.ty, &arg.value);
        Some(variable)
    }

    fn declare_outgoing(&mut self, class: StorageClass, ty: TypeId) -> Option<Id> {
        let is_attributes = class == StorageClass::HitAttributeKHR;
        if is_attributes && self.shader.payloads.iter().any(|known| known.class == class) {
            self.error(Code::InvalidOperand, "an intersection shader reports attributes of only one type");
            return None;
        }
        let variable = self.own_variable(class, ty, None);
        if !is_attributes {
            let location = self.shader.payloads.len() as u32;
            self.ir.decorate(variable, Decoration::Location, &[location]);
        }
        self.shader.payloads.push(Payload { class, ty, variable });
        Some(variable)
    }

    /// Copies what the other shader has left in a variable back to the argument.
    fn receive(&mut self, variable: Id, arg: &Argument) {
        let value = self.read(self.variable_pointer(variable), arg.ty);
        self.write_out(arg, value);
    }

    /// `TraceRay(scene, flags, mask, hit group offset, hit group stride, miss index, ray, payload)`.
    pub(super) fn trace_ray(&mut self, call: &Call) -> Value {
        let payload = &call.args[7];
        let Some(variable) = self.send(StorageClass::RayPayloadKHR, payload) else { return Value::Undefined };
        let scene = self.handle(call.resource(0), Object::AccelerationStructure);
        let flags = self.arg(call, 1);
        let mut operands = vec![scene, flags];
        for position in 2..6 {
            operands.push(self.arg(call, position));
        }
        operands.push_all(self.ray_fields(&call.args[6]));
        operands.push(variable);
        let id = start_ray(&mut self.ir, Op::TraceRayKHR, &operands, flags);
        self.needs_stage(id, &[RayGeneration, ClosestHit, Miss], &call.quoted_name());
        self.receive(variable, payload);
        Value::Undefined
    }

    /// `CallShader(index, data)`.
    pub(super) fn call_shader(&mut self, call: &Call) -> Value {
        let data = &call.args[1];
        let Some(variable) = self.send(StorageClass::CallableDataKHR, data) else { return Value::Undefined };
        let index = self.arg(call, 0);
        let id = self.ir.effect(Op::ExecuteCallableKHR, Id::NONE, &[Ref(index), Ref(variable)]);
        self.needs_stage(id, &[RayGeneration, ClosestHit, Miss, Callable], &call.quoted_name());
        self.receive(variable, data);
        Value::Undefined
    }

    /// `ReportHit(distance, kind, attributes)`.
    pub(super) fn report_hit(&mut self, call: &Call) -> Value {
        self.send(StorageClass::HitAttributeKHR, &call.args[2]);
        let distance = self.arg(call, 0);
        let kind = self.arg(call, 1);
        let boolean = self.value_type(TypeId::BOOL);
        let id = self.ir.effect(Op::ReportIntersectionKHR, boolean, &[Ref(distance), Ref(kind)]);
        self.needs_stage(id, &[Intersection], &call.quoted_name());
        Value::Id(id)
    }
}
