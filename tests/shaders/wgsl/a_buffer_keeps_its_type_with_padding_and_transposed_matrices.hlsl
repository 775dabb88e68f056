//! uniform 0 = 1.0 _ _ _, 2.0 3.0 _ _, 4.0 5.0 _ _, 6.0 _ _ _, 7.0 _ _ _,
//!     10.0 11.0 12.0 _, 20.0 21.0 22.0 _, 30.0 31.0 32.0 _, 40.0 41.0 42.0 _
//! storage 1 = 0.0*16 -> 1.0 0.0 0.0 0.0, 2.0 0.0 9.0 0.0, 3.0 0.0 0.0 0.0, 4.0 0.0 0.0 0.0
struct Weight { float value; };
cbuffer Frame { float first; float2 pairs[2]; Weight weights[2]; float3x4 frame; };
struct Pose { float4x4 transform; };
RWStructuredBuffer<Pose> poses;

[numthreads(1, 1, 1)]
void main() {
    show(first);                  //= 1.0
    show(pairs[I(1)]);            //= 4.0 5.0
    show(pairs[I(0)][I(1)]);      //= 3.0
    show(weights[I(1)].value);    //= 7.0
    show(frame[I(2)]);            //= 12.0 22.0 32.0 42.0
    show(frame[I(1)][I(3)]);      //= 41.0
    show(mul(frame, float4(F(1), 0, 0, 1)));  //= 50.0 52.0 54.0
    // The first lane overwrites the element that the index is read from.
    poses[0].transform[int(poses[0].transform[0][0])] = float4(F(1), 2, 3, 4);
    poses[0].transform[I(2)][I(1)] = 9;
}
