//! vertex vs
//! hull hs
//! domain ds
//! draw patches control-points=1 vertices=0..1
//! wgpu-refuses no vertex shader without a position
//! wgpu-refuses no tessellation
struct Point { float value : VALUE; };
struct Constants { float edges[4] : SV_TessFactor; float inside[2] : SV_InsideTessFactor; };

Point vs() { return (Point)0; }

Constants constants() {
    float4 raw = float4(F(2), 4, 7, 9), edges;
    float2 inside, unrounded;
    ProcessQuadTessFactorsAvg(raw, 1, edges, inside, unrounded);
    show(float4(inside, unrounded));  //~ 6.0 6.0 5.5 5.5
    ProcessQuadTessFactorsMin(raw, 1, edges, inside, unrounded);
    show(float4(inside, unrounded));  //~ 2.0 2.0 2.0 2.0
    ProcessQuadTessFactorsMax(raw, 0.5, edges, inside, unrounded);
    show(float4(inside, unrounded));  //~ 5.0 5.0 4.5 4.5
    Process2DQuadTessFactorsAvg(raw, 1, edges, inside, unrounded);
    show(float4(inside, unrounded));  //~ 5.0 7.0 4.5 6.5
    Process2DQuadTessFactorsMin(raw, 1, edges, inside, unrounded);
    show(inside);                     //~ 2.0 4.0
    Process2DQuadTessFactorsMax(raw, float2(1, 0.5), edges, inside, unrounded);
    show(inside);                     //~ 7.0 5.0
    return (Constants)1;
}

[domain("quad")] [partitioning("integer")] [outputtopology("triangle_cw")]
[outputcontrolpoints(1)] [patchconstantfunc("constants")]
Point hs(InputPatch<Point, 1> input, uint id : SV_OutputControlPointID) { return input[id]; }

[domain("quad")]
float4 ds(Constants c, const OutputPatch<Point, 1> patch) : SV_Position { return 0; }
