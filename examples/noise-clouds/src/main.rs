//! Prepares a buffer for a shader that includes a library's header.

mod shaders {
    include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
}

use shaders::clouds;

fn main() {
    // The library's `Octave` is the type of this shader's elements too.
    let octaves = noise_hlsl::halving_octaves(4.0);
    let bytes = clouds::bindings::octaves::as_bytes(&octaves);
    println!("{} octaves in {} bytes, for a module of {} words", octaves.len(), bytes.len(), clouds::SPIRV.len());
}
