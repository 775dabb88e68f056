//! `RayQuery` and its methods. A query cannot be copied, so its value is the pointer to its variable.

use spirv::{Op, StorageClass};

use super::Call;
use super::ray::{TRANSFORM, start_ray};
use crate::collect::PushAll;
use crate::diagnostic::Code;
use crate::ir::Operand::Ref;
use crate::ir::{Builder, Id};
use crate::lower::Lowerer;
use crate::lower::rows::grid_of;
use crate::lower::value::Value;
use crate::types::{Object, TypeId};

/// An element of an array of ray queries.
pub fn query_element(ir: &mut Builder, array: Id, index: Id) -> Value {
    let element = ir.member_type(ir.pointee(array), 0);
    let pointer_type = ir.pointer(StorageClass::Function, element);
    Value::Query(ir.pure(Op::AccessChain, pointer_type, &[Ref(array), Ref(index)]))
}

impl Lowerer<'_> {
    /// A new variable for a ray query, or for an array of them.
    pub(in crate::lower) fn query_variable(&mut self, ty: TypeId) -> Id {
        let ty = self.value_type(ty);
        self.ir.variable(StorageClass::Function, ty, None)
    }

    /// A method. One that is about a hit is about the `committed` one, or else the candidate.
    pub(super) fn ray_query(&mut self, op: Op, committed: Option<bool>, call: &Call) -> Value {
        match &call.args[0].value {
            &Value::Query(query) => self.query_method(query, op, committed, call),
            Value::QueryChoice(choice) => self
                .dispatch_query(choice, call.result, &mut |this, query| this.query_method(query, op, committed, call)),
            _ => self.impossible(call.result, Code::Resource, "which ray query this is cannot be followed to here"),
        }
    }

    fn query_method(&mut self, query: Id, op: Op, committed: Option<bool>, call: &Call) -> Value {
        if op == Op::RayQueryInitializeKHR {
            return self.trace_ray_inline(query, call);
        }
        let mut operands = vec![Ref(query)];
        if let Some(committed) = committed {
            operands.push(Ref(self.ir.uint(committed.into())));
        }
        for position in 1..call.args.len() {
            operands.push(Ref(self.arg(call, position)));
        }
        if call.result == TypeId::VOID {
            self.ir.effect(op, Id::NONE, &operands);
            return Value::Undefined;
        }
        if grid_of(call.result).is_some() {
            let ty = self.value_type(TRANSFORM);
            let transform = self.ir.ordered(op, ty, &operands);
            return self.transform_as(transform, call.result);
        }
        let ty = self.value_type(call.result);
        Value::Id(match op {
            Op::RayQueryProceedKHR => self.ir.effect(op, ty, &operands),
            // HLSL asks whether it is not opaque.
            Op::RayQueryGetIntersectionCandidateAABBOpaqueKHR => {
                let is_opaque = self.ir.ordered(op, ty, &operands);
                self.ir.unary(Op::LogicalNot, is_opaque)
            }
            _ => self.ir.ordered(op, ty, &operands),
        })
    }

    /// `query.TraceRayInline(scene, flags, mask, ray)`. The flags of the query's type are added to those of the call.
    fn trace_ray_inline(&mut self, query: Id, call: &Call) -> Value {
        let Some(Object::RayQuery(type_flags)) = self.types.object(call.args[0].ty) else {
            return self.bug("a ray query's method is called on something else");
        };
        let scene = self.handle(call.resource(1), Object::AccelerationStructure);
        let call_flags = self.arg(call, 2);
        let flags = self.ir.with_number(Op::BitwiseOr, call_flags, type_flags.into());
        let mask = self.arg(call, 3);
        let mut operands = vec![query, scene, flags, mask];
        operands.push_all(self.ray_fields(&call.args[4]));
        let known_flags = if self.ir.is_constant(flags) { flags } else { self.ir.uint(type_flags) };
        start_ray(&mut self.ir, Op::RayQueryInitializeKHR, &operands, known_flags);
        Value::Undefined
    }
}
