//! options vulkan1.1
//! pixel main
//! has BuiltIn ViewIndex
//! has BuiltIn ShadingRateKHR
//! has BuiltIn BaryCoordKHR
//! wgpu-refuses no way to take this system value
float4 main(uint view : SV_ViewID, uint rate : SV_ShadingRate, float3 weights : SV_Barycentrics) : SV_Target {
    return float4(weights, view + rate);
}
