//! options flatten-resource-arrays
//! pixel main
//! wgpu-refuses wgpu
//! has InputAttachmentIndex 4
[[vk::input_attachment_index(3)]] SubpassInput layers[2];

float4 main() : SV_Target { return layers[1].SubpassLoad(); }
