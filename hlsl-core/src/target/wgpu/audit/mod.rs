//! Refuses what wgpu cannot do. Only what is listed as fine gets through, since inline SPIR-V can be anything.

mod code;
mod declarations;

use spirv::{BuiltIn, Capability, ExecutionMode, ExecutionModel, Op};

use super::refusal::{FOR_VULKAN, Refusals, Verdict, refuse};
use super::{Survey, image, is_only_a_hint};
use crate::diagnostic::{Code, Reports};
use crate::ir::{EntryPoint, Liveness, Module, Operand};
use crate::source::Span;
use crate::target::Features;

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

/// The extensions that naga takes.
const EXTENSIONS: &[&str] = &["SPV_EXT_descriptor_indexing", "SPV_KHR_fragment_shader_barycentric"];

struct Audit<'a> {
    module: &'a Module,
    survey: &'a Survey,
    entry: &'a EntryPoint,
}

/// Records a refusal for each live part of a module that cannot be rewritten.
pub fn audit(module: &Module, live: &Liveness, survey: &Survey, refusals: &mut Refusals) {
    let audit = Audit { module, survey, entry: &module.entry_points[0] };
    let verdict = audit.entry_point(live);
    if verdict.is_err() {
        return refusals.record(audit.entry.function, verdict);
    }
    let mut refused_declarations = Vec::new();
    for &id in module.globals.iter().filter(|&&id| live.has(id)) {
        let verdict = audit.declaration(id);
        if verdict.is_err() {
            refused_declarations.push(id);
        }
        refusals.record(id, verdict);
    }
    let depth_textures = image::images_in(module, survey, image::COMPARISONS);
    for &id in &survey.code {
        let mut is_depth = false;
        if let Some(&Operand::Ref(subject)) = module.operands(id).first() {
            let variable = image::handle_variable(module, module.root(subject));
            // One error for a variable is enough.
            if refused_declarations.contains(&variable) {
                continue;
            }
            is_depth = depth_textures.contains(&variable);
        }
        refusals.record(id, audit.instruction(id, is_depth));
    }
}

/// Reports what the rewritten module still needs, and no single instruction is to blame for.
pub fn check_features(features: &Features, span: Span, reports: &mut Reports) {
    let capability = features.capabilities.iter().find(|capability| !CAPABILITIES.contains(capability));
    let extension = features.extensions.iter().find(|extension| !EXTENSIONS.contains(&extension.as_str()));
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
        if !self.entry.modes.iter().all(|mode| is_read(mode) || is_only_a_hint(mode)) {
            return refuse("such execution mode as this shader's attributes, outputs or resources need", FOR_VULKAN);
        }
        for annotation in &self.module.annotations {
            let is_unread = matches!(annotation.op, Op::DecorateId | Op::DecorateString | Op::MemberDecorateString);
            if is_unread && live.has(annotation.target) {
                return refuse("decorations with strings or ids", FOR_VULKAN);
            }
        }
        Ok(())
    }

    fn stage(&self) -> Verdict {
        use ExecutionModel::*;
        match self.entry.model {
            Vertex if self.survey.builtin(BuiltIn::Position).is_none() => {
                refuse("vertex shader without a position", "give an output the semantic `SV_Position`")
            }
            Vertex | Fragment | GLCompute => Ok(()),
            Geometry => refuse("geometry shaders", "draw instances, or make the vertices in a compute shader"),
            TessellationControl | TessellationEvaluation => {
                refuse("tessellation", "make the vertices in a compute shader")
            }
            _ => refuse("way to take this stage from SPIR-V", FOR_VULKAN),
        }
    }

    /// Whether the shader may depend on which lane an invocation has.
    fn lane_order(&self) -> Verdict {
        if self.entry.model == ExecutionModel::Vertex {
            return refuse("lane indices in a vertex shader", "use `WavePrefixSum(1)`");
        }
        if self.entry.modes.iter().any(|mode| is_workgroup_of_several_rows(mode)) {
            let help = "use `[numthreads(n, 1, 1)]`, and work out the position from `SV_GroupIndex`";
            return refuse("lane indices or quads in a workgroup of several rows", help);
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

fn is_workgroup_of_several_rows(mode: &[Operand]) -> bool {
    let [kind, _width, height, depth] = mode else { return false };
    kind.word() == ExecutionMode::LocalSize as u32 && (height.word() > 1 || depth.word() > 1)
}

fn refuse_buffer_pointers() -> Verdict {
    refuse("buffer pointers", "bind the buffer")
}
