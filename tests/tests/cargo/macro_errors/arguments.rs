hlsl_macros::include_hlsl!();
hlsl_macros::include_hlsl!(entry = "main");
hlsl_macros::include_hlsl!("fade.hlsl", entyr = "main");
hlsl_macros::include_hlsl!("fade.hlsl", entry = "main", entry = "other");
hlsl_macros::include_hlsl!("fade.hlsl", layout = "std140");
hlsl_macros::include_hlsl!("fade.hlsl", defines = ["N"]);
hlsl_macros::include_hlsl!("fade.hlsl", with = [nalgebra]);
hlsl_macros::include_hlsl!("fade.hlsl", bind_globals = { set = 1 });

fn main() {}
