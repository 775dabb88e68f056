//! Reflection as OpenGL and glslang give it: flat lists of named objects with GL type enums.
//!
//! It is a view of the [tree](super::Reflection), for programs that move from glslang. Offsets are the module's own.

mod dump;
mod gl_type;
mod list;
mod pipeline;
mod resources;

pub use list::{List, Object};

use super::Reflection;
use crate::Diagnostic;
use crate::collect::CollectVec;

/// glslang's `EShReflection…` options.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Options {
    /// List each element of an array of structs, as `lights[1].colour`, in place of one `lights.colour`.
    pub strict_array_suffix: bool,
    /// End the name of an array of a basic type with `[0]`.
    pub basic_array_suffix: bool,
    /// Put storage buffers and their members in lists of their own.
    pub separate_buffers: bool,
    /// List every member of a live block, with the elements of its arrays of structs.
    pub all_block_variables: bool,
    /// Apply [`basic_array_suffix`](Self::basic_array_suffix) to stage inputs and outputs too.
    /// Their structs are always unwrapped.
    pub unwrap_io_blocks: bool,
    /// List the inputs of the first stage and the outputs of the last, not only vertex inputs and pixel outputs.
    pub intermediate_io: bool,
}

/// The flat reflection of the stages that run together. `Display` writes what `glslang -q` does.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Program {
    /// Textures, samplers and the members of [`uniform_blocks`](Self::uniform_blocks).
    pub uniforms: List,
    /// Constant buffers and push constants, and storage buffers unless [`Options::separate_buffers`] is set.
    pub uniform_blocks: List,
    /// The members of [`buffer_blocks`](Self::buffer_blocks).
    pub buffer_variables: List,
    /// Storage buffers, if [`Options::separate_buffers`] is set.
    pub buffer_blocks: List,
    /// The inputs of the pipeline.
    pub inputs: List,
    /// The outputs of the pipeline.
    pub outputs: List,
    /// The workgroup size of a compute shader.
    pub local_size: Option<[u32; 3]>,
}

impl Program {
    /// Flattens the reflection of each module, and merges objects of the same name.
    ///
    /// # Errors
    /// If two modules disagree on an object's type, offset or binding, or a list would pass a million objects.
    pub fn new<'a>(
        modules: impl IntoIterator<Item = &'a Reflection>,
        options: &Options,
    ) -> Result<Self, Box<Diagnostic>> {
        let modules = modules.into_iter().collect_vec();
        let mut program = Self::default();
        for module in &modules {
            resources::add(&mut program, module, options)?;
        }
        let entry_points = modules.iter().flat_map(|module| &module.entry_points).collect_vec();
        pipeline::add(&mut program, &entry_points, options)?;
        Ok(program)
    }
}
