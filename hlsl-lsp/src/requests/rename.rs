//! Renames across the workspace, or says why that would not be safe.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use hlsl_core::analysis::{Place, Refusal, SymbolKind, Usages};
use lsp_types::*;

use super::Cursor;
use crate::lines::Lines;
use crate::workspace::{Answer, Failure, Snapshot, in_parallel};

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(format!("cannot rename: {refusal}"))
    }
}

/// `textDocument/prepareRename`.
pub fn prepare(snapshot: &Snapshot, params: TextDocumentPositionParams) -> Answer<Option<PrepareRenameResponse>> {
    let cursor = Cursor::new(snapshot, &params)?;
    let place = renamed_place(&cursor)?;
    // Another shader may read a name that this one does not.
    if !cursor.names()[0].is_guess {
        snapshot.usages_nearby(&place)?.0.check_renameable()?;
    }
    Ok(Some(PrepareRenameResponse::Range(cursor.range(&place.range))))
}

/// `textDocument/rename`.
pub fn rename(snapshot: &Snapshot, params: RenameParams) -> Answer<Option<WorkspaceEdit>> {
    let cursor = Cursor::new(snapshot, &params.text_document_position)?;
    let (usages, mut searched) = snapshot.usages(&renamed_place(&cursor)?, Usages::renamed_files)?;
    let rename = usages.rename(&params.new_name)?;
    let mut seen = HashSet::new();
    searched.retain(|each| seen.insert(rename.likeness(&each.index)));
    in_parallel(&searched, |each| Ok(snapshot.with_unit(&each.shader, |unit| rename.check(unit))??))?;

    let mut real_paths = HashSet::new();
    let mut edits = Vec::new();
    for places in rename.places().chunk_by(|one, other| one.file.path() == other.file.path()) {
        let path = Path::new(places[0].file.path());
        if !real_paths.insert(path.canonicalize().unwrap_or_else(|_| path.to_owned())) {
            let message = format!("cannot rename: shaders include `{}` by two paths, so open it first", path.display());
            return Err(Failure::Refused(message));
        }
        edits.push((path, edits_of_file(snapshot, places, &params.new_name)?));
    }
    Ok(Some(super::actions::workspace_edit(snapshot, edits)))
}

fn renamed_place(cursor: &Cursor) -> Answer<Place> {
    match cursor.names().first() {
        Some(name) if name.symbol.kind != SymbolKind::File => {
            Ok(Place { file: Arc::clone(&cursor.file), range: name.range.clone() })
        }
        _ => Err(Failure::Refused("cannot rename: there is no declared name here".to_owned())),
    }
}

fn edits_of_file(snapshot: &Snapshot, places: &[Place], new_name: &str) -> Answer<Vec<TextEdit>> {
    let file = &places[0].file;
    let is_open = snapshot.documents().contains_key(Path::new(file.path()));
    let lines = Lines::new(file.text());
    let mut edits = Vec::new();
    for place in places {
        let range = lines.range(&place.range);
        // How many columns such bytes take depends on the encoding that the editor will guess.
        if !is_open
            && file.text()[lines.line(range.start.line).start..place.range.start].contains(char::REPLACEMENT_CHARACTER)
        {
            let message = format!(
                "cannot rename: `{}` is not UTF-8 on line {}, so open it first",
                file.path(),
                range.start.line + 1
            );
            return Err(Failure::Refused(message));
        }
        edits.push(TextEdit::new(range, new_name.to_owned()));
    }
    Ok(edits)
}
