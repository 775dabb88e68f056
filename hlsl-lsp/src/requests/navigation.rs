//! From a name to its definition, and to its uses.

use std::sync::Arc;

use hlsl_core::analysis::{Includers, Name, Place, SymbolKind, Usages};
use lsp_types::*;

use super::{Cursor, locations};
use crate::lines::Lines;
use crate::workspace::{Answer, Snapshot};

/// `textDocument/definition`.
pub fn definition(snapshot: &Snapshot, params: GotoDefinitionParams) -> Answer<Option<GotoDefinitionResponse>> {
    let cursor = Cursor::new(snapshot, &params.text_document_position_params)?;
    let places: Vec<_> = cursor.names().iter().filter_map(|name| name.symbol.definition.clone()).collect();
    let mut locations = locations(snapshot, &places);
    locations.dedup();
    Ok((!locations.is_empty()).then_some(GotoDefinitionResponse::Array(locations)))
}

/// `textDocument/references`.
pub fn references(snapshot: &Snapshot, params: ReferenceParams) -> Answer<Option<Vec<Location>>> {
    let cursor = Cursor::new(snapshot, &params.text_document_position)?;
    let Some(name) = cursor.names().first() else { return Ok(None) };
    let place = match &name.symbol.definition {
        Some(included) if name.symbol.kind == SymbolKind::File => {
            let indexed = snapshot.index_all(super::file_name(&included.file))?;
            let includes = Includers::new(&included.file, indexed.iter().map(|each| &*each.index)).references();
            return Ok(Some(locations(snapshot, &includes)));
        }
        Some(definition) if name.is_guess && !definition.range.is_empty() => definition.clone(),
        _ => Place { file: Arc::clone(&cursor.file), range: name.range.clone() },
    };
    if name.symbol.is_builtin {
        let in_file: Vec<_> = alike(&cursor).map(|name| Place { range: name.range.clone(), ..place.clone() }).collect();
        return Ok(Some(locations(snapshot, &in_file)));
    }
    let (usages, _) = snapshot.usages(&place, Usages::declaring_files)?;
    Ok(Some(locations(snapshot, &usages.references(params.context.include_declaration))))
}

/// `textDocument/documentHighlight`.
pub fn highlights(snapshot: &Snapshot, params: DocumentHighlightParams) -> Answer<Option<Vec<DocumentHighlight>>> {
    let cursor = Cursor::new(snapshot, &params.text_document_position_params)?;
    let lines = Lines::new(cursor.file.text());
    let mut highlights: Vec<_> =
        alike(&cursor).map(|name| DocumentHighlight { range: lines.range(&name.range), kind: None }).collect();
    highlights.dedup();
    Ok(Some(highlights))
}

/// The names of the cursor's file that stand for the same as the one that it is on.
fn alike(cursor: &Cursor) -> impl Iterator<Item = &Name> {
    fn identity<'a>(text: &'a str, name: &'a Name) -> impl PartialEq + 'a {
        let definition = name.symbol.definition.as_ref().map(|place| (place.file.path(), place.range.start));
        (&text[name.range.clone()], name.symbol.kind, definition)
    }
    let text = cursor.file.text();
    let wanted: Vec<_> = cursor.names().iter().map(|name| identity(text, name)).collect();
    cursor.analysis.names.iter().filter(move |name| wanted.contains(&identity(text, name)))
}
