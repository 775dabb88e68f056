//! vertex vs
//! hull hs
//! domain ds
//! draw patches control-points=2 vertices=0..4
//! wgpu-refuses no tessellation
struct Inner { float2 pair[2] : PAIR; };
struct Point { float4 position : SV_Position; Inner inner; };

Point vs(uint id : SV_VertexID) { Point p = { id, 0, 0, 1, 1, 2, 3, id * 10 }; return p; }

void constants(uint patch : SV_PrimitiveID, out float edges[4] : SV_TessFactor,
               out float inside[2] : SV_InsideTessFactor, out float2x2 turn : TURN) {
    for (int i = 0; i < 4; ++i) edges[i] = 1;
    inside[0] = inside[1] = 1;
    turn = float2x2(patch, 2, 3, 4);
}

[domain("quad")] [partitioning("pow2")] [outputtopology("triangle_ccw")]
[outputcontrolpoints(4)] [patchconstantfunc("constants")] [maxtessfactor(8)]
Point hs(InputPatch<Point, 2> input, uint id : SV_OutputControlPointID) {
    Point p = input[id / 2];
    if (id & 1) return p;
    p.position.y = 5;
    return p;
}

[domain("quad")]
float4 ds(float edges[4] : SV_TessFactor, float inside[2] : SV_InsideTessFactor, float2x2 turn : TURN,
          OutputPatch<Point, 4> patch, uint id : SV_PrimitiveID) : SV_Position {
    show(float4(id, patch[2].position.xy, patch[I(3)].inner.pair[1].y));  //~ 0.0 1.0 5.0 10.0, 1.0 3.0 5.0 30.0
    show(float2(turn._11 - id, turn._21));                                //~ 0.0 3.0
    show((int)patch.Length);                                              //~ 4
    return 0;
}
