//! What the compiler gives back.

use crate::Diagnostic;
use crate::reflect::{Declarations, Reflection};

/// A module and its interface.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Module {
    /// The SPIR-V. It is empty if the target [is WGSL](crate::Target::is_wgsl).
    pub words: Vec<u32>,
    /// The text, if the target is WGSL.
    pub wgsl: Option<String>,
    /// What a host program has to know to use it.
    pub reflection: Reflection,
    /// The reflection has no constants, and only the resources that the entry point names. The first module of the
    /// same stage has the rest. This happens only with [`Unit::abridges`](crate::Unit::abridges).
    pub is_abridged: bool,
}

impl Module {
    /// The contents of its file: the words in little-endian order, or the text of WGSL.
    pub fn to_bytes(&self) -> Vec<u8> {
        if let Some(text) = &self.wgsl {
            return text.as_bytes().to_vec();
        }
        let mut bytes = vec![0; 4 * self.words.len()];
        let mut words = self.words.as_slice();
        let (mut chunks, _) = bytes.as_chunks_mut();
        // At opt-level 0, slice patterns are several times as fast as iterators.
        while let [word, later_words @ ..] = words
            && let [chunk, later @ ..] = chunks
        {
            *chunk = word.to_le_bytes();
            words = later_words;
            chunks = later;
        }
        bytes
    }
}

/// The result of [`compile`](crate::compile()).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Compilation {
    /// The modules, in the order of the request or of the source. Empty if there is any error.
    pub modules: Vec<Module>,
    /// Errors and warnings.
    pub diagnostics: Vec<Diagnostic>,
    /// Whether the file was parsed without error and shows no entry point. Only [`Select::Discover`](crate::Select::Discover) sets it.
    pub is_header: bool,
    /// Whether the file declares no entry point itself, and [`Select::DiscoverIncluded`](crate::Select::DiscoverIncluded)
    /// would find more. Only [`Select::Discover`](crate::Select::Discover) sets it.
    pub includes_more_entries: bool,
    /// What the file declares for the host. Empty if there is any error.
    pub declarations: Declarations,
}

impl Compilation {
    /// Whether any diagnostic is an error.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

/// The result of [`compile_program`](crate::compile_program).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ProgramCompilation {
    /// One for each unit, in their order.
    pub units: Vec<Compilation>,
    /// Why the graphics shaders are not one pipeline, if they are not: two are of one stage, say.
    /// Each has then been compiled as if on its own.
    pub broken_pipeline: Option<Diagnostic>,
}
