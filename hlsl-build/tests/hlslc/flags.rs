//! Each flag that shapes the module reaches the compiler. The shader tests check the values that the options give.

#![cfg(feature = "disassemble")]

use crate::Project;

const SHADER: &str = "
cbuffer Block : register(b1) { float2x2 turn; float weights[2]; float2 last; half small; };
Texture2D<float> picture : register(t2);
SamplerState nearest : register(s3);
RWTexture2D<float4> copy : register(u4);
ByteAddressBuffer raw;
Texture2D unused : register(t9);
float loose;

float4 vs(uint vertex : SV_VertexID, uint instance : SV_InstanceID, float b : B, float a : A) : SV_Position {
    float ignored = sqrt(a);
    return float4(vertex, instance, a * b, turn._21 + weights[1] + last.y + small);
}

float main(float4 position : SV_Position) : SV_Target {
    copy[uint2(0, 0)] = position.w;
    return picture.Sample(nearest, 0) + raw.Load<float2x2>(0)._12 + loose + small;
}

Texture2D<float> layer[2] : register(t20);
float layers(int3 at : AT, float unread : UNREAD) : SV_Target { return layer[1].Load(at); }

min16float dim(min16float light : LIGHT) : SV_Target { return light / 2; }

float heaps() : SV_Target {
    AppendStructuredBuffer<float> list = ResourceDescriptorHeap[0];
    SamplerState chosen = SamplerDescriptorHeap[0];
    list.Append(1);
    return picture.Sample(chosen, 0);
}";

/// The entry point, the flags, and text that is in the disassembly only with them.
const EFFECTS: &[(&str, &str, &str)] = &[
    ("vs", "-Od", "Sqrt"),
    ("vs", "-Gis", "NoContraction"),
    ("vs", "-Zpr", "ColMajor"),
    ("vs", "-enable-16bit-types", "OpTypeFloat 16"),
    ("dim", "--relaxed-precision", "RelaxedPrecision"),
    ("vs", "-fvk-use-dx-layout", "2 Offset 52"),
    ("vs", "-fvk-use-scalar-layout", "2 Offset 24"),
    ("vs", "-fvk-invert-y", "OpFNegate"),
    ("vs", "-fvk-support-nonzero-base-vertex", "BaseVertex"),
    ("vs", "-fvk-support-nonzero-base-instance", "BaseInstance"),
    ("main", "-auto-binding-space 7", "DescriptorSet 7"),
    ("main", "-fvk-b-shift 10 0", "Binding 11"),
    ("main", "-fvk-t-shift 10 all", "Binding 12"),
    ("main", "-fvk-s-shift 10 0", "Binding 13"),
    ("main", "-fvk-u-shift 10 0", "Binding 14"),
    ("main", "-fvk-t-shift 50 0 -fvk-auto-shift-bindings", "Binding 50"),
    ("main", "-fvk-bind-globals 20 0", "Binding 20"),
    ("main", "-fspv-preserve-bindings", "Binding 9"),
    ("main", "-fspv-preserve-interface -fspv-target-env=vulkan1.2", "Binding 9"),
    ("main", "-fspv-target-env=universal1.5", "Version: 1.5"),
    ("main", "-denorm ftz", "DenormFlushToZero 32"),
    ("main", "-denorm preserve", "DenormPreserve 32"),
    ("layers", "-fspv-flatten-resource-arrays", "\"layer[1]\""),
    ("layers", "-fspv-preserve-interface", "Location 1"),
    ("main", "-fspv-use-unknown-image-format", "StorageImageWriteWithoutFormat"),
    ("main", "-fspv-enable-maximal-reconvergence", "MaximallyReconvergesKHR"),
    ("main", "-fspv-use-vulkan-memory-model", "VulkanMemoryModel"),
    ("main", "-fspv-debug=vulkan-with-source", "DebugLine"),
    ("main", "-fvk-use-dx-position-w", "OpFDiv"),
    ("heaps", "-fvk-bind-resource-heap 21 0", "Binding 21"),
    ("heaps", "-fvk-bind-sampler-heap 22 0", "Binding 22"),
    ("heaps", "-fvk-bind-counter-heap 23 0", "Binding 23"),
];

fn disassemble(entry: &str, flags: &str) -> String {
    Project::new(&[("a.hlsl", SHADER)]).hlslc(&format!("a.hlsl -E {entry} {flags}"))
}

#[test]
fn each_flag_leaves_its_mark() {
    for (entry, flags, mark) in EFFECTS {
        assert!(!disassemble(entry, "").contains(mark), "`{mark}` is there without {flags}");
        assert!(disassemble(entry, flags).contains(mark), "{flags} gives no `{mark}`");
    }
}

#[test]
fn flags_of_order_change_the_module() {
    for (entry, flag) in [("vs", "-fvk-stage-io-order=alpha"), ("main", "-fspv-use-legacy-buffer-matrix-order")] {
        assert_ne!(disassemble(entry, flag), disassemble(entry, ""), "{flag}");
    }
}

#[test]
fn a_later_flag_restores_the_default() {
    let flags = "-Zpr -Zpc -Od -O3 -fvk-stage-io-order=alpha -fvk-stage-io-order=decl";
    assert_eq!(disassemble("vs", flags), disassemble("vs", ""));
}

#[test]
fn ignored_flags_change_nothing() {
    let flags = "-spirv -Vd -Ges -nologo -Qstrip_reflect -all_resources_bound -rootsig-define RS -Oconfig=-O \
        -fspv-max-id 3FFFFF -res-may-alias -ferror-limit=5 -encoding utf8 -denorm any -Zs";
    assert_eq!(disassemble("main", flags), disassemble("main", ""));
}

#[test]
fn a_list_of_extensions_excludes_the_others() {
    let flags = "a.hlsl -E heaps -fspv-extension=SPV_KHR_multiview";
    assert!(Project::new(&[("a.hlsl", SHADER)]).refusal(flags).contains("SPV_EXT_descriptor_indexing"));
}

#[test]
fn a_forced_include_and_an_image_format_act_as_if_the_source_had_them() {
    let body = "RWTexture2D<float> mask;\n[numthreads(WIDTH, 1, 1)] void main() { mask[uint2(0, 0)] = 1; }";
    let stated = format!("#include \"prelude.h\"\n[[vk::image_format(\"r8\")]] {body}");
    let project = Project::new(&[("lib/a.hlsl", body), ("b.hlsl", &stated), ("prelude.h", "#define WIDTH 4")]);
    project.hlslc("-T cs_6_0 --force-include prelude.h --image-format mask=r8 -Fo a.spv lib/a.hlsl");
    project.hlslc("-T cs_6_0 -Fo b.spv b.hlsl");
    assert_eq!(project.read("a.spv"), project.read("b.spv"));
}
