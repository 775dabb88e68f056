//! Answers the editor's requests from a snapshot: the analysis does the thinking, and this converts.

pub mod actions;
pub mod completion;
pub mod hints;
pub mod hover;
pub mod navigation;
pub mod rename;
pub mod symbols;
pub mod tokens;

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use hlsl_core::SourceFile;
use hlsl_core::analysis::{Analysis, Name, Place};
use lsp_types::{Location, TextDocumentIdentifier, TextDocumentPositionParams};

use crate::lines::Lines;
use crate::uri;
use crate::workspace::{Answer, Snapshot};

/// The command that lists the permutations of a file's shader.
pub const PERMUTATIONS: &str = "hlsl.permutations";
/// The command that chooses one.
pub const CHOOSE_PERMUTATION: &str = "hlsl.choosePermutation";

/// The file that a request is about, with its analysis.
struct Analyzed {
    file: Arc<SourceFile>,
    analysis: Arc<Analysis>,
}

/// A byte of such a file.
struct Cursor {
    file: Arc<SourceFile>,
    analysis: Arc<Analysis>,
    offset: usize,
}

impl Cursor {
    fn new(snapshot: &Snapshot, at: &TextDocumentPositionParams) -> Answer<Self> {
        let Analyzed { file, analysis } = Analyzed::new(snapshot, &at.text_document)?;
        let offset = Lines::new(file.text()).offset(at.position);
        Ok(Self { file, analysis, offset })
    }

    /// The meanings of the name that it is on.
    fn names(&self) -> &[Name] {
        self.analysis.names_at(self.offset)
    }

    /// The positions of some bytes of its file.
    fn range(&self, bytes: &Range<usize>) -> lsp_types::Range {
        Lines::new(self.file.text()).range(bytes)
    }
}

impl Analyzed {
    fn new(snapshot: &Snapshot, document: &TextDocumentIdentifier) -> Answer<Self> {
        let file = source(snapshot, document)?;
        let analysis = snapshot.analysis(&*snapshot.context_with_tests(&file)?, &file)?;
        Ok(Self { file, analysis })
    }
}

/// The editor's text of `document`, or else the disk's.
fn source(snapshot: &Snapshot, document: &TextDocumentIdentifier) -> Answer<Arc<SourceFile>> {
    snapshot.source(&uri::to_path(&document.uri))
}

fn file_name(file: &SourceFile) -> &str {
    file.path().rsplit('/').next().unwrap_or_default()
}

/// The protocol's form of `places`. Those of one file had best be neighbours.
fn locations(snapshot: &Snapshot, places: &[Place]) -> Vec<Location> {
    let mut locations = Vec::with_capacity(places.len());
    for same_file in places.chunk_by(|one, other| Arc::ptr_eq(&one.file, &other.file)) {
        let file = &same_file[0].file;
        let lines = Lines::new(file.text());
        let uri = snapshot.uri(Path::new(file.path()));
        locations.extend(same_file.iter().map(|place| Location::new(uri.clone(), lines.range(&place.range))));
    }
    locations
}
