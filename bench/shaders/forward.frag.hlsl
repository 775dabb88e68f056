// Shades a surface with the sun, its tile's lights and the sky.
#include "frame.hlsli"

cbuffer Material : register(b1) {
    float4 base_factor;
    float3 glow;
    float cutoff;
    float roughness_factor;
    float metal_factor;
    float relief;
};

Texture2D base_map : register(t2);
Texture2D<float2> normal_map : register(t3);
Texture2D<float4> surface_map : register(t4);
Texture2DArray<float> shadow_map : register(t5);
TextureCube sky : register(t6);
Texture2D<float2> sky_response : register(t7);
StructuredBuffer<Light> lights : register(t8);
StructuredBuffer<uint> tiles : register(t9);
SamplerState trilinear : register(s10);
SamplerComparisonState less_equal : register(s11);

struct Surface {
    float3 position;
    float3 normal;
    float3 to_eye;
    float3 diffuse;
    float3 specular;
    float roughness;
    float occlusion;
};

float2 follow_relief(float2 uv, float3 to_eye) {
    float2 stride = to_eye.xy / max(to_eye.z, 0.2) * relief / 16;
    float2 dx = ddx(uv), dy = ddy(uv);
    float height = 1;
    [loop] for (int i = 0; i < 16; ++i) {
        if (surface_map.SampleGrad(trilinear, uv, dx, dy).a >= height)
            break;
        uv -= stride;
        height -= 1.0 / 16;
    }
    return uv;
}

Surface read_surface(Varyings v, bool is_front, out float alpha) {
    float3 normal = normalize(is_front ? v.normal : -v.normal);
    float3 tangent = normalize(v.tangent.xyz - normal * dot(normal, v.tangent.xyz));
    float3x3 basis = float3x3(tangent, cross(normal, tangent) * v.tangent.w, normal);

    Surface s;
    s.position = v.world;
    s.to_eye = normalize(eye - v.world);
    float2 uv = relief > 0 ? follow_relief(v.uv, mul(basis, s.to_eye)) : v.uv;
    float4 base = base_map.Sample(trilinear, uv) * base_factor * v.tint;
    float3 properties = surface_map.Sample(trilinear, uv).rgb;
    float metal = properties.b * metal_factor;
    s.normal = normalize(mul(unpack_direction(normal_map.Sample(trilinear, uv) * 2 - 1), basis));
    s.diffuse = base.rgb * (1 - metal);
    s.specular = lerp(0.04, base.rgb, metal);
    s.roughness = clamp(properties.g * roughness_factor, 0.04, 1);
    s.occlusion = properties.r;
    alpha = base.a;
    return s;
}

float3 reflected(Surface s, float3 to_light) {
    float3 halfway = normalize(to_light + s.to_eye);
    float n_l = saturate(dot(s.normal, to_light));
    float n_v = abs(dot(s.normal, s.to_eye)) + 1e-5;
    float n_h = saturate(dot(s.normal, halfway));
    float a2 = SQUARE(SQUARE(s.roughness));
    float facets = a2 / (PI * SQUARE(SQUARE(n_h) * (a2 - 1) + 1));
    float masking = n_l * sqrt(SQUARE(n_v) * (1 - a2) + a2) + n_v * sqrt(SQUARE(n_l) * (1 - a2) + a2);
    float3 fresnel = s.specular + (1 - s.specular) * pow(1 - saturate(dot(halfway, to_light)), 5);
    return (s.diffuse / PI * (1 - fresnel) + fresnel * facets * 0.5 / max(masking, 1e-5)) * n_l;
}

float sunlit(float3 position) {
    float depth = -mul(world_to_view, float4(position, 1)).z;
    uint cascade = (uint)dot(step(cascade_ends, depth), float4(1, 1, 1, 1));
    if (cascade >= MAX_CASCADES)
        return 1;
    float3 size;
    shadow_map.GetDimensions(size.x, size.y, size.z);
    float3 at = mul(world_to_shadow[cascade], float4(position, 1)).xyz;
    float sum = 0;
    for (int y = -2; y <= 2; ++y)
        for (int x = -2; x <= 2; ++x)
            sum += shadow_map.SampleCmpLevelZero(less_equal, float3(at.xy + float2(x, y) / size.xy, cascade), at.z);
    return sum / 25;
}

void add_light(Surface s, Light light, inout float3 sum) {
    float3 offset = light.position - s.position;
    float distance2 = dot(offset, offset);
    if (distance2 > SQUARE(light.range))
        return;
    float3 to_light = offset * rsqrt(distance2);
    float window = SQUARE(saturate(1 - SQUARE(distance2 / SQUARE(light.range))));
    float cone = SQUARE(saturate(dot(-to_light, light.direction) * light.cone_scale + light.cone_offset));
    sum += reflected(s, to_light) * light.colour * window * cone / max(distance2, 0.01);
}

float3 from_sky(Surface s) {
    uint width, height, levels;
    sky.GetDimensions(0, width, height, levels);
    float2 response = sky_response.SampleLevel(trilinear, float2(saturate(dot(s.normal, s.to_eye)), s.roughness), 0);
    float3 mirror = sky.SampleLevel(trilinear, reflect(-s.to_eye, s.normal), s.roughness * (levels - 1)).rgb;
    float3 ambient = sky.SampleLevel(trilinear, s.normal, levels - 1).rgb;
    return (ambient * s.diffuse + mirror * (s.specular * response.x + response.y)) * s.occlusion;
}

float4 main(Varyings v, bool is_front : SV_IsFrontFace) : SV_Target {
    float alpha;
    Surface s = read_surface(v, is_front, alpha);
    clip(alpha - cutoff);

    float3 colour = glow + from_sky(s) + reflected(s, sun_direction) * sun_colour * sunlit(s.position);
    uint first = first_of_tile(uint2(v.clip.xy) / TILE_SIZE);
    for (uint i = 1; i <= tiles[first]; ++i)
        add_light(s, lights[tiles[first + i]], colour);

    float3 haze = sky.SampleLevel(trilinear, -s.to_eye, 4).rgb;
    colour = lerp(haze, colour, exp(-fog_density * distance(eye, s.position))) * exposure;
    return float4(colour / (1 + colour), alpha);
}
