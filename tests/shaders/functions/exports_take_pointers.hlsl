//! library
//! options universal1.5
//! wgpu-refuses wgpu links no modules
//! has OpCapability Linkage
//! lacks OpEntryPoint
//! has OpDecorate %shade LinkageAttributes "shade" Export
//! has OpDecorate %split LinkageAttributes "split" Export
//! lacks LinkageAttributes "doubled"
//! has %shade = OpFunction %v4float
//! has %uv = OpFunctionParameter %_ptr_Function_v2float
//! has OpLoad %v2float %uv
//! has OpStore %whole
//! lacks OpLoad %int %whole
//! has OpLoad %float %total
//! has OpStore %total
//! lacks OpStore %scratch
//! has OpDecorate %albedo Binding 3
//! has OpDecorate ... NonUniform
struct Light {
    float3x3 turn;
    float weights[40];
    bool is_on;
};

Texture2D albedo : register(t3);
Texture2D layers[4] : register(t4);
SamplerState wrap : register(s1);
cbuffer Frame : register(b0) { float exposure; };
static const float gain = exposure * 2;

float doubled(float x) { return x + x; }

export float4 shade(float2 uv) { return albedo.SampleLevel(wrap, uv, 0) * doubled(gain); }

export void split(float scratch, out int whole, inout float total) {
    whole = (int)scratch;
    if (scratch < 0) return;
    scratch -= whole;
    total += scratch;
}

export Light dimmed(Light light, inout float history[3], uint index) {
    light.weights[index] *= history[index];
    history[index] = light.is_on ? light.turn[1][2] : 0;
    return light;
}

export float4 either(bool is_first) {
    Texture2D chosen = layers[1];
    if (is_first) chosen = layers[0];
    return chosen.Load(0);
}

export void nothing() {}
