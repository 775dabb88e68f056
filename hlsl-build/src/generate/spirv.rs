//! Embeds SPIR-V. rustc reads bytes ten times faster than `u32` literals, so the words are transmuted from bytes.

use indoc::formatdoc;
use rustc_hash::FxHashSet;
use sha2::{Digest, Sha256};

use super::definitions::{Definition, Definitions};
use super::names::word;
use crate::files::hex;

/// A permutation with a longer name is known by a digest in its file's name, since file systems take 255 bytes.
const LONGEST_PERMUTATION_NAME: usize = 128;

/// How SPIR-V gets into the Rust.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Embedding {
    /// From `.spv` files, whose paths from the Rust file's folder start with `stem`.
    Files { stem: String },
    /// As byte strings.
    Literals,
    /// The code is one expression: the words of the only module.
    Expression,
}

/// A `.spv` file.
#[derive(Debug, PartialEq)]
pub(crate) struct Binary {
    /// From the Rust file's folder.
    pub(crate) path: String,
    pub(crate) bytes: Box<[u8]>,
}

/// Embeds the modules of one shader, and collects the files that they need.
pub(super) struct Embedder<'a> {
    embedding: &'a Embedding,
    binaries: Vec<Binary>,
    /// In lower case, for the file systems that ignore it.
    taken_paths: FxHashSet<String>,
}

impl<'a> Embedder<'a> {
    pub(super) fn new(embedding: &'a Embedding) -> Self {
        Self { embedding, binaries: Vec::new(), taken_paths: FxHashSet::default() }
    }

    /// Defines a `static` array of `words`. Equal modules share one.
    pub(super) fn embed(
        &mut self,
        words: &[u32],
        entry: &str,
        permutation: Option<&str>,
        definitions: &mut Definitions<'_>,
    ) -> Definition {
        let bytes = little_endian(words);
        let digest = Sha256::digest(&bytes);
        let Embedding::Files { stem } = self.embedding else {
            return definitions.define_by("WORDS", &digest, || static_array(words.len(), &byte_string(&bytes)));
        };
        let path = self.claim_path(stem, entry, permutation, &digest);
        let mut is_new = false;
        let definition = definitions.define_by("WORDS", &digest, || {
            is_new = true;
            static_array(words.len(), &format!("::core::include_bytes!({path:?})"))
        });
        // Permutations that give the same module share a file too.
        if is_new || permutation.is_none() {
            self.binaries.push(Binary { path, bytes });
        }
        definition
    }

    /// The files that the embedded modules are read from.
    pub(super) fn into_binaries(self) -> Vec<Binary> {
        self.binaries
    }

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
        path + ".spv"
    }
}

/// An expression of type `&'static [u32]`.
pub(super) fn expression(words: &[u32]) -> String {
    let array = static_array(words.len(), &byte_string(&little_endian(words)));
    formatdoc! {"
        {{
            {array}
            WORDS.as_slice()
        }}
    "}
}

/// The bytes of a `.spv` file.
pub(super) fn little_endian(words: &[u32]) -> Box<[u8]> {
    let mut bytes = Vec::with_capacity(4 * words.len());
    for word in words {
        bytes.extend_from_slice(&word.to_le_bytes());
    }
    bytes.into()
}

fn static_array(length: usize, bytes: &str) -> String {
    format!("pub static WORDS: [u32; {length}] = unsafe {{ ::core::mem::transmute(*{bytes}) }};")
}

fn byte_string(bytes: &[u8]) -> String {
    format!("b\"{}\"", bytes.escape_ascii())
}
