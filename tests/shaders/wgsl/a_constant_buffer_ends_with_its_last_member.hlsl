//! options dx-layout
//! uniform 0 = 1.0 2.0 3.0 4.0, 5.0 _ _ _, 6.0 7.0
//! uniform 1 = 8.0 9.0 10.0
cbuffer Long { float4 head; float list[2]; float last; };
cbuffer Short { float2 pair; float single; };

[numthreads(1, 1, 1)]
void main() {
    show(head[I(2)]);                      //= 3.0
    show(float2(list[I(0)], list[I(1)]));  //= 5.0 6.0
    show(last);                            //= 7.0
    show(float2(pair[I(1)], single));      //= 9.0 10.0
}
