hlsl_macros::include_hlsl!("fdae.hlsl");
hlsl_macros::include_hlsl!("fade.hlsl", entry = "ps_main");
hlsl_macros::include_hlsl!("fade.hlsl", stage = "compute");
hlsl_macros::hlsl!("float twice(float x) { return 2 * x; }");

fn main() {
    hlsl_macros::hlsl_words!("[numthreads(1, 1, 1)] void a() {} [numthreads(1, 1, 1)] void b() {}");
}
