struct Push {
    float4x4 to_world;
    uint material;
};
