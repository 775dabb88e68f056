cbuffer Settings : register(b1) {
    float amount;
};

float4 main(float4 colour : COLOR) : SV_Target {
    return colour * amount;
}
