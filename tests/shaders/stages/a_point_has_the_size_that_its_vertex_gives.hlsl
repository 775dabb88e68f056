//! options legacy
//! vertex vs
//! pixel ps
//! draw points vertices=0..1
//! target 4x1 R32f -> 0.0 1.0 1.0 0.0
//! wgsl-refuses no point size but 1
float4 vs(out float size : PSIZE) : POSITION {
    size = 2;
    return float4(0, 0, 0, 1);
}

float ps() : COLOR { return 1; }
