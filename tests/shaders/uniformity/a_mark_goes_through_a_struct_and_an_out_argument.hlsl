//! pixel main
//! has OpCapability SampledImageArrayNonUniformIndexing
Texture2D textures[8];
SamplerState state;
struct Material { uint2 layers; };

void find(uint id, out Material material) { material.layers = NonUniformResourceIndex(uint2(id, id / 2)); }

float4 main(nointerpolation uint own : OWN) : SV_Target {
    Material material;
    find(own, material);
    return textures[material.layers.y + 1].SampleLevel(state, 0, 0);
}
