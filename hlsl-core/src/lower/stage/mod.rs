//! The entry point: a wrapper that reads the stage's inputs, calls the user's function, and writes its outputs.

mod declare;
mod location;
mod modes;
mod semantic;
mod transfer;
mod variable;

use std::rc::Rc;

pub use declare::{Leaf, Node};
use semantic::*;
use spirv::{BuiltIn, FunctionControl, Op, StorageClass};

use super::Lowerer;
use super::call::Passed;
use super::facts::Fact;
use super::place::{Place, TypedPlace};
use super::slots::Slots;
use super::value::Value;
use crate::Stage;
use crate::diagnostic::Code;
use crate::ir::Operand::{self, Ref};
use crate::ir::{self, Id};
use crate::source::Span;
use crate::syntax::ast::Modifiers;
use crate::typed::{Direction, EntryPoint, ExprId, FunctionId, GlobalId, Variable};
use crate::types::{Object, Type, TypeId};

#[derive(Debug)]
pub struct Varying {
    pub node: Rc<Node>,
    /// Which of a geometry shader's streams it is, where there are several.
    pub stream: Option<u32>,
}

/// The state of one entry point.
pub struct Shader<'p> {
    pub entry: &'p EntryPoint,
    pub leaves: Vec<Leaf<'p>>,
    builtins: Vec<(BuiltIn, StorageClass, Id)>,
    pub modes: Vec<Vec<Operand>>,
    pub shared: Vec<(GlobalId, Id)>,
    /// The variables through which it passes data to other ray-tracing shaders.
    pub ray_data: Vec<(StorageClass, TypeId, Id)>,
    /// Instructions that need the invocations of a workgroup to form quads.
    pub derivatives: Vec<(Id, Span)>,
    /// How many instructions that end the shader have been built.
    pub exits: u32,
    /// It uses quad operations.
    pub has_quads: bool,
    pub workgroup_size: Option<[u32; 3]>,
}

impl<'p> Shader<'p> {
    pub fn new(entry: &'p EntryPoint) -> Self {
        let (leaves, builtins, modes, shared, ray_data, derivatives) = Default::default();
        Self {
            entry,
            leaves,
            builtins,
            modes,
            shared,
            ray_data,
            derivatives,
            exits: 0,
            has_quads: false,
            workgroup_size: None,
        }
    }
}

/// What a parameter is connected to.
enum Port {
    Uniform(ExprId),
    /// The inputs that it is read from, and the outputs that it is written to afterwards.
    Plain(Option<Rc<Node>>, Option<Rc<Node>>),
    /// A value that stands for inputs or outputs, or a place in them.
    Direct(Place),
}

struct Signature {
    ports: Vec<Port>,
    result: Option<Rc<Node>>,
}

impl<'p> Lowerer<'p> {
    pub(super) fn entry_point(&mut self, entry: &'p EntryPoint) {
        let function = &self.program[entry.function];
        (self.shader, self.slots, self.ir.span) = (Shader::new(entry), Slots::default(), function.span);
        let void = self.ir.void();
        let (id, _) = self.ir.begin_function(void, &[], FunctionControl::NONE);
        let errors = self.reports.error_count();
        let roots: Vec<_> = std::iter::once(entry.function).chain(entry.patch_function).collect();
        self.initialize_globals(&roots);
        self.stage_modes();
        let signature = self.signature(entry.function, false);
        let patch_signature = entry.patch_function.map(|function| self.signature(function, true));
        self.declare_arrays_of_scalars();
        if self.reports.error_count() == errors {
            self.run_shader(&signature, patch_signature.as_ref());
        }
        self.ir.end_function(None);
        let name = self.input.names.text(function.name);
        let name = self.options.entry_point_name.as_deref().filter(|_| self.input.entries.len() == 1).unwrap_or(name);
        self.ir.name(id, name);
        let kept = self.kept_variables();
        let (model, modes) = (modes::execution_model(entry.stage), std::mem::take(&mut self.shader.modes));
        self.ir.entry_points.push(ir::EntryPoint { model, function: id, name: name.to_owned(), modes, kept });
        self.finished.push(std::mem::replace(&mut self.shader, Shader::new(entry)));
    }

    fn run_shader(&mut self, signature: &Signature, patch_signature: Option<&Signature>) {
        let entry = self.shader.entry;
        for at in (0..self.shader.leaves.len()).filter(|_| self.options.unoptimized) {
            let leaf = &self.shader.leaves[at];
            if !(leaf.is_output() && entry.stage == Stage::Mesh || self.is_old_position(leaf)) {
                self.keep_variable(leaf.variable);
            }
        }
        let is_interlocked = self.facts.has(Fact::Interlock) && entry.stage == Stage::Pixel;
        if is_interlocked {
            self.interlock_mode();
            self.ir.effect(Op::BeginInvocationInterlockEXT, Id::NONE, &[]);
        }
        let invocation = (entry.stage == Stage::Hull).then(|| self.read_builtin(BuiltIn::InvocationId, TypeId::UINT));
        self.run_function(entry.function, signature, invocation);
        if let (Some(function), Some(signature), Some(invocation)) = (entry.patch_function, patch_signature, invocation)
        {
            if self.facts.has(Fact::VulkanMemoryModel) {
                self.error(Code::Unsupported, "a hull shader cannot use the Vulkan memory model");
            }
            let scopes =
                [spirv::Scope::Workgroup as u32, spirv::Scope::Invocation as u32, 0].map(|it| Ref(self.ir.uint(it)));
            self.ir.effect(Op::ControlBarrier, Id::NONE, &scopes);
            let is_first = self.ir.with_number(Op::IEqual, invocation, 0.0);
            self.when(is_first, &mut |this| this.run_function(function, signature, None));
        }
        if is_interlocked {
            self.ir.effect(Op::EndInvocationInterlockEXT, Id::NONE, &[]);
        }
        if entry.stage == Stage::Amplification && self.ir.is_reachable() {
            let none = Ref(self.ir.uint(0));
            self.ir.terminate(Op::EmitMeshTasksEXT, &[none; 3]);
        }
    }

    /// `vertex` is the control point whose outputs a hull shader writes.
    fn run_function(&mut self, id: FunctionId, signature: &Signature, vertex: Option<Id>) {
        let function = &self.program[id];
        let (mut passed, mut outputs) = (Vec::new(), Vec::new());
        for (param, port) in function.params().iter().zip(&signature.ports) {
            self.ir.span = param.span;
            passed.push(match port {
                &Port::Uniform(value) => Passed::Value(self.eval(value)),
                Port::Direct(Place::Value(value)) => Passed::Value(value.clone()),
                Port::Direct(place) if param.direction() == Direction::In && param.written => {
                    Passed::Value(self.load(place, param.ty))
                }
                Port::Direct(place) => Passed::Reference(place.clone()),
                Port::Plain(input, output) => {
                    let value = input.as_ref().map_or(Value::Undefined, |node| self.read_varying(node, param.ty, None));
                    match output {
                        None => Passed::Value(value),
                        Some(node) => {
                            let place = Place::Slot(self.slots.push(Value::Undefined, param.ty), Vec::new());
                            outputs.push((node, place.clone(), param.ty));
                            Passed::Copied { value, destination: TypedPlace { place, ty: param.ty } }
                        }
                    }
                }
            });
        }
        self.ir.span = function.span;
        let result = self.inline(id, passed);
        if let Some(node) = &signature.result {
            self.write_varying(node, function.result, vertex, &result);
        }
        for (node, place, ty) in outputs {
            let value = self.load(&place, ty);
            self.write_varying(node, ty, vertex, &value);
        }
    }

    /// The points of a stage's plain inputs and outputs.
    fn points(&self, is_patch_function: bool) -> (Point, Point) {
        match self.stage() {
            Stage::Vertex => (VS_IN, VS_OUT),
            Stage::Hull => (HS_IN, if is_patch_function { PATCH_OUT } else { HS_POINT_OUT }),
            Stage::Domain => (DS_IN, DS_OUT),
            Stage::Geometry => (GS_IN, GS_OUT),
            Stage::Pixel => (PS_IN, PS_OUT),
            Stage::Mesh => (MS_IN, 0),
            _ => (CS_IN, 0),
        }
    }

    fn signature(&mut self, id: FunctionId, is_patch_function: bool) -> Signature {
        let (function, (_, output)) = (&self.program[id], self.points(is_patch_function));
        let vertices = self.control_points().filter(|_| output == HS_POINT_OUT);
        let mut result = None;
        if function.result != TypeId::VOID {
            self.ir.span = function.span;
            let returned = declare::Declaration::new("@return", function.span, &function.annotations, output, vertices);
            result = Some(self.declare_node(function.result, returned));
        }
        let uniforms = if is_patch_function { &[] } else { &self.shader.entry.uniforms[..] };
        let port = |(at, param): (usize, &'p Variable)| match uniforms.get(at).copied().flatten() {
            Some(value) => Port::Uniform(value),
            None => self.port(function.params(), at, param, is_patch_function),
        };
        Signature { ports: function.params().iter().enumerate().map(port).collect(), result }
    }

    fn port(&mut self, all: &[Variable], at: usize, param: &'p Variable, is_patch_function: bool) -> Port {
        self.ir.span = param.span;
        let ((input, output), stage) = (self.points(is_patch_function), self.stage());
        let name = self.input.names.text(param.name);
        let declaration =
            |point, vertices| declare::Declaration::new(name, param.span, &param.annotations, point, vertices);
        let varying = |node, stream| Port::Direct(Place::Value(Value::Varying(Rc::new(Varying { node, stream }))));
        match (stage, self.types.get(param.ty)) {
            _ if stage.is_ray_tracing() => self.ray_port(at, param),
            (
                Stage::Hull | Stage::Domain | Stage::Geometry,
                Type::Object(Object::Patch { output, element, length }),
            ) => {
                let point = match stage {
                    Stage::Domain => DS_POINT_IN,
                    Stage::Geometry => GS_VERTEX_IN,
                    _ => {
                        if output {
                            HS_POINT_OUT
                        } else {
                            HS_POINT_IN
                        }
                    }
                };
                let shared = declare::Declaration { is_shared: is_patch_function, ..declaration(point, Some(length)) };
                varying(self.declare_node(element, shared), None)
            }
            (Stage::Geometry, Type::Object(Object::Stream(_, element))) => {
                let is_stream = |param: &&Variable| matches!(self.types.object(param.ty), Some(Object::Stream(..)));
                let stream = (all.iter().filter(is_stream).count() > 1)
                    .then(|| all[..at].iter().filter(is_stream).count() as u32);
                varying(
                    self.declare_node(element, declare::Declaration { stream, ..declaration(GS_OUT, None) }),
                    stream,
                )
            }
            (Stage::Geometry, Type::Array(element, length)) if param.direction() != Direction::Out => {
                varying(self.declare_node(element, declaration(GS_VERTEX_IN, length)), None)
            }
            (Stage::Mesh, _) if param.has(Modifiers::PAYLOAD) => {
                Port::Direct(self.incoming(param, StorageClass::TaskPayloadWorkgroupEXT))
            }
            (Stage::Mesh, Type::Array(element, length)) if param.has(Modifiers::OUT) => {
                let point = if param.has(Modifiers::VERTICES) { MS_VERTEX_OUT } else { MS_PRIMITIVE_OUT };
                let node = match param.has(Modifiers::INDICES) {
                    true => self.declare_indices(element, declaration(point, length)),
                    false => self.declare_node(element, declaration(point, length)),
                };
                Port::Direct(Place::Output(node, None))
            }
            _ => {
                let vertices = self.control_points().filter(|_| output == HS_POINT_OUT);
                let reads = (param.direction() != Direction::Out)
                    .then(|| self.declare_node(param.ty, declaration(input, None)));
                let writes =
                    param.has(Modifiers::OUT).then(|| self.declare_node(param.ty, declaration(output, vertices)));
                Port::Plain(reads, writes)
            }
        }
    }

    fn ray_port(&mut self, at: usize, param: &Variable) -> Port {
        let class = match (self.stage(), at) {
            (Stage::AnyHit | Stage::ClosestHit | Stage::Miss, 0) => StorageClass::IncomingRayPayloadKHR,
            (Stage::AnyHit | Stage::ClosestHit, 1) => StorageClass::HitAttributeKHR,
            (Stage::Callable, 0) => StorageClass::IncomingCallableDataKHR,
            (stage, _) => {
                return Port::Direct(Place::Value(
                    self.error(Code::EntryPoint, format!("{} has no such parameter", stage.a_shader())),
                ));
            }
        };
        Port::Direct(self.incoming(param, class))
    }

    /// A block of data from another shader.
    fn incoming(&mut self, param: &Variable, class: StorageClass) -> Place {
        if self.types.contents(param.ty).has_objects {
            return Place::Value(self.error(Code::EntryPoint, "resources cannot pass from one shader to another"));
        }
        let variable = self.own_variable(class, param.ty, None);
        self.ir.name(variable, self.input.names.text(param.name));
        self.shader.ray_data.push((class, param.ty, variable));
        let read_only = matches!(class, StorageClass::HitAttributeKHR | StorageClass::TaskPayloadWorkgroupEXT);
        Place::Pointer(super::memory::Pointer { read_only, ..self.variable_pointer(variable) })
    }

    /// Outputs stay in the interface even if they are never written, since the next stage may declare them.
    fn kept_variables(&self) -> Vec<Id> {
        let is_kept = |leaf: &&Leaf| leaf.is_output() && leaf.builtin() != Some(BuiltIn::FragDepth);
        let incoming = self
            .shader
            .ray_data
            .iter()
            .filter(|it| it.0 != StorageClass::TaskPayloadWorkgroupEXT || self.options.unoptimized);
        let variables = self.shader.leaves.iter().filter(is_kept).map(|leaf| leaf.variable);
        variables.chain(incoming.map(|it| it.2)).filter(|variable| variable.is_some()).collect()
    }
}
