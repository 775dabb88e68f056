//! vertex vs
//! hull hs
//! domain ds
//! draw patches control-points=1 vertices=0..1
//! wgpu-refuses no vertex shader without a position
//! wgpu-refuses no tessellation
struct Point { float unused : VALUE; };
struct Factors { float edges[2] : SV_TessFactor; };

Point vs() { return (Point)0; }
Factors factors() { Factors f = { 1, 2.999 }; return f; }

[domain("isoline")] [partitioning("fractional_odd")] [outputtopology("line")]
[outputcontrolpoints(1)] [patchconstantfunc("factors")]
Point hs(InputPatch<Point, 1> input, uint id : SV_OutputControlPointID) { return input[id]; }

[domain("isoline")]
float4 ds(Factors f, float2 uv : SV_DomainLocation, const OutputPatch<Point, 1> patch) : SV_Position {
    show((int)round(uv.x * 12));  //~ 0, 4, 8, 12
    return 0;
}
