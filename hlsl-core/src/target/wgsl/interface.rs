//! The head of the entry point: its stage, a parameter for each input, and a struct of the outputs.

use spirv::{BuiltIn, Decoration, ExecutionMode, ExecutionModel, Op, StorageClass};

use super::Writer;
use super::expression::Expr;
use super::memory::{Shape, Variable};
use super::names::Namespace;
use crate::collect::CollectVec;
use crate::ir::{Id, Operand};
use crate::target::wgpu::{FOR_VULKAN, refuse};
use crate::types::Scalar;

/// A built-in, with its name and with the extension that it needs.
#[rustfmt::skip]
const BUILTINS: &[(BuiltIn, &str, Option<&str>)] = {
    use BuiltIn::*;
    &[
        (Position, "position", None), (FragCoord, "position", None),
        (VertexIndex, "vertex_index", None), (InstanceIndex, "instance_index", None), (ViewIndex, "view_index", None),
        (ClipDistance, "clip_distances", Some("clip_distances")),
        (FrontFacing, "front_facing", None), (FragDepth, "frag_depth", None),
        (PrimitiveId, "primitive_index", Some("primitive_index")),
        (BaryCoordKHR, "barycentric", None), (BaryCoordNoPerspKHR, "barycentric_no_perspective", None),
        (SampleId, "sample_index", None), (SampleMask, "sample_mask", None),
        (GlobalInvocationId, "global_invocation_id", None), (LocalInvocationId, "local_invocation_id", None),
        (LocalInvocationIndex, "local_invocation_index", None),
        (WorkgroupId, "workgroup_id", None), (NumWorkgroups, "num_workgroups", None),
        (NumSubgroups, "num_subgroups", None), (SubgroupId, "subgroup_id", None),
        (SubgroupSize, "subgroup_size", None), (SubgroupLocalInvocationId, "subgroup_invocation_id", None),
        (CullPrimitiveEXT, "cull_primitive", None), (PrimitivePointIndicesEXT, "point_index", None),
        (PrimitiveLineIndicesEXT, "line_indices", None), (PrimitiveTriangleIndicesEXT, "triangle_indices", None),
    ]
};

/// An input or an output.
struct Varying {
    variable: Id,
    /// Each is followed by a space.
    attributes: String,
    name: String,
    /// The module declares it as an array of one element.
    is_wrapped: bool,
}

impl Writer<'_> {
    /// Declares the inputs and outputs. Returns the text from the function's attributes to its result type.
    pub(super) fn signature(&mut self, name: &str) -> String {
        let module = self.module;
        let mut parameters = String::new();
        let mut outputs = Vec::new();
        for &variable in &self.survey.variables {
            self.current = variable;
            match module.storage_class(variable) {
                Some(StorageClass::Input) => {
                    let input = self.varying(variable);
                    parameters += &format!("\n    {},", self.parameter(&input));
                }
                Some(StorageClass::Output) => outputs.push(self.varying(variable)),
                _ => {}
            }
        }
        if !parameters.is_empty() {
            parameters.push('\n');
        }
        self.current = module.entry_points[0].function;
        let mut result = String::new();
        let stage = match module.entry_points[0].model {
            ExecutionModel::MeshEXT => self.mesh_stage(&outputs),
            ExecutionModel::TaskEXT => {
                result = " -> @builtin(mesh_task_size) vec3u".to_owned();
                self.task_stage()
            }
            ExecutionModel::GLCompute => format!("@compute {}", self.workgroup_size()),
            model => {
                result = self.declare_result(name, &outputs);
                match self.mode(ExecutionMode::EarlyFragmentTests) {
                    _ if model == ExecutionModel::Vertex => "@vertex".to_owned(),
                    Some(_) => "@fragment @early_depth_test(force)".to_owned(),
                    None => "@fragment".to_owned(),
                }
            }
        };
        format!("{stage}\nfn {name}({parameters}){result}")
    }

    /// The operands of one of the entry point's modes, if it has that.
    fn mode(&self, wanted: ExecutionMode) -> Option<Vec<u32>> {
        let mode = self.module.entry_points[0].modes.iter().find(|mode| mode[0] == Operand::Literal(wanted as u32))?;
        Some(mode[1..].iter().map(|operand| operand.word()).collect_vec())
    }

    fn workgroup_size(&mut self) -> String {
        let sizes = self.mode(ExecutionMode::LocalSize).unwrap_or_default();
        let mut sizes = sizes.iter().map(u32::to_string).collect_vec();
        let module = self.module;
        let is_specialized_size = |&&id: &&Id| module.op(id) == Op::SpecConstantComposite && self.live.has(id);
        if let Some(&specialized) = module.globals.iter().find(is_specialized_size) {
            for (text, size) in sizes.iter_mut().zip(module.references(specialized)) {
                // That operation only changes the sign.
                let constant = if module.op(size) == Op::SpecConstantOp { module.operand(size, 1) } else { size };
                *text = self.value_as(constant, Scalar::U32).to_string();
            }
        }
        format!("@workgroup_size({})", sizes.join(", "))
    }

    fn varying(&mut self, variable: Id) -> Varying {
        let has = |decoration| self.survey.decoration(variable, decoration).is_some();
        let source_name = self.source_names.get(variable);
        let Some(builtin) = self.survey.decoration(variable, Decoration::BuiltIn) else {
            let name = source_name.unwrap_or("value").to_owned();
            return Varying { variable, attributes: self.location_attributes(variable), name, is_wrapped: false };
        };
        let invariant = if has(Decoration::Invariant) { "@invariant " } else { "" };
        let mut name = "";
        match BUILTINS.iter().find(|&&(listed, ..)| listed as u32 == builtin) {
            Some(&(_, listed, extension)) => {
                name = listed;
                if let Some(extension) = extension {
                    self.enable(extension);
                }
            }
            None => self.refuse(refuse("such system value", FOR_VULKAN)),
        }
        if name.contains("subgroup") {
            self.enable_waves();
        }
        Varying {
            variable,
            attributes: format!("@builtin({name}) {invariant}"),
            name: source_name.unwrap_or(name).to_owned(),
            is_wrapped: builtin == BuiltIn::SampleMask as u32,
        }
    }

    fn location_attributes(&mut self, variable: Id) -> String {
        let survey = self.survey;
        let has = |decoration| survey.decoration(variable, decoration).is_some();
        let Some(location) = survey.decoration(variable, Decoration::Location) else {
            self.refuse(refuse("inputs or outputs without a location", "give it one with `[[vk::location]]`"));
            return String::new();
        };
        let mut attributes = format!("@location({location}) ");
        if let Some(source) = survey.decoration(variable, Decoration::Index) {
            self.enable("dual_source_blending");
            attributes += &format!("@blend_src({source}) ");
        }
        if has(Decoration::PerPrimitiveEXT) {
            self.enable("wgpu_mesh_shader");
            attributes += "@per_primitive ";
        }
        let kind = if has(Decoration::NoPerspective) { "linear" } else { "perspective" };
        if has(Decoration::Flat) || has(Decoration::PerPrimitiveEXT) {
            attributes += "@interpolate(flat) ";
        } else if has(Decoration::Sample) {
            attributes += &format!("@interpolate({kind}, sample) ");
        } else if has(Decoration::Centroid) {
            attributes += &format!("@interpolate({kind}, centroid) ");
        } else if has(Decoration::NoPerspective) {
            attributes += "@interpolate(linear) ";
        }
        attributes
    }

    /// The declaration of a varying as `name`, with the type that it has for one vertex.
    fn declaration(&mut self, varying: &Varying, name: &str, is_element: bool) -> String {
        let mut ty = self.module.pointee(varying.variable);
        if is_element {
            ty = self.module.member_type(ty, 0);
        }
        format!("{}{name}: {}", varying.attributes, self.value_type(ty))
    }

    /// A built-in counts as uniform only while it is read from a parameter of its own.
    fn parameter(&mut self, input: &Varying) -> String {
        let name = self.names.claim(&input.name);
        self.bind(input, Expr::primary(&name));
        self.declaration(input, &name, input.is_wrapped)
    }

    fn bind(&mut self, varying: &Varying, name: Expr) {
        let shape = if varying.is_wrapped { Shape::Unwrapped } else { Shape::Same };
        self.variables.insert(varying.variable, Variable { shape, ..Variable::plain(name) });
    }

    /// Declares the variable that is returned. Returns the text of the result type.
    fn declare_result(&mut self, entry_name: &str, outputs: &[Varying]) -> String {
        if outputs.is_empty() {
            return String::new();
        }
        let result = Expr::primary(self.names.claim("output"));
        let mut scope = Namespace::default();
        let mut members = Vec::new();
        for output in outputs {
            let member = scope.claim_member(&output.name);
            members.push(self.declaration(output, &member, output.is_wrapped));
            self.bind(output, result.member(&member));
        }
        let ty = self.declare_struct(&format!("{entry_name}_output"), &members);
        self.line(&format!("var {result}: {ty};"));
        self.result = Some(result);
        format!(" -> {ty}")
    }

    /// The name of the payload's variable, if the shader has one.
    fn payload(&self) -> Option<Expr> {
        let is_payload =
            |&&variable: &&Id| self.module.storage_class(variable) == Some(StorageClass::TaskPayloadWorkgroupEXT);
        Some(self.variables[self.survey.variables.iter().find(is_payload)?].name.clone())
    }

    fn task_stage(&mut self) -> String {
        self.enable("wgpu_mesh_shader");
        self.result = Some(Expr::primary("vec3u()"));
        let payload = self.payload().unwrap_or_else(|| {
            let name = self.names.claim("payload");
            self.globals += &format!("var<task_payload> {name}: u32;\n");
            Expr::primary(name)
        });
        format!("@task @payload({payload}) {}", self.workgroup_size())
    }

    /// A mesh shader's outputs are members of the vertices and the primitives in one `workgroup` variable.
    fn mesh_stage(&mut self, outputs: &[Varying]) -> String {
        self.enable("wgpu_mesh_shader");
        let mesh = Expr::primary(self.names.claim("mesh"));
        let (primitive, vertex): (Vec<_>, Vec<_>) = outputs.iter().partition(|output| self.is_per_primitive(output));
        let members = [
            self.mesh_array(&mesh, "vertices", ExecutionMode::OutputVertices, &vertex),
            self.mesh_array(&mesh, "primitives", ExecutionMode::OutputPrimitivesEXT, &primitive),
            "@builtin(vertex_count) vertex_count: u32".to_owned(),
            "@builtin(primitive_count) primitive_count: u32".to_owned(),
        ];
        let ty = self.declare_struct("Mesh", &members);
        self.globals += &format!("var<workgroup> {mesh}: {ty};\n");
        let payload = self.payload().map(|name| format!("@payload({name}) ")).unwrap_or_default();
        let stage = format!("@mesh({mesh}) {payload}{}", self.workgroup_size());
        self.mesh = Some(mesh);
        stage
    }

    fn is_per_primitive(&self, output: &Varying) -> bool {
        let builtin = self.survey.decoration(output.variable, Decoration::BuiltIn).unwrap_or(0);
        let indices = BuiltIn::PrimitivePointIndicesEXT as u32..=BuiltIn::PrimitiveTriangleIndicesEXT as u32;
        indices.contains(&builtin) || self.survey.decoration(output.variable, Decoration::PerPrimitiveEXT).is_some()
    }

    /// The declaration of the member `array` of a mesh, whose length is the operand of a mode.
    fn mesh_array(&mut self, mesh: &Expr, array: &str, length: ExecutionMode, outputs: &[&Varying]) -> String {
        let mut scope = Namespace::default();
        let mut members = Vec::new();
        for output in outputs {
            let member = scope.claim_member(&output.name);
            members.push(self.declaration(output, &member, true));
            let variable = Variable { shape: Shape::InMember(member), ..Variable::plain(mesh.member(array)) };
            self.variables.insert(output.variable, variable);
        }
        let element = self.declare_struct(&format!("Mesh_{array}"), &members);
        let length = self.mode(length).and_then(|operands| operands.first().copied()).unwrap_or(1);
        format!("@builtin({array}) {array}: array<{element}, {length}>")
    }

    /// Writes an `OpSetMeshOutputsEXT`.
    pub(super) fn set_mesh_counts(&mut self, id: Id) {
        let Some(mesh) = self.mesh.clone() else { return self.refuse_operation() };
        for (position, member) in ["vertex_count", "primitive_count"].into_iter().enumerate() {
            let count = self.value_as(self.module.operand(id, position), Scalar::U32);
            self.statement(&format!("{} = {count};", mesh.member(member)));
        }
    }
}
