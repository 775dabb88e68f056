//! The language server for HLSL. The program `hlsl-lsp` is the interface: this library is not a stable one.

pub mod project;
