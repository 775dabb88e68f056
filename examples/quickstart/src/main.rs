//! Compiles `shaders/pbr.hlsl` in both ways, fills its material and prints what a renderer would use.

/// Every shader in the folder, compiled by `build.rs`.
mod shaders {
    include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
}

/// One shader, without a build script.
mod pbr {
    hlsl_macros::include_hlsl!("pbr.hlsl", entry = "main");
}

fn main() {
    use shaders::pbr::{main, vs_main};

    println!(
        "compile_dir:   {:?} is a {:?} shader of {} words",
        vs_main::ENTRY_POINT,
        vs_main::STAGE,
        vs_main::SPIRV.len()
    );
    println!("               {:?} is a {:?} shader of {} words", main::ENTRY_POINT, main::STAGE, main::SPIRV.len());
    println!("include_hlsl!: {:?} is a {:?} shader of {} words", pbr::ENTRY_POINT, pbr::STAGE, pbr::SPIRV.len());
    assert_eq!(pbr::SPIRV, main::SPIRV, "both ways give the same module");

    // A field is a plain Rust type where its bytes allow that, and converts from one where they do not.
    let material = pbr::Material {
        roughness: 0.4,
        tint: [1.0, 0.5, 0.2],
        textured: true.into(),
        uv_transform: [[2.0, 0.0, 0.0], [0.0, 2.0, 0.0], [0.0, 0.0, 1.0]].into(),
        ..Default::default()
    };
    println!("\n{material:?}");
    println!(
        "is {} bytes, for set {}, binding {}:",
        material.as_bytes().len(),
        pbr::Material::SET,
        pbr::Material::BINDING
    );
    for (row, bytes) in material.as_bytes().chunks(16).enumerate() {
        println!("  {:3}  {bytes:02x?}", 16 * row);
    }

    println!("\nA vertex is {} bytes:", vs_main::Vertex::STRIDE);
    for attribute in vs_main::Vertex::ATTRIBUTES {
        println!("  location {} at offset {:2} is {}", attribute.location, attribute.offset, attribute.semantic);
    }
}
