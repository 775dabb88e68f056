//! Built-in functions and methods: evaluates their arguments, and hands each to the file for its family.

mod atomic;
mod barrier;
mod bits;
mod buffer;
mod formula;
mod image;
mod inline_spirv;
mod interpolation;
mod matrix;
mod pipeline;
mod raw_buffer;
mod ray;
mod ray_query;
mod tessellation;
mod vulkan;
mod wave;

pub use ray_query::query_element;
use spirv::{GlslStd450Op, MemorySemantics, Op};

use super::Lowerer;
use super::arithmetic::clamp_between;
use super::place::TypedPlace;
use super::rows::MOST_OPERANDS;
use super::value::{Resource, Value};
use crate::diagnostic::Code;
use crate::fold;
use crate::intrinsics::{ByType, Intrinsic, Role, StageOp};
use crate::ir::Operand::Ref;
use crate::ir::{Builder, Flags, Id};
use crate::source::Span;
use crate::typed::{self, Direction};
use crate::types::{Scalar, Shape, TypeId};

/// An argument that has been evaluated.
#[derive(Clone)]
struct Argument {
    value: Value,
    /// The parameter's type.
    ty: TypeId,
    role: Role,
    /// Where the argument lives, if the call writes it or needs to know.
    place: Option<TypedPlace>,
}

/// A call whose arguments have been evaluated.
#[derive(Clone)]
struct Call {
    name: &'static str,
    /// A method's object comes first.
    args: Vec<Argument>,
    result: TypeId,
}

impl Call {
    /// An argument that is a resource. `with_known_resources` has seen to it that it is exactly one.
    fn resource(&self, position: usize) -> Resource {
        self.args[position].value.resources()[0]
    }

    /// Whether it only computes its result, and from numbers of the same scalar type.
    fn is_arithmetic(&self, intrinsic: Intrinsic) -> bool {
        use Intrinsic::{Derivative, Formula, Glsl, Matrix};
        let scalar = |ty: TypeId| Some(ty.numeric()?.0);
        matches!(intrinsic, Glsl(_) | Derivative(_) | Formula(_) | Matrix(_))
            && self.args.iter().all(|arg| arg.place.is_none() && scalar(arg.ty) == scalar(self.result))
    }

    /// The name as a message quotes it.
    fn quoted_name(&self) -> String {
        format!("`{}`", self.name)
    }
}

/// The scalar and the shape of a type that an intrinsic's signature makes a number.
fn number(ty: TypeId) -> (Scalar, Shape) {
    ty.numeric().expect("the intrinsic's signature has a number here")
}

/// `NonUniformResourceIndex`. The mark goes on a copy, since other uses of the index may be uniform.
fn non_uniform(ir: &mut Builder, index: Id) -> Id {
    let copy = ir.pure(Op::CopyObject, ir.type_of(index), &[Ref(index)]);
    ir.set_flag(copy, Flags::NON_UNIFORM);
    copy
}

impl<'p> Lowerer<'p> {
    /// Evaluates the arguments from left to right, and then the intrinsic.
    pub(super) fn intrinsic(
        &mut self,
        name: &'static str,
        intrinsic: Intrinsic,
        args: &'p [typed::Argument],
        result: TypeId,
        span: Span,
    ) -> Value {
        let mut evaluated = Vec::with_capacity(args.len());
        for (position, arg) in args.iter().enumerate() {
            let is_payload = position == pipeline::PAYLOAD && intrinsic == Intrinsic::Stage(StageOp::DispatchMesh);
            if arg.direction == Direction::In && !is_payload {
                evaluated.push(Argument { value: self.eval(arg.expr), ty: arg.ty, role: arg.role, place: None });
                continue;
            }
            let place = self.place(arg.expr);
            let value = if arg.direction == Direction::InOut { self.load(&place, arg.ty) } else { Value::Undefined };
            let place = Some(TypedPlace { place, ty: self.program[arg.expr].ty });
            evaluated.push(Argument { value, ty: arg.ty, role: arg.role, place });
        }
        self.ir.span = span;
        self.with_known_resources(intrinsic, &Call { name, args: evaluated, result })
    }

    /// Branches on each resource that is chosen at run time, and applies the intrinsic in each arm.
    fn with_known_resources(&mut self, intrinsic: Intrinsic, call: &Call) -> Value {
        for (position, arg) in call.args.iter().enumerate() {
            if arg.ty.is_numeric() || matches!(arg.value, Value::Resource(_)) {
                continue;
            }
            if let Value::Choice(choice) = &arg.value {
                return self.dispatch_resource(choice, call.result, &mut |this, resource| {
                    let mut known = call.clone();
                    known.args[position].value = Value::Resource(resource);
                    this.with_known_resources(intrinsic, &known)
                });
            }
            if self.types.object(arg.ty).is_some_and(|object| object.register_class().is_some()) {
                return self.unknown_resource(call.result);
            }
        }
        let old_len = self.ir.len();
        let result = self.apply(intrinsic, call);
        if self.options.relaxed_precision && call.is_arithmetic(intrinsic) {
            self.relax(old_len, call.result);
        }
        result
    }

    fn apply(&mut self, intrinsic: Intrinsic, call: &Call) -> Value {
        match intrinsic {
            Intrinsic::Glsl(ops) => self.glsl_function(ops, call),
            Intrinsic::Core(op) => self.each_row(call, 1, |this, row| this.ir.unary(op, row[0])),
            Intrinsic::Derivative(op) => self.each_row(call, 1, |this, row| this.derivative(op, row[0], call.name)),
            Intrinsic::Formula(formula) => self.formula(formula, call),
            Intrinsic::Bits(op) => self.bits(op, call),
            Intrinsic::Matrix(op) => self.matrix(op, call),
            Intrinsic::Tessellation(op) => self.tessellation_factors(op, call),
            Intrinsic::Atomic(ops) => self.atomic(ops, call),
            Intrinsic::Barrier { memories, waits } => {
                self.barrier(MemorySemantics::from_bits_retain(memories), waits, call)
            }
            Intrinsic::BarrierByFlags => self.barrier_by_flags(call),
            Intrinsic::Wave(op) => self.wave(op, call),
            Intrinsic::Builtin(builtin) => Value::Id(self.system_value(builtin, call.result, call)),
            Intrinsic::BuiltinMatrix(builtin) => self.transform(builtin, call),
            Intrinsic::Stage(op) => self.pipeline(op, call),
            Intrinsic::Image(op) => self.image(op, call),
            Intrinsic::Buffer(op) => self.buffer(op, call),
            Intrinsic::Query { op, committed } => self.ray_query(op, committed, call),
            Intrinsic::Vulkan(op) => self.vulkan(op, call),
            Intrinsic::NonUniform => self.each_row(call, 1, |this, row| non_uniform(&mut this.ir, row[0])),
            Intrinsic::Unsupported => {
                self.impossible(call.result, Code::Unsupported, format!("Vulkan has no equivalent of `{}`", call.name))
            }
            Intrinsic::Nothing | Intrinsic::Assert => Value::Undefined,
            Intrinsic::Select | Intrinsic::And | Intrinsic::Or => self.bug("an operator is called as an intrinsic"),
        }
    }

    /// An instruction of GLSL.std.450.
    fn glsl_function(&mut self, ops: ByType<GlslStd450Op>, call: &Call) -> Value {
        let (scalar, _) = number(call.args[0].ty);
        let count = call.args.len();
        match ops.of(scalar) {
            GlslStd450Op::SAbs if !scalar.is_signed() => call.args[0].value.clone(),
            GlslStd450Op::NClamp => {
                self.each_row(call, count, |this, row| clamp_between(&mut this.ir, row[0], row[1], row[2]))
            }
            GlslStd450Op::Pow => {
                let dialect = self.options.dialect;
                self.each_row(call, count, |this, row| formula::power(&mut this.ir, row[0], row[1], dialect))
            }
            op => self.each_row(call, count, |this, row| {
                if let Some(folded) = formula::fold_geometry(&mut this.ir, op, row) {
                    return folded;
                }
                let gives_scalar = matches!(op, GlslStd450Op::Length | GlslStd450Op::Distance);
                let ty = if gives_scalar { this.value_type(call.result) } else { this.ir.type_of(row[0]) };
                this.ir.glsl(op, ty, row)
            }),
        }
    }

    /// Applies `work` to the rows of the first `count` arguments.
    fn each_row(&mut self, call: &Call, count: usize, work: impl FnMut(&mut Self, &[Id]) -> Id) -> Value {
        let mut operands = [(&call.args[0].value, call.args[0].ty); MOST_OPERANDS];
        for (operand, arg) in operands.iter_mut().zip(&call.args).skip(1) {
            *operand = (&arg.value, arg.ty);
        }
        self.by_rows(&operands[..count], work)
    }

    /// An argument as one id.
    fn arg(&mut self, call: &Call, position: usize) -> Id {
        self.id(&call.args[position].value, call.args[position].ty)
    }

    /// The bits of an argument that has to be a constant. `None` has been reported.
    fn constant_argument(&mut self, call: &Call, position: usize) -> Option<u32> {
        let id = self.arg(call, position);
        if !self.want_constant(id) {
            let message = format!("argument {} of `{}` has to be a constant", position + 1, call.name);
            self.error(Code::NotConstant, message);
        }
        Some(fold::encode(self.ir.inst(id).scalar, self.ir.value(id)?) as u32)
    }

    /// Writes an `out` argument with a value of its parameter's type.
    fn write_out(&mut self, arg: &Argument, value: Value) {
        match &arg.place {
            Some(destination) => self.store_converted(destination, value, arg.ty),
            None => {
                self.bug("an intrinsic writes an argument that is not `out`");
            }
        }
    }
}
