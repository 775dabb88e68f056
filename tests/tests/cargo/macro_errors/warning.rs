#![deny(deprecated)]

hlsl_macros::hlsl!("float2 main(float3 colour : COLOR) : SV_Target { return colour; }");

fn main() {}
