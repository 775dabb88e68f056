//! Compiles HLSL to SPIR-V from a Cargo build script, and generates Rust types for it.

#![warn(missing_docs)]

mod files;

pub use files::DiskFiles;
