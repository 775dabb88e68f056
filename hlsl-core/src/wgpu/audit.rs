//! Refuses what wgpu cannot do. Only what is listed as fine gets through, since inline SPIR-V can be anything.

use spirv::{BuiltIn, Capability, Decoration, Dim, ExecutionMode, ExecutionModel, GlslStd450Op as Glsl};
use spirv::{GroupOperation, ImageFormat, ImageOperands as Mask, Op, StorageClass};

use super::image::{ARRAYED, COMPARISONS, DIMENSION, FORMAT, MULTISAMPLED, USAGE};
use super::{Adapter, is_only_a_hint, is_within};
use crate::diagnostic::{Code, Reports};
use crate::emit::Features;
use crate::ir::{Id, Liveness, Requirement};
use crate::source::Span;

/// What wgpu has none of, and what to do instead.
pub type Refusal = (&'static str, &'static str);

const FOR_VULKAN: &str = "compile this shader for a Vulkan target";

const BUFFER_POINTERS: Refusal = ("buffer pointers", "bind the buffer");

/// The instructions that naga reads correctly or that get another form, as ranges of opcodes.
#[rustfmt::skip]
const INSTRUCTIONS: &[(Op, Op)] = {
    use Op::*;
    &[
        (Load, Store), (AccessChain, AccessChain), (ArrayLength, ArrayLength),
        (VectorExtractDynamic, Transpose), (SampledImage, SampledImage),
        (ImageQuerySizeLod, ImageQuerySize), (ImageQueryLevels, ImageQuerySamples),
        (ConvertFToU, FConvert), (Bitcast, SRem), (FRem, MatrixTimesMatrix), (Dot, Dot), (Any, IsInf),
        (LogicalEqual, FOrdEqual), (FUnordNotEqual, FOrdLessThan), (FOrdGreaterThan, FOrdGreaterThan),
        (FOrdLessThanEqual, FOrdLessThanEqual), (FOrdGreaterThanEqual, FOrdGreaterThanEqual),
        (ShiftRightLogical, Not), (BitReverse, BitCount), (AtomicLoad, AtomicCompareExchange), (AtomicIAdd, AtomicXor),
        (GroupNonUniformElect, GroupNonUniformAllEqual), (GroupNonUniformBroadcastFirst, GroupNonUniformBallot),
        (GroupNonUniformShuffle, GroupNonUniformShuffleDown),
    ]
};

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

const EXTENSIONS: &[&str] = &["SPV_EXT_descriptor_indexing", "SPV_KHR_fragment_shader_barycentric"];

pub fn is_about_uniformity(requirement: &Requirement) -> bool {
    *requirement == Requirement::Capability(Capability::SampledImageArrayNonUniformIndexing)
}

/// The last net, for what no single instruction is to blame for.
pub fn check_features(features: &Features, span: Span, reports: &mut Reports) {
    let capabilities = features.capabilities.iter().filter(|it| !CAPABILITIES.contains(it));
    let extensions = features.extensions.iter().filter(|it| !EXTENSIONS.contains(&it.as_str()));
    if let Some(name) = capabilities.map(|it| format!("{it:?}")).chain(extensions.cloned()).next() {
        reports.error(Code::Wgpu, span, format!("wgpu has no `{name}`, which this shader needs")).help(FOR_VULKAN);
    }
}

fn unless(is_fine: bool, what: &'static str, help: &'static str) -> Result<(), Refusal> {
    if is_fine { Ok(()) } else { Err((what, help)) }
}

impl Adapter<'_> {
    pub(super) fn audit(&mut self, live: &Liveness) {
        if let Err(refusal) = self.audit_entry_point(live) {
            return self.refuse(self.ir.entry_points[0].function, refusal);
        }
        let (compared, mut refused_variables) = (self.images_in(COMPARISONS), Vec::new());
        for id in self.ir.globals.clone().into_iter().filter(|&id| live.has(id)) {
            if let Err(refusal) = self.audit_declaration(id) {
                self.refuse(id, refusal);
                refused_variables.push(id);
            }
        }
        for id in self.code.clone() {
            let variable = self.handle_variable(self.ir.root(self.ir.operand(id, 0)));
            if let Err(refusal) = self.audit_instruction(id, compared.contains(&variable))
                && !refused_variables.contains(&variable)
            {
                self.refuse(id, refusal);
            }
        }
    }

    fn audit_entry_point(&self, live: &Liveness) -> Result<(), Refusal> {
        use ExecutionMode::*;
        unless(self.ir.entry_points.len() == 1, "libraries", "compile each entry point by itself")?;

        match self.model() {
            ExecutionModel::Fragment | ExecutionModel::GLCompute => Ok(()),
            ExecutionModel::Vertex => unless(
                self.builtin(BuiltIn::Position).is_some(),
                "vertex shader without a position",
                "give an output the semantic `SV_Position`",
            ),
            ExecutionModel::Geometry => {
                Err(("geometry shaders", "draw instances, or make the vertices in a compute shader"))
            }
            ExecutionModel::TessellationControl | ExecutionModel::TessellationEvaluation => {
                Err(("tessellation", "make the vertices in a compute shader"))
            }
            _ => Err(("way to take this stage from SPIR-V", FOR_VULKAN)),
        }?;
        let modes = [EarlyFragmentTests, DepthReplacing, OriginUpperLeft, LocalSize].map(|mode| mode as u32);
        let is_fine = |mode: u32| modes.contains(&mode) || is_only_a_hint(mode);
        let all_fine = self.ir.entry_points[0].modes.iter().all(|mode| is_fine(mode[0].word()));
        unless(all_fine, "such execution mode as this shader's attributes, outputs or resources need", FOR_VULKAN)?;
        let is_unread = |op| matches!(op, Op::DecorateId | Op::DecorateString | Op::MemberDecorateString);
        let has_unread = self.ir.annotations.iter().any(|it| is_unread(it.op) && live.has(it.target));
        unless(!has_unread, "decorations with strings or ids", FOR_VULKAN)
    }

    fn audit_declaration(&self, id: Id) -> Result<(), Refusal> {
        match self.ir.op(id) {
            Op::Variable => self.audit_variable(id),
            Op::SpecConstantOp | Op::SpecConstantComposite => {
                Err(("specialization constants in a workgroup's size", "use a define"))
            }
            Op::SpecConstant | Op::SpecConstantTrue | Op::SpecConstantFalse => {
                let (scalar, number) = (self.ir.inst(id).scalar, self.decorations.get(id, Decoration::SpecId));
                unless(
                    number < Some(1 << 16),
                    "specialization constant with so high a number",
                    "use one below 65,536",
                )?;
                let is_fine = !scalar.is_integer() || scalar.bits() == 32;
                unless(is_fine, "specialization constants of this type", "use `int`, `uint`, `float` or `bool`")
            }
            Op::TypePointer if self.ir.operands(id)[0].word() == StorageClass::PhysicalStorageBuffer as u32 => {
                Err(BUFFER_POINTERS)
            }
            Op::TypeRayQueryKHR => Err(("way to take ray queries from SPIR-V", FOR_VULKAN)),
            _ => Ok(()),
        }
    }

    fn audit_variable(&self, variable: Id) -> Result<(), Refusal> {
        let (ty, element) = (self.ir.pointee(variable), self.handle_type(variable));
        match self.ir.storage_class(variable) {
            Some(StorageClass::Private | StorageClass::Workgroup | StorageClass::PushConstant) => Ok(()),
            Some(StorageClass::Uniform | StorageClass::StorageBuffer) => {
                unless(ty == element, "arrays of buffers in SPIR-V", "bind each buffer by itself, or merge them")
            }
            Some(StorageClass::Input | StorageClass::Output) => self.audit_stage_variable(variable),
            _ => match self.ir.op(element) {
                Op::TypeSampler => Ok(()),
                Op::TypeImage => self.audit_image(element, ty != element),
                Op::TypeSampledImage => Err((
                    "combined image samplers",
                    "declare a texture and a `SamplerState`, and call the texture's `Sample`",
                )),
                _ => Err(("way to take such a variable from SPIR-V", FOR_VULKAN)),
            },
        }
    }

    fn audit_stage_variable(&self, variable: Id) -> Result<(), Refusal> {
        use BuiltIn::*;
        let Some(builtin) = self.decorations.get(variable, Decoration::BuiltIn) else {
            let is_per_vertex = self.decorations.get(variable, Decoration::PerVertexKHR).is_some();
            unless(!is_per_vertex, "`GetAttributeAtVertex`", "read the vertices from a buffer")?;
            let row = self.ir.inst(self.rows_of(self.ir.pointee(variable)).0);
            return unless(row.lanes > 0 && row.scalar.bits() <= 32, "64-bit inputs or outputs", "pass two `uint`s");
        };
        match BuiltIn::from_u32(builtin) {
            Some(Position | FragCoord | ViewIndex | InstanceIndex | VertexIndex | PointSize | FragDepth) => Ok(()),
            Some(FrontFacing | PrimitiveId | BaryCoordKHR | SampleId) => Ok(()),
            Some(BaryCoordNoPerspKHR) => unless(
                self.builtin(BaryCoordKHR).is_none(),
                "way to read both kinds of barycentrics",
                "use one of them",
            ),
            Some(GlobalInvocationId | LocalInvocationId | LocalInvocationIndex | WorkgroupId | NumWorkgroups) => Ok(()),
            Some(NumSubgroups | SubgroupSize) if self.model() != ExecutionModel::Vertex => Ok(()),
            Some(SubgroupId | SubgroupLocalInvocationId) => self.audit_lane_order(),
            Some(ClipDistance) => unless(
                self.model() == ExecutionModel::Vertex,
                "clip distances in a pixel shader",
                "pass the distance under another semantic too",
            ),
            Some(CullDistance) => Err(("cull distances", "use `SV_ClipDistance`")),
            Some(BaseVertex | BaseInstance | DrawIndex) => Err(("draw parameters", "pass them as push constants")),
            Some(Layer | ViewportIndex) => {
                Err(("way to choose a layer or a viewport", "draw to each, or use `SV_ViewID`"))
            }
            _ => Err(("way to take this system value from SPIR-V", "do without it, or compile for a Vulkan target")),
        }
    }

    fn audit_lane_order(&self) -> Result<(), Refusal> {
        unless(self.model() != ExecutionModel::Vertex, "lane indices in a vertex shader", "use `WavePrefixSum(1)`")?;
        let help = "use `[numthreads(n, 1, 1)]`, and work out the position from `SV_GroupIndex`";
        unless(!self.has_several_rows(), "lane indices or quads in a workgroup of several rows", help)
    }

    fn audit_image(&self, ty: Id, is_in_array: bool) -> Result<(), Refusal> {
        let property = |at: usize| self.ir.operands(ty)[at].word();
        let [is_arrayed, is_multisampled] = [ARRAYED, MULTISAMPLED].map(|at| property(at) == 1);
        let is_storage = property(USAGE) == 2;
        match Dim::from_u32(property(DIMENSION)) {
            Some(Dim::DimBuffer) => Err(("typed buffers", "use a `StructuredBuffer` or a `RWStructuredBuffer`")),
            Some(Dim::DimSubpassData) => Err(("subpass inputs", "load from a `Texture2D`")),
            Some(Dim::Dim1D) if is_arrayed => Err(("arrays of 1D textures", "use a `Texture2DArray`")),
            _ if is_multisampled && (is_arrayed || is_storage) => {
                Err(("multisampled texture of this kind", "use a `Texture2DMS`"))
            }
            _ if is_storage && is_in_array => Err(("arrays of storage textures in SPIR-V", "bind each by itself")),
            _ if is_storage && property(FORMAT) == ImageFormat::Unknown as u32 => {
                Err(("storage textures without a format", "name one with `[[vk::image_format]]`"))
            }
            _ => unless(self.ir.inst(self.ir.operand(ty, 0)).scalar.bits() == 32, "64-bit texels", "use a buffer"),
        }
    }

    /// `is_depth` says that it works on a texture that some instruction compares with.
    fn audit_instruction(&self, id: Id, is_depth: bool) -> Result<(), Refusal> {
        use Op::*;
        let (op, is_pixel) = (self.ir.op(id), self.model() == ExecutionModel::Fragment);
        let is_derivative = matches!(op, ImageSampleImplicitLod | ImageSampleDrefImplicitLod);
        if is_derivative || is_within(op, DPdx, FwidthCoarse) {
            unless(is_pixel, "derivatives outside a pixel shader", "use `SampleLevel` or `SampleGrad`")?;
        }
        match op {
            ExtInst => self.audit_function(id),
            ImageFetch | ImageRead | ImageWrite => unless(
                !self.is_from_array(id),
                "`Load` from an array of textures in SPIR-V",
                "use `SampleLevel` with a point sampler, or a `Texture2DArray`",
            ),
            ImageGather | ImageDrefGather => self.audit_sampling(id, is_depth),
            _ if is_within(op, ImageSampleImplicitLod, ImageSampleDrefExplicitLod) => self.audit_sampling(id, is_depth),
            _ if is_within(op, DPdx, FwidthCoarse) => Ok(()),
            ControlBarrier | MemoryBarrier => {
                unless(self.model() == ExecutionModel::GLCompute, "barriers outside a compute shader", "use two passes")
            }
            ImageTexelPointer => Err(("way to take image atomics from SPIR-V", "use a `RWStructuredBuffer`")),
            ImageQueryLod => Err(("`CalculateLevelOfDetail`", "compute the level from `ddx` and `ddy`")),
            _ if op == ImageSparseRead || is_within(op, ImageSparseSampleImplicitLod, ImageSparseTexelsResident) => {
                Err(("sparse textures", "leave out the status argument"))
            }
            GroupNonUniformQuadBroadcast | GroupNonUniformQuadSwap => self.audit_lane_order(),
            GroupNonUniformBallotBitCount if self.ir.op(self.ir.operand(id, 2)) == GroupNonUniformBallot => Ok(()),
            _ if is_within(op, GroupNonUniformIAdd, GroupNonUniformLogicalXor) => {
                let is_scan = is_within(op, GroupNonUniformIAdd, GroupNonUniformFMul);
                let last = if is_scan { GroupOperation::ExclusiveScan } else { GroupOperation::Reduce };
                unless(self.ir.operands(id)[1].word() <= last as u32, "such wave operation", FOR_VULKAN)
            }
            ConvertUToPtr | ConvertPtrToU => Err(BUFFER_POINTERS),
            _ => unless(INSTRUCTIONS.iter().any(|range| is_within(op, range.0, range.1)), "such operation", FOR_VULKAN),
        }
    }

    /// Whether an instruction's image is an element of an array of descriptors.
    fn is_from_array(&self, id: Id) -> bool {
        let variable = self.handle_variable(self.ir.operand(id, 0));
        self.handle_type(variable) != self.ir.pointee(variable)
    }

    fn audit_function(&self, id: Id) -> Result<(), Refusal> {
        match self.glsl_function(id) {
            Some(Glsl::InterpolateAtCentroid | Glsl::InterpolateAtSample | Glsl::InterpolateAtOffset) => {
                Err(("`EvaluateAttribute` functions", "declare the input `centroid` or `sample`"))
            }
            Some(Glsl::Modf | Glsl::ModfStruct | Glsl::Frexp | Glsl::IMix | Glsl::MatrixInverse)
            | Some(Glsl::PackDouble2x32 | Glsl::UnpackDouble2x32)
            | None => Err(("way to take this function from SPIR-V", FOR_VULKAN)),
            Some(_) => Ok(()),
        }
    }

    fn audit_sampling(&self, id: Id, is_depth: bool) -> Result<(), Refusal> {
        let (op, (at, mask)) = (self.ir.op(id), self.image_mask(id));
        let is_line = self.image_property(id, DIMENSION) == Dim::Dim1D as u32;
        unless(!mask.contains(Mask::MIN_LOD), "clamp on a sample's level", "set the sampler's `lod_min_clamp`")?;
        unless(!mask.contains(Mask::OFFSET), "offsets that are not constant", "add the offset to the coordinate")?;
        unless(
            !(is_line && (is_depth || mask.contains(Mask::BIAS))),
            "such sample of a 1D texture",
            "use a `Texture2D`",
        )?;
        let is_float = self.ir.inst(id).scalar.is_float();
        unless(is_float || op == Op::ImageGather, "way to sample integers", "use `Load`")?;
        if !COMPARISONS.contains(&op) {
            return unless(
                !is_depth
                    || op != Op::ImageGather && !self.is_from_array(id) && !mask.intersects(Mask::BIAS | Mask::GRAD),
                "such read of a texture that is also compared with",
                "bind the texture a second time, for the reads that do not compare",
            );
        }
        let sampler = self.handle_variable(self.ir.operand(self.ir.operand(id, 0), 1));
        let is_single = self.ir.op(self.ir.pointee(sampler)) == Op::TypeSampler;
        unless(is_single, "arrays of comparison samplers in SPIR-V", "bind each by itself")?;
        let is_first_level = !mask.contains(Mask::LOD) || self.ir.value(self.ir.operand(id, at + 1)) == Some(0);
        let is_plain = is_first_level && !mask.intersects(Mask::BIAS | Mask::GRAD);
        unless(is_plain, "comparison at a chosen level", "use `SampleCmp` or `SampleCmpLevelZero`")
    }
}
