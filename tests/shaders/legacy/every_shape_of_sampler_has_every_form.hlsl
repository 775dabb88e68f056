//! options legacy
//! pixel main
//! combined 0 1d 2x1 levels=2 R32f = 1.0 2.0, 3.0
//! combined 1 3d 2x2x2 levels=2 R32f = 4.0*7 5.0, 6.0
//! combined 2 cube 2x2 layers=6 levels=2 R32f = 7.0*24, 8.0*6
//! wgpu-refuses such sample of a 1D texture
sampler1D row : register(s0);
sampler3D volume : register(s1);
samplerCUBE cube : register(s2);

void main() {
    show(tex1Dproj(row, float4(3, 0, 0, 4)).r);                                    //= 2.0
    show(tex1Dbias(row, float4(0.25, 0, 0, 0)).r);                                 //= 1.0
    show(tex1Dlod(row, float4(0.25, 0, 0, 1)).r);                                  //= 3.0
    show(tex1Dgrad(row, 0.25, 1, 1).r);                                            //= 3.0
    show(tex3Dproj(volume, float4(3, 3, 3, 4)).r);                                 //= 5.0
    show(tex3Dbias(volume, float4(0.25, 0.25, 0.25, 0)).r);                        //= 4.0
    show(tex3Dlod(volume, 1).r);                                                   //= 6.0
    show(tex3Dgrad(volume, 0.25, 1, 1).r);                                         //= 6.0
    show(texCUBEproj(cube, float4(2, 0, 0, 2)).r);                                 //= 7.0
    show(texCUBEbias(cube, float4(1, 0, 0, 0)).r);                                 //= 7.0
    show(texCUBElod(cube, float4(1, 0, 0, 1)).r);                                  //= 8.0
    show(texCUBEgrad(cube, float3(1, 0, 0), float3(0, 4, 0), float3(0, 0, 4)).r);  //= 8.0
}
