//! Writes Rust for compiled shaders, from their reflection alone.
//!
//! Types, constants and SPIR-V are defined in one private module, each under a digest of its own text, and a
//! shader's module re-exports them. So a shader's code depends on no other shader, and what two shaders define
//! alike is one item.
//!
//! The code comes from templates, and not from `quote!`, whose tokens cannot be made on a worker thread of a
//! procedural macro, and would need `syn` and a formatter to be readable in `shaders.rs`.

mod ash;
mod assemble;
mod definitions;
mod entry;
mod facts;
mod interface;
mod layout;
mod literal;
mod module;
mod names;
mod permutation;
mod resource;
mod shader;
mod specialization;
mod spirv;
mod text;
mod vertex;
mod wgpu;

use hlsl_core::Diagnostic;

use crate::With;
use crate::permutation::Permutation;

pub(crate) use assemble::{FileModule, RUST_FILE_HEADING, macro_items, module_path, shaders_rs};
pub(crate) use facts::Reloadable;
pub(crate) use shader::shader;
pub(crate) use spirv::{Binary, Embedding};
pub(crate) use wgpu::clashes as wgpu_clashes;

type Result<T> = std::result::Result<T, Box<Diagnostic>>;

/// A compiled shader or program, and what to generate for it.
pub(crate) struct Request<'a> {
    pub(crate) variants: Vec<Variant<'a>>,
    /// Whether the entry points' modules are named for their stages.
    pub(crate) is_program: bool,
    pub(crate) with: &'a [With],
    /// Whether to describe each module for hot reload.
    pub(crate) is_reloadable: bool,
    pub(crate) embedding: &'a Embedding,
}

impl Request<'_> {
    /// The modules of all permutations.
    fn modules(&self) -> impl Iterator<Item = &hlsl_core::Module> {
        self.variants.iter().flat_map(|variant| variant.modules)
    }
}

/// What one permutation compiled to.
pub(crate) struct Variant<'a> {
    pub(crate) permutation: &'a Permutation<'a>,
    /// One for each entry point.
    pub(crate) modules: &'a [hlsl_core::Module],
}

/// The code of one shader or program.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Generated {
    /// The inside of its module.
    pub(crate) items: String,
    /// The definitions that `items` refers to, by key.
    pub(crate) shared: Vec<(String, String)>,
    pub(crate) binaries: Vec<Binary>,
    pub(crate) reloadable: Vec<Reloadable>,
}
