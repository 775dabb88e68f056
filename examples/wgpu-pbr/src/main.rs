//! `cargo run -p wgpu-pbr [FILE]` writes the picture to `FILE`, or to `pbr.png`.

fn main() -> wgpu_offscreen::Result<()> {
    let path = std::env::args().nth(1).unwrap_or("pbr.png".into());
    let gpu = wgpu_offscreen::Gpu::preferred(wgpu_pbr::shaders::WGPU_FEATURES)?;
    std::fs::write(&path, wgpu_pbr::render_picture(&gpu, |_| {})?.to_png()?)?;
    println!("wrote {path}");
    Ok(())
}
