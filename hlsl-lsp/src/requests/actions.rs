//! Quick fixes, and the choice among a shader's permutations.

use std::path::Path;

use lsp_types::*;
use serde_json::{Value, json};

use super::{CHOOSE_PERMUTATION, source};
use crate::workspace::{Answer, Snapshot};
use crate::{diagnostics, uri};

/// The most permutations that are offered as actions. The command lists all.
const MOST_PERMUTATIONS: usize = 50;

/// `textDocument/codeAction`.
pub fn code_actions(snapshot: &Snapshot, params: CodeActionParams) -> Answer<Option<CodeActionResponse>> {
    let file = source(snapshot, &params.text_document)?;
    let is_wanted = |kind: &CodeActionKind| params.context.only.as_ref().is_none_or(|only| only.contains(kind));
    let mut actions = Vec::new();
    if is_wanted(&CodeActionKind::QUICKFIX) {
        for finding in diagnostics::of_file(snapshot, &file)? {
            let marked = finding.diagnostic.range;
            if let Some(fix) = finding.fix
                && finding.file.path() == file.path()
                && (params.range.start.line..=params.range.end.line).contains(&marked.start.line)
            {
                let verb = if fix.range.start == fix.range.end { "Insert" } else { "Change to" };
                actions.push(CodeAction {
                    title: format!("{verb} `{}`", fix.new_text),
                    kind: Some(CodeActionKind::QUICKFIX),
                    is_preferred: Some(marked.start <= params.range.end && params.range.start <= marked.end),
                    diagnostics: Some(vec![finding.diagnostic]),
                    edit: Some(workspace_edit(snapshot, vec![(Path::new(file.path()), vec![fix])])),
                    ..Default::default()
                });
            }
        }
        actions.sort_by_key(|action| (action.is_preferred != Some(true), action.title.clone()));
        actions.dedup_by(|one, other| one.edit == other.edit);
    }
    if is_wanted(&CodeActionKind::SOURCE) {
        let chosen = snapshot.context(&file)?;
        let others = snapshot.project().permutations(&chosen.path).iter().filter(|other| other.label != chosen.label);
        for other in others.take(MOST_PERMUTATIONS) {
            let title = format!("Check as: {}", other.label);
            let arguments = vec![json!(snapshot.uri(&chosen.path)), json!(other.label)];
            let command = Command::new(title.clone(), CHOOSE_PERMUTATION.to_owned(), Some(arguments));
            actions.push(CodeAction {
                title,
                kind: Some(CodeActionKind::SOURCE),
                command: Some(command),
                ..Default::default()
            });
        }
    }
    Ok(Some(actions.into_iter().map(CodeActionOrCommand::CodeAction).collect()))
}

/// The shader in which a file is checked, the labels of its permutations, and the chosen one's.
pub fn permutations(snapshot: &Snapshot, uri: &Uri) -> Answer<Value> {
    let chosen = snapshot.context(&*snapshot.source(&uri::to_path(uri))?)?;
    let listed = snapshot.project().permutations(&chosen.path);
    let labels: Vec<_> =
        if listed.is_empty() { vec![&chosen.label] } else { listed.iter().map(|each| &each.label).collect() };
    Ok(json!({ "shader": snapshot.uri(&chosen.path), "labels": labels, "chosen": chosen.label }))
}

/// Edits of files. An editor that can is told which version of each open one they are for.
pub fn workspace_edit(snapshot: &Snapshot, edits: Vec<(&Path, Vec<TextEdit>)>) -> WorkspaceEdit {
    if !snapshot.client.takes_versioned_edits {
        return WorkspaceEdit::new(edits.into_iter().map(|(path, edits)| (snapshot.uri(path), edits)).collect());
    }
    let versioned = edits.into_iter().map(|(path, edits)| versioned_edit(snapshot, path, edits));
    WorkspaceEdit { document_changes: Some(DocumentChanges::Edits(versioned.collect())), ..Default::default() }
}

/// Edits of one file, for the version that the editor has open.
pub fn versioned_edit(snapshot: &Snapshot, path: &Path, edits: Vec<TextEdit>) -> TextDocumentEdit {
    let version = snapshot.documents().get(path).map(|document| document.version);
    let text_document = OptionalVersionedTextDocumentIdentifier { uri: snapshot.uri(path), version };
    TextDocumentEdit { text_document, edits: edits.into_iter().map(OneOf::Left).collect() }
}
