//! The outline of a file, and the search for a declaration by its name.

// The protocol's structs have a deprecated field, which has to be given all the same.
#![allow(deprecated)]

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use hlsl_core::analysis::{self, OutlineItem, Place};
use lsp_types::*;

use super::{Analyzed, locations};
use crate::lines::Lines;
use crate::workspace::{Answer, Snapshot};

/// The most results of a search.
const MOST_FOUND: usize = 256;
/// The deepest nesting of an outline. JSON readers refuse what is much deeper.
const DEEPEST: usize = 24;

/// `textDocument/documentSymbol`.
pub fn of_document(snapshot: &Snapshot, params: DocumentSymbolParams) -> Answer<Option<DocumentSymbolResponse>> {
    let Analyzed { file, analysis } = Analyzed::new(snapshot, &params.text_document)?;
    let lines = Lines::new(file.text());
    let outline = &analysis.outline;
    if snapshot.client.nests_symbols {
        return Ok(Some(DocumentSymbolResponse::Nested(nested(outline, &lines))));
    }
    let uri = snapshot.uri(Path::new(file.path()));
    let flat = outline.iter().map(|item| SymbolInformation {
        container_name: item.parent.map(|parent| outline[parent].name.clone()),
        ..information(&item.name, item.kind, Location::new(uri.clone(), lines.range(&item.range)))
    });
    Ok(Some(DocumentSymbolResponse::Flat(flat.collect())))
}

fn nested(outline: &[OutlineItem], lines: &Lines) -> Vec<DocumentSymbol> {
    let in_order = |mut symbols: Vec<DocumentSymbol>| {
        symbols.reverse();
        symbols.sort_by_key(|symbol| symbol.selection_range.start);
        symbols
    };
    let mut children = vec![Vec::new(); outline.len()];
    let mut roots = Vec::new();
    for (at, item) in outline.iter().enumerate().rev() {
        let symbol = DocumentSymbol {
            name: item.name.clone(),
            detail: Some(item.detail.clone()),
            kind: kind(item.kind),
            range: lines.range(&item.range),
            selection_range: lines.range(&item.name_range),
            children: Some(in_order(std::mem::take(&mut children[at]))),
            tags: None,
            deprecated: None,
        };
        let is_too_deep = std::iter::successors(item.parent, |&parent| outline[parent].parent).nth(DEEPEST).is_some();
        match item.parent {
            Some(_) if is_too_deep => {}
            Some(parent) => children[parent].push(symbol),
            None => roots.push(symbol),
        }
    }
    in_order(roots)
}

/// A declaration whose name fits a query.
struct Found<'a> {
    name: &'a str,
    /// What [`distance`] gives.
    distance: u8,
    place: Place,
    kind: analysis::SymbolKind,
}

/// `workspace/symbol`.
pub fn of_workspace(snapshot: &Snapshot, params: WorkspaceSymbolParams) -> Answer<Option<WorkspaceSymbolResponse>> {
    let query = params.query.to_lowercase();
    let indexed = snapshot.index_all("")?;
    let mut seen_files = HashSet::new();
    let mut seen_places = HashSet::new();
    let mut found = Vec::new();
    for file in indexed.iter().flat_map(|each| &each.index.files[1..]) {
        if !seen_files.insert(Arc::as_ptr(file)) {
            continue;
        }
        for (place, kind) in file.symbols() {
            let name = &file.file().text()[place.range.clone()];
            if let Some(distance) = distance(&query, name)
                && seen_places.insert((file.file().path(), place.range.start))
            {
                found.push(Found { name, distance, place, kind });
            }
        }
    }
    found.sort_by_key(|each| (each.distance, each.name.len(), each.name));
    found.truncate(MOST_FOUND);
    let places: Vec<_> = found.iter().map(|each| each.place.clone()).collect();
    let symbols = found
        .iter()
        .zip(locations(snapshot, &places))
        .map(|(each, location)| information(each.name, each.kind, location));
    Ok(Some(WorkspaceSymbolResponse::Flat(symbols.collect())))
}

/// 0 if `name` starts with `query`, which is in lower case; 1 if it has it elsewhere; 2 if it has its letters in order.
fn distance(query: &str, name: &str) -> Option<u8> {
    let mut letters = name.chars().flat_map(char::to_lowercase);
    if !query.chars().all(|wanted| letters.any(|letter| letter == wanted)) {
        return None;
    }
    Some(name.to_lowercase().find(query).map_or(2, |at| u8::from(at > 0)))
}

fn information(name: &str, of: analysis::SymbolKind, location: Location) -> SymbolInformation {
    SymbolInformation {
        name: name.to_owned(),
        kind: kind(of),
        location,
        container_name: None,
        tags: None,
        deprecated: None,
    }
}

fn kind(kind: analysis::SymbolKind) -> SymbolKind {
    use analysis::SymbolKind as Kind;
    match kind {
        Kind::Macro => SymbolKind::CONSTANT,
        Kind::Namespace => SymbolKind::NAMESPACE,
        Kind::Struct | Kind::Buffer => SymbolKind::STRUCT,
        Kind::Interface => SymbolKind::INTERFACE,
        Kind::Enum => SymbolKind::ENUM,
        Kind::Enumerator => SymbolKind::ENUM_MEMBER,
        Kind::Type => SymbolKind::CLASS,
        Kind::Function => SymbolKind::FUNCTION,
        Kind::Method => SymbolKind::METHOD,
        Kind::Field => SymbolKind::FIELD,
        _ => SymbolKind::VARIABLE,
    }
}
