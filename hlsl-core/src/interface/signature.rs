//! Connects each parameter of an entry point, and its result, to the pipeline.

use std::rc::Rc;

use spirv::{BuiltIn, StorageClass};

use super::Health;
use super::flatten::{Flattener, Origin};
use super::modes::{self, ExecutionMode};
use super::point::Point;
use super::semantic::Meaning;
use super::varying::{Declaration, Node, Varying, VaryingId};
use crate::Stage;
use crate::collect::CollectVec;
use crate::diagnostic::{Code, Reports};
use crate::handle::Table;
use crate::input::Input;
use crate::sort;
use crate::source::Span;
use crate::syntax::ast::Modifiers;
use crate::typed::{Direction, EntryPoint, ExprId, Function, FunctionId, Variable};
use crate::types::{Object, Scalar, Type, TypeId, Types};

/// How one entry point meets the pipeline.
pub struct Signature<'p> {
    pub entry: &'p EntryPoint,
    /// Its name in the module.
    pub name: &'p str,
    /// Where its function is declared.
    pub span: Span,
    pub ports: Ports,
    /// Those of a hull shader's patch-constant function.
    pub patch_ports: Option<Ports>,
    /// Its inputs and outputs, those of the patch-constant function included.
    pub varyings: Table<VaryingId, Varying<'p>>,
    pub builtin_arrays: Vec<BuiltinArray>,
    /// What its stage and its attributes ask for, except the workgroup's size, which may be specialized.
    pub modes: Vec<ExecutionMode>,
}

/// What one function's parameters and result are connected to.
pub struct Ports {
    pub function: FunctionId,
    /// One for each parameter.
    pub params: Vec<Port>,
    pub result: Option<Rc<Node>>,
}

/// What a parameter is connected to.
pub enum Port {
    /// A `uniform` parameter, with its value.
    Uniform(ExprId),
    /// It is read from `input` before the function runs, and written to `output` afterwards.
    Plain { input: Option<Rc<Node>>, output: Option<Rc<Node>> },
    /// A patch, or the primitive that a geometry shader takes. The node is that of one vertex.
    Vertices(Rc<Node>),
    /// A geometry shader's stream. It has a number where there are several.
    Stream { vertex: Rc<Node>, number: Option<u32> },
    /// A mesh shader's `vertices`, `primitives` or `indices`. The node is that of one element.
    MeshOutput(Rc<Node>),
    /// A block of data from another shader: a payload, or the attributes of a hit.
    Incoming(StorageClass),
}

/// A built-in array that several varyings can share, as `SV_ClipDistance0` and `SV_ClipDistance1` do.
pub struct BuiltinArray {
    pub builtin: BuiltIn,
    pub scalar: Scalar,
    pub length: u32,
    /// In the order of their semantics' indices. There is at least one.
    pub members: Vec<VaryingId>,
}

impl<'p> Signature<'p> {
    /// Works out an entry point's varyings and modes. `name` is what the module calls it.
    pub(super) fn of(
        input: Input<'p>,
        entry: &'p EntryPoint,
        name: &'p str,
        health: Health,
        reports: &mut Reports,
    ) -> Self {
        let modes = if health == Health::Sound { modes::of(input, entry, reports) } else { Vec::new() };
        let function = &input.program[entry.function];
        let mut connector = Connector {
            input,
            entry,
            function,
            origin: Origin::EntryPoint,
            flattener: Flattener::new(input, entry, health, reports),
        };
        let ports = connector.ports(entry.function, Origin::EntryPoint);
        let patch_ports = entry.patch_function.map(|id| connector.ports(id, Origin::PatchFunction));
        let mut varyings = connector.flattener.varyings;
        let builtin_arrays = pack_builtin_arrays(&input.program.types, &mut varyings);
        Self { entry, name, span: function.span, ports, patch_ports, varyings, builtin_arrays, modes }
    }

    /// An exported function meets its caller, and nothing of the pipeline.
    pub(super) fn of_export(input: Input<'p>, entry: &'p EntryPoint) -> Self {
        let function = &input.program[entry.function];
        Self {
            entry,
            name: input.text(function.name),
            span: function.span,
            ports: Ports { function: entry.function, params: Vec::new(), result: None },
            patch_ports: None,
            varyings: Table::default(),
            builtin_arrays: Vec::new(),
            modes: Vec::new(),
        }
    }
}

/// Finds the ports of an entry point's functions.
struct Connector<'p, 'r> {
    input: Input<'p>,
    entry: &'p EntryPoint,
    /// The function whose ports are being found.
    function: &'p Function,
    origin: Origin,
    flattener: Flattener<'p, 'r>,
}

impl<'p> Connector<'p, '_> {
    fn ports(&mut self, id: FunctionId, origin: Origin) -> Ports {
        let function = &self.input.program[id];
        self.function = function;
        self.origin = origin;
        let result = self.result();
        let mut params = Vec::with_capacity(function.params().len());
        for position in 0..function.params().len() {
            let uniform = if origin == Origin::EntryPoint { self.entry.uniforms[position] } else { None };
            params.push(match uniform {
                Some(value) => Port::Uniform(value),
                None => self.port(position),
            });
        }
        Ports { function: id, params, result }
    }

    fn result(&mut self) -> Option<Rc<Node>> {
        let function = self.function;
        if function.result == TypeId::VOID {
            return None;
        }
        let point = self.output_point(function.result, function.span)?;
        let declaration = Declaration {
            is_result: true,
            vertices: self.output_vertices(point),
            ..Declaration::new("@return", function.span, &function.annotations, point)
        };
        Some(self.flattener.flatten(function.result, declaration, self.origin))
    }

    fn port(&mut self, position: usize) -> Port {
        let param = &self.function.params()[position];
        let stage = self.entry.stage;
        match (stage, self.input.program.types.get(param.ty)) {
            _ if stage.is_ray_tracing() => self.ray_port(param, position),
            (
                Stage::Hull | Stage::Domain | Stage::Geometry,
                Type::Object(Object::Patch { output, element, length }),
            ) => {
                let point = match stage {
                    Stage::Domain => Point::DomainControlPointIn,
                    Stage::Geometry => Point::GeometryVertexIn,
                    _ if output => Point::HullControlPointOut,
                    _ => Point::HullControlPointIn,
                };
                let origin =
                    if self.origin == Origin::PatchFunction { Origin::PatchFunctionsPatch } else { self.origin };
                let declaration = self.declaration(param, point, Some(length));
                Port::Vertices(self.flattener.flatten(element, declaration, origin))
            }
            (Stage::Geometry, Type::Object(Object::Stream(_, element))) => {
                let number = self.stream_number(position);
                let declaration = Declaration { stream: number, ..self.declaration(param, Point::GeometryOut, None) };
                Port::Stream { vertex: self.flattener.flatten(element, declaration, self.origin), number }
            }
            (Stage::Geometry, Type::Array(element, length)) if param.direction() != Direction::Out => {
                Port::Vertices(self.flatten(element, param, Point::GeometryVertexIn, length))
            }
            (Stage::Mesh, _) if param.has(Modifiers::PAYLOAD) => {
                self.incoming(param, StorageClass::TaskPayloadWorkgroupEXT)
            }
            (Stage::Mesh, Type::Array(element, length)) if param.has(Modifiers::OUT) => {
                Port::MeshOutput(self.mesh_output(param, element, length))
            }
            _ => self.plain_port(param),
        }
    }

    fn plain_port(&mut self, param: &'p Variable) -> Port {
        let mut input = None;
        if param.direction() != Direction::Out {
            input = Some(self.flatten(param.ty, param, self.input_point(), None));
        }
        let mut output = None;
        if param.has(Modifiers::OUT)
            && let Some(point) = self.output_point(param.ty, param.span)
        {
            output = Some(self.flatten(param.ty, param, point, self.output_vertices(point)));
        }
        Port::Plain { input, output }
    }

    fn input_point(&self) -> Point {
        match self.entry.stage {
            Stage::Vertex => Point::VertexIn,
            Stage::Hull => Point::HullIn,
            Stage::Domain => Point::DomainIn,
            Stage::Geometry => Point::GeometryIn,
            Stage::Pixel => Point::PixelIn,
            Stage::Mesh => Point::MeshIn,
            _ => Point::ComputeIn,
        }
    }

    /// The point of the stage's plain outputs. If it has none, the output of type `ty` at `span` is an error.
    fn output_point(&mut self, ty: TypeId, span: Span) -> Option<Point> {
        match self.entry.stage {
            Stage::Vertex => Some(Point::VertexOut),
            Stage::Hull if self.origin == Origin::PatchFunction => Some(Point::PatchConstantOut),
            Stage::Hull => Some(Point::HullControlPointOut),
            Stage::Domain => Some(Point::DomainOut),
            Stage::Geometry => Some(Point::GeometryOut),
            Stage::Pixel => Some(Point::PixelOut),
            stage => {
                if ty != TypeId::ERROR {
                    self.error(span, format!("{} has no such output", stage.a_shader()));
                }
                None
            }
        }
    }

    /// A hull shader gives one control point, but its variables hold them all.
    fn output_vertices(&self, point: Point) -> Option<u32> {
        if point == Point::HullControlPointOut { modes::control_points(&self.function.annotations) } else { None }
    }

    fn stream_number(&self, position: usize) -> Option<u32> {
        let types = &self.input.program.types;
        let count_streams = |params: &[Variable]| {
            params.iter().filter(|param| matches!(types.object(param.ty), Some(Object::Stream(..)))).count() as u32
        };
        let params = self.function.params();
        if count_streams(params) > 1 { Some(count_streams(&params[..position])) } else { None }
    }

    fn mesh_output(&mut self, param: &'p Variable, element: TypeId, length: Option<u32>) -> Rc<Node> {
        let point = if param.has(Modifiers::VERTICES) { Point::MeshVertexOut } else { Point::MeshPrimitiveOut };
        if !param.has(Modifiers::INDICES) {
            return self.flatten(element, param, point, length);
        }
        // A missing or wrong topology is reported with the modes.
        let Some(topology) = modes::mesh_topology(&self.function.annotations) else { return Rc::new(Node::Absent) };
        let count = topology.vertices;
        if !element.numeric().is_some_and(|(scalar, shape)| scalar.is_integer() && shape.len() == count) {
            self.error(param.span, format!("with this topology, each element of `indices` is {count} integers"));
            return Rc::new(Node::Absent);
        }
        let meaning = Meaning::Builtin { builtin: topology.indices, ty: TypeId::lanes(Scalar::U32, count) };
        let declaration = self.declaration(param, point, length);
        self.flattener.add_unnamed(element, declaration, meaning)
    }

    fn ray_port(&mut self, param: &Variable, position: usize) -> Port {
        let class = match (self.entry.stage, position) {
            (Stage::AnyHit | Stage::ClosestHit | Stage::Miss, 0) => StorageClass::IncomingRayPayloadKHR,
            (Stage::AnyHit | Stage::ClosestHit, 1) => StorageClass::HitAttributeKHR,
            (Stage::Callable, 0) => StorageClass::IncomingCallableDataKHR,
            (stage, _) => {
                self.error(param.span, format!("{} has no such parameter", stage.a_shader()));
                return Port::Plain { input: None, output: None };
            }
        };
        self.incoming(param, class)
    }

    fn incoming(&mut self, param: &Variable, class: StorageClass) -> Port {
        if self.input.program.types.contents(param.ty).has_objects {
            self.error(param.span, "resources cannot pass from one shader to another".to_owned());
        }
        Port::Incoming(class)
    }

    fn declaration(&self, param: &'p Variable, point: Point, vertices: Option<u32>) -> Declaration<'p> {
        Declaration { vertices, ..Declaration::new(self.input.text(param.name), param.span, &param.annotations, point) }
    }

    fn flatten(&mut self, ty: TypeId, param: &'p Variable, point: Point, vertices: Option<u32>) -> Rc<Node> {
        let declaration = self.declaration(param, point, vertices);
        self.flattener.flatten(ty, declaration, self.origin)
    }

    fn error(&mut self, span: Span, message: String) {
        self.flattener.reports.error(Code::EntryPoint, span, message);
    }
}

/// Lays the varyings that share a built-in array end to end, and tells each where it starts.
fn pack_builtin_arrays(types: &Types, varyings: &mut Table<VaryingId, Varying>) -> Vec<BuiltinArray> {
    let mut order = Vec::new();
    for (id, varying) in varyings.entries() {
        if let Meaning::Elements { .. } = varying.meaning {
            order.push(id);
        }
    }
    sort::by_key(&mut order, |&id| {
        let varying = &varyings[id];
        (varying.builtin(), varying.is_output(), varying.declaration.stream, varying.semantic.index)
    });

    let mut arrays = Vec::new();
    let share_an_array = |&one: &VaryingId, &other: &VaryingId| {
        varyings[one].builtin() == varyings[other].builtin() && varyings[one].is_output() == varyings[other].is_output()
    };
    let groups = order.chunk_by(share_an_array).collect_vec();
    for members in groups {
        let Meaning::Elements { builtin, scalar, length: fixed_length } = varyings[members[0]].meaning else {
            continue;
        };
        let mut packed_length = 0;
        if fixed_length.is_none() {
            for &id in members {
                varyings[id].first_element = packed_length;
                packed_length += types.contents(varyings[id].ty).leaves as u32;
            }
        }
        let length = fixed_length.unwrap_or(packed_length);
        arrays.push(BuiltinArray { builtin, scalar, length, members: members.to_vec() });
    }
    arrays
}
