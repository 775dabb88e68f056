//! Expands the macros that are exported to the host, as they stand at the end of the source.

use super::Preprocessor;
use crate::source::{Span, Symbol, Token, TokenKind};

/// An object-like macro that the options export. It may or may not be a constant.
#[derive(Debug)]
pub struct ExportedMacro {
    pub name: Symbol,
    /// Its name in its definition.
    pub span: Span,
    /// Its full expansion, then the end.
    pub tokens: Vec<Token>,
}

impl Preprocessor<'_> {
    /// The exported macros, in the order of their definitions. What is wrong with one is not reported.
    pub(super) fn exported_macros(&mut self) -> Vec<ExportedMacro> {
        let mut exported = Vec::new();
        if self.options.exports.is_empty() || self.reports.has_errors() {
            return exported;
        }
        for (name, id) in self.macros.defined() {
            let definition = self.macros.get(id);
            let text = self.names.text(name);
            // The predefined macros start with two underscores.
            let is_candidate =
                definition.parameters.is_none() && !definition.body.is_empty() && !text.starts_with("__");
            if !is_candidate || !self.options.exports_name(text) {
                continue;
            }
            let span = definition.name;
            let mark = self.reports.mark();
            let mut tokens = self.expand_list(&[Token::new(TokenKind::Name, name, span)]);
            if !self.reports.has_errors() {
                tokens.push(Token::new(TokenKind::End, Symbol::EMPTY, span));
                exported.push(ExportedMacro { name, span, tokens });
            }
            self.reports.truncate(mark);
        }
        exported
    }
}
