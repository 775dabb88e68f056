//! The capabilities and extensions that follow from a module's live instructions.

use spirv::{BuiltIn, Capability as C, Decoration, Dim, ExecutionMode, ExecutionModel, ImageFormat, Op, StorageClass};

use crate::Options;
use crate::ir::{Annotation, Id, Liveness, Module, Operand, Requirement, flag};

/// No version of SPIR-V has taken the extension in.
const NEVER: u8 = u8::MAX;

/// A capability, its extension, and the minor version from which it needs none.
const EXTENSIONS: &[(C, &str, u8)] = &[
    (C::DrawParameters, "SPV_KHR_shader_draw_parameters", 3),
    (C::MultiView, "SPV_KHR_multiview", 3),
    (C::DeviceGroup, "SPV_KHR_device_group", 3),
    (C::StorageBuffer16BitAccess, "SPV_KHR_16bit_storage", 3),
    (C::UniformAndStorageBuffer16BitAccess, "SPV_KHR_16bit_storage", 3),
    (C::StoragePushConstant16, "SPV_KHR_16bit_storage", 3),
    (C::StorageInputOutput16, "SPV_KHR_16bit_storage", 3),
    (C::ShaderNonUniform, "SPV_EXT_descriptor_indexing", 5),
    (C::RuntimeDescriptorArray, "SPV_EXT_descriptor_indexing", 5),
    (C::InputAttachmentArrayDynamicIndexing, "SPV_EXT_descriptor_indexing", 5),
    (C::UniformTexelBufferArrayDynamicIndexing, "SPV_EXT_descriptor_indexing", 5),
    (C::StorageTexelBufferArrayDynamicIndexing, "SPV_EXT_descriptor_indexing", 5),
    (C::PhysicalStorageBufferAddresses, "SPV_KHR_physical_storage_buffer", 5),
    (C::VulkanMemoryModel, "SPV_KHR_vulkan_memory_model", 5),
    (C::DenormFlushToZero, "SPV_KHR_float_controls", 4),
    (C::DenormPreserve, "SPV_KHR_float_controls", 4),
    (C::DemoteToHelperInvocation, "SPV_EXT_demote_to_helper_invocation", 6),
    (C::ShaderViewportIndexLayerEXT, "SPV_EXT_shader_viewport_index_layer", NEVER),
    (C::StencilExportEXT, "SPV_EXT_shader_stencil_export", NEVER),
    (C::SampleMaskPostDepthCoverage, "SPV_KHR_post_depth_coverage", NEVER),
    (C::FragmentFullyCoveredEXT, "SPV_EXT_fragment_fully_covered", NEVER),
    (C::FragmentBarycentricKHR, "SPV_KHR_fragment_shader_barycentric", NEVER),
    (C::FragmentShadingRateKHR, "SPV_KHR_fragment_shading_rate", NEVER),
    (C::FragmentShaderPixelInterlockEXT, "SPV_EXT_fragment_shader_interlock", NEVER),
    (C::FragmentShaderSampleInterlockEXT, "SPV_EXT_fragment_shader_interlock", NEVER),
    (C::FragmentShaderShadingRateInterlockEXT, "SPV_EXT_fragment_shader_interlock", NEVER),
    (C::Int64ImageEXT, "SPV_EXT_shader_image_int64", NEVER),
    (C::ShaderClockKHR, "SPV_KHR_shader_clock", NEVER),
    (C::RayTracingKHR, "SPV_KHR_ray_tracing", NEVER),
    (C::RayQueryKHR, "SPV_KHR_ray_query", NEVER),
    (C::MeshShadingEXT, "SPV_EXT_mesh_shader", NEVER),
    (C::ComputeDerivativeGroupQuadsKHR, "SPV_KHR_compute_shader_derivatives", NEVER),
    (C::ComputeDerivativeGroupLinearKHR, "SPV_KHR_compute_shader_derivatives", NEVER),
    (C::GroupNonUniformPartitionedEXT, "SPV_NV_shader_subgroup_partitioned", NEVER),
    (C::QuadControlKHR, "SPV_KHR_quad_control", NEVER),
];

/// Only these carry the decoration: they are what an access to a descriptor is made of.
pub fn is_marked_non_uniform(module: &Module, id: Id) -> bool {
    let carries = matches!(module.op(id), Op::CopyObject | Op::AccessChain | Op::Load | Op::SampledImage | Op::Image);
    module.has(id, flag::NON_UNIFORM) && (carries || module.op(id) == Op::ImageTexelPointer)
}

#[derive(Default)]
pub struct Features {
    pub capabilities: Vec<C>,
    pub extensions: Vec<String>,
}

impl Features {
    pub fn of(module: &Module, live: &Liveness, options: &Options) -> Self {
        let minor = options.target.spirv_minor_version();
        let mut features = Self { capabilities: vec![C::Shader], extensions: Vec::new() };
        for entry in &module.entry_points {
            features.add_stage(entry.model);
            entry
                .modes
                .iter()
                .filter_map(|mode| ExecutionMode::from_u32(mode[0].word()))
                .for_each(|mode| features.add_mode(mode));
        }
        for id in module.ids() {
            if live.has(id) {
                features.add_instruction(module, id, minor);
            }
        }
        let models: Vec<_> = module.entry_points.iter().map(|entry| entry.model).collect();
        for annotation in module.annotations.iter().filter(|annotation| live.has(annotation.target)) {
            match annotation.op {
                Op::Decorate => features.add_decoration(&annotation.operands),
                Op::DecorateId | Op::DecorateString | Op::MemberDecorateString => {
                    features.add_tool_decoration(annotation, minor);
                }
                _ => {}
            }
        }
        for (_, requirement) in module.requirements.iter().filter(|(id, _)| !id.is_some() || live.has(*id)) {
            match requirement {
                Requirement::Capability(capability) => features.add(*capability),
                Requirement::Extension(extension) => features.add_extension(extension),
            }
        }
        let has_structures =
            module.globals.iter().any(|&id| live.has(id) && module.op(id) == Op::TypeAccelerationStructureKHR);
        if has_structures && !features.capabilities.contains(&C::RayTracingKHR) && !models.is_empty() {
            features.add(C::RayQueryKHR);
        }
        if models.is_empty() {
            features.add(C::Linkage);
        }
        for &(capability, extension, core) in EXTENSIONS {
            if minor < core && features.capabilities.contains(&capability) {
                features.add_extension(extension);
            }
        }
        features
    }

    fn add(&mut self, capability: C) {
        if !self.capabilities.contains(&capability) {
            self.capabilities.push(capability);
        }
    }

    fn add_extension(&mut self, extension: &str) {
        if !self.extensions.iter().any(|known| known == extension) {
            self.extensions.push(extension.to_owned());
        }
    }

    fn add_tool_decoration(&mut self, annotation: &Annotation, minor: u8) {
        let decoration = annotation.operands.get(usize::from(annotation.op == Op::MemberDecorateString));
        match annotation.op {
            Op::DecorateId if minor < 2 => self.add_extension("SPV_GOOGLE_hlsl_functionality1"),
            Op::DecorateString | Op::MemberDecorateString if minor < 4 => {
                self.add_extension("SPV_GOOGLE_decorate_string");
            }
            _ => {}
        }
        match decoration.and_then(|operand| Decoration::from_u32(operand.word())) {
            Some(Decoration::UserSemantic | Decoration::CounterBuffer) if minor < 4 => {
                self.add_extension("SPV_GOOGLE_hlsl_functionality1");
            }
            Some(Decoration::UserTypeGOOGLE) => self.add_extension("SPV_GOOGLE_user_type"),
            _ => {}
        }
    }

    fn add_stage(&mut self, model: ExecutionModel) {
        use ExecutionModel::*;
        match model {
            Vertex | Fragment | GLCompute => {}
            Geometry => self.add(C::Geometry),
            TessellationControl | TessellationEvaluation => self.add(C::Tessellation),
            TaskEXT | MeshEXT => self.add(C::MeshShadingEXT),
            _ => self.add(C::RayTracingKHR),
        }
    }

    fn add_mode(&mut self, mode: ExecutionMode) {
        use ExecutionMode::*;
        match mode {
            PostDepthCoverage => self.add(C::SampleMaskPostDepthCoverage),
            StencilRefReplacingEXT => self.add(C::StencilExportEXT),
            PixelInterlockOrderedEXT => self.add(C::FragmentShaderPixelInterlockEXT),
            SampleInterlockOrderedEXT => self.add(C::FragmentShaderSampleInterlockEXT),
            ShadingRateInterlockOrderedEXT => self.add(C::FragmentShaderShadingRateInterlockEXT),
            DerivativeGroupQuadsKHR => self.add(C::ComputeDerivativeGroupQuadsKHR),
            DerivativeGroupLinearKHR => self.add(C::ComputeDerivativeGroupLinearKHR),
            RequireFullQuadsKHR | QuadDerivativesKHR => self.add(C::QuadControlKHR),
            DenormFlushToZero => self.add(C::DenormFlushToZero),
            DenormPreserve => self.add(C::DenormPreserve),
            MaximallyReconvergesKHR => self.add_extension("SPV_KHR_maximal_reconvergence"),
            EarlyAndLateFragmentTestsAMD => self.add_extension("SPV_AMD_shader_early_and_late_fragment_tests"),
            StencilRefUnchangedFrontAMD
            | StencilRefGreaterFrontAMD
            | StencilRefLessFrontAMD
            | StencilRefUnchangedBackAMD
            | StencilRefGreaterBackAMD
            | StencilRefLessBackAMD => {
                self.add(C::StencilExportEXT);
                self.add_extension("SPV_AMD_shader_early_and_late_fragment_tests");
            }
            _ => {}
        }
    }

    fn add_decoration(&mut self, operands: &[Operand]) {
        use BuiltIn::*;
        let builtin = operands.get(1).and_then(|operand| BuiltIn::from_u32(operand.word()));
        self.add(match (Decoration::from_u32(operands[0].word()), builtin) {
            (Some(Decoration::Sample), _) => C::SampleRateShading,
            (Some(Decoration::PerVertexKHR), _) => C::FragmentBarycentricKHR,
            (Some(Decoration::InputAttachmentIndex), _) => C::InputAttachment,
            (Some(Decoration::BuiltIn), Some(builtin)) => match builtin {
                ClipDistance => C::ClipDistance,
                CullDistance => C::CullDistance,
                SampleId | SamplePosition => C::SampleRateShading,
                BaseVertex | BaseInstance | DrawIndex => C::DrawParameters,
                ViewIndex => C::MultiView,
                DeviceIndex => C::DeviceGroup,
                FragStencilRefEXT => C::StencilExportEXT,
                FullyCoveredEXT => C::FragmentFullyCoveredEXT,
                BaryCoordKHR | BaryCoordNoPerspKHR => C::FragmentBarycentricKHR,
                ShadingRateKHR | PrimitiveShadingRateKHR => C::FragmentShadingRateKHR,
                SubgroupSize | SubgroupLocalInvocationId | SubgroupId | NumSubgroups => C::GroupNonUniform,
                _ => return,
            },
            _ => return,
        });
    }

    fn add_instruction(&mut self, module: &Module, id: Id, minor: u8) {
        use Op::*;
        let (op, operands) = (module.op(id), module.operands(id));
        let within = |first: Op, last: Op| (first as u32..=last as u32).contains(&(op as u32));
        if is_marked_non_uniform(module, id) {
            self.add(C::ShaderNonUniform);
        }
        self.add(match op {
            TypeFloat if operands[0].word() == 16 => C::Float16,
            TypeFloat if operands[0].word() == 64 => C::Float64,
            TypeInt if operands[0].word() == 8 => C::Int8,
            TypeInt if operands[0].word() == 16 => C::Int16,
            TypeInt if operands[0].word() == 64 => C::Int64,
            TypeImage => return self.add_image(module, operands),
            TypePointer => return self.add_pointer(module, operands),
            TypeRayQueryKHR => C::RayQueryKHR,
            ExtInstImport
                if minor < 6 && operands.starts_with(&crate::ir::text("NonS").take(1).collect::<Vec<_>>()) =>
            {
                return self.add_extension("SPV_KHR_non_semantic_info");
            }
            _ if (op as u32) < ImageRead as u32 => return,
            ImageRead | ImageSparseRead | ImageWrite => return self.add_storage_access(module, id),
            DemoteToHelperInvocation | IsHelperInvocationEXT => C::DemoteToHelperInvocation,
            ReadClockKHR => C::ShaderClockKHR,
            EmitStreamVertex | EndStreamPrimitive => C::GeometryStreams,
            GroupNonUniformElect => C::GroupNonUniform,
            GroupNonUniformShuffle | GroupNonUniformShuffleXor => C::GroupNonUniformShuffle,
            GroupNonUniformQuadBroadcast | GroupNonUniformQuadSwap => C::GroupNonUniformQuad,
            GroupNonUniformQuadAllKHR | GroupNonUniformQuadAnyKHR => C::QuadControlKHR,
            GroupNonUniformPartitionEXT => C::GroupNonUniformPartitionedEXT,
            _ if within(GroupNonUniformAll, GroupNonUniformAllEqual) => C::GroupNonUniformVote,
            _ if within(GroupNonUniformBroadcast, GroupNonUniformBallotFindMSB) => C::GroupNonUniformBallot,
            _ if within(GroupNonUniformIAdd, GroupNonUniformLogicalXor) => C::GroupNonUniformArithmetic,
            _ if within(ImageQuerySizeLod, ImageQuerySamples) => C::ImageQuery,
            _ if within(ImageSparseSampleImplicitLod, ImageSparseTexelsResident) => C::SparseResidency,
            _ if within(DPdxFine, FwidthCoarse) => C::DerivativeControl,
            _ if within(AtomicLoad, AtomicXor) && module.inst(id).scalar.bits() == 64 => C::Int64Atomics,
            _ => return,
        });
    }

    fn add_image(&mut self, module: &Module, operands: &[Operand]) {
        use ImageFormat::*;
        let [dimension, _, arrayed, multisampled, sampled, format] = [1, 2, 3, 4, 5, 6].map(|at| operands[at].word());
        let storage = sampled == 2;
        match Dim::from_u32(dimension) {
            Some(Dim::Dim1D) => self.add(if storage { C::Image1D } else { C::Sampled1D }),
            Some(Dim::DimBuffer) => self.add(if storage { C::ImageBuffer } else { C::SampledBuffer }),
            Some(Dim::DimCube) if arrayed == 1 => self.add(C::SampledCubeArray),
            Some(Dim::DimSubpassData) => self.add(C::InputAttachment),
            _ if storage && multisampled == 1 => {
                self.add(C::StorageImageMultisample);
                if arrayed == 1 {
                    self.add(C::ImageMSArray);
                }
            }
            _ => {}
        }
        match ImageFormat::from_u32(format) {
            _ if module.inst(operands[0].id()).scalar.bits() == 64 => self.add(C::Int64ImageEXT),
            Some(R64i | R64ui) => self.add(C::Int64ImageEXT),
            Some(Unknown | Rgba32f | Rgba16f | R32f | Rgba8 | Rgba8Snorm) => {}
            Some(Rgba32i | Rgba16i | Rgba8i | R32i | Rgba32ui | Rgba16ui | Rgba8ui | R32ui) => {}
            _ => self.add(C::StorageImageExtendedFormats),
        }
    }

    fn add_storage_access(&mut self, module: &Module, id: Id) {
        let image = module.operands(module.type_of(module.operand(id, 0)));
        if module.op(id) == Op::ImageSparseRead {
            self.add(C::SparseResidency);
        }
        if image[6].word() == ImageFormat::Unknown as u32 && image[1].word() != Dim::DimSubpassData as u32 {
            let writes = module.op(id) == Op::ImageWrite;
            self.add(if writes { C::StorageImageWriteWithoutFormat } else { C::StorageImageReadWithoutFormat });
        }
    }

    fn add_pointer(&mut self, module: &Module, operands: &[Operand]) {
        let (class, pointee) = (StorageClass::from_u32(operands[0].word()), operands[1].id());
        if class == Some(StorageClass::PhysicalStorageBuffer) {
            self.add(C::PhysicalStorageBufferAddresses);
        }
        let for_16_bits = match class {
            Some(StorageClass::Uniform) => C::UniformAndStorageBuffer16BitAccess,
            Some(StorageClass::StorageBuffer | StorageClass::PhysicalStorageBuffer) => C::StorageBuffer16BitAccess,
            Some(StorageClass::PushConstant) => C::StoragePushConstant16,
            Some(StorageClass::Input | StorageClass::Output) => C::StorageInputOutput16,
            _ => return,
        };
        let any_16_bits = self.capabilities.contains(&C::Float16) || self.capabilities.contains(&C::Int16);
        if any_16_bits && !self.capabilities.contains(&for_16_bits) && has_16_bits(module, pointee) {
            self.add(for_16_bits);
        }
    }
}

fn has_16_bits(module: &Module, ty: Id) -> bool {
    match module.op(ty) {
        Op::TypeStruct => module.operands(ty).iter().any(|member| has_16_bits(module, member.id())),
        Op::TypeArray | Op::TypeRuntimeArray | Op::TypeMatrix => has_16_bits(module, module.operand(ty, 0)),
        _ => module.inst(ty).lanes > 0 && module.inst(ty).scalar.bits() == 16,
    }
}
