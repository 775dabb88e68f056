//! vertex main
//! has OpDecorate ... Location 0
//! lacks Binding
float4 main(uniform float4 position : POSITION) : SV_Position {
    return position;
}
