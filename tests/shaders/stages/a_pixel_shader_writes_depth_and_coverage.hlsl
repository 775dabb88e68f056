//! pixel main
//! target 2x1 R32f -> 5.0 0.0
//! depth 2x1 Depth = 1.0 1.0 -> 0.125 1.0
//! wgpu-refuses no way to take this system value from SPIR-V
float main(float4 position : SV_Position, out float depth : SV_DepthLessEqual, out uint mask : SV_Coverage) : SV_Target {
    depth = position.z / 2;
    mask = position.x < 1;
    return 5;
}
