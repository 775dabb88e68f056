//! Which files a unit reads.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::front;
use super::tokens::FileTokens;
use crate::source::TokenKind;
use crate::{SourceFile, Unit, limits};

/// What tells a shader from a header.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Survey {
    /// The files that it reads, its own first.
    pub files: Vec<Arc<SourceFile>>,
    /// It has an entry point, or signs of one.
    pub is_shader: bool,
}

/// Runs the front end on `unit` to see what it is.
pub fn survey(unit: Unit) -> Survey {
    front::run(unit, |front| Survey { files: front.sources.files().to_vec(), is_shader: front.is_shader })
}

/// The files that `unit` reads, and those that it would if every `#if` were true. Its own is the first.
///
/// This looks at `#include` lines alone, so it is far quicker than [`survey`], unless a macro gives a file's name.
pub fn reachable_files(unit: Unit) -> Vec<Arc<SourceFile>> {
    let mut search =
        Search { unit, found: Vec::new(), seen: FxHashSet::default(), open: Vec::new(), needs_macros: false };
    search.visit(unit.source);
    for name in &unit.options.forced_includes {
        if let Ok(file) = unit.files.include(name, false, &[]) {
            search.visit(&file);
        }
    }
    if search.needs_macros {
        for file in survey(unit).files {
            search.visit(&file);
        }
    }
    search.found
}

struct Search<'a> {
    unit: Unit<'a>,
    found: Vec<Arc<SourceFile>>,
    seen: FxHashSet<String>,
    /// The chain of includes that is being followed.
    open: Vec<Arc<SourceFile>>,
    needs_macros: bool,
}

impl Search<'_> {
    fn visit(&mut self, root: &Arc<SourceFile>) {
        let mut pending = vec![(Arc::clone(root), 0)];
        while let Some((file, depth)) = pending.pop() {
            if self.seen.contains(file.path()) || depth > limits::INCLUDE_DEPTH || self.found.len() > limits::INCLUDES {
                continue;
            }
            self.seen.insert(file.path().to_owned());
            self.found.push(Arc::clone(&file));
            self.open.truncate(depth);
            self.open.push(Arc::clone(&file));
            let included = self.included(&file);
            pending.extend(included.into_iter().rev().map(|file| (file, depth + 1)));
        }
    }

    fn included(&mut self, file: &SourceFile) -> Vec<Arc<SourceFile>> {
        let tokens = FileTokens::of(file);
        let mut included = Vec::new();
        for operand in tokens.include_operands() {
            let kind = tokens.all()[operand].kind;
            if matches!(kind, TokenKind::String | TokenKind::Header) {
                let quoted = tokens.text(operand);
                included.extend(self.unit.files.include(
                    &quoted[1..quoted.len() - 1],
                    kind == TokenKind::Header,
                    &self.open,
                ));
            }
            self.needs_macros |= kind == TokenKind::Name;
        }
        included
    }
}
