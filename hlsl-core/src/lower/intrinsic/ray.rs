//! Ray-tracing pipelines and ray queries.

use spirv::{BuiltIn, Capability, Decoration, Op, StorageClass};

use super::{Call, Operand};
use crate::Stage::{self, AnyHit, Callable, ClosestHit, Intersection, Miss, RayGeneration};
use crate::diagnostic::Code;
use crate::ir::Id;
use crate::ir::Operand::Ref;
use crate::lower::Lowerer;
use crate::lower::value::Value;
use crate::types::{Object, Scalar, Shape, TypeId};

/// A transform as SPIR-V has it: four columns of three.
const TRANSFORM: TypeId = TypeId::new(Scalar::F32, Shape::Matrix(4, 3));
/// `RAY_FLAG_SKIP_TRIANGLES` and `RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES`.
const SKIP_FLAGS: u64 = 0x300;

impl Lowerer<'_> {
    pub(super) fn transform(&mut self, builtin: BuiltIn, call: &Call) -> Value {
        let matrix = self.system_value(builtin, TRANSFORM, call.name);
        self.as_transform(matrix, call.result)
    }

    fn as_transform(&mut self, matrix: Id, ty: TypeId) -> Value {
        if ty == TRANSFORM { Value::Id(matrix) } else { self.transpose(&Value::Id(matrix), TRANSFORM, ty) }
    }

    /// A `RayDesc`'s origin, start, direction and end.
    fn ray_parts(&mut self, ray: &Operand) -> [Id; 4] {
        [0, 1, 2, 3].map(|at| {
            let member = self.member(&ray.value, ray.ty, at);
            self.id(&member, self.types.member(ray.ty, at))
        })
    }

    fn ray_instruction(&mut self, op: Op, operands: &[Id], flags: Id) -> Id {
        let id = self.ir.effect(op, Id::NONE, &operands.iter().map(|&id| Ref(id)).collect::<Vec<_>>());
        if self.ir.value(flags).is_some_and(|flags| flags & SKIP_FLAGS != 0) {
            self.ir.require(id, Capability::RayTraversalPrimitiveCullingKHR);
        }
        id
    }

    /// Copies an argument to the variable through which another shader gets it.
    fn send(&mut self, class: StorageClass, arg: &Operand) -> Option<Id> {
        let known = &self.shader.ray_data;
        let variable =
            match known.iter().find(|it| it.0 == class && (it.1 == arg.ty || class == StorageClass::HitAttributeKHR)) {
                _ if self.types.contents(arg.ty).has_objects => Err("resources cannot pass from one shader to another"),
                Some(known) if known.1 == arg.ty => Ok(known.2),
                Some(_) => Err("an intersection shader reports attributes of only one type"),
                None => {
                    let location = known.len() as u32;
                    let variable = self.own_variable(class, arg.ty, None);
                    if class != StorageClass::HitAttributeKHR {
                        self.ir.decorate(variable, Decoration::Location, &[location]);
                    }
                    self.shader.ray_data.push((class, arg.ty, variable));
                    Ok(variable)
                }
            };
        let variable = variable.map_err(|message| self.error(Code::InvalidOperand, message)).ok()?;
        self.write(&self.variable_pointer(variable), arg.ty, &arg.value);
        Some(variable)
    }

    fn receive(&mut self, instruction: Id, variable: Id, call: &Call, stages: &[Stage]) -> Value {
        self.needs_stage(instruction, stages, &format!("`{}`", call.name));
        let arg = &call.args[call.args.len() - 1];
        let value = self.read(self.variable_pointer(variable), arg.ty);
        self.give(Some(arg), value);
        Value::Undefined
    }

    pub(super) fn trace_ray(&mut self, call: &Call) -> Value {
        let Some(payload) = self.send(StorageClass::RayPayloadKHR, &call.args[7]) else { return Value::Undefined };
        let mut operands = vec![self.handle(call.resource(0), Object::AccelerationStructure)];
        operands.extend((1..6).map(|at| self.arg(call, at)));
        operands.extend(self.ray_parts(&call.args[6]).into_iter().chain([payload]));
        let id = self.ray_instruction(Op::TraceRayKHR, &operands, operands[1]);
        self.receive(id, payload, call, &[RayGeneration, ClosestHit, Miss])
    }

    pub(super) fn call_shader(&mut self, call: &Call) -> Value {
        let Some(data) = self.send(StorageClass::CallableDataKHR, &call.args[1]) else { return Value::Undefined };
        let index = self.arg(call, 0);
        let id = self.ir.effect(Op::ExecuteCallableKHR, Id::NONE, &[Ref(index), Ref(data)]);
        self.receive(id, data, call, &[RayGeneration, ClosestHit, Miss, Callable])
    }

    pub(super) fn report_hit(&mut self, call: &Call) -> Value {
        self.send(StorageClass::HitAttributeKHR, &call.args[2]);
        let (operands, ty) = ([0, 1].map(|at| Ref(self.arg(call, at))), self.value_type(TypeId::BOOL));
        let id = self.ir.effect(Op::ReportIntersectionKHR, ty, &operands);
        self.needs_stage(id, &[Intersection], "`ReportHit`");
        Value::Id(id)
    }

    pub(super) fn end_any_hit(&mut self, op: Op, name: &str) -> Value {
        let id = self.end_shader(op, &[]);
        self.needs_stage(id, &[AnyHit], &format!("`{name}`"));
        Value::Undefined
    }

    /// For a ray query or an array of them.
    pub(in crate::lower) fn query_variable(&mut self, ty: TypeId) -> Id {
        let ty = self.value_type(ty);
        self.ir.variable(StorageClass::Function, ty, None)
    }

    pub(in crate::lower) fn query_element(&mut self, array: Id, index: Id) -> Value {
        let ty = self.ir.pointer(StorageClass::Function, self.ir.member_type(self.ir.pointee(array), 0));
        Value::Query(self.ir.pure(Op::AccessChain, ty, &[Ref(array), Ref(index)]))
    }

    pub(super) fn query(&mut self, op: Op, committed: Option<bool>, call: &Call) -> Value {
        let (&Value::Query(query), Some(Object::RayQuery(own_flags))) =
            (&call.args[0].value, self.types.object(call.args[0].ty))
        else {
            return self.impossible(
                call.result,
                Code::Resource,
                "which ray query this is has to be known at compile time",
            );
        };
        if op == Op::RayQueryInitializeKHR {
            let (structure, flags) = (self.handle(call.resource(1), Object::AccelerationStructure), self.arg(call, 2));
            let flags = self.ir.with_number(Op::BitwiseOr, flags, own_flags.into());
            let operands = [[query, structure, flags, self.arg(call, 3)], self.ray_parts(&call.args[4])].concat();
            let known_flags = if self.ir.is_constant(flags) { flags } else { self.ir.uint(own_flags) };
            self.ray_instruction(op, &operands, known_flags);
            return Value::Undefined;
        }
        let mut operands = vec![Ref(query)];
        operands.extend(committed.map(|committed| Ref(self.ir.uint(committed.into()))));
        operands.extend((1..call.args.len()).map(|at| Ref(self.arg(call, at))));
        if call.result == TypeId::VOID {
            self.ir.effect(op, Id::NONE, &operands);
            return Value::Undefined;
        }
        let is_transform = call.result.numeric().is_some_and(|(_, shape)| shape.grid().is_some());
        let ty = self.value_type(if is_transform { TRANSFORM } else { call.result });
        let id = if op == Op::RayQueryProceedKHR {
            self.ir.effect(op, ty, &operands)
        } else {
            self.ir.ordered(op, ty, &operands)
        };
        match op {
            Op::RayQueryGetIntersectionCandidateAABBOpaqueKHR => Value::Id(self.ir.unary(Op::LogicalNot, id)),
            _ if is_transform => self.as_transform(id, call.result),
            _ => Value::Id(id),
        }
    }
}
