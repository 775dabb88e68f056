//! Compiles HLSL to SPIR-V from a Cargo build script, and generates Rust types for it.
//!
//! In `build.rs`:
//!
//! ```no_run
//! hlsl_build::compile_dir("shaders");
//! ```
//!
//! In the crate:
//!
//! ```text
//! mod shaders {
//!     include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
//! }
//! let words: &[u32] = shaders::post::blur::main::SPIRV; // shaders/post/blur.hlsl, entry point `main`
//! ```
//!
//! [`Build`] has the options.

#![warn(missing_docs)]

mod builder;
mod cache;
mod cargo;
#[cfg(feature = "editor")]
#[doc(hidden)]
pub mod command_line;
mod digest;
#[cfg(feature = "editor")]
#[doc(hidden)]
pub mod editor;
mod error;
#[doc(hidden)]
pub mod expansion;
mod files;
mod folder;
mod generate;
mod job;
mod library;
#[cfg(feature = "macro-calls")]
mod macro_call;
mod parallel;
mod permutation;
mod record;
mod rows;
mod settings;
mod style;
#[cfg(feature = "test")]
#[doc(hidden)]
pub mod testing;
mod vertex_format;
#[cfg(feature = "hot-reload")]
mod watch;

pub use builder::{Build, Output, compile_dir};
pub use error::Error;
pub use files::DiskFiles;
/// For `hlslc`. It is not a stable interface.
#[doc(hidden)]
pub use files::Replacement;
pub use hlsl_core::{
    Code, DebugKind, Denormals, Diagnostic, Dialect, Layout, Options, ParseOptionError, RegisterClass, Severity, Slot,
    Stage, Target, Warning, WarningLevel,
};
pub use library::pass_libraries;
pub use record::{Record, RecordedPermutation, RecordedShader};
pub use settings::{Settings, With};
pub use style::Math;
#[cfg(feature = "hot-reload")]
pub use watch::{Built, Interface, Reload, Watcher, watch};
