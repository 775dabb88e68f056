#pragma once

static const float PI = 3.14159265;

struct Surface {
    float3 normal;
    float3 diffuse;
    // The reflectance seen head-on.
    float3 specular;
    float roughness;
};

float3 fresnel(float3 head_on, float3 grazing, float cosine) {
    return lerp(head_on, grazing, pow(1 - saturate(cosine), 5));
}

// The share of the light from one direction that leaves towards `view`: Lambert's term and a GGX lobe.
float3 direct_light(Surface surface, float3 view, float3 light) {
    float3 halfway = normalize(view + light);
    float lit = saturate(dot(surface.normal, light));
    float seen = max(dot(surface.normal, view), 1e-3);
    float aligned = saturate(dot(surface.normal, halfway));
    float alpha = surface.roughness * surface.roughness;
    float spread = alpha / (aligned * aligned * (alpha * alpha - 1) + 1);
    float visibility = 0.5 / lerp(2 * lit * seen, lit + seen, alpha);
    float3 reflected = fresnel(surface.specular, 1, dot(view, halfway));
    return ((1 - reflected) * surface.diffuse + reflected * spread * spread * visibility) * lit / PI;
}

// The sky and the ground in one direction. `blur` widens the horizon, as a rough surface does.
float3 surroundings(float3 direction, float blur) {
    float3 sky = lerp(float3(0.85, 0.78, 0.70), float3(0.16, 0.30, 0.62), sqrt(saturate(direction.y + 0.3 * blur)));
    return lerp(float3(0.22, 0.19, 0.16), sky, smoothstep(-0.02 - blur, 0.02 + blur, direction.y));
}

float3 ambient_light(Surface surface, float3 view) {
    float3 grazing = max(1 - surface.roughness, surface.specular);
    float3 reflected = fresnel(surface.specular, grazing, dot(surface.normal, view));
    float3 mirrored = surroundings(reflect(-view, surface.normal), surface.roughness * surface.roughness);
    return (1 - reflected) * surface.diffuse * surroundings(surface.normal, 1) + reflected * mirrored;
}
