// Lists the lights that reach each tile of the screen, nearest first.
#include "frame.hlsli"

Texture2D<float> depths : register(t1);
StructuredBuffer<Light> lights : register(t2);
RWStructuredBuffer<uint> tiles : register(u3);

groupshared uint nearest, farthest, found;
groupshared uint keys[LIGHTS_PER_TILE];

struct Frustum {
    float3 sides[4];
    float near_z;
    float far_z;
};

Frustum frustum_of(uint2 tile) {
    static const uint2 CORNERS[4] = { uint2(0, 0), uint2(1, 0), uint2(1, 1), uint2(0, 1) };
    float3 corners[4];
    for (int i = 0; i < 4; ++i)
        corners[i] = unproject((tile + CORNERS[i]) * TILE_SIZE, 1);
    Frustum frustum;
    for (int side = 0; side < 4; ++side)
        frustum.sides[side] = normalize(cross(corners[side], corners[(side + 1) % 4]));
    frustum.near_z = unproject(float2(0, 0), asfloat(nearest)).z;
    frustum.far_z = unproject(float2(0, 0), asfloat(farthest)).z;
    return frustum;
}

bool touches(Frustum frustum, float3 centre, float radius) {
    if (centre.z - radius > frustum.near_z || centre.z + radius < frustum.far_z)
        return false;
    for (int i = 0; i < 4; ++i)
        if (dot(frustum.sides[i], centre) > radius)
            return false;
    return true;
}

void sort_keys(uint thread) {
    for (uint run = 2; run <= LIGHTS_PER_TILE; run <<= 1) {
        for (uint gap = run >> 1; gap > 0; gap >>= 1) {
            uint other = thread ^ gap;
            if (other > thread && other < LIGHTS_PER_TILE) {
                uint low = min(keys[thread], keys[other]), high = max(keys[thread], keys[other]);
                bool ascends = (thread & run) == 0;
                keys[thread] = ascends ? low : high;
                keys[other] = ascends ? high : low;
            }
            GroupMemoryBarrierWithGroupSync();
        }
    }
}

[numthreads(TILE_SIZE, TILE_SIZE, 1)]
void main(uint3 pixel : SV_DispatchThreadID, uint3 tile : SV_GroupID, uint thread : SV_GroupIndex) {
    if (thread == 0) {
        nearest = asuint(1.0f);
        farthest = found = 0;
    }
    if (thread < LIGHTS_PER_TILE)
        keys[thread] = 0xffffffff;
    GroupMemoryBarrierWithGroupSync();

    uint depth = asuint(depths[min(pixel.xy, screen_size - 1)]);
    InterlockedMin(nearest, depth);
    InterlockedMax(farthest, depth);
    GroupMemoryBarrierWithGroupSync();

    Frustum frustum = frustum_of(tile.xy);
    for (uint i = thread; i < light_count; i += SQUARE(TILE_SIZE)) {
        float3 centre = mul(world_to_view, float4(lights[i].position, 1)).xyz;
        if (!touches(frustum, centre, lights[i].range))
            continue;
        uint slot;
        InterlockedAdd(found, 1, slot);
        if (slot < LIGHTS_PER_TILE)
            keys[slot] = f32tof16(length(centre)) << 16 | i;
    }
    GroupMemoryBarrierWithGroupSync();
    sort_keys(thread);

    uint first = first_of_tile(tile.xy), count = min(found, LIGHTS_PER_TILE);
    if (thread == 0)
        tiles[first] = count;
    if (thread < count)
        tiles[first + 1 + thread] = keys[thread] & 0xffff;
}
