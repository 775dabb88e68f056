//! What a host program has to know about a module: its resources, their layouts, and its entry points.
//!
//! Everything that the source declares is listed; `used` says what the module's entry points reach.

pub mod flat;
mod program;
mod tree;

pub use program::{Binding, DescriptorType, Program, PushConstantRange, StageMask};
pub use tree::*;
