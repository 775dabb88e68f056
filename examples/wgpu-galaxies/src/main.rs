//! `cargo run -p wgpu-galaxies [FILE]` writes the picture to `FILE`, or to `galaxies.png`.

fn main() -> wgpu_offscreen::Result<()> {
    let path = std::env::args().nth(1).unwrap_or("galaxies.png".into());
    let gpu = wgpu_offscreen::Gpu::preferred(wgpu_galaxies::shader::WGPU_FEATURES)?;
    let (_, picture) = wgpu_galaxies::simulate(&gpu, wgpu_galaxies::start::STEPS)?;
    std::fs::write(&path, picture.to_png()?)?;
    println!("wrote {path}");
    Ok(())
}
