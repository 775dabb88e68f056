//! Built-in functions and methods: evaluates their arguments, and hands each to the file for its family.

mod assert;
mod atomic;
mod barrier;
mod bits;
mod buffer;
mod formula;
mod image;
mod math;
mod print;
mod quad;
mod vector;
mod wave;

use super::Check;
use super::evaluate::Place;
use super::fault::Run;
use super::machine::Machine;
use super::values::scalar::{self, Kind};
use super::values::{Value, arithmetic};
use crate::diagnostic::Code;
use crate::intrinsics::{Intrinsic, Role, StageOp, VulkanOp};
use crate::source::Span;
use crate::syntax::ast::BinaryOp;
use crate::typed::{Argument, Direction, ExprId};
use crate::types::TypeId;

/// An argument that has been evaluated.
struct Operand {
    expr: ExprId,
    /// Empty unless it is an `in` argument.
    value: Value,
    /// The parameter's type.
    ty: TypeId,
    kind: Kind,
    role: Role,
    /// Where the argument lives, if the call writes to it.
    place: Option<Place>,
}

/// A call whose arguments have been evaluated.
struct Call {
    name: &'static str,
    args: Vec<Operand>,
    result: TypeId,
    /// The scalar of the result.
    kind: Kind,
    span: Span,
}

impl Call {
    /// A copy of an argument's value, to compute in.
    fn value(&self, index: usize) -> Value {
        self.args[index].value.clone()
    }

    fn values(&self) -> Vec<&Value> {
        self.args.iter().map(|arg| &arg.value).collect()
    }

    fn with_role(&self, role: Role) -> impl Iterator<Item = &Operand> {
        self.args.iter().filter(move |arg| arg.role == role)
    }
}

impl Machine<'_> {
    /// Evaluates the arguments of a built-in function or method, and runs it.
    pub(super) fn intrinsic(
        &mut self,
        name: &'static str,
        intrinsic: Intrinsic,
        args: &[Argument],
        result: TypeId,
        span: Span,
    ) -> Run<Value> {
        if matches!(intrinsic, Intrinsic::Assert) {
            self.assert(args[0].expr, span)?;
            return Ok(self.nothing());
        }
        let mut operands = Vec::with_capacity(args.len());
        for &Argument { expr, ty, direction, role } in args {
            let kind = self.cells.kind(ty);
            operands.push(match direction {
                Direction::In => Operand { expr, value: self.eval(expr)?, ty, kind, role, place: None },
                _ => Operand { expr, value: self.nothing(), ty, kind, role, place: Some(self.place(expr)?) },
            });
        }
        let call = Call { name, args: operands, result, kind: self.cells.kind(result), span };
        let mut value = self.apply(intrinsic, &call)?;
        let computes = matches!(intrinsic, Intrinsic::Glsl(_) | Intrinsic::Formula(_) | Intrinsic::Matrix(_));
        if computes && self.watches_floats() && scalar::is_float(call.kind) {
            let inputs = call.args.iter().filter(|arg| arg.place.is_none());
            let inputs: Vec<_> = inputs.map(|arg| (&arg.value, arg.kind)).collect();
            self.review_floats(&mut value, call.kind, &inputs, name, span)?;
        }
        Ok(value)
    }

    fn apply(&mut self, intrinsic: Intrinsic, call: &Call) -> Run<Value> {
        match intrinsic {
            Intrinsic::Glsl(ops) => self.math(ops.0, call),
            Intrinsic::Core(op) => Ok(math::classify(op, call)),
            Intrinsic::Formula(formula) => self.formula(formula, call),
            Intrinsic::Matrix(op) => Ok(vector::matrix(op, call, &self.cells)),
            Intrinsic::Bits(op) => self.bits(op, call),
            Intrinsic::Derivative(op) => self.derivative(op, call),
            Intrinsic::Atomic(ops) => self.atomic(ops, call),
            Intrinsic::Barrier { memories, waits } => self.barrier(memories, waits, call),
            Intrinsic::BarrierByFlags => self.barrier_by_flags(call),
            Intrinsic::Wave(op) => self.wave(op, call),
            Intrinsic::Builtin(builtin) => self.wave_builtin(builtin, call),
            Intrinsic::Image(op) => self.image(op, call),
            Intrinsic::Buffer(op) => self.buffer(op, call),
            Intrinsic::Stage(op) => self.stage_operation(op, call),
            Intrinsic::Vulkan(op) => self.vulkan(op, call),
            Intrinsic::NonUniform => Ok(call.value(0)),
            Intrinsic::BuiltinMatrix(_) | Intrinsic::Query { .. } => Err(self.unsupported(call.span, "ray tracing")),
            Intrinsic::Tessellation(_) => Err(self.unsupported(call.span, "tessellation")),
            Intrinsic::Unsupported => {
                Err(self.fault(Code::Unsupported, call.span, format!("Vulkan has no equivalent of `{}`", call.name)))
            }
            // The checker has made operators of all but the first two.
            Intrinsic::Nothing | Intrinsic::Assert | Intrinsic::Select | Intrinsic::And | Intrinsic::Or => {
                Ok(self.nothing())
            }
        }
    }

    /// The value of `void`.
    fn nothing(&self) -> Value {
        Value::empty(self.mask.width())
    }

    /// Writes an `out` argument, if the call has it.
    fn write_out(&mut self, arg: Option<&Operand>, value: Value) -> Run<()> {
        let Some(Operand { expr, ty, place: Some(place), .. }) = arg else { return Ok(()) };
        let span = self.program[*expr].span;
        let value = self.convert(value, *ty, place.ty, span)?;
        self.store(place, &value, span)
    }

    fn stage_operation(&mut self, op: StageOp, call: &Call) -> Run<Value> {
        match op {
            StageOp::Clip => {
                let operand = &call.args[0];
                let negative = call.value(0).map(|bits| u64::from(scalar::to_real(operand.kind, bits) < 0.0));
                let any = arithmetic::reduce(BinaryOp::Or, Kind::Bool, &negative);
                self.require_defined(&any, call.span, "decides whether a pixel is discarded")?;
                self.discard(&any.bits, call.span)?;
            }
            // A pixel has one sample, at its centre.
            StageOp::Interpolate(_) => return Ok(call.value(0)),
            StageOp::Snapped => return self.snapped(call),
            StageOp::IsHelperLane => {
                return Ok(Value::of_cell((0..self.mask.width()).map(|at| u64::from(self.is_helper(at))).collect()));
            }
            StageOp::EmitVertex => {
                self.emit_vertex(&call.args[0].value, &call.args[1].value, call.args[1].ty, call.span)?
            }
            StageOp::EndPrimitive => self.end_strip(&call.args[0].value),
            StageOp::AtVertex => return Err(self.unsupported(call.span, "`GetAttributeAtVertex`")),
            StageOp::SetMeshOutputs | StageOp::DispatchMesh => return Err(self.unsupported(call.span, "a mesh stage")),
            StageOp::TraceRay | StageOp::ReportHit | StageOp::CallShader | StageOp::Terminate(_) => {
                return Err(self.unsupported(call.span, "ray tracing"));
            }
        }
        Ok(self.nothing())
    }

    fn vulkan(&mut self, op: VulkanOp, call: &Call) -> Run<Value> {
        match op {
            VulkanOp::Printf => self.print(call)?,
            VulkanOp::DebugBreak | VulkanOp::ExecutionMode(_) => {}
            VulkanOp::ReadClock => return Ok(Value::uniform(&[self.turns.elapsed()], self.mask.width())),
            VulkanOp::PointerCast(_) => return Ok(call.value(0)),
            VulkanOp::AddressLoad => {
                let place = self.pointee(&call.args[0].value, call.result, call.span)?;
                return self.load(&place, call.span);
            }
            VulkanOp::AddressStore => {
                let place = self.pointee(&call.args[0].value, call.args[1].ty, call.span)?;
                self.store(&place, &call.args[1].value, call.span)?;
            }
        }
        Ok(self.nothing())
    }

    /// Whether [`Check::UndefinedResult`] is on.
    fn wants_undefined_results(&self) -> bool {
        self.settings.checks(Check::UndefinedResult)
    }
}
