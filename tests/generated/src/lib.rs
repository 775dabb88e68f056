//! Generated code has to build here: without `std`, and under every lint that a careful crate turns on.

#![no_std]
#![deny(warnings, missing_docs, missing_debug_implementations, unsafe_code, unused_results)]
#![deny(clippy::pedantic, clippy::nursery, clippy::undocumented_unsafe_blocks)]

/// The folder, through the build script.
pub mod shaders {
    include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
}

/// Through the macro, which is silent even under `forbid`.
#[forbid(unsafe_code)]
pub mod names {
    hlsl_macros::include_hlsl!("names.hlsl", with = [bytemuck, glam, ash, encase]);
}

/// A folder with the options of an engine: glam's types, serde, exports and vertex formats.
pub mod engine {
    include!(concat!(env!("OUT_DIR"), "/engine.rs"));

    /// It has the name of a header's module, which gives way.
    pub mod unused {}
}

/// The same options through the macro, with mint's types.
pub mod minted {
    hlsl_macros::include_hlsl!(
        "engine/draw.hlsl",
        math = mint,
        force_include = "outside/prelude.hlsli",
        export = ["MAX_*"],
        vertex_formats = { "COLOR0" = "unorm8x4-bgra" },
    );
}
