//! Compiles HLSL to SPIR-V at compile time, and generates Rust types for it. No build script is needed.
//!
//! | | a module's items | `&'static [u32]` |
//! |---|---|---|
//! | from a file | [`include_hlsl!`] | [`include_hlsl_words!`] |
//! | from a string | [`hlsl!`] | [`hlsl_words!`] |

#![warn(missing_docs)]

mod expand;

use hlsl_build::expansion::{Form, Input};
use proc_macro::TokenStream;

/// Compiles an HLSL file, and expands to its SPIR-V, its buffers' structs and its bindings.
///
/// ```
/// mod fade {
///     hlsl_macros::include_hlsl!("tests/shaders/fade.hlsl", entry = "main");
/// }
///
/// let settings = fade::Settings { amount: 0.5, ..Default::default() };
/// assert_eq!((fade::Settings::SET, fade::Settings::BINDING), (0, 1));
/// assert_eq!(settings.as_bytes().len(), 16);
/// assert_eq!(fade::SPIRV[0], 0x0723_0203);
/// ```
///
/// The path is looked up from the crate's folder, then from `shaders/` in it. Editing the file, or one that it
/// includes, rebuilds the crate.
///
/// | option | |
/// |---|---|
/// | `entry = "main"`, or a list | the entry points; by default, all that the source shows |
/// | `stage = "pixel"` | their stage, where the source does not show it |
/// | `defines = { "N" = "4" }` | macros |
/// | `include = ["shaders/lib"]` | folders to search, from the crate's folder |
/// | `target = "vulkan1.2"` | or `"wgpu"`, `"wgsl"`, `"webgpu"`; the default is `"vulkan1.1"` |
/// | `layout = "dx"` | or `"default"`, `"gl"`, `"scalar"` |
/// | `dialect = "2018"` | or `"2021"`, `"202x"`, `"legacy"` |
/// | `shift_registers = true` | keeps `b0`, `t0`, `s0` and `u0` apart |
/// | `with = [bytemuck, glam, ash, wgpu, encase, bevy]` | code for use with these crates |
/// | `permutations = { "FOG" = bool, "LIGHTS" = [1, 4] }` | a module for each combination |
/// | `program = ["sky.vert", "lit.hlsl:ps_main"]` | in place of the path: stages that run together |
///
/// Every switch of `hlsl_build::Settings` is here under the same name, such as `row_major = true`. The manual's
/// `docs/macro.md` lists the other options.
#[proc_macro]
pub fn include_hlsl(arguments: TokenStream) -> TokenStream {
    expand::expand(arguments.into(), Input::File, Form::Items).into()
}

/// As [`include_hlsl!`], but an expression: the words of the one entry point, as a `&'static [u32]`.
///
/// ```
/// const FADE: &[u32] = hlsl_macros::include_hlsl_words!("tests/shaders/fade.hlsl");
/// assert_eq!(FADE[0], 0x0723_0203);
/// ```
#[proc_macro]
pub fn include_hlsl_words(arguments: TokenStream) -> TokenStream {
    expand::expand(arguments.into(), Input::File, Form::Words).into()
}

/// As [`include_hlsl!`], with the source in place of a path.
///
/// ```
/// mod clear {
///     hlsl_macros::hlsl!(
///         "RWStructuredBuffer<uint> counts;
///          [numthreads(64, 1, 1)] void main(uint id : SV_DispatchThreadID) { counts[id] = 0; }"
///     );
/// }
///
/// assert_eq!(clear::dispatch_count([100, 1, 1]), [2, 1, 1]);
/// ```
#[proc_macro]
pub fn hlsl(arguments: TokenStream) -> TokenStream {
    expand::expand(arguments.into(), Input::Inline, Form::Items).into()
}

/// As [`include_hlsl_words!`], with the source in place of a path.
///
/// ```
/// let white = hlsl_macros::hlsl_words!("float4 main() : SV_Target { return 1; }");
/// assert_eq!(white[0], 0x0723_0203);
/// ```
#[proc_macro]
pub fn hlsl_words(arguments: TokenStream) -> TokenStream {
    expand::expand(arguments.into(), Input::Inline, Form::Words).into()
}
