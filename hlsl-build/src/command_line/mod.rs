//! DXC's command line, as `hlslc` and the language server read it.
//!
//! A build script does not pay for it: without the feature `editor`, only `hlslc` compiles this folder.

pub mod flags;
pub mod parse;
pub mod profile;
pub mod request;
mod spelling;
pub mod values;
