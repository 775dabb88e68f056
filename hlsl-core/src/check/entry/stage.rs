//! What a function's attributes and semantics say: whether it is a shader, and of which stage.

use crate::attribute::{Annotations, Attr};
use crate::collect::CollectVec;
use crate::diagnostic::{Code, Reports};
use crate::source::Interner;
use crate::syntax::ast::Modifiers;
use crate::typed::{Direction, Effect, Function, FunctionId, Program, Variable};
use crate::types::{Object, TypeId, Types};
use crate::{Dialect, Stage};

const PIXEL_OUTPUTS: &[&str] =
    &["SV_TARGET", "SV_DEPTH", "SV_DEPTHGREATEREQUAL", "SV_DEPTHLESSEQUAL", "SV_COVERAGE", "SV_STENCILREF"];
const PIXEL_INPUTS: &[&str] = &["SV_POSITION", "SV_ISFRONTFACE", "SV_SAMPLEINDEX"];
const LEGACY_PIXEL_OUTPUTS: &[&str] = &["COLOR", "DEPTH"];
const VERTEX_OUTPUTS: &[&str] = &["SV_POSITION", "POSITION"];
const VERTEX_INPUTS: &[&str] = &["SV_VERTEXID"];

/// The semantics of a signature, in upper case and without their indices.
pub struct Semantics {
    inputs: Vec<String>,
    outputs: Vec<String>,
    /// Every input and output has one.
    pub is_complete: bool,
}

/// Infers the stages of a program's functions.
#[derive(Clone, Copy)]
pub struct StageInference<'p> {
    pub program: &'p Program,
    pub names: &'p Interner,
    pub dialect: Dialect,
}

impl StageInference<'_> {
    /// The stage of a function that is to be an entry point. `None` has been reported.
    pub fn require_stage(&self, id: FunctionId, fallback: Option<Stage>, reports: &mut Reports) -> Option<Stage> {
        let function = &self.program[id];
        let stage = if function.annotations.has(Attr::Shader) {
            stated_stage(function, reports)
        } else {
            self.by_attributes(id).or_else(|| self.by_semantics(id)).or(fallback)
        };
        if stage.is_none() {
            let message = format!("cannot tell the stage of `{}`", self.names.text(function.name));
            reports
                .error(Code::EntryPoint, function.span, message)
                .help("put an attribute such as `[shader(\"pixel\")]` before it, or set the `stage` option");
        }
        stage
    }

    /// Whether a function has a stage's attribute, or semantics all over a signature that is not empty.
    pub fn looks_like_entry(&self, id: FunctionId) -> bool {
        let function = &self.program[id];
        if has_stage_attribute(function) {
            return true;
        }
        // Most functions end here.
        if function.result.is_numeric() && function.annotations.semantic.is_none() {
            return false;
        }
        let Semantics { inputs, outputs, is_complete } = self.semantics(id);
        is_complete && !(inputs.is_empty() && outputs.is_empty())
    }

    fn by_attributes(&self, id: FunctionId) -> Option<Stage> {
        let has = |kind| self.program[id].annotations.has(kind);
        if has(Attr::MaxVertexCount) {
            Some(Stage::Geometry)
        } else if has(Attr::OutputControlPoints) || has(Attr::PatchConstantFunc) {
            Some(Stage::Hull)
        } else if has(Attr::Domain) {
            Some(Stage::Domain)
        } else if has(Attr::EarlyDepthStencil) {
            Some(Stage::Pixel)
        } else if !has(Attr::NumThreads) {
            None
        } else if has(Attr::OutputTopology) {
            Some(Stage::Mesh)
        } else if self.dispatches_meshes(id) {
            Some(Stage::Amplification)
        } else {
            Some(Stage::Compute)
        }
    }

    fn dispatches_meshes(&self, entry: FunctionId) -> bool {
        self.program.reachable(&[entry]).into_iter().any(|id| self.program[id].effects.contains(&Effect::DispatchMesh))
    }

    /// The stage that a function's semantics alone point to.
    pub fn by_semantics(&self, id: FunctionId) -> Option<Stage> {
        let Semantics { inputs, outputs, .. } = self.semantics(id);
        let any_of = |names: &[String], wanted: &[&str]| names.iter().any(|name| wanted.contains(&name.as_str()));
        if any_of(&outputs, PIXEL_OUTPUTS) {
            return Some(Stage::Pixel);
        }
        if any_of(&outputs, VERTEX_OUTPUTS) || any_of(&inputs, VERTEX_INPUTS) {
            return Some(Stage::Vertex);
        }
        let is_pixel = if outputs.is_empty() {
            any_of(&inputs, PIXEL_INPUTS)
        } else {
            self.dialect == Dialect::Legacy && outputs.iter().all(|name| LEGACY_PIXEL_OUTPUTS.contains(&name.as_str()))
        };
        is_pixel.then_some(Stage::Pixel)
    }

    /// The semantics of a function's result, and of its parameters that are not uniform.
    pub fn semantics(&self, id: FunctionId) -> Semantics {
        let function = &self.program[id];
        let mut inputs = Vec::new();
        let mut outputs = Vec::new();
        let mut is_complete =
            function.result == TypeId::VOID || self.collect(function.result, &function.annotations, &mut outputs);
        for param in function.params() {
            if is_uniform_parameter(&self.program.types, param) {
                continue;
            }
            if param.direction() != Direction::Out {
                is_complete &= self.collect(param.ty, &param.annotations, &mut inputs);
            }
            if param.has(Modifiers::OUT) {
                is_complete &= self.collect(param.ty, &param.annotations, &mut outputs);
            }
        }
        Semantics { inputs, outputs, is_complete }
    }

    /// Returns whether everything in the type has a semantic.
    fn collect(&self, ty: TypeId, annotations: &Annotations, into: &mut Vec<String>) -> bool {
        if let Some(semantic) = annotations.semantic {
            let name = self.names.text(semantic.symbol).trim_end_matches(|last: char| last.is_ascii_digit());
            into.push(name.to_ascii_uppercase());
            return true;
        }
        let types = &self.program.types;
        let ty = types.innermost(ty);
        if let Some(Object::Patch { element, .. } | Object::Stream(_, element)) = types.object(ty) {
            return self.collect(element, annotations, into);
        }
        let Some(structure) = types.structure(ty) else { return false };
        let mut is_complete = true;
        for field in &structure.fields {
            is_complete &= self.collect(field.ty, &field.annotations, into);
        }
        is_complete
    }
}

/// The stage that a `[shader]` attribute names. A name that is no stage's is reported.
pub fn stated_stage(function: &Function, reports: &mut Reports) -> Option<Stage> {
    let attribute = function.annotations.get(Attr::Shader)?;
    let name = attribute.text(0)?.to_ascii_lowercase();
    let stage = Stage::from_name(&name);
    if stage.is_none() {
        let stages = Stage::ALL.iter().map(|stage| stage.name()).collect_vec();
        reports
            .error(Code::InvalidAttribute, attribute.span, format!("`{name}` is not a stage of Vulkan's pipelines"))
            .help(format!("the stages are {}", stages.join(", ")));
    }
    stage
}

/// Whether a function has an attribute that only a shader has.
pub fn has_stage_attribute(function: &Function) -> bool {
    const KINDS: [Attr; 5] =
        [Attr::Shader, Attr::NumThreads, Attr::MaxVertexCount, Attr::Domain, Attr::EarlyDepthStencil];
    let attributes = &function.annotations.attributes;
    !attributes.is_empty() && attributes.iter().any(|attribute| KINDS.contains(&attribute.kind))
}

/// Whether a parameter of a shader is set by the host: it says `uniform`, or is a resource.
pub fn is_uniform_parameter(types: &Types, param: &Variable) -> bool {
    let object = types.object(types.innermost(param.ty));
    param.has(Modifiers::UNIFORM)
        || object.is_some_and(|object| object.register_class().is_some() || object == Object::Effect)
}
