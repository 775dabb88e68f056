[numthreads(1, 1, 1)]
void main() {
    float4 v = float4(F(1), 2, 3, 4);
    show(v.wzx);               //= 4.0 3.0 1.0
    show(v.bgra.yyx);          //= 2.0 2.0 3.0
    v.xy = v.yx;
    show(v);                   //= 2.0 1.0 3.0 4.0
    v.wzy.xz += float2(10, 20);
    show(v);                   //= 2.0 21.0 3.0 14.0
    v.zx[I(1)] = 5;
    v[I(2)]--;
    show(v);                   //= 5.0 21.0 2.0 14.0
    show((v.yz = 7).x);        //= 7.0
    show(F(3).xxx);            //= 3.0*3
    show(2.0f.rr);             //= 2.0 2.0
}
