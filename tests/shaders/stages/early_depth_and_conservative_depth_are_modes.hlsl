//! pixel early
//! pixel conservative
//! has EarlyFragmentTests
//! has DepthGreater
//! has BuiltIn SampleId
//! has BuiltIn SampleMask
//! wgpu-refuses no way to take this system value from SPIR-V
[earlydepthstencil]
uint early(uint index : SV_SampleIndex, uint coverage : SV_Coverage) : SV_Coverage { return coverage >> index; }

float conservative(float4 position : SV_Position) : SV_DepthGreaterEqual { return position.z + 0.1; }
