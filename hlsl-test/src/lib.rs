//! `cargo test` for HLSL: runs shaders on the CPU, with no GPU and no driver, and finds their races, bad indices and
//! unwritten values.
//!
//! [`tests!`] runs the tests that are written in HLSL. A [`Shader`] lets a test in Rust call a function,
//! dispatch a compute shader or draw:
//!
//! ```
//! use hlsl_test::{Code, Shader};
//!
//! let shader = Shader::from_source(
//!     "float luminance(float3 colour) { return dot(colour, float3(0.25, 0.5, 0.25)); }
//!
//!      RWStructuredBuffer<uint> values;
//!      [numthreads(4, 1, 1)] void twice(uint i : SV_DispatchThreadID) { values[i] *= 2; }",
//! );
//! assert_eq!(shader.call::<f32>("luminance", ([1.0_f32, 0.0, 1.0],))?, 0.5);
//!
//! let mut values = [1_u32, 2, 3, 4];
//! shader.run().buffer_mut("values", &mut values).dispatch("twice", [1, 1, 1])?;
//! assert_eq!(values, [2, 4, 6, 8]);
//!
//! let error = shader.run().buffer_mut("values", &mut values).dispatch("twice", [2, 1, 1]).unwrap_err();
//! assert_eq!(error.code(), Some(Code::OutOfBounds));
//! # Ok::<(), hlsl_test::Error>(())
//! ```

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod error;
mod folder;
#[cfg(feature = "glam")]
mod glam_values;
mod graphics;
mod image;
mod run;
mod shader;
mod value;

pub use error::Error;
pub use graphics::{Pixels, Vertices};
pub use hlsl_core::interpret::{Address, Channel, Check, Compare, Data, Filter, Number, Sampler, Settings};
pub use hlsl_core::{Code, Diagnostic, Dialect, Layout, Options};
pub use hlsl_test_macros::Value;
/// Makes a `#[test]` of each `[test]` function in a folder of shaders, whose path starts from the crate's folder.
///
/// ```text
/// hlsl_test::tests!("shaders");
///
/// mod in_small_waves {
///     hlsl_test::tests!("shaders", hlsl_test::Settings::default().wave_size(8));
/// }
/// ```
///
/// `[test] void sums()` in `shaders/post/scan.hlsl` becomes the test `shaders_tests::post::scan::sums`. It runs with the
/// options that the build script gives that file, once for each of its permutations.
pub use hlsl_test_macros::tests;
pub use image::{Image, Texel};
pub use run::Run;
pub use shader::Shader;
pub use value::{Arguments, Packed, Resource, Value};

/// The [`Shader`] of a shader or a header, whose path starts from the crate's folder.
///
/// It has the options that the build script gives that file, with the defines of its first permutation.
///
/// ```
/// let light = hlsl_test::shader!("tests/shaders/lib/light.hlsli");
/// assert_eq!(light.call::<f32>("falloff", (2.0_f32,))?, 0.25);
/// # Ok::<(), hlsl_test::Error>(())
/// ```
#[macro_export]
macro_rules! shader {
    ($path:expr $(,)?) => {
        $crate::__crate!().shader($path)
    };
}

/// The crate that calls a macro.
#[doc(hidden)]
#[macro_export]
macro_rules! __crate {
    () => {
        $crate::__private::Crate { folder: ::core::env!("CARGO_MANIFEST_DIR"), out_dir: ::core::option_env!("OUT_DIR") }
    };
}

/// What the macros' expansions call. It is not a stable interface.
#[doc(hidden)]
pub mod __private {
    pub use crate::folder::{Crate, Tests};
}
