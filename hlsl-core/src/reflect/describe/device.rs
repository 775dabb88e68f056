//! What a Vulkan device has to have enabled before it can run a module.

use std::collections::BTreeSet;

use spirv::{BuiltIn, Capability as C, Op, Scope, StorageClass};

use crate::interface::{Interface, Signature};
use crate::ir::{Id, Module};
use crate::reflect::{Resource, ResourceKind};
use crate::target::{Features, Output};
use crate::{Layout, Options, Stage};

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

/// The device extensions that allow a module's SPIR-V extensions, sorted.
pub fn extensions(features: &Features) -> Vec<String> {
    let mut names = BTreeSet::new();
    for extension in &features.extensions {
        names.insert(match EXTENSIONS.iter().find(|(spirv, _)| spirv == extension) {
            Some(&(_, vulkan)) => vulkan.to_owned(),
            None => extension.replacen("SPV_", "VK_", 1),
        });
    }
    names.into_iter().collect()
}

/// The device features that a module needs, sorted.
pub fn features(
    options: &Options,
    interface: &Interface,
    resources: &[Resource],
    ir: &Module,
    output: &Output,
) -> Vec<String> {
    let has = |capability| output.features.capabilities.contains(&capability);
    let mut names = BTreeSet::new();
    for capability in &output.features.capabilities {
        if let Some(&(_, name)) = FEATURES.iter().find(|(allowed, _)| allowed == capability) {
            names.insert(name);
        }
    }

    let may_write = resources.iter().any(|resource| resource.used && is_writable(&resource.kind));
    for signature in &interface.signatures {
        names.extend(stage_feature(signature.entry.stage, may_write));
        if sets_shading_rate(signature) {
            names.insert("primitiveFragmentShadingRate");
        }
    }

    if matches!(options.layout, Layout::Dx | Layout::Scalar) {
        let has_blocks = resources.iter().any(|resource| resource.used && has_members(&resource.kind));
        if has_blocks || has(C::PhysicalStorageBufferAddresses) {
            names.insert("scalarBlockLayout");
        }
    }
    if output.features.extensions.iter().any(|name| name == "SPV_KHR_maximal_reconvergence") {
        names.insert("shaderMaximalReconvergence");
    }
    if has(C::Int64) || has(C::Int16) || has(C::Float16) {
        for id in ir.ids() {
            if output.live.has(id) {
                names.extend(instruction_feature(ir, id));
            }
        }
    }
    names.into_iter().map(str::to_owned).collect()
}

fn is_writable(kind: &ResourceKind) -> bool {
    match kind {
        ResourceKind::StructuredBuffer { writable, .. } | ResourceKind::RawBuffer { writable } => *writable,
        ResourceKind::Image(image) => image.storage,
        _ => false,
    }
}

/// Whether the layout rules apply to what it holds.
fn has_members(kind: &ResourceKind) -> bool {
    matches!(
        kind,
        ResourceKind::UniformBuffer(_)
            | ResourceKind::TextureBuffer(_)
            | ResourceKind::PushConstants(_)
            | ResourceKind::ShaderRecord(_)
            | ResourceKind::StructuredBuffer { .. }
    )
}

fn stage_feature(stage: Stage, may_write: bool) -> Option<&'static str> {
    match stage {
        Stage::Vertex | Stage::Hull | Stage::Domain | Stage::Geometry if may_write => {
            Some("vertexPipelineStoresAndAtomics")
        }
        Stage::Pixel if may_write => Some("fragmentStoresAndAtomics"),
        Stage::Amplification => Some("taskShader"),
        Stage::Mesh => Some("meshShader"),
        _ => None,
    }
}

fn sets_shading_rate(signature: &Signature) -> bool {
    signature.varyings.iter().any(|varying| varying.builtin() == Some(BuiltIn::PrimitiveShadingRateKHR))
}

/// What an instruction on 16-bit or 64-bit numbers needs, where its capability does not tell.
fn instruction_feature(ir: &Module, id: Id) -> Option<&'static str> {
    let op = ir.op(id);
    let scalar = ir.inst(id).scalar;
    let is_within = |first: Op, last: Op| (first as u32..=last as u32).contains(&(op as u32));
    if op == Op::ReadClockKHR {
        let is_local = ir.value(ir.operand(id, 0)) == Some(Scope::Subgroup as u64);
        return Some(if is_local { "shaderSubgroupClock" } else { "shaderDeviceClock" });
    }
    if is_within(Op::AtomicLoad, Op::AtomicXor) && scalar.bits() == 64 {
        return Some(match ir.storage_class(ir.operand(id, 0))? {
            StorageClass::Workgroup => "shaderSharedInt64Atomics",
            StorageClass::Image => "shaderImageInt64Atomics",
            _ => "shaderBufferInt64Atomics",
        });
    }
    let is_extended = scalar.bits() == 16 || (scalar.bits() == 64 && scalar.is_integer());
    if is_extended && is_within(Op::GroupNonUniformElect, Op::GroupNonUniformQuadSwap) {
        return Some("shaderSubgroupExtendedTypes");
    }
    None
}
