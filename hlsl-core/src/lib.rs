//! An HLSL to SPIR-V compiler: source text in; SPIR-V, reflection and diagnostics out.
//!
//! This crate opens no source file and writes nothing. Cargo projects use it through `hlsl-build` or `hlsl-macros`.
//!
//! ```
//! use hlsl_core::{Entry, NoIncludes, Options, Select, SourceFile, Stage};
//!
//! let text = "cbuffer Paint : register(b2) { float4 colour; };
//!             float4 main() : SV_Target { return colour; }";
//! let select = Select::Entries(vec![Entry::new("main", Some(Stage::Pixel))]);
//! let compilation = hlsl_core::compile(&SourceFile::new("paint.hlsl", text), &NoIncludes, &Options::default(), &select);
//! assert!(!compilation.has_errors());
//!
//! let module = &compilation.modules[0];
//! assert_eq!(module.words[0], 0x0723_0203);
//! assert_eq!(module.reflection.resources[0].slot.map(|slot| slot.binding), Some(2));
//! ```
//!
//! [`Options`] has DXC's flags, [`Files`] supplies included files, and [`reflect`] describes a module's interface.
//! [`check()`] finds errors without generating code, and [`compile_program`] matches the stages of a pipeline.
//! A [`Batch`] compiles many shaders that share headers.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod abridge;
#[cfg(feature = "analysis")]
pub mod analysis;
mod attribute;
mod batch;
mod check;
#[doc(hidden)]
pub mod collect;
mod compilation;
mod compile;
mod diagnostic;
mod fold;
mod handle;
mod image_format;
mod input;
mod interface;
#[cfg(feature = "interpret")]
pub mod interpret;
mod intrinsics;
mod ir;
mod layout;
mod limits;
mod link;
mod lower;
mod options;
mod pages;
mod preprocess;
pub mod reflect;
mod request;
#[doc(hidden)]
pub mod sort;
mod source;
mod stack;
mod syntax;
mod target;
mod typed;
mod types;

pub use batch::Batch;
pub use compilation::{Compilation, Module, ProgramCompilation};
pub use compile::{check, compile, compile_observed, compile_program};
pub use diagnostic::{Code, Diagnostic, Label, Location, Severity, Warning};
pub use options::{
    BindRegister, DebugKind, Denormals, Dialect, Layout, Options, ParseOptionError, RegisterClass, RegisterShift,
    ShaderModel, Slot, Stage, Target, WarningLevel,
};
pub use preprocess::{Preprocessed, preprocess};
pub use request::{Entry, Select, Unit};
pub use source::{CheckedBodies, Files, NoIncludes, SourceFile};
#[doc(hidden)]
pub use stack::most_compilations;
