//! options legacy
//! pixel main
//! combined 0 2x2 levels=2 R32f = 1.0 2.0 3.0 4.0, 9.0
//! combined 1 1d 2x1 R32f = 5.0 6.0
//! combined 2 3d 1x1x2 R32f = 7.0 8.0
//! combined 3 cube layers=6 R32f = 11.0 12.0 13.0 14.0 15.0 16.0
sampler2D plane : register(s0);
sampler1D row : register(s1);
sampler3D volume : register(s2);
samplerCUBE cube : register(s3);

void main() {
    show(tex2D(plane, float2(0.75, 0.25)).r);                  //= 2.0
    show(tex2Dlod(plane, float4(0.25, 0.25, 0, 1)).r);         //= 9.0
    show(tex2Dproj(plane, float4(1, 3, 0, 4)).r);              //= 3.0
    show(tex2Dbias(plane, float4(0.75, 0.75, 0, 0)).r);        //= 4.0
    show(tex2Dgrad(plane, 0.25, float2(1, 0), float2(0, 1)).r);  //= 9.0
    show(tex2D(plane, 0.25, float2(1, 0), float2(0, 1)).r);    //= 9.0
    show(tex1D(row, 0.75).r);                                  //= 6.0
    show(tex3D(volume, 0.75).r);                               //= 8.0
    show(texCUBE(cube, float3(-1, 0, 0)).r);                   //= 12.0
}
