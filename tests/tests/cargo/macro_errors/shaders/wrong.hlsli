float4 shade(float4 base) {
    return base * brightness;
}
