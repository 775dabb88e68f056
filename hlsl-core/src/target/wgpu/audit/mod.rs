//! Refuses what wgpu cannot do. Only what is listed as fine gets through, since inline SPIR-V can be anything.

mod browser;
mod code;
mod declarations;

use spirv::{BuiltIn, Capability, Decoration, ExecutionMode, ExecutionModel, Op, StorageClass};

use super::refusal::{FOR_VULKAN, FOR_WGSL, Refusals, Verdict, refuse};
use super::{Survey, image, interface, is_only_a_hint};
use crate::Target;
use crate::diagnostic::{Code, Reports};
use crate::ir::{EntryPoint, Id, Liveness, Module, Operand};
use crate::source::Span;
use crate::target::{Features, Input};

/// The capabilities that naga takes.
#[rustfmt::skip]
const CAPABILITIES: &[Capability] = {
    use Capability::*;
    &[
        Shader, ClipDistance, SampleRateShading, DerivativeControl, ImageQuery, Sampled1D, Image1D, SampledCubeArray,
        StorageImageExtendedFormats, Int16, Int64, Int64Atomics, Float16, Float64, Geometry, MultiView,
        StorageBuffer16BitAccess, UniformAndStorageBuffer16BitAccess, GroupNonUniform, GroupNonUniformVote,
        GroupNonUniformArithmetic, GroupNonUniformBallot, GroupNonUniformShuffle, GroupNonUniformShuffleRelative,
        RuntimeDescriptorArray, FragmentBarycentricKHR,
    ]
};

/// Those that stand for what naga reads only from WGSL.
#[rustfmt::skip]
const WGSL_CAPABILITIES: &[Capability] = {
    use Capability::*;
    &[
        DemoteToHelperInvocation, GroupNonUniformQuad, RayQueryKHR, RayTraversalPrimitiveCullingKHR, MeshShadingEXT,
        StorageBufferArrayNonUniformIndexing, StorageImageArrayNonUniformIndexing,
    ]
};

/// The extensions that naga takes.
const EXTENSIONS: &[&str] = &["SPV_EXT_descriptor_indexing", "SPV_KHR_fragment_shader_barycentric"];

/// Those that stand for what naga reads only from WGSL.
const WGSL_EXTENSIONS: &[&str] = &["SPV_EXT_demote_to_helper_invocation", "SPV_KHR_ray_query", "SPV_EXT_mesh_shader"];

/// The decorations that WGSL has a form for, or that change nothing there.
#[rustfmt::skip]
const WGSL_DECORATIONS: &[Decoration] = {
    use Decoration::*;
    &[
        RelaxedPrecision, SpecId, Block, RowMajor, ColMajor, ArrayStride, MatrixStride, Offset, BuiltIn, NoPerspective,
        Flat, Centroid, Sample, Invariant, Coherent, NonWritable, NonReadable, Location, Index, Binding, DescriptorSet,
        NoContraction, NonUniform, PerPrimitiveEXT, PerVertexKHR, InputAttachmentIndex, Restrict, Aliased, AliasedPointer,
    ]
};

struct Audit<'a> {
    module: &'a Module,
    survey: &'a Survey,
    entry: &'a EntryPoint,
    target: Target,
    /// It has a position, or an output that stands for one.
    has_position: bool,
}

/// Records a refusal for each live part of a module that cannot be rewritten.
pub fn audit(module: &Module, live: &Liveness, survey: &Survey, input: Input, refusals: &mut Refusals) {
    let target = input.options.target;
    let has_position =
        survey.builtin(BuiltIn::Position).or(interface::stand_in_position(module, survey, input)).is_some();
    let audit = Audit { module, survey, entry: &module.entry_points[0], target, has_position };
    let is_for_browsers = target == Target::WebGpu;
    let mut verdict = audit.entry_point(live);
    if is_for_browsers {
        verdict = verdict.and(audit.stage_in_browsers());
    }
    if verdict.is_err() {
        return refusals.record(audit.entry.function, verdict);
    }
    let mut refused_declarations = Vec::new();
    for &id in module.globals.iter().filter(|&&id| live.has(id)) {
        let mut verdict = audit.declaration(id, live);
        if is_for_browsers {
            verdict = verdict.and(audit.declaration_in_browsers(id));
        }
        if verdict.is_err() {
            refused_declarations.push(id);
        }
        refusals.record(id, verdict);
    }
    let depth_textures = image::images_in(module, survey, image::COMPARISONS);
    for &id in &survey.code {
        let mut is_depth = false;
        if let Some(&Operand::Ref(subject)) = module.operands(id).first() {
            let variable = module.handle_root(module.root(subject));
            // One error for a variable is enough.
            if refused_declarations.contains(&variable) {
                continue;
            }
            is_depth = depth_textures.contains(&variable);
        }
        let mut verdict = audit.instruction(id, is_depth);
        if is_for_browsers {
            verdict = verdict.and(audit.instruction_in_browsers(id));
        }
        refusals.record(id, verdict);
    }
}

/// Reports what the rewritten module still needs, and no single instruction is to blame for.
pub fn check_features(features: &Features, target: Target, span: Span, reports: &mut Reports) {
    let has_capability =
        |it: &Capability| CAPABILITIES.contains(it) || (target.is_wgsl() && WGSL_CAPABILITIES.contains(it));
    let has_extension = |it: &str| EXTENSIONS.contains(&it) || (target.is_wgsl() && WGSL_EXTENSIONS.contains(&it));
    let capability = features.capabilities.iter().find(|capability| !has_capability(capability));
    let extension = features.extensions.iter().find(|extension| !has_extension(extension));
    let name = match (capability, extension) {
        (Some(capability), _) => format!("{capability:?}"),
        (None, Some(extension)) => extension.clone(),
        (None, None) => return,
    };
    reports.error(Code::Wgpu, span, format!("wgpu has no `{name}`, which this shader needs")).help(FOR_VULKAN);
}

impl Audit<'_> {
    fn entry_point(&self, live: &Liveness) -> Verdict {
        if self.module.entry_points.len() != 1 {
            return refuse("libraries", "compile each entry point by itself");
        }
        self.stage()?;
        self.blend_sources()?;
        if !self.entry.modes.iter().all(|mode| is_read(mode) || is_of_meshes(mode) || is_only_a_hint(mode)) {
            return refuse("such execution mode as this shader's attributes, outputs or resources need", FOR_VULKAN);
        }
        for annotation in &self.module.annotations {
            let is_unread = matches!(annotation.op, Op::DecorateId | Op::DecorateString | Op::MemberDecorateString);
            if is_unread && live.has(annotation.target) {
                return refuse("decorations with strings or ids", FOR_VULKAN);
            }
            let decoration = match annotation.op {
                Op::Decorate => annotation.operands[0],
                Op::MemberDecorate => annotation.operands[1],
                _ => continue,
            };
            let is_known = WGSL_DECORATIONS.iter().any(|&known| known as u32 == decoration.word());
            if self.target.is_wgsl() && !is_known && live.has(annotation.target) {
                return refuse("such decoration as this shader's attributes ask for", FOR_VULKAN);
            }
        }
        Ok(())
    }

    fn stage(&self) -> Verdict {
        use ExecutionModel::*;
        match self.entry.model {
            MeshEXT | TaskEXT if !self.target.is_wgsl() => refuse("way to take this stage from SPIR-V", FOR_WGSL),
            MeshEXT if !self.has_position => {
                refuse("mesh shader without a position", "give an output the semantic `SV_Position`")
            }
            MeshEXT if self.has_mode(ExecutionMode::OutputPoints) => refuse("meshes of points", "make triangles"),
            Vertex if !self.has_position => {
                refuse("vertex shader without a position", "give an output the semantic `SV_Position`")
            }
            Vertex | Fragment | GLCompute | MeshEXT | TaskEXT => Ok(()),
            Geometry => refuse("geometry shaders", "draw instances, or make the vertices in a compute shader"),
            TessellationControl | TessellationEvaluation => {
                refuse("tessellation", "make the vertices in a compute shader")
            }
            _ => refuse("way to take this stage", FOR_VULKAN),
        }
    }

    fn has_mode(&self, wanted: ExecutionMode) -> bool {
        self.entry.modes.iter().any(|mode| mode[0].word() == wanted as u32)
    }

    /// A shader with a second source for blending has just two outputs with a location, which are alike.
    fn blend_sources(&self) -> Verdict {
        if !interface::is_dual_source(self.survey) {
            return Ok(());
        }
        let module = self.module;
        let location = |variable: Id| self.survey.decoration(variable, Decoration::Location);
        let mut outputs = self.survey.variables.clone();
        outputs.retain(|&it| module.storage_class(it) == Some(StorageClass::Output) && location(it).is_some());
        let index = |variable: Id| self.survey.decoration(variable, Decoration::Index).unwrap_or(0);
        if let [one, other] = outputs[..]
            && [location(one), location(other)] == [Some(0); 2]
            && index(one) ^ index(other) == 1
            && index(one).min(index(other)) == 0
            && module.pointee(one) == module.pointee(other)
        {
            return Ok(());
        }
        refuse("such sources for a blend", "write two outputs of one type at location 0, with the indices 0 and 1")
    }

    /// Whether the shader may depend on which lane an invocation has.
    fn lane_order(&self) -> Verdict {
        if self.entry.model == ExecutionModel::Vertex {
            return refuse("lane indices in a vertex shader", "use `WavePrefixSum(1)`");
        }
        // A size that is known is rewritten as one row.
        let module = self.module;
        let may_have_rows = |&size: &Id| {
            self.survey.decoration(size, Decoration::BuiltIn) == Some(BuiltIn::WorkgroupSize as u32)
                && module.references(size).skip(1).any(|side| module.value(side) != Some(1))
        };
        if module.globals.iter().any(may_have_rows) {
            let help = "use `[numthreads(n, 1, 1)]`, and work out the position from `SV_GroupIndex`";
            return refuse("lane indices or quads in a workgroup of several rows whose size is specialised", help);
        }
        Ok(())
    }
}

/// Whether naga reads an execution mode.
fn is_read(mode: &[Operand]) -> bool {
    use ExecutionMode::*;
    matches!(
        ExecutionMode::from_u32(mode[0].word()),
        Some(EarlyFragmentTests | DepthReplacing | OriginUpperLeft | LocalSize)
    )
}

/// Whether a mode says what a mesh shader makes.
fn is_of_meshes(mode: &[Operand]) -> bool {
    use ExecutionMode::*;
    let kind = ExecutionMode::from_u32(mode[0].word());
    matches!(kind, Some(OutputVertices | OutputPrimitivesEXT | OutputLinesEXT | OutputTrianglesEXT))
}

fn refuse_buffer_pointers() -> Verdict {
    refuse("buffer pointers", "bind the buffer")
}
