//! The language server for HLSL. The program `hlsl-lsp` is the interface: this library is not a stable one.

#![forbid(unsafe_code)]

mod diagnostics;
mod lines;
pub mod project;
mod requests;
mod server;
mod uri;
mod workspace;

pub use server::serve;
