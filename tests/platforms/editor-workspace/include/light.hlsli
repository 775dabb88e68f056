struct Light {
    float3 direction;
    float3 radiance;
};

// How much of the light a matte surface gives back.
float3 diffuse(Light light, float3 normal) {
    return light.radiance * saturate(dot(normal, -light.direction));
}
