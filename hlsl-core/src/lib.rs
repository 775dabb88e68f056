//! An HLSL to SPIR-V compiler: source text in; SPIR-V, reflection and diagnostics out.
//!
//! This crate does no I/O. Cargo projects use it through `hlsl-build` or `hlsl-macros`.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod attribute;
mod check;
mod compile;
mod diagnostic;
mod emit;
mod fold;
mod image_format;
mod intrinsics;
mod ir;
mod layout;
mod limits;
mod lower;
mod options;
mod preprocess;
pub mod reflect;
mod source;
mod syntax;
mod typed;
mod types;
mod wgpu;

pub use compile::{Compilation, Entry, Module, Select, compile, compile_observed};
pub use diagnostic::{Diagnostic, Label, Location, Severity};
pub use options::{
    BindRegister, Dialect, Layout, Options, RegisterClass, RegisterShift, ShaderModel, Slot, Stage, Target,
    WarningLevel,
};
pub use preprocess::{Preprocessed, preprocess};
pub use source::{Files, NoIncludes, SourceFile};
