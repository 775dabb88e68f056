// The metallic-roughness model: Lambert's diffuse term and a GGX specular lobe.
#pragma once

static const float PI = 3.14159265;

struct Light {
    float3 position;
    float3 radiance;
};

struct Surface {
    float3 albedo;
    float3 normal;
    float roughness;
    float metallic;
};

float ggx_distribution(float n_dot_h, float alpha) {
    float alpha2 = alpha * alpha;
    float denominator = n_dot_h * n_dot_h * (alpha2 - 1) + 1;
    return alpha2 / (PI * denominator * denominator);
}

// Smith's masking and shadowing, with the BRDF's denominator folded in.
float smith_visibility(float n_dot_v, float n_dot_l, float alpha) {
    return 0.5 / max(lerp(2 * n_dot_l * n_dot_v, n_dot_l + n_dot_v, alpha), 1e-5);
}

float3 schlick_fresnel(float3 f0, float v_dot_h) {
    return f0 + (1 - f0) * pow(1 - v_dot_h, 5);
}

// The light that leaves towards `view`, for each unit that arrives from `light`.
float3 reflectance(Surface surface, float3 view, float3 light) {
    float3 halfway = normalize(view + light);
    float n_dot_l = saturate(dot(surface.normal, light));
    float n_dot_v = saturate(dot(surface.normal, view));
    float alpha = max(surface.roughness * surface.roughness, 0.002);

    float3 fresnel = schlick_fresnel(lerp(0.04, surface.albedo, surface.metallic), saturate(dot(view, halfway)));
    float lobe = ggx_distribution(saturate(dot(surface.normal, halfway)), alpha);
    float3 diffuse = (1 - fresnel) * (1 - surface.metallic) * surface.albedo / PI;
    return (diffuse + fresnel * lobe * smith_visibility(n_dot_v, n_dot_l, alpha)) * n_dot_l;
}
