//! Folders of shaders, built through `Build` as a build script would.

mod cache;
mod discovery;
mod programs;
mod project;
mod record;
#[cfg(feature = "hot-reload")]
mod reload;
mod robustness;
mod type_options;
mod unincluded;
