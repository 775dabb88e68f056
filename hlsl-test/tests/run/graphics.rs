//! Vertex and pixel shaders.

use hlsl_test::{Code, Image, Sampler, Shader};

use crate::assert_fault;

#[test]
fn a_vertex_shader_runs_over_its_attributes() {
    let shader = Shader::from_source(
        "float2 shift;
        struct Out { float4 position : SV_Position; uint id : ID; };
        Out main(float4 position : POSITION, uint id : SV_VertexID) { Out o = { position + float4(shift, 0, 0), id }; return o; }",
    );
    let run = shader.run().uniform("shift", [1.0_f32, 2.0]).attribute("POSITION", [[0.0_f32, 0.0], [5.0, 5.0]]);
    let vertices = run.vertices("main", 2).unwrap();
    assert_eq!(vertices.output::<[f32; 4]>("SV_Position"), [[1.0, 2.0, 0.0, 1.0], [6.0, 7.0, 0.0, 1.0]]);
    assert_eq!(vertices.output::<u32>("id0"), [0, 1]);
}

#[test]
fn an_unwritten_output_or_an_unfed_input_is_a_fault() {
    let shader = Shader::from_source(
        "void main(float x : X, out float2 uv : UV, out float4 position : SV_Position) { // here
            position = x; uv.x = 0;
        }",
    );
    let error = shader.run().attribute("X", [0.0_f32]).vertices("main", 1).unwrap_err();
    assert_fault(&error, Code::Uninitialized, &["leaves the shader as `UV0`", "vertex 0"]);
    let shader = Shader::from_source("float4 main(float4 tint : COLOR) : SV_Target { return tint; } // here");
    assert_fault(&shader.run().pixels("main", 1, 1).unwrap_err(), Code::Uninitialized, &["the input `tint`"]);
    assert_eq!(shader.run().input("COLOR", [0.5_f32; 4]).pixels("main", 1, 1).unwrap().colour(0, 0), Some([0.5; 4]));
}

#[test]
fn a_pixel_shader_has_derivatives_and_takes_its_level_from_them() {
    let shader = Shader::from_source(
        "Texture2D<float> image; SamplerState state;
        float4 main(float4 position : SV_Position, float2 uv : TEXCOORD0) : SV_Target {
            if (position.x < 1 && position.y < 1) discard;
            return float4(position.x, ddx(uv.x), ddy(uv.y), image.Sample(state, uv));
        }",
    );
    let image = Image::new(4, 4, [0.0_f32; 16]).level([1.0; 4]).level([2.0]);
    let draw =
        |side| shader.run().texture("image", &image).sampler("state", Sampler::nearest()).pixels("main", side, side);
    assert_eq!(draw(4).unwrap().colour(1, 1), Some([1.5, 0.25, 0.25, 0.0]));
    assert_eq!(draw(2).unwrap().colour(1, 0), Some([1.5, 0.5, 0.5, 1.0]));
    assert_eq!(draw(3).unwrap().colour(0, 0), None);
}

#[test]
fn a_discarded_pixel_has_no_faults_and_no_effects() {
    let shader = Shader::from_source(
        "RWStructuredBuffer<uint> hits;
        void main(float4 position : SV_Position) { if (position.x > 2) discard; hits[position.x] = 1; }",
    );
    let mut hits = [0_u32; 2];
    shader.run().buffer_mut("hits", &mut hits).pixels("main", 5, 1).unwrap();
    assert_eq!(hits, [1, 1]);
    let error = shader.run().buffer_mut("hits", &mut hits).pixels("main", 2, 2).unwrap_err();
    assert!(error.code() == Some(Code::Race) && error.to_string().contains("pixel (0, 1)"), "{error}");
}

#[test]
fn two_triangles_share_each_pixel_of_their_edge_once() {
    let shader = Shader::from_source(
        "RWStructuredBuffer<uint> count;
        float4 vertex(float2 corner : CORNER) : SV_Position { return float4(corner, 0.5, 1); }
        uint pixel(uint id : SV_PrimitiveID) : SV_Target { InterlockedAdd(count[0], 1); return id; }",
    );
    let corners = [[-1.0_f32, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
    let mut count = [0_u32];
    let run = shader.run().buffer_mut("count", &mut count).attribute("CORNER", corners);
    let picture = run.draw(&["vertex", "pixel"], 6, 4, 4).unwrap();
    assert_eq!([(3, 0), (0, 3)].map(|(x, y)| picture.output("SV_Target", x, y)), [Some(0), Some(1)]);
    assert_eq!((count, picture.output("SV_Depth", 1, 1)), ([16], Some(0.5_f32)));
}
