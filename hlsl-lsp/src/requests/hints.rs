//! Inlay hints: a member's offset and a resource's binding, after its declaration.

use hlsl_core::analysis::{Placement, Symbol};
use lsp_types::{InlayHint, InlayHintLabel, InlayHintParams};

use super::Analyzed;
use crate::lines::Lines;
use crate::workspace::{Answer, Snapshot};

/// `textDocument/inlayHint`.
pub fn inlay_hints(snapshot: &Snapshot, params: InlayHintParams) -> Answer<Option<Vec<InlayHint>>> {
    let Analyzed { file, analysis } = Analyzed::new(snapshot, &params.text_document)?;
    let lines = Lines::new(file.text());
    let wanted = lines.bytes(params.range);
    let hints =
        analysis.hints.iter().filter(|hint| (wanted.start..=wanted.end).contains(&hint.offset)).map(|hint| InlayHint {
            position: lines.position(hint.offset),
            label: InlayHintLabel::String(label(&hint.symbol)),
            padding_left: Some(true),
            padding_right: None,
            kind: None,
            text_edits: None,
            tooltip: None,
            data: None,
        });
    Ok(Some(hints.collect()))
}

fn label(symbol: &Symbol) -> String {
    let offset_text = |placement: &Placement| {
        let offset = placement.offset?;
        Some(match (&placement.bits, placement.padding) {
            (Some(bits), _) => format!("offset {offset}, bit {}", bits.start),
            (None, 0) => format!("offset {offset}"),
            (None, padding) => format!("offset {offset}, padding {padding}"),
        })
    };
    let mut offsets: Vec<_> = symbol.placements.iter().filter_map(offset_text).collect();
    offsets.dedup();
    match &symbol.bindings[..] {
        [only] if offsets.is_empty() => format!("set {}, binding {}", only.slot.set, only.slot.binding),
        [first, .., last] if offsets.is_empty() => {
            format!("set {}, bindings {} to {}", first.slot.set, first.slot.binding, last.slot.binding)
        }
        _ => offsets.join(" | "),
    }
}
