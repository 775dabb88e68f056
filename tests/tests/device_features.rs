//! Reflection names the Vulkan features and extensions that a module needs.

use hlsl_core::reflect::Reflection;
use hlsl_core::{Entry, Layout, NoIncludes, Options, Select, SourceFile, Stage, Target, compile};

fn reflect(stage: Stage, layout: Layout, text: &str) -> Reflection {
    reflect_for(Target::Vulkan1_2, stage, layout, text)
}

/// The features, then the extensions.
fn needs(target: Target, stage: Stage, text: &str) -> String {
    let reflection = reflect_for(target, stage, Layout::Default, text);
    [reflection.vulkan_features, reflection.vulkan_extensions].concat().join(" ")
}

fn reflect_for(target: Target, stage: Stage, layout: Layout, text: &str) -> Reflection {
    let mut options = Options::default();
    options.target = target;
    options.layout = layout;
    let select = Select::Entries(vec![Entry::new("main", Some(stage))]);
    let mut compilation = compile(&SourceFile::new("test.hlsl", text), &NoIncludes, &options, &select);
    assert!(!compilation.has_errors(), "{:?}", compilation.diagnostics);
    compilation.modules.remove(0).reflection
}

#[test]
fn a_plain_shader_needs_nothing() {
    let text = "float4 tint; RWBuffer<int> unused; float4 main() : SV_Target { return tint; }";
    let plain = reflect(Stage::Pixel, Layout::Default, text);
    assert_eq!((plain.vulkan_features.len(), plain.vulkan_extensions.len()), (0, 0));
    assert_eq!(reflect(Stage::Pixel, Layout::Dx, text).vulkan_features, ["scalarBlockLayout"]);
}

#[test]
fn a_write_needs_the_feature_of_its_stage() {
    let text = "RWBuffer<int> log; float4 main() : SV_Position { log[0] = 1; return 0; }";
    assert_eq!(reflect(Stage::Vertex, Layout::Default, text).vulkan_features, ["vertexPipelineStoresAndAtomics"]);
}

#[test]
fn wide_operations_need_the_feature_of_their_memory() {
    let text = "groupshared uint64_t total;
        [numthreads(8, 1, 1)] void main(uint id : SV_GroupIndex) { InterlockedAdd(total, WaveActiveSum(uint64_t(id))); }";
    let expected = ["shaderInt64", "shaderSharedInt64Atomics", "shaderSubgroupExtendedTypes"];
    assert_eq!(reflect(Stage::Compute, Layout::Default, text).vulkan_features, expected);
}

#[test]
fn extensions_have_vulkans_names() {
    let tracing = reflect(Stage::RayGeneration, Layout::Default, "void main() { printf(\"ray\"); }");
    assert_eq!(tracing.vulkan_features, ["rayTracingPipeline"]);
    let expected = [
        "VK_KHR_acceleration_structure",
        "VK_KHR_deferred_host_operations",
        "VK_KHR_ray_tracing_pipeline",
        "VK_KHR_shader_non_semantic_info",
    ];
    assert_eq!(tracing.vulkan_extensions, expected);
}

#[test]
fn an_extension_brings_those_that_the_targets_version_lacks() {
    let text = "RaytracingAccelerationStructure scene;
        [numthreads(1, 1, 1)] void main() { RayQuery<0> query; query.TraceRayInline(scene, 0, 1, (RayDesc)0); }";
    assert_eq!(
        needs(Target::Vulkan1_2, Stage::Compute, text),
        "accelerationStructure rayQuery VK_KHR_acceleration_structure VK_KHR_deferred_host_operations VK_KHR_ray_query"
    );
    assert_eq!(
        needs(Target::Vulkan1_1Spirv1_4, Stage::Compute, text),
        "accelerationStructure rayQuery VK_EXT_descriptor_indexing VK_KHR_acceleration_structure \
         VK_KHR_buffer_device_address VK_KHR_deferred_host_operations VK_KHR_ray_query VK_KHR_shader_float_controls \
         VK_KHR_spirv_1_4"
    );
}

#[test]
fn only_a_vector_off_its_own_alignment_needs_the_relaxed_layout() {
    let packed = "float scale; float3 tint; float4 main() : SV_Target { return scale * tint.xyzz; }";
    let aligned = "float3 tint; float scale; float4 main() : SV_Target { return scale * tint.xyzz; }";
    assert_eq!(needs(Target::Vulkan1_0, Stage::Pixel, packed), "VK_KHR_relaxed_block_layout");
    assert_eq!(needs(Target::Vulkan1_1, Stage::Pixel, packed), "");
    assert_eq!(needs(Target::Vulkan1_0, Stage::Pixel, aligned), "");
}

#[test]
fn what_has_no_capability_of_its_own_is_listed_too() {
    let cases = [
        (
            Stage::Compute,
            "[[vk::constant_id(0)]] const uint WIDTH = 8; [numthreads(WIDTH, 1, 1)] void main() {}",
            "maintenance4",
        ),
        (
            Stage::Compute,
            "groupshared float last; [numthreads(1, 1, 1)] void main() { float old; InterlockedExchange(last, 1.0, old); }",
            "shaderSharedFloat32Atomics VK_EXT_shader_atomic_float",
        ),
        (
            Stage::Pixel,
            "float4 main(uint id : ID) : SV_Target { return WaveActiveAllEqual(uint64_t(id)); }",
            "shaderInt64 shaderSubgroupExtendedTypes",
        ),
        (
            Stage::Pixel,
            "float4 main(uint rate : SV_ShadingRate) : SV_Target { return rate; }",
            "pipelineFragmentShadingRate VK_KHR_fragment_shading_rate",
        ),
        (
            Stage::Pixel,
            "[[vk::early_and_late_tests]] float4 main() : SV_Target { return 0; }",
            "shaderEarlyAndLateFragmentTests VK_AMD_shader_early_and_late_fragment_tests",
        ),
        (
            Stage::Pixel,
            "SubpassInput depth; float4 main() : SV_Target { return depth.SubpassLoad(); }",
            "dynamicRenderingLocalRead VK_KHR_dynamic_rendering_local_read",
        ),
        (
            Stage::Pixel,
            "RWStructuredBuffer<int> list; float4 main() : SV_Target { return list.IncrementCounter(); }",
            "fragmentStoresAndAtomics",
        ),
        (
            Stage::Geometry,
            "struct V { float4 p : SV_Position; }; [maxvertexcount(1)]
             void main(point V v[1], uint view : SV_ViewID, inout PointStream<V> s) { s.Append((V)view); }",
            "geometryShader multiview multiviewGeometryShader",
        ),
    ];
    for (stage, text, expected) in cases {
        assert_eq!(needs(Target::Vulkan1_3, stage, text), expected, "{text}");
    }
}
