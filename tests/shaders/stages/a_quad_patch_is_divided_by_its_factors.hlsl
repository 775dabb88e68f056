//! vertex vs
//! hull hs
//! domain ds
//! pixel ps
//! draw patches control-points=1 vertices=0..1
//! target 2x1 R32f -> ~1.25 ~3.75
//! wgpu-refuses no vertex shader without a position
//! wgpu-refuses no tessellation
struct Point { float scale : SCALE; };
struct Factors { float edges[4] : SV_TessFactor; float inside[2] : SV_InsideTessFactor; };

Point vs() { Point p = { 5 }; return p; }
Factors factors() { return (Factors)2; }

[domain("quad")] [partitioning("integer")] [outputtopology("triangle_ccw")]
[outputcontrolpoints(1)] [patchconstantfunc("factors")]
Point hs(InputPatch<Point, 1> input, uint id : SV_OutputControlPointID) { return input[id]; }

[domain("quad")]
float4 ds(Factors f, float2 uv : SV_DomainLocation, const OutputPatch<Point, 1> patch, out float value : VALUE)
    : SV_Position {
    show(uv.x);  //~ 0.0, 0.5, 1.0
    value = uv.x * patch[0].scale;
    return float4(uv * 2 - 1, 0, 1);
}

float ps(float value : VALUE) : SV_Target { return value; }
