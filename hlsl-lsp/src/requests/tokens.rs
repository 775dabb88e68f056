//! Semantic tokens: the colours of names, and of the lines that `#if` skips.

use hlsl_core::analysis::{Name, SymbolKind};
use lsp_types::*;

use super::Analyzed;
use crate::lines::Lines;
use crate::workspace::{Answer, Snapshot};

/// Each type of token, with the kinds that have it. What is inactive is a comment, which every theme dims.
const TYPES: [(SemanticTokenType, &[SymbolKind]); 15] = [
    (SemanticTokenType::COMMENT, &[]),
    (SemanticTokenType::MACRO, &[SymbolKind::Macro]),
    (SemanticTokenType::NAMESPACE, &[SymbolKind::Namespace]),
    (SemanticTokenType::STRUCT, &[SymbolKind::Struct, SymbolKind::Buffer]),
    (SemanticTokenType::INTERFACE, &[SymbolKind::Interface]),
    (SemanticTokenType::ENUM, &[SymbolKind::Enum]),
    (SemanticTokenType::ENUM_MEMBER, &[SymbolKind::Enumerator]),
    (SemanticTokenType::TYPE, &[SymbolKind::Type]),
    (SemanticTokenType::TYPE_PARAMETER, &[SymbolKind::TemplateParameter]),
    (SemanticTokenType::FUNCTION, &[SymbolKind::Function]),
    (SemanticTokenType::METHOD, &[SymbolKind::Method]),
    (SemanticTokenType::PROPERTY, &[SymbolKind::Field]),
    (SemanticTokenType::VARIABLE, &[SymbolKind::Global, SymbolKind::Local]),
    (SemanticTokenType::PARAMETER, &[SymbolKind::Parameter, SymbolKind::MacroParameter]),
    (SemanticTokenType::DECORATOR, &[SymbolKind::Attribute, SymbolKind::Semantic]),
];
const INACTIVE: u32 = 0;

/// Whether a name has a modifier.
type Test = fn(&Name) -> bool;

const MODIFIERS: [(SemanticTokenModifier, Test); 4] = [
    (SemanticTokenModifier::DECLARATION, |name| name.is_declaration),
    (SemanticTokenModifier::READONLY, |name| name.symbol.is_constant),
    (SemanticTokenModifier::DEFAULT_LIBRARY, |name| name.symbol.is_builtin),
    (SemanticTokenModifier::STATIC, |name| name.symbol.kind == SymbolKind::Global),
];

/// What the numbers in tokens mean.
pub fn legend() -> SemanticTokensLegend {
    SemanticTokensLegend {
        token_types: TYPES.map(|(name, _)| name).into(),
        token_modifiers: MODIFIERS.map(|(name, _)| name).into(),
    }
}

/// `textDocument/semanticTokens/full`.
pub fn full(snapshot: &Snapshot, params: SemanticTokensParams) -> Answer<Option<SemanticTokensResult>> {
    Ok(Some(tokens(&Analyzed::new(snapshot, &params.text_document)?, 0..=u32::MAX).into()))
}

/// `textDocument/semanticTokens/range`.
pub fn range(snapshot: &Snapshot, params: SemanticTokensRangeParams) -> Answer<Option<SemanticTokensRangeResult>> {
    let Range { start, end } = params.range;
    Ok(Some(tokens(&Analyzed::new(snapshot, &params.text_document)?, start.line..=end.line).into()))
}

/// A token, which lies on one line.
struct Token {
    range: Range,
    token_type: u32,
    modifiers: u32,
}

fn tokens(Analyzed { file, analysis }: &Analyzed, wanted_lines: std::ops::RangeInclusive<u32>) -> SemanticTokens {
    let lines = Lines::new(file.text());
    let mut tokens = Vec::new();
    for inactive in &analysis.inactive {
        let Range { start, end } = lines.range(inactive);
        let ranges = (start.line + 1..=end.line).map(|line| lines.range(&lines.line(line)));
        tokens.extend(ranges.map(|range| Token { range, token_type: INACTIVE, modifiers: 0 }));
    }
    for name in &analysis.names {
        let Some(token_type) = TYPES.iter().position(|(_, kinds)| kinds.contains(&name.symbol.kind)) else { continue };
        let modifiers = MODIFIERS.iter().enumerate().map(|(bit, (_, has))| u32::from(has(name)) << bit).sum();
        tokens.push(Token { range: lines.range(&name.range), token_type: token_type as u32, modifiers });
    }
    tokens.retain(|token| wanted_lines.contains(&token.range.start.line) && token.range.start < token.range.end);
    tokens.sort_by_key(|token| token.range.start);
    tokens.dedup_by(|later, earlier| later.range.start < earlier.range.end);

    let mut previous = Position::default();
    let encode = |Token { range: Range { start, end }, token_type, modifiers }| {
        let line_start = if start.line == previous.line { previous.character } else { 0 };
        let delta_line = start.line - previous.line;
        previous = start;
        let length = end.character - start.character;
        SemanticToken {
            delta_line,
            delta_start: start.character - line_start,
            length,
            token_type,
            token_modifiers_bitset: modifiers,
        }
    };
    SemanticTokens { result_id: None, data: tokens.into_iter().map(encode).collect() }
}
