//! Writes Rust for compiled shaders, from their reflection alone.
//!
//! Types, constants and modules are defined in one private module, each under a digest of its own text, and a
//! shader's module re-exports them. So a shader's code depends on no other shader, and what two shaders define
//! alike is one item.
//!
//! The code comes from templates, and not from `quote!`, whose tokens cannot be made on a worker thread of a
//! procedural macro, and would need `syn` and a formatter to be readable in `shaders.rs`.

mod ash;
mod assemble;
mod declarations;
mod definitions;
mod embed;
mod entry;
mod facts;
mod homes;
mod interface;
mod layout;
mod library_types;
mod literal;
mod memo;
mod module;
mod names;
mod permutation;
mod resource;
mod shader;
mod specialization;
mod text;
mod tree;
mod vertex;
mod wgpu;

use std::sync::Arc;

use hlsl_core::Diagnostic;
use hlsl_core::reflect::Declarations;

use crate::With;
use crate::files::Mount;
use crate::permutation::Permutation;
use crate::style::TypeStyle;
use crate::vertex_format::VertexFormatRule;

pub(crate) use assemble::{
    FileModule, Imports, RUST_FILE_HEADING, RustFile, definitions_path, library_alias, macro_items, module_path,
};
pub(crate) use definitions::DefinitionCode;
pub(crate) use embed::{Binary, Embedding};
pub(crate) use facts::Reloadable;
pub(crate) use homes::Home;
pub(crate) use library_types::{LibraryTypes, extra_traits};
pub(crate) use memo::Memo;
#[cfg(feature = "test")]
pub(crate) use names::identifier;
pub(crate) use shader::shader;
pub(crate) use wgpu::{FolderItems as WgpuItems, clashes as wgpu_clashes};

type Result<T> = std::result::Result<T, Box<Diagnostic>>;

/// A compiled shader or program, and what to generate for it.
pub(crate) struct Request<'a> {
    pub(crate) variants: Vec<Variant<'a>>,
    /// More entry points for each of `variants`, or for none. They leave the items of the others as they are.
    pub(crate) additions: Vec<Variant<'a>>,
    /// Whether the entry points' modules are named for their stages.
    pub(crate) is_program: bool,
    /// Whether to describe each module for hot reload.
    pub(crate) is_reloadable: bool,
    pub(crate) embedding: &'a Embedding,
    pub(crate) options: Options<'a>,
    pub(crate) memo: &'a Memo,
}

/// The options that definitions depend on.
#[derive(Debug)]
pub(crate) struct Options<'a> {
    pub(crate) with: &'a [With],
    pub(crate) style: &'a TypeStyle,
    pub(crate) libraries: &'a [Mount],
    /// A later one overrides an earlier one.
    pub(crate) vertex_formats: Vec<&'a VertexFormatRule>,
    /// The names of the textures and samplers that wgpu is not to filter with.
    pub(crate) unfilterable: Vec<&'a str>,
}

/// What one permutation compiled to.
pub(crate) struct Variant<'a> {
    pub(crate) permutation: &'a Permutation<'a>,
    /// One for each entry point.
    pub(crate) modules: &'a [hlsl_core::Module],
    /// One for each source. There is either one source, or one for each module.
    pub(crate) declarations: &'a [Declarations],
}

impl<'a> Variant<'a> {
    /// Each module, with the declarations of its source.
    fn modules_with_declarations(&self) -> impl Iterator<Item = (&'a hlsl_core::Module, &'a Declarations)> + use<'a> {
        self.modules.iter().zip(self.declarations.iter().cycle())
    }
}

/// The code of one shader or program.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Generated {
    /// The inside of its module. The lines after the first have a margin of 4, so that no later build has to indent them.
    pub(crate) items: String,
    /// The names that `items` brings into its module, sorted.
    pub(crate) names: Vec<String>,
    /// The definitions that `items` refers to. Of those with one key, the first counts.
    pub(crate) definitions: Vec<Arc<DefinitionCode>>,
    /// Those of them that some file declares.
    pub(crate) homes: Vec<Arc<Home>>,
    pub(crate) binaries: Vec<Binary>,
    pub(crate) reloadable: Vec<Reloadable>,
    pub(crate) wgpu: WgpuItems,
}
