//! Which instructions wgpu can run.

use spirv::{Dim, ExecutionModel, GlslStd450Op as Glsl, GroupOperation, ImageOperands as Mask, Op};

use super::{Audit, refuse_buffer_pointers};
use crate::ir::Id;
use crate::ir::opcode::{self, is_within};
use crate::target::wgpu::image::{self, OptionalOperands};
use crate::target::wgpu::refusal::{FOR_VULKAN, FOR_WGSL, Verdict, refuse};
use crate::target::wgsl::is_ray_query;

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

impl Audit<'_> {
    /// The verdict on an instruction. `is_depth` says that it works on a texture that some instruction compares with.
    pub(super) fn instruction(&self, id: Id, is_depth: bool) -> Verdict {
        use Op::*;
        let op = self.module.op(id);
        let takes_derivatives =
            opcode::is_derivative(op) || matches!(op, ImageSampleImplicitLod | ImageSampleDrefImplicitLod);
        if takes_derivatives && self.entry.model != ExecutionModel::Fragment {
            return refuse("derivatives outside a pixel shader", "use `SampleLevel` or `SampleGrad`");
        }
        let is_wgsl = self.target.is_wgsl();
        let has_workgroup =
            matches!(self.entry.model, ExecutionModel::GLCompute | ExecutionModel::MeshEXT | ExecutionModel::TaskEXT);
        match op {
            ImageFetch | ImageRead | ImageWrite | ImageTexelPointer if is_wgsl => Ok(()),
            DemoteToHelperInvocation | SetMeshOutputsEXT if is_wgsl => Ok(()),
            RayQueryGetIntersectionCandidateAABBOpaqueKHR if is_wgsl => {
                refuse("`CandidateProceduralPrimitiveNonOpaque`", "keep the geometry's flags in a buffer")
            }
            Load if is_wgsl && self.module.op(self.module.type_of(id)) == TypeRayQueryKHR => {
                refuse("copies of ray queries", "use a `RayQuery`")
            }
            AccessChain if self.chooses_a_scene_at_run_time(id) => refuse(
                "arrays of acceleration structures with an index that is not constant",
                "unroll the loop, or choose with `if`",
            ),
            _ if is_wgsl && is_ray_query(op) => Ok(()),
            _ if is_ray_query(op) => refuse("way to take ray queries from SPIR-V", FOR_WGSL),
            ExtInst => self.extended_instruction(id),
            ImageFetch | ImageRead | ImageWrite if self.is_from_array(id) => refuse(
                "`Load` from an array of textures in SPIR-V",
                "use the `wgsl` target, `SampleLevel` with a point sampler, or a `Texture2DArray`",
            ),
            ImageFetch | ImageRead | ImageWrite => Ok(()),
            ImageGather | ImageDrefGather => self.sample(id, is_depth),
            _ if is_within(op, ImageSampleImplicitLod, ImageSampleDrefExplicitLod) => self.sample(id, is_depth),
            _ if opcode::is_derivative(op) => Ok(()),
            ControlBarrier | MemoryBarrier if has_workgroup => Ok(()),
            ControlBarrier | MemoryBarrier => refuse("barriers outside a compute shader", "use two passes"),
            ImageTexelPointer => {
                refuse("way to take image atomics from SPIR-V", "use a `RWStructuredBuffer`, or the `wgsl` target")
            }
            ImageQueryLod => refuse("`CalculateLevelOfDetail`", "compute the level from `ddx` and `ddy`"),
            GroupNonUniformQuadBroadcast | GroupNonUniformQuadSwap => self.lane_order(),
            GroupNonUniformBallotBitCount if self.module.op(self.module.operand(id, 2)) == GroupNonUniformBallot => {
                Ok(())
            }
            _ if opcode::is_wave_arithmetic(op) => self.wave_arithmetic(id),
            ConvertUToPtr | ConvertPtrToU => refuse_buffer_pointers(),
            _ if INSTRUCTIONS.iter().any(|&(first, last)| is_within(op, first, last)) => Ok(()),
            _ => refuse("such operation", FOR_VULKAN),
        }
    }

    /// naga panics on such an index.
    fn chooses_a_scene_at_run_time(&self, chain: Id) -> bool {
        let module = self.module;
        module.op(module.pointee(chain)) == Op::TypeAccelerationStructureKHR
            && module.value(module.operand(chain, 1)).is_none()
    }

    fn extended_instruction(&self, id: Id) -> Verdict {
        match self.module.glsl_function(id) {
            Some(Glsl::InterpolateAtCentroid | Glsl::InterpolateAtSample | Glsl::InterpolateAtOffset) => {
                refuse("`EvaluateAttribute` functions", "declare the input `centroid` or `sample`")
            }
            Some(Glsl::Modf | Glsl::ModfStruct | Glsl::Frexp | Glsl::IMix | Glsl::MatrixInverse)
            | Some(Glsl::PackDouble2x32 | Glsl::UnpackDouble2x32)
            | None => refuse("way to take this function", FOR_VULKAN),
            Some(_) => Ok(()),
        }
    }

    /// Every operation has a reduction, but only sums and products have scans.
    fn wave_arithmetic(&self, id: Id) -> Verdict {
        let has_scans = is_within(self.module.op(id), Op::GroupNonUniformIAdd, Op::GroupNonUniformFMul);
        match GroupOperation::from_u32(self.module.operands(id)[1].word()) {
            Some(GroupOperation::Reduce) => Ok(()),
            Some(GroupOperation::InclusiveScan | GroupOperation::ExclusiveScan) if has_scans => Ok(()),
            _ => refuse("such wave operation", FOR_VULKAN),
        }
    }

    fn sample(&self, id: Id, is_depth: bool) -> Verdict {
        let op = self.module.op(id);
        let OptionalOperands { mask, .. } = OptionalOperands::of(self.module, id);
        if mask.contains(Mask::MIN_LOD) {
            return refuse("clamp on a sample's level", "set the sampler's `lod_min_clamp`");
        }
        let is_gather = matches!(op, Op::ImageGather | Op::ImageDrefGather);
        if !is_gather && image::has_unfit_offset(self.module, id, self.target) {
            return refuse("offsets below -8 or above 7", "add the offset to the coordinate");
        }
        let is_1d = image::accessed_by(self.module, id).is_some_and(|image| image.dimension == Dim::Dim1D);
        if is_1d && (is_depth || mask.contains(Mask::BIAS)) {
            return refuse("such sample of a 1D texture", "use a `Texture2D`");
        }
        if !self.module.inst(id).scalar.is_float() && op != Op::ImageGather {
            return refuse("way to sample integers", "use `Load`");
        }
        if image::COMPARISONS.contains(&op) {
            return self.comparison(id);
        }
        let is_refused = if self.target.is_wgsl() {
            is_gather && self.module.value(self.module.operand(id, 2)) != Some(0)
        } else {
            is_gather || self.is_from_array(id)
        };
        if is_depth && (is_refused || mask.intersects(Mask::BIAS | Mask::GRAD)) {
            return refuse(
                "such read of a texture that is also compared with",
                "bind the texture a second time, for the reads that do not compare",
            );
        }
        Ok(())
    }

    fn comparison(&self, id: Id) -> Verdict {
        let module = self.module;
        let sampled_image = module.operand(id, 0);
        let sampler = module.handle_root(module.operand(sampled_image, 1));
        if module.op(module.pointee(sampler)) != Op::TypeSampler && !self.target.is_wgsl() {
            return refuse("arrays of comparison samplers in SPIR-V", "bind each by itself");
        }
        let OptionalOperands { mask, first } = OptionalOperands::of(module, id);
        let is_other_level = mask.contains(Mask::LOD) && module.value(module.operand(id, first)) != Some(0);
        if is_other_level || mask.intersects(Mask::BIAS | Mask::GRAD) {
            return refuse("comparison at a chosen level", "use `SampleCmp` or `SampleCmpLevelZero`");
        }
        Ok(())
    }

    /// Whether an instruction's image is an element of an array of descriptors.
    fn is_from_array(&self, id: Id) -> bool {
        let variable = self.module.handle_root(self.module.operand(id, 0));
        image::descriptor_type(self.module, variable) != self.module.pointee(variable)
    }
}
