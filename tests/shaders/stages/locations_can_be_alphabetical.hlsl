//! options alphabetical
//! vertex main
//! attribute 0 R32i = 1*3
//! attribute 1 R32i = 2*3
float4 main(int z : ZED, int a : ALPHA) : SV_Position {
    show(int2(a, z));  //~ 1 2
    return 0;
}
