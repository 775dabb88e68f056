//! What a name stands for, in words.

use hlsl_core::analysis::{Name, Placement, SymbolKind};
use lsp_types::{Hover, HoverContents, HoverParams, MarkupContent, MarkupKind};

use super::Cursor;
use crate::workspace::{Answer, Snapshot};

/// The most meanings of a name, and the most bindings of a global, that are shown.
const MOST_SHOWN: usize = 8;

/// `textDocument/hover`.
pub fn hover(snapshot: &Snapshot, params: HoverParams) -> Answer<Option<Hover>> {
    let cursor = Cursor::new(snapshot, &params.text_document_position_params)?;
    let Some(first) = cursor.names().first() else { return Ok(None) };
    let mut page = Page { is_markdown: snapshot.client.shows_markdown, paragraphs: Vec::new() };
    for name in cursor.names().iter().take(MOST_SHOWN) {
        page.add_name(name);
    }
    let kind = if page.is_markdown { MarkupKind::Markdown } else { MarkupKind::PlainText };
    let contents = HoverContents::Markup(MarkupContent { kind, value: page.paragraphs.join("\n\n") });
    Ok(Some(Hover { contents, range: Some(cursor.range(&first.range)) }))
}

/// Whatever comes from the source goes into code spans or is escaped, so that it cannot become a link or a picture.
struct Page {
    is_markdown: bool,
    paragraphs: Vec<String>,
}

impl Page {
    fn add_name(&mut self, name: &Name) {
        let symbol = &name.symbol;
        self.add_code(if symbol.kind == SymbolKind::File { "text" } else { "hlsl" }, &symbol.declaration);
        if let Some(ty) = &symbol.resolved_type {
            self.paragraphs.push(format!("Type: {}", self.code_span(ty)));
        }
        if let Some(value) = &symbol.value {
            self.paragraphs.push(format!("Value: {}", self.code_span(value)));
        }
        self.paragraphs.extend(symbol.placements.iter().map(placement_text));
        for binding in symbol.bindings.iter().take(MOST_SHOWN) {
            let slot = binding.slot;
            self.paragraphs.push(format!(
                "{}: set {}, binding {}",
                self.code_span(&binding.name),
                slot.set,
                slot.binding
            ));
        }
        if let Some(expansion) = &name.expansion {
            self.paragraphs.push("Expands to:".to_owned());
            self.add_code("hlsl", expansion);
        }
        if !symbol.documentation.is_empty() {
            let is_ours = symbol.is_builtin || !self.is_markdown;
            self.paragraphs.push(if is_ours { symbol.documentation.clone() } else { escaped(&symbol.documentation) });
        }
    }

    fn add_code(&mut self, language: &str, code: &str) {
        let fence = fence(code, 3);
        self.paragraphs.push(if self.is_markdown {
            format!("{fence}{language}\n{code}\n{fence}")
        } else {
            code.to_owned()
        });
    }

    fn code_span(&self, code: &str) -> String {
        let fence = if self.is_markdown { fence(code, 1) } else { String::new() };
        format!("{fence}{code}{fence}")
    }
}

/// More backticks than `code` has in a row, and at least `least`.
fn fence(code: &str, least: usize) -> String {
    let longest_run = code.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(least.max(longest_run + 1))
}

/// Markdown that shows `text` as it is.
fn escaped(text: &str) -> String {
    let mut markdown = String::new();
    for (at, character) in text.char_indices() {
        let is_in_word = character == '_'
            && text[..at].ends_with(char::is_alphanumeric)
            && text[at + 1..].starts_with(char::is_alphanumeric);
        if character == '\n' {
            markdown += "  ";
        } else if "\\`*_[]<>#|~&$".contains(character) && !is_in_word {
            markdown.push('\\');
        }
        markdown.push(character);
    }
    markdown
}

fn placement_text(placement: &Placement) -> String {
    let Placement { buffer, size, padding, .. } = placement;
    let Some(offset) = placement.offset else { return format!("In {buffer}: size {size}") };
    let bits = placement.bits.as_ref().map(|bits| format!(", bits {}..{}", bits.start, bits.end)).unwrap_or_default();
    format!("In {buffer}: offset {offset}, size {size}, padding {padding}{bits}")
}
