//! Reflection names the Vulkan features and extensions that a module needs.

use hlsl_core::reflect::Reflection;
use hlsl_core::{Entry, Layout, NoIncludes, Options, Select, SourceFile, Stage, Target, compile};

fn reflect(stage: Stage, layout: Layout, text: &str) -> Reflection {
    let mut options = Options::default();
    options.target = Target::Vulkan1_2;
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
    assert_eq!(tracing.vulkan_extensions, ["VK_KHR_ray_tracing_pipeline", "VK_KHR_shader_non_semantic_info"]);
}
