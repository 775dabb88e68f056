//! Renames across the workspace, or says why that would not be safe.

use std::collections::HashSet;
use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;

use hlsl_core::SourceFile;
use hlsl_core::analysis::{Includers, Name, Place, Refusal, SymbolKind, Usages, file_name_in};
use lsp_types::*;

use super::Cursor;
use super::actions::{versioned_edit, workspace_edit};
use crate::lines::Lines;
use crate::workspace::{Answer, Failure, Snapshot, in_parallel};

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        refused(refusal)
    }
}

/// `textDocument/prepareRename`.
pub fn prepare(snapshot: &Snapshot, params: TextDocumentPositionParams) -> Answer<Option<PrepareRenameResponse>> {
    let cursor = Cursor::new(snapshot, &params)?;
    let (name, place) = renamed(&cursor)?;
    if let Some(definition) = &name.symbol.definition {
        check_editable(snapshot, &definition.file)?;
    }
    let range = if name.symbol.kind == SymbolKind::File {
        file_name_in(&place).unwrap_or(place.range)
    } else {
        // Another shader may read a name that this one does not.
        if !name.is_guess {
            let (usages, _) = snapshot.usages_nearby(&place)?;
            usages.check_renameable()?;
        }
        place.range
    };
    Ok(Some(PrepareRenameResponse::Range(cursor.range(&range))))
}

/// `textDocument/rename`.
pub fn rename(snapshot: &Snapshot, params: RenameParams) -> Answer<Option<WorkspaceEdit>> {
    let cursor = Cursor::new(snapshot, &params.text_document_position)?;
    let (name, place) = renamed(&cursor)?;
    if let (SymbolKind::File, Some(included)) = (name.symbol.kind, &name.symbol.definition) {
        return rename_file(snapshot, &included.file, &params.new_name).map(Some);
    }
    let (usages, mut searched) = snapshot.usages(&place, Usages::renamed_files)?;
    let rename = usages.rename(&params.new_name)?;
    let mut seen = HashSet::new();
    searched.retain(|each| seen.insert(rename.likeness(&each.index)));
    in_parallel(&searched, |each| Ok(snapshot.with_unit(&each.shader, |unit| rename.check(unit))??))?;
    Ok(Some(workspace_edit(snapshot, edits(snapshot, rename.places(), &params.new_name)?)))
}

/// Renames a header within its folder, and each `#include` of it.
fn rename_file(snapshot: &Snapshot, file: &SourceFile, new_name: &str) -> Answer<WorkspaceEdit> {
    let path = Path::new(file.path());
    let new_path = path.with_file_name(new_name);
    check_editable(snapshot, file)?;
    let indexed = snapshot.index_all(super::file_name(file))?;
    let places = Includers::new(file, indexed.iter().map(|each| &*each.index)).rename(new_name)?;
    if !snapshot.client.renames_files {
        return Err(refused("this editor does not let a language server rename a file"));
    } else if new_path.exists() {
        return Err(refused(format!("`{}` exists", new_path.display())));
    } else if snapshot.project().shader(path).is_some() && snapshot.context(file)?.path == path {
        return Err(refused(format!("the build knows the shader `{}` by its name", path.display())));
    }
    let edits = edits(snapshot, &places, new_name)?.into_iter();
    let mut operations: Vec<_> =
        edits.map(|(path, edits)| DocumentChangeOperation::Edit(versioned_edit(snapshot, path, edits))).collect();
    let rename = RenameFile {
        old_uri: snapshot.uri(path),
        new_uri: snapshot.uri(&new_path),
        options: None,
        annotation_id: None,
    };
    operations.push(DocumentChangeOperation::Op(ResourceOp::Rename(rename)));
    Ok(WorkspaceEdit { document_changes: Some(DocumentChanges::Operations(operations)), ..Default::default() })
}

fn refused(reason: impl Display) -> Failure {
    Failure::Refused(format!("cannot rename: {reason}"))
}

fn check_editable(snapshot: &Snapshot, file: &SourceFile) -> Answer<()> {
    match snapshot.why_read_only(Path::new(file.path())) {
        Some(reason) => Err(refused(format!("`{}` {reason}", file.path()))),
        None => Ok(()),
    }
}

fn renamed(cursor: &Cursor) -> Answer<(&Name, Place)> {
    let name = cursor.names().first().ok_or_else(|| refused("there is no declared name here"))?;
    Ok((name, Place { file: Arc::clone(&cursor.file), range: name.range.clone() }))
}

/// For each file of `places`, which are in the order of their paths, its edits.
fn edits<'p>(snapshot: &Snapshot, places: &'p [Place], new_name: &str) -> Answer<Vec<(&'p Path, Vec<TextEdit>)>> {
    let mut real_paths = HashSet::new();
    let mut edits = Vec::new();
    for places in places.chunk_by(|one, other| one.file.path() == other.file.path()) {
        check_editable(snapshot, &places[0].file)?;
        let path = Path::new(places[0].file.path());
        if !real_paths.insert(path.canonicalize().unwrap_or_else(|_| path.to_owned())) {
            return Err(refused(format!("shaders include `{}` by two paths, so open it first", path.display())));
        }
        edits.push((path, edits_of_file(snapshot, places, new_name)?));
    }
    Ok(edits)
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
            return Err(refused(format!(
                "`{}` is not UTF-8 on line {}, so open it first",
                file.path(),
                range.start.line + 1
            )));
        }
        edits.push(TextEdit::new(range, new_name.to_owned()));
    }
    Ok(edits)
}
