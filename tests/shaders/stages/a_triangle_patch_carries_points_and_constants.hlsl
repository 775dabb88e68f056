//! vertex vs
//! hull hs
//! domain ds
//! draw patches control-points=3
//! wgpu-refuses no vertex shader without a position
//! wgpu-refuses no tessellation
struct Point { float value : VALUE; };
struct Constants { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; float2 sums : SUMS; };

Point vs(uint id : SV_VertexID) { Point p = { id + 1 }; return p; }

Constants constants(InputPatch<Point, 3> input, const OutputPatch<Point, 3> output) {
    Constants c = { 1, 1, 1, 1, input[0].value + input[2].value, output[0].value + output[2].value };
    return c;
}

[domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")]
[outputcontrolpoints(3)] [patchconstantfunc("constants")]
Point hs(InputPatch<Point, 3> input, uint id : SV_OutputControlPointID) {
    Point p = { input[id].value * 10 };
    return p;
}

[domain("tri")]
float4 ds(Constants c, float3 weights : SV_DomainLocation, const OutputPatch<Point, 3> patch) : SV_Position {
    show(dot(weights, float3(patch[0].value, patch[1].value, patch[2].value)));  //~ 10.0, 20.0, 30.0
    show(float4(c.sums, c.edges[2], c.inside));                                  //~ 4.0 40.0 1.0 1.0
    return 0;
}
