//! `cargo run -p ash-cube [FILE]` writes the picture to `FILE`, or to `cubes.png`. It needs Vulkan 1.3.

fn main() -> ash_cube::Result<()> {
    let path = std::env::args().nth(1).unwrap_or("cubes.png".into());
    std::fs::write(&path, ash_cube::render_png(None)?)?;
    println!("wrote {path}");
    Ok(())
}
