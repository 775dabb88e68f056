//! vertex vs
//! hull hs
//! domain ds
//! draw patches control-points=1 vertices=0..1
//! wgpu-refuses no vertex shader without a position
//! wgpu-refuses no tessellation
struct Point { float unused : VALUE; };
struct Factors { float edges[2] : SV_TessFactor; };

Point vs() { return (Point)0; }
Factors factors() { Factors f = { 2, 1 }; return f; }

[domain("isoline")] [partitioning("integer")] [outputtopology("line")]
[outputcontrolpoints(1)] [patchconstantfunc("factors")]
Point hs(InputPatch<Point, 1> input, uint id : SV_OutputControlPointID) { return input[id]; }

[domain("isoline")]
float4 ds(Factors f, float2 uv : SV_DomainLocation, const OutputPatch<Point, 1> patch) : SV_Position {
    show(uv);  //~ 0.0 0.0, 1.0 0.0, 0.0 0.5, 1.0 0.5
    return 0;
}
