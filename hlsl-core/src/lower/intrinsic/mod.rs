//! Built-in functions and methods: evaluates their arguments, and hands each to the file for its family.

mod atomic;
mod bits;
mod buffer;
mod formula;
mod image;
mod matrix;
mod pipeline;
mod ray;
mod tessellation;
mod vulkan;
mod wave;

use spirv::{GlslStd450Op, Op};

use super::Lowerer;
use super::place::Place;
use super::value::{Resource, Value};
use crate::diagnostic::Code;
use crate::intrinsics::{Intrinsic, Role, StageOp};
use crate::ir::Operand::Ref;
use crate::ir::{Flags, Id};
use crate::source::Span;
use crate::typed::{Argument, Direction};
use crate::types::{Scalar, TypeId};

#[derive(Clone)]
pub struct Operand {
    pub value: Value,
    pub ty: TypeId,
    pub role: Role,
    /// Where the argument lives, with its own type, if the call writes it or needs to know.
    pub place: Option<(Place, TypeId)>,
}

/// A call whose arguments have been evaluated.
#[derive(Clone)]
pub struct Call {
    pub name: &'static str,
    pub args: Vec<Operand>,
    pub result: TypeId,
}

impl Call {
    fn scalar(&self) -> Scalar {
        self.args.first().and_then(|arg| arg.ty.numeric()).map_or(Scalar::U32, |it| it.0)
    }

    fn result_scalar(&self) -> Scalar {
        self.result.numeric().map_or(Scalar::U32, |it| it.0)
    }

    fn resource(&self, at: usize) -> Resource {
        self.args[at].value.resources()[0]
    }
}

impl<'p> Lowerer<'p> {
    pub(super) fn intrinsic(
        &mut self,
        name: &'static str,
        intrinsic: Intrinsic,
        args: &'p [Argument],
        result: TypeId,
        span: Span,
    ) -> Value {
        let mut operands = Vec::with_capacity(args.len());
        for (at, arg) in args.iter().enumerate() {
            let is_payload = at == 3 && intrinsic == Intrinsic::Stage(StageOp::DispatchMesh);
            let (ty, role) = (arg.ty, arg.role);
            operands.push(if arg.direction == Direction::In && !is_payload {
                Operand { value: self.eval(arg.expr), ty, role, place: None }
            } else {
                let place = self.place(arg.expr);
                let value = if arg.direction == Direction::InOut { self.load(&place, ty) } else { Value::Undefined };
                Operand { value, ty, role, place: Some((place, self.program[arg.expr].ty)) }
            });
        }
        self.ir.span = span;
        self.with_known_resources(intrinsic, &Call { name, args: operands, result })
    }

    /// Branches on each resource that is chosen at run time.
    fn with_known_resources(&mut self, intrinsic: Intrinsic, call: &Call) -> Value {
        for (at, arg) in call.args.iter().enumerate() {
            match &arg.value {
                _ if arg.ty.is_numeric() => {}
                Value::Choice(choice) => {
                    let options: Vec<_> =
                        choice.options.iter().map(|&resource| (resource.descriptor, resource)).collect();
                    return self.dispatch(choice.tag, &options, call.result, &mut |this, &resource| {
                        let mut known = call.clone();
                        known.args[at].value = Value::Resource(resource);
                        this.with_known_resources(intrinsic, &known)
                    });
                }
                Value::Resource(_) => {}
                _ if self.types.object(arg.ty).is_some_and(|object| object.register_class().is_some()) => {
                    return self.unknown_resource(call.result);
                }
                _ => {}
            }
        }
        self.apply(intrinsic, call)
    }

    fn apply(&mut self, intrinsic: Intrinsic, call: &Call) -> Value {
        match intrinsic {
            Intrinsic::Glsl(ops)
                if ops.1 == GlslStd450Op::SAbs && !call.scalar().is_signed() && !call.scalar().is_float() =>
            {
                call.args[0].value.clone()
            }
            Intrinsic::Glsl(ops) if ops.0 == GlslStd450Op::Pow => {
                self.each_row(call, 2, |this, row| this.power(row[0], row[1]))
            }
            Intrinsic::Glsl(ops) => self.each_row(call, call.args.len(), |this, row| {
                let is_reduction = matches!(ops.0, GlslStd450Op::Length | GlslStd450Op::Distance);
                let ty = if is_reduction { this.value_type(call.result) } else { this.ir.type_of(row[0]) };
                this.ir.glsl(ops.of(call.scalar()), ty, row)
            }),
            Intrinsic::Core(op) => self.each_row(call, 1, |this, row| this.ir.unary(op, row[0])),
            Intrinsic::Derivative(op) => self.each_row(call, 1, |this, row| this.derivative(op, row[0], call.name)),
            Intrinsic::Formula(formula) => self.formula(formula, call),
            Intrinsic::Bits(op) => self.bits(op, call),
            Intrinsic::Matrix(op) => self.matrix(op, call),
            Intrinsic::Tessellation(op) => self.tessellation_factors(op, call),
            Intrinsic::Atomic(ops) => self.atomic(ops, call),
            Intrinsic::Barrier(memories, waits) => self.barrier(memories, waits, call.name),
            Intrinsic::BarrierByFlags => self.barrier_by_flags(call),
            Intrinsic::Wave(op) => self.wave(op, call),
            Intrinsic::Builtin(builtin) => Value::Id(self.system_value(builtin, call.result, call.name)),
            Intrinsic::BuiltinMatrix(builtin) => self.transform(builtin, call),
            Intrinsic::Stage(op) => self.pipeline(op, call),
            Intrinsic::Image(op) => self.image(op, call),
            Intrinsic::Buffer(op) => self.buffer(op, call),
            Intrinsic::Query(op, committed) => self.query(op, committed, call),
            Intrinsic::Vulkan(op) => self.vulkan(op, call),
            Intrinsic::NonUniform => self.each_row(call, 1, |this, row| this.non_uniform(row[0])),
            Intrinsic::Unsupported => {
                self.impossible(call.result, Code::Unsupported, format!("Vulkan has no equivalent of `{}`", call.name))
            }
            // The checker has made operators of the others.
            Intrinsic::Nothing | Intrinsic::Select | Intrinsic::And | Intrinsic::Or => Value::Undefined,
        }
    }

    /// Applies `work` to the rows of the first `count` arguments.
    fn each_row(&mut self, call: &Call, count: usize, work: impl FnMut(&mut Self, &[Id]) -> Id) -> Value {
        let last = count - 1;
        let operands = [0, 1, 2, 3].map(|at: usize| &call.args[at.min(last)]).map(|arg| (&arg.value, arg.ty));
        self.by_rows(&operands[..count], work)
    }

    fn arg(&mut self, call: &Call, at: usize) -> Id {
        self.id(&call.args[at].value, call.args[at].ty)
    }

    /// Writes an `out` argument, if the call has it.
    fn give(&mut self, arg: Option<&Operand>, value: Value) {
        if let Some(Operand { ty, place: Some((place, own)), .. }) = arg {
            let value = self.convert(value, *ty, *own);
            self.store(place, *own, value);
        }
    }

    fn non_uniform(&mut self, index: Id) -> Id {
        let copy = self.ir.pure(Op::CopyObject, self.ir.type_of(index), &[Ref(index)]);
        self.ir.set_flag(copy, Flags::NON_UNIFORM);
        copy
    }
}
