enum class Finish : uint { Matte, Mirror };
struct Surface { float3 albedo; Finish finish; uint64_t vertices; };
struct Payload { float3 colour; };

RaytracingAccelerationStructure scene : register(t0);
RWTexture2D<float4> picture : register(u1);
[[vk::shader_record_ext]] ConstantBuffer<Surface> surface;

[shader("raygeneration")]
void trace() {
    RayDesc ray = { 0, 0, 0, 0, 0, 0, 1, 100 };
    Payload payload = { 0, 0, 0 };
    TraceRay(scene, RAY_FLAG_NONE, 0xff, 0, 0, 0, ray, payload);
    picture[DispatchRaysIndex().xy] = float4(payload.colour, 1);
}

[shader("closesthit")]
void shade(inout Payload payload, BuiltInTriangleIntersectionAttributes hit) { payload.colour = surface.albedo; }

[shader("miss")]
void sky(inout Payload payload) { payload.colour = 1; }
