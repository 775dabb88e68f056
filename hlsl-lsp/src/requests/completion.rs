//! What can be written at the cursor: names, and the arguments of a call.

use std::path::Path;

use hlsl_core::analysis::{self, Completion, Signature, SymbolKind};
use lsp_types::*;

use super::source;
use crate::lines::Lines;
use crate::workspace::{Answer, Snapshot};

/// `textDocument/completion`.
pub fn completion(snapshot: &Snapshot, params: CompletionParams) -> Answer<Option<CompletionResponse>> {
    let at = params.text_document_position;
    let file = source(snapshot, &at.text_document)?;
    let shader = snapshot.context_with_tests(&file)?;
    let lines = Lines::new(file.text());
    let offset = lines.offset(at.position);
    let completions = snapshot.with_unit(&shader, |unit| analysis::complete(unit, &file, offset))?;

    let mut items = Vec::new();
    if let Some(folder) = &completions.include_folder {
        for name in shader.include_completions(folder, Path::new(file.path())) {
            let kind = if name.is_folder { CompletionItemKind::FOLDER } else { CompletionItemKind::FILE };
            let edit = TextEdit::new(lines.range(&completions.range), name.name.clone());
            items.push(CompletionItem {
                label: name.name,
                kind: Some(kind),
                text_edit: Some(edit.into()),
                ..Default::default()
            });
        }
    } else if is_wanted(params.context, &file.text()[..offset], &completions.items) {
        items.extend(completions.items.into_iter().enumerate().map(item));
    }
    Ok(Some(CompletionResponse::List(CompletionList { is_incomplete: completions.is_incomplete, items })))
}

/// Most characters that start a completion are operators too, and after those a list would only be in the way.
fn is_wanted(context: Option<CompletionContext>, before: &str, items: &[Completion]) -> bool {
    let is_first = |kind| items.first().is_some_and(|first| first.kind == kind);
    match context.and_then(|context| context.trigger_character).as_deref() {
        Some(":") => before.ends_with("::") || is_first(SymbolKind::Semantic),
        Some("[") => is_first(SymbolKind::Attribute),
        Some("\"" | "<" | "/") => false,
        _ => true,
    }
}

fn item((position, completion): (usize, Completion)) -> CompletionItem {
    let Completion { name, kind, detail, documentation, .. } = completion;
    let kind = match kind {
        SymbolKind::Macro | SymbolKind::Semantic => CompletionItemKind::CONSTANT,
        SymbolKind::Namespace => CompletionItemKind::MODULE,
        SymbolKind::Struct | SymbolKind::Buffer | SymbolKind::Type => CompletionItemKind::STRUCT,
        SymbolKind::Interface => CompletionItemKind::INTERFACE,
        SymbolKind::Enum => CompletionItemKind::ENUM,
        SymbolKind::Enumerator => CompletionItemKind::ENUM_MEMBER,
        SymbolKind::TemplateParameter => CompletionItemKind::TYPE_PARAMETER,
        SymbolKind::Function => CompletionItemKind::FUNCTION,
        SymbolKind::Method => CompletionItemKind::METHOD,
        SymbolKind::Field => CompletionItemKind::FIELD,
        SymbolKind::Global | SymbolKind::Parameter | SymbolKind::Local | SymbolKind::MacroParameter => {
            CompletionItemKind::VARIABLE
        }
        SymbolKind::Attribute | SymbolKind::Keyword => CompletionItemKind::KEYWORD,
        SymbolKind::File => CompletionItemKind::FILE,
    };
    CompletionItem {
        label: name,
        kind: Some(kind),
        detail: (!detail.is_empty()).then_some(detail),
        documentation: plain_documentation(documentation),
        sort_text: Some(format!("{position:06}")),
        ..Default::default()
    }
}

fn plain_documentation(text: String) -> Option<Documentation> {
    (!text.is_empty()).then_some(Documentation::String(text))
}

/// `textDocument/signatureHelp`.
pub fn signature_help(snapshot: &Snapshot, params: SignatureHelpParams) -> Answer<Option<SignatureHelp>> {
    let at = params.text_document_position_params;
    let file = source(snapshot, &at.text_document)?;
    let offset = Lines::new(file.text()).offset(at.position);
    let call =
        snapshot.with_unit(&*snapshot.context_with_tests(&file)?, |unit| analysis::call_at(unit, &file, offset))?;
    Ok(call.map(|call| SignatureHelp {
        signatures: call.signatures.into_iter().map(signature).collect(),
        active_signature: Some(call.signature as u32),
        active_parameter: Some(call.argument as u32),
    }))
}

fn signature(Signature { label, parameters, documentation, .. }: Signature) -> SignatureInformation {
    let lines = Lines::new(&label);
    let parameter = |bytes| {
        let Range { start, end } = lines.range(bytes);
        ParameterInformation {
            label: ParameterLabel::LabelOffsets([start.character, end.character]),
            documentation: None,
        }
    };
    let parameters = Some(parameters.iter().map(parameter).collect());
    SignatureInformation {
        label,
        parameters,
        documentation: plain_documentation(documentation),
        active_parameter: None,
    }
}
