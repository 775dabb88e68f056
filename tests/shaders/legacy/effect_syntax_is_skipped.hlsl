//! options legacy
//! pixel shade
//! uniform 0 = 2.0
//! combined 1 R32f = 3.0
//! target R32f -> 6.0
float gain : GAIN < string widget = "slider"; > = 1;
texture picture < string file = "picture.png"; >;
sampler2D source : register(s1) = sampler_state { Texture = <picture>; MinFilter = Linear; AddressU = Wrap; };
BlendState additive { BlendEnable[0] = TRUE; SrcBlend = ONE; };

float4 shade(float2 uv : TEXCOORD0) : COLOR { return tex2D(source, uv) * gain; }

Technique old < int order = 1; > {
    Pass only { ZEnable = false; VertexShader = asm { vs_1_1 mov oPos, v0 }; PixelShader = compile ps_2_0 shade(); }
}
fxgroup group {
    technique11 recent {
        pass { SetBlendState(additive, float4(0, 0, 0, 0), 0xffffffff); SetPixelShader(CompileShader(ps_5_0, shade())); }
    }
}
