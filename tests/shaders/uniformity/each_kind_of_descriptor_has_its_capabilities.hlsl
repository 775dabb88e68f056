//! pixel main
//! wgpu-refuses arrays of buffers in SPIR-V
//! wgpu-refuses `Load` from an array of textures in SPIR-V
//! wgpu-refuses arrays of storage textures in SPIR-V
//! wgpu-refuses arrays of constant buffers
//! has OpCapability UniformBufferArrayDynamicIndexing
//! has OpCapability UniformBufferArrayNonUniformIndexing
//! has OpCapability StorageBufferArrayDynamicIndexing
//! has OpCapability StorageBufferArrayNonUniformIndexing
//! has OpCapability SampledImageArrayDynamicIndexing
//! has OpCapability SampledImageArrayNonUniformIndexing
//! has OpCapability StorageImageArrayDynamicIndexing
//! has OpCapability StorageImageArrayNonUniformIndexing
//! has OpCapability UniformTexelBufferArrayDynamicIndexing
//! has OpCapability UniformTexelBufferArrayNonUniformIndexing
//! has OpCapability StorageTexelBufferArrayDynamicIndexing
//! has OpCapability StorageTexelBufferArrayNonUniformIndexing
struct Tint { float4 colour; };
ConstantBuffer<Tint> tints[2];
StructuredBuffer<float4> lists[2];
Texture2D textures[2];
RWTexture2D<float4> images[2];
Buffer<float4> texels[2];
RWBuffer<float4> written[2];

float4 main(nointerpolation uint own : OWN) : SV_Target {
    uint i = NonUniformResourceIndex(own);
    return tints[i].colour + lists[i][0] + textures[i][uint2(0, 0)]
        + images[i][uint2(0, 0)] + texels[i][0] + written[i][0];
}
