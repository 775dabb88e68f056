//! pixel main
//! has OpCapability SampledImageArrayNonUniformIndexing
Texture2D textures[8];
SamplerState state;
RWStructuredBuffer<uint> tickets;

float4 main(nointerpolation uint own : OWN) : SV_Target {
    uint ticket;
    InterlockedAdd(tickets[0], 1, ticket);
    Texture2D picked = ticket > 3 ? textures[0] : textures[1];
    return picked.SampleLevel(state, 0, 0);
}
