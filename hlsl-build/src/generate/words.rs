//! Embeds SPIR-V. rustc reads bytes ten times faster than `u32` literals, so the words are transmuted from bytes.

use rustc_hash::FxHashSet;
use sha2::{Digest, Sha256};

use super::names::word;
use super::shared::{Definition, Shared};
use super::{Binary, Embedding};

/// The modules of one job.
pub(super) struct Words<'a> {
    embedding: &'a Embedding,
    binaries: Vec<Binary>,
    /// In lower case, for the file systems that ignore it.
    paths: FxHashSet<String>,
}

impl<'a> Words<'a> {
    pub(super) fn new(embedding: &'a Embedding) -> Self {
        Self { embedding, binaries: Vec::new(), paths: FxHashSet::default() }
    }

    /// Defines a `static` array of `words`. Equal modules share one.
    pub(super) fn embed(
        &mut self,
        words: &[u32],
        entry: &str,
        permutation: Option<&str>,
        shared: &mut Shared<'_>,
    ) -> Definition {
        let bytes = little_endian(words);
        let digest = Sha256::digest(&bytes);
        let Embedding::Files { stem } = self.embedding else {
            return shared.define_by("WORDS", &digest, || array(words.len(), &literal(&bytes)));
        };
        let mut path = format!("{stem}.{}", word(entry));
        if let Some(permutation) = permutation {
            // File systems take 255 bytes.
            path += &format!(
                ".{}",
                if permutation.len() > 128 { crate::files::hex(&digest[..8]) } else { word(permutation) }
            );
        }
        while !self.paths.insert(path.to_lowercase()) {
            path.push('_');
        }
        path += ".spv";
        let mut is_new = false;
        let definition = shared.define_by("WORDS", &digest, || {
            is_new = true;
            array(words.len(), &format!("::core::include_bytes!({path:?})"))
        });
        if is_new || permutation.is_none() {
            self.binaries.push(Binary { path, bytes });
        }
        definition
    }

    pub(super) fn into_binaries(self) -> Vec<Binary> {
        self.binaries
    }
}

/// An expression of type `&'static [u32]`.
pub(super) fn expression(words: &[u32]) -> String {
    format!("{{\n{}\nWORDS.as_slice()\n}}", array(words.len(), &literal(&little_endian(words))))
}

fn array(length: usize, bytes: &str) -> String {
    format!("pub static WORDS: [u32; {length}] = unsafe {{ ::core::mem::transmute(*{bytes}) }};")
}

fn literal(bytes: &[u8]) -> String {
    format!("b\"{}\"", bytes.escape_ascii())
}

pub(super) fn little_endian(words: &[u32]) -> Box<[u8]> {
    let mut bytes = Vec::with_capacity(4 * words.len());
    for word in words {
        bytes.extend_from_slice(&word.to_le_bytes());
    }
    bytes.into()
}
