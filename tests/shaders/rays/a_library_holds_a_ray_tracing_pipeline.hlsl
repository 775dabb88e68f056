//! options vulkan1.2
//! library
//! has OpEntryPoint RayGeneration ... "generate"
//! has OpEntryPoint Miss
//! has OpTraceRayKHR
//! has OpReportIntersection
//! has OpIgnoreIntersection
//! has OpExecuteCallable
//! has BuiltIn InstanceCustomIndex
//! lacks BuiltIn InstanceId
//! wgpu-refuses no libraries
RaytracingAccelerationStructure scene;
RWTexture2D<float4> picture;
struct Payload { float4 colour; };
struct Hit { float2 weights; };

[shader("raygeneration")]
void generate() {
    RayDesc ray = { float3(0, 0, 0), 0.01, float3(0, 0, 1), 100 };
    Payload payload = (Payload)0;
    TraceRay(scene, RAY_FLAG_NONE, 0xff, 0, 1, 0, ray, payload);
    CallShader(0, payload);
    picture[DispatchRaysIndex().xy] = payload.colour;
}

[shader("miss")]
void miss(inout Payload payload) { payload.colour = WorldRayDirection().xyzz; }

[shader("closesthit")]
void closest(inout Payload payload, Hit hit) { payload.colour = float4(hit.weights, InstanceID(), RayTCurrent()); }

[shader("anyhit")]
void any_hit(inout Payload payload, Hit hit) { if (hit.weights.x > 0.5) IgnoreHit(); }

[shader("intersection")]
void intersect() { Hit hit = { ObjectRayOrigin().xy }; ReportHit(1, 0, hit); }

[shader("callable")]
void call(inout Payload payload) { payload.colour *= 2; }
