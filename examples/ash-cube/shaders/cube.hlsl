cbuffer Scene : register(b0) {
    float4x4 view_projection;
    // The direction to the light.
    float3 light;
    float ambient;
};

// The colour of each face.
StructuredBuffer<float3> palette : register(t0);

struct Object {
    row_major float3x4 placement;
    bool inverted;
};

[[vk::push_constant]] Object object;

// The width of the dark band around a face, as a share of the face.
[[vk::constant_id(0)]] const float border = 0;

struct Vertex {
    float3 position : POSITION;
    float3 normal : NORMAL;
    float2 uv : TEXCOORD;
    uint face : FACE;
};

struct Varyings {
    float4 clip : SV_Position;
    float3 normal : NORMAL;
    float2 uv : TEXCOORD;
    nointerpolation float3 colour : COLOR;
};

Varyings vs(Vertex input) {
    Varyings output;
    output.clip = mul(view_projection, float4(mul(object.placement, float4(input.position, 1)), 1));
    output.normal = mul((float3x3)object.placement, input.normal);
    output.uv = input.uv;
    output.colour = palette[input.face];
    return output;
}

// The inputs are matched to the outputs above by semantic, so their order is free.
float4 ps(nointerpolation float3 colour : COLOR, float2 uv : TEXCOORD, float3 normal : NORMAL) : SV_Target {
    if (any(abs(uv - 0.5) > 0.5 - border)) {
        return float4(0, 0, 0, 1);
    }
    float brightness = lerp(saturate(dot(normalize(normal), light)), 1, ambient);
    return float4((object.inverted ? 1 - colour : colour) * brightness, 1);
}
