//! Speaks to the real server, as an editor does.

mod diagnostics;
mod editor;
mod features;
mod robustness;
