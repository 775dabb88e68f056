//! What a Vulkan device has to have enabled before it can run a module.

use spirv::{BuiltIn, Capability as C, Op, Scope, StorageClass};

use super::Lowerer;
use crate::ir::{Id, Liveness};
use crate::reflect::{Resource, ResourceKind};
use crate::target::Features;
use crate::{Layout, Stage};

/// The member of a `VkPhysicalDevice…Features` struct that allows each capability.
const FEATURES: &[(C, &str)] = &[
    (C::Geometry, "geometryShader"),
    (C::Tessellation, "tessellationShader"),
    (C::GeometryPointSize, "shaderTessellationAndGeometryPointSize"),
    (C::TessellationPointSize, "shaderTessellationAndGeometryPointSize"),
    (C::GeometryStreams, "geometryStreams"),
    (C::Float16, "shaderFloat16"),
    (C::Float64, "shaderFloat64"),
    (C::Int8, "shaderInt8"),
    (C::Int16, "shaderInt16"),
    (C::Int64, "shaderInt64"),
    (C::ClipDistance, "shaderClipDistance"),
    (C::CullDistance, "shaderCullDistance"),
    (C::SampleRateShading, "sampleRateShading"),
    (C::InterpolationFunction, "sampleRateShading"),
    (C::ImageGatherExtended, "shaderImageGatherExtended"),
    (C::SampledCubeArray, "imageCubeArray"),
    (C::StorageImageMultisample, "shaderStorageImageMultisample"),
    (C::ImageMSArray, "shaderStorageImageMultisample"),
    (C::StorageImageReadWithoutFormat, "shaderStorageImageReadWithoutFormat"),
    (C::StorageImageWriteWithoutFormat, "shaderStorageImageWriteWithoutFormat"),
    (C::Int64ImageEXT, "shaderImageInt64Atomics"),
    (C::SparseResidency, "shaderResourceResidency"),
    (C::MinLod, "shaderResourceMinLod"),
    (C::MultiViewport, "multiViewport"),
    (C::ShaderViewportIndex, "shaderOutputViewportIndex"),
    (C::ShaderLayer, "shaderOutputLayer"),
    (C::DrawParameters, "shaderDrawParameters"),
    (C::MultiView, "multiview"),
    (C::StorageBuffer16BitAccess, "storageBuffer16BitAccess"),
    (C::UniformAndStorageBuffer16BitAccess, "uniformAndStorageBuffer16BitAccess"),
    (C::StoragePushConstant16, "storagePushConstant16"),
    (C::StorageInputOutput16, "storageInputOutput16"),
    (C::RuntimeDescriptorArray, "runtimeDescriptorArray"),
    (C::InputAttachmentArrayDynamicIndexing, "shaderInputAttachmentArrayDynamicIndexing"),
    (C::UniformTexelBufferArrayDynamicIndexing, "shaderUniformTexelBufferArrayDynamicIndexing"),
    (C::StorageTexelBufferArrayDynamicIndexing, "shaderStorageTexelBufferArrayDynamicIndexing"),
    (C::UniformBufferArrayNonUniformIndexing, "shaderUniformBufferArrayNonUniformIndexing"),
    (C::SampledImageArrayNonUniformIndexing, "shaderSampledImageArrayNonUniformIndexing"),
    (C::StorageBufferArrayNonUniformIndexing, "shaderStorageBufferArrayNonUniformIndexing"),
    (C::StorageImageArrayNonUniformIndexing, "shaderStorageImageArrayNonUniformIndexing"),
    (C::InputAttachmentArrayNonUniformIndexing, "shaderInputAttachmentArrayNonUniformIndexing"),
    (C::UniformTexelBufferArrayNonUniformIndexing, "shaderUniformTexelBufferArrayNonUniformIndexing"),
    (C::StorageTexelBufferArrayNonUniformIndexing, "shaderStorageTexelBufferArrayNonUniformIndexing"),
    (C::PhysicalStorageBufferAddresses, "bufferDeviceAddress"),
    (C::VulkanMemoryModel, "vulkanMemoryModel"),
    (C::DemoteToHelperInvocation, "shaderDemoteToHelperInvocation"),
    (C::FragmentBarycentricKHR, "fragmentShaderBarycentric"),
    (C::FragmentShaderPixelInterlockEXT, "fragmentShaderPixelInterlock"),
    (C::FragmentShaderSampleInterlockEXT, "fragmentShaderSampleInterlock"),
    (C::FragmentShaderShadingRateInterlockEXT, "fragmentShaderShadingRateInterlock"),
    (C::RayTracingKHR, "rayTracingPipeline"),
    (C::RayQueryKHR, "rayQuery"),
    (C::RayTraversalPrimitiveCullingKHR, "rayTraversalPrimitiveCulling"),
    (C::ComputeDerivativeGroupQuadsKHR, "computeDerivativeGroupQuads"),
    (C::ComputeDerivativeGroupLinearKHR, "computeDerivativeGroupLinear"),
    (C::QuadControlKHR, "shaderQuadControl"),
    (C::CooperativeMatrixKHR, "cooperativeMatrix"),
];

/// The Vulkan extensions that are not named after the SPIR-V extensions that they allow.
const EXTENSIONS: &[(&str, &str)] = &[
    ("SPV_KHR_physical_storage_buffer", "VK_KHR_buffer_device_address"),
    ("SPV_KHR_float_controls", "VK_KHR_shader_float_controls"),
    ("SPV_KHR_non_semantic_info", "VK_KHR_shader_non_semantic_info"),
    ("SPV_KHR_post_depth_coverage", "VK_EXT_post_depth_coverage"),
    ("SPV_KHR_ray_tracing", "VK_KHR_ray_tracing_pipeline"),
    ("SPV_KHR_quad_control", "VK_KHR_shader_quad_control"),
    ("SPV_KHR_maximal_reconvergence", "VK_KHR_shader_maximal_reconvergence"),
    ("SPV_EXT_demote_to_helper_invocation", "VK_EXT_shader_demote_to_helper_invocation"),
    ("SPV_EXT_fragment_fully_covered", "VK_EXT_conservative_rasterization"),
    ("SPV_EXT_shader_image_int64", "VK_EXT_shader_image_atomic_int64"),
];

fn sorted(mut names: Vec<String>) -> Vec<String> {
    names.sort_unstable();
    names.dedup();
    names
}

pub fn vulkan_extensions(features: &Features) -> Vec<String> {
    let name = |spirv: &String| match EXTENSIONS.iter().find(|row| row.0 == spirv) {
        Some(row) => row.1.to_owned(),
        None => spirv.replacen("SPV_", "VK_", 1),
    };
    sorted(features.extensions.iter().map(name).collect())
}

impl Lowerer<'_> {
    pub(super) fn vulkan_features(&self, features: &Features, resources: &[Resource], live: &Liveness) -> Vec<String> {
        let has = |capability| features.capabilities.contains(&capability);
        let mut names: Vec<_> =
            features.capabilities.iter().filter_map(|it| Some(FEATURES.iter().find(|row| row.0 == *it)?.1)).collect();
        let used = || resources.iter().filter(|resource| resource.used).map(|resource| &resource.kind);
        let writes = used().any(|kind| match kind {
            ResourceKind::StructuredBuffer { writable, .. } | ResourceKind::RawBuffer { writable } => *writable,
            ResourceKind::Image(image) => image.storage,
            _ => false,
        });
        for shader in &self.finished {
            names.extend(match shader.entry.stage {
                Stage::Vertex | Stage::Hull | Stage::Domain | Stage::Geometry if writes => {
                    Some("vertexPipelineStoresAndAtomics")
                }
                Stage::Pixel if writes => Some("fragmentStoresAndAtomics"),
                Stage::Amplification => Some("taskShader"),
                Stage::Mesh => Some("meshShader"),
                _ => None,
            });
            let sets_rate = shader.leaves.iter().any(|leaf| leaf.builtin() == Some(BuiltIn::PrimitiveShadingRateKHR));
            names.extend(sets_rate.then_some("primitiveFragmentShadingRate"));
        }
        let has_layout = |kind: &ResourceKind| {
            use ResourceKind::*;
            matches!(
                kind,
                UniformBuffer(_) | TextureBuffer(_) | PushConstants(_) | ShaderRecord(_) | StructuredBuffer { .. }
            )
        };
        if matches!(self.options.layout, Layout::Dx | Layout::Scalar)
            && (used().any(has_layout) || has(C::PhysicalStorageBufferAddresses))
        {
            names.push("scalarBlockLayout");
        }
        if features.extensions.iter().any(|name| name == "SPV_KHR_maximal_reconvergence") {
            names.push("shaderMaximalReconvergence");
        }
        if [C::Int64, C::Int16, C::Float16].into_iter().any(has) {
            names.extend(self.ir.ids().filter(|&id| live.has(id)).filter_map(|id| self.feature_of(id)));
        }
        sorted(names.into_iter().map(str::to_owned).collect())
    }

    /// What an instruction on 16-bit or 64-bit numbers needs, where its capability does not tell.
    fn feature_of(&self, id: Id) -> Option<&'static str> {
        let (ir, scalar) = (&self.ir, self.ir.inst(id).scalar);
        let within = |first: Op, last: Op| (first as u32..=last as u32).contains(&(ir.op(id) as u32));
        if ir.op(id) == Op::ReadClockKHR {
            let is_local = ir.value(ir.operand(id, 0)) == Some(Scope::Subgroup as u64);
            Some(if is_local { "shaderSubgroupClock" } else { "shaderDeviceClock" })
        } else if within(Op::AtomicLoad, Op::AtomicXor) && scalar.bits() == 64 {
            Some(match ir.storage_class(ir.operand(id, 0))? {
                StorageClass::Workgroup => "shaderSharedInt64Atomics",
                StorageClass::Image => "shaderImageInt64Atomics",
                _ => "shaderBufferInt64Atomics",
            })
        } else {
            let is_extended = scalar.bits() == 16 || scalar.bits() == 64 && scalar.is_integer();
            (within(Op::GroupNonUniformElect, Op::GroupNonUniformQuadSwap) && is_extended)
                .then_some("shaderSubgroupExtendedTypes")
        }
    }
}
