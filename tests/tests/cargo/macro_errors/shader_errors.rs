hlsl_macros::include_hlsl!("wrong.hlsl");

fn main() {
    let _ = hlsl_macros::hlsl_words!("float4 main() : SV_Target { return 1 }");
}
