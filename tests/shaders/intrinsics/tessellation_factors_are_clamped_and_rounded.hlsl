//! vertex vs
//! hull hs
//! domain ds
//! draw patches control-points=3
//! wgpu-refuses no vertex shader without a position
//! wgpu-refuses no tessellation
struct Point { float value : VALUE; };
struct Constants { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };

Point vs() { Point p = { 0 }; return p; }

Constants constants() {
    float3 edges;
    float inside, unrounded;
    ProcessTriTessFactorsMax(float3(F(0.5), 2.25, 6), 1, edges, inside, unrounded);
    show(edges);   //~ 1.0 3.0 6.0
    show(inside);  //~ 6.0
    float detail, density;
    ProcessIsolineTessFactors(F(2.5), F(100), detail, density);
    show(float2(detail, density));  //~ 3.0 64.0
    Constants c = { 1, 1, 1, 1 };
    return c;
}

[domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")]
[outputcontrolpoints(3)] [patchconstantfunc("constants")]
Point hs(InputPatch<Point, 3> input, uint id : SV_OutputControlPointID) { return input[id]; }

[domain("tri")]
float4 ds(Constants c, const OutputPatch<Point, 3> patch) : SV_Position { return 0; }
