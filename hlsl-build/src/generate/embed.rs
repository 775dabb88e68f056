//! Embeds SPIR-V and WGSL.
//!
//! rustc reads bytes ten times faster than `u32` literals, so words are transmuted from bytes.

use hlsl_core::Module;
use indoc::formatdoc;
use rustc_hash::FxHashSet;

use super::definitions::{Definition, Definitions};
use super::names::word;
use crate::digest::{Digest, digest, hex};

/// A permutation with a longer name is known by a digest in its file's name, since file systems take 255 bytes.
const LONGEST_PERMUTATION_NAME: usize = 128;

/// How a module gets into the Rust.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Embedding {
    /// From `.spv` or `.wgsl` files, whose paths from the Rust file's folder start with `stem`.
    Files { stem: String },
    /// As literals.
    Literals,
    /// The code is one expression: the words of the only module.
    Expression,
}

/// The language of a module.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Spirv,
    Wgsl,
}

/// The item that holds a module.
#[derive(Clone)]
pub(super) struct Embedded {
    pub(super) format: Format,
    pub(super) definition: Definition,
}

impl Format {
    /// The name of the constant that holds a module. In lower case, it is the function that takes a permutation.
    pub(super) fn constant_name(self) -> &'static str {
        match self {
            Self::Spirv => "SPIRV",
            Self::Wgsl => "WGSL",
        }
    }

    /// What that constant refers to.
    pub(super) fn pointee(self) -> &'static str {
        match self {
            Self::Spirv => "[u32]",
            Self::Wgsl => "str",
        }
    }

    fn static_name(self) -> &'static str {
        match self {
            Self::Spirv => "WORDS",
            Self::Wgsl => "TEXT",
        }
    }

    fn extension(self) -> &'static str {
        match self {
            Self::Spirv => ".spv",
            Self::Wgsl => ".wgsl",
        }
    }
}

impl Embedded {
    /// An expression of a reference to the format's [`Format::pointee`], in a shader's module.
    pub(super) fn reference(&self) -> String {
        match self.format {
            Format::Spirv => format!("&{}", self.definition.path()),
            Format::Wgsl => self.definition.path(),
        }
    }
}

/// A `.spv` or a `.wgsl` file.
#[derive(Debug, PartialEq)]
pub(crate) struct Binary {
    /// From the Rust file's folder.
    pub(crate) path: String,
    pub(crate) bytes: Box<[u8]>,
    /// That of `bytes`.
    pub(crate) digest: Digest,
}

/// Embeds the modules of one shader, and collects the files that they need.
pub(super) struct Embedder<'a> {
    embedding: &'a Embedding,
    binaries: Vec<Binary>,
    /// In lower case, for the file systems that ignore it.
    taken_paths: FxHashSet<String>,
}

impl<'a> Embedder<'a> {
    /// An embedder that has no modules yet.
    pub(super) fn new(embedding: &'a Embedding) -> Self {
        Self { embedding, binaries: Vec::new(), taken_paths: FxHashSet::default() }
    }

    /// Defines the item that holds `module`. Equal modules share one.
    pub(super) fn embed(
        &mut self,
        module: &Module,
        entry: &str,
        permutation: Option<&str>,
        definitions: &mut Definitions<'_>,
    ) -> Embedded {
        let format = if module.wgsl.is_some() { Format::Wgsl } else { Format::Spirv };
        let bytes = module.to_bytes();
        let digest = digest(&bytes);
        let Embedding::Files { stem } = self.embedding else {
            let definition = definitions.define_by(format.static_name(), &digest, || from_literal(module));
            return Embedded { format, definition };
        };
        let path = self.claim_path(stem, entry, permutation, &digest) + format.extension();
        let mut is_new = false;
        let definition = definitions.define_by(format.static_name(), &digest, || {
            is_new = true;
            from_file(module, &path)
        });
        // Permutations that give the same module share a file too.
        if is_new || permutation.is_none() {
            self.binaries.push(Binary { path, bytes: bytes.into(), digest });
        }
        Embedded { format, definition }
    }

    /// The files that the embedded modules are read from.
    pub(super) fn into_binaries(self) -> Vec<Binary> {
        self.binaries
    }

    /// A path that no other module of the shader has, without its extension.
    fn claim_path(&mut self, stem: &str, entry: &str, permutation: Option<&str>, digest: &[u8]) -> String {
        let entry = word(entry);
        let mut path = match permutation {
            None => format!("{stem}.{entry}"),
            Some(name) if name.len() > LONGEST_PERMUTATION_NAME => format!("{stem}.{entry}.{}", hex(&digest[..8])),
            Some(name) => format!("{stem}.{entry}.{}", word(name)),
        };
        while !self.taken_paths.insert(path.to_lowercase()) {
            path.push('_');
        }
        path
    }
}

/// An expression of type `&'static [u32]`.
pub(super) fn expression(module: &Module) -> String {
    let array = from_literal(module);
    formatdoc! {"
        {{
            {array}
            WORDS.as_slice()
        }}
    "}
}

fn from_literal(module: &Module) -> String {
    match &module.wgsl {
        Some(text) => text_constant(&format!("{text:?}")),
        None => static_array(module.words.len(), &byte_string(&module.to_bytes())),
    }
}

fn from_file(module: &Module, path: &str) -> String {
    match &module.wgsl {
        Some(_) => text_constant(&format!("::core::include_str!({path:?})")),
        None => static_array(module.words.len(), &format!("::core::include_bytes!({path:?})")),
    }
}

fn text_constant(text: &str) -> String {
    format!("pub const TEXT: &str = {text};")
}

fn static_array(length: usize, bytes: &str) -> String {
    format!("pub static WORDS: [u32; {length}] = unsafe {{ ::core::mem::transmute(*{bytes}) }};")
}

/// A literal of `bytes`. At opt-level 0, this is ten times as fast as `escape_ascii`.
fn byte_string(mut bytes: &[u8]) -> String {
    const DIGITS: &[u8; 16] = b"0123456789abcdef";
    let mut text = b"\\x00".repeat(bytes.len());
    let mut escapes = text.as_mut_slice();
    while let [byte, later_bytes @ ..] = bytes
        && let [_, _, high, low, later @ ..] = escapes
    {
        *high = DIGITS[(*byte >> 4) as usize];
        *low = DIGITS[(*byte & 15) as usize];
        bytes = later_bytes;
        escapes = later;
    }
    format!("b\"{}\"", String::from_utf8_lossy(&text))
}
