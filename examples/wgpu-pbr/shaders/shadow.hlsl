#include "scene.hlsli"

// The scene as the sun sees it. Only depth is kept, so there is no pixel shader.
float4 vs(Vertex vertex) : SV_Position {
    return mul(sun_projection, float4(vertex.position, 1));
}
