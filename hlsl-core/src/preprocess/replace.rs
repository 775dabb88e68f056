//! Builds the replacement of one macro call: arguments, `#` and `##`.

use super::Preprocessor;
use super::expand::Arguments;
use super::macros::{Macro, optional_group};
use crate::Dialect;
use crate::diagnostic::Code;
use crate::source::words::{COMMA, HASH, HASH_HASH, VA_OPT};
use crate::source::{Span, Token, TokenKind, lexer, literal};

impl Preprocessor<'_> {
    /// Empty once a limit is passed.
    pub(super) fn replace(&mut self, name: Token, definition: &Macro, arguments: &Arguments) -> Vec<Token> {
        let mut call = name.span.to(arguments.close);
        if !self.spend_tokens(&definition.body, call) || definition.body.is_empty() {
            return Vec::new();
        }
        call.origin = self.input.sources.add_expansion(definition.definition, definition.body.len(), name.span);
        let mut body = definition.body.clone();
        let (tokens, mut at) = (body.as_mut_slice(), 0);
        while at < tokens.len() {
            tokens[at].span = Span { origin: call.origin + at as u32, ..call };
            at += 1;
        }
        if definition.has_optional {
            body = self.resolve_optional(&body, definition, arguments);
        }
        if definition.is_plain { body } else { self.substitute(&body, definition, arguments).unwrap_or_default() }
    }

    /// Keeps the tokens in each `__VA_OPT__(…)` if the variable arguments expand to anything.
    fn resolve_optional(&mut self, mut body: &[Token], definition: &Macro, arguments: &Arguments) -> Vec<Token> {
        let has_arguments = !self.expand_list(arguments.get(definition.parameters.unwrap_or(1) - 1)).is_empty();
        let mut result: Vec<Token> = Vec::with_capacity(body.len());
        while let Some(&token) = body.first() {
            let Some(group) = (token.is(VA_OPT)).then(|| optional_group(body)).flatten() else {
                result.push(token);
                body = &body[1..];
                continue;
            };
            body = &body[group.len() + 3..];
            if has_arguments && !group.is_empty() {
                result.extend_from_slice(group);
            } else if result.pop_if(|last| last.is(HASH_HASH)).is_none()
                && body.first().is_some_and(|it| it.is(HASH_HASH))
            {
                body = &body[1..];
            }
        }
        result
    }

    fn substitute(&mut self, body: &[Token], definition: &Macro, arguments: &Arguments) -> Option<Vec<Token>> {
        let count = definition.parameters.unwrap_or(0);
        let mut expanded: Vec<Option<Vec<Token>>> = vec![None; count];
        let mut result = Vec::with_capacity(body.len() + arguments.tokens.len());
        // Where the left operand of `##` starts in the result. It is empty if that is the end.
        let mut left = 0;
        let (mut at, mut pasting) = (0, false);
        while at < body.len() {
            let token = body[at];
            at += 1;
            if token.is(HASH_HASH) {
                pasting = true;
                continue;
            }
            let start = result.len();
            if let TokenKind::Parameter = token.kind {
                let position = token.symbol.index();
                let mut argument = arguments.get(position);
                let is_operand = pasting || (at < body.len() && body[at].is(HASH_HASH));
                // FXC and glslang expand the operands of `##` too.
                if (!is_operand || self.options.dialect == Dialect::Legacy) && self.may_expand(argument) {
                    argument = expanded[position].get_or_insert_with(|| self.expand_list(argument));
                }
                self.spend_tokens(argument, token.span).then_some(())?;
                result.extend_from_slice(argument);
                // GNU's `, ## __VA_ARGS__` pastes nothing, and drops the comma if there are no arguments.
                if pasting && definition.variadic && position + 1 == count && at > 2 && body[at - 3].is(COMMA) {
                    result.truncate(if argument.is_empty() { start - 1 } else { result.len() });
                    (left, pasting) = (result.len(), false);
                    continue;
                }
                if start < result.len() {
                    result[start].spaced = token.spaced;
                }
            } else if token.is(HASH) && definition.parameters.is_some() {
                result.push(self.stringize(token, arguments.get(body[at].symbol.index()))?);
                at += 1;
            } else {
                result.push(token);
            }
            if !pasting {
                left = start;
            } else if left < start && start < result.len() {
                self.paste(&mut result, start, token.span)?;
            }
            pasting = false;
        }
        Some(result)
    }

    fn may_expand(&self, tokens: &[Token]) -> bool {
        let names = self.macros.names();
        tokens.iter().any(|token| names.has(token.symbol))
    }

    fn stringize(&mut self, hash: Token, argument: &[Token]) -> Option<Token> {
        let bytes = argument.iter().map(|token| 1 + self.names.text(token.symbol).len()).sum();
        self.spend_bytes(bytes, hash.span).then_some(())?;
        let symbol = self.names.intern(&literal::quote(&self.spell(argument)));
        Some(Token { kind: TokenKind::String, symbol, ..hash })
    }

    /// Joins the token at `right` to the one before it.
    fn paste(&mut self, tokens: &mut Vec<Token>, right: usize, span: Span) -> Option<()> {
        let text = [self.names.text(tokens[right - 1].symbol), self.names.text(tokens[right].symbol)].concat();
        self.spend_bytes(text.len(), span).then_some(())?;
        let (kind, symbol, end) = lexer::token(&text, 0, self.names);
        if end == text.len() && kind != TokenKind::Stray {
            tokens[right - 1] = Token { kind, symbol, span, frozen: false, ..tokens[right - 1] };
            tokens.remove(right);
        } else if self.options.dialect != Dialect::Legacy {
            let report = self.reports.error(Code::Macro, span, format!("`##` makes `{text}`, which is not one token"));
            report.help("remove the `##`; only the legacy dialect ignores it here");
        }
        Some(())
    }
}
