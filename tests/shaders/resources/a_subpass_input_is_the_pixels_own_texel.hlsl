//! pixel main
//! attachment 0 2x1 Rgba32f = 1.0*4 2.0*4
//! target 2x1 R32f -> 10.0 20.0
//! wgpu-refuses no subpass inputs
[[vk::input_attachment_index(0)]] SubpassInput<float4> previous;

float main() : SV_Target {
    return previous.SubpassLoad().y * 10;
}
