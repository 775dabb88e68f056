//! The capabilities and extensions that follow from a module's live instructions.

use spirv::{BuiltIn, Capability as C, Decoration, Dim, ExecutionMode, ExecutionModel, ImageFormat, Op, StorageClass};

use super::descriptor::{self, Indexing};
use crate::Options;
use crate::ir::opcode::{self, is_within};
use crate::ir::{Annotation, Flags, Id, ImageType, Liveness, Module, Operand, Requirement, text};
use crate::target::allows_extension;

/// No version of SPIR-V has taken the extension in.
const NEVER: u8 = u8::MAX;

/// A capability, its extension, and the minor version of SPIR-V from which it needs none.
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

/// What a module declares that it needs, in the order in which it is written.
pub struct Features {
    pub capabilities: Vec<C>,
    pub extensions: Vec<String>,
    /// The minor version of SPIR-V that the module is for.
    minor: u8,
}

impl Features {
    /// What the live part of a module needs on the options' target.
    pub fn of(module: &Module, live: &Liveness, options: &Options) -> Self {
        let minor = options.target.spirv_minor_version();
        let mut features = Self { capabilities: vec![C::Shader], extensions: Vec::new(), minor };
        for entry in &module.entry_points {
            features.add_stage(entry.model);
            for mode in &entry.modes {
                if let Some(mode) = ExecutionMode::from_u32(mode[0].word()) {
                    features.add_mode(mode);
                }
            }
        }
        let mut descriptor_chains = Vec::new();
        for id in module.ids() {
            if live.has(id) {
                features.add_instruction(module, id);
                if module.descriptor_index(id).is_some() {
                    descriptor_chains.push(id);
                }
            }
        }
        // naga works these out by itself.
        if !descriptor_chains.is_empty() && !options.target.is_wgpu() {
            features.add_indexing(module, &descriptor_chains, options);
        }
        for annotation in &module.annotations {
            if live.has(annotation.target) {
                features.add_annotation(annotation);
            }
        }
        for (id, requirement) in &module.requirements {
            if !id.is_some() || live.has(*id) {
                features.add_requirement(requirement);
            }
        }
        if module.entry_points.is_empty() {
            features.add(C::Linkage);
        }
        if !features.has(C::RayTracingKHR) && has_acceleration_structures(module, live) {
            features.add(C::RayQueryKHR);
        }
        for &(capability, extension, core_from) in EXTENSIONS {
            if minor < core_from && features.has(capability) {
                features.add_extension(extension);
            }
        }
        features
    }

    /// Whether the module declares a capability.
    pub fn has(&self, capability: C) -> bool {
        self.capabilities.contains(&capability)
    }

    fn add(&mut self, capability: C) {
        if !self.has(capability) {
            self.capabilities.push(capability);
        }
    }

    fn add_extension(&mut self, extension: &str) {
        if !self.extensions.iter().any(|known| known == extension) {
            self.extensions.push(extension.to_owned());
        }
    }

    fn add_requirement(&mut self, requirement: &Requirement) {
        match requirement {
            Requirement::Capability(capability) => self.add(*capability),
            Requirement::Extension(extension) => self.add_extension(extension),
        }
    }

    /// `chains` choose descriptors by indices that are not constant.
    fn add_indexing(&mut self, module: &Module, chains: &[Id], options: &Options) {
        let buffer_blocks = descriptor::buffer_blocks(module);
        let has_extension = self.minor >= 5 || allows_extension(options, module, "SPV_EXT_descriptor_indexing");
        for &chain in chains {
            let Some(indexing) = Indexing::of(module, module.operand(chain, 0), &buffer_blocks) else { continue };
            if indexing.is_dynamic_in_core || has_extension {
                self.add(indexing.dynamic);
            }
            if module.has(chain, Flags::NON_UNIFORM) {
                self.add(indexing.non_uniform);
            }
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

    fn add_annotation(&mut self, annotation: &Annotation) {
        match annotation.op {
            Op::Decorate => {
                if let Some(capability) = decoration_capability(&annotation.operands) {
                    self.add(capability);
                }
                return;
            }
            Op::DecorateId if self.minor < 2 => self.add_extension("SPV_GOOGLE_hlsl_functionality1"),
            Op::DecorateString | Op::MemberDecorateString if self.minor < 4 => {
                self.add_extension("SPV_GOOGLE_decorate_string");
            }
            Op::DecorateId | Op::DecorateString | Op::MemberDecorateString => {}
            _ => return,
        }
        let position = if annotation.op == Op::MemberDecorateString { 1 } else { 0 };
        let Some(decoration) = annotation.operands.get(position) else { return };
        match Decoration::from_u32(decoration.word()) {
            Some(Decoration::UserSemantic | Decoration::CounterBuffer) if self.minor < 4 => {
                self.add_extension("SPV_GOOGLE_hlsl_functionality1");
            }
            Some(Decoration::UserTypeGOOGLE) => self.add_extension("SPV_GOOGLE_user_type"),
            _ => {}
        }
    }

    fn add_instruction(&mut self, module: &Module, id: Id) {
        if module.has(id, Flags::NON_UNIFORM) {
            self.add(C::ShaderNonUniform);
        }
        match module.op(id) {
            Op::TypeImage => {
                if let Some(image) = module.image_type(id) {
                    self.add_image_type(module, image);
                }
            }
            Op::TypePointer => self.add_pointer_type(module, id),
            Op::ImageRead | Op::ImageSparseRead | Op::ImageWrite => self.add_storage_access(module, id),
            Op::ExtInstImport if self.minor < 6 && is_non_semantic(module.operands(id)) => {
                self.add_extension("SPV_KHR_non_semantic_info");
            }
            _ => {
                if let Some(capability) = instruction_capability(module, id) {
                    self.add(capability);
                }
            }
        }
    }

    fn add_image_type(&mut self, module: &Module, image: ImageType) {
        use ImageFormat::*;
        match image.dimension {
            Dim::Dim1D => self.add(if image.is_storage { C::Image1D } else { C::Sampled1D }),
            Dim::DimBuffer => self.add(if image.is_storage { C::ImageBuffer } else { C::SampledBuffer }),
            Dim::DimCube if image.is_arrayed => self.add(C::SampledCubeArray),
            Dim::DimSubpassData => self.add(C::InputAttachment),
            _ if image.is_storage && image.is_multisampled => {
                self.add(C::StorageImageMultisample);
                if image.is_arrayed {
                    self.add(C::ImageMSArray);
                }
            }
            _ => {}
        }
        match image.format {
            _ if module.inst(image.component).scalar.bits() == 64 => self.add(C::Int64ImageEXT),
            R64i | R64ui => self.add(C::Int64ImageEXT),
            Unknown | Rgba32f | Rgba16f | R32f | Rgba8 | Rgba8Snorm => {}
            Rgba32i | Rgba16i | Rgba8i | R32i | Rgba32ui | Rgba16ui | Rgba8ui | R32ui => {}
            _ => self.add(C::StorageImageExtendedFormats),
        }
    }

    fn add_storage_access(&mut self, module: &Module, access: Id) {
        let op = module.op(access);
        if op == Op::ImageSparseRead {
            self.add(C::SparseResidency);
        }
        // Inline SPIR-V may pass anything as the image. It names its capabilities itself.
        let Some(handle) = module.references(access).next() else { return };
        let Some(image) = module.image_type(module.type_of(handle)) else { return };
        if image.format == ImageFormat::Unknown && image.dimension != Dim::DimSubpassData {
            let writes = op == Op::ImageWrite;
            self.add(if writes { C::StorageImageWriteWithoutFormat } else { C::StorageImageReadWithoutFormat });
        }
    }

    fn add_pointer_type(&mut self, module: &Module, ty: Id) {
        let &[class, Operand::Ref(pointee)] = module.operands(ty) else { return };
        let class = StorageClass::from_u32(class.word());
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
        // The first two tests only save the walk through the type.
        let module_has_16_bits = self.has(C::Float16) || self.has(C::Int16);
        if module_has_16_bits && !self.has(for_16_bits) && module.has_scalar(pointee, |scalar| scalar.bits() == 16) {
            self.add(for_16_bits);
        }
    }
}

/// What an `OpDecorate` with these operands needs.
fn decoration_capability(operands: &[Operand]) -> Option<C> {
    match Decoration::from_u32(operands.first()?.word())? {
        Decoration::Sample => Some(C::SampleRateShading),
        Decoration::PerVertexKHR => Some(C::FragmentBarycentricKHR),
        Decoration::PerPrimitiveEXT => Some(C::MeshShadingEXT),
        Decoration::InputAttachmentIndex => Some(C::InputAttachment),
        Decoration::BuiltIn => builtin_capability(BuiltIn::from_u32(operands.get(1)?.word())?),
        _ => None,
    }
}

fn builtin_capability(builtin: BuiltIn) -> Option<C> {
    use BuiltIn::*;
    Some(match builtin {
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
        _ => return None,
    })
}

/// What an instruction needs, for those that need one capability at most.
fn instruction_capability(module: &Module, id: Id) -> Option<C> {
    use Op::*;
    let op = module.op(id);
    Some(match op {
        TypeFloat | TypeInt => match (op, module.operands(id).first()?.word()) {
            (TypeFloat, 16) => C::Float16,
            (TypeFloat, 64) => C::Float64,
            (TypeInt, 8) => C::Int8,
            (TypeInt, 16) => C::Int16,
            (TypeInt, 64) => C::Int64,
            _ => return None,
        },
        TypeRayQueryKHR => C::RayQueryKHR,
        // Most instructions end here.
        _ if is_within(op, Nop, Image) || is_within(op, ConvertFToU, BitCount) => return None,
        DemoteToHelperInvocation | IsHelperInvocationEXT => C::DemoteToHelperInvocation,
        ReadClockKHR => C::ShaderClockKHR,
        EmitStreamVertex | EndStreamPrimitive => C::GeometryStreams,
        GroupNonUniformElect => C::GroupNonUniform,
        GroupNonUniformShuffle | GroupNonUniformShuffleXor => C::GroupNonUniformShuffle,
        GroupNonUniformQuadBroadcast | GroupNonUniformQuadSwap => C::GroupNonUniformQuad,
        GroupNonUniformQuadAllKHR | GroupNonUniformQuadAnyKHR => C::QuadControlKHR,
        GroupNonUniformPartitionEXT => C::GroupNonUniformPartitionedEXT,
        _ if is_within(op, GroupNonUniformAll, GroupNonUniformAllEqual) => C::GroupNonUniformVote,
        _ if is_within(op, GroupNonUniformBroadcast, GroupNonUniformBallotFindMSB) => C::GroupNonUniformBallot,
        _ if opcode::is_wave_arithmetic(op) => C::GroupNonUniformArithmetic,
        _ if is_within(op, ImageQuerySizeLod, ImageQuerySamples) => C::ImageQuery,
        _ if is_within(op, ImageSparseSampleImplicitLod, ImageSparseTexelsResident) => C::SparseResidency,
        _ if is_within(op, DPdxFine, FwidthCoarse) => C::DerivativeControl,
        _ if opcode::is_atomic(op) && module.inst(id).scalar.bits() == 64 => C::Int64Atomics,
        _ => return None,
    })
}

/// Whether an import names one of the `NonSemantic.` sets. Their first word tells them from all others.
fn is_non_semantic(name: &[Operand]) -> bool {
    name.first().copied() == text("NonSemantic.").next()
}

fn has_acceleration_structures(module: &Module, live: &Liveness) -> bool {
    module.globals.iter().any(|&id| live.has(id) && module.op(id) == Op::TypeAccelerationStructureKHR)
}
