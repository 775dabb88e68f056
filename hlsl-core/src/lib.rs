//! An HLSL to SPIR-V compiler: source text in; SPIR-V, reflection and diagnostics out.
//!
//! This crate does no I/O. Cargo projects use it through `hlsl-build` or `hlsl-macros`.

#![forbid(unsafe_code)]
#![warn(missing_docs)]
#![allow(dead_code, unused_imports)]

mod compile;
mod diagnostic;
mod limits;
mod options;
mod preprocess;
pub mod reflect;
mod source;
mod syntax;
mod types;

pub use compile::{Compilation, Entry, Module, Select, compile};
pub use diagnostic::{Diagnostic, Label, Location, Severity};
pub use options::{
    BindRegister, Dialect, Layout, Options, RegisterClass, RegisterShift, ShaderModel, Slot, Stage, Target,
    WarningLevel,
};
pub use preprocess::{Preprocessed, preprocess};
pub use source::{Files, NoIncludes, SourceFile};
