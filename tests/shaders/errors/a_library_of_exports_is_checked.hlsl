//! library
Texture2D albedo;
SamplerState wrap;

export float4 first_level(float2 uv) {
    return albedo.SampleLevel(wrap, uv, 0);
}

export float4 filtered(float2 uv) {
    return albedo.Sample(wrap, uv);  //= error: an exported function does not have
}
