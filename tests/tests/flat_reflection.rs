//! glslang's flat lists, made from compiled shaders.

use hlsl_core::reflect::Reflection;
use hlsl_core::reflect::flat::{List, Options, Program};
use hlsl_core::{Entry, NoIncludes, Select, SourceFile, Stage};

const PIXEL: &str = "
struct Light { float3 colour; float weights[2]; };
cbuffer Scene : register(b1) { float unused; row_major float3x4 view; Light lights[2]; };
cbuffer Dead : register(b2) { float dead; };
RWStructuredBuffer<Light> found : register(u3);
Texture2D<float> shadow : register(t4);
SamplerComparisonState less : register(s5);
Texture2D<uint> masks[3] : register(t6);
struct Input { float2 uv : TEXCOORD0; nointerpolation int index : INDEX; };

float4 main(Input input) : SV_Target {
    found[found.IncrementCounter()].colour = lights[input.index].weights[input.index];
    return view[0] * shadow.SampleCmp(less, input.uv, 0.5) * masks[input.index][uint2(0, 0)];
}";

fn reflect(source: &str, stage: Stage) -> Reflection {
    let select = Select::Entries(vec![Entry::new("main", Some(stage))]);
    let source = SourceFile::new(format!("{}.hlsl", stage.name()), source);
    let mut compilation = hlsl_core::compile(&source, &NoIncludes, &Default::default(), &select);
    assert!(!compilation.has_errors(), "{:?}", compilation.diagnostics);
    compilation.modules.remove(0).reflection
}

fn flatten(choose: impl FnOnce(&mut Options)) -> Program {
    let mut options = Options::default();
    choose(&mut options);
    Program::new([&reflect(PIXEL, Stage::Pixel)], &options).unwrap()
}

fn names(list: &List) -> String {
    list.iter().map(|object| &*object.name).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_dump_lists_what_is_live() {
    let expected = "\
Uniform reflection:
view: offset 16, type 8b68, size 1, index 0, binding -1, stages 16
lights.weights: offset 80, type 1406, size 2, index 0, binding -1, stages 16, arrayStride 16, topLevelArrayStride 48
found@count.@count: offset 0, type 1405, size 1, index 1, binding -1, stages 16
found.@data.colour: offset 0, type 8b51, size 1, index 2, binding -1, stages 16, topLevelArrayStride 32
shadow: offset -1, type 8b62, size 1, index -1, binding 4, stages 16
less: offset -1, type 0, size 1, index -1, binding 5, stages 16
masks: offset -1, type 8dd2, size 3, index -1, binding 6, stages 16, arrayStride 4, topLevelArrayStride 4

Uniform block reflection:
Scene: offset -1, type ffffffff, size 160, index 0, binding 1, stages 16, numMembers 6
found@count: offset -1, type ffffffff, size 4, index 1, binding 0, stages 16, numMembers 1
found: offset -1, type ffffffff, size 32, index 2, binding 3, stages 16, counter 1, numMembers 2

Buffer variable reflection:

Buffer block reflection:

Pipeline input reflection:

Pipeline output reflection:
@entryPointOutput: offset 0, type 8b52, size 1, index 0, binding -1, stages 16

";
    assert_eq!(flatten(|_| ()).to_string(), expected);
}

#[test]
fn suffixes_name_the_elements_of_arrays() {
    let program = flatten(|options| {
        options.strict_array_suffix = true;
        options.basic_array_suffix = true;
    });
    let expected =
        "view lights[0].weights[0] lights[1].weights[0] found@count.@count found.@data[0].colour shadow less masks[0]";
    assert_eq!(names(&program.uniforms), expected);
    assert_eq!(program.uniforms.find("lights[1].weights[0]").unwrap().offset, Some(128));
}

#[test]
fn storage_buffers_can_have_lists_of_their_own() {
    let program = flatten(|options| options.separate_buffers = true);
    assert_eq!(names(&program.uniform_blocks), "Scene");
    assert_eq!(names(&program.buffer_blocks), "found@count found");
    assert_eq!(
        program.buffer_variables.find("found.@data.colour").unwrap().block,
        program.buffer_blocks.index_of("found")
    );
}

#[test]
fn unused_members_of_live_blocks_belong_to_no_stage() {
    let uniforms = flatten(|options| options.all_block_variables = true).uniforms;
    let used = |name| uniforms.find(name).map(|object| object.stages.contains(Stage::Pixel));
    assert_eq!(["view", "unused", "lights[1].colour", "dead"].map(used), [Some(true), Some(false), Some(false), None]);
}

#[test]
fn intermediate_io_lists_the_inputs_of_any_first_stage() {
    assert_eq!(names(&flatten(|options| options.intermediate_io = true).inputs), "input.uv input.index");
}

#[test]
fn control_points_are_arrays_and_patch_constants_are_named_apart() {
    let hull = r#"
        struct Point { float3 at : POSITION; };
        struct Patch { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; float2 middle : MIDDLE; };
        Patch constants() { return (Patch)1; }
        [domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")]
        [outputcontrolpoints(3)] [patchconstantfunc("constants")]
        Point main(InputPatch<Point, 6> points, uint id : SV_OutputControlPointID) { return points[2 * id]; }"#;
    let mut options = Options::default();
    options.intermediate_io = true;
    let program = Program::new([&reflect(hull, Stage::Hull)], &options).unwrap();
    assert_eq!(program.inputs.find("points.at").unwrap().size, 6);
    let sizes = ["@entryPointOutput.at", "@patchConstantOutput.edges", "@patchConstantOutput.middle"]
        .map(|name| program.outputs.find(name).map(|object| object.size));
    assert_eq!(sizes, [Some(3), Some(3), Some(1)]);
}

#[test]
fn a_compute_shader_has_a_local_size() {
    let program = Program::new([&reflect("[numthreads(8, 1, 2)] void main() {}", Stage::Compute)], &Options::default());
    assert!(program.unwrap().to_string().ends_with("Local size X: 8\nLocal size Z: 2\n\n"));
}

fn with_vertex_stage(members: &str) -> Result<Program, Box<hlsl_core::Diagnostic>> {
    let source = format!(
        "cbuffer Scene : register(b1) {{ {members} }};
         float4 main(float3 position : POSITION) : SV_Position {{ return mul(position, view); }}"
    );
    Program::new([&reflect(&source, Stage::Vertex), &reflect(PIXEL, Stage::Pixel)], &Options::default())
}

#[test]
fn stages_merge_by_name() {
    let program = with_vertex_stage("float unused; row_major float3x4 view; float4 rest[6];").unwrap();
    assert_eq!(program.uniforms.find("view").unwrap().stages.bits(), 0x11);
    assert_eq!((names(&program.inputs), names(&program.outputs)), ("position".into(), "@entryPointOutput".into()));
}

#[test]
fn a_clash_between_stages_shows_both_places() {
    let error = with_vertex_stage("row_major float3x4 view; float4 rest[7];").unwrap_err();
    assert!(error.message.contains("`view` has another offset"), "{error}");
    assert_eq!((&*error.location.unwrap().file, &*error.labels[0].location.file), ("pixel.hlsl", "vertex.hlsl"));
}
