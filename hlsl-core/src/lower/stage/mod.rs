//! The entry point: a wrapper that reads the stage's inputs, calls the user's function, and writes its outputs.

mod modes;
mod transfer;
mod variable;

use std::rc::Rc;

use spirv::{BuiltIn, FunctionControl, MemorySemantics, Op, Scope, StorageClass};

pub use self::modes::derivative_mode;
use super::Lowerer;
use super::argument::Passed;
use super::facts::Fact;
use super::memory::Pointer;
use super::place::{Place, TypedPlace};
use super::slots::Slots;
use super::value::Value;
use crate::Stage;
use crate::handle::Table;
use crate::interface::{Node, Port, Ports, Signature, VaryingId};
use crate::ir::Operand::{self, Ref};
use crate::ir::{self, Id};
use crate::source::Span;
use crate::typed::{Direction, ExprId, FunctionId, GlobalId, Variable};
use crate::types::TypeId;

/// The value of a patch, of a geometry shader's primitive, or of a stream. It exists only at compile time.
#[derive(Debug)]
pub struct VertexPort {
    /// The varyings of one vertex.
    pub node: Rc<Node>,
    /// Which of a geometry shader's streams it is, where there are several.
    pub stream: Option<u32>,
}

/// What lowering has built for one entry point.
pub struct Shader<'p> {
    pub signature: &'p Signature<'p>,
    /// The variable of each varying. Those that are parts of one built-in array share it.
    pub variables: Table<VaryingId, Id>,
    builtins: Vec<variable::BuiltinVariable>,
    per_vertex_inputs: Vec<VaryingId>,
    /// Each is an execution mode and its operands.
    pub modes: Vec<Vec<Operand>>,
    pub shared: Vec<SharedVariable>,
    pub payloads: Vec<Payload>,
    pub derivatives: Vec<Derivative>,
    /// How many instructions that end the shader have been built.
    pub exits: u32,
    /// It uses quad operations.
    pub has_quads: bool,
    pub workgroup_size: Option<[u32; 3]>,
}

/// A `groupshared` global that the shader uses.
#[derive(Clone, Copy)]
pub struct SharedVariable {
    pub global: GlobalId,
    pub variable: Id,
}

/// A variable through which data passes between ray-tracing shaders, or to a mesh shader.
#[derive(Clone, Copy)]
pub struct Payload {
    pub class: StorageClass,
    pub ty: TypeId,
    pub variable: Id,
}

/// An instruction that needs the invocations of a workgroup to form quads.
#[derive(Clone, Copy)]
pub struct Derivative {
    pub id: Id,
    pub span: Span,
}

impl<'p> Shader<'p> {
    /// A shader for which nothing has been built yet.
    pub(super) fn new(signature: &'p Signature<'p>) -> Self {
        Self {
            signature,
            variables: Table::filled(Id::NONE, signature.varyings.len()),
            builtins: Vec::new(),
            per_vertex_inputs: Vec::new(),
            modes: Vec::new(),
            shared: Vec::new(),
            payloads: Vec::new(),
            derivatives: Vec::new(),
            exits: 0,
            has_quads: false,
            workgroup_size: None,
        }
    }

    /// The first varying that `variable` holds.
    pub(super) fn varying_of(&self, variable: Id) -> Option<VaryingId> {
        self.variables.handles().find(|&varying| self.variables[varying] == variable)
    }
}

/// A function of the entry point, once the variables of its ports are declared.
struct Callee<'p> {
    function: FunctionId,
    /// One for each parameter.
    arguments: Vec<Argument<'p>>,
    result: Option<&'p Node>,
}

/// How a parameter gets its value.
enum Argument<'p> {
    Uniform(ExprId),
    /// It is read from `input` before the call, and written to `output` after it.
    Copied {
        input: Option<&'p Node>,
        output: Option<&'p Node>,
    },
    /// The function works on the stage's variables themselves.
    Direct(Place),
}

/// The slot that takes an `out` parameter's value, and the varyings that it goes to.
struct Output<'p> {
    slot: TypedPlace,
    node: &'p Node,
}

impl<'p> Lowerer<'p> {
    /// Builds one entry point's function, and adds the shader to the finished ones.
    pub(super) fn entry_point(&mut self, signature: &'p Signature<'p>) {
        let errors = self.reports.error_count();
        self.shader = Shader::new(signature);
        self.slots = Slots::default();
        self.ir.span = signature.span;
        let void = self.ir.void();
        let (function, _) = self.ir.begin_function(void, &[], FunctionControl::NONE);
        self.record_entry(function);
        self.globals.start_entry_point(self.program);
        self.initialize_globals(&signature.entry.functions());
        self.add_stage_modes();
        let main = self.declare_ports(&signature.ports);
        let patch_function = signature.patch_ports.as_ref().map(|ports| self.declare_ports(ports));
        for array in &signature.builtin_arrays {
            self.declare_builtin_array(array);
        }
        if self.reports.error_count() == errors {
            self.run_shader(&main, patch_function.as_ref());
        }
        self.ir.end_function(None);
        self.record_shared_variables();
        self.ir.name(function, signature.name);

        let entry_point = ir::EntryPoint {
            model: modes::execution_model(self.stage()),
            function,
            name: signature.name.to_owned(),
            modes: std::mem::take(&mut self.shader.modes),
            kept: self.kept_variables(),
        };
        self.ir.entry_points.push(entry_point);
        self.finished.push(std::mem::replace(&mut self.shader, Shader::new(signature)));
    }

    fn declare_ports(&mut self, ports: &'p Ports) -> Callee<'p> {
        let function = &self.program[ports.function];
        if let Some(result) = &ports.result {
            self.ir.span = function.span;
            self.declare_varyings(result);
        }
        let mut arguments = Vec::with_capacity(ports.params.len());
        for (param, port) in function.params().iter().zip(&ports.params) {
            arguments.push(self.declare_port(param, port));
        }
        Callee { function: ports.function, arguments, result: ports.result.as_deref() }
    }

    fn declare_port(&mut self, param: &Variable, port: &'p Port) -> Argument<'p> {
        if !matches!(port, Port::Uniform(_)) {
            self.ir.span = param.span;
        }
        match port {
            Port::Uniform(value) => Argument::Uniform(*value),
            Port::Plain { input, output } => {
                for node in input.iter().chain(output) {
                    self.declare_varyings(node);
                }
                Argument::Copied { input: input.as_deref(), output: output.as_deref() }
            }
            Port::Vertices(vertex) => self.declare_vertices(vertex, None),
            Port::Stream { vertex, number } => self.declare_vertices(vertex, *number),
            Port::MeshOutput(element) => {
                self.declare_varyings(element);
                Argument::Direct(Place::Output(element.clone(), None))
            }
            Port::Incoming(class) => Argument::Direct(Place::Pointer(self.declare_incoming(param, *class))),
        }
    }

    fn declare_vertices(&mut self, vertex: &Rc<Node>, stream: Option<u32>) -> Argument<'p> {
        self.declare_varyings(vertex);
        Argument::Direct(Place::Value(Value::Varying(Rc::new(VertexPort { node: vertex.clone(), stream }))))
    }

    fn declare_incoming(&mut self, param: &Variable, class: StorageClass) -> Pointer {
        let variable = self.own_variable(class, param.ty, None);
        self.ir.name(variable, self.input.text(param.name));
        self.shader.payloads.push(Payload { class, ty: param.ty, variable });
        let read_only = matches!(class, StorageClass::HitAttributeKHR | StorageClass::TaskPayloadWorkgroupEXT);
        Pointer { read_only, ..self.variable_pointer(variable) }
    }

    fn run_shader(&mut self, main: &Callee, patch_function: Option<&Callee>) {
        if self.keeps_interface() {
            self.keep_all_varyings();
        }
        match self.stage() {
            Stage::Hull => self.run_hull_shader(main, patch_function),
            Stage::Pixel if self.facts.has(Fact::Interlock) => {
                self.add_interlock_mode();
                self.ir.effect(Op::BeginInvocationInterlockEXT, Id::NONE, &[]);
                self.run_function(main, None);
                self.ir.effect(Op::EndInvocationInterlockEXT, Id::NONE, &[]);
            }
            _ => self.run_function(main, None),
        }
        // An amplification shader has to end in a dispatch, so one that reaches its end dispatches nothing.
        if self.stage() == Stage::Amplification && self.ir.is_reachable() {
            let zero = Ref(self.ir.uint(0));
            self.ir.terminate(Op::EmitMeshTasksEXT, &[zero; 3]);
        }
    }

    /// Each invocation gives one control point. When all have, the first runs the patch-constant function.
    fn run_hull_shader(&mut self, main: &Callee, patch_function: Option<&Callee>) {
        let invocation = self.read_builtin(BuiltIn::InvocationId, TypeId::UINT);
        self.run_function(main, Some(invocation));
        let Some(patch_function) = patch_function else { return };
        // Only in the Vulkan memory model does the barrier have to say that it orders the outputs.
        let (memory_scope, semantics) = if self.facts.has(Fact::VulkanMemoryModel) {
            (Scope::Workgroup, MemorySemantics::ACQUIRE_RELEASE | MemorySemantics::OUTPUT_MEMORY)
        } else {
            (Scope::Invocation, MemorySemantics::empty())
        };
        let operands =
            [Scope::Workgroup as u32, memory_scope as u32, semantics.bits()].map(|word| Ref(self.ir.uint(word)));
        self.ir.effect(Op::ControlBarrier, Id::NONE, &operands);
        let is_first = self.ir.with_number(Op::IEqual, invocation, 0.0);
        self.when(is_first, &mut |this| {
            // In Direct3D it is a shader of its own, which sees nothing that a control point has written to a static.
            this.initialize_globals(&[patch_function.function]);
            this.run_function(patch_function, None);
        });
    }

    /// `vertex` is the control point whose outputs a hull shader writes.
    fn run_function(&mut self, callee: &Callee, vertex: Option<Id>) {
        let function = &self.program[callee.function];
        let mut passed = Vec::new();
        let mut outputs = Vec::new();
        for (param, argument) in function.params().iter().zip(&callee.arguments) {
            self.ir.span = param.span;
            passed.push(self.pass_port(param, argument, &mut outputs));
        }
        self.ir.span = function.span;
        let result = self.inline(callee.function, passed);
        if let Some(node) = callee.result {
            self.write_varying(node, function.result, vertex, &result);
        }
        for Output { slot, node } in outputs {
            let value = self.load(&slot.place, slot.ty);
            self.write_varying(node, slot.ty, vertex, &value);
        }
    }

    fn pass_port<'a>(&mut self, param: &Variable, argument: &Argument<'a>, outputs: &mut Vec<Output<'a>>) -> Passed {
        match *argument {
            Argument::Uniform(value) => Passed::Value(self.eval(value)),
            Argument::Direct(Place::Value(ref value)) => Passed::Value(value.clone()),
            Argument::Direct(ref place) if param.direction() == Direction::In && param.written => {
                Passed::Value(self.load(place, param.ty))
            }
            Argument::Direct(ref place) => Passed::Reference(place.clone()),
            Argument::Copied { input, output } => {
                let value = match input {
                    Some(node) => self.read_varying(node, param.ty, None),
                    None => Value::Undefined,
                };
                let Some(node) = output else { return Passed::Value(value) };
                let place = Place::Slot(self.slots.push(Value::Undefined, param.ty), Vec::new());
                outputs.push(Output { slot: TypedPlace { place: place.clone(), ty: param.ty }, node });
                Passed::Copied { value, destination: TypedPlace { place, ty: param.ty } }
            }
        }
    }

    fn keeps_interface(&self) -> bool {
        self.options.unoptimized || self.options.preserve_interface
    }

    /// Keeps every varying in the module, except those that may not be read.
    fn keep_all_varyings(&mut self) {
        for (id, varying) in self.shader.signature.varyings.entries() {
            let is_mesh_output = varying.is_output() && self.stage() == Stage::Mesh;
            if !is_mesh_output && !varying.is_legacy_position {
                self.keep_variable(self.shader.variables[id]);
            }
        }
    }

    /// Outputs stay in the interface even if they are never written, since the next stage may declare them.
    fn kept_variables(&self) -> Vec<Id> {
        let mut kept = Vec::new();
        for (id, varying) in self.shader.signature.varyings.entries() {
            if varying.is_output() && varying.builtin() != Some(BuiltIn::FragDepth) {
                kept.push(self.shader.variables[id]);
            }
        }
        for payload in &self.shader.payloads {
            if payload.class != StorageClass::TaskPayloadWorkgroupEXT || self.keeps_interface() {
                kept.push(payload.variable);
            }
        }
        kept
    }
}
