#pragma once

static const float PI = 3.14159265;

struct Surface {
    float3 normal;
    float3 reflectance;
    float roughness;
};

// How densely microfacets face the half vector.
float ggx(float n_dot_h, float alpha) {
    float d = n_dot_h * n_dot_h * (alpha * alpha - 1) + 1;
    return alpha * alpha / (PI * d * d);
}

// Cook and Torrance's specular term, with Smith's visibility. `fresnel` is the share of light that is reflected.
float3 specular(Surface surface, float3 view, float3 light, out float3 fresnel) {
    float3 half_vector = normalize(view + light);
    float alpha = surface.roughness * surface.roughness;
    float2 cosines = saturate(float2(dot(surface.normal, view), dot(surface.normal, light)));
    float2 terms = cosines.yx * sqrt(lerp(cosines * cosines, 1, alpha * alpha));
    fresnel = lerp(surface.reflectance, 1, pow(1 - saturate(dot(view, half_vector)), 5));
    return fresnel * ggx(saturate(dot(surface.normal, half_vector)), alpha) * 0.5 / max(terms.x + terms.y, 1e-5);
}

#ifdef __HLSL_TEST__
[test] void microfacets_cover_the_surface_once() {
    const int steps = 1000;
    float area = 0;
    for (int i = 0; i < steps; i++) {
        float cosine = (i + 0.5) / steps;
        area += ggx(cosine, 0.5) * cosine * 2 * PI / steps;
    }
    assert(abs(area - 1) < 0.001);
}
#endif
