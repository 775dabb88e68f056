//! What ties a shader to its stage: derivatives, `discard`, interpolation, streams and meshes.

use spirv::{BuiltIn, Capability, GlslStd450Op, Op, StorageClass};

use super::Call;
use crate::Stage;
use crate::diagnostic::Code;
use crate::intrinsics::StageOp;
use crate::ir::Id;
use crate::ir::Operand::{self, Ref};
use crate::lower::Lowerer;
use crate::lower::facts::Fact;
use crate::lower::place::Place;
use crate::lower::value::Value;
use crate::types::{Scalar, TypeId};

const DEMOTE: &str = "SPV_EXT_demote_to_helper_invocation";

impl Lowerer<'_> {
    pub(super) fn pipeline(&mut self, op: StageOp, call: &Call) -> Value {
        match op {
            StageOp::Clip => {
                let mut any = self.ir.boolean(false);
                for row in self.rows(&call.args[0].value, call.args[0].ty) {
                    let negative = self.ir.with_number(Op::FOrdLessThan, row, 0.0);
                    let negative = self.reduce_truths(negative, Op::Any, Op::LogicalOr);
                    any = self.ir.binary(Op::LogicalOr, any, negative);
                }
                self.when(any, &mut Self::discard);
                Value::Undefined
            }
            StageOp::Interpolate(_) | StageOp::Snapped | StageOp::AtVertex => {
                self.each_row(call, call.args.len(), |this, row| {
                    let again = this.read_again(op, row[0], row.get(1).copied());
                    again.unwrap_or_else(|| {
                        let id = this.ir.ordered(Op::Undef, this.ir.type_of(row[0]), &[]);
                        this.defer(
                            id,
                            Code::InvalidOperand,
                            format!("`{}` takes one of a pixel shader's inputs, unchanged", call.name),
                        );
                        id
                    })
                })
            }
            StageOp::IsHelperLane => Value::Id(self.is_helper()),
            StageOp::EmitVertex | StageOp::EndPrimitive => self.stream(op == StageOp::EmitVertex, call),
            StageOp::SetMeshOutputs => {
                let counts = [0, 1].map(|at| Ref(self.arg(call, at)));
                let id = self.ir.effect(Op::SetMeshOutputsEXT, Id::NONE, &counts);
                self.needs_stage(id, &[Stage::Mesh], "`SetMeshOutputCounts`");
                Value::Undefined
            }
            StageOp::DispatchMesh => self.dispatch_mesh(call),
            StageOp::TraceRay => self.trace_ray(call),
            StageOp::ReportHit => self.report_hit(call),
            StageOp::CallShader => self.call_shader(call),
            StageOp::Terminate(op) => self.end_any_hit(op, call.name),
        }
    }

    /// Whether this stage has derivatives. A workgroup has them only if its size allows.
    pub(super) fn has_derivatives(&self) -> bool {
        self.stage() == Stage::Pixel
            || (!self.is_legacy() && matches!(self.stage(), Stage::Compute | Stage::Mesh | Stage::Amplification))
    }

    pub(super) fn uses_derivatives(&mut self, id: Id, name: &str) {
        if !self.has_derivatives() {
            self.defer(
                id,
                Code::WrongStage,
                format!("`{name}` needs derivatives, which {} does not have", self.stage().a_shader()),
            );
        } else if self.stage() != Stage::Pixel {
            self.shader.derivatives.push((id, self.ir.span));
        }
    }

    pub(super) fn derivative(&mut self, op: Op, value: Id, name: &str) -> Id {
        let wide = self.ir.convert(value, Scalar::F32);
        let id = self.ir.pure(op, self.ir.type_of(wide), &[Ref(wide)]);
        self.uses_derivatives(id, name);
        self.ir.convert(id, self.ir.inst(value).scalar)
    }

    pub(super) fn end_shader(&mut self, op: Op, operands: &[Operand]) -> Id {
        self.shader.exits += 1;
        self.ir.terminate(op, operands)
    }

    fn demotes(&self) -> bool {
        self.spirv_minor() >= 6 || self.asks_for(DEMOTE)
    }

    pub(in crate::lower) fn discard(&mut self) {
        let id = if self.demotes() {
            self.ir.effect(Op::DemoteToHelperInvocation, Id::NONE, &[])
        } else {
            self.end_shader(Op::Kill, &[])
        };
        self.needs_stage(id, &[Stage::Pixel], "discarding");
    }

    fn is_helper(&mut self) -> Id {
        if self.stage() != Stage::Pixel {
            return self.ir.boolean(false);
        } else if self.spirv_minor() >= 6 || !self.allows(DEMOTE) {
            return self.read_builtin(BuiltIn::HelperInvocation, TypeId::BOOL);
        }
        let ty = self.value_type(TypeId::BOOL);
        self.ir.ordered(Op::IsHelperInvocationEXT, ty, &[])
    }

    /// Computes a value that is only parts of inputs once more, with those inputs read in another way.
    fn read_again(&mut self, op: StageOp, value: Id, argument: Option<Id>) -> Option<Id> {
        let (kind, ty) = (self.ir.op(value), self.ir.type_of(value));
        match kind {
            _ if self.ir.is_constant(value) => return Some(value),
            _ if self.stage() != Stage::Pixel => return None,
            Op::Load => return self.read_input_again(op, self.ir.operand(value, 0), argument),
            Op::CompositeExtract
                if self.ir.inst(self.ir.operand(value, 0)).lanes == 0
                    && self.ir.op(self.ir.operand(value, 0)) == Op::Load =>
            {
                let (whole, index) =
                    (self.ir.operand(self.ir.operand(value, 0), 0), self.ir.uint(self.ir.operands(value)[1].word()));
                let pointer_type = self.ir.pointer(self.ir.storage_class(whole)?, ty);
                let mut steps = if self.ir.op(whole) == Op::AccessChain {
                    self.ir.operands(whole).to_vec()
                } else {
                    vec![Ref(whole)]
                };
                steps.push(Ref(index));
                let pointer = self.ir.pure(Op::AccessChain, pointer_type, &steps);
                return self.read_input_again(op, pointer, argument);
            }
            Op::CompositeExtract
            | Op::CompositeConstruct
            | Op::CompositeInsert
            | Op::VectorShuffle
            | Op::Bitcast
            | Op::FConvert
            | Op::INotEqual => {}
            _ => return None,
        }
        let operands = self.ir.operands(value).to_vec();
        let operand = |operand: Operand| match operand {
            Ref(id) => self.read_again(op, id, argument).map(Ref),
            literal => Some(literal),
        };
        let operands: Vec<_> = operands.into_iter().map(operand).collect::<Option<_>>()?;
        Some(self.ir.pure(kind, ty, &operands))
    }

    fn read_input_again(&mut self, op: StageOp, pointer: Id, argument: Option<Id>) -> Option<Id> {
        let (root, ty) = (self.ir.root(pointer), self.ir.pointee(pointer));
        self.ir.storage_class(root).filter(|&class| class == StorageClass::Input)?;
        let leaf = self.shader.leaves.iter().position(|leaf| leaf.variable == root);
        let (function, argument) = match op {
            StageOp::AtVertex if self.shader.leaves[leaf?].builtin().is_some() => return None,
            StageOp::AtVertex if !self.shader.leaves[leaf?].is_per_vertex => {
                self.facts.add(Fact::PerVertex { entry: self.finished.len(), leaf: leaf? });
                return None;
            }
            StageOp::AtVertex => {
                let mut steps = self.ir.operands(pointer).to_vec();
                steps[1] = Ref(argument?);
                let chain = self.ir.pure(Op::AccessChain, self.ir.type_of(pointer), &steps);
                return Some(self.ir.pure(Op::Load, ty, &[Ref(chain)]));
            }
            // What is not interpolated is the same everywhere in the pixel.
            _ if self.ir.inst(ty).scalar != Scalar::F32 => return Some(self.ir.pure(Op::Load, ty, &[Ref(pointer)])),
            StageOp::Interpolate(function) => (function, argument),
            _ => {
                // Only the low four bits count, as a signed number of sixteenths of a pixel.
                let raised = self.ir.with_number(Op::ShiftLeftLogical, argument?, 28.0);
                let steps = self.ir.with_number(Op::ShiftRightArithmetic, raised, 28.0);
                let steps = self.ir.convert(steps, Scalar::F32);
                (GlslStd450Op::InterpolateAtOffset, Some(self.ir.with_number(Op::FMul, steps, 1.0 / 16.0)))
            }
        };
        let id = self.ir.glsl(function, ty, &std::iter::once(pointer).chain(argument).collect::<Vec<_>>());
        self.ir.require(id, Capability::InterpolationFunction);
        Some(id)
    }

    fn stream(&mut self, emits: bool, call: &Call) -> Value {
        let Value::Varying(stream) = &call.args[0].value else {
            return self.error(Code::Resource, "this stream is not one of the geometry shader's parameters");
        };
        if emits {
            self.write_varying(&stream.node, call.args[1].ty, None, &call.args[1].value);
        }
        let op = [[Op::EndPrimitive, Op::EmitVertex], [Op::EndStreamPrimitive, Op::EmitStreamVertex]]
            [usize::from(stream.stream.is_some())][usize::from(emits)];
        let number = stream.stream.map(|number| Ref(self.ir.uint(number)));
        self.ir.effect(op, Id::NONE, number.as_slice());
        Value::Undefined
    }

    /// A `groupshared` payload becomes the payload variable itself. Anything else is copied to one.
    fn dispatch_mesh(&mut self, call: &Call) -> Value {
        let Some((place, ty)) = &call.args[3].place else { return Value::Undefined };
        if self.stage() != Stage::Amplification || self.types.contents(*ty).has_objects {
            return self
                .error(Code::WrongStage, "only an amplification shader can dispatch meshes, and only with plain data");
        }
        let whole = if let Place::Pointer(pointer) = place {
            Some(pointer.root).filter(|_| pointer.indices.is_empty())
        } else {
            None
        };
        let payload = match self.shader.shared.iter().find(|shared| Some(shared.1) == whole) {
            Some(&(global, variable)) => {
                self.facts.add(Fact::Payload(global));
                variable
            }
            None => {
                let class = StorageClass::TaskPayloadWorkgroupEXT;
                let known =
                    self.shader.ray_data.iter().find(|known| known.0 == class && known.1 == *ty).map(|known| known.2);
                let variable = known.unwrap_or_else(|| self.own_variable(class, *ty, None));
                self.shader.ray_data.push((class, *ty, variable));
                let value = self.load(place, *ty);
                self.write(&self.variable_pointer(variable), *ty, &value);
                variable
            }
        };
        self.barrier(spirv::MemorySemantics::WORKGROUP_MEMORY.bits(), true, call.name);
        let [x, y, z] = [0, 1, 2].map(|at| Ref(self.arg(call, at)));
        self.end_shader(Op::EmitMeshTasksEXT, &[x, y, z, Ref(payload)]);
        Value::Undefined
    }
}
