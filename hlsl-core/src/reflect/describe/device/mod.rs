//! What a Vulkan device has to have enabled before it can run a module.
//!
//! The rules are those of the Vulkan specification's appendix "Vulkan Environment for SPIR-V". A number in a comment
//! is the end of a rule's identifier there.

mod extensions;
mod features;
mod tables;

use crate::Options;
use crate::interface::Interface;
use crate::ir::Module;
use crate::reflect::Resource;
use crate::target::Output;

/// A module as it was written, and what it was made of.
#[derive(Clone, Copy)]
pub struct Written<'a> {
    pub options: &'a Options,
    pub interface: &'a Interface<'a>,
    pub resources: &'a [Resource],
    pub ir: &'a Module,
    pub output: &'a Output,
}

/// Vulkan's names of what a module needs, sorted.
pub struct Needs {
    pub features: Vec<String>,
    pub extensions: Vec<String>,
}

impl Needs {
    /// For a device of the version of Vulkan that the module's target names.
    pub fn of(module: Written) -> Self {
        let features = features::of(module);
        let extensions = extensions::of(module, &features);
        Self { features, extensions }
    }
}
