//! hull main
//! options vulkan1.2 memory-model
//! has OpControlBarrier %uint_2 %uint_2 %uint_4104
//! wgpu-refuses no tessellation
struct Point { float4 position : SV_Position; };

void constants(OutputPatch<Point, 2> made, out float edges[2] : SV_TessFactor) {
    edges[0] = made[0].position.w;
    edges[1] = made[1].position.w;
}

[domain("isoline")] [partitioning("integer")] [outputtopology("line")]
[outputcontrolpoints(2)] [patchconstantfunc("constants")]
Point main(InputPatch<Point, 2> given, uint id : SV_OutputControlPointID) { return given[id]; }
