//! vertex vs
//! hull hs
//! domain ds
//! draw patches control-points=3
//! wgpu-refuses no vertex shader without a position
//! wgpu-refuses no tessellation
struct Point { float value : VALUE; };
struct Constants { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; float4 seen : SEEN; };

static float scratch = 1;
static float table[2] = { 2, 3 };

float next() { static float count = 4; return count++; }
float firstGiven(float value) { static float first = value; return first; }

Point vs() { return (Point)0; }

Constants constants() {
    Constants c = { 1, 1, 1, 1, scratch, table[I(0)], next(), firstGiven(5) };
    return c;
}

[domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")]
[outputcontrolpoints(3)] [patchconstantfunc("constants")]
Point hs(InputPatch<Point, 3> input, uint id : SV_OutputControlPointID) {
    scratch = 7;
    table[I(0)] = 7;
    Point p = { next() + firstGiven(7) };
    return p;
}

[domain("tri")]
float4 ds(Constants c, const OutputPatch<Point, 3> patch) : SV_Position {
    show(c.seen);          //~ 1.0 2.0 4.0 5.0
    show(patch[0].value);  //~ 11.0
    return 0;
}
