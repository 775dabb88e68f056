//! The options for generated types leave modules alone, and say what is wrong with them.

use crate::project::{Project, errors, storing};

#[test]
fn exporting_every_macro_changes_no_module_and_reports_nothing() {
    let macros = "static uint total = 7; static uint table[2] = { 1, 2 };
        #define WRITES total += table[total]
        #define INCREMENTS (total++)
        #define UNBALANCED (1 +
        #define TYPE float4
        #define STATEMENT if (true) { return; }
        #define TEXT \"text\"
        #define UNKNOWN missing + 1
        #define CALL(x) x
        #define OPEN_CALL CALL(1
        #define ITSELF ITSELF
        #define BY_ZERO (1 / 0)
        #define FINE (CALL(2) + 3)\n";
    let project = Project::new(&[("a.hlsl", &(macros.to_owned() + &storing("total + table[1]")))]);
    project.compile();
    let module = std::fs::read(project.path("out/shaders/a.main.spv")).unwrap();
    assert!(project.build().export("*").try_compile().unwrap().warnings.is_empty());
    assert_eq!(std::fs::read(project.path("out/shaders/a.main.spv")).unwrap(), module);

    let rust = project.rust();
    assert!(rust.contains("pub const FINE: i32 = 5_i32;"));
    for name in ["WRITES", "INCREMENTS", "UNBALANCED", "TYPE", "STATEMENT", "TEXT", "UNKNOWN", "CALL", "ITSELF", "__"] {
        assert!(!rust.contains(&format!("pub const {name}")), "{name}");
    }
}

#[test]
fn a_vertex_format_has_to_suit_its_input() {
    let source = "float4 main(\nfloat4 a : A,\nuint b : B,\nfloat2x2 c : C) : SV_Position { return a * b * c._11; }";
    let project = Project::new(&[("a.hlsl", source)]);
    for (semantic, format, line) in [("A", "rgba8", 2), ("A", "uint8x4", 2), ("B", "unorm8", 3), ("C1", "float16x2", 4)]
    {
        assert_eq!(errors(project.build().vertex_format(semantic, format).try_compile()), [format!("a.hlsl:{line}")]);
    }
    project.build().vertex_format("b0", "uint8").vertex_format("OTHER", "unorm8").try_compile().unwrap();
}

#[test]
fn a_path_that_is_more_than_a_path_is_an_error() {
    let project = Project::new(&[("a.hlsl", &storing("1"))]);
    for path in ["", "Eq, Hash", "Eq)] fn main() {} #[derive(Eq", "serde::"] {
        assert_eq!(errors(project.build().derive(path).try_compile()), ["build-options"]);
        assert_eq!(errors(project.build().library("a").rust_path(path).try_compile()), ["build-options"]);
    }
}

#[test]
fn an_image_format_in_the_options_is_the_attributes() {
    let source = "RWTexture2D<float> occlusion;\n[numthreads(1, 1, 1)] void main() { occlusion[uint2(0, 0)] = 1; }";
    let project = Project::new(&[("a.hlsl", &format!("[[vk::image_format(\"r8\")]] {source}"))]);
    let module = || std::fs::read(project.path("out/shaders/a.main.spv")).unwrap();
    project.compile();
    let with_attribute = module();

    project.write("a.hlsl", source);
    project.compile();
    assert_ne!(module(), with_attribute);
    project.build().image_format("occlusion", "r16f").image_format("occlusion", "r8").try_compile().unwrap();
    assert_eq!(module(), with_attribute);
    for wrong in ["r9", "r8ui"] {
        assert_eq!(errors(project.build().image_format("occlusion", wrong).try_compile()), ["a.hlsl:1"]);
    }
}

#[test]
fn a_struct_behind_a_pointer_is_generated_unless_it_stands_for_a_whole_buffer() {
    let source = "struct Node { float3 at; uint next; }; struct Heap { uint words[1 << 28]; };
        struct Links { vk::BufferPointer<Node> node; vk::BufferPointer<Heap> heap; };
        [[vk::push_constant]] Links links;
        [numthreads(1, 1, 1)] void main() { links.heap.Get().words[0] = links.node.Get().next; }";
    let project = Project::new(&[("a.hlsl", source)]);
    project.build().target(hlsl_build::Target::Vulkan1_2).try_compile().unwrap();
    assert!(project.rust().contains("offset_of!(Node, next) == 12") && !project.rust().contains("struct Heap"));
}

#[test]
fn a_name_in_an_option_that_no_shader_has_is_a_warning() {
    let depth = "Texture2D<float> depth; float4 main() : SV_Target { return depth[int2(0, 0)]; }";
    let project = Project::new(&[("depth.hlsl", depth), ("other.hlsl", &storing("1"))]);
    let mut build = project.build();
    build.unfilterable("depth").unfilterable("dpeth").image_format("glow", "r8");
    for compiled in [2, 0] {
        let output = build.try_compile().unwrap();
        let [dpeth, glow] = &output.warnings[..] else { panic!("{:?}", output.warnings) };
        assert!(glow.message.contains("`image_format` names `glow`") && dpeth.message.contains("`dpeth`"));
        assert_eq!(output.compiled.len(), compiled);
    }
}

#[test]
fn a_header_with_the_name_of_a_crate_gives_way_to_it() {
    for name in ["core", "encase", "wgpu"] {
        let header = format!("{name}.hlsli");
        let shader = format!("#include \"{header}\"\n{}", storing("VALUE"));
        let project = Project::new(&[(&header, "static const uint VALUE = 3;"), ("a.hlsl", &shader)]);
        project.compile();
        assert!(project.rust().contains(&format!("pub mod {name}_ {{")), "{name}");
    }
}
